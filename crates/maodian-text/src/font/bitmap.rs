//! BMFont faces: glyphs cut from images.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::descriptor::{Record, with_records};
use super::face::Proportions;
use super::{Face, FontError, Glyphs};
use crate::GlyphImage;
use crate::style::FontSize;

/// One image of a bitmap font.
#[derive(Clone)]
pub struct BitmapPage {
    width: u32,
    height: u32,
    pixels: Arc<[u8]>,
}

impl BitmapPage {
    /// Takes rows from the top, four bytes a pixel. An image that is all opaque and grey is read as coverage, as
    /// BMFont's 8-bit export means it.
    pub fn new(width: u32, height: u32, premultiplied_rgba: Arc<[u8]>) -> Self {
        Self { width, height, pixels: premultiplied_rgba }
    }

    fn pixels(&self) -> &[[u8; 4]] {
        self.pixels.as_chunks().0
    }
}

struct Page {
    image: BitmapPage,
    is_coverage: bool,
    has_color: bool,
}

struct Sprite {
    page: usize,
    x: u16,
    y: u16,
    width: u16,
    height: u16,
    left: i16,
    /// From the top of the line.
    top: i16,
    advance: i16,
}

pub(crate) struct BitmapFont {
    pub(crate) size: f32,
    baseline: i16,
    pages: Vec<Page>,
    /// Glyph `n` is sprite `n - 1`, as zero means "missing" in every font.
    sprites: Vec<Sprite>,
    glyphs: FxHashMap<char, u16>,
    kerning: FxHashMap<(u16, u16), i16>,
}

type PageLoader<'a> = &'a mut dyn FnMut(&str) -> Result<BitmapPage, String>;

impl BitmapFont {
    pub(crate) fn glyph(&self, character: char) -> Option<u16> {
        self.glyphs.get(&character).copied()
    }

    fn sprite(&self, glyph: u16) -> Option<&Sprite> {
        self.sprites.get(usize::from(glyph).checked_sub(1)?)
    }

    pub(crate) fn has_ink(&self, glyph: u16) -> bool {
        self.sprite(glyph).is_some_and(|sprite| sprite.width > 0 && sprite.height > 0)
    }

    pub(crate) fn advance(&self, glyph: u16, next: Option<u16>, size: FontSize) -> f32 {
        let kerning = next.and_then(|next| self.kerning.get(&(glyph, next))).copied().unwrap_or(0);
        let advance = self.sprite(glyph).map_or(0, |sprite| sprite.advance);
        (f32::from(advance) + f32::from(kerning)) * size.pixels() / self.size
    }

    /// A glyph at the font's own size.
    pub(crate) fn image(&self, glyph: u16) -> Option<GlyphImage> {
        let sprite = self.sprite(glyph)?;
        let page = self.pages.get(sprite.page)?;
        let (width, height) = (usize::from(sprite.width), usize::from(sprite.height));
        let mut pixels = Vec::with_capacity(width * height * 4);
        for row in 0..height {
            let start = (usize::from(sprite.y) + row) * page.image.width as usize + usize::from(sprite.x);
            let row = page.image.pixels().get(start..start + width)?;
            pixels.extend(row.iter().flat_map(|&pixel| if page.is_coverage { [pixel[0]; 4] } else { pixel }));
        }
        Some(GlyphImage {
            left: sprite.left.into(),
            top: i32::from(sprite.top) - i32::from(self.baseline),
            width: sprite.width.into(),
            height: sprite.height.into(),
            pixels,
            colored: page.has_color,
        })
    }

    fn add_sprite(&mut self, record: &Record<'_>, page_ids: &FxHashMap<u32, usize>) -> Result<(), FontError> {
        // BMFont gives its own "invalid character" glyph the id -1.
        let Some(character) = character(record, "id")? else { return Ok(()) };
        let page_id = record.optional("page")?.unwrap_or(0);
        let page = *page_ids.get(&page_id).ok_or_else(|| record.error(format!("there is no page {page_id}")))?;
        let sprite = Sprite {
            page,
            x: record.number("x")?,
            y: record.number("y")?,
            width: record.number("width")?,
            height: record.number("height")?,
            left: record.optional("xoffset")?.unwrap_or(0),
            top: record.optional("yoffset")?.unwrap_or(0),
            advance: record.number("xadvance")?,
        };
        let BitmapPage { width, height, .. } = self.pages[page].image;
        let fits = |start: u16, length: u16, limit: u32| length == 0 || u32::from(start) + u32::from(length) <= limit;
        if !fits(sprite.x, sprite.width, width) || !fits(sprite.y, sprite.height, height) {
            return Err(record.error(format!("{character:?} lies outside its {width}×{height} page")));
        }
        self.sprites.push(sprite);
        let glyph = u16::try_from(self.sprites.len()).map_err(|_| record.error("more than 65,535 characters"))?;
        self.glyphs.insert(character, glyph);
        Ok(())
    }

