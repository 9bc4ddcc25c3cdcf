use maodian_import::{Options, convert_fairygui};
use maodian_testing::Harness;

use super::{Project, lua};

/// A box at 100, 50 that follows the right edge, and a transition at 10 frames a second.
fn project(attributes: &str, items: &str) -> Project {
    Project::of(&format!(
        r#"<displayList><graph id="a" xy="100,50" size="20,20"><relation target="" sidePair="right-right"/></graph></displayList>
           <transition name="t" frameRate="10" {attributes}>{items}</transition>"#
    ))
}

/// Holds the transition at a time, and gives the box's rectangle.
fn at(test: &mut Harness, seconds: f64) -> [f32; 4] {
    lua(test, &format!("local t = ui.find('m'):play('t') t:pause() t.time = {seconds}"));
    test.rect("m/a")
}

#[test]
fn each_axis_moves_by_itself_and_with_the_relations() {
    let items = r#"<item time="10" type="XY" target="a" tween="true" startValue="0,-" endValue="40,-" duration="10" ease="Linear"/>
        <item time="0" type="XY" target="a" tween="true" startValue="-,0" endValue="-,100" duration="20"/>"#;
    let mut test = project("", items).show();
    test.set("m", "width", 500);
    assert_eq!(at(&mut test, 0.0)[..2], [200.0, 0.0], "an item changes nothing before its time");
    assert_eq!(at(&mut test, 1.5)[..2], [120.0, 93.75]);
}

#[test]
fn repeats_swing_and_custom_easings_are_followed() {
    let items = r#"<item type="Size" target="a" tween="true" startValue="-,0" endValue="-,100" duration="10" repeat="1" yoyo="true"
        ease="Custom" customEase="3,0,0,3,0.5,0.8,3,1,1"/>"#;
    let mut test = project("", items).show();
    assert_eq!([0.5, 1.0, 1.5, 2.0].map(|time| at(&mut test, time)[3]), [80.0, 100.0, 80.0, 0.0]);
}

#[test]
fn a_path_starts_at_the_start_value() {
    let items = r#"<item type="XY" target="a" tween="true" startValue="10,10" endValue="110,110" duration="10" ease="Linear"
        path="3,0,0,3,100,0,3,100,100"/>"#;
    assert_eq!(at(&mut project("", items).show(), 0.5)[..2], [110.0, 10.0]);
}

#[test]
fn autoplay_can_be_left_out() {
    let project =
        project(r#"autoPlay="true" autoPlayDelay="1""#, r#"<item time="1" type="Visible" target="a" value="false"/>"#);
    let mut test = project.show();
    test.wait(1.0);
    assert!(test.is_shown("m/a"));
    test.wait(0.2);
    assert!(!test.is_shown("m/a"));
    let still = convert_fairygui(&project.source(), &Options { autoplay: false, ..Options::default() }).unwrap();
    assert!(!still.text("Kit/Main.xml").unwrap().contains("autoplay"));
}
