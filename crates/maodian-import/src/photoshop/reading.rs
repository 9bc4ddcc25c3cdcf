//! Turns layers into pieces.

use std::fmt::Display;

use super::area::Area;
use super::effects;
use super::file::File;
use super::file::descriptor::Value;
use super::file::layers::Layer;
use super::paint::blend::Blend;
use super::paint::fill::{fill_of, paint, paint_shape, stroke_of};
use super::paint::mask::Mask;
use super::paint::outline::Outline;
use super::piece::{Content, Group, Piece};
use super::steps::Steps;
use super::tags::Tags;
use super::text::Text;
use crate::{Error, Report, Result};

const PASS_THROUGH: [u8; 4] = *b"pass";
const TEXT_MARGIN: i32 = 64;
const MAX_NAME_CHARS: usize = 255;

const ADJUSTMENTS: [(&[u8; 4], &str); 17] = [
    (b"brit", "Brightness/Contrast"),
    (b"levl", "Levels"),
    (b"curv", "Curves"),
    (b"expA", "Exposure"),
    (b"vibA", "Vibrance"),
    (b"hue ", "Hue/Saturation"),
    (b"hue2", "Hue/Saturation"),
    (b"blnc", "Color Balance"),
    (b"blwh", "Black & White"),
    (b"phfl", "Photo Filter"),
    (b"mixr", "Channel Mixer"),
    (b"clrL", "Color Lookup"),
    (b"nvrt", "Invert"),
    (b"post", "Posterize"),
    (b"thrs", "Threshold"),
    (b"grdm", "Gradient Map"),
    (b"selc", "Selective Color"),
];

pub(crate) struct Reader<'a> {
    pub file: &'a File<'a>,
    pub report: &'a mut Report,
    pub steps: Steps<'a>,
}

