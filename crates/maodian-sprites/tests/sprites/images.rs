use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use maodian_sprites::{ImageLimits, SpriteLoader, decode_image, encode_png};
use maodian_value::Sides;
use maodian_vfs::{Memory, Vfs};

use crate::{fault, load, load_at, picture, png};

fn file(color: [u8; 4], format: ImageFormat) -> Vec<u8> {
    let image = DynamicImage::from(RgbaImage::from_pixel(8, 4, Rgba(color)));
    let image = if format == ImageFormat::Jpeg { image.into_rgb8().into() } else { image };
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).expect("an image file");
    bytes.into_inner()
}

#[test]
fn every_format_decodes_to_premultiplied_pixels() {
    let limits = ImageLimits::default();
    for (format, name) in [(ImageFormat::Png, "a.png"), (ImageFormat::WebP, "renamed.png"), (ImageFormat::Tga, "a.TGA")]
    {
        let sprite = decode_image(&file([255, 100, 0, 128], format), name, &limits).unwrap();
        assert_eq!((sprite.width, sprite.height, &sprite.pixels[..4]), (8, 4, &[128, 50, 0, 128][..]));
    }
    let grey = decode_image(&file([128, 128, 128, 255], ImageFormat::Jpeg), "a.jpg", &limits).unwrap();
    assert_eq!(grey.pixels[..4], [128, 128, 128, 255]);
}

#[test]
fn a_tga_that_claims_alpha_bits_with_no_room_for_them_is_opaque() {
    let header = |map: [u8; 7], depth: u8| [&[0][..], &map, &[0, 0, 0, 0, 1, 0, 1, 0, depth, 8]].concat();
    for file in [
        [header([0, 2, 0, 0, 0, 0, 0], 24), vec![0, 0, 255]],
        [header([0, 10, 0, 0, 0, 0, 0], 24), vec![0x80, 0, 0, 255]],
        [header([1, 1, 0, 0, 1, 0, 24], 8), vec![0, 0, 255, 0]],
        [header([0, 2, 0, 0, 0, 0, 0], 16), vec![0, 0x7c]],
    ] {
        assert_eq!(*decode_image(&file.concat(), "a.tga", &ImageLimits::default()).unwrap().pixels, [255, 0, 0, 255]);
    }
}

#[test]
fn every_premultiplied_value_survives_a_png() {
    let pixels: Vec<u8> =
        (0..=255).flat_map(|alpha| (0..=255).flat_map(move |red| [alpha.min(red), 0, alpha, alpha])).collect();
    let sprite = decode_image(&encode_png(256, 256, &pixels), "a.png", &ImageLimits::default()).unwrap();
    assert!(*sprite.pixels == *pixels);
    assert!(encode_png(2, 2, &[0; 4]).is_empty() && encode_png(0, 0, &[]).is_empty());
}

#[test]
fn limits_are_named_and_checked_before_decoding() {
    let header = |side: u16| {
        [&[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0][..], &side.to_le_bytes(), &side.to_le_bytes(), &[32, 8]].concat()
    };
    let error = |side| decode_image(&header(side), "a.tga", &ImageLimits::default()).unwrap_err().to_string();
    assert_eq!(error(16_385), "`a.tga` is 16385×16385 pixels, past the image side limit of 16384 pixels");
    assert_eq!(error(8193), "`a.tga` is 8193×8193 pixels, past the decoded image limit of 256 MiB");
    let decodes = |max_side, max_bytes| decode_image(&png("ab"), "a.png", &ImageLimits { max_side, max_bytes }).is_ok();
    assert_eq!([decodes(2, 8), decodes(1, 8), decodes(2, 7)], [true, false, false]);
}

#[test]
fn what_is_no_image_is_named_for_what_it_is() {
    for (bytes, reason) in [
        (&b""[..], "empty file"),
        (b"qoif........", "QOI format"),
        (b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        (b"<html>", "not an image"),
        (&png("abc/def")[..45], "truncated or corrupt"),
    ] {
        let fault = fault(&Memory::new().with("a.png", bytes).into(), "a.png");
        assert!(fault.contains(reason), "{fault}");
    }
}

#[test]
fn damaged_files_give_an_error_or_a_whole_image() {
    let limits = ImageLimits { max_side: 64, ..ImageLimits::default() };
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Tga] {
        let bytes = file([1, 2, 3, 4], format);
        for at in 0..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[at] ^= 0xff;
            for sprite in [&flipped, &bytes[..at]].into_iter().flat_map(|bytes| decode_image(bytes, "a.9.tga", &limits))
            {
                assert_eq!(sprite.pixels.len() as u32, sprite.width * sprite.height * 4);
            }
        }
    }
}

