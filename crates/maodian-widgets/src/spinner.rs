//! A number field with buttons that step it.

use maodian_core::props::ENABLED;
use maodian_core::{
    AccessibleRole, Event, Input, Key, Kind, Modifiers, PadAction, Pointer, PropertyKey, Result, Ui, Wheel, Widget,
    WidgetId, WidgetType,
};

use crate::controls::{change, primary_press};
use crate::range::{MOST_DECIMALS, Range, decimals_of, round_to};

maodian_core::properties! {
    SPINNER;
    /// The number.
    VALUE: f64 = "value", Kind::Number, "0", [NOTIFY];
    /// The least that the player can choose; by default there is no limit.
    MIN: Option<f64> = "min", Kind::Number, "", [NOTIFY];
    /// The most that the player can choose; by default there is no limit.
    MAX: Option<f64> = "max", Kind::Number, "", [NOTIFY];
    /// What a button, a key or a notch of the wheel adds or takes away. Shift and the page keys take ten steps.
    STEP: f64 = "step", Kind::Distance, "1", [NOTIFY];
    /// How many decimals are shown and kept of a typed number. By default, as many as `step` has.
    DECIMALS: Option<i64> = "decimals", Kind::Integer, "", [NOTIFY];
}

/// The largest number that a property holds.
const UNLIMITED: f64 = 1e15;
const SECONDS_BEFORE_REPEAT: f64 = 0.4;
const SECONDS_BETWEEN_REPEATS: f64 = 0.06;

pub(crate) fn widget_type() -> WidgetType {
    WidgetType::new("Spinner", "A number that is typed, or stepped up and down.", Spinner::default)
        .role(AccessibleRole::SpinButton)
        .properties(SPINNER)
        .part("less", "The `Mark` that steps down. It is disabled at `min`.")
        .part("field", "The `Edit` that shows the number.")
        .part("more", "The `Mark` that steps up. It is disabled at `max`.")
        .theme(include_str!("spinner.xml"))
}

#[derive(Default)]
struct Spinner {
    parts: Option<Parts>,
    held: Option<Held>,
}

#[derive(Clone, Copy)]
struct Parts {
    less: WidgetId,
    field: WidgetId,
    more: WidgetId,
}

#[derive(Clone, Copy)]
struct Held {
    pointer: Pointer,
    steps: f64,
    next_repeat: f64,
    has_stepped: bool,
}

fn range_of(ui: &Ui, me: WidgetId) -> Range {
    let start = ui.get(me, MIN).unwrap_or(-UNLIMITED);
    Range { start, end: ui.get(me, MAX).unwrap_or(UNLIMITED).max(start) }
}

fn decimals(ui: &Ui, me: WidgetId) -> usize {
    let chosen = ui.get(me, DECIMALS).map(|decimals| decimals.clamp(0, MOST_DECIMALS as i64) as usize);
    chosen.unwrap_or_else(|| decimals_of(ui.get(me, STEP)))
}

fn formatted_value(ui: &Ui, me: WidgetId) -> String {
    let value = ui.get(me, VALUE);
    let least = decimals(ui, me);
    let decimals = if ui.get(me, DECIMALS).is_some() { least } else { least.max(decimals_of(value).min(4)) };
    format!("{:.decimals$}", round_to(value, decimals))
}

