//! The `play` table of play scripts.

use std::ops::Range;

use maodian_core::{
    Function, Ime, KeyCode, Keystroke, Modifiers, MouseButton, PadButton, Player, Pointer, Sides, Stick, TextState,
    Value, Vec2, Wheel,
};
use mlua::Value as LuaValue;

use super::{Library, LibraryKind, function};
use crate::call::{Call, ReplyResult, reply, reply_rect};
use crate::callback::MODIFIERS;
use crate::failure::{CallResult, invalid};

/// The frames of a swipe or a pinch.
const STEPS: u8 = 6;
/// Longer than any widget waits for a long press.
const LONG_PRESS: f64 = 1.0;
const FINGER: Pointer = Pointer::Finger(1);

pub(super) const PLAY: Library = Library {
    name: "play",
    kind: LibraryKind::Table,
    doc: "Drives the UI from a play script. Each call runs one frame of 1/60 s unless it says otherwise, and input \
          calls return whether the UI consumed the input. A `target` is an id or a widget, and stands for its middle; \
          `x, y` in logical units can take its place.",
    entries: &[
        function(
            "click",
            "(target: string|Widget, button?: string): boolean\n(x: number, y: number, button?: string): boolean",
            "Moves the mouse there, presses and releases, a frame each. `button` is `left`, `right`, `middle`, `back` \
             or `forward`; a number taps with that finger.",
            |call| {
                let (at, next) = point_argument(call, 1)?;
                let (pointer, button) = pointer_argument(call, next)?;
                reply(call.play(|player, ui| player.click_at(ui, pointer, at, button))?)
            },
        ),
        function(
            "double_click",
            "(target: string|Widget): boolean\n(x: number, y: number): boolean",
            "Clicks twice.",
            |call| {
                let (at, _) = point_argument(call, 1)?;
                reply(call.play(|player, ui| {
                    player.click_at(ui, Pointer::Mouse, at, MouseButton::Primary);
                    player.click_at(ui, Pointer::Mouse, at, MouseButton::Primary)
                })?)
            },
        ),
        function(
            "tap",
            "(target: string|Widget): boolean\n(x: number, y: number): boolean",
            "Touches and lets go.",
            |call| {
                let (at, _) = point_argument(call, 1)?;
                reply(call.play(|player, ui| player.click_at(ui, FINGER, at, MouseButton::Primary))?)
            },
        ),
        function(
            "long_press",
            "(target: string|Widget): boolean\n(x: number, y: number): boolean",
            "Touches, rests for a second, and lets go.",
            long_press,
        ),
        function(
            "move",
            "(target: string|Widget, finger?: integer): boolean\n(x: number, y: number, finger?: integer): boolean",
            "Moves the mouse, or a finger that is down.",
            |call| {
                let (at, next) = point_argument(call, 1)?;
                let (pointer, _) = pointer_argument(call, next)?;
                reply(call.play(|player, ui| player.move_to(ui, pointer, at))?)
            },
        ),
        function(
            "down",
            "(target: string|Widget, finger?: integer|string): boolean\n(x: number, y: number, finger?: integer|string): boolean",
            "Presses the left button, the button of that name, or the finger of that number.",
            |call| {
                let (at, next) = point_argument(call, 1)?;
                let (pointer, button) = pointer_argument(call, next)?;
                reply(call.play(|player, ui| player.down(ui, pointer, at, button))?)
            },
        ),
        function(
            "up",
            "(target: string|Widget, finger?: integer|string): boolean\n(x: number, y: number, finger?: integer|string): boolean",
            "Releases what `down` pressed.",
            |call| {
                let (at, next) = point_argument(call, 1)?;
                let (pointer, button) = pointer_argument(call, next)?;
                reply(call.play(|player, ui| player.up(ui, pointer, at, button))?)
            },
        ),
        function(
            "drag",
            "(from: string|Widget, to: string|Widget, finger?: integer): boolean\n(x1: number, y1: number, x2: number, y2: number, finger?: integer): boolean",
            "Presses, moves over ten frames, rests so that nothing is flung, and releases.",
            |call| {
                let (from, next) = point_argument(call, 1)?;
                let (to, next) = point_argument(call, next)?;
                let (pointer, _) = pointer_argument(call, next)?;
                reply(call.play(|player, ui| player.drag(ui, pointer, from, to))?)
            },
        ),
        function(
            "swipe",
            "(target: string|Widget, dx: number, dy: number): boolean\n(x: number, y: number, dx: number, dy: number): boolean",
            "Moves a finger that far in a tenth of a second, and lets go while it moves.",
            |call| {
                let (from, next) = point_argument(call, 1)?;
                stroke(call, &[(from, from + call.point(next)?)])
            },
        ),
        function(
            "pinch",
            "(target: string|Widget, from: number, to: number): boolean\n(x: number, y: number, from: number, to: number): boolean",
            "Puts two fingers `from` units apart, side by side, and moves them until they are `to` apart.",
            |call| {
                let (middle, next) = point_argument(call, 1)?;
                let gaps = call.point(next)?;
                let at = |gap: f32, side: f32| middle + Vec2::new(gap * side, 0.0);
                stroke(call, &[-0.5, 0.5].map(|side| (at(gaps.x, side), at(gaps.y, side))))
            },
        ),
        function(
            "cancel",
            "(finger?: integer)",
            "Ends a press without a release, as when the system takes a touch.",
            |call| {
                let (pointer, _) = pointer_argument(call, 1)?;
                reply(call.play(|player, ui| player.input(ui, |ui| ui.pointer_cancel(pointer)))?)
            },
        ),
        function("leave", "()", "Moves the mouse out of the window.", |call| {
            reply(call.play(|player, ui| player.input(ui, |ui| ui.pointer_leave()))?)
        }),
        function(
            "wheel",
            "(dx: number, dy: number): boolean",
            "Turns the wheel by notches. Positive goes right and down.",
            |call| {
                let notches = call.point(1)?;
                reply(call.play(|player, ui| player.wheel(ui, notches))?)
            },
        ),
        function(
            "touchpad",
            "(dx: number, dy: number): boolean",
            "Scrolls by logical units, as a touchpad does.",
            |call| {
                let distance = call.point(1)? * call.ui.scale();
                reply(call.play(|player, ui| player.input(ui, |ui| ui.wheel(Wheel::Pixels(distance))))?)
            },
        ),
        function(
            "key",
            "(chord: string, code?: string): boolean",
            "Presses and releases a key, such as `enter`, `ctrl+a`, `numpad-1` or `left-shift`. It types no text. `code` \
             is its place, for another layout than the US one.",
            |call| {
                let (stroke, modifiers) = Player::parse_chord(&call.text(1)?)?;
                let stroke = with_code(call, stroke)?;
                reply(call.play(|player, ui| player.keystroke(ui, stroke, modifiers))?)
            },
        ),
        function("key_down", "(key: string, code?: string): boolean", "Presses a key, or repeats it.", |call| {
            let key = key(call)?;
            reply(call.play(|player, ui| player.key_down(ui, key))?)
        }),
        function("key_up", "(key: string, code?: string): boolean", "Releases a key.", |call| {
            let key = key(call)?;
            reply(call.play(|player, ui| player.key_up(ui, key))?)
        }),
        function(
            "hold",
            "(...: string)",
            "Holds just these of `shift`, `ctrl`, `alt` and `meta` from now on. No frame.",
            |call| {
                let held = (1..=call.arguments.len())
                    .map(|at| Ok(MODIFIERS[call.keyword(at, &MODIFIERS.map(|(name, _)| name))?].1));
                reply(call.ui.set_modifiers(held.collect::<CallResult<Modifiers>>()?))
            },
        ),
        function("type", "(text: string): boolean", "Types text.", |call| {
            let text = call.text(1)?;
            reply(call.play(|player, ui| player.type_text(ui, &text))?)
        }),
        function(
            "pad",
            "(button: string): boolean",
            "Presses and releases a gamepad's button, such as `north` or `left-trigger`, or the one for `accept`, `back`, \
             `previous` or `next`.",
            |call| {
                let button = pad_button(call)?;
                reply(call.play(|player, ui| player.pad(ui, button))?)
            },
        ),
        function("pad_down", "(button: string): boolean", "Holds a gamepad's button down.", |call| {
            let button = pad_button(call)?;
            reply(call.play(|player, ui| player.input(ui, |ui| ui.pad_down(button)))?)
        }),
        function("pad_up", "(button: string): boolean", "Releases a gamepad's button.", |call| {
            let button = pad_button(call)?;
            reply(call.play(|player, ui| player.input(ui, |ui| ui.pad_up(button)))?)
        }),
        function(
            "stick",
            "(stick: string, x: number, y: number): boolean",
            "Tilts the `left` or `right` stick from -1 to 1, and leaves it there. Positive goes right and down.",
            |call| {
                let stick = call.variant(1, Stick::KIND)?;
                let tilt = call.point(2)?;
                reply(call.play(|player, ui| player.input(ui, |ui| ui.pad_stick(stick, tilt)))?)
            },
        ),
        function(
            "preedit",
            "(text: string): boolean",
            "Composes text in the input method. Empty text ends that.",
            |call| {
                let text = call.text(1)?;
                reply(call.play(|player, ui| player.preedit(ui, &text))?)
            },
        ),
        function("commit", "(text: string): boolean", "Commits text from the input method.", |call| {
            let text = call.text(1)?;
            reply(call.play(|player, ui| player.commit(ui, &text))?)
        }),
        function(
            "replace_text",
            "(text: string, selection?: integer[], composing?: integer[]): boolean",
            "Replaces the focused field's whole state, as phones and browsers do. Ranges are `{from, to}`, in code \
             points before each end; the caret is at the end by default.",
            replace_text,
        ),
        function(
            "clipboard",
            "(text?: string): string?",
            "Puts text on the clipboard if given, and returns what is on it. No frame.",
            |call| {
                if let Some(text) = call.optional(1, Call::text)? {
                    call.ui.clipboard().write(&text);
                }
                reply(call.ui.clipboard().read())
            },
        ),
        function("resize", "(width: integer, height: integer)", "Resizes the window, in device pixels.", |call| {
            let [width, height] =
                [1, 2].map(|at| u32::try_from(call.integer(at)?).map_err(|_| call.expected(at, "a size in pixels")));
            let (width, height) = (width?, height?);
            reply(call.play(|player, ui| player.resize(ui, width, height))?)
        }),
        function(
            "scale",
            "(scale: number)",
            "Sets the device's scale, as when the window moves to another display.",
            |call| {
                let scale = Some(call.number(1)? as f32)
                    .filter(|scale| *scale > 0.0)
                    .ok_or_else(|| call.expected(1, "a scale above 0"))?;
                reply(call.play(|player, ui| player.input(ui, |ui| ui.set_device_scale(scale)))?)
            },
        ),
        function(
            "safe_area",
            "(left: number, top: number, right: number, bottom: number)",
            "Sets how far notches reach in from the window's edges, in device pixels.",
            |call| {
                let (start, end) = (call.point(1)?, call.point(3)?);
                let insets = Sides::new(start.x, start.y, end.x, end.y);
                reply(call.play(|player, ui| player.input(ui, |ui| ui.set_safe_insets(insets)))?)
            },
        ),
        function(
            "keyboard",
            "(height: number)",
            "Shows the soft keyboard, this many device pixels tall; 0 hides it.",
            |call| {
                let height = call.number(1)? as f32;
                reply(call.play(|player, ui| player.input(ui, |ui| ui.set_keyboard_height(height)))?)
            },
        ),
        function(
            "set_time",
            "(seconds: integer)",
            "Sets what `os.time()` gives now. It starts at noon on 1 January 2024, UTC, and follows the frames. No frame.",
            crate::simulation::set_time,
        ),
        function("blur", "()", "Takes the focus from the window.", |call| reply(call.play(Player::blur)?)),
        function("frame", "(count?: integer)", "Runs a frame, or that many.", |call| {
            for _ in 0..call.optional(1, Call::integer)?.unwrap_or(1) {
                call.play(Player::frame)?;
            }
            reply(())
        }),
        function("wait", "(seconds: number)", "Runs frames until that much time has passed.", |call| {
            let seconds = call.number(1)?;
            reply(call.play(|player, ui| player.wait(ui, seconds))?)
        }),
        function(
            "post",
            "(name: string, value?: any): integer",
            "Sends a message as the game does. Returns how many listeners heard it.",
            |call| {
                let name = call.text(1)?;
                let value = call.exact_value(2)?;
                reply(call.play(|player, ui| player.input(ui, |ui| ui.post(&name, value)))?)
            },
        ),
        function(
            "host",
            "(name: string, body: function)",
            "Registers `host.NAME`, standing in for the game. No frame.",
            |call| {
                let name = call.text(1)?;
                let body = Function::from_value(&call.value(2)?).ok_or_else(|| call.expected(2, "a function"))?;
                reply(call.ui.register_function(name, move |ui, arguments| body.call(ui, arguments)))
            },
        ),
        function(
            "snapshot",
            "(name: string)",
            "Fails unless the UI looks as in `tests/snapshots/NAME.png`, which `maodian test --update` writes. No time \
             passes.",
            snapshot,
        ),
        function("sounds", "(): string[]", "Takes the sounds that the game has been asked for. No frame.", |call| {
            reply(Value::list(call.ui.take_sounds().into_iter().map(|sound| sound.name)))
        }),
        function("sent", "(): {name: string, value: any}[]", "The messages sent to the game so far. No frame.", sent),
        function(
            "stats",
            "(): table<string, integer>",
            "`widgets`, `draw_calls`, `vertices`, `laid_out`, `painted`, `items_sorted`, `items_filtered`, \
             `uploaded_bytes`, `texture_bytes`, `group_bytes` and `groups_drawn`. No frame.",
            stats,
        ),
        function("ime_rect", "(): Rect?", "The caret that the host is given, in device pixels. No frame.", |call| {
            reply_rect(Player::ime_rect(call.ui))
        }),
        function("cursor", "(): string?", "The pointer's shape that the host is given. No frame.", |call| {
            reply(call.ui.cursor())
        }),
        function(
            "sleep_time",
            "(): number?",
            "How long the host may wait for the next frame; `nil` is for ever. No frame.",
            |call| reply(call.ui.sleep_time()),
        ),
    ],
};

