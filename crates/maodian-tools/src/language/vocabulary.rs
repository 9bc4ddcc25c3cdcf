//! What an element is and which attributes it has, from the property table and the project's components.

use maodian_core::{ELEMENTS, ElementInfo, Kind, PropertyInfo, Takes, WidgetType, props};

use super::Request;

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

/// The role of a property that every widget has, for when the widget's type is not known.
pub(super) fn common_role(name: &str) -> Option<Role> {
    let info = props::COMMON.iter().find(|info| info.is_named(name))?;
    Some(if info.key == props::STYLE { Role::Styles } else { Role::Value(info.kind) })
}

impl Request<'_> {
    pub(super) fn widget_type(&self, name: &str) -> Option<&WidgetType> {
        self.ui().widget_types().find(|ty| ty.name() == name)
    }

    /// The type of the widget that an element makes.
    pub(super) fn type_of(&self, node: usize) -> Option<&WidgetType> {
        let name = self.file.name(node);
        self.widget_type(
            self.index.widget_type_at(self.file.path(), node).filter(|_| name != "Component").unwrap_or(name),
        )
    }

    /// The types that a widget, `Style`, `When` or `Part` may be about.
    pub(super) fn types_at(&self, node: usize) -> Vec<&WidgetType> {
        let file = self.file;
        let node = file.outline.outwards(Some(node)).find(|node| file.name(*node) != "When").unwrap_or(node);
        let named = file.value(node, "for").filter(|_| file.name(node) == "Style");
        match named {
            Some(names) => names.split([' ', ',']).filter_map(|name| self.widget_type(name)).collect(),
            None if element_info(file.name(node)).is_some() => self.ui().widget_types().collect(),
            None => self.type_of(node).into_iter().collect(),
        }
    }

    /// An element's own attributes, then its properties. Some may come twice.
    pub(super) fn properties_at(&self, node: usize) -> impl Iterator<Item = &PropertyInfo> {
        let element = element_info(self.file.name(node));
        let has_properties = element.is_none_or(|element| element.takes == Takes::Properties);
        let types = if has_properties { self.types_at(node) } else { Vec::new() };
        let properties = types
            .into_iter()
            .flat_map(WidgetType::own_properties)
            .chain(props::COMMON.iter().copied().filter(move |_| has_properties));
        element.into_iter().flat_map(|element| element.attributes).chain(properties)
    }

    pub(super) fn role(&self, node: usize, attribute: &str) -> Option<Role> {
        Some(match (self.file.name(node), attribute) {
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
            _ => Role::Value(self.properties_at(node).find(|info| info.is_named(attribute))?.kind),
        })
    }

    /// The components and row templates around an element, from the innermost. Each has ids of its own.
    pub(super) fn scopes(&self, node: usize) -> impl Iterator<Item = usize> {
        let file = self.file;
        let is_scope = |node: &usize| match file.name(*node) {
            "Component" | "Tooltip" | "DragGhost" => true,
            name => self.widget_type(name).is_some_and(WidgetType::has_templates),
        };
        file.outline.outwards(Some(node)).skip(1).filter(is_scope)
    }
}
