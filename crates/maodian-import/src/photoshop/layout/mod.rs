//! Turns pieces into a layout and its art.

mod anchors;
mod components;
mod slices;

use std::collections::{BTreeMap, HashMap};

use anchors::{Sizing, place, place_point};
use components::Components;
use maodian_document::checksum;

use super::area::Area;
use super::budget::Budget;
use super::paint::picture::Picture;
use super::piece::{Content, Group, Piece, all_pieces};
use super::steps::Steps;
use super::tags::{STATES, state_named};
use super::text::Text;
use super::update::{Earlier, LayerId};
use crate::spelling::{Ids, color, number, numbers};
use crate::{Element, Imported, Progress, Result};

const ART_FOLDER: &str = "art";
const ROOT_ID: &str = "document";

struct Builder<'a> {
    imported: &'a mut Imported,
    budget: &'a Budget,
    earlier: &'a Earlier,
    steps: Steps<'a>,
    /// The ids of the layout, or of the component that is being built.
    ids: Ids,
    /// The ids that layers keep from the earlier import, by Photoshop's ids.
    kept_ids: HashMap<u32, String>,
    given_ids: Vec<LayerId>,
    /// The instances that the piece being built is inside.
    instances: Vec<String>,
    /// The paths of the pictures, by the checksums of their files.
    art: HashMap<u64, String>,
    /// The name of each font's style.
    fonts: BTreeMap<String, String>,
    style_names: Ids,
    components: Components,
}

