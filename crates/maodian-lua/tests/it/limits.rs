use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use maodian_core::{ErrorKind, Value};
use maodian_markup::Source;
use maodian_testing::Harness;

use crate::{Scripted, assert_has, harness, line_of, open};

fn impatient(xml: &str) -> Harness {
    let mut test = open(xml);
    test.ui.limits_mut().script_time = Duration::from_millis(30);
    test
}

#[test]
fn nothing_swallows_the_time_limit() {
    let scripts = [
        "spin()",
        "::again:: goto again",
        "while true do pcall(spin) end",
        "pcall(spin) return 'survived'",
        "while true do xpcall(spin, spin) end",
        "xpcall(error, spin)",
        "while true do coroutine.resume(coroutine.create(spin)) end",
        "coroutine.resume(coroutine.create(spin)) return 'survived'",
        "coroutine.wrap(function() while true do pcall(spin) end end)()",
        "local function fork(n) if n > 0 then coroutine.wrap(fork)(n - 1) coroutine.wrap(fork)(n - 1) end end fork(60)",
        "local x <close> = setmetatable({}, { __close = spin }) spin()",
        "coroutine.wrap(function() local x <close> = setmetatable({}, { __close = spin }) spin() end)()",
        "local co = coroutine.create(function() local x <close> = setmetatable({}, { __close = spin }) spin() end) \
         coroutine.resume(co) coroutine.close(co)",
        "table.sort({ 1, 2, 3 }, spin)",
        "('a'):gsub('a', spin)",
        "load(spin)",
        "print(setmetatable({}, { __tostring = spin }))",
        "error(setmetatable({}, { __tostring = spin }))",
        "ui.on('x', spin) while true do ui.post('x') end",
    ];
    let mut test = impatient("<Script>function spin() while true do end end</Script>");
    test.ui.limits_mut().script_bytes = 1 << 30;
    for script in scripts {
        let error = maodian_lua::eval(&mut test.ui, script).expect_err(script);
        assert_eq!(error.kind(), ErrorKind::Limit, "{script}: {error}");
        assert_has(&error.to_string(), "time limit of 0.03 s");
    }
    test.ui.limits_mut().script_time = Duration::from_secs(60);
    assert_eq!(test.lua("local n = 0 for i = 1, 1000 do n = n + 1 end return n"), 1000.into());
}

#[test]
fn a_handler_that_runs_too_long_is_named_and_the_ui_goes_on() {
    let mut test = impatient("<Button id='a' size='40 40' on-click='\nwhile true do end'/>\n<Label id='b'/>");
    test.allow_diagnostics().click("a");
    assert_eq!(line_of(&test.fault()), "main.xml:2");
    test.ui.limits_mut().script_time = Duration::from_secs(60);
    test.lua("ui.find('b').text = 'alive'");
    assert_eq!(test.text("b"), "alive");
}

#[test]
fn a_play_scripts_body_has_no_limit_but_its_handlers_have() {
    let mut test = open("<Button id='a' size='40 40' on-click='while true do end'/>");
    test.ui.limits_mut().script_time = Duration::ZERO;
    let script = "for i = 1, 100000 do end play.click('a') for i = 1, 100000 do end ui.data.done = true";
    maodian_lua::play(&mut test.ui, &Source::new("t.lua", script.into())).unwrap();
    assert_has(test.fault().message(), "time limit");
    assert_eq!(test.ui.data("done"), true.into());
}

#[test]
fn memory_is_limited_and_freed_again() {
    let mut test = open("");
    (test.ui.limits_mut().script_bytes, test.ui.limits_mut().script_time) = (4 << 20, Duration::from_secs(60));
    for script in [
        "('x'):rep(1 << 30)",
        "local t = {} for i = 1, 1e9 do t[i] = {} end",
        "coroutine.wrap(function() local s = 'x' while true do s = s .. s end end)()",
        "local s = ('x'):rep(1 << 20) for i = 1, 1e9 do ui.data[i] = s end",
    ] {
        assert_has(&test.failure(script), "memory limit of 4 MiB");
        assert_eq!(test.lua("#('x'):rep(1 << 19)"), (1 << 19).into());
    }
    test.ui.register_function("huge", |_, _| Ok("x".repeat(8 << 20).into()));
    assert_has(&test.failure("host.huge()"), "memory limit of 4 MiB");
}

#[test]
fn runaway_recursion_is_an_error() {
    let mut test = open("");
    test.ui.limits_mut().script_time = Duration::from_secs(60);
    assert_has(&test.failure("local function f() return 1 + f() end f()"), "stack overflow");
    assert_has(&test.failure("local function f() coroutine.wrap(f)() end f()"), "overflow");
    test.ui.register_function("again", |ui, _| ui.call_script("again", &[]));
    assert_has(&test.failure("function again() host.again() end again()"), "deeper than the limit of 32");
    test.file("self.xml", "<Layout><Panel/><Script>ui.open('self.xml')</Script></Layout>");
    test.allow_diagnostics().open_file("self.xml");
    assert_has(&test.diagnostics().to_string(), "limit");
}

#[test]
fn the_games_panic_is_not_caught_by_a_script() {
    let mut test = open("");
    test.ui.register_function("boom", |_, _| -> maodian_core::Result<Value> { panic!("the game's own") });
    let result =
        catch_unwind(AssertUnwindSafe(|| maodian_lua::eval(&mut test.ui, "pcall(host.boom) ui.data.on = true")));
    assert_eq!(result.unwrap_err().downcast_ref(), Some(&"the game's own"));
    assert!(test.lua("ui.data.on").is_nil());
}

#[test]
fn the_deepest_layout_and_runaway_recursion_fit_in_a_small_stack() {
    let run = || {
        let mut test = harness();
        let deepest = "local w = Label {} for _ = 1, 254 do w = Panel { layout = 'row', w } end return Layout { w }";
        test.file("deep.lua", deepest).open_file("deep.lua");
        let endless = test.ui.open_text("endless.lua", "local t = {} t[1] = Panel(t) return Layout(t)");
        assert_has(&endless.unwrap_err().to_string(), "nesting limit");
        for call in ["string.gsub('a', 'a', f)", "table.sort({1, 2}, f)", "coroutine.wrap(f)()", "assert(pcall(f))"] {
            assert_has(&test.failure(&format!("local function f() {call} end f()")), "stack overflow");
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}
