//! The art that layers give.

use super::writer::{Format, Layer, RGB, Setting, descriptor, empty, group, rgb, solid};
use super::{BLUE, Converted, RED, assert_has, convert};

#[test]
fn every_depth_and_compression_gives_the_same_pixels() {
    let ramp: Vec<u8> = (0..=255).collect();
    let channels = vec![(0, ramp.clone()), (1, vec![7; 256]), (2, ramp.iter().rev().copied().collect())];
    let wanted: Vec<u8> = ramp.iter().flat_map(|value| [*value, 7, 255 - value, 255]).collect();
    for (is_large, depth) in [(false, 8), (true, 8), (false, 16), (true, 16), (false, 32), (true, 32)] {
        for compression in 0..4 {
            let layer = Layer { edges: [0, 0, 32, 8], channels: channels.clone(), ..empty("a") };
            let file = Format { is_large, depth, compression, mode: 3 }.layered(vec![layer]);
            assert_eq!(*Converted::new(&file).art("a").pixels, *wanted, "{is_large} {depth} {compression}");
        }
    }
}

#[test]
fn every_color_mode_becomes_srgb() {
    let layered = |mode, samples: &[u8]| Format { mode, ..RGB }.layered(vec![solid("a", [0, 0, 2, 2], samples)]);
    assert_eq!(Converted::new(&layered(1, &[90, 255])).pixel("a", 0, 0), [90, 90, 90, 255]);
    let cmyk = Converted::new(&layered(4, &[0, 255, 255, 128, 255]));
    assert_eq!(cmyk.pixel("a", 0, 0), [0, 128, 128, 255]);
    assert_has(&cmyk.report(), &["CMYK colours are estimated"]);
    // sRGB's red is L 54, a 81, b 70.
    let [red, green, blue, _] = Converted::new(&layered(9, &[138, 209, 198, 255])).pixel("a", 0, 0);
    assert!(red > 250 && green < 6 && blue < 6, "{red} {green} {blue}");

    let palette: Vec<u8> = [[0, 10], [0, 20], [0, 30]].into_iter().flat_map(|pair| pair.repeat(128)).collect();
    let indexed = Format { mode: 2, ..RGB }.flat(1, 2, &palette, &[0, 1, 0, 0]);
    assert_eq!(Converted::new(&indexed).pixel("Background", 1, 0), [10, 20, 30, 255]);
    let bitmap = Converted::new(&Format { mode: 0, depth: 1, ..RGB }.flat(1, 2, &[], &[0x40, 0]));
    assert_eq!([0, 1].map(|x| bitmap.pixel("Background", x, 0)), [[255; 4], [0, 0, 0, 255]]);
    let with_spot_channel = RGB.flat(4, 1, &[], &[1, 2, 3, 0]);
    assert_eq!(Converted::new(&with_spot_channel).pixel("Background", 0, 0), [1, 2, 3, 255]);
}

#[test]
fn art_is_masked_trimmed_and_shared() {
    let done = convert(vec![
        solid("a", [0, 0, 30, 30], RED).masked([2, 3, 12, 13], 128),
        solid("b", [5, 5, 15, 15], &[255, 0, 0, 128]),
        solid("ring", [0, 0, 40, 40], BLUE).outlined(&[([0, 0, 30, 30], 1), ([10, 10, 20, 20], 2)]),
        solid("nothing", [0, 0, 4, 4], &[9, 9, 9, 0]),
    ]);
    assert_eq!([done.tag("a"), done.tag("b")], ["Image src='art/a.png' pos='2 3'", "Image src='art/a.png' pos='5 5'"]);
    assert_eq!((done.art("a").width, done.art("ring").width), (10, 30));
    assert_eq!([9, 10].map(|at| done.pixel("ring", at, at)[3]), [255, 0]);
    assert_has(&done.report(), &["`a.psd / nothing`: the layer, because it is empty"]);
}