    fn add_kerning(&mut self, record: &Record<'_>) -> Result<(), FontError> {
        let glyph = |name| Ok(character(record, name)?.and_then(|character| self.glyph(character)));
        if let (Some(first), Some(second)) = (glyph("first")?, glyph("second")?) {
            self.kerning.insert((first, second), record.number("amount")?);
        }
        Ok(())
    }
}

fn character(record: &Record<'_>, name: &str) -> Result<Option<char>, FontError> {
    Ok(u32::try_from(record.number::<i64>(name)?).ok().and_then(char::from_u32))
}

fn read_page(record: &Record<'_>, load_page: PageLoader<'_>) -> Result<Page, FontError> {
    let file = record.text("file").ok_or_else(|| record.error("`page` has no `file`"))?;
    let image = load_page(file).map_err(|reason| record.error(format!("cannot load page `{file}`: {reason}")))?;
    let (width, height, length) = (image.width, image.height, image.pixels.len());
    if u128::from(width) * u128::from(height) * 4 != length as u128 {
        return Err(record.error(format!("page `{file}` is {width}×{height} but has {length} bytes")));
    }
    let has_color = image.pixels().iter().any(|&[r, g, b, _]| r.abs_diff(g) > 8 || g.abs_diff(b) > 8);
    let is_opaque = image.pixels().iter().all(|pixel| pixel[3] == 255);
    Ok(Page { image, is_coverage: is_opaque && !has_color, has_color })
}

fn read_face(records: &[Record<'_>], load_page: PageLoader<'_>) -> Result<Face, FontError> {
    let tagged = |tag: &'static str| records.iter().filter(move |record| record.tag.eq_ignore_ascii_case(tag));
    let common =
        tagged("common").next().ok_or_else(|| FontError::new("not a BMFont descriptor: it has no `common`"))?;
    if common.optional::<i64>("packed")? == Some(1) {
        return Err(common.error("glyphs packed into separate colour channels are not supported; export without"));
    }
    let line_height = f32::from(common.number::<u16>("lineHeight")?.max(1));
    let baseline: i16 = common.number("base")?;
    let info = tagged("info").next().unwrap_or(common);
    // A negative size says that BMFont matched the characters' height and not the cell's.
    let size = info.optional::<i16>("size")?.filter(|&size| size != 0).map_or(line_height, |s| f32::from(s).abs());
    // Styles can only ask for quantised sizes, and one of them must leave the pixels untouched.
    let size = FontSize::new(size).pixels();

    let mut font = BitmapFont {
        size,
        baseline,
        pages: Vec::new(),
        sprites: Vec::new(),
        glyphs: FxHashMap::default(),
        kerning: FxHashMap::default(),
    };
    let mut page_ids = FxHashMap::default();
    for record in tagged("page") {
        page_ids.insert(record.number("id")?, font.pages.len());
        font.pages.push(read_page(record, load_page)?);
    }
    tagged("char").try_for_each(|record| font.add_sprite(record, &page_ids))?;
    tagged("kerning").try_for_each(|record| font.add_kerning(record))?;
    if font.sprites.is_empty() {
        return Err(FontError::new("the BMFont descriptor lists no characters"));
    }
    let ascent = f32::from(baseline) / size;
    Ok(Face {
        families: info.text("face").filter(|name| !name.is_empty()).map(str::to_owned).into_iter().collect(),
        weight: if info.text("bold") == Some("1") { 700 } else { 400 },
        italic: info.text("italic") == Some("1"),
        proportions: Proportions { ascent, descent: line_height / size - ascent, ..Proportions::TYPICAL },
        glyphs: Glyphs::Bitmap(font),
    })
}

impl Face {
    pub(crate) fn from_bmfont(descriptor: &str, load_page: PageLoader<'_>) -> Result<Self, FontError> {
        with_records(descriptor, |records| read_face(records, load_page))
    }
}
