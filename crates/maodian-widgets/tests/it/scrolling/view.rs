//! The wheel, keys, methods and what scrolling costs.

use maodian_core::{PadAction, Wheel};

use super::*;

#[test]
fn the_wheel_scrolls_within_the_content() {
    let mut h = buttons("");
    let log = h.record("v", &["scroll"]);
    assert_eq!((h.number("v", "scroll-max-y"), h.number("v", "scroll-max-x")), (800.0, 0.0));
    h.hover("v");
    assert!(h.wheel(0.0, 2.0));
    assert_eq!((top(&mut h), h.rect("b3")), (128.0, [0.0, 22.0, 200.0, 50.0]));
    h.ui.wheel(Wheel::Pixels(Vec2::new(0.0, -3.0)));
    h.wheel(0.0, 100.0);
    h.wheel(0.0, 1.0);
    assert_eq!(log.take().iter().map(|event| event.field("y").to_string()).collect::<Vec<_>>(), ["128", "125", "800"]);
}

#[test]
fn a_write_is_held_within_the_content_but_waits_for_content_of_the_same_frame() {
    let mut h = open(r#"<ScrollView id="v" size="200 200" scroll-y="70"><Panel id="c" size="100 300"/></ScrollView>"#);
    assert_eq!(h.rect("c")[1], -70.0);
    h.set("v", "scroll-y", 5000);
    h.frame();
    assert_eq!(top(&mut h), 100.0);
    h.set("v", "scroll-y", 600);
    h.set("c", "height", 1000);
    h.frame();
    assert_eq!(h.rect("c")[1], -600.0);
    h.set("c", "height", 250);
    h.frame();
    assert_eq!((top(&mut h), h.rect("c")[1]), (50.0, -50.0));
    h.set("v", "scroll-y", -9);
    assert_eq!(top(&mut h), 0.0);
}

#[test]
fn padding_is_part_of_what_scrolls() {
    let mut h = buttons(r#"padding="10" gap="2""#);
    assert_eq!((h.rect("b1"), h.number("v", "scroll-max-y")), ([10.0, 62.0, 180.0, 50.0], 858.0));
}

#[test]
fn the_offset_is_written_back_to_data() {
    let mut h = buttons(r#"scroll-y="{place}""#);
    h.hover("v");
    h.wheel(0.0, 1.0);
    assert_eq!(h.ui.data("place").as_number(), Some(64.0));
    h.ui.set_data("place", 300).unwrap();
    h.frame();
    assert_eq!(h.rect("b6")[1], 0.0);
}

#[test]
fn a_row_at_the_edge_is_cut_not_squashed() {
    let mut h = harness();
    h.image("halves.png", [8, 100], |_, y| if y < 50 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
    h.open(
        r#"<ScrollView id="v" pos="0 100" size="100 60" scroll-y="30"><Image src="halves.png" size="50 100"/></ScrollView>"#,
    );
    let canvas = h.render();
    let column = [99, 100, 119, 120, 159, 160].map(|y| canvas.pixel(20, y));
    assert_eq!(column, [[0; 4], [255, 0, 0, 255], [255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 255, 255], [0; 4]]);
    assert!(!h.click_at([20.0, 165.0]));
}

#[test]
fn scrolling_repaints_nothing_that_was_visible() {
    let mut h = buttons(r#"scroll-y="10" scroll-bars="never""#);
    for offset in [11, 20, 33] {
        h.set("v", "scroll-y", offset);
        let stats = h.frame();
        assert!(stats.painted == 0 && stats.laid_out == 1 && stats.uploaded_bytes == 0, "{stats:?}");
    }
    let stats = h.frame();
    assert_eq!((stats.laid_out, stats.uploaded_bytes, h.ui.sleep_time()), (0, 0, None));
}

#[test]
fn the_wheel_goes_on_to_the_view_around() {
    let mut h = open(
        r#"<ScrollView id="outer" size="200 200"><Panel size="10 900"/>
             <ScrollView id="v" size="150 190"><Panel size="10 250"/></ScrollView>
           </ScrollView>"#,
    );
    h.hover("v");
    h.wheel(0.0, 1.0);
    assert_eq!((top(&mut h), h.number("outer", "scroll-y")), (60.0, 0.0));
    h.wheel(0.0, 1.0);
    assert_eq!((top(&mut h), h.number("outer", "scroll-y")), (60.0, 64.0));
}

#[test]
fn the_wheel_moves_a_view_that_only_scrolls_sideways() {
    let mut h = open(r#"<ScrollView id="v" size="200 60"><Panel size="900 40"/></ScrollView>"#);
    h.hover("v");
    h.wheel(0.0, 1.0);
    h.wheel(1.0, 0.0);
    assert_eq!(h.number("v", "scroll-x"), 128.0);
}

#[test]
fn page_keys_go_to_the_view_under_the_mouse_and_no_other_key_does() {
    let mut h = buttons("");
    assert!(!h.key("page-down"));
    h.hover("v");
    assert!(h.key("page-down"));
    assert_eq!(top(&mut h), 180.0);
    assert!(h.key("end") && !h.key("end") && !h.key("down"));
    assert_eq!(top(&mut h), 800.0);
}

#[test]
fn a_view_of_mere_text_takes_the_focus_so_that_a_gamepad_can_read_it() {
    let mut h =
        open(r#"<ScrollView id="v" size="200 100"><Panel size="10 150"/></ScrollView><Button id="ok" pos="0 120"/>"#);
    let steps = [(); 4].map(|()| (h.pad(PadAction::Down), top(&mut h), h.ui.focused()));
    let [view, ok] = ["v", "ok"].map(|id| Some(h.find(id)));
    assert_eq!(steps, [(true, 0.0, view), (true, 40.0, view), (true, 50.0, view), (true, 50.0, ok)]);
}

#[test]
fn an_animated_scroll_arrives_and_then_sleeps() {
    let mut h = buttons("");
    h.call("v", "scroll_to", &[Value::Nil, 400.into(), true.into()]);
    h.call("v", "scroll_by", &[Value::Nil, 100.into(), true.into()]);
    h.wait(0.05);
    assert!((50.0..450.0).contains(&top(&mut h)));
    h.wait(1.0);
    assert_eq!((top(&mut h), h.ui.sleep_time()), (500.0, None));
    assert!(h.ui.call(h.find("v"), "scroll_to", &[f64::NAN.into()]).is_err());
}

#[test]
fn keep_at_end_follows_growth_unless_the_player_has_scrolled_up() {
    let mut h = buttons(r#"keep-at-end="true""#);
    assert_eq!(top(&mut h), 800.0);
    h.set("b0", "height", 150);
    h.frame();
    assert_eq!(top(&mut h), 900.0);
    h.hover("v");
    h.wheel(0.0, -1.0);
    h.set("b19", "height", 150);
    h.frame();
    assert_eq!(top(&mut h), 836.0);
}

#[test]
fn an_auto_size_is_the_contents_up_to_max_size() {
    let mut h = open(
        r#"<ScrollView id="v" layout="column" max-size="auto 120" border="3 red"><Panel id="c" size="80 50"/><Panel size="90 50"/></ScrollView>"#,
    );
    assert_eq!((h.rect("v"), h.number("v", "scroll-max-y")), ([0.0, 0.0, 90.0, 100.0], 0.0));
    h.set("c", "height", 200);
    h.frame();
    assert_eq!((h.rect("v"), h.number("v", "scroll-max-y")), ([0.0, 0.0, 90.0, 120.0], 130.0));
}

#[test]
fn a_mirrored_view_starts_at_the_right() {
    let mut h = open(r#"<ScrollView id="v" size="200 60" direction="rtl"><Panel id="c" size="900 40"/></ScrollView>"#);
    assert_eq!((h.rect("c")[0], h.number("v", "scroll-max-x")), (-700.0, 700.0));
    slide(&mut h, [50.0, 20.0], [20.0, 0.0], 5);
    assert_eq!((h.rect("c")[0], h.number("v", "scroll-x")), (-600.0, 100.0));
}

#[test]
fn a_widget_outside_follows_a_scrolled_target_in_the_same_frame() {
    let mut h = open(
        r#"<ScrollView id="v" size="200 200"><Panel id="c" size="100 900"/></ScrollView><Panel id="f" to="c" size="9 9"/>"#,
    );
    h.set("v", "scroll-y", 40);
    assert_eq!(h.rect("f")[1], -40.0);
}

#[test]
fn an_offset_that_is_given_while_hidden_applies_once_shown() {
    let mut h = open(
        r#"<Panel id="p" visible="false"><ScrollView size="200 200" scroll-y="70"><Panel id="c" size="100 300"/></ScrollView></Panel>"#,
    );
    h.set("p", "visible", true);
    assert_eq!(h.rect("c")[1], -70.0);
}

#[test]
fn content_fades_only_towards_what_is_hidden() {
    let mut h = open(
        r#"<ScrollView id="v" size="100 100" scroll-fade="20" scroll-bars="never">
             <Panel size="100 300" background="red"/>
           </ScrollView>"#,
    );
    let mut faded_at = |offset: i32| {
        h.set("v", "scroll-y", offset);
        [(2, 50), (50, 2), (50, 97)].map(|(x, y)| h.pixel(x, y)[3] < 128)
    };
    assert_eq!([0, 100, 200].map(&mut faded_at), [[false, false, true], [false, true, true], [false, true, false]]);
}
