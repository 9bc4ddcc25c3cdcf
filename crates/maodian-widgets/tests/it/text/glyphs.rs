//! Line breaking, sharpness and the atlas, as labels show them.

use super::*;

const STAYS: [u32; 4] = [0, 0, 480, 40];
const BUDGET: usize = 6 * 256 * 256 * 4;

fn lines(h: &mut Harness) -> Vec<String> {
    h.value("e", "lines").as_list().unwrap().iter().map(ToString::to_string).collect()
}

/// A label `stays` above a label `e`, with room for few glyphs.
fn cramped() -> Harness {
    let mut h = harness();
    (h.ui.limits_mut().atlas_page, h.ui.limits_mut().atlas_bytes) = (256, BUDGET);
    h.open(&format!(
        r#"<Label id="stays" text="{} Stay"/><RichText pos="0 20" markup="[outline=red]{}[/outline]"/>
           <Label id="e" pos="0 50" width="480"/>"#,
        hanzi(20_100, 20),
        hanzi(20_200, 20)
    ));
    h
}

#[test]
fn chinese_breaks_between_characters_but_not_before_a_closing_or_after_an_opening_mark() {
    let mut h = open(r#"<Label id="e" width="64" text="一二三四五六七八九"/>"#);
    assert_eq!(lines(&mut h), ["一二三四", "五六七八", "九"]);
    h.set("e", "text", "一二三四。五（六七）八");
    assert_eq!(lines(&mut h), ["一二三", "四。五", "（六七）", "八"]);
    let mut h = edit(r#"multiline="true" size="64 100" text="一二三四。" caret="3""#);
    assert_eq!(caret_rect(&h)[..2], [0.0, 20.0]);
    assert_eq!(h.number("e", "scroll-y"), 0.0);
}

#[test]
fn word_break_is_inherited_by_labels_and_rich_text() {
    let mut h = open(
        r#"<Panel id="p"><Label id="e" width="64" text="一二 三四五"/><RichText id="r" width="64" markup="一 二三四五 六"/></Panel>"#,
    );
    assert_eq!((lines(&mut h), h.rect("r")[3]), (vec!["一二 三".into(), "四五".into()], 40.0));
    h.set("p", "word-break", "keep");
    assert_eq!((lines(&mut h), h.rect("r")[3]), (vec!["一二".into(), "三四五".into()], 60.0));
    h.set("e", "text", "一二 wolves");
    assert_eq!(lines(&mut h), ["一二", "wolves"]);
    h.set("e", "word-break", "anywhere");
    assert!(lines(&mut h)[0].starts_with("一二 w"));
}

#[test]
fn text_at_a_fractional_scale_is_as_sharp_as_text_of_that_size() {
    for widget in [r#"Label text="Hi 一二""#, r#"RichText markup="Hi 一二""#] {
        let mut scaled = harness().screen(480, 320, 1.25);
        scaled.open(&format!(r#"<Panel pos="3.3 1.1"><{widget} pos="7.1 7.1"/></Panel>"#));
        let mut plain = open(&format!(r#"<{widget} pos="13 10" font-size="20"/>"#));
        assert!(screen(&mut scaled) == screen(&mut plain), "{widget}");
    }
}

#[test]
fn twenty_thousand_hanzi_pass_through_a_small_atlas_and_no_glyph_goes_wrong() {
    let mut h = cramped();
    let stayed = crop(&mut h, STAYS);
    for page in 0..200 {
        let (text, size) = (hanzi(page * 100, 100), [12, 16, 21, 28][page as usize % 4]);
        h.set("e", "text", text.as_str());
        h.set("e", "font-size", size);
        assert!(h.frame().texture_bytes <= BUDGET, "{:?}", h.stats());
        assert!(page % 5 != 0 || crop(&mut h, STAYS) == stayed, "page {page}");
        if page % 33 == 32 {
            let mut fresh = open(&format!(r#"<Label pos="0 50" width="480" font-size="{size}" text="{text}"/>"#));
            assert!(crop(&mut h, [0, 50, 480, 270]) == crop(&mut fresh, [0, 50, 480, 270]), "page {page}");
        }
    }
}

#[test]
fn a_frame_that_needs_more_than_the_budget_overwrites_nothing() {
    let mut h = cramped();
    h.ui.limits_mut().atlas_bytes = BUDGET / 4;
    let (stayed, text) = (crop(&mut h, STAYS), hanzi(0, 520));
    h.allow_diagnostics().set("e", "text", text.as_str());
    let mut fresh = open(&format!(r#"<Label pos="0 50" width="480" text="{text}"/>"#));
    assert!(crop(&mut h, [0, 50, 480, 270]) == crop(&mut fresh, [0, 50, 480, 270]) && crop(&mut h, STAYS) == stayed);
}

#[test]
fn text_that_was_hidden_while_its_glyphs_were_evicted_comes_back_right() {
    let mut h = cramped();
    let stayed = crop(&mut h, STAYS);
    h.set("stays", "visible", false);
    h.set("e", "font-size", 28);
    (0..20).for_each(|page| (h.set("e", "text", hanzi(page * 100, 100)), h.frame()).0);
    h.set("stays", "visible", true);
    assert!(crop(&mut h, STAYS) == stayed);
}

#[test]
fn an_animated_font_size_keeps_to_the_budget() {
    let mut h = cramped();
    let stayed = crop(&mut h, STAYS);
    h.set("e", "text", "9876 暴击");
    let mut uploads = 0;
    for step in 0..600 {
        h.set("e", "font-size", 10.0 + f64::from(step) * 0.13);
        let before = shaped(&mut h);
        assert!(h.frame().texture_bytes <= BUDGET, "{:?}", h.stats());
        uploads += shaped(&mut h) - before;
    }
    assert!(uploads < 120, "sizes are quantised, but there were {uploads}");
    assert!(crop(&mut h, STAYS) == stayed);
}

#[test]
fn a_glyph_as_large_as_a_page_or_larger_is_drawn() {
    let mut h = cramped();
    let stayed = crop(&mut h, STAYS);
    for size in (244..=345).step_by(4).chain([1000]) {
        h.set("e", "text", "鿿");
        h.set("e", "font-size", size);
        let mut fresh = open(&format!(r#"<Label pos="0 50" font-size="{size}" text="鿿"/>"#));
        let drawn = crop(&mut h, [0, 50, 480, 270]);
        assert!(drawn == crop(&mut fresh, [0, 50, 480, 270]), "{size}");
        assert!(size == 1000 || drawn.iter().any(|pixel| pixel[3] == 255), "{size}");
    }
    h.set("e", "font-size", 1e9);
    assert!(crop(&mut h, STAYS) == stayed);
}

#[test]
fn a_fallback_gives_emoji_their_own_colours_and_leaves_the_digits() {
    let mut h = harness();
    let mut plain = open(r#"<Label color="lime" text="12"/>"#);
    h.ui.add_font(maodian_core::text::test_emoji_font()).unwrap();
    h.open(r#"<Label color="lime" text="12 😀"/>"#);
    assert!(crop(&mut h, [0, 0, 18, 20]) == crop(&mut plain, [0, 0, 18, 20]));
    assert!([[255, 0, 0, 255], [0, 0, 255, 255]].iter().all(|color| {
        screen(&mut h).iter().any(|pixel| pixel[1] == 0 && pixel[3] > 100 && (pixel[0] > 100) == (color[0] > 0))
    }));
}

#[test]
fn text_that_does_not_fit_ends_in_an_ellipsis_or_shrinks() {
    let mut h = open(r#"<Label id="e" size="80 20" wrap="false" overflow="ellipsis" text="一二三四五六七八九十"/>"#);
    let mut kept = open(r#"<Label text="一二三四"/>"#);
    assert!(crop(&mut h, [0, 0, 64, 20]) == crop(&mut kept, [0, 0, 64, 20]));
    let has_ink = |h: &mut Harness, area| crop(h, area).iter().any(|pixel| pixel[3] > 0);
    let areas = [[64, 0, 16, 10], [64, 10, 16, 10], [80, 0, 80, 20]];
    assert_eq!(areas.map(|area| has_ink(&mut h, area)), [false, true, false]);
    h.set("e", "overflow", "shrink");
    assert!(screen(&mut h) == screen(&mut open(r#"<Label size="80 20" font-size="8" text="一二三四五六七八九十"/>"#)));
}

#[test]
fn pages_that_share_a_texture_draw_the_same_in_one_call() {
    let [mut apart, mut merged] = [256, 512].map(|largest| {
        let mut h = harness();
        (h.ui.limits_mut().atlas_page, h.ui.limits_mut().atlas_texture) = (256, largest);
        h.open(r#"<Label id="e" width="480" background="navy" radius="6"/>"#);
        h
    });
    for count in [50, 250, 450] {
        let text: String =
            hanzi(20_100, count).chars().zip(hanzi(20_100, 20).chars().cycle()).flat_map(<[_; 2]>::from).collect();
        for h in [&mut apart, &mut merged] {
            h.set("e", "text", text.as_str());
            h.frame();
        }
        assert!(screen(&mut apart) == screen(&mut merged), "{count}");
        assert_eq!(merged.stats().draw_calls, 1);
    }
    assert!(apart.stats().draw_calls > 2 && apart.stats().texture_bytes > 2 * 256 * 256 * 4);
}
