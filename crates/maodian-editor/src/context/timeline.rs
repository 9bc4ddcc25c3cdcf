//! The timeline that is being edited, and its playhead.

use maodian_document::{Node, NodeId};

use super::state::Context;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};
use crate::model::modes::seek;
use crate::model::preview::is_definition;
use crate::model::tab::Moment;

/// The timelines that the canvas can show now: the component's while inside one, and else the layout's.
pub(crate) fn available(context: &Context) -> impl Iterator<Item = Node<'_>> {
    let component = context.tab.edited_component.as_ref().and_then(|inside| context.document().node(inside.component));
    let is_here = move |node: &Node<'_>| component.map_or(!is_definition(*node), |component| component.contains(*node));
    context.document().nodes_of_type("Timeline").filter(is_here)
}

impl Context {
    /// The timeline that the panel shows.
    pub(crate) fn timeline(&self) -> Option<Node<'_>> {
        available(self).find(|node| Some(node.id()) == self.tab.timeline).or_else(|| available(self).next())
    }

    pub(crate) fn timeline_id(&self) -> Result<NodeId> {
        self.timeline().map(Node::id).ok_or(Fault::refused("no-timeline"))
    }

    pub(crate) fn playhead(&self) -> f64 {
        self.tab.moment.map_or(0.0, |moment| moment.time)
    }

    pub(crate) fn moment(&self) -> Result<Moment> {
        Ok(self.tab.moment.unwrap_or(Moment {
            timeline: self.timeline_id()?,
            time: 0.0,
            is_recording: false,
            is_playing: false,
        }))
    }

    pub(crate) fn set_moment(&mut self, moment: Moment) {
        let is_scrub =
            self.tab.moment.is_some_and(|old| Moment { time: moment.time, ..old } == moment && !moment.is_playing);
        self.tab.moment = Some(moment);
        self.tab.condition = None;
        match self.project.workspace.get(&self.tab.path).filter(|_| is_scrub) {
            Some(document) => {
                seek(&mut self.stage.model, &self.tab, document);
                seek(&mut self.stage.view, &self.tab, document);
            }
            None => self.stage.invalidate(),
        }
        self.changed(Changes::MODE);
    }
}
