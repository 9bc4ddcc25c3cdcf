//! A component's root widget, whose type depends on its extension.

use super::values::{drop_defaults, pair};
use super::{Builder, looks};
use crate::Element;
use crate::fairygui::read::{Extension, Kind};
use crate::spelling::number;

/// The default of a bar's `value`. It lies beyond any range, so that the bar is full, as it was drawn.
pub(super) const NO_VALUE: &str = "1e9";

impl Builder<'_, '_> {
    pub(super) fn root(&mut self) -> Element {
        let component = self.component;
        let node = component.node;
        let scrolls = node.is("overflow", "scroll");
        let mut root = match component.extension {
            Extension::Button => self.button(),
            Extension::Slider => self.slider(),
            Extension::ProgressBar => self.progress_bar(),
            Extension::ComboBox => self.combo_box(),
            _ => Element::new("Panel"),
        };
        for controller in &component.controllers {
            if let Some(parameter) = &controller.parameter {
                self.declare(parameter, &controller.pages[controller.home].value);
            }
        }
        for name in &component.unshown {
            self.declare(name, "");
        }
        let placed = self.geometry.place_root().into_iter().map(|(name, value)| (name.into(), value));
        root.attributes.splice(0..0, placed);
        looks::limit_size(node, &mut root);
        node.ignore(&["anchor"]);

        let mut children = self.members_of(None);
        children.extend(self.geometry.reach());
        children.extend(self.unseen_hit_area(&children));
        let [left, top, right, bottom] = component.margin();
        let is_inset = component.margin() != [0.0; 4];
        if component.has_inner_panel() || scrolls && root.name != "Panel" {
            let mut inner = Element::new("Panel");
            if is_inset {
                for (edge, offset) in [("left", left), ("top", top), ("right", -right), ("bottom", -bottom)] {
                    inner.set(edge, number(offset));
                }
            } else if scrolls {
                inner.set("size", "100% 100%");
            }
            self.fill_container(&mut inner, children);
            root.push(inner);
        } else {
            self.fill_container(&mut root, children);
        }

        if let Some(hit) = self.root_hit(&root) {
            root.set("hit", hit);
        }
        if self.uses_pages {
            self.add_button_states(&mut root);
        }
        let timelines = self.timelines();
        root.children.extend(timelines);
        drop_defaults(&mut root);
        root
    }

    /// Gives the widget that holds the objects its clip, scrolling and mask.
    fn fill_container(&mut self, container: &mut Element, children: Vec<Element>) {
        let component = self.component;
        let node = component.node;
        if node.is("overflow", "scroll") {
            container.name = "ScrollView".into();
        }
        self.clip_and_scroll(node, container, None);
        let reverses = node.is_on("reversedMask");
        match node.get("mask").map(|id| component.object_with_id(id).ok_or(id)) {
            Some(Ok(mask)) => {
                container.set("mask-by", &component.objects[mask].id);
                if reverses {
                    container.set("mask-invert", true);
                }
            }
            Some(Err(id)) => self.dropped(node, format!("the mask `{id}`, which is no object")),
            None => {}
        }
        container.children.extend(children);
    }

    /// The object whose shape is the component's hit area.
    pub(super) fn hit_area(&self) -> Option<usize> {
        let area = self.component.object_with_id(self.component.node.get("hitTest")?)?;
        matches!(self.component.objects[area].kind, Kind::Image | Kind::Graph | Kind::Loader).then_some(area)
    }

    /// A hit area is often hidden, but a hidden widget takes no pointer. A transparent copy does.
    fn unseen_hit_area(&self, children: &[Element]) -> Option<Element> {
        let area = &self.component.objects[self.hit_area()?];
        let mut copy = children.iter().find(|child| child.get("id") == Some(&area.id) && area.can_be_hidden())?.clone();
        for name in ["id", "visible", "pages"] {
            copy.remove(name);
        }
        copy.children.retain(|child| child.name == "When" && child.get("visible").or(child.get("opacity")).is_none());
        Some(copy.with("opacity", 0))
    }

