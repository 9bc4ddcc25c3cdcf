//! Virtual rows.

use super::*;

const NAMES: &str =
    r#"<List id="v" size="200 100" items="{list}" key="id"><Label height="25" text="{item.name}"/></List>"#;

fn scroll(h: &mut Harness, offset: f64) {
    h.set("v", "scroll-y", offset);
    h.frame();
}

#[test]
fn only_the_rows_in_view_exist() {
    let mut h = with_list(items(1..=1000), NAMES);
    assert_eq!((texts(&mut h).join(" "), h.stats().widgets), ("n1 n2 n3 n4".into(), 5));
    assert_eq!((h.number("v", "count"), h.number("v", "scroll-max-y")), (1000.0, 24_900.0));
    scroll(&mut h, 510.0);
    assert_eq!((texts(&mut h).join(" "), h.stats().widgets), ("n21 n22 n23 n24 n25".into(), 6));
    let first = row(&mut h, 21);
    assert_eq!((h.rect(first), h.call("v", "index_of", &[first.into()])), ([0.0, -10.0, 200.0, 25.0], 21.into()));
}

#[test]
fn a_million_rows_are_pixel_exact_at_the_far_end() {
    let xml = |count: u32| {
        format!(
            r#"<List id="v" size="200 200" count="{count}" scroll-bars="never">
                 <Label height="33" text="{{index % 100}}" background="{{index % 2 == 0 and 'navy' or 'teal'}}"/>
               </List>"#
        )
    };
    for scale in [1.0, 1.25] {
        let pictures = [100, 1_000_000].map(|count| {
            let mut h = harness().screen(260, 260, scale);
            h.open(&xml(count));
            scroll(&mut h, 1e12);
            let last = row(&mut h, count.into());
            let [_, y, _, height] = h.rect(last);
            assert!((y + height - 200.0).abs() < 0.001 && h.stats().widgets < 10, "{y} {height} {:?}", h.stats());
            [0, 1, 7].map(|pixels| {
                h.call("v", "scroll_by", &[Value::Nil, (-f64::from(pixels) / f64::from(scale)).into()]);
                h.render().pixels
            })
        });
        assert!(pictures[0] == pictures[1] && pictures[0][0] != pictures[0][1], "at {scale}");
    }
}

#[test]
fn scrolling_paints_only_the_row_that_comes_into_view() {
    let mut h = with_list(items(1..=1000), NAMES);
    (1..30).for_each(|step| scroll(&mut h, f64::from(step) * 7.0));
    let work = [210.0, 217.0, 224.0, 231.0].map(|offset| (scroll(&mut h, offset), h.stats().painted).1);
    assert!(work[..3] == [0; 3] && (1..=2).contains(&work[3]), "{work:?}");
    h.ui.set_data("list[500].name", "far").unwrap();
    assert_eq!(h.frame().painted, 0);
    h.ui.set_data("list[11].name", "near").unwrap();
    assert_eq!((h.frame().painted, &*texts(&mut h)[1]), (1, "near"));
}

