use crate::sandbox::Sandbox;

fn project() -> Sandbox {
    Sandbox::with_project(
        r#"<Button id="add" text="Add" on-click="count = count + 1"/>
<Button id="broken" side="right" text="Broken" on-click="error('oops')"/>
<Script>count = 0</Script>"#,
    )
}

#[test]
fn each_test_starts_afresh() {
    let sandbox = project();
    for name in ["a", "b"] {
        sandbox.file(&format!("ui/tests/{name}.lua"), "play.click('add') assert(count == 1)");
    }
    sandbox.file("ui/tests/helpers/fail.lua", "error('only for require')").file("ui/tests/notes.txt", "");
    assert_eq!(sandbox.run("test ui").passed().out, "ok     tests/a.lua\nok     tests/b.lua\n2 passed, 0 failed\n");
    assert_eq!(sandbox.run("test ui --only b").passed().out, "ok     tests/b.lua\n1 passed, 0 failed\n");
}

#[test]
fn every_kind_of_failure_counts_and_the_rest_still_run() {
    let sandbox = project();
    sandbox.file("ui/tests/assertion.lua", "\nassert(count == 1, 'not one')");
    sandbox.file("ui/tests/handler.lua", "play.click('broken')");
    sandbox.file("ui/tests/gbk.lua", b"print('\xb1\xb3\xb0\xfc')");
    sandbox.file("ui/tests/huge.lua", vec![b' '; (16 << 20) + 1]);
    sandbox.file("ui/tests/syntax.lua", "if");
    sandbox.file("ui/tests/zz.lua", "assert(count == 0)");
    let parts = ["ui/tests/assertion.lua:2", "not one", "oops", "ui/tests/gbk.lua:1", "huge.lua", "tests/syntax.lua:1"];
    let run = sandbox.run("test ui").failed(1, &parts);
    assert!(run.out.ends_with("ok     tests/zz.lua\n1 passed, 5 failed\n"), "{}", run.out);
}

#[test]
fn no_tests_is_a_failure() {
    project().run("test ui").failed(1, &["no tests/*.lua"]);
}

#[test]
fn a_snapshot_is_stored_on_request_and_a_difference_is_drawn() {
    let sandbox = Sandbox::with_project(r##"<Panel id="a" size="10 10" background="#00f8"/>"##);
    let exists = |name: &str| sandbox.path(&format!("ui/tests/snapshots/hud/{name}.png")).exists();
    sandbox.file("ui/tests/a.lua", "play.snapshot('hud/a')");
    sandbox.run("test ui --size 20x20").failed(1, &["no snapshot `tests/snapshots/hud/a.png`", "a.lua:1", "--update"]);
    assert_eq!([exists("a"), exists("a.actual")], [false, true]);
    assert!(sandbox.run("test ui --size 20x20 --update").passed().out.contains("wrote  tests/snapshots/hud/a.png"));
    assert!(!sandbox.run("test ui --size 20x20 --update").passed().out.contains("wrote"));
    sandbox.run("test ui --size 30x20").failed(1, &["the frame is 30x20"]);

    sandbox.file("ui/tests/a.lua", "ui.find('a').width = 11 play.snapshot('hud/a')");
    sandbox.run("test ui --size 20x20").failed(1, &["in 10 pixels", "a.diff.png"]);
    let diff =
        maodian_sprites::decode_image(&sandbox.read("ui/tests/snapshots/hud/a.diff.png"), "", &Default::default());
    assert_eq!(diff.unwrap().pixels.chunks(4).filter(|pixel| pixel == &[255, 0, 0, 255]).count(), 10);

    sandbox.file("ui/tests/a.lua", "play.snapshot('hud/a')").run("test ui --size 20x20").passed();
    assert_eq!([exists("a"), exists("a.actual"), exists("a.diff")], [true, false, false]);
}

#[test]
fn a_snapshots_name_stays_in_its_folder_and_stands_for_one_picture() {
    let sandbox = project();
    sandbox.file("ui/tests/a.lua", "play.snapshot('../../art')");
    sandbox.file("ui/tests/b.lua", "play.snapshot('b') ui.find('add').visible = false play.snapshot('b')");
    sandbox.run("test ui --size 99x40 --update").failed(1, &["can't be a snapshot's name", "two different pictures"]);
    assert!(!sandbox.path("ui/art.png").exists());
}

#[test]
fn a_layouts_own_script_gets_the_same_numbers_and_date_in_every_run() {
    let sandbox = Sandbox::with_project("<Script>print(math.random(1000000000), os.date('%F'))</Script>");
    sandbox.file("ui/tests/a.lua", "");
    let [first, second] = [(); 2].map(|()| sandbox.run("test ui").passed().out);
    assert!(first == second && first.contains("2024-01-01"), "{first}{second}");
}

#[test]
fn results_are_written_as_junit_xml_but_never_over_the_project() {
    let sandbox = project();
    sandbox.file("ui/tests/bad.lua", r"error('a < b & \1')").file("ui/tests/good.lua", "");
    for _ in 0..2 {
        sandbox.run("test ui --junit ui/out/results.xml").failed(1, &["a < b"]);
    }
    let text = String::from_utf8(sandbox.read("ui/out/results.xml")).unwrap();
    maodian::markup::parse_xml(&maodian::markup::Source::new("results.xml", text.clone()), 8).unwrap();
    for part in [r#"tests="2" failures="1""#, "<failure message=\"a &lt; b &amp; \u{fffd}", r#"name="tests/good.lua""#]
    {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
    sandbox.run("test ui --only good --junit ui/main.xml").failed(1, &["the project's file `main.xml`"]);
    sandbox.file("ui/main.xml", "<Layout>").run("test ui --junit out.xml").failed(1, &[]);
    assert!(String::from_utf8(sandbox.read("out.xml")).unwrap().contains("<failure"));
}
