//! What the modules that run widgets and handlers keep for a widget.

use std::rc::Rc;

use maodian_data::DataCharge;
use maodian_value::{Vec2, WidgetId};
use smallvec::SmallVec;

use super::showing::Told;
use crate::animation::Motion;
use crate::data::Holder;
use crate::event::Listener;
use crate::hit::PointerUses;
use crate::load::{PartState, TemplateRole};
use crate::style::{OwnWhen, Rules};
use crate::tree::{Ix, PerWidget};
use crate::{ListenerId, Template};

/// Most widgets have none of this.
#[derive(Default)]
pub(crate) struct Attachments {
    pub motion: Option<Box<Motion>>,
    pub whens: Vec<OwnWhen>,
    /// What its larger values count against the data limit.
    pub held: Vec<(Holder, DataCharge)>,
    /// Its own `Part` elements.
    pub rules: Option<Rc<Rules>>,
    pub parts: Option<Box<PartState>>,
    pub listeners: Vec<Listener>,
    pub told: Told,
    /// Its handlers on other widgets.
    pub listens_to: Vec<(WidgetId, ListenerId)>,
    pub bindings: SmallVec<[u32; 2]>,
    pub templates: Vec<Template>,
    /// When its widget's next tick is due.
    pub tick: Option<f64>,
    /// Its size as of the last `resize`, if it has had a handler for that.
    pub announced_size: Option<Vec2>,
}

impl PointerUses for PerWidget<Option<Box<Attachments>>> {
    fn has_handler_or_tooltip(&self, ix: Ix) -> bool {
        let Some(attached) = self.get(ix) else { return false };
        let is_tooltip = |template: &Template| template.role == TemplateRole::Tooltip;
        attached.listeners.iter().any(Listener::may_need_pointer) || attached.templates.iter().any(is_tooltip)
    }
}
