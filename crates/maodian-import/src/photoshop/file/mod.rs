//! Reads the structure of a `.psd` or `.psb` file. Pixels are unpacked only when they are asked for.

pub(crate) mod bytes;
pub(crate) mod channels;
pub(crate) mod color;
pub(crate) mod descriptor;
pub(crate) mod engine_data;
pub(crate) mod layers;
mod patterns;

use bytes::{Bytes, damaged};
use channels::{Packing, unpack};
use color::{Colors, Mode, ink_transform};
use layers::{ALPHA_CHANNEL, Blocks, Layer, read_layers};

use super::area::Area;
use super::budget::Budget;
use super::paint::picture::Picture;
use crate::{Error, Result};

const MAX_SIDE: u32 = 300_000;
const MAX_CHANNELS: u16 = 56;

const LIGHT_ANGLE_RESOURCE: u16 = 1037;
const PROFILE_RESOURCE: u16 = 1039;
const TRANSPARENT_INDEX_RESOURCE: u16 = 1047;

pub(crate) struct File<'a> {
    pub canvas: Area,
    /// Bits for each sample.
    pub depth: u16,
    pub colors: Colors,
    /// The ICC profile, if there is one.
    pub profile: Option<&'a [u8]>,
    /// The angle, in degrees, of the light that effects share.
    pub light_angle: f32,
    pub layers: Vec<Layer<'a>>,
    pub budget: Budget,
    is_wide: bool,
    blocks: Blocks<'a>,
    merged_channels: usize,
    merged: &'a [u8],
}

impl<'a> File<'a> {
    pub(crate) fn read(all: &'a [u8]) -> Result<Self> {
        if all.starts_with(b"version https://git-lfs") {
            return Err(Error::new("it is a Git LFS pointer").with_help("run `git lfs pull`"));
        }
        let is_wide = all.starts_with(b"8BPS\0\x02");
        if !is_wide && !all.starts_with(b"8BPS\0\x01") {
            return Err(Error::new("it is not a Photoshop file"));
        }
        let mut bytes = Bytes(all);
        bytes.take(12)?;
        let channels = bytes.u16()?;
        let [height, width] = [bytes.u32()?, bytes.u32()?];
        let depth = bytes.u16()?;
        let mode = Mode::from_code(bytes.u16()?.into())?;
        if width.max(height) > MAX_SIDE {
            return Err(Error::new(format!("it is {width}×{height} pixels, past the side limit of {MAX_SIDE}")));
        }
        if width.min(height) == 0 || ![1, 8, 16, 32].contains(&depth) || !(1..=MAX_CHANNELS).contains(&channels) {
            return Err(damaged("its header has an impossible size, depth or number of channels"));
        }

        let table = bytes.block(false)?.0;
        let resources = read_resources(bytes.block(false)?);
        let resource = |id| resources.iter().find(|(known, _)| *known == id).map(|(_, data)| *data);
        let transparent = resource(TRANSPARENT_INDEX_RESOURCE).and_then(|mut data| data.u16().ok());
        let profile = resource(PROFILE_RESOURCE).map(|data| data.0);
        let colors = Colors {
            mode: if mode == Mode::Multichannel && channels < 3 { Mode::Duotone } else { mode },
            palette: read_palette(table, transparent),
            inks: profile.filter(|_| mode == Mode::Cmyk).and_then(ink_transform),
        };

        let mut section = bytes.block(is_wide)?;
        let layer_list = if section.0.is_empty() { section } else { section.block(is_wide)? };
        // The global mask's settings come next, but some programs end the section before them.
        let blocks = section.block(false).map_or_else(|_| Ok(Blocks::default()), |_| Blocks::read(section, is_wide))?;
        let layer_list = blocks.get(&[b"Lr16", b"Lr32", b"Layr"]).map_or(layer_list, Bytes);
        Ok(Self {
            canvas: Area::new(0, 0, width as i32, height as i32),
            depth,
            colors,
            profile,
            light_angle: resource(LIGHT_ANGLE_RESOURCE).and_then(|mut data| data.i32().ok()).unwrap_or(120) as f32,
            layers: read_layers(layer_list, is_wide)?,
            budget: Budget::for_file(all.len()),
            is_wide,
            blocks,
            merged_channels: channels.into(),
            merged: bytes.0,
        })
    }

    /// One of a layer's channels, which covers `area`.
    pub(crate) fn channel(&self, layer: &Layer<'_>, id: i16, area: Area) -> Result<Option<Vec<u8>>> {
        let Some((_, data)) = layer.channels.iter().find(|(known, _)| *known == id) else { return Ok(None) };
        if area.is_empty() {
            return Ok(Some(Vec::new()));
        }
        self.unpack(data, area, area.height(), area.height(), id >= 0).map(Some)
    }

    /// The pixels that a layer stores, without its masks.
    pub(crate) fn pixels(&self, layer: &Layer<'_>) -> Result<Picture> {
        let mut picture = Picture::clear(layer.area, &self.budget)?;
        for index in 0..self.colors.mode.channels() {
            picture.set_channel(index, &self.channel(layer, index as i16, layer.area)?.unwrap_or_default());
        }
        self.colors.convert(&mut picture.pixels);
        picture.set_channel(3, &self.channel(layer, ALPHA_CHANNEL, layer.area)?.unwrap_or_default());
        Ok(picture)
    }

    /// The picture of the whole document, which is all that a file without layers has.
    pub(crate) fn merged_pixels(&self) -> Result<Picture> {
        let mut picture = Picture::clear(self.canvas, &self.budget)?;
        let height = self.canvas.height();
        let rows = height * self.colors.mode.channels().min(self.merged_channels);
        let samples = self.unpack(self.merged, self.canvas, height * self.merged_channels, rows, true)?;
        for (index, plane) in samples.chunks_exact(picture.pixels.len()).enumerate() {
            picture.set_channel(index, plane);
        }
        self.colors.convert(&mut picture.pixels);
        Ok(picture)
    }

    fn unpack(&self, data: &[u8], area: Area, stored_rows: usize, rows: usize, is_color: bool) -> Result<Vec<u8>> {
        let mut data = Bytes(data);
        let compression = data.u16()?;
        let packing =
            Packing { compression, depth: self.depth, is_wide: self.is_wide, width: area.width(), stored_rows };
        unpack(data.0, packing, rows, is_color)
    }
}

/// No resource is essential, so the list simply ends at a damaged one.
fn read_resources(mut bytes: Bytes<'_>) -> Vec<(u16, Bytes<'_>)> {
    let mut next = || {
        let _signature = bytes.u32()?;
        let id = bytes.u16()?;
        let _name = bytes.short_string(2)?;
        let data = bytes.block(false)?;
        bytes.skip_padding(data.0.len(), 2);
        Ok::<_, Error>((id, data))
    };
    std::iter::from_fn(|| next().ok()).collect()
}

/// The table has all the reds, then the greens, then the blues.
fn read_palette(table: &[u8], transparent: Option<u16>) -> Vec<[u8; 4]> {
    let ([reds, greens, blues, ..], _) = table.as_chunks::<256>() else { return Vec::new() };
    let alpha = |index| if transparent.map(usize::from) == Some(index) { 0 } else { 255 };
    (0..256).map(|index| [reds[index], greens[index], blues[index], alpha(index)]).collect()
}
