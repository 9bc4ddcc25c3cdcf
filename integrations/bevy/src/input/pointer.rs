//! The mouse and fingers, on the screen and on surfaces.

use bevy::ecs::system::SystemParam;
use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use maodian::{Pointer, Ui, Wheel};

use crate::{Screen, Surface, Uis};

/// Where a point of the window falls on each UI.
#[derive(SystemParam)]
pub(crate) struct Aim<'w, 's> {
    cameras: Query<'w, 's, (Entity, &'static Camera, &'static GlobalTransform, Has<Screen>)>,
    surfaces: Query<'w, 's, (Entity, &'static Surface, &'static GlobalTransform, Option<&'static InheritedVisibility>)>,
}

impl Aim<'_, '_> {
    fn camera(&self) -> Option<(Entity, &Camera, &GlobalTransform, bool)> {
        self.cameras
            .iter()
            .filter(|(_, camera, ..)| camera.is_active)
            .max_by_key(|(_, camera, _, has_screen)| (*has_screen, camera.order))
    }

    pub(crate) fn screen(&self) -> Option<Entity> {
        self.camera().and_then(|(entity, .., has_screen)| has_screen.then_some(entity))
    }

    /// The distance to a UI's plane, and the point there in its pixels.
    fn on(&self, target: Entity, at: Vec2) -> Option<(f32, Vec2)> {
        let (entity, camera, eye, _) = self.camera()?;
        if target == entity {
            return Some((0.0, at * camera.target_scaling_factor()?));
        }
        let ((_, surface, transform, _), ray) =
            (self.surfaces.get(target).ok()?, camera.viewport_to_world(eye, at).ok()?);
        let distance = ray.intersect_plane(transform.translation(), InfinitePlane3d::new(transform.back()))?;
        let local = transform.affine().inverse().transform_point3(ray.get_point(distance));
        Some((distance, (Vec2::new(local.x, -local.y) / surface.size + 0.5) * surface.pixels.as_vec2()))
    }

    /// The nearest UI that has a widget under the point, or else the screen.
    fn target(&self, uis: &mut Uis, at: Vec2) -> Option<Entity> {
        let shown =
            self.surfaces.iter().filter(|(.., visibility)| visibility.is_none_or(|visibility| visibility.get()));
        let hits = self.screen().into_iter().chain(shown.map(|(entity, ..)| entity)).filter_map(|entity| {
            let ((distance, point), ui) = (self.on(entity, at)?, uis.get_mut(entity)?);
            let is_inside = point.cmpge(Vec2::ZERO).all() && point.cmplt(UVec2::from(ui.window_size()).as_vec2()).all();
            let is_blocking = distance == 0.0 && ui.holds_keys() && ui.text_request().is_none();
            (is_blocking || is_inside && ui.widget_at((point / ui.scale()).to_array().into()).is_some())
                .then_some((distance, entity))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, entity)| entity).or(self.screen())
    }
}

#[derive(Default)]
pub(crate) struct Pointers {
    mouse: Vec2,
    hovered: Option<Entity>,
    /// The UI that each pointer is pressing, and with how many buttons.
    presses: HashMap<Pointer, (Entity, u8)>,
}

impl Pointers {
    pub(crate) fn move_mouse(&mut self, uis: &mut Uis, aim: &Aim, to: Vec2) -> bool {
        self.mouse = to;
        let target = self.target(uis, aim, Pointer::Mouse, to);
        let before = std::mem::replace(&mut self.hovered, target);
        if let Some(ui) = before.filter(|_| before != target).and_then(|before| uis.get_mut(before)) {
            ui.pointer_leave();
        }
        give(uis, aim, target, to, |ui, at| ui.pointer_move(Pointer::Mouse, at))
    }

    pub(crate) fn button(&mut self, uis: &mut Uis, aim: &Aim, button: MouseButton, is_down: bool) -> bool {
        let button = match button {
            MouseButton::Left => maodian::MouseButton::Primary,
            MouseButton::Right => maodian::MouseButton::Secondary,
            MouseButton::Middle => maodian::MouseButton::Middle,
            MouseButton::Back => maodian::MouseButton::Back,
            MouseButton::Forward => maodian::MouseButton::Forward,
            MouseButton::Other(_) => return false,
        };
        self.press(uis, aim, (Pointer::Mouse, button), self.mouse, is_down)
    }

    pub(crate) fn wheel(&self, uis: &mut Uis, wheel: &MouseWheel) -> bool {
        let turn = maodian::Vec2::new(-wheel.x, -wheel.y);
        let wheel = if wheel.unit == MouseScrollUnit::Line { Wheel::Notches(turn) } else { Wheel::Pixels(turn) };
        self.hovered.and_then(|hovered| uis.get_mut(hovered)).is_some_and(|ui| ui.wheel(wheel))
    }

    /// Returns whether a UI consumed the start of a touch.
    pub(crate) fn touch(&mut self, uis: &mut Uis, aim: &Aim, touch: &TouchInput) -> bool {
        let (finger, at) = (Pointer::Finger(touch.id), touch.position);
        let presser = (finger, maodian::MouseButton::Primary);
        match touch.phase {
            TouchPhase::Started => return self.press(uis, aim, presser, at, true),
            TouchPhase::Ended => _ = self.press(uis, aim, presser, at, false),
            TouchPhase::Moved => {
                let target = self.target(uis, aim, finger, at);
                give(uis, aim, target, at, |ui, at| ui.pointer_move(finger, at));
            }
            TouchPhase::Canceled => {
                if let Some(ui) = self.presses.remove(&finger).and_then(|(pressed, _)| uis.get_mut(pressed)) {
                    ui.pointer_cancel(finger);
                }
            }
        }
        false
    }

    pub(crate) fn forget_presses(&mut self) {
        self.presses.clear();
    }

    fn target(&self, uis: &mut Uis, aim: &Aim, pointer: Pointer, at: Vec2) -> Option<Entity> {
        self.presses.get(&pointer).map(|(pressed, _)| *pressed).or_else(|| aim.target(uis, at))
    }

    fn press(
        &mut self,
        uis: &mut Uis,
        aim: &Aim,
        (pointer, button): (Pointer, maodian::MouseButton),
        at: Vec2,
        is_down: bool,
    ) -> bool {
        let target = self.target(uis, aim, pointer, at);
        let held = self.presses.remove(&pointer).map_or(0, |(_, held)| held);
        let held = if is_down { held.saturating_add(1) } else { held.saturating_sub(1) };
        self.presses.extend(target.filter(|_| held > 0).map(|target| (pointer, (target, held))));
        if !is_down {
            return give(uis, aim, target, at, |ui, at| ui.pointer_up(pointer, at, button));
        }
        // A press elsewhere ends typing.
        let before = std::mem::replace(&mut uis.pressed, target);
        if let Some(ui) = before.filter(|_| before != target).and_then(|before| uis.get_mut(before)) {
            ui.clear_focus();
        }
        give(uis, aim, target, at, |ui, at| ui.pointer_down(pointer, at, button))
    }
}

/// A ray that misses a surface's plane is far outside it.
fn give(
    uis: &mut Uis,
    aim: &Aim,
    target: Option<Entity>,
    at: Vec2,
    act: impl FnOnce(&mut Ui, [f32; 2]) -> bool,
) -> bool {
    let Some(target) = target else { return false };
    let point = aim.on(target, at).map_or(Vec2::splat(-1e6), |(_, point)| point);
    uis.get_mut(target).is_some_and(|ui| act(ui, point.to_array()))
}
