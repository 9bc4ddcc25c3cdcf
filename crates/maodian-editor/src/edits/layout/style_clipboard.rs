//! Copies how one widget looks to others, and leaves their place, size and content alone.

use maodian::files::resolve;
use maodian::{Kind, Value};
use maodian_document::{Node, NodeId, relative_path};

use crate::context::Context;
use crate::context::command::Command;
use crate::edits::styles::type_of;
use crate::model::fault::Result;
use crate::model::modes::when_of;

/// The properties that make up a widget's look. Each is pasted only to a widget that has it.
const LOOKS: &str = "style background slice slice-tile radius border ring shadow opacity tint blend grey filter effects \
    backdrop mask mask-slice mask-invert transition font font-size color bold italic underline outline text-fill \
    text-align vertical-align line-height line-spacing letter-spacing";

type Look = Vec<(String, String)>;

#[derive(Clone)]
struct CopiedStyle {
    /// The file that its paths start from.
    path: String,
    normal: Look,
    /// Its look in states such as `hover`.
    states: Vec<(String, Look)>,
}

pub(super) fn commands() -> [Command; 2] {
    let has_widget = |context: &Context| !context.selected_widgets().is_empty();
    let can_paste = |context: &Context| {
        let is_copied = context.peek::<Option<CopiedStyle>>().is_some_and(Option::is_some);
        is_copied && context.can_edit() && !context.selected_widgets().is_empty()
    };
    [
        Command::new("copy-style", copy).keys(&["ctrl+alt+c"]).when(has_widget),
        Command::new("paste-style", paste).keys(&["ctrl+alt+v"]).when(can_paste),
    ]
}

/// The `When`s of an element that test only a state, each with that state.
fn states_of(node: Node<'_>) -> impl Iterator<Item = (String, Node<'_>)> {
    let states = node.children().filter_map(|when| Some((when.get("state")?.to_owned(), when)));
    states.filter(move |(state, when)| when_of(node, &("state", state.clone())) == Some(*when))
}

fn copy(context: &mut Context) -> Result {
    let Some(node) = context.selected() else { return Ok(()) };
    let look = |get: &dyn Fn(&str) -> Option<String>| -> Look {
        LOOKS.split_whitespace().filter_map(|name| Some((name.to_owned(), get(name)?))).collect()
    };
    let normal = look(&|name| context.attribute(node.id(), name).map(str::to_owned));
    let states = states_of(node).map(|(state, when)| (state, look(&|name| when.get(name).map(str::to_owned))));
    let copied = CopiedStyle { path: context.tab.path.clone(), normal, states: states.collect() };
    *context.state() = Some(copied);
    context.tell("style-copied", "");
    Ok(())
}

fn paste(context: &mut Context) -> Result {
    let Some(copied) = context.state::<Option<CopiedStyle>>().clone() else { return Ok(()) };
    let nodes = context.tab.selection.clone();
    context.edit("step-property", |context| {
        for node in nodes {
            if context.stage.model.widget(node).is_none() {
                continue;
            }
            for (name, value) in values_for(context, node, &copied.normal, &copied.path) {
                context.write(node, name, value.as_deref())?;
            }
            if !context.edits_variant(node) {
                paste_states(context, node, &copied)?;
            }
        }
        Ok(())
    })
}

fn paste_states(context: &mut Context, node: NodeId, copied: &CopiedStyle) -> Result {
    let mut states = copied.states.clone();
    let own = context.document().node(node).into_iter().flat_map(states_of).map(|(state, _)| (state, Look::new()));
    states.extend(own.filter(|(state, _)| copied.states.iter().all(|(known, _)| known != state)));
    for (state, look) in states {
        let values = values_for(context, node, &look, &copied.path);
        let document = context.document_mut()?;
        let known = document.node(node).and_then(|node| when_of(node, &("state", state.clone()))).map(Node::id);
        let when = known.map_or_else(|| document.add(node, usize::MAX, "When", &[("state", &state)]), Ok)?;
        for (name, value) in values {
            document.put(when, name, value.as_deref())?;
        }
        if document.node(when).is_some_and(|when| when.attributes().count() == 1 && when.children().next().is_none()) {
            document.remove(&[when])?;
        }
    }
    Ok(())
}

/// Each property of a look that the element has, with its value as the active document writes it. `look` was copied
/// in the file `origin`.
fn values_for(context: &Context, node: NodeId, look: &Look, origin: &str) -> Vec<(&'static str, Option<String>)> {
    let Some(ty) = context.document().node(node).and_then(|node| type_of(context, node)) else { return Vec::new() };
    let here = &context.tab.path;
    let rebased = |kind: Kind, value: &str| match kind.parse(value) {
        Ok(Value::Path(path)) if origin != here && !value.starts_with(['/', '@']) && !value.contains([':', '{']) => {
            resolve(origin, &path).map_or_else(|_| value.to_owned(), |path| relative_path(here, &path))
        }
        _ => value.to_owned(),
    };
    let value_of = |name: &'static str| {
        let kind = ty.all_properties().find(|info| info.name == name)?.kind;
        Some((name, look.iter().find(|(known, _)| known == name).map(|(_, value)| rebased(kind, value))))
    };
    LOOKS.split_whitespace().filter_map(value_of).collect()
}
