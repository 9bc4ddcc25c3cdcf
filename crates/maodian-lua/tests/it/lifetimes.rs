//! What a layout started ends with it, however it goes.

use maodian_core::{ErrorKind, Value};
use maodian_testing::Harness;

use crate::{Scripted, assert_has, harness, line_of, open};

const MAIN: &str = "<Panel id='home' size='9 9'/><Script>ui.data.runs = 0</Script>";

/// Starts one of everything, and holds a megabyte.
const BUSY: &str = r#"
    local big = require "big"
    local function run() ui.data.runs = ui.data.runs + 1 return big end
    function start()
      local home = ui.find("main:home")
      ui.every(0.1, run)
      ui.after(1, run)
      ui.on("ping", run)
      ui.watch("frame", run)
      ui.screen:on("click", run)
      home.on_click = run
      home:tween({ rotate = 90 }, 1, { loop = true })
      home:tween({ opacity = 0.5 }, 1, { from = { opacity = 0 }, on_finish = run })
      coroutine.wrap(function() while true do ui.wait(0.1) run() end end)()
      coroutine.wrap(function() home:tween({ font_size = 9 }, 1):wait() run() end)()
      ui.data.callback = run
      ui.create("Panel", { on_click = run })
    end
    start()"#;

fn with_window(widgets: &str, script: &str) -> Harness {
    let mut test = open(MAIN);
    test.file("big.lua", "return ('x'):rep(1 << 20)");
    test.file("window.xml", format!("<Layout>{widgets}<Script><![CDATA[{BUSY} {script}]]></Script></Layout>"));
    test
}

#[track_caller]
fn assert_ended(test: &mut Harness, how: &str) {
    assert_eq!((test.ui.layouts().count(), test.stats().widgets), (1, 1), "{how}");
    let runs = test.ui.data("runs");
    test.ui.set_data("frame", 1).unwrap();
    assert_eq!(test.ui.post("ping", Value::Nil), 0, "{how}");
    test.lua("ui.find('home'):emit('click')");
    test.wait(1.5);
    assert_eq!((test.ui.data("runs"), test.ui.sleep_time()), (runs, None), "{how}");
    assert_eq!(test.number("home", "rotate"), 0.0, "{how}");
    let kilobytes = test.lua("collectgarbage() return collectgarbage('count')").as_number().unwrap();
    assert!(kilobytes < 1024.0, "{how}: {kilobytes}");
}

#[test]
fn all_that_a_window_started_ends_however_it_goes() {
    let dialog = "<Dialog id='w' close-action='remove' pos='50 50'/>";
    for (inside, outside) in [
        ("", "w:close()"),
        ("", "w:remove()"),
        ("", "ui.close(w)"),
        ("", "ui.close('window.xml')"),
        ("", "local p = ui.screen:add(ui.create('Panel')) p:add(w) p:remove()"),
        ("ui.close() start()", ""),
        ("ui.after(0.2, function() ui.close() start() ui.screen:add(ui.create('Panel')) end)", ""),
        ("ui.after(0.2, function() ui.find('w'):remove() start() end)", ""),
        ("coroutine.wrap(function() ui.wait(0.2) ui.close() while true do ui.wait() start() end end)()", ""),
        ("ui.watch('done', function(done) if done then ui.find('w'):remove() end end)", "ui.data.done = true"),
        ("ui.on('done', function() ui.close() start() end)", "ui.post('done')"),
    ] {
        let mut test = with_window(dialog, inside);
        test.lua("w = ui.open('window.xml')");
        test.wait(0.15);
        test.lua(outside);
        test.wait(0.15);
        assert_ended(&mut test, &format!("{inside}{outside}"));
        assert_eq!(test.number("home", "opacity"), 0.5);
        assert_has(&test.failure("ui.data.callback()"), "has been closed");
    }
}

#[test]
fn a_layout_with_only_a_script_has_a_widget_to_close_it_by() {
    for how in ["assert(ui.close(w) and not ui.close(w))", "w:remove()", "ui.close('window.xml')"] {
        let mut test = with_window("", "");
        test.lua("w = ui.open('window.xml') assert(w ~= ui.screen and w.alive and not w.shown)");
        test.wait(0.25);
        assert!(test.ui.data("runs").as_int() > Some(2));
        test.lua(&format!("{how} assert(not w.alive)"));
        assert_ended(&mut test, how);
    }
    let mut test = harness();
    let screen = test.open("<Script>ui.every(1, print)</Script>");
    let layout = test.ui.layout_of_widget(screen).cloned().unwrap();
    test.ui.close(&layout);
    assert_eq!(test.ui.layouts().count(), 0);
}

