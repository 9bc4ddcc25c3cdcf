//! Keeps a selected emitter running, and gives it handles for the way that its particles leave.

use maodian::{Kind, Modifiers, Ui, Value, Vec2, WidgetId};
use maodian_document::NodeId;

use super::{Aids, Handle, snapped, space_of};
use crate::context::Context;
use crate::model::attributes::number;
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::looks::gradient::{bearing, direction};

/// How long an emitter that has ended rests before it plays again.
const REST_SECONDS: f64 = 0.4;
/// The radius of the fan on the canvas.
const FAN: f32 = 72.0;

#[derive(Default)]
struct Replay {
    /// The emitter that plays only because it is selected.
    started: Option<WidgetId>,
    /// Since when the selected emitter has had no particles.
    empty_since: Option<f64>,
}

pub(super) fn install(context: &mut Context) {
    context.watch(Changes::FRAME, replay);
}

/// Whether an emitter stops by itself: after its `duration`, or after a single burst.
fn may_end(ui: &mut Ui, emitter: WidgetId) -> bool {
    let mut is_set = |name: &str| ui.value(emitter, name).ok().and_then(|it| it.as_number()).is_some_and(|it| it > 0.0);
    is_set("duration") || is_set("burst") && !is_set("rate") && !is_set("burst-interval")
}

/// Plays the selected emitter over and over, also one that waits for a script, unless a timeline is in charge.
fn replay(context: &mut Context, _: Changes) -> Result {
    let is_free = context.tab.moment.is_none() && !context.stage.is_playing();
    let selected = context.selected().filter(|node| is_free && node.name() == "Particles");
    let emitter = selected.and_then(|node| context.stage.view.widget(node.id()));
    if let Some(old) = context.state::<Replay>().started.take_if(|started| Some(*started) != emitter) {
        _ = context.stage.view.ui.set_animated(old, "playing", Value::Nil);
    }
    let ui = &mut context.stage.view.ui;
    let Some(emitter) = emitter.filter(|emitter| ui.is_shown(*emitter)) else { return Ok(()) };
    let may_end = may_end(ui, emitter);
    let has_ended = may_end && ui.value(emitter, "count")?.as_int() == Some(0);
    if !ui.value(emitter, "playing")?.is_truthy() {
        ui.set_animated(emitter, "playing", true)?;
        context.state::<Replay>().started = Some(emitter);
    }
    let now = context.ui.time();
    let replay = context.state::<Replay>();
    replay.empty_since = replay.empty_since.or(Some(now)).filter(|_| has_ended);
    if replay.empty_since.take_if(|since| now - *since >= REST_SECONDS).is_some() {
        context.stage.view.ui.call(emitter, "restart", &[])?;
    }
    if may_end {
        context.request_frame();
    }
    Ok(())
}

pub(super) fn add(context: &mut Context, node: NodeId, aids: &mut Aids) -> Option<()> {
    let (size, space) = space_of(context, node)?;
    let mut degrees = |name| Some(Kind::Angle.parse(&context.look(node, name)).ok()?.as_number()? as f32);
    let angle = degrees("angle")?;
    let spread = degrees("spread")?.clamp(0.0, 360.0);
    let center = size * 0.5;
    let radius = FAN / context.tab.camera.zoom;
    let at = |angle: f32, share: f32| space.apply(center + direction(angle) * (radius * share));
    aids.add_arc(|share| at(angle + spread * (share - 0.5), 1.0));
    aids.add_line(at(angle, 0.0), at(angle, 1.3));

    let aim = move |context: &mut Context, point: Vec2, held: Modifiers| {
        let angle = number(snapped(bearing(point - center), held).rem_euclid(360.0));
        context.draft(node, "angle", Some(angle.clone()))?;
        Ok(angle + "°")
    };
    aids.add_dot(Handle::new("angle", at(angle, 1.3), space, aim), 5.0);
    let widen = move |context: &mut Context, point: Vec2, held: Modifiers| {
        let aside = (bearing(point - center) - angle + 180.0).rem_euclid(360.0) - 180.0;
        let spread = number(snapped(aside.abs() * 2.0, held));
        context.draft(node, "spread", Some(spread.clone()))?;
        Ok(spread + "°")
    };
    for edge in [angle + spread / 2.0, angle - spread / 2.0] {
        if spread < 360.0 {
            aids.add_line(at(edge, 0.0), at(edge, 1.0));
        }
        aids.add_dot(Handle::new("spread", at(edge, 1.0), space, widen), 4.0);
    }
    Some(())
}
