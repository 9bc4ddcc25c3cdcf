//! What counts against the time limit, and what becomes of a function that keeps running into it.

use std::time::{Duration, Instant};

use maodian_core::{ErrorKind, Value};
use maodian_testing::Harness;

use crate::{Scripted, assert_has, line_of, open};

const LIMIT: Duration = Duration::from_millis(40);

fn impatient(xml: &str) -> Harness {
    let mut test =
        open(&format!("{xml}<Script>calls = 0 function spin() calls = calls + 1 while true do end end</Script>"));
    test.ui.limits_mut().script_time = LIMIT;
    test.allow_diagnostics();
    test
}

#[test]
fn no_library_call_outlasts_the_limit() {
    let mut test = impatient(
        r#"<Script><![CDATA[
             subject, pattern = ("a"):rep(60), ("a?"):rep(60) .. ("a"):rep(60) .. "b"
             endless = setmetatable({}, { __len = function() return (1 << 31) - 2 end, __index = rawlen, __newindex = rawequal })
             sparse = load("return {" .. ("[1 << N] = 1,"):rep(61):gsub("N", function() n = (n or 61) - 1 return n end) .. "}")()
           ]]></Script>"#,
    );
    test.file("slow.lua", format!("if a then {} end", "elseif a then ".repeat(1_000_000)));
    for script in [
        "require 'slow'",
        "subject:find(pattern)",
        "subject:match(pattern)",
        "subject:gmatch(pattern)()",
        "subject:gsub(pattern, '')",
        "pcall(string.find, subject, pattern) return 'survived'",
        "coroutine.resume(coroutine.create(string.find), subject, pattern) return 'survived'",
        "('('):rep(1e6):find('%b()')",
        "('a'):rep(1e6):find('(.*)%1b')",
        "('a'):rep(1e6):find('[' .. ('b'):rep(1e6) .. ']')",
        "('a'):rep(1e6):gsub('', ('%0'):rep(1e6))",
        "table.move({}, 1, 1 << 60, 2)",
        "table.insert(endless, 1, 1)",
        "table.remove(endless, 1)",
        "table.insert(sparse, 1, 1)",
        "table.sort(endless)",
        "table.sort(endless, math.ult)",
        "table.concat(setmetatable({}, { __index = table.concat }), '', 1, 1 << 60)",
        "local t = {} for _ = 1, 1900 do t = setmetatable({}, { __index = t }) end table.unpack(t, 1, 9e5)",
        "load((' '):rep(1e8):gmatch('.'))",
        "load('if a then ' .. ('elseif a then '):rep(1e6) .. 'end')",
        "local s = ('a'):rep(1e7) while true do utf8.len(s) end",
        "while true do ui.create('Panel'):remove() end",
    ] {
        let error = maodian_lua::eval(&mut test.ui, script).expect_err(script);
        assert_eq!(error.kind(), ErrorKind::Limit, "{script}: {error}");
        assert_has(&error.to_string(), "time limit");
    }
    assert_has(&test.failure("os.date(('%c'):rep(1e6))"), "limit of 65536 bytes");
}

/// Each would take Lua's own library minutes or more, and so would end at the limit.
#[test]
fn trimming_and_searching_take_time_in_proportion_to_the_text() {
    let mut test = open("<Script>spaces = (' '):rep(200000) line = 'a' .. spaces .. 'b'</Script>");
    test.ui.limits_mut().script_time = Duration::from_secs(20);
    for script in [
        "line:match('^%s*(.-)%s*$') == line",
        "line:gsub('^%s*(.-)%s*$', '%1') == line",
        "line:gsub('%s+$', '') == line",
        "spaces:match('^%s*(.*%S)') == nil",
        "spaces:find('(.-)%s*,') == nil",
        "(' '):rep(1e7):find((' '):rep(1e6) .. 'x', 1, true) == nil",
        "(''):rep(1 << 60) == ''",
    ] {
        assert_eq!(test.lua(script), true.into(), "{script}");
    }
}

#[test]
fn a_long_file_is_compiled_as_a_short_one_is() {
    let mut test = open("");
    let lines = "x = 1\n".repeat(20_000);
    test.file("good.lua", format!("{lines}return x")).file("bad.lua", format!("{lines}x = = 1"));
    assert_eq!(test.lua("require 'good' + x"), 2.into());
    let error = maodian_lua::eval(&mut test.ui, "require 'bad'").unwrap_err();
    assert_eq!(line_of(error.diagnostics().iter().next().unwrap()), "bad.lua:20001");
}

