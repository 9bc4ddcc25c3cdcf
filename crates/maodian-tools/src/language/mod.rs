//! The language server.
//!
//! `lsp-server` reads and writes the messages, and `gen-lsp-types` has their types.

mod capabilities;
mod colors;
mod completion;
mod diagnostics;
mod file;
mod hover;
mod lua;
mod navigation;
mod parameters;
mod project;
mod rename;
mod repair;
mod vocabulary;
mod workspace;

use std::collections::BTreeSet;
use std::io::{self, BufReader, Read, Write};

use gen_lsp_types::{
    Diagnostic, DidChangeWatchedFilesParams, DidCloseTextDocumentParams, DidSaveTextDocumentParams,
    DocumentColorParams, LogMessageNotification, LogMessageParams, LspNotificationMethod, LspRequestMethod,
    MessageType, Position, PublishDiagnosticsNotification, PublishDiagnosticsParams, TextDocumentIdentifier,
    TextDocumentPositionParams,
};
use lsp_server::{ErrorCode, Message, Notification, Response};
use maodian_core::{Error, Result, Ui};
use maodian_index::Index;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, from_value, json};

use self::capabilities::ClientFeatures;
use self::diagnostics::DiagnosticsByUri;
use self::file::{File, offset_of, path_of};
use self::parameters::{DidChange, DidOpen, PickedColor, References};
use self::project::Project;
use self::workspace::Workspace;

/// A request about one position in one file, with all that is needed to answer it.
struct Request<'a> {
    workspace: &'a Workspace<'a>,
    project: &'a Project,
    index: &'a Index,
    file: &'a File,
    offset: usize,
}

impl Request<'_> {
    /// A UI with the project's theme, and no layout open.
    fn ui(&self) -> &Ui {
        self.project.ui(self.workspace.new_ui)
    }
}

type RequestError = (ErrorCode, String);

struct Server<'a, W> {
    output: W,
    workspace: Workspace<'a>,
    client: ClientFeatures,
    is_shut_down: bool,
    /// Whether a file may have changed since the diagnostics were last published.
    is_stale: bool,
    published: DiagnosticsByUri,
    /// The documents whose diagnostics are published again even if they are the same, as a client may wait for them.
    touched: BTreeSet<String>,
}

/// Speaks the Language Server Protocol until the client ends it. `new_ui` gives a UI with the game's widget types.
///
/// # Errors
/// When reading or writing fails, or the client exits without shutting the server down.
pub fn serve_language(new_ui: &dyn Fn() -> Ui, input: impl Read, output: impl Write) -> Result {
    let mut server = Server {
        output,
        workspace: Workspace::new(new_ui),
        client: ClientFeatures::default(),
        is_shut_down: false,
        is_stale: false,
        published: DiagnosticsByUri::new(),
        touched: BTreeSet::new(),
    };
    server
        .run(BufReader::with_capacity(1 << 20, input))
        .map_err(|error| Error::new(format!("the language server ends: {error}")))
}

