//! Nested items.

use super::*;

fn node(name: &str, children: impl IntoIterator<Item = Value>) -> Value {
    Value::map([("name", name.into()), ("children", Value::list(children))])
}

fn tree(attributes: &str) -> Harness {
    let list = Value::list([node("a", [node("a1", [node("deep", [])]), node("a2", [])]), node("b", [node("b1", [])])]);
    with_list(list, &format!(r#"<Tree id="v" size="200 300" items="{{list}}" {attributes}/>"#))
}

fn outline(h: &mut Harness) -> String {
    h.frame();
    texts(h).join(" ")
}

#[test]
fn the_arrow_and_a_double_click_expand_and_collapse() {
    let mut h = tree("");
    let log = h.record("v", &["expand", "collapse", "change"]);
    assert_eq!(outline(&mut h), "a b");
    h.click_at([12.0, 14.0]);
    assert_eq!((outline(&mut h), log.take_names()), ("a a1 a2 b".into(), vec!["expand".into()]));
    let [parent, child] = [1, 2].map(|index| row(&mut h, index));
    assert_eq!([h.rect(parent)[0], h.rect(child)[0]], [24.0, 40.0]);
    (0..2).for_each(|_| _ = h.click_at([100.0, 14.0]));
    assert_eq!((outline(&mut h), log.take_names().join(" ")), ("a b".into(), "change collapse".into()));
}

#[test]
fn arrow_keys_walk_open_and_close() {
    let mut h = tree(r#"key="name""#);
    let mut after = |keys: &str| {
        keys.split(' ').for_each(|key| _ = h.key(key));
        format!("{}: {}", h.value("v", "selected"), outline(&mut h))
    };
    assert_eq!(after("tab right right right down"), "deep: a a1 deep a2 b");
    assert_eq!(after("left left"), "a1: a a1 a2 b");
    assert_eq!(after("end enter"), "b: a a1 a2 b b1");
}

#[test]
fn methods_name_items_by_key_or_path() {
    let mut h = tree(r#"open-depth="1""#);
    assert_eq!(outline(&mut h), "a a1 a2 b b1");
    h.call("v", "collapse", &[]);
    assert_eq!(h.call("v", "reveal", &["1.1.1".into()]), 3.into());
    assert_eq!((outline(&mut h), h.call("v", "is_expanded", &["2".into()])), ("a a1 deep a2 b".into(), false.into()));
    h.call("v", "collapse", &[1.into(), true.into()]);
    h.call("v", "expand", &["1".into()]);
    assert_eq!(outline(&mut h), "a a1 a2 b");
    assert!(h.ui.call(h.find("v"), "expand", &["9.9".into()]).is_err());
}

#[test]
fn children_can_come_when_an_item_is_expanded() {
    let lazy = Value::map([("name", Value::from("lazy")), ("expandable", true.into())]);
    let mut h = with_list(
        Value::list([lazy]),
        r#"<Tree id="v" size="200 300" items="{list}"><Label text="{item.name}/{depth}{expanded and '-' or ''}"/></Tree>"#,
    );
    h.ui.on(h.find("v"), "expand", |ui, _| ui.set_data("list[1].children", items(1..=2))).unwrap();
    h.click_at([12.0, 14.0]);
    assert_eq!(outline(&mut h), "lazy/1- n1/2 n2/2");
    h.ui.set_data("list[1].children[2].name", "new").unwrap();
    assert_eq!(outline(&mut h), "lazy/1- n1/2 new/2");
}

#[test]
fn a_large_tree_holds_only_the_rows_in_view() {
    let groups = (0..100).map(|group| node("group", (0..100).map(|at| item(group * 100 + at))));
    let xml = r#"<Tree id="v" size="200 280" items="{list}" open-depth="1"><Label text="{item.name}"/></Tree>"#;
    let mut h = with_list(Value::list(groups), xml);
    h.call("v", "reveal", &["100.100".into()]);
    assert!(outline(&mut h).ends_with("n9998 n9999"));
    assert_eq!(h.stats().widgets, 11);
}

#[test]
fn one_field_changes_one_row_and_the_shape_still_follows_the_data() {
    for template in ["", r#"<Label text="{item.name}"/>"#] {
        let item = |id: i32| Value::map([("id", Value::from(id)), ("name", format!("n{id}").into())]);
        let tree = format!(r#"<Tree id="v" size="200 100" items="{{list}}" key="id">{template}</Tree>"#);
        let mut h = with_list(Value::list((1..=2000).map(item)), &tree);
        h.frame();
        h.ui.set_data("list[2].name", "new").unwrap();
        assert_eq!((h.frame().painted, &texts(&mut h)[1][..]), (1, "new"));
        h.ui.set_data("list[1500].name", "far").unwrap();
        assert_eq!(h.frame().painted, 0);
        h.ui.set_data("list[1].children[1]", item(9000)).unwrap();
        h.frame();
        h.ui.set_data("list[1].expanded", true).unwrap();
        assert!(outline(&mut h).starts_with("n1 n9000 new"));
        h.ui.insert_data("list[1].children", 0, item(9001)).unwrap();
        assert!(outline(&mut h).starts_with("n1 n9001 n9000"));
    }
}
