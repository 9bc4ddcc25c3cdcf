//! The files around the components: settings, the entry, shared styles, sample data and the index of names.

use std::collections::BTreeSet;
use std::fmt::Write as _;

use serde_json::{Map, Value as Json, json};

use super::Writer;
use super::values::quoted;
use crate::fairygui::read::{Component, Controller};
use crate::{Imported, REPORT_FILE};

pub(super) const STYLES_FILE: &str = "styles.xml";
const ENTRY_FILE: &str = "main.xml";
const SCREENS_FILE: &str = "screens.lua";
const THEME_FILE: &str = "theme.xml";
const SETTINGS_FILE: &str = "maodian.toml";

/// Keeps the packages' files from taking these paths.
pub(in crate::fairygui) fn reserve_project_files(imported: &mut Imported) {
    imported.add(STYLES_FILE, include_str!("styles.xml"));
    imported.add(THEME_FILE, include_str!("theme.xml"));
    imported.add(ENTRY_FILE, include_str!("gallery.xml"));
    for path in [SCREENS_FILE, SETTINGS_FILE, REPORT_FILE] {
        imported.add(path, "");
    }
}

impl Writer<'_> {
    pub(in crate::fairygui) fn finish(mut self) -> Imported {
        let language = self.strings.write(&mut self.imported);
        let settings = self.settings(language);
        self.imported.add(SETTINGS_FILE, settings);
        self.imported.add(SCREENS_FILE, self.screens());
        let mut index = Map::new();
        for component in &self.library.components {
            index.entry(&component.item.url).or_insert_with(|| index_entry(component));
        }
        self.imported.add(".maodian/import.json", format!("{:#}\n", Json::from(index)));
        if !self.samples.is_empty() {
            self.imported.add(".editor/sample.json", format!("{:#}\n", json!({ "sample": self.samples })));
        }
        self.imported
    }

    fn settings(&mut self, language: Option<String>) -> String {
        const COMMON: &str = "settings/Common.json";
        let mut toml = format!("format = 1\nentry = \"{ENTRY_FILE}\"\n");
        let adaptation = &self.project.adaptation;
        let side = |name: &str| adaptation[name].as_u64().filter(|side| (1..=16_384).contains(side));
        if let Some((width, height)) = side("designResolutionX").zip(side("designResolutionY")) {
            _ = write!(toml, "\n[screen]\ndesign = [{width}, {height}]\n");
            let fit = match adaptation["screenMathMode"].as_str() {
                Some("MatchWidth") => "width",
                Some("MatchHeight") => "height",
                _ => "contain",
            };
            if adaptation["scaleMode"].as_str().is_none_or(|mode| mode == "ScaleWithScreenSize") {
                _ = writeln!(toml, "fit = \"{fit}\"");
            }
        }

        let common = &self.project.common;
        let name = common["font"].as_str().filter(|name| !name.is_empty());
        let font = name.and_then(|url| self.assets.font(self.project.find(url)?)).filter(|font| !font.is_bitmap);
        if let Some(name) = name.filter(|_| font.is_none()) {
            let what = format!("the default font `{name}` is no file of the project; list one in `{SETTINGS_FILE}`");
            self.imported.report.approximated(COMMON, what);
        }
        if common["tipsRes"].as_str().is_some_and(|url| !url.is_empty()) {
            self.imported
                .report
                .approximated(COMMON, "tooltips have the standard look; a style for `Tooltip` changes it");
        }
        let fonts = font.map(|font| format!("fonts = [{}]\n", json!(font.path)));
        let lines: String = fonts.into_iter().chain(language.map(|tag| format!("language = \"{tag}\"\n"))).collect();
        if !lines.is_empty() {
            _ = write!(toml, "\n[text]\n{lines}");
        }
        _ = write!(toml, "\n[look]\ntheme = \"{THEME_FILE}\"\n");
        let sounds: BTreeSet<_> =
            self.assets.sounds().filter_map(|path| Some(format!("*.{}", path.rsplit_once('.')?.1))).collect();
        if !sounds.is_empty() {
            _ = write!(toml, "\n[pack]\ninclude = {}\n", json!(sounds));
        }
        toml
    }

    /// The script that lists the exported components for the entry, or all if none is exported.
    fn screens(&self) -> String {
        let components = &self.library.components;
        let is_exported = |component: &Component| component.item.node.is_on("exported");
        let lists_all = !components.iter().any(is_exported);
        let mut listed: Vec<_> = components.iter().filter(|component| lists_all || is_exported(component)).collect();
        listed.sort_by_key(|component| &component.file);
        let mut script = String::from("ui.data.screens = {\n");
        for Component { item, name, file, .. } in listed {
            let text = format!("{}/{}", self.project.packages[item.package].name, item.name);
            _ = writeln!(
                script,
                "  {{ text = {}, file = {}, component = {} }},",
                quoted(&text),
                quoted(file),
                quoted(name)
            );
        }
        script + "}\n"
    }
}

/// What became of a component's names.
fn index_entry(component: &Component) -> Json {
    let mut ids = Map::new();
    for object in &component.objects {
        ids.entry(object.source_id).or_insert_with(|| object.id.as_str().into());
    }
    let describe = |controller: &Controller| {
        let parameter = controller.parameter.as_deref();
        let value =
            |text: &str| text.parse::<u32>().ok().filter(|_| parameter.is_some()).map_or(text.into(), Json::from);
        let values: Vec<Json> = controller.pages.iter().map(|page| value(&page.value)).collect();
        json!({ "parameter": parameter.unwrap_or("page"), "values": values })
    };
    let mut controllers = Map::new();
    for controller in component.controllers.iter().filter(|controller| controller.node.is_some()) {
        controllers.entry(&controller.name).or_insert_with(|| describe(controller));
    }
    json!({ "file": component.file, "component": component.name, "ids": ids, "controllers": controllers })
}
