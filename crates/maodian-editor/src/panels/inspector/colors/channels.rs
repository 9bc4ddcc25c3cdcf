//! The picker's fields: the colour's code, its opacity, RGB and HSB.

use maodian::Color;

use super::{choose, color, draft_color};
use crate::context::Context;
use crate::context::handles::Handles;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};
use crate::model::looks::hsb::Hsb;
use crate::model::looks::words::color_word;
use crate::panels::inspector::controls::{self, Number};
use crate::panels::inspector::widgets::Widgets;

fn present(context: &mut Context) -> Color {
    color(context).unwrap_or_default()
}

fn present_hsb(context: &mut Context) -> Hsb {
    let color = present(context);
    let hsb = context.state::<Hsb>();
    hsb.follow(color);
    *hsb
}

pub(super) fn install(context: &mut Context) -> Result {
    let Widgets { color_code, colors_code_line, colors_rgb, colors_hsb, .. } = Widgets::of(context);
    controls::bind_text(context, color_code, |context| Color { a: 255, ..present(context) }.to_string(), take_code)?;
    Number::new("alpha", 0.0, 100.0).add(
        context,
        colors_code_line,
        "color_alpha",
        |context| (f32::from(present(context).a) / 2.55).round(),
        |context, percent| {
            let color = Color { a: (percent * 255.0 / 100.0).round() as u8, ..present(context) };
            draft_color(context, color)
        },
    )?;
    for (index, name) in ["red", "green", "blue"].into_iter().enumerate() {
        let bytes = |Color { r, g, b, a }: Color| [r, g, b, a];
        let read = move |context: &mut Context| f32::from(bytes(present(context))[index]);
        Number::new(name, 0.0, 255.0).add(
            context,
            colors_rgb,
            &format!("color_{name}"),
            read,
            move |context, value| {
                let mut channels = bytes(present(context));
                channels[index] = value.round() as u8;
                let [r, g, b, a] = channels;
                draft_color(context, Color { r, g, b, a })
            },
        )?;
    }
    for (index, (name, most)) in [("hue", 360.0), ("saturation", 100.0), ("brightness", 100.0)].into_iter().enumerate()
    {
        let read = move |context: &mut Context| present_hsb(context).0[index].round();
        Number::new(name, 0.0, most).add(
            context,
            colors_hsb,
            &format!("color_{name}"),
            read,
            move |context, value| {
                let mut hsb = present_hsb(context);
                hsb.0[index] = value;
                *context.state() = hsb;
                context.changed(Changes::DRAFT);
                let alpha = present(context).a;
                draft_color(context, hsb.to_color(alpha))
            },
        )?;
    }
    Ok(())
}

/// Takes a code with or without its `#`, or a colour's name. A code that gives no opacity keeps the present one.
fn take_code(context: &mut Context, typed: &str) -> Result {
    let named = Color::parse(typed);
    let color = named.or_else(|| Color::parse(&format!("#{typed}")));
    let color = color.ok_or_else(|| Fault::Refused("not-a-color", typed.to_owned()))?;
    let is_name = named.is_some() && typed.chars().all(char::is_alphabetic);
    let gives_alpha = color.a < 255 || !is_name && [4, 8].contains(&typed.trim_start_matches('#').len());
    match present(context).a {
        alpha @ 1..=254 if !gives_alpha => choose(context, &Color { a: alpha, ..color }.to_string()),
        _ if is_name => choose(context, &typed.to_lowercase()),
        _ => choose(context, &color_word(color)),
    }
}
