//! Converts a FairyGUI project.
//!
//! [`read`] gives the packages and a model of each component, and [`assets`] converts the other resources. For each
//! component, [`geometry`] turns relations into anchors and [`write`] makes the layout.

mod assets;
mod geometry;
mod read;
mod strings;
mod write;

use self::assets::Assets;
use self::read::{Library, Node, Project};
use self::strings::Strings;
use self::write::Writer;
use crate::{Imported, Options, Progress, Result, Source};

pub(crate) fn convert(source: &Source, options: &Options, progress: &mut dyn FnMut(Progress<'_>)) -> Result<Imported> {
    let mut imported = Imported::default();
    write::reserve_project_files(&mut imported);
    let project = Project::read(source, &mut imported.report)?;
    let total = project.items.len() + project.items.iter().filter(|item| item.is_component()).count();
    let mut done = 0;
    let mut step = |name: &str| {
        progress(Progress { done, total, name });
        done += 1;
    };

    let assets = Assets::convert(source, &project, &mut imported, &mut step);
    let mut roots: Vec<(usize, Node)> = Vec::new();
    for (number, item) in project.items.iter().enumerate().filter(|(_, item)| item.is_component()) {
        step(&item.path);
        match Node::read(source, &item.path) {
            Ok(root) if root.name == "component" => roots.push((number, root)),
            Ok(root) => imported.report.dropped(&root.place, format!("`{}` is not a component", item.name)),
            Err(error) => imported.report.dropped(&item.node.place, format!("the component `{}`: {error}", item.name)),
        }
    }
    let library = Library::read(&project, &assets, &roots, &mut imported);
    let strings = Strings::read(source, &mut imported.report);

    let mut writer = Writer::new(source, &project, &assets, &library, options, strings, imported);
    for &component in &library.order {
        step(&library.components[component].file);
        writer.write_component(component);
    }
    Ok(writer.finish())
}
