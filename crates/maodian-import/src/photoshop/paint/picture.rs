use super::blend::Blend;
use crate::Result;
use crate::photoshop::area::Area;
use crate::photoshop::budget::Budget;
use crate::photoshop::file::channels::to_byte;

/// Pixels at a place in the document, as RGBA that is not premultiplied.
#[derive(Clone, Default)]
pub(crate) struct Picture {
    pub area: Area,
    pub pixels: Vec<[u8; 4]>,
}

pub(crate) fn multiply(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

fn split([red, green, blue, alpha]: [u8; 4]) -> ([f32; 3], f32) {
    ([red, green, blue].map(|part| f32::from(part) / 255.0), f32::from(alpha) / 255.0)
}

fn join(color: [f32; 3], alpha: f32) -> [u8; 4] {
    [color[0], color[1], color[2], alpha].map(to_byte)
}

fn mix(from: [f32; 3], to: [f32; 3], share: f32) -> [f32; 3] {
    [0, 1, 2].map(|part| from[part] + (to[part] - from[part]) * share)
}

impl Picture {
    pub(crate) fn clear(area: Area, budget: &Budget) -> Result<Self> {
        Ok(Self { area, pixels: vec![[0; 4]; budget.spend(area)?] })
    }

    pub(crate) fn from_fn(area: Area, budget: &Budget, color: impl Fn(i32, i32) -> [u8; 4]) -> Result<Self> {
        let mut pixels = Vec::with_capacity(budget.spend(area)?);
        pixels.extend(area.points().map(|(x, y)| color(x, y)));
        Ok(Self { area, pixels })
    }

    /// A pixel, which is transparent outside the area.
    pub(crate) fn at(&self, x: i32, y: i32) -> [u8; 4] {
        self.area.index(x, y).map_or([0; 4], |index| self.pixels[index])
    }

    pub(crate) fn set_channel(&mut self, channel: usize, samples: &[u8]) {
        for (pixel, sample) in self.pixels.iter_mut().zip(samples) {
            pixel[channel] = *sample;
        }
    }

    pub(crate) fn multiply_alpha(&mut self, factor: impl Fn(i32, i32) -> u8) {
        for (pixel, (x, y)) in self.pixels.iter_mut().zip(self.area.points()) {
            pixel[3] = multiply(pixel[3], factor(x, y));
        }
    }

    pub(crate) fn is_opaque(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel[3] == 255)
    }

    /// Without its transparent margins.
    pub(crate) fn trimmed(self) -> Self {
        let mut used = Area::default();
        let is_drawn = |pixel: &[u8; 4]| pixel[3] > 0;
        for (row, y) in self.pixels.chunks(self.area.width().max(1)).zip(self.area.top..) {
            if let (Some(first), Some(last)) = (row.iter().position(is_drawn), row.iter().rposition(is_drawn)) {
                used = used.union(Area::new(self.area.left + first as i32, y, self.area.left + last as i32 + 1, y + 1));
            }
        }
        if used == self.area {
            return self;
        }
        Self { area: used, pixels: used.points().map(|(x, y)| self.at(x, y)).collect() }
    }

    /// Draws another picture over this one.
    pub(crate) fn draw(&mut self, source: &Self, blend: Blend, opacity: f32) {
        self.combine(source, |under, over| {
            let ((behind, behind_alpha), (color, alpha)) = (split(under), split(over));
            let alpha = alpha * opacity;
            let total = alpha + behind_alpha * (1.0 - alpha);
            if alpha == 0.0 {
                return under;
            }
            join(mix(behind, mix(color, blend.apply(behind, color), behind_alpha), alpha / total), total)
        });
    }

    /// Draws another picture over this one, but leaves this one's alpha as it is.
    pub(crate) fn draw_inside(&mut self, source: &Self, blend: Blend, opacity: f32) {
        self.combine(source, |under, over| {
            let ((behind, behind_alpha), (color, alpha)) = (split(under), split(over));
            join(mix(behind, blend.apply(behind, color), alpha * opacity), behind_alpha)
        });
    }

    /// Changes the colours so that drawing this picture normally over `backdrop` looks as blending it would.
    pub(crate) fn bake(&mut self, backdrop: &Self, blend: Blend) {
        self.combine(backdrop, |own, under| {
            let ((behind, behind_alpha), (color, alpha)) = (split(under), split(own));
            join(mix(color, blend.apply(behind, color), behind_alpha), alpha)
        });
    }

    /// Replaces each pixel under a drawn pixel of `other` with a function of the two.
    fn combine(&mut self, other: &Self, combine: impl Fn([u8; 4], [u8; 4]) -> [u8; 4]) {
        for (x, y) in self.area.intersection(other.area).points() {
            if let (Some(index), pixel @ [.., 1..=255]) = (self.area.index(x, y), other.at(x, y)) {
                self.pixels[index] = combine(self.pixels[index], pixel);
            }
        }
    }

    pub(crate) fn to_png(&self) -> Vec<u8> {
        let premultiply = |&[red, green, blue, alpha]: &[u8; 4]| {
            [multiply(red, alpha), multiply(green, alpha), multiply(blue, alpha), alpha]
        };
        let pixels: Vec<_> = self.pixels.iter().map(premultiply).collect();
        maodian_sprites::encode_png(self.area.width() as u32, self.area.height() as u32, pixels.as_flattened())
    }
}
