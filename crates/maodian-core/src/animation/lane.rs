//! One property of one widget over time, and which run a property follows.

use std::rc::Rc;

use maodian_value::{Easing, Kind, Length, Text, Value, WidgetId};
use smallvec::SmallVec;

use super::mix::{mix, mix_or_hold};
use super::timing::TOLERANCE;
use super::{AnimationId, Leg, Role, Run, Track};
use crate::data::{Written, fit_parameter};
use crate::property::{parse_value, split_size};
use crate::props::{HEIGHT, ID, SIZE, WIDTH};
use crate::tree::{Ix, NONE};
use crate::{Error, ErrorKind, PropertyInfo, PropertyKey, Reads, Result, Scope, Storage, Ui};

/// The value of each of a track's keys.
type KeyValues = SmallVec<[Value; 2]>;

/// Where a lane's values go.
#[derive(Clone)]
pub(super) enum Slot {
    /// The property's animation layer, which overrides all its other sources.
    Layer(Rc<PropertyInfo>),
    /// A parameter or a computed property has no layers, and is simply written. It had this value before.
    Direct(Text, Value),
    /// A parameter in a transition. It keeps its binding, and gets the lane's last value however the run ends.
    Parameter(PropertyKey, Scope, usize),
}

impl Slot {
    pub(super) fn key(&self) -> PropertyKey {
        match self {
            Self::Layer(info) => info.key,
            Self::Direct(name, _) => PropertyKey::of(name),
            Self::Parameter(key, ..) => *key,
        }
    }

    fn kind(&self) -> Kind {
        if let Self::Layer(info) = self { info.kind } else { Kind::Data }
    }
}

pub(super) struct Point {
    pub at: f64,
    pub value: Value,
    /// The easing from the previous point to this one.
    pub easing: Easing,
    /// The way from the previous point, if it is not straight.
    pub leg: Option<Rc<Leg>>,
}

pub(super) struct Lane {
    pub widget: WidgetId,
    pub slot: Slot,
    /// In the order of their times. There is at least one.
    pub points: SmallVec<[Point; 2]>,
    /// Whether its first value is given, and not simply the one that was shown.
    pub has_given_start: bool,
}

impl Lane {
    /// The points around `time`, unless it is before the first or after the last.
    pub(super) fn segment(&self, time: f64) -> Option<(&Point, &Point)> {
        let next = self.points.partition_point(|point| point.at <= time);
        Some((self.points.get(next.checked_sub(1)?)?, self.points.get(next)?))
    }

    pub(super) fn sample(&self, time: f64) -> Value {
        match self.segment(time + TOLERANCE) {
            Some((from, to)) => {
                let t = to.easing.at((time - from.at) / (to.at - from.at));
                let straight = mix_or_hold(self.slot.kind(), &from.value, &to.value, t);
                let on_leg = |leg: &Rc<Leg>| leg.value(self.slot.kind(), &straight, t, time - from.at, to.at - from.at);
                to.leg.as_ref().and_then(on_leg).unwrap_or(straight)
            }
            None if time + TOLERANCE < self.points[0].at => self.points[0].value.clone(),
            None => self.last_value().clone(),
        }
    }

    pub(super) fn last_value(&self) -> &Value {
        &self.points[self.points.len() - 1].value
    }

    /// Whether the value changes smoothly around `time`.
    pub(super) fn is_moving(&self, time: f64) -> bool {
        self.segment(time).is_some_and(|(from, to)| {
            to.leg.is_some()
                || to.easing != Easing::STEP
                    && from.value != to.value
                    && mix(self.slot.kind(), &from.value, &to.value, 0.5).is_some()
        })
    }
}

impl Ui {
    /// What a property would be if nothing animated it.
    pub(super) fn resting_value(&self, ix: Ix, info: &PropertyInfo) -> Value {
        self.tree[ix].find_resting(info.key).cloned().unwrap_or_else(|| self.unset_value(ix, info))
    }

