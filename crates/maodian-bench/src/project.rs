//! Times a real project: its start, and its whole frames after a play script has set the scene.

use std::path::Path;

use cpu_time::ThreadTime;
use maodian_core::{Error, Pointer, Result, Ui};
use maodian_markup::Source;
use maodian_vfs::Project;

use crate::fixture::{Case, triangle};
use crate::timing::{frames, micros};

type Change = fn(&mut Ui, usize);

/// What the player does in each of the measurements. The timers that the script started run in all of them.
const INPUTS: [(&str, Change); 3] = [("still", |_, _| ()), ("pointer", sweep_mouse), ("resize", resize)];

/// Moves the mouse across the screen in lines, so that it passes over most widgets.
fn sweep_mouse(ui: &mut Ui, frame: usize) {
    ui.pointer_move(Pointer::Mouse, [frame * 37 % 1920, frame * 3 % 1080].map(|at| at as f32));
}

fn resize(ui: &mut Ui, frame: usize) {
    ui.resize(1920 - triangle(frame) as u32, 1080 - triangle(frame) as u32);
}

/// `script` is the play script's text.
pub(crate) fn run(path: &Path, script: &str) -> Result {
    let start = ThreadTime::now();
    let mut ui = Ui::new();
    let project = Project::open(path).map_err(|error| Error::new(error.to_string()))?;
    maodian_widgets::register_all(&mut ui)?;
    maodian_lua::install(&mut ui);
    ui.resize(1920, 1080);
    ui.open_project(project.vfs, project.layout.as_deref())?;
    ui.update(0.0);
    println!("maodian start us={:.0}", micros(start.elapsed()));

    maodian_lua::play(&mut ui, &Source::decode("script.lua", script.as_bytes())?)?;
    for (name, input) in INPUTS {
        let mut case = Case::new(ui, move |ui, frame| {
            input(ui, frame);
            Ok(())
        })?;
        let times = frames(&mut case)?;
        ui = case.ui;
        println!("maodian {name} {times} widgets={}", ui.stats().widgets);
    }
    Ok(())
}
