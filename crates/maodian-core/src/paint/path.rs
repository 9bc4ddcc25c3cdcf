//! Filled and stroked paths. The tiles along a path's edge are baked into the atlas, and those inside are plain quads.

use std::hash::{DefaultHasher, Hash, Hasher};

use maodian_draw::Quad;
use maodian_value::{Affine, Color, Rect, Segment, Sides, Value, Vec2, VectorPath};

use super::polygon::{HalfPlane, bounds_of, cut_by, fade};
use super::stretch::StretchRange;
use super::{Painter, StrokeStyle};
use crate::assets::{BakedPath, Baking, Covered, Tag, Tile};
use crate::hit::set_overflow;
use crate::tree::radii_of;
use crate::{FillRule, View};

/// What lies further than this outside the widget is not drawn, in pixels.
const FARTHEST_OUTSIDE: f32 = 8192.0;
/// How often the resolution is halved for a path that is too much work, before it is left out.
const MOST_HALVINGS: i32 = 16;
/// In a rotated widget, up to this many full tiles in a row are drawn one by one.
const MOST_SEPARATE_TILES: usize = 64;

/// A path with no longer side than this, in texels, is baked at once, which costs less than a job.
const LARGEST_SMALL_PATH: f32 = 64.0;

/// A baked path, and where its texels lie in the widget.
struct PlacedPath {
    baked: BakedPath,
    /// Where the path's texel coordinates start, in texels from the widget's corner.
    shift: Vec2,
    texels_per_pixel: f32,
}

impl PlacedPath {
    /// The pixels between two corners, which are in texels from the first tile's.
    fn rect(&self, start: [usize; 2], end: [usize; 2]) -> [f32; 4] {
        let origin = self.baked.coverage.origin + self.shift;
        let [start, end] = [start, end].map(|[x, y]| (origin + Vec2::new(x as f32, y as f32)) / self.texels_per_pixel);
        [start.x, start.y, end.x, end.y]
    }

    /// The pixels of `count` tiles in a row.
    fn tiles(&self, column: usize, row: usize, count: usize) -> [f32; 4] {
        let [width, height] = self.baked.coverage.tile_size;
        self.rect([column * width, row * height], [(column + count) * width, (row + 1) * height])
    }

    fn bounds(&self) -> Rect {
        self.baked.coverage.bounds.offset(self.shift).scaled(self.texels_per_pixel.recip())
    }

    /// Gives each rectangle that has one coverage, with that coverage.
    fn for_each_patch(&self, mut patch: impl FnMut([f32; 4], u8)) {
        let coverage = &self.baked.coverage;
        let [width, height] = coverage.tile_size;
        for &Tile { column, row, covered } in &coverage.tiles {
            match covered {
                Covered::Fully(count) => patch(self.tiles(column, row, count), u8::MAX),
                Covered::Partly(number) => {
                    for (y, texels) in (row * height..).zip(coverage.rows_of(number).skip(1).take(height)) {
                        let mut x = column * width;
                        for run in texels[1..=width].chunk_by(|a, b| a == b) {
                            if run[0] > 0 {
                                patch(self.rect([x, y], [x + run.len(), y + 1]), run[0]);
                            }
                            x += run.len();
                        }
                    }
                }
            }
        }
    }
}

fn hash_points(path: &VectorPath, hasher: &mut impl Hasher) {
    for segment in path.segments() {
        std::mem::discriminant(segment).hash(hasher);
        let points = match segment {
            Segment::Move(point) | Segment::Line(point) => std::slice::from_ref(point),
            Segment::Cubic(points) => &points[..],
            Segment::Close => &[],
        };
        for point in points {
            // Copies of a path at other places differ by rounding errors.
            [point.x, point.y].map(|at| (at * 256.0).round() as i64).hash(hasher);
        }
    }
}

impl View<'_> {
    /// The widget's rectangle with the corners that `radius` gives, moved in from its edges by `inset` pixels.
    pub fn rounded_outline(&self, inset: f32) -> VectorPath {
        let radii = radii_of(self.node(), self.scale()).map(|radius| radius - inset);
        VectorPath::rounded_rect(self.bounds().inset(Sides::all(inset)), radii)
    }
}

