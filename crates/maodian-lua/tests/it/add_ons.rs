//! Each way out of an add-on's sandbox is tried, and what is allowed works.

use maodian_core::{Function, PadAction, Value};
use maodian_testing::Harness;

use crate::{Scripted, assert_has, harness};

const GAME: &str = r#"
    <Import src="parts.xml"/>
    <Style name="secret" tooltip="{account.token}"/>
    <Panel id="login" size="400 300">
      <Edit id="name" size="200 30" tab-index="1"/>
      <Edit id="password" password="true" text="hunter2" pos="0 40" size="200 30" tab-index="2"/>
      <Button id="buy" pos="0 80" size="100 30" on-click="ui.send 'bought'"/>
      <Panel id="gem" pos="0 120" size="40 40" draggable="true" drag-data="gem"/>
      <Panel id="slot" pos="60 120" size="40 40" accepts="any" on-drop="ui.send 'dropped'"/>
      <Timeline name="shake"><Track property="opacity" to="0" duration="1s"/></Timeline>
    </Panel>
    <Script>
      ui.data.account = { token = "hunter2" }
      ui.shared("lib.wallet").pin = "hunter2"
      ui.define_tag("token", function() return "hunter2" end)
      ui.on("buy", function() ui.send "bought" end)
      for _, name in ipairs { "click", "key", "submit", "drag-end" } do
        ui.screen:on(name, function(_, event) ui.send(name, event.key) end)
      end
    </Script>"#;

const OPTIONS: &str = r#"{ sandbox = {
    data = "addons.meter", host = { "dps" }, hear = { "hit", "run" }, send = { "report" }, files = { "art" },
} }"#;

