//! Maodian's standard widgets, each with its default look.
//!
//! A module holds a widget's properties as constants, for [`Ui::get`] and [`Ui::set`].

pub mod button;
pub mod caption;
pub mod choice;
pub mod image;
pub mod label;
mod list;
mod overlay;
mod panel;
mod repeat;

mod check_box;
mod color_picker;
mod controls;
mod dialog;
mod dropdown;
mod icon;
mod joystick;
mod mark;
mod menu;
mod progress;
mod range;
mod slider;
mod spinner;
mod splitter;
mod tabs;
mod scroll;
mod tree;
mod tutorial_mask;

use maodian_core::{Result, Ui};

/// Registers every standard widget type.
pub fn register_all(ui: &mut Ui) -> Result {
    ui.register(panel::widget_type())?;
    ui.register(repeat::widget_type())?;
    ui.register(image::widget_type())?;
    ui.register(label::widget_type())?;
    ui.register(button::widget_type())?;
    register_controls(ui)
}

fn register_controls(ui: &mut Ui) -> Result {
    let types = [
        icon::widget_type,
        mark::widget_type,
        dialog::widget_type,
        check_box::check_box_type,
        check_box::radio_type,
        slider::widget_type,
        progress::widget_type,
        spinner::widget_type,
        dropdown::widget_type,
        dropdown::option_type,
        tabs::tabs_type,
        tabs::tab_type,
        menu::bar_type,
        menu::menu_type,
        menu::context_menu_type,
        menu::item_type,
        menu::separator_type,
        splitter::widget_type,
        joystick::widget_type,
        color_picker::widget_type,
    ];
    types.into_iter().try_for_each(|widget_type| ui.register(widget_type()))
    ui.register(scroll::bar::widget_type())?;
    ui.register(scroll::view::widget_type())?;
    ui.register(list::widget_type())?;
    ui.register(tree::widget_type())?;
    ui.register(overlay::tooltip_type())?;
    ui.register(overlay::ghost_type())?;
    ui.register(tutorial_mask::widget_type())?;
    Ok(())
}
