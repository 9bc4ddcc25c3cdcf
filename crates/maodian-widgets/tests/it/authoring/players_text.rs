//! A player's text affects only itself.

use maodian_core::{Value, escape_markup, isolate_text};
use maodian_testing::Harness;
use maodian_widgets::label::TEXT;

use super::harness;

/// Each would reorder what follows it. None has a visible character after `Eve`.
fn hostile_names() -> Vec<String> {
    let deep = "\u{2067}".repeat(200);
    let tails = ["\u{202E}", "\u{2069}\u{202E}", "\u{202C}\u{202B}", "\u{2067}", "\u{200F}", &deep];
    tails.map(|tail| format!("Eve{tail}")).into()
}

fn in_english() -> Harness {
    let mut test = harness();
    test.file("languages/en.ftl", "gave = { $name } 100 gold, pay 25!").file("languages/ar.ftl", "gave = -");
    test
}

#[test]
fn a_bound_name_reorders_nothing_around_it() {
    for layout in [
        r#"<Label text="{name} 100 gold, pay 25!"/>"#,
        r#"<Label text="@gave"/>"#,
        r#"<Button text="{format('%s 100 gold, pay 25!', name)}"/>"#,
        r#"<CheckBox text="@gave"/>"#,
        r#"<Dialog size="400 100" title="@gave"/>"#,
        r#"<Edit width="400" placeholder="@gave"/>"#,
        r#"<RichText width="400" markup="[b]{name}[/b] 100 gold, pay 25!"/>"#,
        r#"<Component name="Row" caption=""><Label text="{caption}"/></Component><Row caption="@gave"/>"#,
    ] {
        let mut test = in_english().screen(400, 100, 1.0);
        test.ui.set_data("name", "Eve").unwrap();
        test.open(layout);
        let expected = test.render();
        for name in hostile_names() {
            test.ui.set_data("name", name.as_str()).unwrap();
            assert!(test.render() == expected, "{layout} {name:?}");
        }
    }
}

#[test]
fn a_name_that_the_game_escapes_or_isolates_reorders_nothing_around_it() {
    let mut test = in_english().screen(400, 100, 1.0);
    test.open(r#"<RichText id="rich" width="400"/><Label id="plain" pos="0 50"/>"#);
    let mut render = |escaped: &str, isolated: &str| {
        test.set("rich", "markup", format!("{escaped} 100 gold, pay 25!"));
        test.set("plain", "text", format!("{isolated} 100 gold, pay 25!"));
        test.render()
    };
    let expected = render("Eve", "Eve");
    for name in hostile_names() {
        assert!(render(&escape_markup(&name), &isolate_text(&name)) == expected, "{name:?}");
    }
}

#[test]
fn isolated_text_reads_back_plain() {
    let mut test = in_english();
    test.ui.set_data("name", "Eve\u{200F}").unwrap();
    test.open(
        r#"<Label id="label" text="{name} won"/><CheckBox id="box" text="{name} won"/><Edit id="edit" text="{name} won"/>
        <RichText id="rich" markup="{name} won" selectable="true"/><RichEdit id="field" markup="{name} won"/>
        <Dropdown id="list" value="{name} won"><Option text="{name} won"/></Dropdown>"#,
    );
    let expected = "Eve\u{200F} won";
    for id in ["label", "box", "edit", "rich", "field", "list"] {
        assert_eq!(test.text(id), expected, "{id}");
    }
    assert_eq!(test.ui.get(test.find("label"), TEXT), expected);
    assert_eq!(test.value("label", "lines"), Value::list([expected]));
    test.call("rich", "select", &[5.into(), 8.into()]);
    assert_eq!(test.string("rich", "selected-text"), "won");
}

#[test]
fn escaped_text_in_a_field_is_edited_as_if_it_were_typed() {
    let mut test = in_english();
    test.open(r#"<RichEdit id="field" max-length="3"/>"#);
    test.click("field");
    test.call("field", "insert_markup", &[(*escape_markup("abc")).into()]);
    test.key("backspace");
    assert_eq!(test.string("field", "markup"), "ab");
}

#[test]
fn the_direction_or_else_the_language_sets_a_sentences_base_direction() {
    // U+200F is an invisible right-to-left letter, so this sentence has letters of both kinds.
    let mut test = in_english().screen(200, 40, 1.0);
    test.ui.set_data("name", "ab").unwrap();
    test.open("<Panel id='around' size='200 40'><Label size='200 40' text-align='left' text='{name} 12\u{200F} cd!'/></Panel>");
    let left_to_right = test.render();
    test.set("around", "direction", "rtl");
    let right_to_left = test.render();
    assert!(left_to_right != right_to_left);
    test.set("around", "direction", Value::Nil);
    test.ui.set_language("ar");
    assert!(test.render() == right_to_left);
    test.set("around", "direction", "ltr");
    assert!(test.render() == left_to_right);
}

#[test]
fn a_name_keeps_its_own_order_once_its_widget_runs_from_right_to_left() {
    for turns_by_language in [false, true] {
        let mut test = in_english().screen(200, 40, 1.0);
        test.ui.set_data("name", "一二！").unwrap();
        test.open(r#"<Label id="a" size="200 40" text-align="left" text="{name}{nothing}"/>"#);
        let expected = test.render();
        if turns_by_language {
            test.ui.set_language("ar")
        } else {
            test.set("a", "direction", "rtl")
        }
        assert!(test.render() == expected);
        assert_eq!(test.ui.shown_text(test.find("a"), TEXT).as_str(), isolate_text("一二！"));
    }
}

#[test]
fn a_field_with_max_length_takes_only_the_marks_that_are_drawn() {
    let mut test = in_english();
    test.open(r#"<Edit id="name" max-length="3"/>"#);
    test.click("name");
    test.type_text(&format!("a{}b", "\u{301}".repeat(100)));
    for _ in 0..20 {
        test.type_text("\u{302}");
    }
    test.type_text("e\u{323}\u{302}x");
    assert_eq!(test.text("name"), format!("a{}b{}e\u{323}\u{302}", "\u{301}".repeat(5), "\u{302}".repeat(5)));
}

#[test]
fn a_change_of_direction_keeps_what_was_appended_or_typed() {
    let mut test = in_english();
    test.open(r#"<RichText id="log" markup="Day {day}"/><RichEdit id="field" pos="0 100" markup="{draft}"/>"#);
    test.call("log", "append", &["hello".into()]);
    test.click("field");
    test.type_text("[b]");
    test.frame();
    test.ui.set_language("ar");
    assert_eq!([test.text("log"), test.text("field")], ["Day \nhello", "[b]"]);
}
