//! The activity's input, and its soft keyboard.

use android_activity::input::*;
use android_activity::{AndroidApp, InputStatus};
use maodian_core::{Key, KeyCode, Keystroke, Modifiers, PadButton, TextPurpose, Ui, Vec2};

use super::App;
use crate::{JavaText, KeyboardOrder, Phone, Touch};

pub(super) enum Outcome {
    Nothing,
    Changed,
    End,
}

pub(super) fn read(activity: &AndroidApp, phone: &mut Phone, app: &mut dyn App) -> Outcome {
    let Ok(mut events) = activity.input_events_iter() else { return Outcome::Nothing };
    let mut outcome = Outcome::Nothing;
    let mut is_ending = false;
    while events.next(|event| {
        if matches!(event, InputEvent::KeyEvent(key) if key.key_code() == Keycode::Back) {
            let is_release = matches!(event, InputEvent::KeyEvent(key) if key.action() == KeyAction::Up);
            is_ending |= is_release && !phone.back(app.ui()) && app.back();
        } else if !forward_to_ui(event, phone, app.ui()) {
            app.input(event);
        }
        InputStatus::Handled
    }) {
        outcome = Outcome::Changed;
    }
    if is_ending { Outcome::End } else { outcome }
}

fn forward_to_ui(event: &InputEvent, phone: &mut Phone, ui: &mut Ui) -> bool {
    match event {
        InputEvent::MotionEvent(motion) => {
            let touch = match motion.action() {
                MotionAction::Down | MotionAction::PointerDown => Touch::Down(motion.pointer_index()),
                MotionAction::Up | MotionAction::PointerUp => Touch::Up(motion.pointer_index()),
                MotionAction::Move => Touch::Move,
                MotionAction::Cancel => Touch::Cancel,
                _ => return false,
            };
            let fingers: Vec<_> =
                motion.pointers().map(|finger| (finger.pointer_id(), Vec2::new(finger.x(), finger.y()))).collect();
            phone.touch(ui, touch, &fingers)
        }
        InputEvent::KeyEvent(key) => press(phone, ui, key),
        InputEvent::TextEvent(state) => {
            let ends = |span: TextSpan| [span.start, span.end];
            let selection = ends(state.selection);
            let composing = state.compose_region.map(ends);
            phone.replace_text(ui, JavaText { text: state.text.clone(), selection, composing });
            true
        }
        InputEvent::TextAction(_) => {
            phone.confirm(ui);
            true
        }
        _ => false,
    }
}

/// Keys that edit text are left to the activity, which answers with the field's new state.
fn press(phone: &Phone, ui: &mut Ui, key: &KeyEvent) -> bool {
    let is_down = key.action() == KeyAction::Down;
    let is_editing = ui.text_request().is_some();
    if let Some(button) = pad_button(key.key_code()).filter(|_| is_gamepad(key.source())) {
        return (if is_down { ui.pad_down(button) } else { ui.pad_up(button) }) || is_editing;
    }
    if is_editing {
        return true;
    }
    // A television's remote control has only these, so they must be able to start the focus.
    if let Some(action) = pad_button(key.key_code()).and_then(PadButton::action).filter(|_| ui.focused().is_none()) {
        return is_down && phone.navigate(ui, action, false);
    }
    let held = key.meta_state();
    let flags = [
        (held.shift_on(), Modifiers::SHIFT),
        (held.ctrl_on(), Modifiers::CTRL),
        (held.alt_on(), Modifiers::ALT),
        (held.meta_on(), Modifiers::META),
    ];
    ui.set_modifiers(flags.into_iter().filter_map(|(is_held, flag)| is_held.then_some(flag)).collect());
    keystroke(key).is_some_and(|stroke| if is_down { ui.key_down(stroke) } else { ui.key_up(stroke) })
}

