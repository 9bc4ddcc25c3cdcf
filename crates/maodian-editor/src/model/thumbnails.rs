//! The cache of the components' pictures.

use rustc_hash::FxHashMap;

use super::mounts::Generated;
use super::preview::Preview;

/// Where the chrome finds the pictures.
pub(crate) const IN_CHROME: &str = "thumbnails/";

#[derive(Default)]
pub(crate) struct Thumbnails {
    pub(crate) files: Generated,
    pub(crate) preview: Option<Preview>,
    /// By component: the version that was drawn, and the picture's name if the component shows anything.
    pub(crate) drawn: FxHashMap<String, (u64, Option<String>)>,
    /// How often files other than the open documents have changed. Any of them may be an image that is shown.
    pub(crate) generation: u64,
    pub(crate) last_number: u64,
}
