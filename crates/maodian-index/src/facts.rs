//! What one file says, before any other is looked at.

use std::ops::Range;

use maodian_value::Text;

use crate::SymbolKind;
use crate::excerpt::Excerpt;

/// What a file of a project is, going by its name and its content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// `maodian.toml`.
    Settings,
    /// A layout or a theme, in XML, JSON or Lua.
    Layout,
    /// Lua that is no layout and no test.
    Script,
    /// Lua under `tests/`.
    Test,
    /// The editor's own notes: its sample data and its slices.
    SampleData,
    /// An `.ftl` file under `languages/`.
    Messages,
    /// An atlas's descriptor.
    Atlas,
    /// A bitmap font's descriptor.
    BitmapFont,
    /// A TrueType or OpenType font.
    Font,
    /// A picture.
    Image,
    /// Nothing that Maodian reads.
    #[default]
    Other,
}

impl FileKind {
    /// Whether files such as `a@2x.png` and `languages/zh/a.png` stand in for one of this kind.
    pub(crate) fn has_variants(self) -> bool {
        matches!(self, Self::Image | Self::Atlas)
    }
}

#[derive(Default)]
pub(crate) struct Facts {
    pub kind: FileKind,
    /// Each comes before its descendants, and they follow it without a gap.
    pub elements: Vec<Element>,
    pub definitions: Vec<Definition>,
    pub mentions: Vec<Mention>,
    pub strings: Vec<Literal>,
    /// Whatever the first of a pair holds, the second may hold too.
    pub flows: Vec<(Holder, Holder)>,
    pub includes: Vec<Include>,
    /// The images of a descriptor that doesn't spell them as text that can be edited.
    pub fixed_pages: Vec<FixedPage>,
    /// The parts that have a syntax error, in which uses may have been missed.
    pub unparsed: Vec<Range<usize>>,
}

pub(crate) struct Element {
    pub name: Text,
    pub parent: Option<usize>,
    /// In snake case.
    pub attributes: Vec<Text>,
    /// The `Component`, or the root of the template, that its id belongs to. `None` is the layout.
    pub scope: Option<usize>,
    /// The `Component` that it is in.
    pub component: Option<usize>,
}

pub(crate) struct Definition {
    pub kind: SymbolKind,
    /// Parameters and a palette's entries are in snake case. An id that is computed has holes.
    pub name: Text,
    /// Empty if the name is not written in one piece, and so can't be changed.
    pub span: Range<usize>,
    pub node: Option<usize>,
    pub form: Form,
    /// Changes when the definition does in a way that may make its users faulty.
    pub fingerprint: u64,
}

/// How a name is written, which limits what it can be changed to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// In a string or in XML.
    Free,
    /// The name in an end tag, which is no use of its own.
    EndTag,
    /// A name in an expression.
    Expression,
    /// A name in Lua.
    Lua,
}

/// A name that is not in a string.
pub(crate) struct Mention {
    pub about: About,
    pub name: Text,
    pub span: Range<usize>,
    pub node: Option<usize>,
    pub form: Form,
}

#[derive(Clone, PartialEq)]
pub(crate) enum About {
    /// An element's name, which may be a component's.
    Element,
    /// An attribute's name, which may be that of a parameter of the element's component.
    Attribute,
    /// A parameter of this `Component`, in its own code.
    Parameter(usize),
    /// Any other name in a component's code, which a parameter of that name would be confused with.
    Variable,
    /// A property or a parameter of a widget.
    Member(Receiver),
    PaletteEntry,
    /// A `$variable` of this message, which may be a parameter where the message is shown.
    MessageVariable(Text),
}

/// A string. What it means depends on where it ends up.
pub(crate) struct Literal {
    pub text: Excerpt,
    pub holder: Holder,
    pub node: Option<usize>,
    /// Whether the script is ready for it to name nothing, as in `ui.find("x") == nil`.
    pub is_probe: bool,
}

