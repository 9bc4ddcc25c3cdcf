//! What is drawn under and over the runtime's picture.

use maodian::{Axis, Color, Rect, Vec2};
use maodian_document::NodeId;

use super::anchoring;
use super::camera::selection_bounds;
use super::grips::{grips, selection_frame};
use super::snapping::{GRID, point_on};
use super::state::{ANCHOR, Canvas, GUIDE, Grip, SELECTED};
use super::widgets::Widgets;
use crate::context::Context;
use crate::context::handles::Handles;
use crate::model::attributes::number;
use crate::model::fault::Result;
use crate::model::sketch::Drawing;

const SCREEN: Color = Color::rgb(0x23, 0x27, 0x30);
const SCREEN_EDGE: Color = Color::rgb(0x56, 0x60, 0x74);
const SIZE_BADGE: Color = Color::rgb(0x25, 0x63, 0xd0);

pub(super) fn draw(context: &mut Context, room: Vec2) -> Result {
    let camera = context.tab.camera;
    let screen = camera.rect_to_canvas(Rect::of_size(context.stage.screen()));
    let mut under = Drawing::default();
    let mut over = Drawing::default();
    if !context.tab.path.is_empty() {
        let edge = if context.stage.is_playing() { context.ui.palette_color("success") } else { SCREEN_EDGE };
        under.rounded(
            Rect::between(screen.origin - Vec2::splat(1.0), screen.end() + Vec2::splat(1.0)),
            0.0,
            SCREEN,
            edge,
        );
        notches(context, screen, &mut over);
    }
    if !context.stage.is_playing() {
        dim_pasteboard(context, screen, room, &mut over);
        dim_surroundings(context, screen, &mut over);
        lines(context, screen, room, &mut over);
        selection(context, &mut over);
    }
    let only = context.selected_widgets().pop();
    let is_dragging = context.is_dragging();
    let extent = selection_bounds(context).unwrap_or_default().size * camera.zoom;
    for (grip, at) in grips(context) {
        let square = |size: Vec2| Rect { origin: at - size * 0.5, size };
        let is_attached = only.is_some_and(|node| anchoring::is_attached(context, node, grip));
        let filling = if is_attached { ANCHOR } else { SCREEN };
        match grip {
            // On a small widget, the handles between the corners would hide it.
            Grip::Handle(share) if Axis::BOTH.iter().any(|axis| share[*axis] == 0.5 && extent[*axis] < 28.0) => {}
            Grip::Handle(_) => over.rounded(square(Vec2::splat(7.0)), 1.0, Color::WHITE, SELECTED),
            Grip::Pin(..) if is_attached || !is_dragging => over.dot(at, 4.0, filling, ANCHOR),
            Grip::Point if !is_dragging => over.rounded(square(Vec2::splat(8.0)), 1.5, filling, ANCHOR),
            Grip::Pivot => {
                over.dot(at, 7.0, SELECTED.faded(0.5), Color::WHITE);
                over.dot(at, 2.0, Color::WHITE, Color::WHITE);
            }
            Grip::Screen(axes) => {
                let size =
                    if axes == [true; 2] { [7.0; 2] } else { axes.map(|is_ours| if is_ours { 4.0 } else { 36.0 }) };
                over.rounded(square(size.into()), 2.0, SCREEN_EDGE, SCREEN_EDGE);
            }
            _ => {}
        }
    }
    super::looks::draw(context, &mut over);
    over.append(&context.state::<Canvas>().marks);
    context.draw(Widgets::of(context).canvas, under);
    context.draw(Widgets::of(context).overlay, over);
    Ok(())
}

/// Veils what lies beside the screen, which the player won't see.
fn dim_pasteboard(context: &Context, screen: Rect, room: Vec2, drawing: &mut Drawing) {
    let inner = Rect::between(screen.origin - Vec2::splat(1.0), screen.end() + Vec2::splat(1.0));
    for strip in around(Rect::of_size(room).union(inner), inner) {
        drawing.fill(strip, context.ui.palette_color("desk").faded(0.35));
    }
}

/// Darkens all but the component that is being edited.
fn dim_surroundings(context: &mut Context, screen: Rect, drawing: &mut Drawing) {
    let rect = context.tab.edited_component.as_ref().and_then(|inside| context.stage.view.drawn_rect(inside.component));
    if let Some(rect) = rect.map(|rect| context.tab.camera.rect_to_canvas(rect)) {
        for strip in around(screen.union(rect), rect) {
            drawing.fill(strip, Color::rgba(0x0f, 0x11, 0x14, 0x90));
        }
    }
}

