//! Finds the layouts, modules and ids that a script names, and that can't be there when it runs.
//!
//! These are warnings, since the game may mount more files or make more widgets.

use std::rc::Rc;

use maodian_core::did_you_mean;
use maodian_markup::{Diagnostic, Source};

use crate::SymbolKind;
use crate::excerpt::{HOLE, fits};
use crate::facts::{FileKind, Holder, Literal, Role, Sink, Start};
use crate::index::{FileId, Index};
use crate::indexed::Key;
use crate::paths::{file_name, module_files, without_extension};
use crate::resolve::Site;

pub(super) struct Found {
    pub faults: Vec<Diagnostic>,
    /// Whether they depend on the ids of files outside this one's layouts.
    pub looks_far: bool,
}

pub(super) fn check(index: &Index, file: FileId) -> Found {
    let mut found = Found { faults: Vec::new(), looks_far: false };
    let indexed = index.file(file);
    let mut shown: Option<Rc<Source>> = None;
    let strings = indexed.facts.strings.iter().filter(|it| !it.is_probe && !it.text.has_holes());
    for string in strings.filter(|_| indexed.facts.kind != FileKind::Settings) {
        let Holder::Sink(Sink { role, .. }) = &string.holder else { continue };
        let fault = match role {
            Role::RootFile => missing_layout(index, string.text.text()),
            Role::Module => missing_module(index, string.text.text()),
            Role::Id(Start::Script) => missing_id(index, file, string, &mut found.looks_far),
            _ => None,
        };
        if let Some(fault) = fault {
            let as_shown = || Source::new(&index.files().display_path(&indexed.path), indexed.source.text().to_owned());
            let source = shown.get_or_insert_with(as_shown);
            source.set_file(&indexed.path);
            found.faults.push(fault.at(source.place(string.text.span())));
        }
    }
    found
}

fn missing_layout(index: &Index, written: &str) -> Option<Diagnostic> {
    let path = match maodian_vfs::resolve("", written) {
        Ok(path) => path,
        Err(error) => return Some(Diagnostic::warning(error.to_string()).maybe_help(error.help())),
    };
    if index.id_of(&path).is_some() {
        return None;
    }
    let error = index.files().read_at_most(&path, 0).err().filter(|error| error.is_not_found())?;
    let namesake = index.layouts_named(without_extension(file_name(&path))).next();
    let help =
        namesake.map(|file| format!("did you mean `{}`? A script's paths start at the root", index.file(file).path));
    Some(Diagnostic::warning(format!("there is no layout `{path}`")).maybe_help(help.or(error.help())))
}

fn missing_module(index: &Index, name: &str) -> Option<Diagnostic> {
    let paths = module_files(name);
    let first =
        paths.first().filter(|_| !paths.iter().any(|it| index.id_of(it).is_some() || index.files().exists(it)))?;
    let help = index.files().read_at_most(first, 0).err().and_then(|error| error.help());
    Some(Diagnostic::warning(format!("there is no module `{name}`: the project has no `{first}`")).maybe_help(help))
}

fn missing_id(index: &Index, file: FileId, string: &Literal, looks_far: &mut bool) -> Option<Diagnostic> {
    let path = string.text.text();
    let site = Site { file, node: string.node };
    let find = |path: &str| index.find_scoped(SymbolKind::Id, site, &Start::Script, path).definitions;
    let found = find(path);
    if found.is_empty() || found.iter().any(|(home, _)| *home != file) || path.contains([':', '/']) {
        *looks_far = true;
    }
    if !found.is_empty() {
        return None;
    }
    let (layout, steps) = path.split_once(':').map_or((None, path), |(layout, steps)| (Some(layout), steps));
    let files: Vec<_> = match layout {
        Some(name) => index.layouts_named(name).flat_map(|layout| index.closure(layout)).collect(),
        // Another layout may use this file's components without importing it, and then their code runs there.
        None if index.is_loose(file) || has_components(index, file) => index.existing().map(|(file, _)| file).collect(),
        None => index.family(file).iter().copied().collect(),
    };
    if let Some(name) = layout.filter(|_| files.is_empty()) {
        return Some(Diagnostic::warning(format!("no layout is named `{name}`")));
    }
    // Any step may be an id that is computed, or one that a script gives.
    let ids =
        || files.iter().flat_map(|file| &index.file(*file).facts.definitions).filter(|it| it.kind == SymbolKind::Id);
    let is_unknown = |step: &&str| {
        let is_computed = ids().any(|id| id.name.contains(HOLE) && fits(&id.name, step));
        let is_anywhere = || index.files_with(&Key::Defines(SymbolKind::Id, (*step).into())).next().is_some();
        let is_inner = !steps.starts_with(step) || layout.is_none() && has_components(index, file);
        let is_near = || layout.is_some() && ids().any(|id| id.name == *step && id.node.is_none());
        !(is_computed || is_near() || is_inner && is_anywhere())
    };
    let first = steps.split('/').next().unwrap_or_default();
    let has_first = !find(&path[..path.len() - steps.len() + first.len()]).is_empty();
    let step = steps.split('/').skip(usize::from(has_first)).find(is_unknown)?;
    let mut others = index.definitions_anywhere(SymbolKind::Id, step).into_iter();
    let elsewhere = others
        .find(|(home, id)| index.scope_of(*home, id).is_none() && index.file(*home).facts.kind == FileKind::Layout);
    let help = match elsewhere {
        Some((home, _)) => {
            let name = without_extension(file_name(&index.file(home).path));
            Some(format!("another layout has it: write `{name}:{step}`"))
        }
        None => did_you_mean(step, ids().map(|id| id.name.as_str()).filter(|id| *id != step && !id.contains(HOLE))),
    };
    Some(Diagnostic::warning(format!("no widget has the id `{step}`")).maybe_help(help))
}

fn has_components(index: &Index, file: FileId) -> bool {
    let defines_one = |file: FileId| index.file(file).facts.elements.iter().any(|element| element.name == "Component");
    defines_one(file)
        || index.includers_of(file).any(|host| index.file(file).facts.kind == FileKind::Script && defines_one(host))
}
