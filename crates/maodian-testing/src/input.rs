//! Input and time: the [`Player`]'s calls, each followed by a check for diagnostics.

use maodian_core::{Message, MouseButton, PadButton, Player, Pointer, Stats, Ui, Vec2};

use crate::{Harness, Locator, expect};

/// Each call runs at least one frame of 1/60 s, and says whether the UI consumed the input. Positions are logical.
impl Harness {
    /// Runs input that has no method here, such as a drag with two fingers, and then checks for diagnostics.
    #[track_caller]
    pub fn play<R>(&mut self, act: impl FnOnce(&mut Player, &mut Ui) -> R) -> R {
        let result = act(&mut self.player, &mut self.ui);
        self.check_diagnostics();
        result
    }

    /// Runs a frame, and returns what it cost.
    #[track_caller]
    pub fn frame(&mut self) -> Stats {
        self.play(Player::frame);
        self.stats()
    }

    /// Runs frames for `seconds`.
    #[track_caller]
    pub fn wait(&mut self, seconds: f64) {
        self.play(|player, ui| player.wait(ui, seconds));
    }

    /// Clicks a widget's middle.
    #[track_caller]
    pub fn click(&mut self, widget: impl Locator) -> bool {
        let at = self.middle(widget);
        self.click_at(at)
    }

    /// Moves, presses and releases the mouse.
    #[track_caller]
    pub fn click_at(&mut self, at: impl Into<Vec2>) -> bool {
        self.play(|player, ui| player.click_at(ui, Pointer::Mouse, at, MouseButton::Primary))
    }

    /// Clicks a widget's middle with the secondary button.
    #[track_caller]
    pub fn right_click(&mut self, widget: impl Locator) -> bool {
        let at = self.middle(widget);
        self.play(|player, ui| player.click_at(ui, Pointer::Mouse, at, MouseButton::Secondary))
    }

    /// Taps a widget's middle with finger 1.
    #[track_caller]
    pub fn tap(&mut self, widget: impl Locator) -> bool {
        let at = self.middle(widget);
        self.play(|player, ui| player.click_at(ui, Pointer::Finger(1), at, MouseButton::Primary))
    }

    /// Moves the mouse to a widget's middle.
    #[track_caller]
    pub fn hover(&mut self, widget: impl Locator) -> bool {
        let at = self.middle(widget);
        self.move_to(at)
    }

    /// Moves the mouse.
    #[track_caller]
    pub fn move_to(&mut self, at: impl Into<Vec2>) -> bool {
        self.play(|player, ui| player.move_to(ui, Pointer::Mouse, at))
    }

    /// Presses the primary button.
    #[track_caller]
    pub fn down(&mut self, at: impl Into<Vec2>) -> bool {
        self.play(|player, ui| player.down(ui, Pointer::Mouse, at, MouseButton::Primary))
    }

    /// Releases the primary button.
    #[track_caller]
    pub fn up(&mut self, at: impl Into<Vec2>) -> bool {
        self.play(|player, ui| player.up(ui, Pointer::Mouse, at, MouseButton::Primary))
    }

    /// Drags with the mouse, and rests before the release.
    #[track_caller]
    pub fn drag(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> bool {
        self.play(|player, ui| player.drag(ui, Pointer::Mouse, from, to))
    }

    /// Puts a finger down.
    #[track_caller]
    pub fn finger_down(&mut self, finger: u64, at: impl Into<Vec2>) -> bool {
        self.play(|player, ui| player.down(ui, Pointer::Finger(finger), at, MouseButton::Primary))
    }

    /// Moves a finger.
    #[track_caller]
    pub fn finger_move(&mut self, finger: u64, at: impl Into<Vec2>) -> bool {
        self.play(|player, ui| player.move_to(ui, Pointer::Finger(finger), at))
    }

    /// Lifts a finger.
    #[track_caller]
    pub fn finger_up(&mut self, finger: u64, at: impl Into<Vec2>) -> bool {
        self.play(|player, ui| player.up(ui, Pointer::Finger(finger), at, MouseButton::Primary))
    }

    /// Turns the wheel by notches, right and down.
    #[track_caller]
    pub fn wheel(&mut self, dx: f32, dy: f32) -> bool {
        self.play(|player, ui| player.wheel(ui, [dx, dy]))
    }

    /// Presses and releases a key, such as `ctrl+a`.
    #[track_caller]
    pub fn key(&mut self, chord: &str) -> bool {
        expect(self.play(|player, ui| player.key(ui, chord)))
    }

    /// Types text.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) -> bool {
        self.play(|player, ui| player.type_text(ui, text))
    }

    /// Presses and releases a button of the gamepad, or the one for an action.
    #[track_caller]
    pub fn pad(&mut self, button: impl Into<PadButton>) -> bool {
        self.play(|player, ui| player.pad(ui, button))
    }

    /// Composes text in the input method.
    #[track_caller]
    pub fn preedit(&mut self, text: &str) -> bool {
        self.play(|player, ui| player.preedit(ui, text))
    }

    /// Commits text from the input method.
    #[track_caller]
    pub fn commit(&mut self, text: &str) -> bool {
        self.play(|player, ui| player.commit(ui, text))
    }

    /// Resizes the window, in device pixels.
    #[track_caller]
    pub fn resize(&mut self, width: u32, height: u32) {
        self.play(|player, ui| player.resize(ui, width, height));
    }

    /// Takes the focus from the window.
    #[track_caller]
    pub fn blur(&mut self) {
        self.play(Player::blur);
    }

    /// The messages sent to the game so far. No frame is run.
    pub fn sent(&mut self) -> &[Message] {
        self.player.sent(&mut self.ui)
    }
}
