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
