use std::collections::BTreeMap;

use maodian_data::{from_value, to_value};
use serde::{Deserialize, Serialize};

use crate::data;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Slot {
    Empty,
    Gold(u64),
    Item { weight: f32, name: Option<String> },
}

#[test]
fn rust_values_become_data_and_come_back() {
    let bags = BTreeMap::from([(7_u32, vec![Slot::Empty, Slot::Gold(5), Slot::Item { weight: 0.1, name: None }])]);
    let value = to_value(&bags).unwrap();
    assert_eq!(value, data("{[7] = {'Empty', {Gold = 5}, {Item = {weight = 0.1}}}}"));
    assert_eq!(from_value(&value), Ok(bags));
    assert_eq!(from_value(&data("{6 / 2, {}}")), Ok((3_u8, BTreeMap::<String, u8>::new())));
    assert!(to_value(&u64::MAX).is_err() && from_value::<u8>(&data("256")).is_err());
}

#[test]
fn maps_keep_their_kind_of_key() {
    for ids in [&[1_i64, 2, 3][..], &[0, 1, -5, 1001, i64::MAX, i64::MIN]] {
        let by_id: BTreeMap<i64, bool> = ids.iter().map(|id| (*id, true)).collect();
        let value = to_value(&by_id).unwrap();
        assert!(value.entries().map(|(key, _)| key).eq(by_id.keys().map(|id| (*id).into())));
        assert_eq!(from_value(&value), Ok(by_id));
    }
    let by_name = BTreeMap::from([("7".to_owned(), 1_u8)]);
    assert_eq!(to_value(&by_name), Ok(data("{['7'] = 1}")));
    assert_eq!(from_value(&data("{[7] = 1}")), Ok(by_name));
    assert_eq!(from_value(&data("{5, 6}")), Ok(BTreeMap::from([(1_u32, 5_u8), (2, 6)])));
    assert_eq!(from_value(&data("{5, [3] = 7}")), Ok(vec![Some(5_u8), None, Some(7)]));
    assert!(from_value::<Vec<Option<u8>>>(&data("{[1000000] = 7}")).is_err());
    assert!(to_value(&BTreeMap::from([(true, 1)])).unwrap_err().to_string().contains("whole number"));
}

#[test]
fn keys_survive_a_format_whose_keys_are_strings() {
    let table = data("{'a', [0] = 1, [-3] = 2, [7] = 3, ['7'] = 4, ['007'] = 5, [\"'7'\"] = 6, name = 7}");
    let fields: Vec<_> = table.fields().map(|(name, value)| (name, value.clone())).collect();
    let names: Vec<_> = fields.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(names, ["-3", "0", "1", "7", "''7''", "007", "'7'", "name"]);
    assert_eq!(maodian_value::Value::from_fields(fields), table);
}
