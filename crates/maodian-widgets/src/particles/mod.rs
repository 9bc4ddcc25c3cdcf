//! `Particles`: an emitter and all its particles, as one widget.

mod motion;
mod properties;
mod settings;
mod system;

use std::sync::LazyLock;

use maodian_core::props::VISIBLE;
use maodian_core::{
    DataCharge, Diagnostic, Error, ErrorKind, Event, Painter, PropertyKey, Result, SpriteQuad, Ui, Value, Vec2, Widget,
    WidgetId, WidgetType,
};

use self::motion::{Particle, direction};
use self::properties::{BURST, MAX_COUNT, PARTICLES, PLAYING, PREWARM, SRC, TRAIL};
use self::settings::{PARTICLE_LIMIT, STEPS, Settings};
use self::system::{Passage, System};
use crate::controls::size_of;

const DIRECTION_STEPS: usize = 1024;
/// Unit vectors all round, because a sine for each particle in each frame would take as long as all the rest.
static DIRECTIONS: LazyLock<[Vec2; DIRECTION_STEPS]> =
    LazyLock::new(|| std::array::from_fn(|step| direction(step as f32 / DIRECTION_STEPS as f32)));
/// More calls of `spawn` than this between two frames are left out.
const MOST_WAITING_BURSTS: usize = 4096;
/// What each particle that an add-on's emitter may have counts against the add-on's memory, with its vertices.
const PARTICLE_BYTES: usize = 256;

pub(crate) fn widget_type() -> WidgetType {
    let doc = "Emits particles from its rectangle while it is shown, and starts anew each time that it is shown. It \
               emits `finish` when its last particle has gone and no more will come.";
    WidgetType::new("Particles", doc, Particles::default)
        .properties(PARTICLES)
        .method("spawn", "`(count, x, y)`: emits particles now, around a point from its corner or else as usual.")
        .method("restart", "Removes its particles, and plays it from the start.")
        .method("clear", "Removes its particles.")
        .hears_showing()
        .decoration()
}

#[derive(Default)]
struct Particles {
    system: System,
    /// As they were last read. `None` until it first runs.
    settings: Option<Box<Settings>>,
    has_stale_settings: bool,
    /// In an add-on, what its particles count against the add-on's memory.
    charge: Option<DataCharge>,
    /// The UI's time and its number of particles when it started, if it has since it was shown or `playing` became true.
    start: Option<(f64, usize)>,
    /// Whether it has had particles or been emitting since it last emitted `finish`.
    is_running: bool,
    /// The UI's time that the particles are at.
    time: f64,
    /// Where its corner was on the screen then, if it leaves a trail.
    corner: Option<Vec2>,
    /// The counts and places of the calls of `spawn` that wait for its size to be known.
    waiting_bursts: Vec<(usize, Option<Vec2>)>,
}

fn past_limit(what: &str) -> String {
    format!("{what} is past the limit of {PARTICLE_LIMIT} particles")
}

/// Counts `particles` against the memory of the add-on that an emitter belongs to, if any.
fn count_against_add_on(ui: &Ui, me: WidgetId, charge: &mut Option<DataCharge>, particles: usize) -> Result {
    let Some(scope) = ui.scope_of(me).filter(|scope| scope.add_on().is_some()) else { return Ok(()) };
    let charge = charge.get_or_insert_with(|| ui.data_account_of(&scope).charge(0));
    Ok(charge.try_resize(particles * PARTICLE_BYTES)?)
}

impl Particles {
    fn reset(&mut self, ui: &mut Ui, me: WidgetId) {
        if !self.system.particles.is_empty() {
            ui.request_paint(me);
        }
        *self = Self::default();
    }

    /// Where its corner was when this was last asked, from where it is now.
    fn came_from(&mut self, ui: &mut Ui, me: WidgetId) -> Vec2 {
        let corner = if ui.get(me, TRAIL) { ui.transform(me).map(|transform| transform.offset) } else { None };
        let before = std::mem::replace(&mut self.corner, corner).filter(|_| corner.is_some());
        before.map_or(Vec2::ZERO, |before| ui.to_local(me, before))
    }

    fn read_settings(ui: &mut Ui, me: WidgetId) -> Box<Settings> {
        for property in [MAX_COUNT, BURST] {
            if ui.get(me, property) > PARTICLE_LIMIT as i64 {
                ui.report(Diagnostic::warning(past_limit(&format!("`{}`", property.name()))));
            }
        }
        Box::new(Settings::of(ui, me))
    }

