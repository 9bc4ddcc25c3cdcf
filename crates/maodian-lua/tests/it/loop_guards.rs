//! The code that is added to loops for the time limit ends every endless one, and changes nothing else.

use std::time::Duration;

use fastrand::Rng;
use maodian_core::{ErrorKind, Value};

use self::loop_guard::guard_loops;
use crate::{Scripted, assert_has, line_of, open};

#[path = "../../src/loop_guard.rs"]
mod loop_guard;

/// `BLOCK` stands for more statements, `_` for a space or a line break, and `N` for a number of the statement's own.
const NESTING: &[&str] = &[
    "for i_=_1, 3_do_BLOCK_end",
    "for i=1,200 do note(i)if i==70 then break end end_BLOCK",
    "for i = math.max(1, 2), #{ 1, 2, 3 } do_note(i)_BLOCK_end",
    "for i = 2, 1, -0.5_do note(i)_BLOCK_end",
    "for key, item in ipairs{ 4, 5 }_do note(item)_BLOCK_end",
    "local left = 2 while_left > 0_do_left = left - 1_BLOCK_end",
    "while (function() for i = 1, 2 do_BLOCK_end end)() do end",
    "local left = 2 repeat_local done = left == 0 left = left - 1_BLOCK_until_done",
    "for i = 1, 3 do if i == 2 then_goto skipN_end_BLOCK_::skipN::_end",
    "do goto pastN_for i = 1, 2 do_BLOCK_end ::pastN:: end",
    "do local again = 2 ::backN:: again = again - 1 do_BLOCK_end if again > 0 then goto backN end end",
    "note((function() for i = 1, 2 do_BLOCK_return i end end)())",
    "if #log % 2 == 0 then_BLOCK_elseif log then_BLOCK_else end",
    "for i = 1, 2 do_(note)(i) do_BLOCK_end_end",
    "note(coroutine.wrap(function() while true do_BLOCK_coroutine.yield(N) end end)())",
];

const SIMPLE: &[&str] = &[
    "note(N)",
    "note('while \\' do')",
    r#"note("end \\")"#,
    "note[[ for i = 1, 2 do ]]",
    "note[==[ ]] end ]=] goto ]==]",
    "-- while true do\n",
    "-- repeat\r",
    "--[[ end\nend ]]",
    "--[=[ ]] function ]=]",
    "--[ end\n",
    "note('做 \\z\n  do')",
    "local doing, ending, forth = 0x1d, 1e1, 2 - -1 note(doing + ending + forth)",
    "note(log[ [[end]] ] or 1)",
    "note(select(2, pcall(error, 'line', 2)))",
];

fn random_block(random: &mut Rng, depth: u32) -> String {
    let mut block = String::new();
    for _ in 0..random.usize(0..4) {
        let choices = if depth > 0 && random.bool() { NESTING } else { SIMPLE };
        let statement = random.choice(choices).unwrap().replace('N', &random.u32(..).to_string());
        for (number, piece) in statement.split("BLOCK").enumerate() {
            if number > 0 {
                block += &format!("do {} end", random_block(random, depth - 1));
            }
            block += &piece.replace('_', random.choice([" ", "\n", "\r\n", " --[[do]] "]).unwrap());
        }
        block += " ";
    }
    block
}

#[test]
fn guarded_code_gives_the_same_results_and_lines() {
    let mut test = open(
        "<Script>function run(code)
           log = {}
           function note(value) table.insert(log, tostring(value)) end
           assert(load(code, '=code'))()
           return log
         end</Script>",
    );
    let mut notes = 0;
    for seed in 0..300 {
        let code = random_block(&mut Rng::with_seed(seed), 3);
        let guarded = guard_loops(&code).unwrap();
        let [plain, guarded] = [&code, &guarded].map(|code| {
            test.ui.call_script("run", &[code.as_str().into()]).unwrap_or_else(|error| panic!("{error}\n{code}"))
        });
        assert_eq!(plain, guarded, "{code}");
        notes += plain.items().len();
    }
    assert!(notes > 3000, "{notes}");
}

#[test]
fn every_way_to_go_on_for_ever_ends_at_the_limit() {
    let many_locals: String = (0..200).map(|number| format!("local v{number} ")).collect();
    let short_loops = format!("{} {}", "for i = 1, 9 do ".repeat(20), "end ".repeat(20));
    for script in [
        "while true do end",
        "repeat until false",
        "::again:: goto again",
        "for i = 1, math.huge do end",
        "for _ in rawequal, 1, 2 do end",
        "local function f() return f() end f()",
        "local function f(n) if n > 0 then f(n - 1) f(n - 1) end end f(100)",
        "local t = setmetatable({}, { __index = function(t, n) return n > 0 and (t[n - 1] or t[n - 1]) end }) return t[100]",
        "local _ENV = nil while true do end",
        "while true do pcall(function() while true do end end) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "load('while true do end')()",
        "local early = coroutine.wrap(function() coroutine.yield()() end) early() early(load('while true do end'))",
        "local maodian_turn while true do maodian_turn = 99 end",
        "for i = 1, math.huge do i = 0 end",
        "for i = -math.huge, 0 do end",
        "for i = 2 ^ 53 - 10, math.huge do end",
        "for i = -2 ^ 54, 0 do end",
        "for i = 0, math.mininteger, -1 do end",
        "for i = 0, 1, 1e-300 do end",
        "for i = math.max(0, 0), ({ 1, 1 })[1], 1e-300 do end",
        &format!("{many_locals} while true do end"),
        &short_loops,
    ] {
        // A state that has once run code with no guards counts instructions, so each script gets a new one.
        let mut test = open("");
        test.ui.limits_mut().script_time = Duration::from_millis(20);
        let error = maodian_lua::eval(&mut test.ui, script).expect_err(script);
        assert_eq!(error.kind(), ErrorKind::Limit, "{script}: {error}");
        assert_has(&error.to_string(), "time limit");
        test.ui.limits_mut().script_time = Duration::from_secs(20);
        assert_eq!(test.lua("local sum = 0 for i = 1, 100 do sum = sum + i end return sum"), Value::Int(5050));
    }
}

#[test]
fn errors_in_and_after_loops_keep_their_lines_and_words() {
    let mut test = open("");
    for (code, line, words) in [
        ("for i = 1, 2 do\n  missing()\nend", 2, "global 'missing'"),
        ("while true do\n  break\nend\nlocal t\nreturn t.x", 5, "local 't'"),
        ("for i = 1, 2 do\n  x = = 1\nend", 2, "near '='"),
        ("while true do\n  x = 1", 2, "to close 'while' at line 1"),
    ] {
        let name = format!("m{line}{}", code.len());
        test.file(&format!("{name}.lua"), code);
        let error = maodian_lua::eval(&mut test.ui, &format!("require '{name}'")).unwrap_err();
        let fault = error.diagnostics().iter().next().unwrap();
        assert_eq!(line_of(fault), format!("{name}.lua:{line}"));
        assert_has(fault.message(), words);
    }
}
