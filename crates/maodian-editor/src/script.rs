//! Play scripts that drive the editor. Beside `play` and the chrome's `ui`, they see the table `editor`.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use maodian::markup::Source;
use maodian::{Axis, Error, Frame, Ui, Value, Vec2};
use maodian_document::{Node, NodeId, write_atomically};

use crate::canvas::{Grip, grips};
use crate::shell::Complaint;
use crate::studio::assets::slicing;
use crate::{Editor, Result};

type Call = fn(&mut Editor, &[Value]) -> Result<Value>;

type Keep = dyn FnMut(&str, &Frame) -> maodian::Result;

/// Takes the frames that the script names.
#[derive(Default)]
struct Pictures(Option<Box<Keep>>);

const CALLS: &[(&str, Call)] = &[
    ("run", |editor, given| {
        editor.run(&text(given, 0))?;
        editor.update(0.0);
        Ok(Value::Nil)
    }),
    ("is_on", |editor, given| Ok(editor.is_on(&text(given, 0)).into())),
    ("complaint", |editor, _| Ok(editor.state::<Complaint>().0.take().into())),
    ("path", |editor, _| Ok(editor.sheet.path.as_str().into())),
    ("is_finished", |editor, _| Ok(editor.is_finished().into())),
    ("text", |editor, given| {
        let path = given.first().map_or(editor.sheet.path.clone(), Value::to_string);
        Ok(editor.workspace().get(&path).map(|document| document.text()).into())
    }),
    ("attribute", |editor, given| Ok(editor.document().get(element(editor, given)?, &text(given, 1)).into())),
    ("selection", |editor, _| {
        let nodes = editor.sheet.selection.iter().filter_map(|node| editor.document().node(*node));
        Ok(Value::list(nodes.map(|node| node.get("id").unwrap_or(node.name()))))
    }),
    ("problems", |editor, given| {
        editor.finish_check()?;
        let mut problems = editor.problems();
        problems
            .retain(|it| given.is_empty() || it.location.as_ref().is_some_and(|place| place.path == text(given, 0)));
        Ok(Value::list(problems.into_iter().map(|problem| problem.message)))
    }),
    ("value", |editor, given| {
        let ui = editor.stage.game.as_mut().unwrap_or(&mut editor.stage.view.ui);
        Ok(ui.value(maodian::Player::find(ui, &text(given, 0))?, text(given, 1).as_str())?.to_plain())
    }),
    ("rect", |editor, given| {
        let node = element(editor, given)?;
        let rect = editor.model().rect(node).ok_or_else(|| Error::new("the element is no widget"))?;
        Ok(Value::list([rect.origin.x, rect.origin.y, rect.size.x, rect.size.y]))
    }),
    ("point", |editor, given| Ok(pair(editor.canvas_to_chrome(point(given, 0).unwrap_or_default())))),
    ("at", |editor, given| {
        let (node, share) = (element(editor, given)?, point(given, 1).unwrap_or(Vec2::splat(0.5)));
        let (size, frame) = editor.stage.view.frame(node).ok_or_else(|| Error::new("the element is no widget"))?;
        Ok(pair(editor.canvas_to_chrome(frame.apply(size * share))))
    }),
    ("grip", grip),
    ("row", |editor, given| {
        let node = element(editor, given)?;
        let rect =
            crate::panels::hierarchy::row_rect(editor, node).ok_or_else(|| Error::new("the element has no row"))?;
        Ok(pair(rect.center()))
    }),
    ("lane", |editor, given| {
        let at = point(given, 0).unwrap_or_default();
        Ok(pair(crate::studio::timeline::lanes::point(editor, at.x as usize, at.y.into())?))
    }),
    ("border", |editor, given| {
        let side = slicing::SIDES
            .iter()
            .position(|side| *side == text(given, 0))
            .ok_or_else(|| Error::new("there is no such side"))?;
        Ok(pair(slicing::guide(editor, side)? + editor.ui.rect(editor.find("slicer")?).unwrap_or_default().origin))
    }),
    ("sample", |editor, given| {
        let wanted = point(given, 0).map(|at| (at.x as usize, at.y as usize));
        let mut samples = crate::studio::gallery::samples(editor).into_iter();
        let (_, rect) = samples
            .rfind(|((row, column), _)| Some((row + 1, column + 1)) == wanted)
            .ok_or_else(|| Error::new("there is no such sample"))?;
        Ok(pair(rect.center() + editor.ui.rect(editor.find("gallery")?).unwrap_or_default().origin))
    }),
    ("drop_file", |editor, given| {
        editor.drop_file(Path::new(&text(given, 0)));
        Ok(Value::Nil)
    }),
    ("read", |editor, given| Ok(std::fs::read_to_string(on_disk(editor, given)?).ok().into())),
    ("write", |editor, given| {
        let written = write_atomically(&on_disk(editor, given)?, text(given, 1).as_bytes());
        Ok(written.map(|()| Value::Nil).map_err(|error| Error::new(error.to_string()))?)
    }),
    ("picture", |editor, given| {
        let mut keep = editor.state::<Pictures>().0.take();
        let kept = keep.iter_mut().try_for_each(|keep| keep(&text(given, 0), editor.update(0.0)));
        editor.state::<Pictures>().0 = keep;
        Ok(kept.map(|()| Value::Nil)?)
    }),
];

