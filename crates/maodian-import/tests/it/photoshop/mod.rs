//! Photoshop files that the tests write themselves. `.ci/checks/photoshop` draws files that Photoshop wrote.

mod damage;
mod pixels;
mod updating;
mod widgets;
mod writer;

use maodian_document::Document;
use maodian_import::{Imported, convert_photoshop};
use maodian_sprites::{ImageLimits, Sprite, decode_image};
use writer::{Layer, RGB};

const RED: &[u8] = &[255, 0, 0, 255];
const BLUE: &[u8] = &[0, 0, 255, 255];

struct Converted {
    imported: Imported,
    layout: Document,
}

fn convert(layers: Vec<Layer>) -> Converted {
    Converted::new(&RGB.layered(layers))
}

impl Converted {
    fn new(bytes: &[u8]) -> Self {
        let imported = convert_photoshop(bytes, "a.psd").unwrap();
        let layout = Document::new("main.xml", imported.bytes("main.xml").unwrap());
        assert!(layout.faults().is_empty(), "{}", layout.faults());
        Self { imported, layout }
    }

    /// The start tag of the first widget with an id, on one line and without that id.
    #[track_caller]
    fn tag(&self, id: &str) -> String {
        let found = self.layout.find(id).and_then(|node| self.layout.node(node));
        let node = found.unwrap_or_else(|| panic!("no `{id}` in {}{}", self.layout.text(), self.report()));
        let attributes = node.attributes().filter(|(name, _)| *name != "id");
        attributes.fold(node.name().to_owned(), |tag, (name, value)| format!("{tag} {name}='{value}'"))
    }

    fn art(&self, name: &str) -> Sprite {
        let path = format!("art/{name}.png");
        let bytes = self.imported.bytes(&path).unwrap_or_else(|| panic!("no {path}: {}", self.report()));
        decode_image(bytes, &path, &ImageLimits::default()).unwrap()
    }

    /// A premultiplied pixel of a picture.
    fn pixel(&self, name: &str, x: usize, y: usize) -> [u8; 4] {
        let art = self.art(name);
        art.pixels.as_chunks().0[y * art.width as usize + x]
    }

    fn report(&self) -> String {
        self.imported.report.to_markdown()
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}
