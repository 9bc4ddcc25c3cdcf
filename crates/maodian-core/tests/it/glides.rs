//! Animations give the same values whether they glide from key to key or, as those of hidden widgets are, are stepped
//! in every frame.

use fastrand::Rng;
use maodian_core::{Easing, Tween, Value};
use maodian_testing::Harness;

use crate::open;

const VALUES: [(&str, [&str; 3]); 6] = [
    ("opacity", ["0", "0.4", "1"]),
    ("translate", ["0 0", "30 -70", "50% 4"]),
    ("rotate", ["0", "45", "-200"]),
    ("background", ["red", "#0f08", "navy"]),
    ("width", ["10", "50%", "90"]),
    ("hit", ["none", "self", "children"]),
];
const EASINGS: [&str; 5] = ["linear", "ease", "out-back", "steps(3)", "step"];
const WIDGETS: [&str; 2] = ["a", "b"];
const TIMELINES: usize = 3;

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn track(rng: &mut Rng) -> String {
    let (property, values) = pick(rng, &VALUES);
    let target = pick(rng, &WIDGETS);
    let mut at = 0;
    let key = |_| {
        at += pick(rng, &[50, 100, 330]);
        format!(r#"<Key at="{at}ms" value="{}" easing="{}"/>"#, pick(rng, &values), pick(rng, &EASINGS))
    };
    format!(r#"<Track target="{target}" property="{property}">{}</Track>"#, (0..3).map(key).collect::<String>())
}

fn timeline(rng: &mut Rng, number: usize) -> String {
    let options =
        pick(rng, &["", r#"loop="2""#, r#"ping-pong="true""#, r#"delay="0.1s" speed="2""#, r#"end="revert""#]);
    let cue = pick(rng, &["", r#"<Cue at="0" name="first"/>"#, r#"<Cue at="120ms" name="later"/>"#]);
    format!(r#"<Timeline name="t{number}" {options}>{}{}{cue}</Timeline>"#, track(rng), track(rng))
}

/// Does something to the animations, and lets some time pass.
fn play_a_frame(test: &mut Harness, rng: &mut Rng) {
    let timeline = test.ui.timeline(test.find("owner"), &format!("t{}", rng.usize(..TIMELINES))).unwrap();
    match rng.u8(..40) {
        0..3 => test.ui.play(timeline).unwrap(),
        3 => test.ui.play_backwards(timeline).unwrap(),
        4 => test.ui.pause(timeline),
        5 | 6 => test.ui.resume(timeline),
        7 => test.ui.seek(timeline, rng.f64() * 0.5).unwrap(),
        8 => test.ui.set_speed(timeline, pick(rng, &[0.5, 1.0, 3.0])).unwrap(),
        9 => test.ui.stop(timeline),
        10 | 11 => {
            let (property, values) = pick(rng, &VALUES);
            let easing = Easing::parse(pick(rng, &EASINGS)).unwrap();
            let tween = Tween::new(0.3).to(property, pick(rng, &values)).easing(easing).delay(pick(rng, &[0.0, 0.05]));
            test.ui.tween(test.find(pick(rng, &WIDGETS)), tween).unwrap();
        }
        _ => {}
    }
    test.ui.update(pick(rng, &[0.0, 1.0 / 60.0, 1.0 / 60.0, 0.05, 0.13]));
}

fn values(test: &mut Harness) -> Vec<Value> {
    let properties = WIDGETS.into_iter().flat_map(|widget| VALUES.map(|(property, _)| (widget, property)));
    properties.map(|(widget, property)| test.value(widget, property)).collect()
}

#[test]
fn random_animations_glide_as_they_step() {
    let mut changes = 0;
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let timelines: String = (0..TIMELINES).map(|number| timeline(&mut rng, number)).collect();
        let widgets = r#"<Panel id="a" size="9 9" background="white"/><Panel id="b" size="9 9"/>"#;
        let mut runs = [true, false].map(|is_visible| {
            let mut test = open(&format!(r#"<Panel id="owner" visible="{is_visible}">{widgets}{timelines}</Panel>"#));
            let events = test.record("owner", &["cue", "finish"]);
            (test, events, rng.clone())
        });
        let mut before = Vec::new();
        for frame in 0..100 {
            let [glided, stepped] = runs.each_mut().map(|(test, events, rng)| {
                play_a_frame(test, rng);
                let mut events = events.take_names();
                events.sort();
                (values(test), events)
            });
            assert_eq!(glided, stepped, "seed {seed}, frame {frame}: {timelines}");
            changes += usize::from(std::mem::replace(&mut before, glided.0) != before);
        }
    }
    assert!(changes > 1000, "{changes}");
}

#[test]
fn a_glide_keeps_the_game_awake_until_its_widget_is_hidden() {
    let mut test = open(
        r#"<Panel id="a" size="9 9"><Timeline autoplay="true" loop="true"><Track property="rotate" to="90" duration="9s"/></Timeline></Panel>"#,
    );
    test.wait(1.0);
    assert_eq!(test.ui.sleep_time(), Some(0.0));
    test.set("a", "visible", false);
    test.wait(1.0);
    assert_eq!(test.ui.sleep_time(), None);
}
