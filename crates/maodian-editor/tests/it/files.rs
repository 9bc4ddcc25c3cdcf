//! What lasts from one run of the editor to the next.

use crate::{Desk, play};

const LAYOUT: &[u8] = b"<Layout>\n  <Button id=\"a\" pos=\"100 100\" size=\"80 30\"/>\n</Layout>\n";

#[test]
fn unsaved_work_and_the_panels_come_back_after_a_crash() {
    let desk = Desk::new(&[("main.xml", LAYOUT)]);
    drop(play(
        desk.open(),
        "crash",
        "by(40, 0, middle('split_left')) editor.run('show-data') pick('a') play.key('right') play.wait(1.1)",
    ));
    assert_eq!(desk.read("main.xml"), LAYOUT);
    let check = "same(editor.attribute('a', 'pos'), '101 100') has(ui.find('notice').text, 'recovered')
        same(ui.find('pane_left').rect.width, 296) same(ui.find('panel_data').visible, true)";
    play(desk.open(), "recovery", check);
}

#[test]
fn a_second_editor_leaves_the_first_ones_unsaved_work_and_settings_alone() {
    let desk = Desk::new(&[("main.xml", LAYOUT)]);
    let first = desk.open();
    let early = desk.open();
    let first = play(first, "first", "by(40, 0, middle('split_left')) pick('a') play.key('right') play.wait(1.1)");
    let quit = "same(editor.attribute('a', 'pos'), '100 100') editor.run('snap') editor.run('quit') play.frame()
        assert(editor.is_finished())";
    drop(play(desk.open(), "second", quit));
    drop(play(early, "early", quit));
    drop(first);
    let check = "same(editor.attribute('a', 'pos'), '101 100') same(ui.find('pane_left').rect.width, 296)";
    play(desk.open(), "third", check);
}

#[test]
fn no_menu_cuts_its_labels_short_in_either_language() {
    let mut editor = Desk::new(&[("main.xml", LAYOUT)]).open();
    for language in ["language-english", "language-chinese", "language-english"] {
        editor.run(language).expect("the command");
        editor.update(0.0);
        let ui = &mut editor.ui;
        let widgets: Vec<_> = ui.descendants(ui.root()).collect();
        let items: Vec<_> = widgets.into_iter().filter(|it| ui.type_name(*it) == Some("MenuItem")).collect();
        assert!(items.len() > 100);
        let free = ui.create("Label").expect("a label");
        ui.add(ui.root(), free).expect("the root");
        for item in items {
            let menu = ui.parent(item).expect("a menu");
            let label = ui.part(item, "label").expect("a label");
            ui.call(menu, "open", &[]).expect("a menu");
            let text = ui.value(item, "text").expect("a text");
            ui.set(free, "text", text.clone()).expect("a label");
            let [given, needed] = [label, free].map(|widget| ui.rect(widget).expect("a rectangle").size.x);
            assert!(given >= needed, "{text}: {given} < {needed}");
        }
    }
}

#[test]
fn another_encoding_is_kept_until_a_real_save() {
    let gbk =
        b"<?xml version=\"1.0\" encoding=\"GBK\"?>\n<Layout><Button id=\"a\" text=\"\xb5\xc7\xc2\xbc\"/></Layout>";
    let desk = Desk::new(&[("main.xml", gbk)]);
    let editor =
        play(desk.open(), "untouched", "has(ui.find('status_format').text, 'GBK') play.key('ctrl+s') play.frame()");
    assert_eq!(desk.read("main.xml"), gbk);
    let save = "pick('a') play.key('right') play.key('ctrl+s') play.frame()
        has(editor.read('main.xml'), '登录') has(ui.find('notice').text, 'UTF-8')";
    play(editor, "converted", save);
}

#[test]
fn every_command_has_a_title_and_both_languages_have_every_message() {
    let mut editor = Desk::new(&[]).start();
    for name in editor.command_names() {
        assert!(!editor.text(&format!("cmd-{name}")).starts_with("cmd-"), "{name}");
    }
    let languages = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("chrome/languages");
    for file in std::fs::read_dir(languages.join("en")).expect("the English messages") {
        let file = file.expect("a message file").file_name();
        let names = |language: &str| -> Vec<String> {
            let text = std::fs::read_to_string(languages.join(language).join(&file)).expect("the same file in each");
            text.lines().filter_map(|line| line.split_once(" = ")).map(|(name, _)| name.to_owned()).collect()
        };
        assert_eq!(names("en"), names("zh-CN"), "{file:?}");
    }
    assert_eq!(editor.ui.check_project().to_string(), "");
}
