//! Subtrees that are drawn as one picture: what they look like on both tiers, and what they cost.

use maodian_draw::cpu::CpuDevice;
use maodian_draw::{Draw, Frame, Shading, Tracker};
use maodian_soft::SoftRenderer;
use maodian_testing::{Canvas, Harness};

use crate::{BLUE, CLEAR, GREEN, RED, open, stage};

const WHITE: [u8; 4] = [255; 4];

/// What a back end gives that knows only textured quads and a scissor. `portrait` is its host texture 1.
fn baseline(frame: &Frame, portrait: Option<Canvas>) -> Canvas {
    let mut device = CpuDevice::default();
    device.set_host_texture(1, portrait);
    Tracker::new().sync(frame, |change| device.apply(change));
    let mut canvas = Canvas::new(frame.size()[0], frame.size()[1]);
    for given in frame.valid_draws() {
        let mut draw = Draw::new(given.buffer, given.quads, given.texture, given.scissor);
        draw.transform = given.transform;
        draw.tint = given.tint;
        device.draw(&mut canvas, &draw, frame.quads(&draw));
    }
    canvas
}

#[track_caller]
fn assert_near(found: [u8; 4], expected: [u8; 4]) {
    assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 3), "found {found:?}, not {expected:?}");
}

/// Checks some pixels, and that the baseline gives the same picture.
#[track_caller]
fn check(test: &mut Harness, pixels: &[([u32; 2], [u8; 4])]) {
    let picture = test.render();
    for ([x, y], expected) in pixels {
        assert_near(picture.pixel(*x, *y), *expected);
    }
    let baked = baseline(test.ui.frame(), None);
    assert!(picture.pixels.iter().zip(&baked.pixels).all(|(a, b)| a.abs_diff(*b) <= 2), "the baseline differs");
}

fn hit(test: &mut Harness, point: [f32; 2]) -> String {
    test.frame();
    test.ui.widget_at(point.into()).map_or_else(String::new, |widget| test.string(widget, "id"))
}

#[test]
fn an_isolated_subtree_fades_as_one() {
    let mut test = open(
        r#"<Panel id="a" size="40 40" opacity="0.5" background="red"><Panel size="20 20" background="blue"/></Panel>"#,
    );
    check(&mut test, &[([5, 5], [64, 0, 128, 192])]);
    test.set("a", "isolate", true);
    check(&mut test, &[([5, 5], [0, 0, 128, 128]), ([30, 30], [128, 0, 0, 128]), ([40, 5], CLEAR)]);
}

#[test]
fn a_mask_cuts_the_subtree_and_can_be_inverted() {
    let mut test = open(
        r#"<Panel id="a" size="100 40" mask="linear-gradient(90deg, black 50%, transparent 50%)">
             <Panel size="200 40" background="red"/></Panel>"#,
    );
    check(&mut test, &[([45, 5], RED), ([55, 5], CLEAR), ([150, 5], CLEAR)]);
    test.set("a", "mask-invert", true);
    check(&mut test, &[([45, 5], CLEAR), ([55, 5], RED), ([150, 5], RED)]);
}

#[test]
fn another_widget_masks_and_is_neither_drawn_nor_hit() {
    let mut test = open(
        r#"<Panel id="a" size="100 100" background="red" mask-by="hole"/>
           <Panel id="hole" pos="20 20" size="40 40" radius="50%" background="blue"/>"#,
    );
    check(&mut test, &[([40, 40], RED), ([22, 22], CLEAR), ([80, 80], CLEAR)]);
    assert_eq!(hit(&mut test, [40.0, 40.0]), "a");
    test.set("hole", "pos", [60.0, 60.0]);
    assert_eq!(test.frame().painted, 0);
    check(&mut test, &[([40, 40], CLEAR), ([80, 80], RED)]);
    test.set("a", "mask-by", maodian_core::Value::Nil);
    check(&mut test, &[([40, 40], RED), ([80, 80], BLUE)]);
}

