//! The state of one tab: its selection, its camera and what is being edited in it.

use maodian::Axis;
use maodian_document::NodeId;
use maodian_index::SymbolKind;
use rustc_hash::FxHashSet;

use super::camera::Camera;
use super::pages::view::PageView;
use super::revealing::OpenPage;

/// How the user is looking at one document. None of it is in the file.
#[derive(Debug, Default)]
pub struct TabState {
    pub(crate) path: String,
    pub(crate) selection: Vec<NodeId>,
    /// What the user picked after the selection: a file, a message, a name in the source.
    pub(crate) subject: Option<Subject>,
    /// A revision of the document, and the byte in it that the source is to show next in place of the selection.
    pub(crate) revealed: Option<(u64, usize)>,
    pub(crate) hidden: FxHashSet<NodeId>,
    pub(crate) locked: FxHashSet<NodeId>,
    pub(crate) collapsed: FxHashSet<NodeId>,
    /// The elements whose `When`s the hierarchy lists. The root stands for the styles and palettes.
    pub(crate) shows_rules: FxHashSet<NodeId>,
    pub(crate) open_pages: Vec<OpenPage>,
    pub(crate) camera: Camera,
    /// Each guide's axis, and its position along that axis.
    pub(crate) guides: Vec<(Axis, f32)>,
    /// The component that is being edited in place.
    pub(crate) edited_component: Option<EditedComponent>,
    /// The instances through which the user came into it, outermost first, each with its document's path.
    pub(crate) entered_from: Vec<(String, NodeId)>,
    /// The state or page that is being edited.
    pub(crate) condition: Option<Condition>,
    /// The timeline that was chosen last, and the moment of it that the canvas shows.
    pub(crate) timeline: Option<NodeId>,
    pub(crate) moment: Option<Moment>,
    /// The pages that were picked in the bar over the canvas.
    pub(crate) pages: PageView,
}

impl TabState {
    /// The document's path from the project's root; empty if none is open.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The selected elements, in the order that they were picked.
    pub fn selection(&self) -> &[NodeId] {
        &self.selection
    }
}

/// A component that is being edited in place.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct EditedComponent {
    pub(crate) component: NodeId,
    /// The path of the layout that is shown around the component, and its instance there. With `None`, the component is
    /// shown alone.
    pub(crate) host: Option<(String, NodeId)>,
}

/// What the user picked last, if that was not an element.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    /// Something by its name, as `maodian uses` takes it.
    Named(SymbolKind, String),
    /// Whatever is at this byte of the active document.
    Caret(usize),
}

/// The attribute and value of the `When` that is being edited, such as `state` and `hover`.
pub(crate) type Condition = (&'static str, String);

/// The moment of a timeline that the canvas shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Moment {
    pub(crate) timeline: NodeId,
    pub(crate) time: f64,
    /// Whether edits become keys at this time.
    pub(crate) is_recording: bool,
    pub(crate) is_playing: bool,
}
