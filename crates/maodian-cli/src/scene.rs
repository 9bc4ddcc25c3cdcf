//! The options that `run`, `render`, `inspect` and `test` share, and the UI that they describe.

mod snapshots;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use maodian::files::Project;
use maodian::markup::Source;
use maodian::text::FontData;
use maodian::{Result, Stats, Ui};

pub(crate) use self::snapshots::Snapshots;
use crate::report::{Report, file_error, print_line};

const DEFAULT_SIZE: [u32; 2] = [1280, 720];
const MAX_SIDE: u32 = 16_384;

#[derive(clap::Args, Clone, Default)]
pub(crate) struct Scene {
    /// A layout, a project's folder, or a zip, APK or pack
    pub path: PathBuf,
    /// The window's size in device pixels [default: 1280x720]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_size)]
    pub size: Option<[u32; 2]>,
    /// The device's scale, such as 1.25 [default: 1, or in a window the display's]
    #[arg(long, value_parser = parse_scale)]
    pub scale: Option<f32>,
    /// A fallback font, in place of the system's; repeat it for more
    #[arg(long = "font", value_name = "FILE")]
    pub fonts: Vec<PathBuf>,
    /// A play script to run first
    #[arg(long, value_name = "SCRIPT.lua")]
    pub play: Option<PathBuf>,
    /// A file that keeps the UI's store between runs [default: none; in a window, one for each project]
    #[arg(long, value_name = "FILE")]
    pub store: Option<PathBuf>,
}

/// Where a script's `print` goes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Print {
    ToOutput,
    ToErrors,
}

impl Scene {
    pub(crate) fn size(&self) -> [u32; 2] {
        self.size.unwrap_or(DEFAULT_SIZE)
    }

    /// Opens the project, runs its first frame and then the play script. A script's failure is only reported, so that
    /// the output still shows how far it came.
    pub(crate) fn open(&self, project: &Project, print: Print, report: &mut Report) -> Result<Ui> {
        self.open_in(self.empty_ui(print)?, project, report)
    }

    /// As [`open`](Self::open), with random numbers and a calendar that are the same in every run, from the start.
    pub(crate) fn open_simulated(
        &self,
        project: &Project,
        print: Print,
        snapshots: Rc<Snapshots>,
        report: &mut Report,
    ) -> Result<Ui> {
        let mut ui = self.empty_ui(print)?;
        maodian::lua::simulate(&mut ui)?;
        maodian::lua::set_snapshots(&mut ui, move |ui, name| snapshots.check(ui, name));
        self.open_in(ui, project, report)
    }

    fn open_in(&self, mut ui: Ui, project: &Project, report: &mut Report) -> Result<Ui> {
        let script = self.play.as_deref().map(read_script).transpose()?;
        let opened = ui.open_project(project.vfs.clone(), project.layout.as_deref());
        report.take_from(&mut ui);
        opened?;
        ui.update(0.0);
        report.take_from(&mut ui);
        if let Some(script) = script {
            play(&mut ui, &script, report);
        }
        Ok(ui)
    }

    /// The UI as it is after everything has run, and what its last frame cost.
    pub(crate) fn snapshot(&self, project: &Project, report: &mut Report) -> Result<(Ui, Stats)> {
        let mut ui = if self.play.is_some() {
            self.open_simulated(project, Print::ToErrors, Rc::new(Snapshots::new(project, false)), report)?
        } else {
            self.open(project, Print::ToErrors, report)?
        };
        let last = ui.stats();
        // A script may have changed something after its last frame. If it didn't, this update does no work, and the
        // costs of the frame before it are reported.
        ui.update(0.0);
        report.take_from(&mut ui);
        let mut stats = ui.stats();
        if stats.laid_out + stats.painted + stats.uploaded_bytes == 0 {
            stats.laid_out = last.laid_out;
            stats.painted = last.painted;
            stats.uploaded_bytes = last.uploaded_bytes;
        }
        Ok((ui, stats))
    }

    fn empty_ui(&self, print: Print) -> Result<Ui> {
        let mut ui = maodian::new_ui();
        let [width, height] = self.size();
        ui.resize(width, height);
        ui.set_device_scale(self.scale.unwrap_or(1.0));
        if print == Print::ToOutput {
            maodian::lua::set_print(&mut ui, |line| _ = print_line(format_args!("{line}")));
        }
        if let Some(path) = &self.store {
            maodian::keep_store(&mut ui, path)?;
        }
        ui.set_system_fonts(self.fonts.is_empty());
        for path in &self.fonts {
            ui.add_font(FontData::new(read(path)?)).map_err(|error| {
                file_error("use the font", path, error.diagnostics().iter().next().map_or("", |cause| cause.message()))
            })?;
        }
        Ok(ui)
    }
}

/// Runs a play script, and reports its error and those of the handlers that it triggers.
pub(crate) fn play(ui: &mut Ui, script: &Rc<Source>, report: &mut Report) {
    let result = maodian::lua::play(ui, script);
    report.take_from(ui);
    report.failure(result);
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).map_err(|error| file_error("read", path, error))
}

pub(crate) fn read_script(path: &Path) -> Result<Rc<Source>> {
    Ok(Source::decode(&path.display().to_string(), &read(path)?)?)
}

pub(crate) fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| format!("expected a size such as 1280x720, with sides from 1 to {MAX_SIDE}"))
}

pub(crate) fn parse_scale(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|scale| (0.05..=64.0).contains(scale))
        .ok_or("expected a number from 0.05 to 64, such as 1.25")
}
