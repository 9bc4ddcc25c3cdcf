//! Controllers, and the gears that give an object a value for each of a controller's pages.

use std::collections::HashSet;

use super::{Node, list};

pub(in crate::fairygui) struct Controller<'p> {
    /// A button that has no controller gets one that the source lacks.
    pub node: Option<&'p Node>,
    pub name: String,
    pub pages: Vec<Page>,
    pub home: usize,
    /// The parameter that holds its page. A button's own controller has none: it is the root's `page`.
    pub parameter: Option<String>,
}

pub(in crate::fairygui) struct Page {
    pub id: String,
    pub name: String,
    /// What the parameter is on this page.
    pub value: String,
}

impl<'p> Controller<'p> {
    /// Pages go by their names if those are all there and distinct, and else by their numbers from 0.
    pub(super) fn read(node: &'p Node, parameter: Option<String>, needs_numbers: bool) -> Self {
        let parts = list(node.get("pages"));
        let mut pairs: Vec<_> =
            parts.chunks(2).map(|pair| (pair[0], pair.get(1).map_or("", |name| name.trim()))).collect();
        if pairs.is_empty() {
            pairs.push(("", ""));
        }
        let is_button = parameter.is_none();
        let mut seen = HashSet::new();
        let usable: Vec<bool> = pairs.iter().map(|(_, name)| is_word(name, is_button) && seen.insert(*name)).collect();
        let uses_names = is_button || !needs_numbers && usable.iter().all(|is_usable| *is_usable);
        let page = |(number, (id, name)): (usize, &(&str, &str))| Page {
            id: (*id).into(),
            name: (*name).into(),
            value: if uses_names && usable[number] { (*name).into() } else { number.to_string() },
        };
        let home = if node.is("homePageType", "specific") { node.count("homePage") } else { 0 };
        node.ignore(&["homePage"]);
        Self {
            node: Some(node),
            name: node.get("name").unwrap_or_default().into(),
            home: if home < pairs.len() { home } else { 0 },
            pages: pairs.iter().enumerate().map(page).collect(),
            parameter,
        }
    }

    pub(super) fn of_plain_button() -> Self {
        let page = |name: &str| Page { id: name.into(), name: name.into(), value: name.into() };
        let pages = ["up", "down", "over", "selectedOver"].map(page).into();
        Self { node: None, name: String::new(), pages, home: 0, parameter: None }
    }

    pub(in crate::fairygui) fn page_with_id(&self, id: &str) -> Option<usize> {
        self.pages.iter().position(|page| page.id == id)
    }

    pub(in crate::fairygui) fn page_named(&self, name: &str) -> Option<usize> {
        self.pages.iter().position(|page| page.name == name)
    }

    pub(in crate::fairygui) fn actions(&self) -> impl Iterator<Item = &'p Node> + use<'p> {
        self.node.into_iter().flat_map(|node| node.children("action"))
    }

    /// The page that a `change_page` action turns this controller to when `source` comes to `page`.
    pub(in crate::fairygui) fn page_after(&self, action: &Node, source: &Controller, page: usize) -> Option<usize> {
        match action.get("targetPage")? {
            "~1" => (page < self.pages.len()).then_some(page),
            "~2" => self.page_named(&source.pages[page].name),
            id => self.page_with_id(id),
        }
    }

    /// The pages whose ids are in a list. An empty list stands for all.
    pub(in crate::fairygui) fn pages_in(&self, ids: Option<&str>) -> Vec<usize> {
        let ids = list(ids);
        (0..self.pages.len()).filter(|page| ids.is_empty() || ids.contains(&self.pages[*page].id.as_str())).collect()
    }
}

/// Whether a page's name can be a value that stays text. `pages` and `if-page` also split at spaces.
fn is_word(name: &str, is_button: bool) -> bool {
    let is_special = |c: char| c.is_control() || "{}@'\\".contains(c) || is_button && c.is_whitespace();
    let has_other_type = name.parse::<f64>().is_ok() || name.to_lowercase().parse::<bool>().is_ok();
    !name.is_empty() && !name.contains(is_special) && !has_other_type
}

pub(in crate::fairygui) struct Gear<'p> {
    pub node: &'p Node,
    pub controller: usize,
    /// By page. With `None`, the object keeps its own value.
    pub values: Vec<Option<&'p str>>,
}

impl<'p> Gear<'p> {
    pub(super) fn read(node: &'p Node, controllers: &[Controller]) -> Option<Self> {
        let name = node.get("controller")?;
        let controller = controllers.iter().position(|controller| controller.name == name)?;
        let ids = list(node.get("pages"));
        let given: Vec<_> = node.get("values").unwrap_or_default().split('|').collect();
        let can_be_empty = matches!(node.name.as_str(), "gearText" | "gearIcon");
        let default = node.get("default");
        let value_on = |page: &Page| {
            let value = ids.iter().position(|id| *id == page.id).and_then(|at| given.get(at).copied());
            value.filter(|value| can_be_empty || !matches!(*value, "" | "-")).or(default)
        };
        Some(Self { node, controller, values: controllers[controller].pages.iter().map(value_on).collect() })
    }
}
