use std::f32::consts::PI;

use maodian_core::Value;
use maodian_testing::Harness;

use super::{BLUE, CLEAR, RED, area, assert_area};
use crate::harness;

fn canvas() -> Harness {
    let mut test = harness();
    test.image("halves.png", [64, 64], |x, _| if x < 32 { RED } else { BLUE });
    test.open(r#"<Canvas id="c" pos="10 10" size="200 100"/>"#);
    test
}

fn with(numbers: &[i32], last: impl Into<Value>) -> Vec<Value> {
    numbers.iter().map(|number| Value::from(*number)).chain([last.into()]).collect()
}

#[test]
fn each_method_draws_and_clear_removes_it() {
    let dashed = Value::map([("border", "2 red"), ("dash", "10 10")]);
    for (method, arguments, expected) in [
        ("draw_rect", with(&[0, 0, 30, 20], "red"), 600.0),
        ("draw_circle", with(&[50, 50, 30], "radial-gradient(red, blue)"), PI * 900.0),
        ("draw_ellipse", with(&[0, 0, 80, 40], ()), PI * 800.0),
        ("draw_line", with(&[0, 5, 100, 5], dashed), 100.0),
        ("draw_polygon", vec!["0,0 40,0 0,40".into()], 800.0),
        ("draw_polyline", vec!["0,5 40,5 40,45".into(), "2 red".into()], 160.0),
        ("draw_path", vec!["M0 0h40v40z".into(), "halves.png".into()], 800.0),
        ("draw_image", vec!["halves.png".into(), 0.into(), 0.into(), 50.into(), 10.into()], 500.0),
    ] {
        let mut test = canvas();
        test.call("c", method, &arguments);
        assert_area(&mut test, expected);
        assert_eq!(test.frame().painted, 0);
        test.call("c", "clear", &[]);
        assert_area(&mut test, 0.0);
    }
}

#[test]
fn text_is_placed_by_its_pivot() {
    let mut test = canvas();
    let options = Value::map([("pivot", Value::from("bottom-right")), ("font_size", 40.into())]);
    test.call("c", "draw_text", &["你好".into(), 100.into(), 80.into(), options]);
    let picture = test.render();
    let inked = (0..480 * 320).filter(|at| picture.pixel(at % 480, at / 480)[3] > 0);
    assert!(area(&picture) > 100.0 && inked.into_iter().all(|at| (30..110).contains(&(at % 480)) && at / 480 < 90));
}

#[test]
fn a_mesh_maps_its_image_and_is_cut_by_clip() {
    let mut test = canvas();
    let mesh = [
        ("image", "halves.png"),
        ("points", "0,0 300,0 300,50 0,50"),
        ("uvs", "1,0 0,0 0,1 1,1"),
        ("indices", "1 2 3 1 3 4"),
    ];
    test.call("c", "draw_mesh", &[Value::map(mesh)]);
    assert_eq!([test.pixel(20, 20), test.pixel(280, 20)], [BLUE, RED]);
    test.set("c", "clip", true);
    assert_eq!([test.pixel(200, 20), test.pixel(280, 20)], [RED, CLEAR]);
}

#[test]
fn it_is_drawn_anew_when_its_size_changes() {
    let mut test = canvas();
    let widget = test.find("c");
    let draw_all = move |ui: &mut maodian_core::Ui, event: &mut maodian_core::Event| {
        let arguments = [0.into(), 0.into(), event.field("width").clone(), event.field("height").clone()];
        ui.call(widget, "draw_rect", &arguments).map(drop)
    };
    test.ui.on(widget, "draw", draw_all).unwrap();
    test.call("c", "redraw", &[]);
    assert_area(&mut test, 20_000.0);
    test.set("c", "size", "50 50");
    assert_area(&mut test, 2500.0);
}

#[test]
fn a_handler_that_asks_again_runs_once_in_each_frame() {
    let mut test = canvas();
    let widget = test.find("c");
    let events = test.record("c", &["draw"]);
    test.ui.on(widget, "draw", move |ui, _| ui.call(widget, "redraw", &[]).map(drop)).unwrap();
    test.call("c", "redraw", &[]);
    for _ in 0..3 {
        test.frame();
        assert_eq!(events.take_names(), ["draw"]);
    }
}

#[test]
fn endless_drawing_is_refused() {
    let mut test = canvas();
    let widget = test.find("c");
    let refusal = (0..1000).find_map(|_| test.ui.call(widget, "draw_circle", &with(&[0, 0, 4000], ())).err());
    assert!(refusal.unwrap().to_string().contains("limit of 500000 pieces"));
}

#[test]
fn bad_arguments_are_named() {
    let mut test = canvas();
    let mesh = |indices: &str| vec![Value::map([("points", "0,0 1,0 0,1"), ("indices", indices)])];
    for (method, arguments, expected) in [
        ("draw_rect", with(&[0, 0], "wide"), "invalid `width` in `draw_rect`"),
        ("draw_circle", vec![f64::NAN.into()], "invalid `x`"),
        ("draw_circle", with(&[0, 0, 5], Value::map([("boarder", 1)])), "did you mean `border`"),
        ("draw_image", vec!["../../outside.png".into()], "invalid `image`"),
        ("draw_mesh", mesh("0 1 2"), "from 1 to 3, found 0"),
        ("draw_mesh", mesh("1 2"), "three corners"),
    ] {
        let error = test.ui.call(test.find("c"), method, &arguments).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_drawing_counts_as_data() {
    let mut test = canvas();
    let before = test.ui.data_account().held();
    test.call("c", "draw_circle", &with(&[0, 0, 5], ()));
    assert!(test.ui.data_account().held() > before);
    test.call("c", "clear", &[]);
    assert_eq!(test.ui.data_account().held(), before);
}