    fn root_hit(&mut self, root: &Element) -> Option<&'static str> {
        let node = self.component.node;
        let area = self.hit_area().map(|area| &self.component.objects[area]);
        match (node.get("hitTest"), area) {
            (Some(id), None) => self.dropped(node, format!("the hit area `{id}`, which is no image or graph here")),
            (_, Some(area)) if area.can_be_hidden() && area.group.is_some() => {
                self.approximated(node, format!("the hit area `{}` takes no pointer while it is hidden", area.name));
            }
            _ => {}
        }
        // A masked component takes the pointer only through its children, which the mask cuts.
        let is_see_through = node.is_off("opaque") || area.is_some() || node.get("mask").is_some();
        if is_see_through { Some("children") } else { (root.name == "Panel").then_some("self") }
    }

    fn button(&mut self) -> Element {
        let component = self.component;
        let mut button = self.styled("Button", "bare");
        if component.is_checkable() {
            self.declare("checked", false);
            button.set("checked", "{checked}");
            button.set("toggle", if component.setting("mode") == Some("Radio") { "{not checked}" } else { "true" });
        }
        if let Some(settings) = component.settings {
            self.click_sound(settings, &mut button);
            let value = self.down_effect_value();
            if settings.is("downEffect", "scale") {
                let states = ["pressed"].into_iter().chain(component.is_checkable().then_some("checked"));
                for state in states {
                    button.push(Element::new("When").with("state", state).with("scale", pair([value; 2])));
                }
            }
        }
        let default = self.writer.project.common["buttonClickSound"].as_str().filter(|url| !url.is_empty());
        if let Some(url) = default.filter(|_| button.get("sound-click").is_none())
            && let Some(sound) = self.sound(component.node, url)
        {
            button.set("sound-click", sound);
        }
        button
    }

    pub(super) fn down_effect_value(&self) -> f32 {
        self.component.settings.and_then(|settings| settings.number("downEffectValue")).unwrap_or(0.8)
    }

    /// Sets the root's `page` from its states, as FairyGUI picks a page of the controller `button`.
    fn add_button_states(&mut self, root: &mut Element) {
        let component = self.component;
        let Some(controller) = component.button_controller() else { return };
        let mut states = vec![("hover", "over")];
        if component.extension == Extension::ComboBox {
            states.extend([("pressed", "down"), ("open", "down")]);
        } else if component.is_checkable() {
            // A list marks its chosen rows as `selected`.
            states.extend([("checked", "down"), ("checked hover", "selectedOver")]);
            states.extend([("selected", "down"), ("selected hover", "selectedOver")]);
        } else {
            states.push(("pressed", "down"));
        }
        if controller.page_named("disabled").is_some() {
            states.push(("disabled", "disabled"));
            states.extend(component.is_checkable().then_some(("disabled checked", "selectedDisabled")));
        }
        let value_of = |name: &str| &controller.pages[controller.page_named(name).unwrap_or_default()].value;
        root.set("page", value_of("up"));
        let changing = states.into_iter().skip_while(|(_, name)| value_of(name) == value_of("up"));
        let whens =
            changing.map(|(state, name)| Element::new("When").with("state", state).with("page", value_of(name)));
        root.children.splice(0..0, whens);
    }

    /// Declares the parameters of a slider or a progress bar, and binds the root to them.
    fn ranged(&mut self, name: &str) -> Element {
        let mut root = self.styled(name, &name.to_lowercase());
        for (parameter, default) in [("value", NO_VALUE), ("min", "0"), ("max", "100")] {
            self.declare(parameter, default);
            root.set(parameter, format!("{{{parameter}}}"));
        }
        // FairyGUI leaves the bar as it was drawn until it is given a value, or a size, at which it shows its default.
        let [width, height] = self.component.size.map(number);
        let is_resized = format!("math.abs(event.width - {width}) + math.abs(event.height - {height}) > 2");
        root.set("on-resize", format!("if self.value == {NO_VALUE} and {is_resized} then self.value = 50 end"));
        root
    }

    fn progress_bar(&mut self) -> Element {
        self.component.setting("reverse");
        self.ranged("Progress")
    }

    fn slider(&mut self) -> Element {
        let component = self.component;
        let mut slider = self.ranged("Slider");
        let bar = component.objects.iter().position(|object| object.bar_axis.is_some());
        let is_vertical = bar.is_some_and(|bar| component.objects[bar].bar_axis == Some(1));
        if is_vertical {
            slider.set("vertical", true);
        }
        // FairyGUI's vertical sliders count from the top, and ours from the bottom.
        if is_vertical != (component.setting("reverse") == Some("true")) {
            slider.set("min", "{max}");
            slider.set("max", "{min}");
        }
        if component.setting("wholeNumbers") == Some("true") {
            slider.set("step", 1);
        }
        if component.setting("changeOnClick") == Some("false") {
            slider.set("hit", "children");
        }
        if let Some(track) = bar.map(|bar| component.objects[bar].placed_id()) {
            let mut part = Element::new("Part").with("name", "track");
            for edge in ["left", "top", "right", "bottom"] {
                part.set(edge, format!("{track}.{edge}"));
            }
            slider.push(part);
        }
        slider
    }
}
