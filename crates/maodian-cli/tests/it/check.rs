use crate::sandbox::Sandbox;

#[test]
fn every_fault_comes_in_one_run_with_its_place() {
    let sandbox = Sandbox::with_project(
        r#"<Buton/>
<Label txet="a"/>
<Label left="nobody.right"/>
<Button on-click="if then"/>
<Script>local = 1</Script>"#,
    );
    sandbox.file("ui/other.json", r#"{ "type": "Layout", "children": [{ "type": "Label", "width": "wide" }] }"#);
    sandbox.file("ui/tests/a.lua", "play.click(");
    let places = ["ui/main.xml:2:2", "ui/main.xml:3:8", "ui/main.xml:4:", "ui/main.xml:5:", "ui/main.xml:6:"];
    let others = ["did you mean `Button`?", "<Label txet=\"a\"/>", "ui/other.json:1:", "ui/tests/a.lua:1"];
    let run = sandbox.run("check ui").failed(1, &places).failed(1, &others);
    assert_eq!(run.out, "ui: 7 errors, 0 warnings\n");
    assert!(!sandbox.run("check ui/main.xml").failed(1, &places).err.contains("other.json"));
}

#[test]
fn no_script_runs() {
    let sandbox = Sandbox::with_project(r#"<Button on-click="error('no')"/><Script>print("ran") error("no")</Script>"#);
    let run = sandbox.run("check ui").passed();
    assert_eq!((&*run.out, &*run.err), ("ui: no faults\n", ""));
}

#[test]
fn a_cycle_names_its_members() {
    let sandbox = Sandbox::with_project(r#"<Label id="hen" left="egg.right"/><Label id="egg" left="hen.right"/>"#);
    sandbox.run("check ui").failed(1, &["hen", "egg", "cycle"]);
}

#[test]
fn a_faulty_setting_is_reported_once() {
    let sandbox = Sandbox::with_project("");
    sandbox.file("ui/maodian.toml", "format = 1\nentyr = \"main.xml\"\n");
    let run = sandbox.run("check ui").failed(1, &["ui/maodian.toml:2:1", "`entry`"]);
    assert_eq!(run.out, "ui: 1 error, 0 warnings\n");
}

#[test]
fn a_missing_image_is_found() {
    let run = Sandbox::with_project(r#"<Image src="gone.png"/>"#).run("check ui");
    assert!(run.err.contains("gone.png") && run.err.contains("main.xml:2:"), "{run:?}");
}
