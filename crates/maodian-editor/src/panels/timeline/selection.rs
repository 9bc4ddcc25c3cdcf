//! The commands that act on many keys, and on the view of them.

use super::scale::{self, Scale};
use super::snapping::{SETTING, TICK_DISTANCE};
use crate::context::Context;
use crate::context::command::Command;
use crate::edits::keyframes::clipboard::has_keys_selected;
use crate::edits::keyframes::{Mark, all_marks, extent, retime, select_marks, selected_marks};
use crate::model::fault::Result;

const ZOOM_STEP: f64 = 2.0;

pub(super) fn install(context: &mut Context) -> Result {
    let can_move = |context: &Context| context.can_edit() && has_keys_selected(context);
    let has_timeline = |context: &Context| context.timeline().is_some();
    let select_all = |context: &mut Context| {
        select_marks(context, &all_marks(context));
        Ok(())
    };
    let fit = |context: &mut Context| {
        scale::fit(context);
        Ok(())
    };
    let commands = [
        Command::new("keys-select-all", select_all).keys(&["ctrl+a"]).when(has_timeline),
        Command::new("keys-earlier", |context| nudge(context, -1.0)).keys(&["left"]).when(can_move),
        Command::new("keys-later", |context| nudge(context, 1.0)).keys(&["right"]).when(can_move),
        Command::new("timeline-zoom-in", |context| zoom(context, ZOOM_STEP)).when(has_timeline),
        Command::new("timeline-zoom-out", |context| zoom(context, 1.0 / ZOOM_STEP)).when(has_timeline),
        Command::new("timeline-zoom-fit", fit).when(has_timeline),
        Command::switch(SETTING, true).when(has_timeline),
    ];
    context.add_commands("", commands.map(|command| command.in_panels(&["timeline"])))
}

/// Moves the selected keys by a tick of the ruler.
fn nudge(context: &mut Context, direction: f64) -> Result {
    let marks = selected_marks(context);
    let (first, _) = extent(&marks).unwrap_or_default();
    let shift = (Scale::of(context).step(TICK_DISTANCE) * direction).max(-first);
    retime(context, &marks.iter().map(|mark| Mark { time: mark.time + shift, ..*mark }).collect::<Vec<_>>())
}

fn zoom(context: &mut Context, factor: f64) -> Result {
    let playhead = context.playhead();
    Scale::of(context).zoom(context, factor, playhead);
    Ok(())
}
