//! A small runtime for skinned meshes. Like Spine's or DragonBones', it knows nothing of a UI: it turns a time into
//! textured triangles.

use maodian::{Affine, Vec2};

/// A joint, whose x axis runs along the bone.
pub(crate) struct Bone {
    /// An earlier bone.
    pub parent: Option<usize>,
    /// Where it is in its parent.
    pub offset: Vec2,
    /// Its rotation at rest, in degrees.
    pub angle: f32,
    /// Further degrees at even steps through the animation, which loops.
    pub keys: Vec<f32>,
}

pub(crate) struct SkinVertex {
    /// Where it is while the skeleton is at rest.
    pub at_rest: Vec2,
    pub uv: Vec2,
    /// The bones that move it, with weights that add up to 1.
    pub weights: [(usize, f32); 2],
}

/// A picture on a mesh.
pub(crate) struct Slot {
    pub image: &'static str,
    pub vertices: Vec<SkinVertex>,
    pub triangles: Vec<u32>,
    pub is_additive: bool,
}

pub(crate) struct Skeleton {
    pub bones: Vec<Bone>,
    /// In drawing order.
    pub slots: Vec<Slot>,
}

/// For each bone, the transform from the skeleton at rest to the skeleton in a pose.
pub(crate) struct Pose(Vec<Affine>);

impl Bone {
    fn swing(&self, progress: f32) -> f32 {
        let at = progress.rem_euclid(1.0) * self.keys.len() as f32;
        let key = |step: usize| self.keys.iter().cycle().nth(step).copied().unwrap_or_default();
        key(at as usize) + (key(at as usize + 1) - key(at as usize)) * at.fract()
    }
}

impl Skeleton {
    /// From each bone's own space to the skeleton's, with `swing` added to its angle.
    fn transforms(&self, swing: impl Fn(&Bone) -> f32) -> Vec<Affine> {
        let mut transforms: Vec<Affine> = Vec::new();
        for bone in &self.bones {
            let parent = bone.parent.map_or(Affine::IDENTITY, |parent| transforms[parent]);
            let turn = Affine::about(Vec2::ZERO, Vec2::splat(1.0), bone.angle + swing(bone));
            transforms.push(parent * Affine::translation(bone.offset) * turn);
        }
        transforms
    }

    /// The pose after `progress` rounds of the animation.
    pub(crate) fn pose(&self, progress: f32) -> Pose {
        let posed = self.transforms(|bone| bone.swing(progress));
        let from_rest = self.transforms(|_| 0.0).into_iter().map(|rest| rest.inverse().unwrap_or(Affine::IDENTITY));
        Pose(posed.into_iter().zip(from_rest).map(|(posed, from_rest)| posed * from_rest).collect())
    }
}

impl Pose {
    pub(crate) fn place(&self, vertex: &SkinVertex) -> Vec2 {
        let [first, second] = vertex.weights.map(|(bone, weight)| self.0[bone].apply(vertex.at_rest) * weight);
        first + second
    }
}
