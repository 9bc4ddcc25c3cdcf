//! The protocol's messages on a stream.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

use serde_json::{Value as Json, json};

use crate::alarm::{Alarm, locked};

const LONGEST_HEADER: u64 = 4096;
/// A script's whole source has to fit, with its escapes.
pub(super) const LONGEST_MESSAGE: usize = 128 << 20;

/// A request's body, or why it failed.
pub(super) type Answer = Result<Json, String>;

/// `None` at the stream's end, or at anything that is no message of at most `limit` bytes.
pub(super) fn read_message(input: &mut impl BufRead, limit: usize) -> Option<Json> {
    let lines = input.take(LONGEST_HEADER).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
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

/// The way to the client, for any thread.
#[derive(Clone)]
pub(super) struct Client(Arc<Mutex<(u64, Box<dyn Write + Send>)>>);

impl Client {
    pub(super) fn new(output: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new((0, Box::new(output)))))
    }

    /// That a client has gone is learnt by reading.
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
        // The `disconnect` that stands for a lost connection has no number.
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
pub(super) struct Inbox {
    pub requests: Receiver<Json>,
    /// Quick enough to ask on every line of a script.
    pub has_mail: Arc<AtomicBool>,
    pub alarm: Arc<Alarm>,
}

pub(super) struct Courier {
    requests: Sender<Json>,
    has_mail: Arc<AtomicBool>,
    alarm: Arc<Alarm>,
}

pub(super) fn mailbox(alarm: Arc<Alarm>) -> (Courier, Inbox) {
    let ((sender, requests), has_mail) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
    (
        Courier { requests: sender, has_mail: has_mail.clone(), alarm: alarm.clone() },
        Inbox { requests, has_mail, alarm },
    )
}

impl Courier {
    pub(super) fn post(&self, request: Json) {
        _ = self.requests.send(request);
        self.has_mail.store(true, Ordering::SeqCst);
        self.alarm.ring();
    }

    /// A client that vanishes counts as one that disconnects, so that no script stays stopped.
    pub(super) fn deliver(self, input: &mut impl BufRead) {
        while let Some(request) = read_message(input, LONGEST_MESSAGE) {
            let is_last = command(&request) == "disconnect";
            self.post(request);
            if is_last {
                return;
            }
        }
        self.post(json!({ "command": "disconnect" }));
    }
}
