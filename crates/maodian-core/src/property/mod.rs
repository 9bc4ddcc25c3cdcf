//! The one property table: what every spelling, script, style and tool reads.

pub mod common;
mod intern;
pub(crate) mod keywords;
mod kinds;
mod parse;
mod suggest;
mod tables;
mod tiled_cells;
mod typed;
mod values;

use std::borrow::Cow;
use std::marker::PhantomData;

use maodian_value::Kind;

pub use self::intern::keyword_kind;
pub use self::kinds::kind_named;
pub(crate) use self::kinds::name_of_kind;
pub(crate) use self::parse::parse_value;
pub(crate) use self::suggest::meant_property;
pub(crate) use self::tables::{Declared, PropertyTables, TypeIx};
pub use self::typed::FromValue;
pub(crate) use self::values::{Values, plain, split_size};

/// A property's name as a number, the same for `font-size` and `font_size`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PropertyKey(u32);

impl PropertyKey {
    /// The key of `name`. Two names of one widget type never share a key: registration checks it.
    #[inline]
    pub const fn of(name: &str) -> Self {
        let bytes = name.as_bytes();
        let mut index = 0;
        let mut hash = 0x811c_9dc5_u32;
        while index < bytes.len() {
            hash = (hash ^ fold(bytes[index]) as u32).wrapping_mul(0x0100_0193);
            index += 1;
        }
        Self(hash)
    }

    /// Its bits in a Bloom filter, which lets most lookups of unset properties end at once.
    #[inline]
    pub(crate) const fn bits(self) -> u64 {
        1 << (self.0 >> 26) | 1 << (self.0 >> 12 & 63)
    }

    #[inline]
    pub(crate) const fn may_be_in(self, mask: u64) -> bool {
        mask & self.bits() == self.bits()
    }
}

const fn fold(byte: u8) -> u8 {
    if byte == b'_' { b'-' } else { byte }
}

bitflags::bitflags! {
    /// What a property's change invalidates.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Affects: u16 {
        /// The widget is painted again.
        const PAINT = 1;
        /// Its content is measured again.
        const MEASURE = 1 << 1;
        /// Its text is shaped again: see [`View::take_text_change`](crate::View::take_text_change).
        const TEXT = 1 << 2;
        /// [`Widget::changed`](crate::Widget::changed) is called.
        const NOTIFY = 1 << 3;
        /// Its anchors and size are solved again.
        const PLACE = 1 << 4;
        /// Its docked and flowed children are arranged again.
        const ARRANGE = 1 << 5;
        /// It is drawn elsewhere, or cut or faded differently, with its descendants.
        const EFFECT = 1 << 6;
        /// What its descendants inherit changes.
        const INHERIT = 1 << 7;
        /// Its place in the drawing order changes.
        const ORDER = 1 << 8;
        /// Other styles or states apply.
        const STYLE = 1 << 9;
        /// It may take the pointer where it didn't, or the reverse.
        const HIT = 1 << 10;
        /// It is drawn as a picture of its own or no longer, or that picture is filtered or shown differently.
        const GROUP = 1 << 15;
    }
}

bitflags::bitflags! {
    /// How a property's value is kept.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Storage: u8 {
        /// The widget knows the value, and [`Widget::read`](crate::Widget::read) gives it. Every write is notified.
        const COMPUTED = 1;
        /// Computed, and can't be written.
        const READ_ONLY = 1 << 1 | 1;
        /// Taken from the parent when it is not set. Only common properties are inherited.
        const INHERITED = 1 << 2;
        /// A list that stays in the data when it is bound: read it with [`Ui::items`](crate::Ui::items).
        const ITEMS = 1 << 3;
        /// Text that players read. Values that are bound into it are isolated for direction, and it reads back plain.
        const SHOWN = 1 << 4;
        /// A binding to it is evaluated for each item of a list, by an [`ItemView`](crate::ItemView). It then reads as true.
        const PER_ITEM = 1 << 5;
        /// Computed, but what is read is not meant to be written back. A hot reload keeps only what was written.
        const DERIVED = 1 << 6 | 1;
    }
}

/// A row of the property table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PropertyInfo {
    /// In kebab case.
    pub name: Cow<'static, str>,
    /// The name as a number.
    pub key: PropertyKey,
    /// The values that it takes.
    pub kind: Kind,
    /// The default value, as it would be written in a layout. Empty for no value.
    pub default: Cow<'static, str>,
    /// What it does, in Markdown.
    pub doc: Cow<'static, str>,
    /// What a change invalidates.
    pub affects: Affects,
    /// How the value is kept.
    pub storage: Storage,
}

impl PropertyInfo {
    /// Whether `name` is this property's, in kebab or snake case.
    #[inline]
    pub fn is_named(&self, name: &str) -> bool {
        let is_alike = || self.name.bytes().zip(name.bytes()).all(|(ours, theirs)| ours == fold(theirs));
        self.name.len() == name.len() && (self.name == name || is_alike())
    }
}

/// A property that reads as a `T`. Declare them with [`properties!`](crate::properties).
#[derive(Debug)]
pub struct Property<T> {
    info: &'static PropertyInfo,
    key: PropertyKey,
    default: tables::KnownDefault,
    reads_as: PhantomData<fn() -> T>,
}