#[test]
fn a_child_can_mask_its_parent_but_a_parent_or_nothing_is_reported() {
    let mut test = open(
        r#"<Panel id="outer"><Panel id="a" size="100 100" background="red" mask-by="m">
             <Panel id="m" size="10 10" background="blue"/></Panel></Panel>"#,
    );
    check(&mut test, &[([5, 5], RED), ([50, 50], CLEAR)]);
    test.allow_diagnostics();
    for (name, fault) in [("outer", "holds it"), ("m", ""), ("nobody", "isn't there")] {
        test.set("a", "mask-by", name);
        test.frame();
        assert!(test.diagnostics().to_string().contains(fault), "{name}");
    }
    check(&mut test, &[([5, 5], BLUE), ([50, 50], RED)]);
}

#[test]
fn a_mask_cuts_the_pointer_only_with_a_shaped_hit() {
    let mut test = open(
        r#"<Panel id="a" size="100 40" background="red" mask="linear-gradient(90deg, black 50%, transparent 50%)">
             <Panel id="b" pos="0 20" size="100 20" background="blue"/></Panel>
           <Panel id="c" pos="0 100" size="100 100" background="red" hit="shape" mask-by="hole" mask-invert="true"/>
           <Panel id="hole" pos="20 120" size="40 40" radius="50%" background="blue"/>"#,
    );
    assert_eq!(hit(&mut test, [80.0, 30.0]), "b");
    test.set("a", "hit", "shape");
    let points = [[20.0, 10.0], [20.0, 30.0], [80.0, 10.0], [80.0, 30.0], [40.0, 140.0], [22.0, 122.0]];
    assert_eq!(points.map(|point| hit(&mut test, point)), ["a", "b", "", "", "", "c"]);
}

