//! One table of commands, which menus, the toolbar, shortcuts and the command palette all read.

use maodian::props::TAG;
use maodian::{Key, Modifiers};

use super::command::Command;
use super::dialogs;
use super::picker::Choice;
use super::state::Context;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};

pub(crate) fn install(context: &mut Context) -> Result {
    let root = context.ui.root();
    let all = context.commands.all.clone();
    let queue = context.hooks.queue.clone();
    // A context menu keeps its clicks from the widgets around it.
    let menus = context.ui.descendants(root).filter(|widget| context.ui.type_name(*widget) == Some("ContextMenu"));
    for holder in menus.chain([root]).collect::<Vec<_>>() {
        context.on(holder, "click", |context, event| {
            let command = context.tags(event.target).find_map(|tag| context.command(tag.as_str()?));
            command.map_or(Ok(()), |command| context.run(command.name))
        })?;
    }
    context.ui.on(root, "key", move |ui, event| {
        let Some(key) = event.field("key").as_str().and_then(Key::parse) else { return Ok(()) };
        let mut held = event.modifiers - Modifiers::META;
        held.set(Modifiers::CTRL, event.modifiers.intersects(Modifiers::CTRL | Modifiers::META));
        let is_ours = |command: &&Command| command.keys.iter().any(|keys| Key::parse_chord(keys) == Some((key, held)));
        // A focused control, a text field above all, gets plain keys before any shortcut does.
        let is_free = !ui.holds_keys() && (ui.focused().is_none() || held.contains(Modifiers::CTRL));
        // A panel's own commands are meant for its list or grid, which may hold the focus.
        let can_run = |it: &&Command| is_free || it.works_while_typing || (it.panels.len() == 1 && !ui.holds_keys());
        let candidates: Vec<_> = all.borrow().iter().filter(is_ours).filter(can_run).cloned().collect();
        if !candidates.is_empty() {
            let must_wait = !is_free && ui.holds_keys();
            event.stop();
            queue.push(move |context| {
                if dialogs::is_asking(context) {
                    return Ok(());
                }
                // Leaving the field commits what was typed in it, before the command runs.
                if must_wait {
                    context.ui.clear_focus();
                }
                context.hooks.queue.push(move |context| run_in_focus(context, &candidates));
                Ok(())
            });
        }
        Ok(())
    })?;
    context.watch(Changes::LANGUAGE, find_controls);
    context.watch(Changes::all() - Changes::FRAME - Changes::DRAFT - Changes::OVERLAY, refresh_controls);
    Ok(())
}

/// Of the commands that share a shortcut, runs the one that is most particular to the focused panel.
fn run_in_focus(context: &mut Context, candidates: &[Command]) -> Result {
    let applies = |command: &&Command| {
        (command.panels.is_empty() || command.panels.contains(&context.focused_panel()))
            && (command.is_enabled)(context)
    };
    let chosen = candidates.iter().filter(applies).min_by_key(|it| (it.panels.is_empty(), it.panels.len()));
    chosen.map_or(Ok(()), |command| context.run(command.name))
}

fn find_controls(context: &mut Context, _: Changes) -> Result {
    let tagged = |widget| Some((widget, context.command(context.ui.get(widget, TAG).as_str()?)?));
    context.commands.controls = context.ui.descendants(context.ui.root()).filter_map(tagged).collect();
    for (control, command) in context.commands.controls.clone() {
        let title = command.title(context);
        let shortcut = command.shortcut();
        if context.ui.type_name(control) == Some("MenuItem") {
            context.ui.set(control, "text", title)?;
            // The item only shows its keys. With `shortcut`, the menu bar would answer them too.
            if let Some(label) = context.ui.part(control, "shortcut") {
                context.ui.put(label, "visible", !shortcut.is_empty());
                context.ui.put(label, "text", shortcut);
            }
            context.ui.set(control, "checkable", command.is_checked.is_some())?;
        } else {
            context.ui.set(
                control,
                "tooltip",
                if shortcut.is_empty() { title } else { format!("{title} ({shortcut})") },
            )?;
        }
    }
    Ok(())
}

fn refresh_controls(context: &mut Context, _: Changes) -> Result {
    for (control, command) in context.commands.controls.clone() {
        context.ui.put(control, "enabled", (command.is_enabled)(context));
        match command.is_checked.map(|is_checked| is_checked(context)) {
            Some(is_on) if context.ui.type_name(control) == Some("MenuItem") => {
                context.ui.put(control, "checked", is_on);
            }
            Some(is_on) => context.ui.set_state(control, "on", is_on)?,
            None => {}
        }
    }
    Ok(())
}

impl Context {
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

    /// Removes the commands with these names, once their menu items are gone.
    pub(crate) fn remove_commands(&mut self, names: &[&str]) {
        self.commands.all.borrow_mut().retain(|command| !names.contains(&command.name));
        self.commands.controls.retain(|(control, _)| self.ui.is_alive(*control));
        self.changed(Changes::LANGUAGE);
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
        let choice = |command: &Command| Choice::new(command.name, command.title(self)).detail(command.shortcut());
        let choices = commands.iter().map(choice).collect();
        self.pick("pick-command", choices, |context, name| context.run(name))
    }
}
