//! Importing again. The project keeps a record of the last import, which tells the designer's edits from the artist's.

mod merge;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use maodian_document::{Document, Node, checksum};
use maodian_vfs::{Folder, PROJECT_FILE, Vfs, extension, fold_path};

use super::ENTRY;
use super::piece::{Piece, all_pieces};
use crate::spelling::Ids;
use crate::{Element, Error, Imported, REPORT_FILE, Result};

const RECORD_FILE: &str = ".maodian/photoshop/record.xml";
/// The layout as the last import made it.
const BASE_FILE: &str = ".maodian/photoshop/main.xml";
const MAX_LAYOUT_BYTES: u64 = 16 << 20;

/// The id that a layer's widget got.
pub(crate) struct LayerId {
    /// Photoshop's id of the layer.
    pub number: u32,
    pub name: String,
    pub id: String,
}

/// What an earlier import left in a folder. The default is for a folder without one.
#[derive(Default)]
pub(crate) struct Earlier {
    files: Vfs,
    /// The name of the Photoshop file.
    source: String,
    layers: Vec<LayerId>,
    /// Of each file as it was imported, by its folded path.
    checksums: BTreeMap<String, u64>,
    base: Option<Document>,
    /// The ids that the designer has added.
    pub designers_ids: Vec<String>,
    /// Where the designer has moved imported pictures, by the paths that an import gives them.
    pub moved: BTreeMap<String, String>,
}

fn read_document(files: &Vfs, path: &str) -> Result<Document> {
    let document = Document::new(path, &*files.read_at_most(path, MAX_LAYOUT_BYTES)?.bytes);
    if let Some(fault) = document.faults().iter().find(|fault| fault.is_error()) {
        let error = Error::new(format!("the earlier import can't be updated: {}", Error::from(fault)));
        return Err(error.with_help("mend that file, or import into another folder"));
    }
    Ok(document)
}

fn ids(document: &Document) -> HashSet<&str> {
    document.nodes().filter_map(|node| node.get("id")).collect()
}

