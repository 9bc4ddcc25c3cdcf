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
fn the_examples_of_the_lua_guide_run() {
    let guide = include_str!("../../../../docs/lua.md");
    let blocks = |language: &str| -> Vec<&str> {
        guide.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
    };
    let [snippets @ .., layout, play] = &blocks("lua")[..] else { panic!() };
    let sandbox = Sandbox::with_project(r#"<Panel id="bag"/><Label id="toast"/>"#);
    sandbox.file("ui/bag.xml", "<Layout><Panel/></Layout>");
    for (number, snippet) in snippets.iter().enumerate() {
        sandbox.file(&format!("ui/tests/{number}.lua"), format!("{snippet} play.wait(3)"));
    }
    sandbox.run("test ui").passed();
    assert_eq!(sandbox.file("a.lua", layout).inspect("a.lua")["widgets"][4]["text"], "10");
    sandbox
        .file("login.xml", blocks("xml")[0])
        .file("play.lua", play)
        .run("inspect login.xml --play play.lua")
        .passed();
}
