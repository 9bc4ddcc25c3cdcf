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
use super::wire::{Client, Inbox, command, list, mailbox, read_message};
use crate::alarm::Alarm;

/// What a connection is granted before it has shown the token.
const PATIENCE: Duration = Duration::from_secs(10);
const LONGEST_GREETING: usize = 1 << 20;
const MOST_CONNECTIONS: usize = 8;

/// A client that has shown the token, with its `attach` request.
type Arrival = (Client, Inbox, Json);

struct Door {
    token: String,
    arrivals: Sender<Arrival>,
    alarm: Arc<Alarm>,
    is_taken: AtomicBool,
    is_closed: AtomicBool,
}

struct Listener {
    door: Arc<Door>,
    address: SocketAddr,
    thread: Option<JoinHandle<()>>,
    arrivals: Receiver<Arrival>,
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
    let (address, (sender, arrivals)) = (socket.local_addr().map_err(failed)?, mpsc::channel());
    let (alarm, is_taken, is_closed) = Default::default();
    let door = Arc::new(Door { token: token.to_owned(), arrivals: sender, alarm, is_taken, is_closed });
    let keeper = door.clone();
    let thread = thread::Builder::new().name("maodian debugger".into()).spawn(move || keeper.keep(&socket));
    ui.add_tool(Listener { door, address, thread: Some(thread.map_err(failed)?), arrivals, session: None });
    Ok(address.port())
}

/// Waits up to `time` for a debugger to attach and set its breakpoints, so that the first scripts can be stopped in
/// too. Returns whether one has.
pub fn wait_for_debugger(ui: &mut Ui, time: Duration) -> bool {
    let Some(mut listener) = ui.remove_tool::<Listener>() else { return false };
    let deadline = Instant::now().checked_add(time);
    if let Some(Ok(arrival)) = listener.session.is_none().then(|| listener.arrivals.recv_timeout(time)) {
        listener.welcome(ui, arrival);
    }
    let is_attached = listener.session.as_ref().is_some_and(|session| session.await_configuration(ui, deadline));
    ui.add_tool(*listener);
    is_attached
}

/// Takes as long wherever they differ.
fn is_same_token(ours: &str, theirs: &str) -> bool {
    ours.len() == theirs.len() && ours.bytes().zip(theirs.bytes()).fold(0, |sum, (a, b)| sum | (a ^ b)) == 0
}

impl Door {
    fn keep(&self, socket: &TcpListener) {
        thread::scope(|scope| {
            let mut open = Vec::<Weak<TcpStream>>::new();
            for stream in socket.incoming().take_while(|_| !self.is_closed.load(Ordering::SeqCst)) {
                open.retain(|stream| stream.strong_count() > 0);
                match stream.map(Arc::new) {
                    Ok(stream) if open.len() < MOST_CONNECTIONS => {
                        open.push(Arc::downgrade(&stream));
                        _ = thread::Builder::new().spawn_scoped(scope, move || self.receive(&stream));
                    }
                    _ => thread::sleep(Duration::from_millis(50)),
                }
            }
            open.iter().filter_map(Weak::upgrade).for_each(|stream| _ = stream.shutdown(Shutdown::Both));
        });
    }

    /// A debugger that restarts may be back before its old connection has been seen to end.
    fn take_turn(&self) -> bool {
        let pauses = [0, 10, 50, 200, 500].into_iter().map(Duration::from_millis);
        pauses.map(thread::sleep).any(|()| !self.is_taken.swap(true, Ordering::SeqCst))
    }

    fn receive(&self, stream: &TcpStream) -> Option<()> {
        // A client that has stopped reading must not hold the game for ever.
        stream.set_read_timeout(Some(PATIENCE)).and(stream.set_write_timeout(Some(PATIENCE))).ok()?;
        stream.set_nodelay(true).ok()?;
        let (mut input, client) = (BufReader::new(stream), Client::new(stream.try_clone().ok()?));
        let request = read_message(&mut input, LONGEST_GREETING).filter(|request| command(request) == "attach")?;
        if !is_same_token(&self.token, request["arguments"]["token"].as_str().unwrap_or_default()) {
            client.respond(&request, Err("the token is wrong".into()));
        } else if !self.take_turn() {
            client.respond(&request, Err("another debugger is attached".into()));
        } else {
            let (courier, inbox) = mailbox(self.alarm.clone());
            if stream.set_read_timeout(None).is_ok() && self.arrivals.send((client, inbox, request)).is_ok() {
                self.alarm.ring();
                courier.deliver(&mut input);
            }
            self.is_taken.store(false, Ordering::SeqCst);
        }
        Some(())
    }
}

impl Listener {
    /// The adapter sends along what the client set up before it attached.
    fn welcome(&mut self, ui: &mut Ui, (client, inbox, request): Arrival) {
        let settings = Settings::default();
        list(&request["earlier"]).iter().for_each(|earlier| _ = settings.apply(earlier));
        self.session.insert(Session::new(client, inbox, settings, &request)).begin(ui, &request);
    }
}

impl Tool for Listener {
    fn before_update(&mut self, ui: &mut Ui) {
        self.door.alarm.take(ui);
        loop {
            self.session.iter().for_each(|session| session.serve(ui));
            if self.session.take_if(|session| session.is_over()).is_some() {
                set_debugger(ui, None);
            }
            let Some(Ok(arrival)) = self.session.is_none().then(|| self.arrivals.try_recv()) else { return };
            self.welcome(ui, arrival);
        }
    }

    fn sleep_time(&self) -> Option<f64> {
        self.door.alarm.sleep_time()
    }
}

/// Its threads must be gone before a game unloads the library.
impl Drop for Listener {
    fn drop(&mut self) {
        self.session.iter().for_each(|session| session.client.event("terminated", json!({})));
        self.door.is_closed.store(true, Ordering::SeqCst);
        if TcpStream::connect_timeout(&self.address, PATIENCE).is_ok() {
            self.thread.take().into_iter().for_each(|thread| _ = thread.join());
        }
    }
}
