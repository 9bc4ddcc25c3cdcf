//! An emitter's presets, and the curves of its particles' size and colour.

use maodian::{Color, Vec2, WidgetId};

use crate::context::Context;
use crate::model::attributes::number;
use crate::model::fault::Result;
use crate::model::field::Field;
use crate::model::looks::particles::{PRESETS, Preset};
use crate::model::looks::words::{units, words};
use crate::model::sketch::Drawing;
use crate::panels::inspector::controls::{self, Follow};
use crate::panels::inspector::slot::{self, Slot};

/// The share of the graph that is left free on each side, for its dots.
const MARGIN: Vec2 = Vec2::new(0.05, 0.12);

pub(super) fn build_presets(context: &mut Context, root: WidgetId) -> Result {
    for presets in PRESETS.chunks(4) {
        let line = controls::line(context, root)?;
        for preset in presets {
            let caption = context.text(&format!("particles-{}", preset.name));
            let id = controls::id_of(&format!("particles_{}", preset.name));
            let tile = context.make(line, "Tile", &[id, ("glyph", preset.icon.into()), ("caption", caption.into())])?;
            context.on(tile, "click", move |context, _| apply(context, preset))?;
            controls::keep_fresh(context, tile, move |context| {
                let is_applied = slot::shown_node(context).is_some_and(|node| {
                    preset.attributes().into_iter().all(|(name, value)| context.attribute(node, name) == value)
                });
                Ok(context.ui.set_state(tile, "on", is_applied)?)
            });
        }
    }
    Ok(())
}

fn apply(context: &mut Context, preset: &Preset) -> Result {
    context.edit("step-particles", |context| {
        preset.attributes().into_iter().try_for_each(|(name, value)| context.set_attribute(name, value))
    })
}

/// The buttons that repeat a list's last entry, and that remove it.
fn add_length_buttons(context: &mut Context, line: WidgetId, field: &Field, entries: fn(&str) -> Vec<&str>) -> Result {
    for (role, icon, grows) in [("remove", "minus", false), ("add", "plus", true)] {
        let id = format!("{}_{role}", field.name);
        let field = field.clone();
        controls::button(context, line, &id, (icon, &format!("list-{role}")), move |context| {
            slot::set(context, &field, |value| {
                let mut all = entries(value);
                let length = if grows { all.len() + 1 } else { all.len().saturating_sub(1).max(1) };
                all.resize(length, all.last().copied().unwrap_or("white"));
                all.join(" ")
            })
        })?;
    }
    Ok(())
}

/// A slot for one of the words that `entries` finds in a value.
fn word_slot(field: &Field, index: usize, entries: fn(&str) -> Vec<&str>) -> Slot {
    let read = move |value: &str| entries(value).get(index).copied().unwrap_or_default().to_owned();
    Slot::new(field, read, move |value, word| {
        let mut all = entries(value);
        if let Some(entry) = all.get_mut(index) {
            *entry = word;
        }
        all.join(" ")
    })
}

pub(super) fn build_colors(context: &mut Context, root: WidgetId, field: &Field, count: usize) -> Result {
    let line = controls::line(context, root)?;
    let is_curve = field.name == "color-curve";
    let strip = context.make(line, "Panel", &[("style", if is_curve { "strip curve" } else { "strip" }.into())])?;
    for index in 0..count {
        let id = format!("{}_{}", field.name, index + 1);
        let swatch = controls::swatch(context, strip, &id, word_slot(field, index, words))?;
        context.put(swatch, "style", if is_curve { "swatch stop" } else { "swatch" })?;
    }
    let own = field.clone();
    controls::keep_fresh(context, strip, move |context| {
        let value = slot::value(context, &own);
        let band = context.resolved(&format!("linear-gradient(90deg, {})", words(&value).join(", ")));
        context.put(strip, "background", maodian::Kind::Fill.parse(&band).ok().filter(|_| is_curve))
    });
    add_length_buttons(context, line, field, words)
}

/// A curve's factors. A lone one is shown three times, so that there is a curve to shape.
fn factors(value: &str) -> Vec<&str> {
    match words(value)[..] {
        [] => vec!["1"; 3],
        [lone] => vec![lone; 3],
        _ => words(value),
    }
}

/// The curve's factors, and the factor at the top of its graph.
fn size_curve(context: &mut Context, field: &Field) -> (Vec<f32>, f32) {
    let all: Vec<_> =
        factors(&slot::value(context, field)).into_iter().map(|word| units(word).unwrap_or(0.0)).collect();
    let top = all.iter().copied().fold(2.0, f32::max).ceil();
    (all, top)
}

fn draw_size_curve(context: &mut Context, field: &Field, size: Vec2, drawing: &mut Drawing) {
    let (all, top) = size_curve(context, field);
    let place = |age: f32, factor: f32| {
        (MARGIN + (Vec2::splat(1.0) - MARGIN * 2.0) * Vec2::new(age, 1.0 - factor / top)) * size
    };
    let [faint, accent] = ["border_strong", "link"].map(|name| context.ui.palette_color(name));
    drawing.line(place(0.0, 0.0), place(1.0, 0.0), faint);
    drawing.dashes(place(0.0, 1.0), place(1.0, 1.0), faint);
    let last = (all.len() - 1) as f32;
    let points: Vec<_> = all.iter().enumerate().map(|(index, factor)| place(index as f32 / last, *factor)).collect();
    for pair in points.windows(2) {
        drawing.line(pair[0], pair[1], accent);
    }
    for point in points {
        drawing.dot(point, 4.0, Color::WHITE, accent);
    }
}

/// Takes the factor nearest to a press, and sets it to the pointer's height.
fn take_factor(context: &mut Context, field: &Field, at: Vec2) -> Result<Follow> {
    let (all, top) = size_curve(context, field);
    let within = |at: Vec2| ((at - MARGIN) / (Vec2::splat(1.0) - MARGIN * 2.0)).map(|share| share.clamp(0.0, 1.0));
    let slot = word_slot(field, (within(at).x * (all.len() - 1) as f32).round() as usize, factors);
    let follow = move |context: &mut Context, at: Vec2| {
        slot.draft(context, &number(((1.0 - within(at).y) * top * 10.0).round() / 10.0))
    };
    follow(context, at)?;
    Ok(Box::new(follow))
}

pub(super) fn build_size_curve(context: &mut Context, root: WidgetId, field: &Field) -> Result {
    let line = controls::line(context, root)?;
    let graph = context.make(line, "Sketch", &[controls::id_of("size_graph"), ("style", "pad graph".into())])?;
    let [drawn, dragged] = [field.clone(), field.clone()];
    controls::keep_drawn(context, graph, move |context, size, drawing| {
        draw_size_curve(context, &drawn, size, drawing)
    })?;
    controls::on_drag(context, graph, move |context, at| take_factor(context, &dragged, at))?;
    add_length_buttons(context, line, field, factors)
}
