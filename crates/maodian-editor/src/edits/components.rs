//! Editing components in place, and giving them parameters.

use maodian_document::{Node, NodeId};
use maodian_index::SymbolKind;

use crate::context::Context;
use crate::context::command::Command;
use crate::model::fault::{Fault, Result};
use crate::model::preview::component_root;
use crate::model::tab::{EditedComponent, Subject};

pub(crate) fn install(context: &mut Context) -> Result {
    let can_expose = |context: &Context| {
        let is_widget = context.selected().is_some_and(|node| context.stage.model.widget(node.id()).is_some());
        is_widget
            && context.tab.edited_component.is_some()
            && context.field().is_some_and(|field| !field.name.starts_with("on-"))
    };
    let is_parameter = |context: &Context| owner_of_parameter(context).is_some();
    let commands = [
        Command::new("field-expose", expose).when(can_expose),
        Command::new("field-rename", |context| on_parameter(context, "rename")).when(is_parameter),
        Command::new("field-uses", |context| on_parameter(context, "find-uses")).when(is_parameter),
    ];
    context.add_commands("field", commands.map(Command::unlisted))
}

/// The component that has the field whose menu is open as a parameter.
fn owner_of_parameter(context: &Context) -> Option<String> {
    let (field, node) = context.field().zip(context.selected())?;
    if node.name() == "Component" {
        return node.get("name").filter(|_| field.name != "name").map(str::to_owned);
    }
    let names = context.stage.model.ui.parameter_names(context.stage.model.widget(node.id())?);
    names.iter().any(|name| *name == field.name.replace('-', "_").as_str()).then(|| node.name().to_owned())
}

/// Runs a command on the parameter whose menu is open.
fn on_parameter(context: &mut Context, command: &str) -> Result {
    let (component, field) = owner_of_parameter(context).zip(context.field()).ok_or(Fault::refused("misplaced"))?;
    let file = context.component_file(&component)?;
    context.point_at(Subject::Named(SymbolKind::Parameter, format!("{file}:{component}.{}", field.name)));
    let result = context.run(command);
    context.tab.subject = None;
    result
}

/// Turns the field whose menu is open into a parameter, whose default is its present value.
fn expose(context: &mut Context) -> Result {
    let (field, node) = context.field().zip(context.selected().map(Node::id)).ok_or(Fault::refused("misplaced"))?;
    let suggestion = match field.name.as_str() {
        "src" => "icon",
        "text" => "caption",
        other => other,
    };
    let field = field.clone();
    context.prompt("name-parameter", suggestion, move |context, name| {
        let component = context.tab.edited_component.as_ref().ok_or(Fault::refused("misplaced"))?.component;
        let value = context.attribute(node, &field.name).unwrap_or(&field.default).to_owned();
        context.edit("cmd-field-expose", |context| {
            let document = context.document_mut()?;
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

impl Context {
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
        let nodes = self.tab.selection.iter().filter_map(|node| self.document().node(*node));
        nodes.filter(|node| self.is_instance(*node)).map(Node::id).collect()
    }

    /// Opens the selected instance's component, and goes on showing the layout around it.
    pub(crate) fn enter_instance(&mut self) -> Result {
        let (instance, name) =
            self.selected().map(|node| (node.id(), node.name().to_owned())).ok_or(Fault::refused("misplaced"))?;
        let origin = (self.tab.path.clone(), instance);
        let camera = self.tab.camera;
        let path = self.component_file(&name)?;
        // An instance inside another component has no place of its own in a layout.
        let host = self.tab.edited_component.is_none().then(|| origin.clone());
        self.open_document(&path)?;
        if host.is_some() || origin.0 != self.tab.path {
            self.tab.entered_from.clear();
        }
        self.tab.entered_from.push(origin);
        let is_ours = |node: &Node<'_>| node.name() == "Component" && node.get("name") == Some(&name);
        let component = self.document().nodes().find(is_ours).ok_or(Fault::refused("misplaced"))?;
        let root = component_root(component).id();
        let component = component.id();
        self.tab.edited_component = Some(EditedComponent { component, host });
        self.tab.camera = camera;
        self.stage.invalidate();
        self.select(vec![root]);
        Ok(())
    }
}
