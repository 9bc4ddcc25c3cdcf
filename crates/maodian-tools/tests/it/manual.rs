#[path = "../../examples/manual/blocks.rs"]
mod blocks;

use maodian_core::Diagnostic;
use maodian_tools::reference;

use crate::{assert_has, new_ui};

const COMMAND: &str = "cargo run -p maodian-tools --example manual";

#[test]
fn the_reference_is_up_to_date() {
    for (name, text) in reference::pages(&new_ui()) {
        let stored =
            std::fs::read_to_string(blocks::repository().join("docs/reference").join(name)).unwrap_or_default();
        assert!(stored.lines().eq(text.lines()), "docs/reference/{name} is stale; run `{COMMAND}`");
    }
}

#[test]
fn every_layout_in_the_manual_loads() {
    // An example without a picture may name files and messages that it doesn't show.
    let is_elsewhere = |fault: &Diagnostic| {
        ["there is no file", "there is no message"].iter().any(|words| fault.message().contains(words))
    };
    let blocks = blocks::all().unwrap();
    let mut report = String::new();
    assert!(blocks.len() > 15);
    for block in blocks {
        let mut ui = new_ui();
        let is_drawn = block.picture.is_some();
        if is_drawn {
            ui.files_mut().mount(blocks::art());
        }
        let mut faults = ui.check_text("main.xml", &block.xml);
        if faults.is_empty() && is_drawn {
            ui.open_text("main.xml", &block.xml).unwrap();
            ui.update(0.0);
            faults = ui.take_diagnostics();
        }
        let needs_glyphs = |fault: &Diagnostic| fault.message().contains("no font has");
        for fault in faults.iter().filter(|fault| (is_drawn || !is_elsewhere(fault)) && !needs_glyphs(fault)) {
            report += &format!("in the block at {}:{}\n{fault}\n", block.page.display(), block.line);
        }
    }
    assert!(report.is_empty(), "{report}");
}

#[test]
fn every_marked_layout_has_its_picture() {
    for (_, path) in blocks::all().unwrap().into_iter().filter_map(|block| block.picture) {
        assert!(path.exists(), "{} is missing; run `{COMMAND} pictures`", path.display());
    }
}

#[test]
fn the_editors_files_know_a_games_own_widgets() {
    maodian_core::properties! {
        GAUGE;
        /// How <full> it is.
        LEVEL: f32 = "fill-level", maodian_core::Kind::Number, "0", [PAINT];
    }
    let mut ui = new_ui();
    ui.register(maodian_core::WidgetType::new("Gauge", "A dial.", || ()).properties(GAUGE)).unwrap();
    let [(_, schema), (_, annotations), _] = &reference::editor_files(&ui)[..] else { panic!("three files") };
    assert_has(schema, r#"<xs:attribute name="fill-level"><xs:annotation><xs:documentation>How &lt;full&gt; it is."#);
    assert_eq!(
        maodian_markup::parse_xml(&maodian_markup::Source::new("a.xsd", schema.clone()), 16).unwrap().name,
        "xs:schema"
    );
    assert_has(annotations, "---@class Gauge: Widget\n---@field fill_level number|nil");
    assert_has(
        annotations,
        "---@param handler fun(self: Widget, event: Event)\n---@return Handle\nfunction Widget:on(event, handler) end",
    );
    let mut scripted = new_ui();
    maodian_lua::eval(&mut scripted, annotations).unwrap();
}