impl Painter<'_> {
    /// Fills a path, antialiased. `fill` is a colour, a gradient or an image, as a value of
    /// [`Kind::Fill`](crate::Kind::Fill), and is laid over `area`.
    pub fn fill_path(&mut self, path: &VectorPath, rule: FillRule, fill: &Value, area: Rect) {
        self.draw_path(path, rule, None, fill, area);
    }

    /// Draws a line along a path. `fill` and `area` are as for [`fill_path`](Self::fill_path).
    pub fn stroke_path(&mut self, path: &VectorPath, style: &StrokeStyle, fill: &Value, area: Rect) {
        self.draw_path(path, FillRule::NonZero, Some(style), fill, area);
    }

    /// Tells that the widget draws in all of `rect`, which may reach outside its own rectangle. The pointer can then
    /// find it there with `hit="shape"`, and a scrolling view keeps it while any of that is near.
    pub fn set_extent(&mut self, rect: Rect) {
        set_overflow(self.view.tree, self.view.ix, rect);
    }

    fn draw_path(&mut self, path: &VectorPath, rule: FillRule, stroke: Option<&StrokeStyle>, fill: &Value, area: Rect) {
        self.mesh.stretch_range = StretchRange::NONE;
        if matches!(fill, Value::Nil | Value::Unset | Value::Color(Color { a: 0, .. })) {
            return;
        }
        let sharpest = self.rest_scale().clamp(0.125, 16.0);
        let mut resolutions = (0..MOST_HALVINGS).map(|halvings| sharpest / 2.0_f32.powi(halvings));
        let Some(placed) = resolutions.find_map(|resolution| self.bake(path, rule, stroke, resolution)) else { return };
        let area = if area.is_empty() { placed.bounds() } else { area };
        match fill {
            Value::Color(color) => self.push_tiles(&placed, *color),
            Value::Gradient(gradient) => {
                self.shaded(area, gradient, |painter| painter.push_tiles(&placed, Color::WHITE))
            }
            _ => self.push_image(&placed, fill, area.union(placed.bounds())),
        }
    }

    fn bake(
        &mut self,
        path: &VectorPath,
        rule: FillRule,
        stroke: Option<&StrokeStyle>,
        texels_per_pixel: f32,
    ) -> Option<PlacedPath> {
        let Segment::Move(start) = *path.segments().first()? else { return None };
        let window = self.bounds().inset(Sides::all(-FARTHEST_OUTSIDE));
        // Copies of a path that lie whole texels apart share one entry.
        let shift = if window.contains(start) { (start * texels_per_pixel).map(f32::floor) } else { Vec2::ZERO };
        let scaling = Affine::about(Vec2::ZERO, Vec2::splat(texels_per_pixel), 0.0);
        let path = path.transformed(Affine::translation(-shift) * scaling);
        let stroke = stroke.map(|style| style.scaled(texels_per_pixel));
        let window = window.scaled(texels_per_pixel).offset(-shift);

        let mut hasher = DefaultHasher::new();
        hash_points(&path, &mut hasher);
        rule.hash(&mut hasher);
        if let Some(style) = &stroke {
            style.hash_into(&mut hasher);
        }
        let reach = stroke.as_ref().map_or(0.0, StrokeStyle::reach);
        let bounds = path.bounds().inset(Sides::all(-reach));
        if !window.encloses(bounds) {
            window.edges().map(f32::to_bits).hash(&mut hasher);
        }
        let outline = move || match stroke {
            Some(style) => style.outline_of(&path),
            None => path,
        };
        let is_large = bounds.size.x.max(bounds.size.y) > LARGEST_SMALL_PATH;
        let baked = self.assets.path(hasher.finish(), is_large, Baking { outline, rule, window })?;
        Some(PlacedPath { baked, shift, texels_per_pixel })
    }

    fn push_tiles(&mut self, placed: &PlacedPath, color: Color) {
        let color = color.premultiplied();
        for &Tile { column, row, covered } in &placed.baked.coverage.tiles {
            match covered {
                Covered::Partly(number) => {
                    let quad = Quad::rect(placed.tiles(column, row, 1), placed.baked.uv_of(number), color);
                    self.mesh.push(quad, placed.baked.entry.tag);
                }
                // Once it is rotated, a vertex in the middle of a neighbour's edge leaves a crack.
                Covered::Fully(count) if self.mesh.slant.is_some() && count <= MOST_SEPARATE_TILES => {
                    for column in column..column + count {
                        self.mesh.push(Quad::rect(placed.tiles(column, row, 1), [0.0; 4], color), Tag::SOLID);
                    }
                }
                Covered::Fully(count) => {
                    self.mesh.push(Quad::rect(placed.tiles(column, row, count), [0.0; 4], color), Tag::SOLID);
                }
            }
        }
    }

    /// A quad samples only one texture, so the image is cut along the path's edge, with the coverage in the vertices.
    fn push_image(&mut self, placed: &PlacedPath, fill: &Value, area: Rect) {
        let first = self.mesh.quads.len();
        self.paint_fill(area, fill, [0.0; 4], None);
        let image: Vec<(Quad, Tag)> = self.mesh.quads.drain(first..).zip(self.mesh.tags.drain(first..)).collect();
        placed.for_each_patch(|[left, top, right, bottom], cover| {
            let patch = Rect::between(Vec2::new(left, top), Vec2::new(right, bottom));
            for (quad, tag) in image.iter().filter(|(quad, _)| !bounds_of(&quad.0).intersection(patch).is_empty()) {
                let mut piece = cut_by(&quad.0, &HalfPlane::around(patch));
                for vertex in &mut piece {
                    fade(vertex, f32::from(cover) / 255.0);
                }
                self.mesh.push_polygon(&piece, *tag);
            }
        });
    }
}
