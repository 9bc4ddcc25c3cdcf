//! The layouts that the manual shows.

use std::io;
use std::path::{Path, PathBuf};

/// An `xml` block that holds a whole layout.
pub(crate) struct Block {
    pub page: PathBuf,
    pub line: usize,
    pub xml: String,
    /// From a comment such as `<!-- 480x240 -->` on the line before it, and the image that follows it.
    pub picture: Option<([u32; 2], PathBuf)>,
}

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The showcase's folder. The layouts are drawn as if they lay in it, so they can use its art.
pub(crate) fn art() -> maodian_vfs::Folder {
    maodian_vfs::Folder::new(repository().join("crates/maodian-cli/showcase"))
}

fn pages(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in folder.read_dir()? {
        match entry?.path() {
            path if path.is_dir() => pages(&path, found)?,
            path if path.extension().is_some_and(|extension| extension == "md") => found.push(path),
            _ => {}
        }
    }
    Ok(())
}

fn picture(page: &Path, before: &str, after: &str) -> Option<([u32; 2], PathBuf)> {
    let (width, height) = before.trim().strip_prefix("<!--")?.strip_suffix("-->")?.trim().split_once('x')?;
    let image = after.trim().strip_prefix("![")?.rsplit_once("](")?.1.strip_suffix(')')?;
    Some(([width.parse().ok()?, height.parse().ok()?], page.parent()?.join(image)))
}

/// Those of the READMEs and docs/.
pub(crate) fn all() -> io::Result<Vec<Block>> {
    let mut found = Vec::from(["README.md", "README.zh-CN.md"].map(|name| repository().join(name)));
    found.retain(|page| page.exists());
    let mut blocks = Vec::new();
    pages(&repository().join("docs"), &mut found)?;
    found.sort();
    for page in found {
        let text = std::fs::read_to_string(&page)?;
        let lines: Vec<&str> = text.lines().collect();
        for start in (1..lines.len()).filter(|at| lines[*at].trim() == "```xml") {
            let mut rest = lines[start + 1..].iter().copied();
            let xml = rest.by_ref().take_while(|line| line.trim() != "```").collect::<Vec<_>>().join("\n");
            if ["<Layout", "<?xml"].iter().any(|opening| xml.trim_start().starts_with(opening)) {
                let after = rest.find(|line| !line.is_empty()).unwrap_or_default();
                let picture = picture(&page, lines[start - 1], after);
                blocks.push(Block { page: page.clone(), line: start + 1, xml: xml.trim().to_owned(), picture });
            }
        }
    }
    Ok(blocks)
}
