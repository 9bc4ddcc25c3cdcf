use crate::{BufferId, Frame, Quad, TextureId};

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
#[derive(Debug, Default)]
pub struct Tracker {
    source: u64,
    seen: u64,
    /// For each texture on the device, the revision that created it.
    textures: Vec<Option<u64>>,
    buffers: Vec<bool>,
}

impl Tracker {
    /// The tracker of a device that holds nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `apply` with each change that the device needs in order to draw `frame`.
    pub fn sync<'a>(&mut self, frame: &'a Frame, mut apply: impl FnMut(Change<'a>)) {
        if self.source != frame.source || self.seen > frame.revision {
            self.clear(&mut apply);
            self.source = frame.source;
        }
        self.sync_textures(frame, &mut apply);
        self.sync_buffers(frame, &mut apply);
        self.seen = frame.revision;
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
        for (id, _) in (0..).zip(textures).filter(|(_, created)| created.is_some()) {
            apply(Change::DestroyTexture(TextureId(id)));
        }
        for (id, _) in (0..).zip(buffers).filter(|(_, held)| *held) {
            apply(Change::DestroyBuffer(BufferId(id)));
        }
    }

    fn sync_textures<'a>(&mut self, frame: &'a Frame, apply: &mut impl FnMut(Change<'a>)) {
        self.textures.resize(frame.textures.len(), None);
        for (index, (held, texture)) in (0..).zip(self.textures.iter_mut().zip(&frame.textures)) {
            let id = TextureId(index);
            let created = texture.as_ref().map(|texture| texture.created);
            let before = std::mem::replace(held, created);
            if before.is_some() && before != created {
                apply(Change::DestroyTexture(id));
            }
            let Some(texture) = texture else { continue };
            let seen = if before == created { self.seen } else { 0 };
            if before != created {
                apply(Change::CreateTexture { id, size: texture.size });
            }
            for patch in texture.patches_after(seen) {
                apply(Change::WriteTexture { id, origin: patch.origin, size: patch.size, pixels: &patch.pixels });
            }
        }
    }

    fn sync_buffers<'a>(&mut self, frame: &'a Frame, apply: &mut impl FnMut(Change<'a>)) {
        self.buffers.resize(frame.buffers.len(), false);
        for (index, (held, buffer)) in (0..).zip(self.buffers.iter_mut().zip(&frame.buffers)) {
            let id = BufferId(index);
            let Some(buffer) = buffer.as_ref().filter(|buffer| !buffer.quads.is_empty()) else {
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
