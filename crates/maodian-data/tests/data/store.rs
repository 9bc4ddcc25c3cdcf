use maodian_data::{DataPath, Footprint, Reads, Step, Store};
use maodian_value::Value;

use crate::{World, data, path};

#[test]
fn paths_count_from_one_and_print_as_they_parse() {
    assert_eq!(path("a[3]").steps(), [Step::Key("a".into()), Step::Index(2)]);
    assert_ne!(path("a['3']"), path("a[3]"));
    for text in ["", "背包.slots[3].count", r#"["a b"]["not"]["0"][0][-7]["q\"\\"]"#] {
        assert_eq!(path(text).to_string(), text);
    }
    assert!(["a[b]", "a.", "a b", "1"].iter().all(|text| DataPath::parse(text).is_err()));
}

#[test]
fn writes_make_tables_append_and_remove() {
    let mut world = World::with("{ids = {}, gone = 1}");
    for (place, value) in [("a.b[1]", "1"), ("a.b[2]", "2"), ("a.b[3]", "3"), ("a.b[4]", "4"), ("ids[1042]", "5")] {
        world.set(place, value);
    }
    ["gone", "a.b[4]", "a.b[1]", "never.was"].iter().for_each(|place| world.set(place, "nil"));
    assert_eq!(world.store.get(&path("")), Some(&data("{a = {b = {nil, 2, 3}}, ids = {[1042] = 5}}")));
    let mut refusal = |place| world.store.set(&path(place), 1.into()).unwrap_err().to_string();
    assert_eq!(refusal("a.b[2].c"), "can't set `a.b[2].c`: `a.b[2]` is a number");
    assert!(world.store.remove(&path("a.b"), 3).is_err() && world.store.insert(&path("a.b[2]"), 0, 1.into()).is_err());
    let deep = (0..Store::DEEPEST).fold(Value::Int(1), |inner, _| Value::list([inner]));
    assert!(world.store.set(&path("deep"), deep).unwrap_err().to_string().contains("limit of 128"));
}

#[test]
fn only_readers_of_what_differs_are_woken() {
    let mut world = World::with("{slots = {{n = 1}, {n = 2}}, nan = 0/0}");
    for (reader, source) in (0..).zip(["{slots[1].n}", "{item.n}", "{#slots}", "{slots}", "{not slots}", "{nan}"]) {
        world.bind(reader, source);
    }
    world.set("", "{slots = {{n = 1}, {n = 2}}, nan = 0/0}");
    assert_eq!(world.woken(), []);
    world.set("slots", "{{n = 1}, {n = 3}}");
    assert_eq!(world.woken(), [1, 3]);
    world.store.insert(&path("slots"), 0, data("{n = 1}")).unwrap();
    world.store.unwatch(3);
    assert_eq!(world.woken(), [1, 2, 4]);

    let mut reads = Reads::default();
    reads.signal(9);
    world.store.watch(0, &reads);
    world.set("slots[1].n", "7");
    assert_eq!(world.woken(), []);
    [8, 9, 9].into_iter().for_each(|signal| world.store.raise(signal));
    assert_eq!(world.woken(), [0]);
}

