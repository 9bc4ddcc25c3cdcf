//! What a widget's callbacks can see while it is measured or painted.

use std::cell::Cell;
use std::ffi::c_char;
use std::ptr::NonNull;

use maodian::widgets::canvas::TextOptions;
use maodian::{Color, Kind, Painter, Stroke, Value, Vec2, View};

use crate::arguments::{optional_text, read, text, write_result};
use crate::registry::new_handle;
use crate::session::Session;
use crate::status::{ApiError, ApiResult, IntoStatus, guard};
use crate::value::Arena;
use crate::*;

/// Further from a widget's corner, an `f32` can't tell neighbouring pixels apart.
pub(super) const FARTHEST: f32 = 1e7;

/// A widget while it is measured or painted. It lasts until the callback returns. Here and in the functions that take
/// it, lengths are in device pixels from the widget's corner, and colours are `0xRRGGBBAA` with straight alpha.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MaodianView {
    /// Tells it from the views of other callbacks.
    pub handle: u64,
    /// The widget.
    pub widget: MaodianWidget,
    /// Its width, as last laid out.
    pub width: f32,
    /// Its height, as last laid out.
    pub height: f32,
    /// Device pixels to a logical unit. Properties are in those.
    pub scale: f32,
    /// Its padding: left, top, right and bottom.
    pub padding: [f32; 4],
    /// In `paint`, its `radius`, clockwise from the top left.
    pub radii: [f32; 4],
    /// Its inherited text colour.
    pub color: u32,
    /// Whether it is laid out from right to left.
    pub is_mirrored: bool,
}

/// How text is drawn. Zeroed, it has the widget's own `font`, `font-size` and `color`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MaodianTextStyle {
    /// A font's file or family, or null.
    pub font: *const c_char,
    /// The font's size, or 0.
    pub size: f32,
    /// The letters' colour, or 0.
    pub color: u32,
    /// The width of a line around the letters, or 0.
    pub outline_width: f32,
    /// That line's colour.
    pub outline_color: u32,
    /// The point of the text's box that is placed, in fractions of its width and height.
    pub pivot: [f32; 2],
    /// The width at which it wraps, or 0.
    pub wrap_width: f32,
    /// Whether it is bold.
    pub is_bold: bool,
    /// Whether it is italic.
    pub is_italic: bool,
}

/// What the core lent to a widget.
pub(super) enum Target<'a, 'b> {
    View(&'a mut View<'b>),
    Painter(&'a mut Painter<'b>),
}

impl<'b> Target<'_, 'b> {
    pub(super) fn view(&mut self) -> &mut View<'b> {
        match self {
            Self::View(view) => view,
            Self::Painter(painter) => painter,
        }
    }
}

/// What the functions of one callback's view work on.
pub(super) struct Loan<'a, 'b, 'c> {
    pub target: &'a mut Target<'b, 'c>,
    pub session: &'a Session,
    pub widget: MaodianWidget,
    /// Holds the values that they return.
    arena: Arena,
}

thread_local! {
    /// The handle and the [`Loan`] of the innermost callback, unless a function is using that.
    static CURRENT: Cell<Option<(u64, NonNull<()>)>> = const { Cell::new(None) };
}

/// Lets C use `target` during `call`, which must not unwind.
pub(super) fn lend(
    session: &Session,
    widget: MaodianWidget,
    target: &mut Target,
    call: impl FnOnce(*const MaodianView) -> MaodianStatus,
) -> MaodianStatus {
    let radii = if let Target::Painter(painter) = target { painter.radii() } else { [0.0; 4] };
    let view = target.view();
    let Color { r, g, b, a } = view.color();
    let shown = MaodianView {
        handle: new_handle(),
        widget,
        width: view.bounds().size.x,
        height: view.bounds().size.y,
        scale: view.scale(),
        padding: view.padding().to_array(),
        radii,
        color: u32::from_be_bytes([r, g, b, a]),
        is_mirrored: view.is_mirrored(),
    };
    let mut loan = Loan { target, session, widget, arena: Arena::default() };
    let outer = CURRENT.replace(Some((shown.handle, NonNull::from(&mut loan).cast())));
    let status = call(&shown);
    CURRENT.set(outer);
    loan.arena.free(session);
    status
}

/// Runs the body of a C function that takes a view.
pub(super) unsafe fn enter_view<A: IntoStatus>(
    view: *const MaodianView,
    act: impl FnOnce(&mut Loan) -> ApiResult<A>,
) -> MaodianStatus {
    let current = CURRENT.take();
    let status = guard(|| {
        let wanted = read(view)?.handle;
        let ended = || ApiError::new(MAODIAN_ERROR_HANDLE, "a view can only be used by the callback that was given it");
        let (_, loan) = current.filter(|(handle, _)| *handle == wanted).ok_or_else(ended)?;
        // SAFETY: `lend` is waiting further up this thread's stack, and nobody else can take the loan until it is put
        // back. `act` works for any lifetimes, so it can keep nothing.
        act(unsafe { loan.cast::<Loan>().as_mut() })
    });
    CURRENT.set(current);
    status
}

