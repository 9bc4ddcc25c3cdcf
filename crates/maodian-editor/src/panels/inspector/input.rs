//! What the user does in the inspector.

use maodian::props::ID;
use maodian::{Event, Kind, MouseButton, Side, Target, Value, Vec2, WidgetId};
use maodian_document::NodeId;

use super::fields::Line;
use super::rows::Row;
use super::widgets::Widgets;
use super::{Inspector, choices, colors, controls, details, masks, numbers, show};
use crate::context::Context;
use crate::context::command::Command;
use crate::context::dragging::{DragEvent, DragPayload, Phase};
use crate::context::handles::Handles;
use crate::context::picker::Choice;
use crate::edits::names;
use crate::edits::styles::type_of;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};
use crate::model::field::Field;

pub(super) fn install(context: &mut Context) -> Result {
    let list = Widgets::of(context).inspector;
    let id = Widgets::of(context).inspector_id;
    for widget in [list, id] {
        context.on(widget, "submit", |context, _| {
            context.ui.clear_focus();
            Ok(())
        })?;
    }
    context.on(id, "blur", move |context, _| {
        let typed = context.read(id, "text");
        let node = context.state::<Inspector>().nodes.last().copied();
        let renamed = node.filter(|node| {
            context.document().node(*node).is_some_and(|it| it.get("id").unwrap_or_default() != typed.trim())
        });
        context.changed(Changes::SELECTION);
        renamed.map_or(Ok(()), |node| context.rename(node, typed.trim()))
    })?;
    context.on(list, "change", change)?;
    context.on(list, "click", click)?;
    context.on(list, "press", press)?;
    context.on(list, "context", |context, event| {
        let field = row_at(context, event.target).and_then(|row| row.field().cloned());
        let is_typing = context.ui.type_name(event.target) == Some("Edit");
        field.filter(|_| !is_typing).map_or(Ok(()), |field| open_menu(context, field, event.position))
    })?;
    context.on_keys(list, &["up", "down", "page-up", "page-down", "escape"], key)?;
    context.accept_drops(list, receive);
    let is_written = |context: &Context| {
        context
            .field()
            .is_some_and(|field| context.tab.selection.iter().any(|node| context.written(*node, &field.name).is_some()))
    };
    let commands = [
        Command::new("field-reset", |context| {
            context.field().map_or(Ok(()), |field| context.set_attribute(&field.name, None))
        })
        .when(is_written),
        Command::new("field-bind", bind)
            .when(|context| context.field().is_some_and(|field| !field.name.starts_with("on-"))),
    ];
    context.add_commands("arrange", [masks::command()])?;
    context.add_commands("field", commands.map(Command::unlisted))
}

fn row_at(context: &Context, widget: WidgetId) -> Option<Row> {
    context.peek::<Inspector>()?.rows.iter().find(|row| context.ui.is_within(widget, row.root)).cloned()
}

/// Writes what was typed into a field, if it differs from what the field was given.
pub(super) fn commit(context: &mut Context, input: WidgetId) -> Result {
    let Some(row) = row_at(context, input) else { return Ok(()) };
    let index = row.inputs.iter().position(|other| *other == input).unwrap_or(0);
    let typed = context.read(input, "text");
    if typed == row.shown[index] {
        return Ok(());
    }
    let nodes = context.state::<Inspector>().nodes.clone();
    context.changed(Changes::SELECTION);
    let is_name = |node: NodeId| {
        let attribute = context.document().node(node).map(names::naming_attribute);
        row.field().is_some_and(|field| attribute == Some(&field.name))
    };
    if let [node] = nodes[..]
        && is_name(node)
    {
        return context.rename(node, typed.trim());
    }
    context.edit("step-property", |context| {
        let Some(field) = row.field() else {
            return nodes.iter().try_for_each(|node| Ok(context.document_mut()?.set_content(*node, &typed)?));
        };
        let is_text = matches!(field.kind, Kind::Text | Kind::Markup) && !field.name.starts_with("on-");
        let typed = if is_text { typed.replace("\\n", "\n") } else { typed.trim().to_owned() };
        for node in nodes {
            let value = numbers::entered(context, node, field, (row.inputs.len() > 1).then_some(index), &typed);
            if value.as_deref().is_some_and(|value| numbers::is_no_number(field, &typed, value)) {
                return Err(Fault::Refused("not-a-number", typed));
            }
            context.write(node, &field.name, value.as_deref())?;
        }
        Ok(())
    })
}

fn change(context: &mut Context, event: &Event) -> Result {
    let Some(field) = row_at(context, event.target).and_then(|row| row.field().cloned()) else { return Ok(()) };
    let value = match context.ui.type_name(event.target) {
        Some("CheckBox") => context.read(event.target, "checked"),
        Some("Dropdown") => context.read(event.target, "value"),
        _ => return Ok(()),
    };
    context.changed(Changes::SELECTION);
    context.ui.clear_focus();
    let widgets = context.selected_widgets();
    let side = Side::KIND.parse(&value).ok().filter(|_| field.name == "side" && !widgets.is_empty());
    let Some(side) = side.map(|side| maodian::FromValue::from_value(&side)) else {
        return context.set_attribute(&field.name, Some(&value));
    };
    context.edit("step-anchor", |context| {
        widgets.into_iter().try_for_each(|node| {
            let target = context.attribute(node, "to").and_then(Target::parse).unwrap_or(Target::Parent);
            context.anchor_to_point(node, target, side)
        })
    })
}

