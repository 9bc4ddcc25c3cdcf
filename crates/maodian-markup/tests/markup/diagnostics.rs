use maodian_markup::{Diagnostic, Diagnostics, Source, Span};

#[test]
fn the_mark_sits_under_the_fault_after_wide_characters() {
    let source = Source::new("ui/a.xml", "<Layout>\r\n<A text=\"登录\" colour=\"red\"/>\r\n</Layout>".into());
    let start = source.text().find("colour").unwrap();
    let fault = Diagnostic::error("no `colour`")
        .at(source.place(start..start + 6))
        .help("did you mean `color`?")
        .note_at(source.place(1..7), "in here");
    let expected = "\
error: no `colour`
 --> ui/a.xml:2:14
  |
2 | <A text=\"登录\" colour=\"red\"/>
  |                ^^^^^^
  |
  = help: did you mean `color`?
note: in here
 --> ui/a.xml:1:2
  |
1 | <Layout>
  |  ^^^^^^";
    assert_eq!(fault.to_string(), expected, "\n{fault}");
    assert!(fault.colored().contains("\x1b["));
}

#[test]
fn a_very_long_line_is_trimmed_but_keeps_its_column() {
    let source = Source::new("a.json", format!("{0}HERE{0}", "字".repeat(100_000)));
    let shown = Diagnostic::warning("w").at(source.place(300_000..300_004)).to_string();
    assert!(shown.contains("a.json:1:100001\n") && shown.contains("字HERE字") && shown.len() < 600, "{shown}");
}

#[test]
fn any_span_renders() {
    let source = Source::new("a", "é\t字\r\n\n\u{1b}[31m\u{200b}".into());
    for (start, end) in (0..22).flat_map(|start| (0..22).map(move |end| (start, end))).chain([(u32::MAX, u32::MAX)]) {
        let place = source.place(Span::new(start, end));
        let shown = Diagnostic::error("\u{1b}[2J").at(place.clone()).to_string();
        assert!(shown.contains(&format!("--> {place}\n")) && !shown.contains('\u{1b}'), "{shown}");
    }
}

#[test]
fn lines_are_counted_from_one_and_exclude_their_breaks() {
    let source = Source::new("a", "a\r\nbc\rd\n".into());
    assert_eq!([0, 2, 3, 6, 8, 99].map(|offset| source.line_of(offset)), [1, 1, 2, 3, 4, 4]);
    assert_eq!([0, 1, 2, 3, 4, 9].map(|line| source.slice(source.line_span(line))), ["a", "a", "bc", "d", "", ""]);
}

#[test]
fn exact_repeats_are_dropped() {
    let source = Source::new("a", "abc".into());
    let at = |start| Diagnostic::warning("w").at(source.place(start..3));
    let list: Diagnostics = [at(0), at(1), at(0), at(0).help("h")].into_iter().collect();
    assert_eq!((list.len(), list.has_errors()), (3, false));
}

#[test]
fn a_full_list_counts_the_rest_and_keeps_errors_over_warnings() {
    let mut list: Diagnostics = (0..Diagnostics::LIMIT + 50).map(|n| Diagnostic::warning(format!("w{n}"))).collect();
    list.push(Diagnostic::error("the one that matters"));
    assert_eq!(list.len(), Diagnostics::LIMIT + 1);
    assert!(list.to_string().ends_with("error: the one that matters\n\nwarning: and 51 more"));

    let mut merged = Diagnostics::from(Diagnostic::warning("first"));
    merged.extend(list);
    assert!(merged.has_errors() && merged.to_string().ends_with("and 52 more"));
}
