//! Fonts. FairyGUI's two kinds of `.fnt` both become plain BMFont files that name their images by path.

use std::collections::HashMap;
use std::fmt::Write as _;

use super::{Assets, Picture};
use crate::fairygui::read::{Item, Project, parse_number};
use crate::{Error, Imported, Result, Source};

pub(in crate::fairygui) struct Font {
    pub path: String,
    /// The size that it is always drawn at, whatever a text asks for.
    pub fixed_size: Option<f32>,
    pub is_bitmap: bool,
    /// Whether a text's colour applies to it.
    pub takes_color: bool,
}

/// A line of a `.fnt` file.
struct Record<'t> {
    tag: &'t str,
    fields: HashMap<&'t str, &'t str>,
}

impl<'t> Record<'t> {
    fn parse(line: &'t str) -> Option<Self> {
        let mut words = line.split_whitespace();
        Some(Self { tag: words.next()?, fields: words.filter_map(|word| word.split_once('=')).collect() })
    }

    /// 0 if it is missing.
    fn number(&self, name: &str) -> i16 {
        self.fields.get(name).and_then(|text| parse_number(text)).unwrap_or_default() as i16
    }

    fn character(&self, name: &str) -> Option<u32> {
        self.fields.get(name)?.parse().ok()
    }

    fn is_on(&self, name: &str) -> bool {
        self.fields.get(name) == Some(&"true")
    }
}

pub(super) fn convert(
    source: &Source,
    project: &Project,
    item: &Item,
    assets: &Assets,
    imported: &mut Imported,
) -> Result<Font> {
    if matches!(item.extension.as_str(), "ttf" | "otf" | "ttc") {
        // A project whose listed font doesn't load doesn't open.
        const SIGNATURES: [&[u8]; 4] = [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"];
        let bytes = source.read(&item.path)?;
        if !SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
            return Err(Error::new("it is no TrueType or OpenType file"));
        }
        let path = super::copy(source, item, imported)?;
        return Ok(Font { path, fixed_size: None, is_bitmap: false, takes_color: true });
    }
    // Only a face's name can be other than ASCII, and tools write that in any encoding.
    let bytes = source.read(&item.path)?;
    let text = String::from_utf8_lossy(&bytes);
    let records: Vec<_> = text.trim_start_matches('\u{feff}').lines().filter_map(Record::parse).collect();
    let blank = Record { tag: "", fields: HashMap::new() };
    let [info, common] = ["info", "common"].map(|tag| records.iter().find(|it| it.tag == tag).unwrap_or(&blank));
    let picture_of = |id: &str| assets.picture(project.find(&project.url(item.package, None, id))?);
    let texture = item.node.get("texture").and_then(picture_of);

    let mut pages: Vec<&Picture> = Vec::new();
    let mut glyphs = String::new();
    let mut size = info.number("size").saturating_abs();
    let mut line_height = if texture.is_some() { common.number("lineHeight") } else { 0 };
    for record in records.iter().filter(|record| record.tag == "char") {
        let Some(id) = record.character("id") else { continue };
        let own = record.fields.get("img").map(|id| picture_of(id));
        let Some(picture) = own.unwrap_or(texture).filter(|picture| !picture.is_clip) else {
            let what = format!("the character {id} of the font `{}`, whose image is missing", item.name);
            imported.report.dropped(&item.path, what);
            continue;
        };
        let [x, y, width, height] = match own {
            Some(_) => [0, 0, picture.size[0] as i16, picture.size[1] as i16],
            None => ["x", "y", "width", "height"].map(|name| record.number(name).max(0)),
        };
        let [left, top] = ["xoffset", "yoffset"].map(|name| record.number(name));
        let mut advance = record.number("xadvance");
        if own.is_some() {
            let advances = [advance, common.number("xadvance"), left.saturating_add(width)];
            advance = advances.into_iter().find(|advance| *advance != 0).unwrap_or_default();
            line_height = line_height.max(top.max(0).saturating_add(height)).max(size);
        }
        if size == 0 {
            size = height;
        }
        let page = pages.iter().position(|known| known.path == picture.path).unwrap_or_else(|| {
            pages.push(picture);
            pages.len() - 1
        });
        _ = writeln!(
            glyphs,
            "char id={id} x={x} y={y} width={width} height={height} xoffset={left} yoffset={top} xadvance={advance} \
             page={page}"
        );
    }
    if pages.is_empty() {
        return Err(Error::new("it has no character with an image"));
    }

    let size = size.max(1);
    let line_height = if line_height > 0 { line_height } else { size };
    let base = Some(common.number("base")).filter(|base| *base > 0).unwrap_or(line_height);
    let path = imported.free_path(&item.folder, &item.name, "fnt");
    let mut file = format!("info size={size}\ncommon lineHeight={line_height} base={base} pages={}\n", pages.len());
    for (number, page) in pages.iter().enumerate() {
        _ = writeln!(file, "page id={number} file=\"{}\"", crate::fairygui::write::path_from(&path, &page.path));
    }
    file.push_str(&glyphs);
    for record in records.iter().filter(|record| record.tag == "kerning") {
        if let Some((first, second)) = record.character("first").zip(record.character("second")) {
            _ = writeln!(file, "kerning first={first} second={second} amount={}", record.number("amount"));
        }
    }
    imported.add(&path, file);
    Ok(Font {
        path,
        fixed_size: (!info.is_on("resizable")).then_some(size.into()),
        is_bitmap: true,
        takes_color: info.is_on("colored") || texture.is_some(),
    })
}
