//! The document between reading and layout: a tree whose masks, fills and clipping are already worked out.

use super::area::Area;
use super::budget::Budget;
use super::paint::blend::Blend;
use super::paint::mask::Mask;
use super::paint::picture::Picture;
use super::tags::Tags;
use super::text::Text;
use crate::Result;

/// A text layer is named after all its words.
const MAX_ID_CHARS: usize = 32;

/// Every piece at any depth.
pub(crate) fn all_pieces(pieces: &[Piece]) -> impl Iterator<Item = &Piece> {
    let mut pending: Vec<_> = pieces.iter().collect();
    std::iter::from_fn(move || pending.pop().inspect(|piece| pending.extend(piece.children())))
}

/// What will become one widget.
pub(crate) struct Piece {
    pub tags: Tags,
    /// The file's name and the layer's path, for the report.
    pub place: String,
    /// Photoshop's id of the layer.
    pub number: Option<u32>,
    pub area: Area,
    pub is_visible: bool,
    pub opacity: f32,
    pub blend: Blend,
    /// The functions of its `effects` property.
    pub effects: Vec<String>,
    pub content: Content,
}

pub(crate) enum Content {
    Picture(Picture),
    Color([u8; 4]),
    /// With Photoshop's rendering of it.
    Text(Box<Text>, Picture),
    Group(Group),
}

#[derive(Default)]
pub(crate) struct Group {
    /// From the bottom up.
    pub children: Vec<Piece>,
    /// Whether the children blend with what is behind the group.
    pub passes_through: bool,
    pub mask: Option<Mask>,
    /// An artboard's background. It also cuts the children to the artboard.
    pub artboard: Option<[u8; 4]>,
}

impl Content {
    pub(crate) fn area(&self, canvas: Area) -> Area {
        match self {
            Self::Picture(picture) => picture.area,
            Self::Color(_) => canvas,
            Self::Text(text, picture) if picture.area.is_empty() => {
                let [left, top, right, bottom] = text.first_line;
                Area::around([left, top, right + 1.0, bottom])
            }
            Self::Text(_, picture) => picture.area,
            Self::Group(group) => group.children.iter().fold(Area::default(), |area, child| area.union(child.area)),
        }
    }
}

impl Piece {
    /// A piece with no tags, opacity or blend mode.
    pub(crate) fn plain(name: &str, place: &str, area: Area, content: Content) -> Self {
        Self {
            tags: Tags { name: name.into(), ..Tags::default() },
            place: place.into(),
            number: None,
            area,
            is_visible: true,
            opacity: 1.0,
            blend: Blend::NORMAL,
            effects: Vec::new(),
            content,
        }
    }

    /// A plain piece that belongs to this one, has its area, and is named after it.
    pub(crate) fn helper(&self, suffix: &str, content: Content) -> Self {
        Self::plain(&format!("{} {suffix}", self.tags.name), &self.place, self.area, content)
    }

    /// What its id is made from.
    pub(crate) fn id_stem(&self) -> String {
        self.tags.name.chars().take(MAX_ID_CHARS).collect()
    }

    pub(crate) fn children(&self) -> &[Self] {
        if let Content::Group(group) = &self.content { &group.children } else { &[] }
    }

    /// Whether it, or anything in it, passes a test.
    pub(crate) fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    /// Whether making one picture of it would lose nothing but its layers' names.
    pub(crate) fn is_plain_art(&self) -> bool {
        let is_more = |piece: &Self| {
            let is_text = matches!(piece.content, Content::Text(..));
            is_text || !piece.is_visible || !piece.effects.is_empty() || piece.tags.asks_for_widget()
        };
        !self.any(&is_more)
    }

    /// Whether it has a layer style that its pixels lack, so that making a picture of it would lose that.
    pub(crate) fn has_style_in_properties(&self) -> bool {
        let is_styled_text = matches!(&self.content, Content::Text(text, _) if text.has_layer_style);
        is_styled_text || self.children().iter().any(|it| !it.effects.is_empty() || it.has_style_in_properties())
    }

    /// Whether it is a group that draws as its children would without it.
    pub(crate) fn is_only_a_folder(&self) -> bool {
        let is_open = |group: &Group| group.passes_through && group.mask.is_none();
        matches!(&self.content, Content::Group(group) if is_open(group))
            && self.opacity == 1.0
            && self.effects.is_empty()
    }

    /// Its pixels, before its own opacity and blend mode.
    pub(crate) fn flatten(&self, budget: &Budget) -> Result<Picture> {
        match &self.content {
            Content::Picture(picture) | Content::Text(_, picture) => {
                budget.spend(picture.area).map(|_| picture.clone())
            }
            Content::Color(color) => Picture::from_fn(self.area, budget, |_, _| *color),
            Content::Group(group) => {
                let background = group.artboard.unwrap_or_default();
                let mut picture = Picture::from_fn(self.area, budget, |_, _| background)?;
                for child in &group.children {
                    child.draw_onto(&mut picture, budget)?;
                }
                if let Some(mask) = &group.mask {
                    picture.multiply_alpha(|x, y| mask.at(x, y));
                }
                Ok(picture)
            }
        }
    }

    pub(crate) fn draw_onto(&self, backdrop: &mut Picture, budget: &Budget) -> Result {
        match &self.content {
            _ if !self.is_visible => {}
            Content::Picture(picture) | Content::Text(_, picture) => backdrop.draw(picture, self.blend, self.opacity),
            Content::Group(group) if self.is_only_a_folder() => {
                for child in &group.children {
                    child.draw_onto(backdrop, budget)?;
                }
            }
            _ => backdrop.draw(&self.flatten(budget)?, self.blend, self.opacity),
        }
        Ok(())
    }

    /// Shows it only where a mask does.
    pub(crate) fn cut(&mut self, mask: Mask, budget: &Budget) -> Result {
        match &mut self.content {
            Content::Group(group) => group.mask = Some(mask),
            Content::Text(..) => {
                let content = std::mem::replace(&mut self.content, Content::Group(Group::default()));
                let children = vec![self.helper("text", content)];
                self.content = Content::Group(Group { children, mask: Some(mask), ..Group::default() });
            }
            Content::Picture(_) | Content::Color(_) => {
                let mut picture = self.take_picture(budget)?;
                picture.multiply_alpha(|x, y| mask.at(x, y));
                self.set_picture(picture);
            }
        }
        Ok(())
    }

    /// As [`Self::flatten`], for a caller that goes on to [`Self::set_picture`].
    pub(crate) fn take_picture(&mut self, budget: &Budget) -> Result<Picture> {
        if let Content::Picture(picture) = &mut self.content {
            Ok(std::mem::take(picture))
        } else {
            self.flatten(budget)
        }
    }

    pub(crate) fn set_picture(&mut self, picture: Picture) {
        let picture = picture.trimmed();
        self.area = picture.area;
        self.content = Content::Picture(picture);
    }
}
