//! Editing components in place, and giving them parameters.

use maodian_document::{Node, NodeId};
use maodian_index::SymbolKind;

use crate::names::Subject;
use crate::preview::Inside;
use crate::{Command, Editor, Fault, Result};

pub(super) fn install(editor: &mut Editor) -> Result {
    let can_expose = |editor: &Editor| {
        let is_widget = editor.selected().is_some_and(|node| editor.stage.model.widget(node.id()).is_some());
        is_widget && editor.sheet.inside.is_some() && editor.field().is_some_and(|field| !field.name.starts_with("on-"))
    };
    let is_parameter = |editor: &Editor| owner_of_parameter(editor).is_some();
    let commands = [
        Command::new("field-expose", expose).when(can_expose),
        Command::new("field-rename", |editor| on_parameter(editor, "rename")).when(is_parameter),
        Command::new("field-uses", |editor| on_parameter(editor, "find-uses")).when(is_parameter),
    ];
    editor.add_commands("field", commands.map(Command::unlisted))
}

/// The component that has the field whose menu is open as a parameter.
fn owner_of_parameter(editor: &Editor) -> Option<String> {
    let (field, node) = editor.field().zip(editor.selected())?;
    if node.name() == "Component" {
        return node.get("name").filter(|_| field.name != "name").map(str::to_owned);
    }
    let names = editor.stage.model.ui.parameter_names(editor.stage.model.widget(node.id())?);
    names.iter().any(|name| *name == field.name.replace('-', "_").as_str()).then(|| node.name().to_owned())
}

/// Runs a command on the parameter whose menu is open.
fn on_parameter(editor: &mut Editor, command: &str) -> Result {
    let (component, field) = owner_of_parameter(editor).zip(editor.field()).ok_or(Fault::refused("misplaced"))?;
    let file = editor.component_file(&component)?;
    editor.point_at(Subject::Named(SymbolKind::Parameter, format!("{file}:{component}.{}", field.name)));
    let result = editor.run(command);
    editor.sheet.subject = None;
    result
}

/// Turns the field whose menu is open into a parameter, whose default is its present value.
fn expose(editor: &mut Editor) -> Result {
    let (field, node) = editor.field().zip(editor.selected().map(Node::id)).ok_or(Fault::refused("misplaced"))?;
    let suggestion = match field.name.as_str() {
        "src" => "icon",
        "text" => "caption",
        other => other,
    };
    let field = field.clone();
    editor.prompt("name-parameter", suggestion, move |editor, name| {
        let component = editor.sheet.inside.as_ref().ok_or(Fault::refused("misplaced"))?.component;
        let value = editor.attribute(node, &field.name).unwrap_or(&field.default).to_owned();
        editor.edit("cmd-field-expose", |editor| {
            let document = editor.document_mut()?;
            if name == "name" {
                return Err(Fault::Refused("bad-parameter", name.into()));
            }
            // A parameter that exists is shared.
            if document.get(component, name).is_none() {
                document.set(component, name, &value)?;
            }
            Ok(document.set(node, &field.name, &format!("{{{}}}", name.replace('-', "_")))?)
        })
    })
}

impl Editor {
    /// Where a new style or component goes among the root's children: after those that begin the file.
    pub(crate) fn definitions_end(&self) -> usize {
        let children = self.document().root().into_iter().flat_map(Node::children);
        children.take_while(|node| ["Import", "Palette", "Style", "Component"].contains(&node.name())).count()
    }

    fn is_instance(&self, node: Node<'_>) -> bool {
        let model = &self.stage.model;
        model.widget(node.id()).is_some() && model.ui.component_names().any(|name| name == node.name())
    }

    pub(crate) fn has_instance_selected(&self) -> bool {
        self.can_edit() && self.selected().is_some_and(|node| self.is_instance(node))
    }

    /// The selected elements that are instances of components.
    pub(crate) fn selected_instances(&self) -> Vec<NodeId> {
        let nodes = self.sheet.selection.iter().filter_map(|node| self.document().node(*node));
        nodes.filter(|node| self.is_instance(*node)).map(Node::id).collect()
    }

    /// Opens the selected instance's component, and goes on showing the layout around it.
    pub(crate) fn enter_instance(&mut self) -> Result {
        let (instance, name) =
            self.selected().map(|node| (node.id(), node.name().to_owned())).ok_or(Fault::refused("misplaced"))?;
        let (host, camera, path) = (self.sheet.path.clone(), self.sheet.camera, self.component_file(&name)?);
        // An instance inside another component has no place of its own in a layout.
        let host = self.sheet.inside.is_none().then_some((host, instance));
        self.open_document(&path)?;
        let is_ours = |node: &Node<'_>| node.name() == "Component" && node.get("name") == Some(&name);
        let component = self.document().nodes().find(is_ours).ok_or(Fault::refused("misplaced"))?;
        let (component, root): (NodeId, NodeId) = (component.id(), crate::preview::component_root(component).id());
        (self.sheet.inside, self.sheet.camera) = (Some(Inside { component, host }), camera);
        self.stage.invalidate();
        self.select(vec![root]);
        Ok(())
    }
}
