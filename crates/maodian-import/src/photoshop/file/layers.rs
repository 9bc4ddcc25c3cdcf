//! The layers' records, and the tree that they form.

use super::bytes::{Bytes, damaged};
use super::descriptor::Value;
use crate::photoshop::area::Area;
use crate::{Error, Result};

const MAX_GROUP_DEPTH: usize = 64;

/// The blocks whose lengths take eight bytes in a `.psb`.
const WIDE_BLOCKS: [&[u8; 4]; 21] = [
    b"LMsk", b"Lr16", b"Lr32", b"Layr", b"Mt16", b"Mt32", b"Mtrn", b"Alph", b"FMsk", b"lnk2", b"lnk3", b"lnkE",
    b"FXid", b"FEid", b"FELS", b"PxSD", b"pths", b"extd", b"extn", b"cinf", b"artd",
];

pub(crate) const ALPHA_CHANNEL: i16 = -1;
const MASK_CHANNEL: i16 = -2;
/// Holds the painted mask when the first mask channel is taken by a rendering of the vector mask.
const SECOND_MASK_CHANNEL: i16 = -3;

/// Further data of a layer or of the file, by four-letter keys.
#[derive(Default)]
pub(crate) struct Blocks<'a>(Vec<([u8; 4], &'a [u8])>);

impl<'a> Blocks<'a> {
    pub(super) fn read(mut bytes: Bytes<'a>, is_wide: bool) -> Result<Self> {
        let mut blocks = Vec::new();
        // Programs differ in how they pad a block, so the next is found by its signature.
        while let Some(padding) = bytes.0.windows(4).take(4).position(|it| matches!(it, b"8BIM" | b"8B64")) {
            bytes.take(padding + 4)?;
            let key = bytes.array()?;
            blocks.push((key, bytes.block(is_wide && WIDE_BLOCKS.contains(&&key))?.0));
        }
        Ok(Self(blocks))
    }

    /// The block of the first of `keys` that there is one for.
    pub(crate) fn get(&self, keys: &[&[u8; 4]]) -> Option<&'a [u8]> {
        keys.iter().find_map(|key| self.0.iter().find(|(known, _)| known == *key)).map(|(_, bytes)| *bytes)
    }

    /// The descriptor in a block, after `lead` bytes. Without such a block it is `Missing`.
    pub(crate) fn descriptor(&self, keys: &[&[u8; 4]], lead: usize) -> Result<Value> {
        self.get(keys).map_or(Ok(Value::Missing), |bytes| Value::read_from(&mut Bytes(bytes), lead))
    }

    pub(crate) fn byte(&self, key: &[u8; 4]) -> Option<u8> {
        self.get(&[key])?.first().copied()
    }
}

/// A mask that is stored as pixels.
#[derive(Clone, Copy)]
pub(crate) struct StoredMask {
    pub channel: i16,
    pub area: Area,
    /// Its value outside the area.
    pub outside: u8,
    pub is_enabled: bool,
}

/// How a mask is weakened and softened.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct MaskSettings {
    pub density: u8,
    pub feather: f32,
}

impl Default for MaskSettings {
    fn default() -> Self {
        Self { density: 255, feather: 0.0 }
    }
}

#[derive(Default)]
pub(crate) struct Masks {
    pub painted: Option<StoredMask>,
    pub painted_settings: MaskSettings,
    /// Photoshop's rendering of the vector mask, if that is the only mask.
    pub rendered: Option<StoredMask>,
    pub vector_settings: MaskSettings,
}

#[derive(Default)]
pub(crate) struct Layer<'a> {
    pub name: String,
    /// Photoshop's id, which a layer keeps when it is renamed or moved.
    pub number: Option<u32>,
    pub area: Area,
    pub blend: [u8; 4],
    pub opacity: u8,
    /// Whether it shows only inside the layer below it.
    pub is_clipped: bool,
    pub is_visible: bool,
    /// Whether its "Blend If" sliders have been moved.
    pub has_blend_ranges: bool,
    pub masks: Masks,
    /// Each starts with the number of its compression.
    pub channels: Vec<(i16, &'a [u8])>,
    pub blocks: Blocks<'a>,
    /// For a group, its layers from the bottom up.
    pub children: Option<Vec<Layer<'a>>>,
}

