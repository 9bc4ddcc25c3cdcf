use super::{CLEAR, RED, assert_area};
use crate::{harness, open};

const NODES: &str = r#"<Panel id="a" pos="10 10" size="20 20"/>
    <Panel id="holder" pos="100 0" size="50 50"><Panel id="b" pos="10 10" size="20 20"/></Panel>"#;

#[test]
fn a_line_follows_its_ends_in_the_same_frame() {
    let mut test = open(&format!(r#"<Line from="a" to="b" border="4 red"/>{NODES}"#));
    assert_area(&mut test, 400.0);
    assert_eq!(test.frame().painted, 0);
    test.set("holder", "pos", "200 0");
    assert_area(&mut test, 800.0);
    test.set("a", "translate", "150 0");
    assert_area(&mut test, 200.0);
    assert_eq!([test.pixel(160, 20), test.pixel(180, 20)], [CLEAR, RED]);
}

#[test]
fn a_line_goes_with_either_end_and_can_get_another() {
    for removed in ["a", "b"] {
        let mut test = open(&format!(r#"<Line id="l" from="a" to="b" border="4 red"/>{NODES}"#));
        test.ui.remove(test.find(removed)).unwrap();
        assert_area(&mut test, 0.0);
        test.set("l", if removed == "a" { "from" } else { "to" }, "holder");
        assert_area(&mut test, if removed == "a" { 4.0 * 50_f32.sqrt() } else { 4.0 * 105.1 });
    }
}

#[test]
fn sides_clearance_routes_and_arrows_shape_it() {
    let line = |attributes: &str| open(&format!(r#"<Line from="a" to="b" border="4 red" {attributes}/>{NODES}"#));
    assert_area(&mut line(r#"from-side="right" to-side="left""#), 320.0);
    assert_area(&mut line(r#"clearance="10 30" stroke-end="0.5""#), 120.0);
    assert_eq!(line(r#"bend="-30""#).pixel(70, 50), RED);
    assert_eq!(line(r#"route="elbow" from-side="bottom" to-side="bottom""#).pixel(70, 55), RED);
    assert_eq!(line(r#"route="curve" from-side="bottom" to-side="bottom""#).pixel(70, 48), RED);
    assert_eq!([line(r#"arrow="end""#).pixel(105, 24), line("").pixel(105, 24)], [RED, CLEAR]);
}

#[test]
fn a_line_takes_no_room_in_a_flow() {
    let mut test = open(
        r#"<Panel layout="row" gap="30"><Panel id="a" size="20 20"/><Line from="a" to="b" border="2 red"/>
           <Panel id="b" size="20 20"/></Panel>"#,
    );
    assert_eq!(test.rect("b")[0], 50.0);
    assert_area(&mut test, 100.0);
}

#[test]
fn without_ends_it_crosses_its_own_rectangle() {
    assert_area(&mut open(r#"<Line pos="20 20" size="30 40" border="2 red"/>"#), 100.0);
}

#[test]
fn an_unknown_end_is_reported() {
    let mut test = harness();
    test.allow_diagnostics();
    let opened = test.ui.open_text("main.xml", &format!(r#"<Layout><Line from="nowhere" to="b"/>{NODES}</Layout>"#));
    test.frame();
    let said = opened.err().map_or_else(|| test.diagnostics().to_string(), |error| error.to_string());
    assert!(said.contains("`nowhere`") && said.contains("main.xml"), "{said}");
}
