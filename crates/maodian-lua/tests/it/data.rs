use maodian_core::Value;

use crate::{Scripted, assert_has, open};

#[test]
fn assigning_copies_and_deep_writes_are_seen() {
    let mut test =
        open(r#"<Label id="a" text="{player.bag[2].count}"/><Label id="b" text="{player.name}" pos="0 30"/>"#);
    test.lua("local t = { name = 'A', bag = { {}, { count = 1 } } } ui.data.player = t t.name = 'B'");
    test.frame();
    test.lua("ui.data.player.bag[2].count = 7");
    assert_eq!(test.frame().painted, 1);
    assert_eq!([test.text("a"), test.text("b")], ["7", "A"]);
    test.lua("ui.data.twin = ui.data.player ui.data.twin.name = 'C' assert(ui.data.player.name == 'A')");
}

#[test]
fn a_held_table_sees_the_games_writes() {
    let mut test = open("<Script>ui.data.player = { id = math.mininteger } player = ui.data.player</Script>");
    assert_eq!(test.ui.data("player.id"), i64::MIN.into());
    test.ui.set_data("player", Value::map([("id", 2)])).unwrap();
    assert_eq!(test.lua("player.id"), 2.into());
    test.ui.set_data("player", 5).unwrap();
    assert!(test.lua("player.id").is_nil());
}

#[test]
fn it_works_with_luas_own_functions() {
    open("").lua(
        r#"
        ui.data.l, ui.data.m, ui.data.e = { 3, 1, 2 }, { a = 1, b = { 2 }, [10] = 3 }, {}
        local l, m = ui.data.l, ui.data.m
        assert(type(l) == "table" and #l == 3 and l == ui.data.l and ({ [l] = true })[ui.data.l])
        table.insert(l, 4) table.insert(l, 1, 9) table.sort(l)
        assert(table.concat(l, ",") == "1,2,3,4,9" and table.remove(l) == 9 and table.remove(l, 1) == 1)
        assert(select(3, table.unpack(l)) == 4 and next(ui.data.e) == nil and table.remove(ui.data.e) == nil)
        local sum, keys = 0, {}
        for i, v in ipairs(l) do sum = sum + i * v end
        for k, v in pairs(m) do keys[k] = v end
        assert(sum == 20 and keys.a == 1 and keys.b == m.b and keys[10] == 3)
        for k in pairs(l) do l[k] = nil end
        for k in pairs(m) do m[k] = nil end
        assert(#l == 0 and next(m) == nil and not pcall(table.insert, l, 5, 1))
        l[1], l[5], l.name = "a", "e", "n"
        assert(l[1] == "a" and l[5] == "e" and l.name == "n" and #l == 1)
        local plain = ui.copy(l) plain[1] = "z"
        assert(l[1] == "a" and getmetatable(plain) == nil)"#,
    );
}

#[test]
fn a_held_item_follows_moves_and_survives_its_removal() {
    open("").lua(
        r#"
        ui.data.l = { { n = 1 }, { n = 2 }, { n = 3, deep = { 7 } } }
        local l = ui.data.l
        l[1], l[2] = l[2], l[1]
        assert(l[1].n == 2 and l[2].n == 1)
        local third, deep = l[3], l[3].deep
        table.sort(l, function(a, b) return a.n > b.n end)
        table.insert(l, 1, { n = 0 })
        third.n = 30
        assert(l[2] == third and l[2].n == 30)
        assert(table.remove(l, 2) == third and deep[1] == 7)
        third.n = 31
        assert(l[2].n == 2 and third.n == 31)
        ui.data.l = ui.data.l or {}
        assert(ui.data.l == l)
        ui.data = { other = true }
        assert(ui.data.l == nil and ui.data.other and #l == 3)"#,
    );
}

#[test]
fn cycles_and_bad_keys_are_refused() {
    let mut test = open("");
    assert_has(&test.failure("local t = {} t.t = t ui.data.t = t"), "contains itself");
    assert_has(&test.failure("ui.data[{}] = 1"), "must be a string or a whole number");
    assert_has(
        &test.failure("ui.data.t = {} for i = 1, 999 do ui.data.t = { ui.data.t } end"),
        "deeper than the limit",
    );
    assert_has(&test.failure("ui.data = 1"), "table");
}

#[test]
fn random_edits_match_a_plain_table() {
    let mut test = open(
        r#"<Script><![CDATA[
        local function text(list)
          local parts = {}
          for i, item in ipairs(list) do parts[i] = item.key .. ":" .. item.n end
          return table.concat(parts, " ")
        end
        function run(seed, list)
          math.randomseed(seed)
          local held, log = {}, {}
          for step = 1, 150 do
            local op, at = math.random(7), math.random(math.max(#list, 1))
            if op <= 2 or #list == 0 then table.insert(list, at, { key = step, n = 0 })
            elseif op == 3 then held[#held + 1] = table.remove(list, at)
            elseif op == 4 then held[#held + 1] = list[at]
            elseif op == 5 then list[at] = { key = step, n = 0 }
            elseif op == 6 then table.sort(list, function(a, b) return a.key * 37 % 151 < b.key * 37 % 151 end)
            elseif #held > 0 then held[math.random(#held)].n = step end
            if step % 40 == 0 then collectgarbage() end
            if step % 10 == 0 then log[#log + 1] = text(list) .. "|" .. text(held) end
          end
          return table.concat(log, "\n")
        end
        ]]></Script>"#,
    );
    test.ui.limits_mut().script_time = std::time::Duration::from_secs(60);
    for seed in 0..8 {
        assert_eq!(
            test.lua(&format!("ui.data.l = {{}} return run({seed}, ui.data.l)")),
            test.lua(&format!("run({seed}, {{}})"))
        );
    }
}

#[test]
fn a_watcher_hears_each_frames_change_until_it_is_cancelled() {
    let mut test = open("<Panel/><Script>seen = {}
        handle = ui.watch('hero.hp // 10', function(now, before) table.insert(seen, tostring(before) .. '>' .. tostring(now)) end)</Script>");
    for code in ["ui.data.hero = { hp = 10 } ui.data.hero.hp = 25", "ui.data.hero.hp = 29", "ui.data.hero.hp = 31"] {
        test.lua(code);
        test.frame();
    }
    test.lua("ui.data.hero.hp = 50 handle:cancel()");
    test.frame();
    assert_eq!(test.lua("return table.concat(seen, ' ')"), "nil>nil nil>2 2>3".into());
    assert_eq!(test.ui.sleep_time(), None);
    assert!(test.failure("ui.watch('1 +', print)").contains("invalid expression"));
}

#[test]
fn a_watcher_that_wakes_itself_runs_once_a_frame_and_ends_with_its_layout() {
    let mut test = open("<Panel/><Script>ui.watch('n', function(n) ui.data.n = (n or 0) + 1 end)</Script>");
    test.frame();
    assert_eq!((test.ui.data("n"), test.ui.sleep_time()), (2.into(), Some(0.0)));
    test.lua("ui.close()");
    test.wait(0.1);
    assert_eq!((test.ui.data("n"), test.ui.sleep_time()), (2.into(), None));
}