pub(crate) fn count_layers(layers: &[Layer<'_>]) -> usize {
    layers.iter().map(|layer| 1 + layer.children.as_deref().map_or(0, count_layers)).sum()
}

impl Reader<'_> {
    /// The pieces of the layers in one group, whose place in the report is `parent`.
    pub(crate) fn pieces(&mut self, layers: &[Layer<'_>], parent: &str) -> Result<Vec<Piece>> {
        let mut pieces = Vec::new();
        for stack in layers.chunk_by(|_, above| above.is_clipped) {
            let base = self.piece(&stack[0], parent)?;
            let mut clipped = Vec::new();
            for layer in &stack[1..] {
                clipped.extend(self.piece(layer, parent)?);
            }
            let Some(base) = base else {
                for piece in clipped {
                    self.report.dropped(piece.place, "the layer, because the one that it is clipped to was dropped");
                }
                continue;
            };
            let place = base.place.clone();
            let is_blended_apart = stack[0].blocks.byte(b"clbl") == Some(0);
            if is_blended_apart && !clipped.is_empty() {
                self.report.approximated(&place, "the layers that are clipped to it are blended with it as a group");
            }
            let whole = self.clip(base, clipped);
            pieces.extend(self.unless_failed(whole, &place, "the layer, with those that are clipped to it")?);
        }
        Ok(pieces)
    }

    /// One bad layer is reported, and doesn't stop the import. Only running out of the budget does.
    fn unless_failed<T>(&mut self, result: Result<T>, place: &str, what: impl Display) -> Result<Option<T>> {
        self.file.budget.check()?;
        Ok(result.map_err(|error| self.report.dropped(place, format_args!("{what}, because {error}"))).ok())
    }

    fn piece(&mut self, layer: &Layer<'_>, parent: &str) -> Result<Option<Piece>> {
        let name: String = layer.name.chars().take(MAX_NAME_CHARS).collect();
        self.steps.begin(&name);
        let tags = Tags::parse(&name);
        if tags.is_ignored {
            return Ok(None);
        }
        let place = format!("{parent} / {name}");
        let piece = self.read(layer, tags, &place);
        self.unless_failed(piece, &place, "the layer")
    }

    fn read(&mut self, layer: &Layer<'_>, tags: Tags, place: &str) -> Result<Piece> {
        let file = self.file;
        if let Some((_, name)) = ADJUSTMENTS.iter().find(|(key, _)| layer.blocks.get(&[*key]).is_some()) {
            return Err(Error::new(format!("it is a {name} adjustment; merge it into the layers below")));
        }
        let mut area = None;
        let mut needs_vector_mask = true;
        let content = if let Some(children) = &layer.children {
            let artboard = self.artboard(layer)?;
            area = artboard.map(|(area, _)| area);
            let children = self.pieces(children, place)?;
            let passes_through = layer.blend == PASS_THROUGH && artboard.is_none();
            Content::Group(Group { children, passes_through, mask: None, artboard: artboard.map(|(_, color)| color) })
        } else if let Some(block) = layer.blocks.get(&[b"TySh"]) {
            self.text(layer, block, place)?
        } else if let fill @ Value::Record(_) = fill_of(layer)? {
            let (content, is_cut) = self.fill(layer, &fill)?;
            needs_vector_mask = !is_cut;
            content
        } else {
            Content::Picture(file.pixels(layer)?.trimmed())
        };

        let blend = Blend::of_layer(layer.blend);
        if blend.is_none() && layer.blend != PASS_THROUGH {
            let name = if layer.blend == *b"diss" { "the blend mode Dissolve" } else { "an unknown blend mode" };
            self.report.approximated(place, format_args!("{name} is drawn as Normal"));
        }
        if layer.has_blend_ranges {
            self.report.dropped(place, "the Blend If ranges");
        }
        if layer.blocks.byte(b"knko").is_some_and(|depth| depth != 0) {
            self.report.dropped(place, "the knockout");
        }
        if layer.blocks.get(&[b"brst"]).is_some_and(|channels| !channels.is_empty()) {
            self.report.dropped(place, "the choice of channels to blend");
        }
        let mut piece = Piece {
            tags,
            place: place.into(),
            number: layer.number,
            area: area.unwrap_or_else(|| content.area(file.canvas)),
            is_visible: layer.is_visible,
            opacity: f32::from(layer.opacity) / 255.0,
            blend: blend.unwrap_or(Blend::NORMAL),
            effects: Vec::new(),
            content,
        };
        // In another font, text may reach beyond its pixels, and must show wherever the mask lets it.
        let may_grow = area.is_none() && piece.any(&|it| matches!(it.content, Content::Text(..)));
        let reach = if may_grow { piece.area.grown(TEXT_MARGIN) } else { piece.area };
        if let Some(mask) = Mask::of(file, layer, reach, needs_vector_mask)? {
            let shown = mask.area;
            piece.cut(mask, &file.budget)?;
            if may_grow {
                piece.area = piece.area.union(shown);
            }
        }
        if piece.area.is_empty() {
            return Err(Error::new("it is empty"));
        }
        let applied = effects::apply(file, layer, &mut piece, self.report);
        self.unless_failed(applied, place, "the layer style")?;
        Ok(piece)
    }

    /// An artboard's area and background.
    fn artboard(&self, layer: &Layer<'_>) -> Result<Option<(Area, [u8; 4])>> {
        let artboard = layer.blocks.descriptor(&[b"artb", b"artd", b"abdd"], 0)?;
        let edges = ["Left", "Top", "Rght", "Btom"].map(|key| artboard.get("artboardRect").get(key).number_or(0.0));
        let color = match artboard.get("artboardBackgroundType").number_or(1.0) as u8 {
            1 => [255; 4],
            2 => [0, 0, 0, 255],
            3 => [0; 4],
            _ => self.file.colors.of(artboard.get("Clr")),
        };
        Ok(Some((Area::around(edges), color)).filter(|(area, _)| !area.is_empty()))
    }

    fn text(&mut self, layer: &Layer<'_>, block: &[u8], place: &str) -> Result<Content> {
        let picture = self.file.pixels(layer)?.trimmed();
        Ok(match Text::read(self.file, block, picture.area.edges()) {
            Ok(text) => Content::Text(Box::new(text), picture),
            Err(error) => {
                self.report.approximated(place, format_args!("the text is kept as a picture, because {error}"));
                Content::Picture(picture)
            }
        })
    }

    /// A fill or shape layer's content, and whether that is already cut to the shape.
    fn fill(&self, layer: &Layer<'_>, fill: &Value) -> Result<(Content, bool)> {
        let file = self.file;
        let outline = Outline::of(layer, file.canvas)?;
        let stroke = stroke_of(layer)?;
        if outline.is_none() && fill.get("Clr").exists() && layer.area.is_empty() {
            return Ok((Content::Color(file.colors.of(fill.get("Clr"))), false));
        }
        let stored = file.pixels(layer)?.trimmed();
        if !stored.area.is_empty() {
            // Some versions store the fill uncut, and leave the shape to the mask.
            let is_cut = stroke.is_some() || !stored.is_opaque();
            let is_one_color = stored.pixels.iter().all(|pixel| *pixel == stored.pixels[0]);
            let is_plain = outline.is_none() && stored.area == file.canvas && is_one_color;
            return Ok((if is_plain { Content::Color(stored.pixels[0]) } else { Content::Picture(stored) }, is_cut));
        }
        if let (Some(outline), Some(stroke)) = (&outline, &stroke) {
            return Ok((Content::Picture(paint_shape(file, fill, outline, stroke)?.trimmed()), true));
        }
        let area = match &outline {
            Some(outline) if outline.is_bounded() => Area::around(outline.bounds().unwrap_or_default()),
            _ => file.canvas,
        };
        let bounds = outline.and_then(|outline| outline.bounds()).unwrap_or(file.canvas.edges());
        Ok((Content::Picture(paint(file, fill, area.intersection(file.canvas), bounds)?.trimmed()), false))
    }

    /// Joins a layer with those that show only inside it.
    fn clip(&mut self, mut base: Piece, mut clipped: Vec<Piece>) -> Result<Piece> {
        let budget = &self.file.budget;
        if clipped.is_empty() {
            return Ok(base);
        }
        if matches!(base.content, Content::Text(..)) && !base.tags.asks_for_picture() {
            self.report.approximated(&base.place, "the text is kept as a picture, because layers are clipped to it");
            if base.has_style_in_properties() {
                self.report.dropped(&base.place, "the text's layer style, as the text is a picture");
            }
        }
        // Shading is part of the art, and merging it costs nothing at run time.
        if !matches!(base.content, Content::Group(_)) {
            let mut picture = base.take_picture(budget)?;
            let plain = clipped.iter().take_while(|piece| piece.is_plain_art()).count();
            for piece in clipped.drain(..plain) {
                picture.draw_inside(&piece.flatten(budget)?, piece.blend, piece.opacity);
            }
            base.set_picture(picture);
        }
        if clipped.is_empty() {
            return Ok(base);
        }

        let mask = Mask::from_alpha(&base.flatten(budget)?);
        let inside = Group { children: clipped, passes_through: true, mask: Some(mask), artboard: None };
        let inside = base.helper("clipped", Content::Group(inside));
        let content = std::mem::replace(&mut base.content, Content::Group(Group::default()));
        let mut shape = base.helper("shape", content);
        shape.tags.slice = base.tags.slice.take();
        shape.tags.is_image = std::mem::take(&mut base.tags.is_image);
        base.content = Content::Group(Group { children: vec![shape, inside], ..Group::default() });
        Ok(base)
    }
}
