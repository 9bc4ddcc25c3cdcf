//! Dialogs, form controls and menus, used as a player uses them.

mod bars;
mod choices;
mod dialog;
mod draggers;
mod menus;
mod ranges;
mod toggles;

use maodian_core::Value;
use maodian_testing::{Harness, Recording};

fn harness() -> Harness {
    Harness::with(maodian_widgets::register_all)
}

#[track_caller]
fn open(xml: &str) -> Harness {
    let mut test = harness();
    test.open(xml);
    test
}

fn data(test: &mut Harness, path: &str) -> Value {
    test.ui.data(path)
}

/// The `value` of each event since the last call.
fn changes(log: &Recording) -> Vec<String> {
    log.take().iter().map(|event| event.field("value").to_string()).collect()
}
