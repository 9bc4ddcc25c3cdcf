//! `CheckBox` and `Radio`: a box with a mark, and text beside it.

use maodian_core::props::{CHECKABLE, CHECKED, FOCUSABLE};
use maodian_core::{AccessibleRole, Event, Kind, PropertyKey, Result, Ui, Value, Widget, WidgetId, WidgetType};

use crate::choice::{self, GROUPED};
use crate::controls::{LABEL, LABELLED, is_same_choice, set_state, show_text, typed_like};

maodian_core::properties! {
    CHECK_BOX;
    /// Shows a dash and sets the state `mixed`, for an option that is on for only some items. A click clears `mixed`
    /// and checks the box.
    MIXED: bool = "mixed", Kind::Bool, "false", [NOTIFY];
}

maodian_core::properties! {
    RADIO;
    /// The radio's value. Picking the radio writes it to `choice` and sends it as `event.value` of `change`.
    VALUE: Value = "value", Kind::Data, "", [NOTIFY];
    /// The group's chosen value. Bind all its radios to one path, and each is checked while that equals its `value`.
    CHOICE: Value = "choice", Kind::Data, "", [NOTIFY];
}

pub(crate) fn check_box_type() -> WidgetType {
    let doc = "Turns something on or off. With `style=\"switch\"` it looks like a switch.";
    with_parts(WidgetType::new("CheckBox", doc, Toggle::default).role(AccessibleRole::CheckBox))
        .properties(CHECK_BOX)
        .theme(include_str!("check_box.xml"))
}

pub(crate) fn radio_type() -> WidgetType {
    let doc = "Picks one of a few choices: those with its `group` or, with none, the radios that share its parent.";
    with_parts(
        WidgetType::new("Radio", doc, || Toggle { is_radio: true, label: None }).role(AccessibleRole::RadioButton),
    )
    .properties(RADIO)
}

fn with_parts(ty: WidgetType) -> WidgetType {
    ty.properties(LABELLED)
        .properties(CHECKABLE)
        .properties(GROUPED)
        .default(FOCUSABLE, "true")
        .part("box", "The `Panel` that holds the mark.")
        .part("mark", "The `Mark` that shows that it is checked.")
        .part("label", "The `Label` with its text.")
}

#[derive(Default)]
struct Toggle {
    is_radio: bool,
    label: Option<WidgetId>,
}

fn pick(ui: &mut Ui, me: WidgetId) {
    if ui.edit(me, CHECKED, true) {
        let value = typed_like(ui.get(me, VALUE), &ui.get(me, CHOICE));
        if !value.is_nil() {
            ui.edit(me, CHOICE, value.clone());
        }
        ui.emit(Event::new("change", me).with("value", if value.is_nil() { true.into() } else { value }));
    }
}

impl Widget for Toggle {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let frame = ui.add_part(me, "Panel", "box")?;
        ui.add_part(frame, "Mark", "mark")?;
        self.label = Some(ui.add_part(me, "Label", "label")?);
        self.changed(ui, me, LABEL.key());
        self.changed(ui, me, if self.is_radio { CHOICE.key() } else { MIXED.key() });
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        if property == LABEL {
            if let Some(label) = self.label {
                show_text(ui, label, ui.shown_text(me, LABEL));
            }
        } else if property == MIXED {
            set_state(ui, me, "mixed", ui.get(me, MIXED));
        } else if property == CHOICE || property == VALUE {
            let choice = ui.get(me, CHOICE);
            if !choice.is_nil() || property == CHOICE && ui.is_shown(me) {
                ui.put(me, CHECKED, is_same_choice(&choice, &ui.get(me, VALUE)));
            }
        } else {
            choice::keep_exclusive(ui, me);
            if self.is_radio {
                choice::keep_alone_among_siblings(ui, me);
            }
        }
    }

    fn event(&mut self, ui: &mut Ui, me: WidgetId, event: &mut Event) {
        if event.name != "click" || !crate::controls::is_for(ui, me, event) {
            return;
        }
        if self.is_radio {
            pick(ui, me);
        } else if ui.edit(me, MIXED, false) {
            ui.edit(me, CHECKED, true);
            ui.emit(Event::new("change", me).with("value", true));
        } else {
            choice::toggle(ui, me);
        }
    }
}
