use maodian_markup::{Diagnostics, Element, Source, parse_xml};

use crate::{assert_fault, on_small_stack, text};

fn parse(xml: &str) -> Result<Element, Diagnostics> {
    parse_xml(&Source::new("a.xml", xml.into()), 256)
}

#[test]
fn spans_cover_names_and_values() {
    let source = Source::new("a.xml", "<Layout>\n  <Label id = '名' text=\"a &lt; b&#x21;\"/>\n</Layout>".into());
    let root = parse_xml(&source, 256).unwrap();
    let label = &root.children[0];
    assert_eq!((source.slice(label.span), source.place(label.span).to_string().as_str()), ("Label", "a.xml:2:4"));
    let written = label.attributes.iter().map(|it| (source.slice(it.name_span), source.slice(it.value_span)));
    assert_eq!(written.collect::<Vec<_>>(), [("id", "名"), ("text", "a &lt; b&#x21;")]);
    assert_eq!(text(label, "text"), "a < b!");
    assert!(root.text.is_none());
}

#[test]
fn a_scripts_lines_are_the_files_lines_with_any_line_break() {
    let xml = "<Layout>\n<Script>\n<!-- a\nb -->\none()\n<!-- c\nd --><![CDATA[two(a<b)\n]]>three(a &amp; b)\n</Script></Layout>";
    for line_break in ["\n", "\r\n", "\r"] {
        let source = Source::new("a.xml", xml.replace('\n', line_break));
        let content = parse_xml(&source, 256).unwrap().children.remove(0).text.unwrap();
        let line_of = |code| {
            source.line_of(content.span.start) + content.text.split('\n').position(|line| line == code).unwrap() as u32
        };
        assert_eq!(["one()", "two(a<b)", "three(a & b)"].map(line_of), [5, 7, 8]);
    }
}

#[test]
fn only_handlers_keep_their_line_breaks() {
    let root = parse("<B on-click='a() -- why\r\n\tb()' text='a\r\n\tb&#10;c'/>").unwrap();
    assert_eq!((text(&root, "on-click"), text(&root, "text")), ("a() -- why\n\tb()", "a  b\nc"));
}

#[test]
fn schema_attributes_and_a_doctype_are_dropped() {
    let root = parse("<!DOCTYPE Layout><Layout xmlns='a' xmlns:xsi='b' xsi:schemaLocation='c' x='1'/>").unwrap();
    assert_eq!(root.attributes.iter().map(|attribute| attribute.name.as_str()).collect::<Vec<_>>(), ["x"]);
}

#[test]
fn usual_slips_are_named_where_they_are() {
    for (xml, start, help) in [
        ("<Script>if a < b then end</Script>", "1:14 XML reads this `<`", "CDATA"),
        ("<Script>if a<b then end</Script>", "1:13 XML reads this `<`", "CDATA"),
        ("<Script>x = a<b and c>d</Script>", "1:14 XML reads this `<`", "CDATA"),
        ("<Script>x = a & b</Script>", "1:15 this `&`", "&amp;"),
        ("<A visible='{n < 3}'/>", "1:16 XML allows no `<`", "&lt;"),
        ("<A text='R&D'/>", "1:11 this `&`", "&amp;"),
        ("<A text='&nbsp;'/>", "1:10 XML has no entity `&nbsp;`", "&#160;"),
        ("<A text=“好”/>", "1:9 expected the value of `text` in quotes", "curly quote"),
        ("<A text=\"好” id=\"a\"/>", "1:10 the value of `text` has no closing quote", "curly quote"),
        ("<A text=\"好/>\n<B id=\"a\"/>", "1:9 the value of `text` has no closing quote", ""),
        ("<A text＝\"a\"/>", "1:4 the attribute `text＝` has no", "type a plain `=`"),
        ("<A a='1'\u{3000}b='2'/>", "1:9 expected an attribute", "U+3000"),
        ("<A a='1'b='2'/>", "1:9 a space is missing before `b`", ""),
        ("<A width=12/>", "1:10 expected the value of `width` in quotes", ""),
        ("<A modal/>", "1:4 the attribute `modal` has no", ""),
        ("<A>\n<B>\n</A>", "3:3 expected `</B>`, found `</A>`", "`/>`"),
        ("<Panel></panel>", "1:10 expected `</Panel>`", "did you mean"),
        ("<A><B/>", "1:2 `<A>` is never closed", "</A>"),
        ("<A/><B/>", "1:5 the file goes on", "one root"),
        ("<A a='1' a='2'/>", "1:10 `a` is given twice", ""),
        ("<A><!-- a -- b --></A>", "1:11 XML allows no `--`", ""),
        ("<A><![CDATA[</A>", "1:4 this CDATA section is never closed", "]]>"),
        ("<A>\u{1}</A>", "1:4 XML allows no control character U+0001", ""),
        ("\n<?xml version='1.0'?><A/>", "2:1 the XML declaration must be", ""),
        ("", "1:1 this file has no element", ""),
        ("{}", "1:1 expected an element", ""),
    ] {
        assert_fault(&parse(xml).unwrap_err(), start, help);
    }
}

#[test]
fn faults_that_leave_the_tree_readable_are_reported_together() {
    assert_eq!(parse("<A a='&' b='&x;'><B c='' c=''/></C>").unwrap_err().len(), 4);
}

#[test]
fn entities_are_refused_before_they_can_expand() {
    let bomb = "<!DOCTYPE A [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]><A>&b;</A>";
    assert_fault(&parse(bomb).unwrap_err(), "1:23 entity declarations are not supported", "");
}

#[test]
fn nesting_stops_at_the_limit_without_overflowing_the_stack() {
    on_small_stack(|| {
        let nested = |depth| parse(&("<A>".repeat(depth) + &"</A>".repeat(depth)));
        assert!(nested(1 + 256).is_ok());
        for depth in [1 + 257, 200_000] {
            assert_fault(&nested(depth).unwrap_err(), "1:773 this is nested deeper than the nesting limit of 256", "");
        }
    });
}

#[test]
fn a_repeat_is_found_among_very_many_attributes() {
    let attributes: String = (0..20_000).map(|n| format!(" a{n}=''")).collect();
    assert_fault(&parse(&format!("<A{attributes}\na7=''/>")).unwrap_err(), "2:1 `a7` is given twice", "");
}
