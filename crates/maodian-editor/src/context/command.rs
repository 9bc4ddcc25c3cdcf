//! Something that the user can ask for, with its shortcuts and conditions.

use std::cell::RefCell;
use std::rc::Rc;

use maodian::WidgetId;

use super::focus::ELEMENT_PANELS;
use super::state::Context;
use crate::model::changes::Changes;
use crate::model::fault::Result;

type Action = dyn Fn(&mut Context) -> Result;

type Condition = dyn Fn(&Context) -> bool;

/// Something that the user can ask for. Its title is the message `cmd-NAME`, and any widget of the chrome with
/// `tag="NAME"` runs it when clicked.
#[derive(Clone)]
pub struct Command {
    pub(super) name: &'static str,
    /// A title that is not one of the editor's messages.
    pub(super) title: Option<Rc<str>>,
    pub(super) run: Rc<Action>,
    pub(super) keys: &'static [&'static str],
    pub(super) is_enabled: fn(&Context) -> bool,
    pub(super) is_checked: Option<Rc<Condition>>,
    pub(super) works_while_typing: bool,
    pub(super) is_listed: bool,
    /// The panels in which its shortcuts work; all of them if it is empty.
    pub(super) panels: &'static [&'static str],
}

impl Command {
    /// A command that is always enabled and has no shortcut.
    pub fn new(name: &'static str, run: impl Fn(&mut Context) -> Result + 'static) -> Self {
        let run = Rc::new(run);
        Self {
            name,
            title: None,
            run,
            keys: &[],
            is_enabled: |_| true,
            is_checked: None,
            works_while_typing: false,
            is_listed: true,
            panels: &[],
        }
    }

    /// A command that turns the setting of its own name on and off.
    pub fn switch(name: &'static str, default: bool) -> Self {
        let is_on = move |context: &Context| context.settings.get(name).unwrap_or(default);
        let flip = move |context: &mut Context| {
            context.settings.set(name, !is_on(context));
            context.changed(Changes::VIEW);
            Ok(())
        };
        Self::new(name, flip).checked(is_on)
    }

    /// A command called `show-NAME`, which brings the panel `NAME` into view.
    pub fn panel(name: &'static str) -> Self {
        let show = move |context: &mut Context| context.show_panel(name.trim_start_matches("show-"));
        Self::new(name, show).when(|context| context.project.is_open())
    }

    /// Gives it a title in place of its message.
    #[must_use]
    pub fn titled(self, title: &str) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    pub(super) fn title(&self, context: &Context) -> String {
        self.title.as_deref().map_or_else(|| context.text(&format!("cmd-{}", self.name)), str::to_owned)
    }

    /// Gives it shortcuts, such as `ctrl+s`. Menus show the first.
    #[must_use]
    pub fn keys(self, keys: &'static [&'static str]) -> Self {
        Self { keys, ..self }
    }

    /// Lets its shortcuts work while a text field has the focus.
    #[must_use]
    pub fn while_typing(self) -> Self {
        Self { works_while_typing: true, ..self }
    }

    /// Has its shortcuts work only while one of these panels, or `canvas`, has the focus. While it is enabled, it
    /// takes those keys from any command that works in more places.
    #[must_use]
    pub fn in_panels(self, panels: &'static [&'static str]) -> Self {
        Self { panels, ..self }
    }

    /// Has its shortcuts work only where the selected elements are shown: on the canvas, in the hierarchy and the like.
    #[must_use]
    pub fn on_elements(self) -> Self {
        self.in_panels(ELEMENT_PANELS)
    }

    /// Enables it only when `is_enabled` says so.
    #[must_use]
    pub fn when(self, is_enabled: fn(&Context) -> bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// Gives it a check mark when `is_checked` says so.
    #[must_use]
    pub fn checked(self, is_checked: impl Fn(&Context) -> bool + 'static) -> Self {
        Self { is_checked: Some(Rc::new(is_checked)), ..self }
    }

    /// Keeps it out of the command palette.
    #[must_use]
    pub fn unlisted(self) -> Self {
        Self { is_listed: false, ..self }
    }

    pub(super) fn shortcut(&self) -> String {
        let capitalized = |word: &str| word[..word.len().min(1)].to_uppercase() + word.get(1..).unwrap_or_default();
        self.keys.first().map(|keys| keys.split('+').map(capitalized).collect::<Vec<_>>().join("+")).unwrap_or_default()
    }
}

#[derive(Default)]
pub(crate) struct Commands {
    pub(super) all: Rc<RefCell<Vec<Command>>>,
    /// Each menu item and button that runs a command, with that command.
    pub(super) controls: Vec<(WidgetId, Command)>,
}
