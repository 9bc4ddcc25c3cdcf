//! `--store`, which keeps the UI's store in a file.

use crate::sandbox::Sandbox;

const COUNTER: &str =
    r#"<Script>ui.store("runs", (ui.stored "runs" or 0) + 1) print("run", ui.stored "runs")</Script>"#;

#[test]
fn the_store_lasts_from_run_to_run() {
    let sandbox = Sandbox::with_project(COUNTER);
    for expected in ["run\t1", "run\t2"] {
        assert_eq!(sandbox.run("inspect ui --store saves/store.json").passed().err.trim(), expected);
    }
    assert_eq!(sandbox.run("inspect ui").passed().err.trim(), "run\t1");
}

#[test]
fn a_damaged_store_is_moved_aside() {
    let sandbox = Sandbox::with_project(COUNTER);
    sandbox.file("store.json", "{ \"ver");
    let errors = sandbox.run("inspect ui --store store.json").passed().err;
    assert!(errors.contains("the store can't be read") && errors.contains("run\t1"), "{errors}");
    assert_eq!(sandbox.read("store.json.damaged"), b"{ \"ver");
}
