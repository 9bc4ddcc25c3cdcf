use maodian_testing::Harness;

use crate::{Scripted, assert_has, harness, line_of};

fn open_lua(text: &str) -> Harness {
    let mut test = harness();
    test.file("main.lua", text).open_file("main.lua");
    test
}

fn faults(text: &str) -> Vec<(String, String)> {
    let faults = harness().ui.check_text("main.lua", text);
    faults.iter().map(|fault| (fault.place().unwrap().to_string(), fault.to_string())).collect()
}

#[test]
fn builds_the_tree_with_inline_handlers() {
    let mut test = open_lua(
        r#"
        local rows = {}
        for i = 1, 2 do rows[i] = Label { id = "row" .. i, text = "{plain}", font_size = 20 } end
        return Layout {
          Button { id = "ok", size = { 120, 40 }, text = "OK",
                   on_click = function(self, event) self.text = event.name .. ui.find("row2").id end },
          false and Label {}, nil,
          Panel { rows, Label { id = "gold", text = bind("gold") } },
          Script(function() ui.data.gold = #ui.find("gold").parent.children end),
        }"#,
    );
    test.click("ok");
    assert_eq!(test.rect("ok"), [0.0, 0.0, 120.0, 40.0]);
    assert_eq!([test.text("ok"), test.text("row1"), test.text("gold")], ["clickrow2", "{plain}", "3"]);
    assert!(test.lua("Label").is_nil());
}

#[test]
fn has_components_and_styles() {
    let mut test = open_lua(
        r#"return Layout {
          Style { name = "faint", opacity = 0.5 },
          Component { name = "Slot", count = 0,
            Button { size = { 40, 40 }, Label { id = "label", text = bind("count"), side = "center", hit = "self",
              on_click = function(self) self.instance.count = tonumber(ui.find("label").text) + 1 end } } },
          Slot { id = "a", count = 4, style = "faint" },
        }"#,
    );
    test.click("a");
    assert_eq!((test.text("a/label").as_str(), test.number("a", "opacity")), ("5", 0.5));
}

#[test]
fn faults_point_at_the_element_the_name_or_the_value() {
    let found = faults(
        "return Layout {\n  Lable {},\n  Label { text = 'a, txet = }', --[[ side = 1 ]]\n    on_click = function() local a, side = {}, 1 end,\n    \
         txet = 1,\n    side = 'middle' },\n  Label { id = 'x' }, Label { pos = 'far' },\n}",
    );
    let places: Vec<&str> = found.iter().map(|(place, _)| place.as_str()).collect();
    assert_eq!(places, ["main.lua:2:3", "main.lua:5:5", "main.lua:6:13", "main.lua:7:38"], "{found:#?}");
    assert_has(&found[0].1, "`Label`");
}

#[test]
fn what_is_no_tree_is_explained() {
    for (text, message) in [
        ("local x = Layout {}", "must return its tree"),
        ("return Layout { 'text' }", "must be an element"),
        ("return Layout { Button { on_click = 'f()' } }", "takes a function"),
        ("local t = {} t[1] = Panel(t) return Layout(t)", "nesting limit"),
        ("local t = {} t[1] = t return Layout(t)", "nesting limit"),
        ("return Layout { Label { text = nil .. 'a' } }", "concatenate"),
    ] {
        assert_has(&faults(text)[0].1, message);
    }
    let mut test = harness();
    test.ui.limits_mut().load_elements = 1000;
    let faults = test
        .ui
        .check_text("main.lua", "local p = Panel {} for i = 1, 60 do p = Panel { p, p } end return Layout { p }");
    assert_has(&faults.to_string(), "limit of 1000 elements");
}

#[test]
fn an_inline_handlers_error_has_its_line() {
    let mut test =
        open_lua("return Layout {\n Button { id = 'a', size = { 9, 9 }, on_click = function()\n error('x') end } }");
    test.allow_diagnostics().click("a");
    assert_eq!(line_of(&test.fault()), "main.lua:3");
}

#[test]
fn a_script_reads_the_palette_and_the_languages() {
    let mut test = crate::harness();
    test.file("languages/en.ftl", "a = A").file("languages/zh-CN.ftl", "a = 甲").open(r#"<Label text="@a"/>"#);
    assert_eq!(test.lua("ui.theme = 'light' return ui.palette.surface"), "#ffffff".into());
    assert_eq!(test.lua("return table.concat(ui.languages, ' ')"), "en zh-CN".into());
}
