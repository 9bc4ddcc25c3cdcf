//! Panels that dock, tab and float: their commands, and the Window menu's list of them.

mod moving;
mod tabs;
mod view;

use maodian::{Value, WidgetId};

pub(super) use self::view::show;
use crate::context::areas::{Area, Widgets};
use crate::context::command::Command;
use crate::context::handles::Handles;
use crate::context::picker::Choice;
use crate::context::{Context, focus};
use crate::model::arrangement::{Arrangement, Place};
use crate::model::changes::Changes;
use crate::model::fault::Result;

/// Below this width, the canvas's bar leaves out what the View menu also has.
const NARROW_CANVAS: f64 = 600.0;
const SIDE_SWITCHES: [&str; 3] = ["show-left", "show-right", "show-bottom"];

pub(super) fn install(context: &mut Context) -> Result {
    Widgets::install(context)?;
    context.watch(Changes::PANELS | Changes::VIEW | Changes::LANGUAGE | Changes::PROJECT, |context, changes| {
        let is_stale = changes.intersects(Changes::PANELS | Changes::LANGUAGE | Changes::PROJECT);
        if is_stale || view::has_other_sides(context) { show(context) } else { Ok(()) }
    });
    focus::install(context)?;
    context.on(Widgets::of(context).canvas_area, "resize", |context, event| {
        context.show("canvas.narrow", event.field("width").as_number().is_some_and(|width| width < NARROW_CANVAS))
    })?;
    add_panels_menu(context)?;

    let has_panel = |context: &Context| context.shows_panel(context.focused_panel());
    let close = |context: &mut Context| close_panel(context, context.focused_panel().to_owned().as_str());
    let of_panels = [
        Command::new("float-panel", float_or_dock)
            .when(has_panel)
            .checked(|context| context.panels.arrangement.is_floating(context.focused_panel())),
        Command::new("close-panel", close).when(has_panel),
    ];
    context.add_commands("window", of_panels)?;
    let [left, right, bottom] = SIDE_SWITCHES.map(|name| Command::switch(name, true));
    context.add_commands("window", [left, right, bottom.keys(&["ctrl+j"]), Command::new("reset-panels", reset)])?;
    let is_beside_open = |context: &Context| !context.panels.arrangement.tabs(Area::Beside.name()).is_empty();
    let others = [
        Command::new("open-panel", pick_panel).when(|context| context.project.is_open()),
        Command::new("close-beside", close_beside).when(is_beside_open),
    ];
    context.add_commands("", others)
}

/// Window › Panels has a check mark for each panel that is open.
fn add_panels_menu(context: &mut Context) -> Result {
    let menu = context.find("menu_panels")?;
    context.watch(Changes::PANELS | Changes::LANGUAGE, |context, _| fill_menu(context, context.find("menu_panels")?));
    context.on(menu, "click", |context, event| {
        let name = context.tags(event.target).find_map(|tag| Some(tag.field("panel").as_str()?.to_owned()));
        match name {
            Some(name) if context.shows_panel(&name) => close_panel(context, &name),
            Some(name) => open_panel(context, &name),
            None => Ok(()),
        }
    })
}

fn fill_menu(context: &mut Context, menu: WidgetId) -> Result {
    let mut items = context.ui.children(menu).collect::<Vec<_>>().into_iter();
    for panel in context.panels.all.clone() {
        let id = format!("open_{}", panel.name.replace('-', "_"));
        let properties = [("id", id.into()), ("tag", Value::map([("panel", &panel.name)])), ("checkable", true.into())];
        let item = items.next().map_or_else(|| context.make(menu, "MenuItem", &properties), Ok)?;
        context.put(item, "text", context.text(&format!("panel-{}", panel.name)))?;
        context.put(item, "checked", context.panels.arrangement.is_open(&panel.name))?;
    }
    Ok(())
}

fn pick_panel(context: &mut Context) -> Result {
    let choice = |name: &str| Choice::new(name, context.text(&format!("panel-{name}"))).icon(tabs::icon_of(name));
    let choices = context.panels.all.iter().map(|panel| choice(&panel.name)).collect();
    context.pick("pick-panel", choices, open_panel)
}

fn open_panel(context: &mut Context, name: &str) -> Result {
    context.show_panel(name)?;
    context.focus_panel(name);
    Ok(())
}

fn close_panel(context: &mut Context, name: &str) -> Result {
    context.rearrange(|arrangement| arrangement.close(name))
}

fn close_beside(context: &mut Context) -> Result {
    context.rearrange(|arrangement| {
        for panel in arrangement.clone().tabs(Area::Beside.name()) {
            arrangement.close(panel);
        }
    })
}

/// Floats the focused panel over the canvas, or sends a floating one back to where the editor first had it.
fn float_or_dock(context: &mut Context) -> Result {
    let Some(panel) = context.panels.named(context.focused_panel()).cloned() else { return Ok(()) };
    let place = if context.panels.arrangement.is_floating(&panel.name) {
        Place::Tab { group: panel.home.name().into(), before: None }
    } else {
        let canvas = context.ui.rect(Widgets::of(context).canvas_area).unwrap_or_default();
        moving::floating_at(context, &panel.name, canvas.origin + maodian::Vec2::new(40.0, 100.0))
    };
    context.rearrange(|arrangement| arrangement.put(&panel.name, place))?;
    context.show_panel(&panel.name)
}

fn reset(context: &mut Context) -> Result {
    for switch in SIDE_SWITCHES {
        context.settings.set(switch, true);
    }
    let panels = context.panels.all.clone();
    view::forget(context);
    context.rearrange(|arrangement| {
        *arrangement = Arrangement::default();
        for panel in panels {
            arrangement.install(&panel.name, panel.home.name(), panel.home != Area::Beside);
        }
    })
}
