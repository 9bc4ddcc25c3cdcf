//! Widget types by name.

use std::ops::Index;

use maodian_value::WidgetId;
use rustc_hash::FxHashMap;

use crate::event::COMMON_EVENTS;
use crate::property::{Declared, Property, PropertyInfo, PropertyKey, PropertyTables, TypeIx, Values, parse_value};
use crate::props::COMMON;
use crate::tree::Flags;
use crate::{Error, ErrorKind, Result, Ui, Widget, did_you_mean};

/// An event, method or part of a widget type.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MemberInfo {
    /// Its name: kebab case for events and parts, snake case for methods.
    pub name: &'static str,
    /// What it is, in Markdown.
    pub doc: &'static str,
}

/// Describes a widget type for [`Ui::register`].
pub struct WidgetType {
    name: &'static str,
    doc: &'static str,
    pub(crate) make: Box<dyn Fn() -> Box<dyn Widget>>,
    properties: Vec<&'static PropertyInfo>,
    spelt_defaults: Vec<(&'static PropertyInfo, &'static str)>,
    events: Vec<MemberInfo>,
    methods: Vec<MemberInfo>,
    parts: Vec<MemberInfo>,
    pub(crate) theme: Vec<&'static str>,
    flags: Flags,
    pub(crate) edits_text: bool,
    pub(crate) takes_templates: bool,
    pub(crate) hears_children: bool,
    pub(crate) hears_showing: bool,
    pub(crate) heard: Vec<PropertyKey>,
    is_part_only: bool,
    /// Filled in by registration.
    pub(crate) defaults: Values,
}

/// Building.
impl WidgetType {
    /// A type whose widgets `make` builds. `doc` says what it is for, in Markdown.
    pub fn new<W: Widget>(name: &'static str, doc: &'static str, make: impl Fn() -> W + 'static) -> Self {
        Self {
            name,
            doc,
            make: Box::new(move || Box::new(make())),
            properties: Vec::new(),
            spelt_defaults: Vec::new(),
            events: Vec::new(),
            methods: Vec::new(),
            parts: Vec::new(),
            theme: Vec::new(),
            flags: Flags::empty(),
            edits_text: false,
            takes_templates: false,
            hears_children: false,
            hears_showing: false,
            heard: Vec::new(),
            is_part_only: false,
            defaults: Values::default(),
        }
    }

    /// Adds a list of properties from [`properties!`](crate::properties).
    #[must_use]
    pub fn properties(mut self, list: &[&'static PropertyInfo]) -> Self {
        self.properties.extend(list);
        self
    }

    /// Gives a property another default for this type, spelt as in a layout.
    #[must_use]
    pub fn default<T>(mut self, property: Property<T>, value: &'static str) -> Self {
        self.spelt_defaults.push((property.info(), value));
        self
    }

    /// Declares an event that it emits, beside the common ones.
    #[must_use]
    pub fn event(mut self, name: &'static str, doc: &'static str) -> Self {
        self.events.push(MemberInfo { name, doc });
        self
    }

    /// Declares a method that [`Widget::call`] runs.
    #[must_use]
    pub fn method(mut self, name: &'static str, doc: &'static str) -> Self {
        self.methods.push(MemberInfo { name, doc });
        self
    }

    /// Declares a part that styles can skin.
    #[must_use]
    pub fn part(mut self, name: &'static str, doc: &'static str) -> Self {
        self.parts.push(MemberInfo { name, doc });
        self
    }

    /// Adds its default look to the theme: the XML of a layout that holds `<Style for="…">` elements.
    #[must_use]
    pub fn theme(mut self, xml: &'static str) -> Self {
        self.theme.push(xml);
        self
    }

    /// With `hit="auto"` it lets the pointer through, unless it has a handler, tooltip or background.
    #[must_use]
    pub fn decoration(self) -> Self {
        Self { flags: self.flags | Flags::DECORATION, ..self }
    }

    /// Outside a flow and without a `layout`, its `auto` size is its parent's.
    #[must_use]
    pub fn fills_parent(self) -> Self {
        Self { flags: self.flags | Flags::FILLS_PARENT, ..self }
    }

    /// Its widgets draw `shadow` themselves, instead of getting a box's.
    #[must_use]
    pub fn draws_own_shadow(self) -> Self {
        Self { flags: self.flags | Flags::DRAWS_OWN_SHADOW, ..self }
    }

    /// It is a text field: a press focuses it, and while it has the focus every key is consumed.
    #[must_use]
    pub fn edits_text(self) -> Self {
        Self { edits_text: true, ..self }
    }

    /// The children that a layout gives it are not built, but kept as its [`Ui::templates`].
    #[must_use]
    pub fn takes_templates(self) -> Self {
        Self { takes_templates: true, ..self }
    }

    /// Asks for [`Widget::children_changed`].
    #[must_use]
    pub fn hears_children(self) -> Self {
        Self { hears_children: true, ..self }
    }

    /// Asks for [`Widget::changed`] with `visible` whenever it is shown or hidden, also with an ancestor.
    #[must_use]
    pub fn hears_showing(self) -> Self {
        Self { hears_showing: true, ..self }
    }

    /// Asks for [`Widget::changed`] for a common property that places or is inherited, such as `dock` or `enabled`.
    #[must_use]
    pub fn hears<T>(mut self, property: Property<T>) -> Self {
        self.heard.push(property.key());
        self
    }

    /// It only serves as a part of other widgets, so [`Ui::widget_types`] and suggestions leave it out.
    #[must_use]
    pub fn part_only(self) -> Self {
        Self { is_part_only: true, ..self }
    }

    /// Asks for [`Widget::laid_out`].
    #[must_use]
    pub fn hears_layout(self) -> Self {
        Self { flags: self.flags | Flags::HEARS_LAYOUT, ..self }
    }

    /// Its widgets get draw calls of their own, so that moving or fading one repaints and uploads nothing.
    #[must_use]
    pub fn isolated(self) -> Self {
        Self { flags: self.flags | Flags::ISOLATED, ..self }
    }
}

/// Reading, for tools.
impl WidgetType {
    /// Its element's name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it is for, in Markdown.
    pub fn doc(&self) -> &'static str {
        self.doc
    }

