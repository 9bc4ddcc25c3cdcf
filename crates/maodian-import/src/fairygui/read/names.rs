//! Names for components and parameters that mean nothing else in a layout.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use maodian_core::{ELEMENTS, Ui};

use super::{Item, Project};
use crate::spelling::Ids;

/// The types that a component's root can have.
const ROOTS: [&str; 6] = ["Panel", "Button", "Slider", "Progress", "Dropdown", "ScrollView"];

/// What else a parameter would hide: those that extensions have, the members of a widget in Lua, Lua's keywords, and
/// the names that expressions and handlers see.
const NOT_FOR_PARAMETERS: &str = "icon icons name title titles \
    add alive children emit find focus insert instance off on parent play rect remove reveal set shown timeline tween \
    type close open \
    and break do else elseif end false for function goto if in local nil not or repeat return then true until while \
    args event host item palette sample self template ui xmlns";

/// The names that a layout already has a meaning for.
struct Reserved {
    elements: HashSet<String>,
    parameters: HashSet<String>,
}

static RESERVED: LazyLock<Reserved> = LazyLock::new(|| {
    let mut ui = Ui::new();
    // Registering fails only for a type that is there already.
    _ = maodian_widgets::register_all(&mut ui);
    let types = ui.widget_types().map(|ty| ty.name());
    let elements = types.chain(ELEMENTS.iter().map(|element| element.name)).chain(["Screen"]);
    let properties = ui.widget_types().filter(|ty| ROOTS.contains(&ty.name())).flat_map(|ty| ty.all_properties());
    let properties = properties.map(|property| property.name.replace('-', "_"));
    Reserved {
        elements: elements.map(String::from).collect(),
        parameters: properties.chain(NOT_FOR_PARAMETERS.split(' ').map(String::from)).collect(),
    }
});

/// Hands out the parameter names of one component.
pub(super) struct ParameterNames(Ids);

impl ParameterNames {
    pub(super) fn new() -> Self {
        Self(Ids::default())
    }

    /// A free name like `name`. If that is reserved, `suffix` is added to it.
    pub(super) fn take(&mut self, name: &str, suffix: &str) -> String {
        let name = xml_name(name);
        let is_reserved = RESERVED.parameters.contains(name.trim_matches('_'));
        self.0.take(&if is_reserved || name.is_empty() { format!("{name}_{suffix}") } else { name })
    }
}

/// A name for each component that no other has. One that several packages use starts with its package's name.
pub(super) fn component_names(project: &Project, items: &[&Item]) -> Vec<String> {
    let mut uses: HashMap<String, usize> = RESERVED.elements.iter().map(|name| (name.clone(), 1)).collect();
    let mut ids = Ids::default();
    for name in &RESERVED.elements {
        ids.reserve(name);
    }
    let plain: Vec<_> = items.iter().map(|item| capitalised(&item.name)).collect();
    for name in &plain {
        *uses.entry(name.clone()).or_default() += 1;
    }
    let name_of = |(item, name): (&&Item, &String)| {
        let package = capitalised(&project.packages[item.package].name);
        let has_package = name.starts_with(&package) && !RESERVED.elements.contains(name);
        let is_usable = (uses[name] == 1 || has_package) && name.starts_with(char::is_alphabetic);
        ids.take(&if is_usable { name.clone() } else { format!("{package}{name}") })
    };
    items.iter().zip(&plain).map(name_of).collect()
}

fn capitalised(name: &str) -> String {
    let mut name = xml_name(name);
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    name
}

/// Replaces what the name of an XML element or attribute can't hold.
fn xml_name(name: &str) -> String {
    let is_allowed = |c: char| {
        let is_xml_letter = matches!(c, '\u{c0}'..='\u{2ff}' | '\u{370}'..='\u{1fff}' | '\u{3001}'..='\u{fdcf}');
        c.is_ascii_alphanumeric() || c.is_alphabetic() && is_xml_letter
    };
    name.trim().replace(|c| !is_allowed(c), "_")
}
