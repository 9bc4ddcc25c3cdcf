//! libGDX's and Spine's `.atlas`, in the older syntax (`xy`, `size`, `orig`, `offset`) and the newer (`bounds`, `offsets`).
//!
//! A line without a colon names a page if it comes first or after a blank line, else a region. `key: value` lines follow.

use std::rc::Rc;

use maodian_markup::{Diagnostic, Place, Source};
use maodian_value::Sides;

use super::{Atlas, Number, Page, Region, swapped_if};
use crate::raster::Area;
use crate::sprite::Insets;

pub(super) fn read(source: &Rc<Source>, atlas: &mut Atlas) -> Result<(), Diagnostic> {
    let mut block: Option<Block<'_>> = None;
    let mut after_blank = true;
    for number in 1..=source.line_of(u32::MAX) {
        let span = source.line_span(number);
        let line = source.slice(span).trim();
        if line.is_empty() {
            after_blank = true;
        } else if let Some((key, value)) = line.split_once(':') {
            if let Some(block) = &mut block {
                block.fields.push((key.trim(), value.trim(), source.place(span)));
            }
        } else {
            let next = Block { name: line, place: source.place(span), after_blank, fields: Vec::new() };
            if let Some(previous) = block.replace(next) {
                previous.add_to(atlas)?;
            }
            after_blank = false;
        }
    }
    let empty = || Diagnostic::error("this atlas names no image").at(source.place(0..0));
    block.ok_or_else(empty)?.add_to(atlas)
}

/// A name and the fields under it.
struct Block<'a> {
    name: &'a str,
    place: Place,
    after_blank: bool,
    fields: Vec<(&'a str, &'a str, Place)>,
}

impl Block<'_> {
    fn add_to(&self, atlas: &mut Atlas) -> Result<(), Diagnostic> {
        // A stray blank line before a region must not turn it into a page.
        let has_position = self.field("xy").or(self.field("bounds")).is_some();
        if self.after_blank && !has_position {
            atlas.pages.push(self.page()?);
        } else if atlas.pages.is_empty() {
            return Err(
                Diagnostic::error("expected the name of an image before the first region").at(self.place.clone())
            );
        } else {
            atlas.add(self.region()?);
        }
        Ok(())
    }

    fn page(&self) -> Result<Page, Diagnostic> {
        let scale = self.numbers("scale")?.map(|[scale]| {
            let factor = scale.value.filter(|factor| (0.01..=100.0).contains(factor));
            factor.map(|factor| factor as f32).ok_or_else(|| scale.expected("a scale from 0.01 to 100"))
        });
        Ok(Page {
            image: self.name.into(),
            is_premultiplied: self.field("pma").is_some_and(|(flag, _)| flag.eq_ignore_ascii_case("true")),
            scale: scale.transpose()?,
            ..Page::default()
        })
    }

    fn region(&self) -> Result<Region, Diagnostic> {
        let [x, y, width, height] = self.joined("bounds", "xy", "size")?.ok_or_else(|| {
            Diagnostic::error(format!("the region `{}` has no `bounds`, nor `xy` and `size`", self.name))
                .at(self.place.clone())
        })?;
        let size = [width.length()?, height.length()?];
        // The packer turns a region anticlockwise.
        let turns = match self.field("rotate") {
            None | Some(("false" | "0", _)) => 0,
            Some(("true" | "90", _)) => 1,
            Some(("180", _)) => 2,
            Some(("270", _)) => 3,
            Some((_, place)) => return Err(Diagnostic::error("expected true, false, 90, 180 or 270").at(place.clone())),
        };
        let untrimmed = match self.joined("offsets", "offset", "orig")? {
            Some([left, bottom, width, height]) => {
                let top = height.offset()? - bottom.offset()? - i64::from(size[1]);
                Some(([width.length()?, height.length()?], [left.offset()?, top]))
            }
            None => None,
        };
        let name = match self.numbers("index")?.map(|[index]| index.offset()).transpose()? {
            Some(index @ 0..) => format!("{}_{index}", self.name),
            _ => self.name.into(),
        };
        let slice = self.sides("split", Sides::all(0.0))?;
        Ok(Region {
            name,
            area: Area::new([x.length()?, y.length()?], swapped_if(turns % 2 == 1, size)),
            turns,
            untrimmed: untrimmed.filter(|(size, _)| *size != [0, 0]),
            insets: Insets { slice, padding: self.sides("pad", slice.unwrap_or(Sides::all(0.0)))? },
            ..Region::default()
        })
    }

    /// Written as left, right, top, bottom, with -1 for a side that takes its `default`.
    fn sides(&self, key: &str, default: Sides) -> Result<Option<Sides>, Diagnostic> {
        let Some([left, right, top, bottom]) = self.numbers(key)? else { return Ok(None) };
        let side = |number: Number, default| number.offset().map(|side| if side < 0 { default } else { side as f32 });
        let (left, right) = (side(left, default.left)?, side(right, default.right)?);
        Ok(Some(Sides::new(left, side(top, default.top)?, right, side(bottom, default.bottom)?)))
    }

    /// Four numbers, from the newer syntax's one field or the older one's two.
    fn joined(&self, both: &str, first: &str, second: &str) -> Result<Option<[Number; 4]>, Diagnostic> {
        let pairs = self.numbers(first)?.zip(self.numbers(second)?);
        Ok(self.numbers(both)?.or(pairs.map(|([a, b], [c, d])| [a, b, c, d])))
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[Number; N]>, Diagnostic> {
        let Some((value, place)) = self.field(key) else { return Ok(None) };
        let numbers: Vec<_> = value.splitn(N + 1, ',').map(|number| Number::parse(number, place.clone())).collect();
        let wrong_count =
            |_| Diagnostic::error(format!("`{key}` takes {N} numbers, with commas between")).at(place.clone());
        numbers.try_into().map(Some).map_err(wrong_count)
    }

    fn field(&self, key: &str) -> Option<(&str, &Place)> {
        self.fields.iter().find(|(name, ..)| *name == key).map(|(_, value, place)| (*value, place))
    }
}
