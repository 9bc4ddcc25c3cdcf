//! `ui.shared`.

use maodian_testing::Harness;

use crate::{Scripted, assert_has, line_of, open};

const CLOCK: &str = "
    ui.data.runs = (ui.data.runs or 0) + 1
    local clock = { ticks = 0, later = 0 }
    ui.every(1, function() clock.ticks = clock.ticks + 1 end)
    function clock.start() ui.every(1, function() clock.later = clock.later + 1 end) end
    function clock.caption() return ui.find('caption').text end
    return clock";

fn with_clock() -> Harness {
    let mut test = open("<Panel/>");
    test.file("lib/clock.lua", CLOCK).file(
        "window.xml",
        r#"<Layout><Label id="caption" text="mine"/>
           <Script>local clock = ui.shared "lib.clock" clock.start() ui.data.caption = clock.caption()</Script></Layout>"#,
    );
    test
}

#[test]
fn a_module_runs_once_and_its_timers_outlast_the_layout_that_asked_for_it() {
    let mut test = with_clock();
    test.lua("ui.close(ui.open 'window.xml')");
    test.wait(2.0);
    test.lua("local clock = ui.shared 'lib/clock.lua' assert(clock.ticks == 2 and clock.later == 2)");
    test.lua("assert(ui.shared 'lib.clock' == ui.shared 'LIB.Clock' and ui.data.runs == 1)");
    assert_eq!(test.ui.data("caption"), "mine".into(), "ids are those of the layout that calls it");
}

#[test]
fn many_windows_hold_one_copy_of_a_large_table() {
    let mut test = open("<Panel/>");
    test.ui.limits_mut().script_bytes = 16 << 20;
    test.file(
        "items.lua",
        "local all = {} for id = 1, 20000 do all[id] = { id = id, name = 'n' .. id } end return all",
    );
    test.file("window.xml", "<Layout><Panel/><Script>items = ui.shared 'items'</Script></Layout>");
    for _ in 0..40 {
        test.open_file("window.xml");
    }
    assert_eq!(test.ui.layouts().count(), 41);
}

#[test]
fn a_module_has_its_own_globals_and_shares_what_it_requires() {
    let mut test = open("<Panel/>");
    test.file("a.lua", "leaked = true return { b = require 'b', sees = secret }").file("b.lua", "return {}");
    test.lua("secret = 1 local a = ui.shared 'a' assert(a.b == ui.shared 'b' and not leaked and not a.sees)");
}

#[test]
fn a_module_that_fails_leaves_nothing_running_and_is_tried_again() {
    let mut test = open("<Panel/>");
    test.file("bad.lua", "ui.after(0, function() ui.data.ran = true end)\nassert(ui.data.is_ready, 'too early')");
    let error = maodian_lua::eval(&mut test.ui, "ui.shared 'bad'").unwrap_err();
    assert_eq!(line_of(error.diagnostics().iter().next().unwrap()), "bad.lua:2");
    test.frame();
    test.lua("assert(not ui.data.ran) ui.data.is_ready = true assert(ui.shared 'bad' == true)");

    test.file("ring.lua", "require 'ring'");
    assert_has(&test.failure("ui.shared 'ring'"), "while it is loading");
    assert_has(&test.failure("ui.shared 'rnig'"), "not found");
}

#[test]
fn a_reload_replaces_modules_and_a_failed_one_keeps_them() {
    let mut test = crate::harness();
    let module = |step: u32| format!("ui.every(1, function() ui.data.sum = (ui.data.sum or 0) + {step} end)");
    test.file("counter.lua", module(1));
    test.open("<Panel/><Script>ui.shared 'counter'</Script>");
    test.wait(1.0);

    test.file("counter.lua", module(100) + " error 'broken'");
    test.ui.reload().unwrap_err();
    test.wait(1.0);
    assert_eq!(test.ui.data("sum"), 2.into());

    test.file("counter.lua", module(10));
    test.ui.reload().unwrap();
    test.wait(1.0);
    assert_eq!(test.ui.data("sum"), 12.into());
}
