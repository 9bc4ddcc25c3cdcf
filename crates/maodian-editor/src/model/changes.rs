//! The kinds of change that a module can watch for.

bitflags::bitflags! {
    /// What has changed since the watchers last ran.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Changes: u16 {
        /// Another project was opened, or files came or went.
        const PROJECT = 1;
        /// Another document is active, or one was opened, closed or saved.
        const TABS = 1 << 1;
        /// A document's text changed, and the canvas has followed.
        const DOCUMENT = 1 << 2;
        /// With `DOCUMENT`: the canvas was loaded anew. Without this, only plain values of some widgets changed, and a
        /// watcher must do no work that grows with the document.
        const RELOADED = 1 << 15;
        /// Other elements are selected, hidden or locked.
        const SELECTION = 1 << 3;
        /// A gesture changed attributes that are not written yet.
        const DRAFT = 1 << 4;
        /// The canvas was panned or zoomed, or shows another device or other aids.
        const VIEW = 1 << 5;
        /// What is drawn over the canvas changed.
        const OVERLAY = 1 << 6;
        /// Play mode began or ended.
        const MODE = 1 << 7;
        /// The editor's own language changed.
        const LANGUAGE = 1 << 8;
        /// Every frame.
        const FRAME = 1 << 9;
        /// Other panels are in view.
        const PANELS = 1 << 10;
        /// The whole project was checked again.
        const PROBLEMS = 1 << 11;
    }
}