#[test]
fn a_scaled_group_is_as_sharp_as_any_widget_once_it_rests() {
    let picture = |isolate: bool| {
        let mut test =
            open(&format!(r#"<Panel id="a" size="90 40" isolate="{isolate}"><Label pos="3 3" text="Hello"/></Panel>"#));
        test.frame();
        test.set("a", "scale", 2.5);
        test.wait(0.3);
        test.render()
    };
    assert!(picture(true).pixels.iter().zip(&picture(false).pixels).all(|(a, b)| a.abs_diff(*b) <= 2));
}

#[test]
fn masks_that_name_each_other_end() {
    let mut test = open(
        r#"<Panel size="50 50" background="red" mask-by="a"/>
           <Panel id="a" size="30 30" background="red" mask-by="b"/><Panel id="b" size="20 20" background="red" mask-by="a"/>"#,
    );
    check(&mut test, &[([10, 10], RED), ([25, 25], CLEAR)]);
}

#[test]
fn effects_apply_in_order_and_spread_beyond_the_widget() {
    let mut test = open(r#"<Panel id="a" pos="100 100" size="100 100" background="red"/>"#);
    for (effects, point, expected) in [
        ("saturate(0)", [150, 150], [54, 54, 54, 255]),
        ("invert(1) brightness(50%)", [150, 150], [0, 128, 128, 255]),
        ("brightness(50%) invert(1)", [150, 150], [127, 255, 255, 255]),
        ("hue-rotate(0.5turn)", [150, 150], [0, 109, 109, 255]),
        ("opacity(0.5)", [150, 150], [128, 0, 0, 128]),
        ("drop-shadow(20px 0 0 rgb(0, 0, 255))", [210, 150], BLUE),
        // One standard deviation out, a sixth of the colour is left.
        ("blur(10.5)", [210, 150], [40, 0, 0, 40]),
        ("blur(2.5)", [202, 150], [40, 0, 0, 40]),
        ("glow(21 lime)", [210, 150], [0, 74, 0, 74]),
    ] {
        test.set("a", "effects", effects);
        check(&mut test, &[(point, expected), ([5, 5], CLEAR)]);
    }
}

#[test]
fn effects_glide_from_none() {
    let mut test = open(r#"<Panel id="a" size="50 50" background="white" transition="effects 1s linear"/>"#);
    test.frame();
    test.set("a", "effects", "brightness(0)");
    test.ui.update(0.0);
    test.ui.update(0.5);
    assert_near(SoftRenderer::new().render(test.ui.frame()).pixel(5, 5), [128, 128, 128, 255]);
}

#[test]
fn a_wrong_or_huge_effect_is_refused_by_name() {
    let mut test = open(r#"<Panel id="a"/>"#);
    let widget = test.find("a");
    for (effects, words) in [
        ("blur(100000)", "`blur(100000)` is too large"),
        ("blurr(2)", "did you mean `blur`"),
        ("blur(-1)", "found `blur(-1)`"),
        (&"blur(1) ".repeat(17), "at most 16"),
    ] {
        let message = test.ui.set(widget, "effects", effects).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn multiply_and_screen_match_on_both_tiers() {
    let mut test = open(
        r##"<Panel id="ground" size="100 100" background="#ff8040"><Panel id="a" size="50 150" background="#8080ff"/></Panel>"##,
    );
    for (blend, expected) in [("multiply", [128, 64, 64, 255]), ("screen", [255, 192, 255, 255])] {
        test.set("a", "blend", blend);
        assert_near(test.render().pixel(5, 5), expected);
        assert_near(baseline(test.ui.frame(), None).pixel(5, 5), expected);
    }
    test.set("a", "blend", "multiply");
    test.set("ground", "isolate", true);
    check(&mut test, &[([5, 5], [128, 64, 64, 255]), ([5, 120], [128, 128, 255, 255])]);
}

#[test]
fn a_backdrop_filters_what_is_behind_its_shape_and_follows_it() {
    let mut test = open(
        r#"<Panel id="ground" size="200 100" background="red"/>
           <Panel id="a" size="100 100" backdrop="invert(1)"><Panel pos="40 40" size="20 20" background="lime"/></Panel>"#,
    );
    check(&mut test, &[([2, 2], [0, 255, 255, 255]), ([50, 50], GREEN), ([150, 50], RED)]);
    test.set("a", "radius", "50%");
    test.set("ground", "background", "blue");
    check(&mut test, &[([2, 2], BLUE), ([20, 50], [255, 255, 0, 255])]);
}

#[test]
fn the_backdrop_of_a_shape_follows_its_outline() {
    let mut test = open(
        r#"<Panel size="200 100" background="red"/><Shape id="a" path="M0 0 H100 L0 100 Z" backdrop="invert(1)"/>"#,
    );
    check(&mut test, &[([20, 20], [0, 255, 255, 255]), ([80, 80], RED)]);
    test.set("a", "path", "M100 100 H0 L100 0 Z");
    check(&mut test, &[([20, 20], RED), ([80, 80], [0, 255, 255, 255])]);
}

#[test]
fn a_backdrop_sees_the_games_scene() {
    let mut test = open(r#"<Panel size="100 100" backdrop="blur(4)"/>"#);
    let mut scene = Canvas::from_fn(400, 300, |x, _| if x % 2 == 0 { WHITE } else { [0, 0, 0, 255] });
    SoftRenderer::new().render_over(test.ui.update(0.0), &mut scene);
    assert_near(scene.pixel(50, 50), [128, 128, 128, 255]);
    assert_eq!(scene.pixel(150, 50), WHITE);
}

#[test]
fn soft_edges_fade_the_children_but_not_the_background() {
    let mut test = open(
        r#"<Panel size="100 100" clip-softness="0 21" background="blue"><Panel size="100 200" background="red"/></Panel>"#,
    );
    check(&mut test, &[([50, 10], [128, 0, 127, 255]), ([0, 50], RED), ([50, 120], CLEAR)]);
}

#[test]
fn a_tilt_has_perspective_for_pixels_and_the_pointer() {
    let mut test = open(
        r#"<Panel id="a" side="center" size="200 100" background="red" rotate-y="60" perspective="200" clip="true">
             <Panel id="b" side="right" size="100 400" background="blue"/></Panel>"#,
    );
    // The near edge is at 200 - 50 / 0.567 and the far one at 200 + 50 / 1.433.
    for (point, color, id) in [
        ([115, 70], RED, "a"),
        ([108, 150], CLEAR, ""),
        ([232, 150], BLUE, "b"),
        ([238, 150], CLEAR, ""),
        ([232, 110], CLEAR, ""),
    ] {
        check(&mut test, &[(point, color)]);
        assert_eq!(hit(&mut test, point.map(|at| at as f32)), id, "{point:?}");
    }
    let b = test.find("b");
    let corner = test.ui.to_screen(b, [100.0, 200.0].into());
    assert!((corner.x - 234.9).abs() < 0.1 && (test.ui.to_local(b, corner).x - 100.0).abs() < 0.01, "{corner:?}");
}

#[test]
fn a_card_shows_the_face_that_is_towards_the_eye() {
    let mut test = open(
        r#"<Panel id="card" side="center" size="100 100" perspective="400">
             <Panel id="front" side="center" size="100 100" background="red" backface="hidden"/>
             <Panel id="back" side="center" size="100 100" background="blue" backface="hidden" rotate-y="180"/></Panel>"#,
    );
    for (angle, color, id) in [(0, RED, "front"), (70, RED, "front"), (110, BLUE, "back"), (180, BLUE, "back")] {
        test.set("card", "rotate-y", angle);
        check(&mut test, &[([200, 150], color)]);
        assert_eq!(hit(&mut test, [200.0, 150.0]), id);
    }
}

#[test]
fn a_skew_slants_pixels_and_the_pointer() {
    let mut test = open(r#"<Panel id="a" size="100 100" background="red" skew="45deg"/>"#);
    check(&mut test, &[([180, 90], RED), ([20, 90], CLEAR)]);
    assert_eq!([hit(&mut test, [180.0, 90.0]), hit(&mut test, [20.0, 90.0])], ["a", ""]);
}

#[test]
fn rounded_and_turned_clips_cut_a_group() {
    let mut test = open(
        r#"<Panel id="clip" side="center" size="100 100" radius="50%" clip="true">
             <Panel side="center" size="300 300" background="red" isolate="true"/></Panel>"#,
    );
    check(&mut test, &[([200, 150], RED), ([155, 105], CLEAR)]);
    test.set("clip", "radius", 0);
    test.set("clip", "rotate", 45);
    check(&mut test, &[([265, 150], RED), ([155, 105], CLEAR)]);
}

#[test]
fn a_modal_groups_scrim_covers_the_screen() {
    let mut test = open(r#"<Panel size="50 50" modal="true" scrim="blue" background="red" effects="invert(1)"/>"#);
    check(&mut test, &[([5, 5], [0, 255, 255, 255]), ([390, 290], BLUE)]);
}

#[test]
fn a_group_that_is_still_moves_fades_or_tilts_is_not_drawn_again() {
    let mut test = open(
        r#"<Panel id="other" size="9 9" background="red"/>
           <Panel id="a" size="100 100" effects="blur(3)" mask="linear-gradient(black, transparent)" rotate-x="1">
             <Label id="b" text="Hello" color="red" outline="1 black"/></Panel>"#,
    );
    test.frame();
    assert_eq!(test.frame().groups_drawn, 0);
    for (property, value) in [("pos", "31 7"), ("opacity", "0.4"), ("rotate", "10"), ("rotate-x", "40")] {
        test.set("a", property, value);
        let stats = test.frame();
        assert_eq!((stats.painted, stats.groups_drawn), (0, 0), "{property}");
    }
    test.set("other", "background", "blue");
    assert_eq!(test.frame().groups_drawn, 0);
    test.set("b", "color", "blue");
    let stats = test.frame();
    assert_eq!((stats.painted, stats.groups_drawn), (1, 4));
}

#[test]
fn the_pictures_memory_is_counted_limited_and_freed() {
    let mut test = open(r#"<Panel id="a" pos="16 16" size="30 30" background="red" effects="invert(1)"/>"#);
    assert_eq!(test.frame().group_bytes, 2 * 48 * 48 * 4);
    test.allow_diagnostics().ui.limits_mut().group_bytes = 20_000;
    test.set("a", "size", [100.0, 100.0]);
    check(&mut test, &[([50, 50], RED)]);
    assert!(test.diagnostics().to_string().contains("`group_bytes`"));
    assert_eq!(test.stats().group_bytes, 0);
    test.set("a", "size", [30.0, 30.0]);
    check(&mut test, &[([20, 20], [0, 255, 255, 255])]);
    test.set("a", "visible", false);
    assert_eq!(test.frame().group_bytes, 0);
}

#[test]
fn a_group_larger_than_the_screen_takes_only_the_screens_memory() {
    let mut test = open(r#"<Panel side="center" size="9000 9000" background="red" isolate="true"/>"#);
    check(&mut test, &[([0, 0], RED), ([399, 299], RED)]);
    assert!(test.stats().group_bytes <= 432 * 336 * 4);
}

#[test]
fn the_games_texture_is_grey_and_masked_on_the_full_tier_and_still_there_on_the_baseline() {
    let mut test = stage(100, 100, 1.0);
    test.ui.set_host_texture("face", 1, [1, 1]);
    test.open(r#"<Panel size="50 50" mask="linear-gradient(black 50%, transparent 50%)"><Image size="50 50" src="host:face" grey="true"/></Panel>"#);
    let portrait = Canvas::from_fn(1, 1, |_, _| RED);
    let mut renderer = SoftRenderer::new();
    renderer.set_host_texture(1, portrait.clone());
    let picture = renderer.render(test.ui.update(0.0));
    assert_near(picture.pixel(5, 5), [77, 77, 77, 255]);
    assert_eq!(picture.pixel(5, 45), CLEAR);
    assert_eq!(baseline(test.ui.frame(), Some(portrait)).pixel(5, 45), RED);
}

#[test]
fn a_material_gets_its_values_and_the_widgets_place() {
    let mut test =
        open(r#"<Panel id="a" pos="30 0" size="100 10" background="red" material="host:wipe" material-x="0.25"/>"#);
    let mut renderer = SoftRenderer::new();
    renderer.set_material("wipe", |it| if it.place[0] < it.values[0] { it.picture(it.place) } else { [0.0; 4] });
    let picture = renderer.render(test.ui.update(0.0));
    assert_eq!([picture.pixel(54, 5), picture.pixel(55, 5)], [RED, CLEAR]);
    test.set("a", "material-x", 0.5);
    assert_eq!(renderer.render(test.ui.update(0.0)).pixel(55, 5), RED);
    assert_eq!(test.stats().painted, 0);
}

#[test]
fn the_game_draws_between_a_background_and_the_children() {
    let mut test = open(
        r#"<Panel id="outer" pos="10 10" size="60 60" clip="true" opacity="0.5">
             <Panel id="model" pos="20 0" size="100 50" background="red" host-draw="true"><Panel size="5 5" background="blue"/></Panel></Panel>"#,
    );
    for x in [10, 40] {
        test.set("outer", "pos", [x as f32, 10.0]);
        let draws = test.ui.update(0.0).draws();
        let Shading::Host(place) = &draws[1].shading else { panic!("{draws:?}") };
        assert_eq!((draws.len(), place.id.as_str(), place.size), (3, "model", [100.0, 50.0]));
        assert_eq!(
            (draws[1].transform[4], draws[1].scissor, draws[1].tint[3]),
            (x as f32 + 20.0, [x, 10, 60, 60], 128)
        );
    }
    assert_eq!(test.ui.frame().valid_draws().count(), 2);
    test.set("outer", "isolate", true);
    let last = test.ui.update(0.0).draws().last().unwrap();
    assert!(matches!(last.shading, Shading::Host(_)) && last.transform[4] == 60.0);
}
