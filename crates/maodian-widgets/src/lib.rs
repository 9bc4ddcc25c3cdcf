//! Maodian's standard widgets, each with its default look.
//!
//! A module holds a widget's properties as constants, for [`Ui::get`] and [`Ui::set`].

pub mod button;
mod candidates;
pub mod canvas;
pub mod caption;
mod check_box;
pub mod choice;
mod clip;
mod color_picker;
mod controls;
mod cooldown;
mod described;
mod dialog;
mod dropdown;
mod icon;
pub mod image;
mod joystick;
pub mod label;
mod lettering;
mod list;
mod mark;
mod menu;
mod overlay;
mod panel;
mod particles;
mod progress;
mod range;
mod repeat;
mod scroll;
mod shape;
mod slider;
mod spinner;
mod splitter;
mod table;
mod tabs;
mod text;
mod toasts;
mod tree;
mod tutorial_mask;
pub mod writing_mode;

use maodian_core::{Result, Ui};

pub use self::text::Edit;

/// Registers every standard widget type.
pub fn register_all(ui: &mut Ui) -> Result {
    // A type's theme may name only the types before it.
    let types = [
        panel::widget_type,
        repeat::widget_type,
        image::widget_type,
        label::widget_type,
        clip::widget_type,
        cooldown::widget_type,
        shape::widget_type,
        shape::line::widget_type,
        particles::widget_type,
        canvas::widget_type,
        button::widget_type,
        icon::widget_type,
        mark::widget_type,
        scroll::bar::widget_type,
        scroll::view::widget_type,
        list::widget_type,
        tree::widget_type,
        table::widget_type,
        table::column::widget_type,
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
        overlay::tooltip_type,
        overlay::ghost_type,
        tutorial_mask::widget_type,
        toasts::widget_type,
    ];
    for describe in types {
        ui.register(describe().for_add_ons())?;
    }
    for widget_type in text::widget_types() {
        ui.register(widget_type.for_add_ons())?;
    }
    ui.register(candidates::widget_type())?;
    described::install(ui);
    Ok(())
}
