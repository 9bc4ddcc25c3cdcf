//! The File menu, and keeping up with the disk.

use std::rc::Rc;

use maodian::Value;
use maodian_document::Notice;

use super::{import, start};
use crate::context::Context;
use crate::context::command::Command;
use crate::context::disk::files_digest;
use crate::context::picker::Choice;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};

const POLL_SECONDS: f64 = 1.0;

pub(super) fn install(context: &mut Context) -> Result {
    let in_project = |it: &Context| it.project.is_open();
    let in_tab = |it: &Context| !it.tab.path.is_empty();
    let layouts = [
        Command::new("new-layout", new_layout).keys(&["ctrl+n"]).when(in_project),
        Command::new("open-layout", open_layout).keys(&["ctrl+p"]).when(in_project),
    ];
    context.add_commands("file", layouts)?;
    let projects = [
        Command::new("new-project", |context| context.leave_project(start::ask_for_new)).keys(&["ctrl+shift+n"]),
        Command::new("open-project", |context| context.leave_project(start::browse_from_here)).keys(&["ctrl+o"]),
        Command::new("import-project", |context| context.leave_project(import::browse_from_here)),
    ];
    context.add_commands("file", projects)?;
    let saves = [
        Command::new("save", Context::save).keys(&["ctrl+s"]).while_typing().when(in_tab),
        Command::new("save-all", |context| context.save_files(&context.unsaved_paths()))
            .keys(&["ctrl+shift+s"])
            .while_typing()
            .when(in_project),
    ];
    context.add_commands("file", saves)?;
    let exits = [
        Command::new("close-tab", |context| context.request_close(&context.tab.path.clone()))
            .keys(&["ctrl+w"])
            .when(in_tab),
        Command::new("close-project", |context| {
            context.leave_project(|it| {
                it.close_project();
                Ok(())
            })
        })
        .when(in_project),
        Command::new("quit", |context| {
            context.request_quit();
            Ok(())
        })
        .keys(&["ctrl+q"])
        .while_typing(),
    ];
    context.add_commands("file", exits)?;
    context.every(POLL_SECONDS, poll);
    context.watch(Changes::DOCUMENT | Changes::TABS, |context, changes| {
        for notice in context.project.workspace.take_notices() {
            explain(context, notice)?;
        }
        // A backup writes the whole file, so after a small edit such as a nudge it is left to the next poll.
        let is_small_edit = changes.contains(Changes::DOCUMENT) && !changes.contains(Changes::RELOADED);
        if is_small_edit { Ok(()) } else { Ok(context.project.workspace.protect()?) }
    });
    Ok(())
}

fn new_layout(context: &mut Context) -> Result {
    context.prompt("name-layout", "", |context, name| {
        let name = if maodian::files::extension(name) == "xml" { name.to_owned() } else { format!("{name}.xml") };
        match maodian::files::resolve("", &name) {
            Ok(path) if context.files().exists(&path) => Err(Fault::Refused("file-exists", path)),
            Ok(path) if !path.starts_with('.') && !path.contains("/.") => context.new_document(&path),
            _ => Err(Fault::Refused("bad-file-name", name)),
        }
    })
}

fn open_layout(context: &mut Context) -> Result {
    let choices = context.layout_paths().into_iter().map(|path| Choice::new(&path, &path).icon("layout-template"));
    context.pick("pick-layout", choices.collect(), Context::open_document)
}

fn poll(context: &mut Context) -> Result {
    context.settings.store();
    // A reload would replace the widgets that a drag is using.
    if context.is_dragging() || !context.draft.is_empty() || !context.project.is_open() {
        return Ok(());
    }
    context.project.workspace.poll();
    for notice in context.project.workspace.take_notices() {
        context.changed(Changes::TABS);
        explain(context, notice)?;
    }
    if files_digest(context) != *context.state() {
        context.files_changed();
    }
    Ok(context.project.workspace.protect()?)
}

fn explain(context: &mut Context, notice: Notice) -> Result {
    match notice {
        Notice::Reloaded(path) => context.tell("reloaded", &path),
        // Close an unmodified document that has no tab, or the next save would recreate its deleted file.
        Notice::Removed(path)
            if !context.project.tabs.contains(&path)
                && context.workspace().get(&path).is_some_and(|it| !it.is_modified()) =>
        {
            context.project.workspace.close(&path);
        }
        Notice::Removed(path) => context.tell("removed", &path),
        Notice::Recovered(path) => context.tell("recovered", &path),
        Notice::Converted(path, from) => {
            let text = context.text_with("converted", Value::map([("name", path), ("encoding", from)]));
            context.announce(&text, false);
        }
        Notice::Conflict(path) => {
            let text = context.text_with("conflict", Value::map([("name", &path)]));
            return context.ask(text, &["answer-keep-mine", "answer-take-theirs"], move |context, answer| {
                // Escape picks the file's version, which the user can undo.
                match answer {
                    "answer-keep-mine" => context.project.workspace.keep_mine(&path),
                    _ => context.project.workspace.take_theirs(&path),
                }
                context.changed(Changes::TABS);
                Ok(())
            });
        }
        _ => {}
    }
    Ok(())
}

impl Context {
    /// The user wants to close the window. The editor asks about unsaved work, and then [is finished](Self::is_finished).
    pub fn request_quit(&mut self) {
        self.ui.clear_focus();
        self.hooks.queue.push(|context| {
            context.leave_project(|context| {
                context.close_project();
                context.settings.store();
                context.is_finished = true;
                Ok(())
            })
        });
    }

    /// Saves the active document, and those without a tab that its edits changed.
    fn save(&mut self) -> Result {
        let mut paths = self.unsaved_paths();
        paths.retain(|path| *path == self.tab.path || !self.project.tabs.contains(path));
        self.save_files(&paths)
    }

    pub(super) fn request_close(&mut self, path: &str) -> Result {
        let path = path.to_owned();
        let mut unsaved = self.unsaved_paths();
        unsaved.retain(|other| *other == path);
        self.after_saving(
            unsaved,
            Rc::new(move |context| {
                context.close_document(&path);
                Ok(())
            }),
        )
    }

    pub(super) fn leave_project(&mut self, then: impl Fn(&mut Self) -> Result + 'static) -> Result {
        self.after_saving(self.unsaved_paths(), Rc::new(then))
    }

    /// Runs `then` once the user has saved these files or let their edits go.
    fn after_saving(&mut self, paths: Vec<String>, then: Rc<dyn Fn(&mut Self) -> Result>) -> Result {
        if paths.is_empty() {
            return then(self);
        }
        let text = self.text_with("save-changes", Value::map([("name", paths.join(", "))]));
        self.ask(text, &["answer-save", "answer-discard", "answer-cancel"], move |context, answer| match answer {
            "answer-save" => context.save_files(&paths).and_then(|()| then(context)),
            "answer-discard" => then(context),
            _ => Ok(()),
        })
    }
}
