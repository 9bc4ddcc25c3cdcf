//! Which widgets lack which characters, for a host that loads a font in pieces.

use maodian_value::WidgetId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::AssetsCtx;

#[derive(Default)]
pub(crate) struct Lacking {
    /// By a widget's place in the arena, so that dead ones don't pile up.
    widgets: FxHashMap<u32, (WidgetId, FxHashSet<char>)>,
    /// Every character that has been put in `wanted`.
    asked: FxHashSet<char>,
    pub wanted: Vec<char>,
}

impl Lacking {
    /// Takes the widgets that lack such a character. Shaping them again notes what they still lack.
    pub(crate) fn take_widgets(&mut self, mut has_changed: impl FnMut(char) -> bool) -> Vec<WidgetId> {
        let changed = self.widgets.extract_if(|_, (_, lacking)| lacking.iter().any(|it| has_changed(*it)));
        changed.map(|(_, (widget, _))| widget).collect()
    }
}

impl AssetsCtx<'_> {
    pub(crate) fn note_lacking(&mut self, characters: &[char], place: u32, widget: WidgetId) {
        let Some(lacking) = &mut self.cache.lacking else { return };
        let (user, own) = lacking.widgets.entry(place).or_insert_with(|| (widget, FxHashSet::default()));
        if std::mem::replace(user, widget) != widget {
            own.clear();
        }
        own.extend(characters);
        lacking.wanted.extend(characters.iter().filter(|character| lacking.asked.insert(**character)));
    }
}
