//! Copies keys as the tracks and cues that hold just them, and pastes those at another time or onto other widgets.

use maodian_document::{Document, Node, NodeId};

use super::{Mark, STEP, all_marks, extent, marks_of, select_marks, selected_marks, set_ends, tracks_of};
use crate::context::{Context, keys};
use crate::model::fault::{Fault, Result};

/// The time between keys and their duplicates.
const DUPLICATE_GAP: f64 = 0.1;

/// Tracks and cues, as a timeline of their own.
pub(crate) struct Excerpt(Document);

/// Whether the selection is keys, cues or tracks, and nothing else.
pub(crate) fn has_keys_selected(context: &Context) -> bool {
    let is_timed =
        |node: &NodeId| context.document().node(*node).is_some_and(|it| ["Key", "Cue", "Track"].contains(&it.name()));
    context.tab.selection.iter().all(is_timed) && !selected_marks(context).is_empty()
}

pub(crate) fn copy_keys(context: &mut Context) -> Result {
    let xml = Excerpt::of_selection(context)?.to_xml()?;
    context.ui.clipboard().write(&xml);
    Ok(())
}

/// Puts copies of the selected keys just after them.
pub(crate) fn duplicate_keys(context: &mut Context) -> Result {
    let (_, last) = extent(&selected_marks(context)).unwrap_or_default();
    Excerpt::of_selection(context)?.paste(context, last + DUPLICATE_GAP)
}

/// Whether two tracks animate the same thing in the same way.
fn is_same_track(first: Node<'_>, second: Node<'_>) -> bool {
    ["target", "property", "path", "shake"].iter().all(|name| first.get(name) == second.get(name))
}

impl Excerpt {
    /// What is on the clipboard, if that is tracks and cues.
    pub(crate) fn read(xml: &str) -> Option<Self> {
        let document = Document::new("keys.xml", format!("<Timeline>\n{xml}\n</Timeline>"));
        let names: Vec<_> = document.root()?.children().map(Node::name).collect();
        let is_ours = !names.is_empty() && names.iter().all(|name| ["Track", "Cue"].contains(name));
        is_ours.then_some(Self(document))
    }

    pub(crate) fn of_selection(context: &Context) -> Result<Self> {
        let timeline = context.timeline().ok_or(Fault::refused("no-timeline"))?;
        let selected = selected_marks(context);
        let is_selected = |mark: &Mark| selected.contains(mark);
        let cues = marks_of(timeline).into_iter().filter(is_selected).map(|cue| cue.node);
        let tracks: Vec<_> = tracks_of(timeline).filter(|track| marks_of(*track).iter().any(is_selected)).collect();
        let nodes: Vec<_> = tracks.iter().map(|track| track.id()).chain(cues).collect();
        let Self(mut copy) = Self::read(&context.document().copy(&nodes)?.xml).ok_or(Fault::refused("no-keys"))?;
        let copies: Vec<_> = copy.root().into_iter().flat_map(tracks_of).map(Node::id).collect();
        for (track, own) in tracks.into_iter().zip(copies) {
            let unwanted: Vec<_> = marks_of(track).into_iter().filter(|mark| !is_selected(mark)).collect();
            // A shake has no keys to choose between.
            if !unwanted.is_empty() && track.get("shake").is_none() {
                keys::expand_to_keys(&mut copy, own)?;
                let keys = copy.node(own).map(marks_of).unwrap_or_default();
                copy.remove(&unwanted.iter().filter_map(|mark| Some(keys.get(mark.turn)?.node)).collect::<Vec<_>>())?;
            }
        }
        Ok(Self(copy))
    }

    fn elements(&self) -> Vec<NodeId> {
        self.0.root().into_iter().flat_map(Node::children).map(Node::id).collect()
    }

