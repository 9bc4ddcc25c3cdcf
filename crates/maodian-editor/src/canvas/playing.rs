//! Play mode: a runtime of its own, with scripts, which gets the canvas's input.

use std::cell::RefCell;
use std::rc::Rc;

use maodian::{Clipboard, Input, Key, Modifiers, Ui, Vec2};

use crate::fault::one_line;
use crate::panels::console::Tone;
use crate::stage::set_screen;
use crate::{Changes, Command, Editor, Result};

/// What the game printed since the last frame.
#[derive(Default)]
struct Printed(Rc<RefCell<Vec<String>>>);

pub(super) fn install(editor: &mut Editor) -> Result {
    editor.on_input(editor.find("playfield")?, forward);
    editor.on(editor.find("playfield")?, "leave", |editor, _| {
        Ok(editor.stage.game.iter_mut().for_each(Ui::pointer_leave))
    })?;
    editor.watch(Changes::MODE, |editor, _| editor.show("canvas.playing", editor.stage.is_playing()));
    let toggle =
        |editor: &mut Editor| if editor.stage.is_playing() { Ok(editor.stop_playing()) } else { start(editor) };
    let play = Command::new("play", toggle).keys(&["f5"]).while_typing().checked(|editor| editor.stage.is_playing());
    editor.add_commands("view", [play.when(|editor| !editor.sheet.path.is_empty())])
}

fn start(editor: &mut Editor) -> Result {
    editor.cancel_gestures();
    editor.clear_console()?;
    editor.show_panel("console")?;
    let (mut game, printed) = (editor.options.new_ui(), editor.state::<Printed>().0.clone());
    maodian::lua::set_print(&mut game, move |line| printed.borrow_mut().push(line.to_owned()));
    editor.model();
    game.load_project(editor.files())?;
    // Scripts that run at the start must see the screen that they will have.
    set_screen(&mut game, editor.stage.screen(), editor.stage.insets(), editor.sheet.camera.zoom * editor.ui.scale());
    game.set_language(editor.stage.view.ui.language());
    crate::studio::sample(&mut game);
    let host = editor.sheet.inside.as_ref().and_then(|inside| inside.host.as_ref());
    game.open(host.map_or(&editor.sheet.path, |(path, _)| path))?;
    editor.stage.game = Some(game);
    editor.changed(Changes::MODE);
    editor.show("canvas.playing", true)?;
    editor.put("playfield", "visible", true)?;
    editor.ui.focus(editor.find("playfield")?);
    Ok(())
}

fn forward(editor: &mut Editor, input: &Input) -> Result {
    let (pan, scale, held) = (editor.sheet.camera.pan, editor.ui.scale(), editor.ui.modifiers());
    let Some(game) = &mut editor.stage.game else { return Ok(()) };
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
                lend(editor.ui.clipboard(), game.clipboard());
            }
            game.set_modifiers(*modifiers);
            game.key_down(*key);
            game.key_up(*key);
            if is_chord && matches!(key, Key::Char('c' | 'x')) {
                lend(game.clipboard(), editor.ui.clipboard());
            }
        }
        _ => {}
    }
    Ok(())
}

fn lend(from: &mut dyn Clipboard, to: &mut dyn Clipboard) {
    from.read().into_iter().for_each(|text| to.write(&text));
}

/// Passes on what the game said, and what it wants of the pointer and the input method.
pub(super) fn after_frame(editor: &mut Editor) -> Result {
    let (field, corner) = (editor.find("playfield")?, editor.sheet.camera.pan * editor.ui.scale());
    let printed = editor.state::<Printed>().0.take();
    let Some(game) = &mut editor.stage.game else { return Ok(()) };
    let (faults, messages, cursor, mut request) =
        (game.take_diagnostics(), game.take_messages(), game.cursor(), game.text_request());
    request.iter_mut().for_each(|request| request.caret = request.caret.offset(corner));
    editor.ui.set_text_request(field, request);
    editor.ui.put(field, "cursor", cursor.unwrap_or_default().name());
    printed.iter().try_for_each(|line| editor.log(Tone::Plain, line))?;
    for message in messages {
        editor.log(Tone::Sent, &format!("{} {}", message.name, crate::panels::console::describe(&message.value)))?;
    }
    faults.iter().try_for_each(|fault| {
        let place = fault.place().map(|place| format!("{place}: ")).unwrap_or_default();
        editor.log(if fault.is_error() { Tone::Error } else { Tone::Warning }, &(place + &one_line(fault)))
    })
}

impl Editor {
    pub(crate) fn stop_playing(&mut self) {
        if self.stage.game.take().is_some() {
            self.ui.find("playfield").into_iter().for_each(|field| self.ui.put(field, "visible", false));
            self.changed(Changes::MODE);
        }
    }
}
