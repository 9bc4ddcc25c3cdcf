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
        same(ui.find('pane_left').rect.width, 296) same(ui.find('area_bottom').value, 'data')";
    play(desk.open(), "recovery", check);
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
    let names = |text: &'static str| text.lines().filter_map(|line| line.split_once(" = ")).map(|(name, _)| name);
    assert!(
        names(include_str!("../../chrome/languages/en.ftl"))
            .eq(names(include_str!("../../chrome/languages/zh-CN.ftl")))
    );
    assert_eq!(editor.ui.check_project().to_string(), "");
}
