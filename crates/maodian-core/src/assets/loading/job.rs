//! Where loading is done, and how a piece of it travels to another thread and back.

use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::task::Waker;

use super::task::{Outcome, Task};

/// Where a UI decodes images, rasterises glyphs and reads the layouts that it opens later.
#[derive(Clone, Default)]
#[non_exhaustive]
pub enum Loading {
    /// In the frame that needs them, so that the same calls always give the same frames.
    #[default]
    Immediate,
    /// On the UI's thread, a little in each update. It is for platforms with no threads.
    Spread,
    /// In jobs, each of which is given to this function, on the UI's thread.
    Jobs(Rc<dyn Fn(Job)>),
}

impl Loading {
    /// Loading on the game's own job system. `spawn` has each job [run](Job::run), on any thread and in any order.
    pub fn jobs(spawn: impl Fn(Job) + 'static) -> Self {
        Self::Jobs(Rc::new(spawn))
    }
}

impl fmt::Debug for Loading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Immediate => "Immediate",
            Self::Spread => "Spread",
            Self::Jobs(_) => "Jobs",
        })
    }
}

/// A piece of loading that can be done on any thread. Its result finds its own way back to its UI.
///
/// If it is dropped without being run, the UI does the work itself in its next update.
#[must_use]
pub struct Job {
    task: Option<Task>,
    /// Cleared once the outcome is delivered.
    inbox: Weak<Inbox>,
}

impl Job {
    pub(super) fn new(task: Task, inbox: &Arc<Inbox>) -> Self {
        Self { task: Some(task), inbox: Arc::downgrade(inbox) }
    }

    /// Does the work, unless its UI is gone or no longer waits for it.
    pub fn run(mut self) {
        let Some(task) = self.task.take().filter(|_| self.inbox.strong_count() > 0) else { return };
        let outcome = task.run();
        if let Some(inbox) = std::mem::take(&mut self.inbox).upgrade() {
            inbox.deliver(outcome);
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if let Some(inbox) = self.inbox.upgrade() {
            inbox.lock().has_lost_a_job = true;
            inbox.wake();
        }
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Job")
    }
}

/// Where jobs leave their outcomes.
#[derive(Default)]
pub(super) struct Inbox(Mutex<Deliveries>);

#[derive(Default)]
pub(super) struct Deliveries {
    pub outcomes: VecDeque<Outcome>,
    /// A job was dropped, or has panicked.
    pub has_lost_a_job: bool,
    pub waker: Option<Waker>,
}

impl Inbox {
    pub(super) fn lock(&self) -> MutexGuard<'_, Deliveries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn has_news(&self) -> bool {
        let deliveries = self.lock();
        deliveries.has_lost_a_job || deliveries.outcomes.iter().any(Outcome::is_news)
    }

    fn deliver(&self, outcome: Outcome) {
        let is_news = outcome.is_news();
        self.lock().outcomes.push_back(outcome);
        if is_news {
            self.wake();
        }
    }

    fn wake(&self) {
        let waker = self.lock().waker.clone();
        if let Some(waker) = waker {
            waker.wake();
        }
    }
}
