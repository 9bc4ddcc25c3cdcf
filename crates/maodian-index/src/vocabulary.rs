//! What the property table and the built-in theme say, kept apart from the `Ui` that has them.

use maodian_core::{ELEMENTS, PropertyInfo, Ui, props};
use maodian_markup::WidgetDescription;
use maodian_value::{Kind, Text, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::facts::{Role, Start, snake_case};

struct WidgetType {
    /// By name in snake case.
    properties: FxHashMap<Text, PropertyInfo>,
    has_templates: bool,
    repeated_parts: Vec<Text>,
    /// Whether it comes from `maodian.toml`.
    is_described: bool,
}

impl WidgetType {
    fn of(ty: &maodian_core::WidgetType) -> Self {
        let parts = ty.parts().iter().map(|part| Text::from(&*part.name));
        Self {
            properties: ty.all_properties().map(|info| (snake_case(&info.name), info.clone())).collect(),
            has_templates: ty.has_templates(),
            repeated_parts: parts.filter(|part| ty.repeats_part(part)).collect(),
            is_described: ty.is_described(),
        }
    }

    fn reads_like(&self, other: &Self) -> bool {
        let kind_in_other = |name| other.properties.get(name).map(|info| info.kind);
        self.has_templates == other.has_templates
            && self.properties.len() == other.properties.len()
            && self.properties.iter().all(|(name, info)| kind_in_other(name) == Some(info.kind))
    }
}

pub(crate) struct Vocabulary {
    types: FxHashMap<Text, WidgetType>,
    /// For each name in snake case, one property of each kind that some type gives it.
    properties: FxHashMap<Text, Vec<PropertyInfo>>,
    pub built_in_styles: FxHashSet<Text>,
    pub built_in_palette: FxHashSet<Text>,
    pub file_bytes: usize,
    pub nesting: usize,
}

impl Vocabulary {
    pub(crate) fn of(mut ui: Ui) -> Self {
        // The built-in theme is loaded for the first layout.
        ui.check_text("empty.xml", "<Layout/>");
        let mut vocabulary = Self {
            types: FxHashMap::default(),
            properties: FxHashMap::default(),
            built_in_styles: ui.style_names().into_iter().map(Text::from).collect(),
            built_in_palette: FxHashSet::default(),
            file_bytes: ui.limits().file_bytes,
            nesting: ui.limits().nesting,
        };
        if let Value::Map(entries) = ui.palette() {
            vocabulary.built_in_palette.extend(entries.keys().map(|name| snake_case(name)));
        }
        for ty in ui.widget_types().filter(|ty| !ty.is_described()) {
            vocabulary.types.insert(ty.name().into(), WidgetType::of(ty));
        }
        vocabulary.list_properties();
        vocabulary
    }

    /// Takes these as the project's own types. Returns whether that changes how any file is read.
    pub(crate) fn describe(&mut self, descriptions: &[WidgetDescription]) -> bool {
        let before: FxHashMap<_, _> = self.types.extract_if(|_, ty| ty.is_described).collect();
        for description in descriptions {
            let ty = maodian_core::WidgetType::from_description(description);
            self.types.entry(ty.name().into()).or_insert_with(|| WidgetType::of(&ty));
        }
        let described = || self.types.iter().filter(|(_, ty)| ty.is_described);
        let is_same = described().count() == before.len()
            && described().all(|(name, ty)| before.get(name).is_some_and(|old| old.reads_like(ty)));
        if !is_same {
            self.list_properties();
        }
        !is_same
    }

    fn list_properties(&mut self) {
        self.properties.clear();
        let mut types: Vec<_> = self.types.iter().collect();
        types.sort_by_key(|(name, _)| *name);
        for (name, info) in types.into_iter().flat_map(|(_, ty)| &ty.properties) {
            let namesakes = self.properties.entry(name.clone()).or_default();
            if namesakes.iter().all(|other| other.kind != info.kind) {
                namesakes.push(info.clone());
            }
        }
    }

    pub(crate) fn widget_type(&self, name: &str) -> Option<&str> {
        self.types.get_key_value(name).map(|(name, _)| name.as_str())
    }

    /// Whether each child of such an element is a template, with ids of its own.
    pub(crate) fn holds_templates(&self, element: &str) -> bool {
        matches!(element, "Tooltip" | "DragGhost") || self.types.get(element).is_some_and(|ty| ty.has_templates)
    }

    /// Whether such an element has many parts of this name, each with ids of its own.
    pub(crate) fn repeats_part(&self, element: &str, part: &str) -> bool {
        self.types.get(element).is_some_and(|ty| ty.repeated_parts.iter().any(|repeated| repeated == part))
    }

    pub(crate) fn property(&self, widget_type: &str, name: &str) -> Option<&PropertyInfo> {
        self.types.get(widget_type)?.properties.get(name)
    }

    /// The properties that a name may mean on a widget of some type, or of any.
    pub(crate) fn properties(&self, widget_type: Option<&str>, name: &str) -> Vec<&PropertyInfo> {
        match widget_type {
            Some(widget_type) => self.property(widget_type, name).into_iter().collect(),
            None => self.properties.get(name).into_iter().flatten().collect(),
        }
    }
}

/// Whether an element of this name is a part of the format, such as `Style`, rather than a widget.
pub(crate) fn is_built_in_element(name: &str) -> bool {
    name == "DragGhost" || ELEMENTS.iter().any(|info| info.name == name)
}

/// `None` for data, whose meaning is up to what reads it.
pub(crate) fn role_of(info: &PropertyInfo) -> Option<Role> {
    Some(match info.kind {
        Kind::Image | Kind::Icon | Kind::Font | Kind::Fill => Role::Asset,
        Kind::Target => Role::Id(Start::Element),
        Kind::Edge(..) | Kind::Size | Kind::Sizes => Role::Edges,
        Kind::Markup => Role::Markup,
        Kind::Text => Role::Text,
        Kind::Data => return None,
        _ if info.key == props::STYLE => Role::Styles,
        _ => Role::Other,
    })
}
