//! Converts a Photoshop document.
//!
//! `file` reads the format. `reading` makes a tree of pieces from the layers, with the help of `paint`, `text` and
//! `effects`. `baking` settles the blend modes that widgets lack, `layout` makes the elements and the art, and `update`
//! fits them into an earlier import.

mod area;
mod baking;
mod budget;
mod effects;
mod file;
mod layout;
mod paint;
mod piece;
mod reading;
mod steps;
mod tags;
mod text;
mod update;

use std::fs;
use std::path::Path;

use baking::{Behind, bake_blends};
use budget::Budget;
use file::File;
use file::color::Mode;
use maodian_vfs::PROJECT_FILE;
use piece::{Content, Piece};
use reading::{Reader, count_layers};
use steps::Steps;
use tags::Tags;
use update::Earlier;

use crate::{Error, Imported, Options, Progress, Report, Result};

const ENTRY: &str = "main.xml";
const MAX_FILE_BYTES: u64 = 2 << 30;

/// Converts a file for `folder`, which may hold an earlier import of it.
pub(crate) fn convert_file(
    path: &Path,
    folder: &Path,
    options: &Options,
    progress: &mut dyn FnMut(Progress<'_>),
) -> Result<Imported> {
    let unreadable = |error| Error::about_file("read", path, error);
    if fs::metadata(path).map_err(unreadable)?.len() > MAX_FILE_BYTES {
        return Err(Error::about_file("import", path, "it is larger than the file size limit of 2 GiB"));
    }
    let bytes = fs::read(path).map_err(unreadable)?;
    let earlier = if options.overwrite { Earlier::default() } else { Earlier::read(folder)? };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    convert_with(&bytes, &name, &earlier, progress).map_err(|error| error.in_file(path))
}

pub(crate) fn convert(bytes: &[u8], name: &str) -> Result<Imported> {
    convert_with(bytes, name, &Earlier::default(), &mut |_| {})
}

fn convert_with(
    bytes: &[u8],
    name: &str,
    earlier: &Earlier,
    progress: &mut dyn FnMut(Progress<'_>),
) -> Result<Imported> {
    let file = File::read(bytes)?;
    let mut imported = Imported::default();
    report_colors(&file, name, &mut imported.report);
    let mut pieces = if file.layers.is_empty() {
        vec![Piece::plain("Background", name, file.canvas, Content::Picture(file.merged_pixels()?))]
    } else {
        let steps = Steps::new(progress, count_layers(&file.layers));
        Reader { file: &file, report: &mut imported.report, steps }.pieces(&file.layers, name)?
    };
    earlier.check_is_related(name, &pieces)?;
    let has_mock_up = file.layers.first().is_some_and(|layer| !layer.is_visible || Tags::parse(&layer.name).is_ignored);
    let behind = if has_mock_up { Behind::Game } else { Behind::Document };
    // What baking uses is freed as it goes, so it has a budget of its own.
    bake_blends(&mut pieces, file.canvas, behind, &Budget::for_file(bytes.len()), &mut imported.report);

    for path in earlier.designers_files()? {
        imported.reserve(&path);
    }
    let (layout, layers) = layout::build(pieces, file.canvas, &file.budget, earlier, &mut imported, progress)?;
    let (width, height) = (file.canvas.width(), file.canvas.height());
    imported.add(PROJECT_FILE, format!("format = 1\nentry = \"{ENTRY}\"\n\n[screen]\ndesign = [{width}, {height}]\n"));
    earlier.finish(&mut imported, name, &layout, &layers)?;
    Ok(imported)
}

fn report_colors(file: &File<'_>, name: &str, report: &mut Report) {
    // A profile's description is in ASCII or in UTF-16.
    let is_srgb = |profile: &[u8]| {
        [&b"sRGB"[..], b"\0s\0R\0G\0B"].iter().any(|it| profile.windows(it.len()).any(|part| part == *it))
    };
    let what = match file.colors.mode {
        _ if file.depth == 32 => "32-bit colours are cut to sRGB's range, and blended as 8-bit ones are",
        Mode::Cmyk if file.colors.inks.is_none() => {
            "CMYK colours are estimated, because the file has no profile for them"
        }
        Mode::Cmyk => "CMYK colours are converted to sRGB, and blended there",
        Mode::Lab => "Lab colours are converted to sRGB, and blended there",
        Mode::Duotone => "the inks are shown as grey",
        Mode::Multichannel => "the first three channels are shown as cyan, magenta and yellow",
        _ if file.profile.is_some_and(|profile| !is_srgb(profile)) => "the colour profile is not sRGB, and is ignored",
        _ => return,
    };
    report.approximated(name, what);
}
