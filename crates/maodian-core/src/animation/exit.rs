//! Closing animations. A widget that is hidden or removed *leaves* first: it stays drawn, and takes no input, until
//! the timelines with `play-on="hide"` in its subtree have ended.

use maodian_value::{Value, WidgetId};

use super::{AnimationId, Phase, Run};
use crate::props::HIT;
use crate::tree::{Flags, Ix, NONE, ROOT};
use crate::{Hit, Ui};

pub(super) struct Exit {
    widget: WidgetId,
    timelines: Vec<AnimationId>,
    outcome: Outcome,
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Hide,
    Remove,
    /// The timelines have ended, and the widget is being hidden.
    HideNow,
}

impl Ui {
    /// Whether a widget, or an ancestor of it, is only still drawn for a timeline with `play-on="hide"`.
    pub fn is_leaving(&self, widget: WidgetId) -> bool {
        self.tree.index(widget).is_some_and(|ix| self.leaves(ix))
    }

    #[inline]
    pub(crate) fn leaves(&self, ix: Ix) -> bool {
        !self.animations.exits.is_empty() && self.tree.lineage(ix).any(|at| self.exit_of(self.tree.id(at)).is_some())
    }

    pub(crate) fn is_leaving_for_removal(&self, widget: WidgetId) -> bool {
        self.exit_of(widget).is_some_and(|at| self.animations.exits[at].outcome == Outcome::Remove)
    }

    fn exit_of(&self, widget: WidgetId) -> Option<usize> {
        self.animations.exits.iter().position(|exit| exit.widget == widget)
    }

    /// Whether a widget is hidden now, given whether its properties hide it. It starts and cancels exits, and runs no
    /// widget's or script's code.
    #[inline]
    pub(crate) fn is_hidden_after_exit(&mut self, ix: Ix, should_hide: bool) -> bool {
        if !self.animations.has_exit_timelines {
            return should_hide;
        }
        let Some(at) = self.exit_of(self.tree.id(ix)) else {
            return should_hide && !self.begin_exit(ix, Outcome::Hide);
        };
        match self.animations.exits[at].outcome {
            Outcome::HideNow => should_hide,
            Outcome::Hide if !should_hide => {
                self.cancel_exit(at, ix);
                false
            }
            _ => false,
        }
    }

    /// Has a widget removed once it has left. Returns `false` if it has no timeline to wait for.
    pub(crate) fn remove_after_exit(&mut self, widget: WidgetId) -> bool {
        if let Some(at) = self.exit_of(widget) {
            self.animations.exits[at].outcome = Outcome::Remove;
            return true;
        }
        // A list counts on its rows being gone once it has removed them.
        let may_wait = self.animations.has_exit_timelines && self.calls.depth == 0;
        self.tree.index(widget).is_some_and(|ix| may_wait && self.begin_exit(ix, Outcome::Remove))
    }

    fn begin_exit(&mut self, ix: Ix, outcome: Outcome) -> bool {
        let node = &self.tree[ix];
        let is_drawn = node.is(Flags::SHOWN) && node.parent != NONE && self.tree[node.parent].is(Flags::SHOWN);
        // An add-on's tooltip is drawn over the game's windows, and must not stay there.
        let is_overlay_of_add_on = node.parent == ROOT && node.scope.add_on().is_some();
        if !is_drawn || is_overlay_of_add_on || node.scope.is_loading() || self.library.reloading.is_running() {
            return false;
        }
        let shown: Vec<Ix> = self.shown_subtree(ix).collect();
        let timelines = self.exit_timelines(ix, &shown);
        if timelines.is_empty() {
            return false;
        }
        for id in &timelines {
            if !self.is_exit_timeline(*id) {
                self.animations.runs.entry(*id).and_modify(|run| run.timing.backwards = false);
                self.arm(*id);
            }
        }
        self.animations.exits.push(Exit { widget: self.tree.id(ix), timelines, outcome });
        self.write_animated(ix, HIT.key(), Hit::None.into());
        for at in &shown {
            self.end_input_if_inactive(*at);
        }
        for at in shown {
            self.read_stacking(at);
            self.announce_showing(at, false);
        }
        true
    }

