//! Opening a layout: compile it, build it, resolve its anchors, run its scripts.

use std::rc::Rc;

use maodian_markup::{Diagnostic, Diagnostics, Place};
use maodian_value::{Text, WidgetId};
use rustc_hash::FxHashMap;

use super::build::Afterwards;
use super::compile::{Uses, compile};
use super::plan::{BuildContext, Cost, Document, Item, Script};
use super::read::{Request, Unit};
use super::{Layout, LayoutData, Purpose};
use crate::style::StyleSet;
use crate::tree::ScopeKind;
use crate::{AddOn, Error, ErrorKind, Module, Result, Scope, Ui, did_you_mean};

/// Layouts whose scripts open layouts are stopped at this depth, well before the stack ends.
const DEEPEST_OPENING: usize = 16;

/// A layout that is compiled, but not yet open.
pub(super) struct Prepared {
    pub layout: Layout,
    /// The body of the layout's own file, which is built once and then dropped.
    body: Vec<Item>,
    /// The imports that no open layout has built.
    unbuilt: FxHashMap<Text, Rc<Document>>,
    pub scripts: Vec<Script>,
    pub uses: Uses,
    pub is_incomplete: bool,
}

/// Whether an error in a layout's script is only reported, or makes opening the layout fail.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ScriptErrors {
    Report,
    Fail,
}

impl<'a> Request<'a> {
    pub(super) fn new(path: &'a str, text: Option<&'a str>, purpose: Purpose) -> Self {
        Self { path, text, place: None, purpose, shares_imports: purpose == Purpose::Open, opening: None }
    }
}

impl Ui {
    /// Opens a layout file over what is open, runs its scripts, and returns its first widget. A layout with no
    /// widgets gives one that is never shown and stands for it, or the screen if no other layout is open.
    ///
    /// If the file has errors, they are all returned and nothing is opened. Warnings and scripts' errors are
    /// [reported](Self::take_diagnostics).
    pub fn open(&mut self, path: &str) -> Result<WidgetId> {
        self.open_request(Request::new(path, None, Purpose::Open))
    }

    /// As [`open`](Self::open), but a script's error also fails it: the error is returned, and the layout is closed.
    pub fn open_or_fail(&mut self, path: &str) -> Result<WidgetId> {
        self.open_nested(Request::new(path, None, Purpose::Open), ScriptErrors::Fail)
    }

    /// As [`open`](Self::open), with `text` in place of the file. The path's extension gives its format.
    pub fn open_text(&mut self, path: &str, text: &str) -> Result<WidgetId> {
        self.open_request(Request::new(path, Some(text), Purpose::Open))
    }

    /// Opens as much of a layout as can be built, with no scripts or handlers, and returns all that
    /// [`check`](Self::check) would find. It is for editors.
    pub fn preview(&mut self, path: &str, text: &str) -> (Option<Layout>, Diagnostics) {
        self.examine(Request::new(path, Some(text), Purpose::Preview))
    }

    pub(super) fn open_request(&mut self, request: Request) -> Result<WidgetId> {
        self.open_nested(request, ScriptErrors::Report)
    }

    pub(super) fn open_nested(&mut self, request: Request, errors: ScriptErrors) -> Result<WidgetId> {
        if self.library.opening.len() >= DEEPEST_OPENING {
            let message = format!("layouts open each other deeper than the limit of {DEEPEST_OPENING}");
            return Err(Error::of(ErrorKind::Limit, message, None));
        }
        self.library.opening.push(normal_path(request.path).into());
        let opened = self.open_now(request, errors);
        self.library.opening.pop();
        self.announce_loaded();
        opened
    }

    fn open_now(&mut self, request: Request, errors: ScriptErrors) -> Result<WidgetId> {
        self.merge_data();
        let mut faults = Diagnostics::new();
        let data = self.data("");
        let Some(mut prepared) = self.prepare(request, &mut faults) else { return Err(Error::in_files(faults)) };
        let first = self.install(&mut prepared, &mut faults);
        // When a layout is opened to run, a fault in its code is reported as that code runs, and doesn't stop the rest.
        if faults.has_errors() || self.library.reloading.is_running() {
            faults.extend(self.syntax_faults(&prepared.uses));
        }
        if faults.has_errors() {
            self.close(&prepared.layout);
            return Err(Error::in_files(in_file_order(faults)));
        }
        self.env.diagnostics.extend(faults);
        let first = first.map_or_else(|| self.create_placeholder(&prepared.layout), Ok);
        prepared.layout.0.first.set(first.as_ref().ok().copied());
        let first = first
            .and_then(|first| self.run_scripts(&prepared, errors).map(|()| first))
            .inspect_err(|_| self.close(&prepared.layout))?;
        prepared.layout.scope().0.is_loading.set(false);
        self.note_opened(&prepared.layout, &data);
        Ok(first)
    }

