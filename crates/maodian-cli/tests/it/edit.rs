use crate::sandbox::Sandbox;

#[test]
fn a_play_script_edits_and_saves_with_no_display() {
    let sandbox = Sandbox::with_project(r#"<Button id="ok" pos="40 40" size="200 80"/>"#);
    sandbox.file(
        "edit.lua",
        "play.click(editor.at('ok')) play.key('shift+right') editor.picture('moved') play.key('ctrl+s')",
    );
    let run = sandbox.run("edit ui --size 1200x800 --play edit.lua -o shot.png");
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    assert!(std::fs::read_to_string(sandbox.path("ui/main.xml")).unwrap().contains(r#"pos="50 40""#));
    assert_eq!(sandbox.read("shot.png")[16..20], 1200_u32.to_be_bytes());
    assert!(sandbox.path("moved.png").exists());
}

#[test]
fn a_failed_script_or_a_missing_project_fails() {
    let sandbox = Sandbox::with_project("");
    sandbox.file("edit.lua", "editor.run('fly')");
    let run = sandbox.run("edit ui --play edit.lua");
    assert!(run.status == 1 && run.err.contains("edit.lua:1") && run.err.contains("fly"), "{run:?}");
    assert_eq!(sandbox.run("edit nowhere -o shot.png").status, 1);
}