/// Adds the art to `imported`, and returns the layout with the ids that its layers got.
pub(crate) fn build(
    pieces: Vec<Piece>,
    canvas: Area,
    budget: &Budget,
    earlier: &Earlier,
    imported: &mut Imported,
    progress: &mut dyn FnMut(Progress<'_>),
) -> Result<(Element, Vec<LayerId>)> {
    let kept_ids = earlier.ids_to_keep(&pieces);
    let mut ids = Ids::default();
    for id in kept_ids.values().chain(&earlier.designers_ids).map(String::as_str).chain([ROOT_ID]) {
        ids.reserve(id);
    }
    let mut builder = Builder {
        imported,
        budget,
        earlier,
        steps: Steps::new(progress, all_pieces(&pieces).count()),
        ids,
        kept_ids,
        given_ids: Vec::new(),
        instances: Vec::new(),
        art: HashMap::new(),
        fonts: BTreeMap::new(),
        style_names: Ids::default(),
        components: Components::default(),
    };
    let [_, _, width, height] = canvas.edges();
    let mut root = Element::new("Panel").with("id", ROOT_ID).with("size", numbers(&[width, height])).with("clip", true);
    for piece in pieces {
        root.push(builder.widget(piece, canvas, None)?);
    }
    let mut layout = Element::layout();
    layout.children.extend(builder.fonts.values().map(|name| Element::new("Style").with("name", name)));
    layout.children.extend(builder.components.into_elements());
    Ok((layout.with_child(root), builder.given_ids))
}

impl Builder<'_> {
    /// `page` is the state of the button around it that it is shown in.
    fn widget(&mut self, mut piece: Piece, parent: Area, page: Option<&str>) -> Result<Element> {
        self.steps.begin(&piece.tags.name);
        let id = self.id(&piece);
        if piece.tags.asks_for_picture() && !matches!(piece.content, Content::Picture(_)) {
            if piece.has_style_in_properties() {
                self.imported
                    .report
                    .dropped(&piece.place, "the shadows, glows and text styles in it, as it is one picture");
            }
            piece.content = Content::Picture(piece.flatten(self.budget)?);
        }
        if piece.tags.is_button && !matches!(piece.content, Content::Group(_)) {
            let content = std::mem::replace(&mut piece.content, Content::Group(Group::default()));
            let mut face = piece.helper("face", content);
            face.tags.slice = piece.tags.slice.take();
            piece.content = Content::Group(Group { children: vec![face], ..Group::default() });
        }
        if piece.tags.state.is_some() && page.is_none() {
            self.imported
                .report
                .dropped(&piece.place, "the state's tag, because the layer is not directly in a `@button`");
        }

        // What belongs to the instance, if the piece becomes a component.
        let mut own = Element::default();
        match &piece.content {
            Content::Text(text, _) => place_point(&mut own, text.first_line, parent, text.pivot, text.origin),
            _ => place(&mut own, piece.area, parent, sizing(&piece)),
        }
        if let Some(page) = page {
            own.set("pages", page);
        } else if !piece.is_visible {
            own.set("visible", false);
        }
        if piece.opacity < 1.0 {
            own.set("opacity", number(piece.opacity));
        }

        let mut element = match piece.tags.component.take() {
            Some(name) => self.instance(piece, &id, &name)?,
            None => self.content(piece, &id)?,
        };
        // The id and what it shows come first, then its place, and then how it looks.
        let shown = element
            .attributes
            .iter()
            .take_while(|(name, _)| ["src", "text", "markup"].contains(&name.as_str()))
            .count();
        element.attributes.splice(shown..shown, own.attributes);
        element.attributes.insert(0, ("id".into(), id));
        Ok(element)
    }

    fn id(&mut self, piece: &Piece) -> String {
        let number = piece.number.filter(|_| self.instances.is_empty());
        let name = piece.id_stem();
        let id = number.and_then(|number| self.kept_ids.remove(&number)).unwrap_or_else(|| self.ids.take(&name));
        self.given_ids.extend(number.map(|number| LayerId { number, name: piece.tags.name.clone(), id: id.clone() }));
        id
    }

    fn instance(&mut self, piece: Piece, id: &str, name: &str) -> Result<Element> {
        let place = piece.place.clone();
        let size = numbers(&[piece.area.width() as f32, piece.area.height() as f32]);
        let has_size = matches!(piece.content, Content::Group(_) | Content::Color(_));
        let outer_ids = std::mem::take(&mut self.ids);
        self.instances.push(id.into());
        let root = self.content(piece, "");
        self.instances.pop();
        self.ids = outer_ids;
        let root = if has_size { root?.with("size", size) } else { root? };
        let (instance, is_variant) = self.components.instance(name, root);
        if is_variant {
            let what = format!(
                "it differs from the first `{name}` in more than text and pictures, so it is the component `{}`",
                instance.name
            );
            self.imported.report.approximated(place, what);
        }
        Ok(instance)
    }

    /// The widget without its id and place.
    fn content(&mut self, piece: Piece, id: &str) -> Result<Element> {
        let is_isolated = needs_isolating(&piece);
        let mut element = match piece.content {
            Content::Picture(picture) => self.image(&picture, piece.tags.slice.as_deref(), id, &piece.place),
            // Without `hit`, a panel with a background would take the pointer from the buttons under it.
            Content::Color(fill) => Element::new("Panel").with("background", color(fill)).with("hit", "children"),
            Content::Text(text, _) => self.text(*text, &piece.place),
            Content::Group(group) => self.group(group, piece.area, piece.tags.is_button, id)?,
        };
        if is_isolated {
            element.set("isolate", true);
        }
        if let Some(keyword) = piece.blend.keyword().filter(|_| !piece.blend.is_normal()) {
            element.set("blend", keyword);
        }
        if !piece.effects.is_empty() {
            element.set("effects", piece.effects.join(" "));
        }
        Ok(element)
    }

    fn image(&mut self, picture: &Picture, slice: Option<&str>, id: &str, place: &str) -> Element {
        let image = Element::new("Image").with("src", self.save(picture, id));
        let Some(written) = slice else { return image };
        let borders = slices::written_borders(written, picture).unwrap_or_else(|| {
            if !written.is_empty() {
                let what =
                    format!("`@slice={written}` is not 1, 2 or 4 borders that fit, so they were found from the pixels");
                self.imported.report.approximated(place, what);
            }
            slices::found_borders(picture)
        });
        let [left, top, right, bottom] = borders.map(|border| border as f32);
        let count = if (left, top) != (right, bottom) { 4 } else { 1 + usize::from(left != top) };
        image.with("slice", numbers(&[left, top, right, bottom][..count]))
    }

    fn text(&mut self, text: Text, place: &str) -> Element {
        let mut element = text.element;
        let report = &mut self.imported.report;
        for loss in text.losses {
            report.dropped(place, format_args!("the text's {loss}"));
        }
        if let Some((font, others)) = text.fonts.split_first() {
            let style = self.fonts.entry(font.clone()).or_insert_with(|| {
                let style = self.style_names.take(&format!("font {font}"));
                let what = format!(
                    "the font {font} is not in the file; give the style `{style}` a `font`, or the project's is used"
                );
                report.approximated(place, what);
                style
            });
            element.set("style", style);
            for other in others {
                report
                    .approximated(place, format_args!("the part in the font {other} takes the font of the first part"));
            }
        }
        element
    }

    fn group(&mut self, group: Group, area: Area, is_button: bool, id: &str) -> Result<Element> {
        let mut element =
            if is_button { Element::new("Button").with("background", "none") } else { Element::new("Panel") };
        if let Some(background) = group.artboard {
            element.set("clip", true);
            if background[3] > 0 {
                element.set("background", color(background));
            }
        }
        if let Some(mask) = &group.mask {
            let picture = Picture::from_fn(area, self.budget, |x, y| [255, 255, 255, mask.at(x, y)])?;
            element.set("mask", self.save(&picture, &format!("{id}_mask")));
        }
        let state_of = |child: &Piece| child.tags.state.or(state_named(&child.tags.name)).filter(|_| is_button);
        let has_state = |state: &&str| group.children.iter().any(|child| state_of(child) == Some(*state));
        // The button's page follows its state, and each state's layers show on that page.
        if STATES.iter().any(has_state) {
            element.set("page", STATES[0]);
        }
        for state in STATES[1..].iter().filter(|state| has_state(state)) {
            element.push(Element::new("When").with("state", state).with("page", state));
            match *state {
                "checked" => element.set("toggle", true),
                "disabled" => element.set("grey", false),
                _ => {}
            }
        }
        for child in group.children {
            let page = state_of(&child);
            element.push(self.widget(child, area, page)?);
        }
        Ok(element)
    }

    /// Adds a picture to the art, unless an equal one is there, and returns its path.
    fn save(&mut self, picture: &Picture, id: &str) -> String {
        let png = picture.to_png();
        let sum = checksum(&png);
        if let Some(path) = self.art.get(&sum).filter(|path| self.imported.bytes(path) == Some(&png)) {
            return path.clone();
        }
        let stem = self.instances.iter().map(String::as_str).chain([id]).collect::<Vec<_>>().join("_");
        let path = self.imported.free_path(ART_FOLDER, stem.trim_end_matches('_'), "png");
        let path = self.earlier.moved.get(&path).cloned().unwrap_or(path);
        self.imported.add(&path, png);
        self.art.insert(sum, path.clone());
        path
    }
}

fn sizing(piece: &Piece) -> Sizing {
    match &piece.content {
        Content::Picture(_) if piece.tags.slice.is_none() => Sizing::Natural,
        _ if piece.tags.is_button || piece.tags.component.is_some() => Sizing::Fixed,
        Content::Group(group) if group.mask.is_some() || group.artboard.is_some() => Sizing::Fixed,
        _ => Sizing::Stretchable,
    }
}

/// Whether drawing a group's children one by one would look different from drawing them as one picture.
fn needs_isolating(piece: &Piece) -> bool {
    let Content::Group(group) = &piece.content else { return false };
    let has_blends = group.children.iter().any(|child| child.any(&|it| !it.blend.is_normal()));
    let may_overlap = group.artboard.is_some()
        || group.children.len() > 1
        || group.children.iter().any(|it| !it.children().is_empty());
    let hides_backdrop = group.artboard.is_some_and(|background| background[3] == 255);
    !piece.blend.is_normal()
        || (has_blends && !group.passes_through && !hides_backdrop)
        || (piece.opacity < 1.0 && may_overlap)
}
