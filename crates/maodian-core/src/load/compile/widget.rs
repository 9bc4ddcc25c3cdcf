//! Widgets and instances. The functions that recurse keep little on the stack.

use std::rc::Rc;

use maodian_markup::{Attribute, Element};

use super::precedents::Site;
use super::{Compiler, DEFINITIONS, Within};
use crate::PropertyKey;
use crate::data::{Written, fit_parameter, same_name};
use crate::load::plan::{Attachment, Component, Cost, Plan};
use crate::load::rows::Template;
use crate::load::{Purpose, TemplateRole};
use crate::property::TypeIx;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Child,
    /// A row's template, which may have an `if`.
    Template,
    /// The root of a component that has no `<Children/>`, and so takes its instances' children after its own.
    OpenRoot,
}

pub(super) enum Found {
    Type(TypeIx),
    Component(Rc<Component>),
    /// A plain container is used instead, so that its id and children are still checked.
    Nothing,
}

impl<'a> Compiler<'a> {
    /// Adds the element's plan to `out`.
    pub(super) fn widget(&mut self, element: &'a Element, role: Role, out: &mut Vec<Plan>) -> Cost {
        if element.name == "Children" {
            return self.slot(element, out);
        }
        if self.depth >= self.ui.limits().nesting {
            return self.too_deep(element);
        }
        self.depth += 1;
        let found = self.find_type(element);
        let own = self.start_plan(element, &found, role, out);
        let inner = out.last_mut().map(|plan| self.contents(element, role, plan));
        self.depth -= 1;
        own.around(inner.unwrap_or_default())
    }

    pub(super) fn contents(&mut self, element: &'a Element, role: Role, plan: &mut Plan) -> Cost {
        let takes_templates = self.ui.types[plan.ty].takes_templates && plan.instance().is_none();
        let mut children = Vec::with_capacity(element.children.len());
        let mut cost = Cost::default();
        for child in &element.children {
            if !self.detail(child, plan, &mut cost) {
                let more = if takes_templates {
                    self.template(child, &mut children)
                } else {
                    self.widget(child, Role::Child, &mut children)
                };
                cost = cost.beside(more);
            }
        }
        finish_children(plan, children, role, cost)
    }

    fn template(&mut self, element: &'a Element, out: &mut Vec<Plan>) -> Cost {
        self.with_own_ids(|compiler| compiler.widget(element, Role::Template, out))
    }

    /// Compiles widgets that may be built many times, each time with ids of their own.
    pub(super) fn with_own_ids<R>(&mut self, compile: impl FnOnce(&mut Self) -> R) -> R {
        let Within { unit, is_component, has_slot, .. } = self.within;
        let mut outer = self.enter(Within { unit, is_component, has_slot, is_template: true, ids: Default::default() });
        let result = compile(self);
        outer.has_slot = self.within.has_slot;
        self.leave(outer);
        result
    }

    #[cold]
    fn too_deep(&mut self, element: &Element) -> Cost {
        let limit = self.ui.limits().nesting;
        self.error(
            element.span,
            format!("this is nested deeper than the nesting limit of {limit}, counting components"),
            None,
        );
        self.out.is_incomplete = true;
        Cost::default()
    }

    #[inline(never)]
    fn slot(&mut self, element: &Element, out: &mut Vec<Plan>) -> Cost {
        self.only_attributes(element, &[]);
        self.no_content(element);
        let fault = match (self.within.is_component, std::mem::replace(&mut self.within.has_slot, true)) {
            (true, false) => {
                out.push(Plan { is_slot: true, ..Plan::new(0, self.place(element.span)) });
                return Cost { slot: Some(0), ..Cost::default() };
            }
            (true, true) => "a component has only one `Children`",
            (false, _) => "`Children` belongs in a `Component`",
        };
        self.error(element.span, fault.into(), None);
        Cost::default()
    }

