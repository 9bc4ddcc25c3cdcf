//! Shaping, line breaking, caret geometry and glyph rasterising for Maodian.
//!
//! Every length is in device pixels, with y growing downwards from a paragraph's top-left corner. The crate knows
//! nothing of atlases, widgets or colours: text goes in, and placed [`GlyphKey`]s and their images come out.
//!
//! ```
//! use maodian_text::{Flow, TextStyle, TextSystem};
//!
//! let mut text = TextSystem::new();
//! let mut paragraph = text.shape("Sword of a Thousand Truths", &TextStyle::new(16.0));
//! text.layout(&mut paragraph, Flow::wrapping(Some(120.0)));
//! assert_eq!(paragraph.lines().count(), 3);
//! for glyph in paragraph.glyphs() {
//!     let image = text.rasterize(glyph.key, 0.0).expect("letters have ink");
//!     let _top_left = (glyph.x + image.left as f32, glyph.y + image.top as f32);
//! }
//! ```
//!
//! # Fonts
//!
//! A character comes from the first of these that has it: the style's font, the
//! [fallbacks](TextSystem::set_fallbacks), the built-in Noto Sans (SIL Open Font License 1.1), and the machine's
//! fonts. Failing all, it is drawn as a box and listed in [`Paragraph::missing_chars`]. Colour fonts go first for
//! emoji and last for everything else. A line's height comes from the first font alone, so labels in different
//! scripts share a baseline.
//!
//! # Vertical text
//!
//! [Vertical](TextStyle::vertical) text is laid out as any other, and then drawn a quarter turn clockwise, so that its
//! lines become columns from the right. A paragraph's sizes, lines and carets are those before the turn, and
//! [`PlacedGlyph::turned`] makes it. Chinese and Japanese characters end up upright, and Latin words on their side.
//!
//! # Sharpness
//!
//! Baselines lie on whole pixels and outlines are hinted. Ideographs and bitmaps advance by whole pixels; small
//! proportional letters are placed to a quarter of a pixel, which is part of their key.
//!
//! # Features
//!
//! - `dictionaries` (default): find the words of Thai, Lao, Khmer and Burmese. It adds 1 MB of data.
//! - `system-fonts` (default): fall back on installed fonts. It needs no C library.
//! - `test-font`: generated Chinese and emoji fonts for tests.

mod cache;
mod font;
mod key;
mod paragraph;
mod raster;
mod shape;
mod style;
mod system;
#[cfg(any(test, feature = "test-font"))]
mod test_font;
#[cfg(test)]
mod tests;

pub use font::{BitmapDescriptor, BitmapPage, FontData, FontError, FontId, FontMetrics};
pub use key::GlyphKey;
pub use paragraph::{Affinity, Caret, Line, Motion, Paragraph, PlacedBox, PlacedGlyph};
pub use raster::{GlyphImage, Rasterizer};
pub use shape::drawn_part;
pub use style::{Align, BaseDirection, Flow, InlineBox, Ruby, TextPosition, TextStyle, WordBreak};
pub use system::{TextStats, TextSystem};
#[cfg(any(test, feature = "test-font"))]
pub use test_font::{test_emoji_font, test_font};
