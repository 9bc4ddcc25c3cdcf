//! Cocos2d's property list, in its formats 0 to 3, as TexturePacker, Zwoptex and Cocos Creator write it.

use std::rc::Rc;

use maodian_markup::{Diagnostic, Diagnostics, Element, Source, parse_xml};

use super::{Atlas, MAX_DEPTH, Mesh, Number, Page, Region, Untrimmed, swapped_if};
use crate::raster::Area;

pub(super) fn read(source: &Rc<Source>, atlas: &mut Atlas) -> Result<(), Diagnostics> {
    let root = parse_xml(source, MAX_DEPTH)?;
    let top = Dictionary { source, element: root.children.first().unwrap_or(&root) };
    let frames = top.dictionary("frames").ok_or_else(|| {
        Diagnostic::error("this property list has no `frames`, so it is not a sprite atlas")
            .at(source.place(root.span))
            .help("export the atlas for Cocos2d")
    })?;
    let metadata = top.dictionary("metadata");
    let image = metadata.and_then(|metadata| metadata.get("textureFileName").or(metadata.get("realTextureFileName")));
    atlas.pages.push(Page {
        image: image.map(text).unwrap_or_default().into(),
        may_share_name: true,
        is_premultiplied: metadata.map_or(Ok(false), |metadata| metadata.flag("premultiplyAlpha"))?,
        ..Page::default()
    });
    let mut aliases = Vec::new();
    for (name, element) in frames.entries() {
        let frame = Dictionary { source, element };
        atlas.add(frame.region(name)?);
        let others = frame.get("aliases").into_iter().flat_map(|list| &list.children);
        aliases.extend(others.map(|alias| (text(alias), name)));
    }
    for (alias, name) in aliases {
        atlas.add_alias(alias, name);
    }
    Ok(())
}

fn text(element: &Element) -> &str {
    element.text.as_ref().map_or("", |content| content.text.trim())
}

/// A `<dict>`, in which each `<key>` is followed by its value.
#[derive(Clone, Copy)]
struct Dictionary<'a> {
    source: &'a Rc<Source>,
    element: &'a Element,
}

/// One frame's geometry. Each format stores these under different keys.
struct Frame {
    corner: [u32; 2],
    /// Upright and trimmed.
    size: [u32; 2],
    is_rotated: bool,
    /// The size before trimming.
    whole: Option<[Number; 2]>,
    /// From the centre of the whole image to the centre of what is left of it, with y upwards.
    offset: Option<[Number; 2]>,
}

impl<'a> Dictionary<'a> {
    fn entries(self) -> impl Iterator<Item = (&'a str, &'a Element)> {
        self.element.children.as_chunks().0.iter().map(|[key, value]| (text(key), value))
    }

    fn get(self, key: &str) -> Option<&'a Element> {
        self.entries().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    fn dictionary(self, key: &str) -> Option<Self> {
        self.get(key).filter(|element| element.name == "dict").map(|element| Self { element, ..self })
    }

    fn flag(self, key: &str) -> Result<bool, Diagnostic> {
        match self.get(key) {
            Some(flag) if flag.name == "true" => Ok(true),
            Some(other) if other.name != "false" => {
                Err(Diagnostic::error("expected `<true/>` or `<false/>`").at(self.source.place(other.span)))
            }
            _ => Ok(false),
        }
    }

    /// The numbers in a value such as `12`, `{3,4}`, `{{0,0},{3,4}}` or `1 2 3`.
    fn list(self, key: &str) -> Option<Vec<Number>> {
        let element = self.get(key)?;
        let place = self.source.place(element.text.as_ref().map_or(element.span, |content| content.span));
        let words = text(element).split(|c: char| "{},".contains(c) || c.is_whitespace());
        Some(words.filter(|word| !word.is_empty()).map(|word| Number::parse(word, place.clone())).collect())
    }

