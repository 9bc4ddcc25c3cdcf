//! Go to definition, references and rename.

use std::collections::BTreeMap;

use maodian_core::Target;
use serde_json::{Value as Json, json};

use super::Request;
use super::file::range_of;
use super::index::Index;
use super::mentions::{Mention, Sort, is_hyphenated_char, is_word_char};
use super::vocabulary::element_info;

impl Request<'_> {
    fn uri(&self, path: &str) -> String {
        self.workspace.uri(&self.project.root.join(path))
    }

    fn location(&self, mention: &Mention) -> Json {
        let file = &self.project.files[mention.file];
        json!({ "uri": self.uri(file.path()), "range": range_of(&file.source, &mention.span) })
    }

    /// A message has one in each language.
    pub(super) fn definition(&self) -> Option<Json> {
        let index = Index::new(self.project);
        let mention = index.at(self.offset)?;
        if let Sort::File(path) = &mention.sort {
            let stored = self.project.paths.iter().find(|known| known.eq_ignore_ascii_case(path)).unwrap_or(path);
            return Some(json!([{ "uri": self.uri(stored), "range": range_of(&self.file.source, &(0..0)) }]));
        }
        Some(index.references(mention).into_iter().filter(|it| it.is_definition).map(|it| self.location(it)).collect())
    }

    pub(super) fn references(&self) -> Option<Json> {
        let (index, with_definitions) =
            (Index::new(self.project), self.parameters["context"]["includeDeclaration"] != false);
        let all = index.references(index.at(self.offset)?).into_iter();
        Some(all.filter(|it| with_definitions || !it.is_definition).map(|it| self.location(it)).collect())
    }

    fn renamable<'i>(&self, index: &'i Index) -> Result<&'i Mention, String> {
        match index.at(self.offset) {
            Some(Mention { sort: Sort::File(_), .. }) => Err("a file is renamed on disk".into()),
            Some(mention) if mention.sort == Sort::PaletteEntry && self.is_built_in_entry(index.name(mention)) => {
                Err("the built-in theme uses this name".into())
            }
            mention => mention.ok_or_else(|| "this is no name that the project defines".into()),
        }
    }

    fn is_built_in_entry(&self, name: &str) -> bool {
        let mut plain = (self.workspace.new_ui)();
        plain.open_text("empty.xml", "<Layout/>").is_ok() && !plain.palette().field(&name.replace('-', "_")).is_nil()
    }

    pub(super) fn prepare_rename(&self) -> Result<Json, String> {
        Ok(range_of(&self.file.source, &self.renamable(&Index::new(self.project))?.span))
    }

    pub(super) fn rename(&self) -> Result<Json, String> {
        let (index, new) = (Index::new(self.project), self.parameters["newName"].as_str().unwrap_or_default());
        let mention = self.renamable(&index)?;
        let references = index.references(mention);
        if !is_sound(&mention.sort, new) {
            return Err(format!("`{new}` can't be such a name"));
        }
        if new != index.name(mention) && references.iter().any(|it| is_taken(&index, it, new)) {
            return Err(format!("`{new}` is taken"));
        }
        let mut changes = BTreeMap::<_, Vec<_>>::new();
        for reference in references {
            let file = &self.project.files[reference.file];
            let edit = json!({ "range": range_of(&file.source, &reference.span), "newText": new });
            changes.entry(self.uri(file.path())).or_default().push(edit);
        }
        Ok(json!({ "changes": changes }))
    }
}

fn is_sound(sort: &Sort, name: &str) -> bool {
    let is_word = name.starts_with(|c: char| is_word_char(c) && !c.is_numeric());
    match sort {
        Sort::Id(_) => {
            is_word && name.chars().all(is_word_char) && matches!(Target::parse(name), Some(Target::Widget(_)))
        }
        Sort::Parameter(_) | Sort::PaletteEntry => {
            is_word && name.chars().all(is_word_char) && !["id", "name"].contains(&name)
        }
        Sort::Message => {
            name.starts_with(char::is_alphabetic) && name.is_ascii() && name.chars().all(is_hyphenated_char)
        }
        Sort::Component => is_word && name.chars().all(is_hyphenated_char) && element_info(name).is_none(),
        _ => is_word && name.chars().all(is_hyphenated_char),
    }
}

/// Whether `name` already means something where `mention` is.
fn is_taken(index: &Index, mention: &Mention, name: &str) -> bool {
    match &mention.sort {
        Sort::Id(lead) => index.id(mention.file, mention.node, &format!("{lead}{name}")).is_some(),
        Sort::Component if index.project.widget_type(name).is_some() => true,
        sort => index.definitions(sort).any(|other| index.name(other) == name),
    }
}
