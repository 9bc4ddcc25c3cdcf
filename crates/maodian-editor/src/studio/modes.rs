//! Editing something other than a layout's plain values: a state, a page, a moment of a timeline, a component.

use maodian::Value;
use maodian_document::{Node, NodeId};

use crate::{Changes, Command, Editor, Preview, Result, Sheet};

const STATES: [&str; 6] = ["hover", "pressed", "focused", "disabled", "checked", "selected"];
/// The steps whose values go into the state or the timeline. Others, such as adding a widget, change the layout itself.
const VARIED_STEPS: [&str; 4] = ["step-move", "step-resize", "step-rotate", "step-property"];

/// The attribute and value of the `When` that is being edited, such as `state` and `hover`.
pub(crate) type Condition = (&'static str, String);

pub(super) fn install(editor: &mut Editor) -> Result {
    editor.on(editor.find("state")?, "change", |editor, event| {
        let picked = event.field("value").to_string();
        editor.changed(Changes::SELECTION);
        editor.ui.clear_focus();
        let attribute = if picked.starts_with("page") { "if-page" } else { "state" };
        match picked.split_once(':') {
            Some((_, "")) => editor.prompt(&format!("name-{attribute}"), "", move |editor, name| {
                editor.set_condition(Some((attribute, name.to_owned())).filter(|_| !name.is_empty()));
                Ok(())
            }),
            named => {
                editor.set_condition(named.map(|(_, name)| (attribute, name.to_owned())));
                Ok(())
            }
        }
    })?;
    editor.watch(Changes::DOCUMENT | Changes::SELECTION | Changes::LANGUAGE, list_conditions);
    editor.watch(Changes::DOCUMENT | Changes::MODE | Changes::LANGUAGE, show_banner);
    editor.add_commands("", [Command::new("leave-mode", Editor::leave_mode).unlisted()])
}

fn list_conditions(editor: &mut Editor, _: Changes) -> Result {
    let document = editor.document();
    let whens = editor.selected().into_iter().flat_map(Node::children).filter(|node| node.name() == "When");
    let mut all: Vec<Condition> =
        STATES.into_iter().chain(whens.filter_map(|when| when.get("state"))).map(|it| ("state", it.into())).collect();
    let pages = document
        .nodes()
        .flat_map(|node| ["page", "pages", "if-page"].into_iter().filter_map(move |name| node.get(name)));
    all.extend(
        pages.filter(|pages| !pages.contains('{')).flat_map(str::split_whitespace).map(|page| ("if-page", page.into())),
    );
    all.extend(editor.sheet.condition.clone());
    let key = |(attribute, name): &Condition| format!("{}:{name}", attribute.trim_start_matches("if-"));
    let mut items = vec![("normal".to_owned(), editor.text("state-normal"))];
    for condition in &all {
        let mark = if editor.selected().is_some_and(|node| when_of(node, condition).is_some()) { " •" } else { "" };
        let name = if condition.0 == "state" {
            condition.1.clone()
        } else {
            editor.text_with("page-named", named(&condition.1))
        };
        items.extend(items.iter().all(|(known, _)| *known != key(condition)).then(|| (key(condition), name + mark)));
    }
    items.extend([("state:".into(), editor.text("state-other")), ("page:".into(), editor.text("page-new"))]);
    editor.put(
        "state",
        "items",
        Value::list(items.into_iter().map(|(value, text)| Value::map([("value", value), ("text", text)]))),
    )?;
    editor.put("state", "value", editor.sheet.condition.as_ref().map_or("normal".into(), key))
}

fn named(name: &str) -> Value {
    Value::map([("name", name)])
}

fn show_banner(editor: &mut Editor, _: Changes) -> Result {
    let name_of = |node: NodeId| editor.document().get(node, "name").unwrap_or_default();
    let component = editor.sheet.inside.as_ref().map(|inside| ("mode-component", name_of(inside.component)));
    let condition = editor
        .sheet
        .condition
        .as_ref()
        .map(|(kind, name)| (if *kind == "state" { "mode-state" } else { "mode-page" }, &**name));
    let moment = editor
        .sheet
        .moment
        .map(|it| (if it.is_recording { "mode-recording" } else { "mode-timeline" }, name_of(it.timeline)));
    let parts: Vec<_> = [component, condition, moment]
        .into_iter()
        .flatten()
        .map(|(message, name)| editor.text_with(message, named(name)))
        .collect();
    editor.show("canvas.recording", editor.sheet.moment.is_some_and(|moment| moment.is_recording))?;
    editor.show("canvas.mode", Some(parts.join("  ›  ")).filter(|text| !text.is_empty()))
}

fn when_of<'a>(node: Node<'a>, (attribute, name): &Condition) -> Option<Node<'a>> {
    let conditions = |when: &Node<'_>| ["state", "if", "if-page"].iter().filter(|it| when.get(it).is_some()).count();
    node.children().find(|when| when.name() == "When" && when.get(attribute) == Some(name) && conditions(when) == 1)
}

