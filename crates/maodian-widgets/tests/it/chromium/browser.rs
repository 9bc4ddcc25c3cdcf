//! Has Chromium draw all the scenes, as one screenshot of one page.

use std::fs;
use std::path::Path;
use std::process::Command;

use maodian_sprites::{ImageLimits, decode_image};
use maodian_testing::Canvas;

use super::scene::Scene;
use super::{BACKGROUND, SCALES, SIZE};

const COLUMNS: u32 = 8;
/// Each scene has a cell of the page, with its scales side by side.
const CELL: [u32; 2] = [SIZE[0] * (SCALES[0] + SCALES[1]), SIZE[1] * SCALES[1]];

/// Where a scene is on the page at a scale.
fn corner(index: usize, scale: u32) -> [u32; 2] {
    let (column, row) = (index as u32 % COLUMNS, index as u32 / COLUMNS);
    [column * CELL[0] + if scale == SCALES[0] { 0 } else { SIZE[0] * SCALES[0] }, row * CELL[1]]
}

fn page(scenes: &[Scene]) -> String {
    let [width, height] = SIZE;
    let mut page = format!(
        "<!doctype html><meta charset=utf-8><style>
        @font-face {{ font-family: scene; src: url(font.ttf) }}
        body {{ margin: 0 }}
        section, main, div, img, main > svg {{ position: absolute; box-sizing: border-box }}
        main {{ width: {width}px; height: {height}px; background: {BACKGROUND}; font-family: scene }}
        main {{ overflow: hidden; isolation: isolate }}
        .box {{ left: 20px; top: 20px; width: 160px; height: 110px }}
        </style>\n"
    );
    for (index, Scene { html, .. }) in scenes.iter().enumerate() {
        for scale in SCALES {
            let [x, y] = corner(index, scale);
            page += &format!(
                "<section style='left: {x}px; top: {y}px'><main style='zoom: {scale}'>{html}</main></section>\n"
            );
        }
    }
    page
}

/// Each scene at each scale. `folder` is emptied, and gets the page and its files.
pub(super) fn render(scenes: &[Scene], files: &[(String, Vec<u8>)], folder: &Path) -> Vec<[Canvas; 2]> {
    if folder.exists() {
        fs::remove_dir_all(folder).unwrap();
    }
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("page.html"), page(scenes)).unwrap();
    for (name, bytes) in files {
        fs::write(folder.join(name), bytes).unwrap();
    }
    // The window is higher than the page, since its frame may take some of that height.
    let height = (scenes.len() as u32).div_ceil(COLUMNS) * CELL[1] + 300;
    let browser = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()))
        .args(["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--hide-scrollbars"])
        .args(["--allow-file-access-from-files", "--force-color-profile=srgb", "--force-device-scale-factor=1"])
        .args(["--disable-lcd-text", "--font-render-hinting=none"])
        .arg(format!("--window-size={},{height}", COLUMNS * CELL[0]))
        .arg(format!("--user-data-dir={}", folder.join("profile").display()))
        .arg(format!("--screenshot={}", folder.join("page.png").display()))
        .arg(folder.join("page.html"))
        .output()
        .expect("Chromium is installed");
    let png =
        fs::read(folder.join("page.png")).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&browser.stderr)));
    let shot = decode_image(&png, "page.png", &ImageLimits::default()).unwrap();
    let cut = |index: usize, scale: u32| {
        let [left, top] = corner(index, scale).map(|at| at as usize);
        let [width, height] = SIZE.map(|side| side * scale);
        let rows = shot.pixels.chunks(shot.width as usize * 4).skip(top).take(height as usize);
        Canvas::from_rows([width, height], rows.map(|row| &row[left * 4..][..width as usize * 4]))
    };
    (0..scenes.len()).map(|index| SCALES.map(|scale| cut(index, scale))).collect()
}
