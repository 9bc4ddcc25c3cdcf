//! What each kind takes, refuses and prints.

use maodian_value::{Axis, Kind, Length, POINT_NAMES, Value};

/// A kind; spellings, each with how it prints if that differs; and spellings that it refuses.
const SPELLINGS: &[(Kind, &str, &str)] = &[
    (Kind::Bool, "true| FALSE →false", "yes|1|"),
    (Kind::Number, "-1.5|12px→12|1e3→1000|123456789012345", "NaN|inf|1e16|1 2|"),
    (Kind::Distance, "0|4 PX→4", "-1"),
    (Kind::Fraction, "0.5|25%→0.25|7→1", "half|nan%"),
    (Kind::Integer, "9007199254740993|3.0→3", "1.5"),
    (Kind::Time, "150ms→0.15|0.3S→0.3|2", "-1s|1h"),
    (Kind::Angle, "90deg→90|-45°→-45|0.5turn→180", "1px|1e15turn"),
    (Kind::Ratio, "1.5|16:8→2|None→none", "0|1:0|0:0|-16:-9"),
    (Kind::Id, "ok_2|背包", "2a|a-b|Parent"),
    (Kind::Names, "a, b  c→a b c", "→"),
    (Kind::Keyword(POINT_NAMES), "TOP_LEFT→top-left|center", "middle"),
    (Kind::Color, "#F80→#ff8800|#f808→#ff880088|#01020304|Gold→#ffd700|transparent→#00000000", "fff|#12|#中|#ggg"),
    (Kind::Size, "12|50%|50% - 8px→50%-8|33.33333%|AUTO→none", "50%8|50%--8|inf%|"),
    (
        Kind::Size,
        "FIT→fit|a.width|标题.Height * 50% - 2px→标题.height*0.5-2|b.xml:a/c.width*-1+9",
        "a.left|a.width*|.width|a.width+1*2",
    ),
    (Kind::Sizes, "fit→fit fit|a.width + 4 auto→a.width+4 none", "fit fit fit"),
    (Kind::Sizes, "120,40→120 40|50% auto→50% none|8→8 8", "1 2 3"),
    (Kind::Lengths, "20%+100 20%+100|50% -8|50% - 8→50%-8 50%-8", "auto|1 NaN"),
    (Kind::Pair, "2→2 2|1, -2→1 -2", "1 2 3"),
    (Kind::Pivot, "bottom-right→1 1|0.25 50%→0.25 0.5", "middle"),
    (Kind::Sides, "1→1 1 1 1|12 0→12 0 12 0|1 2 3 4", "1 2 3|-1|1 2 3 4 5"),
    (Kind::Radius, "8|50%|1 2 3 4", "-1|1 2"),
    (Kind::Edge(Axis::X, true), "-24→100%-24|map.25%-4|2.5%|left+0.5→0%+0.5|bag:a/b.CENTER→bag:a/b.50%", "a.top|a.8"),
    (Kind::Edge(Axis::Y, false), "24→0%+24|hint.bottom+8→hint.100%+8|Safe.-50%→safe.-50%|none", "hint|a.left"),
    (Kind::Target, "SCREEN→screen|first/label|bag:first", "a b|:a|"),
    (Kind::Image, "a.9.png|sheet.xml#name|host:map|none", "→"),
    (Kind::Font, "fonts/Body.ttf|Noto Sans", "→"),
    (
        Kind::Fill,
        "red→#ff0000|a.png|linear-gradient(to right, red, #00f)→linear-gradient(90deg, #ff0000, #0000ff)",
        "x",
    ),
    (
        Kind::Fill,
        "linear-gradient(90 red blue)→linear-gradient(90deg, #ff0000, #0000ff)\
         |Linear-Gradient(.25turn, rgb(255,0,0)10px 20%, 30%, rgba(0, 0, 255, .5))\
          →linear-gradient(90deg, #ff0000 10, #ff0000 20%, 30%, #0000ff80)\
         |repeating-linear-gradient(to right top, red, blue calc(50% - 8px))\
          →repeating-linear-gradient(to top right, #ff0000, #0000ff 50%-8)\
         |radial-gradient(red, blue)→radial-gradient(ellipse farthest-corner, #ff0000, #0000ff)\
         |radial-gradient(40px at right 8px top 10%, red)→radial-gradient(circle 40 at 100%-8 10%, #ff0000, #ff0000)\
         |radial-gradient(closest-side circle at top, red, blue)\
          →radial-gradient(circle closest-side at 50% 0, #ff0000, #0000ff)\
         |conic-gradient(from 90deg at 0 0, red 90deg, blue 0)→conic-gradient(from 90deg at 0 0, #ff0000 25%, #0000ff 0)",
        "linear-gradient()|linear-gradient(red, blue|linear-gradient(red, 50%)|linear-gradient(red,, blue, red)\
         |linear-gradient(to left right, red, blue)|radial-gradient(circle 50%, red, blue)\
         |radial-gradient(-4, red, blue)|conic-gradient(red 10px, blue)|linear-gradient(red 1 2 3, blue)",
    ),
    (
        Kind::Color,
        "rgb(255, 136, 0)→#ff8800|RGBA(0 0 0 / 50%)→#00000080|hsl(120deg 100% 50%)→#00ff00",
        "rgb(1)|f(0 0 0)",
    ),
    (Kind::Times, "0 150ms, 1s→0 0.15 1|2", "-1|1 x"),
    (Kind::Keywords(POINT_NAMES), "TOP, left→top left", "top middle"),
    (
        Kind::Shadow,
        "0, 4, 12, red→0 4 12 #ff0000|0 4px 12px 0 rgb(255, 0, 0)→0 4 12 0 #ff0000\
         |1 2 red, blue 0 1 2 -3 inset→1 2 0 0 #ff0000, inset 0 1 2 -3 #0000ff",
        "inset|1 2 3 4 5 red|0 0 1 1 red,",
    ),
    (Kind::Stroke, "1 black→1 #000000|red 2px→2 #ff0000", "-1 red|red blue"),
    (Kind::Shadow, "0 4 12 #0008→0 4 12 #00000088|2 red→2 2 0 #ff0000", "0 0 -1 red"),
    (Kind::Text, " {a} |12px", "→"),
];

