use crate::SpriteError;

const MIB: u64 = 1 << 20;

/// How large an image may be. One past a limit is refused from its header, before it is decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageLimits {
    /// The longest side, in pixels: 16,384 by default.
    pub max_side: u32,
    /// The most bytes once decoded: 256 MiB by default.
    pub max_bytes: u64,
}

impl Default for ImageLimits {
    fn default() -> Self {
        Self { max_side: 16_384, max_bytes: 256 * MIB }
    }
}

impl ImageLimits {
    /// The most that an image's file, or its decoder, may take: the pixels, and room for headers and profiles.
    pub(crate) fn working_bytes(&self) -> u64 {
        self.max_bytes.saturating_add(16 * MIB)
    }

    pub(crate) fn check(&self, name: &str, [width, height]: [u32; 2], pixel_bytes: u8) -> Result<(), SpriteError> {
        let bytes = u128::from(width) * u128::from(height) * u128::from(pixel_bytes);
        let max_bytes = self.max_bytes.min(isize::MAX as u64);
        let fault = if bytes == 0 {
            "so it is empty".into()
        } else if width.max(height) > self.max_side {
            format!("past the image side limit of {} pixels", self.max_side)
        } else if bytes <= max_bytes.into() {
            return Ok(());
        } else if max_bytes.is_multiple_of(MIB) {
            format!("past the decoded image limit of {} MiB", max_bytes / MIB)
        } else {
            format!("past the decoded image limit of {max_bytes} bytes")
        };
        Err(SpriteError::new(format!("`{name}` is {width}×{height} pixels, {fault}")))
    }
}
