//! Layouts and scripts in dot-folders and `node_modules`, which count only while the project names them.

use maodian_index::{FileKind, SymbolKind};

use crate::{Project, assert_fails, assert_renames};

const SETTINGS: (&str, &str) = ("maodian.toml", "");
const USES_COIN: &str = r#"<Layout><Image src="/«coin|gold».png"/></Layout>"#;

#[test]
fn a_rename_reaches_the_hidden_files_that_the_project_loads() {
    let main = r#"<Layout><Import src=".Shared/Parts.xml"/><Script src="node_modules/kit/kit.lua"/>
      <Script>local bag = ".windows/bag.xml" ui.open(bag) ui.open(".pages/" .. name .. ".xml") require ".lib/util"</Script>
    </Layout>"#;
    let script = r#"ui.create("Image").src = "«coin|gold».png""#;
    let files = [
        ("maodian.toml", "[look]\ntheme = '.theme.xml'\n[pack]\nexclude = ['.old/', '.old/main.xml']"),
        ("main.xml", main),
        ("«coin|gold».png", ""),
        (".theme.xml", r#"<Layout><Style name="coin" background="«coin|gold».png"/></Layout>"#),
        (".Shared/Parts.xml", r#"<Layout><Import src="deep/more.xml"/><Image src="../«coin|gold».png"/></Layout>"#),
        (".Shared/deep/more.xml", USES_COIN),
        (".windows/bag.xml", USES_COIN),
        (".pages/first.xml", USES_COIN),
        (".lib/util.lua", script),
        ("node_modules/kit/kit.lua", script),
        (".Shared/unused.xml", r#"<Layout><Image src="/coin.png"/></Layout>"#),
        (".old/main.xml", r#"<Layout><Image src="/coin.png"/></Layout>"#),
    ];
    assert_renames(SymbolKind::File, "coin.png", "gold.png", &files);
}

#[test]
fn names_are_followed_into_and_out_of_a_hidden_file() {
    let files = [
        SETTINGS,
        ("main.xml", r#"<Layout><Import src=".shared/parts.xml"/><«Slot|Cell»/></Layout>"#),
        (".shared/parts.xml", r#"<Layout><Component name="«Slot|Cell»"><Label/></Component><«Slot|Cell»/></Layout>"#),
    ];
    assert_renames(SymbolKind::Component, "Slot", "Cell", &files);
}

#[test]
fn a_hidden_file_moves_with_the_folder_around_it_but_a_hidden_folder_stays() {
    let files = [
        SETTINGS,
        ("main.xml", r#"<Layout><Import src="«ui|hud/ui»/.shared/parts.xml"/></Layout>"#),
        ("coin.png", ""),
        ("«ui|hud/ui»/bag.xml", "<Layout/>"),
        ("«ui|hud/ui»/.shared/parts.xml", r#"<Layout><Image src="«|../»../../coin.png"/></Layout>"#),
    ];
    assert_renames(SymbolKind::File, "ui", "hud/ui", &files);
    assert_fails(Project::new(&files).plan(SymbolKind::File, "ui/.shared", "shared"), "hidden folder");
}

#[test]
fn a_hidden_file_comes_and_goes_with_its_import() {
    let parts = r#"<Layout><Import src="parts.xml"/></Layout>"#;
    let mut project = Project::new(&[SETTINGS, ("main.xml", "<Layout/>"), (".shared/parts.xml", parts)]);
    assert_eq!(project.index.kind_of(".shared/parts.xml"), None);

    project.save("main.xml", r#"<Layout><Import src=".shared/parts.xml"/></Layout>"#);
    assert_eq!(project.index.kind_of(".shared/parts.xml"), Some(FileKind::Layout));
    assert_eq!(project.index.refresh(), [""; 0]);

    project.index.set_unsaved(".shared/parts.xml", Some(r#"<Layout><Style name="warm"/></Layout>"#));
    assert!(project.index.symbol(SymbolKind::Style, "warm").is_ok());
    project.index.set_unsaved(".shared/parts.xml", None);

    // That it imports itself doesn't keep it.
    project.save("main.xml", "<Layout/>");
    assert_eq!(project.index.kind_of(".shared/parts.xml"), None);
}
