//! Sprite sheets' descriptors in every format.
#![no_main]

use std::sync::LazyLock;

use maodian_sprites::{ImageLimits, SpriteLoader};
use maodian_vfs::{Memory, Vfs};

static PNG: LazyLock<Vec<u8>> = LazyLock::new(maodian_fuzz::png);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = Vfs::from(Memory::new().with("a.png", &*PNG).with("a.txt", bytes));
    let (mut loader, mut limits) = (SpriteLoader::new(), ImageLimits::default());
    limits.max_side = 512;
    for name in loader.regions(&files, "a.txt").unwrap_or_default().iter().take(8) {
        match loader.load(&files, &format!("a.txt#{name}"), 1.0, &limits) {
            Ok(sprite) => assert_eq!(sprite.pixels.len(), sprite.width as usize * sprite.height as usize * 4),
            Err(error) => drop(error.to_string()),
        }
    }
});
