//! Finding, making and removing widgets.

use std::ffi::c_char;

use maodian::{Vec2, WidgetId};

use crate::arguments::{require, slice, text, write_pair, write_result};
use crate::session::{enter, enter_widget, live_widget};
use crate::status::{ApiError, ApiResult};
use crate::*;

/// A position for `maodian_place_many`.
#[repr(C)]
pub struct MaodianPlace {
    /// Skipped if it has been removed.
    pub widget: MaodianWidget,
    /// The x of its `pos`, in logical units.
    pub x: f32,
    /// The y of its `pos`.
    pub y: f32,
    /// Its distance from the camera.
    pub depth: f32,
}

unsafe fn write_widget(out: *mut MaodianWidget, widget: Option<WidgetId>) -> ApiResult<bool> {
    write_result(out, widget.map_or(0, WidgetId::to_bits))?;
    Ok(widget.is_some())
}

unsafe fn write_found(out: *mut MaodianWidget, id: &str, find: impl FnOnce(&str) -> Option<WidgetId>) -> ApiResult {
    if !write_widget(out, find(id))? {
        return Err(ApiError::new(MAODIAN_ERROR_UNKNOWN, format!("no widget has the id `{id}`")));
    }
    Ok(())
}

/// Gives the widget with this id, such as `ok`, `first/label` or `bag:first`. An unknown id gives 0 and an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_find(ui: MaodianUi, id: *const c_char, widget: *mut MaodianWidget) -> MaodianStatus {
    enter(ui, |ui, _| write_found(widget, text(id)?, |id| ui.find(id)))
}

/// As `maodian_find`, but as a script of `widget` finds it: in its row or component, then in its layout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_find_in(
    ui: MaodianUi,
    widget: MaodianWidget,
    id: *const c_char,
    found: *mut MaodianWidget,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| write_found(found, text(id)?, |id| ui.find_in(&ui.scope_of(widget)?, id)))
}

/// Gives the screen, which is the parent of every top-level widget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_root(ui: MaodianUi, root: *mut MaodianWidget) -> MaodianStatus {
    enter(ui, |ui, _| write_result(root, ui.root().to_bits()))
}

/// Gives a widget's parent, or 0. Like the next seven, it answers whether there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_parent(
    ui: MaodianUi,
    widget: MaodianWidget,
    parent: *mut MaodianWidget,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| write_widget(parent, ui.parent(widget)))
}

/// Gives a widget's first child.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_first_child(
    ui: MaodianUi,
    widget: MaodianWidget,
    child: *mut MaodianWidget,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| {
        ui.refresh_bindings();
        write_widget(child, ui.children(widget).next())
    })
}

/// Gives the sibling after a widget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_next_sibling(
    ui: MaodianUi,
    widget: MaodianWidget,
    sibling: *mut MaodianWidget,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| write_widget(sibling, ui.next_sibling(widget)))
}

/// Gives the sibling before a widget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_previous_sibling(
    ui: MaodianUi,
    widget: MaodianWidget,
    sibling: *mut MaodianWidget,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| write_widget(sibling, ui.previous_sibling(widget)))
}

/// Gives a composite widget's first part of this name, such as a slider's `thumb`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_part(
    ui: MaodianUi,
    widget: MaodianWidget,
    name: *const c_char,
    part: *mut MaodianWidget,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| write_widget(part, ui.part(widget, text(name)?)))
}

/// Gives the widget that takes the pointer at a point of the screen, in logical units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_widget_at(ui: MaodianUi, x: f32, y: f32, widget: *mut MaodianWidget) -> MaodianStatus {
    enter(ui, |ui, _| write_widget(widget, ui.widget_at(Vec2::new(x, y))))
}

/// Gives the innermost widget under the mouse.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_hovered(ui: MaodianUi, widget: *mut MaodianWidget) -> MaodianStatus {
    enter(ui, |ui, _| write_widget(widget, ui.hovered()))
}

/// Gives the widget that gets the keys.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_focused(ui: MaodianUi, widget: *mut MaodianWidget) -> MaodianStatus {
    enter(ui, |ui, _| write_widget(widget, ui.focused()))
}

/// Answers whether a tooltip is shown, and gives it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_tooltip(ui: MaodianUi, tooltip: *mut MaodianWidget) -> MaodianStatus {
    enter(ui, |ui, _| write_widget(tooltip, ui.tooltip()))
}

/// Gives a widget the focus, or with 0 takes it away. Answers whether a widget took it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_focus(ui: MaodianUi, widget: MaodianWidget) -> MaodianStatus {
    enter(ui, |ui, _| {
        if widget == 0 {
            ui.clear_focus();
            return Ok(false);
        }
        Ok(ui.focus(live_widget(ui, widget)?))
    })
}

/// Scrolls a widget into view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_reveal(ui: MaodianUi, widget: MaodianWidget) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.reveal(widget, None)))
}

/// Answers whether a handle names a widget that has not been removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_is_alive(ui: MaodianUi, widget: MaodianWidget) -> MaodianStatus {
    enter(ui, |ui, _| Ok(WidgetId::from_bits(widget).is_some_and(|widget| ui.is_alive(widget))))
}

