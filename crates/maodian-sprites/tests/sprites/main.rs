//! Loading and packing sprites, through the public API.

mod animated;
mod atlases;
mod gpu_textures;
mod images;
mod packs;
mod samples;
mod svg;

use maodian_sprites::{ImageLimits, Sprite, SpriteError, SpriteLoader, encode_png};
use maodian_vfs::Vfs;

/// Rows are separated by `/`. `.` is clear, `#` is black, and a letter is a colour of its own.
fn pixels(picture: &str) -> Vec<u8> {
    let pixel = |letter| match letter {
        b'.' => [0; 4],
        b'#' => [0, 0, 0, 255],
        _ => [letter, 40, 200, 255],
    };
    picture.bytes().filter(|letter| *letter != b'/').flat_map(pixel).collect()
}

fn png(picture: &str) -> Vec<u8> {
    let (width, height) = (picture.find('/').unwrap_or(picture.len()), picture.split('/').count());
    encode_png(width as u32, height as u32, &pixels(picture))
}

fn picture(sprite: &Sprite) -> String {
    let letter = |pixel: &[u8]| match pixel {
        [.., 0] => '.',
        [0, ..] => '#',
        _ => char::from(pixel[0]),
    };
    let rows = sprite.pixels.chunks(sprite.width as usize * 4).map(|row| row.chunks(4).map(letter).collect());
    rows.collect::<Vec<String>>().join("/")
}

fn load_at(vfs: &Vfs, path: &str, scale: f32) -> Result<Sprite, SpriteError> {
    SpriteLoader::new().load(vfs, path, scale, &ImageLimits::default())
}

#[track_caller]
fn load(vfs: &Vfs, path: &str) -> Sprite {
    load_at(vfs, path, 1.0).expect("a sprite")
}

/// The error and its help, on one line.
#[track_caller]
fn fault(vfs: &Vfs, path: &str) -> String {
    let error = load_at(vfs, path, 1.0).expect_err("an error");
    format!("{error} | {}", error.help().unwrap_or_default())
}
