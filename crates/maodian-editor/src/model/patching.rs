//! Follows an edit by writing the changed attributes to the live widgets, in place of loading the layout again.
//!
//! That is done only where it gives what loading would. Anything that loading checks or wires up, such as a binding, a
//! file's path or an anchor's target, is left to loading.

use maodian::props::COMMON;
use maodian::{Affects, DerivedSize, Kind, Origin, PropertyInfo, Storage, Target, Value, WidgetId};
use maodian_document::{AttributeChange, Document, Node, NodeId};
use rustc_hash::FxHashMap;

use super::preview::{Preview, component_root};

/// These set the same two values, so the order in which they are written matters.
const SIZES: [&str; 3] = ["size", "width", "height"];
/// Common properties that loading checks, that decide what is shown or in which order, or that widgets write themselves.
const LOADED: [&str; 13] = [
    "id",
    "style",
    "transition",
    "visible",
    "page",
    "pages",
    "layer",
    "popup",
    "z",
    "modal",
    "remember",
    "focusable",
    "autofocus",
];
/// A widget's own code may keep state when it hears of a change. For these properties it only passes the text on.
const CAPTIONS: [&str; 3] = ["text", "title", "placeholder"];

/// For each attribute that a widget may not have right: what was written when the widget last had it right.
type Outdated<'a> = FxHashMap<(NodeId, &'a str), Option<&'a str>>;

impl Preview {
    /// Notes an attribute that a draft has overwritten, so that the next patch takes it from the document again.
    pub(crate) fn note_drafted(&mut self, node: NodeId, name: &str) {
        self.drafted.push((node, name.to_owned()));
    }

    /// The attributes that have changed since the widgets were up to date. `None` if more than attributes has.
    pub(crate) fn changes_in<'a>(&self, document: &'a Document) -> Option<&'a [AttributeChange]> {
        document.changes_since(self.revision?)
    }

    /// Brings the widgets up to date with the document, and gives the elements that changed. With `None`, it has to be
    /// loaded again.
    pub(crate) fn patch(&mut self, document: &Document) -> Option<Vec<NodeId>> {
        let changes = self.changes_in(document)?;
        self.revision = None;
        let drafted = std::mem::take(&mut self.drafted);
        let mut outdated = Outdated::default();
        for change in changes {
            outdated.entry((change.node, &change.name)).or_insert(change.before.as_deref());
        }
        for (node, name) in &drafted {
            outdated.entry((*node, name)).or_insert(document.get(*node, name));
        }
        let count = self.ui.stats().widgets;
        for ((node, name), before) in &outdated {
            self.patch_attribute(document.node(*node)?, name, *before)?;
        }
        // A list that was resized has other rows.
        self.ui.rect(self.ui.root());
        if self.ui.stats().widgets != count {
            self.match_elements();
        }
        self.revision = Some(document.revision());
        Some(outdated.into_keys().map(|(node, _)| node).collect())
    }

    fn patch_attribute(&mut self, node: Node<'_>, name: &str, before: Option<&str>) -> Option<()> {
        let widgets = self.copies(node.id());
        let first = *widgets.first()?;
        if is_shared_with_others(node) || widgets.iter().any(|widget| self.is_from_template(*widget)) {
            return None;
        }
        let ty = self.ui.widget_type_of(first)?;
        let kind = ty.all_properties().find(|info| info.name == name).filter(|info| is_plain(info))?.kind;
        let now = node.get(name);
        if dependencies(kind, before)? != dependencies(kind, now)? {
            return None;
        }
        let names: &[&str] = if SIZES.contains(&name) { &SIZES } else { &[name] };
        let written: Vec<_> = node.attributes().filter(|(name, _)| names.contains(name)).collect();
        let is_instance = ty.name() != node.name() || self.ui.component_names().any(|known| known == node.name());
        // An instance falls back on its component's value, which the widget doesn't keep, and notes whether it is sized.
        let needs_component = now.is_none() || before.is_none() && SIZES.contains(&name);
        let is_parameter = || self.ui.parameter_names(first).iter().any(|it| *it == name.replace('-', "_").as_str());
        if is_instance && (needs_component || is_parameter()) || !written.iter().all(|(_, text)| is_literal(text)) {
            return None;
        }
        for widget in widgets {
            if !is_instance && (now.is_none() || SIZES.contains(&name)) {
                self.ui.set(widget, names[0], Value::Nil).ok()?;
            }
            for (name, text) in &written {
                self.ui.set(widget, *name, *text).ok()?;
            }
            // A transition or a timeline would go on from the old value.
            if names.iter().any(|name| matches!(self.ui.origin(widget, *name), Some(Origin::Animation))) {
                return None;
            }
        }
        Some(())
    }

    /// Whether a widget was built from a template, from which more may be built that wouldn't have the patch.
    fn is_from_template(&self, widget: WidgetId) -> bool {
        let ui = &self.ui;
        std::iter::successors(ui.parent(widget), |outer| ui.parent(*outer)).any(|outer| {
            let builds_rows = ui.widget_type_of(outer).is_some_and(|ty| ty.has_templates() || ty.name() == "Table");
            builds_rows || self.frames.contains(&outer)
        })
    }
}

/// Whether an element's attributes are not simply those of its widgets. Instances override a component's root, and a
/// part's children are built again when its owner's state changes.
fn is_shared_with_others(node: Node<'_>) -> bool {
    let is_root = |outer: Node<'_>| outer.name() == "Component" && (outer == node || component_root(outer) == node);
    node.parent().is_none() || node.outwards().any(|outer| is_root(outer) || outer.name() == "Part")
}

/// Whether writing a property has the same effect as starting with its value.
fn is_plain(info: &PropertyInfo) -> bool {
    let name = &*info.name;
    if COMMON.iter().any(|common| common.key == info.key) {
        return !LOADED.contains(&name);
    }
    let is_stored = !info.storage.intersects(Storage::READ_ONLY | Storage::ITEMS | Storage::PER_ITEM);
    is_stored && (!info.affects.contains(Affects::NOTIFY) && !info.affects.is_empty() || CAPTIONS.contains(&name))
}

/// Whether a layout would take this text as it stands: it has no binding, no message and no escape for either.
fn is_literal(text: &str) -> bool {
    !text.starts_with('@') && !text.contains(['{', '}'])
}

/// The other widgets, fonts and icons that a value names. `None` if it is bound, invalid or a file.
fn dependencies(kind: Kind, text: Option<&str>) -> Option<Vec<String>> {
    let Some(text) = text else { return Some(Vec::new()) };
    let value = kind.parse(text).ok().filter(|_| is_literal(text))?;
    let named = |target: &Target| matches!(target, Target::Widget(_)).then(|| target.name().to_owned());
    let of_part = |(position, part): (usize, &Value)| match part {
        Value::Edge(edge) => named(&edge.target),
        Value::Target(target) => named(target),
        Value::DerivedSize(size) => Some(match DerivedSize::clone(size) {
            DerivedSize::Of { target, axis, .. } => format!("{position} {} {axis:?}", target.name()),
            other => format!("{position} {other}"),
        }),
        _ => matches!(kind, Kind::Font | Kind::Markup | Kind::Icon | Kind::Id).then(|| text.to_owned()),
    };
    let parts = value.as_list().unwrap_or(std::slice::from_ref(&value));
    // A file's path is written from its layout's folder, and `set` would take it from the project's root.
    let is_file = matches!(value, Value::Path(_));
    (!is_file).then(|| parts.iter().enumerate().filter_map(of_part).collect())
}
