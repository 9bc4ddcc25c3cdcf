//! Which file defines a component or a style, and what importing a file brings with it.

use maodian::files::{extension, resolve};
use maodian_document::{Document, Node, NodeId, relative_path};

use crate::context::Context;
use crate::model::fault::{Fault, Result};

/// The elements of a layout that show nothing by themselves.
const DEFINITIONS: [&str; 5] = ["Import", "Component", "Style", "Palette", "Script"];

/// A document's top-level elements of one type.
pub(super) fn top_level<'a>(document: &'a Document, element: &str) -> impl Iterator<Item = Node<'a>> {
    document.root().into_iter().flat_map(Node::children).filter(move |node| node.name() == element)
}

/// The `Component` or `Style` elements with this name.
pub(super) fn definitions<'a>(document: &'a Document, element: &str, name: &str) -> impl Iterator<Item = Node<'a>> {
    top_level(document, element).filter(move |node| node.get("name").map(str::trim) == Some(name))
}

impl Context {
    /// A copy of a file as it is now, to read.
    pub(super) fn snapshot(&self, path: &str) -> Option<Document> {
        Some(Document::new(path, self.text_of(path)?))
    }

    /// A file and all that it imports, however indirectly. A definition in an earlier one hides those in later ones.
    pub(crate) fn imported_by(&self, path: &str) -> Vec<String> {
        let mut found = Vec::new();
        let mut waiting = vec![path.to_owned()];
        while let Some(path) = waiting.pop() {
            if found.contains(&path) {
                continue;
            }
            if let Some(document) = self.snapshot(&path) {
                let imports =
                    top_level(&document, "Import").filter_map(|import| resolve(&path, import.get("src")?).ok());
                waiting.extend(imports.map(|import| self.stored_path(import)));
            }
            found.push(path);
        }
        found
    }

    /// A path in the letter case that its file has.
    fn stored_path(&self, path: String) -> String {
        match self.workspace().get(&path) {
            Some(_) => path,
            None => self.files().read(&path).map_or(path, |file| file.path.to_string()),
        }
    }

    /// The file in which `user` finds a component or a style, if that is itself or one that it imports.
    pub(super) fn defining_file(&self, user: &str, element: &str, name: &str) -> Option<String> {
        let defines = |document: Document| definitions(&document, element, name).next().is_some();
        self.imported_by(user).into_iter().find(|path| self.snapshot(path).is_some_and(defines))
    }

    /// Whether importing a file would put anything on the screen.
    pub(super) fn is_screen(&self, path: &str) -> bool {
        self.imported_by(path).iter().any(|path| match extension(path).as_str() {
            "xml" => self.snapshot(path).is_some_and(|document| {
                document.root().into_iter().flat_map(Node::children).any(|node| !DEFINITIONS.contains(&node.name()))
            }),
            // Only the runtime knows the elements of the other spellings.
            _ => {
                let mut ui = self.options.new_ui();
                _ = ui.load_project(self.files());
                ui.preview(path, &self.text_of(path).unwrap_or_default());
                ui.children(ui.root()).next().is_some()
            }
        })
    }

    /// The project's components by name, each with the file whose definition the active document would use.
    pub(crate) fn components(&mut self) -> Vec<(String, String)> {
        let mut all = self.index().components();
        let imported = self.imported_by(&self.tab.path);
        let mut counts = rustc_hash::FxHashMap::<String, usize>::default();
        for (name, _) in &all {
            *counts.entry(name.clone()).or_default() += 1;
        }
        all.sort_by_cached_key(|(name, path)| {
            let rank = imported.iter().position(|other| other == path).unwrap_or(usize::MAX);
            (name.to_lowercase(), name.clone(), rank, counts[name] > 1 && self.is_screen(path))
        });
        all.dedup_by(|later, earlier| later.0 == earlier.0);
        all
    }

    /// The file that defines a component for the active document.
    pub(crate) fn component_file(&mut self, name: &str) -> Result<String> {
        let found = self.components().into_iter().find(|(known, _)| known == name);
        found.map(|(_, path)| path).ok_or_else(|| Fault::Refused("no-component", name.to_owned()))
    }

    /// Whether an element's name is a widget's type or part of the format, and not a component's.
    pub(super) fn is_built_in(&self, name: &str) -> bool {
        self.stage.model.ui.widget_types().any(|ty| ty.name() == name)
            || maodian::ELEMENTS.iter().any(|element| element.name == name)
    }

    /// Has `user` import `path`, unless it does already, within an [`edit`](Self::edit).
    pub(super) fn add_import(&mut self, user: &str, path: &str) -> Result {
        if self.imported_by(user).iter().any(|known| known == path) {
            return Ok(());
        }
        if self.imported_by(path).iter().any(|known| known == user) {
            return Err(Fault::Refused("import-cycle", path.to_owned()));
        }
        let document = self.project.workspace.open(user)?;
        let root = document.root().ok_or(Fault::refused("broken"))?.id();
        let position = top_level(document, "Import").last().map_or(0, |last| last.position() + 1);
        document.add(root, position, "Import", &[("src", &relative_path(user, path))])?;
        Ok(())
    }

    /// Imports the components that elements of the active document use, within an [`edit`](Self::edit). One that is
    /// defined in a screen moves to a file of its own first, since importing the screen would show it.
    pub(crate) fn import_components(&mut self, nodes: &[NodeId]) -> Result {
        let path = self.tab.path.clone();
        let document = self.document();
        let names = nodes.iter().filter_map(|node| document.node(*node)).flat_map(Node::subtree).map(Node::name);
        let mut names: Vec<_> = names.filter(|name| !self.is_built_in(name)).map(str::to_owned).collect();
        names.sort();
        names.dedup();
        for name in names {
            let Ok(mut file) = self.component_file(&name) else { continue };
            if self.imported_by(&path).contains(&file) {
                continue;
            }
            if self.is_screen(&file) || self.imported_by(&file).contains(&path) {
                let own = self.new_component_path(&name);
                self.move_component(&name, &file, &own)?;
                let names = [("name", &name), ("from", &file), ("to", &own)];
                let text = self.text_with("component-moved", maodian::Value::map(names));
                self.announce(&text, false);
                file = own;
            }
            self.add_import(&path, &file)?;
        }
        Ok(())
    }
}
