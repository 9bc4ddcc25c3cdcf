//! The colour picker that the inspector's swatches open.

use maodian::{Color, Kind, Rect, Value};

use super::{Field, rows};
use crate::{Editor, Result};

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

pub(super) fn install(editor: &mut Editor) -> Result {
    let picker = editor.find("color")?;
    editor.on(picker, "change", move |editor, _| {
        let (Some(field), color) = (editor.state::<Picking>().0.clone(), editor.read(picker, "value")) else {
            return Ok(());
        };
        if field.is_bound {
            editor.state::<Picking>().0 = Some(Field { is_bound: false, ..field.clone() });
            return write(editor, &field, &color);
        }
        editor.sheet.selection.clone().into_iter().try_for_each(|node| {
            let value = with_color(field.kind, &rows::current(editor, node, &field), &color);
            editor.draft(node, &field.name, Some(value))
        })
    })?;
    editor.on(picker, "release", |editor, _| editor.commit_draft("step-property"))?;
    editor.on(picker, "submit", |editor, _| close(editor))?;
    editor.on_keys(editor.find("colors")?, &["escape"], |editor, _, _| close(editor))?;
    editor.on(editor.find("colors_outside")?, "press", |editor, _| close(editor))?;
    editor.on(editor.find("colors_named")?, "click", |editor, event| {
        let (field, name) = (editor.state::<Picking>().0.clone(), editor.read(event.target, "tooltip"));
        let Some(field) = field.filter(|_| !name.is_empty()) else { return Ok(()) };
        close(editor)?;
        write(editor, &field, &format!("{{palette.{name}}}"))
    })
}

fn write(editor: &mut Editor, field: &Field, color: &str) -> Result {
    editor.edit("step-property", |editor| {
        editor.sheet.selection.clone().into_iter().try_for_each(|node| {
            let value = with_color(field.kind, &rows::current(editor, node, field), color);
            editor.write(node, &field.name, Some(&value))
        })
    })
}

fn close(editor: &mut Editor) -> Result {
    editor.state::<Picking>().0 = None;
    editor.put("colors", "visible", false)?;
    editor.ui.clear_focus();
    editor.commit_draft("step-property")
}

/// Opens the picker beside a swatch.
pub(super) fn open(editor: &mut Editor, field: Field, swatch: Rect) -> Result {
    let Some(node) = editor.sheet.selection.last().copied().filter(|_| field.kind != Kind::Image) else {
        return super::choices::pick(editor, field);
    };
    let color = color_in(&rows::effective(editor, node, &field)).unwrap_or(Color::WHITE);
    editor.put("color", "value", color)?;
    editor.put("colors_box", "pos", [swatch.origin.x - 108.0, swatch.origin.y])?;
    let named = editor.find("colors_named")?;
    editor.clear(named)?;
    if let Value::Map(palette) = editor.stage.model.ui.palette().clone() {
        for (name, color) in palette.iter().filter_map(|(name, value)| Some((name, Color::parse(&value.to_string())?)))
        {
            let properties = [
                ("style", "swatch".into()),
                ("size", "18 18".into()),
                ("background", color.into()),
                ("tooltip", name.clone().into()),
            ];
            editor.make(named, "Panel", &properties)?;
        }
    }
    editor.state::<Picking>().0 = Some(field);
    editor.put("colors", "visible", true)?;
    editor.ui.focus(editor.find("color")?);
    Ok(())
}
