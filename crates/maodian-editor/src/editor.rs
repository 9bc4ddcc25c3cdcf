//! The editor's state, and the order of its frame.

use std::path::PathBuf;

use maodian::text::FontData;
use maodian::{Frame, Ui, Value, WidgetId};

use crate::commands::Commands;
use crate::draft::Draft;
use crate::hooks::Hooks;
use crate::project::Project;
use crate::{Changes, Fault, Result, Settings, Sheet, Stage};

/// What an [`Editor`] starts with.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// Fonts that replace the system's as fallbacks, in the chrome and on the canvas.
    pub fonts: Vec<FontData>,
    /// Where settings and copies of unsaved work are kept. Without it, nothing is remembered.
    pub state_folder: Option<PathBuf>,
    /// The user's locale, such as `zh-CN`, which picks the language until they choose one.
    pub locale: String,
}

impl Options {
    /// A UI with the standard widgets and these fonts.
    pub(crate) fn new_ui(&self) -> Ui {
        let mut ui = maodian::new_ui();
        for font in &self.fonts {
            ui.set_system_fonts(false);
            let added = ui.add_font(font.clone());
            ui.report_failure(added);
        }
        ui
    }
}

/// The visual editor.
pub struct Editor {
    /// The chrome. The host gives it input and a size, and draws its frame.
    pub ui: Ui,
    /// What the canvas shows.
    pub stage: Stage,
    /// The active document's selection and view.
    pub sheet: Sheet,
    /// What is remembered between runs.
    pub settings: Settings,
    pub(crate) project: Project,
    pub(crate) options: Options,
    pub(crate) hooks: Hooks,
    pub(crate) commands: Commands,
    pub(crate) draft: Draft,
    /// The labels of the edits under way, outermost first.
    pub(crate) steps: Vec<String>,
    pub(crate) is_finished: bool,
    /// Whether a play script drives it, on a simulated clock.
    pub(crate) is_scripted: bool,
}

impl Editor {
    /// An editor on its start page.
    ///
    /// # Errors
    /// When its own layouts don't load.
    pub fn new(options: Options) -> Result<Self> {
        let mut ui = options.new_ui();
        crate::sketch::register(&mut ui)?;
        ui.load_project(crate::chrome::files())?;
        let mut editor = Self {
            ui,
            stage: Stage::new(&options),
            sheet: Sheet::default(),
            settings: Settings::load(options.state_folder.as_ref().map(|folder| folder.join("editor.ini"))),
            project: Project::none(),
            options,
            hooks: Hooks::default(),
            commands: Commands::default(),
            draft: Draft::default(),
            steps: Vec::new(),
            is_finished: false,
            is_scripted: false,
        };
        crate::MODULES.iter().try_for_each(|install| install(&mut editor))?;
        editor.changed(Changes::all());
        Ok(editor)
    }

    /// Answers the input so far, lets `seconds` pass, and returns the picture.
    pub fn update(&mut self, seconds: f64) -> &Frame {
        self.run_frame(seconds);
        self.ui.update(seconds)
    }

    /// Answers the input so far, which otherwise waits for the next update. Call it before giving a key or a button,
    /// so that what is typed during a slow frame doesn't arrive ahead of the dialog or field that it is meant for.
    pub fn catch_up(&mut self) {
        if self.hooks.has_work() {
            self.update(0.0);
        }
    }

    /// All of a frame but the chrome's own update.
    pub(crate) fn run_frame(&mut self, seconds: f64) {
        self.run_hooks();
        let shown = crate::canvas::present(self, seconds);
        self.report(shown);
    }

    /// How many seconds the host may wait before the next [`update`](Self::update), unless it has input.
    pub fn sleep_time(&self) -> Option<f64> {
        let own = self.hooks.wants_frame().then_some(0.0);
        [own, self.ui.sleep_time(), self.stage.sleep_time(), self.project.checking.sleep_time()]
            .into_iter()
            .flatten()
            .reduce(f64::min)
    }

    /// What the window should be called.
    pub fn title(&self) -> String {
        match self.sheet.path.as_str() {
            "" => "Maodian".to_owned(),
            path => format!("{}{path} - {} - Maodian", if self.has_unsaved() { "*" } else { "" }, self.project.name()),
        }
    }

    /// Whether the user has quit, and the host should close the window.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// A widget of the chrome.
    ///
    /// # Errors
    /// When there is none with this id.
    pub fn find(&self, id: &str) -> Result<WidgetId> {
        Ok(maodian::Player::find(&self.ui, id)?)
    }

    /// Writes a property of the chrome's widget with this id.
    ///
    /// # Errors
    /// When there is no such widget or property.
    pub fn put(&mut self, id: &str, property: &str, value: impl Into<Value>) -> Result {
        Ok(self.ui.set(self.find(id)?, property, value)?)
    }

    /// A property of a chrome's widget, as text.
    pub fn read(&mut self, widget: WidgetId, property: &str) -> String {
        self.ui.value(widget, property).map(|value| value.to_string()).unwrap_or_default()
    }

    /// Sets data that the chrome's layouts bind to.
    ///
    /// # Errors
    /// When `path` is not a path.
    pub fn show(&mut self, path: &str, value: impl Into<Value>) -> Result {
        Ok(self.ui.set_data(path, value.into())?)
    }

    /// One of the editor's messages, in its language; the name itself if there is none.
    pub fn text(&self, message: &str) -> String {
        self.text_with(message, Value::Nil)
    }

    /// As [`text`](Self::text), with a map of the message's variables.
    pub fn text_with(&self, message: &str, variables: Value) -> String {
        self.ui.translate(message, &variables).map_or_else(|_| message.to_owned(), |text| text.to_string())
    }

    /// Shows the user why something failed, if it did.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|fault: Fault| crate::shell::complain(self, &fault)).ok()
    }
}
