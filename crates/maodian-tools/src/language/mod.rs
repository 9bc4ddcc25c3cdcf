//! The language server.

mod colors;
mod completion;
mod diagnostics;
mod file;
mod hover;
mod lua;
mod mend;
mod navigation;
mod project;
mod rename;
mod vocabulary;
mod workspace;

use std::io::{self, BufReader, Read, Write};

use lsp_server::{ErrorCode, Message, Notification, Response};
use maodian_core::{Error, Result, Ui};
use maodian_index::Index;
use serde_json::{Value as Json, json};

use self::diagnostics::Findings;
use self::file::{File, offset_of, path_of};
use self::project::Project;
use self::workspace::Workspace;

/// A question about one place in one file.
struct Request<'a> {
    workspace: &'a Workspace<'a>,
    project: &'a Project,
    index: &'a Index,
    file: &'a File,
    offset: usize,
    parameters: &'a Json,
}

impl Request<'_> {
    /// It has the project's theme, and no layout open.
    fn ui(&self) -> &Ui {
        self.project.ui(self.workspace.new_ui)
    }
}

type Answer = Result<Json, (ErrorCode, String)>;

struct Server<'a, W> {
    output: W,
    workspace: Workspace<'a>,
    has_snippets: bool,
    /// Whether the client can be asked to tell of files that change.
    can_watch: bool,
    /// Whether an edit may move files.
    can_move_files: bool,
    is_shut_down: bool,
    /// Whether a file may have changed since they were published.
    is_stale: bool,
    published: Findings,
}

/// Speaks the Language Server Protocol until the client ends it. `new_ui` gives a UI with the game's widget types.
///
/// # Errors
/// When reading or writing fails, or the client exits without shutting the server down.
pub fn serve_language(new_ui: &dyn Fn() -> Ui, input: impl Read, output: impl Write) -> Result {
    let workspace = Workspace::new(new_ui);
    let mut server = Server {
        output,
        workspace,
        has_snippets: false,
        can_watch: false,
        can_move_files: false,
        is_shut_down: false,
        is_stale: false,
        published: Findings::new(),
    };
    server
        .run(BufReader::with_capacity(1 << 20, input))
        .map_err(|error| Error::new(format!("the language server ends: {error}")))
}

