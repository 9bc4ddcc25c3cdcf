//! Estimates the work of drawing an SVG file at a size, in pixels that are filled once.

use filtra_types::Primitive;
use resvg::tiny_skia::{Rect, Transform};
use resvg::usvg::filter::Filter;
use resvg::usvg::{Group, Node, Paint, Path, Tree};

/// About a second's work. Each layer counts several times, so this also bounds the memory.
const MOST_WORK: f32 = 400e6;
const LAYER_WORK: f32 = 8.0;
const PRIMITIVE_WORK: f32 = 16.0;
const DASH_WORK: f32 = 400.0;
/// A filter's region may have this many times the picture's area, and a blur reach across it this many times.
const LARGEST_REGION: f32 = 400.0;
const WIDEST_BLUR: f32 = 4.0;

struct Estimate {
    work: f32,
    /// The picture's longer side, in pixels.
    side: f32,
}

/// Where something is drawn.
#[derive(Clone, Copy)]
struct Target {
    transform: Transform,
    /// The width and height of the pixels that it is drawn into.
    size: [f32; 2],
}

impl Target {
    fn within(self, transform: Transform) -> Self {
        Self { transform: self.transform.pre_concat(transform), ..self }
    }

    /// A rectangle's size in pixels.
    fn extent(self, rect: Option<Rect>) -> [f32; 2] {
        let Some(rect) = rect else { return [0.0; 2] };
        rect.transform(self.transform).map_or([f32::MAX; 2], |drawn| [drawn.width() + 1.0, drawn.height() + 1.0])
    }

    /// The most of a rectangle's size that can lie in the pixels.
    fn visible(self, rect: Option<Rect>) -> [f32; 2] {
        let [width, height] = self.extent(rect);
        [width.min(self.size[0]), height.min(self.size[1])]
    }

    fn zoom(self) -> f32 {
        let (x, y) = self.transform.get_scale();
        x.max(y)
    }
}

/// The fault, in words that follow the file's name, if drawing it at `size` pixels is past a limit.
pub(super) fn check(tree: &Tree, size: [u32; 2]) -> Result<(), String> {
    let target = Target { transform: super::stretching(tree, size), size: size.map(|side| side as f32) };
    let mut estimate = Estimate { work: 0.0, side: target.size[0].max(target.size[1]) };
    estimate.add(target.size[0] * target.size[1] * 4.0, "pixels")?;
    estimate.group(tree.root(), target)
}

impl Estimate {
    fn add(&mut self, work: f32, what: &str) -> Result<(), String> {
        // Even what covers no pixel takes time to visit.
        self.work += work + 200.0;
        if self.work <= MOST_WORK { Ok(()) } else { Err(format!("has {what} past the SVG limit on drawing work")) }
    }

    fn group(&mut self, group: &Group, outer: Target) -> Result<(), String> {
        let mut target = outer.within(group.transform());
        if group.should_isolate() {
            let bounds = group.layer_bounding_box().map(|bounds| bounds.to_rect());
            // resvg keeps a filtered layer within five times the picture's width and height.
            let room = if group.filters().is_empty() { target.size } else { [self.side * 5.0; 2] };
            target.size = Target { size: room, ..target }.visible(bounds);
            let pixels = target.size[0] * target.size[1];
            self.add(pixels * LAYER_WORK, if group.filters().is_empty() { "layers" } else { "filters" })?;
            for filter in group.filters() {
                self.filter(filter, target)?;
            }
            for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
                self.add(pixels * LAYER_WORK, "clips")?;
                self.group(clip.root(), target.within(clip.transform()))?;
            }
            for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
                self.add(pixels * LAYER_WORK, "masks")?;
                self.group(mask.root(), target)?;
            }
        }
        for child in group.children() {
            match child {
                Node::Group(inner) => self.group(inner, target)?,
                Node::Path(path) => self.path(path, target)?,
                Node::Image(_) | Node::Text(_) => {}
            }
        }
        Ok(())
    }

    fn filter(&mut self, filter: &Filter, target: Target) -> Result<(), String> {
        let [width, height] = target.extent(Some(filter.rect().to_rect()));
        if width * height > LARGEST_REGION * self.side * self.side {
            return Err(format!(
                "has a filter whose region is past the SVG limit of {LARGEST_REGION} times the picture"
            ));
        }
        for node in filter.nodes() {
            let (reach, work) = match &node.primitive {
                Primitive::GaussianBlur(blur) => (blur.std_dev_x.max(blur.std_dev_y), 0.0),
                Primitive::DropShadow(shadow) => (shadow.std_dev_x.max(shadow.std_dev_y), PRIMITIVE_WORK),
                Primitive::Morphology(morphology) => (morphology.radius_x.max(morphology.radius_y), PRIMITIVE_WORK),
                Primitive::ConvolveMatrix(matrix) => (0.0, matrix.kernel.len() as f32 * 2.0),
                Primitive::Turbulence(noise) => (0.0, noise.num_octaves.max(0) as f32 * PRIMITIVE_WORK),
                Primitive::Image(content) => {
                    self.group(content, target)?;
                    (0.0, 0.0)
                }
                _ => (0.0, node.inputs.len() as f32 * 2.0),
            };
            if reach * target.zoom() > WIDEST_BLUR * self.side {
                return Err(format!(
                    "has a filter whose blur is past the SVG limit of {WIDEST_BLUR} times the picture"
                ));
            }
            self.add(target.size[0] * target.size[1] * (PRIMITIVE_WORK + work), "filters")?;
        }
        Ok(())
    }

    fn path(&mut self, path: &Path, target: Target) -> Result<(), String> {
        let [width, height] = target.visible(path.stroke_bounding_box().or(path.bounding_box()));
        let points = path.data().points();
        let length: f32 = points.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
        let edges = (length * target.zoom()).min(points.len() as f32 * (width + height)) * 16.0;
        if let Some(dashes) = path.stroke().and_then(|stroke| stroke.dasharray()) {
            self.add(2.0 * length / dashes.iter().sum::<f32>() * dashes.len() as f32 * DASH_WORK, "dashes")?;
        }
        let paints = path.fill().map(|fill| fill.paint()).into_iter().chain(path.stroke().map(|stroke| stroke.paint()));
        for paint in paints {
            let per_pixel = match paint {
                Paint::Color(_) => 1.0,
                Paint::LinearGradient(gradient) => 2.0 + gradient.stops().len() as f32 / 2.0,
                Paint::RadialGradient(gradient) => 2.0 + gradient.stops().len() as f32 / 2.0,
                Paint::Pattern(pattern) => {
                    let zoom = target.within(pattern.transform()).zoom();
                    let size = [pattern.rect().width() * zoom, pattern.rect().height() * zoom];
                    self.add(size[0] * size[1] * LAYER_WORK, "patterns")?;
                    self.group(pattern.root(), Target { transform: Transform::from_scale(zoom, zoom), size })?;
                    LAYER_WORK
                }
            };
            self.add(width * height * per_pixel + edges + points.len() as f32 * 20.0, "shapes")?;
        }
        Ok(())
    }
}
