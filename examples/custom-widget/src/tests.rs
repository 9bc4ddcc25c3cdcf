use maodian::Vec2;
use maodian_testing::Harness;

fn harness() -> Harness {
    let mut test = Harness::new(super::open().unwrap());
    test.frame();
    test
}

#[test]
fn from_xml_it_is_measured_bound_and_painted() {
    let mut test = harness();
    let [x, y, width, height] = test.rect("sword");
    assert_eq!([width, height], [140.0, 28.0]);
    let fourth = Vec2::new(x + 98.0, y + 14.0);
    let before = test.pixel(fourth.x as u32, fourth.y as u32);
    assert!(test.click_at(fourth));
    assert_eq!(test.ui.data("rank"), 4.into());
    assert_eq!(test.text("caption"), "Swordsmanship, rank 4");
    assert_ne!(test.pixel(fourth.x as u32, fourth.y as u32), before);
}

#[test]
fn from_lua_it_is_made_heard_and_called() {
    let mut test = harness();
    assert_eq!(test.rect("combo")[2], 84.0);
    test.click("combo");
    assert_eq!(test.sent()[0].value, 2.into());
    test.click("reset");
    assert_eq!([test.number("combo", "value"), test.number("sword", "value")], [0.0, 0.0]);
}

#[test]
fn the_checker_knows_its_properties() {
    let faults = harness().ui.check_text("a.xml", r#"<Layout><Pips cuont="3"/></Layout>"#);
    assert!(faults.to_string().contains("did you mean `count`?"), "{faults}");
}
