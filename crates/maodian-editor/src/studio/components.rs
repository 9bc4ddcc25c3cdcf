//! Making components, editing them in place, and giving them parameters.

use maodian_document::{Node, NodeId};

use crate::layout::components;
use crate::preview::Inside;
use crate::{Command, Editor, Fault, Result};

/// These stay with the instance, since each has its own.
const PLACING: [&str; 14] =
    ["id", "pos", "side", "to", "left", "top", "right", "bottom", "dock", "grow", "z", "layer", "pages", "if"];

pub(super) fn install(editor: &mut Editor) -> Result {
    let commands = [
        Command::new("make-component", |editor| editor.prompt("name-component", "", make))
            .keys(&["ctrl+alt+k"])
            .when(|editor| editor.can_edit() && !editor.selected_widgets().is_empty()),
        Command::new("edit-component", Editor::enter_instance).when(Editor::has_instance_selected),
    ];
    editor.add_commands("arrange", commands)?;
    let can_expose = |editor: &Editor| {
        let is_widget = editor.selected().is_some_and(|node| editor.stage.model.widget(node.id()).is_some());
        is_widget && editor.sheet.inside.is_some() && editor.field().is_some_and(|field| !field.name.starts_with("on-"))
    };
    editor.add_commands("field", [Command::new("field-expose", expose).when(can_expose).unlisted()])
}

fn make(editor: &mut Editor, name: &str) -> Result {
    let is_type = editor.ui.widget_types().any(|ty| ty.name() == name);
    if is_type || components(editor).iter().any(|(known, _)| known == name) {
        return Err(Fault::Refused("component-exists", name.into()));
    }
    editor.edit("cmd-make-component", |editor| {
        if editor.selected_widgets().len() > 1 {
            editor.run("group")?;
        }
        let node = editor.selected_widgets().pop().ok_or(Fault::refused("misplaced"))?;
        let position = editor.definitions_end();
        let document = editor.document_mut()?;
        let element = document.node(node).ok_or(Fault::refused("misplaced"))?;
        let (parent, root) = element.parent().zip(document.root()).ok_or(Fault::refused("misplaced"))?;
        let placing = element.attributes().filter(|(name, _)| PLACING.contains(name));
        let mut placing: Vec<_> = placing.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        let id = element
            .get("id")
            .map_or_else(|| document.free_id(&name.to_lowercase().replace(['-', '.'], "_")), str::to_owned);
        placing.retain(|(name, _)| name != "id");
        let is_inside = |other| document.node(other).is_some_and(|other| element.contains(other));
        let mut references = document.references();
        let is_named_inside = references.iter().any(|user| user.target == Some(node) && is_inside(user.node));
        references.retain(|user| {
            user.is_local && !is_inside(user.node) && user.target.is_some_and(|to| to != node && is_inside(to))
        });
        let (parent, root, at) = (parent.id(), root.id(), element.position());

        // What is anchored to a widget inside now reaches it through the instance.
        for user in references {
            let mut value = document.get(user.node, &user.attribute).unwrap_or_default().to_owned();
            value.insert_str(user.range.start, &format!("{id}/"));
            document.set(user.node, &user.attribute, &value)?;
        }
        let attributes: Vec<_> =
            [("id", id.as_str())].into_iter().chain(placing.iter().map(|(a, b)| (&**a, &**b))).collect();
        let instance = document.add(parent, at, name, &attributes)?;
        let component = document.add(root, position, "Component", &[("name", name)])?;
        document.move_to(&[node], component, 0)?;
        attributes.iter().skip(usize::from(is_named_inside)).try_for_each(|(name, _)| document.unset(node, name))?;
        editor.select(vec![instance]);
        Ok(())
    })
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
        let value = editor.attribute(node, &field.name).unwrap_or(field.default).to_owned();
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

    pub(crate) fn has_instance_selected(&self) -> bool {
        let model = &self.stage.model;
        let is_instance = |node: Node<'_>| {
            model.widget(node.id()).is_some() && model.ui.component_names().any(|it| it == node.name())
        };
        self.can_edit() && self.selected().is_some_and(is_instance)
    }

    /// Opens the selected instance's component, and goes on showing the layout around it.
    pub(crate) fn enter_instance(&mut self) -> Result {
        let (instance, name) =
            self.selected().map(|node| (node.id(), node.name().to_owned())).ok_or(Fault::refused("misplaced"))?;
        let (host, camera, mut files) = (self.sheet.path.clone(), self.sheet.camera, components(self));
        files.retain(|(known, _)| *known == name);
        files.sort_by_key(|(_, path)| *path == host);
        let (_, path) = files.pop().ok_or(Fault::refused("read-only"))?;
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
