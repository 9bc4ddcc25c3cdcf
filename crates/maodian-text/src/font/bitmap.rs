//! BMFont faces: glyphs cut from images.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::descriptor::{BitmapDescriptor, Record, with_records};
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

struct GlyphRect {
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
    rects: Vec<GlyphRect>,
    glyphs: FxHashMap<char, u16>,
    kerning: FxHashMap<(u16, u16), i16>,
    /// What is wrong with the glyphs that were cut or left out.
    pub(crate) warning: Option<FontError>,
}

type PageLoader<'a> = &'a mut dyn FnMut(&str) -> Result<BitmapPage, String>;

impl BitmapFont {
    pub(crate) fn glyph(&self, character: char) -> Option<u16> {
        self.glyphs.get(&character).copied()
    }

    fn rect(&self, glyph: u16) -> Option<&GlyphRect> {
        self.rects.get(usize::from(glyph).checked_sub(1)?)
    }

    pub(crate) fn has_ink(&self, glyph: u16) -> bool {
        self.rect(glyph).is_some_and(|rect| rect.width > 0 && rect.height > 0)
    }

    pub(crate) fn advance(&self, glyph: u16, next: Option<u16>, size: FontSize) -> f32 {
        let kerning = next.and_then(|next| self.kerning.get(&(glyph, next))).copied().unwrap_or(0);
        let advance = self.rect(glyph).map_or(0, |rect| rect.advance);
        (f32::from(advance) + f32::from(kerning)) * size.pixels() / self.size
    }

    /// A glyph at the font's own size.
    pub(crate) fn image(&self, glyph: u16) -> Option<GlyphImage> {
        let rect = self.rect(glyph)?;
        let page = self.pages.get(rect.page)?;
        let (width, height) = (usize::from(rect.width), usize::from(rect.height));
        let mut pixels = Vec::with_capacity(width * height * 4);
        for row in 0..height {
            let start = (usize::from(rect.y) + row) * page.image.width as usize + usize::from(rect.x);
            let row = page.image.pixels().get(start..start + width)?;
            pixels.extend(row.iter().flat_map(|&pixel| if page.is_coverage { [pixel[0]; 4] } else { pixel }));
        }
        Some(GlyphImage {
            left: rect.left.into(),
            top: i32::from(rect.top) - i32::from(self.baseline),
            width: rect.width.into(),
            height: rect.height.into(),
            pixels,
            colored: page.has_color,
        })
    }

    /// A glyph that overhangs its page is cut to it. One with nothing on its page is left to the fallback fonts.
    fn add_glyph(&mut self, record: &Record<'_>, page_ids: &FxHashMap<u32, usize>) -> Result<GlyphBounds, FontError> {
        // BMFont gives its own "invalid character" glyph the id -1.
        let Some(character) = character(record, "id")? else { return Ok(GlyphBounds::Inside) };
        let page_id = record.optional("page")?.unwrap_or(0);
        let Some(&page) = page_ids.get(&page_id) else { return Ok(GlyphBounds::NoPage(character, page_id)) };
        let (x, y): (i32, i32) = (record.number("x")?, record.number("y")?);
        let (width, height): (u16, u16) = (record.number("width")?, record.number("height")?);
        let image = &self.pages[page].image;
        let (columns, rows) = (on_page(x, width, image.width), on_page(y, height, image.height));
        let is_whole = width == 0 || height == 0 || (columns.len(), rows.len()) == (width.into(), height.into());
        let bounds =
            if is_whole { GlyphBounds::Inside } else { GlyphBounds::Outside(character, [image.width, image.height]) };
        if !is_whole && (columns.is_empty() || rows.is_empty()) {
            return Ok(bounds);
        }
        let offset = |name, cut_off: i32| {
            Ok(record.optional::<i16>(name)?.unwrap_or(0).saturating_add_unsigned(cut_off.max(0) as u16))
        };
        self.rects.push(GlyphRect {
            page,
            x: columns.start,
            y: rows.start,
            width: columns.end - columns.start,
            height: rows.end - rows.start,
            left: offset("xoffset", x.saturating_neg())?,
            top: offset("yoffset", y.saturating_neg())?,
            advance: record.number("xadvance")?,
        });
        let glyph = u16::try_from(self.rects.len()).map_err(|_| record.error("more than 65,535 characters"))?;
        self.glyphs.insert(character, glyph);
        Ok(bounds)
    }

    fn add_glyphs<'a>(
        &mut self,
        records: impl Iterator<Item = &'a Record<'a>>,
        page_ids: &FxHashMap<u32, usize>,
    ) -> Result<(), FontError> {
        let mut first_fault = None;
        let mut faults = 0;
        for record in records {
            let fault = match self.add_glyph(record, page_ids)? {
                GlyphBounds::Inside => continue,
                GlyphBounds::Outside(character, [width, height]) => {
                    format!("{character:?} reaches outside its {width}×{height} page")
                }
                GlyphBounds::NoPage(character, page) => {
                    format!("{character:?} is on page {page}, which the font doesn't have")
                }
            };
            first_fault.get_or_insert((record, fault));
            faults += 1;
        }
        self.warning = first_fault.map(|(record, fault)| match faults {
            1 => record.error(fault),
            _ => record.error(format!("{fault}; {faults} characters in all are cut or left out")),
        });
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

/// Where a character's glyph lies.
enum GlyphBounds {
    Inside,
    /// Wholly or partly outside a page of this size.
    Outside(char, [u32; 2]),
    NoPage(char, u32),
}

/// The part of a glyph's columns or rows that its page has.
fn on_page(start: i32, length: u16, page_side: u32) -> Range<u16> {
    let clamp = |at: i64| at.clamp(0, page_side.min(u16::MAX.into()).into()) as u16;
    clamp(start.into())..clamp(i64::from(start) + i64::from(length))
}

fn character(record: &Record<'_>, name: &str) -> Result<Option<char>, FontError> {
    Ok(u32::try_from(record.number::<i64>(name)?).ok().and_then(char::from_u32))
}

fn read_page(record: &Record<'_>, load_page: PageLoader<'_>) -> Result<Page, FontError> {
    let file = record.text("file").ok_or_else(|| record.error("`page` has no `file`"))?;
    let image = load_page(file).map_err(|reason| record.error(format!("cannot load page `{file}`: {reason}")))?;
    let width = image.width;
    let height = image.height;
    let length = image.pixels.len();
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
        rects: Vec::new(),
        glyphs: FxHashMap::default(),
        kerning: FxHashMap::default(),
        warning: None,
    };
    let mut page_ids = FxHashMap::default();
    for record in tagged("page") {
        page_ids.insert(record.number("id")?, font.pages.len());
        font.pages.push(read_page(record, load_page)?);
    }
    font.add_glyphs(tagged("char"), &page_ids)?;
    for record in tagged("kerning") {
        font.add_kerning(record)?;
    }
    if font.rects.is_empty() {
        return Err(font.warning.unwrap_or_else(|| FontError::new("the BMFont descriptor lists no characters")));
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
    pub(crate) fn from_bmfont(descriptor: BitmapDescriptor<'_>, load_page: PageLoader<'_>) -> Result<Self, FontError> {
        with_records(descriptor, |records| read_face(records, load_page))
    }
}
