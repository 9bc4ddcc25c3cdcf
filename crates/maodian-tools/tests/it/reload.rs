use std::cell::Cell;
use std::rc::Rc;
use std::sync::{Arc, mpsc};
use std::task::Wake;

use maodian_core::Value;
use maodian_testing::Harness;

use crate::{PATIENCE, Project, assert_has, frames_until, memory, new_ui};

const MAIN: &str = r#"<Layout>
  <Label id="gold" text="Gold: {gold}"/>
  <Button id="earn" pos="0 30" text="Earn" on-click="earn()"/>
  <Button id="open" pos="0 80" text="Bag" on-click="ui.open('bag.xml')"/>
  <ScrollView id="view" pos="0 200" size="100 100"><Panel size="80 900"/></ScrollView>
  <List id="list" pos="0 400" size="100 100" count="500"><Label text="{index}" height="20"/></List>
  <Script src="main.lua"/>
</Layout>"#;
const SCRIPT: &str = "ui.data.gold = 0
function earn() ui.data.gold = ui.data.gold + require('rates').step end
ui.on('ping', function() end)
ui.screen:on('key', function() end)
ui.every(1, function() end)";
const BAG: &str = r#"<Layout><Dialog id="bag" title="背包" pos="400 100" size="300 200"><Edit id="name" width="200"/></Dialog></Layout>"#;
const FILES: [(&str, &str); 4] =
    [("main.xml", MAIN), ("main.lua", SCRIPT), ("rates.lua", "return {step = 1}"), ("bag.xml", BAG)];

fn watched(project: &Project) -> (Harness, Rc<Cell<u32>>) {
    let mut test = project.open();
    let reloads = Rc::new(Cell::new(0));
    let counter = reloads.clone();
    maodian_tools::hot_reload_with(&mut test.ui, move |_| counter.set(counter.get() + 1)).unwrap();
    (test, reloads)
}

#[test]
fn a_save_shows_and_keeps_what_the_player_did() {
    let project = Project::new(&FILES);
    let (mut test, reloads) = watched(&project);
    test.click("earn");
    test.click("open");
    test.drag([500.0, 115.0], [560.0, 155.0]);
    test.set("view", "scroll-y", 120);
    test.set("list", "scroll-y", 3000);
    test.click("bag:name");
    test.type_text("李白 x");
    test.key("left");
    assert_eq!(test.rect("bag:bag"), [460.0, 140.0, 300.0, 200.0]);

    project.save("rates.lua", "return {step = 100}");
    project.save("main.xml", &MAIN.replace("Gold", "Coins"));
    frames_until(&mut test, |test| test.text("gold") == "Coins: 1");
    assert!(reloads.get() > 0);
    assert_eq!(test.rect("bag:bag"), [460.0, 140.0, 300.0, 200.0]);
    assert_eq!([test.number("view", "scroll-y"), test.number("list", "scroll-y")], [120.0, 3000.0]);
    test.type_text("y");
    assert_eq!(test.text("bag:name"), "李白 yx");
    test.click("earn");
    assert_eq!((test.text("gold").as_str(), test.ui.post("ping", Value::Nil)), ("Coins: 101", 1));
}

#[test]
fn a_broken_script_leaves_the_old_one_running_until_it_is_mended() {
    let project = Project::new(&FILES);
    let (mut test, reloads) = watched(&project);
    test.allow_diagnostics();
    for (clicks, (broken, words)) in
        (1..).zip([("\nlocal = 1", "main.lua:2"), ("ui.data.gold = 77 error('boom')", "boom")])
    {
        project.save("main.lua", broken);
        frames_until(&mut test, |test| {
            test.ui.find("reload_error").is_some() && test.text("reload_error").contains(words)
        });
        assert_has(&test.diagnostics().to_string(), words);
        test.click("earn");
        assert_eq!((test.ui.data("gold"), reloads.get()), (Value::from(clicks), 0));
    }
    project.save("main.lua", SCRIPT);
    frames_until(&mut test, |test| test.ui.find("reload_error").is_none());
    assert_eq!((test.text("gold").as_str(), reloads.get()), ("Gold: 2", 1));
}

