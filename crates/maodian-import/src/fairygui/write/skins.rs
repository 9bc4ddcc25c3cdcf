//! Combo boxes and scroll bars, whose components become the parts of the built-in widgets.

use super::Builder;
use super::graphs::paint_graph;
use super::values::sides;
use crate::Element;
use crate::fairygui::geometry::SIZES;
use crate::fairygui::read::{Aspect, Component, Extension, Kind, Object};
use crate::spelling::number;

/// How many choices a combo box shows without scrolling, unless it says otherwise.
pub(super) const VISIBLE_ROWS: usize = 10;

fn part(name: &str) -> Element {
    Element::new("Part").with("name", name)
}

impl<'p> Builder<'_, 'p> {
    pub(super) fn combo_box(&mut self) -> Element {
        let component = self.component;
        let mut dropdown = self.styled("Dropdown", "dropdown").with("value", "{value}");
        self.declare("value", "");
        self.declare("titles", "{nil}");
        self.declare("icons", "{nil}");
        let Some((settings, url)) = component.settings.zip(component.setting("dropdown")) else { return dropdown };
        let Some(popup) = self.usable(settings, url).map(|popup| &self.library.components[popup]) else {
            return dropdown;
        };
        let Some((list, row)) = self.popup_list(self.number) else {
            self.approximated(settings, "its dropdown has no `list` with an item, so the standard one is shown");
            return dropdown;
        };

        let mut view = part("list").with("pos", "0 0").with("shadow", "none").with("radius", 0).with("border", "none");
        view.set("background", "none");
        let backgrounds: Vec<_> =
            popup.objects.iter().filter(|it| matches!(it.kind, Kind::Image | Kind::Graph)).collect();
        let covers = |object: &&&Object| (0..2).all(|axis| object.size[axis] >= list.size[axis]);
        if let Some(background) = backgrounds.iter().rfind(covers) {
            self.paint_like(background, &mut view);
        }
        if popup.objects.len() > 2 {
            self.approximated(
                settings,
                format!("of `{}`, the dropdown shows only one background and the list", popup.name),
            );
        }
        view.set("padding", sides(insets(popup, list)));
        if let Some(gap) = list.node.number("lineGap").filter(|gap| *gap != 0.0) {
            view.set("gap", number(gap));
        }
        if let Some(height) = self.dropdown_height(self.number, VISIBLE_ROWS) {
            view.set("max-size", format!("auto {}", number(height)));
        }
        let bar = self.library.scroll_bars(list.node)[1].and_then(|url| self.library.usable(self.number, url).ok());
        if let Some(bar) =
            bar.map(|bar| &self.library.components[bar]).filter(|bar| bar.extension == Extension::ScrollBar)
        {
            self.imports.insert(&bar.file);
            view = view.with("style", &bar.name).with("bar-place", "beside");
        }
        dropdown.push(view);

        let mut option = part("option").with("height", number(self.library.components[row].size[1]));
        option = option.with("background", "none").with_child(part("label").with("visible", false));
        option.push(part("gutter").with("visible", false));
        let mut instance = self.art(row, &[("selected", "over"), ("pressed", "down")], &mut option);
        for (aspect, field) in [(Aspect::Text, "text"), (Aspect::Icon, "icon")] {
            if let Some((name, _)) = self.library.parameter(row, aspect.child(), aspect) {
                instance.set(name, format!("{{item.{field}}}"));
            }
        }
        dropdown.with_child(option.with_child(instance))
    }

    /// The list in a combo box's dropdown, and the component of its rows.
    fn popup_list(&self, combo_box: usize) -> Option<(&'p Object<'p>, usize)> {
        let library = self.library;
        let popup =
            &library.components[library.usable(combo_box, library.components[combo_box].setting("dropdown")?).ok()?];
        let list = &popup.objects[popup.object_named("list")?];
        Some((list, library.usable(combo_box, list.node.get("defaultItem")?).ok()?))
    }

    /// The height of a combo box's dropdown with this many rows.
    pub(super) fn dropdown_height(&self, combo_box: usize, rows: usize) -> Option<f32> {
        let (list, row) = self.popup_list(combo_box)?;
        let popup =
            &self.library.components[self.library.find(self.library.components[combo_box].setting("dropdown")?)?];
        let gap = list.node.number("lineGap").unwrap_or_default();
        let [_, top, _, bottom] = insets(popup, list);
        Some(((self.library.components[row].size[1] + gap) * rows as f32 - gap + top + bottom).max(1.0))
    }

    /// Gives an element the picture of an image, or the fill and line of a graph.
    fn paint_like(&self, object: &Object, element: &mut Element) {
        match object.url.as_deref().and_then(|url| self.picture(url)) {
            Some(picture) => self.show(picture, "background", element),
            None if object.node.get("type").is_some() => paint_graph(object.node, element),
            None => {}
        }
    }

    /// An instance that fills a part. If it is a button, it shows the pages that the part's states pick.
    fn art(&mut self, used: usize, states: &[(&str, &str)], part: &mut Element) -> Element {
        let component = &self.library.components[used];
        let mut instance = self.instance_of(used).with("side", "center").with("size", "100% 100%").with("hit", "none");
        if component.pivot != [0.0; 2] {
            instance.set("pivot", "center");
        }
        if let Some(controller) = component.button_controller() {
            let value_of = |name: &str| &controller.pages[controller.page_named(name).unwrap_or_default()].value;
            part.set("page", value_of("up"));
            for (state, page) in states {
                part.push(Element::new("When").with("state", state).with("page", value_of(page)));
            }
            // With no page of its own, it inherits the part's.
            instance = instance.with("page", "{nil}").with("focusable", false);
        }
        instance
    }

    /// For a scroll bar's component, the style that gives its look to the bar of a view.
    pub(super) fn scroll_bar_styles(&mut self) -> Vec<Element> {
        let component = self.component;
        if component.extension != Extension::ScrollBar {
            return Vec::new();
        }
        let along = usize::from(component.size[1] >= component.size[0]);
        let across = 1 - along;
        let named = |name: &str| component.object_named(name).map(|at| &component.objects[at]);
        let mut bar = part(["bar-x", "bar-y"][along]).with(SIZES[across], number(component.size[across]));
        let track = named("bar")
            .map_or_else(|| crate::fairygui::read::Rect { start: [0.0; 2], size: component.size }, Object::rect);
        let arrows = named("arrow1").zip(named("arrow2"));
        let ends = [track.start[along], component.size[along] - track.start[along] - track.size[along]];
        let mut padding = [0.0; 4];
        if arrows.is_none() {
            padding[along] = ends[0];
            padding[along + 2] = ends[1];
        }
        bar.set("padding", sides(padding));
        let is_background = |object: &&Object| {
            matches!(object.kind, Kind::Image | Kind::Graph) && !["grip", "arrow1", "arrow2"].contains(&object.name)
        };
        let is_drawn = |object: &&Object| object.kind == Kind::Image || object.node.get("type").is_some();
        if let Some(background) = component.objects.iter().filter(is_background).find(is_drawn) {
            self.paint_like(background, &mut bar);
        }
        if let Some(grip) = named("grip") {
            let length = number(grip.size[along]);
            if component.setting("fixedGripSize") == Some("true") {
                bar = bar.with("min-thumb", &length).with("max-thumb", &length);
            }
            let mut thumb = part("thumb").with("radius", 0).with("tint", "white");
            self.fill_part(grip, ("dragged", across), &mut thumb);
            bar.push(thumb);
        }
        if let Some((back, forward)) = arrows {
            bar.set("arrows", true);
            for ((name, arrow), length) in [("back", back), ("forward", forward)].into_iter().zip(ends) {
                let mut end = part(name).with("shape", "none").with(SIZES[along], number(length.max(0.0)));
                end.set(SIZES[across], "100%");
                self.fill_part(arrow, ("pressed", across), &mut end);
                bar.push(end);
            }
        }
        vec![Element::new("Style").with("name", &component.name).with_child(bar)]
    }

    /// Draws a part of a scroll bar as one of the component's objects, which keeps its place across the bar.
    fn fill_part(&mut self, object: &Object, (held, across): (&str, usize), part: &mut Element) {
        part.set("background", "none");
        let Kind::Instance(used) = object.kind else { return self.paint_like(object, part) };
        let mut instance = self.art(used, &[("hover", "over"), (held, "down")], part);
        let rect = object.rect();
        if rect.start[across] != 0.0 || rect.size[across] != self.component.size[across] {
            let mut size = [String::from("100%"), String::from("100%")];
            size[across] = number(rect.size[across]);
            instance = instance.with("size", size.join(" ")).with(["left", "top"][across], number(rect.start[across]));
        }
        part.push(instance);
    }
}

/// How far an object is from the left, top, right and bottom of its component.
fn insets(component: &Component, object: &Object) -> [f32; 4] {
    let rect = object.rect();
    let [right, bottom] = [0, 1].map(|axis| component.size[axis] - rect.start[axis] - rect.size[axis]);
    [rect.start[0], rect.start[1], right, bottom].map(|inset| inset.max(0.0))
}
