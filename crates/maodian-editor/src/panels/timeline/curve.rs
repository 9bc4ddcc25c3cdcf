//! The selected key's easing, as a curve with two handles.

use maodian::{Color, Easing, Input, Rect, Value, Vec2};
use maodian_document::Node;

use super::lanes::easing_of;
use super::widgets::Widgets;
use crate::context::Context;
use crate::context::handles::Handles;
use crate::model::attributes::number;
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::sketch::Drawing;

/// The unit square within the sketch, with room above and below for curves that overshoot.
const SQUARE: Rect = Rect::new(22.0, 22.0, 106.0, 66.0);
const STEPS: u8 = 48;

/// The handles while one is dragged, and which that is.
#[derive(Default)]
struct Dragged(Option<([Vec2; 2], usize)>);

pub(super) fn install(context: &mut Context) -> Result {
    context.put(Widgets::of(context).easing, "items", Value::list(Easing::NAMES.iter().copied()))?;
    context.on(Widgets::of(context).easing, "change", |context, event| {
        context.ui.clear_focus();
        set_easing(context, &event.field("value").to_string())
    })?;
    context.on_input(Widgets::of(context).curve, input);
    context.watch(Changes::DOCUMENT | Changes::SELECTION, |context, _| draw(context));
    Ok(())
}

fn subject(context: &Context) -> Option<Node<'_>> {
    eased(context).next_back()
}

/// The selected elements that can have an easing.
fn eased(context: &Context) -> impl DoubleEndedIterator<Item = Node<'_>> {
    let selected = context.tab.selection.iter().filter_map(|node| context.document().node(*node));
    selected.filter(|node| ["Key", "Track", "Timeline"].contains(&node.name()))
}

fn set_easing(context: &mut Context, easing: &str) -> Result {
    let nodes: Vec<_> = eased(context).map(Node::id).collect();
    context
        .edit("step-timeline", |context| nodes.iter().try_for_each(|node| context.write(*node, "easing", Some(easing))))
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

fn to_text([a, b]: [Vec2; 2]) -> String {
    format!("cubic-bezier({})", [a.x, a.y, b.x, b.y].map(number).join(", "))
}

fn draw(context: &mut Context) -> Result {
    let dragged = context.state::<Dragged>().0.map(|(handles, _)| handles);
    context.show("timeline.has_curve", subject(context).is_some())?;
    let Some(node) = subject(context) else { return Ok(()) };
    let mut drawing = Drawing::default();
    let easing = dragged.and_then(|handles| Easing::parse(&to_text(handles)).ok()).unwrap_or(easing_of(node));
    let [sunken, border, link, warning] =
        ["sunken", "border", "link", "warning"].map(|name| context.ui.palette_color(name));
    drawing.rounded(SQUARE, 0.0, sunken, border);
    let at = |step: u8| {
        on_sketch(Vec2::new(f32::from(step) / f32::from(STEPS), easing.at(f64::from(step) / f64::from(STEPS)) as f32))
    };
    for step in 0..STEPS {
        drawing.line(at(step), at(step + 1), link);
    }
    for (handle, end) in dragged.unwrap_or(handles(node)).into_iter().zip([Vec2::ZERO, Vec2::splat(1.0)]) {
        drawing.line(on_sketch(end), on_sketch(handle), warning.faded(0.5));
        drawing.dot(on_sketch(handle), 4.5, warning, Color::BLACK);
    }
    let name = node.outwards().find_map(|node| node.get("easing")).unwrap_or("ease").to_owned();
    context.draw(Widgets::of(context).curve, drawing);
    context.put(Widgets::of(context).easing, "value", name)
}

fn input(context: &mut Context, input: &Input) -> Result {
    let Some(known) = subject(context).map(handles) else { return Ok(()) };
    match (input, context.state::<Dragged>().0.take()) {
        (Input::Down(at), _) => {
            let [first, second] = known.map(|handle| (on_sketch(handle) - at.local).length());
            context.state::<Dragged>().0 = Some((known, usize::from(second < first)));
            return Ok(());
        }
        (Input::Move(at), Some((mut handles, which))) => {
            let share = at.local - SQUARE.origin;
            handles[which] =
                Vec2::new((share.x / SQUARE.size.x).clamp(0.0, 1.0), (1.0 - share.y / SQUARE.size.y).clamp(-1.0, 2.0));
            context.state::<Dragged>().0 = Some((handles, which));
        }
        (Input::Up(_), Some((handles, _))) if handles != known => {
            set_easing(context, &to_text(handles))?;
        }
        _ => {}
    }
    draw(context)
}
