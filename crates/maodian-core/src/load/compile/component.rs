//! Components. Each is compiled when it is first needed, so they can be written in any order.

use std::rc::Rc;

use maodian_markup::{AttributeValue, Diagnostic, Diagnostics, Element};
use maodian_value::{Text, Value, is_id};

use super::widget::{Found, Role};
use super::{Compiler, DEFINITIONS, Within};
use crate::data::{Written, same_name};
use crate::load::plan::{Component, Cost, Plan};
use crate::load::read::Unit;
use crate::props::ID;

const RESERVED: [&str; 4] = ["Layout", "Children", "When", "Part"];

pub(super) struct Definition<'a> {
    unit: usize,
    /// `None` if an earlier load compiled it.
    element: Option<&'a Element>,
    state: State,
}

#[derive(Clone)]
enum State {
    Waiting,
    Expanding,
    Done(Option<Rc<Component>>),
}

fn name_of(element: &Element) -> Option<&str> {
    element.attribute("name")?.value.as_str().map(str::trim)
}

fn has_slot(element: &Element) -> bool {
    let mut pending = vec![element];
    while let Some(element) = pending.pop() {
        if element.name == "Children" {
            return true;
        }
        pending.extend(&element.children);
    }
    false
}

/// Converts text that reads as a boolean or a number to that type.
pub(super) fn typed(attribute: &AttributeValue, value: Value) -> Value {
    let (AttributeValue::Written(_), Value::Text(text)) = (attribute, &value) else { return value };
    let number = || text.trim().parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Number);
    let boolean = || text.trim().to_ascii_lowercase().parse().ok().map(Value::Bool);
    text.trim().parse().ok().map(Value::Int).or_else(number).or_else(boolean).unwrap_or(value)
}

impl<'a> Compiler<'a> {
    pub(super) fn declare_components(&mut self) {
        for (unit, source) in self.units.iter().enumerate() {
            match source {
                Unit::Known(document) => {
                    for (name, component) in &document.components {
                        let state = State::Done(Some(component.clone()));
                        self.components.entry(name).or_default().push(Definition { unit, element: None, state });
                    }
                }
                Unit::Fresh(file) => {
                    let elements = file.root.children.iter().filter(|child| child.name == "Component");
                    for (name, element) in elements.filter_map(|element| Some((name_of(element)?, element))) {
                        let definition = Definition { unit, element: Some(element), state: State::Waiting };
                        self.components.entry(name).or_default().push(definition);
                    }
                }
            }
        }
    }

    pub(super) fn define_component(&mut self, element: &'a Element) -> Option<(Text, Rc<Component>)> {
        let span = self.required(element, "name")?.value_span;
        let name = name_of(element).unwrap_or_default();
        if !is_id(&name.replace(['-', '.'], "_")) || RESERVED.contains(&name) || DEFINITIONS.contains(&name) {
            self.error(span, format!("a component can't be named `{name}`"), None);
            return None;
        }
        let definitions = self.components.get(name)?;
        let first = definitions.iter().position(|definition| definition.unit == self.within.unit)?;
        if let Some(other) = definitions[first].element.filter(|other| !std::ptr::eq(*other, element)) {
            let fault = Diagnostic::error(format!("the component `{name}` is defined twice")).at(self.place(span));
            self.out.faults.push(fault.note_at(self.place(other.span), "first defined here"));
            return None;
        }
        Some((name.into(), self.expand(name, first)?))
    }

    /// Whether any component that these files can use has a parameter of this name.
    pub(super) fn is_parameter(&self, name: &str) -> bool {
        let declares = |component: &Component| component.parameters.iter().any(|(own, _)| same_name(own, name));
        let is_read_here = self.components.values().flatten().any(|definition| match definition {
            Definition { element: Some(element), .. } => {
                element.attributes.iter().any(|attribute| same_name(&attribute.name.replace('-', "_"), name))
            }
            Definition { state: State::Done(Some(component)), .. } => declares(component),
            _ => false,
        });
        let mut open = self.ui.component_names().filter_map(|name| self.ui.component(self.file.module.scope(), name));
        is_read_here || open.any(|component| declares(component))
    }

