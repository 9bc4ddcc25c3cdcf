//! Actions: the statements of Lua that the editor writes and reads back. One template serves for both.

use super::spelling::is_lua_name;
use super::tokens::{Token, TokenKind, begins_with, span, tokens};

/// A gap in a template, which a piece of Lua fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    /// `self`, `self.instance`, `self.parent`, `ui.screen` or `ui.find('id')`.
    Widget,
    /// Where a timeline is looked for: `ui.`, or a widget and a colon.
    Scope,
    /// A string, such as a path or the name of a timeline.
    Name,
    /// `.name` or `['name']`.
    Property,
    /// `ui.data` and the fields after it.
    Data,
    /// A literal, or a name and the fields after it.
    Value,
    /// Nothing, or a comma and a value.
    Payload,
}

const SLOT_NAMES: [(&str, Slot); 7] = [
    ("widget", Slot::Widget),
    ("scope", Slot::Scope),
    ("name", Slot::Name),
    ("property", Slot::Property),
    ("data", Slot::Data),
    ("value", Slot::Value),
    ("payload", Slot::Payload),
];

/// Something that the user chooses for an action. One may fill several slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    /// A dialog, another widget or a layout. The choice also decides the action's form.
    Closed,
    Layout,
    Widget,
    Page,
    Timeline,
    Sound,
    Data,
    Property,
    Value,
    Message,
    Payload,
}

/// A kind of action. Its title is the message `action-NAME`.
#[derive(Debug, PartialEq)]
pub(crate) struct Form {
    pub(crate) name: &'static str,
    pub(crate) icon: &'static str,
    template: &'static str,
    pub(crate) arguments: &'static [Argument],
}

const fn form(name: &'static str, icon: &'static str, template: &'static str, arguments: &'static [Argument]) -> Form {
    Form { name, icon, template, arguments }
}

pub(crate) const CLOSE: Form = form("close", "circle-x", "ui.close()", &[Argument::Closed]);
pub(crate) const CLOSE_DIALOG: Form = form("close", "circle-x", "<widget>:close()", &[Argument::Closed]);
pub(crate) const CLOSE_LAYOUT: Form = form("close", "circle-x", "ui.close(<name>)", &[Argument::Closed]);
pub(crate) const HIDE: Form = form("hide", "eye-off", "<widget>.visible = false", &[Argument::Widget]);
/// It reads as any other write of a property. Only the project can tell which properties have pages.
pub(crate) const GO_TO_PAGE: Form = form("go-to-page", "layers", "<widget><property> = <value>", &[Argument::Page]);
pub(crate) const SET_PROPERTY: Form = form(
    "set-property",
    "sliders-horizontal",
    "<widget><property> = <value>",
    &[Argument::Widget, Argument::Property, Argument::Value],
);

/// Every form, in the order that they are offered.
pub(crate) const FORMS: &[Form] = &[
    CLOSE,
    CLOSE_DIALOG,
    CLOSE_LAYOUT,
    form("open", "app-window", "ui.open(<name>, nil, { single = true })", &[Argument::Layout]),
    GO_TO_PAGE,
    form("play", "play", "<scope>play(<name>)", &[Argument::Timeline]),
    form("sound", "volume-2", "ui.sound(<name>)", &[Argument::Sound]),
    form("show", "eye", "<widget>.visible = true", &[Argument::Widget]),
    HIDE,
    form("toggle", "toggle-left", "<widget>.visible = not <widget>.visible", &[Argument::Widget]),
    form("set-data", "database", "<data> = <value>", &[Argument::Data, Argument::Value]),
    form("send", "send", "ui.send(<name><payload>)", &[Argument::Message, Argument::Payload]),
    form("add-data", "plus", "<data> = (<data> or 0) + <value>", &[Argument::Data, Argument::Value]),
    form("toggle-data", "toggle-right", "<data> = not <data>", &[Argument::Data]),
    SET_PROPERTY,
    form("play-backwards", "rewind", "<scope>timeline(<name>):play_backwards()", &[Argument::Timeline]),
    form("stop", "square", "<scope>timeline(<name>):stop()", &[Argument::Timeline]),
    form("open-on-stack", "log-in", "ui.open(<name>, nil, { stack = true })", &[Argument::Layout]),
    form("back", "undo-2", "ui.back()", &[]),
    form("open-copy", "copy-plus", "ui.open(<name>)", &[Argument::Layout]),
    form("remove", "trash-2", "<widget>:remove()", &[Argument::Widget]),
];

impl Form {
    /// Each piece of the template's own code, with the slot after it.
    fn pieces(&self) -> impl Iterator<Item = (&'static str, Option<Slot>)> {
        self.template.split('>').map(|piece| {
            let (code, name) = piece.split_once('<').unwrap_or((piece, ""));
            (code, SLOT_NAMES.iter().find(|(known, _)| *known == name).map(|(_, slot)| *slot))
        })
    }
}

