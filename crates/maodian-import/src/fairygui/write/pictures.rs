//! Images, clips and loaders.

use serde_json::Value as Json;

use super::Builder;
use super::values::{pair, path_from, sides};
use crate::Element;
use crate::fairygui::assets::{Picture, nine_patch};
use crate::fairygui::geometry::point;
use crate::fairygui::read::{Aspect, Node, Object};
use crate::spelling::{color, number, numbers};

impl<'p> Builder<'_, 'p> {
    pub(super) fn picture(&self, url: &str) -> Option<&'p Picture> {
        self.writer.assets.picture(self.writer.project.find(url)?)
    }

    pub(super) fn image(&mut self, object: &Object) -> Element {
        let picture = object.url.as_deref().and_then(|url| self.picture(url));
        let mut image = Element::new(if picture.is_some_and(|picture| picture.is_clip) { "Clip" } else { "Image" });
        if let Some(picture) = picture {
            self.show(picture, "src", &mut image);
        }
        paint(object.node, &mut image);
        image
    }

    /// Sets `src` or `background` to a picture, with the way that it stretches.
    pub(super) fn show(&self, picture: &Picture, attribute: &str, element: &mut Element) {
        element.set(attribute, path_from(&self.component.file, &picture.path));
        if let Some(slice) = picture.slice {
            element.set("slice", sides(slice));
        }
        if !picture.tiled_cells.is_empty() {
            element.set("slice-tile", picture.tiled_cells.join(" "));
        }
        if picture.is_tiled && attribute == "src" {
            element.set("mode", "tile");
        }
        if picture.is_pixel_art {
            element.set("filter", "pixel");
        }
    }

    /// A picture's URL as a value that can be passed on: a path from the root that needs no `slice` beside it.
    pub(super) fn icon(&mut self, node: &Node, url: &str) -> String {
        let (Some(item), Some(picture)) = (self.writer.project.find(url), self.picture(url)) else {
            if self.library.find(url).is_some() {
                self.dropped(node, format!("the icon `{url}` is a component, and only pictures can be passed"));
            } else if url.starts_with("ui://") {
                self.dropped(node, format!("the picture `{url}` is missing"));
            } else if !url.is_empty() {
                self.dropped(node, format!("the picture `{url}` is the game's own; set its path from the game"));
            }
            return String::new();
        };
        let writer = &mut *self.writer;
        if let Some(slice) = picture.slice.filter(|_| !writer.nine_patches.contains_key(&item)) {
            let source = &writer.project.items[item];
            let path = match nine_patch(writer.source, source, slice) {
                Ok(bytes) => {
                    let path = writer.imported.free_path(&source.folder, &source.name, "9.png");
                    writer.imported.add(&path, bytes);
                    path
                }
                Err(error) => {
                    writer.imported.report.approximated(&node.place, format!("the icon loses its nine-grid: {error}"));
                    picture.path.clone()
                }
            };
            writer.nine_patches.insert(item, path);
        }
        format!("/{}", writer.nine_patches.get(&item).unwrap_or(&picture.path))
    }

    /// Whether a loader holds a component, and not a picture.
    pub(super) fn shows_component(&self, loader: &Object) -> bool {
        !loader.node.is_on("clearOnPublish")
            && loader.node.get("url").is_some_and(|url| self.library.find(url).is_some())
    }

    pub(super) fn loader(&mut self, at: usize) -> Element {
        let object = &self.component.objects[at];
        let node = object.node;
        let url = node.get("url").unwrap_or_default();
        let align = alignment(node);
        if self.shows_component(object) {
            return self.component_loader(object, url, align);
        }
        let mut image = Element::new(if object.shows_clips { "Clip" } else { "Image" });
        let is_parameter = self.component.parameters.iter().any(|it| it.object == at && it.aspect == Aspect::Icon);
        let changes = is_parameter || object.gear("gearIcon").is_some() || object.is_animated("Icon");
        match self.picture(url) {
            Some(picture) if node.is_on("clearOnPublish") => {
                image.set("src", self.sample(&object.id, Json::from(picture.path.as_str())));
            }
            None if node.is_on("clearOnPublish") => {}
            Some(picture) if !changes => self.show(picture, "src", &mut image),
            _ => image.set("src", self.icon(node, url)),
        }
        let is_empty = self.picture(url).is_none() || node.is_on("clearOnPublish");
        if object.is_auto[0] && is_empty && !object.shows_clips {
            image.set("empty-size", numbers(&object.size));
        }
        let mode = match node.get("fill") {
            Some("scaleFree") => None,
            Some("scale") => Some("contain"),
            Some("scaleNoBorder") => Some("cover"),
            Some("scaleMatchWidth") => Some("match-width"),
            Some("scaleMatchHeight") => Some("match-height"),
            _ => Some("natural"),
        };
        if let Some(mode) = mode.filter(|_| !object.is_auto[0]) {
            image.set("mode", mode);
            if align != [0.5; 2] {
                image.set("image-align", point(align));
            }
            if mode != "contain" {
                image.set("crop", false);
            }
        }
        if node.is_on("shrinkOnly") {
            image.set("shrink-only", true);
        }
        paint(node, &mut image);
        image
    }

    fn component_loader(&mut self, object: &Object, url: &str, align: [f32; 2]) -> Element {
        let node = object.node;
        let mut panel = Element::new("Panel");
        node.ignore(&["color", "playing", "frame"]);
        let Some(used) = self.usable(node, url) else { return panel };
        let mut instance = self.instance_of(used);
        let used = &self.library.components[used];
        let [x, y] = [0, 1].map(|axis| object.size[axis] / used.size[axis].max(1.0));
        let scale = match node.get("fill") {
            Some("scaleFree") => [x, y],
            Some("scale") => [x.min(y); 2],
            Some("scaleNoBorder") => [x.max(y); 2],
            Some("scaleMatchWidth") => [x; 2],
            Some("scaleMatchHeight") => [y; 2],
            _ => [1.0; 2],
        };
        let scale = if node.is_on("shrinkOnly") { scale.map(|factor| factor.min(1.0)) } else { scale };
        if object.is_auto[0] {
            return panel.with("layout", "row").with_child(instance);
        }
        if align != [0.0; 2] {
            instance.set("side", point(align));
        }
        if used.pivot != [0.0; 2] {
            instance.set("pivot", point(align));
        }
        if scale != [1.0; 2] {
            instance.set("scale", pair(scale));
            if object.is_stretched(0) || object.is_stretched(1) {
                self.approximated(
                    node,
                    format!("the component in `{}` keeps its scale when that is resized", object.name),
                );
            }
        }
        panel.push(instance);
        panel
    }
}

