use maodian_data::{DataPath, Reads, Step, Store};
use maodian_value::Value;

use crate::{World, data, path};

#[test]
fn paths_count_from_one_and_print_as_they_parse() {
    assert_eq!(path("a[3]").steps(), [Step::Key("a".into()), Step::Index(2)]);
    assert_eq!(path("a['3']"), path("a[3]"));
    for text in ["", "背包.slots[3].count", r#"["a b"]["not"]["0"]["q\"\\"]"#] {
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
    assert!(refusal("a.b[9]").contains("a list of 3"));
    assert!(world.store.remove(&path("a.b"), 3).is_err() && world.store.insert(&path("a"), 0, 1.into()).is_err());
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
    let values = ["nil", "1", "2", "false", "{}", "{1, 2}", "{x = 1}", "{{1}, {x = 2}, 3}", "{x = {2}}"];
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
        for woken in world.woken() {
            let (shown, source) = &mut readers[woken as usize];
            *shown = world.bind(woken, source);
        }
        readers.iter().for_each(|(shown, source)| assert_eq!(*shown, world.text(source), "{source} in round {round}"));
    }
}
