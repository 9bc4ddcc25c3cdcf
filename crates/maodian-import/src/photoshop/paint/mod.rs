//! Makes the pixels of layers, and combines them as Photoshop does.

pub(crate) mod blend;
pub(crate) mod fill;
pub(crate) mod gradient;
pub(crate) mod mask;
pub(crate) mod outline;
pub(crate) mod picture;
