use maodian_value::Vec2;

use super::{STYLE, chinese, flowed, latin, ligating, lines_of, wrap_at};
use crate::{Align, Flow, Paragraph, TextStyle};

#[test]
fn chinese_breaks_between_characters() {
    let paragraph = flowed("今天晚上八点打副本", wrap_at(70.0));
    assert_eq!(lines_of(&paragraph), ["今天晚上", "八点打副", "本"]);
    assert_eq!((paragraph.size(), paragraph.natural_size()), (Vec2::new(64.0, 60.0), Vec2::new(144.0, 20.0)));
}

#[test]
fn no_line_starts_with_a_closing_mark_or_ends_with_an_opening_one() {
    let text = "他说：“今天打《副本》，好吗？”（八点）大家、准时；上线！aaaaaaaaaaaa。【完】";
    for width in (64..260).step_by(3) {
        for line in lines_of(&flowed(text, wrap_at(width as f32))) {
            assert!(!line.starts_with(|c| "：》，？”）、；！。】".contains(c)), "{line} at {width}");
            assert!(!line.ends_with(|c| "“《（【".contains(c)), "{line} at {width}");
        }
    }
}

#[test]
fn a_chinese_quotation_may_start_or_end_a_line() {
    assert_eq!(lines_of(&flowed("大家说“你好啊”然后", wrap_at(63.0))), ["大家说", "“你好啊”", "然后"]);
}

#[test]
fn words_stay_whole_unless_longer_than_a_line() {
    assert_eq!(lines_of(&flowed("one two three", wrap_at(64.0))), ["one two ", "three"]);
    assert_eq!(lines_of(&flowed("a 0000000000", wrap_at(40.0))), ["a ", "0000", "0000", "00"]);
    assert_eq!(lines_of(&flowed("ab\u{A0}cd ef", wrap_at(50.0))), ["ab\u{A0}cd ", "ef"]);
    assert_eq!(lines_of(&flowed("你。", wrap_at(0.0))), ["你", "。"]);
}

#[test]
fn every_kind_of_line_end_makes_one_line() {
    let paragraph = flowed("一\r\n二\n\n三\r", Flow::default());
    assert_eq!(lines_of(&paragraph), ["一\r\n", "二\n", "\n", "三\r", ""]);
    assert_eq!((paragraph.size(), paragraph.glyph_count()), (Vec2::new(16.0, 100.0), 3));
    assert!(paragraph.missing_chars().is_empty());
}

#[test]
fn empty_text_is_one_line_high_and_the_default_paragraph_is_nothing() {
    assert_eq!(flowed("", wrap_at(10.0)).size(), Vec2::new(0.0, 20.0));
    let mut nothing = Paragraph::default();
    latin().layout(&mut nothing, Flow { max_height: Some(0.0), ellipsis: true, ..wrap_at(-5.0) });
    assert_eq!((nothing.size(), nothing.lines().count(), nothing.glyphs().count()), (Vec2::ZERO, 0, 0));
}

#[test]
fn lines_align_within_the_width_ignoring_spaces_at_their_end() {
    let left = |text, align| flowed(text, Flow { align, ..wrap_at(101.0) }).lines().next().unwrap().left;
    let aligns = [Align::Start, Align::Left, Align::Center, Align::Right, Align::End];
    assert_eq!(aligns.map(|align| left("你好  ", align)), [0.0, 0.0, 34.0, 69.0, 69.0]);
    assert_eq!(aligns.map(|align| left("אב ", align)), [81.0, 0.0, 40.0, 81.0, 0.0]);
    let unbounded = flowed("一二三\n四", Flow { align: Align::Center, ..Flow::default() });
    assert_eq!(unbounded.glyphs().last().unwrap().x, 16.0);
}

#[test]
fn an_ellipsis_replaces_what_does_not_fit() {
    let cut = Flow { width: Some(70.0), ellipsis: true, ..Flow::default() };
    let paragraph = flowed("一二三四五六\n七", cut);
    assert_eq!(lines_of(&paragraph), ["一二三", "七"]);
    let ellipsis = paragraph.glyphs().nth(3).unwrap();
    assert_eq!((ellipsis.x, ellipsis.offset, paragraph.glyph_count()), (48.0, 9, 5));
    assert!(paragraph.is_truncated() && !flowed("一二三四", cut).is_truncated());
    assert_eq!(flowed("一二三", Flow { width: Some(5.0), ..cut }).glyph_count(), 0);
}

#[test]
fn lines_below_the_height_are_dropped() {
    let flow = Flow { max_height: Some(45.0), ..wrap_at(48.0) };
    assert_eq!(lines_of(&flowed("一二三四五六七", flow)), ["一二三", "四五六"]);
    let marked = flowed("一二三四五六七", Flow { ellipsis: true, ..flow });
    assert_eq!((lines_of(&marked), marked.glyph_count()), (vec!["一二三", "四五"], 6));
    assert_eq!(lines_of(&flowed("一\n二", Flow { max_height: Some(1.0), ..flow })), ["一\n"]);
    assert!(marked.is_truncated() && !flowed("一\n二\n", flow).is_truncated());
}

#[test]
fn right_to_left_words_are_reordered_on_each_line() {
    let offsets = |paragraph: Paragraph| paragraph.glyphs().map(|glyph| glyph.offset).collect::<Vec<_>>();
    assert_eq!(offsets(flowed("a אב 12 b", Flow::default())), [0, 7, 8, 4, 2, 10]);
    assert_eq!(offsets(flowed("אב גד", wrap_at(25.0))), [2, 0, 7, 5]);
}