#[test]
fn random_edits_never_leave_a_reader_stale() {
    let places = ["a", "b", "a.x", "a[1]", "a[2]", "a[3]", "a[2].x", "a[1][1]", "b.x", "b.x[1]", "b[2]"];
    let places = [&places[..], &["a[4]", "a['2']", "a['2'].x", "a[0]", "b[-1][1]"]].concat();
    let values =
        ["nil", "1", "2", "false", "{}", "{1, 2}", "{x = 1}", "{{1}, {x = 2}, 3}", "{x = {2}}", "{1, [3] = 2}"];
    let forms = ["{P == 1}{P == 2}", "{#P}", "{not P}", "{P == nil}", "{a[P] == 1}", "{P == Q}", "{P and Q == 2}"];
    let mut random = fastrand::Rng::with_seed(1);
    let mut pick = |options: &[&'static str]| options[random.usize(..options.len())];
    let mut world = World::default();
    let mut readers = vec![(String::new(), String::new()); 24];
    for round in 0..3000 {
        let reader = round % readers.len();
        if round % 5 == 0 {
            world.store.unwatch(reader as u32);
        }
        let source = pick(&forms).replace('P', pick(&places)).replace('Q', pick(&places));
        readers[reader] = (world.bind(reader as u32, &source), source);

        let (place, value, before) = (path(pick(&places)), data(pick(&values)), world.store.get(&path("")).cloned());
        let result = match pick(&["set", "set", "insert", "remove"]) {
            "set" => world.store.set(&place, value),
            "insert" => world.store.insert(&place, round % 3, value),
            _ => world.store.remove(&place, round % 3).map(drop),
        };
        assert!(result.is_ok() || world.store.get(&path("")) == before.as_ref());
        let measured = Footprint::of(world.store.get(&path("")).unwrap(), 0).unwrap();
        assert_eq!(world.store.account().held(), measured.bytes, "round {round}");
        for woken in world.woken() {
            let (shown, source) = &mut readers[woken as usize];
            *shown = world.bind(woken, source);
        }
        readers.iter().for_each(|(shown, source)| assert_eq!(*shown, world.text(source), "{source} in round {round}"));
    }
}

#[test]
fn a_list_is_a_list_in_whatever_order_it_was_filled() {
    for order in [[1, 2, 3, 4], [4, 3, 2, 1], [1, 2, 4, 3], [3, 1, 4, 2]] {
        let mut world = World::default();
        for number in order {
            world.set(&format!("list[{number}]"), &number.to_string());
        }
        assert_eq!(world.store.get(&path("list")), Some(&Value::list([1, 2, 3, 4])), "{order:?}");
    }
}

#[test]
fn expressions_find_an_entry_by_its_number_or_its_digits() {
    let mut world = World::with("{both = {[7] = 'number', ['7'] = 'string', [0] = 'zero'}, json = {['7'] = 'digits'}}");
    assert_eq!(world.bind(0, "{both[7]} {both['7']} {both[0]} {json[7]} {#both}"), "number string zero digits 3");
    world.set("json[7]", "'exact'");
    assert_eq!((world.woken(), world.text("{json[7]}")), (vec![0], "exact".into()));
}

#[test]
fn a_write_past_the_limit_changes_nothing_and_removing_makes_room() {
    let mut store = Store::default();
    store.account().set_limit(100_000);
    let large = || Value::from("x".repeat(60_000));
    store.set(&path("a"), large()).unwrap();
    store.set(&path("list"), Value::list([1])).unwrap();
    let before = store.get(&path("")).cloned();
    let doubled = (0..100).fold(Value::Int(1), |inner, _| Value::list([inner.clone(), inner]));
    let refusals =
        [store.set(&path("b.c"), large()), store.insert(&path("list"), 0, large()), store.set(&path("a"), doubled)];
    assert!(refusals.iter().all(|result| result.as_ref().is_err_and(|error| error.is_past_limit())));
    assert_eq!(store.get(&path("")), before.as_ref());
    store.set(&path("a"), Value::Nil).unwrap();
    store.set(&path("b.c"), large()).unwrap();
}

#[test]
fn an_outline_is_woken_by_its_lists_and_chosen_fields_only() {
    let mut world = World::with("{tree = {{id = 1, name = 'a', kids = {{id = 2, name = 'b'}}}}}");
    world.reads.outline(&path("tree"), ["id", "kids"]);
    world.store.watch(0, &world.reads);
    for (place, value, is_woken) in [
        ("tree[1].kids[1].name", "'c'", false),
        ("tree[1].kids[1].id", "3", true),
        ("tree[1].kids[2]", "{id = 4}", true),
        ("tree[1].kids", "nil", true),
        ("tree", "{{id = 9}}", true),
    ] {
        world.set(place, value);
        assert_eq!(!world.woken().is_empty(), is_woken, "{place}");
    }
}

#[test]
fn snapshots_read_as_copies_would_after_random_edits() {
    let places = ["a", "a.x", "a[1]", "a[2]", "a[3]", "a[4]", "a[5]", "a[2].x", "a[1][1]", "a[1][2]", "a.x[1]", "a[0]"];
    let values = ["nil", "1", "2", "{}", "{1, 2}", "{x = 1}", "{{1}, {x = 2}, 3}", "{1, [3] = {2}}"];
    let mut random = fastrand::Rng::with_seed(2);
    let mut pick = |options: &[&'static str]| options[random.usize(..options.len())];
    // An empty table has two forms, which a script can't tell apart.
    fn spelt(value: &Value) -> String {
        let entries: Vec<_> = value.entries().map(|(key, entry)| format!("{key}={}", spelt(entry))).collect();
        if value.is_table() { format!("{entries:?} of {}", value.items().len()) } else { value.to_string() }
    }
    for round in 0..300 {
        let mut world = World::with("{a = {{1, 2}, {x = 2}, 3, x = {4}}}");
        let mut kept = Vec::new();
        for step in 0..6 {
            if let Some(table) = world.store.get(&path("a")).filter(|value| value.is_table()).cloned() {
                kept.push((world.store.snapshot(&path("a")), table));
            }
            let (place, value, index) = (path(pick(&places)), data(pick(&values)), (round + step) % 3);
            _ = match pick(&["set", "insert", "remove"]) {
                "set" => world.store.set(&place, value),
                "insert" => world.store.insert(&place, index, value),
                _ => world.store.remove(&place, index).map(drop),
            };
        }
        for (snapshot, copy) in &kept {
            for place in places.map(path) {
                let steps = &place.steps()[1..];
                let (shallow_value, expected) =
                    (snapshot.shallow_value(&world.store, steps), Step::follow_all(steps, copy));
                assert_eq!(shallow_value.item_count, expected.items().len(), "{place} in round {round}");
                assert!(shallow_value.value == *expected || shallow_value.value.is_table() && expected.is_table());
            }
            let now = world.store.get(&path("a")).cloned().unwrap_or_default();
            assert!(snapshot.differs_from(&world.store, &path("a")) || spelt(&now) == spelt(copy));
            assert_eq!(spelt(&snapshot.value(&world.store, &[])), spelt(copy), "round {round}");
        }
        drop(kept);
        assert_eq!(world.store.removed_account().held(), 0);
    }
}
