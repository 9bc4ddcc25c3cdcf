use skrifa::outline::OutlinePen;

use super::*;

/// Rectangles as left, top, right and bottom, with y growing downwards.
fn rectangles(rectangles: &[[f32; 4]], is_clockwise: bool) -> Contours {
    let mut contours = Contours::default();
    for &[left, top, right, bottom] in rectangles {
        let mut corners = [(right, top), (right, bottom), (left, bottom)];
        if !is_clockwise {
            corners.reverse();
        }
        contours.move_to(left, -top);
        for (x, y) in corners {
            contours.line_to(x, -y);
        }
        contours.close();
    }
    assert_eq!(contours.is_clockwise(), is_clockwise);
    contours
}

/// The coverage down the middle of level strokes, once they are fitted.
fn fitted_column(strokes: &[[f32; 2]], is_clockwise: bool, guides: Option<[f32; 2]>) -> (i32, Vec<u8>) {
    let strokes: Vec<_> = strokes.iter().map(|&[top, bottom]| [0.0, top, 10.0, bottom]).collect();
    let mut contours = rectangles(&strokes, is_clockwise);
    Fitter::default().fit(&mut contours, Grid { axis: Y, em: 14.0, starts_at_rising_sides: is_clockwise, guides });
    let mut filler = Filler::default();
    let column = filler.fill(&contours, 100.0).unwrap().skip(5).step_by(10).collect();
    (filler.corner[Y], column)
}

#[test]
fn strokes_land_on_whole_pixels_and_stay_apart() {
    for is_clockwise in [true, false] {
        assert_eq!(fitted_column(&[[0.3, 1.25], [4.6, 5.65]], is_clockwise, None), (0, vec![255, 0, 0, 0, 0, 255]));
        // The nearest pixels would be neighbours.
        assert_eq!(fitted_column(&[[0.6, 1.6], [2.45, 3.45]], is_clockwise, None), (1, vec![255, 0, 255]));
    }
}

#[test]
fn strokes_near_a_guide_share_its_pixel() {
    let top_of = |top: f32, guides| fitted_column(&[[top, top + 1.0]], true, guides).0;
    assert_eq!([-10.6, -10.4].map(|top| top_of(top, None)), [-11, -10]);
    assert_eq!([-10.6, -10.4].map(|top| top_of(top, Some([-10.7, 1.0]))), [-11, -11]);
}

#[test]
fn coverage_is_the_area_inside() {
    let area =
        |contours: &Contours| Filler::default().fill(contours, 100.0).unwrap().map(f32::from).sum::<f32>() / 255.0;
    assert!((area(&rectangles(&[[-1.25, -3.5, 2.0, 0.75]], true)) - 3.25 * 4.25).abs() < 0.05);

    // A parabola's segment is two thirds of its triangle.
    let mut curved = Contours::default();
    curved.move_to(0.3, 0.2);
    curved.quad_to(6.3, 12.2, 12.3, 0.2);
    curved.close();
    assert!((area(&curved) - 48.0).abs() < 0.5, "{}", area(&curved));

    assert!(Filler::default().fill(&rectangles(&[[0.0, 0.0, 500.0, 1.0]], true), 100.0).is_none());
}