/// A file whose code or widgets become part of the layout that this file is in.
#[derive(PartialEq)]
pub(crate) struct Include {
    /// From the root, and folded.
    pub path: String,
    pub is_import: bool,
}

pub(crate) enum FixedPage {
    /// As a binary descriptor spells it.
    Named(String),
    /// The PNG that is named like the descriptor.
    Namesake,
}

/// Something that a string can be put in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Holder {
    /// A place where it names nothing and is not shown, such as `print`.
    Ignored,
    /// A place that can't be followed further.
    Unknown,
    /// A place that takes it in a known role.
    Sink(Sink),
    /// The name of what an element, or else a script, defines.
    Defines(SymbolKind, Option<usize>),
    /// An attribute of an element, as the layout writes it: a path in it starts at the layout.
    Written(usize, Text),
    /// A property or a parameter of an element, however it is set.
    Attribute(usize, Text),
    /// A property or a parameter that a script sets.
    Member(Receiver, Text),
    /// A local variable, or a value without a name.
    Local(usize),
    Global(Text),
    /// The field of this name in any table, and so in `ui.data`.
    Field(Text),
    /// The listeners of the message with this name.
    Listener(Text),
    /// What the module with this path returns. The path is folded, and has no `.lua` or `/init.lua`.
    Module(Text),
    /// Any entry of a table.
    Entry(Box<Holder>),
    /// An argument of a function, from 0.
    Argument(Box<Holder>, usize),
    /// What a function returns.
    Returned(Box<Holder>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sink {
    pub role: Role,
    pub node: Option<usize>,
    /// Where it is written, if it is to be reported when no string is known to reach it.
    pub at: Option<usize>,
}

/// What a string is taken as.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// An image, a font or a theme.
    Asset,
    /// The first of a `Clip`'s numbered images.
    Frames,
    /// A file, exactly, from the file that names it.
    NearFile,
    /// A file, exactly, from the root.
    RootFile,
    /// The beginning of an asset's path, which goes on like this: the `icon` of `{icon}.png`.
    AssetStart(Text),
    /// An atlas's image, for which the PNG that is named like the atlas stands in.
    Page,
    /// What `require` takes.
    Module,
    Markup,
    Styles,
    Message,
    /// A widget type or a component.
    Type,
    /// A path to a widget.
    Id(Start),
    /// Anchors or sizes that may start with a path to a widget, as `hint.right+8` does.
    Edges,
    Timeline(Start),
    /// Something that is shown as it is.
    Text,
    /// A part of a longer string.
    Part,
    /// A table's key, or anything else that names nothing.
    Other,
}

/// Where the search for an id or a timeline starts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Start {
    /// At an element: in its row or component, then in its layout.
    Element,
    /// Likewise, but the code may also be called from any row or component.
    Script,
    /// At a widget, as in `w:find`.
    Widget(Receiver),
}

/// What is known of the value before a `.` or `:`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Receiver {
    #[default]
    Unknown,
    /// A table of `ui.data`.
    Data,
    AnyWidget,
    /// The widget of an element; for a `Component`, any of its instances.
    Element(usize),
    /// What `ui.find` gives for this path, in the code of this element.
    Found(Text, Option<usize>),
    /// What `:find` gives for this path.
    Below(Box<Receiver>, Text),
    /// One of a widget's descendants.
    Inside(Box<Receiver>),
    /// What `ui.create` gives for this type.
    Created(Text),
    /// What `ui.open` gives for this path.
    Opened(Text),
}

impl Literal {
    /// Whether it is given straight to something that takes a name or a path.
    pub(crate) fn is_name(&self) -> bool {
        matches!(&self.holder, Holder::Sink(sink) if sink.role.kind().is_some() || sink.role.takes_path())
    }
}

impl Receiver {
    pub(crate) fn is_widget(&self) -> bool {
        !matches!(self, Self::Unknown | Self::Data)
    }
}

