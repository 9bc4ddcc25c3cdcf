use maodian_markup::{AttributeValue, Diagnostics, Element, Source, parse_json};
use maodian_value::Value;

use crate::{assert_fault, on_small_stack, text};

fn parse(json: &str) -> Result<Element, Diagnostics> {
    parse_json(&Source::new("a.json", json.into()), 256)
}

#[test]
fn strings_are_written_text_and_the_rest_is_plain() {
    let json = r#"{ "children": [{ "type": "Button", "size": [120, 0.5], "text": "{n}\u597d", "z": 9007199254740993,
        "visible": false, "tint": null }], "type": "Layout", "$schema": "x" }"#;
    let source = Source::new("a.json", json.into());
    let root = parse_json(&source, 256).unwrap();
    assert_eq!((root.name.as_str(), root.attributes.len()), ("Layout", 0));
    let button = &root.children[0];
    assert_eq!(source.slice(button.span), "Button");
    let found: Vec<_> = button.attributes.iter().map(|it| (source.slice(it.value_span), it.value.clone())).collect();
    let expected = [
        ("[120, 0.5]", AttributeValue::Plain(Value::list([Value::Int(120), Value::Number(0.5)]))),
        (r"{n}\u597d", AttributeValue::Written("{n}好".into())),
        ("9007199254740993", AttributeValue::Plain(Value::Int(9_007_199_254_740_993))),
        ("false", AttributeValue::Plain(false.into())),
    ];
    assert_eq!(found, expected);
}

#[test]
fn code_is_a_string_or_lines_that_keep_their_numbers() {
    let code = |json| parse(json).unwrap().text.unwrap().text;
    assert_eq!(code(r#"{ "type": "Script", "code": "a()\nb()" }"#), "a()\nb()");
    assert_eq!(
        code("{ \"type\": \"Script\", \"code\": [\n\"a()\",\n\n\"b() -- c\", \"d()\"] }"),
        "\na()\n\nb() -- c\nd()"
    );
    assert_eq!(text(&parse(r#"{ "type": "Key", "code": "F1" }"#).unwrap(), "code"), "F1");
}

#[test]
fn comments_and_trailing_commas_are_allowed() {
    let root = parse("// a\n{ \"type\": /* b */ \"A\", \"children\": [{ \"type\": \"B\" },], }").unwrap();
    assert_eq!(root.children.len(), 1);
}

#[test]
fn usual_slips_are_named_where_they_are() {
    for (json, start, help) in [
        (r#"{ "type": "A" "id": "a" }"#, "1:15 expected `,` or `}`", ""),
        (r#"{ "type": "A", "size": [1 2] }"#, "1:27 expected `,` or `]`", ""),
        (r#"{ "type"："A" }"#, "1:9 ", "type a plain `:`"),
        (r#"{ "type": “A” }"#, "1:11 ", "curly quote"),
        (r#"{ type: "A" }"#, "1:3 expected a name in double quotes", ""),
        (r#"{ "type": "A", "src": "art\a.png" }"#, "1:27 ", "`/` will do"),
        (r#"{ "type": "A", "z": 1e999 }"#, "1:21 this number is too large", ""),
        (r#"{ "type": "A", "z": ± }"#, "1:21 JSON has no `±`", "double quotes"),
        (r#"{ "type": "A", "z": }"#, "1:21 expected a value", ""),
        (r#"{ "Type": "A" }"#, "1:1 this element has no \"type\"", "\"Type\""),
        (r#"{ "type": "A", "children": {} }"#, "1:28 expected an array of elements", ""),
        (r#"{ "type": "A", "children": [3] }"#, "1:29 expected an element", ""),
        (r#"{ "type": "A", "z": 1, "z": 2 }"#, "1:25 `z` is given twice", ""),
        (r#"{ "type": "A" } {}"#, "1:17 expected the end of the file", ""),
        (r#"{ "type": "A""#, "1:14 expected `,` or `}`, but the file ends", ""),
        ("", "1:1 expected a value", ""),
    ] {
        assert_fault(&parse(json).unwrap_err(), start, help);
    }
}

#[test]
fn nesting_stops_at_the_limit_without_overflowing_the_stack() {
    on_small_stack(|| {
        let elements = |depth| parse(&(r#"{"type":"A","children":["#.repeat(depth) + &"]}".repeat(depth)));
        let arrays = |depth| parse(&format!(r#"{{"type":"A","a":{}{}}}"#, "[".repeat(depth), "]".repeat(depth)));
        assert!(elements(1 + 256).is_ok() && arrays(512).is_ok());
        for result in [elements(1 + 257), elements(100_000), arrays(100_000)] {
            assert_fault(&result.unwrap_err(), "1:", "nesting limit of 256");
        }
    });
}
