//! From files to widgets: reading, compiling to plans, building, and the layouts that are open.

mod build;
mod check;
mod check_assets;
mod compile;
mod open;
mod plan;
mod project;
mod read;
mod reload;
mod rows;
pub(crate) mod schema;

use std::rc::Rc;

use maodian_markup::{ProjectFile, Source};
use maodian_value::{Text, WidgetId};

use self::plan::{Component, Document};
pub use self::rows::Template;
pub(crate) use self::rows::TemplateRole;
use crate::style::StyleSet;
use crate::tree::{Flags, NONE};
use crate::{Module, Scope, Ui};

#[derive(Default)]
pub(crate) struct Library {
    /// Oldest first.
    pub layouts: Vec<Layout>,
    pub may_have_emptied: bool,
    pub project: ProjectFile,
    /// Whether `maodian.toml` is heeded.
    has_project: bool,
    pub reloading: reload::Reloading,
    /// The layouts that are being opened, each by a script of the one before.
    opening: Vec<Text>,
    /// How many are being built.
    building: usize,
    /// [`Data::text_bytes`](crate::data::Data::text_bytes) when the present build began.
    text_at_start: usize,
}

impl Library {
    pub(crate) fn is_building(&self) -> bool {
        self.building > 0
    }
}

/// Why a layout is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    Open,
    /// To be looked at: with no scripts or handlers, and whatever its faults.
    Preview,
    /// To find its faults, and be closed at once.
    Check,
}

/// One opening of a layout file. Clones are the same layout.
#[derive(Clone)]
pub struct Layout(Rc<LayoutData>);

struct LayoutData {
    purpose: Purpose,
    module: Rc<Module>,
    /// What it imports, each after its own imports, and last itself.
    documents: Vec<Rc<Document>>,
    /// Of all its documents.
    styles: StyleSet,
    has_widgets: bool,
    /// The text that stood in for its file.
    unsaved: Option<Rc<Source>>,
    /// The layout whose script opened it while loading.
    opened_by: Option<Text>,
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Layout {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Layout({:?})", self.path())
    }
}

fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

impl Layout {
    /// Its file, from the project's root.
    pub fn path(&self) -> &str {
        self.0.module.path()
    }

    /// Its file's name without folder or extension: the `bag` of `bag:first`.
    pub fn name(&self) -> &str {
        without_extension(self.path().rsplit('/').next().unwrap_or_default())
    }

    /// Where its ids are.
    pub fn scope(&self) -> &Scope {
        self.0.module.scope()
    }

    /// Where its scripts' globals are.
    pub fn module(&self) -> &Rc<Module> {
        &self.0.module
    }

    pub(crate) fn styles(&self) -> &StyleSet {
        &self.0.styles
    }

    /// Whether it is open only to be checked, and so must leave other layouts as they are.
    pub(crate) fn is_trial(&self) -> bool {
        self.0.purpose == Purpose::Check
    }

    fn component(&self, name: &str) -> Option<&Rc<Component>> {
        self.0.documents.iter().rev().find_map(|document| document.components.get(name))
    }
}

impl Ui {
    /// The open layouts, oldest first.
    pub fn layouts(&self) -> impl Iterator<Item = &Layout> {
        self.library.layouts.iter()
    }

    /// The open layout that `scope` is, or is inside.
    #[doc(hidden)]
    pub fn layout_of(&self, scope: &Scope) -> Option<&Layout> {
        let scope = scope.layout();
        self.library.layouts.iter().rfind(|layout| layout.scope() == scope)
    }

    /// The layout's widgets that are children of the screen, in tree order.
    #[doc(hidden)]
    pub fn top_widgets(&self, layout: &Layout) -> Vec<WidgetId> {
        let own = self.tree.children(crate::tree::ROOT).filter(|ix| self.tree[*ix].scope.layout() == layout.scope());
        own.map(|ix| self.tree.id(ix)).collect()
    }

    /// Removes a layout's widgets, wherever they are, and ends its timers and its listeners for messages.
    ///
    /// Any layout but the oldest also closes when its last widget is removed.
    pub fn close(&mut self, layout: &Layout) {
        if !self.library.layouts.contains(layout) {
            return;
        }
        self.library.layouts.retain(|open| open != layout);
        self.dismantle(layout);
        self.deliver_notices();
    }

    fn dismantle(&mut self, layout: &Layout) {
        self.remove_members(layout.scope());
        self.forget_layout(layout, false);
    }

    fn remove_members(&mut self, scope: &Scope) {
        let is_ours = |ix| ix != NONE && self.tree[ix].scope.layout() == scope;
        let mut tops = self.tree.live();
        tops.retain(|ix| is_ours(*ix) && !self.tree[*ix].is(Flags::PART) && !is_ours(self.tree[*ix].parent));
        for widget in tops.into_iter().map(|ix| self.tree.id(ix)).collect::<Vec<_>>() {
            self.discard(widget);
        }
    }

    /// Removes a widget that may be gone already.
    fn discard(&mut self, widget: WidgetId) {
        _ = self.remove(widget);
    }

    fn forget_layout(&mut self, layout: &Layout, lets_timers_finish: bool) {
        self.timers.forget(layout.scope(), lets_timers_finish);
        self.messages.forget(layout.scope());
        self.end_animations_in(layout.scope());
        self.end_observers_in(layout.scope());
        self.end_handlers_in(layout.scope());
        if !layout.styles().palettes.is_empty() {
            self.refresh_palette();
        }
        self.forget_unused_styles();
    }

    pub(crate) fn close_emptied_layouts(&mut self) {
        if self.library.is_building() || !std::mem::take(&mut self.library.may_have_emptied) {
            return;
        }
        let is_emptied = |layout: &mut Layout| layout.0.has_widgets && layout.scope().0.members.get() == 0;
        let from = self.library.layouts.len().min(1);
        for layout in self.library.layouts.extract_if(from.., is_emptied).collect::<Vec<_>>() {
            self.forget_layout(&layout, true);
        }
    }

    pub(crate) fn layout_name(&self, scope: &Scope) -> Option<&str> {
        self.layout_of(scope).map(Layout::name)
    }

    pub(crate) fn layout_named(&self, name: &str) -> Option<&Layout> {
        self.layouts().find(|layout| layout.name() == name || without_extension(layout.path()) == name)
    }

    /// A component of `scope`'s layout, or else of any open one.
    fn component(&self, scope: &Scope, name: &str) -> Option<&Rc<Component>> {
        self.layout_of(scope).into_iter().chain(self.layouts()).find_map(|layout| layout.component(name))
    }

    pub(crate) fn has_component(&self, scope: &Scope, name: &str) -> bool {
        self.layout_of(scope).is_some_and(|layout| layout.component(name).is_some())
    }

    /// The names of the components of the open layouts.
    #[doc(hidden)]
    pub fn component_names(&self) -> impl Iterator<Item = &str> {
        self.layouts()
            .flat_map(|layout| &layout.0.documents)
            .flat_map(|document| document.components.keys())
            .map(Text::as_str)
    }
}
