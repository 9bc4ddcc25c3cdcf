//! The value that a game holds, and the order of a frame's passes.

mod assets;
mod attachments;
mod drawing;
mod edit;
mod find;
mod font_pieces;
mod geometry;
mod grouping;
mod inherit;
mod invalidate;
mod loading;
mod memory;
mod navigate;
mod passes;
mod properties;
mod resize;
mod screen;
mod showing;
mod textures;

use std::rc::Rc;

use maodian_draw::Frame;
use maodian_markup::{Diagnostic, Diagnostics};
use maodian_vfs::Vfs;

use self::attachments::Attachments;
pub(crate) use self::edit::NewWidget;
pub use self::loading::LoadingProgress;
use crate::add_on::AddOns;
use crate::animation::Animations;
use crate::assets::AssetCache;
use crate::data::Data;
use crate::environment::Environment;
use crate::event::Events;
use crate::hit::HitIndex;
use crate::input::InputState;
use crate::layout::Solver;
use crate::load::Library;
use crate::message::Messages;
use crate::paint::Scene;
use crate::profile::{Markers, Profiler};
use crate::screen::Screen;
use crate::store::Stored;
use crate::style::Styles;
use crate::timer::Timers;
use crate::tool::Tools;
use crate::tree::{Deferred, Flags, Inherited, Node, PerWidget, ROOT, ScopeKind, Tree};
use crate::widget::{Calls, Registry, Widgets};
use crate::{Limits, Pass, Result, Scope, ScriptHost};

/// Widgets and handlers may answer a layout with changes. Changes after this many rounds wait for the next frame.
const MAX_ROUNDS: usize = 16;

/// A user interface: widgets, their data and scripts, and the picture of them.
///
/// Give it input as it arrives, call [`update`](Self::update) once a frame, and draw the [`Frame`] with a back end.
/// It stays on the thread that made it. Any number can live side by side.
pub struct Ui {
    pub(crate) tree: Tree,
    pub(crate) widgets: Widgets,
    pub(crate) attachments: PerWidget<Option<Box<Attachments>>>,
    pub(crate) types: Registry,
    pub(crate) calls: Calls,
    pub(crate) defaults: Rc<Inherited>,
    /// Siblings tend to set the same values, and so can share them.
    pub(crate) last_inherited: Rc<Inherited>,
    pub(crate) host_scope: Scope,
    pub(crate) screen: Screen,
    pub(crate) solver: Solver,
    pub(crate) scene: Scene,
    pub(crate) hits: HitIndex,
    /// It comes before `assets`, so that shared pixels are free of it when those are dropped.
    pub(crate) frame: Frame,
    pub(crate) assets: AssetCache,
    pub(crate) env: Environment,
    pub(crate) input: InputState,
    pub(crate) events: Events,
    pub(crate) styles: Styles,
    pub(crate) data: Data,
    pub(crate) library: Library,
    pub(crate) add_ons: AddOns,
    pub(crate) stored: Stored,
    pub(crate) timers: Timers,
    pub(crate) animations: Animations,
    pub(crate) messages: Messages,
    pub(crate) script_host: Option<Rc<dyn ScriptHost>>,
    pub(crate) tools: Tools,
    pub(crate) profiler: Option<Box<Profiler>>,
    pub(crate) markers: Option<Rc<Markers>>,
    loading: loading::LoadingState,
    is_settling: bool,
    is_memory_low: bool,
    work: Work,
}

/// What the last frame did.
#[derive(Clone, Copy, Default)]
struct Work {
    linked: usize,
    hit_tested: usize,
    laid_out: usize,
    painted: usize,
    uploaded_bytes: usize,
    views: crate::data::ViewWork,
}

/// What the UI holds, and what its last frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Live widgets, without the screen and the parts of composite widgets.
    pub widgets: usize,
    /// The frame's draws.
    pub draw_calls: usize,
    /// The vertices in them.
    pub vertices: usize,
    /// How many times a widget's rectangle was solved for the last frame.
    pub laid_out: usize,
    /// How many widgets had their anchors' targets looked up for it.
    pub linked: usize,
    /// How many widgets were tested against a pointer for it.
    pub hit_tested: usize,
    /// How many widgets were painted for it.
    pub painted: usize,
    /// How many items were given a place in a sorted or filtered view for it.
    pub items_sorted: usize,
    /// How many items were tested by a `where` for it.
    pub items_filtered: usize,
    /// What a back end had to upload for it.
    pub uploaded_bytes: usize,
    /// What all live textures hold.
    pub texture_bytes: usize,
    /// What the pictures of masks, effects, backdrops and tilts hold, besides that.
    pub group_bytes: usize,
    /// How many of those pictures had to be drawn for the last frame.
    pub groups_drawn: usize,
}

