//! Keyframe animation: choosing a timeline, scrubbing, playing and recording it.

mod curve;
mod keys;
pub(crate) mod lanes;

use maodian::{AnimationId, Value};
use maodian_document::{Document, Node, NodeId};

use crate::preview::is_definition;
use crate::{Area, Changes, Choice, Command, Editor, Fault, Preview, Result, Sheet};

/// The moment of a timeline that the canvas shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Moment {
    pub(crate) timeline: NodeId,
    pub(crate) time: f64,
    /// Whether edits become keys at this time.
    pub(crate) is_recording: bool,
    pub(crate) is_playing: bool,
}

pub(super) fn install(editor: &mut Editor) -> Result {
    editor.add_panel(Area::Bottom, "timeline", "timeline.xml")?;
    lanes::install(editor)?;
    curve::install(editor)?;
    editor.on(editor.find("timelines")?, "change", |editor, event| {
        let node = event.field("value").to_string().parse().ok().map(NodeId::from_bits);
        editor.ui.clear_focus();
        editor.set_condition(None);
        editor.select(node.into_iter().collect());
        Ok(())
    })?;
    editor.watch(Changes::DOCUMENT | Changes::SELECTION | Changes::PANELS, list);
    editor.watch(Changes::FRAME, follow_playback);
    let has_one = |editor: &Editor| editor.can_edit() && editor.timeline().is_some();
    let flag = |name, attribute: &'static str| {
        let is_on = move |editor: &Editor| {
            editor.timeline().and_then(|it| it.get(attribute)).is_some_and(|value| value != "false")
        };
        let flip = move |editor: &mut Editor| {
            let (timeline, value) = (editor.timeline_id()?, (!is_on(editor)).then_some("true"));
            editor.edit("step-timeline", |editor| Ok(editor.document_mut()?.put(timeline, attribute, value)?))
        };
        Command::new(name, flip).checked(is_on)
    };
    let commands = [
        Command::new("timeline-play", play).checked(|editor| editor.sheet.moment.is_some_and(|it| it.is_playing)),
        Command::new("timeline-record", record).checked(|editor| editor.sheet.moment.is_some_and(|it| it.is_recording)),
        Command::new("timeline-cue", |editor| keys::add_cue(editor, editor.playhead())),
        flag("timeline-loop", "loop"),
        flag("timeline-ping-pong", "ping-pong"),
        flag("timeline-autoplay", "autoplay"),
    ];
    editor.add_commands("", commands.map(|command| command.when(has_one)))?;
    let can_key = |editor: &Editor| editor.timeline().is_some() && !editor.selected_widgets().is_empty();
    let others = [
        Command::panel("show-timeline"),
        Command::new("timeline-new", |editor| editor.prompt("name-timeline", "open", add)).when(Editor::can_edit),
        Command::new("timeline-track", add_track).when(can_key),
    ];
    editor.add_commands("", others)?;
    let key_field =
        |editor: &mut Editor| editor.field().map_or(Ok(()), |field| keys::key_selection(editor, &field.name));
    editor.add_commands("field", [Command::new("field-key", key_field).when(can_key).unlisted()])
}

/// The timelines that the canvas can show now: the component's while inside one, and else the layout's.
fn available(editor: &Editor) -> impl Iterator<Item = Node<'_>> {
    let component = editor.sheet.inside.as_ref().and_then(|inside| editor.document().node(inside.component));
    let is_here = move |node: &Node<'_>| component.map_or(!is_definition(*node), |component| component.contains(*node));
    editor.document().nodes().filter(|node| node.name() == "Timeline").filter(is_here)
}

fn list(editor: &mut Editor, _: Changes) -> Result {
    let around =
        editor.selected().and_then(|node| node.outwards().find(|outer| outer.name() == "Timeline")).map(Node::id);
    editor.sheet.timeline = around.or(editor.sheet.timeline);
    let current = editor.timeline().map(Node::id);
    if editor.sheet.moment.is_some_and(|moment| Some(moment.timeline) != current || !editor.shows_panel("timeline")) {
        editor.sheet.moment = None;
        editor.stage.invalidate();
        editor.changed(Changes::MODE);
    }
    let item = |node: Node<'_>| {
        Value::map([
            ("value", node.id().to_bits().to_string()),
            ("text", node.get("name").unwrap_or("Timeline").into()),
        ])
    };
    editor.put("timelines", "items", Value::list(available(editor).map(item)))?;
    editor.put("timelines", "value", current.map(|node| node.to_bits().to_string()))?;
    editor.show("timeline.exists", current.is_some())
}

/// A timeline in a preview, found by its turn among those that are written in the same element.
fn animation(preview: &Preview, document: &Document, timeline: NodeId) -> Option<AnimationId> {
    let (node, owner) = document.node(timeline).and_then(|node| Some((node, node.parent()?)))?;
    let all = preview.ui.timelines(preview.widget(owner.id())?);
    let is_namesake = |id: &AnimationId| {
        preview.ui.animation(*id).is_some_and(|info| info.name == node.get("name").unwrap_or_default())
    };
    let turn = owner
        .children()
        .take_while(|other| *other != node)
        .filter(|it| it.name() == "Timeline" && it.get("name") == node.get("name"));
    all.into_iter().filter(is_namesake).nth(turn.count())
}

