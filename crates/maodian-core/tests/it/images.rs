//! Images, slices and fills, also as regions of a sheet.

use maodian_testing::{Canvas, Harness};

use crate::{BLUE, CLEAR, GREEN, RED, stage};

/// `frame.png` is 24 px, blue with a red border of 8. The sheet has it amid green, and a trimmed, turned strip.
fn art(scale: f32, xml: &str) -> Harness {
    let frame = |x: u32, y: u32| if (8..16).contains(&x) && (8..16).contains(&y) { BLUE } else { RED };
    let mut test = stage(200, 200, scale);
    test.image("frame.png", [24, 24], frame).image("sheet.png", [64, 64], |x, y| match (x, y) {
        (8..32, 8..32) => frame(x - 8, y - 8),
        (40..50, 8..18) => RED,
        (40..50, 18..28) => BLUE,
        _ => GREEN,
    });
    test.file(
        "sheet.json",
        r#"{"meta": {"image": "sheet.png"}, "frames": {"frame": {"frame": {"x": 8, "y": 8, "w": 24, "h": 24}},
            "strip": {"frame": {"x": 40, "y": 8, "w": 20, "h": 10}, "rotated": true, "trimmed": true,
                      "spriteSourceSize": {"x": 0, "y": 5, "w": 20, "h": 10}, "sourceSize": {"w": 20, "h": 20}}}}"#,
    );
    test.open(xml);
    test
}

fn row(picture: &Canvas, y: u32, xs: impl IntoIterator<Item = u32>) -> Vec<[u8; 4]> {
    xs.into_iter().map(|x| picture.pixel(x, y)).collect()
}

