//! Moves a component to another file, with the components, styles and palette entries that it needs.
//!
//! The file that it leaves imports the one that it goes to, so every layout that could use it still can.

use std::collections::BTreeSet;

use maodian::Value;
use maodian::files::{extension, resolve};
use maodian_document::{Document, Node, NodeId, escape};
use maodian_index::SymbolKind;

use super::catalog::{definitions, top_level};
use crate::context::Context;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};
use crate::model::project::EMPTY_LAYOUT;
use crate::model::tab::Subject;

const FOLDER: &str = "components";

/// The name of the component that the user points at or has selected, as a definition or an instance.
fn subject(context: &Context) -> Option<String> {
    match &context.tab.subject {
        Some(Subject::Named(SymbolKind::Component, name)) => name.rsplit(':').next().map(str::to_owned),
        _ if context.has_instance_selected() => Some(context.selected()?.name().to_owned()),
        _ => Some(context.selected()?.outwards().find(|node| node.name() == "Component")?.get("name")?.to_owned()),
    }
}

pub(super) fn has_subject(context: &Context) -> bool {
    !context.stage.is_playing() && subject(context).is_some()
}

pub(super) fn ask(context: &mut Context) -> Result {
    let name = subject(context).ok_or(Fault::refused("misplaced"))?;
    let from = context.component_file(&name)?;
    context.prompt("name-component-file", &context.new_component_path(&name), move |context, typed| {
        let typed = if extension(typed) == "xml" { typed.to_owned() } else { format!("{typed}.xml") };
        let to = resolve("", &typed).ok().filter(|path| !path.starts_with('.') && !path.contains("/."));
        let to = to.filter(|path| !path.contains(['#', '{', '}'])).ok_or(Fault::Refused("bad-file-name", typed))?;
        let to = context.files().read(&to).map_or(to, |file| file.path.to_string());
        if to == from {
            return Ok(());
        }
        context.edit("cmd-move-component", |context| context.move_component(&name, &from, &to))?;
        let names = Value::map([("name", &name), ("from", &from), ("to", &to)]);
        context.announce(&context.text_with("component-moved", names), false);
        Ok(())
    })
}

/// What a definition uses, by name.
#[derive(Default)]
struct Needs {
    types: BTreeSet<String>,
    styles: BTreeSet<String>,
    palette_entries: BTreeSet<String>,
}

impl Needs {
    fn of(definition: Node<'_>) -> Self {
        let mut needs = Self::default();
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        for node in definition.subtree() {
            needs.types.insert(node.name().to_owned());
            // A bound style may choose among names in quotes.
            let words = node.get("style").unwrap_or_default().split(|c| !is_word(c) && c != '-');
            needs.styles.extend(words.filter(|word| !word.is_empty()).map(str::to_owned));
            let entries = node.attributes().flat_map(|(_, value)| value.split("palette.").skip(1));
            needs
                .palette_entries
                .extend(entries.filter_map(|rest| rest.split(|c| !is_word(c)).next()).map(str::to_owned));
        }
        needs
    }
}

impl Context {
    /// A path that no file has, for a component's own: `components/item_card.xml` for `ItemCard`.
    pub(super) fn new_component_path(&self, name: &str) -> String {
        let mut stem = String::new();
        for (before, c) in std::iter::once(' ').chain(name.chars()).zip(name.chars()) {
            if c.is_uppercase() && before.is_lowercase() {
                stem.push('_');
            }
            stem.extend(if c.is_alphanumeric() { c } else { '_' }.to_lowercase());
        }
        let numbered = (2..).map(|number: u32| format!("{FOLDER}/{stem}{number}.xml"));
        let mut paths = std::iter::once(format!("{FOLDER}/{stem}.xml")).chain(numbered);
        paths.find(|path| self.workspace().get(path).is_none() && !self.files().exists(path)).unwrap_or_default()
    }

