//! Counters, timings, and markers for the game's profiler.

use std::ffi::{CStr, c_char, c_void};
use std::mem::offset_of;
use std::rc::Rc;
use std::time::Instant;

use maodian::{Pass, Ui};

use crate::arguments::{known_size, require};
use crate::callback::Callback;
use crate::session::enter;
use crate::*;

/// What a UI holds, and what its last frame cost.
#[repr(C)]
pub struct MaodianStats {
    /// Live widgets, without the screen and the parts of composite widgets.
    pub widgets: usize,
    /// The frame's draws.
    pub draw_calls: usize,
    /// The vertices in them.
    pub vertices: usize,
    /// How many times a widget's rectangle was solved.
    pub laid_out: usize,
    /// How many widgets were painted.
    pub painted: usize,
    /// What a back end had to upload.
    pub uploaded_bytes: usize,
    /// What all live textures hold.
    pub texture_bytes: usize,
    /// What the pictures of masks, effects, backdrops and tilts hold, besides that.
    pub group_bytes: usize,
    /// How many of those pictures had to be drawn.
    pub groups_drawn: usize,
    /// How many widgets had their anchors' targets looked up.
    pub linked: usize,
    /// How many widgets were tested against a pointer.
    pub hit_tested: usize,
    /// How many items were given a place in a sorted or filtered view.
    pub items_sorted: usize,
    /// How many items were tested by a `where`.
    pub items_filtered: usize,
    /// Hit testing and events, with their handlers. This and the times below are 0 until `maodian_start_profiling`,
    /// and each is without the passes that it set off.
    pub input_seconds: f64,
    /// Timers and widgets' ticks, with their scripts.
    pub timers_seconds: f64,
    /// Transitions, tweens and timelines.
    pub animation_seconds: f64,
    /// Bindings to data that changed.
    pub bindings_seconds: f64,
    /// Measuring, shaping and placing.
    pub layout_seconds: f64,
    /// Painting, rasterising and listing the draws.
    pub paint_seconds: f64,
}

impl MaodianStats {
    /// The size in the first release's header.
    const FIRST_SIZE: usize = offset_of!(Self, group_bytes);

    fn of(ui: &Ui) -> Self {
        let stats = ui.stats();
        let seconds = |wanted| {
            let mut times = ui.profile().into_iter().flat_map(|profile| profile.times());
            times.find(|(pass, _)| *pass == wanted).map_or(0.0, |(_, time)| time.as_secs_f64())
        };
        Self {
            widgets: stats.widgets,
            draw_calls: stats.draw_calls,
            vertices: stats.vertices,
            laid_out: stats.laid_out,
            painted: stats.painted,
            uploaded_bytes: stats.uploaded_bytes,
            texture_bytes: stats.texture_bytes,
            group_bytes: stats.group_bytes,
            groups_drawn: stats.groups_drawn,
            linked: stats.linked,
            hit_tested: stats.hit_tested,
            items_sorted: stats.items_sorted,
            items_filtered: stats.items_filtered,
            input_seconds: seconds(Pass::Input),
            timers_seconds: seconds(Pass::Timers),
            animation_seconds: seconds(Pass::Animation),
            bindings_seconds: seconds(Pass::Bindings),
            layout_seconds: seconds(Pass::Layout),
            paint_seconds: seconds(Pass::Paint),
        }
    }
}

/// Opens or closes a zone of the game's profiler. `pass` is a name such as `maodian.layout`, whose address is always the
/// same and always valid. It must not use the UI.
pub type MaodianMarker = Option<unsafe extern "C" fn(user: *mut c_void, pass: *const c_char)>;

/// Gives the UI's counters and timings. `size` is `sizeof *stats`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_stats(ui: MaodianUi, stats: *mut MaodianStats, size: usize) -> MaodianStatus {
    enter(ui, |ui, _| {
        if size != MaodianStats::FIRST_SIZE {
            known_size::<MaodianStats>(size)?;
        }
        require(stats)?;
        let whole = MaodianStats::of(ui);
        Ok(stats.cast::<u8>().copy_from_nonoverlapping((&raw const whole).cast(), size))
    })
}

/// Starts to time each frame's passes, for `maodian_stats`.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_start_profiling(ui: MaodianUi) -> MaodianStatus {
    let start = Instant::now();
    enter(ui, |ui, _| Ok(ui.start_profiling(move || start.elapsed())))
}

/// Stops timing the passes.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_stop_profiling(ui: MaodianUi) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.stop_profiling()))
}

/// Calls `begin` and `end` around each pass, or with two nulls stops. A pass may run several times in a frame, inside
/// another, and outside `maodian_update`, as input does. The calls always nest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_markers(
    ui: MaodianUi,
    begin: MaodianMarker,
    end: MaodianMarker,
    user: *mut c_void,
    release: MaodianRelease,
) -> MaodianStatus {
    let markers = Callback::new(begin.zip(end), user, release);
    enter(ui, |ui, _| {
        if begin.is_none() && end.is_none() {
            return Ok(ui.clear_markers());
        }
        let ((begin, end), user) = markers.parts()?;
        let user = Rc::new(user);
        let marker = |call: unsafe extern "C" fn(*mut c_void, *const c_char)| {
            let user = Rc::clone(&user);
            move |pass| call(user.data, zone_name(pass).as_ptr())
        };
        Ok(ui.set_markers(marker(begin), marker(end)))
    })
}

fn zone_name(pass: Pass) -> &'static CStr {
    match pass {
        Pass::Input => c"maodian.input",
        Pass::Timers => c"maodian.timers",
        Pass::Animation => c"maodian.animation",
        Pass::Bindings => c"maodian.bindings",
        Pass::Layout => c"maodian.layout",
        Pass::Paint => c"maodian.paint",
        _ => c"maodian",
    }
}