pub(crate) fn seek(preview: &mut Preview, sheet: &Sheet, document: &Document) {
    let Some(moment) = sheet.moment else { return };
    if let Some(animation) = animation(preview, document, moment.timeline) {
        let started = if moment.is_playing { preview.ui.play(animation) } else { Ok(()) };
        _ = started.and_then(|()| preview.ui.seek(animation, moment.time));
    }
}

fn follow_playback(editor: &mut Editor, _: Changes) -> Result {
    let Some(moment) = editor.sheet.moment.filter(|moment| moment.is_playing) else { return Ok(()) };
    let view = &editor.stage.view;
    let info = animation(view, editor.document(), moment.timeline).and_then(|animation| view.ui.animation(animation));
    match info {
        Some(info) if info.is_playing => editor.sheet.moment = Some(Moment { time: info.time, ..moment }),
        _ => editor.set_moment(Moment { time: info.map_or(0.0, |info| info.duration), is_playing: false, ..moment }),
    }
    editor.changed(Changes::OVERLAY);
    Ok(())
}

fn play(editor: &mut Editor) -> Result {
    let (moment, end) = (editor.moment()?, editor.timeline().map_or(0.0, keys::duration));
    let time = if moment.is_playing || moment.time < end { keys::rounded(moment.time) } else { 0.0 };
    editor.set_moment(Moment { time, is_playing: !moment.is_playing, is_recording: false, ..moment });
    editor.show_panel("timeline")
}

fn record(editor: &mut Editor) -> Result {
    let moment = editor.moment()?;
    editor.set_moment(Moment { is_recording: !moment.is_recording, is_playing: false, ..moment });
    editor.show_panel("timeline")
}

fn add(editor: &mut Editor, name: &str) -> Result {
    if name.is_empty() || available(editor).any(|known| known.get("name") == Some(name)) {
        return Err(Fault::Refused("timeline-exists", name.into()));
    }
    let owner = editor.top().ok_or(Fault::refused("broken"))?;
    let (owner, position) = (owner.id(), owner.children().take_while(|node| node.name() != "Script").count());
    let timeline = editor.edit("cmd-timeline-new", |editor| {
        Ok(editor.document_mut()?.add(owner, position, "Timeline", &[("name", name)])?)
    })?;
    editor.sheet.timeline = Some(timeline);
    editor.select(editor.selected_widgets());
    editor.show_panel("timeline")
}

fn add_track(editor: &mut Editor) -> Result {
    const USUAL: [&str; 7] = ["opacity", "translate", "scale", "rotate", "tint", "pos", "size"];
    let properties = editor
        .selected()
        .and_then(|node| crate::inspector::type_of(editor, node))
        .into_iter()
        .flat_map(|ty| ty.all_properties());
    let mut properties: Vec<_> =
        properties.filter(|info| !info.storage.contains(maodian::Storage::READ_ONLY)).collect();
    properties.sort_by_key(|info| USUAL.iter().position(|name| *name == info.name).unwrap_or(USUAL.len()));
    let choices =
        properties.iter().map(|info| Choice::new(&*info.name, &*info.name).detail(crate::inspector::plain(&info.doc)));
    editor.pick("pick-property", choices.collect(), keys::key_selection)
}

impl Editor {
    /// The timeline that the panel shows.
    fn timeline(&self) -> Option<Node<'_>> {
        available(self).find(|node| Some(node.id()) == self.sheet.timeline).or_else(|| available(self).next())
    }

    fn timeline_id(&self) -> Result<NodeId> {
        self.timeline().map(Node::id).ok_or(Fault::refused("no-timeline"))
    }

    fn playhead(&self) -> f64 {
        self.sheet.moment.map_or(0.0, |moment| moment.time)
    }

    fn moment(&self) -> Result<Moment> {
        Ok(self.sheet.moment.unwrap_or(Moment {
            timeline: self.timeline_id()?,
            time: 0.0,
            is_recording: false,
            is_playing: false,
        }))
    }

    fn set_moment(&mut self, moment: Moment) {
        let is_scrub =
            self.sheet.moment.is_some_and(|old| Moment { time: moment.time, ..old } == moment && !moment.is_playing);
        (self.sheet.moment, self.sheet.condition) = (Some(moment), None);
        match self.project.workspace.get(&self.sheet.path).filter(|_| is_scrub) {
            Some(document) => {
                [&mut self.stage.model, &mut self.stage.view].into_iter().for_each(|it| seek(it, &self.sheet, document))
            }
            None => self.stage.invalidate(),
        }
        self.changed(Changes::MODE);
    }
}
