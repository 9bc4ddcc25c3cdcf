//! What an element is and which attributes it has, from the property table and the project's components.

use maodian_core::{ELEMENTS, ElementInfo, Kind, PropertyInfo, Takes, WidgetType, props};

use super::project::Project;

/// Components are roots of components only so deep, unless they form a cycle.
const DEEPEST_COMPONENT: usize = 16;

/// An element of one of the project's files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct At {
    pub file: usize,
    pub node: usize,
}

/// What an attribute's value is about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Value(Kind),
    Styles,
    Types,
    Layout,
    Script,
    /// The name of a style or a component, where it is defined.
    StyleName,
    ComponentName,
    States,
    Part,
    Property,
    Code,
}

pub(super) fn element_info(name: &str) -> Option<&'static ElementInfo> {
    ELEMENTS.iter().find(|info| info.name == name)
}

/// For a property whose widget is not known.
pub(super) fn common_role(name: &str) -> Option<Role> {
    let info = props::COMMON.iter().find(|info| info.is_named(name))?;
    Some(if info.key == props::STYLE { Role::Styles } else { Role::Value(info.kind) })
}

impl Project {
    pub(super) fn widget_type(&self, name: &str) -> Option<&WidgetType> {
        self.ui.widget_types().find(|ty| ty.name() == name)
    }

    /// The component that `name` means in a file. Only one that the file can see hides a widget type.
    pub(super) fn component(&self, file: usize, name: &str) -> Option<At> {
        let all = self.components.get(name)?;
        let near = self.family(file).iter().find_map(|file| all.iter().find(|at| at.file == *file));
        near.or_else(|| all.first().filter(|_| self.widget_type(name).is_none())).copied()
    }

    /// The component that an element is an instance of. Inside a component, its own name is the widget type's.
    pub(super) fn component_of(&self, at: At) -> Option<At> {
        let file = &self.files[at.file];
        let is_around = |component: &At| {
            component.file == at.file && file.outline.outwards(Some(at.node)).any(|node| node == component.node)
        };
        self.component(at.file, file.name(at.node)).filter(|component| !is_around(component))
    }

    /// The type of the widget that an element makes.
    pub(super) fn type_of(&self, mut at: At) -> Option<&WidgetType> {
        for _ in 0..DEEPEST_COMPONENT {
            let Some(component) = self.component_of(at) else {
                return self.widget_type(self.files[at.file].name(at.node));
            };
            let nodes = self.files[component.file].outline.nodes.iter().enumerate().skip(component.node);
            let mut children = nodes.filter(|(_, node)| node.parent == Some(component.node));
            match (children.next(), children.next()) {
                (Some((node, _)), None) => at = At { node, ..component },
                _ => break,
            }
        }
        self.widget_type("Panel")
    }

    /// The types that a widget, `Style`, `When` or `Part` may be about.
    pub(super) fn types_at(&self, at: At) -> Vec<&WidgetType> {
        let file = &self.files[at.file];
        let node = file.outline.outwards(Some(at.node)).find(|node| file.name(*node) != "When").unwrap_or(at.node);
        let named = file.value(node, "for").filter(|_| file.name(node) == "Style");
        match named {
            Some(names) => names.split([' ', ',']).filter_map(|name| self.widget_type(name)).collect(),
            None if element_info(file.name(node)).is_some() => self.ui.widget_types().collect(),
            None => self.type_of(At { node, ..at }).into_iter().collect(),
        }
    }

    /// An element's own attributes, then its properties. Some may come twice.
    pub(super) fn properties_at(&self, at: At) -> impl Iterator<Item = &'static PropertyInfo> {
        let element = element_info(self.files[at.file].name(at.node));
        let has_properties = element.is_none_or(|element| element.takes == Takes::Properties);
        let types = if has_properties { self.types_at(at) } else { Vec::new() };
        let properties = types
            .into_iter()
            .flat_map(WidgetType::own_properties)
            .chain(props::COMMON.iter().filter(move |_| has_properties));
        element.into_iter().flat_map(|element| element.attributes).chain(properties.copied())
    }

    pub(super) fn role(&self, at: At, attribute: &str) -> Option<Role> {
        Some(match (self.files[at.file].name(at.node), attribute) {
            ("Import", "src") => Role::Layout,
            ("Script", "src") => Role::Script,
            ("Style", "name") => Role::StyleName,
            ("Style", "for") => Role::Types,
            ("Component", "name") => Role::ComponentName,
            ("When", "state") => Role::States,
            ("Part", "name") => Role::Part,
            ("Track", "target") => Role::Value(Kind::Target),
            ("Track", "property") => Role::Property,
            ("Component" | "Palette", _) => return None,
            (_, "style") => Role::Styles,
            _ if attribute.starts_with("on-") => Role::Code,
            _ => Role::Value(self.properties_at(at).find(|info| info.is_named(attribute))?.kind),
        })
    }

    /// The components and row templates around an element, from the innermost. Each has ids of its own.
    pub(super) fn scopes(&self, file: usize, node: Option<usize>) -> impl Iterator<Item = usize> {
        let file = &self.files[file];
        let is_scope = |node: &usize| match file.name(*node) {
            "Component" | "Tooltip" | "DragGhost" => true,
            name => self.widget_type(name).is_some_and(WidgetType::has_templates),
        };
        file.outline.outwards(node).skip(1).filter(is_scope)
    }
}