/// Reads an id, a widget or a point. Returns the point, and the position of the next argument.
fn point_argument(call: &mut Call, position: usize) -> CallResult<(Vec2, usize)> {
    let widget = match call.raw(position) {
        LuaValue::Integer(_) | LuaValue::Number(_) => return Ok((call.point(position)?, position + 2)),
        LuaValue::String(_) => Player::find(call.ui, &call.text(position)?)?,
        LuaValue::UserData(_) => call.widget(position)?,
        _ => return Err(call.expected(position, "an id, a widget or a point")),
    };
    Ok((Player::middle(call.ui, widget)?, position + 1))
}

/// Reads a button's name or a finger's number.
fn pointer_argument(call: &Call, position: usize) -> CallResult<(Pointer, MouseButton)> {
    Ok(match call.raw(position) {
        LuaValue::Nil => (Pointer::Mouse, MouseButton::Primary),
        LuaValue::String(_) => (Pointer::Mouse, call.variant(position, MouseButton::KIND)?),
        _ => (Pointer::Finger(call.integer(position)?.cast_unsigned()), MouseButton::Primary),
    })
}

fn key(call: &Call) -> CallResult<Keystroke> {
    let name = call.text(1)?;
    let stroke = Keystroke::parse(&name);
    with_code(call, stroke.ok_or_else(|| invalid(format!("`{name}` is not a key, such as `enter` or `a`")))?)
}

