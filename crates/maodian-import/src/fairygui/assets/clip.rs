//! Turns a `.jta` clip into a sheet and an atlas in Aseprite's form, which has each frame's place and duration.

use maodian_sprites::{ImageLimits, Sprite, decode_image, encode_png};
use serde_json::json;

use super::Picture;
use crate::fairygui::read::Item;
use crate::{Error, Imported, Result, Source};

const TAG: &str = "play";

struct Movie<'b> {
    size: [u32; 2],
    /// In the order that they play in.
    frames: Vec<Frame>,
    pictures: Vec<&'b [u8]>,
}

#[derive(Clone, Copy)]
struct Frame {
    milliseconds: f64,
    corner: [i16; 2],
    picture: Option<usize>,
}

pub(super) fn convert(source: &Source, item: &Item, imported: &mut Imported) -> Result<Picture> {
    let bytes = source.read(&item.path)?;
    let movie = Movie::read(&bytes).ok_or_else(|| Error::new("it is cut short, has no frames or is no `.jta` file"))?;
    let limits = ImageLimits::default();
    let mut budget = limits.max_bytes;
    let mut pictures = Vec::new();
    for bytes in &movie.pictures {
        let picture = (!bytes.is_empty()).then(|| decode_image(bytes, "a frame", &limits)).transpose();
        let picture = picture.map_err(|error| Error::new(error.to_string()))?;
        budget = budget.checked_sub(picture.as_ref().map_or(0, |it| it.pixels.len() as u64)).ok_or_else(too_large)?;
        pictures.push(picture);
    }
    let sheet = Sheet::pack(&pictures, &limits).ok_or_else(too_large)?;
    if movie.size.iter().any(|side| *side > limits.max_side) {
        return Err(too_large());
    }

    let image = imported.free_path(&item.folder, &format!("{}_frames", item.name), "png");
    let atlas = imported.free_path(&item.folder, &item.name, "json");
    let [width, height] = movie.size;
    let mut lines = Vec::new();
    for (number, frame) in movie.frames.iter().enumerate() {
        let [x, y, w, h] = frame.picture.and_then(|at| sheet.areas.get(at).copied()).unwrap_or(Sheet::BLANK);
        let line = json!({
            "filename": format!("frame_{}", number + 1),
            "frame": { "x": x, "y": y, "w": w, "h": h },
            "spriteSourceSize": { "x": frame.corner[0], "y": frame.corner[1], "w": w, "h": h },
            "sourceSize": { "w": width, "h": height },
            "duration": frame.milliseconds.round().max(1.0) as u64,
        });
        lines.push(format!("    {line}"));
    }
    let tag = json!({ "name": TAG, "from": 0, "to": lines.len() - 1, "direction": "forward" });
    let meta = json!({ "image": image.rsplit('/').next(), "frameTags": [tag] });
    imported.add(&atlas, format!("{{\n  \"frames\": [\n{}\n  ],\n  \"meta\": {meta}\n}}\n", lines.join(",\n")));
    imported.add(image, encode_png(sheet.size[0], sheet.size[1], &sheet.pixels));
    Ok(Picture {
        path: format!("{atlas}#{TAG}"),
        size: movie.size.map(|side| side as f32),
        has_natural_size: true,
        is_clip: true,
        is_pixel_art: item.node.is_off("smoothing"),
        ..Picture::default()
    })
}

fn too_large() -> Error {
    Error::new("its frames don't fit within the limits of one image")
}

/// The unread part of a file. Numbers are big-endian.
struct Bytes<'b>(&'b [u8]);

impl<'b> Bytes<'b> {
    fn take(&mut self, count: usize) -> Option<&'b [u8]> {
        self.0.split_off(..count)
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    fn short(&mut self) -> Option<i16> {
        self.array().map(i16::from_be_bytes)
    }
}

