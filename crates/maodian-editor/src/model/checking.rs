//! Checks the whole project on a thread of its own, so that a large one doesn't hold up typing.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use maodian::Diagnostic;
use maodian_index::Checker;

use super::fault::one_line;
use super::index::{LiveIndex, Location};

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
    pub(crate) fn of(fault: &Diagnostic) -> Self {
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
pub(crate) struct Worker {
    pub(crate) requests: Sender<Request>,
    pub(crate) answers: Receiver<Vec<Problem>>,
}

impl Worker {
    pub(crate) fn start(root: PathBuf) -> std::io::Result<Self> {
        let (requests, asked) = channel::<Request>();
        let (answer, answers) = channel();
        let work = move || {
            let mut live = LiveIndex::new(Some(&root));
            let mut checker = Checker::new();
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
    pub(crate) worker: Option<Worker>,
    pub(crate) found: Vec<Problem>,
    /// When to start the next check, if anything has changed since the last one started.
    pub(crate) due: Option<f64>,
    pub(crate) is_running: bool,
}

impl Checking {
    /// How long the host may wait before there is something to do here.
    pub(crate) fn sleep_time(&self) -> Option<f64> {
        (self.is_running || self.due.is_some()).then_some(POLL_SECONDS)
    }
}
