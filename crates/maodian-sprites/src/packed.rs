//! The line of text that a pack keeps at an image's path, once its pixels are on a shared page.
//!
//! As the path is still a file, letter case, variants and overriding by other mounts work as they do in a folder.

use std::fmt;

use crate::raster::Area;

const LABEL: &str = "maodian-image ";

/// Where the pages are. Each is named after its content, so the pages of stacked packs don't hide each other.
pub(crate) const PAGES: &str = ".maodian/pages";

pub(crate) struct Packed {
    pub page: String,
    pub area: Area,
}

impl Packed {
    pub(crate) fn is_in(bytes: &[u8]) -> bool {
        bytes.starts_with(LABEL.as_bytes())
    }

    pub(crate) fn parse(bytes: &[u8]) -> Option<Self> {
        let mut words = str::from_utf8(bytes).ok()?.strip_prefix(LABEL)?.split_ascii_whitespace();
        let page = words.next()?.into();
        let mut number = || words.next()?.parse().ok();
        Some(Self { page, area: Area::new([number()?, number()?], [number()?, number()?]) })
    }

    pub(crate) fn page_path(page: &str) -> String {
        format!("{PAGES}/{page}.png")
    }
}

impl fmt::Display for Packed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Area { x, y, width, height } = self.area;
        writeln!(f, "{LABEL}{} {x} {y} {width} {height}", self.page)
    }
}
