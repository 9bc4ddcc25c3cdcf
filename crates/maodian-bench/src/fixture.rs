//! What every case starts from: a 1920×1080 screen, one font and one atlas.

use maodian_core::text::FontData;
use maodian_core::{Result, Ui, WidgetId};
use maodian_vfs::Memory;

use crate::texts::Texts;

const ATLAS_SIDE: u32 = 256;

pub(crate) struct Fixture {
    pub font: FontData,
    pub texts: Texts,
    /// How many times the usual number of widgets the bag has.
    pub growth: usize,
}

/// The game's changes for one frame, given its number.
type Change = dyn FnMut(&mut Ui, usize) -> Result;

/// A UI, and the game's changes for each frame.
pub(crate) struct Case {
    pub ui: Ui,
    pub change: Box<Change>,
}

impl Case {
    pub(crate) fn new(ui: Ui, change: impl FnMut(&mut Ui, usize) -> Result + 'static) -> Result<Self> {
        let mut case = Self { ui, change: Box::new(change) };
        case.ui.update(0.0);
        Ok(case)
    }

    #[inline]
    pub(crate) fn frame(&mut self, number: usize) -> Result {
        (self.change)(&mut self.ui, number)?;
        std::hint::black_box(self.ui.update(1.0 / 60.0));
        Ok(())
    }
}

impl Fixture {
    pub(crate) fn ui(&self) -> Result<Ui> {
        let mut ui = Ui::new();
        maodian_widgets::register_all(&mut ui)?;
        ui.resize(1920, 1080);
        ui.limits_mut().file_bytes *= self.growth;
        ui.add_font(self.font.clone())?;
        ui.files_mut().mount(Memory::new().with("sheet.png", atlas_image()).with("sheet.xml", regions()));
        Ok(ui)
    }

    pub(crate) fn open(&self, xml: &str) -> Result<(Ui, WidgetId)> {
        let mut ui = self.ui()?;
        let first = ui.open_text("main.xml", xml)?;
        Ok((ui, first))
    }
}

/// The colour of an icon's middle.
pub(crate) fn icon_color(index: usize) -> [u8; 4] {
    [64 + (index % 8) as u8 * 24, 64 + (index % 32 / 8) as u8 * 48, 200, 255]
}

pub(crate) const FRAME_COLOR: [u8; 4] = [150, 110, 60, 255];
pub(crate) const PLATE_COLOR: [u8; 4] = [20, 20, 40, 255];
pub(crate) const BAR_COLOR: [u8; 4] = [220, 40, 40, 255];

fn atlas_image() -> Vec<u8> {
    let pixel = |x: u32, y: u32| match (x, y) {
        (_, 64..192) => icon_color((x / 32 + (y - 64) / 32 * 8) as usize),
        (2..38, 2..38) => [60, 44, 24, 255],
        (0..40, _) => FRAME_COLOR,
        (40..128, _) => PLATE_COLOR,
        _ => BAR_COLOR,
    };
    let pixels: Vec<u8> = (0..ATLAS_SIDE * ATLAS_SIDE).flat_map(|at| pixel(at % ATLAS_SIDE, at / ATLAS_SIDE)).collect();
    maodian_sprites::encode_png(ATLAS_SIDE, ATLAS_SIDE, &pixels)
}

fn regions() -> String {
    let fixed = [("nine", [0, 0, 40, 40]), ("plate", [64, 0, 32, 32]), ("bar", [128, 0, 32, 8])]
        .map(|(name, at)| (name.to_owned(), at));
    let icons = (0..32).map(|index| (format!("icon{index}"), [index % 8 * 32, 64 + index / 8 * 32, 32, 32]));
    let region = |(name, [x, y, width, height]): (String, [u32; 4])| {
        format!(r#"<SubTexture name="{name}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
    };
    format!(
        r#"<TextureAtlas imagePath="sheet.png">{}</TextureAtlas>"#,
        fixed.into_iter().chain(icons).map(region).collect::<String>()
    )
}

/// Rises from 0 to 200 and falls back.
pub(crate) fn triangle(frame: usize) -> usize {
    200 - (frame % 400).abs_diff(200)
}
