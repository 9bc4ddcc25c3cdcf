//! The scripts of `tests/play`. Each starts in an empty project, and writes the files that it needs.

use crate::{Desk, play, read_script};

fn run(name: &str) -> Desk {
    let desk = Desk::new(&[]);
    play(desk.open(), name, &read_script(name));
    desk
}

macro_rules! scripts {
    ($($name:ident),* $(,)?) => { $(#[test] fn $name() { run(stringify!($name)); })* };
}

scripts![selecting, moving, arranging, anchors, viewing, hierarchy, inspector, playing, shell, files];
scripts![numbers, colors, effects, particles, pen, card];
scripts![components, states, timeline, data, languages, source, styles];
scripts![focus, docking];
scripts![actions, pages, keys];
scripts![fixes, handling, revealing, revealing_rows, grouping, leaving_modes, folding];

#[test]
fn a_login_screen_built_by_pointer_and_keys_runs() {
    let desk = run("login");
    let mut game = maodian::new_ui();
    game.set_system_fonts(false);
    maodian::open_in(&mut game, desk.root()).expect("the saved project");
    let script = "play.click('account') play.type('ada') play.click('ok')
        assert(play.sent()[1].name == 'login' and play.sent()[1].value == 'ada')
        play.resize(800, 600)
        local box = ui.find('login').rect
        assert(box.x + box.width / 2 == 400 and ui.find('account').rect.x == box.x + 24)";
    maodian::lua::play(&mut game, &maodian::markup::Source::new("game", script.into())).expect("the game");
    assert!(!game.take_diagnostics().has_errors());
}
