//! Makes the layouts, and the files of the project around them.

mod actions;
mod curves;
mod display;
mod fields;
mod gears;
mod graphs;
mod groups;
mod instances;
mod lists;
mod looks;
mod markup;
mod objects;
mod pictures;
mod project_files;
mod root;
mod scrolling;
mod skins;
mod text;
mod timelines;
mod tracks;
mod values;

use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;

use serde_json::{Map, Value as Json};

pub(super) use self::project_files::reserve_project_files;
pub(super) use self::values::{Piece, path_from, pieces};
use super::assets::Assets;
use super::geometry::Geometry;
use super::read::{Component, Library, Node, Project};
use super::strings::Strings;
use crate::{Element, Imported, Options, Source};

pub(super) struct Writer<'p> {
    source: &'p Source,
    project: &'p Project,
    assets: &'p Assets,
    library: &'p Library<'p>,
    options: &'p Options,
    strings: Strings,
    imported: Imported,
    /// The parameters of each component that has been written, with their defaults.
    parameters: HashMap<usize, Vec<(String, String)>>,
    /// What only the editor shows, by component and id.
    samples: Map<String, Json>,
    /// The paths of the nine-patches that were made, by their items.
    nine_patches: HashMap<usize, String>,
}

/// Writes one component.
struct Builder<'w, 'p> {
    writer: &'w mut Writer<'p>,
    library: &'p Library<'p>,
    number: usize,
    component: &'p Component<'p>,
    geometry: Geometry<'p>,
    /// With their defaults.
    parameters: Vec<(String, String)>,
    imports: BTreeSet<&'p str>,
    /// Whether anything depends on the `page` of a button's root.
    uses_pages: bool,
}

impl<'p> Writer<'p> {
    pub(super) fn new(
        source: &'p Source,
        project: &'p Project,
        assets: &'p Assets,
        library: &'p Library<'p>,
        options: &'p Options,
        strings: Strings,
        imported: Imported,
    ) -> Self {
        let (parameters, samples, nine_patches) = Default::default();
        Self { source, project, assets, library, options, strings, imported, parameters, samples, nine_patches }
    }

    /// The components that this one uses must have been written.
    pub(super) fn write_component(&mut self, number: usize) {
        let library = self.library;
        let component = &library.components[number];
        let geometry = Geometry::of(library, component, &mut self.imported.report);
        let mut builder = Builder {
            writer: self,
            library,
            number,
            component,
            geometry,
            parameters: Vec::new(),
            imports: BTreeSet::new(),
            uses_pages: false,
        };
        let mut root = builder.root();
        let mut skins = builder.scroll_bar_styles();
        let Builder { parameters, imports, .. } = builder;
        for element in skins.iter_mut().chain([&mut root]) {
            values::merge_sizes(element);
        }

        let mut layout = Element::layout();
        for path in imports {
            layout.push(Element::new("Import").with("src", path_from(&component.file, path)));
        }
        let mut definition = Element::new("Component").with("name", &component.name);
        definition.attributes.extend(parameters.iter().cloned());
        layout.push(definition.with_child(root));
        layout.children.extend(skins);
        self.imported.add_layout(&component.file, &layout);
        self.parameters.insert(number, parameters);
        component.node.report_unread(&mut self.imported.report);
    }
}

impl<'p> Builder<'_, 'p> {
    fn dropped(&mut self, node: &Node, what: impl Display) {
        self.writer.imported.report.dropped(&node.place, what);
    }

    fn approximated(&mut self, node: &Node, what: impl Display) {
        self.writer.imported.report.approximated(&node.place, what);
    }

    /// An element of a built-in type, in one of the project's shared styles.
    fn styled(&mut self, name: &str, style: &str) -> Element {
        self.imports.insert(project_files::STYLES_FILE);
        Element::new(name).with("style", style)
    }

    /// An instance of a component, whose file is then imported.
    fn instance_of(&mut self, used: usize) -> Element {
        let used = &self.library.components[used];
        self.imports.insert(&used.file);
        Element::new(&used.name)
    }

    /// The component that a URL in `node` names. If it can't be used, that is reported.
    fn usable(&mut self, node: &Node, url: &str) -> Option<usize> {
        self.library.usable(self.number, url).map_err(|why| self.dropped(node, why)).ok()
    }

    /// Declares a parameter, unless it has been declared.
    fn declare(&mut self, name: &str, default: impl Display) {
        if !self.parameters.iter().any(|(known, _)| known == name) {
            self.parameters.push((name.into(), default.to_string()));
        }
    }

    /// Keeps content that FairyGUI clears on publishing as the editor's sample data, and returns its binding.
    fn sample(&mut self, id: &str, content: Json) -> String {
        let name = &self.component.name;
        self.writer.samples.entry(name).or_insert(Json::Null)[id] = content;
        format!("{{sample{}{}}}", values::field(name), values::field(id))
    }

    /// The name that the game is given for the sound at a URL, which is its file's path.
    fn sound(&mut self, node: &Node, url: &str) -> Option<&'p str> {
        let assets = self.writer.assets;
        let found = self.writer.project.find(url).and_then(|item| assets.sound(item));
        if found.is_none() {
            self.dropped(node, format!("the sound `{url}` is missing"));
        }
        found
    }
}
