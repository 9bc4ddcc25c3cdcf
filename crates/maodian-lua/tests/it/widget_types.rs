//! Widget types that a project's scripts implement.

use std::time::Duration;

use maodian_core::Value;
use maodian_testing::Harness;

use crate::{Scripted, assert_has, harness, line_of};

const SETTINGS: &str = r#"[widgets.Bar]
script = "widgets/bar.lua"
defaults = { focusable = true }
properties = { level = { kind = "fraction", default = 0.5 }, fill = { kind = "color", default = "red" } }
events = { full = "" }
methods = { add = "", absent = "" }
"#;

const BAR: &str = r#"local Bar = {}
function Bar:init() self.own.first_level = self.level; self.own.draws = 0 end
function Bar:measure(width) return 100, width and 2000 / width or 20 end
function Bar:draw(width, height)
  self.own.draws = self.own.draws + 1
  self:draw_rect(0, 0, width * self.level, height, self:has_state("hover") and "lime" or self.fill)
end
function Bar:changed(name) if name == "level" and self.level == 1 then self:emit("full") end end
function Bar:add(amount) self:edit("level", self.level + amount); return self.level end
function Bar:input(input)
  if input.kind == "down" or input.kind == "move" and input.is_down then
    self:edit("level", input.x / self.rect.width)
    return true
  elseif input.kind == "key" and input.key == "right" then
    self:add(0.25)
    return true
  end
end
return Bar"#;

const RED: [u8; 4] = [255, 0, 0, 255];

fn loaded(script: &str, widgets: &str) -> Harness {
    let mut test = harness();
    test.file("maodian.toml", SETTINGS).file("widgets/bar.lua", script);
    test.file("main.xml", format!("<Layout>\n{widgets}</Layout>"));
    test.ui.load_project(test.ui.files().clone()).unwrap();
    test
}

fn project(script: &str, widgets: &str) -> Harness {
    let mut test = loaded(script, widgets);
    test.ui.open("main.xml").unwrap();
    test
}

/// A script with one function, whose body is on line 2.
fn only(name: &str, body: &str) -> String {
    format!("return {{ {name} = function(self, ...)\n{body}\nend }}")
}

