//! The handles of the gradient that the colour picker is open for.

use std::rc::Rc;

use maodian::{Affine, Color, Modifiers, Rect, Vec2};
use maodian_document::NodeId;

use super::{Aids, Handle, snapped, space_of};
use crate::context::Context;
use crate::model::attributes::number;
use crate::model::looks::FillEditing;
use crate::model::looks::gradient::{Form, Geometry, GradientText, bearing, direction};
use crate::panels::canvas::state::SELECTED;

/// How far beside their line the stops are, which leaves its ends free.
const STOP_GAP: f32 = 15.0;
const STOP_SIDE: f32 = 15.0;

/// The last selected widget, the name of the fill that is being edited, and its gradient.
pub(super) fn edited(context: &mut Context) -> Option<(NodeId, String, GradientText)> {
    let name = context.state::<FillEditing>().property.clone()?;
    let node = context.tab.selection.last().copied().filter(|node| context.stage.view.widget(*node).is_some())?;
    let gradient = context.gradient(node, &name)?;
    Some((node, name, gradient))
}

/// A gradient on the canvas.
struct Placed {
    name: String,
    gradient: GradientText,
    geometry: Geometry,
    space: Affine,
    /// The radius of the circle that a conic gradient's stops lie on.
    ring: f32,
}

impl Placed {
    /// The point at a share of the way.
    fn at(&self, share: f32) -> Vec2 {
        let Geometry { center, angle, length, .. } = self.geometry;
        match self.gradient.form {
            Form::Linear => center + direction(angle) * (length * (share - 0.5)),
            Form::Radial => center + direction(angle) * (length * share),
            Form::Conic => center + direction(angle + share * 360.0) * self.ring,
        }
    }

    /// The share of the way that a point is at, in whole percent.
    fn share_at(&self, point: Vec2) -> f32 {
        let Geometry { center, angle, length, .. } = self.geometry;
        let share = match self.gradient.form {
            Form::Conic => (bearing(point - center) - angle).rem_euclid(360.0) / 360.0,
            _ => (point - self.at(0.0)).dot(direction(angle)) / length.max(1.0),
        };
        (share.clamp(0.0, 1.0) * 100.0).round() / 100.0
    }

    /// A handle whose drag gives every selected widget the gradient as `change` leaves it.
    fn handle(
        self: &Rc<Self>,
        name: &str,
        at: Vec2,
        change: impl Fn(&mut Context, &mut GradientText, Vec2, Modifiers) -> String + 'static,
    ) -> Handle {
        let placed = self.clone();
        Handle::new(name, self.space.apply(at), self.space, move |context, point, held| {
            let mut gradient = placed.gradient.clone();
            let badge = change(context, &mut gradient, point, held);
            for node in context.tab.selection.clone() {
                context.draft(node, &placed.name, Some(gradient.to_string()))?;
            }
            Ok(badge)
        })
    }

    /// A handle that turns the gradient. It lies `turned` degrees from the gradient's own direction.
    fn turner(self: &Rc<Self>, name: &str, at: Vec2, turned: f32) -> Handle {
        let center = self.geometry.center;
        self.handle(name, at, move |_, gradient, point, held| {
            let angle = snapped(bearing(point - center) - turned, held).rem_euclid(360.0);
            gradient.set_angle(angle);
            format!("{}°", number(angle))
        })
    }

    fn add_frame(self: &Rc<Self>, aids: &mut Aids) {
        let Geometry { center, radii, .. } = self.geometry;
        let space = self.space;
        let mut handles = Vec::new();
        match self.gradient.form {
            Form::Linear => {
                aids.add_line(space.apply(self.at(0.0)), space.apply(self.at(1.0)));
                handles.push(self.turner("gradient-start", self.at(0.0), 180.0));
                handles.push(self.turner("gradient-end", self.at(1.0), 0.0));
            }
            Form::Conic => {
                aids.add_arc(|share| space.apply(self.at(share)));
                aids.add_line(space.apply(center), space.apply(self.at(0.0)));
                handles.push(self.turner("gradient-start", self.at(0.0), 0.0));
            }
            Form::Radial => {
                aids.add_arc(|share| space.apply(center + direction(share * 360.0) * radii));
                aids.add_line(space.apply(center), space.apply(self.at(1.0)));
                handles.push(self.handle("gradient-end", self.at(1.0), move |_, gradient, point, _| {
                    gradient.set_radii(radii * ((point - center).length() / radii.x.max(1.0)));
                    String::new()
                }));
                let below = center + Vec2::new(0.0, radii.y);
                handles.push(self.handle("gradient-height", below, move |_, gradient, point, held| {
                    let height = if held.contains(Modifiers::SHIFT) { radii.x } else { (point - center).length() };
                    gradient.set_radii(Vec2::new(radii.x, height));
                    String::new()
                }));
            }
        }
        if self.gradient.form != Form::Linear {
            handles.push(self.handle("gradient-center", center, |_, gradient, point, _| {
                gradient.set_center(point);
                String::new()
            }));
        }
        for handle in handles {
            aids.add_dot(handle, 5.0);
        }
    }

    fn add_stops(self: &Rc<Self>, context: &mut Context, aids: &mut Aids) {
        let chosen = context.state::<FillEditing>().stop;
        for (index, share) in self.gradient.shares().into_iter().enumerate() {
            let on_line = self.at(share);
            let aside = match self.gradient.form {
                Form::Conic => on_line - self.geometry.center,
                _ => direction(self.geometry.angle - 90.0),
            };
            let reach = (self.space.apply(on_line + aside) - self.space.apply(on_line)).length().max(1e-3);
            let placed = self.clone();
            let name = format!("stop-{}", index + 1);
            let mut handle =
                self.handle(&name, on_line + aside * (STOP_GAP / reach), move |context, gradient, point, _| {
                    let share = placed.share_at(point);
                    context.state::<FillEditing>().stop = gradient.move_stop(index, share);
                    format!("{}%", number(share * 100.0))
                });
            handle.pressed = Some(Rc::new(move |context, _| {
                context.state::<FillEditing>().stop = index;
                Ok(())
            }));
            let square = |side: f32| Rect { origin: handle.at - Vec2::splat(side / 2.0), size: Vec2::splat(side) };
            let color = context.color_of(&self.gradient.stops[index].color).unwrap_or_default();
            let rim = if index == chosen { SELECTED } else { Color::WHITE };
            aids.add_line(self.space.apply(on_line), handle.at);
            aids.drawing.rounded(square(STOP_SIDE), 3.0, rim, Color::BLACK.faded(0.5));
            aids.drawing.rounded(square(STOP_SIDE - 6.0), 1.0, color, Color::BLACK.faded(0.3));
            aids.handles.push(handle);
        }
    }
}

pub(super) fn add(context: &mut Context, aids: &mut Aids) -> Option<()> {
    let (node, name, gradient) = edited(context)?;
    let (size, space) = space_of(context, node)?;
    let placed =
        Rc::new(Placed { name, geometry: gradient.geometry(), gradient, space, ring: size.x.min(size.y) * 0.35 });
    placed.add_frame(aids);
    placed.add_stops(context, aids);
    Some(())
}
