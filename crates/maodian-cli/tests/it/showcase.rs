//! The showcase's own play tests, which walk every screen by mouse, touch and gamepad.

use std::process::Command;

/// Runs a command on the showcase, and returns what it printed.
#[track_caller]
fn run(arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_maodian"));
    let output = command.args(arguments).arg("showcase").current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{printed}");
    printed
}

#[test]
fn it_has_no_fault_and_no_missing_message() {
    assert_eq!(run(&["check"]).trim(), "showcase: no faults");
}

#[test]
fn it_is_played_by_mouse() {
    assert!(run(&["test", "--only", "mouse"]).contains(" passed, 0 failed"));
}

#[test]
fn it_is_played_by_touch() {
    assert!(run(&["test", "--only", "touch"]).contains(" passed, 0 failed"));
}

#[test]
fn it_is_played_by_gamepad() {
    assert!(run(&["test", "--only", "pad"]).contains(" passed, 0 failed"));
}

#[test]
fn a_talent_is_learnt() {
    assert!(run(&["test", "--only", "talents"]).contains("1 passed"));
}

#[test]
fn a_name_is_typed_with_an_input_method() {
    assert!(run(&["test", "--only", "login"]).contains(" passed, 0 failed"));
}
