//! How much a file or script may ask for.

use std::time::Duration;

use maodian_sprites::ImageLimits;

const MIB: usize = 1 << 20;

/// Past a limit the answer is a quick error that names it. Change them through [`Ui::limits_mut`](crate::Ui::limits_mut).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The size of a layout, script or descriptor file.
    pub file_bytes: usize,
    /// How deeply widgets, components and imports nest.
    pub nesting: usize,
    /// How many widgets are alive at once.
    pub widgets: usize,
    /// How many elements one load expands to.
    pub load_elements: usize,
    /// How much text one load expands to.
    pub load_text_bytes: usize,
    /// The size of one image.
    pub image: ImageLimits,
    /// The decoded size of all live images.
    pub image_bytes: usize,
    /// The size of the atlas pages, beyond which unused glyphs and images are evicted.
    pub atlas_bytes: usize,
    /// The width and height of an atlas page. The first starts at 512, and grows to this as it fills.
    pub atlas_page: u32,
    /// The longest side of a texture that up to four pages share, to save draw calls. Lower it to `atlas_page` for a
    /// device that takes no more.
    pub atlas_texture: u32,
    /// The size of the pictures that masks, effects, backdrops and tilts are drawn into. Past it, a widget is drawn
    /// without them.
    pub group_bytes: usize,
    /// The memory of all data: `ui.data`, the values of properties and parameters, and waiting messages and events.
    /// Scripts may hold as much again in tables that have left `ui.data`.
    pub data_bytes: usize,
    /// How many timers and tweens are pending at once.
    pub timers: usize,
    /// The memory of all scripts.
    pub script_bytes: usize,
    /// How long one call into a script may work. Time that the thread waits, or spends in the game's functions, is left out.
    pub script_time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            file_bytes: 16 * MIB,
            nesting: 256,
            widgets: 1_000_000,
            load_elements: 1_000_000,
            load_text_bytes: 64 * MIB,
            image: ImageLimits::default(),
            image_bytes: 1024 * MIB,
            atlas_bytes: 64 * MIB,
            atlas_page: 2048,
            atlas_texture: 4096,
            group_bytes: 256 * MIB,
            data_bytes: 512 * MIB,
            timers: 100_000,
            script_bytes: 256 * MIB,
            script_time: Duration::from_secs(2),
        }
    }
}