#[test]
fn a_failed_open_raises_its_error_and_leaves_nothing() {
    let mut test = with_window("<Panel/>", "error('broken')");
    assert_has(&test.lua("select(2, pcall(ui.open, 'window.xml'))").to_string(), "broken");
    assert_ended(&mut test, "its script fails");
    let error = maodian_lua::eval(&mut test.ui, "ui.open('window.xml')").unwrap_err();
    assert_eq!(line_of(error.diagnostics().iter().next().unwrap()), "window.xml:19");

    for end in ["error('broken')", "return Layout { Nonsense {} }"] {
        test.file("window.lua", format!("{BUSY} {end}"));
        assert!(test.ui.open("window.lua").is_err());
        assert_ended(&mut test, end);
    }
}

#[test]
fn a_reload_ends_what_the_old_scripts_started() {
    let mut test = with_window("<Panel/>", "");
    test.open_file("window.xml");
    for _ in 0..3 {
        test.ui.reload().unwrap();
    }
    assert_eq!(test.ui.post("ping", Value::Nil), 1);
    test.lua("ui.close('window.xml')");
    assert_ended(&mut test, "after reloads");
}

#[test]
fn a_script_may_replace_all_its_layouts_widgets() {
    let mut test = open(MAIN);
    let swap = "self:remove() ui.screen:add(ui.create('Panel', { id = 'next' })) ui.after(0.1, function() ui.data.runs = 1 end)";
    test.file("window.xml", format!(r#"<Layout><Button id="first" size="40 40" on-click="{swap}"/></Layout>"#));
    test.open_file("window.xml");
    test.click("first");
    test.wait(0.2);
    assert_eq!((test.ui.data("runs"), test.ui.layouts().count()), (1.into(), 2));
    test.lua("ui.find('next'):remove()");
    assert_eq!(test.ui.layouts().count(), 1);
}

#[test]
fn an_imported_file_lives_while_any_layout_has_it() {
    let mut test = open(MAIN);
    test.file("common.xml", "<Layout><Script>ui.data.double = function(n) return n * 2 end</Script></Layout>");
    for path in ["shop.xml", "guild.xml"] {
        test.file(path, "<Layout><Import src='common.xml'/><Panel/></Layout>").open_file(path);
    }
    assert_eq!(test.lua("ui.close('shop.xml') return ui.data.double(2)"), 4.into());
    assert_has(&test.failure("ui.close('guild.xml') return ui.data.double(2)"), "has been closed");
}

#[test]
fn closed_layouts_make_room_for_the_next_within_one_call() {
    let mut test = with_window("<Panel/>", "");
    test.ui.limits_mut().script_bytes = 4 << 20;
    test.lua("for _ = 1, 20 do ui.close(ui.open('window.xml')) end");
    assert_ended(&mut test, "many times");
}

#[test]
fn layouts_of_one_name_have_ids_of_their_own() {
    let mut test = open(MAIN);
    let paths = ["shop/index.xml", "guild/index.xml", "index.xml", "guild/bag.xml"];
    let widgets = paths.map(|path| test.file(path, "<Layout><Panel id='ok'/></Layout>").open_file(path));
    let ids = widgets.map(|widget| test.ui.full_id(widget, test.ui.host_scope()).unwrap());
    assert_eq!(ids, ["shop/index:ok", "guild/index:ok", "index:ok", "bag:ok"]);
    assert_eq!(ids.map(|id| test.find(&id)), widgets);
}

#[test]
fn pending_timers_and_tweens_have_a_limit() {
    let mut test = open(MAIN);
    test.ui.limits_mut().timers = 100;
    for start in ["ui.after(1, next)", "ui.find('home'):tween({ rotate = 1 }, 0.1, { delay = 1 })"] {
        let script = format!("for n = 1, 1000 do {start} made = n end").replace("next", "function() end");
        let error = maodian_lua::eval(&mut test.ui, &script).unwrap_err();
        assert_eq!((error.kind(), test.lua("made")), (ErrorKind::Limit, 100.into()));
        assert_has(&error.to_string(), "limit of 100 pending timers");
        test.wait(1.2);
    }
    assert_has(&test.failure("for _ = 1, 1000 do coroutine.wrap(ui.wait)(1) end"), "limit of 100 pending timers");
}

#[test]
fn every_spelling_nests_as_deep_as_the_limit_that_its_error_names() {
    for (path, start, level, level_end, end) in [
        ("a.xml", "<Layout>", "<Panel>", "</Panel>", "</Layout>"),
        ("a.json", r#"{"type":"Layout","children":["#, r#"{"type":"Panel","children":["#, "]}", "]}"),
        ("a.lua", "return Layout {", "Panel {", "}", "}"),
    ] {
        let mut test = harness();
        test.ui.limits_mut().nesting = 20;
        let nested = |depth: usize| format!("{start}{}{}{end}", level.repeat(depth), level_end.repeat(depth));
        test.ui.open_text(path, &nested(20)).unwrap();
        for depth in [21, 22, 40] {
            assert_has(&test.ui.open_text(path, &nested(depth)).unwrap_err().to_string(), "nesting limit of 20");
        }
    }
}