/// Puts a key at the place that the second argument names, if there is one.
fn with_code(call: &Call, stroke: Keystroke) -> CallResult<Keystroke> {
    let Some(name) = call.optional(2, Call::text)? else { return Ok(stroke) };
    let code = KeyCode::parse(&name);
    Ok(stroke.key.at(code.ok_or_else(|| invalid(format!("`{name}` is not a key's code, such as `w` or `numpad-1`")))?))
}

fn pad_button(call: &Call) -> CallResult<PadButton> {
    let names: Vec<&str> = PadButton::names().collect();
    Ok(PadButton::parse(names[call.keyword(1, &names)?]).unwrap_or_default())
}

fn snapshot(call: &mut Call) -> ReplyResult {
    let name = call.text(1)?;
    let check = call.vm.settings.snapshots.borrow().clone();
    let check =
        check.ok_or_else(|| invalid("this program compares no snapshots: run the script with `maodian test`"))?;
    reply(call.play(|_, ui| {
        ui.update(0.0);
        check(ui, &name)
    })??)
}

fn long_press(call: &mut Call) -> ReplyResult {
    let (at, _) = point_argument(call, 1)?;
    reply(call.play(|player, ui| {
        let is_consumed = player.down(ui, FINGER, at, MouseButton::Primary);
        player.wait(ui, LONG_PRESS);
        player.up(ui, FINGER, at, MouseButton::Primary);
        is_consumed
    })?)
}

