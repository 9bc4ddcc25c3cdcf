//! Compares scenes with Chromium's rendering of the same CSS or SVG, at the scales 1 and 2.
//!
//! To add a scene, append it to a file in `scenes`; [`scene`] describes the format. [`Difference`] states the tolerance.
//! `MAODIAN_SCENES=text` compares only the scenes whose names contain that. `target/tmp/chromium/compared.png` then
//! shows each scene as it is drawn here, as Chromium draws it, and their difference.

mod browser;
mod difference;
mod scene;

use std::fs;
use std::path::Path;

use maodian_sprites::encode_png;
use maodian_testing::{Canvas, Harness, save_png};

use self::difference::Difference;
use self::scene::Scene;

/// Every scene's size, in units.
const SIZE: [u32; 2] = [200, 150];
const SCALES: [u32; 2] = [1, 2];
const BACKGROUND: &str = "#8090a8";
const FONT: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf";

/// The files that scenes may name, in both layouts and pages.
fn files(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let png = |width: u32, height: u32, pixel: fn(u32, u32) -> [u8; 4]| {
        encode_png(width, height, &Canvas::from_fn(width, height, pixel).pixels)
    };
    let mut files = vec![
        ("photo.png".into(), png(180, 60, |x, y| [x as u8, (y * 4) as u8, 250 - (x.abs_diff(60) * 2) as u8, 255])),
        (
            "frame.png".into(),
            png(48, 48, |x, y| [(x * 5) as u8, (y * 5) as u8, ((x / 16 + y / 16) % 2 * 200) as u8, 255]),
        ),
        ("spot.png".into(), png(64, 64, |x, y| [(255.0 - (x as f32 - 31.5).hypot(y as f32 - 31.5) * 8.0) as u8; 4])),
        ("font.ttf".into(), fs::read(FONT).expect("DejaVu Sans is installed")),
    ];
    files.extend(scene::files_in(folder, "svg"));
    files
}

fn draw(scene: &Scene, scale: u32, files: &[(String, Vec<u8>)]) -> Canvas {
    let mut test = Harness::with(maodian_widgets::register_all).screen(SIZE[0] * scale, SIZE[1] * scale, scale as f32);
    for (name, bytes) in files {
        test.file(name, bytes);
    }
    let style = r#"<Style name="box" pos="20 20" size="160 110"/>"#;
    let widgets = &scene.widgets;
    test.open(&format!(r#"{style}<Panel background="{BACKGROUND}" filter="smooth" font="font.ttf">{widgets}</Panel>"#));
    test.render()
}

#[test]
#[ignore = "needs Chromium and DejaVu Sans installed"]
fn scenes_look_as_chromium_draws_them() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/chromium/scenes");
    let mut scenes = scene::read_all(&source);
    assert!(scenes.len() >= 30);
    scenes.retain(|scene| scene.name.contains(&std::env::var("MAODIAN_SCENES").unwrap_or_default()));
    assert!(!scenes.is_empty(), "MAODIAN_SCENES matches no scene");
    let files = files(&source);
    let output = Path::new(env!("CARGO_TARGET_TMPDIR")).join("chromium");
    let expected = browser::render(&scenes, &files, &output);

    let mut faults = Vec::new();
    let mut compared = Vec::new();
    for (scene, expected) in scenes.iter().zip(expected) {
        for (scale, expected) in SCALES.into_iter().zip(expected) {
            let drawn = draw(scene, scale, &files);
            let difference = Difference::between(&drawn, &expected);
            println!("{} at scale {scale}: {difference}", scene.name);
            assert!(!difference::is_flat(&expected), "Chromium draws nothing for {}", scene.name);
            let pictures = [drawn, expected, difference.picture.clone()];
            if !difference.is_tolerated(scene.most_mean) {
                faults.push(format!("{} at scale {scale}: {difference}", scene.name));
                save_png(&in_rows(&pictures, 3), output.join(format!("{}@{scale}x.png", scene.name)));
            }
            if scale == 1 {
                compared.extend(pictures);
            }
        }
    }
    save_png(&in_rows(&compared, 9), output.join("compared.png"));
    assert!(faults.is_empty(), "see the pictures in {}:\n{}", output.display(), faults.join("\n"));
}

/// Pictures of one size, `columns` to a row.
fn in_rows(pictures: &[Canvas], columns: u32) -> Canvas {
    let Canvas { width, height, .. } = pictures[0];
    Canvas::from_fn(width * columns, height * (pictures.len() as u32).div_ceil(columns), |x, y| {
        let picture = pictures.get((y / height * columns + x / width) as usize);
        picture.map_or([0; 4], |picture| picture.pixel(x % width, y % height))
    })
}
