use std::cell::RefCell;
use std::rc::Rc;

use maodian_core::{Error, Input, Rect, Result, TextRequest, Ui, Widget, WidgetId, WidgetType};
use maodian_markup::Source;
use maodian_testing::Harness;

use crate::{Scripted, assert_has, harness, line_of, open};

fn play(test: &mut Harness, script: &str) -> Result {
    maodian_lua::play(&mut test.ui, &Source::new("test.lua", script.into()))
}

const LOGGED: &str = r#"
    <Button id="a" size="100 40" on-click="note(event)" on-context="note(event)"/>
    <Script>
      log = {}
      function note(e) log[#log + 1] = e.name .. (e.finger or "") .. (e.shift and "+" or "") ui.send(e.name, { n = #log }) end
    </Script>"#;

#[test]
fn clicks_report_consumption_and_messages() {
    let script = r#"
        assert(play.click("a") and play.click(10, 10, "right") and not play.click(500, 500))
        play.hold("shift") assert(play.tap(ui.find("a"))) play.hold()
        assert(play.long_press("a"))
        assert(play.down(5, 5, 2) and play.move(6, 6, 2) and play.up(6, 6, 2))
        play.down("a") play.cancel() play.up("a")
        play.down("a") play.blur() play.up("a")
        play.drag("a", 300, 300)
        assert(table.concat(log, " ") == "click context click1+ context1 click2", table.concat(log, " "))
        local sent = play.sent()
        assert(#sent == 5 and sent[2].name == "context" and sent[2].value.n == 2 and sent[2][1] == "context")"#;
    play(&mut open(LOGGED), script).unwrap();
}

#[test]
fn each_call_is_one_frame_of_the_simulated_clock() {
    let script = r#"
        local function frames(f, ...) local start = ui.time f(...) return math.floor((ui.time - start) * 60 + 0.5) end
        assert(frames(play.frame) == 1 and frames(play.frame, 3) == 3 and frames(play.wait, 2) == 120)
        assert(frames(play.move, 1, 1) == 1 and frames(play.key, "a") == 1 and frames(play.wheel, 0, 1) == 1)
        assert(frames(play.stats) + frames(play.sent) + frames(play.ime_rect) == 0)
        play.wait(1)
        local stats = play.stats()
        assert(stats.widgets == 1 and stats.painted == 0 and stats.draw_calls == 1 and play.sleep_time() == nil)"#;
    play(&mut open(LOGGED), script).unwrap();
}

#[test]
fn the_window_and_the_device_can_change() {
    let script = r#"
        play.resize(800, 600) play.scale(2) play.safe_area(20, 0, 0, 0) play.keyboard(200)
        local r = ui.find("a").rect
        assert(ui.screen.rect.width == 400 and ui.safe_area.x == 10 and r.x == 10 and r.y == 190)
        assert(play.click(15, 195))"#;
    play(&mut open(r#"<Button id="a" to="keyboard" side="bottom-left" size="10 10"/>"#), script).unwrap();
}

struct Probe(Rc<RefCell<Vec<String>>>);

impl Widget for Probe {
    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let mut request = TextRequest::default();
        request.caret = Rect::new(1.0, 2.0, 3.0, 4.0);
        ui.set_text_request(me, Some(request));
        self.0.borrow_mut().push(match input {
            Input::Key(key, modifiers) => format!("{key} {}", modifiers.bits()),
            Input::Up(up) => format!("up {:?} {}", up.pointer, up.position.x),
            Input::Wheel(wheel, _) => format!("{wheel:?}").replace("Vec2 ", ""),
            Input::Text(_) | Input::Ime(_) | Input::Pad(_) => format!("{input:?}"),
            _ => return false,
        });
        true
    }
}

#[test]
fn keys_text_and_gestures_reach_the_widget() {
    let (mut test, inputs) = (harness(), Rc::new(RefCell::new(Vec::new())));
    let log = inputs.clone();
    test.ui.register(WidgetType::new("Probe", "Logs input.", move || Probe(log.clone())).edits_text()).unwrap();
    test.open(r#"<Probe id="a" size="400 400" focusable="true"/>"#);
    let script = r#"
        assert(play.ime_rect() == nil and not play.key("a"))
        ui.find("a"):focus()
        assert(play.key("ctrl+a") and play.type("hi") and play.preedit("ni") and play.commit("你") and play.pad("down"))
        play.replace_text("你好", nil, { 1, 2 })
        assert(play.ime_rect().height == 4 and play.clipboard("x") == "x")
        play.swipe("a", 100, 0) play.pinch(200, 200, 20, 100)"#;
    play(&mut test, script).unwrap();
    let expected = [
        "a 2",
        r#"Text("hi")"#,
        r#"Ime(Preedit("ni", Some(2..2)))"#,
        r#"Ime(Commit("你"))"#,
        "Pad(Down)",
        r#"Ime(Replace(TextState { text: "你好", selection: 6..6, composing: Some(3..6) }))"#,
        "up Finger(1) 300",
        "up Finger(1) 150",
        "up Finger(2) 250",
    ];
    assert_eq!(*inputs.borrow(), expected);
}

#[test]
fn it_stands_in_for_the_game_and_shares_the_layouts_globals() {
    let mut test = harness();
    test.file("model.lua", "return {}").file("tests/steps.lua", "return function() return play.post('hit', 2) end");
    test.open("<Script>model = require 'model' hp = 0 ui.on('hit', function(n) assert(not play) hp = hp - host.scale(n) end)</Script>");
    let script = "hp = 10 play.host('scale', function(n) return n * 3 end) assert(require('tests.steps')() == 1) \
        assert(hp == 4 and require 'model' == model)";
    play(&mut test, script).unwrap();
    test.frame();
}

#[test]
fn a_handlers_error_is_reported_and_the_script_goes_on() {
    let mut test = open(r#"<Button id="a" size="9 9" on-click="error('bad')"/>"#);
    let error = play(&mut test, "play.click('a')\nplay.click('aa')").unwrap_err();
    assert_eq!(line_of(error.diagnostics().iter().next().unwrap()), "test.lua:2");
    assert_has(&error.to_string(), "did you mean `a`?");
    assert_eq!(test.fault().message(), "bad");
    assert_has(&play(&mut test, "play.pad('acept')").unwrap_err().to_string(), "`accept`");
    play(&mut test, "ui.after(0, play.frame) play.frame()").unwrap();
    assert_has(test.fault().message(), "can't be used from a handler");
}

#[test]
fn the_host_sees_each_frame_and_can_end_the_script() {
    let (mut test, mut frames) = (open(""), 0);
    let script = Source::new("test.lua", "while true do pcall(play.frame) end".into());
    let result = maodian_lua::play_with(&mut test.ui, &script, |_| {
        frames += 1;
        if frames < 3 { Ok(()) } else { Err(Error::new("closed")) }
    });
    assert_has(&result.unwrap_err().to_string(), "closed");
    assert_eq!((frames, test.lua("1")), (3, 1.into()));
}

#[test]
fn keys_and_the_gamepad_reach_handlers() {
    let mut test = open(
        r#"<Panel id="a" pos="10 20" size="50 50" scale="2"/>
        <Script>
          for _, name in ipairs { "key", "key-up", "pad", "pad-up", "stick" } do
            ui.screen:on(name, function(_, event) last = event end)
          end
        </Script>"#,
    );
    let script = r#"
        play.key_down("z", "w") play.key_down("z", "w")
        assert(last.name == "key" and last.key == "z" and last.code == "w" and last.repeated)
        assert(ui.input_device == "keyboard")
        play.key_down("right-shift") play.key("numpad-add")
        assert(last.name == "key-up" and last.key == "+" and last.code == "numpad-add" and last.shift)
        play.key_up("right-shift")
        assert(last.key == "shift" and not last.shift)
        play.pad_down("accept")
        assert(last.name == "pad" and last.button == "south" and last.action == "accept" and ui.input_device == "pad")
        play.pad("left-trigger")
        assert(last.name == "pad-up" and last.button == "left-trigger" and last.action == nil)
        play.stick("right", 0.5, -1)
        assert(last.stick == "right" and last.tilt_x == 0.5 and last.tilt_y == -1)

        local a = ui.find("a")
        a.pos = { 20, 20 }
        local x, y = a:to_local(40, 40)
        assert(x == 10 and y == 10 and a:to_screen(x, y) == 40)"#;
    play(&mut test, script).unwrap();
}

#[test]
fn random_numbers_and_the_calendar_are_the_same_in_every_run() {
    let script = r#"
        first = math.random(1 << 40)
        math.randomseed()
        assert(math.random(1 << 40) == first)
        assert(os.date("%F %T") == "2024-01-01 12:00:00" and os.time(os.date("*t")) == os.time())
        play.wait(61)
        assert(os.date("!%T") == "12:01:01" and os.date("%Y", 0) == "1970" and os.date())
        play.set_time(os.time { year = 2024, month = 14, day = 29, hour = 0 })
        assert(os.date("%F %T") == "2025-03-01 00:00:00")"#;
    let [first, second] = [(); 2].map(|()| {
        let mut test = open("");
        play(&mut test, script).unwrap();
        assert_ne!(test.lua("os.date('%F', os.time())"), "2025-03-01".into());
        test.lua("first")
    });
    assert_eq!(first, second);
}
