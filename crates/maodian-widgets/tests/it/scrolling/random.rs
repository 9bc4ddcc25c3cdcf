//! Whatever happens to a list, its rows show their items, meet, and fill the view.

use super::*;

fn check(h: &mut Harness, ids: &[i64], context: &str) {
    let ([first, last], view) = (visible(h), h.rect("v")[3]);
    assert_eq!(ids.is_empty(), last == 0, "{context}");
    let mut end = None;
    for index in first.max(1)..=last {
        let (id, row) = (ids[index as usize - 1], row(h, index));
        let [_, y, _, height] = h.rect(row);
        assert_eq!(h.text(row), format!("{index} n{id}"), "{context}");
        assert_eq!(height, if id % 7 == 0 { 60.0 } else { 12.0 + (id % 5) as f32 * 6.0 }, "{context}");
        assert!(end.map_or(y <= 0.0, |end| y == end), "{context}: row {index} is at {y}, after {end:?}");
        end = Some(y + height);
    }
    let is_all = first <= 1 && last as usize == ids.len();
    assert!(is_all || end.is_some_and(|end| end >= view), "{context}: the rows end at {end:?}");
    assert_eq!(h.ui.sleep_time(), None, "{context}");
}

/// Changes one thing about the list `v` or its items, whose ids are `ids`.
fn disturb(h: &mut Harness, random: &mut fastrand::Rng, ids: &mut Vec<i64>, is_table: bool) {
    let at = random.usize(..=ids.len());
    let mut choose = |property: &str, values: &[&str]| h.set("v", property, values[random.usize(..values.len())]);
    match at % 16 {
        0 if !is_table => choose("layout", &["column", "row", "grid", "grid"]),
        1 if !is_table => choose("grid-flow", &["rows", "columns", "pages"]),
        2 if !is_table => choose("loop", &["true", "false"]),
        3 => choose("scroll-snap", &["none", "start", "center", "end"]),
        4 => choose("descending", &["true", "false"]),
        5 => choose("gap", &["0", "3", "-2"]),
        6 => choose("size", &["200 150", "90 70", "333 121"]),
        _ => match random.u8(..7) {
            0 => h.ui.set_data("divisor", random.i64(1..9)).unwrap(),
            1 if at < ids.len() => _ = (ids.remove(at), h.ui.remove_data("list", at).unwrap()),
            2 => {
                ids.insert(at, ids.iter().max().map_or(1, |id| id + 1));
                h.ui.insert_data("list", at, item(ids[at])).unwrap();
            }
            3 => _ = h.call("v", "scroll_by", &[0, 1].map(|_| random.i64(-400..400).into())),
            4 => _ = h.call("v", "scroll_to_index", &[(at + 1).into(), Value::Nil, random.bool().into()]),
            5 => fling(h, [60.0, 50.0], [0, 1].map(|_| random.f32() * 60.0 - 30.0), 3),
            _ => _ = h.key(["tab", "down", "up", "left", "right", "end"][random.usize(..6)]),
        },
    }
}

#[test]
fn random_views_and_flows_show_the_right_items_and_come_to_rest() {
    for seed in 0..8 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut ids: Vec<i64> = (1..=47).collect();
        let is_table = seed % 4 == 0;
        let label = r#"<Label size="{30 + item.id % 3 * 7} {18 + item.id % 4 * 5}" text="{index} {item.name}"/>"#;
        let (ty, inside) =
            if is_table { ("Table", format!("<Column>{label}</Column>")) } else { ("List", label.into()) };
        let view = r#"items="{list}" key="id" sort-by="id" where="{item.id % (divisor or 1) == 0}""#;
        let xml = format!(r#"<{ty} id="v" size="200 150" select="single" keep-place="true" {view}>{inside}</{ty}>"#);
        let mut h = with_list(items(ids.clone()), &xml);
        for step in 0..40 {
            (0..3).for_each(|_| disturb(&mut h, &mut random, &mut ids, is_table));
            (0..12).for_each(|_| _ = h.ui.update(0.5));
            let settings =
                ["layout", "grid-flow", "loop", "scroll-snap", "gap", "size", "scroll-x", "scroll-y", "count"];
            let settings = settings.map(|name| h.ui.value(h.find("v"), name).unwrap_or_default().to_string());
            let context = format!("seed {seed}, step {step}, {settings:?}");
            assert_eq!(h.ui.sleep_time(), None, "{context}");
            let divisor = h.ui.data("divisor").as_int().unwrap_or(1);
            let mut expected: Vec<i64> = ids.iter().copied().filter(|id| id % divisor == 0).collect();
            expected.sort_unstable();
            if h.value("v", "descending").is_truthy() {
                expected.reverse();
            }
            assert_eq!(h.number("v", "count"), expected.len() as f64, "{context}");
            for index in visible(&mut h).into_iter().filter(|_| !expected.is_empty()) {
                let row = row(&mut h, index);
                let label = h.ui.descendants(row).next().unwrap_or(row);
                assert_eq!(h.text(label), format!("{index} n{}", expected[index as usize - 1]), "{context}");
            }
        }
    }
}

#[test]
fn random_changes_leave_the_rows_right() {
    for seed in 0..8 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut ids, mut next): (Vec<i64>, _) = ((0..200).collect(), 200);
        let xml = format!(
            r#"<List id="v" size="200 150" items="{{list}}" key="{}" keep-at-end="{}" select="multiple">
                 <Button if="{{item.id % 7 == 0}}" height="60" text="{{index}} {{item.name}}" transition=""/>
                 <Label height="{{12 + item.id % 5 * 6}}" text="{{index}} {{item.name}}"/>
               </List>"#,
            ["id", ""][seed as usize % 2],
            seed % 4 > 1,
        );
        let mut h = with_list(items(ids.clone()), &xml);
        for step in 0..120 {
            let mut actions = Vec::new();
            for _ in 0..random.u8(1..4) {
                let (at, action) = (random.usize(..=ids.len()), random.u8(..10));
                actions.push(action);
                match action {
                    0 => h.set("v", "scroll-y", random.i64(0..6000)),
                    1 => _ = h.call("v", "scroll_by", &[Value::Nil, random.i64(-90..90).into()]),
                    2 => _ = h.call("v", "scroll_to_index", &[(at + 1).into(), "center".into()]),
                    3 | 4 => {
                        next += 1;
                        ids.insert(at, next);
                        h.ui.insert_data("list", at, item(next)).unwrap();
                    }
                    5 if at < ids.len() => _ = (ids.remove(at), h.ui.remove_data("list", at).unwrap()),
                    6 => {
                        ids = (0..[0, 3, 40, 200][random.usize(..4)]).collect();
                        random.shuffle(&mut ids);
                        h.ui.set_data("list", items(ids.clone())).unwrap();
                    }
                    7 => h.set("v", "height", random.i64(20..300)),
                    8 => _ = h.click_at([50.0, random.f32() * 150.0]),
                    _ => _ = h.key(["tab", "down", "page-up", "end", "shift+up"][random.usize(..5)]),
                }
            }
            h.frame();
            check(&mut h, &ids, &format!("seed {seed}, step {step}, {actions:?}"));
        }
    }
}
