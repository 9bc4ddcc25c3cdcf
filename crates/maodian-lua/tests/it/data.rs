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

/// Defines `same(a, b)`, which compares keys exactly, and `shapes`, the tables that must survive.
const SHAPES: &str = r#"<Script><![CDATA[
    function same(a, b)
      if type(a) ~= "table" or type(b) ~= "table" then return a == b end
      for key, value in pairs(a) do if not same(value, b[key]) then return false end end
      for key in pairs(b) do if a[key] == nil then return false end end
      return true
    end
    shapes = {
      { [1001] = "sword" }, { ["1001"] = "text" }, { [7] = "number", ["7"] = "string" }, { ["1"] = "a", ["2"] = "b" },
      { "a", "b", n = 2 }, { "a", nil, "c" }, { [0] = 0, [-1] = -1, 1 }, { [math.maxinteger] = 1, [math.mininteger] = 2 },
      { [2.0] = "whole" }, { deep = { [5] = { [6] = { "x", y = true } } } },
    }
    ]]></Script>"#;

#[test]
fn keys_survive_every_crossing() {
    let mut test = open(&format!(
        "<Component name='Card' entry=''><Panel/></Component><Card id='card' on-note='heard = event.entry'/>{SHAPES}"
    ));
    test.ui.register_function("echo", |_, arguments| Ok(arguments[0].clone()));
    test.lua("ui.on('x', function(value) heard = value end) ui.watch('t', function(t, b) now, before = t, b end)");
    for number in 1..=test.lua("#shapes").as_int().unwrap() {
        test.lua(&format!(
            "t, card = shapes[{number}], ui.find('card')
            ui.data.t = t assert(same(ui.data.t, t) and same(ui.copy(ui.data.t), t), 'data {number}')
            ui.data.u = {{}} for key, value in pairs(t) do ui.data.u[key] = value end assert(same(ui.data.u, t))
            ui.post('x', t) assert(same(heard, t), 'post {number}')
            card.tag, card.entry = t, t assert(same(card.tag, t) and same(card.entry, t), 'property {number}')
            assert(same(host.echo(t), t), 'host {number}')
            heard = nil card:emit('note', {{ entry = t }}) ui.send('m', t)"
        ));
        assert_eq!(test.ui.take_messages()[0].value, test.ui.data("t"));
        test.frame();
        test.lua(&format!("assert(same(heard, t) and same(now, t) and same(before, shapes[{number} - 1]))"));
    }
    assert_has(&test.failure("ui.post('x', { [1.5] = 1 })"), "a string or a whole number, not 1.5");
    assert_has(&test.failure("ui.data.t[true] = 1"), "a string or a whole number, not a boolean");
}

