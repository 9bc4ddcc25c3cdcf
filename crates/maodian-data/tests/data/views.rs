//! Sorted and filtered views, and the journals that keep them up to date.

use std::cmp::Ordering;

use maodian_data::{ListEdit, ListView, SortOrder, Store};
use maodian_value::Value;

use super::{data, path};

/// The numbers, from 1, of the items of a constant list in the order that `sort_by` gives.
fn order(list: &str, sort_by: &str, is_descending: bool) -> Vec<usize> {
    let view = ListView::new(SortOrder::parse(sort_by, is_descending).unwrap(), data(list).items(), |_, _| true);
    rows(&view).into_iter().map(|index| index + 1).collect()
}

fn rows(view: &ListView) -> Vec<usize> {
    (0..).map_while(|row| view.item_at(row)).collect()
}

#[test]
fn numbers_sort_exactly_whether_whole_or_not() {
    let list = "{ 9007199254740993, 2.5, -1/0, 0, 9007199254740992.0, -0.0, -3, 0/0, 1/0, 10 }";
    assert_eq!(order(list, "item", false), [3, 7, 4, 6, 2, 10, 5, 1, 9, 8]);
    assert_eq!(order(list, "item", true), [9, 1, 5, 10, 2, 4, 6, 7, 3, 8]);
}

#[test]
fn text_sorts_without_case_or_accents() {
    let list = "{ 'Zeal', 'épée', 'apple', 'Épi', 'app', '', 'Banana', 'APPLE', '剑', '一', 'Яр', 'юг' }";
    assert_eq!(order(list, "item", false), [6, 5, 3, 8, 7, 2, 4, 1, 12, 11, 10, 9]);
    assert_eq!(order(list, "-item", false), [9, 10, 11, 12, 1, 4, 2, 7, 3, 8, 5, 6]);
}

#[test]
fn further_fields_decide_and_missing_ones_come_last() {
    let list =
        "{ {q = 1, s = {n = 'b'}}, {s = {n = 'a'}}, {q = 2, s = {n = 'b'}}, {q = 1, s = {n = 'a'}}, {q = 1}, 7 }";
    assert_eq!(order(list, "-q, s.n", false), [3, 4, 1, 5, 2, 6]);
    assert_eq!(order(list, "-q s.n", true), [1, 4, 5, 3, 2, 6]);
    assert_eq!(order(list, "", true), [6, 5, 4, 3, 2, 1]);
    assert_eq!(order("{ {'a', 2}, {'b', 1} }", "2", false), [2, 1]);
    assert_eq!(order("{ 'a', 1, true, false }", "item", false), [4, 3, 2, 1]);
    assert!(SortOrder::parse("a b c d e f g h i", false).unwrap_err().is_past_limit());
}

#[test]
fn a_list_that_is_sent_again_is_journalled_as_its_differences() {
    let mut store = Store::default();
    store.set(&path("shop.list"), Value::list(0..5000)).unwrap();
    let journal = store.journal(&path("shop.list"));
    let without_one = (0..5000).filter(|number| *number != 70);
    store.set(&path("shop"), Value::map([("list", Value::list(without_one)), ("name", "a".into())])).unwrap();
    store.set(&path("shop.name"), "b".into()).unwrap();
    assert_eq!(journal.take(), Some(vec![ListEdit::Removed(70)]));
    store.set(&path("shop.list"), Value::list(9000..14_000)).unwrap();
    assert_eq!((journal.is_empty(), journal.take(), journal.is_empty()), (false, None, true));
}

fn random_item(random: &mut fastrand::Rng) -> Value {
    let beginning = ["", "a rather long beginning that many of them share ", "剑"][random.usize(..3)];
    let name: String = beginning.chars().chain((0..random.usize(..3)).map(|_| random.char('a'..='c'))).collect();
    let price = (random.u8(..8) > 0).then(|| random.i64(-6..6));
    Value::map([
        ("name", Value::from(name)),
        ("price", price.into()),
        ("tags", Value::list(0..random.i32(..).rem_euclid(3))),
    ])
}

