//! Vertical text, and the tags `align`, `sup`, `sub` and `ruby`.

use super::*;

/// The left, top, right and bottom of the pixels that are nearly of this colour.
fn extent_of(h: &mut Harness, color: [u8; 3]) -> [u32; 4] {
    let width = h.ui.window_size()[0];
    let is_near = |pixel: &[u8; 4]| pixel[3] > 100 && (0..3).all(|at| (pixel[at] > 60) == (color[at] > 60));
    let points =
        screen(h).into_iter().zip(0..).filter(|(pixel, _)| is_near(pixel)).map(|(_, at)| [at % width, at / width]);
    points.fold([u32::MAX, u32::MAX, 0, 0], |[left, top, right, bottom], [x, y]| {
        [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)]
    })
}

/// The middle of all that is red.
fn red(h: &mut Harness) -> [u32; 2] {
    let [left, top, right, bottom] = extent_of(h, [255, 0, 0]);
    [(left + right) / 2, (top + bottom) / 2]
}

#[test]
fn vertical_text_takes_its_width_from_whatever_gives_its_height() {
    for widget in [r#"Label text="一二三四五""#, r#"RichText markup="一二[b]三[/b]四五""#] {
        let mut h = open(&format!(
            r#"<Panel id="row" layout="row" pos="0 0"><{widget} id="e" writing-mode="vertical"/><Panel id="next" width="1"/></Panel>"#
        ));
        assert_eq!(h.rect("e"), [0.0, 0.0, 20.0, 80.0]);
        h.set("row", "height", 35);
        assert_eq!([h.rect("e"), h.rect("next")], [[0.0, 0.0, 60.0, 35.0], [60.0, 0.0, 1.0, 35.0]]);
        h.set("row", "height", "auto");
        h.set("e", "max-size", "auto 50");
        assert_eq!(h.rect("e"), [0.0, 0.0, 40.0, 50.0]);
        h.set("e", "writing-mode", "horizontal");
        assert_eq!(h.rect("e"), [0.0, 0.0, 80.0, 20.0]);
        h.frame();
        assert_eq!(h.frame().laid_out, 0);
    }
}

#[test]
fn a_label_and_rich_text_draw_the_same_columns() {
    let look = r#"id="e" writing-mode="vertical" height="70" padding="1 2 3 4" outline="1 navy" text-align="center""#;
    let text = "一「二」Ab三&#10;四";
    let mut label = open(&format!(r#"<Label {look} text="{text}"/>"#));
    let mut rich = open(&format!(r#"<RichText {look} markup="{text}"/>"#));
    assert_eq!(label.value("e", "lines"), Value::list(["一「二」", "Ab三", "四"]));
    assert_eq!(label.rect("e"), rich.rect("e"));
    assert!(screen(&mut label) == screen(&mut rich));
}

#[test]
fn a_vertical_label_is_cut_and_shrunk_along_its_columns() {
    let mut h = open(
        r#"<Label id="e" writing-mode="vertical" size="20 52" text="一二三四五" color="red" overflow="ellipsis"/>"#,
    );
    assert_eq!(h.value("e", "lines"), Value::list(["一二"]));
    for overflow in ["ellipsis", "shrink", "clip"] {
        h.set("e", "overflow", overflow);
        let [_, _, right, bottom] = extent_of(&mut h, [255, 0, 0]);
        assert!((10..=20).contains(&right) && (20..=52).contains(&bottom), "{overflow}: {right} {bottom}");
    }
}

#[test]
fn links_and_selection_follow_the_columns() {
    let mut h = open(
        r#"<RichText id="e" writing-mode="vertical" size="100 32" selectable="true" markup="一二&#10;三[link=x][color=red]鿿[/color][/link]"/>"#,
    );
    assert_eq!(red(&mut h).map(|at| at / 4), [17, 6]);
    let log = h.record("e", &["link"]);
    h.click_at([90.0, 24.0]);
    assert!(log.take().is_empty());
    h.click_at([70.0, 24.0]);
    assert_eq!(log.take().len(), 1);
    h.wait(1.0);
    h.drag([90.0, 17.0], [70.0, 15.0]);
    assert_eq!(selected(&mut h), "二\n三");
    assert_eq!(h.rect(h.part("e", "selection"))[..3], [80.0, 16.0, 20.0]);
    h.key("shift+down");
    assert_eq!(selected(&mut h), "二\n三鿿");
}

#[test]
fn a_vertical_log_scrolls_leftwards_and_stays_at_its_end() {
    let mut h =
        open(r#"<RichText id="e" writing-mode="vertical" size="60 40" smooth-scroll="false" scroll-bars="never"/>"#);
    for _ in 0..9 {
        call(&mut h, "append", "一");
    }
    call(&mut h, "append", "[color=red]鿿[/color]");
    h.frame();
    assert_eq!((h.number("e", "scroll-x"), red(&mut h)[0]), (140.0, 10));
    h.finger_down(1, [50.0, 30.0]);
    for x in [40.0, 20.0, 10.0] {
        h.finger_move(1, [x, 30.0]);
    }
    assert!(h.number("e", "scroll-x") < 130.0);
}

#[test]
fn align_moves_its_own_paragraph() {
    let mut h = open(r#"<RichText id="e" width="100" markup="一&#10;[align=right][color=red]鿿[/color][/align]"/>"#);
    assert_eq!((red(&mut h)[0], extent_of(&mut h, [255; 3])[0] < 10), (92, true));
    h.set("e", "markup", "[align=CENTER][color=red]鿿[/color][/align]");
    assert_eq!(red(&mut h)[0], 50);
    h.set("e", "markup", "[align=up]一[/align]");
    assert_eq!(h.text("e"), "[align=up]一[/align]");
}

#[test]
fn scripts_and_ruby_are_drawn_off_the_line_and_are_no_part_of_the_text() {
    let mut h = open(r#"<RichText id="e"/>"#);
    let heights = ["sup", "b", "sub"].map(|tag| {
        h.set("e", "markup", format!("一[{tag}][color=red]鿿[/color][/{tag}]"));
        assert_eq!(h.rect("e")[3], 20.0);
        red(&mut h)[1]
    });
    assert!(heights[0] + 2 < heights[1] && heights[1] + 2 < heights[2], "{heights:?}");
    h.set("e", "markup", "[ruby=一二三]你[/ruby][ruby=一二三]好[/ruby]");
    assert_eq!((h.rect("e"), h.text("e")), ([0.0, 0.0, 48.0, 28.0], "你好".to_owned()));
}

#[test]
fn a_field_writes_the_tags_back() {
    let mut h = field("RichEdit", "");
    let markup = "[align=center]x[sup]a[/sup][sub]b[/sub][sup]c[/sup][ruby=hàn]汉[/ruby][/align]";
    h.set("e", "markup", markup.replace("[/sup][sub]b[/sub][sup]", "[sub]b[/sub]"));
    keys(&mut h, "end");
    h.type_text("!");
    assert!(h.string("e", "markup").starts_with(markup.trim_end_matches("[/align]")), "{}", h.string("e", "markup"));
}
