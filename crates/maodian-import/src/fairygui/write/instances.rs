//! Instances of components, and the arguments that their settings become.

use super::Builder;
use super::values::{expression, quoted};
use crate::Element;
use crate::fairygui::read::{Aspect, Component, Controller, Extension, Node, Object, SETTINGS, list};
use crate::spelling::{color, literal, number};

/// Where the texts of some settings are in the string tables.
#[derive(Clone, Copy)]
pub(super) enum Keys<'k> {
    None,
    Instance(&'k Object<'k>),
    /// A list, and the number of its item.
    Item(&'k Object<'k>, usize),
}

impl<'p> Builder<'_, 'p> {
    pub(super) fn instance(&mut self, object: &Object, used: usize) -> Element {
        let node = object.node;
        let inner = &self.library.components[used];
        let settings = inner.extension.settings_in(node);
        let mut instance = self.instance_of(used);
        instance.attributes = self.arguments(used, node, settings, Keys::Instance(object));
        let has_plain_root = matches!(inner.extension, Extension::None | Extension::Label);
        self.follow_pages(
            node,
            &mut instance,
            has_plain_root && inner.node.is("overflow", "scroll") && !inner.has_inner_panel(),
        );
        let Some(settings) = settings else { return instance };
        match inner.extension {
            Extension::Button => self.set_up_button(inner, settings, &mut instance),
            Extension::ComboBox => self.set_up_combo_box(object, used, settings, &mut instance),
            Extension::ProgressBar | Extension::Slider => {
                instance.set("value", number(settings.number("value").unwrap_or_default()));
                for (name, default) in [("min", 0.0), ("max", 100.0)] {
                    if let Some(limit) = settings.number(name).filter(|limit| *limit != default) {
                        instance.set(name, number(limit));
                    }
                }
            }
            _ => {}
        }
        instance
    }

    /// The parameters that an instance or a list's item sets. `settings` has its title, icon and the like.
    pub(super) fn arguments(
        &mut self,
        used: usize,
        node: &Node,
        settings: Option<&Node>,
        keys: Keys,
    ) -> Vec<(String, String)> {
        let inner = &self.library.components[used];
        let mut given = Element::default();
        for (name, aspect) in SETTINGS {
            let Some((settings, value)) = settings.and_then(|settings| Some((settings, settings.get(name)?))) else {
                continue;
            };
            let suffix = match (keys, aspect) {
                (Keys::Item(_, item), Aspect::SelectedText) => format!("-{item}-0"),
                (Keys::Item(_, item), _) => format!("-{item}"),
                (_, Aspect::SelectedText) => "-0".into(),
                (_, Aspect::Prompt) => "-prompt".into(),
                _ => String::new(),
            };
            let target = inner.extension.passes_title().then(|| aspect.child());
            match target.and_then(|path| self.argument(used, (path, aspect), settings, value, (keys, &suffix))) {
                Some((parameter, value)) => given.set(parameter, value),
                None if aspect == Aspect::Text && inner.unshown.contains(name) => given.set(name, literal(value)),
                None if aspect == Aspect::Icon && inner.unshown.contains(name) => {
                    given.set(name, self.icon(settings, value))
                }
                None => {
                    self.dropped(settings, format!("`{name}=\"{value}\"`: `{}` has no child that takes it", inner.name))
                }
            }
        }
        for property in node.children("property") {
            let path = property.get("target").unwrap_or_default();
            let value = property.get("value").unwrap_or_default();
            let suffix = if let Keys::Item(_, item) = keys { format!("-{item}-{path}") } else { format!("-cp-{path}") };
            let aspect = Aspect::of_property(property);
            match aspect.and_then(|aspect| self.argument(used, (path, aspect), property, value, (keys, &suffix))) {
                Some((parameter, value)) => given.set(parameter, value),
                None => self.dropped(property, format!("a property of `{path}`, which `{}` can't set", inner.name)),
            }
        }
        let pages = list(node.get(if node.name == "item" { "controllers" } else { "controller" }));
        for [name, page] in pages.as_chunks().0 {
            let controller = inner.controller_named(name);
            match controller.and_then(|controller| Some((controller, controller.page_with_id(page)?))) {
                Some((controller, page)) if page == controller.home => {}
                Some((controller, page)) => {
                    given.set(controller.parameter.as_deref().unwrap_or("page"), &controller.pages[page].value);
                }
                None => self.dropped(node, format!("the page `{page}` of `{name}`, which `{}` lacks", inner.name)),
            }
        }
        given.attributes
    }

    /// The parameter for an aspect of the object at a path, and the value to give it.
    fn argument(
        &mut self,
        used: usize,
        (path, aspect): (&str, Aspect),
        node: &Node,
        value: &str,
        (keys, suffix): (Keys, &str),
    ) -> Option<(&'p str, String)> {
        let (parameter, leaf) = self.library.parameter(used, path, aspect)?;
        let key = match keys {
            Keys::None => None,
            Keys::Instance(object) | Keys::Item(object, _) => Some((object, suffix)),
        };
        let value = match aspect {
            Aspect::Text | Aspect::SelectedText => self.text_for(leaf, node, value, key),
            Aspect::Icon | Aspect::SelectedIcon => self.icon(node, value),
            Aspect::Color => color(crate::fairygui::read::parse_color(value)?),
            Aspect::FontSize | Aspect::MaxLength => {
                number(crate::fairygui::read::parse_number(value)?.trunc().max(0.0))
            }
            Aspect::Prompt => self.prompt(value, key),
            Aspect::Password => (value == "true").to_string(),
            Aspect::Restriction => literal(&self.restriction(node, value).filter(|(name, _)| *name == "allow")?.1),
        };
        Some((parameter, value))
    }

    pub(super) fn click_sound(&mut self, settings: &Node, button: &mut Element) {
        let is_quieter = settings.number("volume").is_some_and(|volume| volume != 100.0);
        let Some(sound) = settings.get("sound").and_then(|url| self.sound(settings, url)) else { return };
        button.set("sound-click", sound);
        if is_quieter {
            self.approximated(settings, "the sound's volume is left to the game");
        }
    }

    /// The component's controller that an attribute names, if it has a parameter. Any other is reported.
    pub(super) fn named_controller(&mut self, node: &Node, attribute: &str) -> Option<&'p Controller<'p>> {
        let name = node.get(attribute)?;
        let found = self.component.controller_named(name).filter(|controller| controller.parameter.is_some());
        if found.is_none() {
            self.dropped(node, format!("`{attribute}=\"{name}\"` names no controller, or that of a button's states"));
        }
        found
    }

    fn set_up_button(&mut self, inner: &Component, settings: &Node, button: &mut Element) {
        self.click_sound(settings, button);
        if settings.is_on("checked") && inner.is_checkable() {
            button.set("checked", true);
        }
        let page = settings.get("page").unwrap_or_default();
        let Some(controller) = self.named_controller(settings, "controller") else { return };
        let Some(page) = controller.page_with_id(page) else {
            return self
                .dropped(settings, format!("the button selects the page `{page}`, which `{}` lacks", controller.name));
        };
        let value = controller.literal(page);
        if inner.is_checkable() {
            button.set("checked", format!("{{{}}}", controller.test(&[page])));
        }
        if inner.setting("mode") == Some("Check") {
            let opposite = controller.literal(usize::from(page == 0).min(controller.pages.len() - 1));
            let value = format!("self.checked and {value} or {opposite}");
            button.set("on-change", controller.assignment("self.instance", &value));
        } else {
            button.set("on-click", controller.assignment("self.instance", &value));
        }
    }

    fn set_up_combo_box(&mut self, object: &Object, used: usize, settings: &Node, combo_box: &mut Element) {
        let items: Vec<_> = settings.children("item").collect();
        if settings.is_on("autoClearItems") {
            for item in items.iter() {
                item.ignore_all();
            }
            if !items.is_empty() {
                let titles = items.iter().map(|item| item.get("title").unwrap_or_default()).collect();
                combo_box.set("items", self.sample(&object.id, titles));
            }
        } else {
            self.add_options(object, settings, &items, combo_box);
        }
        let rows = settings.count("visibleItemCount");
        let mut list = Element::new("Part").with("name", "list");
        if let Some(height) =
            self.dropdown_height(used, rows).filter(|_| rows > 0 && rows != super::skins::VISIBLE_ROWS)
        {
            list.set("max-size", format!("auto {}", number(height)));
        }
        if settings.is("direction", "up") {
            list = list.with("side", "top-left").with("pivot", "bottom-left");
        }
        if list.attributes.len() > 1 {
            combo_box.children.insert(0, list);
        }
    }

    fn add_options(&mut self, object: &Object, settings: &Node, items: &[&Node], combo_box: &mut Element) {
        let mut values = Vec::new();
        let mut tables = [("titles", Vec::new()), ("icons", Vec::new())];
        for (at, item) in items.iter().enumerate() {
            let title = self.plain_text(item.get("title").unwrap_or_default(), Some((object, &format!("-{at}"))));
            let mut option = Element::new("Option").with("text", &title);
            // Choices are told apart by their values, which are by default their texts.
            let own = item.get("value").map(literal).filter(|value| !values.contains(value));
            let needs_value = title.is_empty() || title.starts_with('@') || values.contains(&title);
            let value = own.or(needs_value.then(|| format!("item{}", at + 1))).unwrap_or_else(|| title.clone());
            let key =
                quoted(&super::values::pieces(&value).into_iter().map(super::Piece::into_text).collect::<String>());
            if value != title {
                option.set("value", &value);
                tables[0].1.push(format!("[{key}] = {}", expression(&title)));
            }
            if let Some(icon) = item.get("icon").map(|url| self.icon(item, url)).filter(|icon| !icon.is_empty()) {
                tables[1].1.push(format!("[{key}] = {}", quoted(&icon)));
                option.set("icon", icon);
            }
            values.push(value);
            combo_box.push(option);
        }
        let chosen = match settings.get("title") {
            Some(title) => items.iter().position(|item| item.is("title", title)),
            None => (!items.is_empty()).then_some(0),
        };
        if let Some(chosen) = chosen {
            combo_box.remove("title");
            combo_box.set("value", &values[chosen]);
        }
        for (name, entries) in tables.into_iter().filter(|(_, entries)| !entries.is_empty()) {
            combo_box.set(name, format!("{{ {{{}}} }}", entries.join(", ")));
        }
        if let Some(controller) = self.named_controller(settings, "selectionController") {
            let parameter = controller.parameter.as_deref().unwrap_or_default();
            let values: Vec<_> = values.iter().map(|value| expression(value)).collect();
            combo_box.set("value", format!("{{({{{}}})[{parameter} + 1]}}", values.join(", ")));
            combo_box.set("on-change", controller.assignment("self.instance", "self.index - 1"));
        }
    }
}