    /// What a property is when nothing sets it on this widget.
    pub(super) fn unset_value(&self, ix: Ix, info: &PropertyInfo) -> Value {
        match self.tree[ix].parent {
            parent if parent != NONE && info.storage.contains(Storage::INHERITED) => {
                self.tree.effective(&self.types.properties, parent, info).clone()
            }
            _ => self.types.declared(self.tree[ix].ty, info.key).map(|it| it.default.clone()).unwrap_or_default(),
        }
    }

    /// An `auto` or derived size as last laid out, so that there is something to start from.
    pub(super) fn measured(&self, ix: Ix, info: &PropertyInfo, value: Value) -> Value {
        let size = self.tree[ix].rect.size * self.scale().recip();
        match value {
            Value::Unset | Value::DerivedSize(_) if info.key == WIDTH => Length::units(size.x).into(),
            Value::Unset | Value::DerivedSize(_) if info.key == HEIGHT => Length::units(size.y).into(),
            value => value,
        }
    }

    /// Finds a run's widgets and works out its values.
    pub(super) fn make_lanes(&mut self, id: AnimationId) -> Result<Vec<Lane>> {
        let Some(Run { spec, owner, scope, .. }) = self.animations.runs.get(&id) else { return Ok(Vec::new()) };
        let spec = spec.clone();
        let owner = *owner;
        let scope = scope.clone();
        let mut lanes = Vec::with_capacity(spec.tracks.len());
        for track in &spec.tracks {
            let made = self.track_target(track, owner, &scope).and_then(|ix| {
                let track = self.with_legs(track, &scope)?;
                let parameter = self.parameter(ix, &track.property);
                let info = self.info_of(ix, track.property.as_str()).filter(|_| parameter.is_none());
                let values = self.track_values(ix, &track, (info.as_deref(), parameter), &scope, &spec.file)?;
                self.add_lanes(ix, &track, info, values, &mut lanes)
            });
            made.map_err(|error| error.maybe_at(track.place.as_ref()))?;
        }
        Ok(lanes)
    }

    /// The track animates either the property `info`, or a parameter that has the value `parameter` now.
    fn track_values(
        &mut self,
        ix: Ix,
        track: &Track,
        (info, parameter): (Option<&PropertyInfo>, Option<Value>),
        scope: &Scope,
        file: &str,
    ) -> Result<KeyValues> {
        if info.is_some_and(|info| info.storage.contains(Storage::READ_ONLY) || info.key == ID) {
            return Err(Error::of(ErrorKind::Value, format!("`{}` can't be animated", track.property), None));
        }
        let mut values = KeyValues::new();
        for key in &track.keys {
            let fitted = match (&key.value, info, &parameter) {
                (_, None, None) => return Err(self.unknown_property(ix, &track.property)),
                (Written::Fixed(Value::Nil), ..) => Ok(Value::Nil),
                (Written::Fixed(value), Some(info), _) => parse_value(info, value.clone(), file)
                    .and_then(|value| crate::AddOn::admit(scope.add_on(), info.key, value)),
                (Written::Fixed(value), _, Some(now)) => fit_parameter(&track.property, now, value.clone()),
                (Written::Bound(formula), Some(info), _) => {
                    Ok(self.compute_property(formula, Some(scope), info, &mut Reads::default()))
                }
                (Written::Bound(formula), ..) => Ok(self.compute(formula, Some(scope), &mut Reads::default())),
            };
            values.push(fitted.map_err(|error| error.maybe_at(key.place.as_ref()))?);
        }
        Ok(values)
    }

    fn add_lanes(
        &mut self,
        ix: Ix,
        track: &Track,
        info: Option<Rc<PropertyInfo>>,
        values: KeyValues,
        lanes: &mut Vec<Lane>,
    ) -> Result {
        let name = track.property.as_str();
        match info.filter(|info| !info.storage.contains(Storage::COMPUTED)) {
            Some(info) if info.key == SIZE => {
                for (side, property) in [WIDTH, HEIGHT].into_iter().enumerate() {
                    let Some(info) = self.info_of(ix, property) else { continue };
                    let values = values.iter().map(|size| split_size(size)[side].1.clone()).collect();
                    self.add_lane(ix, Slot::Layer(info), track, values, lanes);
                }
            }
            Some(info) => self.add_lane(ix, Slot::Layer(info), track, values, lanes),
            None => {
                let now = self.value(self.tree.id(ix), name)?;
                self.add_lane(ix, Slot::Direct(track.property.clone(), now), track, values, lanes);
            }
        }
        Ok(())
    }

