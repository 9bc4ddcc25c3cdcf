use maodian::{Value, WidgetId};
use maodian_testing::Harness;

const ROWS_IN_VIEW: usize = 10;
const WIDGETS_IN_A_ROW: usize = 4;

fn harness() -> Harness {
    let mut test = Harness::new(super::open().unwrap());
    test.frame();
    test.hover("ranking");
    test.frame();
    test
}

/// The rows from the top down.
fn rows(test: &mut Harness) -> Vec<WidgetId> {
    let mut rows: Vec<_> = test.ui.children(test.find("ranking")).collect();
    rows.sort_by_key(|row| test.rect(*row)[1] as i64);
    rows
}

fn top_name(test: &mut Harness) -> String {
    let row = rows(test)[0];
    let name = test.ui.children(row).nth(1).unwrap();
    test.text(name)
}

#[test]
fn only_the_rows_in_view_are_built() {
    let mut test = harness();
    assert_eq!(test.stats().widgets, 1 + ROWS_IN_VIEW * WIDGETS_IN_A_ROW);
    let idle = test.frame();
    assert_eq!([idle.laid_out, idle.painted], [0, 0]);
}

#[test]
fn the_wheel_reuses_the_rows_that_leave_the_view() {
    let mut test = harness();
    let before = rows(&mut test);
    // Three notches are four rows.
    assert!(test.wheel(0.0, 3.0));
    let work = test.stats();
    assert_eq!(top_name(&mut test), "Player 5");
    let after = rows(&mut test);
    assert!(after.len() == ROWS_IN_VIEW && after.iter().all(|row| before.contains(row)));
    assert!((1..=4 * WIDGETS_IN_A_ROW).contains(&work.painted), "{work:?}");
}

#[test]
fn scrolling_within_the_same_rows_paints_nothing() {
    let mut test = harness();
    test.set("ranking", "scroll", 5);
    test.frame();
    let row = rows(&mut test)[0];
    let top = test.rect(row)[1];
    test.set("ranking", "scroll", 12);
    assert_eq!(test.frame().painted, 0);
    assert_eq!(test.rect(row)[1], top - 7.0);
}

#[test]
fn a_changed_item_repaints_only_its_label_and_only_in_view() {
    let mut test = harness();
    test.ui.set_data("players[1].name", "Yun").unwrap();
    assert_eq!(test.frame().painted, 1);
    assert_eq!(top_name(&mut test), "Yun");

    test.ui.set_data("players[50000].name", "Mei").unwrap();
    let work = test.frame();
    assert_eq!([work.laid_out, work.painted], [0, 0]);
}

#[test]
fn it_stops_at_the_end_and_follows_a_list_that_shrinks() {
    let mut test = harness();
    test.set("ranking", "scroll", 3_000_000);
    test.frame();
    assert_eq!(top_name(&mut test), "Player 99991");

    test.ui.set_data("players", Value::list((1..=3).map(super::player))).unwrap();
    assert_eq!(test.frame().widgets, 1 + 3 * WIDGETS_IN_A_ROW);
    assert_eq!(top_name(&mut test), "Player 1");
}

#[test]
fn rows_far_down_are_evenly_spaced_and_take_the_pointer() {
    let mut test = harness().screen(1920, 1080, 1.5);
    test.set("ranking", "scroll", 2_999_000);
    test.frame();
    let rows = rows(&mut test);
    let tops: Vec<_> = rows.iter().map(|row| test.rect(*row)[1]).collect();
    assert!(
        tops.len() > ROWS_IN_VIEW && tops.windows(2).all(|pair| (pair[1] - pair[0] - 30.0).abs() < 0.01),
        "{tops:?}"
    );
    test.set(rows[3], "hit", "self");
    test.hover(rows[3]);
    assert_eq!(test.ui.hovered(), Some(rows[3]));
}
