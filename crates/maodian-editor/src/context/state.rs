//! The context itself, and the queue of work that it runs each frame.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use maodian::Ui;
use rustc_hash::FxHashMap;

use super::areas::Panels;
use super::command::Commands;
use super::glossary::Owners;
use crate::model::attributes::Draft;
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::field::Field;
use crate::model::options::Options;
use crate::model::project::Project;
use crate::model::request::Request;
use crate::model::settings::Settings;
use crate::model::stage::Stage;
use crate::model::tab::TabState;
use crate::model::{chrome, sketch};

/// What every panel borrows: the open documents, the selection, the commands, and the chrome that the panels are in.
pub struct Context {
    /// The chrome. The host gives it input and a size, and draws its frame.
    pub ui: Ui,
    /// What the canvas shows.
    pub stage: Stage,
    /// The active document's selection and view.
    pub tab: TabState,
    /// What is remembered between runs.
    pub settings: Settings,
    pub(crate) project: Project,
    pub(crate) options: Options,
    pub(crate) hooks: Hooks,
    pub(crate) commands: Commands,
    pub(crate) panels: Panels,
    pub(super) owners: Owners,
    pub(crate) draft: Draft,
    /// The labels of the edits under way, outermost first.
    pub(crate) steps: Vec<String>,
    pub(crate) is_finished: bool,
    /// Whether a play script drives it, on a simulated clock.
    pub(crate) is_scripted: bool,
    /// The element under the pointer, on the canvas or in the hierarchy.
    pub(crate) hovered: Option<maodian_document::NodeId>,
    /// The attribute whose menu was last opened.
    pub(crate) menu_field: Option<Field>,
    /// Whether a drag on the canvas is in progress.
    pub(crate) is_dragging: bool,
    route: Router,
}

/// Gives a request to the panel that answers it.
pub(crate) type Router = fn(&mut Context, Request<'_>) -> Result;

type Job = Box<dyn FnOnce(&mut Context) -> Result>;

type Watcher = fn(&mut Context, Changes) -> Result;

/// Work for the editor from the chrome's handlers, which can't reach it while the chrome runs.
#[derive(Clone, Default)]
pub(crate) struct Queue(Rc<RefCell<VecDeque<Job>>>);

impl Queue {
    pub(crate) fn push(&self, job: impl FnOnce(&mut Context) -> Result + 'static) {
        self.0.borrow_mut().push_back(Box::new(job));
    }

    pub(super) fn pop(&self) -> Option<Job> {
        self.0.borrow_mut().pop_front()
    }
}

#[derive(Default)]
pub(crate) struct Hooks {
    pub(crate) queue: Queue,
    pub(super) watchers: Vec<(Changes, Watcher)>,
    pub(super) changes: Changes,
    pub(super) wants_frame: bool,
    pub(super) states: FxHashMap<TypeId, Box<dyn Any>>,
}

impl Hooks {
    pub(crate) fn wants_frame(&self) -> bool {
        self.wants_frame || self.has_work()
    }

    pub(crate) fn has_work(&self) -> bool {
        !self.changes.is_empty() || !self.queue.0.borrow().is_empty()
    }
}

impl Context {
    /// A context with no project and an empty chrome.
    pub(crate) fn new(options: Options, route: Router) -> Result<Self> {
        let mut ui = options.new_ui();
        sketch::register(&mut ui)?;
        ui.load_project(chrome::files())?;
        let settings = Settings::load(options.state_folder.as_ref().map(|folder| folder.join("editor.ini")));
        Ok(Self {
            owners: Owners::of(&ui),
            panels: Panels::new(&settings),
            ui,
            stage: Stage::new(&options),
            tab: TabState::default(),
            settings,
            project: Project::none(),
            options,
            hooks: Hooks::default(),
            commands: Commands::default(),
            draft: Draft::default(),
            steps: Vec::new(),
            is_finished: false,
            is_scripted: false,
            hovered: None,
            menu_field: None,
            is_dragging: false,
            route,
        })
    }

    /// Has a request answered at once, by whichever panel the shell gives it to.
    pub(crate) fn request(&mut self, request: Request<'_>) -> Result {
        (self.route)(self, request)
    }

    /// Ends play mode, if it is on.
    pub(crate) fn stop_playing(&mut self) {
        let stopped = self.request(Request::StopPlaying);
        self.report(stopped);
    }

    /// Whether a drag on the canvas is in progress.
    pub fn is_dragging(&self) -> bool {
        self.is_dragging
    }

    /// How many seconds the host may wait before the next update, unless it has input.
    pub fn sleep_time(&self) -> Option<f64> {
        let own = self.hooks.wants_frame().then_some(0.0);
        [own, self.ui.sleep_time(), self.stage.sleep_time(), self.project.checking.sleep_time()]
            .into_iter()
            .flatten()
            .reduce(f64::min)
    }

    /// What the window should be called.
    pub fn title(&self) -> String {
        match self.tab.path.as_str() {
            "" => "Maodian".to_owned(),
            path => format!("{}{path} - {} - Maodian", if self.has_unsaved() { "*" } else { "" }, self.project.name()),
        }
    }

    /// Whether the user has quit, and the host should close the window.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }
}
