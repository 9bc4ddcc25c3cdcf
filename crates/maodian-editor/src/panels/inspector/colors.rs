//! The colour picker that the inspector's swatches open.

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

/// The colour that a value ends in.
pub(super) fn color_in(value: &str) -> Option<Color> {
    Color::parse(value.trim_end_matches(')').rsplit(' ').next()?)
}

fn with_color(kind: Kind, value: &str, color: &str) -> String {
    let numbers: Vec<_> = value.split(' ').take_while(|word| word.parse::<f32>().is_ok()).collect();
    match kind {
        Kind::Stroke | Kind::Shadow if !numbers.is_empty() => format!("{} {color}", numbers.join(" ")),
        Kind::Stroke => format!("1 {color}"),
        Kind::Shadow => format!("0 2 8 {color}"),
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
