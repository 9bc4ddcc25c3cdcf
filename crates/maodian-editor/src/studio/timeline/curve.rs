//! The selected key's easing, as a curve with two handles.

use maodian::{Color, Easing, Input, Rect, Value, Vec2};
use maodian_document::{Node, NodeId};

use super::lanes::easing_of;
use crate::layout::number;
use crate::{Changes, Drawing, Editor, Result};

/// The unit square within the sketch, with room above and below for curves that overshoot.
const SQUARE: Rect = Rect::new(22.0, 26.0, 106.0, 70.0);
const STEPS: u8 = 48;

/// The handles while one is dragged, and which that is.
#[derive(Default)]
struct Dragged(Option<([Vec2; 2], usize)>);

pub(super) fn install(editor: &mut Editor) -> Result {
    editor.put("easing", "items", Value::list(Easing::NAMES.iter().copied()))?;
    editor.on(editor.find("easing")?, "change", |editor, event| {
        editor.ui.clear_focus();
        editor.set_attribute("easing", Some(&event.field("value").to_string()))
    })?;
    editor.on_input(editor.find("curve")?, input);
    editor.watch(Changes::DOCUMENT | Changes::SELECTION, |editor, _| draw(editor));
    Ok(())
}

fn subject(editor: &Editor) -> Option<Node<'_>> {
    editor.selected().filter(|node| ["Key", "Track", "Timeline"].contains(&node.name()))
}

fn on_sketch(point: Vec2) -> Vec2 {
    SQUARE.origin + SQUARE.size * Vec2::new(point.x, 1.0 - point.y)
}

/// A `cubic-bezier`'s own handles, or for a named curve those of the cubic that passes through its thirds.
fn handles(node: Node<'_>) -> [Vec2; 2] {
    let written = node.outwards().find_map(|node| node.get("easing")).unwrap_or_default();
    let numbers: Vec<f32> = written.split(['(', ',', ')']).filter_map(|word| word.trim().parse().ok()).collect();
    if let [a, b, c, d] = numbers[..] {
        return [Vec2::new(a, b), Vec2::new(c, d)];
    }
    let [first, second] = [1.0 / 3.0, 2.0 / 3.0].map(|time| easing_of(node).at(time) as f32);
    let height = |y: f32| y.clamp(-0.3, 1.3);
    [
        Vec2::new(0.33, height(3.0 * first - 1.5 * second + 1.0 / 3.0)),
        Vec2::new(0.67, height(3.0 * second - 1.5 * first - 5.0 / 6.0)),
    ]
}

fn spell([a, b]: [Vec2; 2]) -> String {
    format!("cubic-bezier({})", [a.x, a.y, b.x, b.y].map(number).join(", "))
}

fn draw(editor: &mut Editor) -> Result {
    let dragged = editor.state::<Dragged>().0.map(|(handles, _)| handles);
    editor.show("timeline.has_curve", subject(editor).is_some())?;
    let (Some(node), mut drawing) = (subject(editor), Drawing::default()) else { return Ok(()) };
    let easing = dragged.and_then(|handles| Easing::parse(&spell(handles)).ok()).unwrap_or(easing_of(node));
    let [sunken, border, link, warning] =
        ["sunken", "border", "link", "warning"].map(|name| editor.ui.palette_color(name));
    drawing.rounded(SQUARE, 0.0, sunken, border);
    let at = |step: u8| {
        on_sketch(Vec2::new(f32::from(step) / f32::from(STEPS), easing.at(f64::from(step) / f64::from(STEPS)) as f32))
    };
    (0..STEPS).for_each(|step| drawing.line(at(step), at(step + 1), link));
    for (handle, end) in dragged.unwrap_or(handles(node)).into_iter().zip([Vec2::ZERO, Vec2::splat(1.0)]) {
        drawing.line(on_sketch(end), on_sketch(handle), warning.faded(0.5));
        drawing.dot(on_sketch(handle), 4.5, warning, Color::BLACK);
    }
    let name = node.outwards().find_map(|node| node.get("easing")).unwrap_or("ease").to_owned();
    editor.draw(editor.find("curve")?, drawing);
    editor.put("easing", "value", name)
}

fn input(editor: &mut Editor, input: &Input) -> Result {
    let Some((node, known)): Option<(NodeId, _)> = subject(editor).map(|node| (node.id(), handles(node))) else {
        return Ok(());
    };
    match (input, editor.state::<Dragged>().0.take()) {
        (Input::Down(at), _) => {
            let [first, second] = known.map(|handle| (on_sketch(handle) - at.local).length());
            editor.state::<Dragged>().0 = Some((known, usize::from(second < first)));
            return Ok(());
        }
        (Input::Move(at), Some((mut handles, which))) => {
            let share = at.local - SQUARE.origin;
            handles[which] =
                Vec2::new((share.x / SQUARE.size.x).clamp(0.0, 1.0), (1.0 - share.y / SQUARE.size.y).clamp(-1.0, 2.0));
            editor.state::<Dragged>().0 = Some((handles, which));
        }
        (Input::Up(_), Some((handles, _))) if handles != known => {
            editor.edit("step-timeline", |editor| editor.write(node, "easing", Some(&spell(handles))))?;
        }
        _ => {}
    }
    draw(editor)
}
