//! The functions behind `editor` and its elements. `prelude.lua` gives them the shape that scripts see.

use maodian::{Rect, Value};
use maodian_document::{Document, Node, NodeId, Workspace};
use rustc_hash::FxHashMap;

/// How much text one command may write. The history keeps all of it.
const MOST_WRITTEN_BYTES: usize = 16 << 20;
const MOST_DECLARED: usize = 200;
const LONGEST_TEXT: usize = 500;

type Reply<T = Value> = Result<T, String>;

type Call = fn(&mut Session, &[Value]) -> Reply;

/// A command, as its script has described it.
#[derive(Clone)]
pub(super) struct Declared {
    pub(super) title: String,
    /// What the user is asked before it runs.
    pub(super) ask: Option<String>,
    pub(super) needs_selection: bool,
}

/// All that a script can reach, and what it leaves behind.
#[derive(Default)]
pub(super) struct Session {
    pub(super) workspace: Option<Workspace>,
    /// Whether a command runs, rather than the top of its script.
    pub(super) is_running: bool,
    pub(super) active: String,
    pub(super) layouts: Vec<String>,
    pub(super) selection: Vec<NodeId>,
    /// Where the active document's widgets were when the command began.
    pub(super) rects: FxHashMap<NodeId, Rect>,
    pub(super) declared: Vec<Declared>,
    pub(super) told: Option<String>,
    pub(super) written_bytes: usize,
}

pub(super) const CALLS: &[(&str, Call)] = &[
    ("declare", |session, given| {
        if session.declared.len() == MOST_DECLARED {
            return Err(format!("the script has more commands than the limit of {MOST_DECLARED}"));
        }
        let ask = given.get(1).and_then(Value::as_str).map(one_short_line);
        let title = text(given, 0)?.to_owned();
        if title.trim().is_empty() || title != one_short_line(&title) {
            return Err(format!("a command's title is one line of at most {LONGEST_TEXT} characters"));
        }
        session.declared.push(Declared { title, ask, needs_selection: given.get(2).is_some_and(Value::is_truthy) });
        Ok(Value::Nil)
    }),
    ("tell", |session, given| {
        session.told = Some(one_short_line(text(given, 0)?));
        Ok(Value::Nil)
    }),
    ("layouts", |session, _| {
        session.documents()?;
        Ok(Value::list(&session.layouts))
    }),
    ("root", |session, given| {
        let path = given.first().and_then(Value::as_str).unwrap_or(&session.active).to_owned();
        let document = session.document(&path)?;
        let root = document.root().ok_or_else(|| format!("`{path}` is not well-formed"))?;
        Ok(key(&path, root.id()))
    }),
    ("find", |session, given| {
        let path = session.active.clone();
        Ok(session.document(&path)?.find(text(given, 0)?).map(|node| key(&path, node)).into())
    }),
    ("selection", |session, _| {
        session.documents()?;
        Ok(Value::list(session.selection.iter().map(|node| key(&session.active, *node))))
    }),
    ("select", |session, given| {
        let elements = (0..given.len()).map(|at| element(given, at)).collect::<Reply<Vec<_>>>()?;
        if let Some((path, _)) = elements.iter().find(|(path, _)| *path != session.active) {
            return Err(format!("only elements of the open layout can be selected, and this one is in `{path}`"));
        }
        session.selection = elements.into_iter().map(|(_, node)| node).collect();
        Ok(Value::Nil)
    }),
    ("path", |_, given| Ok(element(given, 0)?.0.into())),
    ("type", |session, given| session.read(given, |node, _| node.name().into())),
    ("parent", |session, given| session.read(given, |node, path| node.parent().map(|it| key(path, it.id())).into())),
    ("children", |session, given| {
        session.read(given, |node, path| Value::list(node.children().map(|it| key(path, it.id()))))
    }),
    ("descendants", |session, given| {
        session.read(given, |node, path| Value::list(node.subtree().skip(1).map(|it| key(path, it.id()))))
    }),
    ("attributes", |session, given| session.read(given, |node, _| Value::map(node.attributes()))),
    ("get", |session, given| {
        let name = text(given, 1)?;
        session.read(given, |node, _| node.get(attribute_name(node, name).as_str()).into())
    }),
    ("rect", |session, given| {
        let (path, node) = element(given, 0)?;
        let rect = session.rects.get(&node).filter(|_| path == session.active);
        let fields = |it: &Rect| [("x", it.origin.x), ("y", it.origin.y), ("width", it.size.x), ("height", it.size.y)];
        Ok(rect.map(|rect| Value::map(fields(rect))).into())
    }),
    ("set", |session, given| {
        let name = text(given, 1)?;
        let value = given.get(2).and_then(Value::as_str);
        session.change(given, value.map_or(0, str::len), |document, node| {
            let name = document.node(node).map_or(name.to_owned(), |node| attribute_name(node, name));
            document.put(node, &name, value).map(|()| None)
        })
    }),
    ("add", |session, given| {
        let (ty, position) = (text(given, 1)?, position(given, 2)?);
        session.change(given, ty.len(), |document, parent| document.add(parent, position, ty, &[]).map(Some))
    }),
    ("remove", |session, given| session.change(given, 0, |document, node| document.remove(&[node]).map(|()| None))),
    ("duplicate", |session, given| {
        let size = session.size_of(given)?;
        session.change(given, size, |document, node| Ok(document.duplicate(&[node])?.pop()))
    }),
    ("move", |session, given| {
        let (path, parent) = element(given, 1)?;
        if path != element(given, 0)?.0 {
            return Err("an element can only be moved within its file".into());
        }
        let (size, position) = (session.size_of(given)?, position(given, 2)?);
        session.change(given, size, |document, node| document.move_to(&[node], parent, position).map(|()| None))
    }),
];

