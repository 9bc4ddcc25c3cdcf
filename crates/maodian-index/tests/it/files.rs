//! Which files there are, and which of them each one needs.

use maodian_index::{FileKind, SymbolKind};

use crate::Project;

#[test]
fn what_can_be_loaded_is_reached_and_nothing_else() {
    let main = r#"<Layout><Image src="a.png"/><Image src="icons/{kind}.png"/><Image src="s.atlas#x"/><Clip src="hit_1.png"/>
      <Image src="still_1.png" font="f.fnt"/><Label text="shown.png"/><Script>ui.open("w/" .. name .. ".xml") x = "maybe.png"</Script></Layout>"#;
    let used = "a@2x.png languages/zh/a.png icons/deep/b@2x.png languages/zh/icons/c.png page.png hit_1.png hit_2.png still_1.png \
                glyphs.png maybe.png body.ttf languages/zh/fonts/z.ttf languages/zh/a.ftl";
    let unused = "icons/b.jpg icons/source.psd hit_4.png still_2.png shown.png other.ttf";
    let mut files = vec![
        ("maodian.toml", "[text]\nfonts = 'body.ttf'"),
        ("main.xml", main),
        ("w/bag.xml", "<Layout/>"),
        ("s.atlas", "page.png\nx\nbounds: 0,0,1,1"),
        ("f.fnt", "<font><pages><page id='0' file='glyphs.png'/></pages></font>"),
    ];
    files.extend(used.split_whitespace().map(|path| (path, "")));
    let mut expected: Vec<_> = files.iter().map(|(path, _)| *path).collect();
    expected.sort();
    files.extend(unused.split(' ').map(|path| (path, "")));
    let project = Project::new(&files);
    assert_eq!(Vec::from_iter(project.index.reachable(["maodian.toml"])), expected);
    let uses = project.index.uses(&project.index.symbol(SymbolKind::File, "icons").unwrap());
    assert_eq!(uses.iter().map(|place| place.text()).collect::<Vec<_>>(), ["icons/{kind}.png"]);
}

#[test]
fn a_file_is_told_by_its_content() {
    let cases = [
        ("a.xml", "<Layout/>", FileKind::Layout),
        ("b.xml", "<TextureAtlas/>", FileKind::Atlas),
        ("c.xml", "<LayoutAnimation/>", FileKind::Other),
        ("a.json", r#"{"type": "Layout"}"#, FileKind::Layout),
        ("b.json", r#"{"tabs": ["Layout"], "frames": [1, 2]}"#, FileKind::Other),
        ("a.lua", "local root = Layout {}\nreturn root", FileKind::Layout),
        ("b.lua", "-- Layout\nreturn {}", FileKind::Script),
        ("tests/deep/a.lua", "", FileKind::Test),
        ("languages/en/a.ftl", "", FileKind::Messages),
        ("languages/en/old/a.ftl", "", FileKind::Other),
        ("notes.txt", "size: 3", FileKind::Other),
    ];
    let project = Project::new(&cases.map(|(path, text, _)| (path, text)));
    for (path, _, kind) in cases {
        assert_eq!(project.index.kind_of(path), Some(kind), "{path}");
    }
}

#[test]
fn the_text_that_needs_glyphs_is_known() {
    let project = Project::new(&[
        ("main.xml", "<Layout><Label text='背包{n}&#x683C;'/><Script>x = '金' -- 注</Script></Layout>"),
        ("languages/zh-CN/a.ftl", "# 释\na = 你{ $n ->\n *[other] 好{ \"\\u5417\" }\n}\n-b = 词"),
    ]);
    let chinese = |text: &str| text.chars().filter(|c| !c.is_ascii()).collect::<std::collections::BTreeSet<_>>();
    assert_eq!(chinese(&project.index.layout_text()), chinese("背包格金"));
    assert_eq!(chinese(&project.index.message_texts()["zh-CN"]), chinese("你好吗词"));
}

#[test]
fn only_what_has_changed_is_parsed_again() {
    let mut project = Project::new(&[("a.xml", "<Layout/>"), ("b.xml", "<Layout/>"), ("c.png", "")]);
    crate::write(project.folder.path(), "b.xml", "<Layout><Label id='new'/></Layout>");
    std::fs::rename(project.folder.path().join("c.png"), project.folder.path().join("d.png")).unwrap();
    assert_eq!(project.index.refresh(), ["c.png", "b.xml", "d.png"]);
    project.index.set_unsaved("a.xml", Some("<Layout/>"));
    assert_eq!((project.index.refresh().len(), project.index.files_parsed()), (0, 3));
    project.index.set_unsaved("b.xml", Some("<Layout/>"));
    assert!(project.index.symbol(SymbolKind::Id, "b.xml:new").is_err());
    project.index.set_unsaved("b.xml", None);
    assert!(project.index.symbol(SymbolKind::Id, "b.xml:new").is_ok());
}

#[test]
fn a_stray_backtick_is_only_a_syntax_error() {
    let layout = r#"<Layout><Label text="{`a}" on-click="`"/><Script src="a.lua"/></Layout>"#;
    let script = "ui.open('a`b.xml') -- `\nx = '\\z\n' ` 'y'\nx = `y";
    let project = Project::new(&[("main.xml", layout), ("a.lua", script), ("a`b.xml", "<Layout/>")]);
    assert_eq!(Vec::from_iter(project.index.reachable(["main.xml"])), ["a.lua", "a`b.xml", "main.xml"]);
}
