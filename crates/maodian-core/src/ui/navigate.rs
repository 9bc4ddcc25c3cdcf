//! Walking the tree as a layout wrote it: the parts of composite widgets are left out.

use maodian_markup::Place;
use maodian_value::WidgetId;

use crate::tree::{Flags, Ix, NONE, ROOT, chain};
use crate::{Error, ErrorKind, Result, Ui};

impl Ui {
    #[inline]
    pub(crate) fn index(&self, widget: WidgetId) -> Result<Ix> {
        self.tree.index(widget).ok_or_else(|| self.dead_handle(widget))
    }

    #[cold]
    fn dead_handle(&self, widget: WidgetId) -> Error {
        if self.tree.has_issued(widget) {
            return Error::of(ErrorKind::Removed, "the widget has been removed", None);
        }
        let help = "a widget's handle only works in the UI that it came from";
        Error::of(ErrorKind::Removed, "the widget is not one of this UI's", Some(help.into()))
    }

    /// Fails, and says why, if the widget has been removed or belongs to another UI.
    pub fn check_alive(&self, widget: WidgetId) -> Result {
        self.index(widget).map(drop)
    }

    /// The screen, which is the parent of every top-level widget.
    pub fn root(&self) -> WidgetId {
        self.tree.id(ROOT)
    }

    /// Whether the widget is one of this UI's, and has not been removed.
    #[inline]
    pub fn is_alive(&self, widget: WidgetId) -> bool {
        self.tree.index(widget).is_some()
    }

    /// Whether the widget is on the screen's tree, and neither it nor an ancestor is hidden.
    pub fn is_shown(&self, widget: WidgetId) -> bool {
        self.tree.index(widget).is_some_and(|ix| self.tree[ix].is(Flags::SHOWN))
    }

    /// Whether `widget` is `ancestor`, or a descendant or part of it.
    pub fn is_within(&self, widget: WidgetId, ancestor: WidgetId) -> bool {
        self.tree.index(widget).zip(self.tree.index(ancestor)).is_some_and(|(ix, above)| self.tree.is_within(ix, above))
    }

    /// The name of the widget's type.
    pub fn type_name(&self, widget: WidgetId) -> Option<&str> {
        Some(self.widget_type_of(widget)?.name())
    }

    /// Where a layout wrote the widget.
    pub fn place_of(&self, widget: WidgetId) -> Option<&Place> {
        self.tree[self.tree.index(widget)?].place.as_ref()
    }

    /// The widget's parent; for a part, the widget that it is a part of.
    pub fn parent(&self, widget: WidgetId) -> Option<WidgetId> {
        let parent = self.tree[self.tree.index(widget)?].parent;
        (parent != NONE).then(|| self.tree.id(self.tree.owner(parent)))
    }

    /// The widget's children, in tree order. That includes those inside its parts, but not the parts themselves.
    pub fn children(&self, widget: WidgetId) -> impl Iterator<Item = WidgetId> + '_ {
        let holder = self.tree.index(widget).map(|ix| self.tree.holder(ix));
        // A list keeps each of its rows in a part.
        let step = |at: Ix, holder: Ix| self.tree.following(at, holder, at == holder || self.tree[at].is(Flags::PART));
        let children = holder.into_iter().flat_map(move |holder| chain(holder, move |at| step(at, holder)).skip(1));
        children.filter(|child| !self.tree[*child].is(Flags::PART)).map(|child| self.tree.id(child))
    }

    /// The widget's descendants, in tree order.
    pub fn descendants(&self, widget: WidgetId) -> impl Iterator<Item = WidgetId> + '_ {
        let below = self.tree.index(widget).into_iter().flat_map(|ix| self.tree.subtree(ix).skip(1));
        below.filter(|ix| !self.tree[*ix].is(Flags::PART)).map(|ix| self.tree.id(ix))
    }

    /// The sibling after the widget.
    pub fn next_sibling(&self, widget: WidgetId) -> Option<WidgetId> {
        self.sibling(widget, |ix| self.tree[ix].next)
    }

    /// The sibling before the widget.
    pub fn previous_sibling(&self, widget: WidgetId) -> Option<WidgetId> {
        self.sibling(widget, |ix| self.tree[ix].previous)
    }

    fn sibling(&self, widget: WidgetId, step: impl Fn(Ix) -> Ix) -> Option<WidgetId> {
        let mut siblings = chain(self.tree.index(widget)?, step).skip(1);
        siblings.find(|ix| !self.tree[*ix].is(Flags::PART)).map(|ix| self.tree.id(ix))
    }

    /// The parts and children that lie directly in a widget, for a tool that needs the tree as it is built.
    pub fn parts_and_children(&self, widget: WidgetId) -> impl Iterator<Item = WidgetId> + '_ {
        self.tree.index(widget).into_iter().flat_map(|ix| self.tree.children(ix)).map(|ix| self.tree.id(ix))
    }

    /// Its name, if it is a part of a composite widget.
    pub fn part_name(&self, widget: WidgetId) -> Option<&str> {
        self.tree[self.tree.index(widget)?].extra.as_ref()?.part.as_deref()
    }

    /// A composite widget's first part of this name.
    pub fn part(&self, owner: WidgetId, name: &str) -> Option<WidgetId> {
        let root = self.tree.index(owner)?;
        let is_part = |ix: Ix| self.tree[ix].is(Flags::PART);
        let mut walk = chain(root, |at| self.tree.following(at, root, at == root || is_part(at))).skip(1);
        walk.find(|ix| self.tree[*ix].extra.as_ref().is_some_and(|extra| extra.part.as_deref() == Some(name)))
            .map(|ix| self.tree.id(ix))
    }
}