    fn run_scripts(&mut self, prepared: &Prepared, errors: ScriptErrors) -> Result {
        self.refresh_bindings();
        self.deliver_notices();
        for script in &prepared.scripts {
            let result = match script {
                _ if !self.library.layouts.contains(&prepared.layout) => break,
                Script::Code(code) => self.require_script_host().and_then(|host| host.run(self, code)),
                Script::Function(function) => function.call(self, &[]).map(drop),
            };
            match (&mut self.library.reloading.failures, result) {
                (_, Err(error)) if errors == ScriptErrors::Fail => return Err(error),
                (Some(failures), Err(error)) => failures.extend(Diagnostics::from(error)),
                (_, result) => _ = self.report_failure(result),
            }
        }
        Ok(())
    }

    /// Gives `None` if there is nothing that can be built.
    pub(super) fn prepare(&mut self, request: Request, faults: &mut Diagnostics) -> Option<Prepared> {
        self.load_built_in_theme();
        self.load_languages_once();
        let scope = request.opening.cloned().unwrap_or_default().new_scope();
        scope.0.is_loading.set(true);
        let shared_before = self.library.shared.len();
        let prepared = self.prepare_in(request, &scope, faults);
        if request.purpose != Purpose::Open {
            // A Lua layout runs even to be checked or previewed, but must leave nothing running.
            let loaded = self.library.shared.split_off(shared_before.min(self.library.shared.len()));
            self.end_shared_modules(loaded);
        }
        if prepared.is_none() {
            self.end_scope(&scope);
        }
        prepared
    }

    fn prepare_in(&mut self, request: Request, scope: &Scope, faults: &mut Diagnostics) -> Option<Prepared> {
        let path = maodian_vfs::resolve("", request.path)
            .map_err(|error| {
                faults.push(
                    Diagnostic::error(error.to_string()).maybe_at(request.place.cloned()).maybe_help(error.help()),
                )
            })
            .ok()?;
        let reading = self.read_all(Request { path: &path, ..request }, scope);
        let (module, root_place): (Rc<Module>, Place) = match reading.units.last() {
            Some(Unit::Fresh(file)) => (file.module.clone(), file.source.place(file.root.span)),
            _ => {
                faults.extend(reading.faults);
                return None;
            }
        };
        let mut compiled = compile(self, reading, request.purpose);
        faults.extend(compiled.faults);
        let fresh = || compiled.documents.iter().filter(|(_, is_new)| *is_new).map(|(document, _)| document);
        let cost = fresh().fold(Cost::default(), |cost, document| cost.beside(document.cost));
        if let Err(error) = self.check_cost(cost, Some(&root_place)) {
            faults.extend(Diagnostics::from(error));
            return None;
        }
        let unbuilt = fresh().rev().skip(1).map(|document| (document.path.clone(), document.clone())).collect();

        let own = compiled.documents.last_mut().and_then(|(document, _)| Rc::get_mut(document));
        let body = own.map(|document| std::mem::take(&mut document.body)).unwrap_or_default();
        let documents: Vec<_> = compiled.documents.into_iter().map(|(document, _)| document).collect();
        let mut styles = StyleSet::default();
        for document in documents.iter() {
            styles.merge(&document.styles);
        }
        if !compiled.is_incomplete {
            faults.extend(self.unknown_styles(&documents, &styles, scope.add_on()));
            faults.extend(self.unknown_palette_entries(&compiled.uses, &styles));
        }
        self.reserve_widgets(
            scope.add_on().map_or(cost.elements, |add_on| cost.elements.min(add_on.sandbox().widgets)),
        );
        let unsaved = request.text.map(|_| root_place.source);
        let opened_by = self.library.opening.iter().nth_back(1).cloned();
        let layout = Layout(Rc::new(LayoutData {
            purpose: request.purpose,
            module,
            documents,
            styles,
            unsaved,
            opened_by,
            opening: request.opening.cloned().unwrap_or_default(),
            first: Default::default(),
            stack_entry: Default::default(),
            top_widgets: Default::default(),
        }));
        Some(Prepared {
            layout,
            body,
            unbuilt,
            scripts: compiled.scripts,
            uses: compiled.uses,
            is_incomplete: compiled.is_incomplete,
        })
    }

    pub(super) fn check_cost(&self, cost: Cost, place: Option<&Place>) -> Result {
        let limits = self.limits();
        let message = if cost.elements > limits.load_elements {
            format!("this expands to more than the limit of {} elements", limits.load_elements)
        } else if cost.text_bytes > limits.load_text_bytes {
            format!("this expands to more than the limit of {} bytes of text", limits.load_text_bytes)
        } else if cost.depth > limits.nesting {
            format!("this nests deeper than the nesting limit of {}, counting components", limits.nesting)
        } else {
            return Ok(());
        };
        Err(Error::of(ErrorKind::Limit, message, None).maybe_at(place))
    }

    fn unknown_styles(&self, documents: &[Rc<Document>], own: &StyleSet, add_on: Option<&AddOn>) -> Vec<Diagnostic> {
        let uses = documents.iter().flat_map(|document| &document.style_uses);
        let unknown =
            uses.filter(|(name, _)| self.style_sets(Some(own), add_on).all(|set| !set.named.contains_key(name)));
        let known = || self.style_sets(Some(own), add_on).flat_map(|set| set.named.keys()).map(Text::as_str);
        let explain = |(name, place): &(Text, Place)| {
            Diagnostic::error(format!("there is no style `{name}`"))
                .at(place.clone())
                .maybe_help(did_you_mean(name, known()))
        };
        unknown.take(Diagnostics::LIMIT).map(explain).collect()
    }

