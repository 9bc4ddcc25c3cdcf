//! The handles between a table's titles, which resize its columns.

use maodian::{Color, Modifiers, Rect, Vec2};
use maodian_document::{Node, NodeId};

use super::{Aids, Handle, space_of};
use crate::context::Context;
use crate::model::attributes::number;
use crate::panels::canvas::state::SELECTED;

/// The least width that a table gives a column.
const LEAST_WIDTH: f32 = 24.0;
const SIZE: Vec2 = Vec2::new(5.0, 16.0);

pub(super) fn add(context: &mut Context, table: NodeId, aids: &mut Aids) -> Option<()> {
    let children = context.document().node(table)?.children();
    let columns: Vec<_> = children.filter(|child| child.name() == "Column").map(Node::id).collect();
    // Columns with no width share the spare room. Those before the dragged edge get one, so that it follows the pointer.
    let mut flexible: Vec<(NodeId, f32)> = Vec::new();
    for (index, column) in columns.into_iter().enumerate() {
        let Some((size, space)) = space_of(context, column).filter(|(size, _)| size.x > 0.0) else { continue };
        let before = flexible.clone();
        let follow = move |context: &mut Context, point: Vec2, _: Modifiers| {
            let width = point.x.max(LEAST_WIDTH);
            for (node, width) in before.iter().copied().chain([(column, width)]) {
                context.draft(node, "width", Some(number(width.round())))?;
            }
            Ok(number(width.round()))
        };
        let at = space.apply(size * Vec2::new(1.0, 0.5));
        aids.drawing.rounded(Rect { origin: at - SIZE * 0.5, size: SIZE }, 2.0, Color::WHITE, SELECTED);
        aids.handles.push(Handle::new(format!("column-{}", index + 1), at, space, follow));
        if context.attribute(column, "width").is_none() {
            flexible.push((column, size.x));
        }
    }
    Some(())
}
