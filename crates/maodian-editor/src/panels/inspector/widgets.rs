//! The panel's widgets in the chrome.

use crate::context::handles::handles;

handles! {
    pub(super) struct Widgets {
        color,
        color_code,
        color_eyedropper,
        colors,
        colors_body,
        colors_close,
        colors_code_line,
        colors_hsb,
        colors_named,
        colors_rgb,
        colors_title,
        eyedropper,
        fill_conic,
        fill_image,
        fill_linear,
        fill_none,
        fill_radial,
        fill_solid,
        fill_types,
        gradient,
        gradient_numbers,
        gradient_repeat,
        gradient_reverse,
        inspector,
        inspector_id,
        inspector_search,
        mask_hint,
        menu_field,
        presets,
        stop_remove,
        stops,
        stops_band,
    }
}
