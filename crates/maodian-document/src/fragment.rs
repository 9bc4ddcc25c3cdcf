//! Copy, paste and duplicate.

use std::collections::BTreeSet;

use crate::document::malformed;
use crate::references::free_name;
use crate::{Document, Error, Node, NodeId, Result};

/// Copied elements.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fragment {
    /// Their text, as it goes on the clipboard.
    pub xml: String,
    /// The file that their paths are relative to, if that is known.
    pub origin: Option<String>,
}

impl Fragment {
    /// Elements from somewhere unknown, such as another program.
    pub fn new(xml: impl Into<String>) -> Self {
        Self { xml: xml.into(), origin: None }
    }
}

impl Document {
    /// Copies elements.
    ///
    /// # Errors
    /// When one is gone, or is the root.
    pub fn copy(&self, nodes: &[NodeId]) -> Result<Fragment> {
        Ok(Fragment { xml: self.unindented(&self.outermost(nodes)?), origin: Some(self.path.clone()) })
    }

    /// Inserts copied elements. Ids that are taken here get a number, the anchors among the copies follow, and paths
    /// go on naming the same files.
    ///
    /// # Errors
    /// When `parent` is gone, or the fragment is malformed or has no element.
    pub fn paste(&mut self, parent: NodeId, position: usize, fragment: &Fragment) -> Result<Vec<NodeId>> {
        let xml = self.adapted(fragment)?;
        self.insert(parent, position, &xml)
    }

    /// Puts copies of elements after the last of them that has the same parent, and gives the copies.
    ///
    /// # Errors
    /// When one is gone, or is the root.
    pub fn duplicate(&mut self, nodes: &[NodeId]) -> Result<Vec<NodeId>> {
        let mut families: Vec<(NodeId, Vec<NodeId>)> = Vec::new();
        for node in self.outermost(nodes)? {
            let parent = node.parent().ok_or(Error::Misplaced)?.id();
            match families.iter_mut().find(|(known, _)| *known == parent) {
                Some((_, members)) => members.push(node.id()),
                None => families.push((parent, vec![node.id()])),
            }
        }
        self.transact("", |document| {
            let mut copies = Vec::new();
            for (parent, members) in families {
                let position = members.last().and_then(|last| document.node(*last)).map_or(0, Node::position) + 1;
                copies.extend(document.paste(parent, position, &document.copy(&members)?)?);
            }
            Ok(copies)
        })
    }

    /// The fragment's text with the ids and paths that it needs in this file.
    fn adapted(&self, fragment: &Fragment) -> Result<String> {
        let mut scratch = Self::new("fragment.xml", format!("<Layout>{}</Layout>", fragment.xml));
        scratch.vocabulary = self.vocabulary.clone();
        match scratch.entries.len() {
            0 => return Err(malformed(scratch.faults)),
            1 => return Err(Error::Malformed("it has no element".into())),
            _ => scratch.begin(""),
        }
        let ids = |document: &Self| document.nodes().filter_map(|node| Some(node.get("id")?.to_owned())).collect();
        let (here, copied): (BTreeSet<String>, BTreeSet<String>) = (ids(self), ids(&scratch));
        let mut taken = &here | &copied;
        let mut changes = Vec::new();
        let mut users = scratch.references();
        for node in scratch.nodes() {
            let is_scoped = node.outwards().skip(1).any(|outer| self.vocabulary.scopes.contains(outer.name()));
            if let Some(id) = node.get("id").filter(|id| here.contains(*id) && !is_scoped) {
                let id = free_name(id, |name| taken.contains(name));
                taken.insert(id.clone());
                changes.push((node.id(), "id".to_owned(), id));
            }
            for (name, value) in node.attributes().filter(|(name, _)| self.vocabulary.paths.contains(*name)) {
                let moved = fragment.origin.as_ref().and_then(|origin| rebased(value, origin, &self.path));
                changes.extend(moved.map(|path| (node.id(), name.to_owned(), path)));
            }
        }
        users.reverse();
        for (node, name, value) in &changes {
            scratch.set(*node, name, value)?;
            for user in users.iter().filter(|user| name == "id" && user.target == Some(*node)) {
                scratch.respell(user, value)?;
            }
        }
        Ok(scratch.text[scratch.entries[0].inner.clone()].to_owned())
    }
}

/// How the file `to` writes the path that `from` writes as `value`, if that is a relative path and differs.
fn rebased(value: &str, from: &str, to: &str) -> Option<String> {
    let (file, region) = maodian_vfs::split_region(value);
    let extension = maodian_vfs::extension(file);
    let is_path = extension.starts_with(|c: char| c.is_ascii_alphabetic()) && !value.contains(['{', '(', ':']);
    let folder = |path| str::rsplit_once(path, '/').map_or("", |(folder, _)| folder);
    if !is_path || value.starts_with(['/', '@']) || folder(from) == folder(to) {
        return None;
    }
    let path = relative_path(to, &maodian_vfs::resolve(from, file).ok()?);
    Some(region.map_or(path.clone(), |region| format!("{path}#{region}")))
}

/// How the file `from` writes the path of the file `to`. Both are from the project's root.
pub fn relative_path(from: &str, to: &str) -> String {
    let (from, to): (Vec<_>, Vec<_>) = (from.split('/').collect(), to.split('/').collect());
    let folders = from[..from.len() - 1].iter().zip(&to[..to.len() - 1]);
    let shared = folders.take_while(|(a, b)| a == b).count();
    "../".repeat(from.len() - 1 - shared) + &to[shared..].join("/")
}