/// Shows a freshly loaded preview in the sheet's state, on its page and at its moment.
pub(crate) fn dress(preview: &mut Preview, sheet: &Sheet, document: &maodian_document::Document) {
    match &sheet.condition {
        Some(("state", states)) => {
            for widget in sheet.selection.iter().filter_map(|node| preview.widget(*node)).collect::<Vec<_>>() {
                preview.ui.put(widget, "transition", "none");
                for state in states.split_whitespace() {
                    _ = preview.ui.set_state(widget, state.trim_start_matches('!'), !state.starts_with('!'));
                }
            }
        }
        Some((_, page)) => {
            let names = |node: Node<'_>| {
                ["pages", "if-page"].iter().filter_map(|it| node.get(it)).any(|it| it.split(' ').any(|it| it == page))
            };
            let is_ours = |node: Node<'_>| names(node) || sheet.selection.contains(&node.id());
            let owners = document.nodes().filter(|node| node.get("page").is_some() && node.subtree().any(is_ours));
            for widget in
                owners.filter_map(|node| preview.widget(node.id())).chain([preview.ui.root()]).collect::<Vec<_>>()
            {
                _ = preview.ui.set_animated(widget, "page", page);
            }
        }
        None => {}
    }
    super::timeline::seek(preview, sheet, document);
}

impl Editor {
    pub(crate) fn set_condition(&mut self, condition: Option<Condition>) {
        self.sheet.condition = condition;
        self.sheet.moment = None;
        self.stage.invalidate();
    }

    /// Ends the innermost mode.
    pub(crate) fn leave_mode(&mut self) -> Result {
        if self.sheet.condition.is_some() || self.sheet.moment.is_some() {
            self.set_condition(None);
        } else if let Some(inside) = self.sheet.inside.take() {
            self.stage.invalidate();
            self.select(Vec::new());
            if let Some((path, instance)) = inside.host {
                self.open_document(&path)?;
                self.select(vec![instance]);
            }
        }
        Ok(())
    }

    /// Whether the values of an element go into a `When` or a timeline.
    pub(crate) fn is_varied(&self, node: NodeId) -> bool {
        let is_style = || self.document().node(node).is_some_and(|node| ["Style", "Part"].contains(&node.name()));
        let is_widget = self.stage.model.widget(node).is_some();
        self.steps.first().is_none_or(|step| VARIED_STEPS.contains(&step.as_str()))
            && (self.sheet.condition.is_some() && (is_widget || is_style())
                || is_widget && self.sheet.moment.is_some_and(|moment| moment.is_recording))
    }

    /// An attribute as the state or the key in view has it, or outside those modes as the element does.
    pub(crate) fn varied(&self, node: NodeId, name: &str) -> Option<&str> {
        match &self.sheet.condition {
            _ if !self.is_varied(node) || is_fixed(name) => self.document().get(node, name),
            Some(condition) => when_of(self.document().node(node)?, condition)?.get(name),
            None => self.key_value(node, name),
        }
    }

    /// Sets or removes an attribute within an [`edit`](Self::edit): in the state or at the moment in view, if any.
    pub(crate) fn write(&mut self, node: NodeId, name: &str, value: Option<&str>) -> Result {
        if !self.is_varied(node) || is_fixed(name) {
            return Ok(self.document_mut()?.put(node, name, value)?);
        }
        let Some(condition) = self.sheet.condition.clone() else { return self.record(node, name, value) };
        let document = self.document_mut()?;
        let when = match document.node(node).and_then(|node| when_of(node, &condition)).map(Node::id) {
            Some(when) => when,
            None => document.add(node, usize::MAX, "When", &[(condition.0, &condition.1)])?,
        };
        document.put(when, name, value)?;
        if document.node(when).is_some_and(|when| when.attributes().count() == 1 && when.children().next().is_none()) {
            document.remove(&[when])?;
        }
        Ok(())
    }
}

/// Whether an attribute is the same in every state.
fn is_fixed(name: &str) -> bool {
    ["id", "name", "for", "style", "transition", "page", "pages"].contains(&name) || name.starts_with("on-")
}
