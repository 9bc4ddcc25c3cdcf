//! What the client and the server tell each other that they can do.

use gen_lsp_types::{
    CompletionOptions, DidChangeWatchedFilesRegistrationOptions, FileOperationFilter, FileOperationOptions,
    FileOperationPattern, FileOperationRegistrationOptions, FileSystemWatcher, GlobPattern, InitializeResult,
    LspNotificationMethod, PositionEncodingKind, Registration, RegistrationParams, RenameOptions, ServerCapabilities,
    ServerInfo, TextDocumentSyncKind, TextDocumentSyncOptions, WorkspaceOptions,
};
use serde_json::{Value as Json, json};

const COMPLETION_TRIGGERS: &str = "<\"'@.:/#{";

/// The client's capabilities that the server uses.
#[derive(Default)]
pub(super) struct ClientFeatures {
    pub has_snippets: bool,
    /// Whether the client can be asked to report files that change on disk.
    pub can_watch_files: bool,
    /// Whether an edit may move files.
    pub can_move_files: bool,
}

impl ClientFeatures {
    /// Reads the parameters of `initialize`. They are not parsed as a whole, so that a malformed capability that the
    /// server doesn't use can't stop it from starting.
    pub(super) fn of(parameters: &Json) -> Self {
        let completion = &parameters["capabilities"]["textDocument"]["completion"];
        let workspace = &parameters["capabilities"]["workspace"];
        let operations = workspace["workspaceEdit"]["resourceOperations"].as_array();
        Self {
            has_snippets: completion["completionItem"]["snippetSupport"] == true,
            can_watch_files: workspace["didChangeWatchedFiles"]["dynamicRegistration"] == true,
            can_move_files: operations.is_some_and(|operations| operations.contains(&json!("rename"))),
        }
    }
}

pub(super) fn initialize_result() -> InitializeResult {
    let pattern = FileOperationPattern { glob: "**".into(), ..Default::default() };
    let any_file = FileOperationRegistrationOptions {
        filters: vec![FileOperationFilter { scheme: Some("file".into()), pattern }],
    };
    let file_operations =
        FileOperationOptions { will_rename: Some(any_file.clone()), did_rename: Some(any_file), ..Default::default() };
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Full),
        save: Some(true.into()),
        ..Default::default()
    };
    let triggers = COMPLETION_TRIGGERS.chars().map(String::from).collect();
    let capabilities = ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::UTF16),
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions { trigger_characters: Some(triggers), ..Default::default() }),
        hover_provider: Some(true.into()),
        definition_provider: Some(true.into()),
        references_provider: Some(true.into()),
        rename_provider: Some(RenameOptions { prepare_provider: Some(true), ..Default::default() }.into()),
        color_provider: Some(true.into()),
        workspace: Some(WorkspaceOptions { file_operations: Some(file_operations), ..Default::default() }),
        ..Default::default()
    };
    let server_info = ServerInfo { name: "maodian".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
    InitializeResult { capabilities, server_info: Some(server_info) }
}

/// Asks the client to report each file that changes on disk, so that the index need not look for changes.
pub(super) fn watch_all_files() -> RegistrationParams {
    let method = LspNotificationMethod::WorkspaceDidChangeWatchedFiles.as_str();
    let watcher = FileSystemWatcher { glob_pattern: GlobPattern::Pattern("**/*".into()), kind: None };
    let options = DidChangeWatchedFilesRegistrationOptions { watchers: vec![watcher] };
    let registration =
        Registration { id: method.into(), method: method.into(), register_options: Some(json!(options)) };
    RegistrationParams { registrations: vec![registration] }
}
