//! The global functions, and the small classes.

use maodian_markup::AttributeValue;

use super::{Library, LibraryKind, described, function};
use crate::convert::BindingMarker;

pub(super) const GLOBALS: Library = Library {
    name: "global",
    kind: LibraryKind::Globals,
    doc: "What every script sees beside `ui` and Lua's own libraries.",
    entries: &[
        function(
            "bind",
            "(expression: string): any",
            "As a property's value, binds it to an expression, as `{…}` does in XML.",
            |call| call.reply_lua(call.vm.lua.create_any_userdata(BindingMarker(AttributeValue::Bind(call.text(1)?)))?),
        ),
        function(
            "msg",
            "(name: string): any",
            "As a property's value, shows a message in the current language, as `@name` does in XML.",
            |call| {
                call.reply_lua(call.vm.lua.create_any_userdata(BindingMarker(AttributeValue::Message(call.text(1)?)))?)
            },
        ),
        described(
            "require",
            "(name: string): any",
            "Runs `name.lua` or `name/init.lua` from the project's root, once for each layout and with its globals, \
             and returns its result. Dots stand for slashes.",
        ),
        described("print", "(...: any)", "Writes a line to the game's log; by default, to standard error."),
        described("host", "table<string, function>", "The functions that the game has registered."),
    ],
};

pub(super) const EVENT: Library = Library {
    name: "Event",
    kind: LibraryKind::Class,
    doc: "The event that a handler receives. Some events have more fields, such as `link` or `value`.",
    entries: &[
        described("name", "string", "Which event it is, such as `click`."),
        described("target", "Widget", "The widget that it happened to. The one whose handler is running is `self`."),
        described(
            "button",
            "string",
            "The mouse button: `left`, `right`, `middle`, `back` or `forward`. A finger counts as `left`. In `pad` and \
             `pad-up`, the gamepad's button.",
        ),
        described("finger", "integer?", "The finger's number, or `nil` for the mouse."),
        described("x", "number", "How far right the pointer is on the screen, in logical units."),
        described("y", "number", "How far down the pointer is on the screen, in logical units."),
        described("shift", "boolean", "Whether Shift is held."),
        described("ctrl", "boolean", "Whether Control is held."),
        described("alt", "boolean", "Whether Alt or Option is held."),
        described("meta", "boolean", "Whether Command or the Windows key is held."),
        described("item", "any", "The item of the list's row that the target is in."),
        described("index", "integer?", "That row's number, from 1."),
        described("source_index", "integer?", "That item's number in `items`, however the rows are sorted."),
        described("stop", "()", "Keeps it from bubbling further."),
    ],
};

pub(super) const HANDLE: Library = Library {
    name: "Handle",
    kind: LibraryKind::Class,
    doc: "Stands for a timer, a handler or a listener. Dropping it cancels nothing.",
    entries: &[function("cancel", "()", "Stops it, unless it has ended already.", |call| call.cancel(1))],
};

pub(super) const RECT: Library = Library {
    name: "Rect",
    kind: LibraryKind::Class,
    doc: "A copy of a rectangle.",
    entries: &[
        described("x", "number", "Its left edge."),
        described("y", "number", "Its top edge."),
        described("width", "number", "Its width."),
        described("height", "number", "Its height."),
    ],
};