impl<'b> Movie<'b> {
    fn read(file: &'b [u8]) -> Option<Self> {
        let mut bytes = Bytes(file.strip_prefix(b"\0\x05yytou")?);
        let version = i32::from_be_bytes(bytes.array()?);
        let [fps, ..] = bytes.array::<4>()?;
        let frame_time = 1000.0 / f64::from(if fps == 0 { 24 } else { fps });
        // Older versions store no bounds, which are then those of the frames.
        let bounds =
            if version >= 102 { Some([bytes.short()?, bytes.short()?, bytes.short()?, bytes.short()?]) } else { None };
        let [speed, repeat_delay, swings] = bytes.array()?;

        let mut frames = Vec::new();
        let mut reach = [1, 1];
        for _ in 0..bytes.short()? {
            let delay = bytes.short()?;
            let corner = [bytes.short()?, bytes.short()?];
            let size = [bytes.short()?, bytes.short()?];
            reach = [0, 1].map(|axis| corner[axis].saturating_add(size[axis]).max(reach[axis]));
            let milliseconds = (f64::from(speed) + f64::from(delay)) * frame_time;
            frames.push(Frame { milliseconds, corner, picture: usize::try_from(bytes.short()?).ok() });
        }
        let first = *frames.first()?;
        if swings != 0 && frames.len() > 2 {
            let back: Vec<_> = frames[1..frames.len() - 1].iter().rev().copied().collect();
            frames.extend(back);
        }
        if repeat_delay > 0 {
            frames.push(Frame { milliseconds: f64::from(repeat_delay) * frame_time, ..first });
        }

        let mut pictures = Vec::new();
        for _ in 0..bytes.short()? {
            let length = usize::try_from(i32::from_be_bytes(bytes.array()?)).ok()?;
            pictures.push(bytes.take(length)?);
        }
        let size = bounds.map_or(reach, |[_, _, width, height]| [width, height]);
        Some(Self { size: size.map(|side| u32::from(side.cast_unsigned()).max(1)), frames, pictures })
    }
}

/// Pictures side by side in rows, a pixel apart.
struct Sheet {
    size: [u32; 2],
    pixels: Vec<u8>,
    /// Each picture's x, y, width and height.
    areas: Vec<[u32; 4]>,
}

impl Sheet {
    /// The corner is left transparent, for frames with no picture.
    const BLANK: [u32; 4] = [0, 0, 1, 1];

    fn pack(pictures: &[Option<Sprite>], limits: &ImageLimits) -> Option<Self> {
        let present = || pictures.iter().flatten();
        let area: u64 = present().map(|it| u64::from(it.width + 1) * u64::from(it.height + 1)).sum();
        let width = present().map(|it| it.width + 2).max().unwrap_or(1).max((area.isqrt() * 9 / 8) as u32);
        let mut corner = [2, 0];
        let mut height = 1;
        let mut areas = Vec::new();
        for picture in pictures {
            let Some(picture) = picture else {
                areas.push(Self::BLANK);
                continue;
            };
            if corner[0] + picture.width > width {
                corner = [0, height + 1];
            }
            areas.push([corner[0], corner[1], picture.width, picture.height]);
            height = height.max(corner[1] + picture.height);
            corner[0] += picture.width + 1;
        }
        let bytes = u64::from(width) * u64::from(height) * 4;
        if width.max(height) > limits.max_side || bytes > limits.max_bytes {
            return None;
        }
        let mut pixels = vec![0; bytes as usize];
        for (picture, [x, y, ..]) in pictures.iter().zip(&areas) {
            let rows = picture.iter().flat_map(|picture| picture.pixels.chunks(picture.width.max(1) as usize * 4));
            for (number, row) in rows.enumerate() {
                let start = ((*y as usize + number) * width as usize + *x as usize) * 4;
                pixels[start..start + row.len()].copy_from_slice(row);
            }
        }
        Some(Self { size: [width, height], pixels, areas })
    }
}
