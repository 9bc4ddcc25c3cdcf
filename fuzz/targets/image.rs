//! Image files in every format, still and animated.
#![no_main]

use maodian_sprites::{ImageLimits, SpriteLoader};
use maodian_vfs::{Memory, Vfs};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The other formats are told by their signatures.
    let name = match bytes.first() {
        Some(b'<') => "a.svg",
        Some(0) => "a.tga",
        _ => "a.png",
    };
    let files = Vfs::from(Memory::new().with(name, bytes));
    let limits = ImageLimits { max_side: 256, max_bytes: 1 << 20 };
    let mut loader = SpriteLoader::new();
    let frames = loader.file_animation(&files, name, &limits).unwrap_or_default();
    let path = frames.last().map_or(name, |frame| &frame.path);
    _ = loader.natural_size(&files, path, 1.0, &limits);
    match loader.load(&files, path, 1.0, &limits) {
        Ok(sprite) => {
            assert_eq!(sprite.pixels.len(), sprite.width as usize * sprite.height as usize * 4);
            assert!(sprite.compressed.iter().all(|level| level.size()[0] <= sprite.width));
        }
        Err(error) => drop(error.to_string()),
    }
});
