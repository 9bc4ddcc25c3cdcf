//! Play scripts that drive the editor. Beside `play` and the chrome's `ui`, they see the table `editor`.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use maodian::markup::Source;
use maodian::{Axis, Error, Frame, Ui, Value, Vec2};
use maodian_document::{Node, NodeId, write_atomically};

use super::frame;
use crate::context::Context;
use crate::context::handles::Handles;
use crate::context::notices::UnreadError;
use crate::model::fault::Result;
use crate::panels::assets::slicing;
use crate::panels::canvas::camera;
use crate::panels::canvas::grips::grips;
use crate::panels::canvas::looks::handle_place;
use crate::panels::canvas::state::Grip;
use crate::panels::timeline::lanes;
use crate::panels::{gallery, hierarchy};

const CALLS: &[(&str, Call)] = &[
    ("run", |context, given| {
        context.run(&text(given, 0))?;
        frame::update(context, 0.0);
        Ok(Value::Nil)
    }),
    ("is_on", |context, given| Ok(context.is_on(&text(given, 0)).into())),
    ("complaint", |context, _| Ok(context.state::<UnreadError>().0.take().into())),
    ("path", |context, _| Ok(context.tab.path.as_str().into())),
    ("is_finished", |context, _| Ok(context.is_finished().into())),
    ("text", |context, given| {
        let path = given.first().map_or(context.tab.path.clone(), Value::to_string);
        Ok(context.workspace().get(&path).map(|document| document.text()).into())
    }),
    ("attribute", |context, given| Ok(context.document().get(element(context, given)?, &text(given, 1)).into())),
    ("parent", |context, given| {
        let parent = context.document().node(element(context, given)?).and_then(Node::parent);
        Ok(parent.map(|node| node.get("id").unwrap_or(node.name())).into())
    }),
    ("selection", |context, _| {
        let nodes = context.tab.selection.iter().filter_map(|node| context.document().node(*node));
        Ok(Value::list(nodes.map(|node| node.get("id").unwrap_or(node.name()))))
    }),
    ("problems", |context, given| {
        context.finish_check()?;
        let mut problems = context.problems();
        problems
            .retain(|it| given.is_empty() || it.location.as_ref().is_some_and(|place| place.path == text(given, 0)));
        Ok(Value::list(problems.into_iter().map(|problem| problem.message)))
    }),
    ("value", |context, given| {
        // The ids in a component are not the screen's.
        let written = context.document().find(&text(given, 0)).filter(|_| !context.stage.is_playing());
        let in_component = written.and_then(|node| context.stage.view.widget(node));
        let ui = context.stage.game.as_mut().unwrap_or(&mut context.stage.view.ui);
        let widget = maodian::Player::find(ui, &text(given, 0)).or_else(|error| in_component.ok_or(error))?;
        Ok(ui.value(widget, text(given, 1).as_str())?.to_plain())
    }),
    ("rect", |context, given| {
        let node = element(context, given)?;
        let rect = context.model().rect(node).ok_or_else(|| Error::new("the element is no widget"))?;
        Ok(Value::list([rect.origin.x, rect.origin.y, rect.size.x, rect.size.y]))
    }),
    ("point", |context, given| Ok(pair(camera::canvas_to_chrome(context, point(given, 0).unwrap_or_default())))),
    ("at", |context, given| {
        let node = element(context, given)?;
        let share = point(given, 1).unwrap_or(Vec2::splat(0.5));
        let (size, frame) = context.stage.view.frame(node).ok_or_else(|| Error::new("the element is no widget"))?;
        Ok(pair(camera::canvas_to_chrome(context, frame.apply(size * share))))
    }),
    ("grip", grip),
    ("handle", |context, given| {
        let at = handle_place(context, &text(given, 0)).ok_or_else(|| Error::new("the handle is not shown"))?;
        Ok(pair(at + camera::canvas_corner(context)))
    }),
    ("row", |context, given| {
        let node = element(context, given)?;
        let rect = hierarchy::row_rect(context, node).ok_or_else(|| Error::new("the element has no row"))?;
        Ok(pair(rect.center()))
    }),
    ("lane", |context, given| {
        let at = point(given, 0).unwrap_or_default();
        Ok(pair(lanes::point(context, at.x as usize, at.y.into())?))
    }),
    ("border", |context, given| {
        let side = slicing::SIDES
            .iter()
            .position(|side| *side == text(given, 0))
            .ok_or_else(|| Error::new("there is no such side"))?;
        Ok(pair(
            slicing::guide(context, side)?
                + context.ui.rect(slicing::Widgets::of(context).slicer).unwrap_or_default().origin,
        ))
    }),
    ("sample", |context, given| {
        let wanted = point(given, 0).map(|at| (at.x as usize, at.y as usize));
        let mut samples = gallery::samples(context).into_iter();
        let (_, rect) = samples
            .rfind(|((row, column), _)| Some((row + 1, column + 1)) == wanted)
            .ok_or_else(|| Error::new("there is no such sample"))?;
        Ok(pair(rect.center() + context.ui.rect(gallery::Widgets::of(context).gallery).unwrap_or_default().origin))
    }),
    ("sample_states", |context, _| Ok(Value::list(gallery::headings(context)))),
    ("drop_file", |context, given| {
        frame::drop_file(context, Path::new(&text(given, 0)));
        Ok(Value::Nil)
    }),
    ("read", |context, given| Ok(std::fs::read_to_string(on_disk(context, given)?).ok().into())),
    ("write", |context, given| {
        let written = write_atomically(&on_disk(context, given)?, text(given, 1).as_bytes());
        Ok(written.map(|()| Value::Nil).map_err(|error| Error::new(error.to_string()))?)
    }),
    ("picture", |context, given| {
        let mut keep = context.state::<Pictures>().0.take();
        let kept = match &mut keep {
            Some(keep) => keep(&text(given, 0), frame::update(context, 0.0)),
            None => Ok(()),
        };
        context.state::<Pictures>().0 = keep;
        Ok(kept.map(|()| Value::Nil)?)
    }),
];
/// Calls that give a point or a rectangle give its numbers, as `play` takes them.
const PRELUDE: &str = "editor = setmetatable({}, { __index = host })
for _, name in ipairs { 'rect', 'point', 'at', 'grip', 'handle', 'row', 'lane', 'border', 'sample' } do
  editor[name] = function(...) return table.unpack(host[name](...)) end