    /// The timelines that play as `root` leaves: those of its `shown` subtree, and those at the top of its layout that
    /// have a track for it.
    fn exit_timelines(&self, root: Ix, shown: &[Ix]) -> Vec<AnimationId> {
        let scope = &self.tree[root].scope;
        let is_exit = |run: &Run| run.spec.plays_on("hide") && run.timing.end().is_finite();
        let own = shown.iter().filter(|ix| self.tree[**ix].scope.add_on() == scope.add_on());
        let inside = own.flat_map(|ix| self.timelines_of(self.tree.id(*ix))).filter(|(_, run)| is_exit(run));
        let animates_subtree = |run: &Run| {
            let mut targets =
                run.spec.tracks.iter().filter_map(|track| self.resolve_id(&run.scope, track.target.as_ref()?));
            targets.any(|target| shown.contains(&target))
        };
        let at_top = self.timelines_of(self.screen_of(scope));
        let at_top = at_top.filter(|(_, run)| run.scope == *scope && is_exit(run) && animates_subtree(run));
        inside.chain(at_top).map(|(id, _)| id).collect()
    }

    /// The widget has been shown again before it had left.
    fn cancel_exit(&mut self, at: usize, ix: Ix) {
        let exit = self.animations.exits.remove(at);
        for id in exit.timelines {
            if !self.is_exit_timeline(id) {
                self.reset_timeline(id);
            }
        }
        self.write_animated(ix, HIT.key(), Value::Nil);
        for at in self.shown_subtree(ix).filter(|at| !self.leaves(*at)).collect::<Vec<_>>() {
            self.read_stacking(at);
            self.showing_animates(at);
            self.announce_showing(at, true);
        }
    }

    pub(super) fn is_exit_timeline(&self, id: AnimationId) -> bool {
        self.animations.exits.iter().any(|exit| exit.timelines.contains(&id))
    }

    /// Keeps an exit's timeline at its end, so that its values last until the other timelines have ended too.
    pub(super) fn hold_at_end(&mut self, id: AnimationId) {
        if let Some(run) = self.animations.runs.get_mut(&id) {
            run.phase = Phase::Paused;
            run.position = run.timing.end();
        }
        self.animations.schedule(id, None);
    }

    /// Hides or removes the widgets whose timelines have ended.
    #[inline]
    pub(crate) fn finish_exits(&mut self) {
        while let Some(at) = self.animations.exits.iter().position(|exit| self.has_left(exit)) {
            self.finish_exit(at);
        }
    }

    fn has_left(&self, exit: &Exit) -> bool {
        let plays = |run: &Run| matches!(run.phase, Phase::Armed | Phase::Playing) && self.is_shown(run.owner);
        !self.is_shown(exit.widget) || !exit.timelines.iter().filter_map(|id| self.animations.runs.get(id)).any(plays)
    }

    fn finish_exit(&mut self, at: usize) {
        let widget = self.animations.exits[at].widget;
        let removes = std::mem::replace(&mut self.animations.exits[at].outcome, Outcome::HideNow) == Outcome::Remove;
        if let Some(ix) = self.tree.index(widget) {
            self.refresh_inherited(ix);
            self.write_animated(ix, HIT.key(), Value::Nil);
        }
        let Some(exit) = self.exit_of(widget).map(|at| self.animations.exits.remove(at)) else { return };
        for id in exit.timelines {
            match self.animations.runs.get(&id).map(|run| run.phase) {
                _ if self.is_exit_timeline(id) => {}
                Some(Phase::Paused) => self.complete(id, 0.0),
                _ => self.reset_timeline(id),
            }
        }
        if removes {
            self.discard(widget);
            self.free_faded_layouts();
        }
        self.deliver_notices();
    }
}