    fn unknown_palette_entries(&self, uses: &Uses, own: &StyleSet) -> Vec<Diagnostic> {
        let known =
            || self.palettes().chain(&own.palettes).flat_map(|palette| &palette.entries).map(|(name, _)| name.as_str());
        let unknown = uses.palette_entries.iter().filter(|(name, _)| known().all(|known| known != *name));
        let explain = |(name, place): (&Text, &Place)| {
            Diagnostic::warning(format!("no palette has `{name}`"))
                .at(place.clone())
                .maybe_help(did_you_mean(name, known()))
        };
        unknown.take(Diagnostics::LIMIT).map(explain).collect()
    }

    /// The styles and palettes of a theme. A widget type's theme comes as `text`, and may use later types' styles.
    pub(crate) fn compile_styles(
        &mut self,
        path: &str,
        text: Option<&str>,
        place: Option<&Place>,
    ) -> (StyleSet, Diagnostics) {
        let scope = Scope::new(ScopeKind::Layout, None);
        let path = normal_path(path);
        let reading = self.read_all(Request { place, ..Request::new(&path, text, Purpose::Check) }, &scope);
        let mut compiled = compile(self, reading, Purpose::Check);
        self.end_scope(&scope);
        let mut styles = StyleSet::default();
        let documents = compiled.documents.into_iter().map(|(document, _)| document);
        let documents: Vec<_> = documents.inspect(|document| styles.merge(&document.styles)).collect();
        if text.is_none() && !compiled.is_incomplete {
            compiled.faults.extend(self.unknown_styles(&documents, &styles, None));
        }
        if !compiled.is_incomplete {
            compiled.faults.extend(self.unknown_palette_entries(&compiled.uses, &styles));
        }
        (styles, compiled.faults)
    }

    /// Builds a layout's widgets and puts them on the screen. Returns the first of its own file.
    pub(super) fn install(&mut self, prepared: &mut Prepared, faults: &mut Diagnostics) -> Option<WidgetId> {
        let earlier = self.link_anchors();
        self.env.diagnostics.extend(earlier);
        self.library.layouts.push(prepared.layout.clone());
        if !prepared.layout.styles().palettes.is_empty() {
            self.refresh_palette();
        }
        let body = std::mem::take(&mut prepared.body);
        let context = BuildContext::of(prepared.layout.scope());
        // Discard what is reported while a faulty layout is built: it only repeats the faults, without their places.
        let earlier_diagnostics = faults.has_errors().then(|| self.take_diagnostics());
        let (built, timelines) = self.checking_timelines(|ui| {
            ui.building(|ui| ui.build_body(&body, Afterwards::Dropped, &mut prepared.unbuilt, &context))
        });
        drop(body);
        prepared.layout.0.top_widgets.replace(self.top_widgets(&prepared.layout));
        if let Some(earlier) = earlier_diagnostics {
            self.env.diagnostics = earlier;
        }
        let links = self.link_anchors();
        if built.is_ok() && !prepared.is_incomplete {
            faults.extend(links);
            faults.extend(timelines);
        }
        match built {
            Ok(first) => first,
            Err(error) => {
                faults.extend(Diagnostics::from(error));
                None
            }
        }
    }

    fn build_body(
        &mut self,
        body: &[Item],
        afterwards: Afterwards,
        unbuilt: &mut FxHashMap<Text, Rc<Document>>,
        context: &BuildContext,
    ) -> Result<Option<WidgetId>> {
        let mut own = None;
        let mut imported = None;
        for item in body {
            match item {
                Item::Widget(plan) => {
                    let widget = self.build(plan, context, afterwards)?;
                    self.adopt(self.screen_of(&context.scope), widget)?;
                    own = own.or(Some(widget));
                }
                Item::Import(path) => {
                    if let Some(document) = unbuilt.remove(path) {
                        imported = imported.or(self.build_body(&document.body, Afterwards::Kept, unbuilt, context)?);
                    }
                }
                Item::Attachment(attach) => {
                    let screen = self.index(self.screen_of(&context.scope))?;
                    attach(self, screen, context);
                }
            }
        }
        Ok(own.or(imported))
    }
}

fn normal_path(path: &str) -> String {
    maodian_vfs::resolve("", path).unwrap_or_else(|_| path.into())
}

/// Faults are found pass by pass, but read best from the top of each file down.
pub(super) fn in_file_order(faults: Diagnostics) -> Diagnostics {
    let mut faults: Vec<_> = faults.into_iter().collect();
    faults.sort_by_cached_key(|fault| {
        fault.place().map_or((true, String::new(), 0), |place| (false, place.source.path().into(), place.span.start))
    });
    faults.into_iter().collect()
}
