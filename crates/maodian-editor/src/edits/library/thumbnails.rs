//! Small pictures of the project's components, each drawn once and kept until something that it shows changes.

use maodian::soft::{Canvas, SoftRenderer};
use maodian::{Rect, Sides, Value, Vec2, WidgetId};
use maodian_document::checksum;

use crate::context::Context;
use crate::model::preview::Preview;
use crate::model::stage::set_screen;
use crate::model::thumbnails::IN_CHROME;

/// A picture's size, and the room that is left around the component in it.
const SIZE: Vec2 = Vec2::new(68.0, 44.0);
const MARGIN: f32 = 4.0;
/// The width that a component is given if it expects its parent to give it one.
const STRETCHED_WIDTH: f32 = 140.0;
/// An empty parameter with one of these names shows a word.
const CAPTIONS: [&str; 4] = ["text", "title", "caption", "label"];
/// A picture whose channels vary by less than this shows nothing.
const LEAST_CONTRAST: u8 = 12;

/// A PNG of an instance, or `None` if it shows nothing.
fn picture(preview: &mut Preview, instance: WidgetId, screen: Vec2, scale: f32) -> Option<Vec<u8>> {
    let ui = &mut preview.ui;
    ui.reload_images();
    set_screen(ui, screen, Sides::all(0.0), 1.0);
    for name in ui.parameter_names(instance).iter().filter(|name| CAPTIONS.contains(&name.as_str())) {
        if ui.value(instance, name.as_str()).is_ok_and(|value| value.as_str() == Some("")) {
            _ = ui.set(instance, name.as_str(), "Text");
        }
    }
    let size = ui.rect(instance)?.size;
    if size != screen && (size.x == 0.0 || size.x >= screen.x) {
        _ = ui.set(instance, "width", STRETCHED_WIDTH);
    }
    let own = ui.rect(instance)?;
    // A container with no size of its own fills the screen, and only what is in it is of interest.
    let children: Vec<_> = ui.children(instance).filter(|_| own.size == screen).collect();
    let shown = children.into_iter().filter_map(|child| ui.rect(child)).reduce(Rect::union).unwrap_or(own);
    let room = SIZE - Vec2::splat(MARGIN * 2.0);
    let zoom = (room.x / shown.size.x).min(room.y / shown.size.y).clamp(0.01, 1.0);
    // Text may come out a little wider at another scale, and must not wrap for that.
    let values =
        [("size", Value::from(own.size + Vec2::new(2.0, 0.0))), ("translate", (own.center() - shown.center()).into())];
    for (property, value) in values.into_iter().chain([("keep-on-screen", false.into()), ("pos", Vec2::ZERO.into())]) {
        _ = ui.set_animated(instance, property, value);
    }
    set_screen(ui, SIZE / zoom, Sides::all(0.0), zoom * scale);
    let background = ui.palette_color("surface");
    let frame = ui.update(0.0);
    let mut canvas = Canvas::new(frame.size()[0], frame.size()[1]);
    for pixel in canvas.pixels.chunks_mut(4) {
        pixel.copy_from_slice(&[background.r, background.g, background.b, 255]);
    }
    SoftRenderer::new().render_over(frame, &mut canvas);
    let is_blank = canvas
        .pixels
        .iter()
        .zip(canvas.pixels.iter().take(4).cycle())
        .all(|(it, first)| it.abs_diff(*first) < LEAST_CONTRAST);
    (!is_blank).then(|| maodian_sprites::encode_png(canvas.width, canvas.height, &canvas.pixels))
}

impl Context {
    /// A number that changes whenever the picture of a component in this file may.
    pub(crate) fn thumbnail_version(&self, file: &str) -> u64 {
        let files = self.imported_by(file).into_iter().chain(self.project_file().theme);
        let mut state = format!("{} {}", self.project.thumbnails.generation, self.ui.scale());
        for document in files.filter_map(|path| self.snapshot(&path)) {
            // A screen's own widgets change with each edit, and are not in the picture.
            let definitions = document.nodes().filter(|node| ["Component", "Style", "Palette"].contains(&node.name()));
            state.extend(definitions.map(|node| node.source()));
        }
        checksum(state.as_bytes())
    }

    /// The chrome's path of a component's latest picture, and whether that is of this version.
    pub(crate) fn thumbnail(&self, name: &str, version: u64) -> (Option<String>, bool) {
        let Some((drawn, picture)) = self.project.thumbnails.drawn.get(name) else { return (None, false) };
        (picture.as_ref().map(|picture| format!("{IN_CHROME}{picture}")), *drawn == version)
    }

    /// Draws a component with its default values.
    pub(crate) fn draw_thumbnail(&mut self, name: &str, file: &str, version: u64) {
        let mut preview = self.project.thumbnails.preview.take().unwrap_or_else(|| Preview::new(&self.options));
        let png = self.text_of(file).and_then(|text| {
            let instance = preview.load_alone(self.files(), file, &text, name)?;
            picture(&mut preview, instance, self.stage.screen(), self.ui.scale())
        });
        let thumbnails = &mut self.project.thumbnails;
        thumbnails.preview = Some(preview);
        // The chrome keeps an image by its path, so each picture has a new one.
        thumbnails.last_number += 1;
        let picture = png.map(|png| {
            let picture = format!("{}.png", thumbnails.last_number);
            thumbnails.files.insert(&picture, png);
            picture
        });
        if let Some((_, Some(old))) = thumbnails.drawn.insert(name.to_owned(), (version, picture)) {
            thumbnails.files.remove(&old);
        }
    }
}
