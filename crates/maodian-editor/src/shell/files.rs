//! The File menu, and keeping up with the disk.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use maodian::Value;
use maodian_document::Notice;

use super::start;
use crate::{Changes, Choice, Command, Editor, Fault, Result};

const POLL_SECONDS: f64 = 1.0;

/// A hash of the project's file names, and one of the sizes and times of those that are not open.
#[derive(Default, PartialEq)]
struct Stamp(u64, u64);

pub(super) fn install(editor: &mut Editor) -> Result {
    let (in_project, in_tab) = (|it: &Editor| it.project.is_open(), |it: &Editor| !it.sheet.path.is_empty());
    let layouts = [
        Command::new("new-layout", new_layout).keys(&["ctrl+n"]).when(in_project),
        Command::new("open-layout", open_layout).keys(&["ctrl+p"]).when(in_project),
    ];
    editor.add_commands("file", layouts)?;
    let projects = [
        Command::new("new-project", |editor| editor.leave_project(start::ask_for_new)).keys(&["ctrl+shift+n"]),
        Command::new("open-project", |editor| editor.leave_project(start::browse_from_here)).keys(&["ctrl+o"]),
    ];
    editor.add_commands("file", projects)?;
    let saves = [
        Command::new("save", Editor::save).keys(&["ctrl+s"]).while_typing().when(in_tab),
        Command::new("save-all", |editor| editor.save_files(&editor.unsaved_paths()))
            .keys(&["ctrl+shift+s"])
            .while_typing()
            .when(in_project),
    ];
    editor.add_commands("file", saves)?;
    let exits = [
        Command::new("close-tab", |editor| editor.request_close(&editor.sheet.path.clone()))
            .keys(&["ctrl+w"])
            .when(in_tab),
        Command::new("close-project", |editor| editor.leave_project(|it| Ok(it.close_project()))).when(in_project),
        Command::new("quit", |editor| Ok(editor.request_quit())).keys(&["ctrl+q"]).while_typing(),
    ];
    editor.add_commands("file", exits)?;
    editor.every(POLL_SECONDS, poll);
    editor.watch(Changes::DOCUMENT | Changes::TABS, |editor, _| {
        editor.project.workspace.take_notices().into_iter().try_for_each(|notice| explain(editor, notice))?;
        Ok(editor.project.workspace.protect()?)
    });
    Ok(())
}

fn new_layout(editor: &mut Editor) -> Result {
    editor.prompt("name-layout", "", |editor, name| {
        let name = if maodian::files::extension(name) == "xml" { name.to_owned() } else { format!("{name}.xml") };
        match maodian::files::resolve("", &name) {
            Ok(path) if editor.files().exists(&path) => Err(Fault::Refused("file-exists", path)),
            Ok(path) if !path.starts_with('.') && !path.contains("/.") => editor.new_document(&path),
            _ => Err(Fault::Refused("bad-file-name", name)),
        }
    })
}

fn open_layout(editor: &mut Editor) -> Result {
    let choices = editor.layout_paths().into_iter().map(|path| Choice::new(&path, &path).icon("layout-template"));
    editor.pick("pick-layout", choices.collect(), Editor::open_document)
}

fn poll(editor: &mut Editor) -> Result {
    editor.settings.store();
    // A reload would pull the widgets out from under a drag.
    if editor.is_dragging() || !editor.draft.is_empty() || !editor.project.is_open() {
        return Ok(());
    }
    editor.project.workspace.poll();
    for notice in editor.project.workspace.take_notices() {
        editor.changed(Changes::TABS);
        explain(editor, notice)?;
    }
    if stamp(editor) != *editor.state() {
        editor.files_changed();
    }
    Ok(())
}

