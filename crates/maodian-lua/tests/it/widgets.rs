use maodian_core::{Result, Ui, Value, Widget, WidgetId, WidgetType};

use crate::{Scripted, assert_has, harness, open};

#[test]
fn properties_are_read_and_written_in_snake_case() {
    let mut test = open(r#"<Label id="a" font-size="20" text="hi" pos="10 20" size="50% 30"/>"#);
    test.lua(
        r##"
        local a = ui.find("a")
        assert(a.font_size == 20 and a.text == "hi" and a.pos[2] == 20 and a.width == "50%" and a.type == "Label")
        a.text, a.pos, a.visible, a.opacity, a.color = 12, { 1.5, 2 }, false, 0.25, "#f00"
        assert(a.text == "12" and a.pos[1] == 1.5 and a.visible == false and a.opacity == 0.25)
        a.pos, a.opacity, a.text = { "10%", 4 }, nil, ("长"):rep(40)
        assert(a.pos[1] == "10%" and a.opacity == 1 and #a.text == 120)"##,
    );
    assert_has(&test.failure("ui.find('a').pos = { 0/0, 1 }"), "invalid `pos`");
    assert_has(&test.failure("ui.find('a').rect = 1"), "read-only");
}

#[test]
fn every_property_can_be_written_back() {
    let mut test = open("");
    let types: Vec<(String, Vec<String>)> = (test.ui.widget_types().filter(|ty| ty.name() != "Screen"))
        .map(|ty| {
            let writable = ty.all_properties().filter(|info| !info.storage.contains(maodian_core::Storage::READ_ONLY));
            (ty.name().into(), writable.map(|info| info.name.replace('-', "_")).collect())
        })
        .collect();
    for (name, properties) in types {
        let writes: String = properties.iter().map(|name| format!("w['{name}'] = w['{name}']\n")).collect();
        test.lua(&format!("local w = ui.create('{name}')\n{writes}w:remove()"));
    }
}

#[test]
fn a_scripts_strings_are_plain() {
    let mut test = open(r#"<Label id="a" text="{gold}"/>"#);
    test.lua(
        "ui.data.gold = 1 ui.find('a').text = '{gold}' ui.screen:add(ui.create('Label', { id = 'b', text = '@x' }))",
    );
    test.lua("ui.data.gold = 2");
    assert_eq!([test.text("a"), test.text("b")], ["{gold}", "@x"]);
    test.lua("ui.find('a').text = ('锚点'):sub(1, 4)");
    assert_eq!(test.text("a"), "锚\u{fffd}");
}

#[test]
fn rect_is_up_to_date_when_read() {
    open(r#"<Panel id="a" size="100 40"/><Panel id="b" left="a.right+8" size="10 10"/>"#).lua(
        "ui.find('a').width = 200 local r = ui.find('b').rect assert(r.x == 208 and r.y == 0 and r.width == 10 and r.height == 10)",
    );
}

#[test]
fn widgets_are_equal_and_usable_as_keys() {
    open(r#"<Panel id="a"><Label id="b"/></Panel>"#).lua(
        r#"
        local notes = setmetatable({ [ui.find("a")] = 1 }, { __mode = "k" })
        collectgarbage()
        assert(notes[ui.find("b").parent] == 1 and ui.find("a") ~= ui.find("b"))
        local old = ui.find("b")
        old:remove()
        local new = ui.create("Label")
        assert(new ~= old and new.alive and not old.alive and not pcall(function() old.pos = { 1, 1 } end))
        assert(new.pos == nil or new.pos[1] == 0)"#,
    );
}

#[test]
fn the_tree_can_be_built_walked_and_changed() {
    open(r#"<Panel id="root"/>"#).lua(
        r#"
        local function ids(w) local t = {} for i, c in ipairs(w.children) do t[i] = c.id end return table.concat(t) end
        local root = ui.find("root")
        local box = root:add(ui.create("Panel", { id = "box", height = 5, size = { 9, 9 },
          ui.create("Label", { id = "a" }), false, ui.create("Label", { id = "b" }) }))
        assert(ids(box) == "ab" and box.height == 5 and root.parent == ui.screen and ui.screen.parent == nil)
        local c = box:insert(ui.create("Label", { id = "c" }), 2)
        assert(ids(box) == "acb" and c.next_sibling.id == "b" and c.previous_sibling.id == "a")
        assert(root:find("box/c") == c and box:find("root") == nil and ui.find("none") == nil)
        root:add(c)
        assert(ids(box) == "ab" and ids(root) == "boxc" and not pcall(box.add, box, root))
        root:remove_children()
        assert(not c.alive and ui.find("a") == nil)"#,
    );
}

#[test]
fn a_failed_create_leaves_nothing() {
    let mut test = open("");
    assert_has(&test.failure("ui.create('Label', { txet = 'a' })"), "`text`");
    assert_eq!(test.ui.stats().widgets, 0);
}

#[test]
fn any_use_of_a_removed_widget_is_an_error() {
    let mut test = open(r#"<Panel/><Label id="a"/><Script>a = ui.find("a") focus = a.focus a:remove()</Script>"#);
    for code in ["a.text", "a.text = ''", "a.rect", "a.parent", "a:remove()", "focus(a)", "ui.screen:add(a)"] {
        assert_has(&test.failure(code), "has been removed");
    }
    assert_eq!(test.lua("a.alive"), false.into());
}

#[test]
fn bind_and_msg_work_on_created_widgets() {
    let mut test = harness();
    test.file("maodian.toml", "format = 1").file("main.xml", "<Layout/>");
    test.file("languages/en.ftl", "hello = Hello { $who }\nbye = Bye").file("languages/zh.ftl", "bye = 再见");
    test.ui.open_project(test.ui.files().clone(), None).unwrap();
    test.lua(
        r#"
        ui.language, ui.data.gold = "en", 1
        local gold, bye = ui.create("Label", { text = bind("gold * 2") }), ui.create("Label", { text = msg("bye") })
        assert(gold.text == "2" and bye.text == "Bye" and ui.translate("hello", { who = "A" }) == "Hello A")
        ui.data.gold, ui.language = 4, "zh"
        assert(gold.text == "8" and bye.text == "再见" and ui.language == "zh")"#,
    );
    assert_has(&test.failure("ui.create('Label', { pos = { bind('x'), 0 } })"), "whole value");
}

#[test]
fn states_focus_and_theme() {
    let mut test = open(r#"<Button id="a"><When state="locked" opacity="0.5"/></Button>"#);
    test.lua(
        r#"
        local a = ui.find("a")
        a:set_state("locked", true) assert(a.opacity == 0.5 and a:has_state("locked"))
        a:set_state("locked", nil) assert(a.opacity == 1)
        assert(a:focus() and ui.focused == a) ui.focused = nil assert(ui.focused == nil)
        ui.theme = "light" assert(ui.theme == "light")
        assert(ui.escape("[b]\r\n") == "\u{2068}[[b[] \u{2069}" and ui.isolate("[b]") == "\u{2068}[b]\u{2069}")
        assert(ui.escape("a\nb", { lines = true }):find("\n") and not ui.escape("a\nb", {}):find("\n"))
        assert(not pcall(ui.escape, "a", true))"#,
    );
    assert_has(&test.failure("ui.time = 1"), "read-only");
}

#[test]
fn a_registered_types_methods_are_callable() {
    struct Adder;
    impl Widget for Adder {
        fn call(&mut self, _: &mut Ui, _: WidgetId, _: &str, arguments: &[Value]) -> Result<Value> {
            Ok(arguments.iter().filter_map(Value::as_int).sum::<i64>().into())
        }
    }
    let mut test = harness();
    test.ui.register(WidgetType::new("Adder", "Adds.", || Adder).method("add", "Adds numbers.")).unwrap();
    assert_eq!(test.lua("ui.create('Adder'):add(1, 2, 3)"), 6.into());
}

#[test]
fn place_moves_many_and_skips_the_removed() {
    let mut test = open(r#"<Panel id="a" size="9 9"/><Panel id="b" size="9 9"/><Panel id="c" size="9 9"/>"#);
    test.lua(
        "plates = ui.screen.children plates[2]:remove() ui.create('Label') ui.place(plates, { 1, 2, 3, 4, 5, 6 })",
    );
    assert_eq!([test.rect("a"), test.rect("c")], [[1.0, 2.0, 9.0, 9.0], [5.0, 6.0, 9.0, 9.0]]);
    assert_has(&test.failure("ui.place(plates, { 1, 2 })"), "widget #3");
    assert_has(&test.failure("ui.place({ 1 }, { 1, 2 })"), "not a widget");
}

#[test]
fn layouts_open_and_close() {
    let mut test = open("<Panel id='home'/>");
    test.file(
        "bag.xml",
        "<Layout><Button id='first' on-click='ui.close()'/><Script>assert(not ui.find('home'))</Script></Layout>",
    );
    test.lua(
        "local bag = ui.open('bag.xml') assert(bag == ui.find('bag:first')) assert(ui.close(bag) and not bag.alive)",
    );
    test.lua("ui.open('bag.xml') assert(ui.close('/bag.xml') and not ui.close('bag.xml'))");
    test.lua("ui.open('bag.xml'):emit('click')");
    assert_eq!(test.ui.layouts().count(), 1);
}

#[test]
fn a_script_sets_derived_sizes_and_finds_the_children_of_parts_at_once() {
    let mut test = open(
        r#"<Component name="Knob"><Slider><Part name="thumb"><Label id="n" text="a" on-press="self.text = 'b'"/></Part></Slider></Component>
           <Tabs><Tab text="Mail"><Part name="tab"><Label id="badge"/></Part></Tab></Tabs>
           <Panel id="p" pos="0 100"><Panel id="c" pos="5 5" size="20 10"/></Panel>
           <Script>ui.find("badge").text = 3</Script>"#,
    );
    test.lua(
        r#"
        local p, c = ui.find("p"), ui.find("c")
        p.size = { "fit", "c.height*2" }
        assert(p.rect.width == 25 and p.rect.height == 20 and p.width == "fit" and p.size[2] == "c.height*2")
        c.width, p.size = 40, p.size
        assert(p.rect.width == 45 and ui.find("badge").text == "3")
        local knob = ui.create("Knob", { id = "k", pos = { 100, 200 } })
        p.parent:add(knob)
        assert(ui.find("k/n").parent == knob)"#,
    );
    test.click("k/n");
    assert_eq!(test.text("k/n"), "b");
    assert_has(&test.failure("ui.find('p').width = 'c.widht+2'"), "did you mean `c.width+2`?");
}

#[test]
fn an_instance_finds_its_own_ids_before_those_of_its_parts() {
    let mut test = crate::open(
        r#"<Component name="Inner"><Panel><Label id="a" text="inner"/><Label id="b" text="inner"/></Panel></Component>
           <Component name="Outer"><Panel><Inner/><Label id="a" text="own"/></Panel></Component><Outer id="outer"/>"#,
    );
    let texts = test.lua("local outer = ui.find('outer') return outer:find('a').text .. ' ' .. outer:find('b').text");
    assert_eq!(texts.to_string(), "own inner");
}
