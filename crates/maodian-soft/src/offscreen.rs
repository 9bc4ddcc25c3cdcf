use maodian_draw::{DeviceError, Frame};

use crate::{Canvas, SoftRenderer};

/// A back end that owns its device and reads its picture back, as screenshots and the conformance suite need.
pub trait Offscreen {
    /// Draws `frame` over transparent black, keeping textures and buffers for the next call.
    fn capture(&mut self, frame: &Frame) -> Result<Canvas, DeviceError>;

    /// Makes a texture of `image`, as a game would, and gives it to the back end as host texture `id`.
    fn upload_host_texture(&mut self, id: u64, image: &Canvas) -> Result<(), DeviceError>;

    /// Loses all that the device holds, host textures included, and recovers as a game would.
    fn lose_device(&mut self) -> Result<(), DeviceError>;
}

impl Offscreen for SoftRenderer {
    fn capture(&mut self, frame: &Frame) -> Result<Canvas, DeviceError> {
        DeviceError::check_texture_size(frame.size(), Self::MAX_SIDE)?;
        Ok(self.render(frame))
    }

    fn upload_host_texture(&mut self, id: u64, image: &Canvas) -> Result<(), DeviceError> {
        image.check_whole()?;
        self.set_host_texture(id, image.clone());
        Ok(())
    }

    fn lose_device(&mut self) -> Result<(), DeviceError> {
        *self = Self::new();
        Ok(())
    }
}
