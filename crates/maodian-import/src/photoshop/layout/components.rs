//! Makes one component of the groups that share its name. The texts and pictures that differ become parameters.

use crate::Element;
use crate::spelling::{Ids, is_built_in, type_name};

/// The attributes that instances may differ in, and the names of their parameters.
const VARIABLE: [(&str, &str); 2] = [("text", "text"), ("src", "image")];

/// An attribute, by its name and the position of its element in a walk of the component.
type Slot = (usize, &'static str);

struct Definition {
    /// As the layers ask for it.
    wanted_name: String,
    name: String,
    /// The first instance, whose values are the defaults.
    root: Element,
    parameters: Vec<(Slot, String)>,
    parameter_names: Ids,
}

#[derive(Default)]
pub(super) struct Components {
    definitions: Vec<Definition>,
    names: Ids,
}

impl Components {
    /// An instance that looks like `root`, and whether it needed a second definition under another name.
    pub(super) fn instance(&mut self, wanted_name: &str, root: Element) -> (Element, bool) {
        let mut is_variant = false;
        for definition in self.definitions.iter_mut().filter(|definition| definition.wanted_name == wanted_name) {
            let mut found = Vec::new();
            if differences(&definition.root, &root, &mut 0, &mut found) {
                let mut instance = Element::new(&definition.name);
                for (slot, value) in found {
                    instance.set(&definition.parameter(slot), value);
                }
                return (instance, false);
            }
            is_variant = true;
        }
        let mut name = type_name(wanted_name);
        if is_built_in(&name) {
            name.insert_str(0, "My");
        }
        let name = self.names.take(&name);
        let instance = Element::new(&name);
        let (wanted_name, parameters) = (wanted_name.into(), Vec::new());
        self.definitions.push(Definition { wanted_name, name, root, parameters, parameter_names: Ids::default() });
        (instance, is_variant)
    }

    pub(super) fn into_elements(self) -> impl Iterator<Item = Element> {
        self.definitions.into_iter().map(|Definition { name, mut root, parameters, .. }| {
            let mut component = Element::new("Component").with("name", name);
            bind(&mut root, &mut 0, &parameters, &mut component);
            component.with_child(root)
        })
    }
}

impl Definition {
    fn parameter(&mut self, slot: Slot) -> String {
        if let Some((_, name)) = self.parameters.iter().find(|(known, _)| *known == slot) {
            return name.clone();
        }
        let stem = VARIABLE.iter().find(|(attribute, _)| *attribute == slot.1).map_or("value", |(_, stem)| stem);
        let name = self.parameter_names.take(stem).replace('_', "");
        self.parameters.push((slot, name.clone()));
        name
    }
}

/// Collects the variable attributes in which `other` differs. Returns whether nothing else differs, ids aside.
fn differences(first: &Element, other: &Element, position: &mut usize, found: &mut Vec<(Slot, String)>) -> bool {
    let is_alike = first.name == other.name
        && first.attributes.len() == other.attributes.len()
        && first.children.len() == other.children.len();
    if !is_alike {
        return false;
    }
    for (name, value) in &other.attributes {
        let Some(default) = first.get(name) else { return false };
        if name != "id" && default != value {
            let Some((attribute, _)) = VARIABLE.iter().find(|(attribute, _)| attribute == name) else { return false };
            found.push(((*position, attribute), value.clone()));
        }
    }
    *position += 1;
    first.children.iter().zip(&other.children).all(|(first, other)| differences(first, other, position, found))
}

/// Moves the value of each parameter's attribute to the component, as its default.
fn bind(element: &mut Element, position: &mut usize, parameters: &[(Slot, String)], component: &mut Element) {
    for ((_, attribute), name) in parameters.iter().filter(|((at, _), _)| at == position) {
        let default = element.get(attribute).unwrap_or_default();
        // A default such as `1` or `true` would make the parameter refuse other text.
        let is_typed = default.trim().parse::<f64>().is_ok() || default.trim().to_lowercase().parse::<bool>().is_ok();
        component.set(name, if is_typed { format!("{{'{}'}}", default.trim()) } else { default.into() });
        element.set(attribute, format_args!("{{{name}}}"));
    }
    *position += 1;
    for child in &mut element.children {
        bind(child, position, parameters, component);
    }
}
