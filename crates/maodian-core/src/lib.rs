//! The heart of Maodian: the widget tree, its properties, and the passes that turn input into a [`Frame`].
//!
//! It knows no concrete widget, no script language and no GPU, and it opens no window or thread and reads no clock.
//! Installed fonts are the only files that it opens itself.
//! Games use the `maodian` crate, which adds the standard widgets and Lua.
//!
//! ```
//! use maodian_core::{Ui, WidgetType};
//!
//! let mut ui = Ui::new();
//! ui.register(WidgetType::new("Box", "A plain rectangle.", || ()))?;
//! ui.open_text("main.xml", r#"<Layout><Box id="a" side="center" size="100 40" background="red"/></Layout>"#)?;
//! assert_eq!(ui.update(0.0).draws().len(), 1);
//! # Ok::<(), maodian_core::Error>(())
//! ```

mod add_on;
mod animation;
mod assets;
mod data;
mod environment;
mod error;
mod event;
mod hit;
mod input;
mod layout;
mod limits;
mod load;
mod message;
mod paint;
mod play;
mod profile;
mod property;
mod screen;
mod script;
mod store;
mod style;
mod tags;
mod timer;
mod tool;
mod tree;
mod ui;
mod view;
mod widget;

pub use maodian_data::{
    DataAccount, DataCharge, DataError, DataPath, Locale, MarkupPiece, Named, Reads, Step, escape_brackets,
    escape_markup, escape_markup_lines, is_isolation_mark, isolate_text, scan_markup, unescape_markup,
    without_isolation,
};
pub use maodian_draw::Frame;
pub use maodian_markup::{Diagnostic, Diagnostics, Fit, Place};
pub use maodian_sprites::{AnimationFrame, Resources, numbered as numbered_image};
pub use maodian_text as text;
pub use maodian_value::{
    Affine, Axis, Color, ColorStop, DerivedSize, Easing, Edge, Gradient, GradientShape, Kind, Length, Map, Opaque,
    RadialSize, Rect, Segment, Shadow, ShadowKind, Sides, Stroke, Table, TableKey, Target, Text, Value, Vec2,
    VectorPath, WidgetId,
};

pub use self::animation::{AnimationId, AnimationInfo, Sound, Tween};
pub use self::assets::{
    FillRule, HostTexture, Image, Job, Loading, MemoryKind, MemoryReport, MemoryUse, Preload, Preloaded, TextureAnswer,
    TextureProvider,
};
pub use self::data::{ItemView, Items, ObserverId, ToDataPath};
pub use self::error::{Error, ErrorKind, Result, did_you_mean};
pub use self::event::{COMMON_EVENTS, Event, Handler, ListenerId};
pub use self::input::{
    Candidates, Clipboard, Ime, Input, InputDevice, Key, KeyCode, Keystroke, Modifiers, MouseButton, PadAction,
    PadButton, Pointer, PointerInput, Stick, TextPurpose, TextRequest, TextState, Wheel,
};
pub use self::limits::Limits;
pub use self::load::schema::{ELEMENTS, ElementInfo, Takes};
pub use self::load::{Layout, OpenOptions, Template};
pub use self::message::{Function, Message};
pub use self::paint::{
    Batch, BatchBreak, FillFrom, ImageMode, ImageStyle, MeshVertex, Painter, SpriteQuad, StrokeCap, StrokeJoin,
    StrokeStyle, TextPaint, TriangleMesh,
};
pub use self::play::Player;
pub use self::profile::{Pass, Profile};
pub use self::property::keywords::*;
pub use self::property::{
    Affects, FromValue, Property, PropertyInfo, PropertyKey, PropertyName, Storage, common as props, keyword_kind,
    kind_named,
};
pub use self::script::{Code, Module, ScriptHost};
pub use self::style::{Origin, STATES};
pub use self::timer::TimerId;
pub use self::tool::{HostInput, Tool};
pub use self::tree::{AddOn, Sandbox, Scope};
pub use self::ui::{LoadingProgress, Stats, Ui};
pub use self::view::View;
pub use self::widget::{AccessibleRole, MemberInfo, Widget, WidgetType};
