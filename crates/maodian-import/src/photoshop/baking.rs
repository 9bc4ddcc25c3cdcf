//! Keeps the look of blend modes that a widget can't have, by working them into the pixels.

use super::area::Area;
use super::budget::Budget;
use super::paint::blend::Blend;
use super::paint::picture::Picture;
use super::piece::{Content, Piece};
use crate::{Report, Result};

/// What a widget with a `blend` would be blended with.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Behind {
    /// The layers below it and then the game, which the artist stood in for with a layer that is not shown.
    Game,
    /// The layers below it, which may leave parts transparent.
    Document,
    /// The layers below it in a group that is drawn alone, which may leave parts transparent too.
    Group,
    /// Less than in Photoshop: a group with a mask or an opacity is drawn alone, but Photoshop's passes through.
    TooLittle,
}

/// When a widget's own `blend` gives the look that the artist saw.
#[derive(PartialEq)]
enum Exact {
    Always,
    OverOpaquePixels,
    Never,
}

fn exactness(blend: Blend, behind: Behind) -> Exact {
    match (blend.keyword(), behind) {
        (Some("normal"), _) => Exact::Always,
        (None, _) | (_, Behind::TooLittle) => Exact::Never,
        // Over transparency, Photoshop shows a layer as it is, but these would change what is behind the whole.
        (Some("multiply"), Behind::Document) | (Some("add"), Behind::Group) => Exact::OverOpaquePixels,
        _ => Exact::Always,
    }
}

pub(crate) fn bake_blends(pieces: &mut [Piece], canvas: Area, behind: Behind, budget: &Budget, report: &mut Report) {
    if !pieces.iter().any(|piece| may_need_baking(piece, behind)) {
        return;
    }
    let area = pieces.iter().fold(Area::default(), |area, piece| area.union(piece.area)).intersection(canvas);
    let backdrop = Picture::clear(area, budget);
    if backdrop.and_then(|mut backdrop| bake(pieces, &mut backdrop, behind, budget, report)).is_err() {
        give_up(pieces, report);
    }
}

/// For a document that is too large to bake.
fn give_up(pieces: &mut [Piece], report: &mut Report) {
    for piece in pieces {
        if piece.blend.keyword().is_none() {
            draw_as_normal(piece, report);
        }
        if let Content::Group(group) = &mut piece.content {
            give_up(&mut group.children, report);
        }
    }
}

fn draw_as_normal(piece: &mut Piece, report: &mut Report) {
    report.approximated(&piece.place, format_args!("the blend mode {} is drawn as Normal", piece.blend.name));
    piece.blend = Blend::NORMAL;
}

/// What is behind a group's children.
fn inside(piece: &Piece, behind: Behind) -> Behind {
    match &piece.content {
        Content::Group(group) if !group.passes_through => Behind::Group,
        _ if piece.is_only_a_folder() && !piece.tags.asks_for_picture() => behind,
        _ => Behind::TooLittle,
    }
}

fn may_need_baking(piece: &Piece, behind: Behind) -> bool {
    exactness(piece.blend, behind) != Exact::Always
        || piece.children().iter().any(|child| may_need_baking(child, inside(piece, behind)))
}

/// Bakes the pieces that need it, and draws each onto the backdrop for those above it.
fn bake(pieces: &mut [Piece], backdrop: &mut Picture, behind: Behind, budget: &Budget, report: &mut Report) -> Result {
    for piece in pieces {
        let inner = inside(piece, behind);
        let area = piece.area.intersection(backdrop.area);
        if let Content::Group(group) = &mut piece.content
            && group.children.iter().any(|child| may_need_baking(child, inner))
        {
            let start =
                |x, y| if group.passes_through { backdrop.at(x, y) } else { group.artboard.unwrap_or_default() };
            let mut own_backdrop = Picture::from_fn(area, budget, start)?;
            bake(&mut group.children, &mut own_backdrop, inner, budget, report)?;
        }
        let is_drawn = |x, y| !matches!(&piece.content, Content::Picture(picture) if picture.at(x, y)[3] == 0);
        let is_exact = match exactness(piece.blend, behind) {
            Exact::Always => true,
            Exact::OverOpaquePixels => area.points().all(|(x, y)| backdrop.at(x, y)[3] == 255 || !is_drawn(x, y)),
            Exact::Never => false,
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
        piece.blend = Blend::NORMAL;
    } else if piece.blend.keyword().is_some() {
        report.approximated(
            &piece.place,
            format_args!("the blend mode {name} has other things behind it than in Photoshop"),
        );
    } else {
        draw_as_normal(piece, report);
    }
    Ok(())
}
