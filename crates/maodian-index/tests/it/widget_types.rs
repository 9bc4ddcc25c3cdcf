//! The types that `maodian.toml` describes.

use maodian_index::{Checker, SymbolKind};

use crate::{Project, assert_renames, new_ui};

const LAYOUT: (&str, &str) = ("main.xml", r#"<Layout><Minimap marker="«pin|flag».svg" zoom="2"/></Layout>"#);
const PIN: (&str, &str) = ("«pin|flag».svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>"#);
const SETTINGS: &str = "[widgets.Minimap]\nproperties = { marker = 'image', zoom = 'number' }\n";

#[test]
fn the_index_and_the_checker_follow_a_change_of_the_description() {
    let mut project = Project::new(&[("maodian.toml", ""), LAYOUT, PIN]);
    let mut checker = Checker::new();
    assert!(checker.check(&project.index, &new_ui).has_errors());

    project.save("maodian.toml", SETTINGS);
    let faults = checker.check(&project.index, &new_ui);
    assert!(faults.is_empty(), "{faults}");
    assert!(project.index.files_named_by("main.xml").contains("pin.svg"));

    let parsed = project.index.files_parsed();
    project.save("maodian.toml", format!("{SETTINGS}doc = 'The world.'"));
    assert_eq!(project.index.files_parsed(), parsed + 1, "only the settings are read again");

    project.save("maodian.toml", SETTINGS.replace("'image'", "'text'").replace("'number'", "'color'"));
    assert!(checker.check(&project.index, &new_ui).to_string().contains("invalid `zoom`"));
    assert!(!project.index.files_named_by("main.xml").contains("pin.svg"));
}

#[test]
fn a_rename_reaches_a_types_properties_and_its_script() {
    assert_renames(SymbolKind::File, "pin.svg", "flag.svg", &[("maodian.toml", SETTINGS), LAYOUT, PIN]);
    let settings = ("maodian.toml", "[widgets.Dial]\nscript = \"«dial|widgets/dial».lua\"\n");
    let script = ("«dial|widgets/dial».lua", "return {}");
    assert_renames(SymbolKind::File, "dial.lua", "widgets/dial.lua", &[settings, script, ("main.xml", "<Layout/>")]);
}
