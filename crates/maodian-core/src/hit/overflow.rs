//! The area outside its rectangle that a widget draws in.

use maodian_value::Rect;

use super::bounds::mark_stale_upwards;
use crate::tree::{Flags, Ix, Node, Tree};

/// Records the box around what a widget draws, from its own corner.
pub(crate) fn set_overflow(tree: &mut Tree, ix: Ix, drawn: Rect) {
    let node = &mut tree[ix];
    let overflows = !drawn.is_empty() && !Rect::of_size(node.rect.size).encloses(drawn);
    if overflows == node.is(Flags::OVERFLOWS) && (!overflows || node.extra_mut().overflow == drawn) {
        return;
    }
    node.flags.set(Flags::OVERFLOWS, overflows);
    node.extra_mut().overflow = drawn;
    let parent = node.parent;
    mark_stale_upwards(tree, ix);
    mark_stale_upwards(tree, parent);
}

/// Encloses a widget's rectangle and what it draws outside that, from its own corner.
#[inline]
pub(super) fn own_extent(node: &Node) -> Rect {
    let rect = Rect::of_size(node.rect.size);
    match &node.extra {
        Some(extra) if node.is(Flags::OVERFLOWS) => rect.union(extra.overflow),
        _ => rect,
    }
}
