//! `play.snapshot`: compares the frame with a picture in `tests/snapshots`, or stores it there.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use maodian::files::Project;
use maodian::soft::{Canvas, Offscreen, SoftRenderer};
use maodian::{Error, ErrorKind, Result, Ui};
use maodian_sprites::{ImageLimits, decode_image, encode_png};

use crate::report::{file_error, print_line};

/// A channel may differ by this much, since processors round differently.
const TOLERANCE: u8 = 2;
/// What a failed comparison leaves beside the snapshot: the frame, and where it differs.
const ACTUAL: &str = ".actual";
const DIFF: &str = ".diff";
const UPDATE_HELP: &str = "if the UI is right, `maodian test --update` stores its picture";

/// The snapshots of one project, for one run of a command.
pub(crate) struct Snapshots {
    project: Project,
    is_updating: bool,
    /// A hash of each picture that this run has stored, by its path in lower case.
    stored: RefCell<HashMap<String, u64>>,
}

impl Snapshots {
    pub(crate) fn new(project: &Project, is_updating: bool) -> Self {
        Self { project: project.clone(), is_updating, stored: RefCell::default() }
    }

    /// Fails unless the UI's frame matches the snapshot, or has been stored as it.
    pub(crate) fn check(&self, ui: &Ui, name: &str) -> Result {
        let stem = stem_of(name)?;
        let path = format!("{stem}.png");
        let actual = SoftRenderer::new().capture(ui.frame()).map_err(|error| Error::new(error.to_string()))?;
        let mismatch = self.compare(&path, &actual);
        for suffix in [ACTUAL, DIFF] {
            if let Some(leftover) = self.on_disk(&format!("{stem}{suffix}.png")) {
                _ = fs::remove_file(leftover);
            }
        }
        if self.is_updating {
            return self.update(&path, &actual, mismatch.is_some());
        }
        let Some(Mismatch { mut message, diff }) = mismatch else { return Ok(()) };
        let evidence = [(ACTUAL, Some(&actual)), (DIFF, diff.as_ref())];
        for (suffix, picture) in evidence.into_iter().filter_map(|(suffix, picture)| Some((suffix, picture?))) {
            // A project that can't be written to still gets its verdict.
            if let Ok(file) = self.write(&format!("{stem}{suffix}.png"), picture) {
                message += &format!("; see `{}`", file.display());
            }
        }
        Err(Error::of(ErrorKind::Other, message, Some(UPDATE_HELP.into())))
    }

    fn update(&self, path: &str, actual: &Canvas, is_different: bool) -> Result {
        let mut hasher = DefaultHasher::new();
        (actual.width, &actual.pixels).hash(&mut hasher);
        let first = *self.stored.borrow_mut().entry(path.to_lowercase()).or_insert(hasher.finish());
        if !is_different {
            return Ok(());
        }
        if first != hasher.finish() {
            let message = format!("two different pictures are both taken as `{path}`");
            return Err(Error::of(ErrorKind::Value, message, Some("give each its own name".into())));
        }
        self.write(path, actual)?;
        print_line(format_args!("wrote  {path}"))
    }

    fn compare(&self, path: &str, actual: &Canvas) -> Option<Mismatch> {
        let expected = match self.read(path) {
            Ok(expected) => expected,
            Err(message) => return Some(Mismatch { message, diff: None }),
        };
        let [found, wanted] = [actual, &expected].map(|picture| format!("{}x{}", picture.width, picture.height));
        if found != wanted {
            return Some(Mismatch { message: format!("the frame is {found}, but `{path}` is {wanted}"), diff: None });
        }
        let mut count = 0;
        let diff = Canvas::from_fn(actual.width, actual.height, |x, y| {
            let stored = expected.pixel(x, y);
            if stored.into_iter().zip(actual.pixel(x, y)).all(|(a, b)| a.abs_diff(b) <= TOLERANCE) {
                return faded(stored);
            }
            count += 1;
            [255, 0, 0, 255]
        });
        let message = format!("the frame differs from `{path}` in {}", crate::report::count(count, "pixel"));
        (count > 0).then_some(Mismatch { message, diff: Some(diff) })
    }

    fn read(&self, path: &str) -> Result<Canvas, String> {
        // A folder is read directly, since this run may have just written the file.
        let bytes = match self.on_disk(path).filter(|file| file.is_file()) {
            Some(file) => fs::read(file).map_err(|error| format!("can't read `{path}`: {error}"))?,
            None => self.project.vfs.read(path).map_err(|_| format!("there is no snapshot `{path}`"))?.bytes.to_vec(),
        };
        let image = decode_image(&bytes, path, &ImageLimits::default());
        let image = image.map_err(|error| format!("`{path}` is not a picture: {error}"))?;
        Ok(Canvas { width: image.width, height: image.height, pixels: image.pixels.to_vec() })
    }

    fn write(&self, path: &str, picture: &Canvas) -> Result<PathBuf> {
        let file = self.on_disk(path).ok_or_else(|| {
            Error::of(ErrorKind::File, format!("can't write `{path}` into an archive"), Some("test its folder".into()))
        })?;
        // An old file is deleted and not written into, as it may be a link to another.
        _ = fs::remove_file(&file);
        let png = encode_png(picture.width, picture.height, &picture.pixels);
        let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&file, png));
        written.map_err(|error| file_error("write", &file, error))?;
        Ok(file)
    }

    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        Some(self.project.folder.as_ref()?.join(path))
    }
}

struct Mismatch {
    message: String,
    /// The snapshot in pale grey, with the pixels that differ in red.
    diff: Option<Canvas>,
}

fn faded([red, green, blue, _]: [u8; 4]) -> [u8; 4] {
    let grey = 170 + red / 9 + green / 9 + blue / 9;
    [grey, grey, grey, 255]
}

/// A snapshot's path in the project, without `.png`. A name can't lead out of the snapshots' folder.
fn stem_of(name: &str) -> Result<String> {
    let stem = name.strip_suffix(".png").unwrap_or(name);
    let is_plain = |part: &str| {
        let is_reserved = |letter: char| letter.is_control() || r#"\:*?"<>|"#.contains(letter);
        !part.is_empty() && !part.starts_with('.') && !part.contains(is_reserved)
    };
    if stem.split('/').all(is_plain) && ![ACTUAL, DIFF].iter().any(|suffix| stem.to_lowercase().ends_with(suffix)) {
        return Ok(format!("tests/snapshots/{stem}"));
    }
    let help = "use a file's name, such as `bag` or `shop/sold-out`, that doesn't end in `.actual` or `.diff`";
    Err(Error::of(ErrorKind::Value, format!("`{name}` can't be a snapshot's name"), Some(help.into())))
}
