//! The colour picker that the inspector's swatches open.

use std::ops::Range;

use maodian::{Color, Kind, Rect, Value};

use super::widgets::Widgets;
use super::{choices, rows};
use crate::context::Context;
use crate::context::handles::Handles;
use crate::model::fault::Result;
use crate::model::field::Field;

/// The field that the picker is open for.
#[derive(Default)]
struct Picking(Option<Field>);

pub(super) fn has_color(kind: Kind) -> bool {
    matches!(kind, Kind::Color | Kind::Fill | Kind::Stroke | Kind::Shadow | Kind::Image)
}

/// The words of a value. A binding and a colour function are each one word.
fn words(value: &str) -> Vec<Range<usize>> {
    let mut words = Vec::new();
    let mut start = 0;
    let mut closer = None;
    for (at, letter) in value.char_indices() {
        match letter {
            _ if closer == Some(letter) => closer = None,
            _ if closer.is_some() => {}
            '{' => closer = Some('}'),
            '(' if !value[start..at].to_ascii_lowercase().ends_with("gradient") => closer = Some(')'),
            '(' | ')' | ',' | ' ' | '\t' | '\r' | '\n' => {
                words.push(start..at);
                start = at + 1;
            }
            _ => {}
        }
    }
    words.push(start..value.len());
    words
}

/// Where a value has its last colour: a gradient's last stop, or the last of several shadows.
fn last_color(value: &str) -> Option<Range<usize>> {
    let last = |is_wanted: fn(&str) -> bool| words(value).into_iter().rfind(|word| is_wanted(&value[word.clone()]));
    last(|word| Color::parse(word).is_some() || word.starts_with("{palette."))
        .or_else(|| last(|word| word.starts_with('{') && word.ends_with('}')))
}

/// The colour that a value's swatch shows.
pub(super) fn color_in(value: &str) -> Option<Color> {
    Color::parse(&value[last_color(value)?])
}

/// Changes only the colour that the swatch shows, so that other stops and shadows stay.
fn with_color(kind: Kind, value: &str, color: &str) -> String {
    let has_numbers = value.contains(|letter: char| letter.is_ascii_digit());
    let is_gradient = value.to_ascii_lowercase().contains("gradient(");
    let is_line_or_shadow = matches!(kind, Kind::Stroke | Kind::Shadow);
    match last_color(value).filter(|word| word.len() < value.len()) {
        Some(word) if is_gradient || is_line_or_shadow => {
            format!("{}{color}{}", &value[..word.start], &value[word.end..])
        }
        None if is_line_or_shadow && has_numbers && last_color(value).is_none() => format!("{value} {color}"),
        _ if kind == Kind::Stroke => format!("1 {color}"),
        _ if kind == Kind::Shadow => format!("0 2 8 {color}"),
        _ => color.to_owned(),
    }
}

pub(super) fn install(context: &mut Context) -> Result {
    let picker = Widgets::of(context).color;
    context.on(picker, "change", move |context, _| {
        let Some(field) = context.state::<Picking>().0.clone() else {
            return Ok(());
        };
        let color = context.read(picker, "value");
        if field.is_bound {
            context.state::<Picking>().0 = Some(Field { is_bound: false, ..field.clone() });
            return write(context, &field, &color);
        }
        context.tab.selection.clone().into_iter().try_for_each(|node| {
            let value = with_color(field.kind, &rows::current(context, node, &field), &color);
            context.draft(node, &field.name, Some(value))
        })
    })?;
    context.on(picker, "release", |context, _| context.commit_draft("step-property"))?;
    context.on(picker, "submit", |context, _| close(context))?;
    context.on_keys(Widgets::of(context).colors, &["escape"], |context, _, _| close(context))?;
    context.on(Widgets::of(context).colors_outside, "press", |context, _| close(context))?;
    context.on(Widgets::of(context).colors_named, "click", |context, event| {
        let field = context.state::<Picking>().0.clone();
        let name = context.read(event.target, "tooltip");
        let Some(field) = field.filter(|_| !name.is_empty()) else { return Ok(()) };
        close(context)?;
        write(context, &field, &format!("{{palette.{name}}}"))
    })
}

fn write(context: &mut Context, field: &Field, color: &str) -> Result {
    context.edit("step-property", |context| {
        context.tab.selection.clone().into_iter().try_for_each(|node| {
            let value = with_color(field.kind, &rows::current(context, node, field), color);
            context.write(node, &field.name, Some(&value))
        })
    })
}

fn close(context: &mut Context) -> Result {
    context.state::<Picking>().0 = None;
    context.put(Widgets::of(context).colors, "visible", false)?;
    context.ui.clear_focus();
    context.commit_draft("step-property")
}

/// Opens the picker beside a swatch.
pub(super) fn open(context: &mut Context, field: Field, swatch: Rect) -> Result {
    let Some(node) = context.tab.selection.last().copied().filter(|_| field.kind != Kind::Image) else {
        return choices::pick(context, field);
    };
    let color = color_in(&rows::effective(context, node, &field)).unwrap_or(Color::WHITE);
    context.put(Widgets::of(context).color, "value", color)?;
    context.put(Widgets::of(context).colors_box, "pos", [swatch.origin.x - 108.0, swatch.origin.y])?;
    let named = Widgets::of(context).colors_named;
    context.clear(named)?;
    if let Value::Map(palette) = context.stage.model.ui.palette().clone() {
        for (name, color) in palette.iter().filter_map(|(name, value)| Some((name, Color::parse(&value.to_string())?)))
        {
            let properties = [
                ("style", "swatch".into()),
                ("size", "18 18".into()),
                ("background", color.into()),
                ("tooltip", name.clone().into()),
            ];
            context.make(named, "Panel", &properties)?;
        }
    }
    context.state::<Picking>().0 = Some(field);
    context.put(Widgets::of(context).colors, "visible", true)?;
    context.ui.focus(Widgets::of(context).color);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn picking_a_colour_keeps_the_other_stops_and_shadows() {
        for (kind, before, after) in [
            (Kind::Fill, "red", "gold"),
            (Kind::Fill, "red.png", "gold"),
            (Kind::Fill, "conic-gradient(red, lime 5%, rgb(0, 0, 255) 90%)", "conic-gradient(red, lime 5%, gold 90%)"),
            (Kind::Fill, "linear-gradient({a}deg, red, {palette.text})", "linear-gradient({a}deg, red, gold)"),
            (Kind::Shadow, "0 1px 2px red, blue 0 0 4 1 inset", "0 1px 2px red, gold 0 0 4 1 inset"),
            (Kind::Shadow, "0 4 12", "0 4 12 gold"),
            (Kind::Shadow, "none", "0 2 8 gold"),
            (Kind::Stroke, "2 {tint}", "2 gold"),
            (Kind::Stroke, "#000", "1 gold"),
        ] {
            assert_eq!(with_color(kind, before, "gold"), after);
        }
    }
}