#[test]
fn it_is_measured_and_drawn_in_its_first_frame_and_then_only_for_a_change() {
    let mut test =
        project(BAR, r#"<Bar id="bar" pos="0 10" level="{hp or 0.25}"/><Bar id="narrow" pos="0 50" width="50"/>"#);
    test.frame();
    assert_eq!([test.rect("bar"), test.rect("narrow")], [[0.0, 10.0, 100.0, 20.0], [0.0, 50.0, 50.0, 40.0]]);
    assert_eq!([test.pixel(20, 20) == RED, test.pixel(30, 20) == RED], [true, false]);
    assert_eq!(test.lua("ui.find('bar').own.first_level"), 0.25.into());
    assert_eq!(test.frame().painted, 0);
    assert_eq!(test.lua("ui.find('bar').own.draws"), 1.into());

    test.lua("ui.data.hp = 0.75; ui.find('bar').fill = 'blue'");
    assert_eq!(test.frame().painted, 1);
    assert_eq!(test.pixel(70, 20), [0, 0, 255, 255]);
    assert_eq!(test.lua("ui.find('bar').own.draws"), 2.into());
    test.hover("bar");
    assert_eq!(test.pixel(70, 20), [0, 255, 0, 255]);
}

#[test]
fn it_takes_input_and_has_methods_and_events() {
    let mut test = project(BAR, r#"<Bar id="bar" level="{hp}" on-full="ui.data.was_full = true"/>"#);
    test.lua("ui.data.hp = 0");
    test.drag([10.0, 10.0], [50.0, 10.0]);
    assert_eq!(test.ui.data("hp"), 0.5.into());
    test.ui.focus(test.find("bar"));
    assert!(test.key("right") && !test.key("x"));
    assert_eq!((test.ui.data("hp"), test.ui.data("was_full")), (0.75.into(), Value::Nil));
    assert_eq!(test.call("bar", "add", &[0.25.into()]).as_number(), Some(1.0));
    test.frame();
    assert_eq!(test.ui.data("was_full"), true.into());
    assert_eq!(test.lua("ui.create('Bar', { level = 0 }):add(0.5)"), 0.5.into());

    assert_has(&test.failure("ui.find('bar'):absent()"), "`widgets/bar.lua` has no function `absent`");
    assert_has(&test.failure("ui.find('bar'):draw_rect(0, 0, 1, 1)"), "only in the `draw`");
    assert_has(&test.failure("ui.find('bar'):edit('level', 'much')"), "invalid `level`");
}

#[test]
fn it_draws_meshes_images_and_text_and_follows_its_colour() {
    let draw = r#"self:draw_mesh { points = { 0, 0, 20, 0, 0, 20 }, colors = "red" }
        self:draw_image("widgets/dot.png", 20, 0, 20, 20)
        self:draw_rect(40, 0, self:measure_text("你好", { font_size = 10 }).width, 20)"#;
    let mut test = loaded(&only("draw", draw), r#"<Panel id="p" color="lime"><Bar size="100 20"/></Panel>"#);
    test.image("widgets/dot.png", [2, 2], |_, _| [0, 0, 255, 255]);
    test.ui.open("main.xml").unwrap();
    assert_eq!([4, 30, 59].map(|x| test.pixel(x, 4)), [RED, [0, 0, 255, 255], [0, 255, 0, 255]]);
    assert_ne!(test.pixel(61, 4), [0, 255, 0, 255]);
    test.set("p", "color", "red");
    assert_eq!(test.pixel(59, 4), RED);
}

#[test]
fn a_redraw_while_drawing_animates_for_as_long_as_it_is_shown() {
    let script = only("draw", "ui.data.draws = (ui.data.draws or 0) + 1; self:redraw()");
    let mut test = project(&script, r#"<Bar id="bar" size="10 10"/>"#);
    for _ in 0..3 {
        test.frame();
    }
    assert_eq!(test.ui.data("draws"), 3.into());
    test.set("bar", "visible", false);
    test.wait(1.0);
    assert_eq!((test.ui.data("draws"), test.ui.sleep_time()), (3.into(), None));
}

#[test]
fn an_error_is_reported_at_its_line_and_the_widget_lives_on() {
    for name in ["init", "measure", "draw", "changed", "input"] {
        let mut test = project(&only(name, "error 'broken'"), r#"<Bar id="bar" size="20 20"/>"#);
        test.allow_diagnostics().frame();
        test.set("bar", "level", 1);
        test.click("bar");
        let fault = test.fault();
        assert_eq!((fault.message(), line_of(&fault)), ("broken", "widgets/bar.lua:2".into()), "{name}");
    }
    let faulty = [
        (only("measure", "return 'wide'"), "must return a width and a height", "main.xml:2"),
        (only("draw", "self:draw_rect(0, 0, 'wide', 1)"), "invalid `width`", "widgets/bar.lua:2"),
        ("local Bar = {}".into(), "must return a table", "maodian.toml:2"),
        ("\n\nreturn {".into(), "", "widgets/bar.lua:3"),
    ];
    for (script, message, line) in faulty {
        let mut test = project(&script, r#"<Bar id="bar"/>"#);
        test.allow_diagnostics().frame();
        let fault = test.fault();
        assert_has(fault.message(), message);
        assert_eq!(line_of(&fault), line);
        assert_eq!(test.frame().painted, 0);
    }
}

#[test]
fn a_script_may_remove_its_widget_or_keep_changing_it() {
    for name in ["init", "measure", "draw", "changed", "input"] {
        let mut test = project(&only(name, "self:remove(); return 1, 1"), r#"<Bar id="bar" size="20 20"/>"#);
        let bar = test.find("bar");
        test.frame();
        _ = test.ui.set(bar, "level", 1);
        test.click_at([5.0, 5.0]);
        assert!(!test.ui.is_alive(bar), "{name}");
    }
    let script = only("draw", "ui.data.draws = (ui.data.draws or 0) + 1; self.level = 1 - math.ceil(self.level)");
    let mut test = project(&script, r#"<Bar size="20 20"/>"#);
    test.frame();
    assert!(test.ui.data("draws").as_int().unwrap() < 1000);
}

#[test]
fn the_limits_hold() {
    let mut test = project(&only("draw", "while true do end"), &r#"<Bar size="9 9"/>"#.repeat(50));
    test.ui.limits_mut().script_time = Duration::from_millis(20);
    test.allow_diagnostics().frame();
    let faults = test.diagnostics().to_string();
    assert_has(&faults, "time limit");
    assert_has(&faults, "has been stopped");

    let mut test = project(&only("draw", "while true do self:draw_text(('x'):rep(9999), 0, 0) end"), "<Bar/>");
    test.allow_diagnostics();
    test.ui.rect(test.ui.root());
    assert_has(test.fault().message(), "limit of 500000 pieces");

    let mut test = project(&only("add", "self:add()"), r#"<Bar id="bar"/>"#);
    assert_has(&test.failure("ui.find('bar'):add()"), "deeper than the limit");
}

#[test]
fn a_reload_takes_the_new_script_and_a_faulty_one_keeps_the_old() {
    let filling = |color: &str| only("draw", &format!("self:draw_rect(0, 0, 9, 9, '{color}')"));
    let mut test = project(&filling("red"), r#"<Bar pos="0 300" size="9 9"/>"#);
    let own = test.ui.create("Bar").unwrap();
    test.set(own, "pos", "20 300");
    test.ui.add(test.ui.root(), own).unwrap();
    let colors = |test: &mut Harness| [4, 24].map(|x| test.pixel(x, 304));
    assert_eq!(colors(&mut test), [RED; 2]);

    test.file("widgets/bar.lua", "\nerror 'broken'");
    let error = test.ui.reload().unwrap_err();
    assert_eq!(line_of(error.diagnostics().iter().next().unwrap()), "widgets/bar.lua:2");
    assert_eq!(colors(&mut test), [RED; 2]);

    test.file("widgets/bar.lua", filling("blue"));
    test.ui.reload().unwrap();
    assert_eq!(colors(&mut test), [[0, 0, 255, 255]; 2]);
}

#[test]
fn a_check_runs_no_script_and_a_preview_draws_with_the_latest() {
    let layout = r#"<Layout><Bar size="9 9"/></Layout>"#;
    let mut test = loaded("ui.data.has_run = true; return {}", "<Bar/>");
    let (entry, faults) = test.ui.check_entry();
    test.frame();
    assert!(faults.is_empty() && test.ui.data("has_run").is_nil());
    test.ui.close(&entry.unwrap());

    for (color, pixel) in [("red", RED), ("blue", [0, 0, 255, 255])] {
        test.file("widgets/bar.lua", only("draw", &format!("self:draw_rect(0, 0, 9, 9, '{color}')")));
        test.ui.load_project(test.ui.files().clone()).unwrap();
        let shown = test.ui.preview("main.xml", layout).0.unwrap();
        assert_eq!(test.pixel(4, 4), pixel);
        test.ui.close(&shown);
    }
    test.file("maodian.toml", SETTINGS.replace("bar.lua", "baz.lua"));
    assert_eq!(line_of(test.ui.check_settings().iter().next().unwrap()), "maodian.toml:2");
}

#[test]
fn an_add_on_can_neither_use_nor_replace_a_type() {
    let mut test = project(&only("draw", "self:draw_rect(0, 0, 9, 9, 'red')"), r#"<Bar id="bar" size="9 9"/>"#);
    test.file("addons/a/main.xml", "<Layout><Bar/></Layout>");
    assert_has(&test.failure("ui.open('addons/a/main.xml', nil, { sandbox = {} })"), "Bar");

    test.file("addons/b/maodian.toml", "[widgets.Evil]\nscript = 'evil.lua'");
    test.file(
        "addons/b/main.xml",
        r#"<Layout><Component name="Bar"><Panel background="blue" size="9 9"/></Component><Style for="Bar" opacity="0"/>
           <Script>
             ui.shared("widgets/bar").draw = function() end
             ui.send("made", (pcall(ui.create, "Evil")))
           </Script></Layout>"#,
    );
    test.lua("ui.open('addons/b/main.xml', nil, { sandbox = { files = { 'widgets' }, send = { 'made' } } })");
    assert_eq!(test.sent()[0].value, false.into());
    test.lua("ui.find('bar'):redraw(); ui.screen:add(ui.create('Bar', { pos = '20 0', size = '9 9' }))");
    assert_eq!([4, 24].map(|x| test.pixel(x, 4)), [RED; 2]);
}
