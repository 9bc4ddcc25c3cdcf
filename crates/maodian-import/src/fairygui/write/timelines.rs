//! Transitions, which become timelines of the component's root.

use std::collections::HashMap;

use super::Builder;
use super::curves::{Easing, path_data, segments};
use super::looks::{effects, scale_and_skew, scale_of};
use super::tracks::{Key, Slot, Tracks};
use super::values::{quoted, seconds};
use crate::Element;
use crate::fairygui::geometry::{SIZES, point};
use crate::fairygui::read::{Aspect, Kind, Node, Object, list, parse_color, parse_number};
use crate::spelling::{color, literal, number, numbers};

/// An item that repeats more often than this gets a looping timeline of its own.
const MOST_UNROLLED: usize = 8;

/// The numbers of an item's value. `None` leaves one as it is.
type Numbers = [Option<f32>; 4];

/// A transition that is being converted.
struct Transition<'t> {
    name: &'t str,
    frame_time: f32,
    tracks: Tracks,
    /// The looping timelines of its items.
    loops: Vec<Element>,
    /// What its items so far have left, by target and kind of item.
    values: HashMap<(Option<usize>, &'t str), [f32; 4]>,
}

/// An item of a transition, with its target unless that is the component.
#[derive(Clone, Copy)]
struct Item<'t> {
    node: &'t Node,
    kind: &'t str,
    target: Option<usize>,
    at: f32,
}

/// The name of a transition's timeline. Of those with the same name, FairyGUI only finds the first.
pub(super) fn timeline_name(transition: &Node) -> &str {
    transition.get("name").map(str::trim).filter(|name| !name.is_empty()).unwrap_or("transition")
}

/// A count of runs, where one below 0 is endless, as `loop` takes it.
pub(super) fn set_loop(timeline: &mut Element, times: f32) {
    if times < 0.0 {
        timeline.set("loop", true);
    } else if times >= 2.0 {
        timeline.set("loop", times as u32);
    }
}

