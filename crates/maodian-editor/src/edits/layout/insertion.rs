//! New widgets.

use maodian::{FlowLayout, Rect, Target, Vec2};
use maodian_document::{Node, NodeId};

use super::anchors::Placement;
use crate::context::Context;
use crate::model::fault::{Fault, Result};

const CONTAINERS: [&str; 6] = ["Layout", "Panel", "Dialog", "ScrollView", "Tab", "Component"];
/// What a new widget starts with, so that there is something to see and take hold of.
const STARTERS: &[(&str, &str)] = &[
    ("Panel", r##"<Panel size="240 160" background="#ffffff14"/>"##),
    ("Image", r#"<Image size="64 64"/>"#),
    ("Label", r#"<Label text="Label"/>"#),
    ("Button", r#"<Button size="120 40" text="Button"/>"#),
    ("CheckBox", r#"<CheckBox text="Check box"/>"#),
    ("Radio", r#"<Radio text="Choice"/>"#),
    ("Dialog", r#"<Dialog size="420 260" title="Dialog"/>"#),
    ("Edit", r#"<Edit width="200"/>"#),
    ("RichText", r#"<RichText markup="[b]Rich[/b] text"/>"#),
    ("RichEdit", r#"<RichEdit size="240 96"/>"#),
    ("ScrollView", r##"<ScrollView size="240 160" background="#ffffff14"/>"##),
    ("List", "<List size=\"200 160\" count=\"20\">\n\t<Label height=\"28\" text=\"Row {index}\"/>\n</List>"),
    ("Tree", "<Tree size=\"200 160\">\n\t<Label text=\"{item.text}\"/>\n</Tree>"),
    (
        "Table",
        "<Table size=\"320 180\" count=\"20\">\n\t<Column title=\"Number\" field=\"item\" width=\"100\"/>\n\t<Column title=\"Name\">\n\t\t<Label text=\"Row {item}\"/>\n\t</Column>\n</Table>",
    ),
    ("Column", r#"<Column title="Column"/>"#),
    ("Toasts", r#"<Toasts min-size="240 40"/>"#),
    ("Slider", r#"<Slider width="200" value="50"/>"#),
    ("Progress", r#"<Progress width="200" value="50"/>"#),
    ("Spinner", r#"<Spinner width="120"/>"#),
    (
        "Dropdown",
        "<Dropdown width=\"160\" value=\"a\">\n\t<Option value=\"a\" text=\"First\"/>\n\t<Option value=\"b\" text=\"Second\"/>\n</Dropdown>",
    ),
    ("Option", r#"<Option text="Option"/>"#),
    ("Tabs", "<Tabs size=\"320 200\">\n\t<Tab text=\"First\"/>\n\t<Tab text=\"Second\"/>\n</Tabs>"),
    ("Tab", r#"<Tab text="Tab"/>"#),
    ("MenuBar", "<MenuBar>\n\t<Menu text=\"Menu\">\n\t\t<MenuItem text=\"Item\"/>\n\t</Menu>\n</MenuBar>"),
    ("Menu", "<Menu text=\"Menu\">\n\t<MenuItem text=\"Item\"/>\n</Menu>"),
    ("ContextMenu", "<ContextMenu>\n\t<MenuItem text=\"Item\"/>\n</ContextMenu>"),
    ("MenuItem", r#"<MenuItem text="Item"/>"#),
    ("Tooltip", "<Tooltip>\n\t<Label text=\"Tooltip\"/>\n</Tooltip>"),
    ("DragGhost", "<DragGhost>\n\t<Label text=\"Ghost\"/>\n</DragGhost>"),
    ("Shape", r#"<Shape points="40,0 80,70 0,70" background="steelblue"/>"#),
    ("Line", r#"<Line size="120 60"/>"#),
    ("Particles", r#"<Particles size="80 80" prewarm="1s"/>"#),
    ("Canvas", r#"<Canvas size="200 120"/>"#),
    ("Icon", r#"<Icon name="star" size="24 24"/>"#),
];
/// These describe the widget that they are written in, and have no place or id of their own.
const ATTACHMENTS: [&str; 2] = ["Tooltip", "DragGhost"];

/// Whether a widget of type `ty` that is dropped on an element should go inside it.
pub(crate) fn takes(node: Node<'_>, ty: &str) -> bool {
    match (node.name(), ty) {
        ("Dropdown", "Option")
        | ("Tabs", "Tab")
        | ("Table", "Column")
        | ("MenuBar" | "Menu" | "ContextMenu", "Menu" | "MenuItem" | "Separator") => true,
        ("Column", "Column") => false,
        ("Column" | "List" | "Tree" | "Repeat" | "Toasts", _) => node.children().next().is_none(),
        ("Part", _) => !ATTACHMENTS.contains(&ty) && node.parent().is_some_and(|parent| parent.name() != "When"),
        _ => ATTACHMENTS.contains(&ty) || is_container(node),
    }
}

fn is_container(node: Node<'_>) -> bool {
    let holds_widgets =
        node.children().any(|child| !["When", "Part", "Option", "Tab", "Column", "Timeline"].contains(&child.name()));
    CONTAINERS.contains(&node.name())
        || node.name() == "Image" && node.get("slice").is_some()
        || holds_widgets && !["Style", "Timeline", "Track", "When", "Part"].contains(&node.name())
}

impl Context {
    /// Adds a widget or a component's instance to `parent` and selects it. Unless the parent arranges its children,
    /// the widget's middle goes to the point `at` of the screen, or else to the parent's middle.
    ///
    /// # Errors
    /// As [`edit`](Self::edit).
    pub fn add_widget(&mut self, ty: &str, parent: NodeId, position: usize, at: Option<Vec2>) -> Result<NodeId> {
        let starter = STARTERS.iter().find(|(name, _)| *name == ty).map(|(_, xml)| (*xml).to_owned());
        self.edit("step-add", |context| {
            let flows = context.flow_of(parent) != FlowLayout::None;
            let document = context.document_mut()?;
            // Scripts and definitions that end the file stay at its end.
            let siblings = document.node(parent).into_iter().flat_map(Node::children);
            let last =
                siblings.enumerate().filter(|(_, it)| it.name() != "Script").last().map_or(0, |(index, _)| index + 1);
            let xml = document.in_own_style(&starter.unwrap_or_else(|| format!("<{ty}/>")));
            let node = document.insert(parent, position.min(last), &xml)?.pop().ok_or(Fault::refused("misplaced"))?;
            if !ATTACHMENTS.contains(&ty) {
                document.set(node, "id", &document.free_id(&ty.to_lowercase().replace(['-', '.'], "_")))?;
            }
            context.import_components(&[node])?;
            context.model();
            let is_placed = flows || context.placement(node) == Placement::Owner;
            let model = context.model();
            if let Some((rect, room)) =
                model.rect(node).zip(model.target_rect(node, &Target::Parent)).filter(|_| !is_placed)
            {
                let origin = (at.unwrap_or(room.center()) - rect.size * 0.5).map(f32::round);
                context.place(&[(node, Rect { origin, ..rect })], [true; 2])?;
            }
            context.keep_to_page(node)?;
            context.select(vec![node]);
            Ok(node)
        })
    }

    /// Where something new goes: after the selected element, or with `is_inside` in it.
    pub(crate) fn insertion_point(&mut self, is_inside: bool) -> Result<(NodeId, usize)> {
        self.document_mut()?;
        let root = self.top().map(Node::id).ok_or(Fault::refused("broken"))?;
        // A key or a style is no place for a widget.
        let selected = self.selected().filter(|node| is_inside || self.stage.model.widget(node.id()).is_some());
        Ok(match selected.map(|node| (node, node.parent())) {
            Some((node, Some(parent))) if !is_inside && node.id() != root => (parent.id(), node.position() + 1),
            Some((node, _)) => (node.id(), usize::MAX),
            None => (root, usize::MAX),
        })
    }
}
