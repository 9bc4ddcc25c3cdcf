//! Keyframe animation: choosing a timeline, scrubbing, playing and recording it.

mod curve;
mod drawing;
mod keying;
pub(crate) mod lanes;
mod pointer;
mod scale;
mod selection;
mod snapping;
mod widgets;

use maodian::Value;
use maodian_document::{Node, NodeId};

use self::widgets::Widgets;
use crate::context::areas::Area;
use crate::context::command::Command;
use crate::context::handles::Handles;
use crate::context::picker::Choice;
use crate::context::timeline::available;
use crate::context::{Context, keys};
use crate::edits::styles;
use crate::model::changes::Changes;
use crate::model::display;
use crate::model::fault::{Fault, Result};
use crate::model::modes::animation;
use crate::model::tab::Moment;

pub(crate) fn install(context: &mut Context) -> Result {
    context.add_panel(Area::Bottom, "timeline", "timeline.xml")?;
    Widgets::install(context)?;
    context.on_input(Widgets::of(context).lanes, pointer::input);
    context.watch(Changes::all(), drawing::follow);
    selection::install(context)?;
    curve::install(context)?;
    context.on(Widgets::of(context).timelines, "change", |context, event| {
        let node = event.field("value").to_string().parse().ok().map(NodeId::from_bits);
        context.ui.clear_focus();
        context.set_condition(None);
        context.select(node.into_iter().collect());
        Ok(())
    })?;
    context.watch(Changes::DOCUMENT | Changes::SELECTION | Changes::PANELS, list);
    context.watch(Changes::FRAME, follow_playback);
    let has_one = |context: &Context| context.can_edit() && context.timeline().is_some();
    let flag = |name, attribute: &'static str| {
        let is_on = move |context: &Context| {
            context.timeline().and_then(|it| it.get(attribute)).is_some_and(|value| value != "false")
        };
        let flip = move |context: &mut Context| {
            let timeline = context.timeline_id()?;
            let value = (!is_on(context)).then_some("true");
            context.edit("step-timeline", |context| Ok(context.document_mut()?.put(timeline, attribute, value)?))
        };
        Command::new(name, flip).checked(is_on)
    };
    let commands = [
        Command::new("timeline-play", play).checked(|context| context.tab.moment.is_some_and(|it| it.is_playing)),
        Command::new("timeline-record", record).checked(|context| context.tab.moment.is_some_and(|it| it.is_recording)),
        Command::new("timeline-cue", keying::add_cue),
        Command::new("timeline-sound", keying::add_sound),
        flag("timeline-loop", "loop"),
        flag("timeline-ping-pong", "ping-pong"),
        flag("timeline-autoplay", "autoplay"),
    ];
    context.add_commands("", commands.map(|command| command.when(has_one)))?;
    let can_key = |context: &Context| context.timeline().is_some() && !context.selected_widgets().is_empty();
    let others = [
        Command::panel("show-timeline"),
        Command::new("timeline-new", |context| context.prompt("name-timeline", "open", add)).when(Context::can_edit),
        Command::new("timeline-track", add_track).when(can_key),
    ];
    context.add_commands("", others)?;
    let key_field =
        |context: &mut Context| context.field().map_or(Ok(()), |field| keying::key_selection(context, &field.name));
    context.add_commands("field", [Command::new("field-key", key_field).when(can_key).unlisted()])
}

fn list(context: &mut Context, _: Changes) -> Result {
    let around =
        context.selected().and_then(|node| node.outwards().find(|outer| outer.name() == "Timeline")).map(Node::id);
    context.tab.timeline = around.or(context.tab.timeline);
    let current = context.timeline().map(Node::id);
    if context.tab.moment.is_some_and(|moment| Some(moment.timeline) != current || !context.shows_panel("timeline")) {
        context.tab.moment = None;
        context.stage.invalidate();
        context.changed(Changes::MODE);
    }
    let item = |node: Node<'_>| {
        Value::map([
            ("value", node.id().to_bits().to_string()),
            ("text", node.get("name").unwrap_or("Timeline").into()),
        ])
    };
    context.put(Widgets::of(context).timelines, "items", Value::list(available(context).map(item)))?;
    context.put(Widgets::of(context).timelines, "value", current.map(|node| node.to_bits().to_string()))?;
    context.show("timeline.exists", current.is_some())
}

fn follow_playback(context: &mut Context, _: Changes) -> Result {
    let Some(moment) = context.tab.moment.filter(|moment| moment.is_playing) else { return Ok(()) };
    let view = &context.stage.view;
    let info = animation(view, context.document(), moment.timeline).and_then(|animation| view.ui.animation(animation));
    match info {
        Some(info) if info.is_playing => context.tab.moment = Some(Moment { time: info.time, ..moment }),
        _ => context.set_moment(Moment { time: info.map_or(0.0, |info| info.duration), is_playing: false, ..moment }),
    }
    context.changed(Changes::OVERLAY);
    Ok(())
}

fn play(context: &mut Context) -> Result {
    let moment = context.moment()?;
    let end = context.timeline().map_or(0.0, keys::duration);
    let time = if moment.is_playing || moment.time < end { keys::rounded(moment.time) } else { 0.0 };
    context.set_moment(Moment { time, is_playing: !moment.is_playing, is_recording: false, ..moment });
    context.show_panel("timeline")
}

fn record(context: &mut Context) -> Result {
    let moment = context.moment()?;
    context.set_moment(Moment { is_recording: !moment.is_recording, is_playing: false, ..moment });
    context.show_panel("timeline")
}

fn add(context: &mut Context, name: &str) -> Result {
    if name.is_empty() || available(context).any(|known| known.get("name") == Some(name)) {
        return Err(Fault::Refused("timeline-exists", name.into()));
    }
    let top = context.top().ok_or(Fault::refused("broken"))?;
    // In the selection's window, it plays each time that window is shown, and is copied with it.
    let outermost =
        context.selected().and_then(|node| node.outwards().find(|it| it.parent().map(Node::id) == Some(top.id())));
    let window = outermost.filter(|node| top.name() == "Layout" && ["Panel", "Dialog"].contains(&node.name()));
    let owner = window.unwrap_or(top);
    let position = owner.children().take_while(|node| node.name() != "Script").count();
    let owner = owner.id();
    let timeline = context.edit("cmd-timeline-new", |context| {
        Ok(context.document_mut()?.add(owner, position, "Timeline", &[("name", name)])?)
    })?;
    context.tab.timeline = Some(timeline);
    context.select(context.selected_widgets());
    context.show_panel("timeline")
}

fn add_track(context: &mut Context) -> Result {
    const USUAL: [&str; 7] = ["opacity", "translate", "scale", "rotate", "tint", "pos", "size"];
    let properties = context
        .selected()
        .and_then(|node| styles::type_of(context, node))
        .into_iter()
        .flat_map(|ty| ty.all_properties());
    let mut properties: Vec<_> =
        properties.filter(|info| !info.storage.contains(maodian::Storage::READ_ONLY)).collect();
    properties.sort_by_key(|info| USUAL.iter().position(|name| *name == info.name).unwrap_or(USUAL.len()));
    let choices = properties.iter().map(|info| Choice::new(&*info.name, &*info.name).detail(display::plain(&info.doc)));
    context.pick("pick-property", choices.collect(), keying::key_selection)
}
