//! The protocol's messages on a stream.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

use serde_json::{Value as Json, json};

use crate::wake::{WakeSignal, locked};

const MAX_HEADER_BYTES: u64 = 4096;
/// A script's whole source has to fit, with its escapes.
pub(super) const MAX_MESSAGE_BYTES: usize = 128 << 20;

/// A request's body, or why it failed.
pub(super) type Answer = Result<Json, String>;

/// `None` at the end of the stream, or if the next message is malformed or longer than `limit` bytes.
pub(super) fn read_message(input: &mut impl BufRead, limit: usize) -> Option<Json> {
    let lines = input.take(MAX_HEADER_BYTES).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let length_in =
        |line: String| line.to_ascii_lowercase().strip_prefix("content-length:")?.trim().parse::<usize>().ok();
    let mut body = vec![0; lines.filter_map(length_in).last().filter(|length| *length <= limit)?];
    input.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok().filter(Json::is_object)
}

pub(super) fn write_message(output: &mut dyn Write, message: &Json) -> io::Result<()> {
    let body = message.to_string();
    output.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    output.flush()
}

/// Sends messages to the client, from any thread. It holds the last sequence number and the stream.
#[derive(Clone)]
pub(super) struct Client(Arc<Mutex<(u64, Box<dyn Write + Send>)>>);

impl Client {
    pub(super) fn new(output: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new((0, Box::new(output)))))
    }

    /// A failed write is ignored: the thread that reads requests notices when the client has gone.
    pub(super) fn send(&self, mut message: Json) {
        let (count, output) = &mut *locked(&self.0);
        *count += 1;
        message["seq"] = (*count).into();
        _ = write_message(output, &message);
    }

    pub(super) fn event(&self, name: &str, body: Json) {
        self.send(json!({ "type": "event", "event": name, "body": body }));
    }

    pub(super) fn output(&self, category: &str, line: &str) {
        self.event("output", json!({ "category": category, "output": format!("{line}\n") }));
    }

    pub(super) fn respond(&self, request: &Json, answer: Answer) {
        // A lost connection is queued as a `disconnect` without a sequence number, which needs no response.
        if request["seq"].is_null() {
            return;
        }
        let mut response = json!({ "type": "response", "request_seq": request["seq"], "command": request["command"], "success": answer.is_ok() });
        match answer {
            Ok(body) => response["body"] = body,
            Err(message) => response["message"] = message.into(),
        }
        self.send(response);
    }
}

pub(super) fn command(request: &Json) -> &str {
    request["command"].as_str().unwrap_or_default()
}

pub(super) fn list(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}

/// Requests that a thread has read, for the UI's thread.
pub(super) struct RequestQueue {
    pub requests: Receiver<Json>,
    /// Whether `requests` may hold any. It is cheap enough to read on every line of a script.
    pub has_requests: Arc<AtomicBool>,
    pub wake_signal: Arc<WakeSignal>,
}

/// The reading thread's end of an [`RequestQueue`].
pub(super) struct RequestSender {
    requests: Sender<Json>,
    has_requests: Arc<AtomicBool>,
    wake_signal: Arc<WakeSignal>,
}

pub(super) fn request_queue(wake_signal: Arc<WakeSignal>) -> (RequestSender, RequestQueue) {
    let (sender, requests) = mpsc::channel();
    let has_requests = Arc::new(AtomicBool::new(false));
    (
        RequestSender { requests: sender, has_requests: has_requests.clone(), wake_signal: wake_signal.clone() },
        RequestQueue { requests, has_requests, wake_signal },
    )
}

impl RequestSender {
    pub(super) fn post(&self, request: Json) {
        _ = self.requests.send(request);
        self.has_requests.store(true, Ordering::SeqCst);
        self.wake_signal.raise();
    }

    /// Queues requests until the client disconnects. A lost connection counts as that, so that no script stays stopped.
    pub(super) fn read_requests(self, input: &mut impl BufRead) {
        while let Some(request) = read_message(input, MAX_MESSAGE_BYTES) {
            let is_last = command(&request) == "disconnect";
            self.post(request);
            if is_last {
                return;
            }
        }
        self.post(json!({ "command": "disconnect" }));
    }
}
