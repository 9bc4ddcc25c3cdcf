use maodian_testing::Harness;

use super::{CLEAR, RED};
use crate::{harness, open};

fn hits<const N: usize>(test: &mut Harness, points: [[f32; 2]; N]) -> [bool; N] {
    points.map(|point| test.ui.widget_at(point.into()) == Some(test.find("it")))
}

#[test]
fn a_shape_is_hit_inside_its_outline_and_on_its_line() {
    let mut test = open(r##"<Shape id="it" hit="shape" pos="20 20" path="M0 0 H100 L0 100 Z" background="#fff1"/>"##);
    let points = [[30.0, 30.0], [110.0, 110.0], [17.0, 50.0]];
    assert_eq!(hits(&mut test, points), [true, false, false]);
    test.set("it", "border", "10 red");
    test.frame();
    assert_eq!(hits(&mut test, points), [true, false, true]);
    test.set("it", "background", "none");
    assert_eq!(hits(&mut test, points), [false, false, true]);
    test.set("it", "border", "none");
    assert_eq!(hits(&mut test, points), [true, false, false]);
}

#[test]
fn a_line_is_hit_along_its_curve() {
    let mut test = open(
        r#"<Panel pos="5 5" size="10 10"><Panel id="a" size="10 10"/><Panel id="b" pos="100 0" size="10 10"/>
           <Line id="it" from="a" to="b" bend="-60" hit="shape"/></Panel>"#,
    );
    assert_eq!(hits(&mut test, [[60.0, 72.0], [60.0, 40.0]]), [true, false]);
}

#[test]
fn an_image_is_hit_where_it_is_opaque_as_it_is_drawn() {
    let left_and_right = [[20.0, 50.0], [80.0, 50.0]];
    for (widget, expected) in [
        (r#"Image src="left.png""#, [true, false]),
        (r#"Image src="left.png" flip="horizontal""#, [false, true]),
        (r#"Image src="left.png" rotate="180" pivot="center" side="top-left" pos="50 50""#, [false, true]),
        (r#"Image src="large.png""#, [true, false]),
        (r#"Button background="left.png" border="none""#, [true, false]),
    ] {
        let mut test = harness();
        test.ui.limits_mut().atlas_page = 128;
        test.image("left.png", [16, 16], |x, _| if x < 8 { RED } else { CLEAR });
        test.image("large.png", [100, 100], |x, _| if x < 50 { RED } else { CLEAR });
        test.open(&format!(r#"<{widget} id="it" size="100 100" hit="shape"/>"#));
        assert_eq!(hits(&mut test, left_and_right), expected, "{widget}");
    }
}

#[test]
fn a_box_is_hit_within_its_corners() {
    let mut test = open(r#"<Label id="it" text="你" size="100 100" radius="50%" hit="shape"/>"#);
    assert_eq!(hits(&mut test, [[60.0, 80.0], [5.0, 5.0]]), [true, false]);
}
