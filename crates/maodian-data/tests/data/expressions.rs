use maodian_data::{Expression, Interpolation, MarkupPiece, escape_markup, scan_markup, unescape_markup};
use maodian_value::Value;

use crate::{World, data, jumble, path};

#[test]
fn operators_and_functions_give_their_values() {
    let cases = "1 + 2 * 3 → 7 · 10 - 3 - 2 → 5 · -2 ^ 2 → -4.0 · 2 ^ 3 ^ 2 → 512.0 · 2 ^ -1 → 0.5 · 6 / 2 → 3.0 · \
        -7 // 2 → -4 · -7 % 3 → 2 · 7.5 % -2 → -0.5 · '10' + 1 → 11 · 1 .. 2 + 3 → '15' · not 1 == 2 → false · \
        1 or 2 and nil → 1 · false and 1 or 3 → 3 · 1 == 1.0 → true · '1' == 1 → false · 'a' < 'b' → true · \
        0x7fffffffffffffff + 1 → 1 << 63 · 9007199254740993 > 9007199254740992.0 → true · 6 & 3 | 8 → 10 · \
        -1 >> 63 → 1 · (1 << 63) // -1 → 1 << 63 · #'中' → 3 · length('中') → 1 · '\\u{4e2d}' → '中' · \
        gone.x + 1 → nil · gone > 1 → nil · #gone → nil · gone .. 'x' → nil · floor(gone) → nil · ({5, 6})[2] → 6 · \
        min(3, 1.5) → 1.5 · max(1, 4, 2) → 4 · floor(-1.5) → -2 · ceil(1.2) → 2 · round(2.5) → 3 · abs(-3) → 3 · \
        round(1.256, 2) → 1.26 · round(1250, -2) → 1300 · clamp(7, 0, 5) → 5 · clamp(0/0, 0, 1) → 0 · \
        upper('é') → 'É' · lower('A') → 'a' · tostring(nil) → 'nil' · tonumber(' 0x10 ') → 16 · tonumber('inf') → nil · \
        if(1, 2, 1 // 0) → 2 · if(nil, 2) → nil · thousands(-1234567.5) → '-1,234,567.5' · duration(64.2) → '1:05' · \
        duration(3600) → '1:00:00' · duration(-3) → '0:00' · contains({1, 2}, 2.0) → true · \
        contains('abc', 'x') → false · join({1, 'a'}) → '1, a' · \
        format('%03d|%-3s|%+.1f%%|%X|%4d', -5, '中', 2.26, 255, 7) → '-05|中  |+2.3%|FF|   7'";
    for (source, expected) in cases.split(" · ").map(|case| case.split_once(" → ").unwrap()) {
        assert_eq!(data(source), data(expected), "{source}");
    }
    assert_eq!([data("7"), data("-4.0"), data("'中'")], [Value::Int(7), Value::Number(-4.0), "中".into()]);
}

#[test]
fn wrong_types_and_long_results_are_errors() {
    let mut world = World::default();
    assert_eq!(world.text("{'x' + 1}"), "`+` needs a number, not the string `x`");
    assert_eq!(world.text("{1 < 'x'}"), "`<` can't compare a number with a string");
    assert_eq!(world.text("{1 % 0}"), "`%` divides by zero");
    world.store.set(&path("long"), "x".repeat(600_000).into()).unwrap();
    assert!(["{long}{long}", "{long .. long}"].iter().all(|source| world.text(source).contains("1 MiB")));
}

#[test]
fn syntax_errors_point_at_the_fault_and_help() {
    for (source, marked, help) in [
        ("{a != b}", "!=", "`~=`"),
        ("{a && b}", "&&", "`and`"),
        ("{a = b}", "=", "`==`"),
        ("{min(a，b)}", "，", "`,`"),
        ("{“a”}", "“", "`\"`"),
        ("{flor(a)}", "flor", "`floor`"),
        ("{math.floor(a)}", "math.floor", "`floor`"),
        ("{clamp(a)}", "clamp(a)", "low, high"),
        ("{12px}", "12px", "unit"),
        ("中 {a", "{", "`{{`"),
        ("@张三", "@张", "`@@`"),
        ("{msg(name)}", "msg(name)", "argument"),
    ] {
        let error = Interpolation::parse(source).unwrap_err();
        assert_eq!(&source[error.range.clone()], marked);
        assert!(error.help.unwrap().contains(help), "{source}");
    }
}

