use crate::bake::Baker;
use crate::texture::Texture;
use crate::{BlockFormat, BufferId, Frame, Quad, TextureId, Tier, Update};

/// One thing that a back end must do to its device before it draws.
///
/// No variants will be added: a back end that handles these and [`Draw`](crate::Draw) can draw any later version's
/// frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change<'a> {
    /// Make an RGBA8 texture with undefined content. The id is not in use.
    CreateTexture {
        /// The texture.
        id: TextureId,
        /// Width and height; not always a power of two.
        size: [u32; 2],
    },
    /// Overwrite a rectangle of a texture.
    WriteTexture {
        /// The texture.
        id: TextureId,
        /// The rectangle's left and top.
        origin: [u32; 2],
        /// Its width and height.
        size: [u32; 2],
        /// Premultiplied RGBA, top row first, with no padding.
        pixels: &'a [u8],
    },
    /// Free a texture.
    DestroyTexture(TextureId),
    /// Make a vertex buffer, or replace one's size and content.
    SetBuffer {
        /// The buffer.
        id: BufferId,
        /// Its content; never empty.
        quads: &'a [Quad],
    },
    /// Overwrite part of a vertex buffer.
    WriteBuffer {
        /// The buffer.
        id: BufferId,
        /// The index of the first quad to overwrite.
        first_quad: u32,
        /// The new quads.
        quads: &'a [Quad],
    },
    /// Free a vertex buffer.
    DestroyBuffer(BufferId),
}

/// Records which parts of a [`Frame`] one device already has. A back end may skip frames, and gets their changes later.
/// A new tracker reports everything, which is how a back end recovers from a lost context.
///
/// It is for the baseline tier: it draws masks, blurs and other effects on the CPU, and reports them as textures.
#[derive(Debug, Default)]
pub struct Tracker {
    source: u64,
    seen: u64,
    textures: Vec<Option<HeldTexture>>,
    buffers: Vec<bool>,
    /// By their numbers, the textures that draws sample, if the frame has any targets.
    sampled: Vec<bool>,
    baker: Option<Box<Baker>>,
}

/// A texture on the device.
#[derive(Clone, Copy, Debug)]
struct HeldTexture {
    /// The revision that created it.
    created: u64,
    /// For a target, the revision of its picture.
    drawn: u64,
}

impl Tracker {
    /// The tracker of a device that holds nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `apply` with each change that the device needs in order to draw `frame`.
    pub fn sync<'a>(&mut self, frame: &'a Frame, mut apply: impl FnMut(Change<'a>)) {
        self.sync_objects(frame, Tier::Baseline, &[], &mut |update| match update {
            Update::Change(change) => apply(change),
            Update::CreateTarget { id, size } => apply(Change::CreateTexture { id, size }),
            Update::CreateCompressed { .. } => unreachable!("the baseline has no compressed formats"),
        });
        self.bake_targets(frame, &mut apply);
    }

    /// Like [`sync`](Self::sync), for a device that can refuse a change. The rest are still applied, and the first
    /// error is returned. A refused change is not offered again.
    pub fn try_sync<'a, E>(
        &mut self,
        frame: &'a Frame,
        mut apply: impl FnMut(Change<'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut first_error = None;
        self.sync(frame, |change| {
            if let Err(error) = apply(change) {
                first_error.get_or_insert(error);
            }
        });
        first_error.map_or(Ok(()), Err)
    }