#[test]
fn rows_come_back_however_a_list_was_filled() {
    let mut test = open(r#"<Repeat id="r" items="{bag}"><Label text="{item}"/></Repeat>"#);
    for (code, rows) in [
        ("ui.data.bag = { 'a', 'b' } bag = ui.data.bag bag[4] = 'd'", "ab"),
        ("bag[3] = 'c'", "abcd"),
        ("bag.owner = 'me' bag[9] = 'z' table.insert(bag, 1, 'x') table.remove(bag, 3)", "xacd"),
        ("table.sort(bag) assert(bag.owner == 'me' and bag[9] == 'z')", "acdx"),
        ("for key in pairs(bag) do bag[key] = nil end", ""),
        ("bag[3], bag[2] = 'c', 'b' table.insert(bag, 'a')", "abc"),
        ("ui.data.bag = {} for i = 3, 1, -1 do ui.data.bag[i] = i end", "123"),
    ] {
        test.lua(code);
        test.frame();
        let shown =
            test.lua("local s = '' for _, row in ipairs(ui.find('r').children) do s = s .. row.text end return s");
        assert_eq!(shown, rows.into(), "{code}");
    }
}

#[test]
fn a_held_entry_with_an_id_stays_when_items_move() {
    open("").lua(
        "ui.data.t = { { n = 1 }, { n = 2 }, [1001] = { n = 3 } }
        local t = ui.data.t
        local second, by_id = t[2], t[1001]
        table.insert(t, 1, { n = 0 }) table.remove(t, 2) table.remove(t, 1)
        assert(t[1] == second and t[1001] == by_id and by_id.n == 3)",
    );
}

#[test]
fn a_watched_table_stays_as_it_was_and_is_the_watchers_own() {
    let mut test = open(
        "<Panel/><Script>ui.data.l, seen = { { n = 1 }, { n = 2 } }, {}
        ui.watch('l', function(now) table.insert(seen, now) end)</Script>",
    );
    for code in ["ui.data.l[2].n = 3", "table.insert(ui.data.l, 1, { n = 0 })", "ui.data.l[1].n = 9 ui.data.l[1].n = 0"]
    {
        test.lua(code);
        test.frame();
    }
    test.lua(
        "assert(#seen == 3 and #seen[1] == 2 and seen[1][2].n == 2 and seen[2][2].n == 3 and #seen[3] == 3)
        table.sort(seen[3], function(a, b) return a.n > b.n end) seen[3][1].n = 7
        assert(seen[3][1].n == 7 and ui.data.l[1].n == 0 and ui.data.l[3].n == 3)",
    );
}

#[test]
fn one_field_under_a_watched_list_copies_no_list() {
    let mut test = open(
        "<Panel/><Script>local l = {} for i = 1, 3000 do l[i] = { n = i } end ui.data.l = l
        ui.watch('l', function(now, before) step = before and #now == #before and now[9].n - before[9].n end)</Script>",
    );
    // The first write copies the list once, since the layout's starting data is kept for reloads.
    test.lua("ui.data.l[1].n = 0");
    test.frame();
    test.lua("collectgarbage() collectgarbage('stop')");
    let list_address = |test: &maodian_testing::Harness| test.ui.data("l").items().as_ptr();
    let (address, lua_kilobytes) = (list_address(&test), test.lua("collectgarbage('count')").as_number().unwrap());
    for _ in 0..5 {
        test.ui.set_data("l[9].n", test.ui.data("l[9].n").as_int().unwrap() + 2).unwrap();
        test.frame();
        assert_eq!((test.lua("step"), list_address(&test)), (2.into(), address));
    }
    assert!(test.lua("collectgarbage('count')").as_number().unwrap() < lua_kilobytes + 64.0);
    assert!(test.ui.data_store().removed_account().held() < 4096);
}

const DATA_LIMIT: &str = "data limit of 1 MiB";

fn with_small_data_limit(xml: &str) -> maodian_testing::Harness {
    let mut test = open(xml);
    test.ui.limits_mut().data_bytes = 1 << 20;
    test.lua("big = ('x'):rep(400000)");
    test
}

#[test]
fn data_messages_and_events_share_one_limit() {
    let mut test =
        with_small_data_limit("<Button id='b' size='40 40' on-click='self:emit(\"link\", { text = big })'/>");
    test.lua("ui.data.a = big ui.send('m', big)");
    for code in ["ui.data.b = big", "ui.send('m', big)", "ui.find('b'):emit('link', { text = big })"] {
        assert_has(&test.failure(code), DATA_LIMIT);
    }
    assert_eq!(test.ui.set_data("b", "x".repeat(400_000)).unwrap_err().kind(), maodian_core::ErrorKind::Limit);
    assert_eq!(test.ui.take_messages().len(), 1);
    for _ in 0..3 {
        test.click("b");
    }
    test.lua("assert(ui.data.a == big) ui.data.b = big");
}

#[test]
fn removed_tables_give_their_memory_back_unless_a_script_holds_them() {
    let mut test = with_small_data_limit("<Panel/><Script>ui.watch('t', function() end)</Script>");
    for round in 0..20 {
        test.lua(&format!(
            "ui.data.t = {{ big, {round} }} assert(ui.data.t[1]) ui.data.u = {{ big }} ui.data.u[2] = 1"
        ));
        test.frame();
    }
    let hoard = "kept = {} for i = 1, 20 do kept[i] = ui.data.u ui.data.u = { big } end";
    assert_has(&test.failure(hoard), DATA_LIMIT);
    test.lua("kept = nil ui.data.u = { big }");
}

#[test]
fn tables_that_share_or_nest_without_measure_are_refused() {
    let mut test = open("<Panel id='p'/>");
    test.ui.register_function("take", |_, _| Ok(Value::Nil));
    test.lua(
        "doubled = {} for i = 1, 100 do doubled = { doubled, doubled } end
        chain = { {} } for i = 2, 2000 do chain[i] = { chain[i - 1] } end",
    );
    for code in
        ["ui.data.t = T", "ui.send('m', T)", "ui.post('m', T)", "ui.copy(T)", "host.take(T)", "ui.find('p').tag = T"]
    {
        assert_has(&test.failure(&code.replace('T', "doubled")), "data limit of 512 MiB");
        assert_has(&test.failure(&code.replace('T', "chain")), "deeper than the limit of 128");
    }
    test.ui.limits_mut().data_bytes = 1 << 20;
    assert_has(&test.failure("ui.data.t = {} for i = 1, 100 do ui.data.t = { ui.data.t, ui.data.t } end"), DATA_LIMIT);
}

#[test]
fn what_widgets_hold_counts_against_the_limit_until_they_let_go() {
    let mut test = with_small_data_limit(
        "<Component name='Card' entry=''><Panel/></Component><Card id='a'/><Card id='b'/><Label id='c' visible='false'/>",
    );
    test.lua("a, b, c = ui.find('a'), ui.find('b'), ui.find('c') a.tag = { big } a.entry = big b.tag = 'kept'");
    for code in [
        "b.tag = big",
        "b.entry = { [7] = big }",
        "b.drag_data = big",
        "c.text = big",
        "b:set_state(big, true)",
        "b:tween({ tag = big }, 100)",
        "ui.create('Panel', { tag = big })",
        "ui.data.x = big",
    ] {
        assert_has(&test.failure(code), DATA_LIMIT);
    }
    test.lua("assert(b.tag == 'kept') a.tag = { big, 2 } a.tag = nil b.tag = big a:remove() ui.data.x = big");
    test.allow_diagnostics().lua("c.tag = bind('x')");
    assert_has(test.fault().message(), DATA_LIMIT);
    test.lua("ui.data.x, b.tag = nil, nil");
    assert!(test.ui.data_account().held() < 1000);
}

#[test]
fn listeners_and_sounds_cannot_hold_names_without_limit() {
    let mut test = with_small_data_limit("<Panel/>");
    test.allow_diagnostics().lua("first = ui.on(big, print) ui.define_tag(big, print)");
    for (code, limit) in [("second = ui.on(big, print)", DATA_LIMIT), ("ui.sound(big)", "limit of 65536 bytes")] {
        test.lua(code);
        assert_has(test.fault().message(), limit);
    }
    test.lua("first:cancel() ui.data.x = big");
}

#[test]
fn an_events_own_fields_may_have_numbers_as_keys() {
    let mut test = open("<Panel id='p' on-link='heard = event'/>");
    test.lua("ui.find('p'):emit('link', { 'first', [-5] = 'number', ['7'] = 'string' })");
    test.lua("assert(heard[1] == 'first' and heard[-5] == 'number' and heard['7'] == 'string' and not heard[7])");
}

#[test]
fn a_reload_merges_tables_of_ids_entry_by_entry() {
    let layout = |shield: u32| {
        format!("<Layout><Panel/><Script>ui.data.t = {{ [1001] = 1, [1002] = {shield} }}</Script></Layout>")
    };
    let mut test = crate::harness();
    test.file("bag.xml", &*layout(1)).open_file("bag.xml");
    test.ui.set_data("t[1001]", 5).unwrap();
    test.file("bag.xml", &*layout(2));
    test.ui.reload().unwrap();
    assert_eq!(test.ui.data("t"), Value::table([(1001, 5), (1002, 2)]));
}
