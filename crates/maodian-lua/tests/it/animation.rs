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

#[test]
fn a_wait_ends_however_its_animation_does() {
    let (tween, timeline) = ("a:tween({ opacity = 0 }, 1)", "a:play('fade')");
    for (start, interruption, finished) in [
        (tween, "", true),
        (tween, "t:finish()", true),
        (tween, "t:pause() ui.after(0.2, function() t:resume() end)", true),
        (tween, "t:stop()", false),
        (tween, "t:play()", false),
        (tween, "a:stop_animations()", false),
        (tween, "a:tween({ opacity = 1 }, 1)", false),
        (tween, "a:play('fade')", false),
        (tween, "a:remove()", false),
        (timeline, "t:stop()", false),
        (timeline, "t:play_backwards()", false),
        (timeline, "a:remove()", false),
        ("ui.timeline('held')", "ui.data.held = false", false),
    ] {
        let mut test = open(&format!(
            r#"{BOX}<Panel><Timeline name="held" play-while="{{held}}"><Track property="rotate" to="9" duration="9s"/></Timeline></Panel>
               <Script>ui.data.held = true</Script>"#
        ));
        test.lua(&format!("ends = {{}} t = {start} coroutine.wrap(function() table.insert(ends, t:wait()) end)()"));
        test.wait(0.2);
        test.lua(&format!("do {interruption} end"));
        test.wait(2.0);
        assert_eq!(test.lua("ends"), Value::list([finished]), "{start} {interruption}");
    }
}

#[test]
fn a_wait_that_the_script_cut_short_does_not_end_the_next() {
    let mut test = open("");
    test.lua("local co = coroutine.create(function() ui.wait(0.1) ui.wait(1) done = true end) coroutine.resume(co) coroutine.resume(co)");
    test.wait(0.5);
    assert!(test.lua("done").is_nil());
    test.wait(0.6);
    assert_eq!(test.lua("done"), true.into());
}

#[test]
fn an_entrance_undoes_a_fade_out() {
    let (fade, show) = ("a:tween({ opacity = 0 }, 0.1)", "a.visible = true");
    for (timeline, track, exit, entrance) in [
        ("autoplay='true'", "from='0'", fade, show),
        ("autoplay='true'", "from='0' to='0.8'", fade, show),
        ("autoplay='true' end='revert'", "from='0' to='0.8'", fade, show),
        ("autoplay='true'", "from='0.2'", "local t = a:tween({ opacity = 0 }, 1) t.time = 0.9 t:stop()", show),
        ("autoplay='true'", "from='0'", "a:play('out')", show),
        ("", "from='0'", fade, "a.visible = true a:play('in')"),
        ("", "from='0'", fade, "a.visible = true a:tween({}, 0.1, { from = { opacity = 0 } })"),
    ] {
        let mut test = open(&format!(
            "<Dialog id='a' opacity='0.8'>
               <Timeline name='in' {timeline}><Track property='opacity' {track} duration='0.1s'/></Timeline>
               <Timeline name='out'><Track property='opacity' to='0' duration='0.1s'/></Timeline>
             </Dialog><Script>a = ui.find('a')</Script>"
        ));
        for step in [exit, "a.visible = false", entrance].repeat(2) {
            test.wait(0.3);
            test.lua(&format!("do {step} end"));
        }
        test.wait(0.3);
        assert_eq!(rounded(test.number("a", "opacity")), 0.8, "{timeline} {track} {exit} {entrance}");
    }
}

#[test]
fn other_timelines_come_back_to_where_a_tween_left_the_widget() {
    let mut test = open(
        "<Panel id='a'><Timeline name='pop'><Track property='rotate' from='45' duration='0.1s'/></Timeline></Panel>",
    );
    test.lua("t = ui.find('a'):tween({ rotate = 10 }, 0.1):on_finish(function() ui.play('pop') end)");
    test.wait(0.5);
    assert_eq!(test.number("a", "rotate"), 10.0);
}
