//! `Edit`, `RichText`, `RichEdit`, and glyphs as widgets draw them.

mod candidates;
mod edit;
mod effects;
mod font_pieces;
mod glyphs;
mod input_method;
mod lettering;
mod long_text;
mod model;
mod pointing;
mod real_fonts;
mod rich_edit;
mod rich_text;
mod typography;

use maodian_core::{Value, WidgetId};
use maodian_testing::Harness;

use crate::{harness, open};

/// A focused field `e` at the screen's corner, in which each Chinese character is a square of 16 on a line of 20.
fn field(kind: &str, attributes: &str) -> Harness {
    let size = if attributes.contains("size=") { "" } else { r#"width="200""# };
    let mut h = open(&format!(r#"<{kind} id="e" padding="0" {size} {attributes}/>"#));
    h.ui.focus(h.find("e"));
    h.frame();
    h
}

fn edit(attributes: &str) -> Harness {
    field("Edit", attributes)
}

fn keys(h: &mut Harness, chords: &str) {
    chords.split(' ').for_each(|chord| _ = h.key(chord));
}

fn caret(h: &mut Harness) -> usize {
    h.number("e", "caret") as usize
}

fn selected(h: &mut Harness) -> String {
    h.string("e", "selected-text")
}

fn caret_rect(h: &Harness) -> [f32; 4] {
    let rect = h.ui.text_request().expect("a field has the focus").caret;
    [rect.origin.x, rect.origin.y, rect.size.x, rect.size.y]
}

fn call(h: &mut Harness, method: &str, text: &str) {
    h.call("e", method, &[text.into()]);
}

fn select(h: &mut Harness, from: usize, to: usize) {
    h.call("e", "select", &[Value::Int(from as i64), Value::Int(to as i64)]);
}

fn shown_part(h: &Harness, name: &str) -> Option<WidgetId> {
    h.ui.part(h.find("e"), name).filter(|part| h.is_shown(*part))
}

/// The pixels of a rectangle of the screen.
fn crop(h: &mut Harness, [x, y, width, height]: [u32; 4]) -> Vec<[u8; 4]> {
    let canvas = h.render();
    (y..y + height).flat_map(|y| (x..x + width).map(move |x| (x, y))).map(|(x, y)| canvas.pixel(x, y)).collect()
}

fn screen(h: &mut Harness) -> Vec<[u8; 4]> {
    let [width, height] = h.ui.window_size();
    crop(h, [0, 0, width, height])
}

/// `count` different Chinese characters.
fn hanzi(first: u32, count: u32) -> String {
    (first..first + count).filter_map(|index| char::from_u32(0x4E00 + index % 0x5200)).collect()
}

fn shaped(h: &mut Harness) -> u64 {
    h.ui.view(h.ui.root()).map_or(0, |mut view| view.text_system().stats().shaped)
}
