//! Unpacks a channel's samples, of any depth and compression, into a byte for each pixel.

use std::io::Read;

use flate2::read::ZlibDecoder;

use super::bytes::{Bytes, damaged};
use crate::Result;

const RAW: u16 = 0;
const RUN_LENGTH: u16 = 1;
const ZIP: u16 = 2;
const ZIP_WITH_PREDICTION: u16 = 3;

/// How a channel is stored.
#[derive(Clone, Copy)]
pub(crate) struct Packing {
    pub compression: u16,
    /// Bits for each sample: 1, 8, 16 or 32.
    pub depth: u16,
    /// Whether the lengths of rows take four bytes, as in a `.psb`.
    pub is_wide: bool,
    pub width: usize,
    /// The rows that are stored. The merged picture has all its channels one below the other.
    pub stored_rows: usize,
}

/// The first `rows` rows. With `is_color`, 32-bit samples are converted from linear light.
pub(crate) fn unpack(data: &[u8], packing: Packing, rows: usize, is_color: bool) -> Result<Vec<u8>> {
    let row_bytes = (packing.width * usize::from(packing.depth)).div_ceil(8);
    let length = row_bytes * rows;
    if length == 0 {
        return Ok(Vec::new());
    }
    let mut samples = match packing.compression {
        RAW => Bytes(data).take(length)?.to_vec(),
        RUN_LENGTH => expand_runs(Bytes(data), packing, rows, row_bytes)?,
        ZIP | ZIP_WITH_PREDICTION => {
            let mut samples = Vec::new();
            // What is missing is noticed by its length below.
            _ = ZlibDecoder::new(data).take(length as u64).read_to_end(&mut samples);
            samples
        }
        _ => return Err(damaged("pixels are compressed in an unknown way")),
    };
    if samples.len() != length {
        return Err(damaged("pixels are missing"));
    }
    if packing.compression == ZIP_WITH_PREDICTION {
        samples.chunks_exact_mut(row_bytes).for_each(|row| undo_prediction(row, packing.depth));
    }
    Ok(match packing.depth {
        1 => {
            let pixel = |row: &[u8], x: usize| if row[x / 8] & (0x80 >> (x % 8)) == 0 { 255 } else { 0 };
            samples.chunks_exact(row_bytes).flat_map(|row| (0..packing.width).map(move |x| pixel(row, x))).collect()
        }
        16 => samples.as_chunks().0.iter().map(|it| ((u32::from(u16::from_be_bytes(*it)) + 128) / 257) as u8).collect(),
        32 => {
            let linear = samples.as_chunks().0.iter().map(|it| f32::from_be_bytes(*it));
            linear.map(|value| to_byte(if is_color { encode_srgb(value) } else { value })).collect()
        }
        _ => samples,
    })
}

pub(crate) fn to_byte(fraction: f32) -> u8 {
    (fraction * 255.0 + 0.5) as u8
}

pub(crate) fn encode_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

/// PackBits, after a table of each row's length.
fn expand_runs(mut data: Bytes<'_>, packing: Packing, rows: usize, row_bytes: usize) -> Result<Vec<u8>> {
    let mut lengths = Bytes(data.take(packing.stored_rows * if packing.is_wide { 4 } else { 2 })?);
    let mut samples = Vec::new();
    for _ in 0..rows {
        let length = if packing.is_wide { lengths.length(false)? } else { lengths.u16()?.into() };
        let mut row = Bytes(data.take(length)?);
        let end = samples.len() + row_bytes;
        while samples.len() < end {
            match row.u8()? {
                128 => {}
                header @ ..128 => samples.extend(row.take(usize::from(header) + 1)?),
                header => samples.resize(samples.len() + 257 - usize::from(header), row.u8()?),
            }
        }
        samples.truncate(end);
    }
    Ok(samples)
}

/// Each sample is stored as its difference from the one before it.
fn undo_prediction(row: &mut [u8], depth: u16) {
    if depth == 16 {
        let mut sum = 0u16;
        for sample in row.as_chunks_mut().0 {
            sum = sum.wrapping_add(u16::from_be_bytes(*sample));
            *sample = sum.to_be_bytes();
        }
        return;
    }
    for index in 1..row.len() {
        row[index] = row[index].wrapping_add(row[index - 1]);
    }
    if depth == 32 {
        // The row holds the first bytes of all its samples, then the second bytes, and so on.
        let (planar, width) = (row.to_vec(), row.len() / 4);
        for (index, byte) in row.iter_mut().enumerate() {
            *byte = planar[index % 4 * width + index / 4];
        }
    }
}
