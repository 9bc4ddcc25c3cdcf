//! Typing: text, input methods and the clipboard.

use std::ops::Range;

use maodian_value::{Rect, WidgetId};

use crate::{HostInput, Input, Ui};

/// What an input method does. Offsets are in bytes of UTF-8.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ime {
    /// The text being composed, and the caret or the clause within it. Empty text ends the composition.
    Preedit(String, Option<Range<usize>>),
    /// Finished text, which replaces the preedit if there is one.
    Commit(String),
    /// The field's whole new state, as phones and browsers give it.
    Replace(TextState),
    /// The composition ended with no event from the input method, as when the focus is lost. A field keeps a preedit
    /// that is [finished text](Self::is_finished_text), and drops any other.
    Finish,
}

/// A text field's whole state. Offsets are in bytes of UTF-8.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextState {
    /// The text, with what is being composed.
    pub text: String,
    /// The selection, or the caret if it is empty.
    pub selection: Range<usize>,
    /// What is being composed.
    pub composing: Option<Range<usize>>,
}

impl TextState {
    /// Makes a state from its fields.
    pub fn new(text: String, selection: Range<usize>, composing: Option<Range<usize>>) -> Self {
        Self { text, selection, composing }
    }

    /// Makes a state from offsets in UTF-16 units, as Java and JavaScript count. They may be in either order, or outside the text.
    ///
    /// ```
    /// let state = maodian_core::TextState::from_utf16("a😀你".into(), [9, 3], Some([1, 2]));
    /// assert_eq!((state.selection.clone(), state.composing.clone()), (5..8, Some(1..5)));
    /// assert_eq!(state.to_utf16(&state.selection), [3, 4]);
    /// ```
    pub fn from_utf16(text: String, selection: [usize; 2], composing: Option<[usize; 2]>) -> Self {
        let offset = |units: usize| {
            let mut passed = 0;
            let is_reached = |(_, character): &(usize, char)| {
                let before = passed;
                passed += character.len_utf16();
                before >= units
            };
            text.char_indices().find(is_reached).map_or(text.len(), |(at, _)| at)
        };
        let range = |[a, b]: [usize; 2]| offset(a.min(b))..offset(a.max(b));
        let selection = range(selection);
        let composing = composing.map(range).filter(|range| !range.is_empty());
        Self { text, selection, composing }
    }

    /// The ends of a range of the text, in UTF-16 units.
    pub fn to_utf16(&self, range: &Range<usize>) -> [usize; 2] {
        [range.start, range.end].map(|at| self.text[..self.text.floor_char_boundary(at)].encode_utf16().count())
    }
}

/// What a field is for, so that the host can pick a soft keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextPurpose {
    /// One line of any text.
    #[default]
    Line,
    /// Several lines.
    Multiline,
    /// A number.
    Number,
    /// A secret, which an input method must not compose or remember.
    Password,
}

/// The focused field's request for the input method and the soft keyboard.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TextRequest {
    /// The caret in device pixels: in the window for the host, from its own corner for the widget.
    pub caret: Rect,
    /// What the field is for.
    pub purpose: TextPurpose,
    /// What it holds.
    pub state: TextState,
}

/// The system's clipboard. Without one, copying and pasting work within the UI.
pub trait Clipboard {
    /// The text on it.
    fn read(&mut self) -> Option<String>;

    /// Puts text on it.
    fn write(&mut self, text: &str);
}

impl Clipboard for Option<String> {
    fn read(&mut self) -> Option<String> {
        self.clone()
    }

    fn write(&mut self, text: &str) {
        *self = Some(text.to_owned());
    }
}

impl Ui {
    /// Text that the keyboard typed. Returns whether the UI consumed it.
    pub fn type_text(&mut self, text: &str) -> bool {
        self.note_keyboard_used();
        self.tool_takes(HostInput::Text(text)) || self.send_to_focus(&Input::Text(text.into())) || self.holds_keys()
    }

    /// Text from the input method. Returns whether the UI consumed it.
    pub fn ime(&mut self, ime: Ime) -> bool {
        if self.tool_takes(HostInput::Ime(&ime)) {
            return true;
        }
        let Some(ime) = self.follow_preedit(ime) else { return true };
        self.send_to_focus(&Input::Ime(ime)) || self.holds_keys()
    }

    /// While this is `Some`, the host should turn the input method on, place its candidates at the caret, and show the
    /// soft keyboard. Ask after each update.
    pub fn text_request(&self) -> Option<TextRequest> {
        if let Some(request) = self.tools.iter().find_map(|tool| tool.text_request()) {
            return Some(request);
        }
        let (widget, request) =
            self.input.text_request.as_ref().filter(|(widget, _)| self.input.focus == Some(*widget))?;
        let caret = self.tree.drawn_transform(self.tree.index(*widget)?).bounds(request.caret);
        Some(TextRequest { caret, ..request.clone() })
    }

    /// For a text field: says what it wants of the input method while it has the focus.
    pub fn set_text_request(&mut self, widget: WidgetId, request: Option<TextRequest>) {
        if self.input.focus == Some(widget) {
            self.input.text_request = request.map(|request| (widget, request));
        }
    }

    /// Connects the system's clipboard.
    pub fn set_clipboard(&mut self, clipboard: impl Clipboard + 'static) {
        self.input.clipboard = Some(Box::new(clipboard));
    }

    /// The clipboard.
    pub fn clipboard(&mut self) -> &mut dyn Clipboard {
        &mut **self.input.clipboard.get_or_insert_with(|| Box::new(None::<String>))
    }
}
