//! Lays a deep tree out in stages, because each level takes up to several KiB of the stack.
//!
//! A measurement that gets too deep is given up. What it reached is measured first, and then it starts again.

use maodian_value::Vec2;
use rustc_hash::FxHashMap;

use super::LayoutCtx;
use crate::tree::Ix;

const MOST_LEVELS: u32 = 24;
/// A subtree with fewer descendants can't add many levels.
const FEW: u32 = 6;

/// A widget, and the bits of the width that it has to fill.
type Request = (Ix, Option<u32>);

#[derive(Default)]
pub(super) struct Stages {
    arranging: u32,
    depth: u32,
    /// The measurement that was too deep. While there is one, the results of those under way are thrown away.
    postponed: Option<Request>,
    done: FxHashMap<Request, Vec2>,
}

impl LayoutCtx<'_> {
    /// Arranges a widget's children, or leaves that to the queue if the stack is deep already.
    #[inline]
    pub(super) fn arrange_nested(&mut self, ix: Ix) {
        if self.solver.stages.arranging >= MOST_LEVELS {
            return self.request_arrange(ix);
        }
        self.solver.stages.arranging += 1;
        self.arrange(ix);
        self.solver.stages.arranging -= 1;
    }

    /// Measures a widget. It gives `None` if this is inside another measurement that has got too deep.
    #[inline(never)]
    pub(super) fn try_measure(&mut self, ix: Ix, width: Option<f32>) -> Option<Vec2> {
        let stages = &mut self.solver.stages;
        let request = (ix, width.map(f32::to_bits));
        if stages.postponed.is_some() {
            return None;
        }
        if stages.depth >= MOST_LEVELS && self.tree[ix].descendants >= FEW {
            let size = stages.done.get(&request).copied();
            stages.postponed = size.is_none().then_some(request);
            return size;
        }
        match self.measure_nested(request) {
            None if self.solver.stages.depth == 0 => Some(self.measure_in_stages(request)),
            size => size,
        }
    }

    #[inline]
    fn measure_nested(&mut self, (ix, width): Request) -> Option<Vec2> {
        self.solver.stages.depth += 1;
        let size = self.measure(ix, width.map(f32::from_bits));
        self.solver.stages.depth -= 1;
        self.solver.stages.postponed.is_none().then_some(size)
    }

    #[cold]
    fn measure_in_stages(&mut self, first: Request) -> Vec2 {
        let mut waiting = Vec::new();
        loop {
            waiting.extend(self.solver.stages.postponed.take());
            let Some(size) = self.measure_nested(waiting.last().copied().unwrap_or(first)) else { continue };
            let Some(request) = waiting.pop() else {
                self.solver.stages.done.clear();
                return size;
            };
            self.solver.stages.done.insert(request, size);
        }
    }
}
