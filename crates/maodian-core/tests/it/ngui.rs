//! Rectangles that NGUI itself computed.

use std::collections::BTreeMap;
use std::path::PathBuf;

#[test]
#[ignore = "needs the data in MAODIAN_SHARED"]
fn every_saved_rectangle_matches() {
    let folder = PathBuf::from(std::env::var("MAODIAN_SHARED").unwrap()).join("data/ngui");
    let read = |name| std::fs::read_to_string(folder.join(name)).unwrap();
    let expected: BTreeMap<String, [f32; 4]> = serde_json::from_str(&read("expected.json")).unwrap();
    let mut test = crate::stage(1280, 720, 1.0);
    test.open(&read("anchors.xml"));
    assert_eq!(expected.len(), 421);
    let found = expected.iter().map(|(id, expected)| (id, test.rect(id), expected));
    let wrong: Vec<_> =
        found.filter(|(_, found, expected)| found.iter().zip(*expected).any(|(a, b)| (a - b).abs() > 0.05)).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}
