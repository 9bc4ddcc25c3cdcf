//! Cut, copy, paste, duplicate and delete.

use maodian::{Rect, Target, Vec2};
use maodian_document::{Fragment, Node, NodeId};

use super::anchors::Placement;
use crate::context::Context;
use crate::context::command::Command;
use crate::edits::keyframes::clipboard::{Excerpt, copy_keys, duplicate_keys, has_keys_selected};
use crate::model::fault::Result;
use crate::model::revealing::is_overlay;

/// How far a copy lies from its original.
const STEP: Vec2 = Vec2::splat(10.0);

/// What was last copied here, and the rectangle of each of its elements from its parent's corner.
#[derive(Clone, Default)]
struct Copied(Fragment, Vec<Option<Rect>>);

/// The copies that were made last: their document, their elements, and where the first of them started out.
#[derive(Default)]
struct LastCopies {
    path: String,
    nodes: Vec<NodeId>,
    start: Option<(NodeId, Vec2)>,
}

pub(super) fn commands() -> [Command; 6] {
    let on_selection = |name, keys, run: fn(&mut Context) -> Result| {
        Command::new(name, run).keys(keys).when(Context::can_edit_selection)
    };
    [
        on_selection("cut", &["ctrl+x"], |context| context.copy().and_then(|()| context.delete())),
        on_selection("copy", &["ctrl+c"], Context::copy),
        Command::new("paste", |context| context.paste(false)).keys(&["ctrl+v"]).when(Context::can_edit),
        on_selection("paste-inside", &["ctrl+shift+v"], |context| context.paste(true)),
        on_selection("duplicate", &["ctrl+d"], Context::duplicate),
        on_selection("delete", &["delete", "backspace"], Context::delete),
    ]
}

impl Context {
    fn copy(&mut self) -> Result {
        if has_keys_selected(self) {
            return copy_keys(self);
        }
        let nodes: Vec<_> = self.document().outermost(&self.tab.selection)?.into_iter().map(Node::id).collect();
        let fragment = self.document().copy(&nodes)?;
        let model = self.model();
        let rects = nodes.iter().map(|node| model.ui.local_rect(model.widget(*node)?)).collect();
        self.ui.clipboard().write(&fragment.xml);
        *self.state() = Copied(fragment, rects);
        Ok(())
    }

    fn paste(&mut self, is_inside: bool) -> Result {
        let text = self.ui.clipboard().read().unwrap_or_default();
        if let Some(keys) = Excerpt::read(&text) {
            return keys.paste(self, self.playhead());
        }
        let ours = Some(self.state::<Copied>().clone()).filter(|copied| copied.0.xml == text.replace("\r\n", "\n"));
        let Copied(fragment, rects) = ours.unwrap_or(Copied(Fragment::new(text), Vec::new()));
        let (parent, position) = self.insertion_point(is_inside)?;
        self.edit("cmd-paste", |context| {
            let pasted = context.document_mut()?.paste(parent, position, &fragment)?;
            context.import_components(&pasted)?;
            let reanchored = context.reset_broken_anchors(&pasted)?;
            for (node, rect) in pasted.iter().zip(rects).filter(|(node, _)| reanchored.contains(node)) {
                if let Some((rect, room)) = rect.zip(context.model().target_rect(*node, &Target::Parent)) {
                    context.place(&[(*node, rect.offset(room.origin))], [true; 2])?;
                }
            }
            context.select(pasted);
            Ok(())
        })
    }

    /// Anchors to the parent whatever in `pasted` names a widget that this document lacks, and gives those elements.
    fn reset_broken_anchors(&mut self, pasted: &[NodeId]) -> Result<Vec<NodeId>> {
        let document = self.document_mut()?;
        let is_pasted =
            |node| document.node(node).is_some_and(|it| it.outwards().any(|outer| pasted.contains(&outer.id())));
        let mut broken = document.references();
        broken.retain(|user| user.is_local && user.target.is_none() && is_pasted(user.node));
        for reference in &broken {
            let is_edge = ["left", "top", "right", "bottom"].contains(&reference.attribute.as_str());
            document.put(reference.node, &reference.attribute, is_edge.then_some("0"))?;
        }
        Ok(broken.into_iter().map(|reference| reference.node).collect())
    }

    fn duplicate(&mut self) -> Result {
        if has_keys_selected(self) {
            return duplicate_keys(self);
        }
        let offset = self.last_offset().unwrap_or(STEP);
        self.duplicate_by(offset)
    }

    /// If the last copies are still selected: how far they now are from their originals.
    fn last_offset(&mut self) -> Option<Vec2> {
        let last = self.peek::<LastCopies>().filter(|it| it.path == self.tab.path && it.nodes == self.tab.selection)?;
        let (node, start) = last.start?;
        Some(self.model().rect(node)?.origin - start).filter(|offset| *offset != Vec2::ZERO)
    }

    /// Copies the selection to this far from where it is, and selects the copies.
    pub(crate) fn duplicate_by(&mut self, offset: Vec2) -> Result {
        let nodes = self.tab.selection.clone();
        self.edit("cmd-duplicate", |context| {
            let copies = context.document_mut()?.duplicate(&nodes)?;
            context.select(copies.clone());
            let mut rects = context.rects(&copies);
            rects.retain(|(node, _)| context.placement(*node) == Placement::Anchors);
            let start = rects.first().map(|(node, rect)| (*node, rect.origin));
            *context.state() = LastCopies { path: context.tab.path.clone(), nodes: copies, start };
            for (_, rect) in &mut rects {
                *rect = rect.offset(offset);
            }
            // A copy whose position is bound can't be offset, so it stays on top of its original.
            context.place(&rects, [true; 2]).or_else(|_| {
                context.cancel_draft();
                Ok(())
            })
        })
    }

    fn delete(&mut self) -> Result {
        // Deleting all of a track's keys deletes the track, and likewise a tooltip's content the tooltip.
        let is_emptied = |holder: &Node<'_>| {
            (holder.name() == "Track" || is_overlay(*holder))
                && holder.children().all(|child| self.tab.selection.contains(&child.id()))
        };
        let whole = |node: &NodeId| {
            self.document().node(*node).and_then(Node::parent).filter(is_emptied).map_or(*node, Node::id)
        };
        let nodes: Vec<_> = self.tab.selection.iter().map(whole).collect();
        let leaving: Vec<_> =
            self.document().outermost(&nodes)?.into_iter().flat_map(Node::subtree).map(Node::id).collect();
        // A hidden window or a menu would close if nothing in it were selected.
        let model = &self.stage.model;
        let outer = self.selected().into_iter().flat_map(Node::outwards);
        let remaining =
            outer.filter(|node| model.widget(node.id()).is_some()).find(|node| !leaving.contains(&node.id()));
        let kept_open = remaining.filter(|node| model.is_revealed(*node)).map(Node::id);
        self.edit("cmd-delete", |context| {
            context.detach_anchors_to(&leaving)?;
            context.remove_tracks_of(&leaving)?;
            context.document_mut()?.remove(&nodes)?;
            context.select(kept_open.into_iter().collect());
            Ok(())
        })
    }
}
