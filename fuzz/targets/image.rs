//! Image files in every format.
#![no_main]

use maodian_sprites::{ImageLimits, decode_image};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let limits = ImageLimits { max_side: 256, max_bytes: 1 << 20 };
    match decode_image(bytes, "a.tga", &limits) {
        Ok(sprite) => {
            assert_eq!(sprite.pixels.len(), sprite.width as usize * sprite.height as usize * 4);
            assert!(sprite.compressed.iter().all(|level| level.size()[0] <= sprite.width));
        }
        Err(error) => assert!(error.to_string().contains("a.tga")),
    }
});