fn assert_round_trips(kind: Kind, value: &Value) {
    let plain = value.to_plain();
    let is_plain = |value: &Value| matches!(value, Value::Bool(_) | Value::Int(_) | Value::Number(_) | Value::Text(_));
    assert!(plain.as_list().map_or(is_plain(&plain), |items| items.iter().all(is_plain)), "{kind:?} {plain:?}");
    assert_eq!(kind.coerce(plain).as_ref(), Ok(value), "{kind:?}");
    assert_eq!(kind.coerce(value.clone()).as_ref(), Ok(value), "{kind:?}");
    assert_eq!(kind.parse(&value.to_string()).map(|again| again.to_string()), Ok(value.to_string()), "{kind:?}");
}

#[test]
fn each_kind_takes_its_spellings_and_refuses_others() {
    for &(kind, taken, refused) in SPELLINGS {
        for (spelling, printed) in taken.split('|').map(|case| case.split_once('→').unwrap_or((case, case))) {
            let value = kind.parse(spelling).unwrap();
            assert_eq!(value.to_string(), printed, "{kind:?}");
            assert_round_trips(kind, &value);
        }
        // A lone arrow marks a kind that takes any text.
        for spelling in refused.split('|').filter(|spelling| *spelling != "→") {
            assert!(kind.parse(spelling).is_err(), "{kind:?} took `{spelling}`");
        }
    }
}

#[test]
fn numbers_that_are_not_finite_fit_no_measure() {
    for &(kind, ..) in SPELLINGS.iter().filter(|(_, _, refused)| *refused != "→") {
        for number in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            for value in [Value::list([number; 2]), [number; 2].into(), [Length::units(number); 2].into()] {
                assert!(kind.coerce(value).is_err(), "{kind:?} took {number}");
            }
            assert!(matches!(kind, Kind::Id | Kind::Target) || kind.coerce(number.into()).is_err(), "{kind:?}");
        }
    }
}

