//! The library functions that Maodian replaces, against Lua's own.

use crate::{Scripted, open};

/// Runs `body` in Maodian and in a plain Lua. It calls `try(name, …)`, and each result or error must be the same in both.
fn assert_same_as_lua(body: &str) {
    let script = format!(
        r#"
        local log, seed = {{}}, 1
        local function below(count) seed = (seed * 1103515245 + 12345) % (1 << 31) return (seed >> 8) % count end
        local function pick(list) return list[below(#list) + 1] end
        local function shown(...)
          local text = ""
          for at = 1, select('#', ...) do
            local value = select(at, ...)
            if type(value) == "table" then
              for key = -1, 9 do text = text .. tostring(rawget(value, key)) .. "," end
            else
              text = text .. (type(value) == "function" and "function" or type(value) .. ":" .. tostring(value)) .. " "
            end
          end
          return text
        end
        local function try(name, run, ...)
          log[#log + 1] = name .. " " .. shown(...) .. "gives " .. shown(pcall(run, ...)) .. "leaving " .. shown((...))
          -- Called through `pcall`, a function that the prelude wraps has no name.
          log[#log] = log[#log]:gsub("'table%.%a+'", "'?'")
        end
        {body}
        return log"#
    );
    let expected: Vec<String> = mlua::Lua::new().load(&script).eval().unwrap();
    let mut test = open("");
    test.ui.limits_mut().script_time = std::time::Duration::from_secs(600);
    let found = test.lua(&script);
    let found = found.as_list().unwrap();
    assert!(found.len() == expected.len() && !found.is_empty());
    for (found, expected) in found.iter().zip(expected) {
        assert_eq!(found.to_string(), expected);
    }
}

#[test]
fn random_patterns_match_as_in_lua() {
    assert_same_as_lua(
        r#"
        local items = { "a", "b", " ", ".", "%s", "%S", "%w", "[ab]", "[^a]", "[a-c]", "[]]", "[%]-]", "%(", "(a", "b)" }
        local suffixes = { "", "", "*", "*", "+", "-", "?" }
        local others = { "(", ")", "()", "(.-)", "(%s*)", "(.*)", "^", "$", "%1", "%2", "%b()", "%f[a]", "%f[%z]", "[", "%" }
        local function all(...)
          local text = ""
          for a, b in string.gmatch(...) do text = text .. a .. "|" .. tostring(b) .. ";" end
          return text
        end
        for _ = 1, 1500 do
          local subject, pattern = "", ""
          for _ = 1, below(14) do subject = subject .. pick { "a", "a", "b", " ", " ", "(", ")", "]", "\0" } end
          for _ = 0, below(5) do pattern = pattern .. (below(4) == 0 and pick(others) or pick(items) .. pick(suffixes)) end
          local start = below(3) == 0 and below(24) - 8 or nil
          try("find", string.find, subject, pattern, start, below(10) == 0)
          try("match", string.match, subject, pattern, start)
          try("gmatch", function(...) return (select(2, pcall(all, ...)):gsub("^.*:%d+: ", "")) end, subject, pattern, start)
          local replacement = pick { "", "x", "<%0%1>", "%2", "%%", "%", 7, { a = "A", b = false, [1] = 2 }, string.upper }
          try("gsub", string.gsub, subject, pattern, replacement, below(4) == 0 and below(3) or nil)
        end"#,
    );
}

#[test]
fn classes_limits_and_bad_arguments_are_as_in_lua() {
    assert_same_as_lua(
        r#"
        local bytes = ""
        for byte = 0, 255 do bytes = bytes .. string.char(byte) end
        for class in ("acdglpsuwxzACDGLPSUWXZq."):gmatch(".") do
          try(class, function() return (bytes:gsub("%" .. class, ""):gsub(".", string.byte)) end)
        end
        for _, name in ipairs { "find", "match", "gmatch", "gsub", "rep" } do
          for _, second in ipairs { 2, 1.5, "%b", "%f", "%0", "", true, ("()"):rep(33), ("1?"):rep(250), ("x*"):rep(250) } do
            for _, third in ipairs { "", -2, true, function() return {} end } do
              try(name, string[name], ("12"):rep(2), second, third)
              try(name, string[name], ("1"):rep(300), second, third)
            end
          end
          try(name, string[name])
        end
        for count = -1, 5 do try("rep", string.rep, "ab", count) try("rep", string.rep, "", count, "-") end
        try("rep", string.rep, "abc", math.maxinteger)
        try("load", function() return load(("x = 1 "):rep(500) .. "return 7")() end)
        try("load", load, ("x = 1\n"):rep(500) .. "!")
        local pieces = { "return ", (" "):rep(2000) .. "1", 2 }
        try("load", function() return load(function() return table.remove(pieces, 1) end)() end)"#,
    );
}

#[test]
fn table_functions_are_as_in_lua() {
    assert_same_as_lua(
        r#"
        local function list()
          local items = {}
          for at = 1, below(6) do items[at] = below(20) == 0 and pick { "x", true } or below(9) end
          return items
        end
        local function position() return pick { -1, 0, 1, 1, 2, 2, 3, 4, 5, 7 } end
        for _ = 1, 300 do
          try("insert", table.insert, list(), position(), "new")
          try("insert", table.insert, list(), "new")
          try("remove", table.remove, list(), below(4) > 0 and position() or nil)
          try("move", table.move, list(), position(), position(), position(), below(3) == 0 and list() or nil)
          try("concat", table.concat, list(), pick { "", ", " }, below(2) == 0 and position() or nil, below(3) == 0 and position() or nil)
          try("unpack", table.unpack, list(), below(2) == 0 and position() or nil, below(3) == 0 and position() or nil)
          try("sort", table.sort, list(), ({ rawequal, math.max })[below(8) + 1])
        end
        for _, name in ipairs { "insert", "remove", "move", "concat", "sort" } do try(name, table[name], 1, 2, 3, 4) end
        try("insert", table.insert, {}, 1, 2, 3)
        try("move", table.move, {}, math.mininteger, 1, 1)
        try("move", table.move, {}, 1, 3, math.maxinteger)
        try("unpack", table.unpack, {}, math.mininteger, math.maxinteger)
        try("unpack", table.unpack, {}, 1, 1 << 24)
        try("sort", table.sort, { 2, 1 }, 1)"#,
    );
}
