//! Tests with real fonts, from Debian's fonts-wqy-microhei, fonts-wqy-zenhei, fonts-dejavu-core,
//! fonts-dejavu-extra and fonts-noto-color-emoji.
#![cfg(feature = "system-fonts")]

use super::{STYLE, first_image};
use crate::font::Library;
use crate::style::FontRequest;
use crate::test_font::build;
use crate::{TextStyle, TextSystem};

/// A font of 一 to 七 that the machine's list accepts, with its outlines spoiled by `spoil`.
fn listed_font(family: &str, spoil: impl Fn(&mut Vec<u8>)) -> Vec<u8> {
    let mut file = build(family, &[0x4E00..=0x4E03], Vec::new()).as_ref().to_vec();
    spoil(&mut file);
    file
}

/// Where a table's record starts in a font's directory.
fn record_of(file: &[u8], tag: &[u8; 4]) -> usize {
    file.windows(4).position(|bytes| bytes == tag).unwrap()
}

#[test]
fn a_font_that_has_a_character_but_cannot_draw_it_is_passed_over() {
    let unknown_outlines = |file: &mut Vec<u8>| {
        let record = record_of(file, b"glyf");
        file[record..record + 4].copy_from_slice(b"gvgl");
    };
    let empty_outlines = |file: &mut Vec<u8>| {
        let record = record_of(file, b"loca");
        let [start, length] =
            [8, 12].map(|at| u32::from_be_bytes(file[record + at..][..4].try_into().unwrap()) as usize);
        file[start..start + length].fill(0);
    };
    let folder = std::env::temp_dir().join(format!("maodian-installed-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    let fonts = [
        listed_font("A Unknown", unknown_outlines),
        listed_font("B Empty", empty_outlines),
        listed_font("C Twice", unknown_outlines),
        listed_font("C Twice", |_| {}),
        listed_font("C Twice", unknown_outlines),
    ];
    for (index, font) in fonts.iter().enumerate() {
        std::fs::write(folder.join(format!("{index}.ttf")), font).unwrap();
    }
    let mut library = Library::new();
    library.installed.list_only(&folder);
    let choice = library.choose(FontRequest::default(), &['一'], false);
    std::fs::remove_dir_all(&folder).unwrap();
    assert_eq!(library.face(choice.unwrap().face).unwrap().families, ["C Twice"]);
}

#[test]
#[ignore = "needs DejaVu Sans installed, with its condensed faces"]
fn families_answer_to_the_names_in_font_menus() {
    let mut system = TextSystem::new();
    let mut width = |family: &str, bold| {
        let style = TextStyle { font: Some(system.family(family).unwrap()), bold, ..TextStyle::new(40.0) };
        system.shape("Wolves at the gate", &style).size().x
    };
    let (wide, wide_bold) = (width("DejaVu Sans", false), width("DejaVu Sans", true));
    let (narrow, narrow_bold) = (width("dejavu sans condensed", false), width("DejaVu Sans Condensed", true));
    assert!(narrow < wide * 0.95 && narrow_bold < wide_bold * 0.95 && narrow < narrow_bold * 0.95);
    assert_eq!(width("DejaVu Sans Condensed Bold", false), narrow_bold);
    assert_eq!(width("DejaVu Sans", true), wide_bold);
    assert_eq!(system.family("DejaVu Sans Squeezed"), None);
}

#[test]
#[ignore = "needs installed Chinese, Arabic and emoji fonts"]
fn installed_fonts_fill_the_gaps_until_forbidden() {
    let mut system = TextSystem::new();
    assert!(system.shape("你好 مرحبا שלום 😀", &STYLE).missing_chars().is_empty());
    assert_eq!(system.shape("\u{10FFF0}", &STYLE).missing_chars(), ['\u{10FFF0}']);
    system.set_system_fonts(false);
    assert_eq!(system.shape("你", &STYLE).missing_chars(), ['你']);
    assert_eq!(system.family("DejaVu Sans"), None);
}

#[test]
#[ignore = "needs DejaVu Sans installed"]
fn arabic_letters_join_even_across_spans() {
    let mut system = TextSystem::new();
    let style = TextStyle { font: Some(system.family("dejavu sans").unwrap()), ..TextStyle::new(40.0) };
    let keys = |paragraph: crate::Paragraph| paragraph.glyphs().map(|glyph| glyph.key).collect::<Vec<_>>();
    let (alone, joined) = (keys(system.shape("ب", &style)), keys(system.shape("ببب", &style)));
    assert!(!joined.contains(&alone[0]) && joined[0] != joined[1] && joined[1] != joined[2]);
    assert_eq!(keys(system.shape_rich("ببب", &[(0..2, style.clone()), (2..6, style.clone())], &[])), joined);
    assert_eq!(system.shape("لا", &style).glyph_count(), 1);
}

#[test]
#[ignore = "needs Noto Color Emoji installed"]
fn emoji_sequences_are_one_colour_bitmap() {
    let mut system = TextSystem::new();
    let emoji = system.family("Noto Color Emoji").unwrap();
    system.set_fallbacks(&[emoji]);
    for text in ["👨‍👩‍👧", "👍🏽", "🇨🇳", "1\u{FE0F}\u{20E3}", "❤\u{FE0F}"] {
        assert_eq!(system.shape(text, &STYLE).glyph_count(), 1, "{text}");
        let image = first_image(&mut system, text, &STYLE, 0.0);
        assert!(image.colored && (14..=21).contains(&image.width), "{text}");
        assert!(image.pixels.chunks(4).all(|pixel| pixel.iter().all(|&channel| channel <= pixel[3])));
    }
    assert!(!first_image(&mut system, "1", &STYLE, 0.0).colored);
}

#[test]
#[ignore = "needs WenQuanYi Zen Hei installed"]
fn hand_drawn_strikes_are_used_at_their_own_size() {
    let mut system = TextSystem::new();
    let font = Some(system.family("WenQuanYi Zen Hei Sharp").unwrap());
    let mut is_one_bit = |size| {
        let image = first_image(&mut system, "龙", &TextStyle { font, ..TextStyle::new(size) }, 0.0);
        image.pixels.iter().all(|&channel| channel == 0 || channel == 255)
    };
    assert_eq!([12.0, 14.0, 16.0, 24.0].map(&mut is_one_bit), [true, true, true, false]);
}

#[test]
#[ignore = "needs WenQuanYi Micro Hei installed"]
fn families_answer_to_their_chinese_names() {
    let mut system = TextSystem::new();
    let font = system.family("文泉驿微米黑");
    assert!(font.is_some() && font == system.family("WenQuanYi Micro Hei"));
    assert_ne!(font, system.family("WenQuanYi Micro Hei Mono"));
}
