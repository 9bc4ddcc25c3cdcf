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
