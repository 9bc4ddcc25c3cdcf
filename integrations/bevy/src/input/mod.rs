//! Forwards input, and keeps what a UI consumed from the game.

mod gamepad;
mod keyboard;
mod pointer;

use bevy::ecs::system::SystemParam;
use bevy::input::mouse::AccumulatedMouseScroll;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};

pub(crate) use self::gamepad::forward_gamepads;
use self::keyboard::Keyboard;
use self::pointer::{Aim, Pointers};
use crate::Uis;

/// What the UIs took of this frame's input.
///
/// Consumed presses are also taken out of `ButtonInput<KeyCode>`, `ButtonInput<MouseButton>` and each `Gamepad`, and a
/// consumed turn out of `AccumulatedMouseScroll`, so systems that read those need no check. Raw messages are left alone.
#[derive(Resource, Debug, Default)]
#[non_exhaustive]
pub struct Consumed {
    /// The mouse is over a UI, or pressing one.
    pub has_mouse: bool,
    /// A text field has the focus, or a modal widget is shown.
    pub holds_keys: bool,
    /// The keys whose presses a UI consumed.
    pub keys: Vec<KeyCode>,
    /// The mouse buttons whose presses a UI consumed.
    pub buttons: Vec<MouseButton>,
    /// The ids of the touches whose starts a UI consumed.
    pub touches: Vec<u64>,
}

#[derive(SystemParam)]
pub(crate) struct GamesInput<'w> {
    consumed: ResMut<'w, Consumed>,
    keys: ResMut<'w, ButtonInput<KeyCode>>,
    buttons: ResMut<'w, ButtonInput<MouseButton>>,
    scroll: ResMut<'w, AccumulatedMouseScroll>,
}

pub(crate) fn forward(
    mut uis: NonSendMut<Uis>,
    mut events: MessageReader<WindowEvent>,
    primary: Single<Entity, With<PrimaryWindow>>,
    aim: Aim,
    mut game: GamesInput,
    mut pointers: Local<Pointers>,
    mut keyboard: Local<Keyboard>,
) {
    let (uis, consumed, screen) = (&mut *uis, &mut *game.consumed, aim.screen());
    *consumed = Consumed { has_mouse: consumed.has_mouse, ..default() };
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) if moved.window == *primary => {
                consumed.has_mouse = pointers.move_mouse(uis, &aim, moved.position);
            }
            WindowEvent::CursorLeft(left) if left.window == *primary => {
                uis.all.values_mut().for_each(|hosted| hosted.ui.pointer_leave());
                consumed.has_mouse = false;
            }
            WindowEvent::MouseButtonInput(input) if input.window == *primary => {
                let is_down = input.state.is_pressed();
                if pointers.button(uis, &aim, input.button, is_down) && is_down {
                    consumed.buttons.push(input.button);
                }
            }
            WindowEvent::MouseWheel(wheel) if wheel.window == *primary && pointers.wheel(uis, wheel) => {
                game.scroll.delta = Vec2::ZERO
            }
            WindowEvent::TouchInput(touch) if touch.window == *primary && pointers.touch(uis, &aim, touch) => {
                consumed.touches.push(touch.id)
            }
            WindowEvent::KeyboardInput(input) if input.window == *primary => {
                let modifiers = keyboard.hold(input);
                uis.all.values_mut().for_each(|hosted| hosted.ui.set_modifiers(modifiers));
                if uis.with_keys(screen).is_some_and(|ui| keyboard.give(ui, input)) && input.state.is_pressed() {
                    consumed.keys.push(input.key_code);
                }
            }
            WindowEvent::Ime(ime) => _ = uis.with_keys(screen).map(|ui| keyboard::compose(ui, ime)),
            WindowEvent::WindowFocused(focus) if focus.window == *primary && !focus.focused => {
                *keyboard = default();
                pointers.forget_presses();
                uis.all.values_mut().for_each(|hosted| hosted.ui.window_blurred());
            }
            _ => {}
        }
    }
    consumed.holds_keys = uis.with_keys(screen).is_some_and(|ui| ui.holds_keys());
    consumed.keys.iter().for_each(|key| game.keys.reset(*key));
    consumed.buttons.iter().for_each(|button| game.buttons.reset(*button));
}