/// Moves a finger along each of `paths` at once.
fn stroke(call: &mut Call, paths: &[(Vec2, Vec2)]) -> ReplyResult {
    let fingers = || (1..).map(Pointer::Finger).zip(paths.iter().copied());
    reply(call.play(|player, ui| {
        let presses =
            fingers().filter(|(finger, (from, _))| player.down(ui, *finger, *from, MouseButton::Primary)).count();
        for step in 1..=STEPS {
            player.input(ui, |ui| {
                for (finger, (from, to)) in fingers() {
                    ui.pointer_move(finger, (from + (to - from) * (f32::from(step) / f32::from(STEPS))) * ui.scale());
                }
            });
        }
        for (finger, (_, to)) in fingers() {
            player.up(ui, finger, to, MouseButton::Primary);
        }
        presses > 0
    })?)
}

fn replace_text(call: &mut Call) -> ReplyResult {
    let text = call.text(1)?;
    let range = |call: &Call, position: usize| -> CallResult<Range<usize>> {
        let offsets = || text.char_indices().map(|(at, _)| at).chain([text.len()]);
        let offset = |count: &Value| offsets().nth(usize::try_from(count.as_int()?).ok()?);
        let ends = call.value(position)?;
        let range = if let Some([from, to]) = ends.as_list() { offset(from).zip(offset(to)) } else { None };
        range.map(|(from, to)| from..to).ok_or_else(|| call.expected(position, "`{from, to}` within the text"))
    };
    let selection = call.optional(2, range)?.unwrap_or(text.len()..text.len());
    let state = TextState::new(text.to_string(), selection, call.optional(3, range)?);
    reply(call.play(|player, ui| player.input(ui, |ui| ui.ime(Ime::Replace(state))))?)
}

