//! What `maodian check` reports, for the texts that are being typed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

use gen_lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, Location, Range};
use maodian_core::{Diagnostic, Diagnostics, Limits, Place, Ui};
use maodian_index::{Checker, FileKind};
use maodian_markup::{Source, parse_xml};
use maodian_vfs::{Memory, PROJECT_FILE};

use super::file::{File, Spelling, range_of};
use super::project::Project;
use super::repair::Repaired;
use super::workspace::Workspace;

pub(super) type DiagnosticsByUri = BTreeMap<String, Vec<gen_lsp_types::Diagnostic>>;

/// Each malformed file of a project, by path: its text, and the repaired text that is checked in its place.
type Repairs = BTreeMap<String, (Rc<Source>, Repaired)>;

/// Turns one project's faults into the protocol's diagnostics.
struct Report<'a> {
    workspace: &'a Workspace<'a>,
    root: &'a Path,
    repaired: Repairs,
}

impl Workspace<'_> {
    /// The diagnostics of all projects. Every open file has an entry, which may be empty.
    pub(super) fn diagnostics(&mut self) -> DiagnosticsByUri {
        self.sync_projects(None);
        let mut by_uri: DiagnosticsByUri = self.open.keys().map(|path| (self.uri(path), Vec::new())).collect();
        for root in Vec::from_iter(self.projects.keys().cloned()) {
            let files = self.open_files_in(&root);
            let new_ui = self.new_ui;
            let Some(project) = self.projects.get_mut(&root) else { continue };
            let (malformed, repaired) = repair(&files);
            let faults = check(project, &files, &repaired, new_ui);
            let report = Report { workspace: self, root: &root, repaired };
            for (uri, diagnostic) in malformed.iter().chain(&faults).filter_map(|fault| report.convert(fault)) {
                let list = by_uri.entry(uri).or_default();
                if !list.contains(&diagnostic) {
                    list.push(diagnostic);
                }
            }
        }
        by_uri
    }
}

/// The XML syntax errors in these files, and a repaired text for each file that has any.
fn repair(files: &[File]) -> (Diagnostics, Repairs) {
    let mut malformed = Diagnostics::new();
    let mut repairs = Repairs::new();
    for file in files.iter().filter(|file| file.spelling == Spelling::Xml) {
        if let Err(faults) = parse_xml(&file.source, Limits::default().nesting) {
            malformed.extend(faults);
            let repaired =
                Some(Repaired::of(file.source.text(), &file.outline)).filter(|repaired| !repaired.text.is_empty());
            if let Some(repaired) = repaired {
                repairs.insert(file.path().to_owned(), (file.source.clone(), repaired));
            }
        }
    }
    (malformed, repairs)
}

fn check(project: &mut Project, open: &[File], repairs: &Repairs, new_ui: &dyn Fn() -> Ui) -> Diagnostics {
    // A byte order mark overrules the encoding that a text declares.
    let marked = |texts: Memory, (path, (_, repaired)): (&String, &(_, Repaired))| {
        texts.with(path, format!("\u{feff}{}", repaired.text))
    };
    let files = project.index.files().clone().with(repairs.iter().fold(Memory::new(), marked));
    if project.index.kind_of(PROJECT_FILE).is_none() {
        // Outside a project, a script may be any other program's, so only the open layouts are checked.
        let layouts = open.iter().filter(|file| project.index.kind_of(file.path()) == Some(FileKind::Layout));
        return layouts.flat_map(|file| Checker::check_layout(&project.index, &files, new_ui, file.path())).collect();
    }
    // Opening or closing a malformed file swaps the text that is checked. The index sees no change in that, so the
    // checker has to start again.
    let repaired: BTreeSet<_> = repairs.keys().cloned().collect();
    let before = std::mem::replace(&mut project.repaired, repaired);
    if before.symmetric_difference(&project.repaired).any(|path| !project.edited.contains(path)) {
        project.checker = Checker::new();
    }
    project.edited.clear();
    project.checker.check_with_files(&project.index, &files, new_ui)
}

impl Report<'_> {
    /// `None` for a place in a built-in theme.
    fn locate(&self, place: &Place) -> Option<(String, Range)> {
        let range = match self.repaired.get(place.source.path()) {
            Some((source, repaired)) if place.source.text() == repaired.text => range_of(
                source,
                &(repaired.original(place.span.range().start)..repaired.original(place.span.range().end)),
            ),
            _ => range_of(&place.source, &place.span.range()),
        };
        Some((self.uri(&self.root.join(place.source.path()))?, range))
    }

    fn uri(&self, path: &Path) -> Option<String> {
        (self.workspace.open.contains_key(path) || path.is_file()).then(|| self.workspace.uri(path))
    }

    fn convert(&self, fault: &Diagnostic) -> Option<(String, gen_lsp_types::Diagnostic)> {
        let (uri, range) = match fault.place() {
            Some(place) => self.locate(place)?,
            None => (self.uri(&self.root.join(PROJECT_FILE))?, Range::default()),
        };
        let notes = fault.notes().filter_map(|(place, message)| {
            let (uri, range) = self.locate(place)?;
            Some(DiagnosticRelatedInformation {
                location: Location { uri: uri.into(), range },
                message: message.to_owned(),
            })
        });
        let message = fault.helps().fold(fault.message().to_owned(), |text, help| format!("{text}\nhelp: {help}"));
        let diagnostic = gen_lsp_types::Diagnostic {
            range,
            severity: Some(if fault.is_error() { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning }),
            source: Some("maodian".into()),
            message: message.into(),
            related_information: Some(notes.collect()),
            ..Default::default()
        };
        Some((uri, diagnostic))
    }
}