#[test]
fn a_callback_fills_rows_from_a_count() {
    let mut h = open(r#"<List id="v" size="200 60" row-height="20"><Label/></List>"#);
    h.ui.on(h.find("v"), "row", |ui, event| {
        ui.set(event.field("row").as_widget().unwrap(), "text", format!("#{}", event.field("index")))
    })
    .unwrap();
    h.set("v", "count", 500);
    h.frame();
    assert_eq!(texts(&mut h), ["#1", "#2", "#3"]);
    scroll(&mut h, 2000.0);
    assert_eq!(texts(&mut h), ["#101", "#102", "#103"]);
}

#[test]
fn without_a_template_items_show_as_text() {
    let mut h = with_list(Value::list([item(7), "plain".into(), 3.into()]), r#"<List id="v" items="{list}"/>"#);
    assert_eq!((texts(&mut h).join(" "), h.rect("v")), ("n7 plain 3".into(), [0.0, 0.0, 480.0, 320.0]));
}

#[test]
fn a_recycled_row_keeps_nothing_of_the_last_item() {
    let mut h = open(r#"<List id="v" size="200 100" count="100"><CheckBox height="25" text="{index}"/></List>"#);
    let [first, second, third] = [1, 2, 3].map(|index| row(&mut h, index));
    h.click(first);
    h.set(second, "color", "red");
    h.ui.set_state(third, "locked", true).unwrap();
    h.move_to([300.0, 300.0]);
    for step in 1..20 {
        scroll(&mut h, f64::from(step) * 25.0 + 50.0);
        let mut fresh = open(r#"<CheckBox id="c"/>"#);
        for index in step + 3..step + 7 {
            let row = row(&mut h, index.into());
            assert_eq!((h.value(row, "checked"), h.value(row, "color")), (false.into(), fresh.value("c", "color")));
            assert!(!h.ui.has_state(row, "locked"));
        }
    }
}

#[test]
fn a_press_does_not_click_the_item_that_its_row_was_recycled_for() {
    let mut h = open(r#"<List id="v" size="200 100" count="100"><Button height="100" text="{index}"/></List>"#);
    let clicks = h.record("v", &["click"]);
    h.down([50.0, 50.0]);
    scroll(&mut h, 500.0);
    h.up([50.0, 50.0]);
    assert_eq!(clicks.take().len(), 0);
}

#[test]
fn a_refilled_list_picks_each_rows_template_again() {
    let kinds = |kinds: &str| Value::list(kinds.chars().map(|kind| Value::map([("kind", kind.to_string())])));
    let mut h = with_list(
        kinds("hrrh"),
        r#"<List id="v" size="200 200" items="{list}">
             <Label if="{item.kind == 'h'}" height="20" text="head"/><Button height="40" text="row"/>
           </List>"#,
    );
    assert_eq!(texts(&mut h), ["head", "row", "row", "head"]);
    h.ui.set_data("list", kinds("rhhrr")).unwrap();
    h.frame();
    assert_eq!(texts(&mut h), ["row", "head", "head", "row", "row"]);
    h.ui.set_data("list[2].kind", "r").unwrap();
    h.frame();
    let last = row(&mut h, 5);
    assert_eq!((texts(&mut h).join(" "), h.rect(last)[1]), ("row row head row row".into(), 140.0));
}

#[test]
fn measured_rows_meet_without_gaps_and_can_be_scrolled_to() {
    let mut h = open(
        r#"<List id="v" size="200 200" count="100000" gap="2"><Label height="{10 + index * 7 % 50}" text="{index}"/></List>"#,
    );
    for (index, place, share) in [(50_000, "start", 0.0), (777, "end", 1.0), (100_000, "end", 1.0), (90, "center", 0.5)]
    {
        h.call("v", "scroll_to_index", &[index.into(), place.into()]);
        h.frame();
        let (goal, [first, last]) = (row(&mut h, index), visible(&mut h));
        let [_, y, _, height] = h.rect(goal);
        assert!((y + height * share - 200.0 * share).abs() <= 0.5, "{index} is at {y}");
        let rects: Vec<[f32; 4]> = (first..=last)
            .map(|index| (row(&mut h, index),).0)
            .collect::<Vec<_>>()
            .into_iter()
            .map(|row| h.rect(row))
            .collect();
        assert!(rects.windows(2).all(|pair| pair[0][1] + pair[0][3] + 2.0 == pair[1][1]), "{rects:?}");
    }
}

#[test]
fn scrolling_up_into_unmeasured_rows_moves_the_others_by_just_that_much() {
    let mut h = open(r#"<List id="v" size="200 200" count="5000"><Label height="{10 + index * 7 % 50}"/></List>"#);
    scroll(&mut h, 1e9);
    assert_eq!(visible(&mut h)[1], 5000);
    h.hover("v");
    for _ in 0..30 {
        let index = visible(&mut h)[0];
        let place = |h: &mut Harness| Some(row(h, index)).map(|row| h.rect(row)[1]).unwrap();
        let before = place(&mut h);
        h.wheel(0.0, -1.0);
        assert_eq!(place(&mut h), before + 64.0);
    }
}

#[test]
fn rows_of_wrapped_text_follow_the_lists_width() {
    let mut h = open(r#"<List id="v" size="160 200" count="50"><Label text="一二三四五六七八九十"/></List>"#);
    assert_eq!(visible(&mut h), [1, 10]);
    h.set("v", "width", 80);
    h.frame();
    assert_eq!(visible(&mut h), [1, 5]);
}

#[test]
fn keyed_rows_and_the_view_follow_items_that_move() {
    let mut h = with_list(items(1..=100), NAMES);
    scroll(&mut h, 500.0);
    let kept = row(&mut h, 22);
    h.ui.insert_data("list", 0, item(0)).unwrap();
    h.frame();
    assert_eq!((row(&mut h, 23), h.rect(kept)[1]), (kept, 25.0));
    h.ui.set_data("list", items(1..=2)).unwrap();
    h.frame();
    assert_eq!((texts(&mut h).join(" "), top(&mut h)), ("n1 n2".into(), 0.0));
    h.ui.set_data("list", Value::Nil).unwrap();
    assert_eq!((h.frame().widgets, visible(&mut h)), (1, [0, 0]));
}

#[test]
fn a_list_that_keeps_its_end_shows_each_new_item() {
    let mut h = with_list(
        items(1..=30),
        r#"<List id="v" size="200 100" items="{list}" keep-at-end="true"><Label height="{20 + item.id % 3 * 9}" text="{item.name}"/></List>"#,
    );
    for id in 31..40 {
        h.ui.insert_data("list", id - 1, item(id as i64)).unwrap();
        h.frame();
        let last = row(&mut h, id as i64);
        assert_eq!(h.rect(last)[1] + h.rect(last)[3], 100.0);
    }
}

#[test]
fn runs_sideways_or_as_a_grid() {
    let mut h =
        open(r#"<List id="v" size="200 50" count="99" layout="row" gap="5"><Label width="45" text="{index}"/></List>"#);
    h.set("v", "scroll-x", 100);
    h.frame();
    let fourth = row(&mut h, 4);
    assert_eq!((visible(&mut h), h.rect(fourth)), ([3, 6], [50.0, 0.0, 45.0, 50.0]));

    let mut h = open(
        r#"<List id="v" size="210 100" count="1001" layout="grid" gap="10" padding="10"><Button size="40 40"/></List>"#,
    );
    let sixth = row(&mut h, 6);
    assert_eq!((visible(&mut h), h.rect(sixth)), ([1, 8], [60.0, 60.0, 40.0, 40.0]));
    scroll(&mut h, 1e9);
    let last = row(&mut h, 1001);
    assert_eq!(h.rect(last), [10.0, 50.0, 40.0, 40.0]);
    h.set("v", "columns", 2);
    h.frame();
    assert_eq!(h.number("v", "scroll-max-y"), 501.0 * 50.0 - 90.0);
}

#[test]
fn rows_without_height_are_one_unit_tall() {
    let mut h = open(r#"<List id="v" size="200 100" count="1000000"><Panel height="0"/></List>"#);
    assert_eq!((visible(&mut h), h.stats().widgets), ([1, 100], 101));
}

#[test]
fn a_short_list_in_a_flow_is_as_tall_as_its_rows() {
    let mut h = open(
        r#"<Panel layout="column" width="200"><List id="v" count="3"><Label height="20"/></List><Label id="after"/></Panel>"#,
    );
    assert_eq!(h.rect("after")[1], 60.0);
}

#[test]
fn a_hidden_list_catches_up_when_it_is_shown() {
    let mut h = with_list(items(1..=100), &format!(r#"<Panel id="p" visible="false">{NAMES}</Panel>"#));
    h.call("v", "scroll_to_index", &[50.into(), "start".into()]);
    assert_eq!(h.frame().widgets, 2);
    h.set("p", "visible", true);
    h.frame();
    assert_eq!(texts(&mut h)[0], "n50");
}

#[test]
fn a_rows_handler_may_remove_its_item_or_the_list() {
    let mut h = with_list(items(1..=100), NAMES);
    let list = h.find("v");
    h.ui.on(list, "click", |ui, event| {
        ui.remove_data("list", event.field("index").as_int().unwrap() as usize - 1).map(drop)
    })
    .unwrap();
    h.click_at([50.0, 30.0]);
    assert_eq!(texts(&mut h), ["n1", "n3", "n4", "n5"]);
    scroll(&mut h, 10.0);
    scroll(&mut h, 25.0);
    h.ui.on(list, "click", move |ui, _| ui.remove(list)).unwrap();
    h.click_at([50.0, 30.0]);
    assert_eq!(h.stats().widgets, 0);
}