/// Answers whether a widget is on the screen, and neither it nor an ancestor is hidden.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_is_shown(ui: MaodianUi, widget: MaodianWidget) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.is_shown(widget)))
}

/// Answers whether a widget is `ancestor`, or a descendant or part of it.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_is_within(ui: MaodianUi, widget: MaodianWidget, ancestor: MaodianWidget) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.is_within(widget, live_widget(ui, ancestor)?)))
}

/// Answers whether a modal widget keeps the player from a widget.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_is_behind_modal(ui: MaodianUi, widget: MaodianWidget) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.is_behind_modal(widget)))
}

/// Gives the name of a widget's type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_type_name(
    ui: MaodianUi,
    widget: MaodianWidget,
    name: *mut *const c_char,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, session| {
        write_result(name, session.export_text(ui.type_name(widget).unwrap_or_default()))
    })
}

/// Makes a widget or a component's instance, which is not on the screen until it is added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_create(
    ui: MaodianUi,
    type_name: *const c_char,
    widget: *mut MaodianWidget,
) -> MaodianStatus {
    enter(ui, |ui, _| {
        require(widget)?;
        write_result(widget, ui.create(text(type_name)?)?.to_bits())
    })
}

/// Makes `child` the last child of `parent`, taking it from where it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_add(ui: MaodianUi, parent: MaodianWidget, child: MaodianWidget) -> MaodianStatus {
    enter_widget(ui, parent, |ui, parent, _| Ok(ui.add(parent, live_widget(ui, child)?)?))
}

/// Makes `child` the child of `parent` at `index`, from 0, or the last if there are fewer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_insert(
    ui: MaodianUi,
    parent: MaodianWidget,
    child: MaodianWidget,
    index: usize,
) -> MaodianStatus {
    enter_widget(ui, parent, |ui, parent, _| Ok(ui.insert(parent, live_widget(ui, child)?, index)?))
}

/// Takes a widget out of its parent and off the screen. It lives on, as if it had just been made.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_detach(ui: MaodianUi, widget: MaodianWidget) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.detach(widget)?))
}

/// Removes a widget with its descendants, and releases their handlers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_remove(ui: MaodianUi, widget: MaodianWidget) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| Ok(ui.remove(widget)?))
}

/// Gives a widget's rectangle on the screen, in logical units, up to date. With `as_drawn`, it is the box around the
/// widget after `translate`, `rotate` and `scale`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_rect(
    ui: MaodianUi,
    widget: MaodianWidget,
    as_drawn: bool,
    rect: *mut MaodianRect,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| {
        let found = if as_drawn { ui.drawn_rect(widget) } else { ui.rect(widget) };
        write_result(rect, found.unwrap_or_default().into())
    })
}

/// Gives a widget's rectangle from its parent's corner, in logical units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_local_rect(
    ui: MaodianUi,
    widget: MaodianWidget,
    rect: *mut MaodianRect,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| write_result(rect, ui.local_rect(widget).unwrap_or_default().into()))
}

/// Gives how far a widget's shown children reach from its content's corner, with its padding, in logical units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_content_extent(
    ui: MaodianUi,
    widget: MaodianWidget,
    width: *mut f32,
    height: *mut f32,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| write_pair(width, height, ui.content_extent(widget).into()))
}

/// Converts a point of the screen, in place, to one from a widget's corner, through every transform. Both are in
/// logical units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_to_local(
    ui: MaodianUi,
    widget: MaodianWidget,
    x: *mut f32,
    y: *mut f32,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| {
        // `to_local` goes by the last layout, which reading a rectangle brings up to date.
        ui.local_rect(widget);
        convert_point(x, y, |point| ui.to_local(widget, point))
    })
}

/// The reverse of `maodian_to_local`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_to_screen(
    ui: MaodianUi,
    widget: MaodianWidget,
    x: *mut f32,
    y: *mut f32,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| convert_point(x, y, |point| ui.to_screen(widget, point)))
}

unsafe fn convert_point(x: *mut f32, y: *mut f32, convert: impl FnOnce(Vec2) -> Vec2) -> ApiResult {
    require(x)?;
    require(y)?;
    let point = convert(Vec2::new(x.read(), y.read()));
    write_result(x, point.x)?;
    write_result(y, point.y)
}

/// Moves many widgets at once, as for name plates. With `by_depth`, nearer ones are drawn in front of their siblings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_place_many(
    ui: MaodianUi,
    places: *const MaodianPlace,
    count: usize,
    by_depth: bool,
) -> MaodianStatus {
    enter(ui, |ui, _| {
        let read =
            |place: &MaodianPlace| Some((WidgetId::from_bits(place.widget)?, Vec2::new(place.x, place.y), place.depth));
        let places = slice(places, count)?.iter().filter_map(read);
        if by_depth {
            ui.place_by_depth(places);
        } else {
            ui.place_many(places.map(|(widget, at, _)| (widget, at)));
        }
        Ok(())
    })
}
