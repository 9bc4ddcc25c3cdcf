use maodian_testing::Harness;

use super::{RED, area, assert_area};
use crate::{harness, open};

const FOUNTAIN: &str = r#"<Particles id="p" pos="200 200" size="40 10" rate="200" burst="20" burst-interval="0.3s"
    life="0.5s 1s" speed="100 200" spread="60" gravity="0 200" drag="0.5" spin="90" size-curve="0 1 0.5" seed="3"/>"#;

fn count(test: &mut Harness) -> f64 {
    test.number("p", "count")
}

#[test]
fn a_seed_gives_the_same_picture_at_any_frame_rate() {
    let after_frames = |xml: &str, frames: u32| {
        let mut test = open(xml);
        for _ in 0..frames {
            test.ui.update(1.25 / f64::from(frames));
        }
        (count(&mut test), test.render())
    };
    let (smooth_count, smooth) = after_frames(FOUNTAIN, 75);
    let differing = |other: &maodian_testing::Canvas| {
        other.pixels.iter().zip(&smooth.pixels).filter(|(a, b)| a.abs_diff(**b) > 12).count()
    };
    assert!(area(&smooth) > 300.0);
    for frames in [1, 20] {
        let (count, picture) = after_frames(FOUNTAIN, frames);
        assert_eq!(count, smooth_count);
        assert!(differing(&picture) < 200, "{} channels differ", differing(&picture));
    }
    assert!(differing(&after_frames(&FOUNTAIN.replace(r#"seed="3""#, r#"seed="4""#), 75).1) > 2000);
}

#[test]
fn a_particle_follows_its_forces_and_curves() {
    let mut test = harness();
    test.image("white.png", [4, 2], |_, _| [255; 4]);
    test.open(
        r#"<Particles src="white.png" pos="50 50" burst="1" life="2s" angle="90" spread="0" speed="100" gravity="0 200"
           particle-size="20" size-curve="1 3" color-curve="blue red red"/>"#,
    );
    test.ui.update(1.0);
    assert_eq!(test.pixel(150, 150), RED);
    assert_area(&mut test, 40.0 * 20.0);
}

#[test]
fn five_thousand_take_one_draw_and_paint_one_widget() {
    let mut test =
        open(r#"<Panel background="navy"/><Particles id="p" size="100% 100%" rate="2500" life="2s" prewarm="2s"/>"#);
    test.wait(0.2);
    let stats = test.frame();
    assert!((count(&mut test) - 5000.0).abs() <= 1.0);
    assert_eq!((stats.draw_calls, stats.painted, stats.laid_out), (1, 1, 0));
}

#[test]
fn a_finished_or_hidden_emitter_costs_nothing() {
    let mut test = open(r#"<Panel id="window"><Particles id="p" rate="100" duration="0.2s" life="0.2s"/></Panel>"#);
    let events = test.record("p", &["finish"]);
    test.wait(0.5);
    assert_eq!((events.take_names().len(), count(&mut test)), (1, 0.0));
    assert_eq!((test.frame().painted, test.ui.sleep_time()), (0, None));

    test.call("p", "restart", &[]);
    test.wait(0.1);
    assert!(count(&mut test) > 5.0);
    test.set("window", "visible", false);
    test.wait(0.05);
    assert_eq!((test.frame().painted, test.ui.sleep_time(), count(&mut test)), (0, None, 0.0));
    test.set("window", "visible", true);
    test.wait(0.1);
    assert!(count(&mut test) > 5.0);
}

#[test]
fn a_slow_emitter_sleeps_between_particles() {
    let test = open(r#"<Particles rate="0.5" life="0.1s"/>"#);
    assert!(test.ui.sleep_time().is_some_and(|seconds| (1.9..=2.0).contains(&seconds)));
}

#[test]
fn calls_emit_bursts_up_to_the_limits() {
    let mut test = open(r#"<Particles id="p" playing="false" speed="0" max-count="50"/>"#);
    test.call("p", "spawn", &[30.into(), 100.into(), 80.into()]);
    assert_eq!((count(&mut test), test.pixel(100, 80)), (30.0, [255; 4]));
    test.call("p", "spawn", &[30.into()]);
    assert_eq!(count(&mut test), 50.0);
    let refused = test.ui.call(test.find("p"), "spawn", &[1_000_000.into()]).unwrap_err();
    assert!(refused.to_string().contains("limit of 100000 particles"));
    test.call("p", "clear", &[]);
    assert_area(&mut test, 0.0);
}

#[test]
fn a_trail_stays_behind() {
    let mut test = open(r#"<Particles id="p" pos="50 50" burst="5" speed="0" life="9s" trail="true"/>"#);
    test.set("p", "translate", "100 0");
    test.frame();
    assert_eq!([test.pixel(50, 50)[3], test.pixel(150, 50)[3]], [255, 0]);
}

#[test]
fn absurd_numbers_stay_within_the_count() {
    let mut test = open(
        r#"<Particles id="p" rate="1e15" burst="500" burst-interval="0.000001" life="0 1e9" prewarm="1e12" speed="1e15"
           drag="1e15" swirl="1e15" max-count="500"/>"#,
    );
    test.ui.update(1e9);
    assert!(count(&mut test) <= 500.0);
}

#[test]
fn a_burst_that_a_timeline_holds_back_fires_once_at_each_showing() {
    let mut test = open(
        r#"<Panel id="card"><Particles id="p" burst="20" life="5s"/>
           <Timeline autoplay="true"><Track target="p" property="playing">
             <Key at="0s" value="false"/><Key at="0.5s" value="true"/>
           </Track></Timeline></Panel>"#,
    );
    for _ in 0..2 {
        test.wait(0.2);
        assert_eq!(count(&mut test), 0.0);
        test.wait(0.5);
        assert_eq!(count(&mut test), 20.0);
        test.set("card", "visible", false);
        test.frame();
        test.set("card", "visible", true);
    }
}
