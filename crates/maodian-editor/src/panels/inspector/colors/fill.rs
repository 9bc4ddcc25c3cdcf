//! The part of the picker that chooses a fill's type, and edits a gradient's stops.

use maodian::{Color, Rect, Value, Vec2};

use super::{STARTER_FILL, Subject, close, subject};
use crate::context::Context;
use crate::context::handles::Handles;
use crate::model::attributes::is_image;
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::field::Field;
use crate::model::looks::FillEditing;
use crate::model::looks::gradient::{Form, GradientText};
use crate::model::looks::words::{color_word, is_color};
use crate::model::sketch::Drawing;
use crate::panels::inspector::choices;
use crate::panels::inspector::controls::{self, Follow, Number};
use crate::panels::inspector::slot::{self, Slot};
use crate::panels::inspector::widgets::Widgets;

/// The room at each end of the bar, for half a stop.
const MARGIN: f32 = 8.0;
const STOP_SIZE: Vec2 = Vec2::new(14.0, 28.0);
const CHECKER: Color = Color::rgb(0xc4, 0xc7, 0xcc);

fn field(context: &mut Context) -> Option<Field> {
    if let Subject::Fill(field) = subject(context)? { Some(field) } else { None }
}

/// The gradient in the picker, and the index of its chosen stop.
fn gradient(context: &mut Context) -> Option<(GradientText, usize)> {
    let field = field(context)?;
    let node = slot::shown_node(context)?;
    let gradient = context.gradient(node, &field.name)?;
    let stop = context.state::<FillEditing>().stop.min(gradient.stops.len() - 1);
    Some((gradient, stop))
}

/// A gradient's chosen stop, or the whole of any other fill.
pub(super) fn color_slot(context: &mut Context, field: &Field) -> Slot {
    let stop = gradient(context).map_or(0, |(_, stop)| stop);
    let size = slot::shown_node(context).map(|node| context.fill_size(node)).unwrap_or_default();
    let parse = move |value: &str| GradientText::parse(value, size).map(|it| (stop.min(it.stops.len() - 1), it));
    let read = move |value: &str| parse(value).map_or(value.to_owned(), |(stop, it)| it.stops[stop].color.clone());
    Slot::new(field, read, move |value, color| {
        let Some((stop, mut gradient)) = parse(value) else { return color.to_owned() };
        gradient.stops[stop].color = color.to_owned();
        gradient.to_string()
    })
}

fn draft(context: &mut Context, gradient: &GradientText, stop: usize) -> Result {
    context.state::<FillEditing>().stop = stop;
    context.changed(Changes::DRAFT);
    field(context).map_or(Ok(()), |field| slot::draft(context, &field, |_| gradient.to_string()))
}

/// Drafts a change of the gradient. `change` gets the chosen stop, and returns the one to choose.
fn draft_change(context: &mut Context, change: impl FnOnce(&mut GradientText, usize) -> usize) -> Result {
    let Some((mut gradient, stop)) = gradient(context) else { return Ok(()) };
    let stop = change(&mut gradient, stop);
    draft(context, &gradient, stop)
}

fn change(context: &mut Context, change: impl FnOnce(&mut GradientText, usize) -> usize) -> Result {
    draft_change(context, change)?;
    slot::commit(context)
}

fn remove_stop(context: &mut Context) -> Result {
    change(context, |gradient, stop| {
        gradient.remove_stop(stop);
        stop.saturating_sub(1)
    })
}

