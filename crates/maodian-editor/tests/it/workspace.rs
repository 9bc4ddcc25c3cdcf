//! Where the panels are, from one run to the next.

use crate::{Desk, play};

const FLOAT: &str = "click('tab_assets') editor.run('float-panel')
    local box = ui.find('float_group1').rect
    by(30, 10, box.x + 200, box.y + 16) click('close_right') play.wait(1.1)
    editor.write('place.txt', tostring(box.x + 30))";

#[test]
fn the_arrangement_is_remembered_and_a_damaged_one_is_replaced() {
    let desk = Desk::new(&[("main.xml", b"<Layout/>")]);
    drop(play(desk.open(), "arrange", FLOAT));
    let check =
        "same(ui.find('float_group1').rect.x, tonumber(editor.read('place.txt'))) same(ui.find('pane_right'), nil)";
    drop(play(desk.open(), "arranged", check));

    let file = desk.0.path().join("state/editor.ini");
    let settings = std::fs::read_to_string(&file).expect("the settings");
    std::fs::write(&file, settings.replace("\"Canvas\"", "{\"Group\":\"left\"}")).expect("a writable folder");
    play(desk.open(), "damaged", "same(ui.find('float_group1'), nil) same(ui.find('pane_right').rect.width, 300)");
}
