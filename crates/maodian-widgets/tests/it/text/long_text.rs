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

fn shaped_bytes(h: &mut Harness) -> u64 {
    h.ui.view(h.ui.root()).map_or(0, |mut view| view.text_system().stats().shaped_bytes)
}

/// Words of Latin letters and of hanzi that seldom repeat, of about so many bytes.
fn prose(bytes: usize) -> String {
    let words = (0_u32..).map(|index| match index * 7 % 11 {
        0..4 => hanzi(index % 40, index % 9 + 1),
        length => format!("{}{index} ", &"wolves"[..length as usize - 4]),
    });
    let mut text = String::new();
    for word in words {
        if text.len() >= bytes {
            break;
        }
        text.push_str(&word);
    }
    text
}

#[test]
fn a_key_in_a_huge_paragraph_shapes_only_the_text_around_it() {
    for attributes in [r#"multiline="true" size="400 200""#, r#"multiline="true" max-size="auto 200""#, ""] {
        let (mut h, text) = (edit(attributes), prose(1 << 18));
        let e = h.find("e");
        h.set("e", "text", text.as_str());
        for at in [text.len(), text.floor_char_boundary(text.len() / 2), 0] {
            Edit::select(&mut h.ui, e, at..at).unwrap();
            h.frame();
            let steps: [fn(&mut Harness); 4] =
                [|h| _ = h.type_text("x"), |h| _ = h.key("backspace"), |h| _ = h.preedit("ni"), |h| _ = h.preedit("")];
            for step in steps {
                let before = shaped_bytes(&mut h);
                step(&mut h);
                let cost = shaped_bytes(&mut h) - before;
                assert!(cost < 50_000 && h.stats().painted <= 8, "{attributes} at {at}: {cost}, {:?}", h.stats());
            }
        }
        assert!(h.text("e") == text);
    }
}

#[test]
fn a_huge_paragraph_wraps_as_a_label_does_after_any_edits() {
    let mut h = edit(r#"multiline="true" size="400 200" scroll-bars="never""#);
    let e = h.find("e");
    h.set("e", "text", prose(30_000));
    for (at, length, typed) in [(0, 0, "一"), (4090, 20, "wide words"), (9000, 6000, ""), (200, 0, &*prose(9000))] {
        Edit::select(&mut h.ui, e, at..at + length).unwrap();
        h.key("delete");
        call(&mut h, "insert", typed);
        let text = h.text("e");
        let mut label = open(&format!(r#"<Label id="e" width="400" text="{text}"/>"#));
        let lines = label.value("e", "lines");
        h.key("ctrl+home");
        for line in lines.as_list().unwrap() {
            keys(&mut h, "shift+end");
            assert_eq!(selected(&mut h).trim_end(), line.to_string());
            keys(&mut h, "home down");
        }
        assert_eq!(caret(&mut h), text.chars().count());
    }
}

#[test]
fn keys_and_clicks_cross_the_pieces_of_a_huge_paragraph_unnoticed() {
    let text = "wolves gather ".repeat(1000);
    for attributes in [r#"multiline="true" size="400 200""#, r#"multiline="true" size="400 200" wrap="false""#, ""] {
        let mut h = edit(&format!(r#"{attributes} text="{text}""#));
        select(&mut h, 4025, 4025);
        for (key, step, count) in [("right", 1, 140), ("left", -1, 140), ("ctrl+left", -7, 1), ("ctrl+right", 6, 1)]
            .into_iter()
            .chain([("ctrl+right", 7, 20), ("ctrl+left", -6, 1), ("ctrl+left", -7, 20)])
        {
            for _ in 0..count {
                let expected = caret(&mut h).saturating_add_signed(step);
                h.key(key);
                assert_eq!(caret(&mut h), expected, "{key} in {attributes}");
            }
        }
        for at in [4100, 9000] {
            select(&mut h, at, at);
            h.frame();
            let [x, y, ..] = caret_rect(&h);
            select(&mut h, at - 1, at - 1);
            select(&mut h, at, at);
            h.wait(1.0);
            h.click_at([x.clamp(1.0, 399.0) - 1.0, y + 5.0]);
            assert_eq!(caret(&mut h), at, "{attributes}");
        }
        keys(&mut h, "ctrl+up ctrl+shift+down");
        assert!(selected(&mut h) == text, "{attributes}");
    }
}
