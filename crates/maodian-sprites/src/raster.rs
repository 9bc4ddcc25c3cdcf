//! Decoded pixels, with cropping, pasting and rotation.

/// RGBA rows from the top, with the alpha not yet multiplied in.
#[derive(Clone)]
pub(crate) struct Raster {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<u8>,
}

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Area {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Area {
    pub(crate) fn new([x, y]: [u32; 2], [width, height]: [u32; 2]) -> Self {
        Self { x, y, width, height }
    }

    pub(crate) fn size(self) -> [u32; 2] {
        [self.width, self.height]
    }
}

impl Raster {
    pub(crate) fn transparent([width, height]: [u32; 2]) -> Self {
        Self { width, height, pixels: vec![0; width as usize * height as usize * 4] }
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    pub(crate) fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels.as_chunks().0[self.offset(x, y) / 4]
    }

    fn offset(&self, x: u32, y: u32) -> usize {
        (y as usize * self.width as usize + x as usize) * 4
    }

    /// A copy of `area`, if all of that is inside.
    pub(crate) fn crop(&self, area: Area) -> Option<Self> {
        if area.x.checked_add(area.width)? > self.width || area.y.checked_add(area.height)? > self.height {
            return None;
        }
        let mut part = Self::transparent(area.size());
        part.paste(self, [-i64::from(area.x), -i64::from(area.y)]);
        Some(part)
    }

    /// Copies `other` in, with its corner at `[x, y]`. What falls outside is left out.
    pub(crate) fn paste(&mut self, other: &Self, [x, y]: [i64; 2]) {
        let overlap = |at: i64, length: u32, room: u32| at.max(0)..(at + i64::from(length)).min(room.into());
        let columns = overlap(x, other.width, self.width);
        if columns.is_empty() {
            return;
        }
        let length = (columns.end - columns.start) as usize * 4;
        for row in overlap(y, other.height, self.height) {
            let from = other.offset((columns.start - x) as u32, (row - y) as u32);
            let to = self.offset(columns.start as u32, row as u32);
            self.pixels[to..to + length].copy_from_slice(&other.pixels[from..from + length]);
        }
    }

    /// The image rotated clockwise by `quarters` quarter turns.
    pub(crate) fn turned(self, quarters: u8) -> Self {
        (0..quarters).fold(self, |raster, _| {
            let mut pixels = Vec::with_capacity(raster.pixels.len());
            for x in 0..raster.width {
                pixels.extend((0..raster.height).rev().flat_map(|y| raster.pixel(x, y)));
            }
            Self { width: raster.height, height: raster.width, pixels }
        })
    }

    pub(crate) fn premultiplied(mut self) -> Self {
        for [r, g, b, alpha] in self.pixels.as_chunks_mut().0 {
            if *alpha != u8::MAX {
                let scale = |channel: u8| ((u16::from(channel) * u16::from(*alpha) + 127) / 255) as u8;
                *r = scale(*r);
                *g = scale(*g);
                *b = scale(*b);
            }
        }
        self
    }

    /// Undoes [`Self::premultiplied`]. Premultiplying the result gives the original bytes again.
    pub(crate) fn unpremultiplied(mut self) -> Self {
        for [r, g, b, alpha] in self.pixels.as_chunks_mut().0 {
            if !matches!(*alpha, 0 | u8::MAX) {
                let alpha = u16::from(*alpha);
                let scale = |channel: u8| ((u16::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8;
                *r = scale(*r);
                *g = scale(*g);
                *b = scale(*b);
            }
        }
        self
    }
}
