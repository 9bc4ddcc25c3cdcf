//! What is drawn under and over the runtime's picture.

use maodian::{Axis, Color, Rect, Vec2};
use maodian_document::NodeId;

use super::grips::selection_frame;
use super::snapping::{GRID, point_on};
use super::{ANCHOR, Canvas, GUIDE, Grip, SELECTED, anchoring, grips};
use crate::layout::number;
use crate::{Drawing, Editor, Result};

const SCREEN: Color = Color::rgb(0x23, 0x27, 0x30);
const SCREEN_EDGE: Color = Color::rgb(0x56, 0x60, 0x74);
const SIZE_PLATE: Color = Color::rgb(0x25, 0x63, 0xd0);

pub(super) fn draw(editor: &mut Editor, room: Vec2) -> Result {
    let camera = editor.sheet.camera;
    let screen = camera.rect_to_canvas(Rect::of_size(editor.stage.screen()));
    let (mut under, mut over) = (Drawing::default(), Drawing::default());
    if !editor.sheet.path.is_empty() {
        let edge = if editor.stage.is_playing() { editor.ui.palette_color("success") } else { SCREEN_EDGE };
        under.rounded(
            Rect::between(screen.origin - Vec2::splat(1.0), screen.end() + Vec2::splat(1.0)),
            0.0,
            SCREEN,
            edge,
        );
        notches(editor, screen, &mut over);
    }
    if !editor.stage.is_playing() {
        dim_surroundings(editor, screen, &mut over);
        lines(editor, screen, room, &mut over);
        selection(editor, &mut over);
    }
    let (only, is_dragging) = (editor.selected_widgets().pop(), editor.is_dragging());
    let extent = editor.selection_bounds().unwrap_or_default().size * camera.zoom;
    for (grip, at) in grips(editor) {
        let square = |size: Vec2| Rect { origin: at - size * 0.5, size };
        let is_attached = only.is_some_and(|node| anchoring::is_attached(editor, node, grip));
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
    over.append(&editor.state::<Canvas>().marks);
    editor.draw(editor.find("canvas")?, under);
    editor.draw(editor.find("overlay")?, over);
    Ok(())
}

/// Darkens all but the component that is being edited.
fn dim_surroundings(editor: &mut Editor, screen: Rect, drawing: &mut Drawing) {
    let rect = editor.sheet.inside.as_ref().and_then(|inside| editor.stage.view.drawn_rect(inside.component));
    if let Some(rect) = rect.map(|rect| editor.sheet.camera.rect_to_canvas(rect)) {
        around(screen.union(rect), rect)
            .into_iter()
            .for_each(|strip| drawing.fill(strip, Color::rgba(0x0f, 0x11, 0x14, 0x90)));
    }
}

/// The left, top, right and bottom strips of `outer` that `inner` leaves.
fn around(outer: Rect, inner: Rect) -> [Rect; 4] {
    let ([left, top, right, bottom], [start, _, end, _]) = (inner.edges(), outer.corners());
    let sides = [(start, Vec2::new(left, end.y)), (Vec2::new(right, start.y), end)];
    let caps = [(Vec2::new(left, start.y), Vec2::new(right, top)), (Vec2::new(left, bottom), Vec2::new(right, end.y))];
    [sides[0], caps[0], sides[1], caps[1]].map(|(from, to)| Rect::between(from.map(f32::round), to.map(f32::round)))
}

/// Shades what the device's notches and system bars cover.
fn notches(editor: &Editor, screen: Rect, drawing: &mut Drawing) {
    let safe = screen.inset(editor.stage.insets().map(|inset| inset * editor.sheet.camera.zoom));
    if safe == screen {
        return;
    }
    let strips = around(screen, safe);
    strips.iter().for_each(|strip| drawing.fill(*strip, Color::rgba(0xe5, 0x53, 0x4f, 0x28)));
    // The camera is at the start of the long side.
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
fn lines(editor: &Editor, screen: Rect, room: Vec2, drawing: &mut Drawing) {
    let (camera, seen) = (editor.sheet.camera, screen.intersection(Rect::of_size(room)));
    let spacings = (0..12).map(|power| GRID * camera.zoom * (1 << power) as f32);
    if let Some(spacing) = spacings.into_iter().find(|spacing| *spacing >= 7.0).filter(|_| editor.is_on("show-grid")) {
        for (axis, cross) in Axis::BOTH.map(|axis| (axis, axis.other())) {
            let count = |place: f32| ((place - screen.origin[axis]) / spacing).ceil() as i32;
            for index in count(seen.origin[axis])..count(seen.end()[axis]) {
                let at = screen.origin[axis] + index as f32 * spacing;
                let color = Color::rgba(0x90, 0xa0, 0xc0, if index % 8 == 0 { 0x48 } else { 0x1c });
                drawing.line(point_on(axis, at, seen.origin[cross]), point_on(axis, at, seen.end()[cross]), color);
            }
        }
    }
    for (axis, at) in editor.sheet.guides.iter().filter(|_| editor.is_on("show-rulers")) {
        let at = camera.to_canvas(Vec2::splat(*at))[*axis];
        drawing.line(point_on(*axis, at, 0.0), point_on(*axis, at, room[axis.other()]), GUIDE);
    }
}

fn selection(editor: &mut Editor, drawing: &mut Drawing) {
    let (camera, hovered) = (editor.sheet.camera, editor.state::<Canvas>().hovered);
    let mut outline = |node: NodeId, color| {
        if let Some((size, frame)) = editor.stage.view.frame(node) {
            drawing.outline(Rect::of_size(size).corners().map(|corner| camera.to_canvas(frame.apply(corner))), color);
        }
    };
    hovered.into_iter().for_each(|node| outline(node, SELECTED.faded(0.7)));
    editor.sheet.selection.iter().for_each(|node| outline(*node, SELECTED));
    let Some((size, frame)) = selection_frame(editor) else { return };
    let bounds = camera.rect_to_canvas(frame.bounds(Rect::of_size(size)));
    let size = match editor.selected_widgets()[..] {
        [only] => {
            if editor.is_on("show-anchors") {
                anchoring::draw(editor, only, drawing);
            }
            editor.model().rect(only).map_or(size, |rect| rect.size)
        }
        _ => {
            drawing.outline(bounds.corners(), SELECTED.faded(0.6));
            size.map(f32::round)
        }
    };
    // During a move, the distances take its place.
    if editor.state::<Canvas>().press.as_ref().is_some_and(|press| press.is_move()) {
        return;
    }
    let text = format!("{} × {}", number(size.x), number(size.y));
    drawing.badge(Vec2::new(bounds.center().x, bounds.end().y + 34.0), text, SIZE_PLATE);
}
