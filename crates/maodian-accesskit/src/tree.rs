//! Walks the widgets that are shown, and tells what differs from the last walk.

use accesskit::{Node, NodeId, Role, TreeId, TreeInfo, TreeUpdate};
use maodian_core::{Ui, WidgetId};
use rustc_hash::FxHashMap;

use crate::node::describe;
use crate::node_id;
use crate::role::{is_menu_item, is_named_by_content, role_of};

/// What a screen reader has been told of a UI. Start a new one whenever it asks for the initial tree.
pub struct Description {
    title: String,
    known: FxHashMap<NodeId, Node>,
}

/// The nodes of one walk.
struct Walk<'a> {
    ui: &'a mut Ui,
    nodes: FxHashMap<NodeId, Node>,
    focus: Option<NodeId>,
}

impl Description {
    /// For a window with this title, of which nothing has been told yet.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), known: FxHashMap::default() }
    }

    /// The nodes that are new or have changed. It visits every shown widget, so call it only while a screen reader
    /// listens, after [`Ui::update`]. What a modal widget keeps from the player is left out.
    pub fn update(&mut self, ui: &mut Ui) -> TreeUpdate {
        let (screen, mut window) = (ui.root(), Node::new(Role::Window));
        let (root, mut walk) = (node_id(screen), Walk { ui, nodes: FxHashMap::default(), focus: None });
        window.set_label(self.title.as_str());
        window.set_children(walk.inside(screen, false));
        walk.nodes.insert(root, window);

        let changed = walk.nodes.iter().filter(|(id, node)| self.known.get(id) != Some(node));
        let nodes = changed.map(|(id, node)| (*id, node.clone())).collect();
        let tree = self.known.is_empty().then(|| TreeInfo {
            toolkit_name: Some("Maodian".into()),
            toolkit_version: Some(env!("CARGO_PKG_VERSION").into()),
            ..TreeInfo::new(root)
        });
        self.known = walk.nodes;
        TreeUpdate { nodes, tree, tree_id: TreeId::ROOT, focus: walk.focus.unwrap_or(root) }
    }
}

impl Walk<'_> {
    /// `is_named` says that an ancestor's name holds the labels here.
    fn inside(&mut self, parent: WidgetId, is_named: bool) -> Vec<NodeId> {
        let shown: Vec<_> = self.ui.parts_and_children(parent).filter(|widget| self.ui.is_shown(*widget)).collect();
        shown.into_iter().flat_map(|widget| self.visit(widget, is_named)).collect()
    }

    /// Gives the widget's node or, if it needs none, those inside it.
    fn visit(&mut self, widget: WidgetId, is_named: bool) -> Vec<NodeId> {
        let role = role_of(self.ui, widget).filter(|role| !(is_named && *role == Role::Label));
        let role = role.filter(|_| !self.ui.is_behind_modal(widget));
        let Some(mut node) = role.and_then(|role| describe(self.ui, widget, role)) else {
            return self.inside(widget, is_named);
        };
        if self.has_focus(widget, &node) {
            self.focus = Some(node_id(widget));
        }
        node.set_children(self.inside(widget, is_named_by_content(node.role())));
        self.nodes.insert(node_id(widget), node);
        vec![node_id(widget)]
    }

    /// In a list, a menu or a strip of tabs, the entry that the keys are on stands for the widget that has the focus.
    fn has_focus(&self, widget: WidgetId, node: &Node) -> bool {
        let (ui, Some(focused)) = (&*self.ui, self.ui.focused()) else { return false };
        let is_entry = is_menu_item(node.role())
            || matches!(node.role(), Role::Tab | Role::ListBoxOption | Role::TreeItem | Role::Row);
        let marker = if ui.part_name(widget) == Some("row") { "current" } else { "selected" };
        let is_ours = ui.parent(widget) == Some(focused) || is_menu_item(node.role()) && ui.is_within(widget, focused);
        widget == focused || is_entry && is_ours && ui.has_state(widget, marker)
    }
}
