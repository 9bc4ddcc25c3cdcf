//! What a check finds, and what it costs.

use maodian_index::{Checker, Index};
use maodian_vfs::Memory;

use crate::{Files, Project, marks, new_ui, places};

/// Asserts that there is a fault at each `⚠`, and nowhere else. Returns them as text.
#[track_caller]
fn assert_finds(files: Files) -> String {
    let faults = Checker::new().check(&Project::new(files).index, &new_ui);
    assert_eq!((places(&faults), faults.len()), (marks(files), marks(files).len()), "{faults}");
    faults.to_string()
}

#[test]
fn a_script_that_names_what_cant_be_there_is_warned_of() {
    let main = r#"<Layout><Import src="parts.xml"/><Slot id="slot" on-click="ui.find(&apos;⚠slat&apos;):remove()"/><Script src="a.lua"/>
      <Script>ui.open("⚠nope.xml") ui.open "⚠bag.xml" require "⚠lib.nope"
      ui.find("⚠pouch") ui.find("⚠bag:nope") ui.find("⚠nope:pouch") ui.find("⚠slot/nope") ui.find("⚠nope/count")</Script></Layout>"#;
    let faults = assert_finds(&[
        ("maodian.toml", ""),
        ("main.xml", main),
        (
            "parts.xml",
            r#"<Layout><Component name="Slot"><Button><Label id="count" on-click="ui.find('⚠nope')"/></Button></Component></Layout>"#,
        ),
        ("a.lua", "local find = ui.find\nfind '⚠nope'"),
        ("windows/bag.xml", r#"<Layout><Panel id="pouch"/></Layout>"#),
        ("tests/a.lua", "play.click '⚠nope'"),
    ]);
    for words in
        ["did you mean `slot`?", "write `bag:pouch`", "did you mean `windows/bag.xml`?", "no layout is named `nope`"]
    {
        assert!(faults.contains(words), "{words} in {faults}");
    }
}

#[test]
fn what_may_be_there_raises_no_alarm() {
    let main = r#"<Layout><Import src="parts.xml"/><Slot id="slot"/><List><Label id="row" on-click="show()"/></List><Script>
      function show() ui.find("row") end
      ui.find("imported") ui.find("slot/count") ui.find("bag:pouch") ui.find("windows/bag:pouch") ui.find("bag:made")
      ui.create("Label", { id = "own" }) ui.find("own")
      ui.create("Label", { id = "cell" .. 1 }) ui.find("cell7") ui.find("any" .. 1) ui.open(ui.data.screen)
      assert(ui.find("gone") == nil and not ui.find("absent")) pcall(ui.open, "extra.xml") pcall(function() require "extra" end)
      ui.open("WINDOWS\\Bag.xml") ui.close("never.xml") require "lib" -- ui.find("nope")
      local text = "ui.find('nope')" text:find("nope")
      do local ui = { find = print } ui.find("nope") end
    </Script></Layout>"#;
    assert_finds(&[
        ("maodian.toml", ""),
        ("main.xml", main),
        (
            "parts.xml",
            r#"<Layout><Panel id="imported" on-click="ui.find('slot')"/><Component name="Slot"><Button><Label id="count"/></Button></Component></Layout>"#,
        ),
        ("lib/init.lua", "return { show = function() ui.find('slot') end }"),
        ("windows/bag.xml", r#"<Layout><Panel id="pouch"/><Script>ui.create("Label").id = "made"</Script></Layout>"#),
        (
            "bound.xml",
            r#"<Layout><Repeat items="{all}"><Label id="{item.id}" on-click="ui.find('any')"/></Repeat></Layout>"#,
        ),
        (
            "made.lua",
            "local function row(id) return Label { id = id } end\nreturn Layout { row 'a', Script(function() ui.find 'a' end) }",
        ),
        ("tests/a.lua", "play.click 'pouch' play.drag('slot', 'slot/count')"),
    ]);
}

#[test]
fn layouts_that_import_each_other_are_still_checked() {
    assert_finds(&[
        ("main.xml", "<Layout/>"),
        ("a.xml", r#"<Layout><Import src="b.xml"/><Style name="s"/></Layout>"#),
        ("b.xml", r#"<Layout><Import src="a.xml"/><Label style="s" ⚠colr="red"/></Layout>"#),
    ]);
}

fn screen(number: usize, extra: &str) -> String {
    format!(
        r#"<Layout><Import src="parts.xml"/><Slot id="ok"/><Label text="@m{number}" style="title"/>{extra}
        <Script>ui.find("ok") ui.open("s0.xml")</Script></Layout>"#
    )
}

fn messages(screens: usize) -> String {
    (0..screens).map(|number| format!("m{number} = Text\n")).collect()
}

const MAIN: &str = r#"<Layout><Style name="title"/><Component name="Own"><Label/></Component></Layout>"#;
const PARTS: &str = r#"<Layout><Component name="Slot"><Button/></Component></Layout>"#;

fn screens(count: usize) -> Index {
    let files = Memory::new().with("maodian.toml", "").with("main.xml", MAIN).with("parts.xml", PARTS);
    let files = (0..count).fold(files, |files, number| files.with(&format!("s{number}.xml"), screen(number, "")));
    Index::new(files.with("languages/en.ftl", messages(count)).into(), &new_ui)
}

#[test]
fn an_edit_costs_its_file_and_what_depends_on_it() {
    const SCREENS: usize = 40;
    let mut index = screens(SCREENS);
    let mut checker = Checker::new();
    assert_eq!((checker.check(&index, &new_ui).len(), checker.files_checked()), (0, SCREENS as u64 + 1));
    for (path, text, cost) in [
        ("s3.xml", screen(3, "<Label/>"), 1),
        ("s3.xml", screen(3, "<Label id='other'/>").replace("id=\"ok\"", "id=\"o\""), 1),
        ("main.xml", MAIN.replace("<Style", "<Label id='a' text='new'/><Style"), 1),
        ("main.xml", MAIN.replace("<Label/>", "<Button/>"), 1),
        ("languages/en.ftl", messages(SCREENS).replace("Text", "Other words"), 0),
        ("languages/en.ftl", messages(SCREENS).replace("m7 =", "m ="), 1),
        ("parts.xml", PARTS.replace("Button", "Label"), SCREENS as u64),
    ] {
        let before = (index.files_parsed(), checker.files_checked());
        index.set_unsaved(path, Some(&text));
        checker.check(&index, &new_ui);
        assert_eq!((index.files_parsed() - before.0, checker.files_checked() - before.1), (1, cost), "{text}");
    }
}

#[test]
fn after_any_edits_it_finds_what_a_fresh_check_does() {
    let mut index = screens(3);
    let mut checker = Checker::new();
    let versions = [
        (
            "main.xml",
            vec![
                MAIN.into(),
                "<Layout/>".into(),
                MAIN.replace("<Label/>", "<Lable/>"),
                MAIN.replace("<Style", "\n<Panel id='far'/><Style"),
                MAIN.replace("<Style", "<Import src='s1.xml'/><Style"),
            ],
        ),
        (
            "parts.xml",
            vec![
                PARTS.into(),
                PARTS.replace("Slot", "Cell"),
                PARTS.replace("<Component", "<Panel id='shared'/><Component"),
            ],
        ),
        (
            "s0.xml",
            vec![
                screen(0, ""),
                screen(0, "<Own colr='1' to='main:far'/>"),
                screen(0, "<Import src='s2.xml'/>"),
                screen(0, "<Script src='a.lua'/>"),
            ],
        ),
        (
            "s1.xml",
            vec![
                screen(1, ""),
                screen(1, "<Own on-click='ui.find(\"shared\")'/>"),
                screen(1, "<Panel id='{any}'/><Script src='a.lua'/>"),
            ],
        ),
        ("s2.xml", vec![screen(2, ""), "<Layout><Slot/><Label id='two'/></Layout>".into(), "<Layout><Label".into()]),
        ("a.lua", vec!["ui.find('two')".into(), "ui.find('main:far')".into(), "if then".into()]),
        ("tests/a.lua", vec!["play.click 'two'".into(), "play.click 'far' play.click 'shared'".into()]),
        ("languages/en.ftl", vec![messages(3), messages(1), messages(3) + "m0 = Twice", messages(3) + "bad = {"]),
    ];
    let mut seed = 7_u64;
    let mut random = |bound: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % bound
    };
    let brief = |faults: maodian_markup::Diagnostics| -> Vec<_> {
        faults.iter().map(|it| format!("{:?} {}", it.place(), it.message())).collect()
    };
    for step in 0..120 {
        let (path, texts) = &versions[random(versions.len())];
        let text: &String = &texts[random(texts.len())];
        index.set_unsaved(path, Some(text));
        let kept = checker.check(&index, &new_ui);
        let fresh = Checker::new().check(&index, &new_ui);
        assert_eq!(brief(kept), brief(fresh), "step {step}: {path} is {text}");
    }
}