    /// A component hides a widget type of its name, except inside itself. The file's own come first.
    #[inline]
    pub(super) fn find_type(&mut self, element: &'a Element) -> Found {
        let name = element.name.as_str();
        let usable = |definition: &Definition| !matches!(definition.state, State::Expanding);
        let position = self.components.get(name).and_then(|all| {
            let own = all.iter().position(|definition| definition.unit == self.within.unit && usable(definition));
            own.or_else(|| all.iter().rposition(usable))
        });
        match (position, self.ui.types.named(name)) {
            (Some(position), _) => self.expand(name, position).map_or(Found::Nothing, Found::Component),
            (None, Some(ty)) => Found::Type(ty),
            (None, None) => self.find_elsewhere(element),
        }
    }

    #[cold]
    fn find_elsewhere(&mut self, element: &Element) -> Found {
        let name = element.name.as_str();
        if let Some(start) = self.expanding.iter().position(|outer| *outer == name) {
            let cycle = self.expanding[start..].join("` → `");
            self.error(element.span, format!("the component `{name}` contains itself: `{cycle}` → `{name}`"), None);
        } else if let Some(component) = self.ui.component(self.file.module.scope(), name) {
            return Found::Component(component.clone());
        } else if !self.out.is_incomplete {
            let others =
                self.components.keys().copied().chain(DEFINITIONS).chain(RESERVED).filter(|other| *other != name);
            let error = self.ui.unknown_type(name, others).at(&self.place(element.span));
            self.out.faults.extend(Diagnostics::from(error));
        }
        Found::Nothing
    }

    fn expand(&mut self, name: &'a str, position: usize) -> Option<Rc<Component>> {
        let definition = &mut self.components.get_mut(name)?[position];
        if let State::Done(component) = &definition.state {
            return component.clone();
        }
        definition.state = State::Expanding;
        let unit = definition.unit;
        let element = definition.element?;
        let outer = self.enter(Within { unit, is_component: true, ..Within::default() });
        self.expanding.push(name);
        let mut roots = Vec::new();
        let cost = self.component_body(element, &mut roots);
        let component = self.finish_component(element, roots, cost);
        self.expanding.pop();
        self.leave(outer);
        self.components.get_mut(name)?[position].state = State::Done(component.clone());
        component
    }

    fn component_body(&mut self, element: &'a Element, roots: &mut Vec<Plan>) -> Cost {
        let role = if has_slot(element) { Role::Child } else { Role::OpenRoot };
        match &element.children[..] {
            [root] if !RESERVED.contains(&root.name.as_str()) && !DEFINITIONS.contains(&root.name.as_str()) => {
                self.widget(root, role, roots)
            }
            _ => self.wrapped_body(element, role, roots),
        }
    }

    /// Anything but one widget is put in a plain container.
    #[inline(never)]
    fn wrapped_body(&mut self, element: &'a Element, role: Role, roots: &mut Vec<Plan>) -> Cost {
        roots.push(Plan::new(self.container(), self.place(element.span)));
        self.depth += 1;
        let inner = self.contents(element, role, &mut roots[0]);
        self.depth -= 1;
        Cost { elements: 1, text_bytes: 0, depth: 1, slot: Some(1) }.around(inner)
    }

    #[inline(never)]
    fn finish_component(&mut self, element: &Element, mut roots: Vec<Plan>, cost: Cost) -> Option<Rc<Component>> {
        self.no_text(element);
        let mut parameters = Vec::new();
        for attribute in element.attributes.iter().filter(|attribute| attribute.name != "name") {
            let name = attribute.name.replace('-', "_");
            if !is_id(&name) || name == "id" {
                self.error(attribute.name_span, format!("a parameter can't be named `{}`", attribute.name), None);
                continue;
            }
            let default = match self.written(attribute) {
                Some(Written::Fixed(value)) => Written::Fixed(typed(&attribute.value, value)),
                other => other.unwrap_or(Written::Fixed(Value::Nil)),
            };
            parameters.push((name.into(), default));
        }
        let mut root = roots.pop()?;
        let root_id = root.locals.get_mut().get(ID.key()).and_then(Value::as_str).map(Text::from);
        root.locals.get_mut().set(ID.key(), Value::Nil);
        Some(Rc::new(Component { file: self.file.module.path().into(), parameters, root, root_id, cost }))
    }
}
