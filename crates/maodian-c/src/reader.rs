//! The game's reader as a mount. It is only ever called on the UI's thread: a job that needs a file is told "later",
//! and finds the answer there when it asks again after the next update.

use std::collections::HashMap;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::{self, ThreadId};

use crate::arguments::slice;
use crate::callback::Callback;
use crate::status::c_string;
use crate::*;

/// An answer that no job has asked for during this many updates is freed.
const UPDATES_KEPT: u64 = 120;

type Answer = Result<Vec<u8>, (io::ErrorKind, String)>;

/// The part that stays with the UI's session, so that `user` is released on the UI's thread.
pub(crate) struct GameReader {
    _callback: Arc<OnUiThread>,
    relay: Weak<Relay>,
}

/// The part that is mounted, and that jobs share.
pub(crate) struct Relay {
    thread: ThreadId,
    callback: Weak<OnUiThread>,
    /// What jobs have asked for.
    requests: Mutex<HashMap<String, Request>>,
    updates: AtomicU64,
}

#[derive(Default)]
struct Request {
    answer: Option<Answer>,
    last_asked: u64,
}

struct OnUiThread(Callback<MaodianReader>);

// SAFETY: `Relay` upgrades its weak pointer only on the UI's thread, where the one strong pointer is too. So this is
// neither used nor dropped on any other.
unsafe impl Send for OnUiThread {}
// SAFETY: likewise.
unsafe impl Sync for OnUiThread {}

impl GameReader {
    pub(crate) fn new(callback: Callback<MaodianReader>) -> (Self, Arc<Relay>) {
        let callback = Arc::new(OnUiThread(callback));
        let relay = Arc::new(Relay {
            thread: thread::current().id(),
            callback: Arc::downgrade(&callback),
            requests: Mutex::default(),
            updates: AtomicU64::new(0),
        });
        (Self { _callback: callback, relay: Arc::downgrade(&relay) }, relay)
    }

    /// Reads the files that jobs have asked for. Returns whether the reader is still mounted.
    pub(crate) fn serve_jobs(&self, is_loading: bool) -> bool {
        let Some(relay) = self.relay.upgrade() else { return false };
        let now = relay.updates.fetch_add(1, Ordering::Relaxed);
        relay.requests().retain(|_, request| is_loading && request.last_asked + UPDATES_KEPT > now);
        let unanswered: Vec<String> =
            relay.requests().iter().filter(|(_, it)| it.answer.is_none()).map(|(path, _)| path.clone()).collect();
        for path in unanswered {
            match relay.call_game(&path) {
                Err((io::ErrorKind::WouldBlock, _)) => _ = relay.requests().remove(&path),
                answer => relay.requests().entry(path).or_default().answer = Some(answer),
            }
        }
        true
    }

    /// The game's files may have changed.
    pub(crate) fn forget_answers(&self) {
        if let Some(relay) = self.relay.upgrade() {
            relay.requests().clear();
        }
    }
}

impl Relay {
    pub(crate) fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let answer = if thread::current().id() == self.thread { self.call_game(path) } else { self.ask_later(path) };
        answer.map_err(|(kind, text)| io::Error::new(kind, text))
    }

    fn requests(&self) -> MutexGuard<'_, HashMap<String, Request>> {
        self.requests.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn ask_later(&self, path: &str) -> Answer {
        let mut requests = self.requests();
        let request = requests.entry(path.into()).or_default();
        request.last_asked = self.updates.load(Ordering::Relaxed);
        request.answer.clone().unwrap_or(Err((io::ErrorKind::WouldBlock, String::new())))
    }

    /// Only for the UI's thread.
    fn call_game(&self, path: &str) -> Answer {
        let not_found = (io::ErrorKind::NotFound, String::new());
        let reader = self.callback.upgrade();
        let Some(OnUiThread(Callback { call: Some(read), user })) = reader.as_deref() else { return Err(not_found) };
        let mut bytes = std::ptr::null();
        let mut size = 0;
        // SAFETY: the crate's contract.
        match unsafe { read(user.data, c_string(path).as_ptr(), &mut bytes, &mut size) } {
            MAODIAN_OK => Err(not_found),
            MAODIAN_LATER => Err((io::ErrorKind::WouldBlock, String::new())),
            status @ ..0 => Err((io::ErrorKind::Other, format!("the game's reader failed with {status}"))),
            // SAFETY: the crate's contract.
            _ => unsafe { slice(bytes.cast(), size) }.map(<[u8]>::to_vec).map_err(|it| (io::ErrorKind::Other, it.text)),
        }
    }
}
