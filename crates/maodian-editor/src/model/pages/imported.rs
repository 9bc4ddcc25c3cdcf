//! The pages of the controllers that `maodian import` has turned into parameters.

use maodian::files::Vfs;
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

const FILE: &str = ".maodian/import.json";

/// The values of each controller, by its component and its parameter.
#[derive(Default)]
pub(crate) struct ImportedPages(FxHashMap<(String, String), Vec<String>>);

impl ImportedPages {
    /// A project that was not imported, or whose record is damaged, has none.
    pub(crate) fn read(files: &Vfs) -> Self {
        let record = files.read(FILE).ok().and_then(|file| serde_json::from_slice::<Json>(&file.bytes).ok());
        let mut all = Self::default();
        for entry in record.as_ref().and_then(Json::as_object).into_iter().flat_map(|it| it.values()) {
            for controller in entry["controllers"].as_object().into_iter().flat_map(|it| it.values()) {
                let text = |value: &Json| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                let values = controller["values"].as_array().into_iter().flatten().map(text).collect();
                all.0.insert((text(&entry["component"]), text(&controller["parameter"])), values);
            }
        }
        all
    }

    pub(crate) fn get(&self, component: &str, parameter: &str) -> Option<&[String]> {
        self.0.get(&(component.to_owned(), parameter.to_owned())).map(Vec::as_slice)
    }
}
