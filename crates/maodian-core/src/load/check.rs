//! Finds every fault in a layout or a project, and runs no script or handler.

use maodian_markup::{Diagnostic, Diagnostics, Place};
use maodian_value::Text;
use rustc_hash::FxHashSet;

use super::check_assets::{NamedAssets, Variants, language_font_faults};
use super::compile::Uses;
use super::open::in_file_order;
use super::read::{Request, identity};
use super::{Layout, Purpose};
use crate::tree::{ROOT, ScopeKind};
use crate::{Code, Module, Scope, Ui, did_you_mean};

impl Ui {
    /// Every fault in a layout and what it imports: also in scripts' syntax, unused components, images, fonts
    /// and messages, and in the theme that it is drawn with.
    pub fn check(&mut self, path: &str) -> Diagnostics {
        let mut faults = self.check_request(Request::new(path, None, Purpose::Check));
        if let Some(theme) = self.styles.theme_file.clone() {
            faults.extend(self.check_request(Request::new(&theme, None, Purpose::Check)));
        }
        faults
    }

    /// As [`check`](Self::check), with `text` in place of the file.
    pub fn check_text(&mut self, path: &str, text: &str) -> Diagnostics {
        self.check_request(Request::new(path, Some(text), Purpose::Check))
    }

    fn check_request(&mut self, request: Request) -> Diagnostics {
        // Any other layout is opened over the entry, and may use its styles and ids.
        let entry = self.library.project.entry.clone();
        let needs_entry = self.layouts().next().is_none()
            && identity(&entry) != identity(request.path)
            && self.files().exists(maodian_vfs::PROJECT_FILE);
        let entry = needs_entry.then(|| self.examine(Request::new(&entry, None, Purpose::Check)).0).flatten();
        let (layout, faults) = self.examine(request);
        for layout in layout.iter().chain(&entry) {
            self.close(layout);
        }
        faults
    }

    /// The faults of `maodian.toml`, and of the widget types, the theme and the fonts that the project starts with.
    pub fn check_settings(&mut self) -> Diagnostics {
        let (project, mut faults) = self.read_project();
        faults.extend(self.describe_types(&project.widgets));
        faults.extend(self.check_type_scripts(&project));
        if let Some(theme) = project.theme.as_deref().filter(|theme| !maodian_vfs::extension(theme).is_empty()) {
            faults.extend(
                self.read_theme(theme, project.theme_place.as_ref()).err().into_iter().flat_map(Diagnostics::from),
            );
        }
        faults.extend(
            project.fonts.iter().flat_map(|(path, place)| self.assets_ctx().check_font_file(path, Some(place))),
        );
        faults.extend(language_font_faults(&mut self.assets_ctx()));
        faults
    }

    /// Reads the project's messages again, uses them from now on, and returns their faults.
    pub fn check_messages(&mut self) -> Diagnostics {
        let (messages, faults) = self.read_languages();
        self.use_messages(messages);
        faults
    }

    /// The faults of the project's entry. It is left open, with no scripts or handlers, so that other layouts can be
    /// [checked over it](Self::check_over_open); [close](Self::close) it after them.
    pub fn check_entry(&mut self) -> (Option<Layout>, Diagnostics) {
        let (project, _) = self.read_project();
        self.examine(Request {
            place: project.entry_place.as_ref(),
            ..Request::new(&project.entry, None, Purpose::Check)
        })
    }

    /// The faults of a layout and what it imports, as if it were opened over the layouts that are open now.
    pub fn check_over_open(&mut self, path: &str) -> Diagnostics {
        let (layout, faults) = self.examine(Request::new(path, None, Purpose::Check));
        for layout in layout.iter() {
            self.close(layout);
        }
        faults
    }

    /// The first fault in a script's syntax.
    pub fn check_script(&mut self, path: &str) -> Option<Diagnostic> {
        let source = match self.read_source_at(path, None) {
            Ok(source) => source,
            Err(fault) => return Some(fault),
        };
        let module = Module::new(path.into(), Scope::new(ScopeKind::Layout, None));
        let code = Code::new(source.text().into(), source.place(0..source.text().len()), module);
        self.script_host()?.check(&code).err()
    }

    /// Every fault in the project: its settings, messages and theme, every layout, and the syntax of every script.
    ///
    /// The `Checker` of the crate `maodian-index` also finds names in scripts that refer to nothing.
    pub fn check_project(&mut self) -> Diagnostics {
        let mut faults = self.check_settings();
        faults.extend(self.read_languages().1);
        let (entry, found) = self.check_entry();
        faults.extend(found);
        let paths =
            self.files().walk().map_err(|error| faults.push(Diagnostic::error(error.to_string()))).unwrap_or_default();
        let mut layouts = Vec::new();
        for path in paths {
            match self.sort_file(&path) {
                Ok(true) => layouts.push(path),
                Ok(false) => {}
                Err(fault) => faults.push(fault),
            }
        }
        faults.extend(self.check_layouts(&layouts, entry.as_ref()));
        for entry in entry.iter() {
            self.close(entry);
        }
        in_file_order(faults)
    }

