//! SVG files, which resvg draws. They may come from anywhere, so what they would cost is worked out first.

mod cost;
mod expansion;
mod markup;

use std::fmt;
use std::sync::Arc;

use maodian_markup::Source;
use maodian_value::Vec2;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, roxmltree};

use crate::{ImageLimits, Sprite, SpriteError};

const MOST_FILE_BYTES: usize = 16 << 20;
/// How deeply elements may nest, also through `use` and other references.
const MOST_DEPTH: usize = 96;
/// The longest side of the pixels that a [`Sprite`] has for those who don't draw it at a size of their own.
const PREVIEW_SIDE: f32 = 128.0;
/// A file that can't be drawn this large within the limit on work is refused.
const TRIAL_SIDE: f32 = 256.0;

/// A parsed SVG file, which can be drawn at any size. It is cheap to clone, and equal only to its own clones.
#[derive(Clone)]
pub struct Svg(Arc<usvg::Tree>);

impl PartialEq for Svg {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Svg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Svg({:?})", self.size())
    }
}

impl Svg {
    /// Its natural size in logical units.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.0.size().width(), self.0.size().height())
    }

    /// Draws it stretched over `size` pixels, or over fewer if that would be past the limit on work. Returns the size,
    /// and premultiplied RGBA rows.
    #[inline(never)] // A browser's program is cut here.
    pub fn render(&self, mut size: [u32; 2]) -> ([u32; 2], Arc<[u8]>) {
        size = size.map(|side| side.max(1));
        while cost::check(&self.0, size).is_err() {
            if size == [1, 1] {
                return (size, [0; 4].into());
            }
            size = size.map(|side| (side / 4 * 3).max(1));
        }
        let Some(mut pixmap) = Pixmap::new(size[0], size[1]) else { return ([1, 1], [0; 4].into()) };
        resvg::render(&self.0, stretching(&self.0, size), &mut pixmap.as_mut());
        (size, pixmap.take().into())
    }

    /// The size in pixels that has its proportions and this longer side.
    fn fitted(&self, side: f32) -> [u32; 2] {
        let size = self.size();
        <[f32; 2]>::from(size * (side / size.x.max(size.y))).map(|side| (side.round() as u32).max(1))
    }
}

fn stretching(tree: &usvg::Tree, [width, height]: [u32; 2]) -> Transform {
    Transform::from_scale(width as f32 / tree.size().width(), height as f32 / tree.size().height())
}

#[inline(never)] // A browser's program is cut here.
pub(crate) fn load(bytes: &[u8], name: &str, limits: &ImageLimits) -> Result<Sprite, SpriteError> {
    let refuse = |fault: String| SpriteError::new(format!("`{name}` {fault}"));
    if bytes.len() > MOST_FILE_BYTES {
        return Err(refuse(format!("is past the SVG file limit of {} MiB", MOST_FILE_BYTES >> 20)));
    }
    let source = Source::decode(name, bytes)?;
    let text = source.text().trim_start();
    markup::check(text).map_err(refuse)?;
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..roxmltree::ParsingOptions::default() };
    let document = roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| refuse(format!("is not well-formed SVG: {error}")))?;
    expansion::check(&document).map_err(refuse)?;

    // The default resolvers would read any file that an `<image>` names.
    let image_href =
        usvg::ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    #[allow(clippy::needless_update, reason = "it has more fields if a game turns on resvg's text")]
    let resolvers = usvg::Resolvers { image_href, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_xmltree(&document, &usvg::Options::default(), &resolvers)
        .map_err(|error| refuse(format!("can't be drawn: {error}")))?;
    let svg = Svg(Arc::new(tree));
    let size = svg.size();
    limits.check(name, <[f32; 2]>::from(size).map(|side| side.ceil() as u32), 1)?;
    cost::check(&svg.0, svg.fitted(TRIAL_SIDE)).map_err(refuse)?;

    let ([width, height], pixels) = svg.render(svg.fitted(size.x.max(size.y).min(PREVIEW_SIDE)));
    let warnings = left_out(&document).map(|what| format!("`{name}` has {what}")).collect();
    Ok(Sprite {
        width,
        height,
        pixels,
        density: width as f32 / size.x,
        slice: None,
        padding: None,
        warnings,
        compressed: Vec::new(),
        svg: Some(svg),
    })
}

/// Describes each kind of content that the file has and that is not drawn.
fn left_out(document: &roxmltree::Document<'_>) -> impl Iterator<Item = &'static str> {
    let has = |names: &[&str]| document.descendants().any(|node| names.contains(&node.tag_name().name()));
    let links_out = document.descendants().filter(|node| matches!(node.tag_name().name(), "use" | "feImage"));
    let is_outside = |link: roxmltree::Attribute| link.name() == "href" && !link.value().trim().starts_with('#');
    let kinds = [
        (has(&["text", "flowRoot"]), "text, which is not drawn: convert it to outlines, or use a `Label`"),
        (has(&["image"]), "an `<image>`, which is not read or drawn: show that picture with an `Image` of its own"),
        (links_out.flat_map(|node| node.attributes()).any(is_outside), "a link to another file, which is not read"),
        (has(&["animate", "animateTransform", "animateMotion", "set"]), "an animation, which is not played"),
        (has(&["script"]), "a script, which is not run"),
        (
            document.descendants().any(|node| {
                // Illustrator keeps its own data in one, with the drawing as the other choice of a `<switch>`.
                node.has_tag_name("foreignObject") && !node.parent().is_some_and(|parent| parent.has_tag_name("switch"))
            }),
            "a `<foreignObject>`, which is not drawn",
        ),
    ];
    kinds.into_iter().filter(|(is_there, _)| *is_there).map(|(_, what)| what)
}
