//! `<Timeline>`, with its `<Track>`s, `<Key>`s and `<Cue>`s.

use std::rc::Rc;

use maodian_markup::{Attribute, Element, Span};
use maodian_value::{Easing, Kind, Text, Transition, Value};

use super::Compiler;
use crate::animation::{AnimationSpec, Course, Cue, Key, Reaction, Shake, Timing, Track};
use crate::data::Written;
use crate::did_you_mean;
use crate::load::Purpose;
use crate::load::plan::{Attachment, Cost};
use crate::load::schema::attributes_of;
use crate::property::TypeIx;

const SHAKES_A_SECOND: f64 = 30.0;

impl Compiler<'_> {
    pub(super) fn timeline(&mut self, element: &Element, owner: Option<TypeIx>, cost: &mut Cost) -> Attachment {
        self.known_attributes(element);
        let is_live = self.purpose == Purpose::Open;
        let mut spec = AnimationSpec {
            name: self.text_of(element, "name").unwrap_or_default(),
            file: self.file.module.path().into(),
            place: Some(self.place(element.span)),
            speed: self.speed(element),
            reverts: self.text_of(element, "end").is_some_and(|end| end == "revert"),
            autoplays: self.fixed(element, "autoplay").is_truthy() && is_live,
            triggers: self.triggers(element, owner.is_some()).filter(|_| is_live).unwrap_or_default(),
            condition: element.attribute("play-while").and_then(|test| self.test(test)).filter(|_| is_live),
            next: self.text_of(element, "next"),
            on_finish: self.reaction(element, "finish"),
            ..AnimationSpec::default()
        };
        let easing = self.easing(element, Easing::default());
        for child in &element.children {
            match child.name.as_str() {
                "Track" => {
                    let track = self.track(child, owner.is_some(), easing);
                    let heading = track.as_ref().and_then(|track| self.heading_track(child, track));
                    spec.tracks.extend(track.into_iter().chain(heading));
                }
                "Cue" => spec.cues.push(self.cue(child)),
                _ => self.misplaced(element, child, &["Track", "Cue"]),
            }
        }
        let keys = || spec.tracks.iter().flat_map(|track| &track.keys);
        let last = keys().map(|key| key.at).chain(spec.cues.iter().map(|cue| cue.at)).fold(0.0, f64::max);
        *cost = cost.beside(Cost { elements: 1 + keys().count(), ..Cost::default() });
        spec.timing = Timing {
            duration: self.seconds(element, "duration").unwrap_or(last),
            delay: self.seconds(element, "delay").unwrap_or_default(),
            loops: self.loops(element),
            ping_pong: self.fixed(element, "ping-pong").is_truthy(),
            backwards: false,
        };
        if let Some(duration) = element.attribute("duration").filter(|_| spec.timing.duration + 1e-9 < last) {
            self.error(duration.value_span, format!("this ends before its last key or cue, at {last}s"), None);
        }
        let spec = Rc::new(spec);
        Box::new(move |ui, ix, context| ui.declare_timeline(ix, &context.scope, &spec))
    }

    fn track(&mut self, element: &Element, has_owner: bool, easing: Easing) -> Option<Track> {
        self.known_attributes(element);
        let target = self.text_of(element, "target");
        let is_in_place = !self.within.is_component && !self.within.is_template;
        match (&target, element.attribute("target")) {
            (Some(id), Some(at)) if !is_in_place => self.out.uses.targets.push((id.clone(), self.place(at.value_span))),
            (_, None) if !has_owner => _ = self.required(element, "target"),
            _ => {}
        }
        let has_course = element.attribute("path").or(element.attribute("shake")).is_some();
        let property = if has_course && element.attribute("property").is_none() {
            "translate".into()
        } else {
            self.required(element, "property")?;
            self.text_of(element, "property")?
        };
        let easing = self.easing(element, easing);
        let mut keys: Vec<Key> = Vec::new();
        if element.attribute("from").or(element.attribute("to")).is_some() || has_course && element.children.is_empty()
        {
            let start = self.seconds(element, "delay").unwrap_or_default();
            self.required(element, "duration")?;
            let end = start + self.seconds(element, "duration")?;
            keys.extend([(start, "from"), (end, "to")].map(|(at, name)| self.key(at, element.attribute(name), easing)));
        }
        for child in &element.children {
            if child.name != "Key" {
                self.misplaced(element, child, &["Key"]);
                continue;
            }
            self.known_attributes(child);
            self.no_content(child);
            let Some(at) = self.required(child, "at").and_then(|_| self.seconds(child, "at")) else { continue };
            if keys.last().is_some_and(|last| at < last.at) {
                self.error(child.span, "this key is earlier than the one before it".into(), None);
            }
            let easing = self.easing(child, easing);
            keys.push(self.key(at, child.attribute("value"), easing));
        }
        if keys.is_empty() && element.children.is_empty() {
            self.error(element.span, "a `Track` needs `Key`s, or `from` or `to` and a `duration`".into(), None);
        }
        let track =
            Track { target, property, keys, course: self.course(element), place: Some(self.place(element.span)) };
        if element.attribute("path").is_none() {
            self.check_values(&track);
        }
        Some(track).filter(|_| has_owner || element.attribute("target").is_some())
    }

    fn course(&mut self, element: &Element) -> Option<Course> {
        let Some(path) = element.attribute("path") else {
            let Value::Pair(amplitude) = self.fixed(element, "shake") else { return None };
            let frequency = self.fixed(element, "frequency").as_number().unwrap_or(SHAKES_A_SECOND);
            return Some(Course::Shake(Shake { amplitude, frequency }));
        };
        if let Some(shake) = element.attribute("shake") {
            self.error(shake.name_span, "a `Track` has a `path` or a `shake`, but not both".into(), None);
        }
        match self.written(path)? {
            Written::Fixed(_) => Some(Course::Path(Written::Fixed(self.fixed(element, "path")))),
            bound => Some(Course::Path(bound)),
        }
    }

    /// The track that turns the widget along `track`'s path, if it has `orient`.
    fn heading_track(&mut self, element: &Element, track: &Track) -> Option<Track> {
        let orients = self.fixed(element, "orient").is_truthy();
        let Some(Course::Path(path)) = track.course.as_ref().filter(|_| orients) else {
            if orients {
                self.required(element, "path");
            }
            return None;
        };
        Some(Track { property: "rotate".into(), course: Some(Course::Heading(path.clone())), ..track.clone() })
    }

    /// In a template the widget's type is not known yet, but a common property's kind is.
    fn check_values(&mut self, track: &Track) {
        let Some(info) = self.ui.types.info(0, &track.property).filter(|_| self.within.is_template) else { return };
        for key in &track.keys {
            if let (Written::Fixed(value), Some(place)) = (&key.value, &key.place) {
                self.accept(place.span, crate::property::parse_value(&info, value.clone(), self.file.module.path()));
            }
        }
    }

    fn key(&mut self, at: f64, value: Option<&Attribute>, easing: Easing) -> Key {
        let place = value.map(|value| self.place(value.value_span));
        Key {
            at,
            value: value.and_then(|value| self.written(value)).unwrap_or(Written::Fixed(Value::Nil)),
            easing,
            leg: None,
            place,
        }
    }

    fn cue(&mut self, element: &Element) -> Cue {
        self.known_attributes(element);
        self.no_content(element);
        Cue {
            at: self.seconds(element, "at").unwrap_or_default(),
            name: self.text_of(element, "name").unwrap_or_default(),
            sound: self.text_of(element, "sound"),
            play: self.text_of(element, "play"),
            on_cue: self.reaction(element, "cue"),
        }
    }

    fn known_attributes(&mut self, element: &Element) {
        let known: Vec<_> = attributes_of(&element.name).iter().map(|info| &*info.name).collect();
        self.only_attributes(element, &known);
        self.no_text(element);
    }

    /// Parses an attribute that can't be bound; `Nil` if it is missing or faulty.
    fn fixed(&mut self, element: &Element, name: &str) -> Value {
        let info = attributes_of(&element.name).iter().find(|info| info.name == name);
        let (Some(attribute), Some(info)) = (element.attribute(name), info) else { return Value::Nil };
        match self.written(attribute) {
            Some(Written::Fixed(value)) => {
                self.accept(attribute.value_span, crate::property::parse_value(info, value, "")).unwrap_or_default()
            }
            Some(Written::Bound(_)) => {
                self.error(attribute.value_span, format!("`{name}` can't be bound"), None);
                Value::Nil
            }
            None => Value::Nil,
        }
    }

    fn text_of(&mut self, element: &Element, name: &str) -> Option<Text> {
        self.fixed(element, name).as_str().filter(|text| !text.is_empty()).map(Text::from)
    }

    fn seconds(&mut self, element: &Element, name: &str) -> Option<f64> {
        self.fixed(element, name).as_number()
    }

    fn easing(&mut self, element: &Element, default: Easing) -> Easing {
        self.text_of(element, "easing").and_then(|text| Easing::parse(&text).ok()).unwrap_or(default)
    }

    fn speed(&mut self, element: &Element) -> f64 {
        self.fixed(element, "speed").as_number().unwrap_or(1.0)
    }

    fn loops(&mut self, element: &Element) -> f64 {
        let (Some(text), Some(attribute)) = (self.text_of(element, "loop"), element.attribute("loop")) else {
            return 1.0;
        };
        match (Kind::Bool.parse(&text), text.trim().parse::<u32>()) {
            (Ok(forever), _) if forever.is_truthy() => f64::INFINITY,
            (Ok(_), _) => 1.0,
            (_, Ok(count @ 1..)) => count.into(),
            _ => {
                let message = format!("invalid `loop`: expected `true`, `false` or a count from 1, found `{text}`");
                self.error(attribute.value_span, message, None);
                1.0
            }
        }
    }

    fn triggers(&mut self, element: &Element, has_owner: bool) -> Option<Text> {
        let events = self.text_of(element, "play-on")?;
        let span = element.attribute("play-on")?.value_span;
        for event in events.split(' ') {
            self.accept(span, self.ui.check_event(event, has_owner && self.within.is_component));
        }
        Some(events)
    }

    fn reaction(&mut self, element: &Element, event: &str) -> Option<Reaction> {
        let (_, action) = self.handler(event, element.attribute(&format!("on-{event}"))?, false)?;
        Some(Box::new(move |scope| action.handler(scope)))
    }

    /// A `transition` may be in a style, and so name a property of any type.
    pub(super) fn check_transition(&mut self, text: &str, span: Span) {
        for name in Transition::parse_list(text).flatten().filter_map(|entry| entry.property) {
            let known = || self.ui.types.iter().flat_map(|ty| ty.all_properties());
            if !known().any(|info| info.is_named(name)) && !self.is_parameter(name) {
                let help = did_you_mean(name, known().map(|info| &*info.name));
                self.error(
                    span,
                    format!("no widget has a property `{name}`, and no component has that parameter"),
                    help,
                );
            }
        }
    }
}
