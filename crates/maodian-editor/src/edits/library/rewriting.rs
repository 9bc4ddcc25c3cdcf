//! Rewrites elements for another file, so that their paths and ids go on meaning the same.
//!
//! The elements are shown to the index as a file that doesn't exist, and the index plans that file's move.

use maodian_document::Document;
use maodian_index::{Index, Symbol};

use crate::context::Context;
use crate::model::fault::Result;

const FILE_NAME: &str = "maodian-transplant.xml";

/// The made-up file's path in the folder of `neighbour`.
fn beside(neighbour: &str) -> String {
    neighbour.rsplit_once('/').map_or(FILE_NAME.to_owned(), |(folder, _)| format!("{folder}/{FILE_NAME}"))
}

/// The text of the made-up file at `path` after a rename.
fn renamed(index: &Index, path: &str, symbol: &Symbol, name: &str) -> Result<Option<String>> {
    let change = index.rename(symbol, name)?;
    Ok(change.edits.iter().find(|edit| edit.path() == path).map(|edit| edit.new_text()))
}

impl Context {
    /// A layout that holds `xml`, which is written in the file `from`, as the file `to` has to write it. Each of `ids`,
    /// an old id and a new one, is changed in turn.
    pub(super) fn rewrite_for_file(
        &mut self,
        xml: &str,
        from: &str,
        to: &str,
        ids: &[(String, String)],
    ) -> Result<Document> {
        let path = beside(from);
        let target = beside(to);
        let index = self.index();
        let mut text = format!("<Layout>\n{xml}\n</Layout>");
        let mut rewrite = || -> Result {
            for (old, new) in ids {
                index.set_unsaved(&path, Some(&text));
                let document = Document::new(&path, text.clone());
                let holders = document.nodes().filter(|node| node.get("id") == Some(old));
                let written =
                    holders.min_by_key(|node| node.outwards().count()).and_then(|node| node.value_range("id"));
                if let Some((symbol, _)) = written.and_then(|range| index.symbol_at(&path, range.start)) {
                    text = renamed(index, &path, &symbol, new)?.unwrap_or(text.clone());
                }
            }
            if path != target {
                index.set_unsaved(&path, Some(&text));
                text = renamed(index, &path, &Symbol::File(path.clone()), &target)?.unwrap_or(text.clone());
            }
            Ok(())
        };
        let result = rewrite();
        index.set_unsaved(&path, None);
        result.map(|()| Document::new(to, text))
    }
}
