//! Paints COLR glyphs: layers of outlines filled with colours and gradients.

use skrifa::color::{Brush, Color, ColorPainter, ColorStop, CompositeMode, Extend, Transform};
use skrifa::instance::Size;
use skrifa::outline::{DrawSettings, OutlineGlyphCollection, OutlinePen};
use skrifa::raw::types::{BoundingBox, Point};
use skrifa::{GlyphId, MetadataProvider};
use zeno::Mask;

use super::effects::multiply;
use super::outline::Path;
use super::{GlyphImage, MAX_SIDE};
use crate::GlyphKey;
use crate::font::Scalable;

type Pixel = [u8; 4];

pub(super) fn paint(font: &Scalable, key: GlyphKey) -> Option<GlyphImage> {
    let tables = font.tables()?;
    let glyph = tables.color_glyphs().get(key.glyph().into())?;
    let size = key.size();
    // A glyph need not declare its bounds; then the canvas is generous, and trimmed afterwards.
    let x_max = font.advance(key.glyph(), key.font_size()).max(size) + size * 0.25;
    let generous = BoundingBox { x_min: size * -0.25, y_min: size * -0.5, x_max, y_max: size * 1.25 };
    let bounds = glyph.bounding_box(&font.location, Size::new(size)).unwrap_or(generous);
    let (left, top) = (bounds.x_min.floor(), (-bounds.y_max).floor());
    let (width, height) = ((bounds.x_max - left).ceil() as u32, (-bounds.y_min - top).ceil() as u32);
    if width.min(height) == 0 || width.max(height) > MAX_SIDE {
        return None;
    }
    let scale = size / font.units_per_em;
    let palettes = tables.color_palettes();
    let palette = palettes.get(0);
    let mut painter = Painter {
        font,
        outlines: tables.outline_glyphs(),
        palette: palette.as_ref().map_or(&[], |palette| palette.colors()),
        width,
        height,
        transform: Transform { xx: scale, yx: 0.0, xy: 0.0, yy: -scale, dx: -left, dy: -top },
        outer_transforms: Vec::new(),
        clips: Vec::new(),
        layer: vec![[0; 4]; width as usize * height as usize],
        backdrops: Vec::new(),
    };
    glyph.paint(&font.location, &mut painter).ok()?;
    let pixels = painter.layer.into_flattened();
    Some(GlyphImage { left: left as i32, top: top as i32, width, height, pixels, colored: true })
}

struct Painter<'a> {
    font: &'a Scalable,
    outlines: OutlineGlyphCollection<'a>,
    palette: &'a [Color],
    width: u32,
    height: u32,
    /// From font units to the canvas.
    transform: Transform,
    outer_transforms: Vec<Transform>,
    /// The stack of clip masks. Each is already intersected with the one before it.
    clips: Vec<Vec<u8>>,
    layer: Vec<Pixel>,
    backdrops: Vec<(Vec<Pixel>, CompositeMode)>,
}

impl Painter<'_> {
    fn to_canvas(&self) -> zeno::Transform {
        let Transform { xx, yx, xy, yy, dx, dy } = self.transform;
        zeno::Transform::new(xx, yx, xy, yy, dx, dy)
    }

    fn push_clip(&mut self, path: &Path) {
        let mut clip = vec![0; self.layer.len()];
        if path.is_in_range() {
            Mask::new(&path.commands).size(self.width, self.height).render_into(&mut clip, None);
        }
        for (own, outer) in clip.iter_mut().zip(self.clips.last().into_iter().flatten()) {
            *own = multiply(*own, *outer);
        }
        self.clips.push(clip);
    }

    /// Premultiplied. An index outside the palette means the text's own colour, for which white stands in.
    fn color(&self, index: u16, alpha: f32) -> Pixel {
        let [r, g, b, a] = self.palette.get(usize::from(index)).map_or([255; 4], |c| [c.red, c.green, c.blue, c.alpha]);
        let a = (f32::from(a) * alpha + 0.5) as u8;
        [multiply(r, a), multiply(g, a), multiply(b, a), a]
    }

    fn gradient(&self, stops: &[ColorStop], extend: Extend, position: f32) -> Pixel {
        let position = match extend {
            Extend::Repeat => position.rem_euclid(1.0),
            Extend::Reflect => 1.0 - (position.rem_euclid(2.0) - 1.0).abs(),
            _ => position,
        };
        let passed = stops.partition_point(|stop| stop.offset <= position);
        let (Some(from), Some(to)) = (stops.get(passed.saturating_sub(1)), stops.get(passed).or(stops.last())) else {
            return [0; 4];
        };
        let share = if to.offset > from.offset { (position - from.offset) / (to.offset - from.offset) } else { 0.0 };
        let (from, to) = (self.color(from.palette_index, from.alpha), self.color(to.palette_index, to.alpha));
        std::array::from_fn(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share + 0.5) as u8)
    }

    fn sample(&self, brush: &Brush<'_>, at: zeno::Point) -> Pixel {
        let from = |origin: Point<f32>| at - zeno::Point::new(origin.x, origin.y);
        let between = |start: Point<f32>, end: Point<f32>| zeno::Vector::new(end.x - start.x, end.y - start.y);
        match *brush {
            Brush::Solid { palette_index, alpha } => self.color(palette_index, alpha),
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                let axis = between(p0, p1);
                self.gradient(color_stops, extend, from(p0).dot(axis) / axis.dot(axis))
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                let position = between_circles(from(c0), between(c0, c1), r0, r1 - r0);
                position.map_or([0; 4], |position| self.gradient(color_stops, extend, position))
            }
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                let clockwise = (-from(c0).y).atan2(from(c0).x).to_degrees().rem_euclid(360.0);
                self.gradient(color_stops, extend, (clockwise - start_angle) / (end_angle - start_angle))
            }
        }
    }
}

