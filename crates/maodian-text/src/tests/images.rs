use std::collections::HashSet;

use super::{STYLE, chinese, first_image, ink, latin};
use crate::test_font::{build, color_tables, words};
use crate::{GlyphImage, GlyphKey, TextStyle, test_emoji_font, test_font};

/// The pixel at an offset from the pen.
fn pixel(image: &GlyphImage, x: i32, y: i32) -> [u8; 4] {
    image.pixels.as_chunks().0[((y - image.top) * image.width as i32 + x - image.left) as usize]
}

#[test]
fn text_is_on_whole_pixels_at_fractional_scales() {
    let mut system = chinese();
    for size in [12.0, 14.0 * 1.25, 13.0 * 1.5] {
        let style = TextStyle::new(size);
        let glyphs: Vec<_> = system.shape("i一二三四五\nx", &style).glyphs().collect();
        assert!(glyphs.iter().all(|glyph| glyph.x.fract() == 0.0 && glyph.y.fract() == 0.0));
        assert!(glyphs[1..6].windows(2).all(|pair| pair[1].x - pair[0].x == size.round()));
        let letter = first_image(&mut system, "E", &style, 0.0);
        assert_eq!(letter.top + letter.height as i32, 0);
        let middle = letter.left + letter.width as i32 / 2;
        assert_eq!((pixel(&letter, middle, letter.top)[3], pixel(&letter, middle, -1)[3]), (255, 255), "{size}");
    }
}

#[test]
fn small_letters_are_evenly_spaced_to_a_quarter_pixel() {
    let mut system = latin();
    let paragraph = system.shape("llllllllllll", &TextStyle::new(13.0));
    let centres = paragraph.glyphs().map(|glyph| {
        let image = system.rasterize(glyph.key, 0.0).unwrap();
        let row = (image.left..image.left + image.width as i32).map(|x| (x as f32, f32::from(pixel(&image, x, -4)[3])));
        let (moment, mass) = row.fold((0.0, 0.0), |(moment, mass), (x, alpha)| (moment + x * alpha, mass + alpha));
        glyph.x + moment / mass
    });
    let centres: Vec<f32> = centres.collect();
    assert!(centres.windows(2).all(|pair| (pair[1] - pair[0] - 13.0 * 0.258).abs() < 0.26), "{centres:?}");
}

#[test]
fn an_outline_grows_the_glyph_with_round_corners() {
    let mut system = latin();
    let style = TextStyle::new(64.0);
    let (plain, grown) = (first_image(&mut system, "l", &style, 0.0), first_image(&mut system, "l", &style, 4.0));
    assert_eq!((grown.left, grown.top), (plain.left - 4, plain.top - 4));
    assert_eq!((grown.width, grown.height), (plain.width + 8, plain.height + 8));
    assert_eq!((pixel(&grown, grown.left, grown.top), pixel(&grown, grown.left + 1, -20)), ([0; 4], [255; 4]));
}

#[test]
fn bold_and_italic_are_made_for_fonts_that_lack_them() {
    let mut system = chinese();
    for size in [14.0, 48.0] {
        let mut image =
            |bold, italic| first_image(&mut system, "鿿", &TextStyle { bold, italic, ..TextStyle::new(size) }, 0.0);
        let (plain, bold, italic) = (image(false, false), image(true, false), image(false, true));
        assert!(ink(&bold) > ink(&plain) * 11 / 10, "{size}");
        assert!(italic.width > plain.width && ink(&italic).abs_diff(ink(&plain)) < ink(&plain) / 20, "{size}");
    }
}

#[test]
fn the_largest_glyphs_draw() {
    let image = first_image(&mut latin(), "W", &TextStyle::new(1e9), 2.0);
    assert!((900..1024).contains(&image.width) && image.pixels.len() == (image.width * image.height * 4) as usize);
}

#[test]
fn every_sampled_test_glyph_is_different() {
    let mut system = chinese();
    let text: String =
        ('\u{4E00}'..='\u{9FFF}').step_by(97).chain('\u{4E01}'..'\u{4E40}').chain("，。".chars()).collect();
    let paragraph = system.shape(&text, &TextStyle::new(12.0));
    let images: HashSet<_> = paragraph.glyphs().map(|glyph| system.rasterize(glyph.key, 0.0).unwrap().pixels).collect();
    assert_eq!(images.len(), text.chars().count());
}

#[test]
fn layered_emoji_keep_their_colours_but_their_outline_is_white() {
    let mut system = latin();
    let style = TextStyle { font: system.add_font(test_emoji_font()).ok(), ..TextStyle::new(50.0) };
    let image = first_image(&mut system, "😀", &style, 0.0);
    assert_eq!((pixel(&image, 10, -36), pixel(&image, 25, 4)), ([255, 0, 0, 255], [0, 0, 255, 255]));
    let outline = first_image(&mut system, "😀", &style, 1.0);
    assert_eq!((image.colored, outline.colored, pixel(&outline, 25, 4)), (true, false, [255; 4]));
}

#[test]
fn gradient_emoji_are_painted() {
    let header = words([1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0]);
    let glyph_list = words([0, 1, 17, 0, 10]);
    let clip_to_bar = words([10 << 8, 6, 16]);
    let left_to_right = words([4 << 8, 16, 120, 0, 880, 0, 120, 100]);
    let red_to_blue = [vec![0], words([2, 0, 0, 1 << 14, 1 << 14, 1, 1 << 14])].concat();
    let table = [header, glyph_list, clip_to_bar, left_to_right, red_to_blue].concat();
    let mut system = latin();
    let font = system.add_font(build("Gradient", &[0x1F600..=0x1F600], color_tables(table))).ok();
    let image = first_image(&mut system, "😀", &TextStyle { font, ..TextStyle::new(100.0) }, 0.0);
    assert_eq!([12, 50, 87].map(|x| pixel(&image, x, 8)), [[253, 0, 2, 255], [126, 0, 129, 255], [2, 0, 253, 255]]);
}

#[test]
fn another_thread_draws_the_same_even_from_fonts_added_later() {
    let mut system = latin();
    let mut rasterizer = system.rasterizer();
    let style = TextStyle { font: system.add_font(test_font()).ok(), ..STYLE };
    let key = system.shape("你", &style).glyphs().next().unwrap().key;
    let image = std::thread::spawn(move || rasterizer.rasterize(key, 1.0)).join().unwrap();
    assert_eq!((image, size_of::<GlyphKey>()), (Some(first_image(&mut system, "你", &style, 1.0)), 8));
}
