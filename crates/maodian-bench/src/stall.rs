//! The worst frame of the game's thread as each screen of the showcase is opened for the first time.

use std::path::Path;
use std::time::Duration;

use cpu_time::ThreadTime;
use maodian_core::{Error, Loading, Result, Ui, Value};
use maodian_vfs::Project;

use crate::timing::micros;

const FRAME: f64 = 1.0 / 60.0;
/// A screen is followed for this many frames, which covers its opening animation and the coming of the auction house's
/// listings, and then until it has loaded.
const LEAST_FRAMES: usize = 330;
const WINDOWS: [&str; 7] = ["bag", "talents", "atlas", "auction", "ranking", "gallery", "settings"];

/// `mode` is `threads`, `spread` or `immediate`.
pub(crate) fn run(showcase: &Path, mode: &str) -> Result {
    let mut ui = Ui::new();
    maodian_widgets::register_all(&mut ui)?;
    maodian_lua::install(&mut ui);
    ui.set_loading(match mode {
        "threads" => maodian_jobs::thread_pool(),
        "spread" => Loading::Spread,
        "immediate" => Loading::Immediate,
        _ => return Err(Error::new(format!("`{mode}` is not `threads`, `spread` or `immediate`"))),
    });
    ui.resize(1920, 1080);
    let start = ThreadTime::now();
    ui.start_profiling(move || start.elapsed());
    let project = Project::open(showcase).map_err(|error| Error::new(error.to_string()))?;

    follow(&mut ui, "login", |ui| ui.open_project(project.vfs, None).map(drop))?;
    follow(&mut ui, "world", |ui| post(ui, "enter", Value::Nil))?;
    for window in WINDOWS {
        follow(&mut ui, window, |ui| post(ui, "toggle", window.into()))?;
    }
    follow(&mut ui, "cards", |ui| ui.open("screens/cards.xml").map(drop))
}

fn post(ui: &mut Ui, message: &str, value: Value) -> Result {
    if ui.post(message, value) > 0 { Ok(()) } else { Err(Error::new(format!("no script listens for `{message}`"))) }
}

/// Runs frames at about a display's pace, the first of which includes `open`, and prints the worst.
fn follow(ui: &mut Ui, screen: &str, open: impl FnOnce(&mut Ui) -> Result) -> Result {
    let mut start = ThreadTime::now();
    open(ui)?;
    let mut times = Vec::new();
    let mut worst = (Duration::ZERO, String::new());
    let mut most_uploaded = 0;
    let mut loading_frames = 0;
    while times.len() < LEAST_FRAMES || !ui.loading_progress().is_done() {
        ui.update(FRAME);
        let time = start.elapsed();
        times.push(time);
        if time > worst.0 {
            worst = (time, format!("frame={}{}", times.len(), passes(ui)));
        }
        most_uploaded = most_uploaded.max(ui.stats().uploaded_bytes);
        if !ui.loading_progress().is_done() {
            loading_frames = times.len();
        }
        std::thread::sleep(Duration::from_secs_f64(FRAME).saturating_sub(time));
        start = ThreadTime::now();
    }
    times.sort();
    let (worst, detail) = (micros(worst.0), worst.1);
    let second = micros(times[times.len() - 2]);
    let upload = most_uploaded >> 10;
    println!(
        "maodian stall {screen} us={worst:.0} second={second:.0} frames={loading_frames} upload_kb={upload} {detail}"
    );
    let faults = ui.take_diagnostics();
    if faults.has_errors() { Err(faults.into()) } else { Ok(()) }
}

fn passes(ui: &Ui) -> String {
    let times = ui.profile().into_iter().flat_map(|profile| profile.times());
    times.map(|(pass, time)| format!(" {}={:.0}", pass.name(), micros(time))).collect()
}
