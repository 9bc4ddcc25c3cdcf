use maodian_data::{Messages, Reads};
use maodian_value::Value;

use crate::{World, jumble};

const ENGLISH: &str = "\u{feff}-game = Maodian\r\nhello = [b]Hi[/b] { $name }\r\n    .tip = { -game }: { gold }\r\n\
    gold = { $n ->\r\n  [one] One coin\r\n *[other] { $n } coins\r\n}\r\n\
    speed = { NUMBER($n, maximumFractionDigits: 1) }\r\n";

fn world() -> World {
    let mut world = World::with("{name = '[x]', n = 1}");
    for (language, source) in [("en", ENGLISH), ("zh", "gold = { $n } 金币"), ("zh_cn", "ok = 好"), ("ar", "ok = نعم")]
    {
        assert_eq!(world.messages.add(language, source), []);
    }
    world
}

#[test]
fn variables_come_from_arguments_or_data_and_are_watched() {
    let mut world = world();
    assert_eq!(world.bind(1, "@hello.tip"), "Maodian: One coin");
    assert_eq!(world.bind(2, "{msg('gold', {n = 9007199254740993})}"), "9007199254740993 coins");
    world.set("n", "0.1 + 0.26");
    assert_eq!(world.woken(), [1]);
    assert_eq!(world.text("@speed"), "0.4");
    world.store.raise(Reads::LANGUAGE);
    assert_eq!(world.woken(), [1, 2]);
    for number in ["0/0", "1e300", "1e-300", "-1/0", "nil"] {
        assert!(world.text(&format!("{{msg('gold', {{n = {number}}})}}")).ends_with(" coins"));
    }
    world.purpose = crate::MARKUP;
    assert_eq!(world.text("@hello {msg('hello', {name = raw(name)})}"), "[b]Hi[/b] [[x[] [b]Hi[/b] [x]");
}

#[test]
fn languages_fall_back_to_shorter_tags_and_then_the_default() {
    let mut world = world();
    world.messages.set_language("zh_CN.UTF-8");
    assert_eq!(["@ok", "@gold", "@speed"].map(|source| world.text(source)), ["好", "1 金币", "1"]);
    assert_eq!(world.text("@gould"), "no message `gould` in `zh-CN`; did you mean `gold`?");
    assert_eq!(world.messages.missing_in("gold"), ["ar"]);
    assert!(!world.messages.is_right_to_left());
    world.messages.set_language("ar-EG");
    assert!(world.messages.is_right_to_left());
    world.messages.set_language(Messages::PSEUDO);
    assert_eq!(world.text("@hello"), "«[b]Hîî[/b] [x]»");
}

#[test]
fn faulty_files_and_messages_get_errors() {
    let mut world = World::default();
    let file =
        format!("\u{feff}a ＝ 1\nb = 1\nb = 2\nloop = {{ loop }}\nmany = {}\nlost = {{ -x }}", "{ 1 }".repeat(101));
    let errors = world.messages.add("en", &file);
    assert_eq!(errors.iter().map(|error| &file[error.range.clone()]).collect::<Vec<_>>(), ["＝", "b"]);
    for (source, expected) in [("@b", "2"), ("@loop", "itself"), ("@many", "limit of 100"), ("@lost", "`-x`")] {
        assert!(world.text(source).contains(expected), "{source}");
    }
    for nest in ["{", "{F(", "{$a ->\n*[b] ) "] {
        assert!(world.messages.add("en", &format!("a = {}", nest.repeat(50_000)))[0].message.contains("limit"));
    }
}

#[test]
fn jumbled_files_never_panic() {
    let pieces: Vec<_> =
        "{|{|}|}|\"|\\u|\\|中|a|$n|-|(|)|NUMBER(| ->\n|*[one]|\n| |\r\n|.|=|1|:|#".split('|').collect();
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..20_000 {
        let (mut messages, file) = (Messages::default(), format!("a = {{{}", jumble(&mut random, &pieces, 10)));
        assert!(messages.add("en", &file).into_iter().all(|error| file.get(error.range).is_some()), "{file}");
        assert!(messages.format("a", &Value::map([("n", 1)])).is_err() || messages.has("a"));
    }
}

#[test]
fn every_kind_of_line_end_gives_the_same_messages() {
    for line_end in ["\r\n", "\r"] {
        let mut world = World::with("{n = 2}");
        let file = format!("{ENGLISH}# A comment\r\nlong =\r\n  one\r\n  two\r\n").replace("\r\n", line_end);
        assert_eq!(world.messages.add("en", &file), []);
        assert_eq!([world.text("@hello.tip"), world.text("@long")], ["Maodian: 2 coins", "one\ntwo"]);
    }
}

#[test]
fn among_many_messages_a_slip_at_either_end_of_a_name_gets_a_suggestion() {
    let mut world = world();
    let many: String = (0..2000).map(|number| format!("screen{number}-title = Text\n")).collect();
    assert_eq!(world.messages.add("en", &many), []);
    assert_eq!(world.messages.closest_name("screen1234-titel"), Some("screen1234-title"));
    assert_eq!(world.messages.closest_name("zcreen1234-title"), Some("screen1234-title"));
    assert_eq!(world.messages.add("en", "inventory = Bag"), []);
    assert_eq!(world.messages.closest_name("xnventory"), Some("inventory"));
}
