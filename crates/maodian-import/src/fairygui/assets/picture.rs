//! Images, which are copied as they are.

use std::collections::HashMap;
use std::io::Cursor;

use image::{ImageFormat, ImageReader};
use maodian_sprites::{ImageLimits, decode_image, encode_png};

use crate::fairygui::read::Item;
use crate::{Error, Imported, Result, Source};

/// The cells of a sliced image, in the order of the bits of `gridTile`.
const CELLS: [&str; 5] = ["top", "bottom", "left", "right", "center"];

#[derive(Default)]
pub(in crate::fairygui) struct Picture {
    /// What `src` takes, from the project's root.
    pub path: String,
    pub size: [f32; 2],
    /// Whether a widget that shows it has that size by itself.
    pub has_natural_size: bool,
    pub is_clip: bool,
    /// Left, top, right and bottom.
    pub slice: Option<[f32; 4]>,
    pub tiled_cells: Vec<&'static str>,
    pub is_tiled: bool,
    pub is_pixel_art: bool,
}

/// Splits `icon@2x` into `icon` and `@2x`.
pub(super) fn density_suffix(name: &str) -> Option<(&str, &str)> {
    ["@2x", "@3x", "@4x"].into_iter().find_map(|suffix| Some((name.strip_suffix(suffix)?, suffix)))
}

impl Picture {
    /// `earlier` has the new paths of the images so far, by their paths in the source.
    pub(super) fn of_image(
        source: &Source,
        item: &Item,
        earlier: &HashMap<String, String>,
        imported: &mut Imported,
    ) -> Result<Self> {
        let node = &item.node;
        let is_svg = item.extension == "svg";
        let size = if is_svg { svg_size(source, item)? } else { size_of(&source.read(&item.path)?, &item.extension)? };
        let variant = density_suffix(&item.name).and_then(|(plain, suffix)| {
            let plain = earlier.get(&format!("assets/{}/{plain}.{}", item.folder, item.extension))?;
            Some(format!("{}{suffix}.{}", plain.rsplit_once('.')?.0, item.extension))
        });
        let has_natural_size = !is_svg && variant.is_none();
        // A name that ends in `.9.png` would have its outer pixels read as marks.
        let stem = item.name.strip_suffix(".9").map_or_else(|| item.name.clone(), |stem| format!("{stem}_9"));
        let path = variant.unwrap_or_else(|| imported.free_path(&item.folder, &stem, &item.extension));
        imported.copy(&path, source, &item.path)?;

        let grid = node.numbers("scale9grid").filter(|_| node.is("scale", "9grid"));
        let slice = grid.map(|[x, y, width, height]| {
            let [x, y] = [x.clamp(0.0, size[0]), y.clamp(0.0, size[1])];
            [x, y, (size[0] - x - width.max(0.0)).max(0.0), (size[1] - y - height.max(0.0)).max(0.0)]
        });
        let tiles = if slice.is_some() { node.count("gridTile") } else { 0 };
        Ok(Self {
            path,
            size,
            has_natural_size,
            is_clip: false,
            slice: slice.filter(|slice| *slice != [0.0; 4]),
            tiled_cells: (0..CELLS.len()).filter(|bit| tiles >> bit & 1 == 1).map(|bit| CELLS[bit]).collect(),
            is_tiled: node.is("scale", "tile"),
            is_pixel_art: node.is_off("smoothing"),
        })
    }
}

/// Reads only the header, since a project may have hundreds of megabytes of images.
fn size_of(bytes: &[u8], extension: &str) -> Result<[f32; 2]> {
    use ImageFormat::{Gif, Jpeg, Png, Tga, WebP};
    let format = image::guess_format(bytes).ok().or((extension == "tga").then_some(Tga));
    let format = format.filter(|format| matches!(format, Png | Jpeg | WebP | Gif | Tga));
    let format = format.ok_or_else(|| Error::new("it is no PNG, JPEG, WebP, GIF, TGA or SVG file"))?;
    let dimensions = ImageReader::with_format(Cursor::new(bytes), format).into_dimensions();
    let (width, height) = dimensions.map_err(|error| Error::new(error.to_string()))?;
    let limit = ImageLimits::default().max_side;
    if width.max(height) > limit {
        return Err(Error::new(format!("it is {width}×{height}, and the limit is {limit} pixels a side")));
    }
    Ok([width as f32, height as f32])
}

/// The size that the package gives an SVG, or else the one in the file.
fn svg_size(source: &Source, item: &Item) -> Result<[f32; 2]> {
    if let Some((width, height)) = item.node.number("width").zip(item.node.number("height")) {
        return Ok([width.max(0.0), height.max(0.0)]);
    }
    let (_, root) = source.read_xml(&item.path)?;
    let text = |name| root.attribute(name).and_then(|attribute| attribute.value.as_str());
    let view: Vec<_> = text("viewBox").unwrap_or_default().split([' ', ',']).filter(|part| !part.is_empty()).collect();
    Ok([("width", 2), ("height", 3)].map(|(name, at)| {
        let length = |text: &str| crate::fairygui::read::parse_number(text.trim_end_matches("px"));
        text(name).and_then(length).or_else(|| length(view.get(at)?)).unwrap_or(100.0).max(0.0)
    }))
}

/// A `.9.png` of an image, which keeps its slices wherever its path is passed.
pub(in crate::fairygui) fn nine_patch(source: &Source, item: &Item, slice: [f32; 4]) -> Result<Vec<u8>> {
    const MARK: [u8; 4] = [0, 0, 0, u8::MAX];
    let name = format!("image.{}", item.extension);
    let image = decode_image(&source.read(&item.path)?, &name, &ImageLimits::default())
        .map_err(|error| Error::new(error.to_string()))?;
    let [width, height] = [image.width as usize, image.height as usize];
    let [left, top, right, bottom] = slice.map(|side| side as usize);
    let mut pixels = vec![[0; 4]; (width + 2) * (height + 2)];
    for (y, row) in image.pixels.as_chunks().0.chunks(width.max(1)).enumerate() {
        pixels[(y + 1) * (width + 2) + 1..][..width].copy_from_slice(row);
    }
    for x in left..width.saturating_sub(right) {
        pixels[x + 1] = MARK;
    }
    for y in top..height.saturating_sub(bottom) {
        pixels[(y + 1) * (width + 2)] = MARK;
    }
    Ok(encode_png(image.width + 2, image.height + 2, pixels.as_flattened()))
}
