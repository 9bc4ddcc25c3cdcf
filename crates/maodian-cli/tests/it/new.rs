use crate::sandbox::Sandbox;

#[test]
fn a_new_project_has_no_fault_and_passes_its_test() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("new games/我的").passed().out.contains("maodian run games/我的"));
    assert!(sandbox.run("check games/我的").passed().out.contains("no faults"));
    assert!(sandbox.run("test games/我的").passed().out.contains("1 passed, 0 failed"));
}

#[test]
fn the_editor_shows_a_new_project_with_data() {
    let sandbox = Sandbox::new();
    sandbox.run("new a").passed();
    sandbox.file("look.lua", "assert(editor.value('games', 'text') == 'Your adventure awaits')");
    sandbox.run("edit a --play look.lua").passed();
}

#[test]
fn a_folder_may_exist_but_no_file_is_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.file("a/notes.txt", "mine").file("b/main.xml", "mine");
    sandbox.run("new a").passed();
    sandbox.run("new b").failed(1, &["b/main.xml", "exists already"]);
    assert_eq!([sandbox.read("a/notes.txt"), sandbox.read("b/main.xml")], [b"mine"; 2]);
    assert!(!sandbox.path("b/maodian.toml").exists());
    sandbox.file("c/Main.XML", "mine").run("new c").failed(1, &["exists already"]);
    sandbox.run("new a/notes.txt").failed(1, &["can't create"]);
}

#[test]
fn the_editors_files_can_be_updated_alone() {
    let sandbox = Sandbox::new();
    sandbox.run("new a").passed();
    sandbox.file("b/.luarc.json", "mine").file("b/.maodian/layout.xsd", "old");
    sandbox.run("new --editor-files b").passed();
    assert_eq!(sandbox.read("b/.maodian/layout.xsd"), sandbox.read("a/.maodian/layout.xsd"));
    assert_eq!((sandbox.read("b/.luarc.json"), sandbox.path("b/main.xml").exists()), (b"mine".to_vec(), false));
}