/// The left, top, right and bottom strips of `outer` that `inner` leaves.
fn around(outer: Rect, inner: Rect) -> [Rect; 4] {
    let [left, top, right, bottom] = inner.edges();
    let [start, _, end, _] = outer.corners();
    let sides = [(start, Vec2::new(left, end.y)), (Vec2::new(right, start.y), end)];
    let caps = [(Vec2::new(left, start.y), Vec2::new(right, top)), (Vec2::new(left, bottom), Vec2::new(right, end.y))];
    [sides[0], caps[0], sides[1], caps[1]].map(|(from, to)| Rect::between(from.map(f32::round), to.map(f32::round)))
}

/// Shades what the device's notches and system bars cover.
fn notches(context: &Context, screen: Rect, drawing: &mut Drawing) {
    let safe = screen.inset(context.stage.insets().map(|inset| inset * context.tab.camera.zoom));
    if safe == screen {
        return;
    }
    let strips = around(screen, safe);
    for strip in &strips {
        drawing.fill(*strip, Color::rgba(0xe5, 0x53, 0x4f, 0x28));
    }
    // The device's camera is at the left in landscape, and at the top in portrait.
    let (strip, shares) = if screen.size.x > screen.size.y { (strips[0], [0.6, 0.3]) } else { (strips[1], [0.3, 0.6]) };
    let size = strip.size * Vec2::from(shares);
    drawing.rounded(
        Rect { origin: strip.center() - size * 0.5, size },
        size.x.min(size.y) / 2.0,
        Color::BLACK,
        SCREEN_EDGE,
    );
}

/// The grid and the guides.
fn lines(context: &Context, screen: Rect, room: Vec2, drawing: &mut Drawing) {
    let camera = context.tab.camera;
    let seen = screen.intersection(Rect::of_size(room));
    let spacings = (0..12).map(|power| GRID * camera.zoom * (1 << power) as f32);
    if let Some(spacing) = spacings.into_iter().find(|spacing| *spacing >= 7.0).filter(|_| context.is_on("show-grid")) {
        for (axis, cross) in Axis::BOTH.map(|axis| (axis, axis.other())) {
            let count = |place: f32| ((place - screen.origin[axis]) / spacing).ceil() as i32;
            for index in count(seen.origin[axis])..count(seen.end()[axis]) {
                let at = screen.origin[axis] + index as f32 * spacing;
                let color = Color::rgba(0x90, 0xa0, 0xc0, if index % 8 == 0 { 0x48 } else { 0x1c });
                drawing.line(point_on(axis, at, seen.origin[cross]), point_on(axis, at, seen.end()[cross]), color);
            }
        }
    }
    for (axis, at) in context.tab.guides.iter().filter(|_| context.is_on("show-rulers")) {
        let at = camera.to_canvas(Vec2::splat(*at))[*axis];
        drawing.line(point_on(*axis, at, 0.0), point_on(*axis, at, room[axis.other()]), GUIDE);
    }
}

fn selection(context: &mut Context, drawing: &mut Drawing) {
    let camera = context.tab.camera;
    let hovered = context.hovered;
    let mut outline = |node: NodeId, color| {
        if let Some((size, frame)) = context.stage.view.frame(node) {
            drawing.outline(Rect::of_size(size).corners().map(|corner| camera.to_canvas(frame.apply(corner))), color);
        }
    };
    if let Some(node) = hovered {
        outline(node, SELECTED.faded(0.7));
    }
    for node in &context.tab.selection {
        outline(*node, SELECTED);
    }
    let Some((size, frame)) = selection_frame(context) else { return };
    let bounds = camera.rect_to_canvas(frame.bounds(Rect::of_size(size)));
    let size = match context.selected_widgets()[..] {
        [only] => {
            if context.is_on("show-anchors") {
                anchoring::draw(context, only, drawing);
            }
            context.model().rect(only).map_or(size, |rect| rect.size)
        }
        _ => {
            drawing.outline(bounds.corners(), SELECTED.faded(0.6));
            size.map(f32::round)
        }
    };
    // During a move, the distances to the neighbours are shown instead of the size.
    if context.state::<Canvas>().press.as_ref().is_some_and(|press| press.is_move()) {
        return;
    }
    let text = format!("{} × {}", number(size.x), number(size.y));
    drawing.badge(Vec2::new(bounds.center().x, bounds.end().y + 34.0), text, SIZE_BADGE);
}
