//! Describing and registering a type.

use std::ffi::{c_char, c_void};
use std::rc::Rc;

use maodian::{Affects, PropertyInfo, WidgetType, kind_named};

use super::instance::{GameType, GameWidget};
use crate::arguments::{known_size, optional_text, read, slice, text};
use crate::callback::Callback;
use crate::session::enter;
use crate::status::{ApiError, ApiResult};
use crate::*;

/// With `hit="auto"` its widgets let the pointer through, unless they have a handler, tooltip or background.
pub const MAODIAN_TYPE_DECORATION: u32 = 1;
/// Outside a flow, the `auto` size of its widgets is their parent's.
pub const MAODIAN_TYPE_FILLS_PARENT: u32 = 2;
/// Its widgets draw `background` and `border` themselves.
pub const MAODIAN_TYPE_DRAWS_OWN_BOX: u32 = 4;
/// Its widgets get draws of their own, so that moving or fading one repaints nothing.
pub const MAODIAN_TYPE_ISOLATED: u32 = 8;
/// Add-ons may use it. Set this only if its widgets reach nothing outside themselves.
pub const MAODIAN_TYPE_FOR_ADD_ONS: u32 = 16;

type Trait = (u32, fn(WidgetType) -> WidgetType);

const TRAITS: [Trait; 5] = [
    (MAODIAN_TYPE_DECORATION, WidgetType::decoration),
    (MAODIAN_TYPE_FILLS_PARENT, WidgetType::fills_parent),
    (MAODIAN_TYPE_DRAWS_OWN_BOX, WidgetType::draws_own_box),
    (MAODIAN_TYPE_ISOLATED, WidgetType::isolated),
    (MAODIAN_TYPE_FOR_ADD_ONS, WidgetType::for_add_ons),
];

/// A property of a widget type.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MaodianPropertyInfo {
    /// In kebab case.
    pub name: *const c_char,
    /// The values that it takes, such as `number`, `fraction`, `color`, `text` or `image`; or words, such as `arc|bar`.
    pub kind: *const c_char,
    /// Its default, spelt as in a layout, or null.
    pub initial: *const c_char,
    /// What it does, or null.
    pub doc: *const c_char,
    /// A change never alters the widget's size, so it isn't measured again.
    pub only_paints: bool,
}

/// An event, method or part of a widget type, or one of its defaults.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MaodianMemberInfo {
    /// In kebab case, or for a method in snake case.
    pub name: *const c_char,
    /// What it is, or null. For a default, the value, spelt as in a layout.
    pub text: *const c_char,
}

/// A widget type. Zero it first: all but `name` may stay so. A callback's negative status is logged, or from `create`
/// and `call` goes to their caller. Events that a callback emits, and its changes to the widget's own properties, are
/// delivered once it returns.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MaodianWidgetType {
    /// Its element's name.
    pub name: *const c_char,
    /// What it is for.
    pub doc: *const c_char,
    /// Its own properties.
    pub properties: *const MaodianPropertyInfo,
    /// How many of those there are.
    pub property_count: usize,
    /// The common properties that have another default for this type, such as `focusable`.
    pub defaults: *const MaodianMemberInfo,
    /// How many of those there are.
    pub default_count: usize,
    /// The events that it emits with `maodian_emit`.
    pub events: *const MaodianMemberInfo,
    /// How many of those there are.
    pub event_count: usize,
    /// The methods that `call` runs.
    pub methods: *const MaodianMemberInfo,
    /// How many of those there are.
    pub method_count: usize,
    /// The parts that it makes with `maodian_add_part`.
    pub parts: *const MaodianMemberInfo,
    /// How many of those there are.
    pub part_count: usize,
    /// Its default look: the XML of a layout that holds `<Style for="...">` elements.
    pub theme: *const c_char,
    /// Flags of `MAODIAN_TYPE_*`.
    pub flags: u32,
    /// A widget exists, with its constant values but no bindings, children or parent. `*instance` is what the other
    /// callbacks get for it, and starts as `user`.
    pub create: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            ui: MaodianUi,
            widget: MaodianWidget,
            instance: *mut *mut c_void,
        ) -> MaodianStatus,
    >,
    /// A widget is gone. It isn't called if `create` failed, and must not use the UI.
    pub destroy: Option<unsafe extern "C" fn(user: *mut c_void, instance: *mut c_void)>,
    /// One of its own properties changed. It is measured and painted again without asking.
    pub changed: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            ui: MaodianUi,
            widget: MaodianWidget,
            property: *const c_char,
        ) -> MaodianStatus,
    >,
    /// Its size, its font, the scale or a child's rectangle changed. What it moves here is laid out in the same frame.
    pub laid_out:
        Option<unsafe extern "C" fn(instance: *mut c_void, ui: MaodianUi, widget: MaodianWidget) -> MaodianStatus>,
    /// Writes the width and height of its content to `size`, in device pixels and without padding. `width` is what it
    /// has to fill, or negative for no limit. It can use only the view.
    pub measure: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            view: *const MaodianView,
            width: f32,
            size: *mut f32,
        ) -> MaodianStatus,
    >,
    /// Draws over its background and under its border and children. The result is kept until its size, a state or a
    /// property changes. It can use only the view.
    pub paint: MaodianPaint,
    /// For `hit="shape"`: answers whether it covers a point, in device pixels from its corner. Without this, that is
    /// where its paths and images are opaque. It can use only the view.
    pub covers:
        Option<unsafe extern "C" fn(instance: *mut c_void, view: *const MaodianView, x: f32, y: f32) -> MaodianStatus>,
    /// Input for it, or for a descendant that didn't use it. `MAODIAN_YES` keeps it from the ancestors' widgets.
    pub input: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            ui: MaodianUi,
            widget: MaodianWidget,
            input: *const MaodianInput,
        ) -> MaodianStatus,
    >,
    /// The time that it asked for with `maodian_request_tick` has come. `seconds` is the length of this frame.
    pub tick: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            ui: MaodianUi,
            widget: MaodianWidget,
            seconds: f64,
        ) -> MaodianStatus,
    >,
    /// Runs one of its methods. To answer, it calls `maodian_return`.
    pub call: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            ui: MaodianUi,
            widget: MaodianWidget,
            method: *const c_char,
            arguments: *const MaodianValue,
            count: usize,
        ) -> MaodianStatus,
    >,
}