    /// The type of a widget that only holds others.
    pub(super) fn container(&self) -> TypeIx {
        let plain = self.ui.types.iter().find(|ty| {
            ty.flags().contains(crate::tree::Flags::FILLS_PARENT) && ty.is_decoration() && !ty.takes_templates
        });
        plain.and_then(|ty| self.ui.types.named(ty.name())).unwrap_or(0)
    }

    /// Returns what the widget costs without its children.
    #[inline(never)]
    fn start_plan(&mut self, element: &'a Element, found: &Found, role: Role, out: &mut Vec<Plan>) -> Cost {
        let place = self.place(element.span);
        let mut plan = match found {
            Found::Type(ty) => Plan::new(*ty, place),
            Found::Component(component) => Plan::of_instance(component, place, self.file.module.path().into()),
            Found::Nothing => Plan::new(self.container(), place),
        };
        // `size` is kept as two values.
        let has_size = element.attributes.iter().any(|attribute| attribute.name.as_str() == "size");
        plan.locals.get_mut().0.reserve_exact(element.attributes.len() + usize::from(has_size));
        let mut cost = Cost { elements: 1, text_bytes: 0, depth: 1, slot: Some(1) };
        for (position, attribute) in element.attributes.iter().enumerate() {
            cost.text_bytes += attribute.value.as_str().map_or(0, str::len);
            if !self.attribute(attribute, position, role, &mut plan) && !matches!(found, Found::Nothing) {
                self.unknown_property(element, attribute, &plan);
            }
        }
        self.no_text(element);
        out.push(plan);
        match found {
            Found::Component(component) => Cost { elements: 0, ..cost }.around(component.cost),
            _ => cost,
        }
    }

    /// Returns whether the attribute is known.
    #[inline]
    fn attribute(&mut self, attribute: &'a Attribute, position: usize, role: Role, plan: &mut Plan) -> bool {
        if self.argument(attribute, plan) {
            return true;
        }
        if let Some(key) = self.set_property(attribute, position, plan) {
            if let Some(instance) = plan.instance_mut() {
                instance.overrides.push(key);
            }
        } else if let Some(event) = attribute.name.strip_prefix("on-").or_else(|| attribute.name.strip_prefix("on_")) {
            let handler = self.handler(event, attribute, plan.instance().is_some() || self.within.is_component);
            plan.details_mut().handlers.extend(handler);
        } else if attribute.name == "if" && role == Role::Template {
            plan.details_mut().test = self.test(attribute);
        } else {
            return false;
        }
        true
    }

    /// Returns the property's key, or `None` if the plan's type has none of the attribute's name.
    #[inline]
    fn set_property(&mut self, attribute: &'a Attribute, position: usize, plan: &mut Plan) -> Option<PropertyKey> {
        let site = Site { unit: self.within.unit, ty: plan.ty, position };
        let info = match self.precedents.find(site, attribute) {
            Some((info, Some(value))) => {
                plan.locals.get_mut().copy_expanded(info.key, value);
                return Some(info.key);
            }
            Some((info, None)) => info.clone(),
            None => self.ui.types.info(plan.ty, &attribute.name)?,
        };
        match &self.property(&info, attribute) {
            Some(Written::Fixed(value)) => {
                if self.purpose == Purpose::Open {
                    self.precedents.note(site, attribute, &info, value);
                }
                plan.locals.get_mut().copy_expanded(info.key, value);
            }
            Some(Written::Bound(formula)) => plan.details_mut().bindings.push((info.clone(), formula.clone())),
            None => {}
        }
        Some(info.key)
    }

    #[inline]
    fn argument(&mut self, attribute: &Attribute, plan: &mut Plan) -> bool {
        let Some(instance) = plan.instance_mut() else { return false };
        let parameters = &instance.component.parameters;
        let Some(at) = parameters.iter().position(|(name, _)| same_name(name, &attribute.name)) else { return false };
        let written = match self.written(attribute) {
            Some(Written::Fixed(value)) => {
                let fitted = fit_parameter(&attribute.name, parameters[at].1.as_default(), value);
                self.accept(attribute.value_span, fitted).map(Written::Fixed)
            }
            other => other,
        };
        if let Some(written) = written {
            instance.arguments.push((at, written));
        }
        true
    }