    fn advance(&mut self, ui: &mut Ui, me: WidgetId) {
        let had_particles = !self.system.particles.is_empty();
        let size = size_of(ui, me);
        let seconds = ui.time() - std::mem::replace(&mut self.time, ui.time());
        let passage = Passage { seconds, size, came_from: self.came_from(ui, me) };
        // The time that has passed belongs to the settings that it had.
        if let Some(settings) = &self.settings {
            self.system.advance(passage, settings);
        }
        if std::mem::take(&mut self.has_stale_settings) {
            self.settings = None;
        }
        let settings = self.settings.get_or_insert_with(|| {
            let mut settings = Self::read_settings(ui, me);
            let most = settings.max_count.max(self.system.particles.len());
            let counted = count_against_add_on(ui, me, &mut self.charge, most);
            if ui.report_failure(counted).is_none() {
                settings.max_count = 0;
            }
            settings
        });
        if !ui.get(me, PLAYING) {
            self.system.stop();
            // A timeline's first key comes just after its widget is shown. A start that lasted no time never was.
            if let Some((_, earlier)) = self.start.take().filter(|(time, _)| *time == self.time) {
                self.system.particles.truncate(earlier);
                self.is_running = earlier > 0;
            }
        } else if self.start.is_none() {
            self.start = Some((self.time, self.system.particles.len()));
            self.system.start();
            self.system.advance(Passage { seconds: ui.get(me, PREWARM), size, came_from: Vec2::ZERO }, settings);
        }
        for (count, center) in self.waiting_bursts.drain(..) {
            self.system.burst(count, center.unwrap_or(size / 2.0), size, settings);
        }
        if had_particles || !self.system.particles.is_empty() {
            ui.request_paint(me);
        }
        let wait = self.system.time_to_change(settings);
        if let Some(wait) = wait {
            ui.request_tick(me, wait);
        } else if std::mem::take(&mut self.is_running) {
            self.system.particles = Vec::new();
            ui.emit(Event::new("finish", me).without_bubbling());
        }
        self.is_running = wait.is_some();
    }

    fn queue_burst(&mut self, ui: &Ui, me: WidgetId, arguments: &[Value]) -> Result {
        let wrong =
            || Error::of(ErrorKind::Value, "`spawn` takes a whole count from 0, and perhaps an x and a y", None);
        let count = match arguments.first().filter(|count| !count.is_nil()) {
            Some(count) => count.as_int().ok_or_else(wrong)?,
            None => ui.get(me, BURST),
        };
        let count = usize::try_from(count).map_err(|_| wrong())?;
        if count > PARTICLE_LIMIT {
            return Err(Error::of(ErrorKind::Limit, past_limit(&format!("a burst of {count}")), None));
        }
        let coordinate = |value: &Value| value.as_number().filter(|at| at.abs() <= 1e7).ok_or_else(wrong);
        let center = match arguments {
            [_, x, y] => Some(Vec2::new(coordinate(x)? as f32, coordinate(y)? as f32)),
            [] | [_] => None,
            _ => return Err(wrong()),
        };
        if self.waiting_bursts.len() < MOST_WAITING_BURSTS {
            self.waiting_bursts.push((count, center));
        }
        Ok(())
    }
}

impl Widget for Particles {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        ui.request_laid_out(me);
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        if property == VISIBLE && !ui.is_shown(me) {
            self.reset(ui, me);
        }
        self.has_stale_settings = true;
        ui.request_laid_out(me);
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        // Particles are moved after layout, when the emitter's size and place for this frame are known.
        ui.request_laid_out(me);
    }

    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {
        if ui.is_shown(me) {
            self.advance(ui, me);
        } else {
            self.waiting_bursts.clear();
        }
    }

    fn read(&mut self, _: &mut Ui, _: WidgetId, _: PropertyKey) -> Value {
        self.system.particles.len().into()
    }

    fn call(&mut self, ui: &mut Ui, me: WidgetId, method: &str, arguments: &[Value]) -> Result<Value> {
        match method {
            "spawn" => self.queue_burst(ui, me, arguments)?,
            "restart" => {
                self.reset(ui, me);
                ui.edit(me, PLAYING, true);
            }
            _ => {
                self.system.particles.clear();
                self.waiting_bursts.clear();
                ui.request_paint(me);
            }
        }
        ui.request_laid_out(me);
        Ok(Value::Nil)
    }

    fn paint(&mut self, painter: &mut Painter) {
        let Some(settings) = self.settings.as_deref().filter(|_| !self.system.particles.is_empty()) else { return };
        let image = painter.get(SRC).map(|path| painter.image_named(&path));
        let scale = painter.scale();
        let directions = &*DIRECTIONS;
        let last_color = settings.color_curves.len() - 1;
        let sprite = |particle: &Particle| {
            let step = (particle.progress * STEPS as f32) as u32 as usize % STEPS;
            let turn = (particle.rotation * DIRECTION_STEPS as f32) as i32;
            let mut right = directions[turn.rem_euclid(DIRECTION_STEPS as i32) as usize];
            if settings.orients && particle.velocity != Vec2::ZERO {
                let ahead = particle.velocity / particle.velocity.dot(particle.velocity).sqrt().max(1e-12);
                right = ahead * right.x + Vec2::new(-ahead.y, ahead.x) * right.y;
            }
            SpriteQuad {
                center: particle.position * scale,
                half_width: right * (particle.size * settings.size_curve[step] * scale / 2.0),
                color: settings.color_curves[(particle.color as usize).min(last_color)][step],
            }
        };
        let usual_width = settings.size.x.max(settings.size.y) * settings.largest_factor * scale;
        painter.sprites(image, usual_width, self.system.particles.iter().map(sprite));
    }
}
