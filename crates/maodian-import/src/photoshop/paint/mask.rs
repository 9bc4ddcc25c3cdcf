//! A layer's painted and vector masks.

use super::outline::Outline;
use super::picture::{Picture, multiply};
use crate::Result;
use crate::photoshop::area::Area;
use crate::photoshop::budget::Budget;
use crate::photoshop::file::File;
use crate::photoshop::file::layers::{Layer, MaskSettings, StoredMask};

/// How much shows at each pixel of the document.
pub(crate) struct Mask {
    pub area: Area,
    pub values: Vec<u8>,
    /// The value everywhere else.
    pub outside: u8,
}

impl Mask {
    /// The product of a layer's masks over an area, unless they hide nothing there.
    pub(crate) fn of(file: &File<'_>, layer: &Layer<'_>, area: Area, with_vector: bool) -> Result<Option<Self>> {
        let painted = layer.masks.painted.map(|stored| read(file, layer, stored)).transpose()?.flatten();
        let painted = painted.map(|mask| mask.adjusted(layer.masks.painted_settings, &file.budget)).transpose()?;
        let vector = if with_vector { vector_mask(file, layer, area)? } else { None };
        let masks: Vec<_> = painted.into_iter().chain(vector).filter(|mask| !mask.shows_all()).collect();
        if masks.is_empty() {
            return Ok(None);
        }
        let area = masks.iter().filter(|mask| mask.outside == 0).fold(area, |area, mask| area.intersection(mask.area));
        file.budget.spend(area)?;
        let values = area.points().map(|(x, y)| masks.iter().fold(255, |value, mask| multiply(value, mask.at(x, y))));
        Ok(Some(Self { area, values: values.collect(), outside: 0 }))
    }

    pub(crate) fn from_alpha(picture: &Picture) -> Self {
        Self { area: picture.area, values: picture.pixels.iter().map(|pixel| pixel[3]).collect(), outside: 0 }
    }

    pub(crate) fn at(&self, x: i32, y: i32) -> u8 {
        self.area.index(x, y).map_or(self.outside, |index| self.values[index])
    }

    pub(crate) fn map(&mut self, change: impl Fn(u8) -> u8) {
        self.outside = change(self.outside);
        for value in &mut self.values {
            *value = change(*value);
        }
    }

    fn shows_all(&self) -> bool {
        self.outside == 255 && self.values.iter().all(|value| *value == 255)
    }

    fn adjusted(self, settings: MaskSettings, budget: &Budget) -> Result<Self> {
        let mut mask = if self.area.is_empty() { self } else { self.feathered(settings.feather, budget)? };
        mask.map(|value| 255 - multiply(255 - value, settings.density));
        Ok(mask)
    }

    /// Three box blurs along each axis come close to Photoshop's Gaussian one.
    fn feathered(self, deviation: f32, budget: &Budget) -> Result<Self> {
        let radius = ((deviation * deviation + 0.25).sqrt() - 0.5).round() as usize;
        if radius == 0 {
            return Ok(self);
        }
        let area = self.area.grown(3 * radius as i32);
        budget.spend(area)?;
        let mut values: Vec<_> = area.points().map(|(x, y)| self.at(x, y)).collect();
        for width in [area.width(), area.height()].repeat(3) {
            values = blur_and_transpose(&values, width, radius);
        }
        Ok(Self { area, values, outside: self.outside })
    }
}

fn blur_and_transpose(values: &[u8], width: usize, radius: usize) -> Vec<u8> {
    let (height, window) = (values.len() / width, 2 * radius + 1);
    let mut result = vec![0; values.len()];
    for (y, row) in values.chunks_exact(width).enumerate() {
        let at = |x: usize| usize::from(row[x.saturating_sub(radius).min(width - 1)]);
        let mut sum: usize = (0..window).map(at).sum();
        for x in 0..width {
            result[x * height + y] = ((sum + radius) / window) as u8;
            sum = sum + at(x + window) - at(x);
        }
    }
    result
}

fn read(file: &File<'_>, layer: &Layer<'_>, stored: StoredMask) -> Result<Option<Mask>> {
    if !stored.is_enabled {
        return Ok(None);
    }
    file.budget.spend(stored.area)?;
    let values = file.channel(layer, stored.channel, stored.area)?;
    Ok(values.map(|values| Mask { area: stored.area, values, outside: stored.outside }))
}

fn vector_mask(file: &File<'_>, layer: &Layer<'_>, area: Area) -> Result<Option<Mask>> {
    let Some(outline) = Outline::of(layer, file.canvas)? else { return Ok(None) };
    let settings = layer.masks.vector_settings;
    // Photoshop's own rendering has exactly the edges that the artist saw.
    if let Some(stored) = layer.masks.rendered.filter(|_| settings == MaskSettings::default())
        && let Some(rendered) = read(file, layer, stored)?
    {
        return Ok(Some(rendered));
    }
    let within = area.grown(3 * settings.feather.ceil() as i32);
    outline.fill(within, &file.budget)?.adjusted(settings, &file.budget).map(Some)
}
