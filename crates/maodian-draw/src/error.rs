use std::fmt;

/// Why a back end could not set up its device or draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceError(String);

impl DeviceError {
    /// An error that reads "could not `action`: `cause`".
    pub fn new(action: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self(format!("could not {action}: {cause}"))
    }

    /// Fails unless both sides of `size` are at most `limit`, the device's largest texture.
    pub fn check_texture_size([width, height]: [u32; 2], limit: u32) -> Result<(), Self> {
        if width.max(height) <= limit {
            return Ok(());
        }
        Err(Self::new(format!("make a {width} × {height} texture"), format!("the device's limit is {limit} a side")))
    }
}

impl fmt::Display for DeviceError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for DeviceError {}
