use super::Canvas;

/// A place along one axis of a texture, in 1/256 of a texel from the centre of the first.
pub(crate) type Subtexel = i32;

/// Reads a texture with bilinear filtering, clamped to its edges.
#[derive(Clone, Copy)]
pub(crate) struct Sampler<'a> {
    texels: &'a [[u8; 4]],
    pub width: u32,
    pub height: u32,
}

impl<'a> Sampler<'a> {
    pub(crate) fn new(image: &'a Canvas) -> Option<Self> {
        image.is_whole().then(|| Self { texels: image.pixels.as_chunks().0, width: image.width, height: image.height })
    }

    /// The two rows of texels around `v`, and the weight between them.
    #[inline]
    pub(crate) fn line(&self, v: Subtexel) -> Line<'a> {
        let width = self.width as usize;
        let [above, below] = neighbours(v, self.height as usize).map(|y| &self.texels[y * width..][..width]);
        Line { above, below, weight: weight(v) }
    }
}

pub(crate) struct Line<'a> {
    above: &'a [[u8; 4]],
    below: &'a [[u8; 4]],
    weight: u64,
}

impl<'a> Line<'a> {
    #[inline]
    pub(crate) fn sample(&self, u: Subtexel) -> [u8; 4] {
        let [left, right] = neighbours(u, self.above.len());
        let across = |row: &[[u8; 4]]| mix(spread(row[left]), spread(row[right]), weight(u));
        gather(mix(across(self.above), across(self.below), self.weight))
    }

    /// The `count` texels from `u`, when sampling them one texel apart would blend nothing.
    pub(crate) fn unfiltered(&self, u: Subtexel, count: usize) -> Option<&'a [[u8; 4]]> {
        let first = usize::try_from(u >> 8).ok().filter(|_| self.weight == 0 && weight(u) == 0)?;
        self.above.get(first..first + count)
    }

    /// Whether every sample from `from` to `to` is the same, as in the stretched middle of a nine-slice.
    pub(crate) fn is_constant(&self, from: Subtexel, to: Subtexel) -> bool {
        let [first, _] = neighbours(from.min(to), self.above.len());
        let [_, last] = neighbours(from.max(to), self.above.len());
        let uniform = |row: &[[u8; 4]]| row[first..=last].iter().all(|texel| *texel == row[first]);
        from == to || uniform(self.above) && uniform(self.below)
    }
}

#[inline]
fn neighbours(place: Subtexel, count: usize) -> [usize; 2] {
    let before = place >> 8;
    [before, before + i32::from(weight(place) != 0)].map(|index| (index.max(0) as usize).min(count - 1))
}

#[inline]
fn weight(place: Subtexel) -> u64 {
    u64::from(place as u8)
}

/// Gives each channel 16 bits of one number, so that one multiplication scales all four.
#[inline]
fn spread(texel: [u8; 4]) -> u64 {
    let packed = u64::from(u32::from_le_bytes(texel));
    (packed | packed << 24) & LOW_BYTES
}

#[inline]
fn gather(lanes: u64) -> [u8; 4] {
    ((lanes | lanes >> 24) as u32).to_le_bytes()
}

#[inline]
fn mix(from: u64, to: u64, weight: u64) -> u64 {
    (from * (256 - weight) + to * weight + 0x0080_0080_0080_0080) >> 8 & LOW_BYTES
}

const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
