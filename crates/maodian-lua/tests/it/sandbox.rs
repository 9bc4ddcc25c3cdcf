use std::cell::RefCell;
use std::rc::Rc;

use crate::{Scripted, assert_has, harness, line_of, open};

const KEYS: &str = "local function keys(t) local k = {} for n in pairs(t) do k[#k + 1] = n end table.sort(k) return table.concat(k, ' ') end";

#[test]
fn has_only_the_listed_libraries() {
    let mut test = open("");
    let globals = "_G _VERSION assert bind collectgarbage coroutine error getmetatable host ipairs load math msg next os \
        pairs pcall print rawequal rawget rawlen rawset require select setmetatable string table tonumber tostring type \
        ui utf8 warn xpcall";
    assert_eq!(test.lua(&format!("{KEYS} return keys(_G)")), globals.into());
    assert_eq!(test.lua(&format!("{KEYS} return keys(os)")), "date time".into());
    assert_eq!(test.lua("_VERSION"), "Lua 5.4".into());
    assert!(test.lua("string.dump or ('').dump").is_nil());
}

#[test]
fn load_takes_only_text_and_sees_the_layouts_globals() {
    let mut test = open("<Script>answer = 42</Script>");
    assert_eq!(test.lua("load('return answer')()"), 42.into());
    assert!(test.lua("load('return io or dofile')()").is_nil());
    assert_eq!(test.lua("load('return answer', 'x', 't', { answer = 1 })()"), 1.into());
    assert_has(&test.lua(r"select(2, load('\27Lua', 'x', 'b'))").to_string(), "attempt to load a binary chunk");
}

#[test]
fn finalizers_are_refused() {
    let mut test = open("");
    assert_has(&test.failure("setmetatable({}, { __gc = print })"), "__gc");
    assert_has(&test.failure("setmetatable({}, { __gc = false })"), "__gc");
    test.lua("local m = {} setmetatable({}, m) m.__gc = function() ran = true end collectgarbage() assert(not ran)");
    assert_has(&test.failure("setmetatable(1, {})"), "bad argument #1 to 'setmetatable'");
}

#[test]
fn layouts_share_neither_globals_nor_libraries() {
    let mut test =
        open("<Script>secret = 1 function string.shout(s) return s .. '!' end ui.extra = 1 math.pi = 3</Script>");
    let other = "assert(not (secret or string.shout or ('').shout or ui.extra) and math.pi > 3) ui.data.ran = true";
    test.file("other.xml", format!("<Layout><Panel/><Script>{other}</Script></Layout>")).open_file("other.xml");
    assert_eq!(test.ui.data("ran"), true.into());
    assert_eq!(test.lua("('a'):shout()"), "a!".into());
    for shared in ["''", "ui", "host", "ui.data", "ui.screen", "ui.after(1, print)"] {
        assert_ne!(test.lua(&format!("type(getmetatable({shared}))")), "table".into(), "{shared}");
    }
}

#[test]
fn require_loads_once_from_the_project() {
    let mut test = harness();
    test.file("lib/count.lua", "\u{feff}loads = (loads or 0) + 1 return { name = ... }")
        .file("pack/init.lua", "packed = true");
    test.open("<Script>count = require 'lib.count'</Script>");
    test.lua(
        r"assert(count == require 'lib/count' and count == require '/lib/count.lua' and count == require 'lib\\count')",
    );
    assert_eq!(test.lua("loads .. count.name"), "1lib.count".into());
    assert_eq!(test.lua("require 'pack' == true and packed"), true.into());
    assert_has(&test.failure("require 'lib.cuont'"), "did you mean `lib/count`?");
    assert_has(&test.failure("require '../outside.lua'"), "outside");
}

#[test]
fn require_reports_cycles_and_can_be_retried() {
    let mut test = open("");
    test.file("a.lua", "require 'b'").file("b.lua", "\nrequire 'a'").file("shy.lua", "assert(ready) return 7");
    let error = maodian_lua::eval(&mut test.ui, "require 'a'").unwrap_err();
    assert_eq!(line_of(error.diagnostics().iter().next().unwrap()), "b.lua:2");
    assert_has(&error.to_string(), "required again");
    assert_eq!(test.lua("assert(not pcall(require, 'shy')) ready = true return require 'shy'"), 7.into());
}

#[test]
fn print_goes_to_the_hosts_sink() {
    let (mut test, lines) = (harness(), Rc::new(RefCell::new(Vec::new())));
    let sink = lines.clone();
    maodian_lua::set_print(&mut test.ui, move |line| sink.borrow_mut().push(line.to_owned()));
    test.open(r#"<Label id="a"/><Script>print("锚", nil, 1.5, ui.find("a")) print()</Script>"#);
    assert_eq!(*lines.borrow(), ["锚\tnil\t1.5\tLabel#a", ""]);
}

#[test]
fn coroutines_behave_as_in_lua() {
    open("").lua(
        r#"
        local co = coroutine.create(function(a) local b, c = coroutine.yield(a + 1) return b, nil, c end)
        assert(select(2, coroutine.resume(co, 1)) == 2)
        assert(select('#', coroutine.resume(co, 1, 2)) == 4 and coroutine.status(co) == "dead")
        local problem = {}
        assert(select(2, coroutine.resume(coroutine.create(error), problem)) == problem)
        local through = coroutine.wrap(function() return xpcall(coroutine.yield, print, 1) end)
        assert(through() == 1 and select(2, through(5)) == 5)
        assert(select(2, xpcall(error, function(e) return e .. "!" end, "x")) == "x!")"#,
    );
}