pub(super) fn install(context: &mut Context) -> Result {
    let widgets = Widgets::of(context);
    for (form, button) in Form::ALL.into_iter().zip([widgets.fill_linear, widgets.fill_radial, widgets.fill_conic]) {
        context.on(button, "click", move |context, _| make_gradient(context, form))?;
        controls::keep_fresh(context, button, move |context| {
            let is_on = gradient(context).is_some_and(|(gradient, _)| gradient.form == form);
            Ok(context.ui.set_state(button, "on", is_on)?)
        });
    }
    context.on(widgets.fill_none, "click", |context, _| {
        field(context).map_or(Ok(()), |field| slot::set(context, &field, |_| "none".to_owned()))
    })?;
    context.on(widgets.fill_solid, "click", |context, _| {
        let color = super::word(context).filter(|word| is_color(word)).unwrap_or("white".to_owned());
        field(context).map_or(Ok(()), |field| slot::set(context, &field, |_| color.clone()))
    })?;
    context.on(widgets.fill_image, "click", |context, _| {
        let Some(field) = field(context) else { return Ok(()) };
        close(context)?;
        choices::pick(context, field)
    })?;
    context.on(widgets.gradient_reverse, "click", |context, _| {
        change(context, |gradient, stop| {
            gradient.reverse();
            gradient.stops.len() - 1 - stop
        })
    })?;
    context.on(widgets.gradient_repeat, "click", |context, _| {
        change(context, |gradient, stop| {
            gradient.repeats = !gradient.repeats;
            stop
        })
    })?;
    context.on(widgets.stop_remove, "click", |context, _| remove_stop(context))?;
    context.on_keys(widgets.colors, &["delete", "backspace"], |context, _, event| {
        if context.ui.type_name(event.target) == Some("Edit") { Ok(()) } else { remove_stop(context) }
    })?;
    add_numbers(context)?;
    controls::keep_fresh(context, widgets.colors, show);
    controls::keep_drawn(context, widgets.stops, draw_stops)?;
    controls::on_drag(context, widgets.stops, take_stop)
}

fn add_numbers(context: &mut Context) -> Result {
    let line = Widgets::of(context).gradient_numbers;
    Number::new("position", -100.0, 200.0).add(
        context,
        line,
        "stop_position",
        |context| gradient(context).map_or(0.0, |(gradient, stop)| gradient.shares()[stop] * 100.0),
        |context, percent| draft_change(context, |gradient, stop| gradient.move_stop(stop, percent / 100.0)),
    )?;
    let angle = Number::new("angle", f32::MIN, f32::MAX).add(
        context,
        line,
        "gradient_angle",
        |context| gradient(context).map_or(0.0, |(gradient, _)| gradient.geometry().angle),
        |context, angle| {
            draft_change(context, |gradient, stop| {
                gradient.set_angle(angle);
                stop
            })
        },
    )?;
    controls::keep_fresh(context, angle, move |context| {
        let turns = gradient(context).is_some_and(|(gradient, _)| gradient.form != Form::Radial);
        context.put(angle, "visible", turns)
    });
    Ok(())
}

/// A colour becomes a blend to its own shade. Only a mask's opacity counts, so a new one fades out.
fn make_gradient(context: &mut Context, form: Form) -> Result {
    let Some((field, node)) = field(context).zip(slot::shown_node(context)) else { return Ok(()) };
    let value = slot::value(context, &field);
    let mut new = gradient(context).map(|(gradient, _)| gradient).unwrap_or_else(|| {
        let size = context.fill_size(node);
        match context.color_of(&value).filter(|_| value != STARTER_FILL) {
            _ if field.name == "mask" => GradientText::new(form, ["black", "transparent"], size),
            Some(color) => {
                let is_dark = color.r.max(color.g).max(color.b) < 80;
                let shade = color.mix(Color { a: color.a, ..if is_dark { Color::WHITE } else { Color::BLACK } }, 0.6);
                GradientText::new(form, [&value, &color_word(shade)], size)
            }
            None => GradientText::new(form, ["white", "black"], size),
        }
    });
    new.set_form(form);
    let stop = context.state::<FillEditing>().stop;
    draft(context, &new, stop)?;
    slot::commit(context)
}

/// Shows every control that the picker's subject can have, until the next refresh.
pub(super) fn show_all(context: &mut Context) -> Result {
    let Widgets { gradient, colors_body, .. } = Widgets::of(context);
    show(context)?;
    let is_fill = field(context).is_some();
    context.put(gradient, "visible", is_fill)?;
    context.put(colors_body, "visible", true)
}

