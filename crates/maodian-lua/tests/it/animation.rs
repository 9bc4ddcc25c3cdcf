use maodian_core::Value;

use crate::{Scripted, assert_has, open};

const BOX: &str = r#"
    <Panel id="a" size="40 40" background="red">
      <Timeline name="fade" easing="linear"><Track property="opacity" from="1" to="0" duration="1s"/></Timeline>
    </Panel>
    <Script>a = ui.find("a")</Script>"#;

fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}

#[test]
fn a_tween_takes_every_option() {
    let mut test = open(BOX);
    test.lua(
        "t = a:tween({ font_size = 30 }, 1, { from = { font_size = 10, opacity = 0 }, easing = 'linear', delay = 0.5,
           loop = 2, ping_pong = true, on_finish = function() done = (done or 0) + 1 end })",
    );
    for (seconds, size, opacity) in [(0.25, 10.0, 0.0), (0.75, 20.0, 0.5), (0.75, 25.0, 0.75), (1.5, 25.0, 0.75)] {
        test.ui.update(seconds);
        assert_eq!([test.number("a", "font-size"), test.number("a", "opacity")].map(rounded), [size, opacity]);
    }
    assert_eq!(
        test.lua("return { t.playing, t.duration, done or 0 }"),
        Value::list([true.into(), 1.0.into(), Value::from(0)])
    );
    test.ui.update(5.0);
    assert_eq!(test.lua("return not t.playing and t.time == nil and done"), 1.into());
}

#[test]
fn a_timeline_is_paused_moved_and_reversed() {
    let mut test = open(BOX);
    for (code, opacity) in [
        ("t = a:play('fade') assert(t == ui.timeline('fade'))", 0.75),
        ("t:pause()", 0.75),
        ("t.time = 0.5", 0.5),
        ("t.speed = 0.5 t:resume()", 0.375),
        ("t:stop()", 1.0),
        ("t = t:play_backwards()", 0.125),
        ("ui.play('fade'):finish()", 0.0),
    ] {
        test.lua(code);
        test.ui.update(0.25);
        assert_eq!(rounded(test.number("a", "opacity")), opacity, "{code}");
    }
}

#[test]
fn a_coroutine_waits_for_animations() {
    let mut test = open(BOX);
    test.lua(
        "coroutine.wrap(function()
           local t = a:tween({ pos = { 100, 0 } }, 0.5) t:wait() t:wait() a:play('fade'):wait() a:remove()
         end)()",
    );
    test.wait(1.0);
    assert_eq!(test.rect("a")[0], 100.0);
    test.wait(0.6);
    assert_eq!(test.ui.find("a"), None);
}

#[test]
fn mistakes_are_named() {
    let mut test = open(BOX);
    for (code, message) in [
        ("a:tween({ opacty = 0 }, 1)", "did you mean `opacity`?"),
        ("a:tween({ opacity = 0 }, 1, { easign = 'linear' })", "did you mean `easing`?"),
        ("a:tween({ opacity = 0 }, 1, { easing = 'wobbly' })", "invalid `easing`"),
        ("a:tween({ opacity = 0 }, 1, { loop = 0 })", "a count from 1"),
        ("a:tween({ opacity = 0 }, -1)", "can't take -1 seconds"),
        ("a:play('fdae')", "did you mean `fade`?"),
        ("a:timeline('fade').pause()", "write `a:pause(…)`"),
        ("a:timeline('fade').playing = true", "can't be written"),
        ("a:timeline('fade'):wait()", "only in a coroutine"),
    ] {
        assert_has(&test.failure(code), message);
    }
    assert_eq!(test.ui.update(1.0).draws().len(), 1);
    assert_eq!(test.number("a", "opacity"), 1.0);
}

#[test]
fn cues_and_scripts_ask_for_sounds_and_run_code() {
    let mut test = open(
        r#"<Button id="b" size="40 40" sound-click="tick">
             <Timeline play-on="click" on-finish="ui.sound('end of ' .. self.id)">
               <Cue at="0.1s" name="hit" sound="thud" on-cue="ui.sound(event.cue)"/>
             </Timeline>
           </Button>"#,
    );
    test.click("b");
    test.wait(0.2);
    let names: Vec<_> = test.ui.take_sounds().into_iter().map(|sound| sound.name).collect();
    assert_eq!(names, ["tick", "thud", "hit", "end of b"]);
}

#[test]
fn plates_are_placed_and_sorted_by_depth() {
    let mut test = open(
        r#"<Panel><Panel id="a" size="40 40" background="red"/><Panel id="b" size="40 40" background="blue"/></Panel>"#,
    );
    for (depths, color) in [("1, 2", [255, 0, 0, 255]), ("3, 2", [0, 0, 255, 255])] {
        test.lua(&format!("ui.place({{ ui.find('a'), ui.find('b') }}, {{ 100, 100, 110, 110 }}, {{ {depths} }})"));
        test.frame();
        assert_eq!(test.pixel(120, 120), color);
    }
    assert_has(&test.failure("ui.place({ ui.find('a') }, { 1, 1 }, {})"), "no depth for widget #1");
}
