//! A source file in an `Edit`.

use std::ops::Range;

use maodian_core::Color;
use maodian_widgets::Edit;

use super::*;

fn source() -> (Harness, String) {
    let line = |index: usize| format!("line {index} {}\r\n", "word ".repeat(index % 17));
    let text: String = (0..4000).map(line).collect();
    let mut h = edit(r#"multiline="true" size="400 200""#);
    h.set("e", "text", text.as_str());
    (h, text)
}

#[test]
fn only_what_is_in_view_is_shaped() {
    let (mut h, text) = source();
    assert!(text.len() > 200_000);
    let (before, e) = (shaped(&mut h), h.find("e"));
    h.frame();
    let at = text.find("line 3000 ").unwrap();
    Edit::select(&mut h.ui, e, at..at + 9).unwrap();
    h.frame();
    assert_eq!((selected(&mut h), Edit::selection(&mut h.ui, e).unwrap()), ("line 3000".into(), at..at + 9));
    assert!((0.0..=180.0).contains(&caret_rect(&h)[1]), "{:?}", caret_rect(&h));
    assert!(shaped(&mut h) - before < 50, "{}", shaped(&mut h) - before);

    h.key("right");
    let before = shaped(&mut h);
    h.type_text("x");
    assert_eq!(shaped(&mut h) - before, 1);
    assert!(h.stats().painted <= 3, "{:?}", h.stats());
    assert_eq!(h.text("e"), text.replace("line 3000 ", "line 3000x "), "line breaks stay as they were");
}

#[test]
fn scrolling_back_over_guessed_heights_is_steady_and_ends_at_the_top() {
    let (mut h, _) = source();
    h.set("e", "blink", 0);
    h.key("ctrl+home");
    let top = crop(&mut h, [0, 0, 380, 200]);
    h.set("e", "scroll-y", 1500);
    h.hover("e");
    while h.number("e", "scroll-y") > 64.0 {
        let before = crop(&mut h, [10, 10, 370, 100]);
        h.wheel(0.0, -1.0);
        h.wait(0.3);
        assert!(crop(&mut h, [10, 74, 370, 100]) == before, "at {}", h.number("e", "scroll-y"));
    }
    h.wheel(0.0, -1.0);
    h.wait(0.3);
    assert!(crop(&mut h, [0, 0, 380, 200]) == top);
    h.key("ctrl+end");
    assert_eq!((caret_rect(&h)[1], h.number("e", "scroll-y")), (180.0, h.number("e", "scroll-max-y")));
}

#[test]
fn colours_from_rust_repaint_only_their_paragraph_and_move_with_edits() {
    let mut h = edit(r#"multiline="true" size="200 100" text="一二&#10;三四&#10;五六" caret="3""#);
    let (e, red) = (h.find("e"), Color::rgb(255, 0, 0));
    let has_red = |h: &mut Harness, x| crop(h, [x, 20, 16, 20]).contains(&[255, 0, 0, 255]);
    Edit::set_colors(&mut h.ui, e, [(10..13, red), (Range { start: 5, end: 2 }, red), (900..999, red)]).unwrap();
    assert_eq!(h.frame().painted, 1);
    h.type_text("七");
    assert_eq!([0, 16, 32].map(|x| has_red(&mut h, x)), [false, false, true]);
}

#[test]
fn one_huge_paragraph_is_painted_only_near_the_view() {
    let mut h = edit(r#"multiline="true" size="200 100""#);
    h.set("e", "text", hanzi(0, 10).repeat(1000));
    h.key("ctrl+end");
    assert!(h.stats().vertices < 4 * 400, "{:?}", h.stats());
    assert!(crop(&mut h, [10, 10, 150, 60]).iter().any(|pixel| pixel[0] > 200));
}
