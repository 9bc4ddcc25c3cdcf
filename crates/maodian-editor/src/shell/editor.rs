//! The type that a host holds. It installs the panels and routes their requests.

use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::rc::Rc;

use maodian::markup::Source;
use maodian::{Frame, Vec2};

use super::{docking, frame, import, script, window};
use crate::context::{Context, checking, commands, dragging, undo};
use crate::edits::{code_editor, components, fixes, layout, library, names};
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::options::Options;
use crate::model::request::Request;
use crate::panels::assets::slicing;
use crate::panels::canvas::{camera, playing, pointer};
use crate::panels::project::{publish, settings};
use crate::panels::{
    actions, assets, canvas, console, data, devices, gallery, hierarchy, inspector, languages, mode_bar, pages,
    palette, problems, scripts, source, timeline,
};

/// The editor's features, in the order that their commands appear in menus.
const MODULES: &[fn(&mut Context) -> Result] = &[
    dragging::install,
    window::install,
    import::install,
    undo::install,
    layout::install,
    fixes::install,
    canvas::install,
    names::install,
    library::install,
    checking::install,
    hierarchy::install,
    palette::install,
    inspector::install,
    actions::install,
    problems::install,
    console::install,
    mode_bar::install,
    pages::install,
    components::install,
    assets::install,
    timeline::install,
    data::install,
    languages::install,
    source::install,
    gallery::install,
    slicing::install,
    devices::install,
    settings::install,
    publish::install,
    scripts::install,
    code_editor::install,
    commands::install,
];

/// The visual editor: a [`Context`] with every panel installed. The context's calls can be made on it directly.
pub struct Editor {
    context: Context,
}

impl Editor {
    /// An editor on its start page.
    ///
    /// # Errors
    /// When its own layouts don't load.
    pub fn new(options: Options) -> Result<Self> {
        let mut context = Context::new(options, route)?;
        context.ui.open("shell.xml")?;
        context.ui.open("dialogs.xml")?;
        context.ui.open("import.xml")?;
        for install in MODULES {
            install(&mut context)?;
        }
        context.changed(Changes::all());
        Ok(Self { context })
    }

    /// Answers the input so far, lets `seconds` pass, and returns the picture.
    pub fn update(&mut self, seconds: f64) -> &Frame {
        frame::update(&mut self.context, seconds)
    }

    /// Answers the input so far, which otherwise waits for the next update. Call it before giving a key or a button,
    /// so that what is typed during a slow frame doesn't arrive ahead of the dialog or field that it is meant for.
    pub fn catch_up(&mut self) {
        if self.context.hooks.has_work() {
            self.update(0.0);
        }
    }

    /// A file or a folder was dropped on the window. It is copied into the project, or on the start page opened or
    /// imported.
    pub fn drop_file(&mut self, path: &Path) {
        frame::drop_file(&mut self.context, path);
    }

    /// Where a point of the previewed screen is in the chrome.
    pub fn canvas_to_chrome(&mut self, point: Vec2) -> Vec2 {
        camera::canvas_to_chrome(&mut self.context, point)
    }

    /// Where a point of the chrome is on the previewed screen.
    pub fn chrome_to_canvas(&mut self, point: Vec2) -> Vec2 {
        camera::chrome_to_canvas(&mut self.context, point)
    }

    /// Runs a play script on a simulated clock, and gives the editor back with the script's result. `keep` gets each
    /// frame that the script names with `editor.picture(name)`.
    pub fn play(
        self,
        script: &Rc<Source>,
        keep: impl FnMut(&str, &Frame) -> maodian::Result + 'static,
    ) -> (Self, maodian::Result) {
        let (context, result) = script::play(self.context, script, keep);
        (Self { context }, result)
    }
}

impl Deref for Editor {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.context
    }
}

impl DerefMut for Editor {
    fn deref_mut(&mut self) -> &mut Context {
        &mut self.context
    }
}

/// Gives a request to the panel that answers it.
fn route(context: &mut Context, request: Request<'_>) -> Result {
    match request {
        Request::CancelCanvasDrag => pointer::cancel(context),
        Request::StopPlaying => playing::stop_playing(context),
        Request::ShowPanels => docking::show(context)?,
        Request::ClearLog => console::clear_console(context)?,
        Request::Log(kind, text) => console::log(context, kind, text)?,
    }
    Ok(())
}