#[test]
fn spacing_and_line_height_change_the_size() {
    let style = TextStyle { letter_spacing: 2.0, line_height: Some(2.0), ..STYLE };
    let paragraph = chinese().shape("一二\n三", &style);
    assert_eq!(paragraph.size(), Vec2::new(36.0, 64.0));
    assert_eq!(paragraph.lines().next().unwrap().baseline, 22.0);
}

#[test]
fn letters_are_kerned() {
    let mut system = latin();
    let large = TextStyle::new(100.0);
    let mut width = |text| system.shape(text, &large).size().x;
    assert!(width("AV") < width("A") + width("V") - 2.0);
}

#[test]
fn ligatures_stay_whole_and_give_way_to_letter_spacing() {
    let mut system = ligating();
    let mut paragraph = system.shape("gffiffi", &STYLE);
    system.layout(&mut paragraph, wrap_at(8.0));
    assert_eq!((lines_of(&paragraph), paragraph.glyph_count()), (vec!["g", "ffi", "ffi"], 3));
    assert_eq!(system.shape("ffi", &TextStyle { letter_spacing: 1.0, ..STYLE }).glyph_count(), 3);
}

#[test]
fn repeated_work_is_skipped() {
    let mut system = chinese();
    for _ in 0..3 {
        (0..100).for_each(|count| drop(system.shape(&count.to_string(), &STYLE)));
    }
    assert_eq!(system.stats().shaped, 100);
    let mut paragraph = system.shape("一二三四", &STYLE);
    let narrow = wrap_at(32.0);
    for flow in [wrap_at(64.0), wrap_at(f32::NAN), narrow, narrow, Flow { align: Align::Right, ..narrow }] {
        system.layout(&mut paragraph, flow);
    }
    assert_eq!(system.stats().layouts, 1);
}

#[test]
fn the_cache_is_bounded_and_paragraphs_are_small() {
    let mut system = latin();
    (0..4000).for_each(|count| drop(system.shape(&count.to_string(), &STYLE)));
    assert!((1900..=2048).contains(&system.stats().cached));
    assert!(size_of::<Paragraph>() <= 40 && size_of::<crate::shape::Item>() <= 20);
}

/// The stretches between the places where a line may break.
fn unbreakable_parts(text: &str, style: &TextStyle) -> Vec<String> {
    let mut library = crate::font::Library::new();
    library.installed.set_allowed(false);
    let spans = [(0..text.len(), crate::style::ShapingStyle::new(style))];
    let shaped = crate::shape::Shaper::default().shape(&mut library, text, spans.into_iter(), &[]);
    let breaks = shaped.items.iter().filter(|item| item.flags.has(crate::shape::Flags::BREAK));
    let cuts: Vec<usize> = [0].into_iter().chain(breaks.map(|item| item.offset as usize)).chain([text.len()]).collect();
    cuts.windows(2).map(|ends| text[ends[0]..ends[1]].to_owned()).collect()
}

/// Checks that a line may break at each `|` and nowhere else.
fn assert_breaks(marked: &str, style: &TextStyle) {
    assert_eq!(unbreakable_parts(&marked.replace('|', ""), style).join("|"), marked);
}

#[test]
fn korean_words_stay_whole_with_their_numbers_and_particles() {
    assert_breaks("전설의 |무기를 |발견했습니다.", &STYLE);
    assert_breaks("HP가 |50%를 |100골드 |(검)을 |“검”을 |ㅋㅋㅋ |韓국어", &STYLE);
    assert_breaks("무기 |武|器", &STYLE);
    assert_eq!(lines_of(&flowed("가 나다라마바", wrap_at(50.0))), ["가 ", "나다라", "마바"]);
}

#[test]
#[cfg(feature = "dictionaries")]
fn scripts_without_spaces_break_and_select_by_words() {
    for marked in ["ฉัน|รัก|ภาษา|ไทย", "ดาบ|วิเศษ |HP |มากมายๆ", "ຂ້ອຍ|ຮັກ|ພາສາ|ລາວ", "ខ្ញុំ|ស្រលាញ់|អ្នក", "မြန်မာ|စကား"]
    {
        assert_breaks(marked, &STYLE);
        let paragraph = chinese().shape(&marked.replace('|', ""), &STYLE);
        let mut start = 0;
        for part in marked.split('|') {
            let end = start + part.trim_end().len();
            assert_eq!(paragraph.word_at(start + 1), start..end, "{marked}");
            assert_eq!((paragraph.next_word_end(start), paragraph.previous_word_start(end)), (end, start), "{marked}");
            start += part.len();
        }
    }
}

#[test]
fn word_break_keeps_or_frees_the_letters_of_any_script() {
    let with = |word_break| TextStyle { word_break, ..STYLE };
    assert_breaks("今晚打boss，|八点 |全员|（集合）|무기를", &with(crate::WordBreak::Keep));
    assert_breaks("무|기|를 |g|o!|（八|点）|1\u{A0}g", &with(crate::WordBreak::Anywhere));
}

#[test]
#[cfg(feature = "dictionaries")]
fn a_very_long_thai_run_has_the_same_words_throughout() {
    assert_breaks(&["ฉัน|รัก|ภาษา|ไทย"; 3000].join("|"), &STYLE);
}