    fn tracks(&self) -> Vec<Node<'_>> {
        self.0.root().into_iter().flat_map(tracks_of).collect()
    }

    fn to_xml(&self) -> Result<String> {
        Ok(self.0.copy(&self.elements())?.xml)
    }

    /// Moves everything, so that the first mark is at `time`.
    fn start_at(&mut self, time: f64) -> Result {
        let holders = self.0.root().into_iter().chain(self.tracks());
        let marks: Vec<_> = holders.flat_map(marks_of).collect();
        let shift = time - extent(&marks).unwrap_or_default().0;
        for (at, mark) in marks.iter().enumerate() {
            match marks.get(at + 1).filter(|next| next.node == mark.node) {
                Some(end) => set_ends(&mut self.0, mark.node, mark.time + shift, end.time + shift)?,
                None if self.0.node(mark.node).is_some_and(|node| node.name() == "Track") => {}
                None => self.0.set(mark.node, "at", &keys::to_text(mark.time + shift))?,
            }
        }
        Ok(())
    }

    /// Pastes with the first mark at `time`, and selects the new marks. Keys of one widget go to the selected widgets,
    /// and those of one track into a selected track of the same property.
    pub(crate) fn paste(mut self, context: &mut Context, time: f64) -> Result {
        let timeline =
            context.timeline_id().map_err(|fault| fault.with_fix("cmd-timeline-new", |it| it.run("timeline-new")))?;
        self.start_at(time)?;
        let pasted = context.edit(STEP, |context| {
            let targets = self.new_targets(context, timeline)?;
            let document = context.document_mut()?;
            let mut pasted = Vec::new();
            for element in self.elements() {
                let is_track = self.0.node(element).is_some_and(|node| node.name() == "Track");
                if !is_track || targets.is_empty() {
                    pasted.extend(self.merge(element, document, timeline)?);
                }
                for target in targets.iter().filter(|_| is_track) {
                    self.0.put(element, "target", target.as_deref())?;
                    pasted.extend(self.merge(element, document, timeline)?);
                }
            }
            Ok(pasted)
        })?;
        let mut marks = all_marks(context);
        marks.retain(|mark| pasted.contains(&mark.node));
        select_marks(context, &marks);
        context.show_panel("timeline")
    }

    /// The `target`s that the selection asks for in place of the tracks' own. A widget with no id is given one.
    fn new_targets(&self, context: &mut Context, timeline: NodeId) -> Result<Vec<Option<String>>> {
        let tracks = self.tracks();
        if tracks.windows(2).any(|pair| pair[0].get("target") != pair[1].get("target")) || tracks.is_empty() {
            return Ok(Vec::new());
        }
        if let ([own], Some(selected)) = (&tracks[..], context.selected())
            && selected.name() == "Track"
            && selected.get("property") == own.get("property")
        {
            return Ok(vec![selected.get("target").map(str::to_owned)]);
        }
        let widgets = context.selected_widgets();
        let document = context.document_mut()?;
        widgets.into_iter().map(|widget| keys::target_for(document, timeline, widget)).collect()
    }

    /// Adds a cue or a track to a timeline, or a track's keys to its like there. Gives the elements that it has made.
    fn merge(&mut self, element: NodeId, document: &mut Document, timeline: NodeId) -> Result<Vec<NodeId>> {
        let own = self.0.node(element).ok_or(Fault::refused("no-keys"))?;
        let known: Vec<_> = document.node(timeline).into_iter().flat_map(tracks_of).collect();
        let can_merge = own.name() == "Track" && own.get("shake").is_none();
        let Some(track) = known.into_iter().find(|track| can_merge && is_same_track(*track, own)).map(Node::id) else {
            let added = document.insert(timeline, usize::MAX, &self.0.copy(&[element])?.xml)?;
            return Ok(added
                .iter()
                .filter_map(|node| document.node(*node))
                .flat_map(Node::subtree)
                .map(Node::id)
                .collect());
        };
        keys::expand_to_keys(&mut self.0, element)?;
        let easing = self.0.get(element, "easing").filter(|easing| document.get(track, "easing") != Some(easing));
        let mut made = Vec::new();
        for Mark { node, time, .. } in self.0.node(element).map(marks_of).unwrap_or_default() {
            let key = keys::put_key(document, track, time, self.0.get(node, "value"))?;
            document.put(key, "easing", self.0.get(node, "easing").or(easing))?;
            made.push(key);
        }
        Ok(made)
    }
}
