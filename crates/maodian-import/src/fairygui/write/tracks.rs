//! Gathers the keys of a timeline by target and property, and writes them as tracks.

use super::curves::DEFAULT_EASING;
use super::values::seconds;
use crate::Element;

/// A property of the widget with an id, or else of the component's root.
#[derive(Clone, PartialEq)]
pub(super) struct Slot {
    pub target: Option<String>,
    pub property: String,
}

#[derive(Clone)]
pub(super) struct Key {
    pub at: f32,
    /// With `None`, the value that is shown when the timeline starts.
    pub value: Option<String>,
    /// With `None`, the value jumps here.
    pub easing: Option<String>,
}

#[derive(Default)]
pub(super) struct Tracks {
    keyed: Vec<(Slot, Vec<Key>)>,
    /// Cues, and tracks that are whole already, with their times.
    others: Vec<(f32, Element)>,
    /// Whether a run of keys began before the one before it had ended, which was then cut short.
    pub has_overlap: bool,
}

impl Slot {
    pub(super) fn track(&self) -> Element {
        let mut track = Element::new("Track");
        if let Some(target) = &self.target {
            track.set("target", target);
        }
        track.with("property", &self.property)
    }
}

impl Tracks {
    /// Adds a run of keys. Runs are added in the order of their starts.
    pub(super) fn add(&mut self, slot: Slot, run: Vec<Key>) {
        let known = self.keyed.iter().position(|(known, _)| *known == slot).unwrap_or_else(|| {
            self.keyed.push((slot, Vec::new()));
            self.keyed.len() - 1
        });
        let keys = &mut self.keyed[known].1;
        let mut run = run.into_iter();
        let Some(mut first) = run.next() else { return };
        while let Some(late) = keys.pop_if(|key| key.at > first.at + 1e-3) {
            self.has_overlap = true;
            if keys.last().is_some_and(|key| key.at < first.at) {
                keys.push(Key { at: first.at, ..late });
            }
        }
        match keys.last() {
            // A first key would also hold before its time.
            None if first.at > 0.0 && first.value.is_some() => keys.push(Key { at: 0.0, value: None, easing: None }),
            None => {}
            Some(last) => {
                first.at = first.at.max(last.at);
                first.value = first.value.or(last.value.clone());
            }
        }
        if keys.last().is_none_or(|last| last.at < first.at - 1e-3 || last.value != first.value) {
            keys.push(first);
        }
        for key in run {
            keys.push(Key { at: key.at.max(keys.last().map_or(0.0, |last| last.at)), ..key });
        }
    }

    pub(super) fn push(&mut self, at: f32, element: Element) {
        self.others.push((at, element));
    }

    pub(super) fn cue(&mut self, at: f32, name: &str, value: &str) {
        self.push(at, Element::new("Cue").with("at", seconds(at)).with(name, value));
    }

    pub(super) fn write(mut self, timeline: &mut Element) {
        let mut keys = self.keyed.iter().flat_map(|(_, keys)| keys);
        if keys.any(|key| key.easing.as_deref() == Some(DEFAULT_EASING)) {
            timeline.set("easing", DEFAULT_EASING);
        }
        for (slot, keys) in &self.keyed {
            timeline.push(write_track(slot, keys));
        }
        self.others.sort_by(|a, b| a.0.total_cmp(&b.0));
        timeline.children.extend(self.others.into_iter().map(|(_, element)| element));
    }
}

fn write_track(slot: &Slot, keys: &[Key]) -> Element {
    let mut track = slot.track();
    if let [from, Key { at, value: Some(to), easing: Some(easing) }] = keys {
        track.attributes.extend(from.value.clone().map(|value| ("from".into(), value)));
        track.set("to", to);
        if from.at > 0.0 {
            track.set("delay", seconds(from.at));
        }
        track.set("duration", seconds(at - from.at));
        return if easing == DEFAULT_EASING { track } else { track.with("easing", easing) };
    }
    for (position, key) in keys.iter().enumerate() {
        let mut element = Element::new("Key").with("at", seconds(key.at));
        element.attributes.extend(key.value.clone().map(|value| ("value".into(), value)));
        let changes_over_time = position > 0 && keys[position - 1].value != key.value && keys[position - 1].at < key.at;
        let easing = key.easing.as_deref().unwrap_or("step");
        if changes_over_time && easing != DEFAULT_EASING {
            element.set("easing", easing);
        }
        track.push(element);
    }
    track
}
