//! `transition` on a component's parameters.

use maodian_core::{Easing, Tween, Value};
use maodian_testing::Harness;

use super::{open, samples};

fn counter(default: &str, instance: &str) -> Harness {
    let mut test = open(&format!(
        r#"<Component name="Gold" coin-count="{default}">
             <Label text="{{coin_count}}" transition="coin-count 1s linear"/>
           </Component>{instance}"#
    ));
    test.frame();
    test
}

#[test]
fn a_bound_number_rolls_in_whole_steps_and_turns_round_from_where_it_is() {
    let mut test = counter("0", r#"<Gold id="a" coin-count="{gold}"/>"#);
    test.ui.set_data("gold", 10).unwrap();
    test.ui.update(0.0);
    assert_eq!(samples(&mut test, "coin_count", [0.0, 0.33, 0.17]), [0.0, 3.0, 5.0]);
    assert_eq!(test.text("a"), "5");
    test.ui.set_data("gold", 1.0).unwrap();
    test.ui.update(0.0);
    assert_eq!(samples(&mut test, "coin_count", [0.5, 0.6, 1.0]), [3.0, 1.0, 1.0]);
    assert_eq!(test.ui.data("gold"), Value::Number(1.0));
}

#[test]
fn a_default_with_a_decimal_point_passes_through_fractions() {
    let mut test = counter("0.0", r#"<Gold id="a"/>"#);
    test.set("a", "coin_count", 1);
    assert_eq!(samples(&mut test, "coin_count", [0.25, 1.0]), [0.25, 1.0]);
}

#[test]
fn the_written_value_is_reached_however_the_transition_ends() {
    let mut test = counter("0", r#"<Gold id="a" coin-count="7"/>"#);
    assert_eq!(test.text("a"), "7");
    test.set("a", "coin_count", 100);
    test.ui.update(0.5);
    test.ui.stop_animations(test.find("a"));
    assert_eq!(test.text("a"), "100");
    test.set("a", "coin_count", 0);
    test.set("a", "visible", false);
    test.set("a", "coin_count", 40);
    assert_eq!(samples(&mut test, "coin_count", [0.0, 2.0]), [40.0, 40.0]);
}

#[test]
fn a_tween_takes_over_from_the_value_that_is_shown() {
    let mut test = counter("0", r#"<Gold id="a"/>"#);
    test.set("a", "coin_count", 100);
    test.ui.update(0.5);
    test.ui
        .tween(test.find("a"), Tween::new(1.0).easing(Easing::parse("linear").unwrap()).to("coin_count", 0))
        .unwrap();
    assert_eq!(samples(&mut test, "coin_count", [0.5, 0.5, 1.0]), [25.0, 0.0, 0.0]);
}

#[test]
fn a_name_that_the_root_binds_as_a_property_glides_only_once() {
    let mut test = open(
        r#"<Component name="Fader" opacity="1.0"><Panel opacity="{opacity}" transition="opacity 1s linear"/></Component>
           <Fader id="a"/>"#,
    );
    test.frame();
    test.set("a", "opacity", 0);
    test.ui.update(0.0);
    test.ui.update(0.5);
    assert_eq!(test.ui.get(test.find("a"), maodian_core::props::OPACITY), 0.5);
}
