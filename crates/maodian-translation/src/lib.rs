//! Exports a project's messages for translators, as XLSX, CSV or PO, and imports their work.
//!
//! A translator gets whole sentences. A message with plurals or another selector becomes a row for each of its forms,
//! with a key such as `coins[$count: few]`, and each language gets the plural forms that it needs.
//!
//! ```
//! use maodian_translation::{Catalog, Format};
//! use maodian_vfs::{Memory, Vfs};
//!
//! let files: Vfs = Memory::new().with("languages/en.ftl", "play = Play\n").into();
//! let catalog = Catalog::read(&files, "en")?;
//! let sheet = catalog.export(Format::Csv, &["de".into()])?;
//! assert!(sheet.ends_with(b"play,,Play,\r\n"));
//!
//! let import = catalog.import("texts.csv", b"key,de\nplay,Spielen\n", &[])?;
//! assert_eq!(import.files, [("languages/de.ftl".into(), "play = Spielen\n".into())]);
//! # Ok::<(), maodian_markup::Diagnostic>(())
//! ```

mod catalog;
mod delimited;
mod entry;
mod export;
mod fluent;
mod import;
mod plurals;
mod po;
mod sheet;
mod text;
mod xlsx;

use maodian_markup::Diagnostic;

pub use self::catalog::{Catalog, Variable};
pub use self::fluent::to_pattern;
pub use self::import::Import;

/// What this crate's calls return.
pub type Result<T> = std::result::Result<T, Diagnostic>;

/// A kind of file that translators work in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// An Excel workbook, with a column for each language.
    Xlsx,
    /// The same table as comma-separated text.
    Csv,
    /// A gettext file, which holds one language.
    Po,
}

impl Format {
    /// The extensions of the files that can be imported. Excel's "Unicode text" is a `.txt` with tabs.
    pub const EXTENSIONS: &[&str] = &["xlsx", "csv", "po", "tsv", "txt"];

    /// The format that a file's name stands for.
    ///
    /// # Errors
    /// When it stands for none.
    pub fn of(name: &str) -> Result<Self> {
        match maodian_vfs::extension(name).as_str() {
            "xlsx" => Ok(Self::Xlsx),
            "csv" | "tsv" | "txt" => Ok(Self::Csv),
            "po" => Ok(Self::Po),
            _ => Err(Diagnostic::error(format!("`{name}` is not a file of translations"))
                .help("save it as `.xlsx`, `.csv` or `.po`")),
        }
    }
}
