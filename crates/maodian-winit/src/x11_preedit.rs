//! Keeps winit reporting preedits on X11 when an input method commits in the middle of a composition.
//!
//! winit 0.30 ignores every preedit between a commit and the next "preedit start". fcitx goes from one Korean syllable
//! to the next without such a start, so all but a word's first syllable would be unseen, and lost on a click. After such
//! a commit, the input method's last start is therefore put into Xlib's queue again. That empties winit's copy of the
//! preedit, which the input method is about to replace, so a "preedit draw" fills it up again first.

#![allow(unsafe_code, reason = "every Xlib call is unsafe")]

use std::ffi::{c_char, c_int};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use winit::event::Ime;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::Window;
use x11_dl::xlib::{self, Display, XClientMessageEvent, XEvent, Xlib, xEvent};

// From "The Input Method Protocol", whose packets travel in client messages of 20 bytes.
const PREEDIT_START: u8 = 73;
const PREEDIT_DRAW: u8 = 75;
const NO_FEEDBACK: u32 = 2;
const MESSAGE_BYTES: usize = 20;
/// What winit's copy of the preedit is filled with. The UI never sees it.
const FILLER: &str = "?";

type Decoder = unsafe extern "C" fn(*mut Display, *mut XEvent, *mut xEvent) -> c_int;

/// winit has one display for the whole process, and never closes it.
struct Connection {
    xlib: Xlib,
    display: usize,
    /// The type of the input method's client messages.
    protocol: xlib::Atom,
    /// Xlib's own decoder of client messages.
    decoder: Option<Decoder>,
}

/// A "preedit start" as it arrived.
#[derive(Clone, Copy)]
struct Start {
    receiver: xlib::Window,
    /// The numbers of the input method and of its context.
    context: [u8; 4],
}

static CONNECTION: OnceLock<Option<Connection>> = OnceLock::new();
static LAST_START: Mutex<Option<Start>> = Mutex::new(None);

fn last_start() -> MutexGuard<'static, Option<Start>> {
    LAST_START.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Begins to watch for starts, if the window is on X11.
pub(crate) fn watch(window: &Window) {
    CONNECTION.get_or_init(|| {
        let RawDisplayHandle::Xlib(handle) = window.display_handle().ok()?.as_raw() else { return None };
        let xlib = Xlib::open().ok()?;
        let display = handle.display?.as_ptr().cast();
        // SAFETY: the display is open, and `decode` passes every message on to the decoder that it replaces.
        let (protocol, decoder) = unsafe {
            let protocol = (xlib.XInternAtom)(display, c"_XIM_PROTOCOL".as_ptr(), xlib::False);
            (protocol, (xlib.XESetWireToEvent)(display, xlib::ClientMessage, Some(decode)))
        };
        Some(Connection { xlib, display: display as usize, protocol, decoder })
    });
}

unsafe extern "C" fn decode(display: *mut Display, event: *mut XEvent, wire: *mut xEvent) -> c_int {
    let Some(Connection { protocol, decoder: Some(decoder), .. }) = CONNECTION.wait() else { return xlib::False };
    // SAFETY: the arguments are Xlib's own, and its decoder makes the event a client message.
    let (is_decoded, message) = unsafe { (decoder(display, event, wire), (*event).client_message) };
    let byte = |index: usize| message.data.get_byte(index).to_ne_bytes()[0];
    let is_start = [0, 1].map(byte) == [PREEDIT_START, 0] && u16::from_ne_bytes([2, 3].map(byte)) == 1;
    if message.message_type == *protocol && message.format == 8 && is_start {
        *last_start() = Some(Start { receiver: message.window, context: [4, 5, 6, 7].map(byte) });
    }
    is_decoded
}

/// Follows a window's input method events.
#[derive(Default)]
pub(crate) struct Restarter {
    /// The lengths in characters of the last two preedits. winit adds an empty one just before each commit.
    lengths: [usize; 2],
    is_filler_due: bool,
}

impl Restarter {
    /// Returns whether the event is the input method's, rather than one that was caused here.
    pub(crate) fn follow(&mut self, ime: &Ime) -> bool {
        match ime {
            Ime::Preedit(text, _) if self.is_filler_due && text.starts_with(FILLER) => {
                self.is_filler_due = false;
                return false;
            }
            Ime::Preedit(text, _) => self.lengths = [self.lengths[1], text.chars().count()],
            Ime::Commit(_) => {
                let [interrupted, _] = std::mem::take(&mut self.lengths);
                let start = last_start().filter(|_| interrupted > 0);
                if let (Some(Some(connection)), Some(start)) = (CONNECTION.get(), start) {
                    connection.restart(start, interrupted);
                    self.is_filler_due = true;
                }
            }
            Ime::Enabled | Ime::Disabled => *self = Self::default(),
        }
        true
    }
}

impl Connection {
    /// Makes Xlib's next events a "preedit start" and a "preedit draw" of `length` characters.
    fn restart(&self, start: Start, length: usize) {
        let Ok(count) = u16::try_from(length) else { return };
        // The caret, and the start and the length of what is replaced.
        let mut draw = vec![0; 12];
        draw.extend(NO_FEEDBACK.to_ne_bytes());
        draw.extend(count.to_ne_bytes());
        draw.extend(FILLER.repeat(length).bytes());
        // Padding, and an empty list of feedback.
        draw.resize(draw.len().next_multiple_of(4) + 4, 0);
        for (opcode, body) in [(PREEDIT_DRAW, draw), (PREEDIT_START, Vec::new())] {
            let words = (body.len() / 4 + 1) as u16;
            let packet = [&[opcode, 0][..], &words.to_ne_bytes(), &start.context, &body].concat();
            // What is put back last is read first.
            for part in packet.chunks(MESSAGE_BYTES).rev() {
                self.put_back(start.receiver, part);
            }
        }
    }

    fn put_back(&self, receiver: xlib::Window, bytes: &[u8]) {
        let display = self.display as *mut Display;
        let mut message = XClientMessageEvent {
            type_: xlib::ClientMessage,
            serial: 0,
            send_event: xlib::True,
            display,
            window: receiver,
            message_type: self.protocol,
            format: 8,
            data: xlib::ClientMessageData::new(),
        };
        for (index, byte) in bytes.iter().enumerate() {
            message.data.set_byte(index, c_char::from_ne_bytes([*byte]));
        }
        // SAFETY: the display is open, and Xlib copies the event.
        unsafe { (self.xlib.XPutBackEvent)(display, &mut XEvent::from(message)) };
    }
}
