//! Random edits, read by devices that skip frames, switch between UIs and draw from copies.

use std::collections::HashMap;

use fastrand::Rng;
use maodian_draw::{BufferId, Change, Draw, FlatList, Frame, PatchId, Quad, TextureId, TextureRef, Tracker};

use crate::quad;

/// What a device holds. Every texture is one row, and every patch one texel of it.
#[derive(Default)]
struct Device {
    tracker: Tracker,
    textures: HashMap<TextureId, Vec<[u8; 4]>>,
    buffers: HashMap<BufferId, Vec<Quad>>,
}

impl Device {
    /// Returns the bytes uploaded.
    fn sync(&mut self, frame: &Frame) -> usize {
        let mut bytes = 0;
        self.tracker.sync(frame, |change| match change {
            Change::CreateTexture { id, size } => {
                assert!(self.textures.insert(id, vec![[0; 4]; size[0] as usize]).is_none());
            }
            Change::WriteTexture { id, origin, pixels, .. } => {
                self.textures.get_mut(&id).expect("a live texture")[origin[0] as usize].copy_from_slice(pixels);
                bytes += pixels.len();
            }
            Change::DestroyTexture(id) => assert!(self.textures.remove(&id).is_some()),
            Change::SetBuffer { id, quads } => {
                self.buffers.insert(id, quads.to_vec());
                bytes += size_of_val(quads);
            }
            Change::WriteBuffer { id, first_quad, quads } => {
                let buffer = self.buffers.get_mut(&id).expect("a live buffer");
                buffer[first_quad as usize..][..quads.len()].copy_from_slice(quads);
                bytes += size_of_val(quads);
            }
            Change::DestroyBuffer(id) => assert!(self.buffers.remove(&id).is_some()),
        });
        bytes
    }

    fn matches(&self, ui: &Ui) -> bool {
        let buffers = ui.buffers.iter().filter(|(_, quads)| !quads.is_empty()).cloned().collect();
        let same_texture = |(id, row): &(TextureId, Row)| {
            let held = &self.textures[id];
            held.len() == row.len() && held.iter().zip(row).all(|(held, patch)| patch.is_none_or(|p| p.1 == *held))
        };
        self.buffers == buffers && self.textures.len() == ui.textures.len() && ui.textures.iter().all(same_texture)
    }
}

type Row = Vec<Option<(PatchId, [u8; 4])>>;

/// A frame, beside a plain record of what was written to it.
#[derive(Default)]
struct Ui {
    frame: Frame,
    textures: Vec<(TextureId, Row)>,
    buffers: Vec<(BufferId, Vec<Quad>)>,
}

impl Ui {
    fn advance(&mut self, rng: &mut Rng) {
        for _ in 0..rng.u8(..6) {
            if rng.bool() { self.edit_textures(rng) } else { self.edit_buffers(rng) }
        }
        self.frame.set_size([rng.u32(2..9), 9]);
        self.frame.draws_mut().clear();
        for (id, quads) in &self.buffers {
            let range = rng.u32(..9)..quads.len() as u32;
            self.frame.draws_mut().push(Draw::new(*id, range, TextureRef::Host(rng.u64(..2)), [rng.u32(..2), 0, 1, 1]));
        }
        self.frame.publish();
    }

    fn edit_textures(&mut self, rng: &mut Rng) {
        let index = rng.usize(..3);
        match self.textures.get_mut(index) {
            None => {
                let width = rng.u32(1..6);
                self.textures.push((self.frame.add_texture([width, 1]), vec![None; width as usize]));
            }
            Some(_) if rng.u8(..8) == 0 => self.frame.remove_texture(self.textures.remove(index).0),
            Some((id, row)) => {
                let x = rng.usize(..row.len());
                if let Some((patch, _)) = row[x].take() {
                    self.frame.remove_patch(*id, patch);
                }
                if rng.u8(..4) > 0 {
                    let texel = rng.u32(..).to_le_bytes();
                    let patch = self.frame.add_patch(*id, [x as u32, 0], [1, 1], texel.into()).expect("room");
                    row[x] = Some((patch, texel));
                }
            }
        }
    }

