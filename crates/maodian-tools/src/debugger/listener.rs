//! Lets a debugger attach to a game.

use std::io::BufReader;
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use maodian_core::{Error, Result, Tool, Ui};
use maodian_lua::debug::set_debugger;
use serde_json::{Value as Json, json};

use super::session::{Session, Settings};
use super::wire::{Client, RequestQueue, command, list, read_message, request_queue};
use crate::wake::WakeSignal;

/// How long to wait for a connection's first request, and for any write.
const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_ATTACH_BYTES: usize = 1 << 20;
const MAX_CONNECTIONS: usize = 8;

/// A client that has shown the token, with its `attach` request.
type Attachment = (Client, RequestQueue, Json);

/// Accepts connections on its own threads, and lets one client at a time attach.
struct Acceptor {
    token: String,
    attachments: Sender<Attachment>,
    wake_signal: Arc<WakeSignal>,
    is_taken: AtomicBool,
    is_closed: AtomicBool,
}

struct Listener {
    acceptor: Arc<Acceptor>,
    address: SocketAddr,
    thread: Option<JoinHandle<()>>,
    attachments: Receiver<Attachment>,
    session: Option<Rc<Session>>,
}

/// Lets a debugger on this machine attach to the UI's scripts, if it knows `token`. It is served in each update.
///
/// It listens on `port` of 127.0.0.1, or with 0 on any free one, until the UI is dropped. Returns the port.
///
/// # Errors
/// When the token is empty, or the port is taken.
pub fn listen_for_debugger(ui: &mut Ui, port: u16, token: &str) -> Result<u16> {
    if token.is_empty() {
        return Err(Error::new("the debugger's token is empty"));
    }
    if ui.remove_tool::<Listener>().is_some() {
        set_debugger(ui, None);
    }
    let failed = |error| Error::new(format!("can't listen for a debugger on port {port}: {error}"));
    let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failed)?;
    let address = socket.local_addr().map_err(failed)?;
    let (sender, attachments) = mpsc::channel();
    let acceptor = Arc::new(Acceptor {
        token: token.to_owned(),
        attachments: sender,
        wake_signal: Arc::default(),
        is_taken: AtomicBool::new(false),
        is_closed: AtomicBool::new(false),
    });
    let shared = acceptor.clone();
    let thread = thread::Builder::new().name("maodian debugger".into()).spawn(move || shared.accept_all(&socket));
    ui.add_tool(Listener { acceptor, address, thread: Some(thread.map_err(failed)?), attachments, session: None });
    Ok(address.port())
}

/// Waits up to `time` for a debugger to attach and set its breakpoints, so that the first scripts can be stopped in
/// too. Returns whether one has.
pub fn wait_for_debugger(ui: &mut Ui, time: Duration) -> bool {
    let Some(mut listener) = ui.remove_tool::<Listener>() else { return false };
    let deadline = Instant::now().checked_add(time);
    if listener.session.is_none()
        && let Ok(attachment) = listener.attachments.recv_timeout(time)
    {
        listener.start_session(ui, attachment);
    }
    let is_attached = listener.session.as_ref().is_some_and(|session| session.await_configuration(ui, deadline));
    ui.add_tool(*listener);
    is_attached
}

/// Compares in constant time, so that timing doesn't reveal how much of a guess is right.
fn is_same_token(ours: &str, theirs: &str) -> bool {
    ours.len() == theirs.len() && ours.bytes().zip(theirs.bytes()).fold(0, |sum, (a, b)| sum | (a ^ b)) == 0
}

impl Acceptor {
    fn accept_all(&self, socket: &TcpListener) {
        thread::scope(|scope| {
            let mut open = Vec::<Weak<TcpStream>>::new();
            for stream in socket.incoming().take_while(|_| !self.is_closed.load(Ordering::SeqCst)) {
                open.retain(|stream| stream.strong_count() > 0);
                match stream.map(Arc::new) {
                    Ok(stream) if open.len() < MAX_CONNECTIONS => {
                        open.push(Arc::downgrade(&stream));
                        _ = thread::Builder::new().spawn_scoped(scope, move || self.receive(&stream));
                    }
                    _ => thread::sleep(Duration::from_millis(50)),
                }
            }
            for stream in open.iter().filter_map(Weak::upgrade) {
                _ = stream.shutdown(Shutdown::Both);
            }
        });
    }

    /// Claims the one client slot. It retries, as a restarted debugger may connect before its old connection has closed.
    fn claim_slot(&self) -> bool {
        for pause in [0, 10, 50, 200, 500] {
            thread::sleep(Duration::from_millis(pause));
            if !self.is_taken.swap(true, Ordering::SeqCst) {
                return true;
            }
        }
        false
    }

    fn receive(&self, stream: &TcpStream) -> Option<()> {
        // A client that has stopped reading must not hold the game for ever.
        stream.set_read_timeout(Some(TIMEOUT)).and(stream.set_write_timeout(Some(TIMEOUT))).ok()?;
        stream.set_nodelay(true).ok()?;
        let mut input = BufReader::new(stream);
        let client = Client::new(stream.try_clone().ok()?);
        let request = read_message(&mut input, MAX_ATTACH_BYTES).filter(|request| command(request) == "attach")?;
        if !is_same_token(&self.token, request["arguments"]["token"].as_str().unwrap_or_default()) {
            client.respond(&request, Err("the token is wrong".into()));
        } else if !self.claim_slot() {
            client.respond(&request, Err("another debugger is attached".into()));
        } else {
            let (sender, queue) = request_queue(self.wake_signal.clone());
            if stream.set_read_timeout(None).is_ok() && self.attachments.send((client, queue, request)).is_ok() {
                self.wake_signal.raise();
                sender.read_requests(&mut input);
            }
            self.is_taken.store(false, Ordering::SeqCst);
        }
        Some(())
    }
}

impl Listener {
    /// The adapter sends along what the client set up before it attached.
    fn start_session(&mut self, ui: &mut Ui, (client, queue, request): Attachment) {
        let settings = Settings::default();
        for earlier in list(&request["earlier"]).iter() {
            _ = settings.apply(earlier);
        }
        self.session.insert(Session::new(client, queue, settings, &request)).begin(ui, &request);
    }
}

impl Tool for Listener {
    fn before_update(&mut self, ui: &mut Ui) {
        self.acceptor.wake_signal.take(ui);
        loop {
            if let Some(session) = &self.session {
                session.serve(ui);
            }
            if self.session.take_if(|session| session.is_over()).is_some() {
                set_debugger(ui, None);
            }
            if self.session.is_some() {
                return;
            }
            let Ok(attachment) = self.attachments.try_recv() else { return };
            self.start_session(ui, attachment);
        }
    }

    fn sleep_time(&self) -> Option<f64> {
        self.acceptor.wake_signal.sleep_time()
    }
}

/// Its threads must be gone before a game unloads the library.
impl Drop for Listener {
    fn drop(&mut self) {
        if let Some(session) = &self.session {
            session.client.event("terminated", json!({}));
        }
        self.acceptor.is_closed.store(true, Ordering::SeqCst);
        // Connecting wakes the thread that is blocked in `accept`.
        if TcpStream::connect_timeout(&self.address, TIMEOUT).is_ok()
            && let Some(thread) = self.thread.take()
        {
            _ = thread.join();
        }
    }
}
