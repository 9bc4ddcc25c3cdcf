//! Files that real tools wrote, from the folder that `MAODIAN_SHARED` names.

use std::path::Path;

use maodian_sprites::{ImageLimits, SpriteLoader, encode_png};
use maodian_vfs::{Folder, Memory, Vfs, extension};

use crate::load;
use crate::packs::{open, pack};

fn data(folder: &str) -> Vfs {
    let shared = std::env::var_os("MAODIAN_SHARED").expect("MAODIAN_SHARED is set");
    Folder::new(Path::new(&shared).join("data").join(folder)).into()
}

/// Some descriptors come without their image.
fn with_blank(vfs: Vfs, path: &str, width: u32, height: u32) -> Vfs {
    vfs.with(Memory::new().with(path, encode_png(width, height, &vec![255; (width * height * 4) as usize])))
}

#[test]
#[ignore = "needs the sample data in MAODIAN_SHARED"]
fn sparrow_regions_match_the_loose_images() {
    let (vfs, mut loader) = (data(""), SpriteLoader::new());
    let sheet = "formats/sparrow-xml/uipack_rpg_sheet.xml";
    let names = loader.regions(&vfs, sheet).unwrap();
    assert_eq!(names.len(), 87);
    for name in names {
        let region = loader.load(&vfs, &format!("{sheet}#{name}"), 1.0, &ImageLimits::default()).unwrap();
        let loose = load(&vfs, &format!("art/kenney/rpg/{name}"));
        let difference = region.pixels.iter().zip(&*loose.pixels).map(|(a, b)| a.abs_diff(*b)).max();
        assert_eq!(region.size(), loose.size(), "{name}");
        // The artist's sheet and loose files themselves differ by this much.
        assert!(difference <= Some(3), "{name}");
    }
}

#[test]
#[ignore = "needs the sample data in MAODIAN_SHARED"]
fn nine_patches_agree_with_what_libgdx_made_of_them() {
    let mut compared = 0;
    for scale in ["x1", "x2"] {
        let vfs = with_blank(data("formats"), &format!("libgdx-atlas/{scale}/uiskin.png"), 1024, 512);
        let mut loader = SpriteLoader::new();
        for path in vfs.list(&format!("nine-patch/{scale}")) {
            let name = path.rsplit('/').next().unwrap().trim_end_matches(".9.png");
            let region = format!("libgdx-atlas/{scale}/uiskin.atlas#{name}");
            let (ours, theirs) = (load(&vfs, &path), loader.load(&vfs, &region, 1.0, &ImageLimits::default()).unwrap());
            assert_eq!(
                (ours.size(), ours.slice, ours.padding),
                (theirs.size(), theirs.slice, theirs.padding),
                "{path}"
            );
            assert!(ours.warnings.is_empty(), "{ours:?}");
            compared += 1;
        }
    }
    assert_eq!(compared, 14);
}

#[test]
#[ignore = "needs the sample data in MAODIAN_SHARED"]
fn texture_packers_rotated_and_trimmed_frames_fit_their_sheet() {
    let vfs = with_blank(data("formats/texturepacker-json"), "building1@2x.png", 249, 231);
    for (name, area) in [("star1", 54 * 55), ("star2", 50 * 57), ("star3", 56 * 55), ("star4", 56 * 50)] {
        let star = load(&vfs, &format!("building1.json#{name}"));
        let covered = star.pixels.chunks(4).filter(|pixel| pixel[3] > 0).count();
        assert_eq!((star.width, star.height, star.density, covered), (64, 64, 2.0, area));
    }
}

#[test]
#[ignore = "needs the sample data in MAODIAN_SHARED"]
fn real_art_loads_the_same_from_a_pack() {
    let folder = data("");
    let (packed, mut loader) = (Vfs::from(open(pack(&folder).0)), SpriteLoader::new());
    let mut images = folder.walk().unwrap();
    images.retain(|path| matches!(extension(path).as_str(), "png" | "tga"));
    assert!(images.len() > 200);
    for path in images {
        assert_eq!(loader.load(&packed, &path, 1.0, &ImageLimits::default()), Ok(load(&folder, &path)), "{path}");
    }
}