/// A message has its name and value both as fields and as a list's two items.
fn sent(call: &mut Call) -> ReplyResult {
    let messages = call.play(|player, ui| player.sent(ui).to_vec())?;
    let list = call.vm.lua.create_table()?;
    for message in messages {
        let entry = call.vm.lua.create_table()?;
        let value = call.vm.to_lua(&message.value)?;
        entry.raw_set("name", message.name.as_str())?;
        entry.raw_set("value", &value)?;
        entry.raw_seti(1, message.name.as_str())?;
        entry.raw_seti(2, value)?;
        list.raw_push(entry)?;
    }
    call.reply_lua(list)
}

fn stats(call: &mut Call) -> ReplyResult {
    let stats = call.ui.stats();
    reply(Value::map([
        ("widgets", stats.widgets),
        ("draw_calls", stats.draw_calls),
        ("vertices", stats.vertices),
        ("laid_out", stats.laid_out),
        ("painted", stats.painted),
        ("items_sorted", stats.items_sorted),
        ("items_filtered", stats.items_filtered),
        ("uploaded_bytes", stats.uploaded_bytes),
        ("texture_bytes", stats.texture_bytes),
        ("group_bytes", stats.group_bytes),
        ("groups_drawn", stats.groups_drawn),
    ]))
}
