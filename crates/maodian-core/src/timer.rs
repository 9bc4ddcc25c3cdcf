//! The UI's clock, which only the game moves, and what waits on it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use maodian_value::WidgetId;
use rustc_hash::FxHashMap;

use crate::{Error, ErrorKind, Function, Result, Scope, Ui};

/// Allows for rounding: sixty steps of 1/60 add up to slightly less than a second.
const TOLERANCE: f64 = 1e-6;

/// Names a timer, to cancel it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TimerId(u64);

impl TimerId {
    /// The handle as a number.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The handle that [`to_bits`](Self::to_bits) gave `bits` for.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

enum Task {
    Call { function: Function, layout: Scope, period: Option<f64> },
    Tick(WidgetId),
}

#[derive(Default)]
pub(crate) struct Timers {
    now: f64,
    step: f64,
    last_id: u64,
    /// Times are not negative, so their bits sort as they do.
    due: BinaryHeap<Reverse<(u64, TimerId)>>,
    tasks: FxHashMap<TimerId, Task>,
    ready: Vec<(f64, TimerId)>,
}

impl Timers {
    fn add(&mut self, time: f64, task: Task) -> TimerId {
        self.last_id += 1;
        let id = TimerId(self.last_id);
        self.due.push(Reverse((time.to_bits(), id)));
        self.tasks.insert(id, task);
        id
    }

    fn in_seconds(&self, seconds: f64) -> f64 {
        self.now + span(seconds)
    }

    pub(crate) fn time_to_next(&self) -> Option<f64> {
        self.due.peek().map(|Reverse((time, _))| span(f64::from_bits(*time) - self.now))
    }

    pub(crate) fn forget(&mut self, closed: &Scope) {
        self.tasks.retain(|_, task| match task {
            Task::Call { layout, .. } => layout != closed,
            Task::Tick(_) => true,
        });
        self.drop_cancelled();
    }

    fn drop_cancelled(&mut self) {
        if self.due.len() > self.tasks.len() * 2 {
            self.due.retain(|Reverse((_, id))| self.tasks.contains_key(id));
        }
    }
}

fn span(seconds: f64) -> f64 {
    if seconds > 0.0 { seconds.min(1e12) } else { 0.0 }
}

impl Ui {
    /// The seconds that [`update`](Self::update) has let pass in all.
    pub fn time(&self) -> f64 {
        self.timers.now
    }

    /// The seconds that the latest [`update`](Self::update) let pass.
    pub fn time_step(&self) -> f64 {
        self.timers.step
    }

    /// Calls `function` once, in the first update at least `seconds` from now, unless `scope`'s layout is closed.
    pub fn after(&mut self, scope: &Scope, seconds: f64, function: Function) -> TimerId {
        self.timers
            .add(self.timers.in_seconds(seconds), Task::Call { function, layout: scope.layout().clone(), period: None })
    }

    /// Calls `function` every `seconds`, at most once an update, until it is cancelled or `scope`'s layout is closed.
    pub fn every(&mut self, scope: &Scope, seconds: f64, function: Function) -> TimerId {
        let task = Task::Call { function, layout: scope.layout().clone(), period: Some(span(seconds)) };
        self.timers.add(self.timers.in_seconds(seconds), task)
    }

    /// Fails if as many timers and tweens are pending as [`Limits::timers`](crate::Limits::timers) allows. A script
    /// host asks before it starts one; the game's own are never refused.
    pub fn check_timer_limit(&self) -> Result {
        let limit = self.limits().timers;
        if self.timers.tasks.len() + self.animations.tween_count() < limit {
            return Ok(());
        }
        Err(Error::of(ErrorKind::Limit, format!("the limit of {limit} pending timers and tweens is reached"), None))
    }

    /// Stops a timer.
    pub fn cancel_timer(&mut self, timer: TimerId) {
        self.timers.tasks.remove(&timer);
        self.timers.drop_cancelled();
    }

    /// Has [`Widget::tick`](crate::Widget::tick) called once after `seconds`, or in the next update with 0. A widget
    /// has one tick pending, and the earliest request wins.
    pub fn request_tick(&mut self, widget: WidgetId, seconds: f64) {
        let (Some(ix), time) = (self.tree.index(widget), self.timers.in_seconds(seconds)) else { return };
        let pending = &mut self.attachments.get_or_add(ix).tick;
        if pending.is_none_or(|pending| time < pending) {
            *pending = Some(time);
            self.timers.add(time, Task::Tick(widget));
        }
    }

    #[inline]
    pub(crate) fn advance_time(&mut self, seconds: f64) {
        self.timers.step = span(seconds);
        self.timers.now += self.timers.step;
        if self.timers.time_to_next().is_some_and(|wait| wait <= TOLERANCE) {
            self.run_timers();
        }
    }

    fn run_timers(&mut self) {
        // What these tasks schedule waits for the next update, even with no delay.
        let mut ready = std::mem::take(&mut self.timers.ready);
        while self.timers.time_to_next().is_some_and(|wait| wait <= TOLERANCE) {
            if let Some(Reverse((time, id))) = self.timers.due.pop() {
                ready.push((f64::from_bits(time), id));
            }
        }
        for (time, id) in ready.drain(..) {
            match self.timers.tasks.remove(&id) {
                Some(Task::Tick(widget)) => self.tick(widget, time),
                Some(Task::Call { function, layout, period }) if !layout.is_closed() => {
                    if let Some(seconds) = period {
                        self.timers.due.push(Reverse(((time + seconds).max(self.timers.now).to_bits(), id)));
                        self.timers.tasks.insert(id, Task::Call { function: function.clone(), layout, period });
                    }
                    let result = function.call(self, &[]);
                    self.report_failure(result);
                }
                _ => {}
            }
            self.deliver_notices();
        }
        self.timers.ready = ready;
    }

    fn tick(&mut self, widget: WidgetId, time: f64) {
        let Some(ix) = self.tree.index(widget) else { return };
        if self.attachments.get_or_add(ix).tick.take_if(|pending| *pending == time).is_some() {
            self.with_widget(widget, |own, ui| own.tick(ui, widget));
        }
    }
}
