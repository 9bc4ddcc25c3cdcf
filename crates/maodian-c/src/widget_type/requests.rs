//! What a widget's callbacks ask of the UI.

use std::ffi::c_char;

use crate::api::pointer_of;
use crate::arguments::{text, write_optional};
use crate::session::enter_widget;
use crate::*;

/// Paints a widget again, because something changed that is not a property.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_request_paint(ui: MaodianUi, widget: MaodianWidget) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.request_paint(widget)))
}

/// Measures a widget again, because something changed that is not a property.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_request_measure(ui: MaodianUi, widget: MaodianWidget) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.request_measure(widget)))
}

/// Has a widget's `tick` called once after `seconds`, or in the next update with 0. The earliest request wins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_request_tick(ui: MaodianUi, widget: MaodianWidget, seconds: f64) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.request_tick(widget, seconds)))
}

/// Writes a property as a player's edit: a binding stays, and one to a plain path is written back. Answers whether the
/// value changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_edit(
    ui: MaodianUi,
    widget: MaodianWidget,
    name: *const c_char,
    value: MaodianValue,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, session| Ok(ui.try_edit(widget, text(name)?, session.import(value)?)?))
}

/// Makes a part, which styles can skin by its name, inside a widget or one of its parts. `part` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_add_part(
    ui: MaodianUi,
    parent: MaodianWidget,
    type_name: *const c_char,
    name: *const c_char,
    part: *mut MaodianWidget,
) -> MaodianStatus {
    enter_widget(ui, parent, |ui, parent, _| {
        write_optional(part, ui.add_part(parent, text(type_name)?, text(name)?.to_owned())?.to_bits())
    })
}

/// Gives a widget the rest of a pointer's press, and cancels the click.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_capture_pointer(ui: MaodianUi, widget: MaodianWidget, pointer: i64) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.capture(pointer_of(pointer), widget)))
}