/// The greatest `t` for which `point` is on the circle centred at `t * drift` with radius `radius + t * growth`.
fn between_circles(point: zeno::Vector, drift: zeno::Vector, radius: f32, growth: f32) -> Option<f32> {
    let a = drift.dot(drift) - growth * growth;
    let b = point.dot(drift) + radius * growth;
    let c = point.dot(point) - radius * radius;
    let root = (b * b - a * c).sqrt();
    let solutions = if a.abs() < 1e-6 { [c / (2.0 * b); 2] } else { [(b + root) / a, (b - root) / a] };
    solutions.into_iter().filter(|t| radius + t * growth >= 0.0).reduce(f32::max)
}

/// Applies a Porter-Duff mode. Colour-blending modes only add shading in emoji fonts, and leave the backdrop as it is.
fn composite(source: Pixel, backdrop: Pixel, mode: CompositeMode) -> Pixel {
    let own = source[3];
    let under = backdrop[3];
    let (source_share, backdrop_share) = match mode {
        CompositeMode::Clear => (0, 0),
        CompositeMode::Src => (255, 0),
        CompositeMode::Dest => (0, 255),
        CompositeMode::SrcOver => (255, 255 - own),
        CompositeMode::SrcIn => (under, 0),
        CompositeMode::DestIn => (0, own),
        CompositeMode::SrcOut => (255 - under, 0),
        CompositeMode::DestOut => (0, 255 - own),
        CompositeMode::SrcAtop => (under, 255 - own),
        CompositeMode::DestAtop => (255 - under, own),
        CompositeMode::Xor => (255 - under, 255 - own),
        CompositeMode::Plus => (255, 255),
        _ => (255 - under, 255),
    };
    std::array::from_fn(|i| multiply(source[i], source_share).saturating_add(multiply(backdrop[i], backdrop_share)))
}

impl ColorPainter for Painter<'_> {
    fn push_transform(&mut self, transform: Transform) {
        self.outer_transforms.push(self.transform);
        self.transform *= transform;
    }

    fn pop_transform(&mut self) {
        self.transform = self.outer_transforms.pop().unwrap_or(self.transform);
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let mut path = Path::new(self.to_canvas());
        let settings = DrawSettings::unhinted(Size::unscaled(), &self.font.location);
        if self.outlines.get(glyph).is_none_or(|outline| outline.draw(settings, &mut path).is_err()) {
            path.commands.clear();
        }
        self.push_clip(&path);
    }

    fn push_clip_box(&mut self, bounds: BoundingBox<f32>) {
        let mut path = Path::new(self.to_canvas());
        path.move_to(bounds.x_min, bounds.y_min);
        path.line_to(bounds.x_max, bounds.y_min);
        path.line_to(bounds.x_max, bounds.y_max);
        path.line_to(bounds.x_min, bounds.y_max);
        path.close();
        self.push_clip(&path);
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush<'_>) {
        let Some(to_font) = self.to_canvas().invert() else { return };
        for index in 0..self.layer.len() {
            let coverage = self.clips.last().map_or(255, |clip| clip[index]);
            if coverage > 0 {
                let (x, y) = (index % self.width as usize, index / self.width as usize);
                let color = self.sample(&brush, to_font.transform_point((x as f32 + 0.5, y as f32 + 0.5).into()));
                let source = color.map(|channel| multiply(channel, coverage));
                self.layer[index] = composite(source, self.layer[index], CompositeMode::SrcOver);
            }
        }
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        let empty = vec![[0; 4]; self.layer.len()];
        self.backdrops.push((std::mem::replace(&mut self.layer, empty), mode));
    }

    fn pop_layer(&mut self) {
        if let Some((backdrop, mode)) = self.backdrops.pop() {
            for (pixel, under) in self.layer.iter_mut().zip(backdrop) {
                *pixel = composite(*pixel, under, mode);
            }
        }
    }
}
