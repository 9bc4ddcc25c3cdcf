//! Tests of the crate's behaviour, mostly through its public API.

mod annotations;
mod bitmap_fonts;
mod carets;
mod fonts;
mod images;
mod installed;
mod languages;
mod lines;
mod properties;
mod rich;
mod shortcuts;
mod vertical;

use crate::test_font::{build, words};
use crate::{Flow, GlyphImage, Paragraph, TextStyle, TextSystem, test_font};

/// In the test font a hanzi is 16 px wide and a line 20 px high.
const STYLE: TextStyle = TextStyle::new(16.0);

/// A system with the built-in font alone.
fn latin() -> TextSystem {
    let mut system = TextSystem::new();
    system.set_system_fonts(false);
    system
}

fn chinese() -> TextSystem {
    let mut system = latin();
    let font = system.add_font(test_font()).unwrap();
    system.set_fallbacks(&[font]);
    system
}

/// A system whose default font draws "ffi" as one glyph, and every letter one em wide.
fn ligating() -> TextSystem {
    let tag = |tag: &[u8; 4]| tag.to_vec();
    let scripts = [words([1]), tag(b"DFLT"), words([8, 4, 0, 0, 0xFFFF, 1, 0])].concat();
    let features = [words([1]), tag(b"liga"), words([8, 0, 1, 0])].concat();
    let (f, i, ffi) = (17, 20, 16);
    let lookups = words([1, 4, 4, 0, 1, 8, 1, 8, 1, 14, 1, 1, f, 1, 4, ffi, 3, f, i]);
    let table = [words([1, 0, 10, 30, 44]), scripts, features, lookups].concat();
    let mut system = latin();
    let font = system.add_font(build("Ligatures", &[0x66..=0x69], vec![(b"GSUB", table)])).unwrap();
    system.set_fallbacks(&[font]);
    system
}

fn wrap_at(width: f32) -> Flow {
    Flow::wrapping(Some(width))
}

fn flowed(text: &str, flow: Flow) -> Paragraph {
    let mut system = chinese();
    let mut paragraph = system.shape(text, &STYLE);
    system.layout(&mut paragraph, flow);
    paragraph
}

fn lines_of(paragraph: &Paragraph) -> Vec<&str> {
    paragraph.lines().map(|line| &paragraph.text()[line.range]).collect()
}

fn first_image(system: &mut TextSystem, text: &str, style: &TextStyle, outline: f32) -> GlyphImage {
    let key = system.shape(text, style).glyphs().next().unwrap().key;
    system.rasterize(key, outline).unwrap()
}

fn ink(image: &GlyphImage) -> u32 {
    image.pixels.iter().skip(3).step_by(4).map(|&alpha| u32::from(alpha)).sum()
}

/// A seeded source of numbers.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}