    /// Its properties, without the common ones.
    pub fn own_properties(&self) -> &[&'static PropertyInfo] {
        &self.properties
    }

    /// Its own properties, then the common ones.
    pub fn all_properties(&self) -> impl Iterator<Item = &'static PropertyInfo> + '_ {
        self.properties.iter().chain(COMMON).copied()
    }

    /// The defaults that it changes, as spelt.
    pub fn changed_defaults(&self) -> &[(&'static PropertyInfo, &'static str)] {
        &self.spelt_defaults
    }

    /// Its events, without the common ones.
    pub fn own_events(&self) -> &[MemberInfo] {
        &self.events
    }

    /// Its own events, then the common ones.
    pub fn all_events(&self) -> impl Iterator<Item = &MemberInfo> {
        self.events.iter().chain(COMMON_EVENTS)
    }

    /// Whether it is [only decoration](Self::decoration) rather than a control.
    pub fn is_decoration(&self) -> bool {
        self.flags.contains(Flags::DECORATION)
    }

    /// Whether its children in a layout are [templates](Self::takes_templates).
    pub fn has_templates(&self) -> bool {
        self.takes_templates
    }

    /// Its methods.
    pub fn methods(&self) -> &[MemberInfo] {
        &self.methods
    }

    /// Its parts.
    pub fn parts(&self) -> &[MemberInfo] {
        &self.parts
    }

    pub(crate) fn flags(&self) -> Flags {
        self.flags
    }
}

pub(crate) struct Registry {
    types: Vec<WidgetType>,
    by_name: FxHashMap<&'static str, TypeIx>,
    pub properties: PropertyTables,
}

impl Index<TypeIx> for Registry {
    type Output = WidgetType;

    #[inline]
    fn index(&self, ty: TypeIx) -> &WidgetType {
        &self.types[usize::from(ty)]
    }
}

impl Registry {
    /// The screen's type is the first, and has no name that a layout can use.
    pub(crate) fn new() -> Self {
        let screen = WidgetType::new("Screen", "The root of the tree.", || ()).decoration();
        Self { types: vec![screen], by_name: FxHashMap::default(), properties: PropertyTables::new() }
    }

    #[inline]
    pub(crate) fn named(&self, name: &str) -> Option<TypeIx> {
        self.by_name.get(name).copied()
    }

    #[inline]
    pub(crate) fn declared(&self, ty: TypeIx, key: PropertyKey) -> Option<&Declared> {
        self.properties.declared(ty, key)
    }

    pub(crate) fn info(&self, ty: TypeIx, name: &str) -> Option<&'static PropertyInfo> {
        self.declared(ty, PropertyKey::of(name)).map(|found| found.info).filter(|info| info.is_named(name))
    }

    /// Without the screen's.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &WidgetType> {
        self.types.iter().skip(1).filter(|ty| !ty.is_part_only)
    }
}

impl Ui {
    /// Adds a widget type, for layouts, scripts and [`create`](Self::create) alike.
    pub fn register(&mut self, mut ty: WidgetType) -> Result {
        let index = TypeIx::try_from(self.types.types.len());
        let Some(index) = index.ok().filter(|_| self.types.named(ty.name).is_none()) else {
            return Err(Error::of(ErrorKind::Value, format!("the widget type `{}` exists already", ty.name), None));
        };
        for (info, spelt) in &ty.spelt_defaults {
            ty.defaults.set_expanded(info.key, parse_value(info, (*spelt).into(), "")?);
        }
        self.types.properties.add_type(ty.name, &ty.properties)?;
        self.types.by_name.insert(ty.name, index);
        self.types.types.push(ty);
        Ok(())
    }

    /// The registered types, in the order of their registration.
    pub fn widget_types(&self) -> impl Iterator<Item = &WidgetType> {
        self.types.iter()
    }

    /// A widget's type.
    pub fn widget_type_of(&self, widget: WidgetId) -> Option<&WidgetType> {
        Some(&self.types[self.tree[self.tree.index(widget)?].ty])
    }

    pub(crate) fn unknown_type<'a>(&self, name: &str, others: impl IntoIterator<Item = &'a str>) -> Error {
        let known = self.types.iter().map(|ty| -> &'a str { ty.name }).chain(others);
        Error::of(ErrorKind::Unknown, format!("there is no widget or component `{name}`"), did_you_mean(name, known))
    }
}
