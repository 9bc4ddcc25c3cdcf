//! Small controls that keep themselves up to date, from which the editors of looks are put together.

use std::cell::RefCell;
use std::rc::Rc;

use maodian::{Kind, Modifiers, MouseButton, Value, Vec2, WidgetId};

use super::slot::{self, Slot};
use super::{colors, typing};
use crate::context::Context;
use crate::context::dragging::Phase;
use crate::model::attributes::number;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};
use crate::model::looks::arithmetic::work_out;
use crate::model::looks::words::units;
use crate::model::sketch::Drawing;

type Refresh = Rc<dyn Fn(&mut Context) -> Result>;

/// Follows a drag, by its place in fractions of the widget that it began on.
pub(super) type Follow = Box<dyn Fn(&mut Context, Vec2) -> Result>;

#[derive(Default)]
struct Controls(Vec<(WidgetId, Refresh)>);

/// Calls `refresh` whenever a value may have changed, for as long as the widget exists.
pub(super) fn keep_fresh(context: &mut Context, widget: WidgetId, refresh: impl Fn(&mut Context) -> Result + 'static) {
    context.state::<Controls>().0.push((widget, Rc::new(refresh)));
}

pub(super) fn refresh(context: &mut Context) -> Result {
    let mut all = std::mem::take(&mut context.state::<Controls>().0);
    all.retain(|(widget, _)| context.ui.is_alive(*widget));
    context.state::<Controls>().0.clone_from(&all);
    all.iter().try_for_each(|(_, refresh)| refresh(context))
}

/// An id for the chrome, made of an attribute's name and other parts.
pub(super) fn id_of(text: &str) -> (&'static str, Value) {
    ("id", text.replace(['-', '.'], "_").into())
}

/// A row of controls.
pub(super) fn line(context: &mut Context, parent: WidgetId) -> Result<WidgetId> {
    context.make(parent, "Panel", &[("style", "controls".into())])
}

/// A button with an icon. `hint` names its tooltip's message.
pub(super) fn button(
    context: &mut Context,
    parent: WidgetId,
    id: &str,
    (icon, hint): (&str, &str),
    action: impl Fn(&mut Context) -> Result + 'static,
) -> Result<WidgetId> {
    let hint = context.text(hint);
    let properties = [id_of(id), ("style", "mini".into()), ("glyph", icon.into()), ("tooltip", hint.into())];
    let button = context.make(parent, "Tool", &properties)?;
    context.on(button, "click", move |context, _| action(context))?;
    Ok(button)
}

/// A button with an icon and the message `caption`.
pub(super) fn wide_button(
    context: &mut Context,
    parent: WidgetId,
    id: &str,
    (icon, caption): (&str, &str),
    action: impl Fn(&mut Context) -> Result + 'static,
) -> Result {
    let caption = context.text(caption);
    let button = context.make(parent, "Wide", &[id_of(id), ("glyph", icon.into()), ("caption", caption.into())])?;
    context.on(button, "click", move |context, _| action(context))
}

/// Has an `Edit` show what `read` gives, and call `commit` when it is left with other text.
pub(super) fn bind_text(
    context: &mut Context,
    input: WidgetId,
    read: impl Fn(&mut Context) -> String + 'static,
    commit: impl Fn(&mut Context, &str) -> Result + 'static,
) -> Result {
    let shown = Rc::new(RefCell::new(String::new()));
    let [when_left, when_cancelled] = [shown.clone(), shown.clone()];
    keep_fresh(context, input, move |context| {
        let text = read(context);
        typing::show(context, input, &mut shown.borrow_mut(), text)
    });
    context.on(input, "blur", move |context, _| {
        let typed = context.read(input, "text");
        if !context.ui.is_alive(input) || typed == *when_left.borrow() {
            return Ok(());
        }
        // The field shows its value again, also if this is refused.
        context.changed(Changes::DRAFT);
        commit(context, typed.trim())
    })?;
    context.on_keys(input, &["escape"], move |context, _, _| {
        context.put(input, "text", when_cancelled.borrow().as_str())?;
        context.ui.clear_focus();
        Ok(())
    })
}

/// What a number field takes. Its prefix is the message `number-NAME`, and its tooltip `number-NAME-hint`.
#[derive(Clone, Copy)]
pub(super) struct Number {
    pub(super) name: &'static str,
    pub(super) least: f32,
    pub(super) most: f32,
}

impl Number {
    pub(super) const fn new(name: &'static str, least: f32, most: f32) -> Self {
        Self { name, least, most }
    }