/// Reads the top-level layers, from the bottom up.
pub(super) fn read_layers(mut bytes: Bytes<'_>, is_wide: bool) -> Result<Vec<Layer<'_>>> {
    if bytes.0.is_empty() {
        return Ok(Vec::new());
    }
    let count = bytes.i16()?.unsigned_abs();
    let records = (0..count).map(|_| read_record(&mut bytes, is_wide)).collect::<Result<Vec<_>>>()?;
    let mut layers = Vec::new();
    let mut outer_levels = Vec::new();
    for (mut layer, channels) in records {
        for (id, length) in channels {
            layer.channels.push((id, bytes.take(length)?));
        }
        // A marker comes below a group's layers, and the group's own record above them.
        let divider = layer.blocks.get(&[b"lsdk", b"lsct"]).unwrap_or_default();
        match divider.get(3) {
            Some(3) if outer_levels.len() == MAX_GROUP_DEPTH => {
                return Err(Error::new(format!("its groups are nested deeper than the limit of {MAX_GROUP_DEPTH}")));
            }
            Some(3) => outer_levels.push(std::mem::take(&mut layers)),
            Some(1 | 2) => {
                layer.blend = divider.get(8..12).and_then(|key| key.try_into().ok()).unwrap_or(layer.blend);
                let inside = outer_levels.pop().map(|outer| std::mem::replace(&mut layers, outer));
                layer.children = Some(inside.unwrap_or_default());
                layers.push(layer);
            }
            _ => layers.push(layer),
        }
    }
    // The layers of a group that never ends stay at the top level.
    Ok(outer_levels.into_iter().flatten().chain(layers).collect())
}

/// Returns the layer, and the id and length of each of its channels.
fn read_record<'a>(bytes: &mut Bytes<'a>, is_wide: bool) -> Result<(Layer<'a>, Vec<(i16, usize)>)> {
    const HIDDEN: u8 = 2;
    let area = bytes.area()?;
    let channels = (0..bytes.u16()?).map(|_| Ok((bytes.i16()?, bytes.length(is_wide)?))).collect::<Result<Vec<_>>>()?;
    if bytes.take(4)? != b"8BIM" {
        return Err(damaged("a layer's record lacks its signature"));
    }
    let blend = bytes.array()?;
    let [opacity, clipping, flags, _] = bytes.array()?;
    let mut rest = bytes.block(false)?;
    let masks = read_masks(rest.block(false)?, channels.iter().any(|(id, _)| *id == SECOND_MASK_CHANNEL))?;
    let ranges = rest.block(false)?.0.as_chunks::<4>().0;
    let short_name = rest.short_string(4)?;
    let blocks = Blocks::read(rest, is_wide)?;
    let layer = Layer {
        name: blocks.get(&[b"luni"]).and_then(|name| Bytes(name).unicode_string().ok()).unwrap_or(short_name),
        number: blocks.get(&[b"lyid"]).and_then(|number| Bytes(number).u32().ok()),
        area,
        blend,
        opacity,
        is_clipped: clipping != 0,
        is_visible: flags & HIDDEN == 0,
        has_blend_ranges: ranges.iter().any(|range| *range != [0, 0, 255, 255]),
        masks,
        channels: Vec::new(),
        blocks,
        children: None,
    };
    Ok((layer, channels))
}

fn read_masks(mut bytes: Bytes<'_>, has_second_channel: bool) -> Result<Masks> {
    const DISABLED: u8 = 2;
    const RENDERED: u8 = 8;
    const HAS_SETTINGS: u8 = 16;
    let mut masks = Masks::default();
    if bytes.0.len() < 18 {
        return Ok(masks);
    }
    let area = bytes.area()?;
    let [outside, flags] = bytes.array()?;
    let first = StoredMask { channel: MASK_CHANNEL, area, outside, is_enabled: flags & DISABLED == 0 };
    if has_second_channel && bytes.0.len() >= 18 {
        let [flags, outside] = bytes.array()?;
        let area = bytes.area()?;
        masks.painted =
            Some(StoredMask { channel: SECOND_MASK_CHANNEL, area, outside, is_enabled: flags & DISABLED == 0 });
    } else if flags & RENDERED == 0 {
        masks.painted = Some(first);
    } else {
        masks.rendered = Some(first);
    }
    if flags & HAS_SETTINGS != 0 {
        // Some programs cut these short, and what they leave out keeps its default.
        let present = bytes.u8().unwrap_or(0);
        for (settings, bits) in [(&mut masks.painted_settings, present), (&mut masks.vector_settings, present >> 2)] {
            if bits & 1 != 0 {
                settings.density = bytes.u8().unwrap_or(255);
            }
            if bits & 2 != 0 {
                settings.feather = bytes.f64().unwrap_or(0.0).clamp(0.0, 1000.0) as f32;
            }
        }
    }
    Ok(masks)
}
