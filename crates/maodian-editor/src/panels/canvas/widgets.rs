//! The panel's widgets in the chrome.

use crate::context::handles::handles;

handles! {
    pub(super) struct Widgets {
        canvas,
        device,
        device_size,
        overlay,
        picture,
        playfield,
        ruler_x,
        ruler_y,
        zoom,
    }
}
