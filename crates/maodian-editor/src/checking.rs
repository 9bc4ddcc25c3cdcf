//! Checks the whole project on a thread of its own, so that a large one doesn't hold up typing.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use maodian::Diagnostic;
use maodian_index::Checker;

use crate::fault::one_line;
use crate::index::{LiveIndex, Location};
use crate::{Changes, Editor, Result};

/// A check starts once the documents have been left alone for this long.
const PAUSE_SECONDS: f64 = 0.3;
/// How often the editor looks whether a check has ended.
const POLL_SECONDS: f64 = 0.05;
/// Deeply nested layouts need as much stack here as they have on a main thread.
const STACK_BYTES: usize = 8 << 20;

/// An error or a warning.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem {
    pub(crate) location: Option<Location>,
    pub(crate) message: String,
    /// The message with its help.
    pub(crate) text: String,
    pub(crate) is_error: bool,
}

impl Problem {
    fn of(fault: &Diagnostic) -> Self {
        Self {
            location: fault.place().map(Location::of),
            message: fault.message().to_owned(),
            text: one_line(fault),
            is_error: fault.is_error(),
        }
    }
}

/// The path and text of each unsaved document.
type Request = Vec<(String, String)>;

/// The thread, which ends when this is dropped.
struct Worker {
    requests: Sender<Request>,
    answers: Receiver<Vec<Problem>>,
}

impl Worker {
    fn start(root: PathBuf) -> std::io::Result<Self> {
        let ((requests, asked), (answer, answers)) = (channel::<Request>(), channel());
        let work = move || {
            let (mut live, mut checker) = (LiveIndex::new(Some(&root)), Checker::new());
            for texts in asked {
                live.overlay(texts.iter().map(|(path, text)| (path.as_str(), text.as_str())));
                live.index.refresh();
                let faults = checker.check(&live.index, &maodian::new_ui);
                _ = answer.send(faults.iter().map(Problem::of).collect());
            }
        };
        std::thread::Builder::new().name("check".into()).stack_size(STACK_BYTES).spawn(work)?;
        Ok(Self { requests, answers })
    }
}

/// The project's last check, and the next.
#[derive(Default)]
pub(crate) struct Checking {
    worker: Option<Worker>,
    found: Vec<Problem>,
    /// When to start the next check, if anything has changed since the last one started.
    due: Option<f64>,
    is_running: bool,
}

impl Checking {
    /// How long the host may wait before there is something to do here.
    pub(crate) fn sleep_time(&self) -> Option<f64> {
        (self.is_running || self.due.is_some()).then_some(POLL_SECONDS)
    }
}

pub(crate) fn install(editor: &mut Editor) -> Result {
    editor.watch(Changes::DOCUMENT | Changes::PROJECT, |editor, _| {
        editor.project.checking.due = Some(editor.ui.time() + PAUSE_SECONDS).filter(|_| editor.project.is_open());
        Ok(())
    });
    editor.watch(Changes::FRAME, |editor, _| {
        let checking = &editor.project.checking;
        if !checking.is_running && checking.due.is_some_and(|due| due <= editor.ui.time()) {
            editor.start_check()?;
        }
        // A script's clock is simulated, and it must see the same on every machine.
        editor.collect_check(editor.is_scripted);
        Ok(())
    });
    Ok(())
}

impl Editor {
    fn start_check(&mut self) -> Result {
        let workspace = &self.project.workspace;
        let unsaved = workspace.documents().filter(|document| workspace.is_unsaved(document.path()));
        let texts = unsaved.map(|document| (document.path().to_owned(), document.text().to_owned())).collect();
        let checking = &mut self.project.checking;
        checking.due = None;
        let worker = match checking.worker.take() {
            Some(worker) => worker,
            None => {
                Worker::start(workspace.root().to_owned()).map_err(|error| maodian::Error::new(error.to_string()))?
            }
        };
        checking.is_running = worker.requests.send(texts).is_ok();
        checking.worker = checking.is_running.then_some(worker);
        Ok(())
    }

    fn collect_check(&mut self, may_wait: bool) {
        use std::sync::mpsc::TryRecvError;
        let checking = &mut self.project.checking;
        let Some(Worker { answers, .. }) = checking.worker.as_ref().filter(|_| checking.is_running) else { return };
        match if may_wait { answers.recv().map_err(TryRecvError::from) } else { answers.try_recv() } {
            Err(TryRecvError::Empty) => return,
            Err(TryRecvError::Disconnected) => checking.worker = None,
            Ok(found) => checking.found = found,
        }
        checking.is_running = false;
        self.changed(Changes::PROBLEMS);
    }

    /// Waits until the project has been checked as it is now.
    pub(crate) fn finish_check(&mut self) -> Result {
        self.model();
        self.collect_check(true);
        if self.project.is_open() {
            self.start_check()?;
            self.collect_check(true);
        }
        Ok(())
    }

    /// What is wrong on the canvas now, and what the last check found in the project. The active document's come first.
    pub(crate) fn problems(&self) -> Vec<Problem> {
        let mut all: Vec<_> = self.stage.problems().iter().map(Problem::of).collect();
        let on_canvas = all.len();
        // Those of a check may be a moment old, so their lines are not compared.
        let path_of = |problem: &Problem| problem.location.as_ref().map(|location| location.path.clone());
        for problem in &self.project.checking.found {
            let is_same = |other: &Problem| other.message == problem.message && path_of(other) == path_of(problem);
            if !all[..on_canvas].iter().any(is_same) {
                all.push(problem.clone());
            }
        }
        // Loading an image repeats, at its element, what the check of its path has said.
        let mut seen = rustc_hash::FxHashSet::default();
        all.retain(|it| seen.insert((it.message.clone(), path_of(it), it.location.as_ref().map(|place| place.line))));
        all.sort_by_key(|problem| path_of(problem).is_none_or(|path| path != self.sheet.path));
        all
    }
}