    /// A file that another imports is checked there, where it has all that it may use.
    fn check_layouts(&mut self, paths: &[String], entry: Option<&Layout>) -> Vec<Diagnostic> {
        let mut covered: FxHashSet<Text> =
            entry.iter().flat_map(|entry| &entry.0.documents).map(|document| document.path.clone()).collect();
        let mut results = Vec::new();
        for path in paths {
            if covered.contains(&identity(path)) {
                continue;
            }
            let (layout, faults) = self.examine(Request::new(path, None, Purpose::Check));
            if let Some(layout) = layout {
                covered.extend(layout.0.documents.iter().rev().skip(1).map(|document| document.path.clone()));
                self.close(&layout);
            }
            results.push((identity(path), faults));
        }
        results.into_iter().filter(|(path, _)| !covered.contains(path)).flat_map(|(_, faults)| faults).collect()
    }

    /// Whether a file is a layout, rather than an atlas, a font's descriptor or data. A script's syntax is checked.
    fn sort_file(&mut self, path: &str) -> Result<bool, Diagnostic> {
        let marks: &[&str] = match maodian_vfs::extension(path).as_str() {
            "xml" => &["<Layout"],
            "json" => &["\"Layout\""],
            "lua" => &["return Layout"],
            _ => return Ok(false),
        };
        let source = self.read_source_at(path, None)?;
        let is_script = marks == ["return Layout"];
        let is_layout = if is_script {
            source.text().lines().any(|line| line.starts_with(marks[0]))
        } else {
            source.text().contains(marks[0])
        };
        if is_script && !is_layout {
            self.check_script(path).map_or(Ok(()), Err)?;
        }
        Ok(is_layout)
    }

    /// Opens a layout even if it has faults, and returns them with all that was reported meanwhile.
    pub(super) fn examine(&mut self, request: Request) -> (Option<Layout>, Diagnostics) {
        self.load_all_built_in_themes();
        self.load_languages_once();
        let earlier = self.take_diagnostics();
        let mut faults = Diagnostics::new();
        let layout = self.prepare(request, &mut faults).map(|mut prepared| {
            self.install(&mut prepared, &mut faults);
            let mut named = std::mem::take(&mut prepared.uses.assets);
            self.note_bound_assets(&prepared.layout, &mut named);
            faults.extend(self.syntax_faults(&prepared.uses));
            let variants = if request.text.is_some() { Variants::Present } else { Variants::All };
            faults.extend(named.faults(&mut self.assets_ctx(), variants));
            faults.extend(self.missing_messages(&prepared.uses));
            if !prepared.is_incomplete {
                let known: Vec<_> = faults.iter().filter_map(|fault| Some(fault.place()?.span)).collect();
                faults.extend(
                    missing_targets(&prepared.uses)
                        .filter(|fault| fault.place().is_none_or(|place| !known.contains(&place.span))),
                );
            }
            prepared.layout
        });
        // Missing messages have been reported already, with more detail.
        let reported = std::mem::replace(&mut self.env.diagnostics, earlier);
        faults.extend(reported.into_iter().filter(|fault| !fault.message().starts_with("no message")));
        (layout, in_file_order(faults))
    }

    pub(super) fn syntax_faults(&self, uses: &Uses) -> Vec<Diagnostic> {
        let Some(host) = self.script_host() else { return Vec::new() };
        uses.codes.iter().filter_map(|code| host.check(code).err()).collect()
    }

    /// Notes the assets that bindings name. Those given through parameters are known only once the widgets exist.
    fn note_bound_assets(&self, layout: &Layout, named: &mut NamedAssets) {
        for ix in self.tree.subtree(ROOT).filter(|ix| self.tree[*ix].scope.layout() == layout.scope()) {
            for (key, value) in &self.tree[ix].locals.0 {
                if let Some(info) = self.info_of(ix, *key).filter(|info| NamedAssets::may_be_in(info.kind, value))
                    && let Some(formula) = self.formula_of(ix, *key)
                {
                    named.note_bound(info.kind, value, formula);
                }
            }
        }
    }

    fn missing_messages(&self, uses: &Uses) -> Vec<Diagnostic> {
        let messages = &self.data.messages;
        let explain = |(name, place): &(Text, Place)| {
            let lacking = messages.missing_in(name);
            let fault = if lacking.len() == messages.languages().count() {
                let help = if lacking.is_empty() {
                    Some("messages are in `languages/TAG.ftl`; to show an at sign, write `@@`".into())
                } else {
                    did_you_mean(name, messages.closest_name(name))
                };
                Diagnostic::error(format!("there is no message `{name}`")).maybe_help(help)
            } else if lacking.is_empty() {
                return None;
            } else {
                Diagnostic::warning(format!("the message `{name}` is missing in `{}`", lacking.join("`, `")))
            };
            Some(fault.at(place.clone()))
        };
        uses.messages.iter().filter_map(explain).take(Diagnostics::LIMIT).collect()
    }
}

/// A component may be meant for a layout that has the id, so these are warnings.
fn missing_targets(uses: &Uses) -> impl Iterator<Item = Diagnostic> {
    uses.targets.iter().filter(|(path, _)| !path.contains(':')).filter_map(|(path, place)| {
        let id = path.split('/').next().filter(|id| !uses.ids.contains(*id))?;
        let help = did_you_mean(id, uses.ids.iter().map(Text::as_str));
        Some(Diagnostic::warning(format!("no widget has the id `{id}`")).at(place.clone()).maybe_help(help))
    })
}
