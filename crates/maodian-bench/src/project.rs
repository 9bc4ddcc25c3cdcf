//! Times a real project: its start, and its frames after a play script has set the scene.

use std::path::Path;

use cpu_time::ThreadTime;
use maodian_core::{Error, Result, Ui};
use maodian_markup::Source;
use maodian_vfs::Project;

use crate::fixture::Case;
use crate::timing::{frames, micros};

/// `script` is the play script's text.
pub(crate) fn run(path: &Path, script: &str) -> Result {
    let start = ThreadTime::now();
    let mut ui = Ui::new();
    let project = Project::open(path).map_err(|error| Error::new(error.to_string()))?;
    maodian_widgets::register_all(&mut ui)?;
    maodian_lua::install(&mut ui);
    ui.open_project(project.vfs, project.layout.as_deref())?;
    ui.update(0.0);
    println!("maodian start us={:.0}", micros(start.elapsed()));

    maodian_lua::play(&mut ui, &Source::decode("script.lua", script.as_bytes())?)?;
    let widgets = ui.stats().widgets;
    println!("maodian frame {} widgets={widgets}", frames(Case::new(ui, |_, _| Ok(()))?)?);
    Ok(())
}
