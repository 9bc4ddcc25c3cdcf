//! Lists that loop, snap, go by columns or in pages, align their rows, or hold their place.

use maodian_core::PadAction;

use super::*;

/// A list `v` of 200×100 whose rows are 40×30 and show their index.
fn cells(attributes: &str) -> Harness {
    open(&format!(r#"<List id="v" size="200 100" {attributes}><Label size="40 30" text="{{index}}"/></List>"#))
}

fn corner(h: &mut Harness, index: i64) -> [f32; 2] {
    let row = row(h, index);
    let [x, y, ..] = h.rect(row);
    [x, y]
}

fn rest(h: &mut Harness, property: &str) -> f64 {
    h.wait(4.0);
    assert_eq!(h.ui.sleep_time(), None);
    h.number("v", property)
}

fn selected_after(h: &mut Harness, actions: &[PadAction]) -> Vec<i64> {
    actions.iter().map(|action| (h.pad(*action), h.value("v", "selected").as_int().unwrap_or(0)).1).collect()
}

#[test]
fn a_grid_can_be_filled_by_columns() {
    let mut h = cells(r#"count="100" layout="grid" grid-flow="columns" gap="5" align="start""#);
    assert_eq!([2, 3, 4].map(|index| corner(&mut h, index)), [[0.0, 35.0], [0.0, 70.0], [45.0, 0.0]]);
    h.set("v", "rows", 2);
    assert_eq!((h.number("v", "scroll-max-x"), h.number("v", "scroll-max-y")), (50.0 * 45.0 - 205.0, 0.0));
}

#[test]
fn pages_lie_side_by_side_and_the_cursor_crosses_them() {
    use PadAction::{Down, Left, Right};
    let mut h =
        cells(r#"count="20" layout="grid" grid-flow="pages" columns="4" rows="2" paging="true" select="single""#);
    assert_eq!((visible(&mut h), corner(&mut h, 6), h.number("v", "scroll-max-x")), ([1, 8], [50.0, 50.0], 400.0));
    h.set("v", "selected", 4);
    assert_eq!(selected_after(&mut h, &[Down, Down, Right, Left, Right]), [4, 8, 13, 8, 13]);
    assert_eq!((rest(&mut h, "scroll-x"), visible(&mut h), corner(&mut h, 13)), (200.0, [9, 16], [0.0, 50.0]));

    let mut h =
        cells(r#"count="20" layout="grid" grid-flow="pages" gap="10" padding="4" justify="center" align="end""#);
    assert_eq!((visible(&mut h), corner(&mut h, 1), corner(&mut h, 8)), ([1, 8], [5.0, 26.0], [155.0, 66.0]));
}

#[test]
fn short_content_is_aligned() {
    let mut h = cells(r#"count="2" justify="end" align="center""#);
    assert_eq!(corner(&mut h, 1), [80.0, 40.0]);
    h.set("v", "justify", "space-between");
    assert_eq!((h.frame().widgets, corner(&mut h, 2)), (3, [80.0, 70.0]));
    h.set("v", "count", 9);
    assert_eq!((h.frame().widgets > 3, corner(&mut h, 2)), (true, [80.0, 30.0]));

    let mut h = cells(r#"count="3" layout="grid" gap="10" justify="center" align="center""#);
    assert_eq!([1, 3].map(|index| corner(&mut h, index)), [[30.0, 35.0], [130.0, 35.0]]);
}

#[test]
fn a_list_that_loops_goes_round_both_ways() {
    let mut h = cells(r#"count="10" loop="true""#);
    let first = row(&mut h, 1);
    h.call("v", "scroll_by", &[Value::Nil, (-40).into()]);
    assert_eq!((top(&mut h), visible(&mut h), row(&mut h, 1), corner(&mut h, 1)), (260.0, [9, 2], first, [0.0, 40.0]));
    h.call("v", "scroll_by", &[Value::Nil, 50.into()]);
    assert_eq!((top(&mut h), row(&mut h, 1), corner(&mut h, 1)), (10.0, first, [0.0, -10.0]));
    h.set("v", "scroll-y", 3_000_090);
    assert_eq!((top(&mut h), visible(&mut h)), (90.0, [4, 7]));
    fling(&mut h, [50.0, 10.0], [0.0, 40.0], 4);
    assert!((0.0..300.0).contains(&rest(&mut h, "scroll-y")) && h.stats().widgets < 8);
    h.set("v", "count", 2);
    h.set("v", "scroll-y", 0);
    h.frame();
    let shown: Vec<_> = h.ui.children(h.find("v")).collect();
    assert_eq!(shown.into_iter().take(4).map(|row| h.text(row)).collect::<Vec<_>>(), ["1", "2", "1", "2"]);
    h.set("v", "loop", false);
    assert_eq!((h.frame().widgets, h.number("v", "scroll-max-y")), (3, 0.0));
}

#[test]
fn the_cursor_loops_by_the_short_way() {
    use PadAction::{Down, Up};
    let mut h = cells(r#"count="10" loop="true" select="single" scroll-snap="center""#);
    assert_eq!(corner(&mut h, 1), [0.0, 35.0]);
    h.set("v", "selected", 1);
    assert_eq!(selected_after(&mut h, &[Down, Up, Up]), [1, 10, 9]);
    assert_eq!((rest(&mut h, "scroll-y"), corner(&mut h, 9)), (205.0, [0.0, 35.0]));
    assert_eq!(selected_after(&mut h, &[Down, Down, Down]), [10, 1, 2]);
    assert_eq!((rest(&mut h, "scroll-y"), corner(&mut h, 2)), (295.0, [0.0, 35.0]));
}

#[test]
fn pages_that_loop_leave_the_last_one_short() {
    let mut h = cells(r#"count="10" layout="grid" grid-flow="pages" columns="4" rows="2" paging="true" loop="true""#);
    fling(&mut h, [20.0, 50.0], [20.0, 0.0], 4);
    assert_eq!((rest(&mut h, "scroll-x"), visible(&mut h), corner(&mut h, 9)), (200.0, [9, 10], [0.0, 0.0]));
    let log = h.record("v", &["click"]);
    h.click_at([170.0, 70.0]);
    assert!(log.take().iter().all(|event| event.field("index").is_nil()));
    fling(&mut h, [20.0, 50.0], [20.0, 0.0], 4);
    assert_eq!((rest(&mut h, "scroll-x"), visible(&mut h)), (0.0, [1, 8]));
}

#[test]
fn a_list_that_snaps_rests_on_a_row_however_it_was_scrolled() {
    let moves: [fn(&mut Harness); 5] = [
        |h| slide(h, [50.0, 90.0], [0.0, -11.0], 4),
        |h| fling(h, [50.0, 95.0], [0.0, -23.0], 4),
        |h| h.set("v", "scroll-y", 1234),
        |h| _ = (h.hover("v"), h.wheel(0.0, 0.1)),
        |h| _ = h.call("v", "scroll_to_index", &[40.into()]),
    ];
    for (at, scroll) in moves.into_iter().enumerate() {
        let mut h = open(
            r#"<List id="v" size="200 100" count="500" gap="2" scroll-snap="start"><Label height="{20 + index % 3 * 9}"/></List>"#,
        );
        scroll(&mut h);
        assert!(rest(&mut h, "scroll-y") > 0.0, "move {at}");
        let [first, last] = visible(&mut h);
        assert_eq!(corner(&mut h, first)[1], 0.0, "move {at}");
        assert!(at != 4 || (first..=last).contains(&40) && corner(&mut h, 40)[1] <= 71.0);
    }
}

#[test]
fn a_scroll_view_snaps_to_its_children_and_lets_a_large_one_be_read() {
    let mut h = buttons(r#"scroll-snap="center""#);
    slide(&mut h, [50.0, 190.0], [0.0, -30.0], 4);
    assert_eq!(rest(&mut h, "scroll-y"), 125.0);
    h.set("b3", "height", 600);
    h.set("v", "scroll-y", 333);
    assert_eq!(rest(&mut h, "scroll-y"), 333.0);
    h.set("v", "scroll-y", 1e6);
    assert_eq!(rest(&mut h, "scroll-y"), 1350.0);
}

#[test]
fn without_inertia_the_content_stops_with_the_finger() {
    let mut h = buttons(r#"inertia="false""#);
    fling(&mut h, [50.0, 190.0], [0.0, -30.0], 4);
    assert_eq!(rest(&mut h, "scroll-y"), 120.0);
}

#[test]
fn older_rows_at_the_very_top_leave_the_view_still() {
    for (keeps, count, expected) in [(false, 30, "n1"), (true, 30, "n11"), (true, 2, "n9")] {
        let xml = format!(
            r#"<List id="v" size="200 100" items="{{list}}" key="id" keep-place="{keeps}"><Label height="25" text="{{item.name}}"/></List>"#
        );
        let mut h = with_list(items(11..11 + count), &xml);
        h.ui.set_data("list", items(1..11 + count)).unwrap();
        h.frame();
        let first = visible(&mut h)[0];
        assert_eq!((&*texts(&mut h)[0], corner(&mut h, first)[1]), (expected, 0.0));
    }
}

#[test]
fn the_focus_reaches_new_rows_of_a_list_with_a_border() {
    let mut h = open(
        r#"<List id="v" size="200 100" count="30" border="1 red"><Part name="row" clip="true"/><Button height="25" text="{index}"/></List>"#,
    );
    (0..12).for_each(|_| _ = h.pad(PadAction::Down));
    assert_eq!(h.text(h.ui.focused().unwrap()), "12");
}
