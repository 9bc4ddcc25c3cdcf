//! Reads a layout and all that it imports.

use std::rc::Rc;

use maodian_markup::{Attribute, Diagnostic, Diagnostics, Element, Place, Source, Span, parse_json, parse_xml};
use maodian_value::Text;
use rustc_hash::FxHashSet;

use super::Purpose;
use super::plan::Document;
use super::window::Opening;
use crate::add_on::check_file;
use crate::{Code, Module, Scope, Ui};

pub(super) struct File {
    pub source: Rc<Source>,
    pub root: Element,
    pub module: Rc<Module>,
}

pub(super) enum Unit {
    Fresh(File),
    /// The file was compiled already, for a layout that is open.
    Known(Rc<Document>),
}

/// What to load, and why.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub path: &'a str,
    /// Text to use in place of the file's contents.
    pub text: Option<&'a str>,
    /// Where the path is written.
    pub place: Option<&'a Place>,
    pub purpose: Purpose,
    /// Whether to reuse imports that an open layout has compiled already.
    pub shares_imports: bool,
    pub opening: Option<&'a Opening>,
}

#[derive(Default)]
pub(super) struct Reading {
    /// The files, each after those that it imports.
    pub units: Vec<Unit>,
    pub faults: Diagnostics,
    /// Some file could not be read. Unknown names are then not reported, as that file may define them.
    pub is_incomplete: bool,
}

/// Paths match in any letter case.
pub(super) fn identity(path: &str) -> Text {
    path.to_lowercase().into()
}

/// The file that an attribute names, from the project's root.
pub(super) fn path_in(attribute: &Attribute, file: &File) -> Result<String, Diagnostic> {
    let place = || file.source.place(attribute.value_span);
    let written = attribute.value.as_str();
    let written =
        written.ok_or_else(|| Diagnostic::error(format!("`{}` takes a file's path", attribute.name)).at(place()))?;
    maodian_vfs::resolve(file.module.path(), written)
        .map_err(|error| Diagnostic::error(error.to_string()).at(place()).maybe_help(error.help()))
}

impl Unit {
    /// A file's imports, in reverse order. Faulty ones are left to the compiler to report.
    fn imports(&self) -> Vec<(String, Option<Place>)> {
        match self {
            Self::Known(document) => document.imports.iter().rev().map(|path| (path.to_string(), None)).collect(),
            Self::Fresh(file) => {
                let sources = file
                    .root
                    .children
                    .iter()
                    .rev()
                    .filter(|child| child.name == "Import")
                    .filter_map(|import| import.attribute("src"));
                sources
                    .filter_map(|src| Some((path_in(src, file).ok()?, Some(file.source.place(src.value_span)))))
                    .collect()
            }
        }
    }
}

impl Ui {
    pub(super) fn read_all(&mut self, request: Request, scope: &Scope) -> Reading {
        let mut reading = Reading::default();
        let mut seen = FxHashSet::from_iter([identity(request.path)]);
        let mut stack = Vec::new();
        let mut bytes = 0_usize;
        let mut next = Some(self.read_file(request.path, request.text, request.place, scope).map(Unit::Fresh));
        loop {
            match next.take() {
                Some(Ok(unit)) => {
                    bytes += if let Unit::Fresh(file) = &unit { file.source.text().len() } else { 0 };
                    stack.push((unit.imports(), unit));
                }
                Some(Err(faults)) => {
                    reading.faults.extend(faults);
                    reading.is_incomplete = true;
                }
                None => {}
            }
            let Some((imports, _)) = stack.last_mut() else { return reading };
            let Some((path, place)) = imports.pop() else {
                if let Some((_, unit)) = stack.pop() {
                    reading.units.push(unit);
                }
                continue;
            };
            if !seen.insert(identity(&path)) {
                continue;
            }
            let nesting = self.limits().nesting;
            let most_bytes = self.limits().load_text_bytes;
            let refusal = |message: String| Err(Diagnostic::error(message).maybe_at(place.clone()).into());
            next = Some(match self.open_document(&path, scope).filter(|_| request.shares_imports) {
                Some(document) => Ok(Unit::Known(document)),
                None if stack.len() >= nesting => {
                    refusal(format!("imports nest deeper than the nesting limit of {nesting}"))
                }
                None if bytes > most_bytes => {
                    refusal(format!("the imports hold more than the limit of {most_bytes} bytes of text"))
                }
                None => self.read_file(&path, None, place.as_ref(), scope).map(Unit::Fresh),
            });
        }
    }

    /// An add-on shares no file with the game, since a compiled file's handlers run with that file's globals.
    fn open_document(&self, path: &str, importer: &Scope) -> Option<Rc<Document>> {
        let running = self.layouts_of(importer.add_on()).filter(|layout| layout.0.purpose == Purpose::Open);
        let wanted = identity(path);
        running.flat_map(|layout| &layout.0.documents).find(|document| document.path == wanted).cloned()
    }

    /// Reads and decodes a text file of the project, within the limit on its size.
    pub fn read_source(&mut self, path: &str) -> crate::Result<Rc<Source>> {
        self.read_source_at(path, None).map_err(|fault| crate::Error::in_files(fault.into()))
    }

    pub(crate) fn read_source_at(&mut self, path: &str, place: Option<&Place>) -> Result<Rc<Source>, Diagnostic> {
        let fetched = self.library.fetched.files.get(&identity(path)).filter(|file| !file.case_differs).cloned();
        let file = fetched.map_or_else(|| self.env.read(path, place), Ok)?;
        Source::decode(&self.files().display_path(&file.path), &file.bytes)
    }

    fn read_file(
        &mut self,
        path: &str,
        text: Option<&str>,
        place: Option<&Place>,
        scope: &Scope,
    ) -> Result<File, Diagnostics> {
        check_file(scope, path, place)?;
        let source = match text {
            Some(text) if text.len() > self.limits().file_bytes => {
                let message = format!("`{path}` is larger than the limit of {} bytes", self.limits().file_bytes);
                return Err(Diagnostic::error(message).into());
            }
            Some(text) => Source::new(&self.files().display_path(path), text.into()),
            None => self.read_source_at(path, place)?,
        };
        source.set_file(path);
        let module = Module::new(path.into(), scope.clone());
        let depth = self.limits().nesting;
        let root = match maodian_vfs::extension(path).as_str() {
            "json" => parse_json(&source, depth)?,
            "lua" => {
                let whole = source.place(Span::from(0..source.text().len()));
                let host = self.require_script_host().map_err(|error| error.at(&source.place(Span::default())))?;
                host.layout(self, &Code::new(source.text().into(), whole, module.clone()))?
            }
            _ => match self.library.fetched.trees.remove(&identity(path)).filter(|_| text.is_none()) {
                Some(parsed) => parsed.into(),
                None => parse_xml(&source, depth)?,
            },
        };
        if root.name != "Layout" {
            let fault = Diagnostic::error(format!("a layout's root is `Layout`, not `{}`", root.name));
            return Err(fault.at(source.place(root.span)).help("put it inside <Layout> … </Layout>").into());
        }
        Ok(File { source, root, module })
    }
}
