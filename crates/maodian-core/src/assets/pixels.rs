//! Small operations on premultiplied RGBA pixels.

use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Pixels {
    /// At least 1 a side.
    pub size: [u32; 2],
    pub bytes: Arc<[u8]>,
}

/// What [`greyed`] takes of each channel, for a shader.
pub(crate) const GREY_WEIGHTS: [f32; 4] = [77.0 / 256.0, 150.0 / 256.0, 29.0 / 256.0, 0.0];

/// A colour's brightness, on all three channels.
pub(crate) fn greyed([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let luma = ((u32::from(red) * 77 + u32::from(green) * 150 + u32::from(blue) * 29) >> 8) as u8;
    [luma, luma, luma, alpha]
}

/// Transparent pixels that `write` then changes. Unlike a `Vec`'s, they needn't be copied to be shared.
#[inline]
fn new_pixels(count: usize, write: impl FnOnce(&mut [[u8; 4]])) -> Arc<[u8]> {
    let mut bytes: Arc<[u8]> = std::iter::repeat_n(0, count * 4).collect();
    write(Arc::make_mut(&mut bytes).as_chunks_mut().0);
    bytes
}

impl Pixels {
    pub(super) fn from_fn(size: [u32; 2], mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let mut bytes = Vec::with_capacity(size[0] as usize * size[1] as usize * 4);
        for y in 0..size[1] {
            for x in 0..size[0] {
                bytes.extend(pixel(x, y));
            }
        }
        Self { size, bytes: bytes.into() }
    }

    /// Outside, the nearest edge's.
    #[inline]
    pub(super) fn at(&self, x: u32, y: u32) -> [u8; 4] {
        let [width, height] = self.size;
        self.bytes.as_chunks().0[y.min(height - 1) as usize * width as usize + x.min(width - 1) as usize]
    }

    /// With its edge repeated once all round, so that filtering finds no neighbour.
    pub(super) fn extruded(&self) -> Arc<[u8]> {
        let [width, height] = self.size.map(|side| side as usize);
        let sources = self.bytes.as_chunks::<4>().0.chunks_exact(width);
        let sources = sources.clone().take(1).chain(sources.clone()).chain(sources.rev().take(1));
        new_pixels((width + 2) * (height + 2), |pixels| {
            for (row, source) in pixels.chunks_exact_mut(width + 2).zip(sources) {
                row[0] = source[0];
                row[1..=width].copy_from_slice(source);
                row[width + 1] = source[width - 1];
            }
        })
    }

    /// A copy of an image of `size`, with `margin` transparent pixels all round.
    pub(super) fn with_margin(size: [u32; 2], bytes: &[u8], margin: u32) -> Self {
        let width = size[0] as usize;
        let size = size.map(|side| side + 2 * margin);
        let bytes = new_pixels(size[0] as usize * size[1] as usize, |pixels| {
            let rows = pixels.chunks_exact_mut(size[0] as usize).skip(margin as usize);
            for (row, source) in rows.zip(bytes.as_chunks().0.chunks_exact(width)) {
                row[margin as usize..][..width].copy_from_slice(source);
            }
        });
        Self { size, bytes }
    }

    pub(super) fn greyed(&self) -> Self {
        Self::from_fn(self.size, |x, y| greyed(self.at(x, y)))
    }

    pub(super) fn enlarged(&self, times: u32) -> Self {
        Self::from_fn(self.size.map(|side| side * times), |x, y| self.at(x / times, y / times))
    }

    pub(super) fn halved(&self) -> Self {
        Self::from_fn(self.size.map(|side| side.div_ceil(2)), |x, y| {
            let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| self.at(x * 2 + dx, y * 2 + dy));
            std::array::from_fn(|channel| {
                ((block.iter().map(|pixel| u32::from(pixel[channel])).sum::<u32>() + 2) / 4) as u8
            })
        })
    }

    /// Its silhouette in white, spread over `radius` pixels, for which it needs a margin.
    pub(super) fn blurred(&self, radius: u32) -> Self {
        let [width, height] = self.size.map(|side| side as usize);
        let mut alpha: Vec<f32> = self.bytes.as_chunks::<4>().0.iter().map(|pixel| f32::from(pixel[3])).collect();
        let reach = radius as usize;
        let total = ((radius + 1) * (radius + 1)) as f32;
        for (step, length) in [(1, width), (width, height)] {
            let source = alpha.clone();
            for (index, blurred) in alpha.iter_mut().enumerate() {
                let at = index / step % length;
                let taps = at.saturating_sub(reach)..(at + reach + 1).min(length);
                let weighted =
                    taps.map(|tap| source[index + tap * step - at * step] * (reach + 1 - tap.abs_diff(at)) as f32);
                *blurred = weighted.sum::<f32>() / total;
            }
        }
        Self::from_fn(self.size, |x, y| [(alpha[y as usize * width + x as usize] + 0.5) as u8; 4])
    }
}
