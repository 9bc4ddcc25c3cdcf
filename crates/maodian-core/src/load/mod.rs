//! From files to widgets: reading, compiling to plans, building, and the layouts that are open.

mod build;
mod check;
mod check_assets;
mod close;
mod compile;
mod fetch;
mod later;
mod open;
mod options;
mod part_children;
mod plan;
mod project;
mod read;
mod reload;
mod rows;
pub(crate) mod schema;
mod shared;
mod stack;
mod type_scripts;
mod window;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use maodian_markup::{ProjectFile, Source};
use maodian_value::{Text, WidgetId};

pub use self::options::OpenOptions;
pub(crate) use self::part_children::{PartContent, PartState};
use self::plan::{Component, Document};
pub use self::rows::Template;
pub(crate) use self::rows::TemplateRole;
use crate::style::StyleSet;
use crate::tree::{Ix, OpenLayouts};
use crate::{AddOn, Module, Scope, Ui};

#[derive(Default)]
pub(crate) struct Library {
    /// Oldest first.
    pub layouts: Vec<Layout>,
    /// Closed layouts whose widgets are still leaving, and need their styles and palettes.
    pub fading: Vec<Layout>,
    /// The script modules that belong to no layout.
    shared: Vec<Rc<Module>>,
    /// Whether any layout is on the navigation stack.
    has_stack: bool,
    /// A layout may have lost its last widget while it couldn't be closed.
    pub may_have_emptied: bool,
    pub project: ProjectFile,
    /// Whether a project was loaded, so that `maodian.toml` applies.
    has_project: bool,
    pub reloading: reload::Reloading,
    /// The layouts that are being opened, each by a script of the one before.
    opening: Vec<Text>,
    pub later: later::LaterOpenings,
    /// What a job has read for the layout that is being opened.
    fetched: fetch::Fetched,
    /// How many builds are in progress.
    building: usize,
    /// Whether a part may be waiting for the children that a `<Part>` gives it.
    has_parts_to_fill: bool,
    /// [`Data::text_bytes`](crate::data::Data::text_bytes) when the present build began.
    text_at_start: usize,
}

impl Library {
    /// A path, with or without its extension, is tried before a bare name, which layouts in several folders may share.
    pub(crate) fn layout_named(&self, name: &str, asker: Option<&AddOn>) -> Option<&Layout> {
        let has_path = |layout: &&Layout| layout.path() == name || without_extension(layout.path()) == name;
        // An add-on's path must not win over the name of one of the game's layouts.
        let owners_first = [true, false]
            .into_iter()
            .map(|is_own| self.visible_to(asker).filter(move |layout| (layout.add_on() == asker) == is_own));
        let named = owners_first
            .map(|mut layouts| layouts.clone().find(has_path).or_else(|| layouts.find(|layout| layout.name() == name)));
        named.flatten().next()
    }

    /// The styles of `scope`'s layout, if that is open or fading.
    pub(crate) fn styles_of(&self, scope: &Scope) -> Option<&StyleSet> {
        let scope = scope.layout();
        self.fading.iter().chain(&self.layouts).rfind(|layout| layout.scope() == scope).map(Layout::styles)
    }

    /// The layouts in which ids are looked for: an add-on's own, or the game's and then those of all add-ons.
    pub(crate) fn visible_to(&self, asker: Option<&AddOn>) -> impl Iterator<Item = &Layout> + Clone {
        let own = self.layouts.iter().filter(move |layout| layout.add_on() == asker);
        own.chain(self.layouts.iter().filter(move |layout| asker.is_none() && layout.add_on().is_some()))
    }
}

impl OpenLayouts for Library {
    fn scope_for(&self, name: &str, asker: Option<&AddOn>) -> Option<&Scope> {
        self.layout_named(name, asker).map(Layout::scope)
    }

