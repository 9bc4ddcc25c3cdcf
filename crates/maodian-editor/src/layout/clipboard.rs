//! Cut, copy, paste, duplicate and delete.

use maodian::{Rect, Target, Vec2};
use maodian_document::{Fragment, Node, NodeId};

use super::Hold;
use crate::{Command, Editor, Result};

/// How far a copy lies from its original.
const STEP: Vec2 = Vec2::splat(10.0);

/// What was last copied here, and the rectangle of each of its elements from its parent's corner.
#[derive(Clone, Default)]
struct Copied(Fragment, Vec<Option<Rect>>);

pub(super) fn commands() -> [Command; 6] {
    let on_selection = |name, keys, run: fn(&mut Editor) -> Result| {
        Command::new(name, run).keys(keys).when(Editor::can_edit_selection)
    };
    [
        on_selection("cut", &["ctrl+x"], |editor| editor.copy().and_then(|()| editor.delete())),
        on_selection("copy", &["ctrl+c"], Editor::copy),
        Command::new("paste", |editor| editor.paste(false)).keys(&["ctrl+v"]).when(Editor::can_edit),
        on_selection("paste-inside", &["ctrl+shift+v"], |editor| editor.paste(true)),
        on_selection("duplicate", &["ctrl+d"], Editor::duplicate),
        on_selection("delete", &["delete", "backspace"], Editor::delete),
    ]
}

impl Editor {
    fn copy(&mut self) -> Result {
        let nodes: Vec<_> = self.document().outermost(&self.sheet.selection)?.into_iter().map(Node::id).collect();
        let (fragment, model) = (self.document().copy(&nodes)?, self.model());
        let rects = nodes.iter().map(|node| model.ui.local_rect(model.widget(*node)?)).collect();
        self.ui.clipboard().write(&fragment.xml);
        *self.state() = Copied(fragment, rects);
        Ok(())
    }

    fn paste(&mut self, is_inside: bool) -> Result {
        let text = self.ui.clipboard().read().unwrap_or_default();
        let ours = Some(self.state::<Copied>().clone()).filter(|copied| copied.0.xml == text.replace("\r\n", "\n"));
        let Copied(fragment, rects) = ours.unwrap_or(Copied(Fragment::new(text), Vec::new()));
        let (parent, position) = self.insertion_point(is_inside)?;
        self.edit("cmd-paste", |editor| {
            let pasted = editor.document_mut()?.paste(parent, position, &fragment)?;
            editor.import_components(&pasted)?;
            let unhooked = editor.unhook_strays(&pasted)?;
            for (node, rect) in pasted.iter().zip(rects).filter(|(node, _)| unhooked.contains(node)) {
                if let Some((rect, room)) = rect.zip(editor.model().target_rect(*node, &Target::Parent)) {
                    editor.place(&[(*node, rect.offset(room.origin))], [true; 2])?;
                }
            }
            Ok(editor.select(pasted))
        })
    }

    /// Anchors to the parent whatever in `pasted` names a widget that this document lacks, and gives those elements.
    fn unhook_strays(&mut self, pasted: &[NodeId]) -> Result<Vec<NodeId>> {
        let document = self.document_mut()?;
        let is_pasted =
            |node| document.node(node).is_some_and(|it| it.outwards().any(|outer| pasted.contains(&outer.id())));
        let mut strays = document.references();
        strays.retain(|user| user.is_local && user.target.is_none() && is_pasted(user.node));
        for stray in &strays {
            let is_edge = ["left", "top", "right", "bottom"].contains(&stray.attribute.as_str());
            document.put(stray.node, &stray.attribute, is_edge.then_some("0"))?;
        }
        Ok(strays.into_iter().map(|stray| stray.node).collect())
    }

    fn duplicate(&mut self) -> Result {
        let nodes = self.sheet.selection.clone();
        self.edit("cmd-duplicate", |editor| {
            let copies = editor.document_mut()?.duplicate(&nodes)?;
            let mut rects = editor.rects(&copies);
            rects.retain(|(node, _)| editor.hold(*node) == Hold::Anchors);
            rects.iter_mut().for_each(|(_, rect)| *rect = rect.offset(STEP));
            editor.select(copies);
            // A copy whose place is bound stays on its original.
            editor.place(&rects, [true; 2]).or_else(|_| Ok(editor.cancel_draft()))
        })
    }

    fn delete(&mut self) -> Result {
        // A track goes with its last key.
        let is_emptied = |track: &Node<'_>| {
            track.name() == "Track" && track.children().all(|key| self.sheet.selection.contains(&key.id()))
        };
        let whole = |node: &NodeId| {
            self.document().node(*node).and_then(Node::parent).filter(is_emptied).map_or(*node, Node::id)
        };
        let nodes: Vec<_> = self.sheet.selection.iter().map(whole).collect();
        let leaving: Vec<_> =
            self.document().outermost(&nodes)?.into_iter().flat_map(Node::subtree).map(Node::id).collect();
        self.edit("cmd-delete", |editor| {
            editor.release(&leaving)?;
            editor.remove_tracks_of(&leaving)?;
            editor.document_mut()?.remove(&nodes)?;
            Ok(editor.select(Vec::new()))
        })
    }
}
