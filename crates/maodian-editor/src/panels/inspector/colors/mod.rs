//! The colour picker that the inspector's swatches open.

mod channels;
mod eyedropper;
mod fill;

use maodian::{Color, Kind, Value, WidgetId};

use super::slot::{self, Slot};
use super::widgets::Widgets;
use super::{choices, controls, rows};
use crate::context::Context;
use crate::context::handles::Handles;
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::field::Field;
use crate::model::looks::FillEditing;
use crate::model::looks::entries::Entries;
use crate::model::looks::words::{call, color_word, is_color, palette_word, words};

/// The background that a new `Panel` starts with.
const STARTER_FILL: &str = "#ffffff14";
/// The room that the picker leaves to the edges of the inspector and the window.
const MARGIN: f32 = 12.0;

/// What the picker changes.
#[derive(Clone)]
pub(super) enum Subject {
    /// One colour of a value.
    Piece(Slot),
    /// A fill, which it can also make a gradient or an image.
    Fill(Field),
}

#[derive(Default)]
struct Picking {
    subject: Option<Subject>,
    /// The elements that it was opened for.
    nodes: Vec<maodian_document::NodeId>,
}

/// Whether a field's own row has a swatch. Each shadow has its own, below that.
pub(super) fn has_swatch(field: &Field) -> bool {
    matches!(field.kind, Kind::Color | Kind::Fill | Kind::Stroke | Kind::Image)
        || field.kind == Kind::Shadow && field.is_bound
}

/// The last colour of a value, also inside a gradient. Without one, its last binding.
fn last_color(value: &str) -> Option<&str> {
    let gradient = call(value).filter(|(name, _)| name.to_ascii_lowercase().ends_with("gradient"));
    let all = words(gradient.map_or(value, |(_, inside)| inside));
    let binding = || all.iter().rfind(|word| word.starts_with('{') && word.ends_with('}'));
    all.iter().rfind(|word| is_color(word)).or_else(binding).copied()
}

/// What a field's swatch shows of a value that has no bindings.
pub(super) fn sample(field: &Field, value: &str) -> Value {
    match field.kind.parse(value) {
        Ok(gradient @ Value::Gradient(_)) => gradient,
        _ => last_color(value).and_then(Color::parse).into(),
    }
}

/// The colour of a line, or of a value with bindings, whose other stops and shadows stay.
fn color_slot(field: &Field) -> Slot {
    let kind = field.kind;
    let write = move |value: &str, color: &str| match last_color(value).filter(|word| *word != value.trim()) {
        Some(word) if kind != Kind::Color => {
            let (before, after) = value.rsplit_once(word).unwrap_or_default();
            format!("{before}{color}{after}")
        }
        _ if matches!(kind, Kind::Stroke | Kind::Shadow) => {
            let mut entries = Entries::parse(value, kind);
            if let Some(entry) = entries.edit(0) {
                entry.color = Some(color.to_owned());
            }
            entries.to_text()
        }
        _ => color.to_owned(),
    };
    Slot::new(field, |value| last_color(value).unwrap_or_default().to_owned(), write)
}

/// Opens what a field's own swatch stands for.
pub(super) fn open_field(context: &mut Context, field: Field, swatch: WidgetId) -> Result {
    match field.kind {
        Kind::Image => choices::pick(context, field),
        Kind::Fill if !field.is_bound => open(context, Subject::Fill(field), swatch),
        _ => open(context, Subject::Piece(color_slot(&field)), swatch),
    }
}

pub(super) fn install(context: &mut Context) -> Result {
    let Widgets { color: picker, colors: popup, colors_named: palette, .. } = Widgets::of(context);
    context.on(picker, "change", move |context, _| {
        Color::parse(&context.read(picker, "value")).map_or(Ok(()), |color| draft_color(context, color))
    })?;
    controls::commit_on_release(context, picker)?;
    context.on(picker, "key-up", |context, _| context.edit_on("step-property", |_| Ok(())))?;
    controls::keep_fresh(context, picker, move |context| {
        color(context).map_or(Ok(()), |it| context.put(picker, "value", it))
    });
    context.on(palette, "click", |context, event| {
        let name = context.read(event.target, "tooltip");
        if name.is_empty() { Ok(()) } else { choose(context, &palette_word(&name)) }
    })?;
    context.on(popup, "submit", |context, _| {
        context.ui.clear_focus();
        Ok(())
    })?;
    context.on_keys(
        popup,
        &["escape"],
        |context, _, _| if context.cancel_gestures() { Ok(()) } else { close(context) },
    )?;
    context.on(Widgets::of(context).colors_close, "click", |context, _| close(context))?;
    context.on(context.ui.root(), "press", |context, event| {
        let target = event.target;
        // The canvas hears of the press after this handler, and says then whether it is on a gradient's handle.
        context.hooks.queue.push(move |context| close_unless_inside(context, target));
        Ok(())
    })?;
    context.watch(Changes::FRAME, follow_selection);
    channels::install(context)?;
    fill::install(context)?;
    eyedropper::install(context)
}

