//! Files that hold several frames.

use image::codecs::gif::GifEncoder;
use image::{Delay, Frame, RgbaImage};
use maodian_sprites::{ImageLimits, SpriteLoader};
use maodian_vfs::{Memory, Vfs};

use crate::{load, packs, picture, pixels};

/// Frames of one row each, with their milliseconds.
const FRAMES: [(&str, u16); 3] = [("ab", 50), ("cd", 0), ("ef", 300)];

fn gif() -> Vec<u8> {
    let frame = |(row, milliseconds): (&str, u16)| {
        let image = RgbaImage::from_raw(2, 1, pixels(row)).expect("two pixels");
        Frame::from_parts(image, 0, 0, Delay::from_numer_denom_ms(milliseconds.into(), 1))
    };
    let mut file = Vec::new();
    GifEncoder::new(&mut file).encode_frames(FRAMES.map(frame)).expect("a GIF");
    file
}

fn apng() -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(3, 0)?;
    let mut writer = encoder.write_header()?;
    for (row, milliseconds) in FRAMES {
        writer.set_frame_delay(milliseconds, 1000)?;
        writer.write_image_data(&pixels(row))?;
    }
    writer.finish()?;
    Ok(file)
}

fn project() -> Vfs {
    Memory::new().with("a.gif", gif()).with("a.png", apng().expect("an APNG")).with("b.png", crate::png("ab")).into()
}

#[test]
fn frames_keep_their_pixels_and_durations_in_a_project_and_in_its_pack() {
    let limits = ImageLimits::default();
    for vfs in [project(), packs::open(packs::pack(&project()).0).into()] {
        for file in ["a.gif", "a.png"] {
            let mut loader = SpriteLoader::new();
            let frames = loader.file_animation(&vfs, file, &limits).unwrap();
            assert_eq!(frames.iter().map(|frame| frame.seconds).collect::<Vec<_>>(), [0.05, 0.1, 0.3]);
            let shown = frames.iter().map(|frame| picture(&loader.load(&vfs, &frame.path, 1.0, &limits).unwrap()));
            assert_eq!(shown.collect::<Vec<_>>(), ["ab", "cd", "ef"]);
            assert_eq!(loader.files_decoded(), 1);
            assert_eq!(picture(&load(&vfs, file)), "ab", "as an image, it is its first frame");
        }
        assert_eq!(SpriteLoader::new().file_animation(&vfs, "b.png", &limits), Ok(Vec::new()));
    }
}

#[test]
fn an_animation_past_the_limit_is_refused_by_name() {
    let limits = ImageLimits { max_bytes: 20, ..ImageLimits::default() };
    let error = SpriteLoader::new().file_animation(&project(), "a.gif", &limits).unwrap_err();
    assert!(error.to_string().contains("`a.gif` is past the animation limit"), "{error}");
}

#[test]
fn a_damaged_animation_never_panics() {
    let limits = ImageLimits { max_side: 64, max_bytes: 1 << 16 };
    let mut refused = 0;
    for whole in [gif(), apng().unwrap()] {
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 0x55;
            for bytes in [flipped, whole[..at].to_vec()] {
                let vfs = Memory::new().with("a.gif", bytes).into();
                refused += usize::from(SpriteLoader::new().load(&vfs, "a.gif#2", 1.0, &limits).is_err());
            }
        }
    }
    assert!(refused > 100);
}