/// Parses a typed number. Accepts a Chinese input method's full-width digits and signs, and commas.
fn parse(text: &str, decimals: usize) -> Option<f64> {
    let plain = |character| match character {
        '。' => '.',
        '−' | '—' => '-',
        '！'..='～' => char::from_u32(character as u32 - 0xfee0).unwrap_or(character),
        _ => character,
    };
    let text: String = text.trim().chars().map(plain).collect();
    let comma_means = if has_thousands_separators(&text, decimals) { "" } else { "." };
    text.replace(',', comma_means).parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether the commas in a number separate thousands. In a spinner with decimals, `1,250` has a decimal comma.
fn has_thousands_separators(number: &str, decimals: usize) -> bool {
    let whole = number.trim_start_matches(['-', '+']).split('.').next().unwrap_or_default();
    let Some((first, rest)) = whole.split_once(',') else { return false };
    let is_grouped =
        (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.split(',').all(|group| group.len() == 3);
    let may_be_decimal_comma = decimals > 0 && !rest.contains(',') && !number.contains('.');
    is_grouped && !may_be_decimal_comma
}

impl Spinner {
    fn show(&self, ui: &mut Ui, me: WidgetId) {
        let Some(parts) = self.parts else { return };
        let range = range_of(ui, me);
        let value = ui.get(me, VALUE);
        ui.put(parts.field, "text", formatted_value(ui, me));
        ui.put(parts.less, ENABLED, value > range.start);
        ui.put(parts.more, ENABLED, value < range.end);
    }

    /// Applies the typed number, if any, and then adds `steps` steps.
    fn commit(&self, ui: &mut Ui, me: WidgetId, steps: f64) {
        let Some(Ok(text)) = self.parts.map(|parts| ui.value(parts.field, "text")) else { return };
        let edited = text.as_str().filter(|text| *text != formatted_value(ui, me));
        let typed = edited.and_then(|text| parse(text, decimals(ui, me)));
        if typed.is_some() || steps != 0.0 {
            let value = typed.map_or(ui.get(me, VALUE), |typed| round_to(typed, decimals(ui, me)));
            let stepped = round_to(value + steps * ui.get(me, STEP), MOST_DECIMALS);
            change(ui, me, VALUE, range_of(ui, me).clamp(stepped));
        }
        self.show(ui, me);
    }

    fn hold(&mut self, ui: &mut Ui, me: WidgetId, pointer: Pointer, steps: f64) {
        // A finger steps on release, since its press may be the start of a scroll.
        let has_stepped = pointer == Pointer::Mouse;
        self.held = Some(Held { pointer, steps, next_repeat: ui.time() + SECONDS_BEFORE_REPEAT, has_stepped });
        ui.request_tick(me, SECONDS_BEFORE_REPEAT);
        if has_stepped {
            self.commit(ui, me, steps);
        }
    }
}

impl Widget for Spinner {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let less = ui.add_part(me, "Mark", "less")?;
        let field = ui.add_part(me, "Edit", "field")?;
        self.parts = Some(Parts { less, field, more: ui.add_part(me, "Mark", "more")? });
        self.show(ui, me);
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) {
        self.show(ui, me);
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let Some(parts) = self.parts else { return false };
        let stride = if ui.modifiers().contains(Modifiers::SHIFT) { 10.0 } else { 1.0 };
        let steps = [(parts.less, -stride), (parts.more, stride)];
        if let Some(press) = primary_press(input)
            && let Some((_, step)) = steps.into_iter().find(|(button, _)| ui.is_within(press.source, *button))
        {
            self.hold(ui, me, press.pointer, step);
            return false;
        }
        let steps = match input {
            Input::Up(at) => match self.held.take_if(|held| held.pointer == at.pointer) {
                Some(held) if !held.has_stepped => held.steps,
                _ => return false,
            },
            Input::Cancel(pointer) => return self.held.take_if(|held| held.pointer == *pointer).is_some(),
            Input::LongPress(_) => return self.held.is_some(),
            Input::Key(Key::Up, _) | Input::Pad(PadAction::Right) => stride,
            Input::Key(Key::Down, _) | Input::Pad(PadAction::Left) => -stride,
            Input::Key(Key::PageUp, _) => 10.0,
            Input::Key(Key::PageDown, _) => -10.0,
            Input::Wheel(Wheel::Notches(turn), _) if turn.y != 0.0 && ui.has_state(parts.field, "focused") => {
                -stride * f64::from(turn.y.signum())
            }
            Input::Key(Key::Escape, _) => {
                self.show(ui, me);
                return false;
            }
            _ => return false,
        };
        self.commit(ui, me, steps);
        true
    }

    fn event(&mut self, ui: &mut Ui, me: WidgetId, event: &mut Event) {
        if self.parts.is_some_and(|parts| ui.is_within(event.source, parts.field)) {
            match event.name.as_str() {
                "change" => event.stop(),
                "submit" | "blur" => self.commit(ui, me, 0.0),
                _ => {}
            }
        }
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        let Some(held) = self.held.as_mut().filter(|_| crate::controls::is_usable(ui, me)) else { return };
        let is_due = ui.time() + 1e-6 >= held.next_repeat;
        if is_due {
            held.next_repeat = ui.time() + SECONDS_BETWEEN_REPEATS;
            held.has_stepped = true;
        }
        let Held { steps, next_repeat, .. } = *held;
        ui.request_tick(me, next_repeat - ui.time());
        if is_due {
            self.commit(ui, me, steps);
        }
    }
}
