//! KTX2 and DDS files.

use maodian_draw::BlockFormat;
use maodian_sprites::{ImageLimits, Sprite, SpriteLoader, decode_image};
use maodian_vfs::{Memory, Vfs};

use crate::{fault, load};

/// A BC3 block of red at half its alpha.
const RED_BLOCK: [u8; 16] = [128, 128, 0, 0, 0, 0, 0, 0, 0, 0xf8, 0, 0xf8, 0, 0, 0, 0];
const BC3: u32 = 137;
const ASTC_6X6: u32 = 165;

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// `format` is the pixel format from its flags on.
fn dds_with(format: [u32; 7], [width, height]: [u32; 2], levels: u32, data: &[u8]) -> Vec<u8> {
    let start = words(&[124, 0x2_1007, height, width, 0, 0, levels]);
    [b"DDS ", &start[..], &[0; 44], &words(&[32]), &words(&format), &words(&[0x1000, 0, 0, 0, 0]), data].concat()
}

fn dds(code: [u8; 4], size: [u32; 2], levels: u32, data: &[u8]) -> Vec<u8> {
    dds_with([4, u32::from_le_bytes(code), 0, 0, 0, 0, 0], size, levels, data)
}

fn ktx(format: u32, [width, height]: [u32; 2], supercompression: u32, data: &[u8]) -> Vec<u8> {
    let length = data.len() as u32;
    let header = words(&[format, 1, width, height, 0, 0, 1, 1, supercompression, 104, 4, 0, 0, 0, 0, 0, 0]);
    [b"\xabKTX 20\xbb\r\n\x1a\n", &header[..], &words(&[108, 0, length, 0, length, 0, 4]), data].concat()
}

fn files(bytes: &[u8]) -> Vfs {
    Memory::new().with("a.tex", bytes).into()
}

fn sprite(bytes: &[u8]) -> Sprite {
    load(&files(bytes), "a.tex")
}

#[test]
fn blocks_are_decoded_and_kept_with_their_mipmaps() {
    let file = dds(*b"DXT5", [16, 8], 5, &RED_BLOCK.repeat(8 + 2 + 1 + 1 + 1));
    let red = sprite(&file);
    assert_eq!(*red.pixels, [128, 0, 0, 128].repeat(16 * 8));
    let levels: Vec<_> = red.compressed.iter().map(|level| (level.format(), level.size())).collect();
    assert_eq!(levels, [(BlockFormat::Bc3, [16, 8]), (BlockFormat::Bc3, [8, 4])]);
    let stated = SpriteLoader::new().natural_size(&files(&file), "a.tex", 1.0, &ImageLimits::default());
    assert_eq!(stated, Some(red.size()));
}

#[test]
fn each_family_of_formats_gives_its_colour() {
    let astc = [0xfc, 0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0, 0, 255, 255, 0, 0, 255, 255];
    let zstd = [&[0x28, 0xb5, 0x2f, 0xfd, 0x20, 16, 16 << 3 | 1, 0, 0], &RED_BLOCK[..]].concat();
    let bc3_in_dx10 = [&words(&[78, 3, 0, 1, 0])[..], &RED_BLOCK].concat();
    for (file, expected) in [
        (ktx(ASTC_6X6, [5, 5], 0, &astc), [0, 255, 0, 255]),
        (ktx(147, [4, 4], 0, &[0xf8, 0, 0, 2, 0, 0, 0, 0]), [255, 2, 2, 255]),
        (ktx(BC3, [4, 4], 2, &zstd), [128, 0, 0, 128]),
        (ktx(44, [1, 1], 0, &[1, 2, 3, 255]), [3, 2, 1, 255]),
        (ktx(131, [4, 4], 0, &[0, 0, 0, 0, 255, 255, 255, 255]), [0, 0, 0, 255]),
        (dds(*b"DXT1", [4, 4], 1, &[0, 0, 0, 0, 255, 255, 255, 255]), [0; 4]),
        (dds(*b"DXT4", [4, 4], 1, &RED_BLOCK), [255, 0, 0, 128]),
        (dds(*b"DX10", [4, 4], 1, &bc3_in_dx10), [128, 0, 0, 128]),
        (dds_with([0x40, 0, 16, 0xf800, 0x7e0, 0x1f, 0], [1, 1], 1, &[0x1f, 0]), [0, 0, 255, 255]),
    ] {
        let found = sprite(&file);
        assert_eq!(*found.pixels, expected.repeat((found.width * found.height) as usize));
    }
}

#[test]
fn an_astc_block_of_three_partitions_has_the_colour_that_mesa_gives_it() {
    let block = 0x936f_5c6c_3cb9_40f2_7ad9_742d_36c9_1232_u128.to_le_bytes();
    let found = sprite(&ktx(157, [4, 4], 0, &block));
    assert!(found.pixels[0].abs_diff(143) <= 1 && found.pixels[3] == 255, "{:?}", &found.pixels[..4]);
}

#[test]
fn a_bad_file_is_refused_by_name() {
    for (file, cause) in [
        (dds(*b"DXT5", [8, 8], 1, &RED_BLOCK), "truncated"),
        (dds(*b"DXT5", [u32::MAX; 2], 1, &RED_BLOCK), "side limit"),
        (dds(*b"UYVY", [4, 4], 1, &RED_BLOCK), "the format UYVY"),
        (b"DDS ".to_vec(), "truncated"),
        (ktx(BC3, [8, 8], 0, &RED_BLOCK), "16 bytes, not 64"),
        (ktx(0, [4, 4], 1, &RED_BLOCK), "Basis Universal"),
        (ktx(143, [4, 4], 0, &RED_BLOCK), "BC6H"),
        (ktx(ASTC_6X6, [6, 6], 0, &[0; 16]), "ASTC block"),
        (b"\xabKTX 11\xbb".to_vec(), "KTX 1"),
    ] {
        let message = fault(&files(&file), "a.tex");
        assert!(message.contains("`a.tex`") && message.contains(cause), "{message}");
    }
}

#[test]
fn random_blocks_and_damaged_headers_are_decoded_or_refused() {
    let mut state = 1_u64;
    let mut random = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 40) as u8
    };
    let limits = ImageLimits { max_side: 64, ..ImageLimits::default() };
    let mut decoded = 0;
    for format in (131..=184).cycle().take(20_000) {
        let length = if matches!(format, 131..=134 | 139 | 147..=150) { 8 } else { 16 };
        let block: Vec<u8> = (0..length).map(|_| random()).collect();
        let mut damaged = [ktx(format, [4, 4], 0, &block), dds(*b"DXT5", [4, 4], 1, &block)];
        decoded += usize::from(decode_image(&damaged[0], "a", &limits).is_ok());
        for file in &mut damaged {
            let at = usize::from(random()) % file.len();
            file[at] = random();
            assert!(decode_image(file, "a", &limits).err().is_none_or(|error| error.to_string().contains("`a`")));
        }
    }
    assert!(decoded > 6000, "{decoded}");
}