fn click(context: &mut Context, event: &Event) -> Result {
    let Some(row) = row_at(context, event.target) else { return Ok(()) };
    let id = context.ui.get(event.target, ID);
    let corner = context.ui.rect(event.target).unwrap_or_default();
    match (row.line, id.split('_').next()) {
        (Line::Section { name, is_open, .. }, _) => {
            context.settings.set(&format!("section.{name}"), !is_open);
            show(context)
        }
        (Line::Field(field), Some("more")) => open_menu(context, field, corner.end()),
        (Line::Field(field), Some("pick")) => choices::pick(context, field),
        (Line::Field(field), Some("expand")) => details::expand(context, field),
        (Line::Field(field), Some("swatch")) => colors::open_field(context, field, event.target),
        (Line::Add(true, _), Some("add")) => add_handler(context),
        (Line::Add(false, _), Some("add")) => {
            context.prompt("name-entry", "", |context, name| context.set_attribute(name, Some("")))
        }
        _ => Ok(()),
    }
}

fn open_menu(context: &mut Context, field: Field, at: Vec2) -> Result {
    context.menu_field = Some(field);
    context.changed(Changes::TABS);
    context.ui.call(Widgets::of(context).menu_field, "open", &[at.x.into(), at.y.into()])?;
    Ok(())
}

fn add_handler(context: &mut Context) -> Result {
    let events = context.selected().and_then(|node| type_of(context, node)).into_iter().flat_map(|ty| ty.all_events());
    let choices = events.map(|event| {
        let term = context.event_term(&event.name, &event.doc);
        Choice::new(format!("on-{}", event.name), term.name).detail(term.help).icon("zap")
    });
    context.pick("pick-event", choices.collect(), |context, name| {
        context.state::<Inspector>().added.push(name.to_owned());
        show(context)?;
        context.start_typing(context.find(&format!("prop_{}", name.replace('-', "_")))?, "")
    })
}

fn bind(context: &mut Context) -> Result {
    let (field, node) =
        context.field().zip(context.selected().map(|node| node.id())).ok_or(Fault::refused("misplaced"))?;
    let choices = choices::names_in_scope(context, node);
    context.pick_or_type("pick-binding", choices, move |context, typed| {
        let has_own_syntax = typed.contains('{') || typed.starts_with('@');
        context
            .set_attribute(&field.name, Some(&if has_own_syntax { typed.to_owned() } else { format!("{{{typed}}}") }))
    })
}

fn press(context: &mut Context, event: &Event) -> Result {
    let field = row_at(context, event.target).and_then(|row| row.field().cloned());
    let Some(field) = field.filter(|field| !field.is_bound && event.button == MouseButton::Primary) else {
        return Ok(());
    };
    let id = context.ui.get(event.target, ID);
    let part = match id.split('_').collect::<Vec<_>>()[..] {
        ["name", ..] => None,
        ["drag", role, ..] => Some(usize::from(role == "second")),
        _ => return Ok(()),
    };
    context.ui.clear_focus();
    numbers::scrub(context, field, part, event.position);
    Ok(())
}

fn key(context: &mut Context, key: &str, event: &Event) -> Result {
    let Some(row) = row_at(context, event.target) else { return Ok(()) };
    let index = row.inputs.iter().position(|input| *input == event.target);
    if key == "escape" {
        if let Some(index) = index {
            _ = context.ui.set(event.target, "text", &row.shown[index]);
        }
        context.ui.clear_focus();
        return Ok(());
    }
    let Some(field) = row.field().filter(|field| !field.is_bound) else { return Ok(()) };
    // What was typed and not yet entered is the value to step from.
    if index.is_some() && context.ui.type_name(event.target) == Some("Edit") && numbers::can_scrub(field.kind) {
        commit(context, event.target)?;
    }
    context.edit_on("step-property", |context| {
        for node in context.tab.selection.clone() {
            let half = index.filter(|_| row.inputs.len() > 1);
            let from = numbers::start_of_steps(context, node, field, half);
            if let Some(value) = numbers::stepped(field, &from, half, controls::steps_of(key)) {
                context.write(node, &field.name, Some(&value))?;
            }
        }
        Ok(())
    })
}

/// Takes a file that is dropped on a property.
fn receive(context: &mut Context, payload: &DragPayload, drag: DragEvent) -> Result {
    let DragPayload::File(path) = payload else { return Ok(()) };
    let mut found = None;
    for row in context.state::<Inspector>().rows.clone() {
        let Some(field) = row.field().filter(|field| choices::takes_file(field, path)) else { continue };
        let is_over =
            drag.phase != Phase::Cancelled && context.ui.rect(row.root).is_some_and(|it| it.contains(drag.position));
        let glow = (is_over && drag.phase == Phase::Moved).then(|| context.ui.palette_color("accent_soft"));
        context.ui.set(row.root, "background", Value::from(glow))?;
        found = found.or(is_over.then(|| field.name.clone()));
    }
    found.filter(|_| drag.phase == Phase::Ended).map_or(Ok(()), |name| context.set_file(&name, path))
}