fn parse<T: DeserializeOwned>(parameters: Json) -> Result<T, RequestError> {
    from_value(parameters).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

impl<W: Write> Server<'_, W> {
    fn run(&mut self, mut input: BufReader<impl Read>) -> io::Result<()> {
        loop {
            // Read all the edits that came during the last check before checking again.
            if input.buffer().is_empty() {
                self.publish_diagnostics()?;
            }
            match Message::read(&mut input) {
                Ok(Some(Message::Request(request))) => {
                    let response = match self.handle_request(&request.method, request.params) {
                        Ok(result) => Response::new_ok(request.id, result),
                        Err((code, message)) => Response::new_err(request.id, code as i32, message),
                    };
                    Message::from(response).write(&mut self.output)?;
                }
                Ok(Some(Message::Notification(Notification { method, params }))) => match method.as_str().into() {
                    LspNotificationMethod::Exit if self.is_shut_down => return Ok(()),
                    LspNotificationMethod::Exit => return Err(io::Error::other("`exit` came before `shutdown`")),
                    LspNotificationMethod::Initialized => self.register_file_watcher()?,
                    method => {
                        if let Err(error) = self.handle_notification(method, params) {
                            self.log_error(format!("`{method}` is malformed: {error}"))?;
                        }
                    }
                },
                Ok(Some(Message::Response(_))) => {}
                Ok(None) => return Ok(()),
                Err(error) if error.kind() == io::ErrorKind::InvalidData => self.log_error(error.to_string())?,
                Err(error) => return Err(error),
            }
        }
    }

    fn notify<N: gen_lsp_types::Notification>(&mut self, parameters: N::Params) -> io::Result<()> {
        Message::from(Notification::new(N::METHOD.to_string(), parameters)).write(&mut self.output)
    }

    fn log_error(&mut self, message: String) -> io::Result<()> {
        self.notify::<LogMessageNotification>(LogMessageParams { kind: MessageType::Error, message })
    }

    fn register_file_watcher(&mut self) -> io::Result<()> {
        if !self.client.can_watch_files {
            return Ok(());
        }
        let id = LspNotificationMethod::WorkspaceDidChangeWatchedFiles.to_string();
        let method = LspRequestMethod::ClientRegisterCapability.to_string();
        let request = lsp_server::Request::new(id.into(), method, capabilities::watch_all_files());
        Message::from(request).write(&mut self.output)
    }

    fn handle_notification(&mut self, method: LspNotificationMethod, parameters: Json) -> serde_json::Result<()> {
        match method {
            LspNotificationMethod::TextDocumentDidOpen => {
                let document = from_value::<DidOpen>(parameters)?.text_document;
                self.workspace.open_document(&document.uri, document.text);
                self.touched.insert(document.uri.0);
            }
            LspNotificationMethod::TextDocumentDidChange => {
                let DidChange { text_document, content_changes } = from_value(parameters)?;
                self.workspace.change_document(&text_document.uri, content_changes);
                self.touched.insert(text_document.uri.0);
            }
            LspNotificationMethod::TextDocumentDidSave => {
                let document = from_value::<DidSaveTextDocumentParams>(parameters)?.text_document;
                self.workspace.rescan_unless_watched();
                self.touched.insert(document.uri.0);
            }
            LspNotificationMethod::TextDocumentDidClose => {
                let document = from_value::<DidCloseTextDocumentParams>(parameters)?.text_document;
                self.workspace.close_document(&document.uri);
                self.touched.insert(document.uri.0);
            }
            LspNotificationMethod::WorkspaceDidChangeWatchedFiles => {
                self.workspace.apply_file_events(&from_value::<DidChangeWatchedFilesParams>(parameters)?.changes);
            }
            LspNotificationMethod::WorkspaceDidRenameFiles => self.workspace.rescan(),
            _ => return Ok(()),
        }
        self.is_stale = true;
        Ok(())
    }

    fn publish_diagnostics(&mut self) -> io::Result<()> {
        if !std::mem::take(&mut self.is_stale) {
            return Ok(());
        }
        let current = self.workspace.diagnostics();
        let previous = std::mem::take(&mut self.published);
        let touched = std::mem::take(&mut self.touched);
        for (uri, diagnostics) in &current {
            if touched.contains(uri) || previous.get(uri) != Some(diagnostics) {
                self.send_diagnostics(uri, diagnostics.clone())?;
            }
        }
        for uri in previous.keys().filter(|uri| !current.contains_key(*uri)) {
            self.send_diagnostics(uri, Vec::new())?;
        }
        self.published = current;
        Ok(())
    }

    fn send_diagnostics(&mut self, uri: &str, diagnostics: Vec<Diagnostic>) -> io::Result<()> {
        let parameters = PublishDiagnosticsParams { uri: uri.into(), version: None, diagnostics };
        self.notify::<PublishDiagnosticsNotification>(parameters)
    }

    fn handle_request(&mut self, method: &str, parameters: Json) -> Result<Json, RequestError> {
        use LspRequestMethod as Method;

        if self.is_shut_down {
            return Err((ErrorCode::InvalidRequest, "the server has been shut down".into()));
        }
        let failed = |message| (ErrorCode::RequestFailed, message);
        let method = Method::from(method);
        if matches!(
            method,
            Method::TextDocumentReferences | Method::TextDocumentRename | Method::WorkspaceWillRenameFiles
        ) {
            // These must miss no use, even in a file whose change the client failed to report.
            self.workspace.rescan();
        }
        Ok(match method {
            Method::Initialize => {
                self.client = ClientFeatures::of(&parameters);
                json!(capabilities::initialize_result())
            }
            Method::Shutdown => {
                self.publish_diagnostics().map_err(|error| failed(error.to_string()))?;
                self.is_shut_down = true;
                Json::Null
            }
            Method::TextDocumentCompletion => {
                let has_snippets = self.client.has_snippets;
                json!(self.at_position(&parse(parameters)?, |request| request.completion(has_snippets)))
            }
            Method::TextDocumentHover => json!(self.at_position(&parse(parameters)?, |request| request.hover())),
            Method::TextDocumentDefinition => {
                json!(self.at_position(&parse(parameters)?, |request| request.definition()))
            }
            Method::TextDocumentReferences => {
                let References { text_document, position, context } = parse(parameters)?;
                let with_definitions = context.is_none_or(|context| context.include_declaration);
                let at = TextDocumentPositionParams { text_document, position };
                json!(self.at_position(&at, |request| request.references(with_definitions)))
            }
            Method::TextDocumentPrepareRename => {
                let result = self.at_position(&parse(parameters)?, |request| request.prepare_rename());
                json!(result.transpose().map_err(failed)?)
            }
            Method::TextDocumentRename => json!(self.rename(&parse(parameters)?).map_err(failed)?),
            Method::WorkspaceWillRenameFiles => json!(self.will_rename_files(&parse(parameters)?)),
            Method::TextDocumentDocumentColor => {
                let document = parse::<DocumentColorParams>(parameters)?.text_document;
                json!(self.in_document(document, |request| request.swatches()).unwrap_or_default())
            }
            Method::TextDocumentColorPresentation => {
                json!(colors::presentations(parse::<PickedColor>(parameters)?.color))
            }
            _ => return Err((ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
        })
    }

    /// Answers a request about a position. `None` if the file is not a layout, a script or a message file.
    fn at_position<R>(&mut self, at: &TextDocumentPositionParams, answer: impl FnOnce(&Request) -> R) -> Option<R> {
        let path = path_of(&at.text_document.uri)?;
        let file = &File::new(self.workspace.source(&path)?)?;
        self.workspace.sync_projects(Some(&path));
        let workspace = &self.workspace;
        let project = workspace.project_of(&path)?;
        let offset = offset_of(&file.source, at.position);
        Some(answer(&Request { workspace, project, index: &project.index, file, offset }))
    }

    /// As [`Self::at_position`], for a request about a whole document.
    fn in_document<R>(
        &mut self,
        text_document: TextDocumentIdentifier,
        answer: impl FnOnce(&Request) -> R,
    ) -> Option<R> {
        self.at_position(&TextDocumentPositionParams { text_document, position: Position::default() }, answer)
    }
}