fn one_short_line(text: &str) -> String {
    text.chars().take(LONGEST_TEXT).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// What stands for an element in Lua.
fn key(path: &str, node: NodeId) -> Value {
    format!("{}:{path}", node.to_bits()).into()
}

fn element(given: &[Value], at: usize) -> Reply<(&str, NodeId)> {
    let read = || {
        let (number, path) = given.get(at)?.as_str()?.split_once(':')?;
        Some((path, NodeId::from_bits(number.parse().ok()?)))
    };
    read().ok_or_else(|| "expected an element".to_owned())
}

fn text(given: &[Value], at: usize) -> Reply<&str> {
    let value = given.get(at).unwrap_or(&Value::Nil);
    value.as_str().ok_or_else(|| format!("expected a string, got {}", value.describe()))
}

/// A position among children, which Lua counts from 1. Without one, it is the end.
fn position(given: &[Value], at: usize) -> Reply<usize> {
    let Some(value) = given.get(at).filter(|value| !value.is_nil()) else { return Ok(usize::MAX) };
    let number = value.as_int().and_then(|number| usize::try_from(number).ok()?.checked_sub(1));
    number.ok_or_else(|| "a position is a whole number from 1".to_owned())
}

/// Scripts may write `font_size` for `font-size`, as the game's do. An attribute that exists keeps its spelling.
fn attribute_name(node: Node<'_>, name: &str) -> String {
    let dashed = name.replace('_', "-");
    node.attributes()
        .find(|(known, _)| known.replace('_', "-") == dashed)
        .map_or(dashed.clone(), |(known, _)| known.to_owned())
}

impl Session {
    fn documents(&mut self) -> Reply<&mut Workspace> {
        let workspace = self.workspace.as_mut().filter(|_| self.is_running);
        workspace.ok_or_else(|| "layouts can only be used while a command runs".to_owned())
    }

    /// One of the project's XML layouts. No other file can be reached.
    fn document(&mut self, path: &str) -> Reply<&mut Document> {
        self.documents()?;
        if path != self.active && self.layouts.iter().all(|known| known != path) {
            return Err(format!("`{path}` is not one of the project's XML layouts"));
        }
        self.documents()?.open(path).map_err(|error| error.to_string())
    }

    /// Reads the element that is the first argument. `read` also gets its file's path.
    fn read<T>(&mut self, given: &[Value], read: impl FnOnce(Node<'_>, &str) -> T) -> Reply<T> {
        let (path, node) = element(given, 0)?;
        let node = self.document(path)?.node(node).ok_or_else(|| maodian_document::Error::Gone.to_string())?;
        Ok(read(node, path))
    }

    fn size_of(&mut self, given: &[Value]) -> Reply<usize> {
        self.read(given, |node, _| node.source().len())
    }

    /// Changes the element that is the first argument, by writing about `bytes`. `change` may give an element back.
    fn change(
        &mut self,
        given: &[Value],
        bytes: usize,
        change: impl FnOnce(&mut Document, NodeId) -> maodian_document::Result<Option<NodeId>>,
    ) -> Reply {
        self.written_bytes = self.written_bytes.saturating_add(bytes);
        if self.written_bytes > MOST_WRITTEN_BYTES {
            return Err(format!("the command writes more than the limit of {} MiB", MOST_WRITTEN_BYTES >> 20));
        }
        let (path, node) = element(given, 0)?;
        let made = change(self.document(path)?, node).map_err(|error| error.to_string())?;
        Ok(made.map(|node| key(path, node)).into())
    }
}
