//! `maodian edit`

use std::path::{Path, PathBuf};

use maodian::soft::{Offscreen, SoftRenderer};
use maodian::text::FontData;
use maodian::{Error, Frame, Result};
use maodian_editor::{Editor, Fault, Options, Settings};

use crate::output::Inputs;
use crate::report::Report;
use crate::scene::{parse_scale, parse_size, read, read_script};

const DEFAULT_SIZE: [u32; 2] = [1440, 900];

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A layout or a project's folder; without one, the start page opens
    path: Option<PathBuf>,
    /// The editor's size in device pixels [default: 1440x900]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_size)]
    size: Option<[u32; 2]>,
    /// The device's scale, such as 1.25 [default: 1, or in a window the display's]
    #[arg(long, value_parser = parse_scale)]
    scale: Option<f32>,
    /// A fallback font, in place of the system's; repeat it for more
    #[arg(long = "font", value_name = "FILE")]
    fonts: Vec<PathBuf>,
    /// A play script that drives the editor, with no display
    #[arg(long, value_name = "SCRIPT.lua")]
    play: Option<PathBuf>,
    /// Write a picture of the editor instead of opening a window
    #[arg(short, long, value_name = "FILE.png")]
    output: Option<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments, report: &mut Report) -> Result {
    let has_window = arguments.play.is_none() && arguments.output.is_none();
    let mut options = Options::default();
    options.fonts = arguments.fonts.iter().map(|path| read(path).map(FontData::new)).collect::<Result<_>>()?;
    if has_window {
        options.locale = sys_locale::get_locale().unwrap_or_default();
    }
    // A script must do the same on every machine, so it gets no settings but those that it is given.
    options.state_folder =
        Settings::user_folder().filter(|_| has_window || std::env::var_os("MAODIAN_STATE").is_some());
    let mut editor = Editor::new(options).map_err(to_error)?;
    if let Some(path) = &arguments.path {
        editor.open(path).map_err(to_error)?;
    }
    if has_window {
        return window::show(editor, arguments, report);
    }

    let [width, height] = arguments.size.unwrap_or(DEFAULT_SIZE);
    editor.ui.resize(width, height);
    editor.ui.set_device_scale(arguments.scale.unwrap_or(1.0));
    let project = arguments.path.as_ref().and_then(|path| maodian::find_project(path).ok());
    let inputs = Inputs::new(project, arguments.fonts.iter().chain(&arguments.play));
    if let Some(script) = &arguments.play {
        let output = arguments.output.clone();
        let inputs = inputs.clone();
        let save_screenshot = move |name: &str, frame: &Frame| match &output {
            Some(output) => save(frame, &output.with_file_name(format!("{name}.png")), &inputs),
            None => Ok(()),
        };
        let result;
        (editor, result) = editor.play(&read_script(script)?, save_screenshot);
        report.failure(result);
    }
    editor.update(0.0);
    report.take_from(&mut editor.ui);
    if let Some(output) = &arguments.output {
        save(editor.ui.frame(), output, &inputs)?;
    }
    Ok(())
}

fn to_error(fault: Fault) -> Error {
    match fault {
        Fault::Ui(error) => error,
        other => Error::new(other.to_string()),
    }
}

fn save(frame: &Frame, path: &Path, inputs: &Inputs) -> Result {
    let canvas = SoftRenderer::new().capture(frame).map_err(|error| Error::new(error.to_string()))?;
    inputs.save_picture(&canvas, path)
}

#[cfg(not(feature = "window"))]
mod window {
    use super::{Arguments, Editor, Error, Report, Result};

    pub(super) fn show(_: Editor, _: &Arguments, _: &mut Report) -> Result {
        let help = "`--play SCRIPT.lua` and `-o FILE.png` need no window".to_owned();
        Err(Error::of(maodian::ErrorKind::Other, "this program was built without its `window` feature", Some(help)))
    }
}

#[cfg(feature = "window")]
mod window {
    use maodian::Ui;
    use maodian::winit::winit::dpi::LogicalSize;
    use maodian::winit::winit::event::WindowEvent;
    use maodian::winit::{App, Host, Options};

    use super::{Arguments, DEFAULT_SIZE, Editor, Path, Report, Result};

    struct Window<'a> {
        editor: Editor,
        title: String,
        has_size: bool,
        report: &'a mut Report,
    }

    pub(super) fn show(editor: Editor, arguments: &Arguments, report: &mut Report) -> Result {
        let mut options = Options::new(editor.title());
        options.size = arguments.size;
        options.scale = arguments.scale;
        // The editor's own Quit answers Cmd+Q, and asks about unsaved work first.
        options.has_system_menu = false;
        maodian::winit::run(
            &options,
            &mut Window { title: editor.title(), editor, has_size: options.size.is_some(), report },
        )
    }

    impl App for Window<'_> {
        fn ui(&mut self) -> &mut Ui {
            &mut self.editor.ui
        }

        fn started(&mut self, host: &mut Host) {
            if !self.has_size {
                _ = host.window().request_inner_size(LogicalSize::<u32>::from(DEFAULT_SIZE));
            }
        }

        fn update(&mut self, host: &mut Host, seconds: f64) {
            self.editor.update(seconds);
            self.report.take_from(&mut self.editor.ui);
            if self.title != self.editor.title() {
                self.title = self.editor.title();
                host.set_title(&self.title);
            }
            if self.editor.is_finished() {
                host.exit();
            }
        }

        fn before_event(&mut self, _: &mut Host, event: &WindowEvent) {
            if matches!(event, WindowEvent::KeyboardInput { .. } | WindowEvent::Ime(_) | WindowEvent::MouseInput { .. })
            {
                self.editor.catch_up();
            }
        }

        fn sleep_time(&mut self) -> Option<f64> {
            self.editor.sleep_time()
        }

        fn file_dropped(&mut self, _: &mut Host, path: &Path) {
            self.editor.drop_file(path);
        }

        fn close_requested(&mut self, _: &mut Host) -> bool {
            self.editor.request_quit();
            false
        }
    }
}
