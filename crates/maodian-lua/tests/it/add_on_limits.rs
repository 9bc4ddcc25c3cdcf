//! An add-on that runs into a limit is stopped and named, and nothing else is.

use std::time::Duration;

use maodian_testing::Harness;

use crate::{Scripted, assert_has, line_of, open};

fn game() -> Harness {
    let mut test = open(
        r#"<Panel/><Script>
             ui.on("add-on-stopped", function(news) stopped = news.path end)
             ui.on("ping", function() end)
           </Script>"#,
    );
    test.file("good/main.xml", r#"<Layout><Panel/><Script>ui.on("ping", function() end)</Script></Layout>"#);
    test.lua("ui.open('good/main.xml', nil, { sandbox = { hear = { 'ping' } } })");
    test
}

#[track_caller]
fn assert_stopped_alone(limits: &str, code: &str, cause: &str) {
    let mut test = game();
    let widgets = test.ui.stats().widgets;
    test.file(
        "bad/main.xml",
        format!("<Layout><Panel/>\n<Script>ui.after(0, function() {code} end)</Script></Layout>"),
    );
    test.lua(&format!("ui.open('bad/main.xml', nil, {{ sandbox = {{ send = {{ 'report' }}, {limits} }} }})"));
    test.ui.update(0.0);
    test.ui.update(0.0);
    let fault = test.fault();
    assert_has(fault.message(), "the add-on `bad/main.xml` has been stopped");
    assert_has(fault.message(), cause);
    assert_eq!(line_of(&fault), "bad/main.xml:2");
    assert_eq!(test.lua("stopped"), "bad/main.xml".into());
    assert_eq!((test.ui.post("ping", ()), test.ui.stats().widgets), (2, widgets));
}

#[test]
fn time_is_its_own() {
    assert_stopped_alone(
        "time = 0.02",
        "while true do pcall(function() while true do end end) end",
        "time limit of 0.02 s",
    );
}

#[test]
fn memory_is_its_own_wherever_it_is_held() {
    const LIMIT: &str = "memory = 2 << 20, time = 2";
    for code in [
        "local all = {} for n = 1, math.huge do all[n] = { n } end",
        "for n = 1, math.huge do ui.after(99, print) end",
        "ui.data.a = { ('x'):rep(1e5) } for n = 1, math.huge do pcall(function() ui.data[n] = ui.data.a end) end",
        "ui.data.a = { ('x'):rep(1e5) } local all = {} for n = 1, math.huge do ui.data.b = ui.data.a all[n] = ui.data.b ui.data.b = nil end",
        "ui.data.a = ('x'):rep(1e5) ui.data.b = { ui.data.a } for n = 1, math.huge do ui.create('Panel').tag = ui.data.b end",
        "while true do ui.send 'report' end",
        "while true do ui.screen:tween({ opacity = 0 }, 1, { delay = 99 }) end",
    ] {
        assert_stopped_alone(LIMIT, code, "2 MiB");
    }
    assert_stopped_alone("widgets = 50", "while true do ui.create 'Panel' end", "limit of 50 widgets");
}

#[test]
fn many_short_calls_use_up_its_time_too() {
    let mut test = game();
    let busy = "for n = 1, 5000 do ui.every(0, function() for n = 1, 1e5 do end end) end";
    test.file("bad/main.xml", format!("<Layout><Script>{busy}</Script></Layout>"));
    test.lua("ui.open('bad/main.xml', nil, { sandbox = { time = 0.3 } })");
    for _ in 0..10 {
        test.ui.update(0.0);
    }
    assert_has(test.fault().message(), "`bad/main.xml` has been stopped");
}

#[test]
fn its_time_is_not_taken_from_the_script_that_opens_it() {
    let mut test = game();
    test.ui.limits_mut().script_time = Duration::from_millis(50);
    test.file("bad/main.xml", "<Layout><Script>while true do end</Script></Layout>");
    let problem = test.lua("local _, problem = pcall(ui.open, 'bad/main.xml', nil, { sandbox = {} }) for n = 1, 1000 do end return problem");
    assert_has(&problem.to_string(), "the add-on `bad/main.xml` has been stopped");
    assert_eq!(test.ui.add_ons().len(), 1);
}

#[test]
fn rewriting_its_data_uses_no_more_memory_and_an_ordinary_error_does_not_stop_it() {
    let mut test = game();
    let script =
        "local text = ('x'):rep(1e5) ui.every(0, function() ui.data.a = nil ui.data.a = text end) ui.after(0, error)";
    test.file("fine/main.xml", format!("<Layout><Script>{script}</Script></Layout>"));
    test.lua("ui.open('fine/main.xml', nil, { sandbox = { memory = 1 << 20 } })");
    for _ in 0..50 {
        test.ui.update(0.1);
    }
    test.fault();
    assert_eq!(test.ui.add_ons().len(), 2);
}