fn capabilities() -> Json {
    let any_file = json!({ "filters": [{ "scheme": "file", "pattern": { "glob": "**" } }] });
    json!({
        "serverInfo": { "name": "maodian", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": 1, "save": true },
            "completionProvider": { "triggerCharacters": ["<", "\"", "'", "@", ".", ":", "/", "#", "{"] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": { "prepareProvider": true },
            "colorProvider": true,
            "workspace": { "fileOperations": { "willRename": any_file, "didRename": any_file } },
        },
    })
}

impl<W: Write> Server<'_, W> {
    fn run(&mut self, mut input: BufReader<impl Read>) -> io::Result<()> {
        loop {
            // What was typed during the last check is all taken in before the next.
            if input.buffer().is_empty() {
                self.publish()?;
            }
            match Message::read(&mut input) {
                Ok(Some(Message::Request(request))) => {
                    let response = match self.answer(&request.method, &request.params) {
                        Ok(result) => Response::new_ok(request.id, result),
                        Err((code, message)) => Response::new_err(request.id, code as i32, message),
                    };
                    Message::from(response).write(&mut self.output)?;
                }
                Ok(Some(Message::Notification(note))) if note.method == "exit" => {
                    return self
                        .is_shut_down
                        .then_some(())
                        .ok_or_else(|| io::Error::other("`exit` came before `shutdown`"));
                }
                Ok(Some(Message::Notification(note))) if note.method == "initialized" => self.ask_for_changes()?,
                Ok(Some(Message::Notification(note))) => self.note(&note),
                Ok(Some(Message::Response(_))) => {}
                Ok(None) => return Ok(()),
                Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                    self.notify("window/logMessage", json!({ "type": 1, "message": error.to_string() }))?;
                }
                Err(error) => return Err(error),
            }
        }
    }

    fn notify(&mut self, method: &str, parameters: Json) -> io::Result<()> {
        Message::from(Notification::new(method.into(), parameters)).write(&mut self.output)
    }

    /// Asks the client to tell of each file that changes, so that the index need not look for them.
    fn ask_for_changes(&mut self) -> io::Result<()> {
        if !self.can_watch {
            return Ok(());
        }
        let (method, options) = ("workspace/didChangeWatchedFiles", json!({ "watchers": [{ "globPattern": "**/*" }] }));
        let registrations =
            json!({ "registrations": [{ "id": method, "method": method, "registerOptions": options }] });
        let request =
            lsp_server::Request::new(method.to_owned().into(), "client/registerCapability".into(), registrations);
        Message::from(request).write(&mut self.output)
    }

    fn note(&mut self, note: &Notification) {
        self.workspace.follow(&note.method, &note.params);
        self.is_stale |= note.method.starts_with("textDocument/did") || note.method.starts_with("workspace/did");
        // A client may wait for the answer to its change, even if that is the same as before.
        let uri = note.params["textDocument"]["uri"].as_str();
        uri.and_then(|uri| self.published.get_mut(uri)).into_iter().for_each(|findings| findings.push(Json::Null));
    }

    fn publish(&mut self) -> io::Result<()> {
        if !std::mem::take(&mut self.is_stale) {
            return Ok(());
        }
        let (now, before) = (self.workspace.findings(), std::mem::take(&mut self.published));
        let gone = before.keys().filter(|uri| !now.contains_key(*uri)).map(|uri| (uri, &[][..]));
        let changed =
            now.iter().filter(|(uri, list)| before.get(*uri) != Some(list)).map(|(uri, list)| (uri, &list[..]));
        for (uri, list) in changed.chain(gone) {
            self.notify("textDocument/publishDiagnostics", json!({ "uri": uri, "diagnostics": list }))?;
        }
        self.published = now;
        Ok(())
    }

    fn answer(&mut self, method: &str, parameters: &Json) -> Answer {
        let refused = |message| (ErrorCode::RequestFailed, message);
        let has_snippets = self.has_snippets;
        if matches!(method, "textDocument/references" | "textDocument/rename" | "workspace/willRenameFiles") {
            // These must miss no use, whatever the client has failed to tell.
            self.workspace.look_at_disk();
        }
        match method {
            _ if self.is_shut_down => Err((ErrorCode::InvalidRequest, "the server has been shut down".into())),
            "initialize" => {
                self.has_snippets = parameters["capabilities"]["textDocument"]["completion"]["completionItem"]["snippetSupport"]
                    == true;
                let abilities = &parameters["capabilities"]["workspace"];
                let operations = abilities["workspaceEdit"]["resourceOperations"].as_array();
                self.can_watch = abilities["didChangeWatchedFiles"]["dynamicRegistration"] == true;
                self.can_move_files = operations.is_some_and(|operations| operations.contains(&json!("rename")));
                Ok(capabilities())
            }
            "shutdown" => {
                self.publish().map_err(|error| refused(error.to_string()))?;
                self.is_shut_down = true;
                Ok(Json::Null)
            }
            "textDocument/completion" => Ok(self.ask(parameters, |it| it.completion(has_snippets)).flatten().into()),
            "textDocument/hover" => Ok(self.ask(parameters, |it| it.hover()).flatten().into()),
            "textDocument/definition" => Ok(self.ask(parameters, |it| it.definition()).flatten().into()),
            "textDocument/references" => Ok(self.ask(parameters, |it| it.references()).flatten().into()),
            "textDocument/prepareRename" => {
                self.ask(parameters, |it| it.prepare_rename()).unwrap_or(Ok(Json::Null)).map_err(refused)
            }
            "textDocument/rename" => self.rename(parameters).map_err(refused),
            "workspace/willRenameFiles" => Ok(self.will_move(parameters)),
            "textDocument/documentColor" => Ok(self.ask(parameters, |it| it.swatches()).unwrap_or(json!([]))),
            "textDocument/colorPresentation" => Ok(colors::presentations(&parameters["color"])),
            _ => Err((ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
        }
    }

    /// `None` if the file is none of Maodian's.
    fn ask<R>(&mut self, parameters: &Json, question: impl FnOnce(&Request) -> R) -> Option<R> {
        let path = path_of(parameters["textDocument"]["uri"].as_str()?)?;
        let file = &File::new(self.workspace.source(&path)?)?;
        self.workspace.prepare(Some(&path));
        let (workspace, project) = (&self.workspace, self.workspace.project_of(&path)?);
        let offset = offset_of(&file.source, &parameters["position"]).unwrap_or(0);
        Some(question(&Request { workspace, project, index: &project.index, file, offset, parameters }))
    }
}
