//! Pointers, gestures, the focus, tooltips, drag and drop and the tutorial mask.

mod devices;
mod drag;
mod gestures;
mod interruptions;
mod lost_focus;
mod movement;
mod navigation;
mod pointer;
mod popups;
mod tooltips;
mod tutorial;

use maodian_core::props::ID;
use maodian_testing::{Harness, Recording};

use crate::open;

/// The events since the last call, each as its name and its target's id.
fn heard(h: &Harness, log: &Recording) -> String {
    let events: Vec<String> = log.take().iter().map(|it| format!("{} {}", it.name, h.ui.get(it.target, ID))).collect();
    events.join(", ")
}

/// The id of the widget with the focus.
fn focus(h: &Harness) -> String {
    h.ui.focused().map_or("-".into(), |widget| h.ui.get(widget, ID).to_string())
}
