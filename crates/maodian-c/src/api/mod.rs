//! The functions of a UI, by topic.

// The header follows this order.
mod ui;

mod animation;
mod data;
mod devices;
mod events;
mod files;
mod input;
mod loading;
mod memory;
mod output;
mod profiling;
mod properties;
mod screen;
mod scripts;
mod textures;
mod tools;
mod tree;
mod windows;

pub use self::animation::*;
pub use self::data::*;
pub use self::devices::*;
pub use self::events::*;
pub use self::files::*;
pub use self::input::*;
pub use self::loading::*;
pub use self::memory::*;
pub use self::output::*;
pub use self::profiling::*;
pub use self::properties::*;
pub use self::screen::*;
pub use self::scripts::*;
pub use self::textures::*;
pub use self::tools::*;
pub use self::tree::*;
pub use self::ui::*;
pub use self::windows::*;
