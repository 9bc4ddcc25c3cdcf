use maodian_data::{Purpose, TextDirection, escape_markup, escape_markup_lines, isolate_text, without_isolation};

use crate::{MARKUP, TEXT, World, jumble};

/// Shows the marks that open and close an isolate as `<` and `>`.
fn visible(text: &str) -> String {
    text.replace('\u{2068}', "<").replace('\u{2069}', ">")
}

fn shown(purpose: Purpose, source: &str) -> String {
    let mut world = World::with(r"{dani = 'דני', eve = 'Eve', said = 'a\n[b]', n = 3, party = {'דני', 'Eve'}}");
    world.purpose = purpose;
    visible(&world.text(source))
}

#[test]
fn values_are_isolated_however_they_get_into_text() {
    for (source, expected) in [
        ("{dani} hit {eve} {n}", "<דני> hit <Eve> 3"),
        ("{dani .. ' hit ' .. eve}", "<דני> hit <Eve>"),
        ("{format('%s hit %-4s| %d', dani, eve, '-2')}", "<דני> hit <Eve> | -2"),
        ("{format('%.2s!', dani)}", "<דנ>!"),
        ("{join(party)}!", "<דני>, <Eve>!"),
        ("{upper(dani .. ' won')}", "<דני> WON"),
        ("{if(n > 1, dani, 'nobody')} {nothing or 'won'}", "<דני> won"),
        ("{dani} {duration(65)} {thousands(1200)}", "<דני> 1:05 1,200"),
        ("{dani}", "<דני>"),
        ("{raw(dani)} won", "דני won"),
    ] {
        assert_eq!(shown(TEXT, source), expected);
        assert_eq!(shown(MARKUP, source), expected);
        assert!(!shown(Purpose::Data, source).contains('<'), "{source}");
    }
}

#[test]
fn isolation_is_left_out_where_it_changes_nothing() {
    let right_to_left = Purpose::Text(TextDirection::RightToLeft);
    assert_eq!([TEXT, right_to_left].map(|purpose| shown(purpose, "{eve} won")), ["Eve won", "<Eve> won"]);
    assert_eq!([right_to_left, Purpose::Parameter].map(|purpose| shown(purpose, "{dani}")), ["דני"; 2]);
    assert_eq!(shown(Purpose::Parameter, "{dani} won"), "<דני> won");
}

#[test]
fn in_markup_a_value_joined_to_other_text_stays_on_one_line() {
    for (source, expected) in [
        ("Eve: {said}", "Eve: a [[b[]"),
        (r"{'Eve:\n' .. said}", "Eve:\na [[b[]"),
        ("{format('Eve: %s', said)}", "Eve: a [[b[]"),
        ("{join({eve, said})}", "Eve, a [[b[]"),
        ("Eve: {upper(said)}", "Eve: A [[B[]"),
        ("Eve: {lines(said)}", "Eve: a\n[[b[]"),
        ("{said}", "a\n[[b[]"),
    ] {
        assert_eq!(shown(MARKUP, source), expected);
    }
    assert_eq!(shown(TEXT, "Eve: {said}"), "Eve: a\n[b]");
}

#[test]
fn escaping_makes_every_line_break_a_space_unless_asked_not_to() {
    for line_break in ["\n", "\r", "\r\n", "\u{B}", "\u{C}", "\u{1C}", "\u{85}", "\u{2028}", "\u{2029}"] {
        let text = format!("a{line_break}b");
        assert_eq!(visible(&escape_markup(&text)), "<a b>");
        assert_eq!(without_isolation(&escape_markup_lines(&text)), text);
    }
}

#[test]
fn nothing_in_a_value_closes_or_outlasts_its_isolate() {
    let pieces = ["a", "ש", "\n", "\u{2029}", "\u{202E}", "\u{202C}", "\u{2066}", "\u{2067}", "\u{2068}", "\u{2069}"];
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..2000 {
        let text = jumble(&mut random, &pieces, 10);
        let isolated = isolate_text(&text);
        assert_eq!(without_isolation(&isolated), without_isolation(&text));
        let mut depth = 0;
        for character in isolated.chars().chain(['\n']) {
            match character {
                '\u{2066}'..='\u{2068}' => depth += 1,
                '\u{2069}' => depth -= 1,
                '\n' | '\u{2029}' => assert_eq!(depth, 0, "{text:?}"),
                _ => assert!(depth > 0, "{text:?}"),
            }
        }
    }
}

#[cfg(feature = "fluent")]
#[test]
fn a_messages_variables_are_isolated_and_still_select() {
    let mut world = World { purpose: TEXT, ..World::with("{who = 'דני', side = 'left'}") };
    assert_eq!(world.messages.add("en", "go = { $side ->\n [left] { $who } left\n *[other] ?\n}"), []);
    assert_eq!(visible(&world.text("@go")), "<דני> left");
    for (who, expected) in [("דני", "<דני> left"), ("Eve", "Eve left")] {
        let text = world.messages.format("go", &maodian_value::Value::map([("who", who), ("side", "left")])).unwrap();
        assert_eq!(visible(&text), expected);
    }
}
