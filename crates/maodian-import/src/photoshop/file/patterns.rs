//! The patterns that fills and overlays name.

use super::File;
use super::bytes::{Bytes, damaged};
use super::channels::{Packing, unpack};
use super::color::{Colors, Mode};
use crate::photoshop::paint::picture::Picture;
use crate::{Error, Result};

impl File<'_> {
    pub(crate) fn pattern(&self, id: &str) -> Result<Picture> {
        for key in [b"Patt", b"Pat2", b"Pat3"] {
            let mut patterns = Bytes(self.blocks.get(&[key]).unwrap_or_default());
            while let Ok(mut pattern) = patterns.block(false) {
                patterns.skip_padding(pattern.0.len(), 4);
                let [_version, mode, _size] = [pattern.u32()?, pattern.u32()?, pattern.u32()?];
                let _name = pattern.unicode_string()?;
                if pattern.short_string(1)? == id {
                    return self.read_pattern(pattern, Mode::from_code(mode)?);
                }
            }
        }
        Err(Error::new("its pattern is not in the file"))
    }

    fn read_pattern(&self, mut bytes: Bytes<'_>, mode: Mode) -> Result<Picture> {
        let mut colors = Colors { mode, ..self.colors.clone() };
        if mode == Mode::Indexed {
            let table = bytes.take(256 * 3 + 4)?.as_chunks().0;
            colors.palette = table.iter().map(|&[red, green, blue]| [red, green, blue, 255]).collect();
        }
        let _version = bytes.u32()?;
        let mut list = bytes.block(false)?;
        let area = list.area()?;
        let mut picture = Picture::clear(area, &self.budget)?;
        let mut planes = Vec::new();
        // Two slots for masks follow those for colours.
        for _ in 0..list.u32()?.saturating_add(2) {
            if list.u32()? == 0 {
                continue;
            }
            let mut channel = list.block(false)?;
            if channel.0.is_empty() || planes.len() > mode.channels() {
                continue;
            }
            let _depth_and_area = channel.take(20)?;
            let (depth, compression) = (channel.u16()?, channel.u8()?.into());
            if ![8, 16, 32].contains(&depth) {
                return Err(damaged("a pattern has an unknown depth"));
            }
            let packing =
                Packing { compression, depth, is_wide: false, width: area.width(), stored_rows: area.height() };
            planes.push(unpack(channel.0, packing, area.height(), planes.len() < mode.channels())?);
        }
        for (index, plane) in planes.iter().take(mode.channels()).enumerate() {
            picture.set_channel(index, plane);
        }
        colors.convert(&mut picture.pixels);
        if let Some(alpha) = planes.get(mode.channels()) {
            picture.set_channel(3, alpha);
        }
        Ok(picture)
    }
}