impl Default for Ui {
    fn default() -> Self {
        Self::new()
    }
}

impl Ui {
    /// An empty 1280×720 screen, with no widget types, files or script language.
    pub fn new() -> Self {
        let defaults = Rc::new(Inherited::default());
        let mut ui = Self {
            tree: Tree::default(),
            widgets: Widgets::default(),
            attachments: PerWidget::default(),
            types: Registry::new(),
            calls: Calls::default(),
            last_inherited: defaults.clone(),
            defaults,
            host_scope: Scope::new(ScopeKind::Host, None),
            screen: Screen::default(),
            solver: Solver::default(),
            scene: Scene::default(),
            hits: HitIndex::default(),
            assets: AssetCache::new(),
            env: Environment::new(),
            frame: Frame::new(),
            input: InputState::default(),
            events: Events::default(),
            styles: Styles::default(),
            data: Data::default(),
            library: Library::default(),
            add_ons: AddOns::default(),
            stored: Stored::default(),
            timers: Timers::default(),
            animations: Animations::default(),
            messages: Messages::default(),
            script_host: None,
            tools: Tools::default(),
            profiler: None,
            markers: None,
            loading: loading::LoadingState::default(),
            is_settling: false,
            is_memory_low: false,
            work: Work::default(),
        };
        ui.tree.allocate(Node::new(0, ui.styles.blank.clone(), ui.defaults.clone(), ui.host_scope.clone()));
        ui.tree[ROOT].flags |= Flags::ATTACHED | Flags::SHOWN | Flags::SORTED;
        ui.reset_widget_state(ROOT);
        ui.install_widget(ROOT);
        ui.screen_changed();
        ui
    }

    /// Lets `seconds` pass, brings everything up to date, and returns the picture.
    ///
    /// It costs what changed: with no change it visits no widget, and the frame has nothing to upload.
    pub fn update(&mut self, seconds: f64) -> &Frame {
        if self.is_busy() {
            return self.frame();
        }
        self.run_tools(|tool, ui| {
            tool.before_update(ui);
            false
        });
        let started = self.time();
        self.timed(Pass::Timers, |ui| ui.advance_time(seconds));
        self.timed(Pass::Paint, Self::begin_loading);
        self.advance_drag();
        self.timed(Pass::Bindings, Self::call_observers);
        self.timed(Pass::Animation, Self::advance_animations);
        self.store_remembered_data();
        self.tend_host_textures();
        for _ in 0..MAX_ROUNDS {
            self.finish_exits();
            self.close_hidden_top_of_stack();
            self.settle();
            self.avoid_keyboard();
            self.check_openings();
            self.end_input_behind_modal();
            self.regain_focus();
            self.focus_new_modal();
            self.timed(Pass::Input, |ui| {
                ui.announce_resizes();
                ui.refresh_hover();
                ui.refresh_tooltip();
                ui.refresh_candidates();
                ui.deliver_notices();
            });
            if !self.wake_animations() && self.is_settled() && !self.hits.hover_stale {
                break;
            }
        }
        self.timed(Pass::Layout, Self::solve_layout);
        if self.tree.rest.is_waiting() {
            let now = self.time();
            self.paint_ctx().sharpen_rested(started, now);
        }
        let mut painted = self.timed(Pass::Paint, Self::paint);
        let mut uploaded_bytes = self.frame().uploaded_bytes();
        if self.sweep_images() {
            painted += self.timed(Pass::Paint, Self::paint);
            uploaded_bytes += self.frame().uploaded_bytes();
        }
        self.work = Work {
            linked: std::mem::take(&mut self.solver.links.linked),
            hit_tested: std::mem::take(&mut self.hits.tested),
            laid_out: std::mem::take(&mut self.solver.solved),
            painted,
            views: std::mem::take(&mut self.data.view_work),
            uploaded_bytes,
        };
        self.end_loading();
        self.end_profile();
        self.run_tools(|tool, ui| {
            tool.after_update(ui, seconds);
            false
        });
        self.frame()
    }

