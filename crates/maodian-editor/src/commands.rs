//! One table of commands, which menus, the toolbar, shortcuts and the command palette all read.

use std::cell::RefCell;
use std::rc::Rc;

use maodian::props::TAG;
use maodian::{Key, Modifiers, WidgetId};

use crate::{Changes, Choice, Editor, Fault, Result};

type Action = dyn Fn(&mut Editor) -> Result;

type Condition = dyn Fn(&Editor) -> bool;

/// Something that the user can ask for. Its title is the message `cmd-NAME`, and any widget of the chrome with
/// `tag="NAME"` runs it when clicked.
#[derive(Clone)]
pub struct Command {
    name: &'static str,
    run: Rc<Action>,
    keys: &'static [&'static str],
    is_enabled: fn(&Editor) -> bool,
    is_checked: Option<Rc<Condition>>,
    works_while_typing: bool,
    is_listed: bool,
}

impl Command {
    /// A command that is always enabled and has no shortcut.
    pub fn new(name: &'static str, run: impl Fn(&mut Editor) -> Result + 'static) -> Self {
        let run = Rc::new(run);
        Self {
            name,
            run,
            keys: &[],
            is_enabled: |_| true,
            is_checked: None,
            works_while_typing: false,
            is_listed: true,
        }
    }

    /// A command that turns the setting of its own name on and off.
    pub fn switch(name: &'static str, default: bool) -> Self {
        let is_on = move |editor: &Editor| editor.settings.get(name).unwrap_or(default);
        let flip = move |editor: &mut Editor| {
            editor.settings.set(name, !is_on(editor));
            Ok(editor.changed(Changes::VIEW))
        };
        Self::new(name, flip).checked(is_on)
    }

