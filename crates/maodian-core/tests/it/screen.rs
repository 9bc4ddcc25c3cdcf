//! The scale, the safe area and the order of drawing.

use maodian_core::{Fit, MouseButton, Pointer, Sides};

use crate::{BLUE, GREEN, RED, open, stage};

#[test]
fn fit_picks_the_scale_and_the_screen_covers_the_window() {
    for (fit, scale) in
        [(Fit::None, 1.5), (Fit::Width, 4.0), (Fit::Height, 2.0), (Fit::Contain, 2.0), (Fit::Cover, 4.0)]
    {
        let mut test = stage(400, 200, 1.5);
        test.ui.set_fit(fit, [100.0, 100.0].into());
        test.open(r#"<Panel id="all"/><Button id="corner" side="bottom-right" size="20 20"/>"#);
        assert_eq!(test.ui.scale(), scale);
        assert_eq!(test.rect("all"), [0.0, 0.0, 400.0 / scale, 200.0 / scale]);
        for (inside, is_hit) in [(19.0, true), (21.0, false)] {
            let at = [400.0 - inside * scale, 200.0 - 10.0 * scale];
            assert_eq!(test.ui.pointer_down(Pointer::Mouse, at, MouseButton::Primary), is_hit, "{fit:?}");
            test.ui.pointer_up(Pointer::Mouse, at, MouseButton::Primary);
        }
    }
}

#[test]
fn text_is_rasterised_anew_at_each_scale() {
    let picture = |size: u32, scale| {
        let mut test = stage(200, 60, 1.0);
        test.open(&format!(r#"<Panel pos="0.3 0.3"><Label text="你好 Hamburg" font-size="{size}"/></Panel>"#));
        test.ui.set_device_scale(scale);
        test.render().pixels
    };
    assert!(picture(16, 1.25) == picture(20, 1.0));
}

#[test]
fn insets_are_of_the_window_and_go_through_the_scale() {
    let mut test = stage(800, 600, 2.0);
    test.open(r#"<Panel id="a" left="safe.left" top="safe.top" right="safe.right" bottom="keyboard.bottom"/>"#);
    test.ui.set_safe_insets(Sides { left: 40.0, top: 20.0, right: 0.0, bottom: 10.0 });
    assert_eq!(test.rect("a"), [20.0, 10.0, 380.0, 285.0]);
    test.ui.set_keyboard_height(200.0);
    test.resize(600, 600);
    assert_eq!(test.rect("a"), [20.0, 10.0, 280.0, 190.0]);
}

#[test]
fn layers_then_z_then_tree_order_decide_what_is_drawn_and_hit() {
    let mut test = open(
        r#"<Panel id="a" background="red" layer="window"/><Panel id="b" background="lime" z="1"/><Panel id="c" background="blue"/>"#,
    );
    for (change, top, color) in [
        (("a", "z", "0"), "a", RED),
        (("a", "layer", "world"), "b", GREEN),
        (("b", "z", "0"), "c", BLUE),
        (("c", "z", "-1"), "b", GREEN),
    ] {
        test.set(change.0, change.1, change.2);
        assert_eq!((test.pixel(5, 5), test.ui.widget_at([5.0, 5.0].into())), (color, Some(test.find(top))));
    }
}

#[test]
fn a_popup_draws_above_windows_or_in_its_owners_higher_layer() {
    let mut test = open(
        r#"<Panel id="owner"><Panel popup="true" size="9 9" background="red"/></Panel><Panel id="cover" layer="window" background="blue"/>"#,
    );
    assert_eq!(test.pixel(5, 5), RED);
    test.set("cover", "layer", "guide");
    assert_eq!(test.pixel(5, 5), BLUE);
    test.set("owner", "layer", "tooltip");
    assert_eq!(test.pixel(5, 5), RED);
}
