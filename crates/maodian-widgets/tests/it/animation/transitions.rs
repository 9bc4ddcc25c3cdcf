use maodian_core::{Easing, Tween, Value};

use super::{open, samples};

const FADING: &str = r#"
    <Panel id="a" size="40 40" background="red" transition="1s linear"><When state="dim" opacity="0"/></Panel>"#;

#[test]
fn a_state_glides_and_turns_round_from_where_it_is() {
    let mut test = open(FADING);
    test.ui.set_state(test.find("a"), "dim", true).unwrap();
    assert_eq!(samples(&mut test, "opacity", [0.0, 0.5]), [1.0, 0.5]);
    assert_eq!(test.ui.sleep_time(), Some(0.0));
    test.ui.set_state(test.find("a"), "dim", false).unwrap();
    assert_eq!(samples(&mut test, "opacity", [0.5, 0.5]), [0.75, 1.0]);
    assert_eq!(test.ui.sleep_time(), None);
}

#[test]
fn a_write_glides_only_if_its_property_is_named() {
    let mut test = open(FADING);
    test.set("a", "opacity", 0.5);
    assert_eq!(samples(&mut test, "opacity", [0.0]), [0.5]);

    let mut test = open(r#"<Progress id="a" value="{hp}" transition="value 1s linear 0.5s"/>"#);
    test.ui.set_data("hp", 100).unwrap();
    assert_eq!(samples(&mut test, "value", [0.0, 0.25]), [0.0, 0.0]);
    assert!((test.ui.sleep_time().unwrap() - 0.25).abs() < 1e-6);
    assert_eq!(samples(&mut test, "value", [0.75]), [50.0]);
    assert_eq!(test.number(test.part("a", "fill"), "fill"), 0.5);
}

#[test]
fn a_hidden_widget_just_has_its_new_value() {
    let mut test = open(FADING);
    test.set("a", "visible", false);
    test.ui.set_state(test.find("a"), "dim", true).unwrap();
    assert_eq!(samples(&mut test, "opacity", [0.0]), [0.0]);
    assert_eq!(test.ui.sleep_time(), None);
}

#[test]
fn colours_mix() {
    let mut test = open(
        r#"<Panel id="a" size="40 40" background="black" transition="1s linear"><When state="hover" background="white"/></Panel>"#,
    );
    test.hover("a");
    test.wait(29.0 / 60.0);
    assert!(test.pixel(5, 5)[0].abs_diff(128) <= 5, "{:?}", test.pixel(5, 5));
}

#[test]
fn moving_and_fading_a_window_paints_and_uploads_nothing() {
    let mut test = open(r#"<Dialog id="a" title="Bag" size="300 200"><Label text="Potions"/></Dialog>"#);
    let tween = Tween::new(1.0).to("opacity", 0.2).to("translate", "100 50").to("scale", 1.5);
    test.ui.tween(test.find("a"), tween).unwrap();
    test.wait(0.2);
    let stats = test.frame();
    assert_eq!((stats.painted, stats.laid_out, stats.uploaded_bytes), (0, 0, 0));
}

#[test]
fn a_tween_takes_over_from_another_and_writes_its_end() {
    let mut test = open(r#"<Panel id="a" size="40 40" rotate="{angle}"/>"#);
    let (widget, linear) = (test.find("a"), || Tween::new(1.0).easing(Easing::LINEAR));
    let first = test.ui.tween(widget, linear().to("rotate", 100)).unwrap();
    assert_eq!(samples(&mut test, "rotate", [0.5]), [50.0]);
    test.ui.tween(widget, linear().to("rotate", 10)).unwrap();
    assert_eq!((samples(&mut test, "rotate", [0.5, 0.5]), test.ui.animation(first)), ([30.0, 10.0], None));
    test.ui.set_data("angle", 77).unwrap();
    assert_eq!(samples(&mut test, "rotate", [0.0]), [10.0]);
}

#[test]
fn a_tween_moves_a_components_parameter_and_dies_with_its_widget() {
    let mut test =
        open(r#"<Component name="Score" points="0"><Label text="{floor(points)}"/></Component><Score id="a"/>"#);
    let tween = test.ui.tween(test.find("a"), Tween::new(1.0).to("points", 200).easing(Easing::LINEAR)).unwrap();
    test.ui.update(0.25);
    assert_eq!(test.value("a", "text"), Value::from("50"));
    test.ui.remove(test.find("a")).unwrap();
    test.frame();
    assert_eq!((test.ui.animation(tween), test.ui.sleep_time()), (None, None));
}
