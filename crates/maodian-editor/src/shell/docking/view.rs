//! The widgets that show the arrangement of the panels.

use maodian::{Vec2, WidgetId};

use super::tabs::TabGroup;
use crate::context::Context;
use crate::context::areas::Widgets;
use crate::context::handles::Handles;
use crate::model::arrangement::{Arrangement, Region, Side, Split};
use crate::model::changes::Changes;
use crate::model::fault::Result;

const LEAST_CANVAS: Vec2 = Vec2::new(280.0, 140.0);
const LEAST_GROUP: Vec2 = Vec2::new(200.0, 90.0);

/// All that decides which widgets there are. Sizes and front tabs change without building anything.
#[derive(PartialEq)]
struct Outline {
    /// The names of the splits, and of the groups with their tabs.
    parts: Vec<Vec<String>>,
    hidden_sides: Vec<Side>,
}

#[derive(Default)]
pub(super) struct View {
    outline: Option<Outline>,
    pub(super) groups: Vec<TabGroup>,
}

fn hidden_sides(context: &Context) -> Vec<Side> {
    let is_hidden = |side: &Side| context.settings.get(&format!("show-{}", side.name())) == Some(false);
    [Side::Left, Side::Right, Side::Bottom].into_iter().filter(is_hidden).collect()
}

fn outline(context: &Context) -> Outline {
    let arrangement = &context.panels.arrangement;
    let splits = arrangement.root.all().into_iter().filter_map(|region| match region {
        Region::Split(split) => Some(vec![split.name.clone()]),
        _ => None,
    });
    let tabs = |name: &String| arrangement.tabs(name).into_iter().chain([name.as_str()]).map(str::to_owned).collect();
    Outline { parts: splits.chain(arrangement.groups.keys().map(tabs)).collect(), hidden_sides: hidden_sides(context) }
}

/// Whether a side of the window has been hidden or shown since the widgets were built.
pub(super) fn has_other_sides(context: &Context) -> bool {
    let built = context.peek::<View>().and_then(|view| view.outline.as_ref());
    built.is_none_or(|built| built.hidden_sides != hidden_sides(context))
}

/// Has the widgets built anew the next time that they are shown.
pub(super) fn forget(context: &mut Context) {
    context.state::<View>().outline = None;
}

/// Brings the widgets in line with the arrangement.
pub(crate) fn show(context: &mut Context) -> Result {
    let outline = outline(context);
    if context.state::<View>().outline.as_ref() != Some(&outline) {
        build(context, &outline.hidden_sides)?;
        context.state::<View>().outline = Some(outline);
        context.changed(Changes::PANELS);
    }
    context.state::<View>().groups.clone().iter().try_for_each(|group| group.refresh(context))
}

fn build(context: &mut Context, hidden_sides: &[Side]) -> Result {
    let Widgets { canvas_area, docks, floats, shelf } = Widgets::of(context);
    let pages: Vec<_> = context.panels.all.iter().map(|panel| panel.page).chain([canvas_area]).collect();
    for page in pages {
        context.ui.add(shelf, page)?;
    }
    context.clear(docks)?;
    context.clear(floats)?;
    context.state::<View>().groups.clear();

    let mut arrangement = context.panels.arrangement.clone();
    for name in context.panels.arrangement.groups.keys() {
        if arrangement.side_of(name).is_some_and(|side| hidden_sides.contains(&side)) {
            for panel in context.panels.arrangement.tabs(name) {
                arrangement.close(panel);
            }
        }
    }
    build_region(context, &arrangement, &arrangement.root, docks)?;
    for (name, group) in &arrangement.groups {
        if let Some(rect) = group.floating.filter(|_| !arrangement.tabs(name).is_empty()) {
            build_window(context, name, rect)?;
        }
    }
    Ok(())
}

/// Fills `parent` with a region, and gives the least size that the region needs.
fn build_region(context: &mut Context, arrangement: &Arrangement, region: &Region, parent: WidgetId) -> Result<Vec2> {
    match region {
        Region::Canvas => {
            context.ui.add(parent, Widgets::of(context).canvas_area)?;
            Ok(LEAST_CANVAS)
        }
        Region::Group(name) => {
            let group = TabGroup::build(context, name, parent, None)?;
            context.state::<View>().groups.push(group);
            Ok(LEAST_GROUP)
        }
        Region::Split(split) if !arrangement.takes_room(&split.pane) => {
            build_region(context, arrangement, &split.rest, parent)
        }
        Region::Split(split) if !arrangement.takes_room(&split.rest) => {
            build_region(context, arrangement, &split.pane, parent)
        }
        Region::Split(split) => build_split(context, arrangement, split, parent),
    }
}

fn build_split(context: &mut Context, arrangement: &Arrangement, split: &Split, parent: WidgetId) -> Result<Vec2> {
    let (name, side) = (split.name.clone(), split.side);
    let docked = |role: &str| [("id", format!("{role}_{name}").into()), ("dock", side.name().into())];
    let pane = context.make(parent, "Panel", &docked("pane"))?;
    let splitter = context.make(parent, "Splitter", &docked("split"))?;
    let rest = context.make(parent, "Panel", &[("dock", "fill".into())])?;
    // The splitter would keep the focus, and with it the arrow keys.
    context.put(splitter, "focusable", false)?;
    context.put(pane, side.size_property(), &split.size)?;
    let least_pane = build_region(context, arrangement, &split.pane, pane)?;
    let least_rest = build_region(context, arrangement, &split.rest, rest)?;

    // In a small window the pane gives way, so that the rest stays usable.
    let axis = side.axis();
    let along =
        |length: String| if axis == maodian::Axis::X { format!("{length} auto") } else { format!("auto {length}") };
    context.put(pane, "min-size", along(least_pane[axis].to_string()))?;
    context.put(pane, "max-size", along(format!("100%-{}", least_rest[axis] + 1.0)))?;
    context.on(splitter, "change", move |context, _| {
        let size = context.read(pane, side.size_property());
        context.remember_panels(|arrangement| arrangement.resize(&name, size));
        Ok(())
    })?;
    let mut least = least_pane.max(least_rest);
    least[axis] = least_pane[axis] + least_rest[axis] + 1.0;
    Ok(least)
}

fn build_window(context: &mut Context, name: &str, [x, y, width, height]: [f32; 4]) -> Result {
    let properties = [
        ("id", format!("float_{name}").into()),
        ("style", "panel-window".into()),
        ("pos", Vec2::new(x, y).into()),
        ("size", format!("{width} {height}").into()),
    ];
    let window = context.make(Widgets::of(context).floats, "Dialog", &properties)?;
    let group = TabGroup::build(context, name, window, Some(window))?;
    context.state::<View>().groups.push(group);
    let name = name.to_owned();
    context.on(window, "release", move |context, _| {
        let Some(rect) = context.ui.rect(window) else { return Ok(()) };
        context.remember_panels(|arrangement| {
            if let Some(group) = arrangement.groups.get_mut(&name) {
                group.floating = Some([rect.origin.x, rect.origin.y, rect.size.x, rect.size.y]);
            }
        });
        Ok(())
    })
}
