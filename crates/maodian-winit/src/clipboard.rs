//! The system's clipboard.

use maodian_core::Clipboard;

/// The system's clipboard, for [`Ui::set_clipboard`](maodian_core::Ui::set_clipboard).
pub struct SystemClipboard(arboard::Clipboard);

impl SystemClipboard {
    /// Connects to it, if the system has one.
    pub fn new() -> Option<Self> {
        arboard::Clipboard::new().ok().map(Self)
    }
}

impl Clipboard for SystemClipboard {
    fn read(&mut self) -> Option<String> {
        self.0.get_text().ok()
    }

    fn write(&mut self, text: &str) {
        // Another program may be holding it, and a player can only try again.
        let _ = self.0.set_text(text);
    }
}
