//! The program that an editor starts: it launches a project, or relays to a game.

use std::io::{BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::Receiver;

use maodian_core::{Diagnostics, Error, Result, Tool, Ui};
use serde_json::{Value as Json, json};

use super::session::{Session, Settings};
use super::wire::{Client, LONGEST_MESSAGE, command, mailbox, read_message, write_message};

/// A client's `launch` request.
pub struct Launch {
    /// A layout, a project's folder or an archive.
    pub program: PathBuf,
    /// A play script to run once it is open.
    pub play: Option<PathBuf>,
    /// Whether to open no window.
    pub headless: bool,
    session: Rc<Session>,
    /// Until it is answered.
    request: Option<Json>,
}

struct Launched(Rc<Session>);

impl Tool for Launched {
    fn before_update(&mut self, ui: &mut Ui) {
        self.0.inbox.alarm.take(ui);
        self.0.serve(ui);
    }

    fn sleep_time(&self) -> Option<f64> {
        self.0.inbox.alarm.sleep_time()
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
    let ((courier, inbox), client) = (mailbox(Default::default()), Client::new(output));
    let reader = std::thread::Builder::new().spawn(move || courier.deliver(&mut BufReader::new(input)));
    reader.map_err(|error| Error::new(format!("can't start a thread: {error}")))?;
    let (settings, mut earlier) = (Settings::default(), Vec::new());
    while let Ok(mut request) = inbox.requests.recv() {
        match command(&request) {
            "launch" => match request["arguments"]["program"].as_str().map(PathBuf::from) {
                Some(program) => {
                    launch(program, Session::new(client, inbox, settings, &request), request, run);
                    break;
                }
                None => {
                    client.respond(&request, Err("`launch` needs `program`: a layout or a project's folder".into()))
                }
            },
            "attach" => {
                request["earlier"] = earlier.clone().into();
                match connect(&request) {
                    Ok(game) => return relay(&client, &inbox.requests, game, &request),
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
            _ => answer_idly(&client, &request),
        }
    }
    Ok(())
}

/// While there is no program. The requests end after `disconnect`.
fn answer_idly(client: &Client, request: &Json) {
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
    let (result, client) = (run(&mut launch), &launch.session.client);
    if let Some(request) = &launch.request {
        client.respond(request, result.map(|_| json!({})).map_err(|error| crate::brief(&error)));
    } else {
        let has_passed = result.inspect_err(|error| launch.report(error.diagnostics())).unwrap_or(false);
        client.event("exited", json!({ "exitCode": u8::from(!has_passed) }));
    }
    client.event("terminated", json!({}));
    launch.session.inbox.requests.iter().for_each(|request| answer_idly(client, &request));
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

/// Whatever the game leaves unanswered when it ends is answered here.
fn relay(client: &Client, requests: &Receiver<Json>, game: TcpStream, attach: &Json) -> Result {
    let waiting = std::sync::Mutex::new(Some(vec![attach.clone()]));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut input = BufReader::new(&game);
            while let Some(message) = read_message(&mut input, LONGEST_MESSAGE).filter(|it| it["event"] != "terminated")
            {
                let mut waiting = crate::alarm::locked(&waiting);
                waiting.iter_mut().for_each(|all| all.retain(|request| request["seq"] != message["request_seq"]));
                client.send(message);
            }
            crate::alarm::locked(&waiting).take().iter().flatten().for_each(|request| answer_idly(client, request));
            client.event("terminated", json!({}));
        });
        // The game goes on by itself once the connection ends, also if it is too busy to answer.
        for request in requests {
            let is_last = command(&request) == "disconnect";
            let is_relayed =
                !is_last && crate::alarm::locked(&waiting).as_mut().map(|all| all.push(request.clone())).is_some();
            if is_relayed {
                _ = write_message(&mut &game, &request);
            } else {
                answer_idly(client, &request);
            }
        }
        _ = game.shutdown(Shutdown::Both);
    });
    Ok(())
}