fn pad_button(code: Keycode) -> Option<PadButton> {
    Some(match code {
        Keycode::DpadUp => PadButton::Up,
        Keycode::DpadDown => PadButton::Down,
        Keycode::DpadLeft => PadButton::Left,
        Keycode::DpadRight => PadButton::Right,
        Keycode::DpadCenter | Keycode::ButtonA => PadButton::South,
        Keycode::ButtonB => PadButton::East,
        Keycode::ButtonX => PadButton::West,
        Keycode::ButtonY => PadButton::North,
        Keycode::ButtonL1 => PadButton::LeftShoulder,
        Keycode::ButtonR1 => PadButton::RightShoulder,
        Keycode::ButtonL2 => PadButton::LeftTrigger,
        Keycode::ButtonR2 => PadButton::RightTrigger,
        Keycode::ButtonThumbl => PadButton::LeftStick,
        Keycode::ButtonThumbr => PadButton::RightStick,
        Keycode::ButtonSelect => PadButton::Select,
        Keycode::ButtonStart => PadButton::Start,
        Keycode::ButtonMode => PadButton::Home,
        _ => return None,
    })
}

fn keystroke(event: &KeyEvent) -> Option<Keystroke> {
    let stroke: Keystroke = match event.key_code() {
        Keycode::DpadUp => Key::Up.into(),
        Keycode::DpadDown => Key::Down.into(),
        Keycode::DpadLeft => Key::Left.into(),
        Keycode::DpadRight => Key::Right.into(),
        Keycode::DpadCenter => Key::Enter.into(),
        Keycode::Del => Key::Backspace.into(),
        Keycode::ForwardDel => Key::Delete.into(),
        Keycode::MoveHome => Key::Home.into(),
        Keycode::MoveEnd => Key::End.into(),
        Keycode::Home | Keycode::Unknown => return None,
        other => Keystroke::parse(&format!("{other:?}"))?,
    };
    // Up to F12, which is 88, Linux numbers keys as the PC's scan codes do.
    let place = u16::try_from(event.scan_code()).ok().filter(|code| *code <= 88 && stroke.key != Key::NumLock);
    Some(stroke.key.at(place.and_then(KeyCode::from_scan_code).or(stroke.code)))
}

/// A source is a set of bits, and a gamepad's also has a keyboard's.
fn is_gamepad(source: Source) -> bool {
    let bits = u32::from(source);
    [Source::Gamepad, Source::Joystick].map(u32::from).into_iter().any(|kind| bits & kind == kind)
}

pub(super) fn tell_keyboard(activity: &AndroidApp, order: KeyboardOrder) {
    let replace = |JavaText { text, selection, composing }| {
        let span = |[start, end]: [usize; 2]| TextSpan { start, end };
        activity.set_text_input_state(TextInputState {
            text,
            selection: span(selection),
            compose_region: composing.map(span),
        });
    };
    match order {
        KeyboardOrder::Show(purpose, text) => {
            let kind = match purpose {
                TextPurpose::Multiline => InputType::TYPE_CLASS_TEXT | InputType::TYPE_TEXT_FLAG_MULTI_LINE,
                TextPurpose::Password => InputType::TYPE_CLASS_TEXT | InputType::TYPE_TEXT_VARIATION_PASSWORD,
                TextPurpose::Number => {
                    InputType::TYPE_CLASS_NUMBER
                        | InputType::TYPE_NUMBER_FLAG_SIGNED
                        | InputType::TYPE_NUMBER_FLAG_DECIMAL
                }
                _ => InputType::TYPE_CLASS_TEXT,
            };
            let action = if purpose == TextPurpose::Multiline { TextInputAction::None } else { TextInputAction::Done };
            // Keyboards read the action from the options. The separate argument only names a custom action.
            let mut options = ImeOptions::IME_FLAG_NO_FULLSCREEN;
            options.set_action(action);
            activity.set_ime_editor_info(kind, action, options);
            replace(text);
            activity.show_soft_input(false);
        }
        KeyboardOrder::Replace(text) => replace(text),
        KeyboardOrder::Hide => activity.hide_soft_input(false),
    }
}
