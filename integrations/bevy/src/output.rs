//! From the UIs to the window: the input method, the mouse pointer's shape and the clipboard.

use bevy::prelude::*;
use bevy::window::{CursorIcon, PrimaryWindow, SystemCursorIcon};
use maodian::{Cursor, TextPurpose, Ui};

use crate::{Screen, Uis};

/// It changes the window only when a UI's wish does, so the game may have text fields and cursors of its own.
pub(crate) fn tell_window(
    mut commands: Commands,
    mut uis: NonSendMut<Uis>,
    primary: Single<(Entity, &mut Window), With<PrimaryWindow>>,
    screens: Query<Entity, With<Screen>>,
    mut told: Local<(Option<Cursor>, Option<maodian::Rect>)>,
) {
    let (entity, mut window) = primary.into_inner();
    let cursor = uis.all.values().find_map(|hosted| hosted.ui.cursor());
    if std::mem::replace(&mut told.0, cursor) != cursor {
        commands.entity(entity).insert(CursorIcon::System(cursor.map_or(SystemCursorIcon::Default, icon)));
    }

    let screen = screens.iter().next();
    let request = uis.with_keys(screen).and_then(|ui| ui.text_request());
    let caret = request.filter(|request| request.purpose != TextPurpose::Password).map(|request| request.caret);
    if std::mem::replace(&mut told.1, caret) != caret {
        window.ime_enabled = caret.is_some();
        let is_on_surface = uis.pressed.is_some_and(|pressed| !screens.contains(pressed));
        let on_screen = caret.map(|caret| Vec2::new(caret.origin.x, caret.end().y) / window.scale_factor());
        // On a surface, the candidates open where the player clicked.
        window.ime_position = window.cursor_position().filter(|_| is_on_surface).or(on_screen).unwrap_or_default();
    }
}

fn icon(cursor: Cursor) -> SystemCursorIcon {
    match cursor {
        Cursor::Hand => SystemCursorIcon::Pointer,
        Cursor::Text => SystemCursorIcon::Text,
        Cursor::Move => SystemCursorIcon::Move,
        Cursor::Grab => SystemCursorIcon::Grab,
        Cursor::Grabbing => SystemCursorIcon::Grabbing,
        Cursor::Crosshair => SystemCursorIcon::Crosshair,
        Cursor::NotAllowed => SystemCursorIcon::NotAllowed,
        Cursor::Wait => SystemCursorIcon::Wait,
        Cursor::Help => SystemCursorIcon::Help,
        Cursor::ResizeHorizontal => SystemCursorIcon::EwResize,
        Cursor::ResizeVertical => SystemCursorIcon::NsResize,
        Cursor::ResizeFalling => SystemCursorIcon::NwseResize,
        Cursor::ResizeRising => SystemCursorIcon::NeswResize,
        _ => SystemCursorIcon::Default,
    }
}

#[cfg(any(target_os = "android", target_os = "ios", target_family = "wasm"))]
pub(crate) fn connect_clipboard(_: &mut Ui) {}

#[cfg(not(any(target_os = "android", target_os = "ios", target_family = "wasm")))]
pub(crate) fn connect_clipboard(ui: &mut Ui) {
    struct System(arboard::Clipboard);

    impl maodian::Clipboard for System {
        fn read(&mut self) -> Option<String> {
            self.0.get_text().ok()
        }

        fn write(&mut self, text: &str) {
            _ = self.0.set_text(text);
        }
    }

    if let Ok(clipboard) = arboard::Clipboard::new() {
        ui.set_clipboard(System(clipboard));
    }
}
