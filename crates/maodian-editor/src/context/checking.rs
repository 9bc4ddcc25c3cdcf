//! Starts checks of the project, and collects the problems that they find.

use super::state::Context;
use crate::model::changes::Changes;
use crate::model::checking::{Problem, Worker};
use crate::model::fault::Result;

/// A check starts once the documents have been left alone for this long.
const PAUSE_SECONDS: f64 = 0.3;

pub(crate) fn install(context: &mut Context) -> Result {
    context.watch(Changes::DOCUMENT | Changes::PROJECT, |context, _| {
        context.project.checking.due = Some(context.ui.time() + PAUSE_SECONDS).filter(|_| context.project.is_open());
        Ok(())
    });
    context.watch(Changes::FRAME, |context, _| {
        let checking = &context.project.checking;
        if !checking.is_running && checking.due.is_some_and(|due| due <= context.ui.time()) {
            context.start_check()?;
        }
        // A script's clock is simulated, and it must see the same on every machine.
        context.collect_check(context.is_scripted);
        Ok(())
    });
    Ok(())
}

impl Context {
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
        // The last check may be older than the document, so line numbers are not compared.
        let path_of = |problem: &Problem| problem.location.as_ref().map(|location| location.path.clone());
        for problem in &self.project.checking.found {
            let is_same = |other: &Problem| other.message == problem.message && path_of(other) == path_of(problem);
            if !all[..on_canvas].iter().any(is_same) {
                all.push(problem.clone());
            }
        }
        // A missing image is reported both by loading and by the check of its path. List it once.
        let mut seen = rustc_hash::FxHashSet::default();
        all.retain(|it| seen.insert((it.message.clone(), path_of(it), it.location.as_ref().map(|place| place.line))));
        all.sort_by_key(|problem| path_of(problem).is_none_or(|path| path != self.tab.path));
        all
    }
}
