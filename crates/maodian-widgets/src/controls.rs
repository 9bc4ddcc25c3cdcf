//! What the controls that are built from parts have in common.

use maodian_core::props::{HEIGHT, SIZE, VISIBLE, WIDTH};
use maodian_core::{
    Axis, Event, FromValue, Input, Key, Kind, Length, Modifiers, MouseButton, Named, PadAction, PointerInput, Property,
    Text, Ui, Value, Vec2, WidgetId,
};

maodian_core::properties! {
    /// For controls that show text in a `label` part.
    pub(crate) LABELLED;
    /// The text that it shows.
    LABEL: Text = "text", Kind::Text, "", [NOTIFY] [SHOWN];
}

/// Writes a player's edit, and emits `change` if it made a difference.
pub(crate) fn change<T: FromValue>(ui: &mut Ui, me: WidgetId, property: Property<T>, value: impl Into<Value>) {
    let value = value.into();
    if ui.edit(me, property, value.clone()) {
        ui.emit(Event::new("change", me).with("value", plain(&value)));
    }
}

/// Writes the width or height that the player chose, also to data that the whole `size` is bound to. Returns whether
/// it changed.
pub(crate) fn edit_size(ui: &mut Ui, widget: WidgetId, axis: Axis, length: Length) -> bool {
    let has_changed = ui.edit(widget, if axis == Axis::X { WIDTH } else { HEIGHT }, length);
    // A binding to `size` counts as one to both sides.
    if has_changed && ui.is_bound(widget, WIDTH) && ui.is_bound(widget, HEIGHT) {
        let sides = [WIDTH, HEIGHT].map(|side| ui.get(widget, side).map_or(Value::Unset, Value::Length));
        ui.edit(widget, SIZE, Value::list(sides));
    }
    has_changed
}

/// A whole number reaches a script as an integer, so that it prints as `3` and not `3.0`.
fn plain(value: &Value) -> Value {
    value.as_int().map_or_else(|| value.to_plain(), Value::Int)
}

pub(crate) fn set_state(ui: &mut Ui, widget: WidgetId, state: &str, on: bool) {
    // Setting a state fails only if the widget has been removed, and then nothing needs doing.
    _ = ui.set_state(widget, state, on);
}

/// Gives a label its text, and takes it out of the flow while it has none.
pub(crate) fn show_text(ui: &mut Ui, label: WidgetId, text: Text) {
    show_part(ui, label, !text.is_empty());
    ui.put(label, "text", text);
}

/// Hides a part, or else leaves that to its styles, so that a skin with art of its own can hide it for good.
pub(crate) fn show_part(ui: &mut Ui, part: WidgetId, is_needed: bool) {
    ui.put(part, VISIBLE, (!is_needed).then_some(false));
}

/// Gives the children of a repeated part their `item`, and their `index` from 1.
pub(crate) fn name_row(ui: &mut Ui, part: WidgetId, item: Value, index: usize) {
    ui.set_part_names(part, &[("item", Named::Value(item)), ("index", Named::Value((index + 1).into()))]);
}

/// An `icon` as data: its name or path, or `Nil` if there is none.
pub(crate) fn icon_name(icon: &Value) -> Value {
    icon.as_str().into()
}

pub(crate) fn is_a(ui: &Ui, widget: WidgetId, type_name: &str) -> bool {
    ui.type_name(widget) == Some(type_name)
}

/// The widget's ancestors, from its parent up to the screen.
pub(crate) fn ancestors(ui: &Ui, widget: WidgetId) -> impl Iterator<Item = WidgetId> + '_ {
    std::iter::successors(ui.parent(widget), |at| ui.parent(*at))
}

pub(crate) fn is_usable(ui: &Ui, widget: WidgetId) -> bool {
    ui.is_shown(widget) && !ui.has_state(widget, "disabled")
}

pub(crate) fn is_mirrored(ui: &mut Ui, widget: WidgetId) -> bool {
    ui.view(widget).is_some_and(|view| view.is_mirrored())
}

pub(crate) fn size_of(ui: &mut Ui, widget: WidgetId) -> Vec2 {
    ui.local_rect(widget).map_or(Vec2::ZERO, |rect| rect.size)
}

/// Where a point of the screen is in a widget: 0 to 1 from its left and top edges.
pub(crate) fn share_of(ui: &mut Ui, widget: WidgetId, position: Vec2) -> Vec2 {
    ui.to_local(widget, position) / size_of(ui, widget).max(Vec2::splat(1.0))
}

/// A press of the primary button or a finger.
pub(crate) fn primary_press(input: &Input) -> Option<&PointerInput> {
    match input {
        Input::Down(press) if press.button == MouseButton::Primary => Some(press),
        _ => None,
    }
}

/// What a key or the gamepad asks of a control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Left,
    Right,
    Up,
    Down,
    First,
    Last,
    PageUp,
    PageDown,
    Accept,
}

