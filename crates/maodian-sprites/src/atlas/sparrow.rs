//! Sparrow's and Starling's XML: `<TextureAtlas imagePath="…"><SubTexture name x y width height/>`.

use std::rc::Rc;

use maodian_markup::{Diagnostic, Diagnostics, Element, Source, parse_xml};

use super::{Atlas, MAX_DEPTH, Number, Page, Region};
use crate::raster::Area;

pub(super) fn read(source: &Rc<Source>, atlas: &mut Atlas) -> Result<(), Diagnostics> {
    let root = parse_xml(source, MAX_DEPTH)?;
    expect(source, &root, "TextureAtlas")?;
    // Starling pairs the two files by name and never reads `imagePath`, so real atlases often have a stale one.
    let image = text(&root, "imagePath").unwrap_or_default().into();
    atlas.pages.push(Page { image, may_share_name: true, ..Page::default() });
    for element in &root.children {
        expect(source, element, "SubTexture")?;
        atlas.add(region(source, element)?);
    }
    Ok(())
}

fn expect(source: &Rc<Source>, element: &Element, name: &str) -> Result<(), Diagnostic> {
    if element.name == name {
        return Ok(());
    }
    Err(Diagnostic::error(format!("expected `<{name}>`, found `<{}>`", element.name))
        .at(source.place(element.span))
        .help("export the atlas as Sparrow / Starling XML, TexturePacker JSON or libGDX"))
}

fn text<'a>(element: &'a Element, name: &str) -> Option<&'a str> {
    element.attribute(name)?.value.as_str()
}

fn region(source: &Rc<Source>, element: &Element) -> Result<Region, Diagnostic> {
    let missing = |name| Diagnostic::error(format!("this region has no `{name}`")).at(source.place(element.span));
    let number = |name| {
        let attribute = element.attribute(name)?;
        Some(Number::parse(attribute.value.as_str()?, source.place(attribute.value_span)))
    };
    let length = |name| number(name).ok_or_else(|| missing(name))?.length();
    let offset = |name| number(name).map_or(Ok(0), |number| number.offset());
    let is_rotated = text(element, "rotated").is_some_and(|flag| flag == "1" || flag.eq_ignore_ascii_case("true"));
    let frame = [offset("frameWidth")?, offset("frameHeight")?];
    let untrimmed = if frame.iter().all(|side| *side > 0) {
        Some((frame.map(|side| side as u32), [-offset("frameX")?, -offset("frameY")?]))
    } else {
        None
    };
    Ok(Region {
        name: text(element, "name").ok_or_else(|| missing("name"))?.into(),
        // The size is that on the sheet, where a rotated region lies turned clockwise.
        area: Area::new([length("x")?, length("y")?], [length("width")?, length("height")?]),
        turns: if is_rotated { 3 } else { 0 },
        untrimmed,
        ..Region::default()
    })
}