#[test]
fn fills_without_stored_pixels_are_painted() {
    let color = || descriptor(vec![("Clr ", rgb([0, 128, 0]))]);
    let stop = |place, color| Setting::Record(vec![("Lctn", Setting::Number(place)), ("Clr ", rgb(color))]);
    let stops = Setting::List(vec![stop(0.0, [0; 3]), stop(4096.0, [255; 3])]);
    let gradient = vec![("Angl", Setting::Number(90.0)), ("Grad", Setting::Record(vec![("Clrs", stops)]))];
    let stroke = vec![
        ("strokeEnabled", Setting::Flag(true)),
        ("strokeStyleLineWidth", Setting::Number(2.0)),
        ("strokeStyleLineAlignment", Setting::Member("strokeStyleAlignInside")),
        ("strokeStyleContent", Setting::Record(vec![("Clr ", rgb([255, 0, 0]))])),
    ];
    let done = convert(vec![
        empty("plain").block(b"SoCo", color()),
        empty("sky").block(b"GdFl", descriptor(gradient)),
        empty("box").block(b"SoCo", color()).block(b"vstk", descriptor(stroke)).outlined(&[([10, 10, 30, 30], 1)]),
    ]);
    assert_has(&done.tag("plain"), &["Panel left='0' right='0' top='0' bottom='0' background='#008000'"]);
    assert_eq!([0, 60, 119].map(|y| done.pixel("sky", 5, y)[0]), [255, 128, 1]);
    assert_eq!(done.art("box").width, 20);
    assert_eq!([1, 2].map(|at| done.pixel("box", at, at)), [[255, 0, 0, 255], [0, 128, 0, 255]]);
}

#[test]
fn clipped_shading_is_merged_but_a_tagged_layer_stays_under_a_mask() {
    let done = convert(vec![
        solid("base", [0, 0, 10, 10], &[255, 255, 255, 128]),
        solid("shade", [5, 0, 50, 50], BLUE).blended(b"mul ").clipped(),
        solid("frame", [20, 20, 30, 30], RED),
        solid("portrait @image", [15, 15, 40, 40], BLUE).clipped(),
    ]);
    assert_eq!([4, 5].map(|x| done.pixel("base", x, 0)), [[128; 4], [0, 0, 128, 128]]);
    assert_has(&done.tag("frame_clipped"), &["size='10 10'", "mask='art/frame_clipped_mask.png'"]);
    assert_eq!(done.art("portrait").width, 25);
}

#[test]
fn blend_modes_are_kept_or_painted_in() {
    let grey = || solid("grey", [0, 0, 20, 20], &[100, 100, 100, 255]);
    let done = convert(vec![
        grey(),
        solid("shadow", [0, 10, 4, 14], BLUE).blended(b"mul "),
        solid("odd", [15, 0, 25, 4], &[255, 40, 100, 255]).blended(b"diff"),
        Layer { opacity: 128, ..group("faded", vec![solid("dark", [5, 5, 9, 9], RED).blended(b"mul ")]) },
        group("alone", vec![grey(), solid("light", [0, 0, 4, 4], RED).blended(b"scrn")]).blended(b"norm"),
    ]);
    assert_has(&done.tag("shadow"), &["blend='multiply'"]);
    assert_eq!([0, 9].map(|x| done.pixel("odd", x, 0)), [[155, 60, 0, 255], [255, 40, 100, 255]]);
    assert_eq!(done.pixel("dark", 0, 0), [100, 0, 0, 255]);
    assert_has(&format!("{} {}", done.tag("alone"), done.tag("light")), &["isolate='true'", "blend='screen'"]);
    assert_has(&done.report(), &["`a.psd / odd`: the blend mode Difference", "`a.psd / faded / dark`"]);
}

#[test]
fn multiply_over_nothing_looks_as_in_photoshop_unless_a_mock_up_stands_for_the_game() {
    let shadow = || solid("shadow", [0, 0, 4, 4], BLUE).blended(b"mul ");
    assert_eq!(convert(vec![shadow()]).tag("shadow"), "Image src='art/shadow.png'");
    let over_game = convert(vec![solid("game @ignore", [0, 0, 9, 9], RED), shadow()]);
    assert_has(&over_game.tag("shadow"), &["blend='multiply'"]);
}

#[test]
fn styles_and_adjustments_are_reported() {
    let effect = |is_on| Setting::Record(vec![("enab", Setting::Flag(is_on)), ("Clr ", rgb([0, 255, 0]))]);
    let style = descriptor(vec![("SoFi", effect(true)), ("ebbl", effect(true)), ("ChFX", effect(false))]);
    let done = convert(vec![
        solid("gem", [0, 0, 4, 4], RED).block(b"lfx2", [vec![0; 4], style].concat()).block(b"iOpa", vec![0; 4]),
        empty("warmer").block(b"curv", vec![0; 4]),
    ]);
    assert_eq!((done.pixel("gem", 0, 0), done.tag("gem")), ([0, 255, 0, 255], "Image src='art/gem.png'".into()));
    assert_has(
        &done.report(),
        &["gem`: the layer style Bevel", "Color Overlay is painted", "warmer`: the layer, because it is a Curves"],
    );
    assert!(!done.report().contains("Satin"));
}
