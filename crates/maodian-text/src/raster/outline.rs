//! Hints and fills outline glyphs.

use skrifa::MetadataProvider;
use skrifa::instance::Size;
use skrifa::outline::{DrawSettings, Engine, GlyphStyles, HintingInstance, HintingOptions, OutlinePen};
use skrifa::outline::{OutlineGlyphCollection, SmoothMode, Target};
use zeno::{Command, Join, Mask, Point, Scratch, Stroke, Style, Transform};

use super::ideograph::{Guides, IdeographPainter};
use super::{GlyphImage, MAX_SIDE, SLANT, effects};
use crate::GlyphKey;
use crate::font::Scalable;
use crate::shape::bold_weight;
use crate::style::FontSize;

/// Larger text is sharp enough without hinting, and grows more smoothly.
const MAX_HINTED_SIZE: f32 = 32.0;
const KEPT_HINTERS: usize = 16;

/// Collects an outline, transforming it on the way.
pub(super) struct Path {
    pub(super) commands: Vec<Command>,
    transform: Transform,
}

impl Path {
    pub(super) fn new(transform: Transform) -> Self {
        Self { commands: Vec::with_capacity(64), transform }
    }

    fn point(&self, x: f32, y: f32) -> Point {
        self.transform.transform_point(Point::new(x, y))
    }

    /// Whether it is near enough to the origin for the rasteriser's fixed-point numbers.
    pub(super) fn is_in_range(&self) -> bool {
        let near = |point: &Point| point.x.abs() < MAX_SIDE as f32 && point.y.abs() < MAX_SIDE as f32;
        self.commands.iter().all(|command| match command {
            Command::MoveTo(a) | Command::LineTo(a) => near(a),
            Command::QuadTo(a, b) => near(a) && near(b),
            Command::CurveTo(a, b, c) => near(a) && near(b) && near(c),
            Command::Close => true,
        })
    }
}

impl OutlinePen for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        self.commands.push(Command::MoveTo(self.point(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.commands.push(Command::LineTo(self.point(x, y)));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.commands.push(Command::QuadTo(self.point(cx, cy), self.point(x, y)));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.commands.push(Command::CurveTo(self.point(cx0, cy0), self.point(cx1, cy1), self.point(x, y)));
    }

    fn close(&mut self) {
        self.commands.push(Command::Close);
    }
}

#[derive(Clone, Copy, PartialEq)]
struct HinterKey {
    face: u16,
    size: FontSize,
    whole_pixel: bool,
}

#[derive(Default)]
pub(super) struct Outliner {
    /// The oldest first; `None` where a font's hinting program failed.
    hinters: Vec<(HinterKey, Option<HintingInstance>)>,
    scratch: Scratch,
    ideographs: IdeographPainter,
}

impl Outliner {
    pub(super) fn draw(&mut self, font: &Scalable, key: GlyphKey) -> Option<GlyphImage> {
        let tables = font.tables()?;
        let outlines = tables.outline_glyphs();
        let glyph = outlines.get(key.glyph().into())?;
        let choice = key.choice();
        let weight = if choice.embolden { bold_weight(key.font_size()) } else { 0.0 };
        let slant = if choice.slant { SLANT } else { 0.0 };
        if key.is_whole_pixel()
            && key.size() <= MAX_HINTED_SIZE
            && let Some(guides) = *font.guides.get_or_init(|| Guides::of(&tables, (&font.location).into()))
        {
            let image = self.ideographs.draw(&glyph, (&font.location).into(), guides, key.size(), slant)?;
            return Some(if choice.embolden { effects::widen(&image, weight) } else { image });
        }
        // Small text only grows sideways, which keeps its hinted horizontal strokes apart.
        let is_stroked = choice.embolden && key.size() > MAX_HINTED_SIZE;
        let shift = key.subpixel_offset() + if is_stroked && !key.is_whole_pixel() { weight / 2.0 } else { 0.0 };
        let mut path = Path::new(Transform::new(1.0, 0.0, slant, -1.0, shift, 0.0));

        let hinted = self.hinter(font, &outlines, key).is_some_and(|hinter| glyph.draw(hinter, &mut path).is_ok());
        if !hinted {
            path.commands.clear();
            glyph.draw(DrawSettings::unhinted(Size::new(key.size()), &font.location), &mut path).ok()?;
        }
        if path.commands.is_empty() || !path.is_in_range() {
            return None;
        }
        let image = self.fill(&path, Style::default())?;
        if is_stroked {
            let stroke = self.fill(&path, Stroke::new(weight * 0.8).join(Join::Miter).miter_limit(2.0).into())?;
            return Some(effects::unite(&stroke, &image));
        }
        Some(if choice.embolden { effects::widen(&image, weight) } else { image })
    }

    fn fill(&mut self, path: &Path, style: Style<'_>) -> Option<GlyphImage> {
        let (coverage, place) = Mask::with_scratch(&path.commands, &mut self.scratch).style(style).render();
        (place.width.max(place.height) <= MAX_SIDE)
            .then(|| GlyphImage::from_coverage(place.left, place.top, place.width, place.height, &coverage))
    }

    fn hinter(
        &mut self,
        font: &Scalable,
        outlines: &OutlineGlyphCollection<'_>,
        key: GlyphKey,
    ) -> Option<&HintingInstance> {
        if key.size() > MAX_HINTED_SIZE {
            return None;
        }
        let wanted = HinterKey { face: key.choice().face, size: key.font_size(), whole_pixel: key.is_whole_pixel() };
        if !self.hinters.iter().any(|(own, _)| *own == wanted) {
            if self.hinters.len() == KEPT_HINTERS {
                self.hinters.remove(0);
            }
            let options = hinting_options(font, outlines, wanted.whole_pixel);
            let hinter = HintingInstance::new(outlines, Size::new(key.size()), &font.location, options);
            self.hinters.push((wanted, hinter.ok()));
        }
        self.hinters.iter().find(|(own, _)| *own == wanted)?.1.as_ref()
    }
}

/// Letters keep their widths and are hinted only vertically. Wide characters sit on the pixel grid, so they are hinted
/// both ways, and by the auto-hinter because fonts mostly have instructions for their Latin letters alone.
fn hinting_options(font: &Scalable, outlines: &OutlineGlyphCollection<'_>, whole_pixel: bool) -> HintingOptions {
    let engine = if outlines.require_interpreter() || outlines.prefer_interpreter() && !whole_pixel {
        Engine::Interpreter
    } else {
        Engine::Auto(Some(font.hint_styles.get_or_init(|| GlyphStyles::new(outlines)).clone()))
    };
    let mode = if whole_pixel { SmoothMode::Normal } else { SmoothMode::Light };
    let target = Target::Smooth { mode, symmetric_rendering: true, preserve_linear_metrics: !whole_pixel };
    HintingOptions { engine, target }
}
