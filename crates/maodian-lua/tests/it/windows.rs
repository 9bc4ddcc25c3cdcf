//! Arguments, single instances, `show` and `hide`, closing animations, the navigation stack and toasts.

use maodian_core::{OpenOptions, PadAction, Value};
use maodian_testing::Harness;

use crate::{Scripted, assert_has, open};

const FADE: &str = r#"<Timeline play-on="hide"><Track property="opacity" to="0" duration="0.5s"/></Timeline>"#;

fn layout(body: &str) -> String {
    format!("<Layout>{body}</Layout>")
}

fn take_log(test: &mut Harness) -> String {
    test.ui.take_messages().iter().map(|message| message.name.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn arguments_reach_scripts_handlers_bindings_and_lua_layouts() {
    let mut test = open("<Panel/>");
    test.file(
        "item.xml",
        layout(
            r#"<Button id="b" text="{args.name}" on-click="ui.args.done(args.name)"/>
               <Script>assert(ui.args == ui.args and ui.args.name)</Script>"#,
        ),
    );
    test.file("item.lua", "return Layout { Label { id = 'l', text = ui.args } }");
    test.lua("assert(ui.args == nil) ui.open('item.xml', { name = 'Sword', done = function(name) got = name end })");
    test.click("b");
    assert_eq!((test.text("b"), test.lua("got")), ("Sword".into(), "Sword".into()));
    test.ui.open_with("item.lua", "from Rust", &OpenOptions::default()).unwrap();
    assert_eq!(test.text("l"), "from Rust");

    test.ui.reload().unwrap();
    assert_eq!((test.text("b"), test.text("l")), ("Sword".into(), "from Rust".into()));
}

#[test]
fn single_gives_the_open_window_raised_shown_and_with_the_new_arguments() {
    let mut test = open("<Panel/>");
    test.file("a.xml", layout(r#"<Dialog id="a" title="{args}" size="200 100"/>"#));
    test.file("b.xml", layout(r#"<Dialog id="b" size="200 100"/>"#));
    test.lua("a = ui.open('a.xml', 'one', { single = true }) ui.open 'b.xml' a:close()");
    test.lua("assert(ui.open('./A.xml', 'two', { single = true }) == a and a.shown and a.title == 'two')");
    assert_eq!(test.ui.widget_at([100.0, 80.0].into()), Some(test.find("a")));
    test.lua("assert(ui.open('a.xml', nil, { single = true }).title == 'two' and ui.open 'a.xml' ~= a)");
}

#[test]
fn wrong_options_are_refused_by_name() {
    let mut test = open("<Panel/>");
    test.file("a.xml", layout("<Panel/>"));
    assert_has(&test.failure("ui.open('a.xml', nil, { sandbx = {} })"), "did you mean `sandbox`");
    assert_has(&test.failure("ui.open('a.xml', { sandbox = {} })"), "third argument");
    assert_has(&test.failure("ui.open('a.xml', nil, { sandbox = { host = 'dps' } })"), "a list of strings");
    assert_has(&test.failure("ui.open('a.xml', nil, { sandbox = { data = '' } })"), "must name a branch");
    assert_has(&test.failure("ui.open('a.xml', nil, { single = 1 })"), "`true` or `false`");
    assert_eq!((test.ui.layouts().count(), test.ui.add_ons().len()), (1, 0));
}

#[test]
fn show_and_hide_follow_a_widget_from_opening_to_closing() {
    let mut test = open("<Panel/>");
    test.file(
        "w.xml",
        layout(
            r#"<Panel id="outer" visible="{not away}"><Panel id="inner" on-show="log 'show'" on-hide="log 'hide'"/></Panel>
               <Panel visible="false" on-show="log 'never'" on-hide="log 'never'"/>
               <Script>
                 function log(name) ui.send(name, ui.find("inner").rect) end
                 ui.find("outer"):on("show", function() log "outer" end)
               </Script>"#,
        ),
    );
    test.lua("w = ui.open 'w.xml'");
    assert_eq!(take_log(&mut test), "show outer");
    for (code, expected) in [("ui.data.away = true", "hide"), ("ui.data.away = false", "outer show")] {
        test.lua(code);
        test.ui.update(0.0);
        assert_eq!(take_log(&mut test), expected);
    }
    test.lua("ui.close(w)");
    assert_eq!(take_log(&mut test), "hide");
    test.lua("ui.open('w.xml'):remove()");
    assert_eq!(take_log(&mut test), "show outer hide");
}

#[test]
fn a_hidden_widget_stays_drawn_without_input_until_its_timeline_ends() {
    let mut test = open(&format!(
        r#"<Button id="under" size="100 100" on-click="ui.send 'under'"/>
           <Panel id="w" size="100 100" background="red" modal="true" on-hide="ui.send 'hide'" on-show="ui.send 'show'">
             <Edit id="field" size="100 100"/>{FADE}
           </Panel>"#
    ));
    test.click("field");
    test.set("w", "visible", false);
    test.wait(0.25);
    assert!(test.is_shown("w") && test.number("w", "opacity") < 0.9 && test.ui.focused().is_none());
    test.click_at([50.0, 50.0]);
    test.wait(0.3);
    assert!(!test.is_shown("w") && test.ui.sleep_time().is_none());
    test.set("w", "visible", true);
    assert_eq!(test.number("w", "opacity"), 1.0);

    test.set("w", "visible", false);
    test.wait(0.25);
    test.set("w", "visible", true);
    test.wait(1.0);
    test.click_at([50.0, 50.0]);
    assert!(test.number("w", "opacity") == 1.0 && test.ui.focused() == Some(test.find("field")));
    let names: Vec<_> = test.sent().iter().map(|message| message.name.to_string()).collect();
    assert_eq!(names, ["show", "hide", "under", "show", "hide", "show"]);
}

#[test]
fn removing_and_closing_wait_for_the_timelines_of_descendants_too() {
    for close in ["w:remove()", "ui.close(w)", "w:close()", "ui.post 'close yourself'"] {
        let mut test = open("<Panel/>");
        test.file(
            "w.xml",
            layout(&format!(
                r#"<Dialog size="200 100" close-action="remove"><Panel>{FADE}</Panel></Dialog>
                   <Script>ui.on("close yourself", function() ui.close() end)</Script>"#
            )),
        );
        test.lua("w = ui.open 'w.xml'");
        test.frame();
        test.lua(close);
        test.wait(0.4);
        test.lua("assert(w.shown)");
        test.wait(0.2);
        test.lua("assert(not w.alive)");
        assert_eq!((test.ui.layouts().count(), test.ui.stats().widgets), (1, 1), "{close}");
    }
}

#[test]
fn timelines_at_the_top_of_a_layout_play_as_it_opens_and_closes() {
    let mut test = open("<Panel/>");
    let timeline = |event: &str, end: &str| {
        format!(
            r#"<Timeline play-on="{event}"><Track target="w" property="opacity" {end}="0" duration="0.5s"/></Timeline>"#
        )
    };
    test.file("w.xml", layout(&format!(r#"<Panel id="w"/>{}{}"#, timeline("show", "from"), timeline("hide", "to"))));
    for code in ["w = ui.open 'w.xml'", "ui.close(w)"] {
        test.lua(code);
        test.wait(0.25);
        test.lua("assert(w.opacity > 0 and w.opacity < 1)");
        test.wait(0.3);
    }
    test.lua("assert(not w.alive)");
    assert_eq!(test.ui.timelines(test.ui.root()), []);
}

#[test]
fn a_closed_layout_keeps_its_looks_until_it_has_left() {
    let mut test = open("<Panel/>");
    let looks = r#"<Palette ink="red"/><Style name="inked" color="{palette.ink}"/>"#;
    test.file("w.xml", layout(&format!(r#"{looks}<Panel style="inked">{FADE}</Panel>"#)));
    test.lua("w = ui.open 'w.xml' color = w.color ui.close(w) ui.theme = 'light' assert(w.color == color)");
    test.wait(0.6);
    test.lua("assert(not w.alive and ui.palette.ink == nil)");
}

#[test]
fn a_handler_of_show_or_hide_does_not_make_a_panel_take_the_pointer() {
    let mut test = open(r#"<Panel on-show="" on-hide=""/>"#);
    assert!(!test.click_at([50.0, 50.0]));
}

#[test]
fn a_window_that_is_closing_is_not_the_single_instance() {
    let mut test = open("<Panel/>");
    test.file("w.xml", layout(&format!("<Panel>{FADE}</Panel>")));
    test.lua("old = ui.open 'w.xml' old:remove() new = ui.open('w.xml', nil, { single = true }) assert(new ~= old)");
    test.wait(1.0);
    test.lua("assert(new.shown and not old.alive) new:remove() new:remove() assert(not new.alive)");
}

#[test]
fn back_leaves_the_top_of_the_stack_and_restores_the_focus() {
    let mut test = open("<Panel/>");
    let opens = |path: &str| format!(r#"on-click="ui.open('{path}', nil, {{ stack = true }})""#);
    test.file(
        "title.xml",
        layout(&format!(r#"<Panel id="title"><Button id="options" {}/></Panel>"#, opens("options.xml"))),
    );
    test.file("options.xml", layout(&format!(r#"<Panel><Button id="keys" {}/></Panel>"#, opens("keys.xml"))));
    test.file("keys.xml", layout(r#"<Dialog id="bindings" size="200 100"><Button id="reset"/></Dialog>"#));
    test.lua("ui.open('title.xml', nil, { stack = true, back = false })");
    for action in [PadAction::Down, PadAction::Accept, PadAction::Accept] {
        test.pad(action);
    }
    assert!(!test.is_shown("title") && !test.is_shown("keys") && test.ui.focused() == Some(test.find("reset")));

    test.pad(PadAction::Back);
    assert!(test.ui.find("bindings").is_none() && test.ui.focused() == Some(test.find("keys")));
    assert!(test.key("escape"));
    assert!(test.is_shown("title") && test.ui.focused() == Some(test.find("options")));
    assert!(!test.key("escape") && test.lua("ui.back()") == Value::Bool(false));

    test.pad(PadAction::Accept);
    test.pad(PadAction::Accept);
    test.ui.reload().unwrap();
    assert!(test.ui.stack().count() == 3 && !test.is_shown("title") && test.is_shown("bindings"));
    test.lua("ui.open('title.xml', nil, { single = true })");
    assert!(test.ui.stack().count() == 1 && test.is_shown("title"));
}

#[test]
fn toasts_take_turns() {
    let mut test = open(&format!(
        r#"<Toasts id="plain" limit="2" duration="1s"/>
           <Toasts id="loot" side="bottom"><Button text="{{item.name}}" on-click="self.parent:dismiss(self)">{FADE}</Button></Toasts>
           <Script>
             function texts(id)
               local all = {{}}
               for _, toast in ipairs(ui.find(id).children) do table.insert(all, toast.text) end
               return table.concat(all, " ")
             end
           </Script>"#
    ));
    test.lua("local toasts = ui.find 'plain' toasts:push 'a' toasts:push('b', 3) toasts:push 'c' toasts:push 'd'");
    for expected in ["a b", "b c", "b d", ""] {
        assert_eq!(test.lua("texts 'plain'"), expected.into());
        test.wait(1.0);
    }
    assert_eq!(test.ui.sleep_time(), None);
    assert_has(&test.failure("ui.find('plain'):push {}"), "template");

    let second = test
        .lua("local loot = ui.find 'loot' loot:push { name = 'x' } loot:push { name = 'y' } return loot.children[2]");
    test.click(second.as_widget().unwrap());
    assert_eq!(test.lua("texts 'loot'"), "x y".into());
    test.wait(0.6);
    assert_eq!(test.lua("texts 'loot'"), "x".into());
}

#[test]
fn escape_makes_line_breaks_spaces_unless_asked_to_keep_them() {
    let mut test = open(r#"<RichText id="t"/>"#);
    for (options, expected) in [("nil", "[b]a b c"), ("{}", "[b]a b c"), ("{ lines = true }", "[b]a\nb\nc")] {
        test.lua(&format!(r"ui.find('t').markup = ui.escape('[b]a\nb\nc', {options})"));
        assert_eq!(test.text("t"), expected);
    }
}