fn subject(context: &mut Context) -> Option<Subject> {
    context.state::<Picking>().subject.clone()
}

fn slot_in_picker(context: &mut Context) -> Option<Slot> {
    Some(match subject(context)? {
        Subject::Piece(slot) => slot,
        Subject::Fill(field) => fill::color_slot(context, &field),
    })
}

/// The colour that is being picked, as it is written.
fn word(context: &mut Context) -> Option<String> {
    Some(slot_in_picker(context)?.get(context))
}

/// The colour that is being picked, while the picker is open.
fn color(context: &mut Context) -> Option<Color> {
    let slot = slot_in_picker(context)?;
    let node = slot::shown_node(context)?;
    let word = slot.get(context);
    // The faint fill of a new panel is only there to show where it is. A colour in its place should show in full.
    let own = context.color_of(&word).filter(|_| word != STARTER_FILL);
    let computed =
        || Color::parse(last_color(&rows::effective(context, node, &slot.field)).filter(|_| slot.field.is_bound)?);
    Some(own.or_else(computed).unwrap_or(Color::WHITE))
}

fn draft_color(context: &mut Context, color: Color) -> Result {
    slot_in_picker(context).map_or(Ok(()), |slot| slot.draft(context, &color_word(color)))
}

/// Sets the colour that is being picked, as one step.
fn choose(context: &mut Context, word: &str) -> Result {
    slot_in_picker(context).map_or(Ok(()), |slot| slot.draft(context, word))?;
    slot::commit(context)
}

/// Opens the picker under a swatch. It lies over the inspector, which leaves the canvas in view.
pub(super) fn open(context: &mut Context, subject: Subject, swatch: WidgetId) -> Result {
    let Widgets { colors: popup, colors_title: title, inspector, .. } = Widgets::of(context);
    let (field, is_fill) = match &subject {
        Subject::Piece(slot) => (&slot.field, false),
        Subject::Fill(field) => (field, true),
    };
    context.put(title, "text", context.property_term(&field.name, &field.doc).name)?;
    *context.state() = FillEditing { property: is_fill.then(|| field.name.clone()), ..FillEditing::default() };
    let nodes = context.tab.selection.clone();
    *context.state() = Picking { subject: Some(subject), nodes };
    let right = context.ui.rect(inspector).unwrap_or_default().end().x;
    let below = context.ui.rect(swatch).unwrap_or_default().end().y;
    context.put(popup, "visible", true)?;
    show_palette(context)?;
    // It is placed for the most that it may show, so that its buttons stay put when the type of fill changes.
    fill::show_all(context)?;
    let height = context.ui.rect(popup).unwrap_or_default().size.y;
    let lowest = context.ui.safe_area().end().y - height - MARGIN;
    context.put(popup, "pos", [right - MARGIN, (below + MARGIN / 2.0).min(lowest)])?;
    context.ui.focus(popup);
    context.changed(Changes::DRAFT);
    Ok(())
}

fn show_palette(context: &mut Context) -> Result {
    let holder = Widgets::of(context).colors_named;
    context.clear(holder)?;
    let Value::Map(palette) = context.stage.model.ui.palette().clone() else { return Ok(()) };
    for (name, color) in palette.iter().filter_map(|(name, value)| Some((name, Color::parse(&value.to_string())?))) {
        let properties = [
            controls::id_of(&format!("palette_{name}")),
            ("style", "swatch chip".into()),
            ("background", color.into()),
            ("tooltip", name.clone().into()),
        ];
        let chip = context.make(holder, "Panel", &properties)?;
        let own = palette_word(name);
        controls::keep_fresh(context, chip, move |context| {
            let is_chosen = word(context).as_ref() == Some(&own);
            Ok(context.ui.set_state(chip, "on", is_chosen)?)
        });
    }
    Ok(())
}

fn close(context: &mut Context) -> Result {
    if context.state::<Picking>().subject.take().is_none() {
        return Ok(());
    }
    *context.state() = FillEditing::default();
    context.put(Widgets::of(context).colors, "visible", false)?;
    context.changed(Changes::OVERLAY);
    slot::commit(context)
}

fn close_unless_inside(context: &mut Context, pressed: WidgetId) -> Result {
    let Widgets { colors: popup, eyedropper, .. } = Widgets::of(context);
    let is_inside = pressed == eyedropper || context.ui.is_within(pressed, popup);
    if is_inside || context.state::<FillEditing>().is_handle_held { Ok(()) } else { close(context) }
}

/// The picker closes when other elements are selected. Until then it takes the keys that no field has.
fn follow_selection(context: &mut Context, _: Changes) -> Result {
    let Some(picking) = context.peek::<Picking>().filter(|picking| picking.subject.is_some()) else { return Ok(()) };
    if picking.nodes != context.tab.selection || !context.can_edit() {
        return close(context);
    }
    if context.ui.focused().is_none() {
        context.ui.focus(Widgets::of(context).colors);
    }
    Ok(())
}
