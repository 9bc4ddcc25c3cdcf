//! The nine-slice editor. An image's borders are remembered for new uses, and written to those that it has.

use maodian::files::resolve;
use maodian::{Axis, Color, Input, Kind, Rect, Sides, Value, Vec2};
use maodian_document::{Document, NodeId};
use maodian_sprites::{ImageLimits, Sprite, SpriteLoader};

use crate::inspector::is_image;
use crate::layout::number;
use crate::studio::settings;
use crate::{Area, Changes, Command, Drawing, Editor, Result};

const FILE: &str = ".editor/slices.toml";
pub(crate) const SIDES: [&str; 4] = ["left", "top", "right", "bottom"];
const GUIDE: Color = Color::rgb(0x2f, 0xd0, 0xc8);
const MARGIN: f32 = 32.0;
const REACH: f32 = 10.0;

#[derive(Clone, Default)]
struct Slicer {
    path: String,
    size: Vec2,
    /// Left, top, right and bottom.
    borders: [f32; 4],
    held: Option<usize>,
}

pub(in crate::studio) fn install(editor: &mut Editor) -> Result {
    editor.add_panel(Area::Beside, "slices", "slices.xml")?;
    editor.on_input(editor.find("slicer")?, input);
    for (side, name) in SIDES.into_iter().enumerate() {
        editor.on(editor.find(&format!("slice_{name}"))?, "change", move |editor, event| {
            set_border(editor, side, event.field("value").as_number().unwrap_or_default() as f32);
            store(editor)
        })?;
    }
    editor.watch(Changes::DOCUMENT | Changes::PROJECT, |editor, _| {
        let path = editor.state::<Slicer>().path.clone();
        if editor.shows_panel("slices") && take(editor, path).is_err() {
            *editor.state() = Slicer::default();
        }
        Ok(())
    });
    editor.watch(
        Changes::FRAME | Changes::PANELS,
        |editor, _| if editor.shows_panel("slices") { draw(editor) } else { Ok(()) },
    );
    let open = |editor: &mut Editor| {
        take(editor, editor.asset().unwrap_or_default()).and_then(|()| editor.show_panel("slices"))
    };
    editor.add_commands(
        "",
        [Command::new("asset-slice", open).when(|editor| editor.asset().is_some_and(|path| is_image(&path)))],
    )
}

pub(super) fn load(editor: &Editor, path: &str) -> Result<Sprite> {
    Ok(SpriteLoader::new()
        .load(&editor.files(), path, 1.0, &ImageLimits::default())
        .map_err(|error| maodian::Error::new(error.to_string()))?)
}

fn parse(text: &str) -> Option<Sides> {
    if let Ok(Value::Sides(sides)) = Kind::Sides.parse(text) { Some(sides) } else { None }
}

pub(crate) fn remembered(editor: &Editor, path: &str) -> Option<Sides> {
    parse(settings::read(editor, FILE).get(path)?.as_str()?)
}

/// Four sides in the fewest numbers.
pub(crate) fn spell(Sides { left, top, right, bottom }: Sides) -> String {
    let count = if (left, top) != (right, bottom) { 4 } else { 1 + usize::from(left != top) };
    [left, top, right, bottom].map(number)[..count].join(" ")
}

/// The elements of a document that show an image, and can say how it is sliced.
fn users(document: &Document, path: &str) -> Vec<NodeId> {
    let is_it = |written: &str| resolve(document.path(), written).is_ok_and(|it| it == path);
    let shows =
        |node: &maodian_document::Node<'_>| ["src", "background"].iter().filter_map(|name| node.get(name)).any(is_it);
    document.nodes().filter(shows).filter(|node| node.name() != "Component").map(|node| node.id()).collect()
}

fn take(editor: &mut Editor, path: String) -> Result {
    let (sprite, document) = (load(editor, &path)?, editor.document());
    let in_use = users(document, &path).into_iter().find_map(|node| parse(document.get(node, "slice")?));
    let Sides { left, top, right, bottom } =
        remembered(editor, &path).or(in_use).or(sprite.slice).unwrap_or(Sides::all(0.0));
    *editor.state() = Slicer { path, size: sprite.size(), borders: [left, top, right, bottom], held: None };
    Ok(())
}

fn set_border(editor: &mut Editor, side: usize, width: f32) {
    let Slicer { size, borders, .. } = editor.state();
    borders[side] = width.round().min(size[Axis::BOTH[side % 2]] - borders[(side + 2) % 4]).max(0.0);
}

