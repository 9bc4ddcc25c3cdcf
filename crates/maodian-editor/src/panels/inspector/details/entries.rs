//! A line of controls for each shadow or effect.

use maodian::{Kind, WidgetId};

use crate::context::Context;
use crate::context::picker::Choice;
use crate::model::attributes::number;
use crate::model::fault::Result;
use crate::model::field::Field;
use crate::model::looks::entries::{Entries, Entry, INSET, NEW_EFFECTS, NEW_SHADOW};
use crate::model::looks::words::{call, units};
use crate::panels::inspector::controls::{self, Number};
use crate::panels::inspector::slot::{self, Slot};

/// The longest length of an effect that the runtime takes.
const LONGEST: f32 = 256.0;
const SHADOW: [Number; 4] = [
    Number::new("x", f32::MIN, f32::MAX),
    Number::new("y", f32::MIN, f32::MAX),
    Number::new("blur", 0.0, f32::MAX),
    Number::new("spread", f32::MIN, f32::MAX),
];

/// An effect's numbers, and what each is multiplied by in its field.
fn numbers_of(effect: &str) -> (Vec<Number>, f32) {
    let blur = Number::new("blur", 0.0, LONGEST);
    match effect {
        "blur" | "glow" => (vec![blur], 1.0),
        "drop-shadow" => (vec![Number::new("x", -LONGEST, LONGEST), Number::new("y", -LONGEST, LONGEST), blur], 1.0),
        "hue-rotate" => (vec![Number::new("angle", -360.0, 360.0)], 1.0),
        "brightness" | "contrast" | "saturate" => (vec![Number::new("amount", 0.0, 25_500.0)], 100.0),
        _ => (vec![Number::new("amount", 0.0, 100.0)], 100.0),
    }
}

fn change(context: &mut Context, field: &Field, change: impl Fn(&mut Entries)) -> Result {
    slot::set(context, field, |value| {
        let mut entries = Entries::parse(value, field.kind);
        change(&mut entries);
        entries.to_text()
    })
}

/// Adds a shadow, or asks which effect to add.
pub(super) fn add_entry(context: &mut Context, field: Field) -> Result {
    if field.kind == Kind::Shadow {
        return change(context, &field, |entries| entries.push(NEW_SHADOW));
    }
    let choice = |new: &str| {
        let name = call(new).map_or(new, |(name, _)| name);
        Choice::new(new, context.text(&format!("effect-{name}"))).icon("wand-sparkles")
    };
    let choices = NEW_EFFECTS.into_iter().map(choice).collect();
    context.pick("pick-effect", choices, move |context, new| change(context, &field, |entries| entries.push(new)))
}

/// A piece of one entry. An element with fewer entries is left as it is.
fn piece(
    field: &Field,
    index: usize,
    read: impl Fn(&Entry) -> String + 'static,
    write: impl Fn(&mut Entry, &str) + 'static,
) -> Slot {
    let kind = field.kind;
    let read = move |value: &str| Entries::parse(value, kind).all.get(index).map(&read).unwrap_or_default();
    Slot::new(field, read, move |value, piece| {
        let mut entries = Entries::parse(value, kind);
        if let Some(entry) = entries.edit(index) {
            write(entry, piece);
        }
        entries.to_text()
    })
}

/// One entry of a field.
struct Place<'a> {
    field: &'a Field,
    index: usize,
}

impl Place<'_> {
    fn id(&self, role: &str) -> String {
        format!("{}_{}_{role}", self.field.name, self.index + 1)
    }

    fn add_swatch(&self, context: &mut Context, line: WidgetId) -> Result {
        let kind = self.field.kind;
        let read = move |entry: &Entry| entry.color_or_default(kind).to_owned();
        let slot = piece(self.field, self.index, read, |entry, color| entry.color = Some(color.to_owned()));
        controls::swatch(context, line, &self.id("color"), slot).map(drop)
    }

    fn add_numbers(&self, context: &mut Context, line: WidgetId, numbers: &[Number], factor: f32) -> Result {
        for (at, spec) in numbers.iter().enumerate() {
            let read = move |entry: &Entry| number(entry.number(at) * factor);
            let write = move |entry: &mut Entry, word: &str| entry.set_number(at, units(word).unwrap_or(0.0) / factor);
            spec.add_for(context, line, &self.id(spec.name), piece(self.field, self.index, read, write))?;
        }
        Ok(())
    }

    fn add_button(
        &self,
        context: &mut Context,
        line: WidgetId,
        (role, icon): (&str, &str),
        action: fn(&mut Entries, usize),
    ) -> Result<WidgetId> {
        let field = self.field.clone();
        let index = self.index;
        controls::button(context, line, &self.id(role), (icon, &format!("entry-{role}")), move |context| {
            change(context, &field, |entries| {
                if index < entries.all.len() {
                    action(entries, index);
                }
            })
        })
    }

    /// The caption of an entry, and the buttons that move and remove it. `between` adds what goes between them.
    fn add_heading(
        &self,
        context: &mut Context,
        root: WidgetId,
        caption: &str,
        between: impl FnOnce(&mut Context, WidgetId) -> Result,
    ) -> Result {
        let line = controls::line(context, root)?;
        let caption = context.text(caption);
        context.make(line, "Label", &[("style", "entry".into()), ("text", caption.into())])?;
        between(context, line)?;
        let up = self.add_button(context, line, ("up", "arrow-up"), |entries, index| {
            entries.all.swap(index.saturating_sub(1), index)
        })?;
        context.put(up, "enabled", self.index > 0)?;
        self.add_button(context, line, ("remove", "minus"), |entries, index| drop(entries.all.remove(index))).map(drop)
    }

    fn add_shadow(&self, context: &mut Context, root: WidgetId, is_inset: bool) -> Result {
        self.add_heading(context, root, if is_inset { "shadow-inner" } else { "shadow-outer" }, |context, line| {
            self.add_swatch(context, line)?;
            context.make(line, "Panel", &[("style", "input".into())])?;
            let toggle = self.add_button(context, line, ("inset", "square-square"), |entries, index| {
                if let Some(entry) = entries.edit(index) {
                    entry.name = if entry.name == INSET { String::new() } else { INSET.to_owned() };
                }
            })?;
            Ok(context.ui.set_state(toggle, "on", is_inset)?)
        })?;
        let line = controls::line(context, root)?;
        self.add_numbers(context, line, &SHADOW, 1.0)
    }

    fn add_effect(&self, context: &mut Context, root: WidgetId, name: &str) -> Result {
        let (numbers, factor) = numbers_of(name);
        let fits_one_line = numbers.len() == 1;
        self.add_heading(context, root, &format!("effect-{name}"), |context, line| {
            if ["glow", "drop-shadow"].contains(&name) {
                self.add_swatch(context, line)?;
            }
            if fits_one_line {
                return self.add_numbers(context, line, &numbers, factor);
            }
            context.make(line, "Panel", &[("style", "input".into())]).map(drop)
        })?;
        if fits_one_line {
            return Ok(());
        }
        let line = controls::line(context, root)?;
        self.add_numbers(context, line, &numbers, factor)
    }
}

pub(super) fn build(context: &mut Context, root: WidgetId, field: &Field, names: &[String]) -> Result {
    for (index, name) in names.iter().enumerate() {
        let place = Place { field, index };
        let card = context.make(root, "Panel", &[("style", "card".into())])?;
        if field.kind == Kind::Shadow {
            place.add_shadow(context, card, name == INSET)?;
        } else {
            place.add_effect(context, card, name)?;
        }
    }
    Ok(())
}
