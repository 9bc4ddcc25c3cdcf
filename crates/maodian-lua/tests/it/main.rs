//! Scripts, as layouts and games use them.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod add_on_limits;
mod add_ons;
mod animation;
mod api;
mod data;
mod errors;
mod events;
mod input;
mod layouts;
mod library;
mod lifetimes;
mod limits;
mod loading;
mod loop_guards;
mod messages;
mod play;
mod sandbox;
mod shared;
mod store;
mod time_limit;
mod widget_types;
mod widgets;
mod windows;

use maodian_core::{Diagnostic, Value};
use maodian_testing::Harness;

fn harness() -> Harness {
    Harness::with(|ui| {
        maodian_lua::install(ui);
        maodian_widgets::register_all(ui)
    })
}

fn open(xml: &str) -> Harness {
    let mut test = harness();
    test.open(xml);
    test
}

trait Scripted {
    /// Runs Lua, which must not fail.
    fn lua(&mut self, code: &str) -> Value;

    /// Runs Lua, which must fail, and gives its error as it is printed.
    fn failure(&mut self, code: &str) -> String;

    /// Takes the one diagnostic that there must be.
    fn fault(&mut self) -> Diagnostic;
}

impl Scripted for Harness {
    #[track_caller]
    fn lua(&mut self, code: &str) -> Value {
        match maodian_lua::eval(&mut self.ui, code) {
            Ok(value) => value,
            Err(error) => panic!("{error}"),
        }
    }

    #[track_caller]
    fn failure(&mut self, code: &str) -> String {
        let error = maodian_lua::eval(&mut self.ui, code).expect_err(code);
        let fault = error.diagnostics().iter().next().expect("an error has a fault");
        [fault.message()].into_iter().chain(fault.helps()).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    fn fault(&mut self) -> Diagnostic {
        let faults = self.diagnostics();
        assert_eq!(faults.len(), 1, "{faults}");
        faults.into_iter().next().expect("there is one")
    }
}

/// `file:line`.
#[track_caller]
fn line_of(fault: &Diagnostic) -> String {
    let place = fault.place().unwrap_or_else(|| panic!("no place: {fault}"));
    format!("{}:{}", place.source.path(), place.line())
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected `{part}` in:\n{text}");
}
