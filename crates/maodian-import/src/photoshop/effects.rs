//! Layer styles. Overlays are painted into the art, shadows and glows become properties, and the rest is reported.

use super::file::File;
use super::file::descriptor::Value;
use super::file::layers::Layer;
use super::paint::blend::Blend;
use super::paint::fill::paint;
use super::paint::gradient::linear_in_css;
use super::paint::mask::Mask;
use super::piece::{Content, Piece};
use crate::spelling::{color, number, numbers};
use crate::{Report, Result};

/// The longest length that a widget's effects take.
const MAX_LENGTH: f32 = 256.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Overlay,
    Shadow,
    Glow,
    Stroke,
    Other,
}

/// From the bottom up: the key of one effect, the key of a list of them, and its name.
const EFFECTS: [(Kind, &str, &str, &str); 10] = [
    (Kind::Glow, "OrGl", "", "Outer Glow"),
    (Kind::Shadow, "DrSh", "dropShadowMulti", "Drop Shadow"),
    (Kind::Overlay, "patternFill", "", "Pattern Overlay"),
    (Kind::Overlay, "GrFl", "gradientFillMulti", "Gradient Overlay"),
    (Kind::Overlay, "SoFi", "solidFillMulti", "Color Overlay"),
    (Kind::Other, "ChFX", "", "Satin"),
    (Kind::Other, "IrGl", "", "Inner Glow"),
    (Kind::Other, "IrSh", "innerShadowMulti", "Inner Shadow"),
    (Kind::Stroke, "FrFX", "frameFXMulti", "Stroke"),
    (Kind::Other, "ebbl", "", "Bevel & Emboss"),
];

/// Applies a layer's style, and its fill opacity, which fades the layer but not its overlays.
pub(crate) fn apply(file: &File<'_>, layer: &Layer<'_>, piece: &mut Piece, report: &mut Report) -> Result {
    let fill_opacity = layer.blocks.byte(b"iOpa").unwrap_or(255);
    let own_opacity = piece.opacity;
    piece.opacity *= f32::from(fill_opacity) / 255.0;
    let style = layer.blocks.descriptor(&[b"lmfx", b"lfx2", b"lfxs"], 4)?;
    if !style.exists() && layer.blocks.get(&[b"lrFX"]).is_some() {
        report.dropped(&piece.place, "the layer style, which is in the format of Photoshop 5");
    }
    if style.get("masterFXSwitch").flag() == Some(false) {
        return Ok(());
    }

    let is_art = match piece.content {
        Content::Picture(_) | Content::Color(_) => true,
        Content::Text(..) | Content::Group(_) => piece.tags.asks_for_picture(),
    };
    let mut overlays = Vec::new();
    for (kind, key, list_key, name) in EFFECTS {
        let all = style.get(list_key).items().iter().rev().chain([style.get(key)]);
        for effect in all.filter(|effect| effect.get("enab").is_true()) {
            let outcome = if kind == Kind::Overlay && is_art {
                overlays.push(effect);
                Some("is painted into the picture")
            } else {
                as_property(file, kind, effect, piece)
            };
            if let (Content::Text(text, _), Some(_), false) = (&mut piece.content, outcome, is_art) {
                text.has_layer_style |= kind != Kind::Glow;
                if kind == Kind::Overlay {
                    piece.opacity = own_opacity;
                }
            }
            match outcome {
                Some(outcome) => report.approximated(&piece.place, format_args!("the layer style {name} {outcome}")),
                None => report.dropped(&piece.place, format_args!("the layer style {name}")),
            }
        }
    }
    if overlays.is_empty() {
        return Ok(());
    }

    let mut picture = piece.flatten(&file.budget)?;
    let shape = Mask::from_alpha(&picture);
    picture.pixels.iter_mut().for_each(|pixel| pixel[3] = fill_opacity);
    for overlay in overlays {
        let painted = paint(file, overlay, picture.area, picture.area.edges())?;
        picture.draw(&painted, Blend::of_effect(overlay.get("Md").text()), overlay.get("Opct").fraction());
    }
    picture.multiply_alpha(|x, y| shape.at(x, y));
    piece.content = Content::Picture(picture);
    piece.opacity = own_opacity;
    Ok(())
}

/// Gives a piece the property that is nearest to an effect, if there is one, and says which.
fn as_property(file: &File<'_>, kind: Kind, effect: &Value, piece: &mut Piece) -> Option<&'static str> {
    let [red, green, blue, _] = file.colors.of(effect.get("Clr"));
    let opacity = effect.get("Opct").fraction();
    let tint = color([red, green, blue, (opacity * 255.0).round() as u8]);
    let blur = effect.get("blur").number_or(0.0).clamp(0.0, MAX_LENGTH);
    let angle = if effect.get("uglg").is_true() { file.light_angle } else { effect.get("lagl").number_or(120.0) };
    let (sine, cosine) = angle.to_radians().sin_cos();
    let distance = effect.get("Dstn").number_or(0.0).clamp(0.0, MAX_LENGTH);
    let offset = numbers(&[-cosine, sine].map(|part| (part * distance).round()));
    let text = match &mut piece.content {
        Content::Text(text, _) if !piece.tags.asks_for_picture() => Some(text),
        _ => None,
    };
    let covers = opacity == 1.0 && Blend::of_effect(effect.get("Md").text()).is_normal();
    match (kind, text) {
        (Kind::Overlay, Some(text)) if covers && effect.get("Grad").exists() => {
            text.element.set("text-fill", linear_in_css(effect, &file.colors)?);
            Some("is the text's fill")
        }
        _ if !effect.get("Clr").exists() => None,
        (Kind::Shadow, Some(text)) => {
            let name = if text.is_rich() { "text-shadow" } else { "shadow" };
            text.element.set(name, format_args!("{offset} {} {tint}", number(blur)));
            Some("is the text's shadow")
        }
        (Kind::Stroke, Some(text)) if matches!(effect.get("PntT").text(), "SClr" | "solidColor" | "") => {
            let width = effect.get("Sz").number_or(1.0).clamp(0.0, MAX_LENGTH);
            text.element.set("outline", format_args!("{} {tint}", number(width)));
            Some("is the text's outline")
        }
        (Kind::Overlay, Some(text)) if covers => {
            text.element.remove("text-fill");
            text.element.set("color", tint);
            Some("is the text's colour")
        }
        // Photoshop gives how far a blur reaches, which is about two standard deviations.
        (Kind::Shadow, None) => {
            piece.effects.push(format!("drop-shadow({offset} {} {tint})", number(blur / 2.0)));
            Some("is a `drop-shadow` effect")
        }
        (Kind::Glow, _) => {
            piece.effects.push(format!("glow({} {tint})", number(blur / 2.0)));
            Some("is a `glow` effect")
        }
        _ => None,
    }
}
