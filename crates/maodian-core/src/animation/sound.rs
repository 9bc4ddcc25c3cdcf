//! Sounds: the UI says when, and the game plays them.

use maodian_markup::Diagnostic;
use maodian_value::{Text, WidgetId};

use crate::props::{SOUND_CHANGE, SOUND_CLICK, SOUND_ENTER, SOUND_FOCUS, SOUND_HIDE, SOUND_PRESS, SOUND_SHOW};
use crate::tree::{Flags, Ix};
use crate::{Property, Ui};

/// A game need not play sounds at all. Those that it leaves unread are dropped, oldest first.
const MAX_UNREAD: usize = 64;
const LONGEST_NAME: usize = 1 << 16;

/// A sound for the game to play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound {
    /// As it was written: a file, an audio engine's event, or whatever else the game understands.
    pub name: Text,
    /// The widget that it comes from, which may be gone by now.
    pub widget: Option<WidgetId>,
}

impl Ui {
    /// Takes the sounds that styles, timelines and scripts have asked for, oldest first. Call it after each update.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        self.animations.sounds.drain(..).collect()
    }

    /// Asks the game to play a sound.
    pub fn play_sound(&mut self, name: impl Into<Text>, widget: Option<WidgetId>) {
        let name: Text = name.into();
        if name.len() > LONGEST_NAME {
            let message = format!("a sound's name is longer than the limit of {LONGEST_NAME} bytes");
            self.report(Diagnostic::error(message));
            return;
        }
        let sounds = &mut self.animations.sounds;
        if sounds.len() == MAX_UNREAD {
            sounds.pop_front();
        }
        sounds.push_back(Sound { name, widget });
    }

    /// Plays the sound of the first widget on an event's path that has one for it.
    pub(crate) fn sound_of_event(&mut self, event: &str, path: &[WidgetId]) {
        let property = match event {
            "click" => SOUND_CLICK,
            "press" => SOUND_PRESS,
            "enter" => SOUND_ENTER,
            "focus" => SOUND_FOCUS,
            "change" => SOUND_CHANGE,
            _ => return,
        };
        let mut path = path.iter().filter_map(|widget| self.tree.index(*widget));
        if let Some(ix) = path.find(|ix| self.tree[*ix].find(property.key()).is_some()) {
            self.own_sound(ix, property);
        }
    }

    #[inline]
    pub(super) fn sound_of_showing(&mut self, ix: Ix) {
        self.own_sound(ix, if self.tree[ix].is(Flags::SHOWN) { SOUND_SHOW } else { SOUND_HIDE });
    }

    #[inline]
    fn own_sound(&mut self, ix: Ix, property: Property<Text>) {
        let name = self.tree[ix].find(property.key()).and_then(|name| name.as_str()).filter(|name| !name.is_empty());
        if let Some(name) = name.map(Text::from) {
            self.play_sound(name, Some(self.tree.id(ix)));
        }
    }
}
