//! Play mode: a runtime of its own, with scripts, which gets the canvas's input.

use std::cell::RefCell;
use std::rc::Rc;

use maodian::{Clipboard, Input, Key, Modifiers, Vec2};

use super::widgets::Widgets;
use crate::context::Context;
use crate::context::command::Command;
use crate::context::handles::Handles;
use crate::model::changes::Changes;
use crate::model::fault::{Result, one_line};
use crate::model::preview::show_alone;
use crate::model::request::{LogKind, Request};
use crate::model::stage::set_screen;
use crate::model::{display, sample_data};

/// What the game printed since the last frame.
#[derive(Default)]
struct Printed(Rc<RefCell<Vec<String>>>);

pub(super) fn install(context: &mut Context) -> Result {
    context.on_input(Widgets::of(context).playfield, forward);
    context.on(Widgets::of(context).playfield, "leave", |context, _| {
        if let Some(game) = &mut context.stage.game {
            game.pointer_leave();
        }
        Ok(())
    })?;
    context.watch(Changes::MODE, |context, _| context.show("canvas.playing", context.stage.is_playing()));
    let toggle = |context: &mut Context| {
        if context.stage.is_playing() {
            stop_playing(context);
            Ok(())
        } else {
            start(context)
        }
    };
    let play = Command::new("play", toggle).keys(&["f5"]).while_typing().checked(|context| context.stage.is_playing());
    context.add_commands("view", [play.when(|context| !context.tab.path.is_empty())])
}

fn start(context: &mut Context) -> Result {
    context.cancel_gestures();
    context.request(Request::ClearLog)?;
    context.show_panel("console")?;
    let mut game = context.options.new_ui();
    let printed = context.state::<Printed>().0.clone();
    maodian::lua::set_print(&mut game, move |line| printed.borrow_mut().push(line.to_owned()));
    context.model();
    game.load_project(context.files())?;
    // Scripts that run at the start must see the screen that they will have.
    set_screen(&mut game, context.stage.screen(), context.stage.insets(), context.tab.camera.zoom * context.ui.scale());
    game.set_language(context.stage.view.ui.language());
    sample_data::sample(&mut game, &context.tab.path);
    let host = context.tab.edited_component.as_ref().and_then(|inside| inside.host.as_ref());
    game.open(host.map_or(&context.tab.path, |(path, _)| path))?;
    // A component that has no instance to be played in is played alone.
    let component = context.tab.edited_component.as_ref().filter(|_| host.is_none());
    if let Some(name) = component.and_then(|inside| context.document().get(inside.component, "name")) {
        show_alone(&mut game, name);
    }
    context.stage.game = Some(game);
    context.changed(Changes::MODE);
    context.show("canvas.playing", true)?;
    context.put(Widgets::of(context).playfield, "visible", true)?;
    context.ui.focus(Widgets::of(context).playfield);
    Ok(())
}

fn forward(context: &mut Context, input: &Input) -> Result {
    let pan = context.tab.camera.pan;
    let scale = context.ui.scale();
    let held = context.ui.modifiers();
    let Some(game) = &mut context.stage.game else { return Ok(()) };
    let pixel = |local: Vec2| (local - pan) * scale;
    game.set_modifiers(held);
    match input {
        Input::Down(at) => _ = game.pointer_down(at.pointer, pixel(at.local), at.button),
        Input::Move(at) => _ = game.pointer_move(at.pointer, pixel(at.local)),
        Input::Up(at) => _ = game.pointer_up(at.pointer, pixel(at.local), at.button),
        Input::Cancel(pointer) => game.pointer_cancel(*pointer),
        Input::Wheel(wheel, _) => _ = game.wheel(*wheel),
        Input::Text(text) => _ = game.type_text(text),
        Input::Ime(ime) => _ = game.ime(ime.clone()),
        Input::Pad(action) => _ = game.pad(*action),
        Input::Key(key, modifiers) => {
            let is_chord = modifiers.intersects(Modifiers::CTRL | Modifiers::META);
            if is_chord && *key == Key::Char('v') {
                copy_clipboard(context.ui.clipboard(), game.clipboard());
            }
            game.set_modifiers(*modifiers);
            game.key_down(*key);
            game.key_up(*key);
            if is_chord && matches!(key, Key::Char('c' | 'x')) {
                copy_clipboard(game.clipboard(), context.ui.clipboard());
            }
        }
        _ => {}
    }
    Ok(())
}

fn copy_clipboard(from: &mut dyn Clipboard, to: &mut dyn Clipboard) {
    if let Some(text) = from.read() {
        to.write(&text);
    }
}

/// Logs the game's output, and passes its cursor and text input request to the chrome.
pub(super) fn after_frame(context: &mut Context) -> Result {
    let field = Widgets::of(context).playfield;
    let corner = context.tab.camera.pan * context.ui.scale();
    let printed = context.state::<Printed>().0.take();
    let Some(game) = &mut context.stage.game else { return Ok(()) };
    let faults = game.take_diagnostics();
    let messages = game.take_messages();
    let cursor = game.cursor();
    let mut request = game.text_request();
    if let Some(request) = &mut request {
        request.caret = request.caret.offset(corner);
    }
    context.ui.set_text_request(field, request);
    context.ui.put(field, "cursor", cursor.unwrap_or_default().name());
    for line in &printed {
        context.request(Request::Log(LogKind::Plain, line))?;
    }
    for message in messages {
        let text = format!("{} {}", message.name, display::describe(&message.value));
        context.request(Request::Log(LogKind::Sent, &text))?;
    }
    faults.iter().try_for_each(|fault| {
        let place = fault.place().map(|place| format!("{place}: ")).unwrap_or_default();
        let kind = if fault.is_error() { LogKind::Error } else { LogKind::Warning };
        context.request(Request::Log(kind, &(place + &one_line(fault))))
    })
}

pub(crate) fn stop_playing(context: &mut Context) {
    if context.stage.game.take().is_some() {
        context.ui.put(Widgets::of(context).playfield, "visible", false);
        context.changed(Changes::MODE);
    }
}
