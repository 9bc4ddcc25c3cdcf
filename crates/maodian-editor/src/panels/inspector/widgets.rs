//! The panel's widgets in the chrome.

use crate::context::handles::handles;

handles! {
    pub(super) struct Widgets {
        color,
        colors,
        colors_box,
        colors_named,
        colors_outside,
        inspector,
        inspector_id,
        inspector_search,
        menu_field,
        presets,
    }
}
