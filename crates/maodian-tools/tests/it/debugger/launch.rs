use std::time::Duration;

use serde_json::json;

use super::{Editor, MAIN, SUMS, line, place, project};
use crate::assert_has;

#[test]
fn a_breakpoint_in_a_layout_shows_and_changes_values_past_the_time_limit() {
    let project = project("play.click('ok') print(ui.data.total)");
    let mut editor = Editor::launch(&project);
    editor.break_at(&project, "main.xml", json!([{ "line": line(MAIN, "after") }]));
    let frames = editor.stop_after("configurationDone", "breakpoint");
    let expected = [("main.xml", line(MAIN, "after")), ("main.xml", line(MAIN, "attribute")), ("play.lua", 1)];
    assert_eq!([0, 1, 2].map(|level| place(&frames[level])), expected);
    assert_eq!(
        (&frames[0]["name"], &frames[0]["source"]["path"]),
        (&json!("submit"), &json!(project.path("main.xml")))
    );

    let scopes = editor.ask("scopes", json!({ "frameId": frames[0]["id"] }))["scopes"].take();
    let locals = editor.inside(&scopes[0]);
    let upvalues = editor.inside(&scopes[1]);
    assert_eq!(
        [&locals["total"]["value"], &upvalues["factor"]["value"], &locals["button"]["type"]],
        ["90", "3", "Button"]
    );
    let order = editor.inside(&locals["order"]);
    let button = editor.inside(&locals["button"]);
    assert_eq!(
        [&order["[2]"]["value"], &order["name"]["value"], &button["text"]["value"]],
        ["20", "\"剑\"", "\"确定\""]
    );
    assert_eq!(editor.evaluate(&frames[0], "total + factor + button.rect.width"), "173");
    assert_eq!(editor.evaluate(&frames[1], "event.name"), "\"click\"");
    assert_eq!(
        editor.response("evaluate", json!({ "frameId": frames[0]["id"], "expression": "nothing.x" }))["success"],
        false
    );
    editor.ask(
        "setVariable",
        json!({ "variablesReference": scopes[0]["variablesReference"], "name": "total", "value": "7" }),
    );

    std::thread::sleep(Duration::from_millis(700));
    editor.ask("continue", json!({ "threadId": 1 }));
    assert_eq!([&editor.event("output")["output"], &editor.event("exited")["exitCode"]], [&json!("7\n"), &json!(0)]);
    editor.event("terminated");
    editor.disconnect();
}

#[test]
fn steps_go_in_over_and_out_across_files() {
    let project = project("play.click('ok')\nplay.click('ok')");
    let mut editor = Editor::launch(&project);
    editor.break_at(&project, "main.xml", json!([{ "line": line(MAIN, "attribute") }]));
    assert_eq!(place(&editor.stop_after("configurationDone", "breakpoint")[0]), ("main.xml", line(MAIN, "attribute")));
    for (order, file, expected) in [
        ("stepIn", "main.xml", line(MAIN, "first")),
        ("next", "main.xml", line(MAIN, "call")),
        ("stepIn", "sums.lua", line(SUMS, "inside")),
        ("stepOut", "main.xml", line(MAIN, "after")),
        ("stepOut", "play.lua", 2),
    ] {
        assert_eq!(place(&editor.stop_after(order, "step")[0]), (file, expected), "{order}");
    }
    editor.break_at(&project, "main.xml", json!([{ "line": line(MAIN, "call") }]));
    editor.stop_after("continue", "breakpoint");
    assert_eq!(place(&editor.stop_after("next", "step")[0]), ("main.xml", line(MAIN, "after")));
    editor.disconnect();
}

#[test]
fn breakpoints_move_to_code_and_take_conditions_counts_and_messages() {
    let project = project("sum { 1, 2, 3, 4, 5 }");
    let mut editor = Editor::launch(&project);
    let set = editor.break_at(
        &project,
        "main.xml",
        json!([{ "line": line(MAIN, " comment") }, { "line": 1 }, { "line": 999 }]),
    );
    assert_eq!(
        (&set[0]["line"], [1, 2].map(|at| set[at]["verified"] == false)),
        (&json!(line(MAIN, "first")), [true; 2])
    );
    let at = line(SUMS, "loop");
    let logged = json!({ "line": at, "logMessage": "item {item} of {#list}", "hitCondition": "%2" });
    editor.break_at(&project, "sums.lua", json!([{ "line": at, "condition": "total > 5" }, logged]));
    let frames = editor.stop_after("configurationDone", "breakpoint");
    assert_eq!(editor.evaluate(&frames[0], "item"), "4");
    assert_eq!([(); 2].map(|()| editor.event("output")["output"].take()), ["item 2 of 5\n", "item 4 of 5\n"]);
    editor.break_at(&project, "sums.lua", json!([]));
    editor.ask("continue", json!({}));
    assert_eq!(editor.event("exited")["exitCode"], 0);
    editor.disconnect();
}

#[test]
fn only_an_uncaught_error_stops() {
    let project = project("pcall(sum, nil)\nsum { 1, {} }");
    let mut editor = Editor::launch(&project);
    editor.ask("setExceptionBreakpoints", json!({ "filters": ["uncaught"] }));
    let frames = editor.stop_after("configurationDone", "exception");
    assert_eq!(
        (place(&frames[0]), editor.evaluate(&frames[0], "total")),
        (("sums.lua", line(SUMS, "loop")), json!("1"))
    );
    assert_has(&editor.ask("exceptionInfo", json!({}))["description"].to_string(), "arithmetic");
    editor.ask("continue", json!({}));
    assert_eq!(editor.event("exited")["exitCode"], 1);
    editor.disconnect();
}

#[test]
fn coroutines_are_threads_with_frames_of_their_own() {
    let project = project(
        "local waiting = coroutine.wrap(function(gift)\ncoroutine.yield()\nend)\nwaiting(42)\ncoroutine.wrap(function() sum {} end)()",
    );
    let mut editor = Editor::launch(&project);
    editor.break_at(&project, "sums.lua", json!([{ "line": line(SUMS, "inside") }]));
    assert_eq!(place(&editor.stop_after("configurationDone", "breakpoint")[1]), ("play.lua", 5));
    let threads = editor.ask("threads", json!({}))["threads"].take();
    assert_eq!([0, 1, 2].map(|at| &threads[at]["name"]), ["main", "coroutine play.lua:1", "coroutine play.lua:5"]);
    let frames = editor.ask("stackTrace", json!({ "threadId": threads[1]["id"] }))["stackFrames"].take();
    assert_eq!((place(&frames[0]), editor.evaluate(&frames[0], "gift")), (("play.lua", 2), json!("42")));
    editor.disconnect();
}

#[test]
fn an_endless_script_can_be_paused_and_ended() {
    let project = project("print('go')\nlocal n = 0 while true do n = n + 1 end");
    let mut editor = Editor::launch(&project);
    editor.ask("configurationDone", json!({}));
    editor.event("output");
    assert_eq!(place(&editor.stop_after("pause", "pause")[0]), ("play.lua", 2));
    editor.ask("continue", json!({}));
    editor.disconnect();
}

#[test]
fn a_launch_that_cannot_start_says_why() {
    let mut editor = Editor::new();
    let project = project("");
    assert_has(&editor.response("launch", json!({}))["message"].to_string(), "`program`");
    assert_has(
        &editor.response("launch", json!({ "program": project.path("mian.xml") }))["message"].to_string(),
        "mian.xml",
    );
    editor.disconnect();
}
