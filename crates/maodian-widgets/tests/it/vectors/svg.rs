use std::f32::consts::PI;

use maodian_testing::Harness;

use super::{assert_area, soft_pixels};
use crate::harness;

fn with_disc(xml: &str) -> Harness {
    let mut test = harness();
    test.file(
        "disc.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 12 12"><circle cx="6" cy="6" r="6" fill="red"/></svg>"#,
    );
    test.open(xml);
    test
}

#[test]
fn it_is_sharp_at_any_size_and_scale() {
    let mut test = with_disc(r#"<Image id="i" src="disc.svg"/>"#);
    assert_eq!(test.rect("i"), [0.0, 0.0, 12.0, 12.0]);
    test.set("i", "size", "200 100");
    assert_area(&mut test, PI * 5000.0);
    assert!(soft_pixels(&test.render(), 40) <= 4);
    test.ui.set_device_scale(2.0);
    assert!(soft_pixels(&test.render(), 80) <= 4);

    let mut zoomed = with_disc(r#"<Panel size="12 12" scale="20"><Panel background="disc.svg"/></Panel>"#);
    zoomed.wait(1.0);
    assert!(soft_pixels(&zoomed.render(), 90) <= 4);
}

#[test]
fn a_replaced_file_is_drawn_after_a_reload() {
    let mut test = with_disc(r#"<Image src="disc.svg" size="20 20"/>"#);
    test.file(
        "disc.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"><path d="M0 0h2v1H0"/></svg>"#,
    );
    test.ui.reload_images();
    assert_area(&mut test, 200.0);
}

#[test]
fn one_that_keeps_growing_does_not_fill_the_atlas() {
    let mut test = with_disc(r#"<Image id="i" src="disc.svg" size="200 200"/>"#);
    for side in 200..300 {
        test.set("i", "size", [side as f32; 2]);
        test.frame();
    }
    assert!(test.stats().texture_bytes <= 2048 * 2048 * 4, "it keeps to one page: {:?}", test.stats());
}