fn edit_at_random(store: &mut Store, random: &mut fastrand::Rng) {
    let list = path("shops[2].list");
    let mut items = store.get(&list).map(|list| list.items().to_vec()).unwrap_or_default();
    let at = random.usize(..=items.len());
    let inside = |field: &str| path(&format!("shops[2].list[{}]{field}", at + 1));
    // A write that the store refuses must leave the view right too.
    _ = match random.u8(..12) {
        0..3 => store.insert(&list, at, random_item(random)),
        3 | 4 => store.remove(&list, at).map(drop),
        5 => store.set(&inside(".price"), random.i64(-6..6).into()),
        6 => store.set(&inside(""), if random.bool() { random_item(random) } else { Value::Nil }),
        7 => store.insert(&inside(".tags"), 0, 1.into()),
        8 => store.set(&path(&format!("shops[2].list[{}]", items.len() + 2)), random_item(random)),
        9 if random.bool() => store.insert(&path("shops"), 0, Value::map([("list", Value::list(items.split_off(at)))])),
        9 => store.remove(&path("shops"), 2).map(drop),
        _ => {
            items.splice(at..(at + random.usize(..3)).min(items.len()), [random_item(random)]);
            let shop = Value::map([("list", Value::list(items))]);
            store.set(&path(""), Value::map([("shops", Value::list([shop.clone(), shop]))]))
        }
    };
}

fn passes(_: usize, item: &Value) -> bool {
    item.field("tags").items().len() != 1
}

fn plainly_sorted(items: &[Value], fields: &[&str], is_descending: bool) -> Vec<usize> {
    let compare = |a: &Value, b: &Value| match (a.is_nil(), b.is_nil()) {
        (false, false) if is_descending => (b.as_int(), b.as_str()).cmp(&(a.as_int(), a.as_str())),
        (false, false) => (a.as_int(), a.as_str()).cmp(&(b.as_int(), b.as_str())),
        (a, b) => a.cmp(&b),
    };
    let mut indices: Vec<usize> = (0..items.len()).filter(|index| passes(*index, &items[*index])).collect();
    indices.sort_by(|a, b| {
        let orders = fields.iter().map(|field| compare(items[*a].field(field), items[*b].field(field)));
        orders.fold(Ordering::Equal, Ordering::then)
    });
    if fields.is_empty() && is_descending {
        indices.reverse();
    }
    indices
}

#[test]
fn a_view_that_follows_its_journal_equals_a_plain_sort() {
    let mut followed = 0;
    for seed in 0..24 {
        let mut random = fastrand::Rng::with_seed(seed);
        let fields: &[&str] = [&["price"][..], &["name"], &["name", "price"], &[]][seed as usize % 4];
        let is_descending = seed % 8 > 3;
        let order = SortOrder::parse(&fields.join(" "), is_descending).unwrap();
        let mut store = Store::default();
        let shop = Value::map([("list", Value::list((0..30).map(|_| random_item(&mut random))))]);
        store.set(&path("shops"), Value::list([shop.clone(), shop])).unwrap();
        let journal = store.journal(&path("shops[2].list"));
        let mut view = ListView::default();
        for step in 0..150 {
            (0..random.u8(1..5)).for_each(|_| edit_at_random(&mut store, &mut random));
            let items = store.get(&path("shops[2].list")).map_or(&[][..], Value::items);
            match journal.take().filter(|edits| step > 0 && view.can_apply(edits, items.len())) {
                Some(edits) => {
                    let before = rows(&view);
                    assert!(view.apply(&edits, items, passes) || rows(&view) == before, "seed {seed}, step {step}");
                    followed += 1;
                }
                None => view = ListView::new(order.clone(), items, passes),
            }
            let expected = plainly_sorted(items, fields, is_descending);
            assert_eq!(rows(&view), expected, "seed {seed}, step {step}");
            let row_of = |index| expected.iter().position(|other| *other == index);
            assert!((0..items.len()).all(|index| view.row_of(index) == row_of(index)), "seed {seed}, step {step}");
        }
    }
    assert!(followed > 2000, "only {followed} steps were followed");
}
