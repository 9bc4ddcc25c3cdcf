//! Evaluating from slots gives what a full evaluation gives, and is refused wherever that would read something else.

use maodian_data::{DataPath, Evaluation, Interpolation, Messages, Named, Names, Reads, Step, Store};
use maodian_value::Value;

use crate::{TEXT, data, path};

const ROW_SIGNAL: u64 = 1;
const SOURCES: [&str; 12] = [
    "{item.hp}/{item.max}",
    "{item.hp / item.max}",
    "{index}. {item.name}",
    "{units[index].hp + 1}",
    "{units[chosen].hp}",
    "{if(flag, item.hp, item.max)}",
    "{flag and item.name or 'none'}",
    "{#units} {item.hp}",
    "{item.hp == nil}",
    "{by_id[7]}",
    "{upper(item.name)}",
    "{if(flag, 'off', language())}",
];
const PLACES: [&str; 12] = [
    "units[1].hp",
    "units[2].hp",
    "units[1].hp",
    "units[1].max",
    "units[2].max",
    "units[1].name",
    "units[2]",
    "units",
    "chosen",
    "flag",
    "by_id[7]",
    "by_id['7']",
];
const VALUES: [&str; 12] = [
    "1",
    "2",
    "30",
    "2.5",
    "'Ann'",
    "'שלום'",
    "true",
    "false",
    "nil",
    "{hp = 5, max = 9}",
    "{hp = 6, max = 9}",
    "{ {hp = 1, max = 2, name = 'Bo'}, {hp = 3, max = 4} }",
];

struct Row(usize);

impl Names for Row {
    fn lookup(&self, name: &str, reads: &mut Reads) -> Option<Named> {
        let named = match name {
            "item" => Named::Alias(path("units").child(Step::Index(self.0))),
            "index" => Named::Value((self.0 + 1).into()),
            _ => return None,
        };
        reads.signal(ROW_SIGNAL);
        Some(named)
    }
}

fn evaluate(store: &Store, row: &Row, source: &Interpolation) -> (Option<Value>, Reads) {
    let mut reads = Reads::default();
    reads.keep_slots();
    let messages = &Messages::default();
    let value = source.evaluate(&mut Evaluation { store, names: row, messages, reads: &mut reads, purpose: TEXT });
    (value.ok(), reads)
}

#[test]
fn slots_follow_any_writes() {
    let sources = SOURCES.map(|source| Interpolation::parse(source).unwrap());
    let places: [DataPath; 12] = PLACES.map(path);
    let values = VALUES.map(data);
    let messages = Messages::default();
    let mut random = fastrand::Rng::with_seed(1);
    let mut store = Store::default();
    let mut row = Row(0);
    let mut shown: Vec<_> = sources.iter().map(|source| evaluate(&store, &row, source)).collect();
    for (reader, (_, reads)) in (0..).zip(&shown) {
        store.watch(reader, reads);
    }
    let mut from_slots = [0; SOURCES.len()];
    let mut from_numbers = 0;
    for step in 0..1500 {
        for _ in 0..random.usize(1..4) {
            match random.usize(..40) {
                0 => {
                    row.0 = 1 - row.0;
                    store.raise(ROW_SIGNAL);
                }
                1 => _ = store.insert(&path("units"), 0, values[9].clone()),
                2 => _ = store.remove(&path("units"), 0),
                3..8 => _ = store.set(&path("units"), values[11].clone()),
                _ => _ = store.set(&places[random.usize(..12)], values[random.usize(..12)].clone()),
            }
        }
        let mut woken = Vec::new();
        store.take_changed(&mut woken);
        for reader in woken {
            let index = reader as usize;
            let source = &sources[index];
            let again = store.reevaluate(reader, &messages, TEXT, |evaluation| source.evaluate(evaluation));
            if let Some(value) = store.reevaluate_numbers(reader, source) {
                assert_eq!(Some(value), again, "{}", SOURCES[index]);
                from_numbers += 1;
            }
            if let Some(value) = again {
                shown[index].0 = Some(value);
                from_slots[index] += 1;
            } else {
                shown[index] = evaluate(&store, &row, source);
                store.watch(reader, &shown[index].1);
            }
        }
        for (index, source) in sources.iter().enumerate() {
            assert_eq!(shown[index], evaluate(&store, &row, source), "{} at step {step}", SOURCES[index]);
        }
    }
    assert!(from_slots[..4].iter().all(|count| *count > 20), "{from_slots:?}");
    assert!(from_numbers > 50, "{from_numbers}");
}

#[test]
fn overwriting_leaves_a_copy_of_the_table_as_it_was() {
    let mut store = Store::default();
    store.set(&path("hero"), data("{hp = 1}")).unwrap();
    assert!(store.overwrite(&path("hero.hp"), &2.into()));
    let copy = store.get(&path("hero")).unwrap().clone();
    assert!(!store.overwrite(&path("hero.hp"), &3.into()));
    store.set(&path("hero.hp"), 3.into()).unwrap();
    assert_eq!((copy, store.get(&path("hero.hp"))), (data("{hp = 2}"), Some(&3.into())));
}
