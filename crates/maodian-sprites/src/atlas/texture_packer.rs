//! TexturePacker's JSON: `frames` as a hash or an array, or several such pages under `textures`.
//!
//! Aseprite writes the same, with a `duration` on each frame and its animations under `meta.frameTags`.

use std::rc::Rc;

use maodian_markup::{Diagnostic, Json, JsonValue, Source};
use maodian_value::{Sides, Value};

use super::{Atlas, MAX_DEPTH, Mesh, Number, Page, Region, Tag, swapped_if};
use crate::raster::Area;
use crate::sprite::Insets;

pub(super) fn read(source: &Rc<Source>, atlas: &mut Atlas) -> Result<(), Diagnostic> {
    let root = Json::parse(source, MAX_DEPTH)?;
    let reader = Reader { source };
    for page in root.get("textures").and_then(Json::as_array).unwrap_or(std::slice::from_ref(&root)) {
        let image = page.get("meta").unwrap_or(page).get("image").and_then(Json::as_str);
        atlas.pages.push(Page {
            image: image.unwrap_or_default().into(),
            may_share_name: image.is_none(),
            ..Page::default()
        });
        let frames =
            reader.field(page, "frames").map_err(|fault| fault.help("export the atlas as JSON (Hash or Array)"))?;
        match &frames.value {
            JsonValue::Object(fields) => {
                for field in fields {
                    atlas.add(reader.region(&field.name, &field.json)?);
                }
            }
            JsonValue::Array(items) => {
                for item in items {
                    let name = reader.field(item, "filename")?;
                    atlas.add(reader.region(name.as_str().ok_or_else(|| reader.expected("a name", name))?, item)?);
                }
            }
            JsonValue::Scalar(_) => return Err(reader.expected("an object or an array of frames", frames)),
        }
    }
    for tag in root.get("meta").and_then(|meta| meta.get("frameTags")?.as_array()).unwrap_or_default() {
        let name = reader.field(tag, "name")?;
        let name = name.as_str().ok_or_else(|| reader.expected("a name", name))?;
        let [first, last] = reader.lengths(tag, ["from", "to"])?.map(|frame| frame as usize);
        // Aseprite lists every tag, even when only some of the frames were exported.
        if first <= last && last < atlas.regions.len() {
            let direction = tag.get("direction").map_or(Ok("forward"), |json| reader.direction(json))?;
            let is_reversed = direction.ends_with("reverse");
            let is_ping_pong = direction.starts_with("pingpong");
            atlas.add_tag(name, Tag { regions: first..=last, is_reversed, is_ping_pong });
        }
    }
    Ok(())
}

struct Reader<'a> {
    source: &'a Rc<Source>,
}

impl Reader<'_> {
    fn region(&self, name: &str, json: &Json) -> Result<Region, Diagnostic> {
        let frame = self.field(json, "frame")?;
        let size = self.lengths(frame, ["w", "h"])?;
        let is_rotated = match json.get("rotated") {
            Some(flag) => match flag.as_scalar() {
                Some(Value::Bool(flag)) => *flag,
                _ => return Err(self.expected("true or false", flag)),
            },
            None => false,
        };
        let untrimmed = match json.get("sourceSize").zip(json.get("spriteSourceSize")) {
            Some((whole, part)) => {
                let corner = [self.number(part, "x")?.offset()?, self.number(part, "y")?.offset()?];
                Some((self.lengths(whole, ["w", "h"])?, corner))
            }
            None => None,
        };
        Ok(Region {
            name: name.into(),
            // The size is that of the upright image, which lies turned clockwise when it is rotated.
            area: Area::new(self.lengths(frame, ["x", "y"])?, swapped_if(is_rotated, size)),
            turns: if is_rotated { 3 } else { 0 },
            untrimmed,
            insets: Insets { slice: self.slice(json, untrimmed.map_or(size, |(size, _)| size))?, padding: None },
            mesh: self.mesh(json)?,
            seconds: self.seconds(json)?,
            ..Region::default()
        })
    }

    fn seconds(&self, json: &Json) -> Result<Option<f64>, Diagnostic> {
        let Some(duration) = json.get("duration").map(|duration| self.as_number(duration)) else { return Ok(None) };
        let milliseconds = duration.value.filter(|value| value.is_finite() && *value >= 0.0);
        let milliseconds = milliseconds.ok_or_else(|| duration.expected("a number of milliseconds"))?;
        Ok(Some(milliseconds.max(1.0) / 1000.0))
    }

    fn mesh(&self, json: &Json) -> Result<Option<Mesh>, Diagnostic> {
        let flattened = |name| -> Option<Vec<Number>> {
            let lists = json.get(name)?.as_array()?.iter();
            let numbers = lists.flat_map(|list| list.as_array().unwrap_or(std::slice::from_ref(list)));
            Some(numbers.map(|number| self.as_number(number)).collect())
        };
        let lists = flattened("verticesUV").zip(flattened("triangles"));
        lists.map(|(points, corners)| Mesh::new(&points, &corners)).transpose()
    }

    /// Nine-slice borders, which the exporter for PixiJS gives as sides and the one for Phaser as the centre.
    fn slice(&self, json: &Json, size: [u32; 2]) -> Result<Option<Sides>, Diagnostic> {
        let sides = if let Some(borders) = json.get("borders") {
            self.lengths(borders, ["left", "top", "right", "bottom"])?
        } else if let Some(center) = json.get("scale9Borders") {
            let [x, y, width, height] = self.lengths(center, ["x", "y", "w", "h"])?;
            [x, y, size[0].saturating_sub(x + width), size[1].saturating_sub(y + height)]
        } else {
            return Ok(None);
        };
        let [left, top, right, bottom] = sides.map(|side| side as f32);
        Ok(Some(Sides::new(left, top, right, bottom)))
    }

    /// One of Aseprite's ways to play a tag.
    fn direction(&self, json: &Json) -> Result<&'static str, Diagnostic> {
        let directions = ["forward", "reverse", "pingpong", "pingpong_reverse"];
        let written = json.as_str().unwrap_or_default().trim();
        let known = directions.into_iter().find(|direction| direction.eq_ignore_ascii_case(written));
        known.ok_or_else(|| self.expected(&format!("one of {}", directions.join(", ")), json))
    }

    fn lengths<const N: usize>(&self, json: &Json, names: [&str; N]) -> Result<[u32; N], Diagnostic> {
        let mut lengths = [0; N];
        for (length, name) in lengths.iter_mut().zip(names) {
            *length = self.number(json, name)?.length()?;
        }
        Ok(lengths)
    }

    fn number(&self, json: &Json, name: &str) -> Result<Number, Diagnostic> {
        Ok(self.as_number(self.field(json, name)?))
    }

    fn as_number(&self, json: &Json) -> Number {
        let place = self.source.place(json.span);
        match json.as_str() {
            Some(text) => Number::parse(text, place),
            None => Number { value: json.as_scalar().and_then(Value::as_number), place },
        }
    }

    fn field<'j>(&self, json: &'j Json, name: &str) -> Result<&'j Json, Diagnostic> {
        json.get(name).ok_or_else(|| self.expected(&format!("an object with \"{name}\""), json))
    }

    fn expected(&self, what: &str, json: &Json) -> Diagnostic {
        Diagnostic::error(format!("expected {what}")).at(self.source.place(json.span))
    }
}