end";

type Call = fn(&mut Context, &[Value]) -> Result<Value>;

type Keep = dyn FnMut(&str, &Frame) -> maodian::Result;

/// Takes the frames that the script names.
#[derive(Default)]
struct Pictures(Option<Box<Keep>>);

fn text(given: &[Value], at: usize) -> String {
    given.get(at).map(Value::to_string).unwrap_or_default()
}

fn point(given: &[Value], at: usize) -> Option<Vec2> {
    Some(Vec2::new(given.get(at)?.as_number()? as f32, given.get(at + 1)?.as_number()? as f32))
}

fn pair(point: Vec2) -> Value {
    Value::list([point.x, point.y])
}

fn on_disk(context: &Context, given: &[Value]) -> Result<std::path::PathBuf> {
    let path = maodian::files::resolve("", &text(given, 0)).map_err(|error| Error::new(error.to_string()))?;
    let root = Some(context.workspace().root()).filter(|root| *root != Path::new(""));
    Ok(root.ok_or_else(|| Error::new("no project is open"))?.join(path))
}

/// The first element with this id, or else with this `name` or of this type.
fn element(context: &Context, given: &[Value]) -> Result<NodeId> {
    let document = context.document();
    let name = text(given, 0);
    let other = || document.nodes().find(|node| node.get("name") == Some(&name) || node.name() == name).map(Node::id);
    Ok(document.find(&name).or_else(other).ok_or_else(|| Error::new(format!("no element is called `{name}`")))?)
}

fn grip(context: &mut Context, given: &[Value]) -> Result<Value> {
    let wanted = match text(given, 0).as_str() {
        "handle" => Grip::Handle(point(given, 1).unwrap_or_default()),
        "left" => Grip::Pin(Axis::X, false),
        "right" => Grip::Pin(Axis::X, true),
        "top" => Grip::Pin(Axis::Y, false),
        "bottom" => Grip::Pin(Axis::Y, true),
        "point" => Grip::Point,
        "pivot" => Grip::Pivot,
        "screen" => Grip::Screen([true; 2]),
        other => return Err(Error::new(format!("there is no grip `{other}`")).into()),
    };
    let (_, at) = grips(context)
        .into_iter()
        .find(|(grip, _)| *grip == wanted)
        .ok_or_else(|| Error::new("the grip is not shown"))?;
    Ok(pair(at + camera::canvas_corner(context)))
}

/// Runs `call` on the editor while the script has lent its chrome.
fn with_chrome<R>(context: &RefCell<Context>, chrome: &mut Ui, call: impl FnOnce(&mut Context) -> R) -> R {
    let mut context = context.borrow_mut();
    std::mem::swap(&mut context.ui, chrome);
    let result = call(&mut context);
    std::mem::swap(&mut context.ui, chrome);
    result
}

/// Runs a play script, and gives the context back with the script's result.
pub(super) fn play(
    mut context: Context,
    script: &Rc<Source>,
    keep: impl FnMut(&str, &Frame) -> maodian::Result + 'static,
) -> (Context, maodian::Result) {
    context.is_scripted = true;
    frame::update(&mut context, 0.0);
    context.state::<Pictures>().0 = Some(Box::new(keep));
    let mut chrome = std::mem::take(&mut context.ui);
    let shared = Rc::new(RefCell::new(context));
    for (name, call) in CALLS {
        let shared = Rc::downgrade(&shared);
        chrome.register_function(*name, move |chrome, given| {
            let shared = shared.upgrade().ok_or_else(|| Error::new("the play script has ended"))?;
            with_chrome(&shared, chrome, |context| {
                call(context, given).map_err(|fault| Error::new(fault.explain(&context.ui)))
            })
        });
    }
    let result = maodian::lua::eval(&mut chrome, PRELUDE).and_then(|_| {
        maodian::lua::play_with(&mut chrome, script, |chrome| {
            with_chrome(&shared, chrome, |context| frame::run_panels(context, context.ui.time_step()));
            chrome.update(0.0);
            Ok(())
        })
    });
    let mut context = Rc::into_inner(shared).expect("the calls hold the editor weakly").into_inner();
    context.ui = chrome;
    context.is_scripted = false;
    (context, result)
}
