//! All the components, with what they need to know of each other.

use std::collections::HashMap;

use super::names::component_names;
use super::{Component, Extension, Kind, Node, Project, list};
use crate::fairygui::assets::Assets;
use crate::{Imported, Report};

/// These keep a component within the limits of a layout, with room for the groups and panels in each level.
const DEEPEST: usize = 40;
const MOST_OBJECTS: usize = 200_000;

pub(in crate::fairygui) struct Library<'p> {
    pub project: &'p Project,
    pub components: Vec<Component<'p>>,
    /// The components, each after those that it uses, unless they also use it.
    pub order: Vec<usize>,
    /// Components by their items.
    by_item: HashMap<usize, usize>,
    /// For each component: its place in `order`, how deeply others nest in it, and how many objects it expands to.
    ranks: Vec<usize>,
    depths: Vec<usize>,
    counts: Vec<usize>,
    /// Whether it would expand to too many objects, and so holds no other component.
    is_too_large: Vec<bool>,
}

impl<'p> Library<'p> {
    pub(in crate::fairygui) fn read(
        project: &'p Project,
        assets: &Assets,
        roots: &'p [(usize, Node)],
        imported: &mut Imported,
    ) -> Self {
        let items: Vec<_> = roots.iter().map(|(item, _)| &project.items[*item]).collect();
        let mut components = Vec::new();
        for ((item, (_, root)), name) in items.iter().zip(roots).zip(component_names(project, &items)) {
            let mut component = Component::read(project, item, root, &mut imported.report);
            component.name = name;
            component.file = imported.free_path(&item.folder, &item.name, "xml");
            components.push(component);
        }
        let mut library = Self {
            project,
            order: Vec::new(),
            by_item: roots.iter().enumerate().map(|(component, (item, _))| (*item, component)).collect(),
            ranks: vec![0; components.len()],
            depths: vec![1; components.len()],
            counts: vec![1; components.len()],
            is_too_large: vec![false; components.len()],
            components,
        };
        library.sort();
        for rank in 0..library.order.len() {
            let component = library.order[rank];
            library.measure(component);
            for object in 0..library.components[component].objects.len() {
                library.resolve(component, object, assets, &mut imported.report);
                library.settle(component, object);
            }
            library.declare_parameters(component, assets);
        }
        library
    }

    /// The component that a URL names.
    pub(in crate::fairygui) fn find(&self, url: &str) -> Option<usize> {
        self.by_item.get(&self.project.find(url)?).copied()
    }

    /// The component that a URL names, if `user` can hold it, or else the reason why not.
    pub(in crate::fairygui) fn usable(&self, user: usize, url: &str) -> Result<usize, String> {
        let used = self.find(url).ok_or_else(|| format!("the component `{url}` is missing"))?;
        let name = &self.components[used].item.name;
        if self.ranks[used] >= self.ranks[user] {
            Err(format!("the component `{name}` would contain itself"))
        } else if self.depths[used] >= DEEPEST {
            Err(format!("the component `{name}` is at the limit of {DEEPEST} nested components"))
        } else if self.is_too_large[user] {
            Err(format!("the component `{name}` would take this one past the limit of {MOST_OBJECTS} objects"))
        } else {
            Ok(used)
        }
    }

    /// The components that one names. A component that is named twice is listed twice.
    fn used_by(&self, component: &Component) -> Vec<usize> {
        let mut urls: Vec<&str> = component.setting("dropdown").into_iter().collect();
        for object in &component.objects {
            urls.extend(object.url.as_deref());
            urls.extend([object.node.get("url"), object.node.get("defaultItem")].into_iter().flatten());
            urls.extend(object.node.children("item").filter_map(|item| item.get("url")));
        }
        for node in component.objects.iter().map(|object| object.node).chain([component.node]) {
            if node.is("overflow", "scroll") {
                urls.extend(self.scroll_bars(node).into_iter().flatten());
            }
        }
        urls.into_iter().filter_map(|url| self.find(url)).collect()
    }

