//! A view's own bars, and those that stand alone.

use super::*;

fn thumb(h: &mut Harness, bar: WidgetId) -> [f32; 4] {
    h.rect(h.part(bar, "thumb"))
}

#[test]
fn the_thumb_follows_the_contents_size_and_offset() {
    let mut h = open(r#"<ScrollView id="v" size="200 206"><Panel id="c" size="100 412"/></ScrollView>"#);
    let bar = h.part("v", "bar-y");
    assert_eq!(thumb(&mut h, bar), [191.0, 3.0, 6.0, 100.0]);
    h.set("c", "height", 824);
    h.set("v", "scroll-y", 618);
    h.frame();
    assert_eq!(thumb(&mut h, bar), [191.0, 153.0, 6.0, 50.0]);
    h.set("c", "height", 100_000);
    h.frame();
    assert_eq!(thumb(&mut h, bar)[3], 28.0);
    h.set("c", "height", 206);
    h.frame();
    assert!(!h.is_shown(bar));
}

#[test]
fn dragging_the_thumb_drives_the_content_even_outside_the_bar() {
    let mut h = buttons("");
    h.down([194.0, 20.0]);
    h.move_to([300.0, 20.0 + 157.0 / 2.0]);
    assert_eq!(top(&mut h), 400.0);
    h.move_to([300.0, 310.0]);
    assert!(h.up([300.0, 310.0]));
    h.move_to([194.0, 20.0]);
    assert_eq!(top(&mut h), 800.0);
}

#[test]
fn a_held_press_on_the_track_pages_until_the_thumb_is_there() {
    let mut h = buttons("");
    h.down([194.0, 130.0]);
    assert_eq!(top(&mut h), 180.0);
    h.wait(2.0);
    h.up([194.0, 130.0]);
    assert_eq!(top(&mut h), 540.0);
}

#[test]
fn a_bar_can_stand_alone_before_its_view() {
    let mut h = open(
        r#"<ScrollBar id="bar" for="v" pos="300 0" size="16 200" arrows="true"/>
           <ScrollView id="v" size="200 200"><Panel size="100 1000"/></ScrollView>"#,
    );
    let bar = h.find("bar");
    assert!(h.ui.part(h.find("v"), "bar-y").is_none_or(|own| !h.is_shown(own)));
    h.click(h.part(bar, "forward"));
    assert_eq!((top(&mut h), h.number(bar, "scroll-y")), (40.0, 40.0));
    h.wheel(0.0, 1.0);
    assert_eq!(top(&mut h), 104.0);
    h.set(bar, "scroll-y", 800);
    h.frame();
    let ([_, y, _, height], forward) = (thumb(&mut h, bar), h.rect(h.part(bar, "forward")));
    assert_eq!((top(&mut h), y + height), (800.0, forward[1]));
    h.ui.remove(h.find("v")).unwrap();
    h.allow_diagnostics().drag([308.0, 170.0], [308.0, 20.0]);
}

#[test]
fn a_bar_for_something_that_does_not_scroll_warns() {
    let mut h = harness();
    h.allow_diagnostics().open(r#"<Panel id="p"/><ScrollBar for="p" size="12 100"/>"#);
    assert!(h.diagnostics().to_string().contains("no widget that scrolls"));
}

#[test]
fn a_bar_beside_the_content_takes_room_only_while_it_is_needed() {
    let mut h =
        open(r#"<ScrollView id="v" size="200 200" bar-place="beside"><Panel id="c" size="100% 300"/></ScrollView>"#);
    assert_eq!((h.rect("c")[2], h.number("v", "scroll-max-x")), (188.0, 0.0));
    for (height, width) in [(200, 200.0), (300, 188.0), (200, 200.0)] {
        h.set("c", "height", height);
        h.frame();
        assert_eq!(h.rect("c")[2], width);
    }
}

#[test]
fn a_bar_that_makes_the_content_fit_stays() {
    let mut h = open(
        r#"<ScrollView id="v" size="200 195" bar-place="beside"><Panel id="c" width="100%" aspect="1"/></ScrollView>"#,
    );
    let stats = h.frame();
    assert_eq!((h.rect("c")[2], stats.laid_out, h.ui.sleep_time()), (188.0, 0, None));
}

#[test]
fn two_bars_leave_each_other_the_corner() {
    let mut h = open(r#"<ScrollView id="v" size="200 100"><Panel size="500 500"/></ScrollView>"#);
    let rects = ["bar-x", "bar-y"].map(|name| h.rect(h.part("v", name)));
    assert_eq!(rects, [[0.0, 88.0, 188.0, 12.0], [188.0, 0.0, 12.0, 88.0]]);
    h.drag([20.0, 94.0], [300.0, 94.0]);
    assert_eq!((h.number("v", "scroll-x"), top(&mut h)), (300.0, 0.0));
}