    fn edit_buffers(&mut self, rng: &mut Rng) {
        let index = rng.usize(..3);
        let any_quad = |rng: &mut Rng| if rng.u8(..8) == 0 { Quad::default() } else { quad(rng.u16(..).into()) };
        match self.buffers.get_mut(index) {
            None => self.buffers.push((self.frame.add_buffer(), Vec::new())),
            Some(_) if rng.u8(..16) == 0 => self.frame.remove_buffer(self.buffers.remove(index).0),
            Some((id, quads)) if quads.is_empty() || rng.u8(..12) == 0 => {
                *quads = (0..[0, 10, 100, 900][rng.usize(..4)]).map(|_| any_quad(rng)).collect();
                self.frame.swap_quads(*id, &mut quads.clone());
            }
            Some((id, quads)) => {
                for _ in 0..[1, 2, 3, 80][rng.usize(..4)] {
                    let (at, new) = (rng.u32(..quads.len() as u32 - 1), any_quad(rng));
                    self.frame.quads_mut(*id, at..at + 2).fill(new);
                    quads[at as usize..][..2].fill(new);
                }
            }
        }
    }
}

fn for_each_seed(test: impl Fn(&mut Rng, u64)) {
    (0..40).for_each(|seed| test(&mut Rng::with_seed(seed), seed));
}

#[test]
fn a_device_that_sees_every_frame_uploads_what_the_frame_says() {
    for_each_seed(|rng, seed| {
        let (mut ui, mut device) = (Ui::default(), Device::default());
        for _ in 0..60 {
            ui.advance(rng);
            assert_eq!(device.sync(&ui.frame), ui.frame.uploaded_bytes(), "seed {seed}");
            assert!(device.matches(&ui), "seed {seed}");
        }
    });
}

#[test]
fn devices_and_copies_catch_up_after_skipped_frames_and_other_uis() {
    for_each_seed(|rng, seed| {
        let mut uis = [Ui::default(), Ui::default()];
        let mut spares = [Frame::new(), Frame::new(), Frame::new()];
        let mut devices = [Device::default(), Device::default()];
        for _ in 0..100 {
            let ui = &mut uis[usize::from(rng.u8(..12) == 0)];
            ui.advance(rng);
            let (spare, device) = (&mut spares[rng.usize(..3)], &mut devices[rng.usize(..2)]);
            if rng.u8(..8) == 0 {
                // An old copy arrives late.
                device.sync(spare);
            }
            spare.catch_up(&ui.frame);
            assert_eq!((spare.size(), spare.draws()), (ui.frame.size(), ui.frame.draws()));
            assert!(ui.buffers.iter().all(|(id, quads)| spare.buffer(*id) == quads), "seed {seed}");
            device.sync(if rng.bool() { spare } else { &ui.frame });
            assert!(device.matches(ui), "seed {seed}");
        }
    });
}

#[test]
fn a_flat_list_holds_the_same_quads_in_the_same_order_and_state() {
    for_each_seed(|rng, seed| {
        let (mut ui, mut list) = (Ui::default(), FlatList::default());
        for _ in 0..20 {
            ui.advance(rng);
            list.fill(&ui.frame);
            let flat = list.draws().iter().flat_map(|draw| {
                draw.quads.clone().map(|index| (list.quads()[index as usize], draw.texture, draw.scissor))
            });
            let direct = ui.frame.draws().iter().flat_map(|draw| {
                ui.frame
                    .quads(draw)
                    .iter()
                    .filter(|quad| !quad.is_unused())
                    .map(|quad| (*quad, draw.texture, draw.scissor))
            });
            assert!(flat.eq(direct), "seed {seed}");
        }
    });
}
