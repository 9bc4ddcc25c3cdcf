//! The names of a zip's entries, which tools on Chinese Windows write in GBK without saying so.

use std::io::{Read, Seek};

use encoding_rs::GBK;
use zip::{System, ZipArchive};

/// The bit of an entry's flags which says that its name is UTF-8.
const UTF_8_FLAG: u16 = 1 << 11;

/// A name that is not ASCII, and whose encoding the zip doesn't state.
struct UnmarkedName {
    number: usize,
    bytes: Vec<u8>,
    is_from_windows: bool,
}

impl UnmarkedName {
    fn suggests_gbk(&self) -> bool {
        match str::from_utf8(&self.bytes) {
            // Common hanzi start at this byte. The accented letters of Western DOS code pages are below it.
            Err(_) => self.bytes.iter().any(|byte| *byte >= 0xB0),
            // Some GBK is valid UTF-8 too: `图片` reads as `ͼƬ`. Tools on macOS and Linux write UTF-8 without the flag.
            Ok(text) => {
                self.is_from_windows && text.chars().all(|c| matches!(c, '\0'..='\x7F' | '\u{180}'..='\u{7FF}'))
            }
        }
    }
}

/// The name of each entry, in order. Unmarked names are read as GBK if one suggests it and all are valid in it.
pub(crate) fn entry_names<R: Read + Seek>(zip: &ZipArchive<R>) -> Vec<String> {
    let name = |number| zip.name_for_index(number).and_then(Result::ok).unwrap_or_default().into_owned();
    let mut names: Vec<String> = (0..zip.len()).map(name).collect();
    let unmarked: Vec<UnmarkedName> = (0..zip.len()).filter_map(|number| unmarked_name(zip, number)).collect();
    if unmarked.iter().any(UnmarkedName::suggests_gbk) {
        let decoded: Option<Vec<_>> = unmarked.iter().map(|name| from_gbk(&name.bytes)).collect();
        for (name, text) in unmarked.iter().zip(decoded.unwrap_or_default()) {
            names[name.number] = text;
        }
    }
    names
}

#[inline(never)] // A browser's program is cut here.
fn from_gbk(bytes: &[u8]) -> Option<String> {
    GBK.decode_without_bom_handling_and_without_replacement(bytes).map(Into::into)
}

fn unmarked_name<R: Read + Seek>(zip: &ZipArchive<R>, number: usize) -> Option<UnmarkedName> {
    let entry = zip.by_index_data(number).ok()?;
    let is_unmarked = entry.flags().as_u16() & UTF_8_FLAG == 0 && !entry.name_raw().is_ascii();
    is_unmarked.then(|| UnmarkedName {
        number,
        bytes: entry.name_raw().to_vec(),
        is_from_windows: matches!(entry.system(), System::Dos | System::WindowsNTFS | System::VFAT),
    })
}
