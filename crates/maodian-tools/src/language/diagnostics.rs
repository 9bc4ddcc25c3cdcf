//! What `maodian check` reports, for the texts that are being typed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

use maodian_core::{Diagnostic, Diagnostics, Place, Ui};
use maodian_markup::{Source, parse_xml};
use maodian_vfs::PROJECT_FILE;
use serde_json::{Value as Json, json};

use super::file::{File, Spelling, range_of};
use super::mend::Mended;
use super::workspace::{Workspace, overlaid, root_of};

/// By URI.
pub(super) type Findings = BTreeMap<String, Vec<Json>>;

struct Check<'a> {
    workspace: &'a Workspace<'a>,
    root: &'a Path,
    /// The malformed files, as they are and as they are checked.
    mended: BTreeMap<String, (Rc<Source>, Mended)>,
}

impl Workspace<'_> {
    /// Every open file has an entry.
    pub(super) fn findings(&self) -> Findings {
        let mut findings: Findings = self.open.keys().map(|path| (self.uri(path), Vec::new())).collect();
        for root in self.open.keys().map(|path| root_of(path)).collect::<BTreeSet<_>>() {
            Check { workspace: self, root, mended: BTreeMap::new() }.run(&mut findings);
        }
        findings
    }
}

impl Check<'_> {
    fn run(mut self, findings: &mut Findings) {
        let (mut ui, sources) = ((self.workspace.new_ui)(), self.workspace.sources_in(self.root));
        let files: Vec<_> = sources.iter().cloned().filter_map(File::new).collect();
        let mut malformed = Diagnostics::new();
        for file in files.iter().filter(|file| file.spelling == Spelling::Xml) {
            if let Err(faults) = parse_xml(&file.source, ui.limits().nesting) {
                malformed.extend(faults);
                let mended = Mended::of(file.source.text(), &file.outline);
                let mended = Some(mended).filter(|mended| !mended.text.is_empty());
                self.mended.extend(mended.map(|mended| (file.path().to_owned(), (file.source.clone(), mended))));
            }
        }
        let texts = sources.iter().map(|source| {
            (source.path(), self.mended.get(source.path()).map_or(source.text(), |(_, mended)| &mended.text))
        });
        let loaded = ui.load_project(overlaid(self.root, texts));
        let mut faults = loaded.err().map(Diagnostics::from).unwrap_or_default();
        faults.extend(ui.take_diagnostics());
        if ui.files().exists(PROJECT_FILE) {
            faults.extend(ui.check_project());
        } else {
            files.iter().for_each(|file| faults.extend(check_alone(&mut ui, file)));
        }
        for fault in malformed.iter().chain(faults.iter()) {
            let Some((uri, finding)) = self.finding(fault) else { continue };
            let list = findings.entry(uri).or_default();
            if !list.contains(&finding) {
                list.push(finding);
            }
        }
    }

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

/// Outside a project, a script may be any other program's, so only layouts are checked.
fn check_alone(ui: &mut Ui, file: &File) -> Diagnostics {
    let is_layout = match file.spelling {
        Spelling::Xml | Spelling::Json => true,
        Spelling::Lua => file.is_lua_layout(),
        Spelling::Fluent => false,
    };
    if is_layout { ui.check(file.path()) } else { Diagnostics::new() }
}
