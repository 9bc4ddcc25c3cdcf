//! Counts the compared states in which each shortcut was at work, so that the test can't quietly stop reaching one.

use std::collections::{BTreeMap, BTreeSet};

use maodian_core::{Affects, WidgetId};
use maodian_testing::Harness;

use super::fresh::Fresh;
use super::record::Source;
use super::trial::{Trial, probes};

#[derive(Debug, Default)]
pub(super) struct Reach(BTreeMap<&'static str, usize>);

impl Reach {
    pub(super) fn count(&mut self, trial: &mut Trial, fresh: &Fresh) {
        let entries = fresh.handles.keys().skip(1).map(|at| &trial.record.entries[at]);
        let shown: Vec<_> = entries.filter(|entry| trial.live.is_shown(entry.handle)).collect();
        let live = &mut trial.live;
        let is_styled = |live: &mut Harness, widget: WidgetId| {
            live.value(widget, "style").as_str().is_some_and(|it| !it.is_empty())
        };
        let has_no_effect = |widget, name: &str| {
            let mut properties = live.ui.widget_type_of(widget).unwrap().all_properties();
            name != "id" && properties.any(|info| info.name == name && info.affects == Affects::empty())
        };
        let sets_no_effect =
            shown.iter().any(|it| it.properties.iter().any(|(name, _)| has_no_effect(it.handle, name)));
        let sources = || shown.iter().flat_map(|entry| &entry.properties).map(|(_, source)| source);
        let mut lists = shown.iter().filter(|entry| ["Rows", "Tiles"].contains(&entry.type_name));
        let mut views = shown.iter().filter(|entry| ["Rows", "Tiles", "ScrollView"].contains(&entry.type_name));
        let [painted, shown_at_first] = fresh.painted_and_shown;
        let reached = [
            ("a property that declares no effect", sets_no_effect),
            ("a style", shown.iter().any(|entry| is_styled(live, entry.handle))),
            ("a style's state", shown.iter().any(|entry| !entry.states.is_empty() && is_styled(live, entry.handle))),
            ("hover", live.ui.hovered().is_some()),
            ("a binding", sources().any(|source| matches!(source, Source::Expression(_)))),
            ("a list's rows", lists.any(|entry| live.number(entry.handle, "last-visible") > 0.0)),
            ("a scrolled view", views.any(|entry| live.number(entry.handle, "scroll-y") > 0.0)),
            // Only a subtree that has moved gets a buffer of its own, so a fresh build has fewer.
            ("an isolated subtree", buffers(live) > buffers(&fresh.test)),
            ("a group's picture", live.stats().group_bytes > 0),
            ("culling", painted < shown_at_first / 2),
            ("a hit grid", uses_a_hit_grid(live)),
        ];
        for (what, is_reached) in reached {
            *self.0.entry(what).or_default() += usize::from(is_reached);
        }
    }

    /// What was reached in fewer states than `least`.
    pub(super) fn rarer_than(&self, least: usize) -> Vec<&'static str> {
        self.0.iter().filter(|(_, count)| **count < least).map(|(what, _)| *what).collect()
    }
}

fn buffers(test: &Harness) -> usize {
    test.ui.frame().draws().iter().map(|draw| format!("{:?}", draw.buffer)).collect::<BTreeSet<_>>().len()
}

/// Whether a widget is found by testing fewer widgets than it has siblings.
fn uses_a_hit_grid(test: &mut Harness) -> bool {
    probes().take(6).any(|point| {
        test.ui.update(0.0);
        let parent = test.ui.widget_at(point.into()).and_then(|hit| test.ui.parent(hit));
        test.ui.update(0.0);
        parent.is_some_and(|parent| test.stats().hit_tested < test.ui.children(parent).count())
    })
}
