//! The widgets of the types that `maodian.toml` describes.

mod input;
mod placeholder;
mod scripted;

use maodian_core::Ui;

pub(crate) fn install(ui: &mut Ui) {
    ui.set_described_bases(placeholder::base_type(), scripted::base_type());
}