fn stamp(editor: &Editor) -> Stamp {
    let (mut names, mut contents) = (DefaultHasher::new(), DefaultHasher::new());
    for path in editor.files().walk().unwrap_or_default() {
        path.hash(&mut names);
        if editor.workspace().get(&path).is_none() {
            editor
                .workspace()
                .root()
                .join(&path)
                .metadata()
                .ok()
                .map(|it| (it.len(), it.modified().ok()))
                .hash(&mut contents);
        }
    }
    Stamp(names.finish(), contents.finish())
}

fn explain(editor: &mut Editor, notice: Notice) -> Result {
    match notice {
        Notice::Reloaded(path) => editor.tell("reloaded", &path),
        // A document with no tab is only a copy of its file, and must not bring that back with the next save.
        Notice::Removed(path)
            if !editor.project.tabs.contains(&path)
                && editor.workspace().get(&path).is_some_and(|it| !it.is_modified()) =>
        {
            editor.project.workspace.close(&path);
        }
        Notice::Removed(path) => editor.tell("removed", &path),
        Notice::Recovered(path) => editor.tell("recovered", &path),
        Notice::Converted(path, from) => {
            let text = editor.text_with("converted", Value::map([("name", path), ("encoding", from)]));
            editor.announce(&text, false);
        }
        Notice::Conflict(path) => {
            let text = editor.text_with("conflict", Value::map([("name", &path)]));
            return editor.ask(text, &["answer-keep-mine", "answer-take-theirs"], move |editor, answer| {
                // Escape gives the second, which undo can take back.
                match answer {
                    "answer-keep-mine" => editor.project.workspace.keep_mine(&path),
                    _ => editor.project.workspace.take_theirs(&path),
                }
                Ok(editor.changed(Changes::TABS))
            });
        }
        _ => {}
    }
    Ok(())
}

impl Editor {
    /// Says that files which are not open documents came, went or changed.
    pub fn files_changed(&mut self) {
        self.project.publish();
        *self.state() = stamp(self);
        self.stage.view.ui.reload_images();
        self.stage.model.ui.reload_images();
        self.ui.reload_images();
        self.stage.invalidate();
        self.index().refresh();
        self.project.thumbnails.generation += 1;
        self.changed(Changes::PROJECT);
    }

    /// The user wants to close the window. The editor asks about unsaved work, and then [is finished](Self::is_finished).
    pub fn request_quit(&mut self) {
        self.ui.clear_focus();
        self.hooks.queue.push(|editor| {
            editor.leave_project(|editor| {
                editor.close_project();
                editor.settings.store();
                Ok(editor.is_finished = true)
            })
        });
    }

    /// Saves the active document, and those without a tab that its edits changed.
    fn save(&mut self) -> Result {
        let mut paths = self.unsaved_paths();
        paths.retain(|path| *path == self.sheet.path || !self.project.tabs.contains(path));
        self.save_files(&paths)
    }

    pub(crate) fn save_files(&mut self, paths: &[String]) -> Result {
        self.changed(Changes::TABS);
        // New files that these import go first, so that what is on disk is whole at every moment.
        let created: Vec<_> = paths.iter().flat_map(|path| self.workspace().created_with(path)).collect();
        created.iter().chain(paths).try_for_each(|path| Ok(self.project.workspace.save(path).map(drop)?))
    }

    pub(crate) fn unsaved_paths(&self) -> Vec<String> {
        let paths = self.workspace().documents().map(|document| document.path());
        paths.filter(|path| self.workspace().is_unsaved(path)).map(str::to_owned).collect()
    }

    pub(super) fn request_close(&mut self, path: &str) -> Result {
        let (path, mut unsaved) = (path.to_owned(), self.unsaved_paths());
        unsaved.retain(|other| *other == path);
        self.after_saving(unsaved, Rc::new(move |editor| Ok(editor.close_document(&path))))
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
        self.ask(text, &["answer-save", "answer-discard", "answer-cancel"], move |editor, answer| match answer {
            "answer-save" => editor.save_files(&paths).and_then(|()| then(editor)),
            "answer-discard" => then(editor),
            _ => Ok(()),
        })
    }
}
