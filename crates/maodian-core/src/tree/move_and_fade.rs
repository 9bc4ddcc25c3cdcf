//! A copy of each widget's `translate` and `opacity`, which change in every frame of most animations.
//!
//! Finding the values themselves follows two pointers, which for hundreds of moving widgets are cache misses.

use maodian_value::Length;

use super::{Flags, Ix, Tree};
use crate::props::{OPACITY, TRANSLATE};

/// Each field only counts while the widget is `TRANSLATED`, or `FADED`.
#[derive(Clone, Copy, Default)]
pub(super) struct MoveAndFade {
    translation: [Length; 2],
    opacity: f32,
}

impl Tree {
    #[inline]
    pub(super) fn translation(&self, ix: Ix) -> [Length; 2] {
        if self[ix].is(Flags::TRANSLATED) { self.moves_and_fades[ix as usize].translation } else { Default::default() }
    }

    /// A widget's own opacity, without its ancestors'.
    #[inline]
    pub(crate) fn opacity(&self, ix: Ix) -> f32 {
        if self[ix].is(Flags::FADED) { self.moves_and_fades[ix as usize].opacity } else { 1.0 }
    }

    pub(crate) fn read_translation(&mut self, ix: Ix) {
        let translation = self[ix].get_if_set(TRANSLATE);
        self[ix].flags.set(Flags::TRANSLATED, translation.is_some());
        if let Some(translation) = translation {
            self.note_translation(ix, translation);
        }
    }

    pub(crate) fn read_opacity(&mut self, ix: Ix) {
        let opacity = self[ix].get(OPACITY);
        self[ix].flags.set(Flags::FADED, opacity < 1.0);
        if opacity < 1.0 {
            self.note_opacity(ix, opacity);
        }
    }

    /// For a widget that is `TRANSLATED`.
    #[inline]
    pub(crate) fn note_translation(&mut self, ix: Ix, translation: [Length; 2]) {
        self.move_and_fade_mut(ix).translation = translation;
    }

    /// For a widget that is `FADED`.
    #[inline]
    pub(crate) fn note_opacity(&mut self, ix: Ix, opacity: f32) {
        self.move_and_fade_mut(ix).opacity = opacity;
    }

    /// The table grows on demand, since many screens have no use for it.
    #[inline]
    fn move_and_fade_mut(&mut self, ix: Ix) -> &mut MoveAndFade {
        if self.moves_and_fades.len() <= ix as usize {
            self.moves_and_fades.resize(ix as usize + 1, MoveAndFade::default());
        }
        &mut self.moves_and_fades[ix as usize]
    }
}
