//! A field for each corner or side, and for a dashed line's lengths.

use maodian::{Kind, WidgetId};

use crate::context::Context;
use crate::model::fault::Result;
use crate::model::field::Field;
use crate::model::looks::words::{four_numbers, four_to_text, words};
use crate::panels::inspector::controls::{self, Number};
use crate::panels::inspector::slot::{self, Slot};

pub(super) fn build_sides(context: &mut Context, root: WidgetId, field: &Field) -> Result {
    let names = match field.kind {
        Kind::Radius => ["top-left", "top-right", "bottom-right", "bottom-left"],
        _ => ["left", "top", "right", "bottom"],
    };
    let line = controls::line(context, root)?;
    for (index, name) in names.into_iter().enumerate() {
        let present = {
            let field = field.clone();
            move |context: &mut Context| {
                let size = slot::shown_node(context).map(|node| context.fill_size(node)).unwrap_or_default();
                four_numbers(&slot::value(context, &field), field.kind, size)
            }
        };
        let read = present.clone();
        let own = field.clone();
        Number::new(name, 0.0, f32::MAX).add(
            context,
            line,
            &format!("{}_{name}", field.name),
            move |context| read(context)[index],
            move |context, value| {
                let mut numbers = present(context);
                numbers[index] = value;
                slot::draft(context, &own, |_| four_to_text(numbers, own.kind))
            },
        )?;
    }
    Ok(())
}

pub(super) fn build_dashes(context: &mut Context, root: WidgetId, field: &Field) -> Result {
    let line = controls::line(context, root)?;
    for (index, name) in ["dash", "gap"].into_iter().enumerate() {
        // A lone number is the length of both.
        let read = move |value: &str| words(value).iter().cycle().nth(index).map(|word| (*word).to_owned());
        let write = move |value: &str, length: &str| {
            let mut lengths = words(value);
            lengths.resize(lengths.len().max(2), lengths.first().copied().unwrap_or(length));
            lengths[index] = length;
            lengths.join(" ")
        };
        let slot = Slot::new(field, move |value| read(value).unwrap_or_default(), write);
        Number::new(name, 0.0, f32::MAX).add_for(context, line, &format!("dash_{name}"), slot)?;
    }
    Ok(())
}