#[test]
fn a_file_that_was_missing_wakes_a_sleeping_game_when_it_comes() {
    struct Bell(mpsc::Sender<()>);
    impl Wake for Bell {
        fn wake(self: Arc<Self>) {
            _ = self.0.send(());
        }
    }
    let project = Project::new(&[("main.xml", r#"<Layout><Label id="a" text="@hi"/></Layout>"#)]);
    let mut ui = new_ui();
    ui.open_project(maodian_vfs::Folder::new(project.0.path()).into(), None).unwrap();
    maodian_tools::hot_reload(&mut ui).unwrap();
    ui.update(0.0);
    assert!(ui.sleep_time().is_some(), "with no waker it has to poll");
    let (bell, rung) = mpsc::channel();
    ui.set_waker(Arc::new(Bell(bell)).into());
    ui.update(0.0);
    assert_eq!(ui.sleep_time(), None);

    project.save("languages/en.ftl", "hi = Hello");
    rung.recv_timeout(PATIENCE).unwrap();
    ui.update(0.0);
    assert_eq!(ui.value(ui.find("a").unwrap(), "text").unwrap(), "Hello".into());
}

#[test]
fn a_thousand_reloads_leak_nothing() {
    let project = Project::new(&FILES);
    let mut test = project.open();
    test.click("open");
    test.click("bag:name");
    test.type_text("abc");
    let mut held_after = |reloads: u32| {
        for round in 0..reloads {
            let is_broken = round % 10 == 3;
            project.save("main.lua", &format!("{SCRIPT}{}", if is_broken { " error('boom')" } else { "" }));
            assert_eq!(test.ui.reload().is_err(), is_broken);
            test.frame();
        }
        maodian_lua::eval(&mut test.ui, "collectgarbage() collectgarbage()").unwrap();
        (memory::held(), test.stats().widgets, test.stats().texture_bytes)
    };
    let early = held_after(100);
    let late = held_after(900);
    assert_eq!((early.1, early.2), (late.1, late.2));
    assert!(late.0 - early.0 < 16_384, "900 reloads kept {} bytes", late.0 - early.0);
    assert_eq!(test.text("bag:name"), "abc");
}

#[test]
fn the_showcase_stays_as_it_was_in_the_middle_of_a_game() {
    let mut test = Harness::new(new_ui());
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../maodian-cli/showcase");
    test.ui.open_project(maodian_vfs::Folder::new(folder).into(), None).unwrap();
    let script = "play.click 'guided' play.click 'enter' play.key 'o'";
    maodian_lua::play(&mut test.ui, &maodian_markup::Source::new("play.lua", script.into())).unwrap();
    let outline = |test: &mut Harness| {
        test.wait(0.3);
        let shown = test.ui.descendants(test.ui.root()).filter(|widget| test.ui.is_shown(*widget));
        shown.filter_map(|widget| test.ui.full_id(widget, test.ui.host_scope())).collect::<Vec<_>>()
    };
    let before = outline(&mut test);
    test.ui.reload().unwrap();
    let after = outline(&mut test);
    assert_eq!(after, before);
    test.key("b");
    assert_eq!(test.ui.data("open.bag"), true.into());
    test.ui.post("leave", Value::Nil);
    assert_eq!(test.ui.layouts().map(|layout| layout.name()).collect::<Vec<_>>(), ["main", "login"]);
}

#[test]
fn a_later_layout_sees_the_kept_data_and_an_edited_first_value_wins() {
    let main = |level: u32| {
        format!("ui.data.hero = {{ gold = 0, level = {level} }} ui.data.step = 0 ui.open 'hud.xml' ui.data.step = 1")
    };
    let project = Project::new(&[
        ("main.xml", r#"<Layout><Script src="main.lua"/></Layout>"#),
        ("hud.xml", r#"<Layout><Label id="seen"/><Script>ui.find("seen").text = ui.data.hero.gold</Script></Layout>"#),
        ("main.lua", &main(1)),
    ]);
    let mut test = project.open();
    for (level, expected) in [(1, 9), (2, 2), (2, 9)] {
        maodian_lua::eval(&mut test.ui, "ui.data.hero = { gold = 50, level = 9 } ui.data.step = 7").unwrap();
        project.save("main.lua", &main(level));
        test.ui.reload().unwrap();
        assert_eq!(
            (test.text("seen").as_str(), test.ui.data("hero.level"), test.ui.data("step")),
            ("50", expected.into(), 7.into())
        );
    }
}