    /// A command called `show-NAME`, which brings the panel `NAME` into view.
    pub fn panel(name: &'static str) -> Self {
        let show = move |editor: &mut Editor| editor.show_panel(name.trim_start_matches("show-"));
        Self::new(name, show).when(|editor| editor.project.is_open())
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

    /// Enables it only when `is_enabled` says so.
    #[must_use]
    pub fn when(self, is_enabled: fn(&Editor) -> bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// Gives it a check mark when `is_checked` says so.
    #[must_use]
    pub fn checked(self, is_checked: impl Fn(&Editor) -> bool + 'static) -> Self {
        Self { is_checked: Some(Rc::new(is_checked)), ..self }
    }

    /// Keeps it out of the command palette.
    #[must_use]
    pub fn unlisted(self) -> Self {
        Self { is_listed: false, ..self }
    }

    fn shortcut(&self) -> String {
        let capitalized = |word: &str| word[..word.len().min(1)].to_uppercase() + word.get(1..).unwrap_or_default();
        self.keys.first().map(|keys| keys.split('+').map(capitalized).collect::<Vec<_>>().join("+")).unwrap_or_default()
    }
}

#[derive(Default)]
pub(crate) struct Commands {
    all: Rc<RefCell<Vec<Command>>>,
    /// The menu items and buttons that stand for each.
    faces: Vec<(WidgetId, Command)>,
}

pub(crate) fn install(editor: &mut Editor) -> Result {
    let (root, all, queue) = (editor.ui.root(), editor.commands.all.clone(), editor.hooks.queue.clone());
    // A context menu keeps its clicks from the widgets around it.
    let menus = editor.ui.descendants(root).filter(|widget| editor.ui.type_name(*widget) == Some("ContextMenu"));
    for holder in menus.chain([root]).collect::<Vec<_>>() {
        editor.on(holder, "click", |editor, event| {
            let command = editor.tags(event.target).find_map(|tag| editor.command(tag.as_str()?));
            command.map_or(Ok(()), |command| editor.run(command.name))
        })?;
    }
    editor.ui.on(root, "key", move |ui, event| {
        let Some(key) = event.field("key").as_str().and_then(Key::parse) else { return Ok(()) };
        let mut held = event.modifiers - Modifiers::META;
        held.set(Modifiers::CTRL, event.modifiers.intersects(Modifiers::CTRL | Modifiers::META));
        let is_ours = |command: &&Command| command.keys.iter().any(|keys| Key::parse_chord(keys) == Some((key, held)));
        // A focused control, a text field above all, gets plain keys before any shortcut does.
        let is_free = !ui.holds_keys() && (ui.focused().is_none() || held.contains(Modifiers::CTRL));
        if let Some(command) = all.borrow().iter().find(is_ours).filter(|it| is_free || it.works_while_typing) {
            let (name, must_wait) = (command.name, !is_free && ui.holds_keys());
            event.stop();
            queue.push(move |editor| {
                if crate::shell::is_asking(editor) {
                    return Ok(());
                }
                // Leaving the field commits what was typed in it, before the command runs.
                if must_wait {
                    editor.ui.clear_focus();
                }
                Ok(editor.hooks.queue.push(move |editor| editor.run(name)))
            });
        }
        Ok(())
    })?;
    editor.watch(Changes::LANGUAGE, find_faces);
    editor.watch(Changes::all() - Changes::FRAME - Changes::DRAFT - Changes::OVERLAY, refresh_faces);
    Ok(())
}

fn find_faces(editor: &mut Editor, _: Changes) -> Result {
    let tagged = |widget| Some((widget, editor.command(editor.ui.get(widget, TAG).as_str()?)?));
    editor.commands.faces = editor.ui.descendants(editor.ui.root()).filter_map(tagged).collect();
    for (face, command) in editor.commands.faces.clone() {
        let (title, shortcut) = (editor.text(&format!("cmd-{}", command.name)), command.shortcut());
        if editor.ui.type_name(face) == Some("MenuItem") {
            editor.ui.set(face, "text", title)?;
            // The item only shows its keys. With `shortcut`, the menu bar would answer them too.
            if let Some(label) = editor.ui.part(face, "shortcut") {
                editor.ui.put(label, "visible", !shortcut.is_empty());
                editor.ui.put(label, "text", shortcut);
            }
            editor.ui.set(face, "checkable", command.is_checked.is_some())?;
        } else {
            editor.ui.set(
                face,
                "tooltip",
                if shortcut.is_empty() { title } else { format!("{title} ({shortcut})") },
            )?;
        }
    }
    Ok(())
}

fn refresh_faces(editor: &mut Editor, _: Changes) -> Result {
    for (face, command) in editor.commands.faces.clone() {
        editor.ui.put(face, "enabled", (command.is_enabled)(editor));
        match command.is_checked.map(|is_checked| is_checked(editor)) {
            Some(is_on) if editor.ui.type_name(face) == Some("MenuItem") => editor.ui.put(face, "checked", is_on),
            Some(is_on) => editor.ui.set_state(face, "on", is_on)?,
            None => {}
        }
    }
    Ok(())
}

impl Editor {
    /// Adds commands, as a group at the end of the menu with the id `menu_MENU`, or in no menu if `menu` is empty.
    /// Each replaces any command of its name.
    ///
    /// # Errors
    /// When there is no such menu.
    pub fn add_commands(&mut self, menu: &str, commands: impl IntoIterator<Item = Command>) -> Result {
        let menu =
            Some(menu).filter(|menu| !menu.is_empty()).map(|menu| self.find(&format!("menu_{menu}"))).transpose()?;
        if let Some(menu) = menu.filter(|menu| self.ui.children(*menu).next().is_some()) {
            self.make(menu, "Separator", &[])?;
        }
        for command in commands {
            if let Some(menu) = menu {
                let id = format!("do_{}", command.name.replace('-', "_"));
                self.make(menu, "MenuItem", &[("id", id.into()), ("tag", command.name.into())])?;
            }
            let mut all = self.commands.all.borrow_mut();
            all.retain(|other| other.name != command.name);
            all.push(command);
        }
        self.changed(Changes::LANGUAGE);
        Ok(())
    }

    /// Runs a command, unless it is disabled.
    ///
    /// # Errors
    /// When there is no such command, or it fails.
    pub fn run(&mut self, name: &str) -> Result {
        let command = self.command(name).ok_or_else(|| Fault::Refused("no-command", name.to_owned()))?;
        self.changed(Changes::TABS);
        if (command.is_enabled)(self) { (command.run)(self) } else { Ok(()) }
    }

    /// Whether a command has its check mark.
    pub fn is_on(&self, name: &str) -> bool {
        self.command(name).and_then(|command| command.is_checked).is_some_and(|is_checked| is_checked(self))
    }

    fn command(&self, name: &str) -> Option<Command> {
        self.commands.all.borrow().iter().find(|command| command.name == name).cloned()
    }

    /// The name of every command.
    pub fn command_names(&self) -> Vec<&'static str> {
        self.commands.all.borrow().iter().map(|command| command.name).collect()
    }

    pub(crate) fn pick_command(&mut self) -> Result {
        let mut commands = self.commands.all.borrow().clone();
        commands.retain(|command| command.is_listed && (command.is_enabled)(self));
        let choice = |command: &Command| {
            Choice::new(command.name, self.text(&format!("cmd-{}", command.name))).detail(command.shortcut())
        };
        let choices = commands.iter().map(choice).collect();
        self.pick("pick-command", choices, |editor, name| editor.run(name))
    }
}
