//! Files, layouts, fonts and the game's textures.

use std::ffi::{c_char, c_void};
use std::path::Path;

#[cfg(feature = "archive")]
use maodian::files::Archive;
use maodian::files::{Folder, Memory, Reader};

use crate::arguments::{optional_text, slice, text, write_optional};
use crate::callback::Callback;
use crate::features::{left_out, with_feature};
use crate::reader::GameReader;
use crate::session::{enter, enter_outermost, enter_widget};
use crate::status::ApiResult;
use crate::*;

/// Reads a file for the UI, by its path from the project's root. It returns `MAODIAN_YES` with bytes that last until
/// it is next called, `MAODIAN_OK` if it has no such file, `MAODIAN_LATER` if the file is on its way, or a negative
/// status. It is only called on the UI's thread, and must not use the UI.
pub type MaodianReader = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        path: *const c_char,
        bytes: *mut *const c_void,
        size: *mut usize,
    ) -> MaodianStatus,
>;

/// Opens a project's folder, a zip, APK or pack, or a lone layout file, in place of any mounts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_open_path(ui: MaodianUi, path: *const c_char) -> MaodianStatus {
    enter(ui, |ui, _| Ok(maodian::open_in(ui, text(path)?)?))
}

/// Adds the files of a folder, zip, APK or pack. A later mount overrides an earlier one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_mount_path(ui: MaodianUi, path: *const c_char) -> MaodianStatus {
    enter(ui, |ui, _| {
        let path = Path::new(text(path)?);
        let files = ui.files_mut();
        if path.is_dir() {
            return Ok(files.mount(Folder::new(path)));
        }
        with_feature!("archive", { Ok(files.mount(Archive::open(path)?)) })
    })
}

/// Adds the files of a zip, APK or pack in memory, which is copied. `name` is for messages.
#[cfg_attr(not(feature = "archive"), allow(unused_variables))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_mount_archive(
    ui: MaodianUi,
    name: *const c_char,
    bytes: *const c_void,
    size: usize,
) -> MaodianStatus {
    enter(ui, |ui, _| {
        with_feature!("archive", {
            Ok(ui.files_mut().mount(Archive::from_bytes(text(name)?, slice(bytes.cast::<u8>(), size)?.to_vec())?))
        })
    })
}

/// Adds one file, which is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_mount_file(
    ui: MaodianUi,
    path: *const c_char,
    bytes: *const c_void,
    size: usize,
) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.files_mut().mount(Memory::new().with(text(path)?, slice(bytes.cast::<u8>(), size)?))))
}

/// Adds the game's own way to read files. `paths` may list them all, which is needed to find the languages and to
/// ignore letter case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_mount_reader(
    ui: MaodianUi,
    paths: *const *const c_char,
    count: usize,
    reader: MaodianReader,
    user: *mut c_void,
    release: MaodianRelease,
) -> MaodianStatus {
    let reader = Callback::new(reader, user, release);
    enter(ui, |ui, session| {
        let paths = slice(paths, count)?.iter().map(|path| text(*path)).collect::<ApiResult<Vec<_>>>()?;
        let (read, user) = reader.parts()?;
        let (kept, relay) = GameReader::new(Callback { call: Some(read), user });
        session.readers.borrow_mut().push(kept);
        let reader = Reader::new(move |path: &str| relay.read(path));
        Ok(ui.files_mut().mount(if paths.is_empty() { reader } else { reader.with_names(paths) }))
    })
}

/// Applies the mounted `maodian.toml`, and opens `layout`, or with null the project's entry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_open_project(ui: MaodianUi, layout: *const c_char) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.open_project(ui.files().clone(), optional_text(layout)?).map(drop)?))
}

/// Applies the mounted `maodian.toml` and opens nothing. Gives the path of its entry layout; `entry` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_load_project(ui: MaodianUi, entry: *mut *const c_char) -> MaodianStatus {
    enter(ui, |ui, session| write_optional(entry, session.export_text(&ui.load_project(ui.files().clone())?)))
}

/// Opens a layout of the project, and gives its first top-level widget, or if it has none, one that only stands for it.
/// `first` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_open(ui: MaodianUi, path: *const c_char, first: *mut MaodianWidget) -> MaodianStatus {
    enter(ui, |ui, _| write_optional(first, ui.open(text(path)?)?.to_bits()))
}

/// As `maodian_open`, with `source` in place of the file. The path's extension gives its format.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_open_text(
    ui: MaodianUi,
    path: *const c_char,
    source: *const c_char,
    first: *mut MaodianWidget,
) -> MaodianStatus {
    enter(ui, |ui, _| write_optional(first, ui.open_text(text(path)?, text(source)?)?.to_bits()))
}

/// Closes the layout that a widget belongs to, with all that it started. Answers whether it belongs to one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_close(ui: MaodianUi, widget: MaodianWidget) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| {
        let Some(layout) = ui.layout_of_widget(widget).cloned() else { return Ok(false) };
        ui.close(&layout);
        Ok(true)
    })
}

/// Reads the open layouts and their files again. If one is faulty, the UI goes on as it was. Not from a callback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_reload(ui: MaodianUi) -> MaodianStatus {
    enter_outermost(ui, |ui, _| Ok(ui.reload()?))
}

/// Reads every image again, after its file or the mounts have changed.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_reload_images(ui: MaodianUi) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.reload_images()))
}

/// Adds a fallback font, which is copied: once, for all UIs that share their resources.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_add_font(ui: MaodianUi, bytes: *const c_void, size: usize) -> MaodianStatus {
    enter(ui, |ui, session| {
        let bytes = slice(bytes.cast::<u8>(), size)?;
        Ok(session.sharing.borrow_mut().add_font(bytes, |font| ui.add_font(font))?)
    })
}

/// Adds a font that is only used where `font` names its family. It is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_register_font(ui: MaodianUi, bytes: *const c_void, size: usize) -> MaodianStatus {
    enter(ui, |ui, session| {
        let bytes = slice(bytes.cast::<u8>(), size)?;
        Ok(session.sharing.borrow_mut().add_font(bytes, |font| ui.register_font(font))?)
    })
}

/// Allows or forbids the machine's fonts as last fallbacks. They are allowed at first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_system_fonts(ui: MaodianUi, allowed: bool) -> MaodianStatus {
    enter(ui, |ui, _| {
        if allowed && !cfg!(feature = "system-fonts") {
            return Err(left_out("system-fonts"));
        }
        Ok(ui.set_system_fonts(allowed))
    })
}

/// Lets layouts show `host:NAME`: the premultiplied texture that a renderer knows by `number`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_host_texture(
    ui: MaodianUi,
    name: *const c_char,
    number: u64,
    width: u32,
    height: u32,
) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.set_host_texture(text(name)?, number, [width, height])))
}
