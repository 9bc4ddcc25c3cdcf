//! The part of the API that add-ons have. Whatever isn't listed here is refused, so a new entry starts out closed.
//!
//! Before listing one, check that it acts only on the widgets that it is given, or on the script's own scope.

const GLOBALS: &[&str] = &["bind", "msg"];

const UI: &[&str] = &[
    "after",
    "args",
    "close",
    "copy",
    "create",
    "data",
    "escape",
    "every",
    "find",
    "focused",
    "hovered",
    "input_device",
    "isolate",
    "language",
    "languages",
    "on",
    "open",
    "palette",
    "place",
    "play",
    "pointer",
    "post",
    "remember",
    "safe_area",
    "scale",
    "screen",
    "send",
    "shared",
    "sound",
    "store",
    "stored",
    "theme",
    "time",
    "timeline",
    "tooltip",
    "translate",
    "watch",
    "widget_at",
];

const WRITABLE_IN_UI: &[&str] = &["data", "focused"];

const WIDGET: &[&str] = &[
    "add",
    "children",
    "drawn_rect",
    "emit",
    "find",
    "focus",
    "has_state",
    "insert",
    "instance",
    "local_rect",
    "next_sibling",
    "off",
    "on",
    "parent",
    "play",
    "previous_sibling",
    "rect",
    "remove",
    "remove_children",
    "reveal",
    "set",
    "set_state",
    "shown",
    "stop_animations",
    "timeline",
    "to_local",
    "to_screen",
    "tween",
    "type",
];

const ANIMATION: &[&str] = &["finish", "on_finish", "pause", "play", "play_backwards", "resume", "stop"];

/// The methods of widget types. `copy`, `cut` and `paste` are left out, because they use the clipboard.
const TYPE_METHODS: &[&str] = &[
    "append",
    "attach_bar",
    "cell",
    "clear",
    "close",
    "collapse",
    "dismiss",
    "draw_circle",
    "draw_ellipse",
    "draw_image",
    "draw_line",
    "draw_mesh",
    "draw_path",
    "draw_polygon",
    "draw_polyline",
    "draw_rect",
    "draw_text",
    "expand",
    "fling",
    "index_of",
    "insert",
    "insert_markup",
    "is_expanded",
    "open",
    "push",
    "raise",
    "redo",
    "redraw",
    "refresh",
    "restart",
    "reveal",
    "reveal_all",
    "row",
    "scroll_by",
    "scroll_to",
    "scroll_to_index",
    "select",
    "select_all",
    "spawn",
    "start",
    "toggle",
    "undo",
    "zoom_to",
];

/// A group of names in the API.
#[derive(Clone, Copy)]
pub(crate) enum Group {
    /// The functions and fields of a [`Library`](crate::Library), by its name.
    Library(&'static str),
    /// Assigning to the fields of `ui`.
    WritingUi,
    TypeMethods,
}

impl Group {
    pub(super) fn allows(self, name: &str) -> bool {
        let allowed = match self {
            Self::Library("global") => GLOBALS,
            Self::Library("ui") => UI,
            Self::Library("Widget") => WIDGET,
            Self::Library("Animation") => ANIMATION,
            Self::Library("Handle") => &["cancel"],
            Self::Library(_) => &[],
            Self::WritingUi => WRITABLE_IN_UI,
            Self::TypeMethods => TYPE_METHODS,
        };
        allowed.contains(&name)
    }

    /// What using a name is called in a refusal.
    pub(super) fn describe_use(self, name: &str) -> String {
        match self {
            Self::Library("ui") => format!("use `ui.{name}`"),
            Self::WritingUi => format!("write `ui.{name}`"),
            _ => format!("use `{name}`"),
        }
    }
}
