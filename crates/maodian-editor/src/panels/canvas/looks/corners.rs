//! The dots inside a box's corners, which round them.

use maodian::{Kind, Modifiers, Rect, Vec2};
use maodian_document::NodeId;

use super::{Aids, Handle, space_of};
use crate::context::Context;
use crate::model::attributes::{is_bound, number};
use crate::model::looks::words::{four_numbers, four_to_text};

/// A box that looks smaller than this has no room for them.
const LEAST_SIDE: f32 = 72.0;
/// They keep this far from the edges, clear of the handles that resize.
const LEAST_INSET: f32 = 13.0;

pub(super) fn add(context: &mut Context, node: NodeId, aids: &mut Aids) -> Option<()> {
    let (size, space) = space_of(context, node)?;
    let zoom = context.tab.camera.zoom;
    let shortest = size.x.min(size.y);
    let has = |context: &mut Context, name| !["", "none"].contains(&context.look(node, name).as_str());
    let has_outline = ["path", "points", "form"].iter().any(|name| context.attribute(node, name).is_some());
    let radius = context.look(node, "radius");
    if shortest * zoom < LEAST_SIDE
        || has_outline
        || is_bound(&radius)
        || !(has(context, "background") || has(context, "border"))
    {
        return None;
    }
    let radii = four_numbers(&radius, Kind::Radius, size).map(|radius| radius.min(shortest / 2.0));
    for (index, corner) in Rect::of_size(size).corners().into_iter().enumerate() {
        let inwards = (size * 0.5 - corner).map(f32::signum);
        // They stay out of the middle too, where a drag moves the widget.
        let at = corner + inwards * radii[index].min(shortest * 0.3).max(LEAST_INSET / zoom);
        let follow = move |context: &mut Context, point: Vec2, held: Modifiers| {
            let radius = (radii[index] + (point - at).dot(inwards) / 2.0).clamp(0.0, shortest / 2.0).round();
            let is_alone = held.contains(Modifiers::ALT) || radii != [radii[0]; 4];
            let mut new = if is_alone { radii } else { [radius; 4] };
            new[index] = radius;
            context.draft(node, "radius", Some(four_to_text(new, Kind::Radius)))?;
            Ok(number(radius))
        };
        aids.add_dot(Handle::new(format!("corner-{}", index + 1), space.apply(at), space, follow), 3.5);
    }
    Some(())
}
