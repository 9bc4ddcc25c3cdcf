//! Tracks along a path, and shakes.

use maodian_core::Vec2;
use maodian_testing::Harness;

use crate::{harness, open};

fn playing(tracks: &str) -> Harness {
    open(&format!(
        r#"<Panel id="it" pos="100 100" size="10 10"><Timeline autoplay="true" easing="linear">{tracks}</Timeline></Panel>"#
    ))
}

fn offset_after(test: &mut Harness, seconds: f64) -> Vec2 {
    test.ui.update(seconds);
    test.ui.transform(test.find("it")).unwrap().offset - Vec2::splat(100.0)
}

#[test]
fn a_path_is_followed_at_even_speed_and_can_turn_the_widget() {
    let mut test = playing(r#"<Track path="M0 0 h30 v90" duration="1.2s" orient="true"/>"#);
    assert_eq!((offset_after(&mut test, 0.2), test.number("it", "rotate")), (Vec2::new(20.0, 0.0), 0.0));
    assert_eq!((offset_after(&mut test, 0.4), test.number("it", "rotate").round()), (Vec2::new(30.0, 30.0), 90.0));
    assert_eq!(offset_after(&mut test, 5.0), Vec2::new(30.0, 90.0));
    assert_eq!(test.ui.sleep_time(), None);
}

#[test]
fn a_closed_path_moves_although_it_ends_where_it_starts() {
    let mut test = playing(r#"<Track property="pos" path="M100 100 h40 v40 h-40 z" duration="1s"/>"#);
    assert_eq!(test.ui.sleep_time(), Some(0.0));
    assert_eq!(offset_after(&mut test, 0.5), Vec2::splat(40.0));
}

#[test]
fn keys_are_fractions_of_a_bound_path() {
    let mut test = harness();
    test.ui.set_data("way", "M0 0 H100").unwrap();
    test.open(
        r#"<Panel id="it" pos="100 100" size="10 10"><Timeline autoplay="true" easing="linear"><Track path="{way}">
           <Key at="0" value="1"/><Key at="1s" value="50%"/><Key at="2s" value="0.5"/></Track></Timeline></Panel>"#,
    );
    assert_eq!([0.5, 1.0].map(|seconds| offset_after(&mut test, seconds).x), [75.0, 50.0]);
}

#[test]
fn a_shake_dies_away_around_the_value_that_it_found() {
    let mut test =
        playing(r#"<Track property="translate" to="50 0" duration="0"/><Track shake="12 0" duration="1s"/>"#);
    let offsets: Vec<Vec2> = (0..62).map(|_| offset_after(&mut test, 1.0 / 60.0) - Vec2::new(50.0, 0.0)).collect();
    assert!(offsets.iter().all(|offset| offset.x.abs() <= 12.0 && offset.y == 0.0), "{offsets:?}");
    assert!(offsets[..20].iter().any(|it| it.x > 6.0) && offsets[..20].iter().any(|it| it.x < -6.0), "{offsets:?}");
    assert!(offsets[50..].iter().all(|offset| offset.x.abs() <= 2.0) && offsets[61] == Vec2::ZERO, "{offsets:?}");
}

#[test]
fn faulty_courses_are_errors() {
    for (track, expected) in [
        (r#"<Track path="M0 0 L" duration="1s"/>"#, "SVG path data"),
        (r#"<Track path="M0 0 h9"/>"#, "duration"),
        (r#"<Track path="M0 0 h9" shake="2" duration="1s"/>"#, "not both"),
        (r#"<Track path="M0 0 h9" property="opacity" duration="1s"/>"#, "opacity"),
    ] {
        let xml = format!("<Layout><Panel><Timeline>{track}</Timeline></Panel></Layout>");
        let error = harness().ui.open_text("main.xml", &xml).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