impl Earlier {
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let files = Vfs::from(Folder::new(folder));
        if !files.exists(RECORD_FILE) || !files.exists(BASE_FILE) {
            return Ok(Self::default());
        }
        let (record, base) = (read_document(&files, RECORD_FILE)?, read_document(&files, BASE_FILE)?);
        let mut earlier = Self { files, ..Self::default() };
        for node in record.nodes() {
            let text = |name| node.get(name).unwrap_or_default().to_owned();
            match (node.name(), text("number").parse(), u64::from_str_radix(&text("checksum"), 16)) {
                ("Photoshop", ..) => earlier.source = text("source"),
                ("Layer", Ok(number), _) => earlier.layers.push(LayerId { number, name: text("name"), id: text("id") }),
                ("File", _, Ok(sum)) => _ = earlier.checksums.insert(fold_path(&text("path")), sum),
                ("Moved", ..) => _ = earlier.moved.insert(text("from"), text("to")),
                _ => {}
            }
        }
        if earlier.files.exists(ENTRY) {
            let current = read_document(&earlier.files, ENTRY)?;
            earlier.designers_ids = ids(&current).difference(&ids(&base)).map(|id| (*id).to_owned()).collect();
        }
        earlier.find_moved_pictures(&base)?;
        earlier.base = Some(base);
        Ok(earlier)
    }

    /// A picture that is gone has been moved if a file that no import made has its bytes.
    fn find_moved_pictures(&mut self, base: &Document) -> Result {
        let pictures =
            base.nodes().flat_map(Node::attributes).map(|(_, value)| value).filter(|it| extension(it) == "png");
        let gone = pictures.filter(|path| !self.files.exists(path));
        let mut gone: HashMap<_, _> =
            gone.filter_map(|path| Some((*self.checksums.get(&fold_path(path))?, path))).collect();
        if gone.is_empty() {
            return Ok(());
        }
        for path in self.designers_files()?.into_iter().filter(|path| extension(path) == "png") {
            let sum = checksum(&self.files.read(&path)?.bytes);
            if let Some(old) = gone.remove(&sum) {
                let first = self.moved.iter().find(|(_, to)| *to == old).map_or(old, |(from, _)| from).to_owned();
                self.checksums.insert(fold_path(&path), sum);
                self.moved.insert(first, path);
            }
        }
        Ok(())
    }

    /// The files that no import made. New art must not take their paths.
    pub(crate) fn designers_files(&self) -> Result<Vec<String>> {
        Ok(self.files.walk()?.into_iter().filter(|path| !self.checksums.contains_key(&fold_path(path))).collect())
    }

    /// The ids that layers keep, even if they were renamed or moved, by Photoshop's ids.
    pub(crate) fn ids_to_keep(&self, pieces: &[Piece]) -> HashMap<u32, String> {
        let names: HashMap<_, _> =
            all_pieces(pieces).filter_map(|it| Some((it.number?, it.tags.name.as_str()))).collect();
        // Some programs number the layers anew on each save. Then a name says more than a number.
        let known_names: HashSet<_> = self.layers.iter().map(|layer| layer.name.as_str()).collect();
        let is_same = |layer: &&LayerId| {
            names.get(&layer.number).is_some_and(|now| *now == layer.name || !known_names.contains(now))
        };
        self.layers.iter().filter(is_same).map(|layer| (layer.number, layer.id.clone())).collect()
    }

    /// Refuses a document that is no version of the one that was imported: it has another name and other layers.
    pub(crate) fn check_is_related(&self, source: &str, pieces: &[Piece]) -> Result {
        let Some(base) = &self.base else { return Ok(()) };
        let stem = |name: &str| fold_path(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        let known = ids(base);
        let names: Vec<_> = all_pieces(pieces).map(|piece| Ids::default().take(&piece.id_stem())).collect();
        let shared = names.iter().filter(|name| known.contains(name.as_str())).count();
        if stem(source) == stem(&self.source) || shared * 2 > names.len().min(known.len()) {
            return Ok(());
        }
        Err(Error::overwriting(format_args!("the folder holds an import of `{}`, which has other layers", self.source)))
    }

    /// Adds the layout and the record, and leaves out or merges whatever the designer has edited.
    pub(crate) fn finish(&self, imported: &mut Imported, source: &str, layout: &Element, layers: &[LayerId]) -> Result {
        let mut checksums = self.checksums.clone();
        for path in imported.paths().map(str::to_owned).collect::<Vec<_>>() {
            let new = checksum(imported.bytes(&path).unwrap_or_default());
            let Some(old) = checksums.insert(fold_path(&path), new) else { continue };
            let current =
                self.files.exists(&path).then(|| self.files.read(&path)).transpose()?.map(|it| checksum(&it.bytes));
            if current.is_none_or(|current| current == old || current == new) {
                imported.updated.insert(path);
                continue;
            }
            imported.files.remove(&path);
            if new != old {
                let what = if path == PROJECT_FILE { "the document's new size" } else { "the layer's new art" };
                imported
                    .report
                    .dropped(&path, format_args!("{what}, because this file was edited; delete it to get that"));
            }
        }

        let xml = layout.to_xml();
        if xml.len() as u64 > MAX_LAYOUT_BYTES {
            return Err(Error::new("its layout would pass the file size limit of 16 MiB"));
        }
        match &self.base {
            Some(base) if self.files.exists(ENTRY) => {
                let mut current = read_document(&self.files, ENTRY)?;
                let merged =
                    merge::merge(base, &Document::new(ENTRY, xml.as_str()), &mut current, &mut imported.report);
                merged.map_err(|error| Error::new(format!("`{ENTRY}` can't be updated: {error}")))?;
                imported.add(ENTRY, current.to_bytes());
            }
            _ => imported.add(ENTRY, xml.as_str()),
        }
        imported.add(BASE_FILE, xml);
        imported.add_layout(RECORD_FILE, &self.record(source, layers, &checksums));
        if self.base.is_some() {
            imported.updated.extend([ENTRY, BASE_FILE, RECORD_FILE, REPORT_FILE].map(String::from));
        }
        Ok(())
    }

    fn record(&self, source: &str, layers: &[LayerId], checksums: &BTreeMap<String, u64>) -> Element {
        let mut record = Element::new("Photoshop").with("source", source);
        for LayerId { number, name, id } in layers {
            record.push(Element::new("Layer").with("number", number).with("name", name).with("id", id));
        }
        for (path, sum) in checksums {
            record.push(Element::new("File").with("path", path).with("checksum", format_args!("{sum:016x}")));
        }
        for (from, to) in &self.moved {
            record.push(Element::new("Moved").with("from", from).with("to", to));
        }
        record
    }
}