fn store(editor: &mut Editor) -> Result {
    let Slicer { path, borders: [left, top, right, bottom], .. } = editor.state::<Slicer>().clone();
    let value = Some(spell(Sides::new(left, top, right, bottom))).filter(|value| value != "0");
    let symbol = super::symbol_of(editor, &path)?;
    let mut layouts = editor.index().uses(&symbol);
    layouts.retain(|place| place.source.path().ends_with(".xml"));
    editor.edit("step-slice", |editor| {
        settings::set_in(editor, FILE, &[&path], value.as_deref().map(Into::into))?;
        for found in layouts {
            let document = editor.workspace_mut().open(found.source.path())?;
            users(document, &path).into_iter().try_for_each(|node| document.put(node, "slice", value.as_deref()))?;
        }
        Ok(())
    })
}

/// Where the image lies in the sketch.
fn frame(editor: &mut Editor) -> Result<Rect> {
    let (room, size) = (
        editor.ui.rect(editor.find("slicer")?).unwrap_or_default().size,
        editor.state::<Slicer>().size.max(Vec2::splat(1.0)),
    );
    let zoom = ((room.x - MARGIN * 2.0) / size.x).min((room.y - MARGIN * 2.0) / size.y).max(0.01);
    let size = size * if zoom > 1.0 { zoom.floor() } else { zoom };
    Ok(Rect { origin: ((room - size) * 0.5).map(f32::round), size })
}

/// The middle of a side's guide, in the sketch.
pub(crate) fn guide(editor: &mut Editor, side: usize) -> Result<Vec2> {
    let (frame, axis) = (frame(editor)?, Axis::BOTH[side % 2]);
    let Slicer { size, borders, .. } = editor.state();
    let (mut point, inset) = (frame.center(), borders[side] * frame.size.x / size.x.max(1.0));
    point[axis] = if side < 2 { frame.origin[axis] + inset } else { frame.end()[axis] - inset };
    Ok(point)
}

fn draw(editor: &mut Editor) -> Result {
    let (Slicer { path, size, borders, .. }, frame, mut drawing) =
        (editor.state::<Slicer>().clone(), frame(editor)?, Drawing::default());
    for side in (0..4).filter(|_| !path.is_empty()) {
        let (middle, cross) = (guide(editor, side)?, Axis::BOTH[(side + 1) % 2]);
        let [mut from, mut to] = [middle; 2];
        (from[cross], to[cross]) = (frame.origin[cross] - 14.0, frame.end()[cross] + 14.0);
        drawing.line(from, to, GUIDE);
        drawing.badge(if side < 2 { from } else { to }, number(borders[side]), GUIDE.mix(Color::BLACK, 0.45));
        drawing.dot(middle, 4.0, Color::WHITE, GUIDE);
    }
    editor.draw(editor.find("slicer")?, drawing);
    editor.put("slice_image", "pos", frame.origin)?;
    editor.put("slice_image", "size", frame.size)?;
    let facts = [
        ("name", format!("{path}    {} × {}", size.x, size.y)),
        ("image", Editor::chrome_path(&path)),
        ("slice", borders.map(number).join(" ")),
    ];
    let sides = SIDES.into_iter().zip(borders.map(Value::from));
    editor.show(
        "slices",
        (!path.is_empty()).then(|| Value::map(facts.map(|(name, text)| (name, text.into())).into_iter().chain(sides))),
    )
}

fn input(editor: &mut Editor, input: &Input) -> Result {
    let (frame, Slicer { size, held, path, .. }) = (frame(editor)?, editor.state::<Slicer>().clone());
    let mut near = |at: Vec2| {
        let distances =
            (0..4).filter_map(|side| Some((side, (guide(editor, side).ok()? - at)[Axis::BOTH[side % 2]].abs())));
        distances
            .filter(|(_, distance)| *distance <= REACH && !path.is_empty())
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(side, _)| side)
    };
    match (input, held) {
        (Input::Down(at), _) => editor.state::<Slicer>().held = near(at.local),
        (Input::Move(at), None) => {
            let cursor = near(at.local).map(|side| ["resize-ew", "resize-ns"][side % 2]);
            editor.put("slicer", "cursor", cursor)?;
        }
        (Input::Move(at), Some(side)) => {
            let inside = if side < 2 { at.local - frame.origin } else { frame.end() - at.local };
            set_border(editor, side, inside[Axis::BOTH[side % 2]] * size.x / frame.size.x);
        }
        (Input::Up(_), Some(_)) => {
            editor.state::<Slicer>().held = None;
            return store(editor);
        }
        (Input::Cancel(_), Some(_)) => return take(editor, path),
        _ => {}
    }
    Ok(())
}
