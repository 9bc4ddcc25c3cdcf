//! What can be taken hold of on the canvas.

use maodian::{Affine, Axis, Cursor, Rect, Vec2};

use super::{Canvas, Tool};
use crate::Editor;
use crate::layout::Hold;

/// How near the pointer must be, in the canvas's units.
const REACH: f32 = 6.0;
/// How far outside the widget its anchors' pins are.
const PIN_GAP: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grip {
    /// A resize handle, by its place in fractions of the selection.
    Handle(Vec2),
    /// An edge's anchor: its axis, and whether it is the end's.
    Pin(Axis, bool),
    /// The point anchor.
    Point,
    Pivot,
    /// The previewed screen's own edge or corner, by the axes that it resizes.
    Screen([bool; 2]),
    Guide(usize),
}

impl Grip {
    pub(super) fn cursor(self, editor: &Editor) -> Cursor {
        let across = |axis| if axis == Axis::X { Cursor::ResizeHorizontal } else { Cursor::ResizeVertical };
        match self {
            Self::Handle(at) if at.y == 0.5 => across(Axis::X),
            Self::Handle(at) if at.x == 0.5 => across(Axis::Y),
            Self::Handle(at) if at.x != at.y => Cursor::ResizeRising,
            Self::Handle(_) | Self::Screen([true, true]) => Cursor::ResizeFalling,
            Self::Screen([is_x, _]) => across(if is_x { Axis::X } else { Axis::Y }),
            Self::Guide(index) => across(editor.sheet.guides[index].0),
            Self::Pin(..) | Self::Point | Self::Pivot => Cursor::Crosshair,
        }
    }
}

/// The selection's size, and what takes points from its corner to the previewed screen. A lone widget's turns with it.
pub(super) fn selection_frame(editor: &mut Editor) -> Option<(Vec2, Affine)> {
    let (nodes, view) = (editor.selected_widgets(), &mut editor.stage.view);
    if let [only] = nodes[..] {
        return view.frame(only);
    }
    let bounds = nodes.iter().filter_map(|node| view.drawn_rect(*node)).reduce(Rect::union)?;
    Some((bounds.size, Affine::translation(bounds.origin)))
}

/// Each grip but the guides, with its place on the canvas.
pub(crate) fn grips(editor: &mut Editor) -> Vec<(Grip, Vec2)> {
    let (camera, screen, tool) = (editor.sheet.camera, editor.stage.screen(), editor.state::<Canvas>().tool);
    let mut all = Vec::new();
    if let Some((size, frame)) = selection_frame(editor).filter(|_| editor.can_edit()) {
        let at = |share: Vec2| camera.to_canvas(frame.apply(size * share));
        let outside = |share: Vec2| {
            let push = |axis: Vec2, share: f32| axis / axis.length().max(1e-6) * ((share * 2.0 - 1.0) * PIN_GAP);
            at(share) + push(frame.x_axis, share.x) + push(frame.y_axis, share.y)
        };
        let only = Some(editor.selected_widgets()).filter(|nodes| nodes.len() == 1).map(|nodes| nodes[0]);
        if tool == Tool::Turn {
            all.extend(only.map(|node| (Grip::Pivot, at(editor.pivot(node)))));
        } else if tool == Tool::Select {
            let shares =
                [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [0.5, 0.0], [0.0, 0.5], [1.0, 0.5], [0.5, 1.0]];
            all.extend(shares.map(Vec2::from).map(|share| (Grip::Handle(share), at(share))));
            if only.is_some_and(|node| editor.hold(node) != Hold::Owner) && editor.is_on("show-anchors") {
                for (axis, is_end) in Axis::BOTH.into_iter().flat_map(|axis| [(axis, false), (axis, true)]) {
                    let mut share = Vec2::splat(0.5);
                    share[axis] = is_end.into();
                    all.push((Grip::Pin(axis, is_end), outside(share)));
                }
                all.push((Grip::Point, outside(Vec2::ZERO)));
            }
        }
    }
    if !editor.sheet.path.is_empty() {
        for axes in [[true, true], [true, false], [false, true]] {
            let [share, gap] =
                [[0.5, 1.0], [0.0, 10.0]].map(|pair| Vec2::from(axes.map(|is_ours| pair[usize::from(is_ours)])));
            all.push((Grip::Screen(axes), camera.to_canvas(screen * share) + gap));
        }
    }
    all
}

/// The grip at a point of the canvas.
pub(super) fn grip_at(editor: &mut Editor, point: Vec2) -> Option<Grip> {
    let (camera, all) = (editor.sheet.camera, grips(editor));
    // The middle of a small widget moves it, even where its handles crowd in.
    let body = editor.selection_bounds().map(|bounds| camera.rect_to_canvas(bounds));
    let is_in_core = body.is_some_and(|body| {
        Rect::between(body.center() - body.size * 0.3, body.center() + body.size * 0.3).contains(point)
    });
    let distance = |(grip, at): &(Grip, Vec2)| match *grip {
        Grip::Screen([true, false]) => ((point - *at) * Vec2::new(1.0, 0.3)).length(),
        Grip::Screen([false, true]) => ((point - *at) * Vec2::new(0.3, 1.0)).length(),
        Grip::Handle(_) if is_in_core => f32::MAX,
        _ => (point - *at).length(),
    };
    let nearest =
        all.iter().filter(|grip| distance(grip) <= REACH + 1.0).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.map(|(grip, _)| *grip).or_else(|| {
        let is_near =
            |(axis, at): &(Axis, f32)| (camera.to_canvas(Vec2::splat(*at))[*axis] - point[*axis]).abs() <= REACH / 2.0;
        editor.sheet.guides.iter().position(is_near).filter(|_| editor.is_on("show-rulers")).map(Grip::Guide)
    })
}