pub(super) fn color_of(number: u32) -> Color {
    let [r, g, b, a] = number.to_be_bytes();
    Color::rgba(r, g, b, a)
}

pub(super) fn finite<const N: usize>(numbers: [f32; N]) -> ApiResult<[f32; N]> {
    match numbers.iter().find(|number| number.is_nan() || number.abs() > FARTHEST) {
        Some(number) => Err(ApiError::argument(format!("{number} is not a number within the limit of {FARTHEST}"))),
        None => Ok(numbers),
    }
}

/// A value that is spelt as in a layout. A path starts at the project's root.
pub(super) fn parse(kind: Kind, written: &str) -> ApiResult<Value> {
    let invalid = |error: &dyn std::fmt::Display| ApiError::new(MAODIAN_ERROR_VALUE, error.to_string());
    match kind.parse(written).map_err(|error| invalid(&error))? {
        Value::Path(path) if !path.starts_with("host:") => {
            Ok(Value::Path(maodian::files::resolve("", &path).map_err(|error| invalid(&error))?.into()))
        }
        value => Ok(value),
    }
}

/// The options for a style, which may be null. They are in logical units.
pub(super) unsafe fn text_options(style: *const MaodianTextStyle, scale: f32) -> ApiResult<TextOptions> {
    let mut options = TextOptions::default();
    let Some(style) = style.as_ref() else { return Ok(options) };
    let lengths = finite([style.size, style.outline_width, style.wrap_width])?;
    let [size, outline, width] = lengths.map(|length| (length > 0.0).then_some(length / scale));
    options.font = optional_text(style.font)?.map(|font| parse(Kind::Font, font)).transpose()?;
    options.size = size;
    options.color = (style.color != 0).then(|| color_of(style.color));
    options.outline = outline.map(|width| Stroke::new(width, color_of(style.outline_color)));
    options.pivot = finite(style.pivot)?.into();
    options.width = width;
    options.bold = style.is_bold;
    options.italic = style.is_italic;
    Ok(options)
}

fn property(view: &View, name: &str) -> ApiResult<Value> {
    let unknown = || ApiError::new(MAODIAN_ERROR_UNKNOWN, format!("the widget has no property `{name}`"));
    view.value(name).cloned().ok_or_else(unknown)
}

/// Reads one of the widget's properties. The value lasts until the callback returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_view_get(
    view: *const MaodianView,
    name: *const c_char,
    value: *mut MaodianValue,
) -> MaodianStatus {
    enter_view(view, |loan| {
        let found = match property(loan.target.view(), text(name)?)? {
            Value::Unset => Value::Nil,
            found => found,
        };
        write_result(value, loan.arena.value(loan.session, &found))
    })
}

/// Reads a property that holds a colour. With no value, that is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_view_color(
    view: *const MaodianView,
    name: *const c_char,
    color: *mut u32,
) -> MaodianStatus {
    enter_view(view, |loan| match property(loan.target.view(), text(name)?)? {
        Value::Color(Color { r, g, b, a }) => write_result(color, u32::from_be_bytes([r, g, b, a])),
        Value::Nil | Value::Unset => write_result(color, 0),
        _ => Err(ApiError::new(MAODIAN_ERROR_VALUE, format!("`{}` doesn't hold a colour", text(name)?))),
    })
}

/// Answers whether the widget is in a state, such as `hover`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_view_has_state(view: *const MaodianView, state: *const c_char) -> MaodianStatus {
    enter_view(view, |loan| Ok(loan.target.view().has_state(text(state)?)))
}

unsafe fn write_size(out: *mut f32, size: Vec2) -> ApiResult {
    write_result(out.cast::<[f32; 2]>(), [size.x, size.y])
}

/// Writes the width and height of plain text to `size`. `style` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_measure_text(
    view: *const MaodianView,
    plain: *const c_char,
    style: *const MaodianTextStyle,
    size: *mut f32,
) -> MaodianStatus {
    enter_view(view, |loan| {
        let view = loan.target.view();
        let scale = view.scale();
        write_size(size, text_options(style, scale)?.measure(view, text(plain)?) * scale)
    })
}

/// Writes to `size` the width and height that an image has when nothing sizes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_measure_image(
    view: *const MaodianView,
    path: *const c_char,
    size: *mut f32,
) -> MaodianStatus {
    enter_view(view, |loan| {
        let Value::Path(path) = parse(Kind::Image, text(path)?)? else { return write_size(size, Vec2::ZERO) };
        let view = loan.target.view();
        let image = view.image_named(&path);
        write_size(size, view.image_size(image))
    })
}