    fn numbers<const N: usize>(self, key: &str) -> Result<Option<[Number; N]>, Diagnostic> {
        let wrong_count = |_| {
            let span = self.get(key).unwrap_or(self.element).span;
            Diagnostic::error(format!("`{key}` takes {N} numbers")).at(self.source.place(span))
        };
        self.list(key).map(|numbers| numbers.try_into().map_err(wrong_count)).transpose()
    }

    /// Two numbers that format 0 keeps under a key each.
    fn pair(self, first: &str, second: &str) -> Result<Option<[Number; 2]>, Diagnostic> {
        Ok(self.numbers(first)?.zip(self.numbers(second)?).map(|([first], [second])| [first, second]))
    }

    /// Reads a frame. The format is detected from the keys, because files in format 0 don't state their format.
    fn frame(self, name: &str) -> Result<Frame, Diagnostic> {
        if let Some([x, y, width, height]) = self.numbers("textureRect")? {
            return Ok(Frame {
                corner: lengths([x, y])?,
                size: lengths(self.numbers("spriteSize")?.unwrap_or([width, height]))?,
                is_rotated: self.flag("textureRotated")?,
                whole: self.numbers("spriteSourceSize")?,
                offset: self.numbers("spriteOffset")?,
            });
        }
        if let Some([x, y, width, height]) = self.numbers("frame")? {
            return Ok(Frame {
                corner: lengths([x, y])?,
                size: lengths([width, height])?,
                is_rotated: self.flag("rotated")?,
                whole: self.numbers("sourceSize")?,
                offset: self.numbers("offset")?,
            });
        }
        let (corner, size) = self.pair("x", "y")?.zip(self.pair("width", "height")?).ok_or_else(|| {
            let message =
                format!("the frame `{name}` has no `textureRect`, no `frame`, and no `x`, `y`, `width` and `height`");
            Diagnostic::error(message).at(self.source.place(self.element.span))
        })?;
        Ok(Frame {
            corner: lengths(corner)?,
            size: lengths(size)?,
            is_rotated: false,
            whole: self.pair("originalWidth", "originalHeight")?,
            offset: self.pair("offsetX", "offsetY")?,
        })
    }

    fn region(self, name: &str) -> Result<Region, Diagnostic> {
        let frame = self.frame(name)?;
        let mesh = self.list("verticesUV").zip(self.list("triangles"));
        Ok(Region {
            name: name.into(),
            // A rotated frame lies turned clockwise.
            area: Area::new(frame.corner, swapped_if(frame.is_rotated, frame.size)),
            turns: if frame.is_rotated { 3 } else { 0 },
            untrimmed: self.untrimmed(&frame)?,
            mesh: mesh.map(|(points, corners)| Mesh::new(&points, &corners)).transpose()?,
            ..Region::default()
        })
    }

    fn untrimmed(self, frame: &Frame) -> Result<Option<Untrimmed>, Diagnostic> {
        let Some([width, height]) = &frame.whole else { return Ok(None) };
        // Old Zwoptex files have negative sizes here, and zeros for a frame that wasn't trimmed.
        let whole = [width.offset()?, height.offset()?].map(|side| side.unsigned_abs() as u32);
        if whole.contains(&0) {
            return Ok(None);
        }
        let [right, up] = match &frame.offset {
            Some([right, up]) => [right.exact()?, up.exact()?],
            None => [0.0; 2],
        };
        let margin = |axis: usize| (f64::from(whole[axis]) - f64::from(frame.size[axis])) / 2.0;
        let by_offset = [margin(0) + right, margin(1) - up];
        // Exporters round an offset that ends in a half. The colour rectangle gives the exact offset.
        if let Some([x, y, ..]) = self.numbers::<4>("sourceColorRect")?.or(self.numbers("spriteColorRect")?)
            && (x.exact()? - by_offset[0]).abs() <= 1.0
            && (y.exact()? - by_offset[1]).abs() <= 1.0
        {
            return Ok(Some((whole, [x.offset()?, y.offset()?])));
        }
        Ok(Some((whole, by_offset.map(|side| side.floor() as i64))))
    }
}

fn lengths([first, second]: [Number; 2]) -> Result<[u32; 2], Diagnostic> {
    Ok([first.length()?, second.length()?])
}
