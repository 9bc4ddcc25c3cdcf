//! The panel's widgets in the chrome.

use crate::context::handles::handles;

handles! {
    pub(super) struct Widgets {
        curve,
        easing,
        keys_menu,
        lanes,
        timelines,
    }
}