#[test]
fn a_nine_patch_loses_its_frame_and_gives_slice_and_padding_in_logical_units() {
    let marked = png("..#.../.abcd#/#efgh./#ijkl./...##.");
    for (name, density) in [("a.9.png", 1.0), ("a@2x.9.png", 2.0), ("a.9@2x.png", 2.0)] {
        let sprite = load(&Memory::new().with(name, &marked).into(), name);
        assert_eq!((picture(&sprite).as_str(), sprite.warnings.len()), ("abcd/efgh/ijkl", 0));
        assert_eq!(sprite.slice, Some(Sides::new(1.0, 1.0, 2.0, 0.0).map(|side| side / density)));
        assert_eq!(sprite.padding, Some(Sides::new(2.0, 0.0, 0.0, 2.0).map(|side| side / density)));
    }
}

#[test]
fn an_odd_nine_patch_loads_with_a_warning() {
    for (drawn, expected, warning) in [
        ("abc/def/ghi", "abc/def/ghi", "no black marks"),
        ("#", "#", "no black marks"),
        (".#.#./#abc./.....", "abc", "several stretching parts"),
        (".#x../#abc./.....", "abc", "neither black nor clear"),
    ] {
        let sprite = load(&Memory::new().with("a.9.png", png(drawn)).into(), "a.9.png");
        assert_eq!((picture(&sprite).as_str(), sprite.padding), (expected, None));
        assert!(sprite.warnings[0].contains(warning));
    }
}

#[test]
fn the_least_dense_variant_that_is_sharp_is_picked() {
    let files = ["v1.0/a.png", "v1.0/a@2x.png", "v1.0/a@3x.png", "lone.png", "dense@2x.png"];
    let vfs = Vfs::from(files.iter().fold(Memory::new(), |memory, path| memory.with(path, png("a"))));
    let density = |path, scale| load_at(&vfs, path, scale).unwrap().density;
    let scales = [0.0, f32::NAN, 1.0, 1.001, 1.25, 2.0, 2.5, 9.0];
    assert_eq!(scales.map(|scale| density("v1.0/a.png", scale)), [1.0, 1.0, 1.0, 1.0, 2.0, 2.0, 3.0, 3.0]);
    assert_eq!([density("v1.0/a@2x.png", 3.0), density("lone.png", 2.0), density("dense.png", 1.0)], [2.0, 1.0, 2.0]);
    let varies = ["v1.0/a.png", "v1.0/a@2x.png", "lone.png", "dense.png"]
        .map(|path| SpriteLoader::new().differs_between(&vfs, path, [1.0, 1.25]));
    assert_eq!(varies, [true, false, false, false]);
}

#[test]
fn a_patch_of_the_plain_file_hides_older_variants() {
    let mount = |files: &[(&str, &str)]| files.iter().fold(Memory::new(), |all, (path, art)| all.with(path, png(art)));
    let shown = |patch: &[(&str, &str)]| {
        let vfs = Vfs::from(mount(&[("a.png", "a"), ("a@2x.png", "b"), ("a@3x.png", "c")])).with(mount(patch));
        [1.0, 2.0, 3.0].map(|scale| picture(&load_at(&vfs, "a.png", scale).unwrap())).concat()
    };
    assert_eq!(shown(&[("a.png", "x")]), "xxx");
    assert_eq!(shown(&[("a.png", "x"), ("a@2x.png", "y")]), "xyy");
    assert_eq!(shown(&[("a@3x.png", "z")]), "abz");
    assert_eq!(shown(&[("other.png", "x")]), "abc");
}

#[test]
fn a_patch_of_a_plain_atlas_or_its_image_hides_older_variants() {
    let descriptor = |image: &str| format!("{image}\nsize:1,1\nicon\nbounds:0,0,1,1").into_bytes();
    let shown = |patch: Memory| {
        let plain = Memory::new().with("s.atlas", descriptor("s.png")).with("s.png", png("a"));
        let base = plain.with("s@2x.atlas", descriptor("s@2x.png")).with("s@2x.png", png("b"));
        picture(&load_at(&Vfs::from(base).with(patch), "s.atlas#icon", 2.0).unwrap())
    };
    assert_eq!(shown(Memory::new()), "b");
    assert_eq!(shown(Memory::new().with("s.png", png("x"))), "x");
    assert_eq!(shown(Memory::new().with("s.png", png("x")).with("s@2x.png", png("y"))), "y");
    assert_eq!(shown(Memory::new().with("s.atlas", descriptor("new.png")).with("new.png", png("x"))), "x");
}

#[test]
fn a_broken_variant_falls_back_with_a_warning() {
    let vfs = Memory::new().with("a.png", png("a")).with("a@2x.png", "").into();
    assert_eq!(load_at(&vfs, "a.png", 2.0).unwrap().warnings, ["`a@2x.png` is an empty file; `a.png` is used instead"]);
}

#[test]
fn another_letter_case_warns_and_a_hash_may_be_part_of_a_name() {
    let vfs = Memory::new().with("Icon.png", png("a")).with("v1.0#2.png", png("b")).into();
    assert_eq!(load(&vfs, "icon.PNG").warnings, ["`icon.PNG` is stored as `Icon.png`, in another letter case"]);
    assert_eq!(picture(&load(&vfs, "v1.0#2.png")), "b");
    assert!(fault(&vfs, "Icon.png#a").starts_with("`Icon.png` has no named regions"));
}
