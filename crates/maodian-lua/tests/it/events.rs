use maodian_core::Modifiers;

use crate::{Scripted, harness, open};

#[test]
fn a_handler_sees_self_and_the_event() {
    let mut test = open(
        r#"<Panel id="outer" on-click="me, seen = self, event -- a comment">
             <Button id="a" size="40 20"/>
           </Panel>"#,
    );
    test.ui.set_modifiers(Modifiers::CTRL);
    test.click("a");
    test.lua("assert(me.id == 'outer' and seen.target.id == 'a' and seen.name == 'click' and seen.button == 'left')");
    test.lua("assert(seen.ctrl and not seen.shift and seen.x == 20 and seen.y == 10 and seen.clicks == 1 and not seen.finger)");
}

#[test]
fn events_bubble_until_stopped() {
    let mut test = open(
        r#"<Panel on-click="log = log .. 'p'"><Button id="a" size="40 20" on-click="log = log .. 'a'"/></Panel>
           <Script>log = ""</Script>"#,
    );
    test.click("a");
    test.lua("stopper = ui.find('a'):on('click', function(self, event) log = log .. 's' event:stop() end)");
    test.click("a");
    test.lua("ui.find('a'):off(stopper) ui.find('a').on_click = function() log = log .. 'n' end");
    test.click("a");
    assert_eq!(test.lua("log"), "apasnp".into());
}

#[test]
fn a_components_handler_sees_parameters_ids_and_its_own_files_globals() {
    let mut test = harness();
    test.file(
        "common.xml",
        r#"<Layout><Script>owner = "common"</Script>
           <Component name="Slot" item-name="" count="0">
             <Button size="40 40" on-click="ui.find('label').text = owner .. item_name .. count
                                            self.count = count + 1
                                            self:emit('used', { left = count })">
               <Label id="label"/>
             </Button>
           </Component></Layout>"#,
    );
    test.open(
        r#"<Import src="common.xml"/><Script>owner = "main"</Script>
           <Slot id="a" item-name="x" count="3"/>
           <Slot id="b" item-name="y" count="5" pos="50 0" on-used="heard = owner .. event.left"/>"#,
    );
    test.click("b");
    test.click("b");
    assert_eq!([test.text("a/label"), test.text("b/label")], ["", "commony6"]);
    assert_eq!(test.lua("heard .. ui.find('b/label').instance.count"), "main67".into());
}

#[test]
fn a_rows_handler_sees_item_and_index_and_writes_through() {
    let mut test = open(
        r#"<Repeat id="rows" layout="column" items="{bag}">
             <Button size="40 20" text="{item.count}"
                     on-click="item.count = item.count + index; later = function() return item.name .. index end"/>
           </Repeat>
           <Script>ui.data.bag = { { name = "a", count = 1 }, { name = "b", count = 1 } }</Script>"#,
    );
    test.click_at([10.0, 30.0]);
    assert_eq!(test.ui.data("bag[2].count"), 3.into());
    assert_eq!(test.lua("table.remove(ui.data.bag, 1) return later()"), "b2".into());
}

#[test]
fn a_handler_may_remove_its_own_window() {
    let mut test = open(
        r#"<Label id="note"/>
           <Panel id="window" on-click="error('dead')">
             <Button id="a" size="40 20" on-click="self.parent:remove() ui.find('note').text = tostring(event.target.alive)"/>
           </Panel>"#,
    );
    test.click("a");
    assert_eq!(test.text("note"), "false");
}

#[test]
fn removing_a_widget_frees_what_its_handlers_held() {
    let mut test = open("<Panel/>");
    test.lua(
        r#"
        held = setmetatable({}, { __mode = "v" })
        local a, b = {}, {}
        held.a, held.b = a, b
        local child = ui.create("Button", { on_click = function() return a end })
        local window = ui.screen:add(ui.create("Panel", { id = "window", child }))
        handle = window:on("click", function() return b, window end)"#,
    );
    assert_eq!(test.lua("collectgarbage() return held.a ~= nil and held.b ~= nil"), true.into());
    assert!(test.lua("ui.find('window'):remove() collectgarbage() return next(held)").is_nil());
}

#[test]
fn closing_a_layout_frees_its_globals() {
    let mut test = open("<Panel/>");
    let script = "big = ('x'):rep(1e5) ui.every(1, function() end) ui.on('x', function() end) \
        ui.data.f = function() return big end f = ui.data.f ui.data.f = nil require 'm'";
    test.file("m.lua", "return _G")
        .file("bag.xml", format!("<Layout><Button on-click='f()'/><Script>{script}</Script></Layout>"));
    let mut kilobytes = |rounds: usize| {
        for _ in 0..rounds {
            test.lua("local w = ui.open('bag.xml') w:emit('click') w:remove()");
        }
        test.lua("collectgarbage() collectgarbage() return collectgarbage('count')").as_number().unwrap()
    };
    let before = kilobytes(2);
    assert!(kilobytes(50) < before + 50.0);
}

#[test]
fn timers_run_on_the_games_clock() {
    let mut test = open(
        r#"<Script>
             log = ""
             ui.after(0.5, function() log = log .. "a" return coroutine.running() end)
             ui.after(0.5, function() log = log .. "never" end):cancel()
             local ticks; ticks = ui.every(0.2, function() log = log .. "t" if #log > 3 then ticks:cancel() end end)
             coroutine.wrap(function() ui.wait(1) log = log .. "w" ui.wait() log = log .. "w" end)()
           </Script>"#,
    );
    test.wait(0.45);
    assert_eq!(test.lua("log"), "tt".into());
    test.wait(1.0);
    assert_eq!(test.lua("log"), "ttatww".into());
    assert_eq!(test.ui.sleep_time(), None);
}

#[test]
fn a_write_in_a_coroutine_can_set_off_a_handler() {
    let mut test = open(r#"<Button id="a" on-blur="log = log .. coroutine.wrap(function() return 'b' end)()"/>"#);
    test.lua(
        "log = '' local a = ui.find('a') a:focus() coroutine.wrap(function() a.visible = false log = log .. 'c' end)()",
    );
    test.frame();
    assert!(["bc", "cb"].contains(&test.lua("log").as_str().unwrap()));
}

#[test]
fn a_handler_on_anothers_widget_ends_with_its_layout() {
    let mut test = open(r#"<Button id="ok" size="40 40"/><Script>ui.data.calls = 0</Script>"#);
    let script = "for _, w in ipairs { ui.screen, ui.find 'main:ok' } do w:on('click', function() ui.data.calls = ui.data.calls + 1 end) end";
    test.file("guest.xml", format!("<Layout><Script>{script}</Script></Layout>"));
    test.open_file("guest.xml");
    test.click("ok");
    test.lua("ui.close 'guest.xml'");
    test.click("ok");
    assert_eq!(test.ui.data("calls"), 2.into());
}
