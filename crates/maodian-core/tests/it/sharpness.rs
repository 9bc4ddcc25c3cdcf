//! Scaled widgets are rasterised for their size on the screen, once they are at rest.

use maodian_testing::{Canvas, Harness};

use crate::open;

/// The share of the drawn pixels that are neither clear nor solid.
fn blur(picture: &Canvas) -> f32 {
    let alphas = || picture.pixels.chunks(4).map(|pixel| pixel[3]).filter(|alpha| *alpha > 8);
    alphas().filter(|alpha| *alpha < 247).count() as f32 / alphas().count() as f32
}

/// A window with enough children to be drawn from a buffer of its own once it changes.
fn window(content: &str) -> Harness {
    let filler = r#"<Panel size="1 1"/>"#.repeat(70);
    open(&format!(r#"<Panel id="window" size="120 90">{content}{filler}</Panel>"#))
}

#[test]
fn a_letter_that_is_scaled_from_the_start_is_that_of_the_larger_font() {
    for look in ["", r#"text-fill="linear-gradient(red, red)""#, r#"opacity="0.5""#] {
        let label = |size: u32, scale: u32| {
            let [outline, blur] = [size / 16, size / 8];
            let effects = format!(r#"outline="{outline} blue" shadow="{outline} 0 {blur} lime" {look}"#);
            let attributes = format!(r#"font-size="{size}" line-height="2" scale="{scale}" {effects}"#);
            let picture = open(&format!(r#"<Label pos="20 20" text="g" {attributes}/>"#)).render();
            // The baselines may be a pixel apart.
            picture.pixels.chunks(400 * 4).filter(|row| row.iter().any(|byte| *byte > 0)).collect::<Vec<_>>().concat()
        };
        let (scaled, large) = (label(16, 3), label(48, 1));
        assert!(scaled.len() == large.len() && scaled.iter().zip(large).all(|(a, b)| a.abs_diff(b) <= 2), "{look}");
    }
}

#[test]
fn nothing_is_rasterised_while_a_scale_changes_and_only_what_needs_it_afterwards() {
    for content in [r#"<Label pos="3 3" text="Hill"/>"#, r#"<Panel size="30 30" radius="15" border="2 red"/>"#] {
        let mut test = window(content);
        test.set("window", "scale", 1.1);
        test.frame();
        for step in 1..=20 {
            test.set("window", "scale", 1.0 + f64::from(step) / 10.0);
            let stats = test.frame();
            assert_eq!((stats.uploaded_bytes, stats.painted), (0, 0), "{content}");
        }
        let moving = blur(&test.render());
        let wait = test.ui.sleep_time().expect("a frame is due for when it is at rest");
        test.ui.update(wait);
        assert_eq!((test.stats().painted, test.ui.sleep_time()), (1, None));
        assert!(blur(&test.render()) < moving * 0.7, "{content}");
    }
}

#[test]
fn text_that_moves_in_a_scaled_window_lands_on_the_screens_pixels_again() {
    let scaled = |position: &str| {
        let mut test = window(&format!(r#"<Label id="a" pos="{position}" text="Hill"/>"#));
        test.set("window", "scale", 1.5);
        test.wait(0.2);
        test
    };
    let mut moved = scaled("2 2");
    moved.set("a", "pos", "5 5");
    moved.wait(0.2);
    assert!(moved.render().pixels == scaled("5 5").render().pixels);
    moved.set("window", "pos", "7 9");
    assert_eq!((moved.frame().painted, moved.ui.sleep_time()), (0, None), "a move by whole pixels changes nothing");
}

#[test]
fn a_zoomed_view_is_sharp_at_rest_and_pans_without_painting() {
    let content = r#"<Panel size="600 600"><Label pos="110 110" text="Hill"/></Panel>"#;
    let mut test = open(&format!(
        r#"<ScrollView id="map" size="380 280" max-zoom="3" scroll-bars="never">{content}</ScrollView>"#
    ));
    test.set("map", "zoom", 2.5);
    test.frame();
    let zooming = blur(&test.render());
    test.wait(2.0);
    let at_rest = blur(&test.render());
    assert!(at_rest < zooming * 0.8, "{at_rest} {zooming}");
    let offset = test.number("map", "scroll-x");
    test.set("map", "scroll-x", offset + 7.0);
    test.frame();
    assert!((0..20).all(|_| test.frame().painted == 0));
}

#[test]
fn a_pin_that_undoes_its_parents_scale_keeps_its_glyphs() {
    let mut test = open(r#"<Panel id="map" scale="2"><Label id="pin" text="Inn" scale="0.5"/></Panel>"#);
    let mut uploads = Vec::new();
    for zoom in [2.5, 3.0, 4.0] {
        test.set("map", "scale", zoom);
        test.set("pin", "scale", 1.0 / zoom);
        uploads.push(test.frame().uploaded_bytes);
    }
    assert!(uploads.iter().all(|bytes| *bytes <= 4 * size_of::<maodian_draw::Quad>()), "{uploads:?}");
}

#[test]
fn what_grows_from_a_small_size_is_not_drawn_with_the_pixels_of_that_size() {
    let [grown, shrunk] = [0.2, 1.0].map(|scale| {
        let mut test = open(&format!(r#"<Label id="a" text="Hill" font-size="40" scale="{scale}"/>"#));
        test.set("a", "scale", 0.9);
        test.render()
    });
    assert!(grown.pixels == shrunk.pixels);
}
