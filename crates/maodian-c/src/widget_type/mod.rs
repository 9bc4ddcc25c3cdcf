//! Widget types that C implements.

// The header follows this order.
mod view;

mod describe;
mod input;
mod instance;
mod paint;
mod requests;

pub use self::describe::*;
pub use self::input::*;
pub use self::instance::*;
pub use self::paint::*;
pub use self::requests::*;
pub use self::view::*;
