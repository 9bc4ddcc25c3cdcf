//! Tweens: animations that a script or the game makes on the spot.

use std::rc::Rc;

use maodian_value::{Easing, Text, Value, WidgetId};

use super::{AnimationId, AnimationSpec, Key, Role, Run, Timing, Track};
use crate::data::Written;
use crate::{Error, ErrorKind, Result, Ui};

/// Describes a tween for [`Ui::tween`].
///
/// ```
/// # use maodian_core::{Easing, Tween, Ui, WidgetType};
/// # let mut ui = Ui::new();
/// # ui.register(WidgetType::new("Box", "", || ()))?;
/// # let banner = ui.create("Box")?;
/// ui.tween(banner, Tween::new(0.5).to("opacity", 0.0).between("translate", "0 0", "0 -40").easing(Easing::LINEAR))?;
/// ui.update(0.25);
/// assert_eq!(ui.value(banner, "opacity")?, 0.5.into());
/// # Ok::<(), maodian_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tween {
    timing: Timing,
    easing: Easing,
    changes: Vec<(Text, Value, Value)>,
}

impl Tween {
    /// A tween that takes `seconds`, and eases by `ease`.
    pub fn new(seconds: f64) -> Self {
        Self {
            timing: Timing { duration: seconds, ..Timing::default() },
            easing: Easing::default(),
            changes: Vec::new(),
        }
    }

    /// Takes a property or a component's parameter from the value that it shows to `value`.
    pub fn to(self, property: &str, value: impl Into<Value>) -> Self {
        self.between(property, Value::Nil, value)
    }

    /// Takes a property from one value to another. `Nil` stands for the widget's own.
    pub fn between(mut self, property: &str, from: impl Into<Value>, to: impl Into<Value>) -> Self {
        self.changes.push((property.into(), from.into(), to.into()));
        self
    }

    /// Its curve.
    pub fn easing(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }

    /// Waits first. Meanwhile it shows the values that it was given to start from, if any.
    pub fn delay(self, seconds: f64) -> Self {
        Self { timing: Timing { delay: seconds, ..self.timing }, ..self }
    }

    /// Plays this many times, or with `None` for ever.
    pub fn loops(self, count: Option<u32>) -> Self {
        let loops = count.map_or(f64::INFINITY, |count| count.max(1).into());
        Self { timing: Timing { loops, ..self.timing }, ..self }
    }

    /// Makes each loop go there and back.
    pub fn ping_pong(self, ping_pong: bool) -> Self {
        Self { timing: Timing { ping_pong, ..self.timing }, ..self }
    }
}

impl Ui {
    /// Starts a tween. It takes its properties from any animation that had them, and at its end writes their values.
    pub fn tween(&mut self, widget: WidgetId, tween: Tween) -> Result<AnimationId> {
        let ix = self.index(widget)?;
        let Tween { mut timing, easing, changes } = tween;
        if let Some(wrong) = [timing.duration, timing.delay].into_iter().find(|time| !(0.0..=1e9).contains(time)) {
            return Err(Error::of(ErrorKind::Value, format!("a tween can't take {wrong} seconds"), None));
        }
        // Its two keys must differ in time, for a delay to show the first.
        timing.duration = timing.duration.max(1e-5);
        let scope = &self.tree[ix].scope;
        let mut bytes = scope.add_on().map_or(0, |_| crate::AddOn::ENTRY_BYTES);
        for value in changes.iter().flat_map(|(_, from, to)| [from, to]) {
            bytes = bytes.saturating_add(self.data_account().check_size(value)?);
        }
        let charge = (bytes > 0).then(|| self.data_account_of(scope).reserve(bytes)).transpose()?;
        let key = |at, value| Key { at, value: Written::Fixed(value), easing, leg: None, place: None };
        let track = |(property, from, to)| Track {
            course: None,
            target: None,
            property,
            keys: vec![key(0.0, from), key(timing.duration, to)],
            place: None,
        };
        let tracks = changes.into_iter().map(track).collect();
        let spec = AnimationSpec { timing, tracks, _charge: charge, ..AnimationSpec::default() };
        let is_put_off = timing.delay > 0.0 && !spec.has_start_values();
        let id = self.add_run(ix, Run::new(Role::Tween, Rc::new(spec), widget, self.tree[ix].scope.clone()));
        if is_put_off {
            self.make_lanes(id).inspect_err(|_| self.remove_run(id))?;
        }
        self.play(id).map(|()| id)
    }

    /// [Stops](Self::stop) a widget's tweens and the timelines that are written in it.
    pub fn stop_animations(&mut self, widget: WidgetId) {
        let owned = self.tree.index(widget).and_then(|ix| self.motion(ix)).map(|motion| motion.owned.clone());
        for id in owned.into_iter().flatten() {
            self.stop(id);
        }
    }
}
