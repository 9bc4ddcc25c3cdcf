//! The description of a widget type: its properties, events, methods, parts and theme.

use std::borrow::Cow;
use std::rc::Rc;

use maodian_markup::WidgetDescription;
use maodian_value::{Value, WidgetId};

use super::AccessibleRole;
use crate::event::COMMON_EVENTS;
use crate::property::{Property, PropertyInfo, PropertyKey, PropertyName, Values};
use crate::props::COMMON;
use crate::tree::Flags;
use crate::{Error, ErrorKind, Result, Ui, Widget, did_you_mean};

type MethodFn = dyn Fn(&mut Ui, WidgetId, &str, &[Value]) -> Result<Value>;

/// An event, method or part of a widget type.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MemberInfo {
    /// Its name: kebab case for events and parts, snake case for methods.
    pub name: Cow<'static, str>,
    /// What it is, in Markdown.
    pub doc: Cow<'static, str>,
}

impl MemberInfo {
    pub(crate) const fn new(name: &'static str, doc: &'static str) -> Self {
        Self { name: Cow::Borrowed(name), doc: Cow::Borrowed(doc) }
    }
}

/// Describes a widget type for [`Ui::register`](crate::Ui::register).
///
/// Each text may be a literal or a `String`. The type owns its `String`s, and is dropped with its `Ui`.
#[derive(Clone)]
pub struct WidgetType {
    pub(super) name: Cow<'static, str>,
    pub(super) doc: Cow<'static, str>,
    pub(crate) make: Rc<dyn Fn() -> Box<dyn Widget>>,
    pub(super) run_method: Option<Rc<MethodFn>>,
    /// Its entry in `maodian.toml`, if it was made from that.
    pub(crate) description: Option<Rc<WidgetDescription>>,
    pub(super) properties: Vec<PropertyInfo>,
    pub(super) changed_defaults: Vec<(PropertyInfo, Cow<'static, str>)>,
    pub(super) events: Vec<MemberInfo>,
    pub(super) methods: Vec<MemberInfo>,
    pub(super) parts: Vec<MemberInfo>,
    repeated_parts: Vec<Cow<'static, str>>,
    pub(crate) theme: Vec<Cow<'static, str>>,
    flags: Flags,
    pub(crate) edits_text: bool,
    pub(crate) takes_templates: bool,
    pub(crate) is_for_add_ons: bool,
    pub(crate) hears_children: bool,
    pub(crate) hears_showing: bool,
    pub(crate) hears_states: bool,
    pub(crate) heard: Vec<PropertyKey>,
    pub(super) is_part_only: bool,
    role: AccessibleRole,
    part_roles: Vec<(Cow<'static, str>, AccessibleRole)>,
    /// If it shows tooltips, the property that takes a plain tooltip's text.
    pub(crate) tooltip_text: Option<PropertyKey>,
    /// If it shows reload errors, the property that takes the message.
    pub(crate) reload_error_text: Option<PropertyKey>,
    pub(crate) shows_drag_ghosts: bool,
    pub(crate) shows_candidates: bool,
    /// Filled in by registration.
    pub(crate) defaults: Values,
}

/// Building.
impl WidgetType {
    /// A type whose widgets `make` builds. `doc` says what it is for, in Markdown.
    pub fn new<W: Widget>(
        name: impl Into<Cow<'static, str>>,
        doc: impl Into<Cow<'static, str>>,
        make: impl Fn() -> W + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            doc: doc.into(),
            make: Rc::new(move || Box::new(make())),
            run_method: None,
            description: None,
            properties: Vec::new(),
            changed_defaults: Vec::new(),
            events: Vec::new(),
            methods: Vec::new(),
            parts: Vec::new(),
            repeated_parts: Vec::new(),
            theme: Vec::new(),
            flags: Flags::empty(),
            edits_text: false,
            takes_templates: false,
            is_for_add_ons: false,
            hears_children: false,
            hears_showing: false,
            hears_states: false,
            heard: Vec::new(),
            is_part_only: false,
            role: AccessibleRole::Automatic,
            part_roles: Vec::new(),
            tooltip_text: None,
            reload_error_text: None,
            shows_drag_ghosts: false,
            shows_candidates: false,
            defaults: Values::default(),
        }
    }

    /// Adds a list of properties from [`properties!`](crate::properties).
    #[must_use]
    pub fn properties(mut self, list: &[&'static PropertyInfo]) -> Self {
        self.properties.extend(list.iter().copied().cloned());
        self
    }

    /// Adds one property, such as one from [`PropertyInfo::owned`].
    #[must_use]
    pub fn property(mut self, info: PropertyInfo) -> Self {
        self.properties.push(info);
        self
    }

    /// Gives a property another default for this type, written as in a layout.
    #[must_use]
    pub fn default<T>(mut self, property: Property<T>, value: impl Into<Cow<'static, str>>) -> Self {
        self.changed_defaults.push((property.info().clone(), value.into()));
        self
    }

    /// As [`default`](Self::default), by name. It fails unless the property is common or has been added already.
    pub fn default_by_name(mut self, name: &str, value: impl Into<Cow<'static, str>>) -> Result<Self> {
        let info = self.property_named(name)?.clone();
        self.changed_defaults.push((info, value.into()));
        Ok(self)
    }

    /// Declares an event that it emits, beside the common ones.
    #[must_use]
    pub fn event(mut self, name: impl Into<Cow<'static, str>>, doc: impl Into<Cow<'static, str>>) -> Self {
        self.events.push(MemberInfo { name: name.into(), doc: doc.into() });
        self
    }

    /// Declares a method that [`Widget::call`] runs.
    #[must_use]
    pub fn method(mut self, name: impl Into<Cow<'static, str>>, doc: impl Into<Cow<'static, str>>) -> Self {
        self.methods.push(MemberInfo { name: name.into(), doc: doc.into() });
        self
    }

    /// Has `run` answer its methods, in place of [`Widget::call`]. They can then be called while the widget is running,
    /// as a script that implements it needs.
    #[must_use]
    pub fn runs_methods(self, run: impl Fn(&mut Ui, WidgetId, &str, &[Value]) -> Result<Value> + 'static) -> Self {
        Self { run_method: Some(Rc::new(run)), ..self }
    }

    /// Declares a part that styles can skin.
    #[must_use]
    pub fn part(mut self, name: impl Into<Cow<'static, str>>, doc: impl Into<Cow<'static, str>>) -> Self {
        self.parts.push(MemberInfo { name: name.into(), doc: doc.into() });
        self
    }

    /// Declares a part that a widget has many of, such as a dropdown's rows. The widgets that a layout puts in one have
    /// ids of their own, and read what [`Ui::set_part_names`](crate::Ui::set_part_names) gives.
    #[must_use]
    pub fn repeated_part(mut self, name: impl Into<Cow<'static, str>>, doc: impl Into<Cow<'static, str>>) -> Self {
        let name = name.into();
        self.repeated_parts.push(name.clone());
        self.part(name, doc)
    }

    /// Adds its default look to the theme: the XML of a layout that holds `<Style for="…">` elements.
    #[must_use]
    pub fn theme(mut self, xml: impl Into<Cow<'static, str>>) -> Self {
        self.theme.push(xml.into());
        self
    }

    /// Declares what its widgets are to a screen reader.
    #[must_use]
    pub fn role(self, role: AccessibleRole) -> Self {
        Self { role, ..self }
    }

    /// Declares what one of its parts is to a screen reader, in place of the role of the part's own type.
    #[must_use]
    pub fn part_role(mut self, part: impl Into<Cow<'static, str>>, role: AccessibleRole) -> Self {
        self.part_roles.push((part.into(), role));
        self
    }

    /// Each tooltip is shown in a widget of this type. A plain tooltip is written to its `text` property, and the
    /// content of a `<Tooltip>` element becomes its child. Of several such types, the last registered is used.
    #[must_use]
    pub fn shows_tooltips(self, text: impl PropertyName) -> Self {
        Self { tooltip_text: Some(text.to_key()), ..self }
    }

    /// What follows the pointer during a drag is put in a widget of this type. Of several such types, the last
    /// registered is used.
    #[must_use]
    pub fn shows_drag_ghosts(self) -> Self {
        Self { shows_drag_ghosts: true, ..self }
    }

    /// The input method's [candidates](crate::Candidates) are shown in a widget of this type. It needs the properties
    /// `items`, `selected`, `page-number` and `page-count`, where counting starts at 1 and 0 is none. Of several such
    /// types, the last registered is used.
    #[must_use]
    pub fn shows_candidates(self) -> Self {
        Self { shows_candidates: true, ..self }
    }

    /// The reason for a failed reload is shown in a widget of this type, by writing it to the `text` property. Of
    /// several such types, the last registered is used.
    #[must_use]
    pub fn shows_reload_errors(self, text: impl PropertyName) -> Self {
        Self { reload_error_text: Some(text.to_key()), ..self }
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

    /// Add-ons may use it. Declare this only if its properties and events reach nothing outside the widget, and it
    /// finds other widgets through [`Ui::find_target`](crate::Ui::find_target).
    #[must_use]
    pub fn for_add_ons(self) -> Self {
        Self { is_for_add_ons: true, ..self }
    }

    /// Its widgets draw `background` and `border` themselves, and get no box's `shadow`.
    #[must_use]
    pub fn draws_own_box(self) -> Self {
        Self { flags: self.flags | Flags::DRAWS_OWN_BOX, ..self }
    }

    /// It is a text field: a press focuses it, and while it has the focus every key is consumed.
    #[must_use]
    pub fn edits_text(self) -> Self {
        Self { edits_text: true, ..self }
    }

    /// The children that a layout gives it are not built, but kept as its [`Ui::templates`](crate::Ui::templates).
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

    /// Asks for [`Widget::changed`] with `style` whenever one of its states turns on or off.
    #[must_use]
    pub fn hears_states(self) -> Self {
        Self { hears_states: true, ..self }
    }

    /// Asks for [`Widget::changed`] for a common property that places or is inherited, such as `dock` or `enabled`, and
    /// for `border`, `clip` and `radius`.
    #[must_use]
    pub fn hears(mut self, property: impl PropertyName) -> Self {
        self.heard.push(property.to_key());
        self
    }

    /// It only serves as a part of other widgets, so [`Ui::widget_types`](crate::Ui::widget_types) and suggestions leave it out.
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
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it is for, in Markdown.
    pub fn doc(&self) -> &str {
        &self.doc
    }

    /// Its properties, without the common ones.
    pub fn own_properties(&self) -> &[PropertyInfo] {
        &self.properties
    }

    /// Its own properties, then the common ones.
    pub fn all_properties(&self) -> impl Iterator<Item = &PropertyInfo> {
        self.properties.iter().chain(COMMON.iter().copied())
    }

    /// One of [all its properties](Self::all_properties), by its name in kebab or snake case.
    pub fn property_named(&self, name: &str) -> Result<&PropertyInfo> {
        self.all_properties().find(|info| info.is_named(name)).ok_or_else(|| {
            let help = did_you_mean(name, self.all_properties().map(|info| &*info.name));
            Error::of(ErrorKind::Unknown, format!("`{}` has no property `{name}`", self.name), help)
        })
    }

    /// Whether `maodian.toml` is all that it comes from: it is a script's, or stands in for one of the game's.
    pub fn is_described(&self) -> bool {
        self.description.is_some()
    }

    /// The path of the script that implements it, if `maodian.toml` names one.
    pub fn script(&self) -> Option<&str> {
        Some(&self.description.as_ref()?.script.as_ref()?.0)
    }

    /// The defaults that it changes, as they would be written in a layout.
    pub fn changed_defaults(&self) -> &[(PropertyInfo, Cow<'static, str>)] {
        &self.changed_defaults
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

    /// Whether it declares a [repeated part](Self::repeated_part) of this name.
    pub fn repeats_part(&self, name: &str) -> bool {
        self.repeated_parts.iter().any(|part| part == name)
    }

    /// Its parts.
    pub fn parts(&self) -> &[MemberInfo] {
        &self.parts
    }

    /// The [role](Self::role) that it declares.
    pub fn accessible_role(&self) -> AccessibleRole {
        self.role
    }

    /// The role that it [declares for one of its parts](Self::part_role), if any.
    pub fn accessible_role_of_part(&self, part: &str) -> Option<AccessibleRole> {
        self.part_roles.iter().rfind(|(name, _)| name == part).map(|(_, role)| *role)
    }

    pub(crate) fn flags(&self) -> Flags {
        self.flags
    }
}