    /// Adds a field that takes sums and the arrow keys, and whose prefix can be dragged.
    pub(super) fn add(
        self,
        context: &mut Context,
        parent: WidgetId,
        id: &str,
        read: impl Fn(&mut Context) -> f32 + 'static,
        draft: impl Fn(&mut Context, f32) -> Result + 'static,
    ) -> Result<WidgetId> {
        let input = context.make(parent, "Edit", &[id_of(id), ("style", "part narrow".into())])?;
        let prefix =
            context.make(input, "Label", &[id_of(&format!("drag_{id}")), ("style", "prefix narrow-prefix".into())])?;
        keep_fresh(context, input, move |context| {
            context.put(prefix, "text", context.text(&format!("number-{}", self.name)))?;
            context.put(input, "tooltip", context.text(&format!("number-{}-hint", self.name)))
        });
        let read = Rc::new(read);
        let draft =
            Rc::new(move |context: &mut Context, value: f32| draft(context, value.clamp(self.least, self.most)));

        let (present, set) = (read.clone(), draft.clone());
        let commit = move |context: &mut Context, typed: &str| {
            let sum = typed.strip_suffix('%').unwrap_or(typed);
            let value = work_out(sum, &number(present(context)), Kind::Number).as_deref().and_then(units);
            set(context, value.ok_or_else(|| Fault::Refused("not-a-number", typed.to_owned()))?)?;
            slot::commit(context)
        };
        let present = read.clone();
        bind_text(context, input, move |context| number(present(context)), commit)?;

        let (present, set) = (read.clone(), draft.clone());
        context.on_keys(input, &["up", "down", "page-up", "page-down"], move |context, key, _| {
            let value = present(context) + steps_of(key);
            set(context, value)?;
            context.edit_on("step-property", |_| Ok(()))
        })?;
        context.on(prefix, "press", move |context, event| {
            context.ui.clear_focus();
            let from = read(context);
            let draft = draft.clone();
            track(context, event.position, move |context, _, travel| {
                let steps = (travel.x * drag_speed(context)).round();
                draft(context, from + steps)
            });
            Ok(())
        })?;
        commit_on_release(context, prefix)?;
        Ok(input)
    }

    /// Adds a field for a piece of an attribute.
    pub(super) fn add_for(self, context: &mut Context, parent: WidgetId, id: &str, slot: Slot) -> Result {
        let source = slot.clone();
        let read = move |context: &mut Context| units(&source.get(context)).unwrap_or(0.0);
        self.add(context, parent, id, read, move |context, value| slot.draft(context, &number(value))).map(drop)
    }
}

/// How many steps an arrow key or a page key goes.
pub(super) fn steps_of(key: &str) -> f32 {
    let size = if key.starts_with("page") { 10.0 } else { 1.0 };
    if key.ends_with("up") { size } else { -size }
}

/// How many steps one unit of dragging goes.
pub(super) fn drag_speed(context: &Context) -> f32 {
    if context.ui.modifiers().contains(Modifiers::SHIFT) { 10.0 } else { 1.0 }
}

/// A colour that opens the picker.
pub(super) fn swatch(context: &mut Context, parent: WidgetId, id: &str, slot: Slot) -> Result<WidgetId> {
    let swatch = context.make(parent, "Panel", &[id_of(id), ("style", "swatch".into())])?;
    let source = slot.clone();
    keep_fresh(context, swatch, move |context| {
        let word = source.get(context);
        context.put(swatch, "background", context.color_of(&word))
    });
    context
        .on(swatch, "click", move |context, _| colors::open(context, colors::Subject::Piece(slot.clone()), swatch))?;
    Ok(swatch)
}

/// Has a `Sketch` show what `draw` gives for its size.
pub(super) fn keep_drawn(
    context: &mut Context,
    sketch: WidgetId,
    draw: impl Fn(&mut Context, Vec2, &mut Drawing) + 'static,
) -> Result {
    keep_fresh(context, sketch, move |context| {
        let mut drawing = Drawing::default();
        let size = context.ui.rect(sketch).unwrap_or_default().size;
        draw(context, size, &mut drawing);
        context.draw(sketch, drawing);
        Ok(())
    });
    context.on(sketch, "resize", |context, _| refresh(context))
}

/// Calls `begin` with each press on a widget, in fractions of it. What that and the drag draft is one step of undo.
pub(super) fn on_drag(
    context: &mut Context,
    widget: WidgetId,
    begin: impl Fn(&mut Context, Vec2) -> Result<Follow> + 'static,
) -> Result {
    context.on(widget, "press", move |context, event| {
        let rect = context.ui.rect(widget).filter(|rect| !rect.is_empty() && event.button == MouseButton::Primary);
        let Some(rect) = rect else { return Ok(()) };
        let share = move |position: Vec2| ((position - rect.origin) / rect.size).map(|share| share.clamp(0.0, 1.0));
        let follow = begin(context, share(event.position))?;
        track(context, event.position, move |context, position, _| follow(context, share(position)));
        Ok(())
    })?;
    commit_on_release(context, widget)
}

/// Calls `follow` with a drag's position and travel. A cancelled drag loses its draft.
fn track(context: &mut Context, start: Vec2, follow: impl Fn(&mut Context, Vec2, Vec2) -> Result + 'static) {
    context.track_drag(start, move |context, drag| {
        if drag.phase == Phase::Cancelled {
            context.cancel_draft();
            return Ok(());
        }
        follow(context, drag.position, drag.travel)
    });
}

pub(super) fn commit_on_release(context: &mut Context, widget: WidgetId) -> Result {
    context.on(widget, "release", |context, _| {
        // The drag hears of its end after this handler, and may draft once more.
        context.hooks.queue.push(slot::commit);
        Ok(())
    })
}