impl<'p> Builder<'_, 'p> {
    pub(super) fn timelines(&mut self) -> Vec<Element> {
        let component = self.component;
        let mut timelines = Vec::new();
        for node in component.node.children("transition") {
            timelines.extend(self.timeline(node));
        }
        self.add_actions(&mut timelines);
        timelines
    }

    fn timeline(&mut self, node: &'p Node) -> Vec<Element> {
        let name = timeline_name(node);
        let mut timeline = Element::new("Timeline").with("name", literal(name));
        let delay = node.number("autoPlayDelay").filter(|delay| *delay > 0.0);
        let times = node.number("autoPlayRepeat").unwrap_or(1.0);
        if node.is_on("autoPlay") {
            if self.writer.options.autoplay {
                timeline.set("autoplay", true);
            }
            set_loop(&mut timeline, times);
            timeline.attributes.extend(delay.map(|delay| ("delay".into(), seconds(delay))));
        }
        if node.count("options") & 1 != 0 {
            self.approximated(node, format!("`{name}` doesn't show the objects that their controllers hide"));
        }
        let frame_time = node.number("frameRate").filter(|rate| *rate >= 1.0).unwrap_or(24.0).recip();
        let mut transition =
            Transition { name, frame_time, tracks: Tracks::default(), loops: Vec::new(), values: HashMap::new() };
        let mut items = Vec::new();
        for node in node.children("item") {
            let target = node.get("target").map(|id| self.component.object_with_id(id).ok_or(id)).transpose();
            let kind = node.get("type").unwrap_or_default();
            match target {
                Ok(target) => items.push(Item { node, kind, target, at: node.count("time") as f32 * frame_time }),
                Err(id) => {
                    self.dropped(node, format!("an item of `{name}` for `{id}`, which is no object"));
                    node.ignore_all();
                }
            }
        }
        items.sort_by(|a, b| a.at.total_cmp(&b.at));
        for item in items {
            if self.add_item(item, &mut transition).is_none() {
                self.dropped(
                    item.node,
                    format!("the `{}` item of `{name}` doesn't suit its target, or has no value", item.kind),
                );
                item.node.ignore_all();
            }
        }
        if transition.tracks.has_overlap {
            self.approximated(
                node,
                format!("in `{name}`, an item ends early where the next one of its property starts"),
            );
        }
        transition.tracks.write(&mut timeline);
        std::iter::once(timeline).chain(transition.loops).collect()
    }

    fn add_item(&mut self, item: Item<'p>, transition: &mut Transition<'p>) -> Option<()> {
        let Item { node, kind, target, at } = item;
        let object = target.map(|target| &self.component.objects[target]);
        let end = at + node.count("duration") as f32 * transition.frame_time;
        let value = node.get("value").unwrap_or_default();
        let parts = list(node.get("value"));
        let placed =
            |property: &str| Slot { target: object.map(|object| object.placed_id().into()), property: property.into() };
        let widget = object.map_or("self".into(), |object| format!("ui.find({})", quoted(&object.id)));
        let jump = |value: String| vec![Key { at, value: Some(value), easing: None }];
        match kind {
            "Visible" => transition.tracks.add(placed("visible"), jump((value == "true").to_string())),
            "Text" | "Icon" => {
                let aspect = if kind == "Text" { Aspect::Text } else { Aspect::Icon };
                let (slot, leaf) = self.content_slot(object, aspect)?;
                let value =
                    if kind == "Text" { self.text_for(leaf, node, value, None) } else { self.icon(node, value) };
                let value = if value.is_empty() && slot.property == "src" { "none".into() } else { value };
                transition.tracks.add(slot, jump(value));
            }
            "Sound" => {
                if let Some(sound) = self.sound(node, parts.first()?) {
                    transition.tracks.cue(at, "sound", sound);
                }
                if parts.get(1).is_some_and(|volume| *volume != "100") {
                    self.approximated(node, "the sound's volume is left to the game");
                }
            }
            "Animation" => {
                // A track would hold the frame for as long as the timeline runs, and so stop the clip.
                object
                    .filter(|object| object.kind == Kind::Clip || object.kind == Kind::Loader && object.shows_clips)?;
                let frame = parse_number(parts.first()?)
                    .map(|frame| format!("frame = {}, ", number(frame.max(0.0).trunc() + 1.0)));
                let plays = parts.get(1) != Some(&"s");
                transition.tracks.cue(
                    at,
                    "on-cue",
                    &format!("{widget}:set {{ {}playing = {plays} }}", frame.unwrap_or_default()),
                );
            }
            "Transition" => self.play_inner(item, &widget, transition)?,
            "Shake" => {
                let [amplitude, duration] = node.numbers("value")?;
                let mut track = placed("translate").track().with("shake", number(amplitude.abs()));
                track.remove("property");
                track.attributes.extend((at > 0.0).then(|| ("delay".into(), seconds(at))));
                transition.tracks.push(at, track.with("duration", seconds(duration.max(1e-3))));
            }
            // The root has been given its one pivot.
            "Pivot" if target.is_none() => node.ignore_all(),
            _ if node.is_on("tween") => self.add_tween(item, end - at, transition)?,
            _ => {
                for (slot, value) in self.spell(item, numbers_of(item, "value", self.component.size)?, transition)? {
                    transition.tracks.add(slot, jump(value));
                }
            }
        }
        for (at, label) in [(at, node.get("label")), (end, node.get("label2"))] {
            if let Some(label) = label {
                transition.tracks.cue(at, "name", &literal(label));
            }
        }
        if !node.is_on("tween") {
            node.ignore(&["tween", "startValue", "endValue", "ease", "repeat", "yoyo", "path", "customEase"]);
        }
        Some(())
    }

    /// The property for an object's text, icon or colour, and the object that shows it in the end.
    fn content_slot(&self, object: Option<&'p Object<'p>>, aspect: Aspect) -> Option<(Slot, &'p Object<'p>)> {
        let Some(object) = object else {
            let (name, leaf) = self.library.parameter(self.number, aspect.child(), aspect)?;
            return Some((Slot { target: None, property: name.into() }, leaf));
        };
        let slot = Slot { target: Some(object.id.clone()), property: self.attribute_for(object, aspect)?.into() };
        match object.kind {
            Kind::Instance(used) => Some((slot, self.library.parameter(used, aspect.child(), aspect)?.1)),
            _ => Some((slot, object)),
        }
    }

    fn play_inner(&mut self, item: Item, widget: &str, transition: &mut Transition) -> Option<()> {
        let owner = match item.target.map(|target| self.component.objects[target].kind) {
            None => self.component,
            Some(Kind::Instance(used)) => &self.library.components[used],
            Some(_) => return None,
        };
        let parts = list(item.node.get("value"));
        let name =
            timeline_name(owner.node.children("transition").find(|it| it.get("name") == parts.first().copied())?);
        let times = parts.get(1).and_then(|times| parse_number(times)).unwrap_or(1.0);
        if item.target.is_none() && name == transition.name && times != 0.0 {
            return None;
        }
        match (times, item.target) {
            (0.0, _) => {
                transition.tracks.cue(item.at, "on-cue", &format!("{widget}:timeline({}):finish()", quoted(name)))
            }
            (_, None) => transition.tracks.cue(item.at, "play", &literal(name)),
            _ => transition.tracks.cue(item.at, "on-cue", &format!("{widget}:play({})", quoted(name))),
        }
        if times != 0.0 && times != 1.0 {
            self.approximated(item.node, format!("`{name}` plays as often as its own `loop` says"));
        }
        Some(())
    }

    fn add_tween(&mut self, item: Item<'p>, duration: f32, transition: &mut Transition<'p>) -> Option<()> {
        let node = item.node;
        let [from, to] = ["startValue", "endValue"].map(|name| numbers_of(item, name, self.component.size));
        let (from, to) = (from?, to?);
        let extra = node.number("repeat").unwrap_or_default();
        let swings = node.is_on("yoyo");
        let path = node.get("path").map(segments).filter(|path| item.kind == "XY" && !path.is_empty());
        let loops = extra < 0.0 || extra as usize >= MOST_UNROLLED || path.is_some() && extra > 0.0;
        let mut own = Tracks::default();
        let (start, runs) = if loops { (0.0, 1) } else { (item.at, 1 + extra as usize) };

        let current = self.current(item, transition);
        if let Some(path) = path {
            let origin = [0, 1].map(|axis| from[axis].unwrap_or(current[axis]));
            let track = self.path_track(item, &path, origin)?.with("duration", seconds(duration.max(1e-3)));
            let mut track = track.with("easing", self.single_easing(node));
            track.attributes.extend((start > 0.0).then(|| ("delay".into(), seconds(start))));
            if loops { &mut own } else { &mut transition.tracks }.push(start, track);
        } else {
            // An axis that only one end gives starts where it is, or stays where it starts.
            let is_given = |at: usize| from[at].or(to[at]).is_some();
            let from: Numbers = std::array::from_fn(|at| is_given(at).then(|| from[at].unwrap_or(current[at])));
            let to: Numbers = std::array::from_fn(|at| to[at].or(from[at]));
            let easing = self.easing(node);
            for run in 0..runs {
                let steps = steps_of(&easing, swings && run % 2 == 1);
                let mut keys: Vec<(Slot, Vec<Key>)> = Vec::new();
                for (time, way, easing) in steps {
                    let value = std::array::from_fn(|at| Some(from[at]? + (to[at]? - from[at]?) * way));
                    for (position, (slot, value)) in self.spell(item, value, transition)?.into_iter().enumerate() {
                        if position == keys.len() {
                            keys.push((slot, Vec::new()));
                        }
                        let at = start + (run as f32 + time) * duration;
                        keys[position].1.push(Key { at, value: Some(value), easing: easing.clone() });
                    }
                }
                for (slot, keys) in keys {
                    if loops { &mut own } else { &mut transition.tracks }.add(slot, keys);
                }
            }
        }
        if loops {
            let name = literal(&format!("{}_loop{}", transition.name, transition.loops.len() + 1));
            let mut timeline = Element::new("Timeline").with("name", &name);
            // One of our loops goes there and back, which are two of FairyGUI's runs.
            set_loop(
                &mut timeline,
                if extra < 0.0 {
                    extra
                } else if swings {
                    ((extra + 1.0) / 2.0).ceil()
                } else {
                    extra + 1.0
                },
            );
            if swings {
                timeline.set("ping-pong", true);
            }
            own.write(&mut timeline);
            transition.loops.push(timeline);
            transition.tracks.cue(item.at, "play", &name);
        }
        Some(())
    }

    /// A track that moves the target along a path that starts from the position `origin`.
    fn path_track(&self, item: Item, path: &[super::curves::Segment], origin: [f32; 2]) -> Option<Element> {
        let Some(target) = item.target else {
            return Some(Element::new("Track").with("path", path_data(path, origin)));
        };
        let object = &self.component.objects[target];
        let placed = self.geometry.place(target, object.rect_with(origin, object.size, true));
        let pos = placed.iter().find(|(name, _)| *name == "pos").and_then(|(_, pos)| {
            let (x, y) = pos.split_once(' ')?;
            Some([parse_number(x)?, parse_number(y)?])
        });
        let slot = Slot {
            target: Some(object.placed_id().into()),
            property: if pos.is_some() { "pos" } else { "translate" }.into(),
        };
        let offset = pos.unwrap_or([origin[0] - object.xy[0], origin[1] - object.xy[1]]);
        Some(slot.track().with("path", path_data(path, offset)))
    }

    /// The value that the items so far, or else the layout, have given to what an item changes.
    fn current(&self, item: Item<'p>, transition: &Transition<'p>) -> [f32; 4] {
        if let Some(known) = transition.values.get(&(item.target, item.kind)) {
            return *known;
        }
        let object = item.target.map(|target| &self.component.objects[target]);
        let [x, y] = match item.kind {
            "XY" => object.map_or([0.0; 2], |object| object.xy),
            "Size" => object.map_or(self.component.size, |object| object.size),
            "Pivot" => object.map_or(self.component.pivot, |object| object.pivot),
            "Scale" => object.map_or([1.0; 2], |object| scale_of(object.node)),
            "Skew" => object.and_then(|object| object.node.numbers("skew")).unwrap_or_default(),
            _ => [0.0; 2],
        };
        [x, y, 0.0, 0.0]
    }

    /// The properties that give an item's target a value, which then becomes the current one.
    fn spell(&self, item: Item<'p>, given: Numbers, transition: &mut Transition<'p>) -> Option<Vec<(Slot, String)>> {
        let current = self.current(item, transition);
        let value: [f32; 4] = std::array::from_fn(|at| given[at].unwrap_or(current[at]));
        transition.values.insert((item.target, item.kind), value);
        let pair = [value[0], value[1]];
        let other = |kind| {
            let [x, y, ..] = self.current(Item { kind, ..item }, transition);
            [x, y]
        };
        let object = item.target.map(|target| &self.component.objects[target]);
        let is_group = object.is_some_and(|object| object.kind == Kind::Group);
        let axes = || (0..2).filter(|axis| given[*axis].is_some());
        let properties = match (item.kind, item.target.zip(object)) {
            ("XY", None) => vec![("translate", numbers(&pair))],
            ("Size", None) => axes().map(|axis| (SIZES[axis], number(pair[axis].max(0.0)))).collect(),
            ("XY" | "Size", Some((target, object))) => {
                let place = |pair: [f32; 2]| {
                    let (xy, size) = if item.kind == "XY" { (pair, other("Size")) } else { (other("XY"), pair) };
                    self.geometry.place(target, object.rect_with(xy, size.map(|side| side.max(0.0)), true))
                };
                // The attributes that belong to an axis are those that change with it.
                let changes = |pair: [f32; 2], at: usize| {
                    axes().any(|axis| {
                        let mut moved = pair;
                        moved[axis] += 100.0;
                        place(moved)[at] != place(pair)[at]
                    })
                };
                place(pair).into_iter().enumerate().filter(|(at, _)| changes([0.0; 2], *at)).map(|(_, it)| it).collect()
            }
            ("Alpha", _) => vec![("opacity", number(value[0].clamp(0.0, 1.0)))],
            // FairyGUI draws nothing for a group, so these don't reach its members.
            _ if is_group => return None,
            ("Rotation", _) => vec![("rotate", number(value[0]))],
            ("Pivot", _) => vec![("pivot", point(pair))],
            ("Scale", _) => scale_and_skew(pair, other("Skew"))[..1].to_vec(),
            ("Skew", _) => scale_and_skew(other("Scale"), pair).to_vec(),
            ("ColorFilter", _) => vec![("effects", effects(value, true))],
            ("Color", _) => {
                return Some(vec![(
                    self.content_slot(object, Aspect::Color)?.0,
                    color(value.map(|it| it.round() as u8)),
                )]);
            }
            _ => return None,
        };
        let target = object.map(|object| object.placed_id().to_owned());
        Some(
            properties
                .into_iter()
                .map(|(name, value)| (Slot { target: target.clone(), property: name.into() }, value))
                .collect(),
        )
    }
}