    fn find_in_any(&self, id: &str, asker: Option<&AddOn>) -> Option<Ix> {
        self.visible_to(asker).find_map(|layout| layout.scope().widget(id))
    }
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
    /// For an editor to show: with no scripts or handlers, and even if it has faults.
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
    /// Its imports, each after its own imports, and then its own file.
    documents: Vec<Rc<Document>>,
    /// The styles of all its documents.
    styles: StyleSet,
    /// It stays open while any of these is alive. There are none until it is built.
    top_widgets: RefCell<Vec<WidgetId>>,
    /// The text that it was opened from, if that was given in place of its file.
    unsaved: Option<Rc<Source>>,
    /// The layout whose script opened it while loading.
    opened_by: Option<Text>,
    opening: window::Opening,
    /// The widget that opening it returned.
    first: Cell<Option<WidgetId>>,
    stack_entry: stack::StackEntry,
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

    /// Its file's name without folder or extension: the `bag` of `bag:first`. Where open layouts in two
    /// folders have one name, `shop/bag:first` tells them apart.
    pub fn name(&self) -> &str {
        without_extension(self.path().rsplit('/').next().unwrap_or_default())
    }

    /// The scope that holds its ids.
    pub fn scope(&self) -> &Scope {
        self.0.module.scope()
    }

    /// The module that holds its scripts' globals.
    pub fn module(&self) -> &Rc<Module> {
        &self.0.module
    }

    /// The add-on that it belongs to, unless it is the game's.
    pub fn add_on(&self) -> Option<&AddOn> {
        self.scope().add_on()
    }

    pub(crate) fn styles(&self) -> &StyleSet {
        &self.0.styles
    }

    /// Whether it is open only to be checked, and so must leave other layouts as they are.
    pub(crate) fn is_only_checked(&self) -> bool {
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

    /// The open layouts of an add-on, or with `None` the game's own, oldest first.
    pub fn layouts_of(&self, add_on: Option<&AddOn>) -> impl Iterator<Item = &Layout> {
        self.layouts().filter(move |layout| layout.add_on() == add_on)
    }

    /// The open layout that `scope` is, or is inside.
    pub fn layout_of(&self, scope: &Scope) -> Option<&Layout> {
        let scope = scope.layout();
        self.library.layouts.iter().rfind(|layout| layout.scope() == scope)
    }

    /// The layout's widgets that are children of the screen, in tree order.
    pub fn top_widgets(&self, layout: &Layout) -> Vec<WidgetId> {
        let screen = self.tree.index(self.screen_of(layout.scope()));
        let children = screen.into_iter().flat_map(|screen| self.tree.children(screen));
        let own = children.filter(|ix| self.tree[*ix].scope.layout() == layout.scope());
        own.map(|ix| self.tree.id(ix)).collect()
    }

    /// What goes before the colon in the ids of `scope`'s layout: its name, or as much of its path as tells it from the
    /// other open layouts.
    pub(crate) fn layout_name(&self, scope: &Scope) -> Option<&str> {
        let layout = self.layout_of(scope)?;
        let others = || self.layouts().filter(|other| other.path() != layout.path());
        let stem = without_extension(layout.path());
        Some(if others().all(|other| other.name() != layout.name()) {
            layout.name()
        } else if others().all(|other| without_extension(other.path()) != stem) {
            stem
        } else {
            layout.path()
        })
    }

    /// A component of `scope`'s layout, or else of any open one that has the same owner.
    fn component(&self, scope: &Scope, name: &str) -> Option<&Rc<Component>> {
        let others = self.layouts_of(scope.add_on());
        self.layout_of(scope).into_iter().chain(others).find_map(|layout| layout.component(name))
    }

    pub(crate) fn has_component(&self, scope: &Scope, name: &str) -> bool {
        self.layout_of(scope).is_some_and(|layout| layout.component(name).is_some())
    }

    /// The names of the components of the open layouts.
    pub fn component_names(&self) -> impl Iterator<Item = &str> {
        self.layouts()
            .flat_map(|layout| &layout.0.documents)
            .flat_map(|document| document.components.keys())
            .map(Text::as_str)
    }
}
