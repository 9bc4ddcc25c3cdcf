//! The properties that every widget has.

use std::rc::Rc;

use maodian_value::{Axis, Color, Edge, Kind, Length, Shadow, Sides, Stroke, Target, Text, Value, Vec2};

use super::keywords::*;

crate::properties! {
    /// Every common property.
    pub COMMON;

    /// Names the widget for anchors and scripts: letters of any script, digits and `_`.
    ID: Text = "id", Kind::Id, "", [];
    /// Whether it and its descendants are drawn and take input. A hidden widget leaves docks and flows.
    VISIBLE: bool = "visible", Kind::Bool, "true", [INHERIT];
    /// Whether it and its descendants react to input. If not, they are in the `disabled` state.
    ENABLED: bool = "enabled", Kind::Bool, "true", [INHERIT];
    /// The names of the styles that apply; later ones win.
    STYLE: Text = "style", Kind::Names, "", [STYLE];
    /// The name of the current page. Descendants test it with `pages` and `<When if-page="…">`.
    PAGE: Text = "page", Kind::Text, "", [INHERIT] [INHERITED];
    /// Shows the widget only while its parent's `page` is one of these.
    PAGES: Text = "pages", Kind::Names, "", [INHERIT];
    /// Anything that the game wants to keep with the widget.
    TAG: Value = "tag", Kind::Data, "", [];
    /// A name under which the store keeps what the player changes in it, such as a dialog's place and size.
    REMEMBER: Text = "remember", Kind::Text, "", [INHERIT];

    /// The width and the height.
    SIZE: Value = "size", Kind::Sizes, "auto auto", [PLACE];
    /// The width: a length, where `%` is of the parent's width; `auto` for its content's; `fit` to reach its furthest
    /// child; or another widget's, as in `title.width+16`.
    WIDTH: Option<Length> = "width", Kind::Size, "auto", [PLACE];
    /// The height: a length, where `%` is of the parent's height; `auto` for its content's; `fit` to reach its furthest
    /// child; or another widget's, as in `icon.height*0.5`.
    HEIGHT: Option<Length> = "height", Kind::Size, "auto", [PLACE];
    /// The point of the target that the widget's pivot sits on.
    SIDE: Side = "side", Side::KIND, "top-left", [PLACE];
    /// The target that `side` and `pos` refer to.
    TO: Target = "to", Kind::Target, "parent", [PLACE];
    /// The pivot's offset from the point that `side` names, right and down. `%` is of the target's size.
    POS: [Length; 2] = "pos", Kind::Lengths, "0 0", [PLACE];
    /// The point of the widget that `pos` places, and that it rotates and scales around. It defaults to `side`.
    PIVOT: Option<Vec2> = "pivot", Kind::Pivot, "", [PLACE EFFECT];
    /// Anchors the left edge: `24`, `50%` or `other.right+8`.
    LEFT: Option<Rc<Edge>> = "left", Kind::Edge(Axis::X, false), "none", [PLACE];
    /// Anchors the top edge: `24`, `50%` or `other.bottom+8`.
    TOP: Option<Rc<Edge>> = "top", Kind::Edge(Axis::Y, false), "none", [PLACE];
    /// Anchors the right edge: `-24`, `50%` or `other.left-8`.
    RIGHT: Option<Rc<Edge>> = "right", Kind::Edge(Axis::X, true), "none", [PLACE];
    /// Anchors the bottom edge: `-24`, `50%` or `other.top-8`.
    BOTTOM: Option<Rc<Edge>> = "bottom", Kind::Edge(Axis::Y, true), "none", [PLACE];
    /// Which rectangle of a target its anchors follow: as laid out, as drawn, or only the part that is `visible`. A
    /// `popup` follows the visible part by default.
    FOLLOW: Follow = "follow", Follow::KIND, "layout", [PLACE];
    /// Docks it to this side of the space that earlier docked siblings have left in its parent.
    DOCK: Dock = "dock", Dock::KIND, "none", [PLACE];
    /// Width ÷ height: `1.5` or `16:9`.
    ASPECT: Option<f32> = "aspect", Kind::Ratio, "none", [PLACE];
    /// Whether `aspect` keeps the width or the height. The other is computed from it.
    ASPECT_FROM: AspectFrom = "aspect-from", AspectFrom::KIND, "width", [PLACE];
    /// The minimum width and height, applied after `aspect`.
    MIN_SIZE: Value = "min-size", Kind::Sizes, "auto auto", [PLACE];
    /// The maximum width and height, applied after `aspect`.
    MAX_SIZE: Value = "max-size", Kind::Sizes, "auto auto", [PLACE];
    /// Moves an anchored widget back into the safe area when it would leave it. A widget that hangs off one side of
    /// its target flips to the other side first.
    KEEP_ON_SCREEN: bool = "keep-on-screen", Kind::Bool, "false", [PLACE];
    /// How rectangles are rounded.
    SNAP: Snap = "snap", Snap::KIND, "pixel", [INHERIT] [INHERITED];
    /// Mirrors the places of its children, for right-to-left languages. Where it is set to `ltr` or `rtl`, text runs
    /// that way; elsewhere text runs as the language does.
    DIRECTION: Direction = "direction", Direction::KIND, "ltr", [INHERIT] [INHERITED];

    /// Arranges the children that have no anchor or dock.
    LAYOUT: FlowLayout = "layout", FlowLayout::KIND, "none", [ARRANGE];
    /// The space between flowed children: one number, or horizontal and vertical.
    GAP: Vec2 = "gap", Kind::Pair, "0", [ARRANGE];
    /// The space between its edges and its docked children, flowed children and text.
    PADDING: Sides = "padding", Kind::Sides, "0", [ARRANGE MEASURE PAINT];
    /// How flowed children are aligned across the flow: vertically in a row, horizontally in a column.
    ALIGN: Align = "align", Align::KIND, "stretch", [ARRANGE];
    /// How flowed children are spread along the flow: horizontally in a row, vertically in a column.
    JUSTIFY: Justify = "justify", Justify::KIND, "start", [ARRANGE];
    /// Whether a flow or text continues on a new line when it runs out of space. Text does by default; a flow doesn't.
    WRAP: Option<bool> = "wrap", Kind::Bool, "", [ARRANGE MEASURE PAINT];
    /// How many columns a grid has. With 0, as many as fit.
    COLUMNS: i64 = "columns", Kind::Integer, "0", [ARRANGE];
    /// Its share of the spare space in its parent's row or column.
    GROW: f32 = "grow", Kind::Distance, "0", [PLACE];

    /// Moves it and its descendants where they are drawn and hit; layout ignores it. `%` is of its own size.
    TRANSLATE: [Length; 2] = "translate", Kind::Lengths, "0 0", [EFFECT];
    /// Turns it about its pivot, in degrees clockwise; layout ignores it.
    ROTATE: f32 = "rotate", Kind::Angle, "0", [EFFECT];
    /// Scales it about its pivot; layout ignores it.
    SCALE: Vec2 = "scale", Kind::Pair, "1", [EFFECT];
    /// Slants it about its pivot, in degrees: one angle along x, and an optional one along y.
    SKEW: Vec2 = "skew", Kind::Angles, "0", [EFFECT];
    /// Tilts it about the horizontal line through its pivot, in degrees. Its top goes away from the eye.
    ROTATE_X: f32 = "rotate-x", Kind::Angle, "0", [GROUP];
    /// Tilts it about the vertical line through its pivot, in degrees. Its right goes away from the eye.
    ROTATE_Y: f32 = "rotate-y", Kind::Angle, "0", [GROUP];
    /// The eye's distance, for `rotate-x` and `rotate-y`. With 0, what is nearer looks no larger.
    PERSPECTIVE: f32 = "perspective", Kind::Distance, "0", [GROUP];
    /// Whether it is drawn and hit while it is turned over, by its own tilt and its ancestors'.
    BACKFACE: Backface = "backface", Backface::KIND, "visible", [GROUP];
    /// How opaque it is, from 0 to 1. It is multiplied into the opacity of each descendant.
    OPACITY: f32 = "opacity", Kind::Fraction, "1", [EFFECT];
    /// Clips its children to its rectangle, with the corners that `radius` gives.
    CLIP: bool = "clip", Kind::Bool, "false", [EFFECT];
    /// Fades its children out towards its edges, over these distances.
    CLIP_SOFTNESS: Sides = "clip-softness", Kind::Sides, "0", [GROUP PAINT];
    /// Draws it and its descendants as one picture, so that `opacity` and `blend` apply to the whole.
    ISOLATE: bool = "isolate", Kind::Bool, "false", [GROUP];
    /// Each time that it is shown, it is not drawn until all its images and glyphs have loaded. It then gets `ready`.
    WAIT_FOR_ART: bool = "wait-for-art", Kind::Bool, "false", [GROUP];
    /// An image or a gradient, stretched over it, whose alpha cuts it and its descendants.
    MASK: Option<Value> = "mask", Kind::Fill, "none", [GROUP PAINT];
    /// The borders of the mask's image that don't stretch.
    MASK_SLICE: Option<Sides> = "mask-slice", Kind::Sides, "", [PAINT];
    /// The id of a widget whose alpha cuts it and its descendants. That widget is not drawn.
    MASK_BY: Option<Target> = "mask-by", Kind::Target, "", [GROUP];
    /// Keeps what `mask` and `mask-by` would cut, and cuts the rest.
    MASK_INVERT: bool = "mask-invert", Kind::Bool, "false", [GROUP];
    /// Filters it and its descendants with CSS's functions, in order: `blur(8) saturate(0)`, or `glow(8 gold)`.
    EFFECTS: Text = "effects", Kind::Effects, "none", [GROUP];
    /// Filters what lies behind its shape, with the functions of `effects`: `blur(12)`.
    BACKDROP: Text = "backdrop", Kind::Effects, "none", [GROUP];
    /// One of the game's shaders, `host:NAME`, which gets it and its descendants as one picture.
    MATERIAL: Text = "material", Kind::Text, "", [GROUP];
    /// The first of the material's four `values`.
    MATERIAL_X: f32 = "material-x", Kind::Number, "0", [GROUP];
    /// The second of the material's `values`.
    MATERIAL_Y: f32 = "material-y", Kind::Number, "0", [GROUP];
    /// The third of the material's `values`.
    MATERIAL_Z: f32 = "material-z", Kind::Number, "0", [GROUP];
    /// The fourth of the material's `values`.
    MATERIAL_W: f32 = "material-w", Kind::Number, "0", [GROUP];
    /// The material's `color`.
    MATERIAL_COLOR: Color = "material-color", Kind::Color, "white", [GROUP];
    /// Has the game draw here for itself, over its background and under its children: a 3D model, say.
    HOST_DRAW: bool = "host-draw", Kind::Bool, "false", [GROUP];
    /// Ignores its ancestors' clipping, and draws in the `popup` layer or its owner's, whichever is higher.
    POPUP: bool = "popup", Kind::Bool, "false", [ORDER PLACE];
    /// Its drawing order among its siblings: higher numbers are in front. Equal ones are drawn in tree order.
    Z: f32 = "z", Kind::Number, "0", [ORDER];
    /// The layer of a top-level widget.
    LAYER: Layer = "layer", Layer::KIND, "hud", [ORDER];

    /// A colour, an image, or any of CSS's gradients, such as `linear-gradient(90deg, red, blue)`.
    BACKGROUND: Value = "background", Kind::Fill, "none", [PAINT HIT];
    /// The borders of its image that don't stretch: `12`, or `12 0` for three slices.
    SLICE: Option<Sides> = "slice", Kind::Sides, "", [PAINT];
    /// The cells of a sliced image that repeat instead of stretching: `top bottom`.
    SLICE_TILE: TiledCells = "slice-tile", TiledCells::KIND, "", [PAINT];
    /// Rounds the corners: a length, with `%` of the shorter side, or four numbers clockwise from the top left.
    RADIUS: Value = "radius", Kind::Radius, "0", [PAINT HIT];
    /// A line inside its edge: `1 black`.
    BORDER: Option<Stroke> = "border", Kind::Stroke, "none", [PAINT];
    /// A line just outside its edge, such as a focus ring: `2 gold`.
    RING: Option<Stroke> = "ring", Kind::Stroke, "none", [PAINT];
    /// Shadows, each as offset right, offset down, blur, spread and colour: `0 4 12 #0008, inset 0 1 0 0 white`. On a
    /// label, the text casts those that are not `inset`.
    SHADOW: Option<Shadow> = "shadow", Kind::Shadow, "none", [PAINT];
    /// Multiplies the colours that the widget itself draws.
    TINT: Color = "tint", Kind::Color, "white", [PAINT];
    /// How it is blended with what is behind it. `add` adds the colours, for glows. `multiply` and `screen` take in its
    /// descendants too.
    BLEND: Blend = "blend", Blend::KIND, "normal", [GROUP PAINT];
    /// Draws it without colour.
    GREY: bool = "grey", Kind::Bool, "false", [INHERIT] [INHERITED];
    /// How images are enlarged.
    FILTER: Filter = "filter", Filter::KIND, "auto", [INHERIT] [INHERITED];
    /// A font file or a family's name. By default, the project's first font.
    FONT: Value = "font", Kind::Font, "", [INHERIT] [INHERITED];
    /// The text's size.
    FONT_SIZE: f32 = "font-size", Kind::Distance, "16", [INHERIT] [INHERITED];
    /// Where lines of text may break. A word that is wider than the line is broken whatever this says.
    WORD_BREAK: WordBreak = "word-break", WordBreak::KIND, "auto", [INHERIT] [INHERITED];
    /// The text's colour.
    COLOR: Color = "color", Kind::Color, "white", [INHERIT] [INHERITED];

    /// How long changes of state and style take: `120ms`, or by property `opacity 0.2s, scale 0.3s out-back 50ms`,
    /// with an optional easing and delay. A property that is named is also animated when a script or a binding changes it.
    TRANSITION: Text = "transition", Kind::Transition, "", [];
    /// A sound for the game to play when it or a descendant is clicked.
    SOUND_CLICK: Text = "sound-click", Kind::Text, "", [];
    /// A sound for when it or a descendant is pressed.
    SOUND_PRESS: Text = "sound-press", Kind::Text, "", [];
    /// A sound for when the mouse comes over it.
    SOUND_ENTER: Text = "sound-enter", Kind::Text, "", [];
    /// A sound for when it gets the focus.
    SOUND_FOCUS: Text = "sound-focus", Kind::Text, "", [];
    /// A sound for when the player changes its or a descendant's value.
    SOUND_CHANGE: Text = "sound-change", Kind::Text, "", [];
    /// A sound for when it is shown.
    SOUND_SHOW: Text = "sound-show", Kind::Text, "", [];
    /// A sound for when it is hidden or removed.
    SOUND_HIDE: Text = "sound-hide", Kind::Text, "", [];

    /// Whether it and its children receive pointer input. With `auto`, a `Panel`, `Image` or `Label` with no handler, tooltip or background
    /// lets it through.
    HIT: Hit = "hit", Hit::KIND, "auto", [HIT STYLE];
    /// While it is shown, blocks the pointer, keys and focus for everything behind it.
    MODAL: bool = "modal", Kind::Bool, "false", [ORDER PAINT];
    /// The colour that covers the screen behind a modal widget.
    SCRIM: Color = "scrim", Kind::Color, "#00000080", [PAINT];
    /// Whether keys and the gamepad can move the focus to it.
    FOCUSABLE: bool = "focusable", Kind::Bool, "false", [];
    /// Tab goes to lower numbers first, and then in tree order. Below 0, keys and the gamepad skip it.
    TAB_INDEX: i64 = "tab-index", Kind::Integer, "0", [];
    /// Whether navigation by keys or gamepad starts here. In a modal widget, it gets the focus when that is shown.
    AUTOFOCUS: bool = "autofocus", Kind::Bool, "false", [];
    /// The id of the widget that the focus moves up to, instead of the nearest. Its own id keeps the focus here.
    NAV_UP: Option<Target> = "nav-up", Kind::Target, "", [];
    /// The id of the widget that the focus moves down to.
    NAV_DOWN: Option<Target> = "nav-down", Kind::Target, "", [];
    /// The id of the widget that the focus moves left to.
    NAV_LEFT: Option<Target> = "nav-left", Kind::Target, "", [];
    /// The id of the widget that the focus moves right to.
    NAV_RIGHT: Option<Target> = "nav-right", Kind::Target, "", [];
    /// The mouse pointer's shape over it and its descendants.
    CURSOR: Option<Cursor> = "cursor", Cursor::KIND, "", [];
    /// Text that is shown while the mouse, the focus or a finger rests on it. A `<Tooltip>` child holds other content.
    TOOLTIP: Text = "tooltip", Kind::Text, "", [HIT] [SHOWN];
    /// What a screen reader calls it, when it shows no text of its own. By default, its `tooltip`.
    ALT: Text = "alt", Kind::Text, "", [];
    /// How long the mouse or the focus must rest on it before its tooltip shows.
    TOOLTIP_DELAY: f64 = "tooltip-delay", Kind::Time, "400ms", [];
    /// Where its tooltip shows, if there is room.
    TOOLTIP_SIDE: TooltipSide = "tooltip-side", TooltipSide::KIND, "auto", [];

    /// Whether the player can drag it to a target. A picture of it, or its `<DragGhost>` child, follows the pointer.
    DRAGGABLE: bool = "draggable", Kind::Bool, "false", [HIT];
    /// The payload of its drags: `event.data`.
    DRAG_DATA: Value = "drag-data", Kind::Data, "", [];
    /// Names for what it is, such as `item weapon`, which targets match with `accepts`.
    DRAG_KIND: Text = "drag-kind", Kind::Names, "", [];
    /// The kinds that can be dropped on it, or `any`. Without it, a widget with a `drop` handler accepts any.
    ACCEPTS: Text = "accepts", Kind::Names, "", [HIT];
}

crate::properties! {
    /// For widget types that can be checked.
    pub CHECKABLE;

    /// Whether it is on, and so in the `checked` state.
    CHECKED: bool = "checked", Kind::Bool, "false", [STYLE NOTIFY];
}
