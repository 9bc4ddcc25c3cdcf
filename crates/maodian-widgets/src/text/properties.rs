//! The properties of the text widgets.

use std::rc::Rc;

use maodian_core::{Color, Kind, Shadow, Stroke, Text, Value};

use super::keys::Shortcuts;
use super::model::Accept;
use crate::caption::TextAlign;

maodian_core::properties! {
    /// What `Edit`, `RichText` and `RichEdit` share.
    pub(super) SURFACE;

    /// The horizontal alignment of the lines.
    TEXT_ALIGN: TextAlign = "text-align", TextAlign::KIND, "start", [NOTIFY];
    /// Whether the text is bold.
    BOLD: bool = "bold", Kind::Bool, "false", [TEXT];
    /// The distance between lines, as a multiple of the font's size. By default, the font's own.
    LINE_HEIGHT: Option<f32> = "line-height", Kind::Distance, "", [TEXT];
    /// Extra room between one line and the next, which may be negative.
    LINE_SPACING: f32 = "line-spacing", Kind::Number, "0", [TEXT];
    /// The space between paragraphs.
    PARAGRAPH_GAP: f32 = "paragraph-gap", Kind::Distance, "0", [TEXT];
    /// A line around the glyphs: `1 black`.
    OUTLINE: Option<Stroke> = "outline", Kind::Stroke, "none", [NOTIFY];
    /// Shadows behind the glyphs: `1 1 black, 0 0 6 gold`.
    TEXT_SHADOW: Option<Rc<[Shadow]>> = "text-shadow", Kind::Shadow, "none", [NOTIFY];
    /// A gradient or an image for the letters that have no colour of their own. It is laid over each paragraph.
    TEXT_FILL: Option<Value> = "text-fill", Kind::Fill, "none", [NOTIFY];
    /// The text that is selected.
    SELECTED_TEXT: Text = "selected-text", Kind::Text, "", [] [READ_ONLY];
    /// Whose keyboard shortcuts it follows: `pc`, `mac`, or with `auto` those of the player's platform.
    SHORTCUTS: Shortcuts = "shortcuts", Shortcuts::KIND, "auto", [];
    /// Comma-separated captions for the menu's cut, copy, paste and select-all items. An empty caption leaves its item
    /// out. `auto` uses Chinese, Japanese or Korean if that is the UI's language, and otherwise English.
    MENU: Text = "menu", Kind::Text, "auto", [];
}

maodian_core::properties! {
    /// What `Edit` and `RichEdit` share.
    pub(super) FIELD;

    /// The text that is shown while the field is empty.
    PLACEHOLDER: Text = "placeholder", Kind::Text, "", [NOTIFY] [SHOWN];
    /// Whether Enter starts a new line. If so, the text wraps and Control with Enter submits.
    MULTILINE: bool = "multiline", Kind::Bool, "false", [NOTIFY MEASURE];
    /// How many lines an `auto` height has room for at least, when it is `multiline`.
    MIN_LINES: i64 = "min-lines", Kind::Integer, "3", [MEASURE];
    /// Whether the player can only select and copy. If so, it is in the state `read-only`.
    READ_ONLY: bool = "read-only", Kind::Bool, "false", [NOTIFY];
    /// How many graphemes the player can put in; 0 for any number.
    MAX_LENGTH: i64 = "max-length", Kind::Integer, "0", [NOTIFY];
    /// How many bytes of UTF-8 the player can put in; 0 for any number.
    MAX_BYTES: i64 = "max-bytes", Kind::Integer, "0", [NOTIFY];
    /// The kind of text that the player can put in. The numeric kinds ask for a numeric soft keyboard.
    ACCEPT: Accept = "accept", Accept::KIND, "any", [NOTIFY];
    /// The only characters that the player can put in, with ranges: `a-z0-9_`.
    ALLOW: Text = "allow", Kind::Text, "", [NOTIFY];
    /// Characters that the player can't put in, with ranges.
    DENY: Text = "deny", Kind::Text, "", [NOTIFY];
    /// What Tab types. If it is empty, Tab moves the focus.
    INDENT: Text = "indent", Kind::Text, "", [];
    /// Whether it undoes and redoes by itself. If not, those shortcuts go to `key` handlers.
    UNDO: bool = "undo", Kind::Bool, "true", [NOTIFY];
    /// How long the caret stays on, and off; 0 for a steady one.
    BLINK: f64 = "blink", Kind::Time, "530ms", [NOTIFY];
    /// How many code points lie before the caret.
    CARET: i64 = "caret", Kind::Integer, "", [NOTIFY] [COMPUTED];
    /// What the input method is composing.
    PREEDIT: Text = "preedit", Kind::Text, "", [] [READ_ONLY];
}

maodian_core::properties! {
    /// What only `Edit` has.
    pub(super) PLAIN;

    /// The field's text, without what the input method is still composing. It is never read as markup.
    TEXT: Text = "text", Kind::Text, "", [NOTIFY];
    /// Shows a dot for each grapheme, and keeps the text from the clipboard and the input method.
    PASSWORD: bool = "password", Kind::Bool, "false", [NOTIFY];
}

maodian_core::properties! {
    /// What `RichText` and `RichEdit` share.
    pub(super) RICH;

    /// The content, with tags. A line break starts a paragraph.
    MARKUP: Text = "markup", Kind::Markup, "", [NOTIFY] [COMPUTED];
    /// The content as plain text, without tags or images.
    READABLE: Text = "text", Kind::Text, "", [] [READ_ONLY];
    /// How many paragraphs it keeps, dropping the oldest; 0 for all.
    MAX_PARAGRAPHS: i64 = "max-paragraphs", Kind::Integer, "0", [NOTIFY];
    /// The height of images outside a `[size]`. By default, each has its own.
    IMAGE_HEIGHT: Option<f32> = "image-height", Kind::Distance, "", [TEXT];
    /// The colour of links that have no `[color]`.
    LINK_COLOR: Option<Color> = "link-color", Kind::Color, "", [NOTIFY];
    /// The colour of the link under the mouse, which is also underlined.
    LINK_HOVER_COLOR: Option<Color> = "link-hover-color", Kind::Color, "", [NOTIFY];
}

maodian_core::properties! {
    /// What only `RichText` has.
    pub(super) READING;

    /// Whether the player can select and copy it.
    SELECTABLE: bool = "selectable", Kind::Bool, "false", [NOTIFY];
    /// Shows new text gradually, at this many graphemes a second; 0 shows it at once.
    REVEAL_SPEED: f64 = "reveal-speed", Kind::Distance, "0", [NOTIFY];
    /// Whether some of the text is still to be revealed.
    REVEALING: bool = "revealing", Kind::Bool, "false", [] [READ_ONLY];
}
