//! The animation tracks that go with a widget.

use maodian_document::{Node, NodeId};

use crate::context::Context;
use crate::model::fault::Result;

fn component_around(node: Node<'_>) -> Option<Node<'_>> {
    node.outwards().find(|outer| outer.name() == "Component")
}

impl Context {
    /// Removes the tracks, in any file, that animate one of `leaving` or something in it, within an
    /// [`edit`](Self::edit). Those that are themselves leaving are left to the caller.
    pub(crate) fn remove_tracks_of(&mut self, leaving: &[NodeId]) -> Result {
        self.index().refresh();
        let mut tracks: Vec<(String, NodeId)> = Vec::new();
        for widget in leaving {
            for place in self.uses_of_id(*widget)? {
                let Some(track) = self.node_at(&place).filter(|node| node.name() == "Track") else { continue };
                let path = place.source.path();
                let start = place.span.start as usize;
                let is_target = track.value_range("target").is_some_and(|range| range.contains(&start));
                let is_leaving = path == self.tab.path && leaving.contains(&track.id());
                // Another file's component may animate a widget of this name in other layouts too.
                let is_shared = path != self.tab.path
                    && component_around(track).is_some()
                    && self.document().node(*widget).and_then(component_around).is_none();
                if is_target && !is_leaving && !is_shared {
                    tracks.push((path.to_owned(), track.id()));
                }
            }
        }
        tracks.sort();
        tracks.dedup();
        for (path, track) in &tracks {
            self.project.workspace.open(path)?.remove(&[*track])?;
        }
        if !tracks.is_empty() {
            let text = self.text_with("tracks-removed", maodian::Value::map([("count", tracks.len())]));
            self.announce(&text, false);
        }
        Ok(())
    }
}