/// Reads one of an item's values. A position in shares is taken of the component's `size`.
fn numbers_of(item: Item, attribute: &str, size: [f32; 2]) -> Option<Numbers> {
    let text = item.node.get(attribute)?;
    if item.kind == "Color" {
        return Some(parse_color(text)?.map(|channel| Some(channel.into())));
    }
    let mut parts = text.split(',');
    let numbers: Numbers = std::array::from_fn(|_| parts.next().and_then(parse_number));
    if item.kind == "XY" && text.split(',').count() == 4 {
        let [x, y] = [0, 1].map(|axis| numbers[axis].and(numbers[axis + 2]).map(|share| share * size[axis]));
        return Some([x, y, None, None]);
    }
    Some(numbers)
}

/// The keys of one run: a share of the time, a share of the way, and the easing that leads there.
fn steps_of(easing: &Easing, is_backwards: bool) -> Vec<(f32, f32, Option<String>)> {
    let (mut points, name) = match easing {
        Easing::Named(name) => (vec![[0.0; 2], [1.0; 2]], name.clone()),
        Easing::Sampled(points) => ([&[[0.0; 2]], &points[..]].concat(), "linear".into()),
    };
    let mut name = name;
    if is_backwards {
        points = points.into_iter().rev().map(|[time, way]| [1.0 - time, way]).collect();
        // Played backwards, a curve that eases in is one that eases out.
        name = match name.split_once('-') {
            Some(("in", family)) if !family.starts_with("out") => format!("out-{family}"),
            Some(("out", family)) => format!("in-{family}"),
            _ => name,
        };
    }
    points.into_iter().enumerate().map(|(at, [time, way])| (time, way, (at > 0).then(|| name.clone()))).collect()
}
