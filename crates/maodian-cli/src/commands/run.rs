//! `maodian run`, and `maodian` alone.

use std::path::{Path, PathBuf};

use maodian::files::{Memory, Project, Vfs};
use maodian::winit::{App, Host, Options};
use maodian::{Error, ErrorKind, Result, Ui};
use maodian_editor::Settings;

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
    let mut scene = arguments.scene.clone();
    // A play script counts on starting from the same state each time.
    if scene.store.is_none() && scene.play.is_none() {
        scene.store = std::fs::canonicalize(&scene.path).ok().and_then(|path| store_of(&path));
    }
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
    let scene = Scene { store: store_of(Path::new("showcase")), ..Scene::default() };
    let ui = scene.open(&Project::from(Vfs::from(files)), Print::ToOutput, report)?;
    show(&Options::new("Maodian"), &mut Viewer { ui, report }, "PATH")
}

/// The file among the user's settings that keeps a project's store. It is named after the end of the project's path.
fn store_of(project: &Path) -> Option<PathBuf> {
    const LONGEST_NAME: usize = 200;
    let name = project.to_string_lossy().replace(|letter: char| !letter.is_alphanumeric(), "_");
    let name = &name[name.ceil_char_boundary(name.len().saturating_sub(LONGEST_NAME))..];
    Some(Settings::user_folder()?.join("stores").join(format!("{name}.json")))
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
