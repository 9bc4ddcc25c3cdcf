use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;
use std::rc::Rc;

use crate::{Color, DerivedSize, Edge, Gradient, Length, Shadow, Sides, Stroke, Table, TableKey, Target, Text, Vec2};

/// A handle to a widget of one UI. It refers to no widget of another, nor to any once its own is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WidgetId {
    index: u32,
    generation: NonZeroU32,
}

impl WidgetId {
    /// A handle to the slot `index` of a widget tree. `generation` distinguishes the widgets that have used that slot.
    #[inline]
    pub const fn from_parts(index: u32, generation: NonZeroU32) -> Self {
        Self { index, generation }
    }

    /// The slot index and the generation, as given to [`from_parts`](Self::from_parts).
    #[inline]
    pub const fn parts(self) -> (u32, NonZeroU32) {
        (self.index, self.generation)
    }

    /// The handle as a number, which is never 0.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.index)
    }

    /// The handle that [`to_bits`](Self::to_bits) gave `bits` for.
    pub fn from_bits(bits: u64) -> Option<Self> {
        Some(Self { index: bits as u32, generation: NonZeroU32::new((bits >> 32) as u32)? })
    }
}

/// Only the generation's lowest byte counts. The rest differs from UI to UI, and a map's order must not.
impl Hash for WidgetId {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.generation.get() as u8) << 32 | u64::from(self.index));
    }
}

/// Values by name, in the order of their names.
pub type Map = BTreeMap<Text, Value>;

/// A value that belongs to the host or a script, such as a function. It is equal only to its own clones.
#[derive(Clone)]
pub struct Opaque(pub Rc<dyn Any>);

impl PartialEq for Opaque {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Opaque {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Opaque")
    }
}

/// Plain data (from `Nil` to `Opaque`), or the parsed form of a property (the rest).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
// With a tag of one byte, a value is copied in pieces of odd sizes, and reading the copy stalls the processor.
#[repr(u64)]
pub enum Value {
    /// No value. Writing it to a property brings back the default.
    #[default]
    Nil,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number.
    Number(f64),
    /// A string.
    Text(Text),
    /// A string that is not UTF-8, such as a packet. [`Value::bytes`] makes it.
    Bytes(Rc<[u8]>),
    /// Values in order.
    List(Rc<Vec<Value>>),
    /// Values by name.
    Map(Rc<Map>),
    /// Any other table, such as items by their ids.
    Table(Rc<Table>),
    /// A widget.
    Widget(WidgetId),
    /// A function, or anything else that is only passed along.
    Opaque(Opaque),
    /// `auto` or `none`: cancels a value set by a source of lower priority, such as the theme.
    Unset,
    /// One of a property's keywords: its index among them, and its name.
    Keyword(u8, &'static str),
    /// A colour.
    Color(Color),
    /// One length.
    Length(Length),
    /// A width or height that comes from other rectangles.
    DerivedSize(Rc<DerivedSize>),
    /// A horizontal and a vertical length.
    Lengths([Length; 2]),
    /// Two numbers.
    Pair(Vec2),
    /// Four numbers.
    Sides(Sides),
    /// An edge anchor.
    Edge(Rc<Edge>),
    /// An anchor's target.
    Target(Target),
    /// A file, from the project's root, or `host:NAME`.
    Path(Rc<str>),
    /// A gradient.
    Gradient(Gradient),
    /// A border or outline.
    Stroke(Stroke),
    /// One or more shadows, the topmost first.
    Shadows(Rc<[Shadow]>),
}

impl Value {
    /// A string of any bytes, which scripts get unchanged. Lua has one kind of string, so if the bytes happen to be
    /// UTF-8 this is [`Text`](Self::Text); [`as_bytes`](Self::as_bytes) reads both.
    pub fn bytes(bytes: &[u8]) -> Self {
        str::from_utf8(bytes).map_or_else(|_| Self::Bytes(bytes.into()), Self::from)
    }

    /// A list of `items`.
    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(Rc::new(items.into_iter().map(Into::into).collect()))
    }

    /// A map of `entries`.
    pub fn map<K: Into<Text>, T: Into<Self>>(entries: impl IntoIterator<Item = (K, T)>) -> Self {
        Self::Map(Rc::new(entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect()))
    }

