//! The atlas's growth, resources that UIs share, the low-memory signal and the report.

use maodian_core::text::test_font;
use maodian_core::{Function, Loading, MemoryKind, Resources, Value};
use maodian_testing::Harness;

use crate::{BLUE, GREEN, RED, open, stage};

const MIB: usize = 1 << 20;

/// Shows `count` different images of 200 pixels a side, each as a square of 10, in the panel `gallery`.
fn gallery(count: u32) -> Harness {
    let mut test = stage(400, 300, 1.0);
    let mut images = String::new();
    for number in 0..count {
        test.image(&format!("{number}.png"), [200, 200], |_, _| [number as u8, 255, 0, 255]);
        images += &format!(
            r#"<Panel id="p{number}" pos="{} 0" size="10 10" clip="true"><Image src="{number}.png"/></Panel>"#,
            number * 10
        );
    }
    test.open(&format!(r#"<Panel id="gallery">{images}</Panel><Label pos="0 100" text="Gold" color="red"/>"#));
    test
}

#[test]
fn the_atlas_starts_small_and_grows_as_one_texture() {
    assert_eq!(open(r#"<Label text="Gold"/>"#).stats().texture_bytes, MIB);
    for (count, mebibytes) in [(2, 1), (9, 4), (30, 16)] {
        let mut test = gallery(count);
        assert_eq!((test.stats().texture_bytes, test.stats().draw_calls), (mebibytes * MIB, 1), "{count}");
        let picture = test.render();
        for number in 0..count {
            assert_eq!(picture.pixel(number * 10 + 5, 5), [number as u8, 255, 0, 255]);
        }
    }
}

#[test]
fn what_was_drawn_before_the_atlas_grew_looks_the_same_after() {
    let mut test = open(r##"<Label text="Gold"/><Panel pos="0 40" size="60 30" radius="8" background="#38f"/>"##);
    let before = test.render();
    test.image("large.png", [700, 700], |_, _| BLUE);
    test.open(r#"<Image src="large.png" pos="0 200"/>"#);
    let after = test.render();
    assert_eq!((test.stats().texture_bytes, after.pixel(5, 205)), (4 * MIB, BLUE));
    assert!(before.pixels[..400 * 100 * 4] == after.pixels[..400 * 100 * 4]);
}

#[test]
fn low_memory_frees_what_is_not_shown_and_what_scripts_hide_for_it() {
    let mut test = gallery(30);
    let hidden: Vec<_> = (1..30).map(|number| test.find(&format!("p{number}"))).collect();
    let hide = Function::new(move |ui, _| {
        hidden.iter().try_for_each(|widget| ui.set(*widget, "visible", false)).map(|()| Value::Nil)
    });
    let scope = test.ui.host_scope().clone();
    test.ui.subscribe(&scope, "ui:low-memory", hide);
    let before = test.render();
    test.ui.low_memory();
    assert_eq!(test.ui.sleep_time(), Some(0.0));
    let after = test.render();
    assert_eq!(test.stats().texture_bytes, MIB);
    assert_eq!(test.ui.memory_report().total_of(MemoryKind::Image)[0], 202 * 202 * 4);
    assert_eq!(after.pixel(5, 5), GREEN);
    assert!(before.pixels[400 * 50 * 4..] == after.pixels[400 * 50 * 4..]);

    for number in 1..30 {
        test.set(format!("p{number}").as_str(), "visible", true);
    }
    assert!(test.render().pixels == before.pixels);
}

#[test]
fn the_report_names_each_asset_and_adds_up_to_the_textures() {
    let mut test = gallery(2);
    test.image("backdrop.png", [1100, 100], |_, _| RED).file("body.ttf", test_font());
    test.open(r#"<Image src="backdrop.png"/><Label font="body.ttf" text="a"/><Panel size="9 9" radius="4" background="red"/>"#);
    let report = test.ui.memory_report();
    let line = |name: &str| report.uses.iter().find(|line| line.name == name).map(|it| (it.kind, it.bytes));
    assert_eq!(line("backdrop.png"), Some((MemoryKind::Image, 1100 * 100 * 4)));
    assert_eq!(line("1.png"), Some((MemoryKind::Image, 202 * 202 * 4)));
    assert_eq!(line("body.ttf"), Some((MemoryKind::Font, test_font().as_ref().len())));
    let in_textures = [MemoryKind::Image, MemoryKind::Glyphs, MemoryKind::Shapes, MemoryKind::Spare];
    let on_device = in_textures.map(|kind| report.total_of(kind)[1]);
    assert!(!on_device.contains(&0), "{report}");
    assert_eq!(on_device.iter().sum::<usize>(), test.stats().texture_bytes);
    assert!(report.to_string().contains("       430        430  image backdrop.png\n"), "{report}");
}

/// A UI whose `art.png` has this colour.
fn sharing(resources: &Resources, color: [u8; 4], loading: Loading) -> Harness {
    let mut test = stage(400, 300, 1.0);
    test.ui.set_resources(resources.clone());
    test.ui.set_loading(loading);
    test.image("art.png", [1100, 100], |_, _| color).image("icon.png", [20, 20], |_, _| GREEN);
    test.file("body.ttf", test_font());
    test.open(
        r#"<Image src="art.png"/><Image src="icon.png" pos="0 100"/><Label font="body.ttf" text="Gold" pos="0 200"/>"#,
    );
    test.wait(0.2);
    test
}

#[test]
fn uis_that_share_hold_one_copy_of_what_is_equal_until_the_last_lets_go() {
    let resources = Resources::new();
    let first = sharing(&resources, RED, Loading::Immediate);
    let held_by_one = resources.bytes();
    assert!(held_by_one > 1100 * 100 * 4 + 22 * 22 * 4 + test_font().as_ref().len());

    let mut second = sharing(&resources, RED, Loading::Spread);
    assert_eq!(resources.bytes(), held_by_one);
    let mut other = sharing(&resources, BLUE, Loading::Immediate);
    assert_eq!(resources.bytes(), held_by_one + 1100 * 100 * 4);
    assert_eq!([second.pixel(5, 5), other.pixel(5, 5)], [RED, BLUE]);

    drop((first, other));
    assert_eq!((resources.bytes(), second.pixel(5, 105)), (held_by_one, GREEN));
    drop(second);
    assert_eq!(resources.bytes(), 0);
}

#[test]
fn a_ui_offers_what_it_had_loaded_before_it_shared() {
    let mut first = gallery(1);
    let resources = first.ui.resources();
    assert!(resources.bytes() > 202 * 202 * 4);
    first.set("gallery", "visible", false);
    first.frame();
    first.ui.low_memory();
    first.frame();
    assert!(resources.bytes() < 200 * 200);
}
