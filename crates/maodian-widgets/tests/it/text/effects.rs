//! Outlines and shadows.

use super::*;

type Pixels = Vec<[u8; 4]>;

fn drawn(xml: &str) -> Pixels {
    screen(&mut open(&format!(r##"<Panel size="100% 100%" background="#607080"/>{xml}"##)))
}

/// How many pixels differ by more than `slack` in a channel.
fn differing(one: &Pixels, other: &Pixels, slack: u8) -> usize {
    let differs = |(one, other): &(&[u8; 4], &[u8; 4])| (0..3).any(|at| one[at].abs_diff(other[at]) > slack);
    one.iter().zip(other).filter(differs).count()
}

/// What a picture would be if it were faded to a half as a whole.
fn half_faded(opaque: &Pixels) -> Pixels {
    let background = opaque[opaque.len() - 1];
    let mean = |pixel: &[u8; 4]| std::array::from_fn(|at| pixel[at].midpoint(background[at]));
    opaque.iter().map(mean).collect()
}

const LOOK: &str = r#"pos="20 20" font-size="40" bold="true" line-height="0.9" outline="5 black""#;

#[test]
fn faded_text_looks_as_if_it_were_faded_as_a_whole() {
    for widget in [
        r#"Label text="-1288 jig&#10;一二""#,
        r#"Label text="-1288" shadow="4 6 2 navy""#,
        r#"Label text="-1288" scale="1.5""#,
        r#"RichText markup="jig[outline=5 red]gy[/outline]p&#10;ace" text-shadow="3 3 navy""#,
        r#"Edit multiline="true" size="300 120" background="none" border="none" text="jiggy&#10;ace""#,
    ] {
        let expected = half_faded(&drawn(&format!(r#"<{widget} {LOOK} color="white"/>"#)));
        for faded in [
            format!(r#"<{widget} {LOOK} color="white" opacity="0.5"/>"#),
            format!(r##"<{widget} {LOOK} color="#ffffff80"/>"##),
            format!(r#"<Panel opacity="0.5"><{widget} {LOOK} color="white"/></Panel>"#),
        ] {
            assert_eq!(differing(&drawn(&faded), &expected, 24), 0, "{faded}");
        }
    }
}

#[test]
fn invisible_letters_have_no_outline_or_shadow() {
    let expected = drawn(&format!(r#"<RichText {LOOK} text-shadow="3 3 navy" markup="Wolf"/>"#));
    let markup = "Wolf [color=#ffffff00]den[/color]";
    let hidden = drawn(&format!(r#"<RichText {LOOK} text-shadow="3 3 navy" markup="{markup}"/>"#));
    assert!(hidden == expected);
    assert!(drawn(&format!(r#"<Label {LOOK} shadow="3 3 navy" color="transparent" text="Wolf"/>"#)) == drawn(""));
}

#[test]
fn text_follows_the_fade_of_a_window_that_is_not_painted_again_for_it() {
    let window = |opacity: f32| {
        let crowd = r#"<Panel size="2 2" background="red"/>"#.repeat(300);
        open(&format!(r#"<Panel id="w" opacity="{opacity}">{crowd}<Label {LOOK} text="-1288"/></Panel>"#))
    };
    let mut h = window(1.0);
    for (opacity, painted) in [(0.8, 1), (0.5, 0), (1.0, 1)] {
        h.set("w", "opacity", opacity);
        assert_eq!(h.frame().painted, painted);
        assert!(screen(&mut h) == screen(&mut window(opacity)), "{opacity}");
    }
}

#[test]
fn no_outline_covers_a_letter_of_another_paragraph() {
    let label = drawn(&format!(r#"<Label {LOOK} color="white" shadow="0 -9 navy" text="jiggy&#10;Wolf"/>"#));
    let rest = format!(r#"{LOOK} color="white" text-shadow="0 -9 navy" padding="0" background="none" border="none""#);
    assert_eq!(differing(&drawn(&format!(r#"<RichText {rest} markup="jiggy&#10;Wolf"/>"#)), &label, 1), 0);
    let edit = format!(r#"<Edit {rest} multiline="true" size="300 120" text="jiggy&#10;Wolf"/>"#);
    assert_eq!(differing(&drawn(&edit), &label, 1), 0);
}

#[test]
fn overflowing_text_keeps_its_outline_on_the_sides_where_it_is_not_cut() {
    let long = "Wolves are at the gate of the town";
    let lines = "Wolves&#10;".repeat(9);
    for (widget, more) in [
        (r#"Label wrap="false" text"#, long),
        (r#"Label vertical-align="top" text"#, &lines),
        ("RichText markup", &lines),
        (r#"RichText wrap="false" markup"#, long),
        (r#"Edit padding="0" background="none" border="none" text"#, long),
        (r#"Edit padding="0" background="none" border="none" multiline="true" text"#, &lines),
    ] {
        let [mut fitting, mut overflowing] = ["Wolves", more].map(|text| {
            open(&format!(r#"<{widget}="{text}" pos="20 20" size="150 60" font-size="24" outline="9 black"/>"#))
        });
        assert!(crop(&mut fitting, [0, 0, 20, 38]) == crop(&mut overflowing, [0, 0, 20, 38]), "{widget}");
        assert!(crop(&mut fitting, [0, 0, 60, 20]) == crop(&mut overflowing, [0, 0, 60, 20]), "{widget}");
        let beyond = if more == long { [170, 0, 100, 100] } else { [0, 80, 200, 100] };
        assert!(crop(&mut overflowing, beyond).iter().all(|pixel| pixel[3] == 0), "{widget}");
    }
}

#[test]
fn scrolled_text_is_cut_where_it_left_the_view() {
    let lines = "Wolves&#10;".repeat(8) + "jiggy";
    let mut h = open(&format!(r#"<RichText id="e" pos="20 20" size="150 60" outline="9 black" markup="{lines}"/>"#));
    let mut has_ink_above_and_below = |offset: f64| {
        h.set("e", "scroll-y", offset);
        h.frame();
        [[0, 0, 200, 20], [0, 80, 200, 20]].map(|area| crop(&mut h, area).iter().any(|pixel| pixel[3] > 0))
    };
    assert_eq!([0.0, 30.0, 999.0].map(&mut has_ink_above_and_below), [[true, false], [false; 2], [false, true]]);
}