#[test]
fn nesting_up_to_the_limit_fits_a_small_stack() {
    let check = || {
        for (open, close) in
            [("(", ")"), ("a[", "]"), ("abs(", ")"), ("not ", ""), ("{", "}"), ("(", "*1+1 ..1==1 and 1 or 1)")]
        {
            let nested = |depth| Expression::parse(&format!("{}1{}", open.repeat(depth), close.repeat(depth)));
            assert!(nested(45).unwrap().evaluate(&mut World::default().evaluation()).is_ok());
            assert!(nested(100_000).unwrap_err().message.contains("limit"));
        }
        assert_eq!(data(&["1"; 4000].join("+")), 4000.into());
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn attributes_mix_text_and_values_and_data_stays_data() {
    let mut world = World::with("{金币 = 5, said = '@hi {金币}', slots = {1, {n = 9}}, at = 1}");
    assert_eq!(world.show("{金币}"), Ok(5.into()));
    assert_eq!(world.text("@@{{{item.n}}} {gone}{index} {said} {'}'}"), "@{9} 2 @hi {金币} }");
    let parse = |source| Interpolation::parse(source).unwrap();
    assert_eq!([parse("{{a}}").as_literal(), parse("{a}").as_literal()], [Some("{a}"), None]);
    assert!(parse("@a-b.c: {x[msg('d')]}").message_names().eq(["a-b.c", "d"]));
    assert_eq!([parse("{a.b[c]}").leading_name(), parse("{a + 1}").leading_name()], [Some("a"), None]);
    assert_eq!(parse("{index}").data_path(&mut world.evaluation()), None);
    assert_eq!(parse("{item.n[at]}").data_path(&mut world.evaluation()), Some(path("slots[2].n[1]")));
    world.store.watch(1, &world.reads);
    world.set("slots", "nil");
    assert_eq!(world.woken(), []);
    world.set("at", "2");
    assert_eq!(world.woken(), [1]);
}

#[test]
fn bound_values_are_escaped_in_markup_unless_raw() {
    let mut world = World { purpose: crate::MARKUP, ..World::with("{x = '[b]'}") };
    assert_eq!(world.text("[i]{x}{ {x} }{upper(x)}"), "[i][[b[][[b[][[B[]");
    assert_eq!(world.text("{raw(x) .. x}{x == '[b]' and raw(x)}"), "[b][[b[][b]");
}

#[test]
fn escaped_text_is_unchanged_as_a_tag_value_and_as_body() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..2000 {
        let text = jumble(&mut random, &["[", "]", "b", "/", "=", "中"], 8);
        let markup = format!("[link={0}]{0}[/link]", escape_markup(&text));
        let pieces = scan_markup(&markup).map(|(_, piece)| match piece {
            MarkupPiece::Text(text) => maodian_data::without_isolation(text).into_owned(),
            MarkupPiece::Tag(tag) => format!("<{}>", unescape_markup(tag)),
        });
        assert_eq!(pieces.collect::<String>(), format!("<link={text}>{text}</link>"));
    }
}

#[test]
fn jumbled_sources_give_a_value_or_an_error_with_a_place() {
    let pieces: Vec<_> = "a 1 0 -1 1e308 0x8000000000000000 . .. [ ] ( ) { } , ' \\ \\u{ % // << ^ # - ~ = 中 （ @ \
        round( format('%9.3d', duration( thousands("
        .split(' ')
        .collect();
    let (mut random, mut world, mut values) = (fastrand::Rng::with_seed(3), World::with("{a = {1}}"), 0);
    for _ in 0..30_000 {
        let source = format!("{{{}}}", jumble(&mut random, &pieces, 7));
        match Interpolation::parse(&source) {
            Ok(parsed) => values += usize::from(parsed.evaluate(&mut world.evaluation()).is_ok()),
            Err(error) => assert!(source.get(error.range).is_some(), "{source}"),
        }
    }
    assert!(values > 500);
}
