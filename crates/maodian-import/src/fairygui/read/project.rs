//! The packages, their resources and the project's settings.

use std::collections::HashMap;

use serde_json::Value as Json;

use super::Node;
use crate::{Error, Report, Result, Source};

pub(in crate::fairygui) struct Project {
    pub packages: Vec<Package>,
    pub items: Vec<Item>,
    /// `settings/Common.json`, which has the defaults that the editor previews with.
    pub common: Json,
    /// `settings/Adaptation.json`.
    pub adaptation: Json,
    /// Items by both forms of their URLs.
    by_url: HashMap<String, usize>,
}

pub(in crate::fairygui) struct Package {
    pub id: String,
    pub name: String,
}

/// A resource that a package lists.
pub(in crate::fairygui) struct Item {
    pub package: usize,
    pub url: String,
    /// Its file's name without the extension.
    pub name: String,
    pub extension: String,
    /// The package's name, and its folder in the package.
    pub folder: String,
    /// Its file in the source.
    pub path: String,
    pub node: Node,
}

impl Item {
    pub(in crate::fairygui) fn is_component(&self) -> bool {
        self.node.name == "component"
    }
}

impl Project {
    pub(in crate::fairygui) fn read(source: &Source, report: &mut Report) -> Result<Self> {
        let mut project = Self {
            packages: Vec::new(),
            items: Vec::new(),
            common: read_settings(source, "settings/Common.json", report),
            adaptation: read_settings(source, "settings/Adaptation.json", report),
            by_url: HashMap::new(),
        };
        let mut first_fault = None;
        for folder in source.files().folders("assets") {
            let name = folder.rsplit('/').next().unwrap_or_default();
            let path = format!("assets/{name}/package.xml");
            match Node::read(source, &path) {
                Ok(description) => project.add_package(name, description, report),
                Err(error) => {
                    report.dropped(&path, format!("the package `{name}`: {error}"));
                    first_fault.get_or_insert(error);
                }
            }
        }
        if project.packages.is_empty() {
            let none = || Error::new("the project has no package").with_help("each is `assets/NAME/package.xml`");
            return Err(first_fault.unwrap_or_else(none));
        }
        Ok(project)
    }

    fn add_package(&mut self, name: &str, description: Node, report: &mut Report) {
        let id = description.get("id").unwrap_or(name).to_owned();
        let lists = description.into_children().into_iter().filter(|child| child.name == "resources");
        for node in lists.flat_map(Node::into_children).filter(|node| node.name != "folder") {
            let (Some(item_id), Some(file)) = (node.get("id"), node.get("name")) else {
                report.dropped(&node.place, "a resource has no `id` or no `name`");
                continue;
            };
            let steps = node.get("path").unwrap_or_default().split(['/', '\\']).filter(|step| !step.is_empty());
            let folder = std::iter::once(name).chain(steps).collect::<Vec<_>>().join("/");
            let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
            let url = format!("ui://{id}{item_id}");
            if self.by_url.contains_key(&url) {
                report.approximated(&node.place, format!("`{file}` has the id of an earlier resource, which uses get"));
            }
            for url in [url.clone(), format!("ui://{name}/{stem}")] {
                self.by_url.entry(url).or_insert(self.items.len());
            }
            self.items.push(Item {
                package: self.packages.len(),
                url,
                name: stem.into(),
                extension: extension.to_lowercase(),
                path: format!("assets/{folder}/{file}"),
                folder,
                node,
            });
        }
        self.packages.push(Package { id, name: name.into() });
    }

    /// The item that a `ui://` URL names.
    pub(in crate::fairygui) fn find(&self, url: &str) -> Option<usize> {
        self.by_url.get(url.trim()).copied()
    }

    /// The URL of the item `id` in the package with the id `other_package`, or else in `package`.
    pub(in crate::fairygui) fn url(&self, package: usize, other_package: Option<&str>, id: &str) -> String {
        format!("ui://{}{id}", other_package.unwrap_or(&self.packages[package].id))
    }
}

fn read_settings(source: &Source, path: &str, report: &mut Report) -> Json {
    if !source.files().exists(path) {
        return Json::Null;
    }
    let text = source.read_text(path).map_err(|error| error.to_string());
    let parsed = text.and_then(|text| serde_json::from_str(text.text()).map_err(|error| error.to_string()));
    parsed.unwrap_or_else(|why| {
        report.dropped(path, format!("these settings can't be read: {why}"));
        Json::Null
    })
}
