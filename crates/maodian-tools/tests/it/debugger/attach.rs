use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::thread;

use maodian_testing::Harness;
use maodian_tools::{listen_for_debugger, wait_for_debugger};
use serde_json::json;

use super::{Editor, MAIN, SUMS, line, place, project};
use crate::{PATIENCE, assert_has, frames_until, new_ui};

const TOKEN: &str = "open sesame";

fn attach(port: u16) -> Editor {
    let mut editor = Editor::new();
    editor.ask("attach", json!({ "port": port, "token": TOKEN }));
    editor
}

/// Runs the game here, clicking its button in every frame, until the editor's thread is done.
fn play_during(test: &mut Harness, debug: impl FnOnce() + Send) {
    thread::scope(|scope| {
        let editor = scope.spawn(debug);
        frames_until(test, |test| test.click("ok") && editor.is_finished());
    });
}

#[test]
fn a_game_stops_for_one_debugger_after_another_and_goes_on_when_they_leave() {
    let project = project("");
    let mut test = project.open();
    let port = listen_for_debugger(&mut test.ui, 0, TOKEN).unwrap();
    play_during(&mut test, || {
        for leaves_politely in [true, false, true] {
            let mut editor = attach(port);
            editor.break_at(&project, "main.xml", json!([{ "line": line(MAIN, "after") }]));
            let frames = editor.stop("breakpoint");
            assert_eq!(editor.evaluate(&frames[0], "total"), "90");
            editor.evaluate(&frames[0], "ui.data.visits = (ui.data.visits or 0) + 1");
            if leaves_politely {
                editor.disconnect();
            }
        }
    });
    assert_eq!(test.ui.data("visits"), 3.into());
}

#[test]
fn it_wants_the_token_and_takes_one_debugger_at_a_time() {
    let project = project("");
    let mut test = project.open();
    assert!(listen_for_debugger(&mut test.ui, 0, "").is_err());
    let port = listen_for_debugger(&mut test.ui, 0, TOKEN).unwrap();
    assert!(listen_for_debugger(&mut new_ui(), port, TOKEN).is_err());
    play_during(&mut test, || {
        let refusal = |token: &str| {
            Editor::new().response("attach", json!({ "port": port, "token": token }))["message"].to_string()
        };
        for token in ["", "open sesamE", "open"] {
            assert_has(&refusal(token), "token is wrong");
        }
        let body = json!({ "seq": 1, "command": "evaluate", "arguments": { "expression": "ui.data.broken = true" } })
            .to_string();
        for greeting in
            [format!("Content-Length: {}\r\n\r\n{body}", body.len()), "Content-Length: 99999999999\r\n\r\n".into()]
        {
            let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
            let mut answer = Vec::new();
            stream.write_all(greeting.as_bytes()).unwrap();
            assert_eq!(stream.read_to_end(&mut answer).unwrap(), 0);
        }
        let _first = attach(port);
        assert_has(&refusal(TOKEN), "another debugger");
    });
    assert!(test.ui.data("broken").is_nil());
}

#[test]
fn an_idle_game_can_be_paused_and_its_end_is_told() {
    let project = project("");
    let mut test = project.open();
    test.ui.set_data("gold", 5).unwrap();
    let port = listen_for_debugger(&mut test.ui, 0, TOKEN).unwrap();
    let editor = thread::spawn(move || {
        let mut editor = attach(port);
        let frames = editor.stop_after("pause", "pause");
        let scopes = editor.ask("scopes", json!({ "frameId": frames[0]["id"] }))["scopes"].take();
        assert_eq!(editor.inside(&scopes[1])["gold"]["value"], "5");
        editor.ask("continue", json!({}));
        editor
    });
    frames_until(&mut test, |_| editor.is_finished());
    drop(test);
    let mut editor = editor.join().unwrap();
    editor.event("terminated");
    editor.disconnect();
}

#[test]
fn a_game_can_wait_and_its_packed_scripts_are_matched_with_a_folder() {
    let project = project("");
    let mut ui = new_ui();
    let port = listen_for_debugger(&mut ui, 0, TOKEN).unwrap();
    assert!(!wait_for_debugger(&mut ui, std::time::Duration::ZERO));
    std::fs::remove_file(project.path("sums.lua")).unwrap();
    let editor = thread::spawn(move || {
        let mut editor = Editor::new();
        editor.break_at(&project, "main.xml", json!([{ "line": 6 }, { "line": line(MAIN, "call") }]));
        editor.ask("attach", json!({ "port": port, "token": TOKEN, "root": project.path("") }));
        assert_eq!(place(&editor.stop_after("configurationDone", "breakpoint")[0]), ("main.xml", 6));
        editor.stop_after("continue", "breakpoint");
        let frames = editor.stop_after("stepIn", "step");
        assert_eq!(editor.ask("source", frames[0]["source"].clone())["content"], SUMS);
        editor.disconnect();
    });
    assert!(wait_for_debugger(&mut ui, PATIENCE));
    ui.open_project(maodian_vfs::Memory::new().with("main.xml", MAIN).with("sums.lua", SUMS).into(), None).unwrap();
    ui.call_script("submit", &[]).unwrap();
    editor.join().unwrap();
}
