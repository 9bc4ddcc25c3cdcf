//! `ScrollView`, `ScrollBar`, `List`, `Tree` and `Table`.

mod bars;
mod flows;
mod list;
mod paging;
mod random;
mod selection;
mod sorting;
mod table;
mod touch;
mod tree;
mod view;
mod wide_rows;
mod zoom;

use maodian_core::{Value, Vec2, WidgetId};
use maodian_testing::Harness;

use crate::{harness, open};

/// A view `v` of 200×200 at the screen's corner, over twenty buttons of 50, `b0` to `b19`.
#[track_caller]
fn buttons(attributes: &str) -> Harness {
    let rows: String = (0..20).map(|at| format!(r#"<Button id="b{at}" height="50" text="{at}"/>"#)).collect();
    open(&format!(r#"<ScrollView id="v" size="200 200" layout="column" {attributes}>{rows}</ScrollView>"#))
}

fn top(h: &mut Harness) -> f64 {
    h.number("v", "scroll-y")
}

/// Puts finger 1 down and moves it by `step` in each of `frames` frames. Returns where it then is.
fn stroke(h: &mut Harness, from: [f32; 2], step: [f32; 2], frames: u8) -> Vec2 {
    let at = |frame: u8| Vec2::from(from) + Vec2::from(step) * f32::from(frame);
    h.finger_down(1, from);
    (1..=frames).for_each(|frame| _ = h.finger_move(1, at(frame)));
    at(frames)
}

fn fling(h: &mut Harness, from: [f32; 2], step: [f32; 2], frames: u8) {
    let end = stroke(h, from, step, frames);
    h.finger_up(1, end);
}

/// As [`fling`], but the finger rests before it lifts.
fn slide(h: &mut Harness, from: [f32; 2], step: [f32; 2], frames: u8) {
    let end = stroke(h, from, step, frames);
    h.wait(0.2);
    h.finger_up(1, end);
}

/// Items with an `id` and the `name` `n` and that number.
fn items(ids: impl IntoIterator<Item = i64>) -> Value {
    Value::list(ids.into_iter().map(item))
}

fn item(id: i64) -> Value {
    Value::map([("id", Value::Int(id)), ("name", format!("n{id}").into())])
}

/// Opens a layout with `list` in the data.
#[track_caller]
fn with_list(list: Value, xml: &str) -> Harness {
    let mut h = harness();
    h.ui.set_data("list", list).unwrap();
    h.open(xml);
    h
}

#[track_caller]
fn row(h: &mut Harness, index: i64) -> WidgetId {
    h.call("v", "row", &[index.into()]).as_widget().expect("the row exists")
}

fn visible(h: &mut Harness) -> [i64; 2] {
    ["first-visible", "last-visible"].map(|name| h.number("v", name) as i64)
}

/// The `text` of each row in view.
fn texts(h: &mut Harness) -> Vec<String> {
    let [first, last] = visible(h);
    let rows: Vec<WidgetId> = (first.max(1)..=last).map(|index| row(h, index)).collect();
    rows.into_iter().map(|row| h.text(row)).collect()
}
