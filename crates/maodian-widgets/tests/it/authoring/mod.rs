//! Layout files, components, styles, data and languages.

mod bindings;
mod components;
mod described_types;
mod faults;
mod languages;
mod layouts;
mod part_children;
mod players_text;
mod reload;
mod repeat;
mod styles;

use maodian_core::{Diagnostics, Kind, WidgetType, properties, props};
use maodian_testing::Harness;

properties! {
    FIELD;

    /// What the player edits.
    ENTRY: maodian_core::Value = "entry", Kind::Data, "", [];
}

/// A widget with a part of each sort, and a value to edit.
struct Gadget;

impl maodian_core::Widget for Gadget {
    fn created(&mut self, ui: &mut maodian_core::Ui, me: maodian_core::WidgetId) -> maodian_core::Result {
        let frame = ui.add_part(me, "Panel", "frame")?;
        ui.add_part(frame, "Button", "knob").map(drop)
    }
}

fn harness() -> Harness {
    let mut test = Harness::with(maodian_widgets::register_all);
    let gadget = WidgetType::new("Gadget", "For tests.", || Gadget)
        .properties(FIELD)
        .properties(props::CHECKABLE)
        .part("frame", "Takes no input.")
        .part("knob", "Takes input.")
        .theme(r#"<Layout><Style for="Gadget" radius="1"><When state="hover" radius="2"/></Style></Layout>"#);
    test.ui.register(gadget).expect("the type is sound");
    test
}

fn open(xml: &str) -> Harness {
    let mut test = harness();
    test.open(xml);
    test
}

/// Each fault on one line: `line:column message; help`.
fn brief(faults: &Diagnostics) -> Vec<String> {
    let line = |fault: &maodian_core::Diagnostic| {
        let place = fault.place().map(|place| format!("{}:{} ", place.line(), place.column())).unwrap_or_default();
        fault.helps().fold(format!("{place}{}", fault.message()), |text, help| format!("{text}; {help}"))
    };
    faults.iter().map(line).collect()
}

/// Why `main.xml` with this inside its `Layout` doesn't open. Nothing may be left of it.
#[track_caller]
fn refusal(test: &mut Harness, xml: &str) -> Vec<String> {
    let error = test.ui.open_text("main.xml", &format!("<Layout>\n{xml}</Layout>")).expect_err("it opened");
    assert_eq!((test.frame().widgets, test.ui.layouts().count()), (0, 0));
    brief(error.diagnostics())
}
