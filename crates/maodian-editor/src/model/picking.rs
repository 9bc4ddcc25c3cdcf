//! Which elements are drawn at a point of a preview.

use maodian::props::{CLIP, LAYER, POPUP, VISIBLE, Z};
use maodian::{Layer, Rect, Ui, Vec2, WidgetId};
use maodian_document::NodeId;

use super::preview::Preview;

/// What a widget has from those around it.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    /// An ancestor's clip leaves out the point.
    is_clipped: bool,
    /// How many popups it is in. Each is drawn in front of all that is around it.
    popups: usize,
}

/// Orders a parent's children from the back to the front, when used with a stable sort.
pub(super) fn depth(ui: &Ui, parent: WidgetId, child: WidgetId) -> (Option<Layer>, bool, f32) {
    ((parent == ui.root()).then(|| ui.get(child, LAYER)), ui.get(child, POPUP), ui.get(child, Z))
}

/// Each `Tab` of a `Tabs` with its header, or each `Option` of an open `Dropdown` with its row.
fn stand_ins(ui: &Ui, owner: WidgetId) -> Vec<(WidgetId, WidgetId)> {
    let is_a = |widget: WidgetId, name| ui.type_name(widget) == Some(name);
    let (view, part, members): (_, _, Vec<_>) = match ui.type_name(owner) {
        Some("Tabs") => ("strip", "tab", ui.children(owner).filter(|it| is_a(*it, "Tab")).collect()),
        Some("Dropdown") => {
            ("list", "option", ui.descendants(owner).filter(|it| is_a(*it, "Option") && ui.get(*it, VISIBLE)).collect())
        }
        _ => return Vec::new(),
    };
    let Some(view) = ui.part(owner, view) else { return Vec::new() };
    let parts = ui.parts_and_children(ui.part(view, "content").unwrap_or(view));
    members.into_iter().zip(parts.filter(|it| ui.part_name(*it) == Some(part))).collect()
}

/// What is seen of a widget that has no size itself: an option's row, or a context menu's list.
pub(super) fn face_of(ui: &Ui, widget: WidgetId) -> WidgetId {
    let face = match ui.type_name(widget) {
        Some("ContextMenu") => ui.part(widget, "list").filter(|list| ui.is_shown(*list)),
        Some("Option") => std::iter::successors(ui.parent(widget), |outer| ui.parent(*outer))
            .flat_map(|outer| stand_ins(ui, outer))
            .find_map(|(option, row)| (option == widget).then_some(row)),
        _ => None,
    };
    face.unwrap_or(widget)
}

impl Preview {
    /// The elements that are drawn at a point of the screen, from the front to the back. A tab's header counts as that
    /// tab, and any row of a list as its template.
    pub fn under(&mut self, point: Vec2) -> Vec<NodeId> {
        let mut found = Vec::new();
        for top in self.tops() {
            found.extend(self.hits_in(top, point, Surroundings::default()));
        }
        found.sort_by_key(|(popups, _)| *popups);
        found.into_iter().rev().map(|(_, node)| node).collect()
    }

    /// The elements of a subtree that cover the point, from the back to the front, each with its number of popups.
    fn hits_in(&mut self, widget: WidgetId, point: Vec2, mut around: Surroundings) -> Vec<(usize, NodeId)> {
        let ui = &mut self.ui;
        let Some(rect) = ui.local_rect(widget).filter(|_| ui.is_shown(widget)) else { return Vec::new() };
        if ui.get(widget, POPUP) || self.frames.contains(&widget) {
            around = Surroundings { is_clipped: false, popups: around.popups + 1 };
        }
        let covers = Rect::of_size(rect.size).contains(ui.to_local(widget, point));
        let own = (covers && !around.is_clipped).then(|| self.element_shown_by(widget)).flatten();
        let own = own.map(|node| (around.popups, node));
        around.is_clipped |= !covers && self.ui.get(widget, CLIP);

        let mut inner = Vec::new();
        for child in self.ui.parts_and_children(widget).collect::<Vec<_>>() {
            let hits = self.hits_in(child, point, around);
            if !hits.is_empty() {
                inner.push((depth(&self.ui, widget, child), hits));
            }
        }
        inner.sort_by(|(a, _), (b, _)| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
        own.into_iter().chain(inner.into_iter().flat_map(|(_, hits)| hits)).collect()
    }

    fn element_shown_by(&self, widget: WidgetId) -> Option<NodeId> {
        let ui = &self.ui;
        let owner = ui.parent(widget)?;
        match ui.part_name(widget) {
            None => self.element_of(widget),
            Some("tab" | "option") => {
                let (member, _) = stand_ins(ui, owner).into_iter().find(|(_, part)| *part == widget)?;
                self.element_of(member)
            }
            Some("list") => self.element_of(owner),
            Some(_) => None,
        }
    }
}
