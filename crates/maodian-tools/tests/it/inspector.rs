use maodian_core::{BatchBreak, Modifiers, Pass, Ui, Value};
use maodian_testing::Harness;
use maodian_tools::{add_inspector, inspector_ui};

use crate::{assert_has, new_ui};

const GAME: &str = r#"
<Style name="big" font-size="20"/>
<Label id="gold" pos="10 10" text="Gold: {gold or 0}"/>
<Dialog id="bag" title="Bag" pos="100 100" size="300 200">
  <Label id="hint" pos="20 10" text="Name"/>
  <Button id="ok" style="big" left="20" top="hint.bottom+8" size="100 40" text="OK" on-click="ui.send('ok')"/>
  <Edit id="name" pos="20 100" width="200" password="true" text="secret"/>
</Dialog>
<Label id="behind" pos="360 160" text="x"/>"#;

fn game() -> Harness {
    let mut test = Harness::new(new_ui());
    test.open(GAME);
    add_inspector(&mut test.ui);
    assert!(test.key("f12"));
    test
}

fn panel(test: &mut Harness) -> &mut Ui {
    inspector_ui(&mut test.ui).expect("it is open")
}

fn text(test: &mut Harness, id: &str) -> String {
    let panel = panel(test);
    panel.value(panel.find(id).expect("a widget of the panel"), "text").expect("its text").to_string()
}

/// Clicks as a player does, through the game's UI.
fn click(test: &mut Harness, id: &str) {
    let panel = panel(test);
    let at = panel.rect(panel.find(id).expect("a widget of the panel")).expect("its rectangle").center();
    assert!(test.click_at(at));
}

fn show_tab(test: &mut Harness, tab: &str, rows: &str) -> Vec<Value> {
    panel(test).set_data("tab", tab).expect("the tab is set");
    test.wait(0.3);
    panel(test).data(rows).as_list().expect("rows").to_vec()
}

fn row<'a>(rows: &'a [Value], name: &str) -> &'a Value {
    rows.iter().find(|row| row.field("name").as_str() == Some(name)).unwrap_or_else(|| panic!("no {name} in {rows:?}"))
}

#[test]
fn picking_shows_a_widget_and_does_not_click_it() {
    let mut test = game();
    click(&mut test, "pick");
    let at = test.middle("ok");
    test.click_at(at);
    assert!(test.sent().is_empty());
    assert_eq!([text(&mut test, "title"), text(&mut test, "source")], ["Button ok", "main.xml:6"]);
    assert_has(&text(&mut test, "rect"), "100 × 40 at 120, ");
    let rows = show_tab(&mut test, "widgets", "chosen.rows");
    assert_eq!(
        (rows.iter().position(|it| it == row(&rows, "top")) < Some(4), row(&rows, "top").field("value")),
        (true, &"hint.bottom+8".into())
    );
    assert_eq!(
        [row(&rows, "font-size").field("origin"), row(&rows, "radius").field("origin")],
        [&"style big".into(), &"theme".into()]
    );
    test.click_at(at);
    assert_eq!(test.sent().len(), 1);

    test.ui.reload().unwrap();
    test.wait(0.3);
    assert_eq!(text(&mut test, "title"), "Button ok");
}

#[test]
fn what_takes_no_pointer_can_be_picked_unless_it_is_covered() {
    let mut test = game();
    for (id, title) in [("gold", "Label gold"), ("hint", "Label hint"), ("behind", "Dialog bag"), ("name", "Edit name")]
    {
        let at = test.middle(id);
        test.ui.set_modifiers(Modifiers::CTRL | Modifiers::SHIFT);
        test.click_at(at);
        assert_eq!(text(&mut test, "title"), title);
    }
    assert!(!panel(&mut test).data("chosen").to_string().contains("secret"));
}

#[test]
fn the_console_runs_lua_on_the_chosen_widget_and_keeps_keys_from_the_game() {
    let mut test = game();
    test.click("name");
    click(&mut test, "pick");
    let at = test.middle("hint");
    test.click_at(at);
    click(&mut test, "console");
    assert!(test.ui.holds_keys() && test.ui.text_request().is_some_and(|request| request.caret.origin.x > 900.0));
    for line in ["self.text = self.text .. '[b]' print(self.text)", "6 * 7", "nothing()"] {
        test.type_text(line);
        test.key("enter");
    }
    for part in ["Name[b]\n", "\n42\n", "attempt to call a nil value"] {
        assert_has(&text(&mut test, "log"), part);
    }
    for key in ["up", "up", "up", "up", "enter"] {
        test.key(key);
    }
    assert_eq!([test.text("hint"), test.text("name")], ["Name[b][b]", "secret"]);
    assert_eq!(test.ui.focused(), Some(test.find("name")));
}

