//! Maodian's standard widgets, each with its default look.
//!
//! A module holds a widget's properties as constants, for [`Ui::get`] and [`Ui::set`].

pub mod button;
pub mod caption;
pub mod choice;
pub mod image;
pub mod label;
mod panel;

use maodian_core::{Result, Ui};

/// Registers every standard widget type.
pub fn register_all(ui: &mut Ui) -> Result {
    ui.register(panel::widget_type())?;
    ui.register(image::widget_type())?;
    ui.register(label::widget_type())?;
    ui.register(button::widget_type())?;
    Ok(())
}
