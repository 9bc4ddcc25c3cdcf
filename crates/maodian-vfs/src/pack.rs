//! A pack is a zip whose comment holds the format's number and a checksum of the file names, which zip doesn't check.

use crate::FileError;
use crate::archive::damaged;

/// The newest pack format that this version reads, and the one that it writes.
pub const PACK_FORMAT: u32 = 1;

const LABEL: &str = "maodian-pack ";

pub(crate) fn comment<'a>(names: impl Iterator<Item = &'a [u8]>) -> String {
    let mut checksum = flate2::Crc::new();
    for name in names {
        checksum.update(name);
        checksum.update(b"\n");
    }
    format!("{LABEL}{PACK_FORMAT} {:08x}", checksum.sum())
}

/// Whether the zip comment `found` marks a pack. Fails for a pack that this version can't read.
pub(crate) fn check<'a>(name: &str, found: &[u8], names: impl Iterator<Item = &'a [u8]>) -> Result<bool, FileError> {
    let found = String::from_utf8_lossy(found);
    let Some(rest) = found.strip_prefix(LABEL) else { return Ok(false) };
    match rest.split(' ').next().and_then(|format| format.parse::<u32>().ok()) {
        Some(format) if format > PACK_FORMAT => Err(FileError::new(format!(
            "`{name}` is a pack of format {format}, but this version of Maodian reads only up to format {PACK_FORMAT}"
        ))
        .with_help("update Maodian, or pack the project again with this version")),
        _ if found == comment(names) => Ok(true),
        _ => Err(damaged(name, "its list of files has changed since it was packed")),
    }
}
