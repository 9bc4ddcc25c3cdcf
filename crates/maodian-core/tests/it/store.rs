//! Data that is remembered between runs.

use maodian_core::Value;

use crate::stage;

const PATHS: [&str; 4] = ["keys.jump.key", "keys.bag.key", "keys.bag.pad", "keys.map"];

/// Returns what a run found at `PATHS`, and the store after its edits.
fn run(store: &str, edits: &[(&str, Value)]) -> ([Value; 4], String) {
    let mut test = stage(400, 300, 1.0);
    test.ui.load_store(store).unwrap();
    let jump = Value::map([("key", "space")]);
    let bag = Value::map([("key", "b"), ("pad", "north")]);
    test.ui.set_data("keys", Value::map([("jump", jump), ("bag", bag), ("map", "m".into())])).unwrap();
    // The second call finds no defaults, as a script that is run again may.
    for _ in 0..2 {
        test.ui.remember("keys").unwrap();
    }
    let recalled = PATHS.map(|path| test.ui.data(path));
    for (path, value) in edits {
        test.ui.set_data(*path, value.clone()).unwrap();
    }
    (recalled, test.ui.take_store().unwrap())
}

#[test]
fn an_entry_that_was_set_to_nil_stays_away() {
    let (_, store) = run("", &["keys.jump.key", "keys.bag.pad", "keys.map"].map(|path| (path, Value::Nil)));
    let (recalled, store) = run(&store, &[("keys.map", "n".into())]);
    assert_eq!(recalled, [Value::Nil, "b".into(), Value::Nil, Value::Nil]);
    let (recalled, _) = run(&store, &[("keys.map", "m".into())]);
    assert_eq!(recalled, [Value::Nil, "b".into(), Value::Nil, "n".into()]);
}
