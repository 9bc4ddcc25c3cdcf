//! Reads the big-endian numbers, strings and blocks that a Photoshop file is made of.

use crate::photoshop::area::Area;
use crate::{Error, Result};

/// The bytes that have not been read yet.
#[derive(Clone, Copy)]
pub(crate) struct Bytes<'a>(pub &'a [u8]);

pub(crate) fn damaged(what: &str) -> Error {
    Error::new(format!("the file is damaged or cut short: {what}"))
}

impl<'a> Bytes<'a> {
    pub(crate) fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.0.split_off(..length).ok_or_else(|| damaged("a part is shorter than it says"))
    }

    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(self.take(N)?);
        Ok(array)
    }

    pub(crate) fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_be_bytes)
    }

    pub(crate) fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_be_bytes)
    }

    pub(crate) fn i16(&mut self) -> Result<i16> {
        self.array().map(i16::from_be_bytes)
    }

    pub(crate) fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_be_bytes)
    }

    pub(crate) fn i32(&mut self) -> Result<i32> {
        self.array().map(i32::from_be_bytes)
    }

    pub(crate) fn f64(&mut self) -> Result<f64> {
        self.array().map(f64::from_be_bytes).map(|number| if number.is_finite() { number } else { 0.0 })
    }

    /// A length of four bytes, or of eight where a `.psb` widens it.
    pub(crate) fn length(&mut self, is_wide: bool) -> Result<usize> {
        let length = if is_wide { u64::from_be_bytes(self.array()?) } else { self.u32()?.into() };
        Ok(usize::try_from(length).unwrap_or(usize::MAX))
    }

    /// A length, and then that many bytes.
    pub(crate) fn block(&mut self, is_wide: bool) -> Result<Self> {
        let length = self.length(is_wide)?;
        self.take(length).map(Self)
    }

    /// Skips the padding after something of `length` bytes. The last thing in a block may lack it.
    pub(crate) fn skip_padding(&mut self, length: usize, multiple: usize) {
        self.0 = self.0.get(length.next_multiple_of(multiple) - length..).unwrap_or_default();
    }

    /// A string whose length is in its first byte.
    pub(crate) fn short_string(&mut self, multiple: usize) -> Result<String> {
        let length = usize::from(self.u8()?);
        let text = String::from_utf8_lossy(self.take(length)?).into_owned();
        self.skip_padding(length + 1, multiple);
        Ok(text)
    }

    pub(crate) fn unicode_string(&mut self) -> Result<String> {
        let length = self.length(false)?;
        Ok(from_utf16(self.take(length.saturating_mul(2))?))
    }

    pub(crate) fn area(&mut self) -> Result<Area> {
        let [top, left, bottom, right] = [self.i32()?, self.i32()?, self.i32()?, self.i32()?];
        Ok(Area::new(left, top, right, bottom))
    }
}

pub(crate) fn from_utf16(bytes: &[u8]) -> String {
    let units: Vec<_> = bytes.as_chunks().0.iter().map(|pair| u16::from_be_bytes(*pair)).collect();
    String::from_utf16_lossy(&units).trim_end_matches('\0').to_owned()
}