#[test]
fn errors_say_what_was_meant() {
    for (kind, typed, help) in [
        (Kind::Sizes, "１２０，４０", "`120,40`"),
        (Kind::Edge(Axis::Y, false), "hint。bottom＋8", "`hint.bottom+8`"),
        (Kind::Color, "“red”", "`red`"),
        (Kind::Color, "ff8800", "`#ff8800`"),
        (Kind::Bool, "ture", "`true`"),
        (Kind::Keyword(POINT_NAMES), "left top", "`top-left`"),
        (Kind::Edge(Axis::Y, false), "hint.botom+8", "`hint.bottom+8`"),
        (Kind::Edge(Axis::X, false), "hint.top", "other axis"),
        (Kind::Id, "ok-button", "`ok_button`"),
        (Kind::Id, "screen", "reserved"),
        (Kind::Fill, "liner-gradient(red, blue)", "`linear-gradient`"),
        (Kind::Fill, "conic-gradient(red), conic-gradient(blue)", "one gradient"),
        (Kind::Fill, "linear-gradient(red, blu 50%, green)", "`blu 50%` is not a colour"),
    ] {
        let error = kind.parse(typed).unwrap_err();
        assert_eq!(error.message, format!("expected {}, found `{typed}`", kind.expects()));
        assert!(error.help.is_some_and(|given| given.contains(help)), "{typed}");
    }
}

#[test]
fn whatever_is_taken_reads_back_the_same() {
    let pieces: Vec<_> = "1|0|7|33|.|%|-|+| | |,|px|e|#|:|/|a|中|，|left|red|auto|ms|(".split('|').collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let text: String = (0..random.usize(1..7)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        for &(kind, ..) in SPELLINGS {
            kind.parse(&text).iter().for_each(|value| assert_round_trips(kind, value));
        }
        assert_round_trips(Kind::Size, &Length::new(random.f32() * 3.0 - 1.0, random.f32() * 99.0).into());
    }
}

#[test]
fn points_come_from_text_flat_lists_pairs_and_tables() {
    let expected = Ok(Value::list([0.0, 1.5, 40.0, -2.0]));
    let named = |x: f64, y: f64| Value::map([("x", x), ("y", y)]);
    assert_eq!(Kind::Points.parse(" 0,1.5\r\n40 -2 "), expected);
    assert_eq!(Kind::Points.coerce(Value::list([0.0, 1.5, 40.0, -2.0])), expected);
    assert_eq!(Kind::Points.coerce(Value::list([Value::list([0.0, 1.5]), Value::list([40, -2])])), expected);
    assert_eq!(Kind::Points.coerce(Value::list([named(0.0, 1.5), named(40.0, -2.0)])), expected);
    assert!(Kind::Points.parse("1 2 3").unwrap_err().to_string().contains("two numbers"));
    assert!(Kind::Numbers.coerce(Value::list([f64::NAN])).is_err());
    let colors = Kind::Colors.parse("white rgb(0, 0, 255)").unwrap();
    assert_eq!(colors.to_plain(), Value::list(["#ffffff", "#0000ff"]));
    assert_eq!(Kind::Colors.coerce(colors.to_plain()), Ok(colors));
}

#[test]
fn a_path_is_measured_along_its_curves() {
    use maodian_value::{Vec2, VectorPath};

    let half_circle = VectorPath::parse("M0 0 a50 50 0 0 1 100 0").unwrap();
    assert!((half_circle.length() - 50.0 * std::f32::consts::PI).abs() < 0.1);
    assert!((half_circle.point_at(0.5) - Vec2::new(50.0, -50.0)).length() < 0.05);
    assert!((half_circle.direction_at(0.0) - Vec2::new(0.0, -1.0)).length() < 0.01);
    let part = half_circle.between(0.25, 0.6);
    assert!((part.length() / half_circle.length() - 0.35).abs() < 1e-3);
    assert!((part.point_at(1.0) - half_circle.point_at(0.6)).length() < 0.05);
    assert_eq!([50.0, 101.0].map(|x| half_circle.winding_around(Vec2::new(x, -20.0)).abs()), [1, 0]);
}

#[test]
fn bad_path_data_is_refused_with_its_cause() {
    let long = format!("M0 0{}", "h1".repeat(70_000));
    for (text, cause) in [
        ("L1 2", "starts with `M`"),
        ("M0 0 L4", "lacks a number"),
        ("M0 0 L4，5", "full-width"),
        ("M0 0 L1 1 X3", "command number 3"),
        ("M0 0 A1e300 1e300 0 1 1 5 5", "coordinate limit"),
        (&long, "limit of 65536 segments"),
    ] {
        let error = Kind::PathData.parse(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
