//! Keeps the look of blend modes that a widget can't have, by working them into the pixels.

use super::area::Area;
use super::budget::Budget;
use super::paint::blend::Blend;
use super::paint::picture::Picture;
use super::piece::{Content, Piece};
use crate::{Report, Result};

/// What a widget with a `blend` would be blended with.
#[derive(Clone, Copy, PartialEq)]
enum Behind {
    /// The same as in Photoshop, and then the game.
    Screen,
    /// The group's own layers, as in Photoshop. They may leave parts transparent.
    Group,
    /// Less than in Photoshop: a group with a mask or an opacity is drawn alone, but Photoshop's passes through.
    TooLittle,
}

pub(crate) fn bake_blends(pieces: &mut [Piece], canvas: Area, budget: &Budget, report: &mut Report) -> Result {
    if !pieces.iter().any(|piece| may_need_baking(piece, Behind::Screen)) {
        return Ok(());
    }
    let area = pieces.iter().fold(Area::default(), |area, piece| area.union(piece.area)).intersection(canvas);
    bake(pieces, &mut Picture::clear(area, budget)?, Behind::Screen, budget, report)
}

/// What is behind a group's children.
fn inside(piece: &Piece, behind: Behind) -> Behind {
    match &piece.content {
        Content::Group(group) if !group.passes_through || group.artboard.is_some() => Behind::Group,
        _ if piece.is_only_a_folder() && !piece.tags.asks_for_picture() => behind,
        _ => Behind::TooLittle,
    }
}

fn may_need_baking(piece: &Piece, behind: Behind) -> bool {
    let is_exact = piece.blend.is_normal() || (behind == Behind::Screen && piece.blend.keyword().is_some());
    !is_exact || piece.children().iter().any(|child| may_need_baking(child, inside(piece, behind)))
}

/// Bakes the pieces that need it, and draws each onto the backdrop for those above it.
fn bake(pieces: &mut [Piece], backdrop: &mut Picture, behind: Behind, budget: &Budget, report: &mut Report) -> Result {
    for piece in pieces {
        let inner = inside(piece, behind);
        let area = piece.area.intersection(backdrop.area);
        if let Content::Group(group) = &mut piece.content
            && group.children.iter().any(|child| may_need_baking(child, inner))
        {
            let is_alone = !group.passes_through || group.artboard.is_some();
            let start = |x, y| if is_alone { group.artboard.unwrap_or_default() } else { backdrop.at(x, y) };
            let mut own_backdrop = Picture::from_fn(area, budget, start)?;
            bake(&mut group.children, &mut own_backdrop, inner, budget, report)?;
        }
        let is_exact = match behind {
            _ if piece.blend.is_normal() => true,
            _ if piece.blend.keyword().is_none() => false,
            Behind::Screen => true,
            Behind::Group => area.points().all(|(x, y)| backdrop.at(x, y)[3] == 255),
            Behind::TooLittle => false,
        };
        if !is_exact {
            bake_piece(piece, backdrop, budget, report)?;
        }
        piece.draw_onto(backdrop, budget)?;
    }
    Ok(())
}

fn bake_piece(piece: &mut Piece, backdrop: &Picture, budget: &Budget, report: &mut Report) -> Result {
    let name = piece.blend.name;
    let is_art = matches!(piece.content, Content::Picture(_) | Content::Color(_));
    if is_art || piece.tags.asks_for_picture() || piece.is_plain_art() {
        let mut picture = piece.take_picture(budget)?;
        picture.bake(backdrop, piece.blend);
        piece.content = Content::Picture(picture);
        let what = format_args!(
            "the blend mode {name} is painted into the picture, which is right only over the layers behind it"
        );
        report.approximated(&piece.place, what);
    } else if piece.blend.keyword().is_some() {
        report
            .approximated(&piece.place, format_args!("the blend mode {name} reaches only the layers of its own group"));
        return Ok(());
    } else {
        report.approximated(&piece.place, format_args!("the blend mode {name} is drawn as Normal"));
    }
    piece.blend = Blend::NORMAL;
    Ok(())
}
