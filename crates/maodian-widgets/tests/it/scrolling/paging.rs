//! A view with `paging` never rests between pages.

use super::*;

fn pager() -> Harness {
    open(
        r#"<List id="v" size="200 99" layout="row" column-width="200" count="30" paging="true"><Label text="{index}"/></List>
           <ScrollBar id="bar" for="v" pos="0 120" size="200 16" arrows="true"/>"#,
    )
}

fn rest(h: &mut Harness) -> f64 {
    h.wait(2.0);
    assert_eq!(h.ui.sleep_time(), None);
    h.number("v", "scroll-x")
}

#[test]
fn whatever_interrupts_a_drag_it_rests_on_a_page() {
    type Interruption = fn(&mut Harness);
    let interruptions: [(Interruption, f64); 6] = [
        (|h| _ = h.call("v", "scroll_by", &[200.into(), Value::Nil, true.into()]), 200.0),
        (|h| _ = h.call("v", "scroll_by", &[200.into()]), 200.0),
        (|h| _ = h.call("v", "scroll_to_index", &[4.into(), "start".into(), true.into()]), 600.0),
        (|h| h.set("v", "enabled", false), 0.0),
        (|h| h.set("v", "visible", false), 0.0),
        (|h| h.blur(), 0.0),
    ];
    for (at, (interrupt, expected)) in interruptions.into_iter().enumerate() {
        let mut h = pager();
        let end = stroke(&mut h, [150.0, 50.0], [-20.0, 0.0], 3);
        h.wait(0.5);
        assert_eq!(h.number("v", "scroll-x"), 60.0);
        interrupt(&mut h);
        h.wait(0.2);
        h.finger_up(1, end);
        h.set("v", "visible", true);
        assert_eq!(rest(&mut h), expected, "interruption {at}");
    }
}

#[test]
fn a_finger_that_moves_again_takes_over_from_an_animation_without_a_jump() {
    let mut h = pager();
    stroke(&mut h, [150.0, 50.0], [-20.0, 0.0], 3);
    h.call("v", "scroll_to", &[400.into(), Value::Nil, true.into()]);
    h.wait(1.0);
    h.finger_move(1, [85.0, 50.0]);
    assert_eq!(h.number("v", "scroll-x"), 405.0);
}

#[test]
fn an_offset_between_pages_is_kept_only_while_it_keeps_changing() {
    let mut h = pager();
    for step in 1..=30 {
        h.set("v", "scroll-x", step * 11);
        h.frame();
        assert_eq!(h.number("v", "scroll-x"), f64::from(step * 11));
    }
    assert_eq!(rest(&mut h), 400.0);
}

#[test]
fn a_bars_arrows_and_wheel_turn_whole_pages() {
    let mut h = pager();
    h.click(h.part("bar", "forward"));
    assert_eq!(rest(&mut h), 200.0);
    h.wheel(0.0, 1.0);
    assert_eq!(rest(&mut h), 400.0);
}

#[test]
fn a_resized_pager_stays_on_its_page() {
    let pages: String = (0..5).map(|_| r#"<Panel size="100% 100%"/>"#).collect();
    let mut h = open(&format!(
        r#"<ScrollView id="v" size="100% 99" layout="row" paging="true" scroll-x="1440">{pages}</ScrollView>"#
    ));
    for width in [700, 250, 481] {
        h.resize(width, 320);
        assert_eq!(h.number("v", "scroll-x"), f64::from(width * 3));
    }
}

#[test]
fn a_row_is_shown_on_the_page_that_holds_it() {
    let mut h = pager();
    h.set("v", "column-width", 50);
    h.call("v", "scroll_to_index", &[5.into()]);
    assert_eq!(rest(&mut h), 200.0);
}

#[test]
fn a_drag_that_an_inner_view_passes_on_and_takes_back_leaves_it_on_a_page() {
    let mut h = open(
        r#"<ScrollView id="v" size="200 99" paging="true">
             <ScrollView size="200 99"><Panel size="220 99" background="red"/></ScrollView><Panel size="600 9"/>
           </ScrollView>"#,
    );
    let end = stroke(&mut h, [150.0, 50.0], [-20.0, 0.0], 3) + Vec2::new(5.0, 0.0);
    h.finger_move(1, end);
    h.wait(0.5);
    assert_eq!(h.number("v", "scroll-x"), 40.0);
    h.finger_up(1, end);
    assert_eq!(rest(&mut h), 0.0);
}

#[test]
fn the_page_is_bound_both_ways() {
    let mut h = open(
        r#"<Component name="Pager" at="3">
             <List size="200 99" layout="row" column-width="200" count="5" paging="true" scroll-page="{at}"><Label/></List>
           </Component><Pager id="v"/>"#,
    );
    assert_eq!(rest(&mut h), 400.0, "it starts on its page");
    h.set("v", "at", 1);
    h.wait(0.05);
    assert!(h.number("v", "scroll-x") > 0.0 && h.number("v", "scroll-page") == 1.0, "it is turning");
    assert_eq!(rest(&mut h), 0.0);
    h.call("v", "scroll_to", &[200.into()]);
    assert_eq!((rest(&mut h), h.number("v", "at")), (200.0, 2.0));
    h.set("v", "at", 99);
    assert_eq!((rest(&mut h), h.number("v", "scroll-page")), (800.0, 5.0));
}
