//! `sort-by`, `descending` and `where`.

use super::*;

fn ware(id: i64, price: i64) -> Value {
    Value::map([("id", Value::Int(id)), ("name", format!("n{id}").into()), ("price", price.into())])
}

fn wares(prices: impl IntoIterator<Item = i64>) -> Value {
    Value::list((1..).zip(prices).map(|(id, price)| ware(id, price)))
}

fn list(items: Value, attributes: &str) -> Harness {
    let xml = format!(
        r#"<List id="v" size="200 100" items="{{list}}" {attributes}><Label height="25" text="{{item.name}}"/></List>"#
    );
    with_list(items, &xml)
}

fn shown(h: &mut Harness) -> String {
    h.frame();
    texts(h).join(" ")
}

#[test]
fn the_rows_are_a_view_and_the_items_stay() {
    let items = wares([30, 10, 50, 20, 40]);
    let mut h = list(items.clone(), r#"sort-by="price" descending="{down}" where="{item.price ~= left_out}""#);
    assert_eq!(shown(&mut h), "n2 n4 n1 n5");
    let log = h.record("v", &["recount"]);
    h.ui.set_data("down", true).unwrap();
    h.ui.set_data("left_out", 40).unwrap();
    assert_eq!((shown(&mut h), h.number("v", "count")), ("n3 n1 n4 n2".into(), 4.0));
    assert_eq!(log.take().iter().map(|event| event.field("count").clone()).collect::<Vec<_>>(), [4.into()]);
    h.ui.bind(h.find("v"), "where", "index % 2 == 0").unwrap();
    h.set("v", "sort-by", "");
    assert_eq!((shown(&mut h), h.value("v", "where")), ("n4 n2".into(), true.into()));
    h.ui.insert_data("list", 0, ware(6, 0)).unwrap();
    assert_eq!(shown(&mut h), "n5 n3 n1");
    h.ui.remove_data("list", 0).unwrap();
    h.set("v", "where", Value::Nil);
    h.set("v", "descending", false);
    assert_eq!((shown(&mut h), h.ui.data("list")), ("n1 n2 n3 n4".into(), items));
}

#[test]
fn counted_and_held_items_have_views_too() {
    let mut h =
        open(r#"<List id="v" size="200 100" row-height="25" count="99" where="{item % 7 == 0}" descending="true"/>"#);
    assert_eq!(shown(&mut h), "98 91 84 77");
    h.set("v", "where", true);
    h.set("v", "sort-by", "item");
    h.set("v", "items", Value::list(["b", "C", "a"]));
    assert_eq!(shown(&mut h), "C b a");
}

#[test]
fn one_edit_sorts_and_tests_only_its_item() {
    let items = wares((0..5000).map(|at| at * 7919 % 5000 + 10));
    let mut h =
        list(items, r#"key="id" sort-by="price" where="{item.price > (least or 0)}" select="single" selected="9""#);
    let work = |h: &mut Harness| Some(h.frame()).map(|stats| (stats.items_sorted, stats.items_filtered)).unwrap();
    h.frame();
    h.ui.set_data("list[700].price", 5).unwrap();
    assert_eq!((work(&mut h), &*texts(&mut h)[0]), ((1, 1), "n700"));
    h.ui.insert_data("list", 3, ware(9000, 4)).unwrap();
    assert_eq!((work(&mut h), &*texts(&mut h)[0]), ((1, 1), "n9000"));
    h.ui.remove_data("list", 3).unwrap();
    assert_eq!((work(&mut h), &*texts(&mut h)[0]), ((0, 0), "n700"));
    let mut whole = h.ui.data("list").items().to_vec();
    whole[40] = ware(41, 1);
    h.ui.set_data("list", whole).unwrap();
    assert_eq!((work(&mut h), &*texts(&mut h)[0]), ((1, 1), "n41"));
    h.ui.set_data("list[3000].name", "far").unwrap();
    assert_eq!((work(&mut h), h.stats().painted, h.stats().laid_out), ((1, 1), 0, 0));
    h.ui.set_data("least", 2).unwrap();
    assert_eq!(work(&mut h), (0, 5000));
    h.set("v", "descending", true);
    assert_eq!((work(&mut h), work(&mut h)), ((5000, 0), (0, 0)));
}

#[test]
fn events_and_the_selection_name_the_item() {
    for (key, selected) in [("name", Value::from("n3")), ("", 3.into())] {
        let mut h = list(wares([30, 40, 10, 20]), &format!(r#"key="{key}" sort-by="price" select="single""#));
        let log = h.record("v", &["change"]);
        h.click_at([50.0, 10.0]);
        let event = log.take().remove(0);
        let fields = ["index", "source_index", "key"].map(|name| event.field(name).clone());
        assert_eq!((fields, event.field("item")), ([1.into(), 3.into(), selected.clone()], &ware(3, 10)));
        h.ui.bind(h.find("v"), "where", "item.price > 10").unwrap();
        assert_eq!((shown(&mut h), h.value("v", "selected")), ("n4 n1 n2".into(), selected));
        h.set("v", "where", true);
        h.set("v", "descending", true);
        h.frame();
        let last = row(&mut h, 4);
        assert!(h.ui.has_state(last, "selected") && h.text(last) == "n3");
        (0..4).for_each(|_| _ = h.ui.remove_data("list", 0).unwrap());
        assert_eq!(h.value("v", "selected"), Value::Nil);
    }
}

#[test]
fn a_players_edit_goes_to_the_rows_own_item_and_the_row_moves_with_it() {
    for ty in ["List", "Repeat"] {
        let xml = format!(
            r#"<{ty} id="v" size="200 200" items="{{list}}" sort-by="name" descending="true"><Edit height="30" text="{{item.name}}"/></{ty}>"#
        );
        let mut h = with_list(wares([1, 2, 3]), &xml);
        h.click_at([150.0, 15.0]);
        h.key("ctrl+a");
        h.type_text("a");
        h.type_text("b");
        let names: Vec<String> = h.ui.data("list").items().iter().map(|item| item.field("name").to_string()).collect();
        assert_eq!((names.join(" "), h.rect(h.ui.focused().unwrap())[1]), ("n1 n2 ab".into(), 60.0), "{ty}");
    }
}

#[test]
fn a_repeat_builds_only_the_rows_that_pass() {
    let mut h = with_list(
        wares([30, 10, 50, 20]),
        r#"<Repeat id="v" items="{list}" sort-by="-price" where="{item.price > 15}"><Label text="{index}:{source_index}"/></Repeat>"#,
    );
    let shown = |h: &mut Harness| {
        h.frame();
        h.ui.children(h.find("v")).collect::<Vec<_>>().into_iter().map(|row| h.text(row)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(shown(&mut h), "1:3 2:1 3:4");
    h.ui.set_data("list[2].price", 99).unwrap();
    h.ui.remove_data("list", 0).unwrap();
    assert_eq!(shown(&mut h), "1:1 2:2 3:3");
}

#[test]
fn the_view_stays_when_the_row_at_its_top_is_sorted_away() {
    let mut h = list(wares(1..=100), r#"key="id" sort-by="price" row-height="25" scroll-y="500""#);
    assert_eq!(shown(&mut h), "n21 n22 n23 n24");
    h.ui.set_data("list[21].price", 90).unwrap();
    assert_eq!(shown(&mut h), "n20 n22 n23 n24");
    h.ui.set_data("list[80].price", 0).unwrap();
    assert_eq!(shown(&mut h), "n20 n22 n23 n24");
    let offset = top(&mut h);
    h.set("v", "descending", true);
    assert_eq!(top(&mut h), offset);
}

#[test]
fn a_reload_with_another_test_leaves_the_count_as_written() {
    let layout = |test: &str| format!(r#"<Layout><List id="v" count="100" where="{{{test}}}"/></Layout>"#);
    let mut h = harness();
    h.file("list.xml", layout("item > 90")).open_file("list.xml");
    h.file("list.xml", layout("item > 20")).ui.reload().unwrap();
    assert_eq!(h.number("v", "count"), 80.0);
}

#[test]
fn a_faulty_test_is_reported_once_and_a_huge_view_is_refused() {
    let mut h = harness();
    h.allow_diagnostics().ui.set_data("list", wares(1..=50)).unwrap();
    h.open(
        r#"<List id="v" items="{list}" where="{item.name > 3}"/><List id="w" count="900000000" descending="true"/>"#,
    );
    let faults = h.diagnostics().to_string();
    assert_eq!(faults.matches("can't compare").count(), 1, "{faults}");
    assert!(faults.contains("limit of 2000000") && h.number("v", "count") + h.number("w", "count") == 0.0, "{faults}");
}