    /// Calls `apply` to destroy all that the device holds.
    pub fn clear<'a>(&mut self, mut apply: impl FnMut(Change<'a>)) {
        let Self { textures, buffers, .. } = std::mem::take(self);
        for (id, _) in (0..).zip(textures).filter(|(_, held)| held.is_some()) {
            apply(Change::DestroyTexture(TextureId(id)));
        }
        for (id, _) in (0..).zip(buffers).filter(|(_, held)| *held) {
            apply(Change::DestroyBuffer(BufferId(id)));
        }
    }

    pub(crate) fn has_seen(&self, frame: &Frame) -> bool {
        self.source == frame.source && self.seen == frame.revision
    }

    /// All but the pictures in targets. The device only gets the targets that its tier samples.
    pub(crate) fn sync_objects<'a>(
        &mut self,
        frame: &'a Frame,
        tier: Tier,
        formats: &[BlockFormat],
        apply: &mut impl FnMut(Update<'a>),
    ) {
        if self.source != frame.source || self.seen > frame.revision {
            self.clear(|change| apply(Update::Change(change)));
            self.source = frame.source;
        }
        if frame.passes.is_empty() {
            self.sampled.clear();
            self.baker = None;
        } else {
            frame.find_sampled(tier, tier == Tier::Full, &mut self.sampled);
        }
        self.sync_textures(frame, formats, apply);
        self.sync_buffers(frame, &mut |change| apply(Update::Change(change)));
        self.seen = frame.revision;
    }

    pub(crate) fn is_sampled(&self, id: TextureId) -> bool {
        self.sampled.get(id.0 as usize) == Some(&true)
    }

    /// Whether the device's picture in a target is out of date. It is taken to be brought up to date now.
    pub(crate) fn take_outdated(&mut self, id: TextureId, texture: &Texture) -> bool {
        let held = self.textures.get_mut(id.0 as usize).and_then(Option::as_mut);
        held.is_some_and(|held| std::mem::replace(&mut held.drawn, texture.changed) != texture.changed)
    }

    pub(crate) fn outdate_targets(&mut self) {
        for held in self.textures.iter_mut().flatten() {
            held.drawn = 0;
        }
    }

    fn bake_targets<'a>(&mut self, frame: &'a Frame, apply: &mut impl FnMut(Change<'a>)) {
        let mut has_drawn = false;
        for (id, texture, target) in frame.passes() {
            if !self.is_sampled(id) || !self.take_outdated(id, texture) {
                continue;
            }
            let pixels = target.baked.get_or_init(|| {
                let baker = self.baker.get_or_insert_default();
                if !std::mem::replace(&mut has_drawn, true) {
                    baker.draw_passes(frame);
                }
                baker.pixels(id).unwrap_or_default()
            });
            if !pixels.is_empty() {
                apply(Change::WriteTexture { id, origin: [0, 0], size: texture.size, pixels });
            }
        }
    }

    fn sync_textures<'a>(&mut self, frame: &'a Frame, formats: &[BlockFormat], apply: &mut impl FnMut(Update<'a>)) {
        self.textures.resize(frame.textures.len(), None);
        for (index, (held, texture)) in (0..).zip(self.textures.iter_mut().zip(&frame.textures)) {
            let id = TextureId(index);
            if held.take_if(|held| texture.as_ref().is_none_or(|texture| texture.created != held.created)).is_some() {
                apply(Update::Change(Change::DestroyTexture(id)));
            }
            let Some(texture) = texture else { continue };
            if let Some(image) = texture.compressed.as_ref().filter(|image| formats.contains(&image.format())) {
                if held.replace(HeldTexture { created: texture.created, drawn: 0 }).is_none() {
                    apply(Update::CreateCompressed { id, image });
                }
                continue;
            }
            let size = texture.size;
            let mut seen = self.seen;
            if held.is_none() {
                match texture.target {
                    None => apply(Update::Change(Change::CreateTexture { id, size })),
                    Some(_) if self.sampled.get(index as usize) == Some(&true) => {
                        apply(Update::CreateTarget { id, size });
                    }
                    Some(_) => continue,
                }
                *held = Some(HeldTexture { created: texture.created, drawn: 0 });
                seen = 0;
            }
            for patch in texture.patches_after(seen) {
                apply(Update::Change(patch.as_change(id)));
            }
        }
    }

    fn sync_buffers<'a>(&mut self, frame: &'a Frame, apply: &mut impl FnMut(Change<'a>)) {
        self.buffers.resize(frame.buffers.len(), false);
        for (index, (held, buffer)) in (0..).zip(self.buffers.iter_mut().zip(&frame.buffers)) {
            let id = BufferId(index);
            let Some(buffer) = buffer.as_ref().filter(|buffer| !buffer.quads.is_empty() && !buffer.is_withheld) else {
                if std::mem::take(held) {
                    apply(Change::DestroyBuffer(id));
                }
                continue;
            };
            match buffer.writes_after(self.seen).filter(|_| *held) {
                Some(writes) => {
                    for range in writes.iter().map(|write| &write.quads) {
                        let quads = &buffer.quads[range.start as usize..range.end as usize];
                        apply(Change::WriteBuffer { id, first_quad: range.start, quads });
                    }
                }
                None => apply(Change::SetBuffer { id, quads: &buffer.quads }),
            }
            *held = true;
        }
    }
}
