//! Keeps a small file from asking for huge amounts of memory or time.

use std::cell::Cell;

use maodian_sprites::ImageLimits;

use super::area::Area;
use crate::{Error, Result};

/// Any file may use this many pixels, as fills take no room in it.
const FREE_PIXELS: u64 = 1 << 26;
/// More than the best compression gives.
const PIXELS_FOR_EACH_BYTE: u64 = 512;
const MAX_PIXELS: u64 = 1 << 30;

/// Counts the pixels of all the pictures and masks that an import makes.
pub(crate) struct Budget {
    limit: u64,
    spent: Cell<u64>,
}

impl Budget {
    pub(crate) fn for_file(bytes: usize) -> Self {
        Self { limit: (FREE_PIXELS + PIXELS_FOR_EACH_BYTE * bytes as u64).min(MAX_PIXELS), spent: Cell::new(0) }
    }

    /// Allows one picture, and returns how many pixels it has.
    pub(crate) fn spend(&self, area: Area) -> Result<usize> {
        let ImageLimits { max_side, max_bytes } = ImageLimits::default();
        let (width, height) = (area.width() as u64, area.height() as u64);
        if width.max(height) > max_side.into() || width * height * 4 > max_bytes {
            let limit = format!("{max_side} pixels a side and {} MiB", max_bytes >> 20);
            return Err(Error::new(format!("it is {width}×{height} pixels, past the image limit of {limit}")));
        }
        self.spent.set(self.spent.get() + width * height);
        self.check()?;
        Ok(area.width() * area.height())
    }

    /// Fails once the limit has been passed, which stops the whole import.
    pub(crate) fn check(&self) -> Result {
        if self.spent.get() <= self.limit {
            return Ok(());
        }
        let message =
            format!("its layers pass the limit of {} million pixels for a file of its size", self.limit >> 20);
        Err(Error::new(message).with_help("merge or delete some layers, or split the document"))
    }
}
