//! The program that an editor starts: it launches a project, or relays to a game.

use std::io::{BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::Receiver;

use maodian_core::{Diagnostics, Error, Result, Tool, Ui};
use serde_json::{Value as Json, json};

use super::session::{Session, Settings};
use super::wire::{Client, MAX_MESSAGE_BYTES, command, read_message, request_queue, write_message};
use crate::wake::locked;

/// A client's `launch` request.
pub struct Launch {
    /// A layout, a project's folder or an archive.
    pub program: PathBuf,
    /// A play script to run once it is open.
    pub play: Option<PathBuf>,
    /// Whether to open no window.
    pub headless: bool,
    session: Rc<Session>,
    /// The request itself, until it has been answered.
    request: Option<Json>,
}

struct Launched(Rc<Session>);

impl Tool for Launched {
    fn before_update(&mut self, ui: &mut Ui) {
        self.0.queue.wake_signal.take(ui);
        self.0.serve(ui);
    }

    fn sleep_time(&self) -> Option<f64> {
        self.0.queue.wake_signal.sleep_time()
    }
}

impl Launch {
    /// Puts a UI that has run no script under the debugger, and waits for the client's breakpoints.
    pub fn debug(&mut self, ui: &mut Ui) {
        let Some(request) = self.request.take() else { return };
        // The client gets what is printed through the debugger.
        maodian_lua::set_print(ui, |_| {});
        self.session.begin(ui, &request);
        self.session.await_configuration(ui, None);
        ui.add_tool(Launched(self.session.clone()));
    }

    /// Whether the client has asked for the end.
    pub fn is_over(&self) -> bool {
        self.session.is_over()
    }

    /// Shows a line in the client's console.
    pub fn print(&self, line: &str) {
        self.session.client.output("stdout", line);
    }

    /// Shows faults in the client's console.
    pub fn report(&self, faults: &Diagnostics) {
        if !faults.is_empty() && !self.is_over() {
            self.session.client.output("stderr", &faults.to_string());
        }
    }
}

/// Speaks the Debug Adapter Protocol until the client ends it.
///
/// For `launch` it calls `run`, which calls [`Launch::debug`], runs the program and returns whether all went well.
///
/// # Errors
/// When the platform has no threads.
pub fn serve_debugger(
    input: impl Read + Send + 'static,
    output: impl Write + Send + 'static,
    run: impl FnOnce(&mut Launch) -> Result<bool>,
) -> Result {
    let (sender, queue) = request_queue(Default::default());
    let client = Client::new(output);
    let reader = std::thread::Builder::new().spawn(move || sender.read_requests(&mut BufReader::new(input)));
    reader.map_err(|error| Error::new(format!("can't start a thread: {error}")))?;
    let settings = Settings::default();
    let mut earlier = Vec::new();
    while let Ok(mut request) = queue.requests.recv() {
        match command(&request) {
            "launch" => match request["arguments"]["program"].as_str().map(PathBuf::from) {
                Some(program) => {
                    launch(program, Session::new(client, queue, settings, &request), request, run);
                    break;
                }
                None => {
                    client.respond(&request, Err("`launch` needs `program`: a layout or a project's folder".into()))
                }
            },
            "attach" => {
                request["earlier"] = earlier.clone().into();
                match connect(&request) {
                    Ok(game) => return relay(&client, &queue.requests, game, &request),
                    Err(message) => client.respond(&request, Err(message)),
                }
            }
            _ if let Some(body) = settings.apply(&request) => {
                client.respond(&request, Ok(body));
                if command(&request) == "initialize" {
                    client.event("initialized", json!({}));
                }
                earlier.push(request);
            }
            _ => answer_without_program(&client, &request),
        }
    }
    Ok(())
}

/// Answers a request while no program is running.
fn answer_without_program(client: &Client, request: &Json) {
    let answer = match command(request) {
        "threads" => Ok(json!({ "threads": [] })),
        "setBreakpoints" => Ok(json!({ "breakpoints": [] })),
        "disconnect" | "configurationDone" | "setExceptionBreakpoints" => Ok(json!({})),
        _ => Err("no program is running".into()),
    };
    client.respond(request, answer);
}

fn launch(program: PathBuf, session: Rc<Session>, request: Json, run: impl FnOnce(&mut Launch) -> Result<bool>) {
    let arguments = &request["arguments"];
    let play = arguments["play"].as_str().filter(|play| !play.is_empty()).map(PathBuf::from);
    let mut launch = Launch { program, play, headless: arguments["headless"] == true, session, request: Some(request) };
    let result = run(&mut launch);
    let client = &launch.session.client;
    if let Some(request) = &launch.request {
        client.respond(request, result.map(|_| json!({})).map_err(|error| crate::brief(&error)));
    } else {
        let has_passed = result.inspect_err(|error| launch.report(error.diagnostics())).unwrap_or(false);
        client.event("exited", json!({ "exitCode": u8::from(!has_passed) }));
    }
    client.event("terminated", json!({}));
    // The channel closes after `disconnect`.
    for request in launch.session.queue.requests.iter() {
        answer_without_program(client, &request);
    }
}

fn connect(request: &Json) -> Result<TcpStream, String> {
    let port = &request["arguments"]["port"];
    let port = port.as_u64().and_then(|port| port.try_into().ok()).or_else(|| port.as_str()?.parse::<u16>().ok());
    let port = port
        .filter(|_| request["arguments"]["token"].is_string())
        .ok_or("`attach` needs the game's `port` and `token`")?;
    let failed = |error| format!("no game is listening for a debugger on port {port}: {error}");
    let mut game = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).map_err(failed)?;
    game.set_nodelay(true).and_then(|()| write_message(&mut game, request)).map_err(failed)?;
    Ok(game)
}

/// Passes messages between the client and the game. If the game ends, its unanswered requests are answered here.
fn relay(client: &Client, requests: &Receiver<Json>, game: TcpStream, attach: &Json) -> Result {
    // The requests that the game has yet to answer, or `None` once it has ended.
    let waiting = std::sync::Mutex::new(Some(vec![attach.clone()]));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut input = BufReader::new(&game);
            while let Some(message) =
                read_message(&mut input, MAX_MESSAGE_BYTES).filter(|it| it["event"] != "terminated")
            {
                if let Some(waiting) = locked(&waiting).as_mut() {
                    waiting.retain(|request| request["seq"] != message["request_seq"]);
                }
                client.send(message);
            }
            for request in locked(&waiting).take().unwrap_or_default() {
                answer_without_program(client, &request);
            }
            client.event("terminated", json!({}));
        });
        // `disconnect` is not relayed, as the game may be too busy to answer. It resumes when the connection closes.
        for request in requests {
            let is_last = command(&request) == "disconnect";
            let is_relayed = match locked(&waiting).as_mut() {
                Some(waiting) if !is_last => {
                    waiting.push(request.clone());
                    true
                }
                _ => false,
            };
            if is_relayed {
                _ = write_message(&mut &game, &request);
            } else {
                answer_without_program(client, &request);
            }
        }
        _ = game.shutdown(Shutdown::Both);
    });
    Ok(())
}
