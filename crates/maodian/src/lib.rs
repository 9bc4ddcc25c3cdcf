//! Maodian (锚点) is a game UI toolkit. This crate is what a game depends on: the core, the standard widgets and Lua,
//! with back ends and hosts behind features.
//!
//! The game owns the loop. It gives a [`Ui`] input, calls [`Ui::update`] once a frame, and draws the [`Frame`].
//!
//! ```
//! use maodian::{MouseButton, Pointer};
//!
//! let mut ui = maodian::new_ui();
//! ui.open_text("main.xml", r#"<Layout><Button side="center" text="Play"/></Layout>"#)?;
//! assert!(!ui.update(1.0 / 60.0).draws().is_empty());
//!
//! // The button takes this press, so the game must not.
//! assert!(ui.pointer_down(Pointer::Mouse, [640.0, 360.0], MouseButton::Primary));
//! # Ok::<(), maodian::Error>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `lua`, `archive`, `system-fonts` (default) | Scripts; zips, APKs and packs; the machine's fonts as fallbacks |
//! | `gif`, `jpeg`, `tga`, `webp`, `svg`, `gpu-textures` (default) | Image formats besides PNG; the last is KTX2 and DDS |
//! | `fluent`, `dictionaries`, `encodings` (default) | Translated messages; the words of Thai and its like; XML in GBK and its like |
//! | `soft`, `gl`, `wgpu`, `d3d` | A back end, as the module of that name |
//! | `winit`, `window`, `wayland`, `gamepad` | The module `winit`: input from the game's window, or a ready window |
//! | `hot-reload`, `debugger`, `inspector` | For development: `hot_reload`, `listen_for_debugger`, `add_inspector` |
//! | `win32` | The module `win32`: input from a plain Win32 window |
//! | `accessibility` | Screen readers, through AccessKit |
//! | `icons` | Named icons for the `Icon` widget |
//! | `serde` | `to_value` and `from_value` |

mod store_file;

use std::path::Path;

#[cfg(feature = "accessibility")]
pub use maodian_accesskit as accessibility;
pub use maodian_core::*;
#[cfg(feature = "d3d")]
pub use maodian_d3d as d3d;
#[cfg(feature = "serde")]
pub use maodian_data::{from_value, to_value};
pub use maodian_draw as draw;
#[cfg(feature = "gl")]
pub use maodian_gl as gl;
pub use maodian_jobs::thread_pool;
#[cfg(feature = "lua")]
pub use maodian_lua as lua;
pub use maodian_markup as markup;
#[cfg(feature = "soft")]
pub use maodian_soft as soft;
#[cfg(feature = "inspector")]
pub use maodian_tools::{add_inspector, show_inspector};
#[cfg(feature = "hot-reload")]
pub use maodian_tools::{hot_reload, hot_reload_with};
#[cfg(feature = "debugger")]
pub use maodian_tools::{listen_for_debugger, wait_for_debugger};
pub use maodian_vfs as files;
#[cfg(feature = "wgpu")]
pub use maodian_wgpu as wgpu;
pub use maodian_widgets as widgets;
#[cfg(feature = "win32")]
pub use maodian_win32 as win32;
#[cfg(feature = "winit")]
pub use maodian_winit as winit;

pub use self::store_file::keep_store;

/// An empty 1280×720 screen that knows the standard widgets and, with the `lua` feature, runs scripts.
pub fn new_ui() -> Ui {
    let mut ui = Ui::new();
    let registered = widgets::register_all(&mut ui);
    ui.report_failure(registered);
    #[cfg(feature = "lua")]
    lua::install(&mut ui);
    ui
}

/// A [new UI](new_ui) that shows a project's folder, a zip, APK or pack, or a lone layout file.
pub fn open(path: impl AsRef<Path>) -> Result<Ui> {
    let mut ui = new_ui();
    open_in(&mut ui, path)?;
    Ok(ui)
}

/// As [`open`], in a UI that has been given the functions, data or widget types that the project needs as it starts.
pub fn open_in(ui: &mut Ui, path: impl AsRef<Path>) -> Result {
    let project = find_project(path)?;
    ui.open_project(project.vfs, project.layout.as_deref()).map(drop)
}

/// The files behind a path that [`open`] takes, to mount patches over before [`Ui::open_project`].
pub fn find_project(path: impl AsRef<Path>) -> Result<files::Project> {
    files::Project::open(path.as_ref()).map_err(|error| Error::of(ErrorKind::File, error.to_string(), error.help()))
}