#[test]
fn an_image_has_its_own_size_and_its_own_texels() {
    let mut test = art(1.0, r#"<Image id="a" src="frame.png" pos="0.4 0"/>"#);
    assert_eq!(test.rect("a"), [0.0, 0.0, 24.0, 24.0]);
    assert_eq!(row(&test.render(), 10, [0, 7, 8, 15, 16, 23, 24]), [RED, RED, BLUE, BLUE, RED, RED, CLEAR]);
}

#[test]
fn slices_keep_their_borders() {
    let picture = art(1.0, r#"<Image src="frame.png" slice="8" size="100 60"/><Image src="frame.png" slice="8 0" pos="0 100" size="100 48"/>"#).render();
    assert_eq!(row(&picture, 30, [7, 8, 91, 92]), [RED, BLUE, BLUE, RED]);
    assert_eq!([picture.pixel(50, 112), picture.pixel(50, 124), picture.pixel(7, 124)], [RED, BLUE, RED]);
}

#[test]
fn borders_shrink_in_proportion_and_nothing_is_drawn_at_zero() {
    let mut test = art(1.0, r#"<Image id="a" src="frame.png" slice="8" size="6 40" opacity="0.5"/>"#);
    let found = row(&test.render(), 20, 0..7);
    assert!(found[..6].iter().all(|pixel| pixel[3].abs_diff(128) <= 1) && found[6] == CLEAR, "{found:?}");
    test.set("a", "width", 0);
    assert!(test.render().pixels.iter().all(|byte| *byte == 0));
}

#[test]
fn no_seam_and_no_neighbour_shows_in_any_mode_at_any_scale() {
    let looks = [r#"slice="8""#, r#"slice="7" mode="tile""#, r#"mode="tile""#, r#"mode="cover""#, ""];
    for (scale, look) in [1.0, 1.25, 1.7].into_iter().flat_map(|scale| looks.map(|look| (scale, look))) {
        let mut test =
            art(scale, &format!(r#"<Image id="a" src="sheet.json#frame" pos="3.3 2.6" size="83.5 57.2" {look}/>"#));
        let [x, y, width, height] = test.rect("a").map(|units| (units * scale).round() as u32);
        let picture = test.render();
        let is_clean = |y| row(&picture, y, x..x + width).iter().all(|pixel| pixel[1] == 0 && pixel[3] == 255);
        assert!((y..y + height).all(is_clean), "{look} at {scale}");
    }
}

#[test]
fn tile_contain_and_cover_keep_the_proportions() {
    let picture = |mode| art(1.0, &format!(r#"<Image src="frame.png" size="96 48" mode="{mode}"/>"#)).render();
    assert_eq!(row(&picture("tile"), 36, [4, 12, 28, 36, 84]), [RED, BLUE, RED, BLUE, BLUE]);
    assert_eq!(row(&picture("contain"), 24, [23, 24, 48, 71, 72]), [CLEAR, RED, BLUE, RED, CLEAR]);
    assert_eq!(row(&picture("cover"), 12, [0, 48, 95]), [RED, BLUE, RED]);
}

#[test]
fn a_fill_crops_the_picture() {
    // The corners: top left, top right, bottom right, bottom left.
    for (from, fill, shown) in [
        ("left", 0.5, [1, 0, 0, 1]),
        ("right", 0.5, [0, 1, 1, 0]),
        ("top", 0.5, [1, 1, 0, 0]),
        ("bottom", 0.5, [0, 0, 1, 1]),
        ("clockwise", 0.25, [0, 1, 0, 0]),
        ("clockwise", 0.75, [0, 1, 1, 1]),
        ("counterclockwise", 0.25, [1, 0, 0, 0]),
        ("clockwise", 0.0, [0, 0, 0, 0]),
    ] {
        let picture =
            art(1.0, &format!(r#"<Image src="sheet.json#frame" size="96 96" fill="{fill}" fill-from="{from}"/>"#))
                .render();
        for (inset, color) in [(10, RED), (40, BLUE)] {
            let corners = [(inset, inset), (95 - inset, inset), (95 - inset, 95 - inset), (inset, 95 - inset)];
            assert_eq!(
                corners.map(|(x, y)| picture.pixel(x, y)),
                shown.map(|shown| [CLEAR, color][shown]),
                "{from} {fill}"
            );
        }
    }
}

#[test]
fn every_mode_honours_trim_and_rotation() {
    for look in [
        "",
        r#"mode="contain""#,
        r#"mode="cover""#,
        r#"mode="tile""#,
        r#"slice="6""#,
        r#"fill="0.99" fill-from="clockwise""#,
    ] {
        let picture = art(1.0, &format!(r#"<Image src="sheet.json#strip" {look}/>"#)).render();
        assert_eq!(
            [(3, 2), (3, 12), (16, 12), (16, 17)].map(|(x, y)| picture.pixel(x, y)),
            [CLEAR, RED, BLUE, CLEAR],
            "{look}"
        );
    }
}

#[test]
fn a_missing_image_warns_once_and_draws_a_placeholder() {
    let mut test = stage(200, 200, 1.0);
    test.allow_diagnostics().open(
        r#"<Image src="gone.png" size="20 20"/><Image src="gone.png" pos="30 0"/><Panel pos="0 50" background="red"/>"#,
    );
    let picture = test.render();
    assert!(picture.pixel(10, 10)[3] > 0 && picture.pixel(32, 2)[3] > 0 && picture.pixel(5, 60) == RED);
    assert_eq!(test.diagnostics().iter().count(), 1);
}

#[test]
fn images_glyphs_and_boxes_share_a_draw() {
    let xml = r#"<Button text="你好"/><Image src="frame.png"/><Label text="a" outline="1 black"/><Image src="sheet.json#frame" grey="true"/>"#;
    assert_eq!(art(1.0, xml).stats().draw_calls, 1);
}

#[test]
fn a_new_scale_reads_an_image_again_only_if_another_file_suits_it() {
    let mut test = stage(600, 600, 1.25);
    test.image("a.png", [150, 150], |_, _| RED).image("a@2x.png", [300, 300], |_, _| BLUE);
    test.open(r#"<Image src="a.png"/>"#);
    assert_eq!(test.pixel(9, 9), BLUE);
    test.image("a@2x.png", [300, 300], |_, _| GREEN);
    let shown = [1.5, 2.0, 1.0, 2.0].map(|scale| {
        test.ui.set_device_scale(scale);
        test.pixel(9, 9)
    });
    assert_eq!(shown, [BLUE, BLUE, RED, GREEN]);
}

/// Twelve pictures of one size, on pages of 64 px. Four pages are the budget.
fn gallery(side: u32) -> Harness {
    let mut test = stage(800, 200, 1.0);
    let limits = test.ui.limits_mut();
    (limits.atlas_page, limits.atlas_bytes) = (64, 4 * 64 * 64 * 4);
    for number in 0..12 {
        test.image(&format!("{number}.png"), [side, side], |_, _| RED);
    }
    let images: String =
        (0..12).map(|number| format!(r#"<Image src="{number}.png" pos="{} 0"/>"#, number * 64)).collect();
    test.file("gallery.xml", format!(r#"<Layout><Panel id="gallery" size="800 100">{images}</Panel></Layout>"#));
    test.open(r#"<Panel pos="0 150" size="9 9" background="blue"/>"#);
    test
}

#[test]
fn images_that_are_no_longer_shown_are_freed_down_to_the_budget() {
    // The smaller ones lie on pages, and the larger have textures of their own.
    for (side, most_pages) in [(32, 4), (64, 4 + 1)] {
        for is_removed in [true, false] {
            let mut test = gallery(side);
            let window = test.open_file("gallery.xml");
            assert!(test.frame().texture_bytes >= 12 * 64 * 64 * 4);
            if is_removed {
                test.ui.remove(window).unwrap();
            } else {
                test.set(window, "visible", false);
            }
            while let Some(seconds) = test.ui.sleep_time() {
                test.ui.update(seconds);
            }
            assert!(test.stats().texture_bytes <= most_pages * 64 * 64 * 4, "{side}: {:?}", test.stats());
            assert_eq!([test.pixel(4, 154), test.pixel(4, 4)], [BLUE, CLEAR]);
            test.open_file("gallery.xml");
            assert_eq!(row(&test.render(), 4, (0..12).map(|number| number * 64 + 4)), [RED; 12]);
        }
    }
}

#[test]
fn an_image_refused_at_the_limit_loads_once_there_is_room() {
    for (side, raises_limit) in [(32, false), (64, false), (64, true)] {
        let mut test = gallery(side);
        test.ui.limits_mut().image_bytes = (12 * side * side * 4) as usize;
        let window = test.open_file("gallery.xml");
        test.frame();
        test.image("late.png", [side, side], |_, _| GREEN).allow_diagnostics();
        test.file("late.xml", r#"<Layout><Image id="late" src="late.png" pos="100 100"/></Layout>"#)
            .open_file("late.xml");
        test.wait(1.0);
        assert!(test.diagnostics().to_string().contains("past their limit"));
        assert!(test.pixel(104, 104) != GREEN && test.ui.sleep_time().is_none());

        if raises_limit {
            test.ui.limits_mut().image_bytes *= 2;
        } else {
            test.ui.remove(window).unwrap();
        }
        test.frame();
        assert_eq!((test.pixel(104, 104), test.rect("late")[2]), (GREEN, side as f32));
        assert!(test.diagnostics().is_empty());
    }
}

#[test]
fn a_picture_matches_one_side_and_sticks_out_only_if_it_is_not_cropped() {
    for (attributes, expected) in [
        (r#"mode="match-width" image-align="bottom""#, [50, 80, 110, 110]),
        (r#"mode="match-height" image-align="left""#, [50, 50, 110, 110]),
        (r#"mode="match-height" image-align="left" crop="false""#, [50, 50, 170, 110]),
        (r#"mode="match-height" shrink-only="true""#, [70, 75, 90, 85]),
        (r#"mode="natural" image-align="top-right""#, [90, 50, 110, 60]),
    ] {
        let mut test = crate::stage(200, 200, 1.0);
        test.image("a.png", [20, 10], |_, _| RED);
        test.open(&format!(r#"<Image pos="50 50" size="60 60" src="a.png" {attributes}/>"#));
        let picture = test.render();
        let all = (0..200).flat_map(|x| (0..200).map(move |y| (x, y)));
        let drawn: Vec<_> = all.filter(|(x, y)| picture.pixel(*x, *y) == RED).collect();
        let ((left, top), (right, bottom)) = (drawn[0], drawn[drawn.len() - 1]);
        assert_eq!([left, top, right + 1, bottom + 1], expected, "{attributes}");
    }
}

#[test]
fn art_is_halved_for_its_scale_at_rest() {
    let mut test = stage(100, 100, 1.0);
    test.image("lines.png", [64, 64], |x, _| if x % 8 == 0 { RED } else { BLUE });
    test.open(r#"<Image id="a" src="lines.png" pivot="0 0"/>"#);
    test.frame();
    test.set("a", "scale", 0.125);
    test.wait(0.3);
    let [red, _, blue, _] = test.pixel(3, 3);
    assert!(red.abs_diff(32) <= 6 && blue.abs_diff(223) <= 6, "{red} {blue}");
}

#[test]
fn a_large_dds_file_stays_compressed_where_the_device_has_its_format() {
    use maodian_draw::{BlockFormat, Output, Planner, Shading, Update};

    let dxt5 = u32::from_le_bytes(*b"DXT5");
    let header = [&[124, 0x2_1007, 1024, 1024, 0, 0, 3][..], &[0; 11], &[32, 4, dxt5], &[0; 10]].concat();
    let header: Vec<u8> = header.into_iter().flat_map(u32::to_le_bytes).collect();
    let half_red = [128, 128, 0, 0, 0, 0, 0, 0, 0, 0xf8, 0, 0xf8, 0, 0, 0, 0].repeat(256 * 256 + 128 * 128 + 64 * 64);
    for (side, formats, expected) in [
        (1024, vec![BlockFormat::Bc3], vec![[1024; 2]]),
        (200, vec![BlockFormat::Bc3], vec![[256; 2]]),
        (1024, vec![BlockFormat::Bc7], vec![]),
    ] {
        let mut test = stage(20, 20, 1.0);
        test.file("a.dds", [&b"DDS "[..], &header, &half_red].concat());
        test.open(&format!(r#"<Image src="a.dds" size="{side} {side}"/>"#));
        assert_eq!(test.pixel(5, 5), [128, 0, 0, 128]);
        let mut planner = Planner::with_formats(formats);
        let mut sizes = Vec::new();
        let Ok(()) = planner.sync(test.ui.frame(), Output::Encoded, |update| {
            if let Update::CreateCompressed { image, .. } = update {
                sizes.push(image.size());
            }
            Ok::<_, std::convert::Infallible>(())
        });
        assert_eq!(matches!(planner.draws()[0].shading, Shading::Convert(..)), !expected.is_empty());
        assert_eq!(sizes, expected);
    }
}