#[test]
fn the_games_time_is_not_the_scripts() {
    let mut test = impatient("");
    test.ui.register_function("work", |_, _| {
        let began = Instant::now();
        while began.elapsed() < LIMIT * 2 {}
        Ok(Value::Nil)
    });
    // To the script, a blocked log is as a paused process.
    maodian_lua::set_print(&mut test.ui, |_| std::thread::sleep(LIMIT * 2));
    assert_eq!(test.lua("host.work() host.work() print() for _ = 1, 1000 do end return 1"), 1.into());

    test.ui.register_function("nap", |_, _| {
        std::thread::sleep(LIMIT / 1000);
        Ok(Value::Nil)
    });
    test.lua("naps = 0");
    assert_has(&test.failure("while true do host.nap() naps = naps + 1 end"), "time limit");
    assert!(test.lua("naps").as_int().unwrap() <= 1100);

    test.ui.register_function("back", |ui, _| Ok(ui.call_script("spin", &[]).is_ok().into()));
    assert_has(&test.failure("while true do host.back() end"), "time limit");
    assert_eq!(test.lua("calls"), 1.into());
}

#[test]
fn what_keeps_running_into_the_limit_is_stopped_and_reported() {
    for (start, calls) in [
        ("ui.every(0, spin)", 2),
        ("ui.on('tick', spin)", 2),
        ("ui.watch('frame', spin)", 2),
        ("ui.find('a'):on('click', spin)", 2),
        ("ui.every(0, function() pcall(spin) end)", 2),
        ("for _ = 1, 50 do ui.after(0, spin) end", 2),
        ("local function again() ui.after(0, again) spin() end ui.after(0, again)", 2),
        ("local function arm() ui.after(0, function() arm() spin() end) end arm()", 3),
        ("local function body() ui.wait() coroutine.wrap(body)() spin() end coroutine.wrap(body)()", 2),
        ("ui.on('inner', spin) ui.every(0, function() ui.post('inner') end)", 2),
    ] {
        let mut test = impatient("<Button id='a' size='40 40'/>");
        test.lua(&format!("ticks = 0 {start} ui.every(0, function() ticks = ticks + 1 end)"));
        for frame in 0..8 {
            test.ui.set_data("frame", frame).unwrap();
            test.ui.post("tick", Value::Nil);
            test.click("a");
        }
        assert_eq!(test.lua("calls"), calls.into(), "{start}");
        let faults = test.diagnostics();
        let stopped = faults.iter().filter(|fault| fault.message().contains("has been stopped"));
        assert_eq!(stopped.count(), 1, "{start}: {faults}");
        test.lua("ticks = 0");
        test.frame();
        assert_eq!((test.lua("ticks"), test.diagnostics().len()), (1.into(), 0), "{start}");
    }
}

#[test]
fn an_attribute_and_a_function_that_the_game_calls_are_stopped_too() {
    let mut test = impatient("\n<Button id='a' size='40 40' on-click='spin()'/>\n");
    for _ in 0..4 {
        test.click("a");
    }
    let faults = test.diagnostics();
    assert_eq!(line_of(faults.iter().find(|fault| fault.message().contains("stopped")).unwrap()), "main.xml:2");
    let errors = [(); 3].map(|()| test.ui.call_script("spin", &[]).unwrap_err().to_string());
    assert_has(&errors[2], "has been stopped");
    assert_eq!(test.lua("calls"), 4.into());
}

#[test]
fn a_timer_that_keeps_running_into_other_limits_is_stopped() {
    for body in ["local function f() assert(pcall(f)) end f()", "ui.after(0, again) ui.after(0, again)"] {
        let mut test = impatient("");
        test.ui.limits_mut().timers = 100;
        test.lua(&format!("function again() {body} end ui.every(0, again)"));
        let has_come_to_rest = (0..20_000).any(|_| {
            test.frame();
            test.ui.sleep_time().is_none()
        });
        assert!(has_come_to_rest, "{body}");
    }
}

#[test]
fn callbacks_count_against_the_memory_limit() {
    let mut test = open("<Panel id='a'/>");
    test.ui.limits_mut().script_bytes = 1 << 20;
    test.ui.limits_mut().script_time = Duration::from_secs(60);
    assert_has(&test.failure("for n = 1, 1e9 do made = n ui.on('x', print) end"), "memory limit of 1 MiB");
    assert_eq!(test.lua("made"), 4097.into());
}
