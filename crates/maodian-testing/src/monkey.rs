//! Seeded random input, to find faults that written tests miss.

use fastrand::Rng;
use maodian_core::{Ime, Key, Modifiers, MouseButton, PadAction, Pointer, Sides, TextState, Ui, Vec2, Wheel, WidgetId};

const TEXTS: [&str; 10] = ["a", "12", "-0.5", " ", "你好", "👩‍👩‍👧", "مرحبا", "[b]{x}@", "e\u{301}\n", "1e39"];
const POINTERS: [Pointer; 5] = [Pointer::Mouse, Pointer::Mouse, Pointer::Mouse, Pointer::Finger(1), Pointer::Finger(2)];
const ACTIONS: [PadAction; 8] = {
    use PadAction::*;
    [Up, Down, Left, Right, Accept, Back, Previous, Next]
};

/// Clicks, drags, types and resizes at random. The same seed gives the same input to the same UI.
///
/// ```
/// # let mut ui = maodian_core::Ui::new();
/// let mut monkey = maodian_testing::Monkey::new(7);
/// for _ in 0..100 {
///     monkey.act(&mut ui);
///     ui.update(monkey.seconds());
/// }
/// assert!(ui.take_diagnostics().is_empty());
/// ```
pub struct Monkey {
    rng: Rng,
    at: Vec2,
}

impl Monkey {
    /// A monkey with this seed.
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), at: Vec2::ZERO }
    }

    /// A number below `end`, for a test's own choices.
    pub fn below(&mut self, end: usize) -> usize {
        self.rng.usize(..end.max(1))
    }

    /// How long the next frame takes: mostly a sixtieth of a second, sometimes long enough for timers.
    pub fn seconds(&mut self) -> f64 {
        if self.below(20) == 0 { self.rng.f64() } else { 1.0 / 60.0 }
    }

    /// A widget that is shown, or else the screen.
    pub fn widget(&mut self, ui: &Ui) -> WidgetId {
        let shown: Vec<WidgetId> = ui.descendants(ui.root()).filter(|widget| ui.is_shown(*widget)).collect();
        shown.get(self.below(shown.len())).copied().unwrap_or(ui.root())
    }

    /// Gives one event, or one click. It runs no frame.
    pub fn act(&mut self, ui: &mut Ui) {
        let pointer = self.pick(&POINTERS);
        let text = self.pick(&TEXTS);
        let button = if self.below(8) == 0 { MouseButton::Secondary } else { MouseButton::Primary };
        match self.below(200) {
            0..50 => {
                let at = self.choose_point(ui);
                ui.pointer_move(pointer, at);
                ui.pointer_down(pointer, at, button);
                ui.pointer_up(pointer, at, button);
            }
            50..65 => {
                self.choose_point(ui);
            }
            65..80 => {
                ui.pointer_down(pointer, self.at, button);
            }
            80..110 => {
                self.at = self.random_offset() * 60.0 + self.at;
                ui.pointer_move(pointer, self.at);
            }
            110..125 => {
                ui.pointer_up(pointer, self.at, button);
            }
            125..135 => {
                ui.wheel(Wheel::Notches(self.random_offset() * 3.0));
            }
            135..165 => self.press_key(ui),
            165..175 => {
                ui.type_text(text);
            }
            175..185 => {
                ui.pad(self.pick(&ACTIONS));
            }
            185..196 => {
                ui.ime(self.composition(text));
            }
            196 | 197 => ui.pointer_cancel(pointer),
            198 => ui.window_blurred(),
            _ => self.change_window(ui),
        }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn random_offset(&mut self) -> Vec2 {
        Vec2::new(self.rng.f32(), self.rng.f32()) * 2.0 - Vec2::splat(1.0)
    }

    /// Picks a random point on a random widget, so that small widgets are hit as often as large ones.
    fn choose_point(&mut self, ui: &mut Ui) -> Vec2 {
        let widget = self.widget(ui);
        let rect = ui.drawn_rect(widget).unwrap_or_default();
        self.at = (rect.center() + rect.size * self.random_offset() * 0.5) * ui.scale();
        self.at
    }

    fn press_key(&mut self, ui: &mut Ui) {
        let letters = ["a", "c", "d", "g", "s", "v", "x", "y", "z", "1"];
        let name = self.pick(&Key::names().chain(letters).collect::<Vec<_>>());
        let chord = format!("{}{name}", self.pick(&["", "", "", "shift+", "ctrl+", "ctrl+shift+", "alt+"]));
        let Some((key, modifiers)) = Key::parse_chord(&chord) else { return };
        ui.set_modifiers(modifiers);
        ui.key_down(key);
        ui.key_up(key);
        ui.set_modifiers(Modifiers::default());
    }

    /// A random input method event. Its ranges may split a character, as a faulty input method's do.
    fn composition(&mut self, text: &str) -> Ime {
        let range = self.below(8)..self.below(8);
        match self.below(4) {
            0 => Ime::Preedit(text.into(), Some(range)),
            1 => Ime::Preedit(String::new(), None),
            2 => Ime::Commit(text.into()),
            _ => Ime::Replace(TextState::new(text.into(), range.clone(), self.rng.bool().then_some(range))),
        }
    }

    fn change_window(&mut self, ui: &mut Ui) {
        let [width, height] = self.pick(&[[1280, 720], [1280, 720], [1440, 900], [1001, 613], [420, 900], [3, 0]]);
        ui.resize(width, height);
        ui.set_device_scale(self.pick(&[1.0, 1.0, 1.25, 2.0]));
        ui.set_safe_insets(Sides::all(self.pick(&[0.0, 30.0])));
        ui.set_keyboard_height(self.pick(&[0.0, 0.0, 300.0]));
    }
}
