//! `maodian rename` and `maodian uses`.

use crate::sandbox::Sandbox;

const MAIN: &str = r#"<Import src="parts.xml"/>
<Slot id="ok" style="warm" text="@gold"/>
<Image src="art/coin.png"/><Image src="art/{kind}.png"/>
<Script>assert(ui.find("ok").text == "Gold") ui.open("bag.xml")</Script>"#;

fn project() -> Sandbox {
    let sandbox = Sandbox::with_project(MAIN);
    sandbox
        .file("ui/parts.xml", r#"<Layout><Style name="warm"/><Component name="Slot"><Button/></Component></Layout>"#)
        .file("ui/bag.xml", r#"<Layout><Image src="art/coin.png" to="main:ok"/></Layout>"#)
        .file("ui/languages/en.ftl", "gold = Gold")
        .file("ui/art/coin.png", maodian_sprites::encode_png(1, 1, &[255; 4]));
    sandbox
}

#[test]
fn each_kind_is_renamed_and_the_project_still_runs() {
    let sandbox = project();
    let before = sandbox.render("ui --size 64x64").pixels;
    for words in [
        "id main.xml:ok 好",
        "id main.xml:好 main.xml:accept",
        "component Slot Cell",
        "style warm hot",
        "message gold coins",
        "file art pictures",
        "file bag.xml windows/",
        "file main.xml screens/start.xml",
    ] {
        assert_eq!(sandbox.run(&format!("rename ui {words}")).passed().err, "", "{words}");
        assert_eq!(sandbox.run("check ui").passed().out.trim(), "ui: no faults", "{words}");
    }
    assert!(sandbox.render("ui --size 64x64").pixels == before);
    assert_eq!(
        sandbox.read("ui/windows/bag.xml"),
        br#"<Layout><Image src="../pictures/coin.png" to="start:accept"/></Layout>"#
    );
}

#[test]
fn a_dry_run_shows_what_changes_and_what_cant_be_followed() {
    let sandbox = project();
    let run = sandbox.run("rename ui file art/coin.png gold.png --dry-run").failed(0, &["main.xml:4:40", "computed"]);
    let lines = [
        "art/coin.png → gold.png",
        "bag.xml:1:21: art/coin.png → gold.png",
        "main.xml:4:13: art/coin.png → gold.png",
        "2 files would be edited and 1 moved; 1 place to look at",
    ];
    assert_eq!(run.out.lines().collect::<Vec<_>>(), lines);
    assert!(sandbox.path("ui/art/coin.png").exists());
}

#[test]
fn uses_are_printed_as_places() {
    let sandbox = project();
    for (words, places) in [
        ("id main.xml:ok", "ui/bag.xml:1:44 ui/main.xml:5:25"),
        ("file art/coin.png", "ui/bag.xml:1:21 ui/main.xml:4:13 ui/main.xml:4:40"),
        ("component Slot", "ui/main.xml:3:2"),
        ("style warm", "ui/main.xml:3:22"),
        ("message gold", "ui/main.xml:3:35"),
    ] {
        let out = sandbox.run(&format!("uses ui {words}")).passed().out.replace('\\', "/");
        assert_eq!(out.lines().collect::<Vec<_>>().join(" "), places);
    }
}

#[test]
fn what_cant_be_done_is_explained() {
    let sandbox = project();
    sandbox.run("uses ui style worm").failed(1, &["no style `worm`", "did you mean `warm`?"]);
    sandbox.run("rename ui file bag.xml parts.xml").failed(1, &["`parts.xml` exists already"]);
    sandbox.run("rename ui colour a b").failed(2, &["component"]);
    sandbox.run("pack ui -o ui.pack").passed();
    sandbox.run("rename ui.pack style warm hot").failed(1, &["is an archive"]);
}

#[test]
fn check_finds_what_a_script_names_in_vain() {
    let sandbox = Sandbox::with_project(r#"<Script>ui.open("nope.xml") ui.find("nope")</Script>"#);
    for path in ["ui", "ui/main.xml"] {
        sandbox.run(&format!("check {path}")).failed(0, &["no layout `nope.xml`", "ui/main.xml:2:18", "the id `nope`"]);
    }
}
