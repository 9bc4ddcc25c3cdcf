//! What `maodian check` reports, for the texts that are being typed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

use maodian_core::{Diagnostic, Diagnostics, Limits, Place, Ui};
use maodian_index::{Checker, FileKind};
use maodian_markup::{Source, parse_xml};
use maodian_vfs::{Memory, PROJECT_FILE};
use serde_json::{Value as Json, json};

use super::file::{File, Spelling, range_of};
use super::mend::Mended;
use super::project::Project;
use super::workspace::Workspace;

/// By URI.
pub(super) type Findings = BTreeMap<String, Vec<Json>>;

/// The malformed files of a project, as they are and as they are checked.
type Mendings = BTreeMap<String, (Rc<Source>, Mended)>;

/// Turns one project's faults into the protocol's diagnostics.
struct Report<'a> {
    workspace: &'a Workspace<'a>,
    root: &'a Path,
    mended: Mendings,
}

impl Workspace<'_> {
    /// Every open file has an entry.
    pub(super) fn findings(&mut self) -> Findings {
        self.prepare(None);
        let mut findings: Findings = self.open.keys().map(|path| (self.uri(path), Vec::new())).collect();
        for root in Vec::from_iter(self.projects.keys().cloned()) {
            let (files, new_ui) = (self.open_files_in(&root), self.new_ui);
            let Some(project) = self.projects.get_mut(&root) else { continue };
            let (malformed, mended) = mend(&files);
            let faults = check(project, &files, &mended, new_ui);
            let report = Report { workspace: self, root: &root, mended };
            for (uri, finding) in malformed.iter().chain(&faults).filter_map(|fault| report.finding(fault)) {
                let list = findings.entry(uri).or_default();
                if !list.contains(&finding) {
                    list.push(finding);
                }
            }
        }
        findings
    }
}

/// The faults in the XML of these files, and what is sound in each file that has some.
fn mend(files: &[File]) -> (Diagnostics, Mendings) {
    let (mut malformed, mut mendings) = (Diagnostics::new(), Mendings::new());
    for file in files.iter().filter(|file| file.spelling == Spelling::Xml) {
        if let Err(faults) = parse_xml(&file.source, Limits::default().nesting) {
            malformed.extend(faults);
            let mended = Some(Mended::of(file.source.text(), &file.outline)).filter(|mended| !mended.text.is_empty());
            mendings.extend(mended.map(|mended| (file.path().to_owned(), (file.source.clone(), mended))));
        }
    }
    (malformed, mendings)
}

fn check(project: &mut Project, open: &[File], mendings: &Mendings, new_ui: &dyn Fn() -> Ui) -> Diagnostics {
    // A byte order mark overrules the encoding that a text declares.
    let marked = |texts: Memory, (path, (_, mended)): (&String, &(_, Mended))| {
        texts.with(path, format!("\u{feff}{}", mended.text))
    };
    let files = project.index.files().clone().with(mendings.iter().fold(Memory::new(), marked));
    if project.index.kind_of(PROJECT_FILE).is_none() {
        // Outside a project, a script may be any other program's, so only the open layouts are checked.
        let layouts = open.iter().filter(|file| project.index.kind_of(file.path()) == Some(FileKind::Layout));
        return layouts.flat_map(|file| Checker::check_layout(&project.index, &files, new_ui, file.path())).collect();
    }
    // Opening or closing a malformed file changes what is checked, and not what the index has.
    let mended: BTreeSet<_> = mendings.keys().cloned().collect();
    let before = std::mem::replace(&mut project.mended, mended);
    if before.symmetric_difference(&project.mended).any(|path| !project.typed_in.contains(path)) {
        project.checker = Checker::new();
    }
    project.typed_in.clear();
    project.checker.check_with_files(&project.index, &files, new_ui)
}

impl Report<'_> {
    /// `None` for a place in a built-in theme.
    fn locate(&self, place: &Place) -> Option<(String, Json)> {
        let range = match self.mended.get(place.source.path()) {
            Some((source, mended)) if place.source.text() == mended.text => {
                range_of(source, &(mended.original(place.span.range().start)..mended.original(place.span.range().end)))
            }
            _ => range_of(&place.source, &place.span.range()),
        };
        Some((self.uri(&self.root.join(place.source.path()))?, range))
    }

    fn uri(&self, path: &Path) -> Option<String> {
        (self.workspace.open.contains_key(path) || path.is_file()).then(|| self.workspace.uri(path))
    }

    fn finding(&self, fault: &Diagnostic) -> Option<(String, Json)> {
        let start =
            || Some((self.uri(&self.root.join(PROJECT_FILE))?, range_of(&Source::new("", String::new()), &(0..0))));
        let (uri, range) = fault.place().map_or_else(start, |place| self.locate(place))?;
        let notes = fault.notes().filter_map(|(place, message)| {
            let (uri, range) = self.locate(place)?;
            Some(json!({ "location": { "uri": uri, "range": range }, "message": message }))
        });
        let finding = json!({
            "range": range,
            "severity": if fault.is_error() { 1 } else { 2 },
            "source": "maodian",
            "message": fault.helps().fold(fault.message().to_owned(), |text, help| format!("{text}\nhelp: {help}")),
            "relatedInformation": notes.collect::<Vec<_>>(),
        });
        Some((uri, finding))
    }
}
