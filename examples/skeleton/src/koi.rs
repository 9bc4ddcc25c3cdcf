//! A koi: its bones, its meshes and its art.

use std::f32::consts::TAU;

use maodian::files::Memory;
use maodian::{Rect, Vec2};

use crate::runtime::{Bone, Skeleton, SkinVertex, Slot};

const SPINE_BONES: usize = 8;
const BONE_LENGTH: f32 = 40.0;
const KEYS: usize = 24;
/// A mesh has this many columns of two triangles.
const COLUMNS: u32 = 24;

const BODY: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 340 110">
  <path d="M230 55Q280 44 334 8Q312 42 304 55Q312 68 334 102Q280 66 230 55Z" fill="#ffc9a8" fill-opacity=".8"/>
  <clipPath id="body"><path id="outline" d="M4 55C4 26 60 16 110 22S220 46 262 55C220 64 160 82 110 88S4 84 4 55Z"/></clipPath>
  <use href="#outline" fill="#fff6ea"/>
  <g clip-path="url(#body)" fill="#f0542c">
    <ellipse cx="42" cy="55" rx="22" ry="16"/><ellipse cx="112" cy="36" rx="36" ry="28"/><ellipse cx="186" cy="68" rx="32" ry="18"/>
    <ellipse cx="146" cy="72" rx="9" ry="7" fill="#23283a"/>
  </g>
  <path d="M96 55H200" stroke="#0003" stroke-width="3" stroke-linecap="round"/>
  <circle cx="26" cy="37" r="4"/><circle cx="26" cy="73" r="4"/>
</svg>"##;
const FIN: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 70 44">
  <path d="M2 22Q40 -8 66 12Q60 22 66 32Q40 52 2 22Z" fill="#ffc9a8" fill-opacity=".8"/>
</svg>"##;
const GLOW: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">
  <radialGradient id="glow"><stop stop-color="#1d6a72"/><stop offset="1" stop-color="#1d6a72" stop-opacity="0"/></radialGradient>
  <circle cx="32" cy="32" r="32" fill="url(#glow)"/>
</svg>"##;

pub(crate) fn art() -> Memory {
    Memory::new().with("body.svg", BODY).with("fin.svg", FIN).with("glow.svg", GLOW)
}

/// The keys of a swing that is `lag` rounds behind the head's.
fn wave(degrees: f32, lag: f32) -> Vec<f32> {
    (0..KEYS).map(|key| degrees * ((key as f32 / KEYS as f32 - lag) * TAU).sin()).collect()
}

/// A picture over `area`, whose vertices `weigh` binds to bones by their x.
fn strip(image: &'static str, area: Rect, weigh: impl Fn(f32) -> [(usize, f32); 2]) -> Slot {
    let vertex = |number: u32| {
        let uv = Vec2::new((number / 2) as f32 / COLUMNS as f32, (number % 2) as f32);
        let at_rest = area.origin + area.size * uv;
        SkinVertex { at_rest, uv, weights: weigh(at_rest.x) }
    };
    let triangles = (0..COLUMNS).flat_map(|column| [0, 1, 2, 2, 1, 3].map(|corner| column * 2 + corner));
    Slot {
        image,
        vertices: (0..(COLUMNS + 1) * 2).map(vertex).collect(),
        triangles: triangles.collect(),
        is_additive: false,
    }
}

/// The two bones of the spine whose middles are nearest to `x`.
fn along_spine(x: f32) -> [(usize, f32); 2] {
    let at = (x / BONE_LENGTH - 0.5).clamp(0.0, (SPINE_BONES - 1) as f32);
    [(at as usize, 1.0 - at.fract()), (at.ceil() as usize, at.fract())]
}

/// It faces left, with its nose at the origin.
pub(crate) fn skeleton() -> Skeleton {
    let spine_bone = |number: usize| Bone {
        parent: number.checked_sub(1),
        offset: Vec2::new(if number == 0 { 0.0 } else { BONE_LENGTH }, 0.0),
        angle: 0.0,
        keys: wave(3.0 + 2.0 * number as f32, number as f32 * 0.12),
    };
    let mut bones: Vec<Bone> = (0..SPINE_BONES).map(spine_bone).collect();
    let glow = strip("glow.svg", Rect::new(-60.0, -110.0, 420.0, 220.0), along_spine);
    let mut slots = vec![Slot { is_additive: true, ..glow }];
    for side in [-1.0, 1.0] {
        let fin = bones.len();
        let keys = wave(16.0, 0.0).into_iter().map(|degrees| (degrees + 48.0) * side).collect();
        bones.push(Bone { parent: Some(1), offset: Vec2::new(24.0, 22.0 * side), angle: 0.0, keys });
        slots.push(strip("fin.svg", Rect::new(64.0, 22.0 * side - 22.0, 70.0, 44.0), |_| [(fin, 1.0), (fin, 0.0)]));
    }
    slots.push(strip("body.svg", Rect::new(0.0, -55.0, 340.0, 110.0), along_spine));
    Skeleton { bones, slots }
}
