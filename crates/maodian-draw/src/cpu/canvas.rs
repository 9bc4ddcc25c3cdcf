use std::fmt;

use crate::DeviceError;

/// A picture in memory.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Canvas {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Premultiplied RGBA, top row first, with no padding.
    pub pixels: Vec<u8>,
}

impl Canvas {
    /// A transparent picture.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, pixels: vec![0; width as usize * height as usize * 4] }
    }

    /// A picture whose pixel at `x, y` is `pixel(x, y)`.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self { width, height, pixels: places.flat_map(|(x, y)| pixel(x, y)).collect() }
    }

    /// A picture from its rows, top first. A row's padding is dropped, and what is missing is transparent.
    pub fn from_rows<'a>([width, height]: [u32; 2], rows: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut canvas = Self::new(width, height);
        for (ours, theirs) in canvas.pixels.chunks_exact_mut(width.max(1) as usize * 4).zip(rows) {
            let length = ours.len().min(theirs.len());
            ours[..length].copy_from_slice(&theirs[..length]);
        }
        canvas
    }

    /// One premultiplied pixel; transparent outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        if x >= self.width || y >= self.height {
            return [0; 4];
        }
        self.pixels.as_chunks().0.get(y as usize * self.width as usize + x as usize).copied().unwrap_or_default()
    }

    /// The pixels with straight alpha, as image files store them. Added light becomes opacity, so that it shows.
    pub fn to_straight_alpha(&self) -> Vec<u8> {
        let mut pixels = self.pixels.clone();
        for pixel in pixels.as_chunks_mut::<4>().0 {
            let alpha = pixel.iter().fold(0, |most, &channel| channel.max(most));
            if alpha != 0 && alpha != 255 {
                *pixel =
                    pixel.map(|channel| ((u32::from(channel) * 255 + u32::from(alpha) / 2) / u32::from(alpha)) as u8);
            }
            pixel[3] = alpha;
        }
        pixels
    }

    /// Fails unless the picture has an area, and exactly the bytes that its size needs.
    pub fn check_whole(&self) -> Result<(), DeviceError> {
        if self.is_whole() {
            return Ok(());
        }
        let action = format!("use a {} × {} picture", self.width, self.height);
        Err(DeviceError::new(action, format!("it has {} bytes", self.pixels.len())))
    }

    pub(crate) fn is_whole(&self) -> bool {
        let needed = u128::from(self.width) * u128::from(self.height) * 4;
        needed > 0 && self.pixels.len() as u128 == needed
    }
}

/// Leaves out the pixels, which would make a failed assertion unreadable.
impl fmt::Debug for Canvas {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Canvas({} × {})", self.width, self.height)
    }
}
