use maodian_data::Messages;
use maodian_value::Value;

fn shown(language: &str, pattern: &str, number: impl Into<Value>) -> String {
    let mut messages = Messages::default();
    assert_eq!(messages.add(language, &format!("a = {pattern}")), []);
    messages.format("a", &Value::map([("n", number.into())])).unwrap().to_string()
}

#[test]
fn number_takes_the_options_of_fluent() {
    for (options, number, expected) in [
        ("", 1234567.8915, "1,234,567.892"),
        (r#", useGrouping: "false""#, 1234567.0, "1234567"),
        (", useGrouping: false", 1234.0, "1234"),
        (r#", useGrouping: "min2""#, 1234.0, "1234"),
        (r#", style: "percent""#, 0.256, "26%"),
        (r#", style: "percent", minimumFractionDigits: 1"#, 0.07, "7.0%"),
        (", minimumIntegerDigits: 2", -5.0, "-05"),
        (", minimumFractionDigits: 2", 3.0, "3.00"),
        (", maximumFractionDigits: 0", 999.5, "1,000"),
        (", maximumFractionDigits: 1", -0.01, "0"),
        (", maximumSignificantDigits: 2", 12345.0, "12,000"),
        (", minimumSignificantDigits: 4", 0.05, "0.05000"),
    ] {
        assert_eq!(shown("en", &format!("{{ NUMBER($n{options}) }}"), number), expected, "{options}");
    }
}

#[test]
fn numbers_are_spelt_as_the_language_does() {
    for (language, grouped, plain) in [
        ("de", "1.234.567,5", "1234567,5"),
        ("de-CH", "1'234'567.5", "1234567.5"),
        ("fr", "1\u{202F}234\u{202F}567,5", "1234567,5"),
        ("hi", "12,34,567.5", "1234567.5"),
        ("zh-TW", "1,234,567.5", "1234567.5"),
        ("fa", "۱٬۲۳۴٬۵۶۷٫۵", "1234567.5"),
    ] {
        assert_eq!(shown(language, "{ NUMBER($n) } { $n }", 1234567.5), format!("{grouped} {plain}"));
    }
    assert_eq!(shown("tr", r#"{ NUMBER($n, style: "percent") }"#, 0.5), "%50");
}

#[test]
fn a_number_selects_as_it_is_shown() {
    let select = |selector: &str| format!("{{ {selector} ->\n [0] none\n [one] one\n [few] few\n *[other] other\n}}");
    assert_eq!([0, 21, 22, 25].map(|n| shown("ru", &select("$n"), n)), ["none", "one", "few", "other"]);
    assert_eq!(shown("en", &select("NUMBER($n, minimumFractionDigits: 1)"), 1), "other");
    assert_eq!(shown("en", &select("NUMBER($n, maximumFractionDigits: 0)"), 1.2), "one");
    assert_eq!(shown("en", &select(r#"NUMBER($n, type: "ordinal")"#), 23), "few");
}

#[test]
fn an_option_that_is_not_supported_is_reported_at_its_place() {
    let file = "a = { NUMBER($n, notation: \"compact\") }\nb = { NUMBER($n, minimumIntegerDigits: 99) }\n\
        c = { DATETIME($n) }\nd = { NUMBER($n, style: \"unit\") }";
    let errors = Messages::default().add("en", file);
    let places: Vec<&str> = errors.iter().map(|error| &file[error.range.clone()]).collect();
    assert!(errors.iter().all(|error| error.is_warning));
    assert_eq!(places, ["notation", "minimumIntegerDigits", "DATETIME", "style"]);
}