impl Role {
    /// The kind of name that it takes, unless it takes a path or no name.
    pub(crate) fn kind(&self) -> Option<SymbolKind> {
        match self {
            Self::Styles => Some(SymbolKind::Style),
            Self::Message => Some(SymbolKind::Message),
            Self::Type => Some(SymbolKind::Component),
            Self::Id(_) | Self::Edges => Some(SymbolKind::Id),
            Self::Timeline(_) => Some(SymbolKind::Timeline),
            _ => None,
        }
    }

    pub(crate) fn takes_path(&self) -> bool {
        matches!(
            self,
            Self::Asset
                | Self::AssetStart(_)
                | Self::Frames
                | Self::NearFile
                | Self::RootFile
                | Self::Page
                | Self::Module
        )
    }
}

impl Holder {
    /// A table of tables of tables is followed no further, which keeps every search finite.
    const DEEPEST: usize = 3;

    pub(crate) fn sink(role: Role, node: Option<usize>) -> Self {
        Self::Sink(Sink { role, node, at: None })
    }

    pub(crate) fn module(file: &str) -> Self {
        let file = crate::paths::fold(file);
        Self::Module(file.trim_end_matches(".lua").trim_end_matches("/init").into())
    }

    pub(crate) fn entry(&self) -> Self {
        self.wrapped(Self::Entry)
    }

    pub(crate) fn argument(&self, position: usize) -> Self {
        self.wrapped(|function| Self::Argument(function, position))
    }

    pub(crate) fn returned(&self) -> Self {
        self.wrapped(Self::Returned)
    }

    fn wrapped(&self, wrap: impl FnOnce(Box<Self>) -> Self) -> Self {
        match self {
            Self::Ignored => Self::Ignored,
            Self::Unknown | Self::Sink(_) | Self::Defines(..) => Self::Unknown,
            _ if self.outwards().count() > Self::DEEPEST => Self::Unknown,
            _ => wrap(Box::new(self.as_read())),
        }
    }

    /// What reading it gives.
    pub(crate) fn as_read(&self) -> Self {
        match self {
            Self::Written(node, name) => Self::Attribute(*node, name.clone()),
            Self::Member(_, name) => Self::Field(name.clone()),
            other => other.clone(),
        }
    }

    /// Itself, then the table or function that it is a part of, and so on.
    fn outwards(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |holder| match holder {
            Self::Entry(whole) | Self::Argument(whole, _) | Self::Returned(whole) => Some(whole),
            _ => None,
        })
    }

    /// The variable, field or attribute that it is, or is a part of.
    pub(crate) fn origin(&self) -> &Self {
        self.outwards().last().unwrap_or(self)
    }

    /// Whether other files can read it.
    pub(crate) fn is_shared(&self) -> bool {
        matches!(self.origin(), Self::Global(_) | Self::Field(_) | Self::Listener(_) | Self::Module(_))
    }
}

impl Facts {
    /// The components and templates that an element is in, from the innermost. Each has ids of its own.
    pub(crate) fn scopes(&self, node: Option<usize>) -> impl Iterator<Item = usize> {
        let first = node.and_then(|node| self.elements.get(node)?.scope);
        std::iter::successors(first, |scope| self.elements[self.elements[*scope].parent?].scope)
    }

    pub(crate) fn descendants(&self, node: usize) -> Range<usize> {
        let later = self.elements[node + 1..].iter();
        node + 1..node + 1 + later.take_while(|element| element.parent.is_some_and(|parent| parent >= node)).count()
    }

    /// The one widget that a component holds, which is each instance's own.
    pub(crate) fn root_of(&self, component: usize) -> Option<usize> {
        let mut children = self.descendants(component).filter(|node| self.elements[*node].parent == Some(component));
        children.next().filter(|_| children.next().is_none())
    }

    pub(crate) fn has_parameter(&self, component: usize, name: &str) -> bool {
        name != "name" && self.elements[component].attributes.iter().any(|attribute| attribute == name)
    }
}

pub(crate) fn snake_case(name: &str) -> Text {
    if name.contains('-') { name.replace('-', "_").into() } else { name.into() }
}
