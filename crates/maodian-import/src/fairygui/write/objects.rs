//! Puts together the widget of one object: its place, content, look, parameters and gears.

use super::root::NO_VALUE;
use super::values::{drop_defaults, text_default};
use super::{Builder, looks};
use crate::Element;
use crate::fairygui::geometry::SIZES;
use crate::fairygui::read::{Aspect, Extension, Kind, Object};

/// How much of its range a slider or a progress bar is at.
const PERCENT: &str = "clamp(100 * (value - min) / (max - min), 0, 100)";

pub(super) struct Widget {
    pub element: Element,
    pub holder: Option<Element>,
}

impl Widget {
    /// The element that has the object's place, size and look.
    pub(super) fn placed(&mut self) -> &mut Element {
        self.holder.as_mut().unwrap_or(&mut self.element)
    }
}

impl<'p> Builder<'_, 'p> {
    /// `is_positioned` tells on which axes the object places itself, and is not placed by a flow.
    pub(super) fn object(&mut self, number: usize, is_positioned: [bool; 2]) -> Element {
        let object = &self.component.objects[number];
        let mut widget = Widget {
            element: Element::new("Panel").with("id", &object.id),
            holder: object.holder.as_ref().map(|id| Element::new("Panel").with("id", id)),
        };
        for (name, value) in self.geometry.place_on(number, object.rect(), is_positioned) {
            widget.placed().set(name, value);
        }
        if let Some(holder) = &mut widget.holder {
            self.fit_in_holder(object, holder, &mut widget.element);
        }
        let content = self.content(number);
        widget.element.name = content.name;
        widget.element.attributes.extend(content.attributes);
        widget.element.children = content.children;
        looks::limit_size(object.node, widget.placed());
        self.look(number, &mut widget);
        self.show_range(object, &mut widget.element);

        let variations = self.variations(number, is_positioned, &mut widget);
        self.bind_parameters(number, &mut widget.element);
        self.apply_variations(number, variations, is_positioned, &mut widget);
        self.display(object, widget.placed());
        if object.kind == Kind::RichText {
            self.finish_markup(object, &mut widget.element);
        }

        let Widget { mut element, holder } = widget;
        drop_defaults(&mut element);
        let Some(mut holder) = holder else { return element };
        drop_defaults(&mut holder);
        holder.with_child(element)
    }

    fn content(&mut self, number: usize) -> Element {
        let object = &self.component.objects[number];
        match object.kind {
            Kind::Image | Kind::Clip => self.image(object),
            Kind::Loader => self.loader(number),
            Kind::Graph => self.graph(object),
            Kind::Label | Kind::RichText | Kind::Edit => self.text(number),
            Kind::List => self.list(object),
            Kind::Group => self.group(number),
            Kind::Instance(used) => self.instance(object, used),
            Kind::Placeholder => Element::new("Panel"),
        }
    }

    fn fit_in_holder(&mut self, object: &Object, holder: &mut Element, element: &mut Element) {
        if let Some(axis) = object.bar_axis {
            let is_reversed = self.component.setting("reverse") == Some("true");
            if is_reversed {
                element.set(["right", "bottom"][axis], 0);
            }
            element.set(SIZES[axis], format!("{{{PERCENT}}}%"));
            element.set(SIZES[1 - axis], "100%");
        } else if object.kind == Kind::RichText {
            holder.set("layout", "column");
            holder.set("justify", if object.node.is("vAlign", "middle") { "center" } else { "end" });
        } else {
            element.set("size", "100% 100%");
        }
        if matches!(object.kind, Kind::Instance(used) if self.library.components[used].pivot != [0.0; 2]) {
            element.set("pivot", "top-left");
        }
    }

    /// Binds the children of a slider or a progress bar that show its value, other than by their size.
    fn show_range(&mut self, object: &Object, element: &mut Element) {
        let component = self.component;
        if !component.extension.has_range() {
            return;
        }
        let title_type = component.setting("titleType");
        match (object.name, object.kind) {
            ("bar" | "bar_v", Kind::Image | Kind::Loader) if object.bar_axis.is_none() && element.name != "Panel" => {
                element.set("fill", format!("{{{PERCENT} / 100}}"));
            }
            ("ani", Kind::Clip | Kind::Loader) if element.name == "Clip" => {
                element.set("playing", false);
                element.set("frame", format!("{{round({PERCENT}) + 1}}"));
            }
            ("title", _) => {
                let Some(attribute) = self.attribute_for(object, Aspect::Text) else { return };
                let value = format!("round(if(value == {NO_VALUE}, max, value))");
                let title = match title_type {
                    Some("valueAndmax" | "valueAndMax") => format!("{{{value}}}/{{round(max)}}"),
                    Some("value") => format!("{{{value}}}"),
                    Some("max") => "{round(max)}".into(),
                    _ => format!("{{floor({PERCENT})}}%"),
                };
                element.set(attribute, title);
            }
            _ => {}
        }
    }

    /// The attribute of an object's element for its text, icon, colour and so on.
    pub(super) fn attribute_for(&self, object: &Object, aspect: Aspect) -> Option<&'p str> {
        Some(match (object.kind, aspect) {
            (Kind::Instance(used), _) if self.library.components[used].extension.passes_title() => {
                self.library.parameter(used, aspect.child(), aspect)?.0
            }
            (Kind::Loader, Aspect::Icon | Aspect::SelectedIcon) if !self.shows_component(object) => "src",
            (Kind::RichText, Aspect::Text | Aspect::SelectedText) => "markup",
            (Kind::Label | Kind::Edit, Aspect::Text | Aspect::SelectedText) => "text",
            (Kind::Image | Kind::Clip | Kind::Loader, Aspect::Color) => "tint",
            (Kind::Graph, Aspect::Color) => "background",
            (kind, Aspect::Color) if kind.is_text() => "color",
            (kind, Aspect::FontSize) if kind.is_text() => "font-size",
            (Kind::Edit, Aspect::Prompt) => "placeholder",
            (Kind::Edit, Aspect::Password) => "password",
            (Kind::Edit, Aspect::MaxLength) => "max-length",
            (Kind::Edit, Aspect::Restriction) => "allow",
            _ => return None,
        })
    }

    /// Makes the attributes that are set from outside into parameters, with the object's own values as defaults.
    fn bind_parameters(&mut self, number: usize, element: &mut Element) {
        let component = self.component;
        let object = &component.objects[number];
        for parameter in component.parameters.iter().filter(|parameter| parameter.object == number) {
            let name = &parameter.name;
            let inner = match (object.kind, parameter.inner) {
                (Kind::Instance(used), Some(inner)) => {
                    Some((used, self.library.components[used].parameters[inner].name.as_str()))
                }
                _ => None,
            };
            let Some(attribute) = inner.map(|(_, name)| name).or(self.attribute_for(object, parameter.aspect)) else {
                self.approximated(
                    object.node,
                    format!("`{}` shows a component, which `{name}` can't replace", object.name),
                );
                self.declare(name, "");
                continue;
            };
            if matches!(parameter.aspect, Aspect::SelectedText | Aspect::SelectedIcon) {
                self.declare(name, "");
                if component.is_checkable() {
                    let when = self.when_down().with("if", format!("{{{name} ~= ''}}"));
                    element.push(when.with(attribute, format!("{{{name}}}")));
                }
                continue;
            }
            let own = element.get(attribute).map(str::to_owned);
            let default = match (own, inner, parameter.aspect) {
                (None, Some((used, name)), _) => self.default_of(used, name),
                (Some(own), _, Aspect::FontSize | Aspect::MaxLength | Aspect::Password) => own,
                (Some(own), ..) => text_default(&own),
                (None, _, Aspect::MaxLength) => "0".into(),
                (None, _, Aspect::Password) => "false".into(),
                (None, ..) => String::new(),
            };
            self.declare(name, default);
            let shown = match (component.extension, name.as_str()) {
                (Extension::ComboBox, "title") => "if(value == '', title, titles[value] or value)",
                (Extension::ComboBox, "icon") => "icons[value] or icon",
                _ => name,
            };
            element.set(attribute, format!("{{{shown}}}"));
        }
    }

    /// The default of a parameter of a component that has been written.
    pub(super) fn default_of(&self, used: usize, name: &str) -> String {
        let known = self.writer.parameters.get(&used).and_then(|all| all.iter().find(|(known, _)| known == name));
        known.map(|(_, default)| default.clone()).unwrap_or_default()
    }

    /// A `When` that holds while the button is pressed or checked.
    pub(super) fn when_down(&mut self) -> Element {
        let Some(controller) = self.component.button_controller() else { return Element::new("When") };
        let mut pages: Vec<_> =
            ["down", "selectedOver"].iter().filter_map(|name| controller.page_named(name)).collect();
        if pages.is_empty() {
            pages.push(0);
        }
        self.uses_pages = true;
        Element::new("When").with("if-page", controller.names(&pages))
    }
}
