use maodian_testing::Harness;

use super::{open, samples};

fn turning(attributes: &str) -> Harness {
    open(&format!(
        r#"<Panel id="a" size="40 40" background="red"><Timeline name="t" easing="linear" {attributes}>
             <Track property="rotate"><Key at="0" value="0"/><Key at="1s" value="100"/><Key at="2s" value="50" easing="step"/></Track>
           </Timeline></Panel>"#
    ))
}

fn play(test: &mut Harness, name: &str) {
    let timeline = test.ui.timeline(test.find("a"), name).unwrap();
    test.ui.play(timeline).unwrap();
}

#[test]
fn keys_loops_and_ends() {
    for (attributes, angles) in [
        ("", [50.0, 100.0, 50.0, 50.0, 50.0]),
        (r#"end="revert""#, [50.0, 100.0, 0.0, 0.0, 0.0]),
        (r#"loop="2""#, [50.0, 100.0, 50.0, 100.0, 50.0]),
        (r#"ping-pong="true""#, [50.0, 100.0, 100.0, 50.0, 0.0]),
        (r#"delay="1s" speed="0.5""#, [0.0, 0.0, 25.0, 75.0, 100.0]),
    ] {
        let mut test = turning(attributes);
        play(&mut test, "t");
        assert_eq!(samples(&mut test, "rotate", [0.5, 1.0, 1.0, 1.0, 1.0]), angles, "{attributes}");
    }
}

#[test]
fn the_host_sleeps_while_nothing_moves() {
    let mut test = turning(r#"autoplay="true" loop="true""#);
    test.ui.update(1.25);
    assert!((test.ui.sleep_time().unwrap() - 0.75).abs() < 1e-6);
    test.set("a", "visible", false);
    test.wait(1.0);
    assert_eq!(test.ui.sleep_time(), None);
    test.set("a", "visible", true);
    assert_eq!(samples(&mut test, "rotate", [0.0, 0.25]), [0.0, 25.0]);
}

#[test]
fn data_starts_and_stops_it() {
    let mut test = turning(r#"play-while="{hp &lt; 10}" loop="true""#);
    for (hp, angle) in [(50, 0.0), (5, 25.0), (4, 50.0), (50, 0.0)] {
        test.ui.set_data("hp", hp).unwrap();
        assert_eq!(samples(&mut test, "rotate", [0.0, 0.25])[1], angle);
    }
}

#[test]
fn a_chain_loses_no_time_and_tells_of_each_step() {
    let mut test = open(
        r#"<Panel id="a" size="40 40">
             <Timeline name="one" next="two" duration="1s"><Cue at="0.5s" name="half"/></Timeline>
             <Timeline name="two" easing="linear"><Track property="rotate" to="100" duration="1s"/></Timeline>
           </Panel>"#,
    );
    let events = test.record("a", &["cue", "finish"]);
    play(&mut test, "one");
    assert_eq!(samples(&mut test, "rotate", [1.25, 1.0]), [25.0, 100.0]);
    assert_eq!(events.take_names(), ["cue", "finish", "finish"]);
}

#[test]
fn empty_timelines_that_play_each_other_do_not_hang() {
    let mut test = open(r#"<Panel id="a"><Timeline name="t" autoplay="true" next="t"/></Panel>"#);
    let events = test.record("a", &["finish"]);
    test.wait(0.1);
    assert_eq!(events.take().len(), 6);
}

#[test]
fn each_instance_has_its_own() {
    let mut test = open(
        r#"<Component name="Badge" turn="90"><Button size="40 40"><Panel id="dot"/>
             <Timeline play-on="click"><Track target="dot" property="rotate" to="{turn}" duration="0.1s"/></Timeline>
           </Button></Component>
           <Badge id="a" turn="45"/><Badge id="b" pos="50 0"/>"#,
    );
    test.click("a");
    test.wait(0.2);
    assert_eq!([test.number("a/dot", "rotate"), test.number("b/dot", "rotate")], [45.0, 0.0]);
}

#[test]
fn faults_are_found_on_loading() {
    let mut test = open("");
    for (inside, message) in [
        (r#"<Timeline><Track property="opacty" to="0" duration="1s"/></Timeline>"#, "did you mean `opacity`?"),
        (r#"<Timeline><Track target="b" property="z" to="0" duration="1s"/></Timeline>"#, "no widget has the id `b`"),
        (r#"<Timeline><Track property="opacity" to="lots" duration="1s"/></Timeline>"#, "invalid `opacity`"),
        (r#"<Timeline><Track property="z"><Key at="1s"/><Key at="0"/></Track></Timeline>"#, "earlier than"),
        (r#"<Timeline next="gone"/>"#, "there is no timeline `gone`"),
        (r#"<Timeline loop="0"/>"#, "invalid `loop`"),
        (r#"<Timeline play-on="clik"/>"#, "did you mean `click`?"),
    ] {
        let faults = test.ui.check_text("a.xml", &format!("<Layout><Panel>{inside}</Panel></Layout>")).to_string();
        assert!(faults.contains(message), "{inside}: {faults}");
    }
}