/// Calls that give a point or a rectangle give its numbers, as `play` takes them.
const PRELUDE: &str = "editor = setmetatable({}, { __index = host })
for _, name in ipairs { 'rect', 'point', 'at', 'grip', 'row', 'lane', 'border', 'sample' } do
  editor[name] = function(...) return table.unpack(host[name](...)) end
end";

fn text(given: &[Value], at: usize) -> String {
    given.get(at).map(Value::to_string).unwrap_or_default()
}

fn point(given: &[Value], at: usize) -> Option<Vec2> {
    Some(Vec2::new(given.get(at)?.as_number()? as f32, given.get(at + 1)?.as_number()? as f32))
}

fn pair(point: Vec2) -> Value {
    Value::list([point.x, point.y])
}

fn on_disk(editor: &Editor, given: &[Value]) -> Result<std::path::PathBuf> {
    let path = maodian::files::resolve("", &text(given, 0)).map_err(|error| Error::new(error.to_string()))?;
    let root = Some(editor.workspace().root()).filter(|root| *root != Path::new(""));
    Ok(root.ok_or_else(|| Error::new("no project is open"))?.join(path))
}

/// The first element with this id, or else with this `name` or of this type.
fn element(editor: &Editor, given: &[Value]) -> Result<NodeId> {
    let (document, name) = (editor.document(), text(given, 0));
    let other = || document.nodes().find(|node| node.get("name") == Some(&name) || node.name() == name).map(Node::id);
    Ok(document.find(&name).or_else(other).ok_or_else(|| Error::new(format!("no element is called `{name}`")))?)
}

fn grip(editor: &mut Editor, given: &[Value]) -> Result<Value> {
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
    let (_, at) = grips(editor)
        .into_iter()
        .find(|(grip, _)| *grip == wanted)
        .ok_or_else(|| Error::new("the grip is not shown"))?;
    Ok(pair(at + editor.canvas_corner()))
}

/// Runs `call` on the editor while the script has lent its chrome.
fn with_chrome<R>(editor: &RefCell<Editor>, chrome: &mut Ui, call: impl FnOnce(&mut Editor) -> R) -> R {
    let mut editor = editor.borrow_mut();
    std::mem::swap(&mut editor.ui, chrome);
    let result = call(&mut editor);
    std::mem::swap(&mut editor.ui, chrome);
    result
}

impl Editor {
    /// Runs a play script on a simulated clock, and gives the editor back with the script's result. `keep` gets each
    /// frame that the script names with `editor.picture(name)`.
    pub fn play(
        mut self,
        script: &Rc<Source>,
        keep: impl FnMut(&str, &Frame) -> maodian::Result + 'static,
    ) -> (Self, maodian::Result) {
        self.is_scripted = true;
        self.update(0.0);
        self.state::<Pictures>().0 = Some(Box::new(keep));
        let mut chrome = std::mem::take(&mut self.ui);
        let shared = Rc::new(RefCell::new(self));
        for (name, call) in CALLS {
            let shared = Rc::downgrade(&shared);
            chrome.register_function(*name, move |chrome, given| {
                let shared = shared.upgrade().ok_or_else(|| Error::new("the play script has ended"))?;
                with_chrome(&shared, chrome, |editor| {
                    call(editor, given).map_err(|fault| Error::new(fault.explain(editor)))
                })
            });
        }
        let result = maodian::lua::eval(&mut chrome, PRELUDE).and_then(|_| {
            maodian::lua::play_with(&mut chrome, script, |chrome| {
                with_chrome(&shared, chrome, |editor| editor.run_frame(editor.ui.time_step()));
                chrome.update(0.0);
                Ok(())
            })
        });
        let mut editor = Rc::into_inner(shared).expect("the calls hold the editor weakly").into_inner();
        editor.ui = chrome;
        editor.is_scripted = false;
        (editor, result)
    }
}