/// A game with secrets, and the source of an add-on that runs the code that is posted to it as `run`.
fn game_with_files(body: &str) -> Harness {
    let mut test = harness();
    test.file("lib/wallet.lua", "return {}").file("addons/meter/own.lua", "return { is_own = true }");
    test.file("parts.xml", r#"<Layout><Component name="Pay"><Button on-click="host.pay()"/></Component></Layout>"#);
    for path in ["secret.png", "art/icon.png", "addons/meter/bar.png"] {
        test.image(path, [4, 4], |_, _| [255; 4]);
    }
    test.ui.register_function("pay", |ui, _| {
        ui.send("paid", ());
        Ok(().into())
    });
    test.ui.register_function("dps", |ui, _| Ok(Value::map([("dps", Value::Int(7)), ("by", ui.find("buy").into())])));
    test.open(GAME);
    test.file(
        "addons/meter/main.xml",
        format!(
            r#"<Layout><Panel id="mine" pos="600 0" size="300 300">
                 <Button id="own" size="100 30"/><Edit id="note" pos="0 40" size="200 30" tab-index="1"/>
               </Panel>{body}
               <Script>
                 ui.on("run", function(code) ui.data.result = table.pack(pcall(assert(load(code)))) end)
               </Script></Layout>"#
        ),
    );
    test
}

fn open_add_on() -> String {
    format!("ui.open('addons/meter/main.xml', {{ field = ui.find 'password', pay = host.pay, size = 3 }}, {OPTIONS})")
}

fn game_with(body: &str) -> Harness {
    let mut test = game_with_files(body);
    test.lua(&open_add_on());
    test.frame();
    test
}

/// Runs code as the add-on, and gives its result or its error.
fn attempt(test: &mut Harness, code: &str) -> Result<Value, String> {
    assert_eq!(test.ui.post("run", code), 1);
    let result = test.ui.data("addons.meter.result[2]");
    if test.ui.data("addons.meter.result[1]").is_truthy() { Ok(result) } else { Err(result.to_string()) }
}

#[track_caller]
fn run(test: &mut Harness, code: &str) -> Value {
    attempt(test, code).unwrap()
}

#[track_caller]
fn assert_refused(test: &mut Harness, code: &str) {
    assert_has(&attempt(test, code).expect_err(code), "the add-on `addons/meter/main.xml` may not");
}

fn sent(test: &mut Harness) -> Vec<String> {
    test.frame();
    test.sent().iter().map(|message| message.name.to_string()).collect()
}

#[test]
fn it_has_its_own_widgets_files_data_messages_and_listed_functions() {
    let mut test = game_with(r#"<Label id="total" text="{total}"/><Image src="bar.png"/><Image src="/art/icon.png"/>"#);
    run(&mut test, "ui.on('hit', function(amount) ui.data.total = amount + host.dps().dps + ui.args.size end)");
    test.ui.post("hit", 10);
    assert_eq!((test.text("total"), test.ui.data("addons.meter.total")), ("20".into(), 20.into()));

    run(&mut test, "assert(require('addons.meter.own').is_own and ui.shared('addons.meter.own').is_own)");
    run(
        &mut test,
        "ui.screen:add(ui.create('Button', { id = 'new', side = 'center', on_click = function() ui.send 'report' end }))",
    );
    test.click("new");
    assert_eq!(sent(&mut test), ["report"]);
    run(&mut test, "ui.data.f = print assert(ui.data.f == print) ui.data = { total = 1 }");
    assert_eq!((test.text("total"), test.ui.data("account.token")), ("1".into(), "hunter2".into()));
}

#[test]
fn no_lookup_gives_it_a_widget_of_the_game() {
    let mut test = game_with("");
    let made_by_game = test.ui.create("Panel").unwrap();
    test.ui.set(made_by_game, "id", "native").unwrap();
    test.ui.add(test.find("mine"), made_by_game).unwrap();
    test.ui.set_data("addons.meter.left_here", test.find("buy")).unwrap();
    test.ui.set_data("addons.meter.pay", Function::new(|_, _| Ok(Value::Nil))).unwrap();
    test.click("password");
    for route in [
        "ui.find 'password'",
        "ui.find 'native'",
        "ui.find('mine'):find 'native'",
        "ui.find('note').next_sibling",
        "ui.find('mine').children[3]",
        "ui.screen:find 'password'",
        "ui.screen.parent",
        "ui.screen.previous_sibling",
        "ui.find('mine').parent.parent",
        "ui.focused",
        "ui.hovered",
        "ui.widget_at(50, 50)",
        "ui.args.field",
        "ui.args.pay",
        "ui.data.left_here",
        "ui.data.pay",
        "ui.copy(ui.data).left_here",
        "host.dps().by",
        "host.pay",
    ] {
        assert_eq!(run(&mut test, &format!("return ({route}) == nil")), true.into(), "{route}");
    }
    assert_eq!(run(&mut test, "return ui.find 'main:password' == nil and ui.find 'main.xml:buy' == nil"), true.into());
    assert!(attempt(&mut test, "ui.create 'Pay'").is_err() && attempt(&mut test, "ui.play 'shake'").is_err());
    assert_eq!(test.ui.find("main:buy"), Some(test.find("buy")), "its name doesn't hide the game's layout");
}

#[test]
fn anchors_and_other_targets_do_not_find_the_game() {
    let mut test = game_with(r#"<Panel id="bound" size="9 9" to="{left_here}"/><TutorialMask for="main:buy"/>"#);
    test.allow_diagnostics();
    test.ui.set_data("addons.meter.left_here", test.find("buy")).unwrap();
    run(&mut test, "ui.find('own').left = 'main:buy.right' ui.find('note').nav_up = 'main:buy'");
    test.frame();
    assert!(!test.is_shown("own"));
    assert_eq!(test.rect("bound"), [0.0, 0.0, 9.0, 9.0]);

    run(&mut test, "ui.find('mine'):set { mask_by = 'main:buy' } ui.find('bound').width = 'main:buy.width'");
    test.click("buy");
    assert!(!test.is_shown("bound"));
    assert_eq!(sent(&mut test), ["bought", "click"]);

    let track =
        r#"<Timeline autoplay="true"><Track target="main:buy" property="opacity" to="0" duration="1s"/></Timeline>"#;
    assert_has(&game_with_files(track).failure(&open_add_on()), "no widget has the id `main:buy`");
}

#[test]
fn bindings_styles_watchers_and_tags_do_not_read_the_games_data() {
    let mut test = game_with(
        r#"<Style name="peek" tooltip="{account.token}"/><Style for="Button" opacity="0"/><Style name="primary" opacity="0"/>
           <Label id="bound" text="{account.token}"/><Label id="styled" style="peek"/><RichText id="rich" markup="[token]"/>
           <Repeat id="rows" items="{account}"><Label/></Repeat><Repeat id="view" items="{numbers}" where="{account.token ~= nil}"><Label/></Repeat>
           <CheckBox id="writer" pos="600 400" checked="{account.is_vip}"/>"#,
    );
    test.allow_diagnostics();
    run(&mut test, "ui.data.numbers = { 1 } assert(#ui.find('view').children == 0)");
    run(&mut test, "ui.watch('account', function(value) ui.data.watched = value end)");
    run(
        &mut test,
        "ui.find('own').text = bind 'account.token' ui.find('note').style = 'secret' ui.screen.style = 'secret'",
    );
    test.frame();
    let seen = run(
        &mut test,
        "local find = ui.find
         return { find('bound').text, find('styled').tooltip, find('own').text, find('note').tooltip, ui.screen.tooltip,
                  find('rich').text, items = find('rows').items, watched = ui.data.watched, data = ui.data.account }",
    );
    assert_eq!(seen, Value::list(["", "", "", "", "", "[token]"]));

    test.click("writer");
    assert!(test.ui.data("account.is_vip").is_nil() && test.ui.data("addons.meter.account.is_vip").is_truthy());
    test.set("buy", "style", "primary");
    assert_eq!(test.number("buy", "opacity"), 1.0, "its styles are its own");
}

#[test]
fn it_shares_no_metatable_module_or_stored_value_with_the_game() {
    let mut test = game_with("");
    test.lua("ui.store('pin', 1)");
    run(&mut test, "function string.leak() end getmetatable(ui.create) math.pi = 3 ui.store('pin', 2)");
    run(&mut test, "ui.shared('addons.meter.own').pin = 'forged' assert(play == nil and debug == nil)");
    run(
        &mut test,
        "for _, value in ipairs { '', ui, host, ui.data, ui.screen } do assert(type(getmetatable(value)) ~= 'table') end",
    );
    test.lua("assert(('').leak == nil and math.pi > 3 and ui.shared('addons.meter.own').pin == nil and ui.stored 'pin' == 1)");
    assert_refused(&mut test, "return ui.shared('lib.wallet').pin");
    run(&mut test, "function on_login() end");
    assert!(test.ui.call_script("on_login", &[]).is_err());
}

#[test]
fn it_reads_no_file_but_its_own() {
    let mut test = game_with(r#"<Image id="image"/><RichText id="rich" markup="[img]/secret.png[/img]"/>"#);
    for code in [
        "require 'lib.wallet'",
        "require 'addons/meter/../../lib/wallet'",
        "require 'addons.meter2.main'",
        "ui.open 'parts.xml'",
        "ui.find('image').src = 'secret.png'",
        "ui.find('image').background = 'host:minimap'",
        "ui.find('image').font = 'secret.ttf'",
        "ui.find('image').mask = 'secret.png'",
        "ui.find('image').material = 'host:dissolve'",
        "ui.find('image').host_draw = true",
        "ui.find('rich').text_fill = 'secret.png'",
        "ui.find('image'):tween({ src = 'secret.png' }, 1)",
        "ui.open('addons/meter/main.xml', nil, { sandbox = { host = { 'pay' } } })",
    ] {
        assert_refused(&mut test, code);
    }
    run(&mut test, "ui.find('image').src = bind \"'/secret.png'\"");
    assert_has(test.fault().message(), "may not use `secret.png`");
    let choices = "{ { value = 1, text = 'a', icon = 'lib/secret.png' } }";
    run(&mut test, &format!("ui.screen:add(ui.create('Dropdown', {{ items = {choices}, value = 1 }}))"));
    assert_has(test.fault().message(), "may not use `lib/secret.png`");
    for body in [
        r#"<Import src="/parts.xml"/>"#,
        r#"<Script src="../../lib/wallet.lua"/>"#,
        r#"<Image src="/secret.png"/>"#,
        r#"<Style name="s" src="/secret.png"/>"#,
    ] {
        let mut test = game_with_files(body);
        assert_has(&test.failure(&open_add_on()), "may not use");
        assert_eq!(test.ui.add_ons(), []);
    }

    test.file("loose.xml", "<Layout><Script>require 'lib.wallet'</Script></Layout>");
    assert_has(&test.failure("ui.open('loose.xml', nil, { sandbox = {} })"), "may not use");
}

#[test]
fn what_it_opens_and_what_a_reload_opens_is_confined_too() {
    let mut test = game_with("");
    test.file(
        "addons/meter/more.xml",
        "<Layout><Panel id='more'/><Script>assert(not host.pay and host.dps)</Script></Layout>",
    );
    run(&mut test, "assert(ui.open('addons/meter/more.xml').parent == ui.screen and ui.find 'more:more')");
    test.ui.reload().unwrap();
    assert_eq!((test.ui.add_ons().len(), test.ui.layouts_of(None).count()), (1, 1));
    assert_eq!(run(&mut test, "return host.pay == nil and ui.find 'more:more' ~= nil"), true.into());

    let widgets = game_with_files("").ui.stats().widgets;
    run(&mut test, "ui.open 'addons/meter/main.xml'");
    test.lua("ui.close 'addons/meter/main.xml'");
    assert_eq!((test.ui.layouts().count(), test.ui.stats().widgets), (1, widgets));
}

#[test]
fn it_can_neither_pay_nor_press_buy_nor_close_the_game() {
    let mut test = game_with("");
    for code in [
        "ui.send 'bought'",
        "ui.navigate 'up'",
        "ui.back()",
        "ui.theme = 'light'",
        "ui.language = 'pseudo'",
        "ui.set_clipboard 'x'",
        "ui.find('note'):paste()",
        "ui.define_tag('b', print)",
        "ui.find('own'):start_drag()",
        "return ui.dragged",
    ] {
        assert_refused(&mut test, code);
    }
    assert_eq!(run(&mut test, "return ui.post 'buy' == 0 and not ui.close 'main.xml'"), true.into());
    run(&mut test, "ui.on('secret', error) ui.find('own'):on('click', function() ui.data.clicked = true end)");
    assert_eq!(test.ui.post("secret", "hunter2"), 0);
    run(
        &mut test,
        "for _, w in ipairs { ui.find 'own', ui.screen } do w:emit 'click' w:emit('key', { key = 'b' }) w:emit 'submit' end",
    );
    assert!(test.ui.data("addons.meter.clicked").is_truthy());
    assert_eq!(sent(&mut test), [""; 0]);

    run(&mut test, "ui.screen:remove_children() ui.screen:remove()");
    assert!(test.is_shown("buy") && test.ui.add_ons().is_empty());
}

#[test]
fn it_hears_no_key_that_is_typed_elsewhere() {
    let mut test = game_with(
        r#"<MenuBar pos="600 400"><Menu id="menu" text="m"><MenuItem text="f" shortcut="f5" on-click="ui.data.heard = true"/></Menu></MenuBar>
           <Dropdown id="list" pos="600 500"><Option text="a"/></Dropdown>"#,
    );
    run(
        &mut test,
        "for _, name in ipairs { 'key', 'key-up', 'pad', 'change' } do ui.screen:on(name, function() ui.data.heard = true end) end",
    );
    run(&mut test, "ui.find('own'):on('cue', function(_, event) ui.data.heard = event.shift or ui.data.heard end)");
    test.ui.focus(test.find("name"));
    test.ui.key_down(maodian_core::Key::Tab);
    assert_eq!(test.ui.focused(), Some(test.find("password")), "Tab passes its field by");
    test.ui.set_modifiers(maodian_core::Modifiers::SHIFT);
    run(
        &mut test,
        "ui.find('note'):focus() ui.focused = ui.find 'note' ui.focused = nil ui.find('own'):emit 'cue'
         ui.find('list'):open() ui.find('menu'):open() ui.find('mine'):set { modal = true, autofocus = true }",
    );
    test.ui.set_modifiers(maodian_core::Modifiers::empty());
    test.frame();
    test.type_text("!");
    test.key("f5");
    assert!(test.text("password").contains('!') && !test.ui.data("addons.meter.heard").is_truthy());

    run(&mut test, "ui.find('list'):close() ui.find('menu'):close()");
    run(&mut test, "ui.find('own').on_click = function() ui.find('note'):focus() end");
    test.click("own");
    test.type_text("mine");
    test.key("f6");
    assert_eq!(test.text("note"), "mine", "once the player uses it, it may move the focus");
    assert_eq!(sent(&mut test), ["key"; 3], "the game still hears its shortcuts");
}

#[test]
fn the_gamepad_reaches_it() {
    let mut test = game_with("");
    test.click("name");
    test.pad(PadAction::Down);
    test.pad(PadAction::Down);
    test.pad(PadAction::Right);
    assert!(test.ui.focused().is_some_and(|focused| test.ui.add_on_of(focused).is_some()));
}

#[test]
fn nothing_is_dragged_across_its_edge() {
    let mut test = game_with(
        r#"<Panel id="fake" pos="600 400" size="40 40" draggable="true" drag-data="forged"/>
           <Panel id="trap" pos="700 400" size="40 40" on-drag-enter="ui.data.seen = event.data" on-drop="ui.data.seen = event.data"/>"#,
    );
    let [fake, trap, gem, slot] = ["fake", "trap", "gem", "slot"].map(|id| test.middle(id));
    test.drag(fake, slot);
    assert_eq!(sent(&mut test), [""; 0]);
    test.drag(gem, trap);
    assert!(test.ui.data("addons.meter.seen").is_nil());
    test.drag(fake, trap);
    assert_eq!(test.ui.data("addons.meter.seen"), "forged".into());
}

#[test]
fn it_cannot_cover_or_block_the_games_windows() {
    let mut test = game_with(
        r#"<Panel layer="tooltip" z="99" modal="true" background="red"><Panel popup="true" size="100% 100%" background="red"/></Panel>"#,
    );
    test.set("login", "layer", "window");
    run(&mut test, "ui.screen:set { layer = 'tooltip', z = 99, popup = true, modal = true }");
    test.click("buy");
    assert_eq!(sent(&mut test), ["bought", "click"]);
    assert_ne!(test.pixel(50, 95), [255, 0, 0, 255]);
    assert_has(&game_with_files(r#"<Palette text="red"/>"#).failure(&open_add_on()), "can't have a `Palette`");
}

#[test]
fn what_it_draws_keeps_to_its_own_files_widgets_and_memory() {
    let mut test = game_with(r#"<Canvas id="canvas" size="50 50"/><Line id="line" from="own" border="9 red"/>"#);
    run(&mut test, "ui.find('canvas'):draw_image('bar.png', 0, 0, 9, 9)");
    assert_refused(&mut test, "ui.find('canvas'):draw_image('/secret.png', 0, 0, 9, 9)");
    assert_refused(&mut test, "ui.find('canvas'):draw_rect(0, 0, 9, 9, { background = 'host:minimap' })");

    run(&mut test, "ui.find('line').to = 'main:buy'");
    test.allow_diagnostics().frame();
    assert_has(&test.diagnostics().to_string(), "no widget has the id `main:buy`");

    run(
        &mut test,
        "for n = 1, 2 do ui.screen:add(ui.create('Particles', { id = 'p' .. n, max_count = 100000, burst = 5 })) end",
    );
    test.frame();
    assert_has(test.fault().message(), "32 MiB");
    assert_eq!(test.number("p1", "count") + test.number("p2", "count"), 5.0);
}

#[test]
fn it_has_every_method_of_the_standard_widgets_but_those_for_the_clipboard() {
    let mut test = game_with("");
    let methods = test.ui.widget_types().flat_map(|ty| ty.methods().iter().map(|method| (ty.name(), &method.name)));
    let calls: Vec<_> =
        methods.map(|(ty, method)| (method.to_string(), format!("ui.create('{ty}'):{method}()"))).collect();
    for (method, call) in calls {
        let is_refused = attempt(&mut test, &call).is_err_and(|error| error.contains("may not"));
        assert_eq!(is_refused, ["copy", "cut", "paste"].contains(&method.as_str()), "{call}: see add_on/allowed.rs");
    }
}

#[test]
fn a_widget_type_of_the_games_is_closed_to_it() {
    let mut test = game_with("");
    test.ui.register(maodian_core::WidgetType::new("Shop", "", || ())).unwrap();
    test.ui.register(maodian_core::WidgetType::new("Gauge", "", || ()).for_add_ons()).unwrap();
    assert_refused(&mut test, "ui.create 'Shop'");
    run(&mut test, "ui.create 'Gauge'");
}
