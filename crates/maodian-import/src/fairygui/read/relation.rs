//! Relations, split by axis.

use super::{Node, list};
use crate::Report;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::fairygui) enum Effect {
    /// The whole object moves.
    Moves,
    /// Its size follows the target's.
    Resizes,
    /// One edge moves, and the other stays.
    MovesEdge,
}

#[derive(Clone, Copy)]
pub(in crate::fairygui) struct Relation {
    /// An object, or else the component.
    pub target: Option<usize>,
    pub effect: Effect,
    /// The object's own side and the target's, as fractions of their sizes.
    pub own_side: f32,
    pub target_side: f32,
    pub is_percent: bool,
}

const SIDES: [[&str; 3]; 2] = [["left", "center", "right"], ["top", "middle", "bottom"]];

impl Relation {
    /// The relations of an object or a root, by axis. `find` gives the object with an id.
    pub(super) fn read_all(owner: &Node, find: impl Fn(&str) -> Option<usize>, report: &mut Report) -> [Vec<Self>; 2] {
        let mut all = [Vec::<Self>::new(), Vec::new()];
        for node in owner.children("relation") {
            let pairs = list(node.get("sidePair"));
            let target = node.get("target").map(|id| find(id).ok_or(id)).transpose();
            let target = match target {
                Ok(target) => target,
                Err(id) => {
                    report.dropped(&node.place, format!("a relation to `{id}`, which is no other object"));
                    continue;
                }
            };
            for pair in pairs.into_iter().map(str::trim).filter(|pair| !pair.is_empty()) {
                let parsed = Self::parse(pair, target);
                if parsed.is_empty() {
                    report.dropped(&node.place, format!("the unknown relation `{pair}`"));
                }
                for (axis, relation) in parsed {
                    // FairyGUI keeps only the first of a kind for each target.
                    if !all[axis].iter().any(|known| known.kind() == relation.kind()) {
                        all[axis].push(relation);
                    }
                }
            }
        }
        all
    }

    fn kind(&self) -> (Option<usize>, Effect, f32, f32) {
        (self.target, self.effect, self.own_side, self.target_side)
    }

    fn parse(pair: &str, target: Option<usize>) -> Vec<(usize, Self)> {
        let is_percent = pair.ends_with('%');
        let pair = pair.trim_end_matches('%');
        let (own, other) = pair.split_once('-').unwrap_or((pair, pair));
        let resizes = Self { target, effect: Effect::Resizes, own_side: 0.0, target_side: 0.0, is_percent };
        let (own, effect) = own.strip_suffix("ext").map_or((own, Effect::Moves), |own| (own, Effect::MovesEdge));
        let on_axis = |axis: usize| {
            if own == "size" || own == ["width", "height"][axis] {
                return Some((axis, resizes));
            }
            let fraction = |name| SIDES[axis].iter().position(|side| *side == name).map(|at| at as f32 / 2.0);
            Some((axis, Self { effect, own_side: fraction(own)?, target_side: fraction(other)?, ..resizes }))
        };
        (0..2).filter_map(on_axis).collect()
    }
}
