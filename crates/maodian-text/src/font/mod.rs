//! Fonts: reading them, and choosing one for each character.

mod binary_descriptor;
mod bitmap;
mod descriptor;
mod face;
#[cfg_attr(not(feature = "system-fonts"), path = "no_installed.rs")]
mod installed;
mod library;
mod lookups;
mod scalable;

use std::fmt;
use std::sync::Arc;

pub(crate) use bitmap::BitmapFont;
pub use bitmap::BitmapPage;
pub use descriptor::BitmapDescriptor;
pub use face::FontMetrics;
pub(crate) use face::{Face, Glyphs, LineMetrics};
pub(crate) use library::{FaceChoice, Library, SharedFaces};
pub(crate) use lookups::{DefaultLookups, Dependence};
pub(crate) use scalable::Scalable;

/// A font of the [`TextSystem`](crate::TextSystem) that returned it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FontId(pub(crate) u16);

/// The bytes of a font file, shared and never copied.
#[derive(Clone)]
pub struct FontData(Arc<dyn AsRef<[u8]> + Send + Sync>);

impl FontData {
    /// Takes any owner of bytes, such as a memory map.
    pub fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self(Arc::new(bytes))
    }
}

impl AsRef<[u8]> for FontData {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

impl fmt::Debug for FontData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FontData({} bytes)", self.as_ref().len())
    }
}

impl From<Vec<u8>> for FontData {
    fn from(bytes: Vec<u8>) -> Self {
        Self::new(bytes)
    }
}

impl From<Arc<[u8]>> for FontData {
    fn from(bytes: Arc<[u8]>) -> Self {
        Self::new(bytes)
    }
}

impl From<&'static [u8]> for FontData {
    fn from(bytes: &'static [u8]) -> Self {
        Self::new(bytes)
    }
}

/// Why a font was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FontError {
    message: String,
    line: Option<u32>,
}

impl FontError {
    fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), line: None }
    }

    fn at(line: u32, message: impl Into<String>) -> Self {
        Self { message: message.into(), line: Some(line) }
    }

    /// The line of a BMFont descriptor that is at fault, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.line
    }
}

impl fmt::Display for FontError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for FontError {}
