use maodian_core::{Items, Value, WidgetId};
use maodian_testing::Harness;

use super::{ENTRY, harness, open};

fn members(ids: &[i32]) -> Value {
    Value::list(ids.iter().map(|id| Value::map([("id", Value::from(*id)), ("name", format!("m{id}").into())])))
}

fn rows(test: &mut Harness) -> Vec<WidgetId> {
    test.frame();
    test.ui.children(test.find("r")).collect()
}

fn texts(test: &mut Harness) -> Vec<String> {
    rows(test).into_iter().map(|row| test.text(row)).collect()
}

#[test]
fn rows_follow_the_list_and_flow() {
    let mut test =
        open(r#"<Repeat id="r" items="{party}" gap="2"><Label size="50 10" text="{index}:{item.name}"/></Repeat>"#);
    test.ui.set_data("party", members(&[1, 2])).unwrap();
    let before = rows(&mut test);
    test.ui.insert_data("party", 0, Value::map([("name", "new")])).unwrap();
    assert_eq!(texts(&mut test), ["1:new", "2:m1", "3:m2"]);
    assert_eq!((&rows(&mut test)[..2], test.rect("r")), (&before[..], [0.0, 0.0, 50.0, 34.0]));
    assert_eq!(test.value("r", "items"), test.ui.data("party"));
    test.ui.set_data("party", Value::Nil).unwrap();
    assert_eq!(test.frame().widgets, 1);
}

#[test]
fn a_count_or_a_plain_list_will_do() {
    let mut test = open(r#"<Repeat id="r" count="2"><Label text="{item}"/></Repeat>"#);
    assert_eq!(texts(&mut test), ["1", "2"]);
    test.set("r", "items", Value::list(["a", "b", "c"]));
    assert_eq!(texts(&mut test), ["a", "b", "c"]);
    test.set("r", "items", Value::Nil);
    test.set("r", "count", -1);
    assert!(texts(&mut test).is_empty());
    test.allow_diagnostics().set("r", "count", i64::MAX);
    assert!(test.diagnostics().to_string().contains("limit"));
}

#[test]
fn keyed_rows_move_with_their_items() {
    let mut test = open(r#"<Repeat id="r" items="{party}" key="id"><Label size="50 10" text="{item.name}"/></Repeat>"#);
    let mut known = std::collections::HashMap::new();
    for ids in [&[1, 2, 3, 4][..], &[4, 3, 2, 1], &[2, 5, 4, 1], &[1, 2], &[6, 2, 1]] {
        test.ui.set_data("party", members(ids)).unwrap();
        assert_eq!(texts(&mut test), ids.iter().map(|id| format!("m{id}")).collect::<Vec<_>>());
        for (id, row) in ids.iter().zip(rows(&mut test)) {
            assert_eq!(*known.entry(id).or_insert(row), row);
        }
    }
    test.ui.set_data("party", members(&[7, 7])).unwrap();
    assert_eq!(texts(&mut test), ["m7", "m7"]);
}

#[test]
fn an_item_that_changes_its_kind_gets_the_other_template() {
    let mut test = open(
        r#"<Repeat id="r" items="{log}"><Label if="{item.gold}" text="{item.gold * 2}"/><Button if="{item.name}" text="{item.name}"/></Repeat>"#,
    );
    test.ui
        .set_data(
            "log",
            Value::list([Value::map([("gold", 2)]), Value::map([("other", 1)]), Value::map([("name", "x")])]),
        )
        .unwrap();
    assert_eq!(texts(&mut test), ["4", "x"]);
    test.ui.set_data("log[1]", Value::map([("name", "y")])).unwrap();
    assert_eq!(texts(&mut test), ["y", "x"]);
    let first = rows(&mut test)[0];
    assert_eq!(test.ui.type_name(first), Some("Button"));
}

#[test]
fn nested_rows_see_their_component_and_write_back_to_their_item() {
    let mut test = harness();
    test.ui.set_data("grid", Value::list([Value::list([1, 2]), Value::list([3])])).unwrap();
    test.open(
        r#"<Component name="Line" cells="{nil}" line="0"><Repeat items="{cells}"><Gadget entry="{item}" tag="{line}.{index}"/></Repeat></Component>
           <Repeat id="r" items="{grid}"><Line cells="{item}" line="{index}"/></Repeat>"#,
    );
    let last = test.ui.descendants(test.find("r")).last().unwrap();
    test.ui.edit(last, ENTRY, 9);
    assert_eq!((test.string(last, "tag").as_str(), test.ui.data("grid[2][1]")), ("2.1", 9.into()));
}

#[test]
fn a_component_can_pass_its_children_on_as_the_template() {
    let mut test =
        open(r#"<Component name="Three"><Repeat count="3"/></Component><Three id="r"><Label text="{index}"/></Three>"#);
    assert_eq!(texts(&mut test), ["1", "2", "3"]);
}

#[test]
fn a_recycled_row_keeps_nothing_of_its_last_item() {
    let mut test = open(r#"<Repeat id="r"><Label text="{item}"/></Repeat>"#);
    let (list, items) = (test.find("r"), Items::counted(9));
    let template = test.ui.templates(list).remove(0);
    let mut row = test.ui.create_row(&template, &items.names(0)).unwrap();
    test.ui.add(list, row).unwrap();
    assert_eq!(test.ui.recycle_row(row, &template, &items.names(1)).unwrap(), row);
    assert_eq!(test.text(row), "2");

    let changes: [fn(&mut Harness, WidgetId); 3] = [
        |test, row| test.set(row, "text", "mine"),
        |test, row| test.ui.set_state(row, "lit", true).unwrap(),
        |test, row| _ = test.ui.on(row, "click", |_, _| Ok(())).unwrap(),
    ];
    for change in changes {
        change(&mut test, row);
        row = test.ui.recycle_row(row, &template, &items.names(2)).unwrap();
        assert_eq!((texts(&mut test), rows(&mut test)), (vec!["3".to_owned()], vec![row]));
        assert!(!test.ui.has_state(row, "lit") && !test.ui.has_handler(row, "click"));
    }
}

#[test]
fn a_keyed_row_that_comes_goes_or_moves_paints_no_other() {
    let mut test = open(
        r#"<Repeat id="r" items="{party}" key="id" layout="none" size="400 300"><Label pos="0 0" text="{item.name}"/></Repeat>"#,
    );
    let mut ids: Vec<i32> = (1..=300).collect();
    test.ui.set_data("party", members(&ids)).unwrap();
    test.frame();
    let edits: [fn(&mut Vec<i32>); 4] =
        [|ids| ids.insert(0, 999), |ids| _ = ids.remove(1), |ids| ids.rotate_left(1), |ids| ids.rotate_right(1)];
    for edit in edits {
        edit(&mut ids);
        test.ui.set_data("party", members(&ids)).unwrap();
        let stats = test.frame();
        assert!(stats.painted <= 2 && stats.laid_out <= 4, "{stats:?}");
        assert!(texts(&mut test).into_iter().eq(ids.iter().map(|id| format!("m{id}"))));
    }
}

#[test]
fn keyed_rows_take_any_order() {
    let mut test = open(r#"<Repeat id="r" items="{party}" key="id"><Label text="{item.name}"/></Repeat>"#);
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..40 {
        let mut ids: Vec<i32> = (0..12).filter(|_| random.u8(..4) > 0).collect();
        random.shuffle(&mut ids);
        test.ui.set_data("party", members(&ids)).unwrap();
        assert!(texts(&mut test).into_iter().eq(ids.iter().map(|id| format!("m{id}"))));
    }
}
