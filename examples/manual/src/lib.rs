//! Makes doc tests of the Rust examples in the manual. Add a page here when it gets its first one.

#![cfg(doctest)]

#[doc = include_str!("../../../docs/backends.md")]
mod backends {}

#[doc = include_str!("../../../docs/embedding.md")]
mod embedding {}

#[doc = include_str!("../../../docs/files.md")]
mod files {}

#[doc = include_str!("../../../docs/input.md")]
mod input {}

#[doc = include_str!("../../../docs/invalidation.md")]
mod invalidation {}

#[doc = include_str!("../../../docs/loading.md")]
mod loading {}

#[doc = include_str!("../../../docs/memory.md")]
mod memory {}

#[doc = include_str!("../../../docs/textures.md")]
mod textures {}

#[doc = include_str!("../../../docs/tools.md")]
mod tools {}

#[doc = include_str!("../../../docs/windows.md")]
mod windows {}

#[doc = include_str!("../../../docs/writing-widgets.md")]
mod writing_widgets {}
