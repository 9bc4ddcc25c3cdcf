//! Dragging a panel by its tab, and showing where it would land.

use maodian::{Rect, Value, Vec2, WidgetId};

use super::tabs::TabGroup;
use super::view::View;
use crate::context::Context;
use crate::context::areas::Widgets;
use crate::context::dragging::Phase;
use crate::context::handles::Handles;
use crate::model::arrangement::{Place, Region, Side};
use crate::model::fault::Result;

/// A drop within this share of a region's size from one of its sides docks the panel there.
const EDGE_SHARE: f32 = 0.25;
/// A drop this close to the window's side docks the panel along all of it.
const WINDOW_EDGE: f32 = 12.0;
/// The width, or the height, of a panel that is docked to the canvas or the window.
const DOCKED_SIZE: Vec2 = Vec2::new(280.0, 216.0);
const LEAST_FLOATING: Vec2 = Vec2::new(280.0, 240.0);
const MOST_FLOATING: Vec2 = Vec2::new(640.0, 480.0);
/// Where the pointer holds a panel that is about to float, from its corner.
const GRIP: Vec2 = Vec2::new(40.0, 16.0);

/// What a drop would do.
struct Target {
    place: Place,
    /// The room that the panel would take, or the gap between two tabs.
    preview: Rect,
    /// The region under the pointer, if it can be docked to, and the icon of what a drop in its middle does.
    guides: Option<(Rect, &'static str)>,
}

pub(super) fn drag_tab(context: &mut Context, start: Vec2, panel: String) {
    context.track_drag(start, move |context, drag| {
        let target = target_at(context, &panel, drag.position);
        show_target(context, Some(&target).filter(|_| drag.phase == Phase::Moved), &panel)?;
        if drag.phase == Phase::Ended {
            context.rearrange(|arrangement| arrangement.put(&panel, target.place))?;
            super::open_panel(context, &panel)?;
        }
        Ok(())
    });
}

pub(super) fn drag_window(context: &mut Context, start: Vec2, window: WidgetId) {
    let corner = context.ui.rect(window).unwrap_or_default().origin;
    context.track_drag(start, move |context, drag| {
        context.put(window, "pos", if drag.phase == Phase::Cancelled { corner } else { corner + drag.travel })
    });
}

/// A window for a panel, about as large as the panel is now.
pub(super) fn floating_at(context: &mut Context, panel: &str, corner: Vec2) -> Place {
    let Rect { origin, size } = window_rect(context, panel, corner);
    Place::Floating([origin.x, origin.y, size.x, size.y])
}

fn window_rect(context: &mut Context, panel: &str, corner: Vec2) -> Rect {
    let own = context.state::<View>().groups.iter().find(|group| group.tabs.iter().any(|tab| tab.panel == panel));
    let (root, window) = own.map_or((None, None), |group| (Some(group.root), group.window));
    let size = window.or(root).and_then(|widget| context.ui.rect(widget)).unwrap_or_default().size;
    let size = if window.is_some() { size } else { size.max(LEAST_FLOATING).min(MOST_FLOATING) };
    let room = context.ui.rect(Widgets::of(context).docks).unwrap_or_default();
    Rect { origin: corner.min(room.end() - size).max(room.origin), size }
}

fn target_at(context: &mut Context, panel: &str, point: Vec2) -> Target {
    let Widgets { canvas_area, docks, .. } = Widgets::of(context);
    let groups = context.state::<View>().groups.clone();
    let group = groups.iter().find(|group| {
        context.ui.rect(group.root).is_some_and(|rect| rect.contains(point)) && !context.is_covered(group.root, point)
    });
    let floating = Target {
        place: floating_at(context, panel, point - GRIP),
        preview: window_rect(context, panel, point - GRIP),
        guides: None,
    };
    let is_alone = group.is_some_and(|group| group.tabs.iter().all(|tab| tab.panel == panel));
    if let Some(group) = group.filter(|it| context.ui.rect(it.strip).is_some_and(|rect| rect.contains(point))) {
        return if is_alone && group.window.is_some() { floating } else { between_tabs(context, group, point) };
    }
    let whole = context.ui.rect(docks).unwrap_or_default();
    if let Some(side) = side_near(whole, point, Vec2::splat(WINDOW_EDGE)).filter(|side| *side != Side::Top) {
        return docked(context.panels.arrangement.root.clone(), whole, side);
    }
    let rect = context.ui.rect(group.map_or(canvas_area, |group| group.root)).unwrap_or_default();
    if is_alone || !rect.contains(point) {
        return floating;
    }
    let can_split = group.is_none_or(|group| group.window.is_none());
    let side = side_near(rect, point, rect.size * EDGE_SHARE).filter(|_| can_split);
    let target = match (group, side) {
        (None, None) => floating,
        (None, Some(side)) => docked(Region::Canvas, rect, side),
        (Some(group), None) => {
            Target { place: Place::Tab { group: group.name.clone(), before: None }, preview: rect, guides: None }
        }
        (Some(group), Some(side)) => Target {
            place: Place::Beside { region: Region::Group(group.name.clone()), side, size: "50%".into() },
            preview: along(rect, side, rect.size[side.axis()] / 2.0),
            guides: None,
        },
    };
    let middle = if group.is_some() { "panels-top-left" } else { "picture-in-picture-2" };
    Target { guides: can_split.then_some((rect, middle)), ..target }
}

fn docked(region: Region, rect: Rect, side: Side) -> Target {
    let size = DOCKED_SIZE[side.axis()].min(rect.size[side.axis()] / 2.0).round();
    Target {
        place: Place::Beside { region, side, size: size.to_string() },
        preview: along(rect, side, size),
        guides: None,
    }
}

fn between_tabs(context: &mut Context, group: &TabGroup, point: Vec2) -> Target {
    let tabs: Vec<_> = group.tabs.iter().filter_map(|tab| Some((&tab.panel, context.ui.rect(tab.header)?))).collect();
    let next = tabs.iter().find(|(_, rect)| point.y < rect.end().y && point.x < rect.center().x);
    let last = tabs.last().map(|(_, rect)| *rect).unwrap_or_default();
    let gap = next.map_or(along(last, Side::Right, 3.0), |(_, rect)| along(*rect, Side::Left, 3.0));
    let before = next.map(|(panel, _)| (*panel).clone());
    Target { place: Place::Tab { group: group.name.clone(), before }, preview: gap, guides: None }
}

/// The side of `rect` that a point in it is nearest to, if it is within `reach` of that side.
fn side_near(rect: Rect, point: Vec2, reach: Vec2) -> Option<Side> {
    let before = point - rect.origin;
    let after = rect.end() - point;
    let distances = [(Side::Left, before.x), (Side::Top, before.y), (Side::Right, after.x), (Side::Bottom, after.y)];
    let shares = distances.map(|(side, distance)| (side, distance / reach[side.axis()]));
    let (side, share) = shares.into_iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
    (0.0..1.0).contains(&share).then_some(side)
}

/// The band of `rect` that lies along one of its sides.
fn along(mut rect: Rect, side: Side, thickness: f32) -> Rect {
    let axis = side.axis();
    if matches!(side, Side::Right | Side::Bottom) {
        rect.origin[axis] += rect.size[axis] - thickness;
    }
    rect.size[axis] = thickness;
    rect
}

fn show_target(context: &mut Context, target: Option<&Target>, panel: &str) -> Result {
    let Some(Target { place, preview, guides }) = target else { return context.show("docking", Value::Nil) };
    let placed = |rect: &Rect| {
        Value::map([("pos", Value::from(rect.origin)), ("size", format!("{} {}", rect.size.x, rect.size.y).into())])
    };
    let fields = [
        ("title", Value::from(context.text(&format!("panel-{panel}")))),
        ("preview", placed(preview)),
        ("side", if let Place::Beside { side, .. } = place { side.name() } else { "center" }.into()),
        ("guides", guides.as_ref().map(|(rect, _)| placed(rect)).unwrap_or_default()),
        ("middle", guides.map(|(_, icon)| icon).into()),
    ];
    context.show("docking", Value::map(fields))
}