    /// Whether it is [`Nil`](Self::Nil).
    #[inline]
    pub fn is_nil(&self) -> bool {
        matches!(self, Self::Nil)
    }

    /// As Lua tests it: all but `nil` and `false` are true.
    #[inline]
    pub fn is_truthy(&self) -> bool {
        !matches!(self, Self::Nil | Self::Bool(false))
    }

    /// The number, whole or not.
    #[inline]
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(whole) => Some(whole as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The number, if it is whole.
    pub fn as_int(&self) -> Option<i64> {
        match *self {
            Self::Int(whole) => Some(whole),
            Self::Number(number) if number.fract() == 0.0 && (i64::MIN as f64..i64::MAX as f64).contains(&number) => {
                Some(number as i64)
            }
            _ => None,
        }
    }

    /// The string, keyword or path.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Keyword(_, name) => Some(name),
            Self::Path(path) => Some(path),
            _ => None,
        }
    }

    /// The bytes of a string, whether or not it is UTF-8.
    pub fn as_bytes(&self) -> Option<&[u8]> {
        if let Self::Bytes(bytes) = self { Some(bytes) } else { self.as_str().map(str::as_bytes) }
    }

    /// The items of a list.
    pub fn as_list(&self) -> Option<&[Self]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// The widget.
    pub fn as_widget(&self) -> Option<WidgetId> {
        if let Self::Widget(widget) = self { Some(*widget) } else { None }
    }

    /// A table's entry of this name, or `Nil`. If there is none, digits find the entry with that number.
    pub fn field(&self, name: &str) -> &Self {
        let found = match self {
            Self::Map(map) => map.get(name),
            Self::Table(table) => {
                table.named().get(name).or_else(|| Some(self.entry(&TableKey::from(name).alternate()?)))
            }
            _ => None,
        };
        found.unwrap_or(const { &Self::Nil })
    }

    /// Names the value's type for a message, such as "a list".
    pub fn describe(&self) -> &'static str {
        match self {
            Self::Nil => "nil",
            Self::Bool(_) => "a boolean",
            Self::Int(_) | Self::Number(_) => "a number",
            Self::Bytes(_) => "a binary string",
            Self::List(_) => "a list",
            Self::Map(_) | Self::Table(_) => "a table",
            Self::Widget(_) => "a widget",
            Self::Opaque(_) => "a function",
            _ => "a string",
        }
    }
}

macro_rules! from {
    ($($type:ty: |$name:pat_param| $value:expr;)*) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from($name: $type) -> Self {
                $value
            }
        }
    )*};
}

from! {
    (): |()| Self::Nil;
    bool: |flag| Self::Bool(flag);
    i32: |whole| Self::Int(whole.into());
    u32: |whole| Self::Int(whole.into());
    i64: |whole| Self::Int(whole);
    usize: |whole| Self::Int(i64::try_from(whole).unwrap_or(i64::MAX));
    f32: |number| Self::Number(number.into());
    f64: |number| Self::Number(number);
    &str: |text| Self::Text(text.into());
    &String: |text| Self::Text(text.into());
    String: |text| Self::Text(text.into());
    Text: |text| Self::Text(text);
    Vec<Value>: |items| Self::List(Rc::new(items));
    Map: |map| Self::Map(Rc::new(map));
    WidgetId: |widget| Self::Widget(widget);
    Color: |color| Self::Color(color);
    Length: |length| Self::Length(length);
    [Length; 2]: |lengths| Self::Lengths(lengths);
    Vec2: |pair| Self::Pair(pair);
    [f32; 2]: |pair| Self::Pair(pair.into());
    Sides: |sides| Self::Sides(sides);
    DerivedSize: |size| Self::DerivedSize(Rc::new(size));
    Edge: |edge| Self::Edge(Rc::new(edge));
    Target: |target| Self::Target(target);
    Gradient: |gradient| Self::Gradient(gradient);
    Stroke: |stroke| Self::Stroke(stroke);
    Shadow: |shadow| Self::Shadows([shadow].into());
    Rc<[Shadow]>: |shadows| Self::Shadows(shadows);
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nil, Into::into)
    }
}
