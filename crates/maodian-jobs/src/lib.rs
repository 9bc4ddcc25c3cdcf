//! The threads that load a UI's art, for a game that has no job system to give it. The core opens none itself.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use maodian_core::{Job, Loading};

const MOST_THREADS: usize = 4;

/// Loading on one to four threads, which end with the last UI that has a clone of it. Where no thread can be started,
/// as in a browser, it is [spread over frames](Loading::Spread).
///
/// ```
/// let mut ui = maodian_core::Ui::new();
/// ui.set_loading(maodian_jobs::thread_pool());
/// ```
pub fn thread_pool() -> Loading {
    let (sender, receiver) = channel();
    let receiver = Arc::new(Mutex::new(receiver));
    // One core is left to the game.
    let count = thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).clamp(1, MOST_THREADS));
    let start = |_| {
        let receiver = receiver.clone();
        thread::Builder::new().name("maodian-loading".into()).spawn(move || work(&receiver)).ok()
    };
    let pool = Pool { sender: Some(sender), threads: (0..count).filter_map(start).collect() };
    if pool.threads.is_empty() { Loading::Spread } else { Loading::jobs(move |job| pool.spawn(job)) }
}

struct Pool {
    sender: Option<Sender<Job>>,
    threads: Vec<JoinHandle<()>>,
}

impl Pool {
    fn spawn(&self, job: Job) {
        if let Some(sender) = &self.sender {
            _ = sender.send(job);
        }
    }
}

/// Waits for the threads, so that a game may unload the library once its UIs are gone.
impl Drop for Pool {
    fn drop(&mut self) {
        self.sender = None;
        for thread in self.threads.drain(..) {
            _ = thread.join();
        }
    }
}

fn work(jobs: &Mutex<Receiver<Job>>) {
    let next = || jobs.lock().ok()?.recv().ok();
    while let Some(job) = next() {
        // The UI repeats the work of a job that panics, so the panic surfaces on the game's thread.
        _ = catch_unwind(AssertUnwindSafe(|| job.run()));
    }
}
