//! Loading in the background, and ahead of time.

use std::ffi::{c_char, c_void};

use maodian::{Job, Loading, OpenOptions, Ui, Value, WidgetId};

use crate::arguments::{slice, text, write_optional};
use crate::callback::Callback;
use crate::reader::GameReader;
use crate::session::{enter, enter_widget};
use crate::status::{ApiError, ApiResult, guard};
use crate::*;

/// Images and glyphs are loaded in the frame that needs them. A new UI does this.
pub const MAODIAN_LOADING_IMMEDIATE: u32 = 0;
/// They are loaded on the UI's thread, a little in each update.
pub const MAODIAN_LOADING_SPREAD: u32 = 1;
/// They are loaded on up to four threads of Maodian's own, which end with the UI.
pub const MAODIAN_LOADING_THREADS: u32 = 2;

/// A piece of loading, for the game's job system.
pub struct MaodianJob(Job);

/// Has `maodian_run_job` called for `job`, exactly once. It is called on the UI's thread, and must not use the UI.
pub type MaodianSpawn = Option<unsafe extern "C" fn(user: *mut c_void, job: *mut MaodianJob)>;

/// Chooses where images are decoded and glyphs are rasterised: one of `MAODIAN_LOADING_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_loading(ui: MaodianUi, loading: u32) -> MaodianStatus {
    enter(ui, |ui, _| {
        Ok(ui.set_loading(match loading {
            MAODIAN_LOADING_IMMEDIATE => Loading::Immediate,
            MAODIAN_LOADING_SPREAD => Loading::Spread,
            MAODIAN_LOADING_THREADS => maodian::thread_pool(),
            _ => return Err(ApiError::argument(format!("{loading} is not one of MAODIAN_LOADING_*"))),
        }))
    })
}

/// Has loading done by the game's own job system.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_job_system(
    ui: MaodianUi,
    spawn: MaodianSpawn,
    user: *mut c_void,
    release: MaodianRelease,
) -> MaodianStatus {
    let spawn = Callback::new(spawn, user, release);
    enter(ui, |ui, _| {
        let (spawn, user) = spawn.parts()?;
        Ok(ui.set_loading(Loading::jobs(move |job| {
            let user = &user;
            spawn(user.data, Box::into_raw(Box::new(MaodianJob(job))));
        })))
    })
}

/// Does a job and frees it, on any thread. If its UI has been destroyed, it only frees it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_run_job(job: *mut MaodianJob) -> MaodianStatus {
    guard(|| if job.is_null() { Err(ApiError::argument("the job is null")) } else { Ok(Box::from_raw(job).0.run()) })
}

/// Answers whether anything is loading, and gives how many images, glyphs and files are ready, and of how many. Either
/// pointer may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_loading_progress(ui: MaodianUi, done: *mut usize, total: *mut usize) -> MaodianStatus {
    enter(ui, |ui, _| {
        let progress = ui.loading_progress();
        write_optional(done, progress.done)?;
        write_optional(total, progress.total)?;
        Ok(!progress.is_done())
    })
}

/// Has the next update load all that it needs at once, as for a screenshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_finish_loading(ui: MaodianUi) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.finish_loading()))
}

/// Loads images before they are shown. The paths start at the project's root.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_preload_images(
    ui: MaodianUi,
    paths: *const *const c_char,
    count: usize,
) -> MaodianStatus {
    enter(ui, |ui, _| {
        let paths = slice(paths, count)?.iter().map(|path| text(*path)).collect::<ApiResult<Vec<_>>>()?;
        let preload = ui.preload_images(paths);
        Ok(ui.start_preload(preload))
    })
}

/// Rasterises the glyphs of `characters` before they are shown, in the font, size, weight, outline and shadow of the
/// widget `like`, which may be hidden.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_preload_text(
    ui: MaodianUi,
    like: MaodianWidget,
    characters: *const c_char,
) -> MaodianStatus {
    enter_widget(ui, like, |ui, like, _| {
        let preload = ui.preload_text(like, text(characters)?)?;
        Ok(ui.start_preload(preload))
    })
}

/// Has the next update look again for the images and fonts that were missing, as after a download.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_files_arrived(ui: MaodianUi) -> MaodianStatus {
    enter(ui, |ui, session| {
        session.readers.borrow().iter().for_each(GameReader::forget_answers);
        Ok(ui.files_arrived())
    })
}

/// As `maodian_open_with`, but a job reads the layout's files, late ones are waited for, and a later update opens it.
/// `when_opened` gets its first widget, or else nil and the error's text. If it is null, an error is logged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_open_later(
    ui: MaodianUi,
    path: *const c_char,
    args: MaodianValue,
    options: MaodianValue,
    when_opened: MaodianCallback,
    user: *mut c_void,
    release: MaodianRelease,
) -> MaodianStatus {
    let callback = Callback::new(when_opened, user, release);
    enter(ui, |ui, session| {
        let listener = when_opened.is_some().then(|| callback.into_function(session)).transpose()?;
        let options = OpenOptions::from_value(&session.import(options)?)?;
        let tell = move |ui: &mut Ui, opened: maodian::Result<WidgetId>| {
            let result = match (listener, opened) {
                (Some(listener), Ok(first)) => listener.call(ui, &[first.into()]).map(drop),
                (Some(listener), Err(error)) => {
                    listener.call(ui, &[Value::Nil, error.to_string().as_str().into()]).map(drop)
                }
                (None, opened) => opened.map(drop),
            };
            ui.report_failure(result);
        };
        Ok(ui.open_later(text(path)?, session.import(args)?, &options, tell)?)
    })
}
