//! Drives a UI as a player would, on a simulated clock.

use maodian_value::{Rect, Vec2, WidgetId};

use crate::tree::ROOT;
use crate::{
    Error, ErrorKind, Ime, Key, KeyCode, Keystroke, Message, Modifiers, MouseButton, PadButton, Pointer, Result, Ui,
    Wheel, did_you_mean,
};

type FrameFn = dyn FnMut(&mut Ui);

/// Gives a [`Ui`] input through the same calls as a host, for play scripts and tests.
///
/// Each call runs one [frame](Self::FRAME) after its input, unless it says otherwise, and input calls return whether
/// the UI consumed the input. Positions are in logical units. To hold modifier keys, use [`Ui::set_modifiers`].
#[derive(Default)]
pub struct Player {
    sent: Vec<Message>,
    on_frame: Option<Box<FrameFn>>,
}

impl Player {
    /// The seconds in a frame.
    pub const FRAME: f64 = 1.0 / 60.0;

    /// A player who has done nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `callback` after each frame, to draw it or to report its diagnostics.
    pub fn on_frame(&mut self, callback: impl FnMut(&mut Ui) + 'static) {
        self.on_frame = Some(Box::new(callback));
    }

    /// Runs a frame with no input.
    pub fn frame(&mut self, ui: &mut Ui) {
        self.advance(ui, Self::FRAME);
    }

    /// Runs frames, at least one, until `seconds` have passed. Those in which the UI would sleep are run as one.
    pub fn wait(&mut self, ui: &mut Ui, seconds: f64) {
        // Without the margin, 0.1 s would round up to seven frames.
        let mut left = ((seconds / Self::FRAME - 1e-4).ceil() as u64).max(1);
        while left > 0 {
            let idle = ui.sleep_time().map_or(u64::MAX, |sleep| (sleep / Self::FRAME) as u64);
            let frames = idle.min(left).saturating_sub(1).max(1);
            self.advance(ui, frames as f64 * Self::FRAME);
            left -= frames;
        }
    }

    /// Moves the mouse or a finger.
    pub fn move_to(&mut self, ui: &mut Ui, pointer: Pointer, at: impl Into<Vec2>) -> bool {
        self.input(ui, |ui| ui.pointer_move(pointer, at.into() * ui.scale()))
    }

    /// Presses a button, moving the mouse there first, or puts a finger down.
    pub fn down(&mut self, ui: &mut Ui, pointer: Pointer, at: impl Into<Vec2>, button: MouseButton) -> bool {
        let position = move_before_button(ui, pointer, at.into(), pointer == Pointer::Mouse);
        self.input(ui, |ui| ui.pointer_down(pointer, position, button))
    }

    /// Releases a button or lifts a finger, moving it there first.
    pub fn up(&mut self, ui: &mut Ui, pointer: Pointer, at: impl Into<Vec2>, button: MouseButton) -> bool {
        let position = move_before_button(ui, pointer, at.into(), true);
        self.input(ui, |ui| ui.pointer_up(pointer, position, button))
    }

    /// Moves, presses and releases, a frame each; a finger only taps. Returns whether the press was consumed.
    pub fn click_at(&mut self, ui: &mut Ui, pointer: Pointer, at: impl Into<Vec2>, button: MouseButton) -> bool {
        let at = at.into();
        if pointer == Pointer::Mouse {
            self.move_to(ui, pointer, at);
        }
        let is_consumed = self.down(ui, pointer, at, button);
        self.up(ui, pointer, at, button);
        is_consumed
    }

    /// Clicks where a widget's [middle](Self::middle) is. Whatever is in front there takes the click.
    pub fn click(&mut self, ui: &mut Ui, widget: WidgetId) -> Result<bool> {
        let at = Self::middle(ui, widget)?;
        Ok(self.click_at(ui, Pointer::Mouse, at, MouseButton::Primary))
    }

    /// Presses at `from`, moves to `to` over ten frames, waits so that it is not a fling, and releases. Returns whether
    /// the press was consumed.
    pub fn drag(&mut self, ui: &mut Ui, pointer: Pointer, from: impl Into<Vec2>, to: impl Into<Vec2>) -> bool {
        const STEPS: u8 = 10;
        let (from, to) = (from.into(), to.into());
        let is_consumed = self.down(ui, pointer, from, MouseButton::Primary);
        for step in 1..=STEPS {
            self.move_to(ui, pointer, from + (to - from) * (f32::from(step) / f32::from(STEPS)));
        }
        self.wait(ui, 0.25);
        self.up(ui, pointer, to, MouseButton::Primary);
        is_consumed
    }

    /// Turns the wheel by notches, where the mouse is. Positive values go right and down.
    pub fn wheel(&mut self, ui: &mut Ui, notches: impl Into<Vec2>) -> bool {
        self.input(ui, |ui| ui.wheel(Wheel::Notches(notches.into())))
    }

    /// Presses and releases a key with its modifiers, such as `ctrl+a` or `numpad-1`. It types no text.
    pub fn key(&mut self, ui: &mut Ui, chord: &str) -> Result<bool> {
        let (stroke, modifiers) = Self::parse_chord(chord)?;
        Ok(self.keystroke(ui, stroke, modifiers))
    }