    /// Moves a component between files within an [`edit`](Self::edit). The second is made if it doesn't exist.
    pub(super) fn move_component(&mut self, name: &str, from: &str, to: &str) -> Result {
        self.project.workspace.open(from)?;
        let source = self.workspace().get(from).ok_or(Fault::refused("broken"))?;
        let component = definitions(source, "Component", name).next();
        let component = component.ok_or_else(|| Fault::Refused("component-not-xml", from.to_owned()))?;
        if let Some(global) = self.shared_global(source, component) {
            return Err(Fault::Refused("shares-global", format!("{global} ({from})")));
        }
        let component = component.id();
        let line_end = source.line_end();
        match self.snapshot(to) {
            None => _ = self.project.workspace.create(to, &EMPTY_LAYOUT.replace('\n', line_end))?,
            Some(target) if target.root().is_none_or(|root| root.name() != "Layout") || self.is_screen(to) => {
                return Err(Fault::Refused("not-a-library", to.to_owned()));
            }
            Some(target) if definitions(&target, "Component", name).next().is_some() => {
                return Err(Fault::Refused("component-exists", name.to_owned()));
            }
            Some(_) => {}
        }
        self.changed(Changes::PROJECT);
        self.move_definition(component, from, to)
    }

    fn move_definition(&mut self, definition: NodeId, from: &str, to: &str) -> Result {
        let source = self.project.workspace.open(from)?;
        let needs = Needs::of(source.node(definition).ok_or(Fault::refused("broken"))?);
        let xml = source.cut_with_comment(definition)?;
        // Move components before styles. They take the shared styles with them, so none has to import this file.
        for ty in &needs.types {
            let Some(mut file) = self.defining_file(from, "Component", ty) else { continue };
            if self.must_leave(&file, from) {
                let own = self.new_component_path(ty);
                self.move_component(ty, &file, &own)?;
                file = own;
            }
            self.add_import(to, &file)?;
        }
        for style in &needs.styles {
            for file in self.imported_by(from).into_iter().rev().filter(|file| file != to) {
                let has_style = |document: &Document| definitions(document, "Style", style).next().map(Node::id);
                if self.snapshot(&file).as_ref().and_then(has_style).is_none() {
                    continue;
                }
                if !self.must_leave(&file, from) {
                    self.add_import(to, &file)?;
                    continue;
                }
                while let Some(node) = has_style(self.project.workspace.open(&file)?) {
                    self.move_definition(node, &file, to)?;
                }
            }
        }
        let xml = self.palette_for(&needs.palette_entries, from, to) + &xml;
        let moved = self.rewrite_for_file(&xml, from, to, &[])?;
        let xml = moved.root().map(Node::inner_source).unwrap_or_default();
        let target = self.project.workspace.open(to)?;
        let root = target.root().ok_or(Fault::refused("broken"))?.id();
        target.insert(root, usize::MAX, xml)?;
        self.add_import(from, to)
    }

    /// Whether a definition in `file` has to move too: importing it would show a screen, or lead back to `from`.
    fn must_leave(&self, file: &str, from: &str) -> bool {
        file == from || self.is_screen(file)
    }

    /// A `Palette` with copies of those entries that `from` has from its own files and `to` would lack, or nothing.
    fn palette_for(&self, entries: &BTreeSet<String>, from: &str, to: &str) -> String {
        let palettes = |path: &str| {
            let documents: Vec<_> = self.imported_by(path).iter().filter_map(|path| self.snapshot(path)).collect();
            let palettes = documents.iter().flat_map(|document| top_level(document, "Palette"));
            let entries = palettes.filter(|palette| palette.get("name").is_none()).flat_map(Node::attributes);
            entries.map(|(name, value)| (name.replace('-', "_"), value.to_owned())).collect::<Vec<_>>()
        };
        let theirs = palettes(from);
        let ours = palettes(to);
        let mut copies: Vec<_> =
            entries.iter().filter_map(|entry| theirs.iter().find(|(name, _)| name == entry)).collect();
        copies.retain(|(name, _)| ours.iter().all(|(known, _)| known != name));
        if !copies.is_empty() {
            // Don't copy an override of a theme colour, which would recolour every layout that uses the component.
            let mut themed = self.options.new_ui();
            _ = themed.load_project(self.files());
            copies.retain(|(name, _)| themed.palette().field(name).is_nil());
        }
        let attributes: String = copies.iter().map(|(name, value)| format!(" {name}=\"{}\"", escape(value))).collect();
        if copies.is_empty() { String::new() } else { format!("<Palette{attributes}/>\n") }
    }
}
