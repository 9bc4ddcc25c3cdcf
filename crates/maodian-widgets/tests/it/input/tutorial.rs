//! The tutorial mask.

use maodian_core::PadAction;

use super::*;

const LESSON: &str = r#"<Panel id="all" background="white">
    <Button id="other" size="80 40"/><Button id="bag" pos="200 100" size="80 40"/>
  </Panel>
  <TutorialMask id="mask" for="bag" shade="black"><Button id="skip" side="bottom-right" size="80 40"/></TutorialMask>"#;

#[test]
fn only_the_hole_and_the_masks_children_take_clicks() {
    let mut h = open(LESSON);
    let log = h.record(h.ui.root(), &["click"]);
    assert_eq!(["other", "bag", "skip"].map(|id| h.click(id)), [true; 3]);
    assert!(h.click_at([197.0, 120.0]));
    assert_eq!(heard(&h, &log), "click bag, click skip");
    h.set("mask", "for", "other");
    h.frame();
    ["other", "bag"].into_iter().for_each(|id| _ = h.click(id));
    assert_eq!(heard(&h, &log), "click other");
}

#[test]
fn the_hole_follows_its_widget_in_the_same_frame_and_closes_without_it() {
    let (white, black) = ([255; 4], [0, 0, 0, 255]);
    let mut h = open(LESSON);
    assert_eq!([[196, 120], [190, 120], [194, 94]].map(|[x, y]| h.pixel(x, y) == white), [true, false, false]);
    h.set("bag", "translate", "0 100");
    assert_eq!([h.pixel(196, 120), h.pixel(196, 220)], [black, white]);
    h.set("bag", "visible", false);
    assert_eq!(h.pixel(196, 220), black);
    h.set("bag", "visible", true);
    h.wait(0.2);
    assert_eq!(h.pixel(196, 220), white);
    assert_eq!(h.ui.sleep_time(), None);
    h.ui.remove(h.find("bag")).unwrap();
    assert_eq!(h.pixel(196, 220), black);
    h.set("mask", "visible", false);
    assert!(h.pixel(196, 220) == white && h.click("other"));
}

#[test]
fn a_gamepad_starts_in_the_hole_and_cannot_leave_the_lesson() {
    let mut h = open(LESSON);
    let steps = [PadAction::Down, PadAction::Left, PadAction::Up, PadAction::Down, PadAction::Back];
    assert_eq!(steps.map(|action| (h.pad(action), focus(&h)).1), ["bag", "bag", "bag", "skip", "skip"]);
}

#[test]
fn a_widget_that_is_out_of_view_is_scrolled_to() {
    let mut h = open(
        r#"<ScrollView size="200 200"><Button id="far" pos="0 900" size="80 40"/></ScrollView><TutorialMask for="far"/>"#,
    );
    let log = h.record("far", &["click"]);
    h.click("far");
    assert_eq!(heard(&h, &log), "click far");
}