fn show(context: &mut Context) -> Result {
    let widgets = Widgets::of(context);
    let field = field(context);
    let value = field.as_ref().map(|field| slot::value(context, field)).unwrap_or_default();
    let is_mask = field.as_ref().is_some_and(|field| field.name == "mask");
    let gradient = gradient(context).map(|(gradient, _)| gradient);
    context.put(widgets.fill_types, "visible", field.is_some())?;
    context.put(widgets.fill_solid, "visible", !is_mask)?;
    context.put(widgets.gradient, "visible", gradient.is_some())?;
    context.put(widgets.colors_body, "visible", !is_mask || gradient.is_some())?;
    context.put(widgets.mask_hint, "visible", is_mask)?;
    context.ui.set_state(widgets.fill_none, "on", ["", "none"].contains(&value.as_str()))?;
    context.ui.set_state(widgets.fill_solid, "on", is_color(&value))?;
    context.ui.set_state(widgets.fill_image, "on", gradient.is_none() && is_image(&value))?;
    let Some(gradient) = gradient else { return Ok(()) };
    context.ui.set_state(widgets.gradient_repeat, "on", gradient.repeats)?;
    context.put(widgets.stop_remove, "enabled", gradient.stops.len() > 2)?;
    let stops = gradient.stops.iter().zip(gradient.shares());
    let stops: Vec<_> = stops.map(|(stop, share)| format!("{} {}%", stop.color, share * 100.0)).collect();
    let band = context.resolved(&format!("linear-gradient(90deg, {})", stops.join(", ")));
    context.put(widgets.stops_band, "background", Value::from(band))
}

fn draw_stops(context: &mut Context, size: Vec2, drawing: &mut Drawing) {
    let Some((gradient, chosen)) = gradient(context) else { return };
    let shares = gradient.shares();
    // The chosen stop is drawn last, over any other at its place.
    for index in (0..shares.len()).filter(|index| *index != chosen).chain([chosen]) {
        let center = Vec2::new(MARGIN + shares[index].clamp(0.0, 1.0) * (size.x - MARGIN * 2.0), size.y / 2.0);
        let around = |size: Vec2| Rect { origin: center - size * 0.5, size };
        let rim = if index == chosen { context.ui.palette_color("accent") } else { Color::WHITE };
        let color = context.color_of(&gradient.stops[index].color).unwrap_or_default();
        let on_grey = CHECKER.mix(Color { a: 255, ..color }, f32::from(color.a) / 255.0);
        drawing.rounded(around(STOP_SIZE), 4.0, rim, Color::BLACK.faded(0.5));
        drawing.rounded(around(STOP_SIZE - Vec2::splat(6.0)), 2.0, on_grey, Color::BLACK.faded(0.3));
    }
}

/// A press on the bar takes the stop there, or adds one of the colour that the gradient has there.
fn take_stop(context: &mut Context, at: Vec2) -> Result<Follow> {
    let Some((mut gradient, chosen)) = gradient(context) else { return Ok(Box::new(|_, _| Ok(()))) };
    let width = context.ui.rect(Widgets::of(context).stops).unwrap_or_default().size.x;
    let length = (width - MARGIN * 2.0).max(1.0);
    let share_at = move |at: Vec2| (((at.x * width - MARGIN) / length).clamp(0.0, 1.0) * 100.0).round() / 100.0;
    let share = share_at(at);
    let shares = gradient.shares();
    let distance = |index: &usize| (shares[*index].clamp(0.0, 1.0) - share).abs() * length;
    let candidates = [chosen].into_iter().chain(0..shares.len());
    let nearest = candidates.min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let stop = match nearest.filter(|index| distance(index) <= MARGIN) {
        Some(stop) => {
            context.state::<FillEditing>().stop = stop;
            context.changed(Changes::DRAFT);
            stop
        }
        None => {
            let after = shares.partition_point(|other| *other <= share).clamp(1, shares.len() - 1);
            let [from, to] = [after - 1, after].map(|index| context.color_of(&gradient.stops[index].color));
            let part = (share - shares[after - 1]) / (shares[after] - shares[after - 1]).max(f32::EPSILON);
            let color = from.unwrap_or_default().mix(to.unwrap_or_default(), part.clamp(0.0, 1.0));
            let stop = gradient.add_stop(color_word(color), share);
            draft(context, &gradient, stop)?;
            stop
        }
    };
    Ok(Box::new(move |context, at| {
        let mut moved = gradient.clone();
        let stop = moved.move_stop(stop, share_at(at));
        draft(context, &moved, stop)
    }))
}