    /// Tracks of one property make one lane. A first key with no value goes on from what is shown, and a later one
    /// comes back to the widget's own value.
    fn add_lane(&self, ix: Ix, slot: Slot, track: &Track, values: KeyValues, lanes: &mut Vec<Lane>) {
        let widget = self.tree.id(ix);
        let known = lanes.iter().position(|lane| lane.widget == widget && lane.slot.key() == slot.key());
        let has_given_start = values.first().is_some_and(|value| !value.is_nil());
        let new_lane = || Lane { widget, slot, points: SmallVec::new(), has_given_start };
        let mut lane = known.map_or_else(new_lane, |at| lanes.remove(at));
        for (number, (key, value)) in track.keys.iter().zip(values).enumerate() {
            let value = match &lane.slot {
                _ if !value.is_nil() => value,
                // A shake after another track stays where that one has left the property.
                _ if (number == 0 || key.leg.is_some()) && known.is_some() => lane.sample(key.at),
                Slot::Direct(_, before) => before.clone(),
                Slot::Parameter(..) => Value::Nil,
                Slot::Layer(info) if number == 0 => {
                    self.measured(ix, info, self.tree.effective(&self.types.properties, ix, info).clone())
                }
                Slot::Layer(info) => self.resting_value(ix, info),
            };
            let easing = if number == 0 { Easing::STEP } else { key.easing };
            let at = lane.points.partition_point(|point| point.at <= key.at);
            lane.points.insert(at, Point { at: key.at, value, easing, leg: key.leg.clone() });
        }
        if !lane.points.is_empty() {
            lanes.push(lane);
        }
    }

    pub(super) fn driver(&self, ix: Ix, key: PropertyKey) -> Option<AnimationId> {
        self.motion(ix)?.drivers.iter().find(|(ours, _)| *ours == key).map(|(_, id)| *id)
    }

    /// Gives a run its lanes, and takes their properties from any other run.
    pub(super) fn claim(&mut self, id: AnimationId, lanes: Vec<Lane>) {
        for lane in &lanes {
            let (Some(ix), key) = (self.tree.index(lane.widget), lane.slot.key()) else { continue };
            let other = self.driver(ix, key).filter(|other| *other != id);
            let drivers = &mut self.motion_mut(ix).drivers;
            drivers.retain(|(ours, _)| *ours != key);
            drivers.push((key, id));
            let Some((other, run)) = other.and_then(|other| Some((other, self.animations.runs.get_mut(&other)?)))
            else {
                continue;
            };
            for all in run.lanes.iter_mut() {
                all.retain(|it| it.widget != lane.widget || it.slot.key() != key);
            }
            if run.role != Role::Timeline && run.lanes().is_empty() {
                self.remove_run(other);
            } else if run.glide.is_some() {
                self.animations.schedule(other, Some(self.time()));
            }
        }
        if let Some(run) = self.animations.runs.get_mut(&id) {
            run.lanes = Some(lanes);
        }
    }

    /// Lets a run's properties go back to their other sources. Runs no widget's or script's code.
    pub(super) fn release(&mut self, id: AnimationId) {
        for lane in self.animations.runs.get_mut(&id).and_then(|run| run.lanes.take()).unwrap_or_default() {
            let key = lane.slot.key();
            let Some(ix) = self.tree.index(lane.widget).filter(|ix| self.driver(*ix, key) == Some(id)) else {
                continue;
            };
            self.motion_mut(ix).drivers.retain(|(ours, _)| *ours != key);
            match &lane.slot {
                Slot::Layer(_) => self.write_animated(ix, key, Value::Nil),
                Slot::Parameter(_, scope, at) => self.show_parameter(scope, *at, lane.last_value().clone()),
                Slot::Direct(..) => {}
            }
        }
    }
}