#[test]
fn it_changes_no_counter_lets_the_game_sleep_and_leaves_nothing_behind() {
    let mut plain = Harness::new(new_ui());
    plain.open(GAME);
    let mut test = game();
    for each in [&mut plain, &mut test] {
        each.wait(1.0);
        each.ui.set_data("gold", 7).unwrap();
    }
    assert_eq!(test.frame(), plain.frame());
    assert_ne!(test.pixel(1200, 400), plain.pixel(1200, 400));
    let updates = std::iter::from_fn(|| test.ui.sleep_time().map(|seconds| _ = test.ui.update(seconds)));
    assert!(updates.take(10).count() < 10);

    click(&mut test, "close");
    plain.frame();
    assert!(inspector_ui(&mut test.ui).is_none() && test.ui.profile().is_none());
    assert!(test.render() == plain.render());
    assert_eq!(test.ui.frame().texture_bytes(), plain.ui.frame().texture_bytes());
}

#[test]
fn it_shows_figures_batches_the_atlas_and_repaints() {
    let mut test = game();
    test.ui.set_data("gold", 7).unwrap();
    let figures = show_tab(&mut test, "frame", "figures");
    assert_eq!(row(&figures, "painted").field("last"), &"1".into());
    assert_eq!(
        show_tab(&mut test, "batches", "batches")[1].field("reason"),
        &"Dialog bag has a buffer of its own".into()
    );
    assert_eq!(show_tab(&mut test, "atlas", "textures").len(), 1);
    let page = test.ui.frame().draws()[0].texture;
    assert!(test.ui.frame().draws()[test.stats().draw_calls..].iter().any(|draw| draw.texture == page));

    click(&mut test, "flash");
    test.ui.set_data("gold", 8).unwrap();
    assert_eq!(test.pixel(10, 10), [255, 64, 160, 255]);
    test.wait(1.0);
    assert_eq!(test.pixel(10, 10)[3], 0);
}

#[test]
fn a_profile_gives_each_tick_of_the_clock_to_one_pass() {
    let mut test = Harness::new(new_ui());
    test.open(GAME);
    let now = std::rc::Rc::new(std::cell::Cell::new(0));
    let clock = now.clone();
    let spender = now;
    test.ui.register_function("spend", move |_, _| Ok(spender.replace(spender.get() + 5).into()));
    test.ui.start_profiling(move || std::time::Duration::from_secs(clock.get() as u64));
    maodian_lua::eval(
        &mut test.ui,
        "host.spend() ui.after(0, function() host.spend() ui.data.gold = 1 return ui.find('gold').rect end)",
    )
    .unwrap();
    test.frame();
    let profile = test.ui.profile().unwrap();
    assert_eq!(
        profile
            .times()
            .filter(|(_, time)| !time.is_zero())
            .map(|(pass, time)| (pass, time.as_secs()))
            .collect::<Vec<_>>(),
        [(Pass::Timers, 5)]
    );
    assert_eq!(profile.repainted(), [test.find("gold")]);
}

#[test]
fn a_batch_says_why_it_broke() {
    let mut test = Harness::new(new_ui());
    test.ui.set_host_texture("map", 9, [8, 8]);
    test.open(r#"<Label text="a"/><Image id="map" src="host:map" pos="30 40"/><Dialog id="bag" size="90 90" clip="false"/><Label layer="tooltip" text="b"/>"#);
    let batches = test.ui.batches();
    let reasons = [
        BatchBreak::First,
        BatchBreak::Texture,
        BatchBreak::OwnBuffer(test.find("bag")),
        BatchBreak::Layer(maodian_core::Layer::Tooltip),
    ];
    assert_eq!(batches.iter().map(|batch| batch.reason).collect::<Vec<_>>(), reasons);
    assert_eq!((batches[1].first, batches[1].bounds.edges()), (Some(test.find("map")), [30.0, 40.0, 38.0, 48.0]));
}
