//! `maodian run`, and `maodian` alone.

use maodian::files::{Memory, Project, Vfs};
use maodian::winit::{App, Host, Options};
use maodian::{Error, ErrorKind, Result, Ui};

use crate::json;
use crate::report::{Report, print_line};
use crate::scene::{Print, Scene};

/// The files of the `showcase` folder.
const SHOWCASE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/showcase.rs"));

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    scene: Scene,
}

pub(crate) fn run(arguments: &Arguments, report: &mut Report) -> Result {
    let scene = &arguments.scene;
    let project = maodian::find_project(&scene.path)?;
    let mut options = Options::new(format!("{} - Maodian", scene.path.display()));
    options.size = Some(scene.size());
    options.scale = scene.scale;
    let mut ui = scene.open(&project, Print::ToOutput, report)?;
    maodian::hot_reload(&mut ui)?;
    show(&options, &mut Viewer { ui, report }, &scene.path.display().to_string())
}

pub(crate) fn showcase(report: &mut Report) -> Result {
    let files = SHOWCASE.iter().fold(Memory::new(), |files, (path, bytes)| files.with_embedded(path, bytes));
    let ui = Scene::default().open(&Project::from(Vfs::from(files)), Print::ToOutput, report)?;
    show(&Options::new("Maodian"), &mut Viewer { ui, report }, "PATH")
}

fn show(options: &Options, viewer: &mut Viewer, path: &str) -> Result {
    maodian::add_inspector(&mut viewer.ui);
    maodian::winit::run(options, viewer).map_err(|error| {
        let message = error.diagnostics().iter().next().map_or("", |cause| cause.message());
        let help = format!("`maodian render {path} -o out.png` draws a picture, and needs no display");
        Error::of(ErrorKind::Other, message, Some(help))
    })
}

/// Takes the game's place, and prints the UI's diagnostics and messages.
struct Viewer<'a> {
    ui: Ui,
    report: &'a mut Report,
}

impl App for Viewer<'_> {
    fn ui(&mut self) -> &mut Ui {
        &mut self.ui
    }

    fn update(&mut self, _: &mut Host, seconds: f64) {
        self.ui.update(seconds);
        self.report.take_from(&mut self.ui);
        for message in self.ui.take_messages() {
            self.report.failure(print_line(format_args!("send {} {}", message.name, json::value(&message.value))));
        }
    }
}