    #[cold]
    fn unknown_property(&mut self, element: &Element, attribute: &Attribute, plan: &Plan) {
        let parameters = plan.instance().into_iter().flat_map(|instance| &instance.component.parameters);
        let mut known: Vec<_> = parameters.map(|(name, _)| name.replace('_', "-")).collect();
        known.extend(self.ui.types[plan.ty].all_properties().map(|info| info.name.to_string()));
        self.unknown_attribute(&format!("`{}`", element.name), attribute, known.iter().map(String::as_str));
    }

    /// Compiles a child element that is not a widget. Returns `false`, and does nothing, if it is a widget.
    #[inline(never)]
    fn detail(&mut self, child: &'a Element, plan: &mut Plan, cost: &mut Cost) -> bool {
        match child.name.as_str() {
            "When" | "Part" => {
                *cost = cost.beside(self.own_rules(child, plan)).beside(Cost { elements: 1, ..Cost::default() });
            }
            name if DEFINITIONS.contains(&name) && !self.components.contains_key(name) => {
                self.error(child.span, format!("`{name}` belongs directly in the `Layout`"), None);
            }
            _ if self.is_attachment(child) => {
                let attachment = self.attachment(child, Some(plan.ty), cost);
                plan.details_mut().attachments.extend(attachment);
            }
            _ => return false,
        }
        true
    }

    /// Whether the element describes something other than a widget. A component of the same name hides it.
    #[inline]
    pub(super) fn is_attachment(&self, element: &Element) -> bool {
        matches!(element.name.as_str(), "Tooltip" | "DragGhost" | "Timeline")
            && !self.components.contains_key(element.name.as_str())
    }

    /// `owner` is the type of the widget that it is written in, unless it is at the top of the layout.
    pub(super) fn attachment(
        &mut self,
        element: &'a Element,
        owner: Option<TypeIx>,
        cost: &mut Cost,
    ) -> Option<Attachment> {
        match (element.name.as_str(), owner) {
            ("Timeline", _) => Some(self.timeline(element, owner, cost)),
            ("Tooltip", Some(_)) => self.overlay(element, TemplateRole::Tooltip, cost),
            ("DragGhost", Some(_)) => self.overlay(element, TemplateRole::Ghost, cost),
            (name, _) => {
                self.error(element.span, format!("`{name}` belongs in a widget"), None);
                None
            }
        }
    }

    fn overlay(&mut self, element: &'a Element, role: TemplateRole, cost: &mut Cost) -> Option<Attachment> {
        self.only_attributes(element, &[]);
        self.no_text(element);
        let [content] = &element.children[..] else {
            self.error(
                element.span,
                format!("a `{}` holds one widget", element.name),
                Some("put several in a `Panel`".into()),
            );
            return None;
        };
        let mut plans = Vec::new();
        *cost = cost.beside(self.template(content, &mut plans));
        let plans: Rc<[Plan]> = plans.into();
        Some(Box::new(move |ui, ix, context| {
            let templates = &mut ui.attachments.get_or_add(ix).templates;
            let first = templates.len();
            Template::collect(&plans, context, templates);
            for template in templates[first..].iter_mut() {
                template.role = role;
            }
        }))
    }
}

#[inline(never)]
fn finish_children(plan: &mut Plan, mut children: Vec<Plan>, role: Role, mut cost: Cost) -> Cost {
    if role == Role::OpenRoot {
        children.push(Plan { is_slot: true, ..Plan::new(0, plan.place.clone()) });
        cost.slot = Some(0);
    }
    plan.children = (!children.is_empty()).then(|| children.into());
    cost
}
