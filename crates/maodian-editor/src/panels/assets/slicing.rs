//! The nine-slice editor. An image's borders are remembered for new uses, and written to those that it has.

use maodian::files::resolve;
use maodian::{Axis, Color, Input, Rect, Sides, Value, Vec2};
use maodian_document::{Document, NodeId};
use maodian_sprites::{ImageLimits, Sprite, SpriteLoader};

use super::state;
use super::state::asset;
use crate::context::Context;
use crate::context::areas::Area;
use crate::context::command::Command;
use crate::context::handles::{Handles, handles};
use crate::edits::slices::{FILE, parse, remembered, to_text};
use crate::edits::toml_files;
use crate::model::attributes::{is_image, number};
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::sketch::Drawing;

pub(crate) const SIDES: [&str; 4] = ["left", "top", "right", "bottom"];
const GUIDE: Color = Color::rgb(0x2f, 0xd0, 0xc8);
const MARGIN: f32 = 32.0;
const PICK_DISTANCE: f32 = 10.0;

#[derive(Clone, Default)]
struct Slicer {
    path: String,
    size: Vec2,
    /// The widths of the left, top, right and bottom borders.
    borders: [f32; 4],
    held: Option<usize>,
}

handles! {
    pub(crate) struct Widgets {
        slice_image,
        slicer,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    context.add_panel(Area::Beside, "slices", "slices.xml")?;
    Widgets::install(context)?;
    context.on_input(Widgets::of(context).slicer, input);
    for (side, name) in SIDES.into_iter().enumerate() {
        context.on(context.find(&format!("slice_{name}"))?, "change", move |context, event| {
            set_border(context, side, event.field("value").as_number().unwrap_or_default() as f32);
            store(context)
        })?;
    }
    context.watch(Changes::DOCUMENT | Changes::PROJECT, |context, _| {
        let path = context.state::<Slicer>().path.clone();
        if context.shows_panel("slices") && take(context, path).is_err() {
            *context.state() = Slicer::default();
        }
        Ok(())
    });
    context.watch(
        Changes::FRAME | Changes::PANELS,
        |context, _| if context.shows_panel("slices") { draw(context) } else { Ok(()) },
    );
    let open = |context: &mut Context| {
        take(context, asset(context).unwrap_or_default()).and_then(|()| context.show_panel("slices"))
    };
    context.add_commands(
        "",
        [Command::new("asset-slice", open).when(|context| asset(context).is_some_and(|path| is_image(&path)))],
    )
}

pub(super) fn load(context: &Context, path: &str) -> Result<Sprite> {
    Ok(SpriteLoader::new()
        .load(&context.files(), path, 1.0, &ImageLimits::default())
        .map_err(|error| maodian::Error::new(error.to_string()))?)
}

/// The elements of a document that show an image, and can say how it is sliced.
fn users(document: &Document, path: &str) -> Vec<NodeId> {
    let is_it = |written: &str| resolve(document.path(), written).is_ok_and(|it| it == path);
    let shows =
        |node: &maodian_document::Node<'_>| ["src", "background"].iter().filter_map(|name| node.get(name)).any(is_it);
    document.nodes().filter(shows).filter(|node| node.name() != "Component").map(|node| node.id()).collect()
}

fn take(context: &mut Context, path: String) -> Result {
    let sprite = load(context, &path)?;
    let document = context.document();
    let in_use = users(document, &path).into_iter().find_map(|node| parse(document.get(node, "slice")?));
    let Sides { left, top, right, bottom } =
        remembered(context, &path).or(in_use).or(sprite.slice).unwrap_or(Sides::all(0.0));
    *context.state() = Slicer { path, size: sprite.size(), borders: [left, top, right, bottom], held: None };
    Ok(())
}

fn set_border(context: &mut Context, side: usize, width: f32) {
    let Slicer { size, borders, .. } = context.state();
    borders[side] = width.round().min(size[Axis::BOTH[side % 2]] - borders[(side + 2) % 4]).max(0.0);
}

fn store(context: &mut Context) -> Result {
    let Slicer { path, borders: [left, top, right, bottom], .. } = context.state::<Slicer>().clone();
    let value = Some(to_text(Sides::new(left, top, right, bottom))).filter(|value| value != "0");
    let symbol = state::symbol_of(context, &path)?;
    let mut layouts = context.index().uses(&symbol);
    layouts.retain(|place| place.source.path().ends_with(".xml"));
    context.edit("step-slice", |context| {
        toml_files::set_in(context, FILE, &[&path], value.as_deref().map(Into::into))?;
        for found in layouts {
            let document = context.workspace_mut().open(found.source.path())?;
            for node in users(document, &path) {
                document.put(node, "slice", value.as_deref())?;
            }
        }
        Ok(())
    })
}

/// Where the image lies in the sketch.
fn frame(context: &mut Context) -> Result<Rect> {
    let room = context.ui.rect(Widgets::of(context).slicer).unwrap_or_default().size;
    let size = context.state::<Slicer>().size.max(Vec2::splat(1.0));
    let zoom = ((room.x - MARGIN * 2.0) / size.x).min((room.y - MARGIN * 2.0) / size.y).max(0.01);
    let size = size * if zoom > 1.0 { zoom.floor() } else { zoom };
    Ok(Rect { origin: ((room - size) * 0.5).map(f32::round), size })
}

/// The middle of a side's guide, in the sketch.
pub(crate) fn guide(context: &mut Context, side: usize) -> Result<Vec2> {
    let frame = frame(context)?;
    let axis = Axis::BOTH[side % 2];
    let Slicer { size, borders, .. } = context.state();
    let mut point = frame.center();
    let inset = borders[side] * frame.size.x / size.x.max(1.0);
    point[axis] = if side < 2 { frame.origin[axis] + inset } else { frame.end()[axis] - inset };
    Ok(point)
}

fn draw(context: &mut Context) -> Result {
    let Slicer { path, size, borders, .. } = context.state::<Slicer>().clone();
    let frame = frame(context)?;
    let mut drawing = Drawing::default();
    for side in (0..4).filter(|_| !path.is_empty()) {
        let middle = guide(context, side)?;
        let cross = Axis::BOTH[(side + 1) % 2];
        let [mut from, mut to] = [middle; 2];
        from[cross] = frame.origin[cross] - 14.0;
        to[cross] = frame.end()[cross] + 14.0;
        drawing.line(from, to, GUIDE);
        drawing.badge(if side < 2 { from } else { to }, number(borders[side]), GUIDE.mix(Color::BLACK, 0.45));
        drawing.dot(middle, 4.0, Color::WHITE, GUIDE);
    }
    context.draw(Widgets::of(context).slicer, drawing);
    context.put(Widgets::of(context).slice_image, "pos", frame.origin)?;
    context.put(Widgets::of(context).slice_image, "size", frame.size)?;
    let facts = [
        ("name", format!("{path}    {} × {}", size.x, size.y)),
        ("image", Context::chrome_path(&path)),
        ("slice", borders.map(number).join(" ")),
    ];
    let sides = SIDES.into_iter().zip(borders.map(Value::from));
    context.show(
        "slices",
        (!path.is_empty()).then(|| Value::map(facts.map(|(name, text)| (name, text.into())).into_iter().chain(sides))),
    )
}

fn input(context: &mut Context, input: &Input) -> Result {
    let frame = frame(context)?;
    let Slicer { size, held, path, .. } = context.state::<Slicer>().clone();
    let mut near = |at: Vec2| {
        let distances =
            (0..4).filter_map(|side| Some((side, (guide(context, side).ok()? - at)[Axis::BOTH[side % 2]].abs())));
        distances
            .filter(|(_, distance)| *distance <= PICK_DISTANCE && !path.is_empty())
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(side, _)| side)
    };
    match (input, held) {
        (Input::Down(at), _) => context.state::<Slicer>().held = near(at.local),
        (Input::Move(at), None) => {
            let cursor = near(at.local).map(|side| ["resize-ew", "resize-ns"][side % 2]);
            context.put(Widgets::of(context).slicer, "cursor", cursor)?;
        }
        (Input::Move(at), Some(side)) => {
            let inside = if side < 2 { at.local - frame.origin } else { frame.end() - at.local };
            set_border(context, side, inside[Axis::BOTH[side % 2]] * size.x / frame.size.x);
        }
        (Input::Up(_), Some(_)) => {
            context.state::<Slicer>().held = None;
            return store(context);
        }
        (Input::Cancel(_), Some(_)) => return take(context, path),
        _ => {}
    }
    Ok(())
}