impl Command {
    /// Keys that are held with Ctrl, Alt or Meta are shortcuts, not commands.
    pub(crate) fn of(input: &Input) -> Option<Self> {
        Some(match input {
            Input::Key(_, modifiers) if !(*modifiers - Modifiers::SHIFT).is_empty() => return None,
            Input::Key(Key::Left, _) | Input::Pad(PadAction::Left) => Self::Left,
            Input::Key(Key::Right, _) | Input::Pad(PadAction::Right) => Self::Right,
            Input::Key(Key::Up, _) | Input::Pad(PadAction::Up) => Self::Up,
            Input::Key(Key::Down, _) | Input::Pad(PadAction::Down) => Self::Down,
            Input::Key(Key::Enter | Key::Space, _) | Input::Pad(PadAction::Accept) => Self::Accept,
            Input::Key(Key::Home, _) => Self::First,
            Input::Key(Key::End, _) => Self::Last,
            Input::Key(Key::PageUp, _) => Self::PageUp,
            Input::Key(Key::PageDown, _) => Self::PageDown,
            _ => return None,
        })
    }

    /// As [`of`](Self::of), with left and right swapped in a mirrored widget.
    pub(crate) fn in_reading_order(ui: &mut Ui, me: WidgetId, input: &Input) -> Option<Self> {
        Some(match Self::of(input)? {
            Self::Left if is_mirrored(ui, me) => Self::Right,
            Self::Right if is_mirrored(ui, me) => Self::Left,
            command => command,
        })
    }

    /// A unit step on the screen.
    pub(crate) fn direction(self) -> Option<Vec2> {
        match self {
            Self::Left => Some(Vec2::new(-1.0, 0.0)),
            Self::Right => Some(Vec2::new(1.0, 0.0)),
            Self::Up => Some(Vec2::new(0.0, -1.0)),
            Self::Down => Some(Vec2::new(0.0, 1.0)),
            _ => None,
        }
    }
}

/// Whether two values name the same choice. A layout can only write text, so `"2"` is also `2`.
pub(crate) fn is_same_choice(ours: &Value, theirs: &Value) -> bool {
    !ours.is_nil() && !theirs.is_nil() && (ours == theirs || ours.to_string() == theirs.to_string())
}

/// Converts a choice that a layout gave as text to the type of `current`, so that a bound number or boolean keeps its
/// type.
pub(crate) fn typed_like(choice: Value, current: &Value) -> Value {
    let typed = choice.as_str().and_then(|text| match current {
        Value::Int(_) | Value::Number(_) => Kind::Integer.parse(text).or_else(|_| Kind::Number.parse(text)).ok(),
        Value::Bool(_) => Kind::Bool.parse(text).ok(),
        _ => None,
    });
    typed.filter(|typed| is_same_choice(typed, &choice)).unwrap_or(choice)
}

/// The nearest index after `from`, or before it, that is `eligible`. With no `from` it starts at that end.
pub(crate) fn step_among(
    count: usize,
    from: Option<usize>,
    forwards: bool,
    eligible: impl Fn(usize) -> bool,
) -> Option<usize> {
    if forwards {
        (from.map_or(0, |from| from + 1)..count).find(|index| eligible(*index))
    } else {
        (0..from.unwrap_or(count).min(count)).rev().find(|index| eligible(*index))
    }
}

/// As [`step_among`], going round at the ends.
pub(crate) fn cycle_among(
    count: usize,
    from: Option<usize>,
    forwards: bool,
    eligible: impl Fn(usize) -> bool,
) -> Option<usize> {
    step_among(count, from, forwards, &eligible).or_else(|| step_among(count, None, forwards, &eligible))
}

/// Lets a control use all four directions without trapping the gamepad: Accept engages the control, and Accept or Back
/// releases it. Arrow keys always steer, since Tab can move the focus away.
pub(crate) enum Steering {
    Towards(Vec2),
    Toggled,
}

impl Steering {
    pub(crate) fn of(ui: &mut Ui, widget: WidgetId, input: &Input) -> Option<Self> {
        let is_engaged = ui.has_state(widget, "engaged");
        match input {
            Input::Pad(PadAction::Accept) => set_state(ui, widget, "engaged", !is_engaged),
            Input::Back if is_engaged => set_state(ui, widget, "engaged", false),
            Input::Pad(_) if !is_engaged => return None,
            _ => return Command::of(input)?.direction().map(Self::Towards),
        }
        Some(Self::Toggled)
    }
}

/// Whether an event is the control's own, or comes from decoration inside it rather than from another control.
pub(crate) fn is_for(ui: &Ui, me: WidgetId, event: &Event) -> bool {
    let is_decoration = |widget| ui.widget_type_of(widget).is_some_and(|ty| ty.is_decoration());
    let mut lineage = std::iter::once(event.target).chain(ancestors(ui, event.target));
    lineage.find(|widget| !is_decoration(*widget)) == Some(me)
}
