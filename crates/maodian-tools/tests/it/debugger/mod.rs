//! The debugger, through its protocol.

mod attach;
mod launch;

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use maodian_core::Result;
use maodian_markup::Source;
use maodian_tools::Launch;
use serde_json::{Value as Json, json};

use crate::{PATIENCE, Project, new_ui};

/// The comments name the lines.
const MAIN: &str = r#"<Layout>
  <Button id="ok" text="确定" size="80 30"
          on-click="submit(self) --attribute"/>
  <Script src="sums.lua"/>
  <Script><![CDATA[
    local factor = 3
    function submit(button)
      -- comment
      local order = { name = "剑", 10, 20 } --first
      local total = sum(order) * factor --call
      ui.data.total = total --after
    end
  ]]></Script>
</Layout>"#;
const SUMS: &str = "function sum(list)
  local total = 0 --inside
  for _, item in ipairs(list) do
    total = total + item --loop
  end
  return total
end";

fn project(play: &str) -> Project {
    Project::new(&[("main.xml", MAIN), ("sums.lua", SUMS), ("play.lua", play)])
}

fn line(text: &str, mark: &str) -> usize {
    1 + text.lines().position(|line| line.contains(&format!("--{mark}"))).expect("a marked line")
}

fn run(launch: &mut Launch) -> Result<bool> {
    let project =
        maodian_vfs::Project::open(&launch.program).map_err(|error| maodian_core::Error::new(error.to_string()))?;
    let mut ui = new_ui();
    let play = launch.play.clone().expect("a play script");
    ui.limits_mut().script_time = std::time::Duration::from_millis(500);
    launch.debug(&mut ui);
    ui.open_project(project.vfs, None)?;
    maodian_lua::play(
        &mut ui,
        &Source::new(&play.to_string_lossy(), std::fs::read_to_string(&play).expect("its text")),
    )?;
    Ok(!ui.take_diagnostics().has_errors())
}

fn read_message(input: &mut impl BufRead) -> Option<Json> {
    let mut head = input.lines().map_while(Result::ok);
    let length: u64 = head.next()?.strip_prefix("Content-Length: ")?.parse().ok()?;
    head.next()?;
    serde_json::from_reader(Read::take(input, length)).ok()
}

/// An editor, with an adapter on a thread.
struct Editor {
    requests: PipeWriter,
    messages: Receiver<Json>,
    unread: VecDeque<Json>,
    count: u64,
    adapter: JoinHandle<()>,
}

impl Editor {
    fn new() -> Self {
        let (input, requests) = std::io::pipe().expect("a pipe");
        let (answers, output) = std::io::pipe().expect("a pipe");
        let adapter = thread::spawn(move || maodian_tools::serve_debugger(input, output, run).expect("it ends well"));
        let (sender, messages) = mpsc::channel();
        let mut answers = BufReader::new(answers);
        thread::spawn(move || std::iter::from_fn(|| read_message(&mut answers)).try_for_each(|it| sender.send(it)));
        let mut editor = Self { requests, messages, unread: VecDeque::new(), count: 0, adapter };
        editor.ask("initialize", json!({}));
        editor.event("initialized");
        editor
    }

    fn launch(project: &Project) -> Self {
        let mut editor = Self::new();
        editor
            .ask("launch", json!({ "program": project.path(""), "play": project.path("play.lua"), "headless": true }));
        editor
    }

    #[track_caller]
    fn next(&mut self, is_it: impl Fn(&Json) -> bool) -> Json {
        loop {
            if let Some(message) = self.unread.iter().position(&is_it).and_then(|at| self.unread.remove(at)) {
                return message;
            }
            let Ok(message) = self.messages.recv_timeout(PATIENCE) else {
                panic!("it never came, only {:#?}", self.unread)
            };
            self.unread.push_back(message);
        }
    }

    #[track_caller]
    fn response(&mut self, command: &str, arguments: Json) -> Json {
        self.count += 1;
        let count = self.count;
        let body =
            json!({ "type": "request", "seq": self.count, "command": command, "arguments": arguments }).to_string();
        write!(self.requests, "Content-Length: {}\r\n\r\n{body}", body.len()).expect("the adapter reads");
        self.next(|message| message["request_seq"] == count)
    }

    #[track_caller]
    fn ask(&mut self, command: &str, arguments: Json) -> Json {
        let response = self.response(command, arguments);
        assert_eq!(response["success"], true, "{response}");
        response["body"].clone()
    }

    #[track_caller]
    fn event(&mut self, name: &str) -> Json {
        self.next(|message| message["event"] == name)["body"].clone()
    }

    fn break_at(&mut self, project: &Project, path: &str, breakpoints: Json) -> Json {
        self.ask("setBreakpoints", json!({ "source": { "path": project.path(path) }, "breakpoints": breakpoints }))["breakpoints"].clone()
    }

    /// Sends an order, and gives the frames at the next stop.
    #[track_caller]
    fn stop_after(&mut self, command: &str, reason: &str) -> Json {
        self.ask(command, json!({ "threadId": 1 }));
        self.stop(reason)
    }

    #[track_caller]
    fn stop(&mut self, reason: &str) -> Json {
        let stopped = self.event("stopped");
        assert_eq!(stopped["reason"], reason);
        self.ask("stackTrace", json!({ "threadId": stopped["threadId"] }))["stackFrames"].clone()
    }

    /// By their names.
    fn inside(&mut self, holder: &Json) -> Json {
        let variables =
            self.ask("variables", json!({ "variablesReference": holder["variablesReference"] }))["variables"].take();
        variables
            .as_array()
            .into_iter()
            .flatten()
            .map(|it| (it["name"].as_str().unwrap_or_default(), it.clone()))
            .collect()
    }

    #[track_caller]
    fn evaluate(&mut self, frame: &Json, expression: &str) -> Json {
        self.ask("evaluate", json!({ "frameId": frame["id"], "expression": expression }))["result"].clone()
    }

    fn disconnect(mut self) {
        self.ask("disconnect", json!({}));
        self.adapter.join().expect("the adapter ends");
    }
}

fn place(frame: &Json) -> (&str, usize) {
    (frame["source"]["name"].as_str().unwrap_or_default(), frame["line"].as_u64().unwrap_or_default() as usize)
}