/// A form, and the Lua in each of its slots as it is written.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Action {
    pub(crate) form: &'static Form,
    slots: Vec<(Slot, String)>,
}

impl Action {
    /// An action whose slots are still empty.
    pub(crate) fn new(form: &'static Form) -> Self {
        Self { form, slots: Vec::new() }
    }

    /// The action that a statement is, if any.
    pub(crate) fn read(statement: &str) -> Option<Self> {
        let tokens = tokens(statement);
        let mut forms = FORMS.iter().filter(|form| **form != GO_TO_PAGE);
        forms.find_map(|form| Self::read_as(form, statement, &tokens))
    }

    fn read_as(form: &'static Form, statement: &str, mut rest: &[Token<'_>]) -> Option<Self> {
        let mut action = Self::new(form);
        for (code, slot) in form.pieces() {
            rest = after(rest, code)?;
            let Some(slot) = slot else { continue };
            if !action.get(slot).is_empty() {
                rest = after(rest, action.get(slot))?;
                continue;
            }
            let (filling, others) = rest.split_at(slot.length_in(rest)?);
            action.set(slot, span(filling).map_or("", |span| &statement[span]));
            rest = others;
        }
        rest.is_empty().then_some(action)
    }

    pub(crate) fn get(&self, slot: Slot) -> &str {
        self.slots.iter().find(|(known, _)| *known == slot).map_or("", |(_, code)| code)
    }

    pub(crate) fn set(&mut self, slot: Slot, code: &str) {
        self.slots.retain(|(known, _)| *known != slot);
        self.slots.push((slot, code.to_owned()));
    }

    pub(crate) fn to_lua(&self) -> String {
        self.form.pieces().flat_map(|(code, slot)| [code, slot.map_or("", |slot| self.get(slot))]).collect()
    }
}

/// What is left of `given` after `code`, if it starts with that.
fn after<'t, 'a>(given: &'t [Token<'a>], code: &str) -> Option<&'t [Token<'a>]> {
    let expected = tokens(code);
    let (start, rest) = given.split_at_checked(expected.len())?;
    start.iter().zip(&expected).all(|(ours, theirs)| ours.means(theirs)).then_some(rest)
}

impl Slot {
    /// Whether all of `code` can fill this slot.
    pub(crate) fn takes(self, code: &str) -> bool {
        let tokens = tokens(code);
        self.length_in(&tokens) == Some(tokens.len())
    }

    /// How many of the first tokens fill it.
    fn length_in(self, tokens: &[Token<'_>]) -> Option<usize> {
        match self {
            Self::Widget => widget_length(tokens),
            Self::Scope => match widget_length(tokens) {
                Some(length) => begins_with(&tokens[length..], &[":"]).then_some(length + 1),
                None => begins_with(tokens, &["ui", "."]).then_some(2),
            },
            Self::Name => is_string(tokens.first()?).then_some(1),
            Self::Property => field_length(tokens),
            Self::Data if begins_with(tokens, &["ui", ".", "data"]) => {
                Some(3 + fields_length(&tokens[3..])).filter(|length| *length > 3)
            }
            Self::Data => None,
            Self::Value => value_length(tokens),
            Self::Payload if begins_with(tokens, &[","]) => Some(1 + value_length(&tokens[1..])?),
            Self::Payload => Some(0),
        }
    }
}

fn is_string(token: &Token<'_>) -> bool {
    token.kind == TokenKind::String && token.literal().is_some()
}

fn widget_length(tokens: &[Token<'_>]) -> Option<usize> {
    const PLAIN: [&[&str]; 4] =
        [&["self", ".", "instance"], &["self", ".", "parent"], &["ui", ".", "screen"], &["self"]];
    if begins_with(tokens, &["ui", ".", "find", "("]) {
        return (is_string(tokens.get(4)?) && tokens.get(5)?.text == ")").then_some(6);
    }
    PLAIN.iter().find(|words| begins_with(tokens, words)).map(|words| words.len())
}

fn field_length(tokens: &[Token<'_>]) -> Option<usize> {
    match tokens {
        [dot, name, ..] if dot.text == "." && name.kind == TokenKind::Name => Some(2),
        [open, key, close, ..] if open.text == "[" && key.literal().is_some() && close.text == "]" => Some(3),
        _ => None,
    }
}

fn fields_length(tokens: &[Token<'_>]) -> usize {
    let mut length = 0;
    while let Some(field) = field_length(&tokens[length..]) {
        length += field;
    }
    length
}

fn value_length(tokens: &[Token<'_>]) -> Option<usize> {
    match tokens {
        [minus, number, ..] if minus.text == "-" && number.kind == TokenKind::Number => Some(2),
        [literal, ..] if literal.literal().is_some() || ["true", "false", "nil"].contains(&literal.text) => Some(1),
        [name, ..] if is_lua_name(name.text) => {
            let start = widget_length(tokens).unwrap_or(1);
            Some(start + fields_length(&tokens[start..]))
        }
        _ => None,
    }
}
