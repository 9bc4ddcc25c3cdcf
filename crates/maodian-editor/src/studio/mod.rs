//! What turns the layout editor into a studio: assets, components, styles, animation, languages and publishing.

pub(crate) mod assets;
mod components;
mod data;
mod devices;
pub(crate) mod gallery;
mod languages;
pub(crate) mod modes;
mod outside;
mod publish;
mod settings;
mod source;
pub(crate) mod timeline;

use maodian::{Affine, Sides, Ui, Vec2, WidgetId};

pub(crate) use self::data::sample;
use crate::{Editor, Result};

pub(crate) fn install(editor: &mut Editor) -> Result {
    let modules = [
        modes::install,
        components::install,
        assets::install,
        timeline::install,
        data::install,
        languages::install,
        source::install,
        gallery::install,
        assets::slicing::install,
        devices::install,
        settings::install,
        publish::install,
        outside::install,
    ];
    modules.iter().try_for_each(|install| install(editor))
}

/// Draws `ui` in a widget of the chrome, on a screen of `size` units that are `zoom` of the chrome's each.
fn embed(chrome: &mut Ui, widget: WidgetId, ui: &mut Ui, size: Vec2, insets: Sides, zoom: f32) {
    crate::stage::set_screen(ui, size, insets, zoom * chrome.scale());
    chrome.embed(widget, ui.update(0.0), Affine::IDENTITY);
}
