//! The things that have names.

use std::fmt;

/// The kinds of [`Symbol`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum SymbolKind {
    /// A file or a folder.
    File,
    /// A region of an atlas.
    Region,
    /// A widget's id.
    Id,
    /// A component.
    Component,
    /// A component's parameter.
    Parameter,
    /// A named style.
    Style,
    /// A named timeline.
    Timeline,
    /// A message, in all languages.
    Message,
    /// An entry of the palette.
    PaletteEntry,
}

/// Something that a project defines and can use. Paths are from the root, as stored.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Symbol {
    /// A file with its density and language variants, or a folder.
    File(String),
    /// A region, in all variants of its atlas.
    Region {
        /// The descriptor, as layouts name it.
        atlas: String,
        /// Its name, without an image's extension.
        name: String,
    },
    /// A widget's id.
    Id {
        /// The file that defines it.
        file: String,
        /// The number of the `Component` or template that it is in, if any.
        scope: Option<usize>,
        /// The id.
        name: String,
    },
    /// A component.
    Component {
        /// The file that defines it.
        file: String,
        /// Its name.
        name: String,
    },
    /// A component's parameter.
    Parameter {
        /// The file that defines the component.
        file: String,
        /// The component's name.
        component: String,
        /// Its name, in snake case.
        name: String,
    },
    /// Every style of this name, since open layouts share their styles.
    Style(String),
    /// A timeline.
    Timeline {
        /// The file that defines it.
        file: String,
        /// The number of the `Component` or template that it is in, if any.
        scope: Option<usize>,
        /// Its name.
        name: String,
    },
    /// A message, in all languages.
    Message(String),
    /// An entry of any palette, in snake case.
    PaletteEntry(String),
}

impl Symbol {
    /// Which kind it is.
    pub fn kind(&self) -> SymbolKind {
        match self {
            Self::File(_) => SymbolKind::File,
            Self::Region { .. } => SymbolKind::Region,
            Self::Id { .. } => SymbolKind::Id,
            Self::Component { .. } => SymbolKind::Component,
            Self::Parameter { .. } => SymbolKind::Parameter,
            Self::Style(_) => SymbolKind::Style,
            Self::Timeline { .. } => SymbolKind::Timeline,
            Self::Message(_) => SymbolKind::Message,
            Self::PaletteEntry(_) => SymbolKind::PaletteEntry,
        }
    }

    /// What a rename replaces: its own name, or a file's whole path.
    pub fn name(&self) -> &str {
        match self {
            Self::File(name) | Self::Style(name) | Self::Message(name) | Self::PaletteEntry(name) => name,
            Self::Region { name, .. }
            | Self::Id { name, .. }
            | Self::Component { name, .. }
            | Self::Parameter { name, .. }
            | Self::Timeline { name, .. } => name,
        }
    }

    /// What it is once it has been renamed.
    pub(crate) fn renamed(&self, new: &str) -> Self {
        let mut renamed = self.clone();
        match &mut renamed {
            Self::Parameter { name, .. } | Self::PaletteEntry(name) => *name = new.replace('-', "_"),
            Self::File(name)
            | Self::Style(name)
            | Self::Message(name)
            | Self::Region { name, .. }
            | Self::Id { name, .. }
            | Self::Component { name, .. }
            | Self::Timeline { name, .. } => *name = new.to_owned(),
        }
        renamed
    }
}

/// As [`Index::symbol`](crate::Index::symbol) takes it.
impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Region { atlas, name } => write!(f, "{atlas}#{name}"),
            Self::Id { file, name, .. } | Self::Component { file, name } | Self::Timeline { file, name, .. } => {
                write!(f, "{file}:{name}")
            }
            Self::Parameter { file, component, name } => write!(f, "{file}:{component}.{name}"),
            _ => f.write_str(self.name()),
        }
    }
}

/// As a noun, such as `palette entry`.
impl fmt::Display for SymbolKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::File => "file",
            Self::Region => "region",
            Self::Id => "id",
            Self::Component => "component",
            Self::Parameter => "parameter",
            Self::Style => "style",
            Self::Timeline => "timeline",
            Self::Message => "message",
            Self::PaletteEntry => "palette entry",
        })
    }
}