    /// Presses and releases a key while these modifiers are held too.
    pub fn keystroke(&mut self, ui: &mut Ui, stroke: Keystroke, modifiers: Modifiers) -> bool {
        self.input(ui, |ui| {
            let held = ui.modifiers();
            ui.set_modifiers(held | modifiers);
            let is_consumed = press_key(ui, stroke);
            release_key(ui, stroke);
            ui.set_modifiers(held);
            is_consumed
        })
    }

    /// Presses a key, or repeats it. A modifier key stays held until [`key_up`](Self::key_up).
    pub fn key_down(&mut self, ui: &mut Ui, key: impl Into<Keystroke>) -> bool {
        self.input(ui, |ui| press_key(ui, key.into()))
    }

    /// Releases a key.
    pub fn key_up(&mut self, ui: &mut Ui, key: impl Into<Keystroke>) -> bool {
        self.input(ui, |ui| release_key(ui, key.into()))
    }

    /// As [`Keystroke::parse_chord`], with an error that suggests a name.
    pub fn parse_chord(chord: &str) -> Result<(Keystroke, Modifiers)> {
        Keystroke::parse_chord(chord).ok_or_else(|| {
            let names = Key::names().chain(KeyCode::all().map(KeyCode::name));
            let help = did_you_mean(chord.rsplit('+').next().unwrap_or(chord), names);
            Error::of(ErrorKind::Value, format!("`{chord}` is not a key, such as `enter` or `ctrl+a`"), help)
        })
    }

    /// Types text.
    pub fn type_text(&mut self, ui: &mut Ui, text: &str) -> bool {
        self.input(ui, |ui| ui.type_text(text))
    }

    /// Presses and releases a button of the gamepad, or the one for a [`PadAction`](crate::PadAction).
    pub fn pad(&mut self, ui: &mut Ui, button: impl Into<PadButton>) -> bool {
        let button = button.into();
        self.input(ui, |ui| {
            let is_consumed = ui.pad_down(button);
            ui.pad_up(button);
            is_consumed
        })
    }

    /// Composes text in the input method, with the caret at its end. Empty text ends the composition.
    pub fn preedit(&mut self, ui: &mut Ui, text: &str) -> bool {
        let caret = (!text.is_empty()).then_some(text.len()..text.len());
        self.input(ui, |ui| ui.ime(Ime::Preedit(text.to_owned(), caret)))
    }

    /// Commits text from the input method.
    pub fn commit(&mut self, ui: &mut Ui, text: &str) -> bool {
        self.input(ui, |ui| ui.ime(Ime::Commit(text.to_owned())))
    }

    /// Resizes the window, in device pixels.
    pub fn resize(&mut self, ui: &mut Ui, width: u32, height: u32) {
        self.input(ui, |ui| ui.resize(width, height));
    }

    /// Takes the focus from the window.
    pub fn blur(&mut self, ui: &mut Ui) {
        self.input(ui, Ui::window_blurred);
    }

    /// Does anything else that a host can, and then runs a frame.
    pub fn input<R>(&mut self, ui: &mut Ui, give: impl FnOnce(&mut Ui) -> R) -> R {
        let result = give(ui);
        self.frame(ui);
        result
    }

    /// The messages sent to the game so far, oldest first. No frame is run.
    pub fn sent(&mut self, ui: &mut Ui) -> &[Message] {
        self.sent.extend(ui.take_messages());
        &self.sent
    }

    /// The caret that the host is given for the input method, in device pixels.
    pub fn ime_rect(ui: &Ui) -> Option<Rect> {
        ui.text_request().map(|request| request.caret)
    }

    /// As [`Ui::find`], with an error that suggests an id.
    pub fn find(ui: &Ui, id: &str) -> Result<WidgetId> {
        ui.find(id).ok_or_else(|| {
            let ids: Vec<_> = ui.descendants(ui.tree.id(ROOT)).map(|widget| ui.get(widget, crate::props::ID)).collect();
            let help = did_you_mean(id, ids.iter().map(|id| id.as_str()).filter(|id| !id.is_empty()));
            Error::of(ErrorKind::Unknown, format!("no widget has the id `{id}`"), help)
        })
    }

    /// The middle of a widget as it is drawn.
    pub fn middle(ui: &mut Ui, widget: WidgetId) -> Result<Vec2> {
        ui.index(widget)?;
        let rect = ui.drawn_rect(widget).ok_or_else(|| Error::new("the widget is not on the screen"))?;
        Ok(rect.center())
    }

    fn advance(&mut self, ui: &mut Ui, seconds: f64) {
        // A script must see the same frames whether or not the host loads in the background.
        ui.finish_loading();
        ui.update(seconds);
        self.sent.extend(ui.take_messages());
        if let Some(callback) = &mut self.on_frame {
            callback(ui);
        }
    }
}

fn press_key(ui: &mut Ui, stroke: Keystroke) -> bool {
    ui.set_modifiers(ui.modifiers() | stroke.key.modifier().unwrap_or_default());
    ui.key_down(stroke)
}

fn release_key(ui: &mut Ui, stroke: Keystroke) -> bool {
    ui.set_modifiers(ui.modifiers() - stroke.key.modifier().unwrap_or_default());
    ui.key_up(stroke)
}

/// Gives `at` in device pixels. A real pointer reports its way there before it is pressed or released.
fn move_before_button(ui: &mut Ui, pointer: Pointer, at: Vec2, reports_moves: bool) -> Vec2 {
    let position = at * ui.scale();
    if reports_moves && position != ui.input.position {
        ui.pointer_move(pointer, position);
    }
    position
}