/// Adds a widget type, for layouts, scripts and `maodian_create` alike. `size` is `sizeof *description`, which is
/// copied with its strings. `user` is released with the UI.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_register_widget_type(
    ui: MaodianUi,
    description: *const MaodianWidgetType,
    size: usize,
    user: *mut c_void,
    release: MaodianRelease,
) -> MaodianStatus {
    let user = Callback::new((), user, release).user;
    enter(ui, |ui, session| {
        known_size::<MaodianWidgetType>(size)?;
        let description = read(description)?;
        let shared = Rc::new(GameType { callbacks: description, user, session: Rc::downgrade(session) });
        let make = move || GameWidget::new(shared.clone());
        let ty = WidgetType::new(text(description.name)?.to_owned(), owned(description.doc)?, make);
        let ty = with_traits(with_members(ty, &description)?, &description)?;
        ty.check_names()?;
        Ok(ui.register(ty)?)
    })
}

/// A copy of a string, which is empty for null.
unsafe fn owned(text: *const c_char) -> ApiResult<String> {
    Ok(optional_text(text)?.unwrap_or_default().to_owned())
}

unsafe fn with_members(mut ty: WidgetType, description: &MaodianWidgetType) -> ApiResult<WidgetType> {
    for property in slice(description.properties, description.property_count)? {
        let kind = kind_named(text(property.kind)?)?;
        let info = PropertyInfo::owned(text(property.name)?, kind, &owned(property.initial)?, &owned(property.doc)?);
        let size = if property.only_paints { Affects::empty() } else { Affects::MEASURE };
        ty = ty.property(info.affecting(Affects::PAINT | Affects::NOTIFY | size));
    }
    for default in slice(description.defaults, description.default_count)? {
        ty = ty.default_by_name(text(default.name)?, text(default.text)?.to_owned())?;
    }
    for event in slice(description.events, description.event_count)? {
        ty = ty.event(text(event.name)?.replace('_', "-"), owned(event.text)?);
    }
    for method in slice(description.methods, description.method_count)? {
        ty = ty.method(text(method.name)?.to_owned(), owned(method.text)?);
    }
    for part in slice(description.parts, description.part_count)? {
        ty = ty.part(text(part.name)?.to_owned(), owned(part.text)?);
    }
    Ok(ty)
}

unsafe fn with_traits(mut ty: WidgetType, description: &MaodianWidgetType) -> ApiResult<WidgetType> {
    let mut unknown = description.flags;
    for (flag, add) in TRAITS {
        if description.flags & flag != 0 {
            ty = add(ty);
            unknown -= flag;
        }
    }
    if unknown != 0 {
        return Err(ApiError::argument(format!("{unknown} is not a flag of a widget type")));
    }
    if let Some(theme) = optional_text(description.theme)? {
        ty = ty.theme(theme.to_owned());
    }
    Ok(if description.laid_out.is_some() { ty.hears_layout() } else { ty })
}