    /// Only painting shows which images are still in use. Returns whether the frame has to be painted once more.
    #[inline]
    fn sweep_images(&mut self) -> bool {
        if self.is_memory_low {
            self.shrink_atlas();
            return true;
        }
        if self.assets.next_sweep(&self.env.limits).is_none_or(|time| time > self.time()) {
            return false;
        }
        let now = self.time();
        let swept = self.assets_ctx().sweep(now);
        self.scene.draws_stale |= swept.has_freed_textures;
        if swept.has_readmitted {
            self.invalidate_all();
            self.settle();
            self.solve_layout();
        } else if swept.has_freed_pages {
            self.paint_ctx().drop_meshes();
        }
        self.scene.has_work()
    }

    /// The picture as of the last [`update`](Self::update).
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// How many seconds the game may wait before the next [`update`](Self::update), unless it has input or changes of
    /// its own. `None` is for ever.
    pub fn sleep_time(&self) -> Option<f64> {
        let has_calls = !self.events.queue.is_empty() || !self.data.observers.woken.is_empty();
        if !self.is_settled() || has_calls || self.scene.has_work() {
            return Some(0.0);
        }
        let due = self.animations.next_time().into_iter().chain(self.assets.next_sweep(&self.env.limits));
        let due = due.chain(self.next_host_work());
        let due = due.chain(self.tree.rest.next_time()).map(|time| (time - self.time()).max(0.0));
        let tools = self.tools.iter().filter_map(|tool| tool.sleep_time());
        self.timers.time_to_next().into_iter().chain(due).chain(tools).chain(self.loading_sleep_time()).reduce(f64::min)
    }

    /// What it holds, and what the last frame cost.
    pub fn stats(&self) -> Stats {
        let draws = self.scene.own_draws(&self.frame);
        Stats {
            widgets: self.tree.len() - self.tree.parts - 1,
            draw_calls: draws.clone().count(),
            vertices: draws.map(|draw| draw.quads.len() * 4).sum(),
            laid_out: self.work.laid_out,
            linked: self.work.linked,
            hit_tested: self.work.hit_tested,
            painted: self.work.painted,
            items_sorted: self.work.views.sorted,
            items_filtered: self.work.views.filtered,
            uploaded_bytes: self.work.uploaded_bytes,
            texture_bytes: self.frame().texture_bytes() - self.scene.front_texture_bytes(),
            group_bytes: self.frame.target_bytes(),
            groups_drawn: self.frame.changed_targets(),
        }
    }

    /// The files that layouts, scripts, images and fonts come from.
    pub fn files(&self) -> &Vfs {
        &self.env.files
    }

    /// The files, to mount more or to replace them. What has been loaded already stays, and the next update looks
    /// again for the images and fonts that were missing.
    pub fn files_mut(&mut self) -> &mut Vfs {
        self.files_arrived();
        &mut self.env.files
    }

    /// How much files and scripts may ask for.
    pub fn limits(&self) -> &Limits {
        &self.env.limits
    }

    /// The limits, to change them.
    pub fn limits_mut(&mut self) -> &mut Limits {
        &mut self.env.limits
    }

    /// Takes the warnings and errors that no call could return, such as a missing image or a handler's error.
    pub fn take_diagnostics(&mut self) -> Diagnostics {
        std::mem::take(&mut self.env.diagnostics)
    }

    /// Adds to what [`take_diagnostics`](Self::take_diagnostics) gives.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.env.diagnostics.push(diagnostic);
    }

    /// [Reports](Self::report) an error that has no caller to go to.
    #[inline]
    pub fn report_failure<T>(&mut self, result: Result<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.env.diagnostics.extend(Diagnostics::from(error));
                None
            }
        }
    }

    /// Whether a widget, or the code that answers a layout, is running further up the stack.
    pub(crate) fn is_busy(&self) -> bool {
        self.calls.depth > 0 || self.is_settling
    }

    #[inline]
    fn is_settled(&self) -> bool {
        !self.data.store.has_changes() && !self.tree.has_deferred() && !self.solver.has_work()
    }

    /// Brings bindings and rectangles up to date. No handler runs.
    #[inline]
    pub(crate) fn settle(&mut self) {
        if !self.is_settled() && !self.is_busy() {
            self.settle_rounds();
        }
    }

    fn settle_rounds(&mut self) {
        self.is_settling = true;
        for _ in 0..MAX_ROUNDS {
            self.timed(Pass::Bindings, Self::refresh_bindings);
            self.timed(Pass::Layout, |ui| {
                ui.deliver_deferred(Deferred::ChildrenChanged);
                ui.solve_layout();
                ui.deliver_deferred(Deferred::LaidOut);
            });
            if self.is_settled() {
                break;
            }
        }
        self.is_settling = false;
    }
}
