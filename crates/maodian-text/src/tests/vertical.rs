//! Text that is shaped for columns.

use super::*;

const VERTICAL: TextStyle = TextStyle { vertical: true, ..STYLE };

/// The edges of each glyph's ink after the turn: left, top, right and bottom.
fn ink_boxes(system: &mut TextSystem, paragraph: &Paragraph) -> Vec<[i32; 4]> {
    let ink = |glyph: crate::PlacedGlyph| {
        let glyph = glyph.turned(paragraph.size().y);
        let image = system.rasterize(glyph.key, 0.0).unwrap();
        let (left, top) = (glyph.x as i32 + image.left, glyph.y as i32 + image.top);
        [left, top, left + image.width as i32, top + image.height as i32]
    };
    paragraph.glyphs().map(ink).collect()
}

#[test]
fn ideographs_stay_upright_in_columns_from_the_right() {
    let mut system = chinese();
    let mut paragraph = system.shape("鿿鿿鿿", &VERTICAL);
    system.layout(&mut paragraph, wrap_at(32.0));
    assert_eq!(
        ink_boxes(&mut system, &paragraph).iter().map(|ink| [(ink[0] + ink[2]) / 2, ink[3] / 17]).collect::<Vec<_>>(),
        [[30, 0], [30, 1], [10, 0]]
    );
    assert_eq!(first_image(&mut system, "你", &VERTICAL, 0.0), first_image(&mut system, "你", &STYLE, 0.0));
}

#[test]
fn latin_and_brackets_lie_on_their_side() {
    let mut system = chinese();
    for text in ["L", "「", "（"] {
        let [level, turned] = [STYLE, VERTICAL].map(|style| first_image(&mut system, text, &style, 0.0));
        assert_eq!((turned.width, turned.height, turned.top), (level.height, level.width, level.left), "{text}");
        // A clockwise turn takes the bottom row to the left column.
        let left_column: Vec<_> = turned.pixels.chunks(turned.width as usize * 4).map(|row| &row[..4]).collect();
        assert_eq!(left_column.concat(), level.pixels[level.pixels.len() - level.width as usize * 4..], "{text}");
    }
    assert_eq!(system.shape("Level 9", &VERTICAL).size(), system.shape("Level 9", &STYLE).size());
}

#[test]
fn a_stop_in_the_middle_of_its_square_stays_there_and_starts_no_column() {
    let mut system = chinese();
    let paragraph = system.shape("、", &VERTICAL);
    assert!(ink_boxes(&mut system, &paragraph)[0][2] <= 20);
    let mut with_marks = system.shape("你你。你", &VERTICAL);
    system.layout(&mut with_marks, wrap_at(32.0));
    assert_eq!(lines_of(&with_marks), ["你", "你。", "你"]);
}

#[test]
fn a_fonts_own_vertical_form_is_drawn_upright() {
    let (bracket, form) = (17, 18);
    let scripts = [words([1]), b"DFLT".to_vec(), words([8, 4, 0, 0, 0xFFFF, 1, 0])].concat();
    let features = [words([1]), b"vert".to_vec(), words([8, 0, 1, 0])].concat();
    let lookups = words([1, 4, 1, 0, 1, 8, 2, 8, 1, form, 1, 1, bracket]);
    let table = [words([1, 0, 10, 30, 44]), scripts, features, lookups].concat();
    let mut system = latin();
    let font = system.add_font(build("Forms", &[0x300C..=0x300D], vec![(b"GSUB", table)])).unwrap();
    system.set_fallbacks(&[font]);
    assert_eq!(first_image(&mut system, "「", &VERTICAL, 0.0), first_image(&mut system, "」", &STYLE, 0.0));
}
