//! Input as a type's script gets it.

use maodian_core::{Input, Modifiers, Pointer, PointerInput, Ui, Value};

type Fields = Vec<(&'static str, Value)>;

/// A map with the input's `kind` and its own fields. `None` for input that scripts don't get.
pub(super) fn describe(ui: &Ui, input: &Input) -> Option<Value> {
    let (kind, mut fields) = match input {
        Input::Down(pointer) => ("down", pointer_fields(pointer)),
        Input::Move(pointer) => ("move", pointer_fields(pointer)),
        Input::Up(pointer) => ("up", pointer_fields(pointer)),
        Input::LongPress(pointer) => ("long-press", pointer_fields(pointer)),
        Input::Cancel(pointer) => ("cancel", vec![("finger", finger_of(*pointer))]),
        Input::Wheel(wheel, pointer) => {
            let turn = wheel.notches(ui.scale());
            let mut fields = pointer_fields(pointer);
            fields.extend([("dx", Value::from_f32(turn.x)), ("dy", Value::from_f32(turn.y))]);
            ("wheel", fields)
        }
        Input::Key(key, _) => ("key", vec![("key", key.to_string().into())]),
        Input::Text(text) => ("text", vec![("text", text.clone().into())]),
        Input::Pad(action) => ("pad", vec![("action", action.name().into())]),
        Input::Back => ("back", Fields::new()),
        _ => return None,
    };
    let held = if let Input::Key(_, modifiers) = input { *modifiers } else { ui.modifiers() };
    let modifiers =
        [("shift", Modifiers::SHIFT), ("ctrl", Modifiers::CTRL), ("alt", Modifiers::ALT), ("meta", Modifiers::META)];
    fields.extend(modifiers.map(|(name, modifier)| (name, held.contains(modifier).into())));
    fields.push(("kind", kind.into()));
    Some(Value::map(fields))
}

fn pointer_fields(pointer: &PointerInput) -> Fields {
    vec![
        ("x", Value::from_f32(pointer.local.x)),
        ("y", Value::from_f32(pointer.local.y)),
        ("button", pointer.button.name().into()),
        ("finger", finger_of(pointer.pointer)),
        ("is_down", pointer.is_down.into()),
        ("is_drag", pointer.is_drag.into()),
        ("clicks", pointer.clicks.into()),
    ]
}

fn finger_of(pointer: Pointer) -> Value {
    if let Pointer::Finger(finger) = pointer { finger.cast_signed().into() } else { Value::Nil }
}