impl<T> Clone for Property<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Property<T> {}

impl<T> Property<T> {
    /// A typed handle for a row of the table. [`properties!`](crate::properties) calls this for each of its rows.
    pub const fn new(info: &'static PropertyInfo) -> Self {
        let default = match &info.default {
            Cow::Borrowed(default) => *default,
            Cow::Owned(default) => default.as_str(),
        };
        Self { info, key: info.key, default: tables::KnownDefault::of(info.kind, default), reads_as: PhantomData }
    }

    /// Its row of the table.
    pub const fn info(self) -> &'static PropertyInfo {
        self.info
    }

    /// Its name, in kebab case.
    pub fn name(self) -> &'static str {
        &self.info.name
    }

    /// Its name as a number.
    #[inline]
    pub const fn key(self) -> PropertyKey {
        self.key
    }
}

impl<T> PartialEq<Property<T>> for PropertyKey {
    #[inline]
    fn eq(&self, property: &Property<T>) -> bool {
        *self == property.key
    }
}

impl PropertyInfo {
    /// A property that is known at compile time. `name` is in kebab case. A change to it invalidates nothing until
    /// [`affecting`](Self::affecting) says otherwise.
    pub const fn new(name: &'static str, kind: Kind, default: &'static str, doc: &'static str) -> Self {
        Self {
            name: Cow::Borrowed(name),
            key: PropertyKey::of(name),
            kind,
            default: Cow::Borrowed(default),
            doc: Cow::Borrowed(doc.trim_ascii()),
            affects: Affects::empty(),
            storage: Storage::empty(),
        }
    }

    /// A property that is described at run time, for [`WidgetType::property`](crate::WidgetType::property). `name` is
    /// in kebab or snake case. [`keyword_kind`] makes the `kind` of a property that takes one of a list of words.
    pub fn owned(name: &str, kind: Kind, default: &str, doc: &str) -> Self {
        Self {
            name: Cow::Owned(name.replace('_', "-")),
            key: PropertyKey::of(name),
            kind,
            default: Cow::Owned(default.to_owned()),
            doc: Cow::Owned(doc.trim().to_owned()),
            affects: Affects::empty(),
            storage: Storage::empty(),
        }
    }

    /// Sets what a change to the property invalidates.
    #[must_use]
    pub const fn affecting(mut self, affects: Affects) -> Self {
        self.affects = affects;
        self
    }

    /// Sets how the property's value is kept.
    #[must_use]
    pub const fn stored_as(mut self, storage: Storage) -> Self {
        self.storage = storage;
        self
    }
}

/// Names a property: a [`Property`], a [`PropertyKey`], or a string in kebab or snake case.
pub trait PropertyName: Copy {
    /// The name as a number.
    fn to_key(self) -> PropertyKey;

    /// The name, if it came as text and so has to be checked.
    fn written(&self) -> Option<&str> {
        None
    }

    /// The name for a message.
    fn shown(&self) -> &str {
        self.written().unwrap_or("?")
    }
}

impl<T> PropertyName for Property<T> {
    #[inline]
    fn to_key(self) -> PropertyKey {
        self.key
    }

    fn shown(&self) -> &str {
        &self.info.name
    }
}

impl PropertyName for PropertyKey {
    #[inline]
    fn to_key(self) -> PropertyKey {
        self
    }
}

impl PropertyName for &str {
    #[inline]
    fn to_key(self) -> PropertyKey {
        PropertyKey::of(self)
    }

    #[inline]
    fn written(&self) -> Option<&str> {
        Some(self)
    }
}

/// Declares properties as constants, and a list of them all for [`WidgetType::properties`](crate::WidgetType::properties).
///
/// A row is `NAME: ReadType = "name", kind, "default", [affects] [storage];` with flags of [`Affects`] and
/// [`Storage`]. Its doc comment is also what tools and the reference show.
///
/// ```
/// maodian_core::properties! {
///     /// The gauge's properties.
///     pub GAUGE;
///     /// How full it is.
///     LEVEL: f32 = "level", maodian_core::Kind::Fraction, "0", [PAINT];
/// }
/// assert_eq!(GAUGE[0].doc, "How full it is.");
/// ```
#[macro_export]
macro_rules! properties {
    (
        $(#[$meta:meta])* $visibility:vis $list:ident;
        $(
            $(#[doc = $doc:literal])+
            $constant:ident: $type:ty = $name:literal, $kind:expr, $default:literal,
            [$($affects:ident)*] $([$($storage:ident)*])?;
        )*
    ) => {
        $(
            $(#[doc = $doc])+
            $visibility const $constant: $crate::Property<$type> = $crate::Property::new(
                const {
                    &$crate::PropertyInfo::new($name, $kind, $default, concat!($($doc),+))
                        .affecting($crate::Affects::empty()$(.union($crate::Affects::$affects))*)
                        .stored_as($crate::Storage::empty()$($(.union($crate::Storage::$storage))*)?)
                },
            );
        )*
        $(#[$meta])*
        $visibility const $list: &[&$crate::PropertyInfo] = &[$($constant.info()),*];
    };
}
