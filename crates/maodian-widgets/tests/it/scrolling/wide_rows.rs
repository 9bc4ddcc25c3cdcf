//! Rows that need more room across a list than it has.

use super::*;

#[test]
fn a_list_scrolls_as_far_as_its_rows_reach() {
    let lists = [
        (r#"row-height="30""#, r#"<Panel width="900"/>"#, [600.0, 2800.0]),
        (r#"row-height="30" padding="10 0""#, r#"<Panel min-size="900 0"/>"#, [620.0, 2800.0]),
        (
            r#"row-height="30" scroll-axes="both""#,
            r#"<Panel layout="row" gap="10"><Label width="450"/><Label grow="1"/><Label width="450"/></Panel>"#,
            [620.0, 2800.0],
        ),
        (
            r#"row-height="30""#,
            r#"<Panel layout="row"><Label width="450"/><Label width="450"/></Panel>"#,
            [600.0, 2800.0],
        ),
        (r#"row-height="30""#, r#"<Panel layout="row" clip="true"><Label width="450"/></Panel>"#, [0.0, 2800.0]),
        (
            r#"row-height="30""#,
            r#"<Panel layout="row"><Label width="150"/><Label width="150"/></Panel>"#,
            [0.0, 2800.0],
        ),
        (r#"layout="row" column-width="30""#, r#"<Panel height="900"/>"#, [2700.0, 700.0]),
        (r#"layout="grid" columns="10" row-height="50""#, r#"<Panel size="50 50"/>"#, [200.0, 300.0]),
        (
            r#"row-height="30" scroll-axes="both""#,
            r#"<Panel layout="row"><Label width="60%"/><Label side="right" pos="9 0"/></Panel>"#,
            [0.0, 2800.0],
        ),
    ];
    for (attributes, template, expected) in lists {
        let mut h = open(&format!(r#"<List id="v" size="300 200" count="100" {attributes}>{template}</List>"#));
        assert_eq!(["scroll-max-x", "scroll-max-y"].map(|name| h.number("v", name)), expected, "{template}");
        assert_eq!(h.ui.sleep_time(), None);
    }
}

#[test]
fn the_far_side_of_a_row_is_reached_by_wheel_and_keys_and_selects_it() {
    let mut h =
        open(r#"<List id="v" size="300 200" count="100" row-height="30" select="single"><Panel width="900"/></List>"#);
    h.hover("v");
    h.wheel(99.0, 0.0);
    h.click_at([280.0, 45.0]);
    assert_eq!([h.number("v", "scroll-x"), h.number("v", "selected")], [600.0, 2.0]);
    h.key("tab");
    h.key("left");
    assert_eq!(h.number("v", "scroll-x"), 560.0);
}

#[test]
fn the_view_stays_put_when_the_wide_row_leaves_it_and_narrows_for_other_items() {
    let widths = |first: i64| Value::list((0..100).map(|at| if at == 0 { first } else { 100 }));
    let mut h = with_list(
        widths(900),
        r#"<List id="v" size="300 200" items="{list}" row-height="30"><Panel width="{item}"/></List>"#,
    );
    h.call("v", "scroll_to", &[500.into(), 1000.into()]);
    h.frame();
    assert_eq!(h.number("v", "scroll-x"), 500.0);
    h.call("v", "scroll_to", &[0.into(), 0.into()]);
    h.frame();
    h.ui.set_data("list", widths(100)).unwrap();
    assert_eq!(h.number("v", "scroll-max-x"), 0.0);
}

#[test]
fn a_log_keeps_to_its_last_row_and_not_to_the_end_of_a_wide_one() {
    let mut h = open(
        r#"<List id="v" size="300 200" count="10" row-height="30" keep-at-end="true"><Panel width="900"/></List>"#,
    );
    assert_eq!(["scroll-x", "scroll-y"].map(|name| h.number("v", name)), [0.0, 100.0]);
}

#[test]
fn a_tree_counts_the_indent() {
    let items = Value::list([Value::map([("children", Value::list([item(1)]))])]);
    let mut h = with_list(
        items,
        r#"<Tree id="v" size="300 200" items="{list}" open-depth="2" indent="100"><Panel width="300"/></Tree>"#,
    );
    assert!(h.number("v", "scroll-max-x") > 100.0);
}