/// `align` and `vAlign` as fractions.
pub(super) fn alignment(node: &Node) -> [f32; 2] {
    [node.get("align"), node.get("vAlign")].map(|name| match name {
        Some("center" | "middle") => 0.5,
        Some("right" | "bottom") => 1.0,
        _ => 0.0,
    })
}

/// The tint, flip, fill and frame of an `Image` or a `Clip`.
fn paint(node: &Node, image: &mut Element) {
    if let Some(tint) = node.color("color") {
        image.set("tint", color(tint));
    }
    match node.get("flip") {
        Some("hz") => image.set("flip", "horizontal"),
        Some("vt") => image.set("flip", "vertical"),
        Some("both") => image.set("flip", "both"),
        _ => {}
    }
    let is_stopped = node.is_off("playing");
    let frame = node.count("frame") + 1;
    if image.name == "Clip" {
        image.set("playing", !is_stopped);
        image.set("frame", frame);
    }

    let origin = node.count("fillOrigin");
    let turn = if node.is_off("fillClockwise") { "counterclockwise" } else { "clockwise" };
    let amount = node.number("fillAmount").unwrap_or(100.0).clamp(0.0, 100.0) / 100.0;
    let (from, detail) = match node.get("fillMethod") {
        Some("hz") => (["left", "right"][origin % 2], None),
        Some("vt") => (["top", "bottom"][origin % 2], None),
        Some("radial90") => {
            (turn, Some(("fill-origin", ["top-left", "top-right", "bottom-left", "bottom-right"][origin % 4])))
        }
        Some("radial180") => (turn, Some(("fill-origin", ["top", "bottom", "left", "right"][origin % 4]))),
        Some("radial360") => {
            (turn, (!origin.is_multiple_of(4)).then(|| ("fill-start", ["0", "180", "270", "90"][origin % 4])))
        }
        _ => return,
    };
    if amount < 1.0 {
        image.set("fill", number(amount));
    }
    if from != "left" {
        image.set("fill-from", from);
    }
    if let Some((name, value)) = detail {
        image.set(name, value);
    }
}