    /// The URLs of a view's horizontal and vertical bars.
    pub(in crate::fairygui) fn scroll_bars<'n>(&'n self, view: &'n Node) -> [Option<&'n str>; 2] {
        let own = list(view.get("scrollBarRes"));
        [(1, "horizontal"), (0, "vertical")].map(|(at, name)| {
            let default = self.project.common["scrollBars"][name].as_str();
            own.get(at).copied().filter(|url| !url.is_empty()).or(default).filter(|url| !url.is_empty())
        })
    }

    /// Fills `order` by a depth-first search, without recursion since chains of components can be long.
    fn sort(&mut self) {
        let mut is_seen = vec![false; self.components.len()];
        let mut path = vec![(None, (0..self.components.len()).rev().collect::<Vec<_>>())];
        while let Some((current, unvisited)) = path.last_mut() {
            if let Some(next) = unvisited.pop() {
                if !std::mem::replace(&mut is_seen[next], true) {
                    path.push((Some(next), self.used_by(&self.components[next])));
                }
                continue;
            }
            if let Some(current) = *current {
                self.ranks[current] = self.order.len();
                self.order.push(current);
            }
            path.pop();
        }
    }

    fn measure(&mut self, component: usize) {
        let mut used = self.used_by(&self.components[component]);
        used.retain(|other| self.ranks[*other] < self.ranks[component] && self.depths[*other] < DEEPEST);
        let inside: usize = used.iter().map(|other| self.counts[*other]).sum();
        self.depths[component] = 1 + used.iter().map(|other| self.depths[*other]).max().unwrap_or(0);
        let own = self.components[component].objects.len();
        self.is_too_large[component] = own + inside > MOST_OBJECTS;
        self.counts[component] = 1 + if self.is_too_large[component] { own } else { own + inside };
    }

    /// Gives an object what it takes from its `src`.
    fn resolve(&mut self, component: usize, number: usize, assets: &Assets, report: &mut Report) {
        let object = &self.components[component].objects[number];
        let node = object.node;
        let url = object.url.clone().unwrap_or_default();
        let found = match object.kind {
            Kind::Image | Kind::Clip => match self.project.find(&url).and_then(|item| assets.picture(item)) {
                Some(picture) if picture.is_clip => Ok((Kind::Clip, picture.size, true)),
                Some(picture) => Ok((Kind::Image, picture.size, picture.has_natural_size)),
                None => Err(format!("the picture `{}` is missing", node.get("fileName").unwrap_or(&url))),
            },
            Kind::Placeholder if node.name == "component" => {
                self.usable(component, &url).map(|used| (Kind::Instance(used), self.components[used].size, true))
            }
            Kind::Placeholder => Err(format!("a `{}` has no counterpart", node.name)),
            _ => return,
        };
        let inherited = match found {
            Ok((Kind::Instance(used), ..)) => Some((self.components[used].pivot, self.components[used].node)),
            _ => None,
        };
        let object = &mut self.components[component].objects[number];
        match found {
            Ok((kind, size, is_natural)) => {
                object.kind = kind;
                object.natural_size = is_natural.then_some(size);
                if node.get("size").is_none() {
                    object.size = size;
                }
            }
            Err(why) => {
                report.dropped(&node.place, format!("{why}, so `{}` is an empty panel", object.name));
                node.ignore_all();
                object.kind = Kind::Placeholder;
            }
        }
        if let Some((pivot, root)) = inherited.filter(|_| node.get("pivot").is_none()) {
            object.pivot = pivot;
            object.is_anchored = root.is_on("anchor");
        }
    }

    /// Works out what decides an object's size, and whether it needs a holder.
    fn settle(&mut self, component: usize, number: usize) {
        let owner = &self.components[component];
        let object = &owner.objects[number];
        let node = object.node;
        let is_filled =
            matches!(object.kind, Kind::Image | Kind::Loader) && node.get("fillMethod").is_some_and(|it| it != "none");
        let bar_axis = ["bar", "bar_v"].iter().position(|name| owner.object_named(name) == Some(number));
        let bar_axis = bar_axis.filter(|_| owner.extension.has_range() && !is_filled && object.kind != Kind::Group);
        let is_auto = [0, 1].map(|axis| bar_axis.is_none() && self.is_auto(owner, number, axis));

        // A button's `page` hides that of the button around it from its own `When`s.
        let has_own_page = matches!(object.kind, Kind::Instance(used) if self.components[used].extension.has_states());
        let follows_page = ["gearXY", "gearSize", "gearLook"]
            .iter()
            .filter_map(|name| object.gear(name))
            .any(|gear| owner.controllers[gear.controller].parameter.is_none());
        // A `RichText` has no vertical alignment of its own.
        let is_lowered = object.kind == Kind::RichText && matches!(node.get("vAlign"), Some("middle" | "bottom"));
        let needs_aligning = is_lowered && !is_auto[1];
        let suffix = if bar_axis.is_some() { "track" } else { "box" };
        let holder = format!("{}_{suffix}", object.id);

        let owner = &mut self.components[component];
        let needs_holder = bar_axis.is_some() || has_own_page && follows_page || needs_aligning;
        let holder = needs_holder.then(|| owner.ids.take(&holder));
        let object = &mut owner.objects[number];
        object.bar_axis = bar_axis;
        object.is_auto = if needs_holder && has_own_page { [false; 2] } else { is_auto };
        object.natural_size = object.natural_size.filter(|_| !needs_holder);
        object.holder = holder;
    }

    fn is_auto(&self, owner: &Component, number: usize, axis: usize) -> bool {
        let object = &owner.objects[number];
        let node = object.node;
        match object.kind {
            Kind::Label | Kind::RichText => match node.get("autoSize").unwrap_or("both") {
                "both" => true,
                "height" => axis == 1,
                _ => false,
            },
            Kind::Loader => node.is_on("autoSize"),
            Kind::Group => {
                let is_given = node.is_on("autoSizeDisabled") || object.is_stretched(axis) || object.is_resized();
                object.flow_axis() == Some(axis) && !is_given
            }
            Kind::Instance(used) => {
                let used = &self.components[used];
                let is_free = !used.relations[axis].is_empty() && !object.is_stretched(axis) && !object.is_resized();
                let has_title = used.extension.settings_in(node).is_some_and(|it| it.get("title").is_some());
                let title_grows = used.object_named("title").is_some_and(|title| used.objects[title].is_auto[axis]);
                let follows_title = has_title && title_grows && used.extension != Extension::None;
                is_free && (object.size[axis] == used.size[axis] || follows_title)
            }
            _ => false,
        }
    }
}
