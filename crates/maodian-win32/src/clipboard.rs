//! The system's clipboard.

use std::ffi::c_void;

use maodian_core::Clipboard;
use windows_sys::Win32::Foundation::GlobalFree;
use windows_sys::Win32::System::DataExchange::*;
use windows_sys::Win32::System::Memory::*;

const CF_UNICODETEXT: u32 = 13;

/// The system's clipboard, for [`Ui::set_clipboard`](maodian_core::Ui::set_clipboard).
pub struct SystemClipboard(*mut c_void);

impl SystemClipboard {
    /// What it copies belongs to `window`, an `HWND`.
    pub fn new(window: *mut c_void) -> Self {
        Self(window)
    }

    /// Opens the clipboard and runs `act`. Returns `None` if another program is holding the clipboard.
    fn while_open<T>(&self, act: impl FnOnce() -> Option<T>) -> Option<T> {
        // SAFETY: Windows checks the handle.
        if unsafe { OpenClipboard(self.0) } == 0 {
            return None;
        }
        let result = act();
        // SAFETY: it is open.
        unsafe { CloseClipboard() };
        result
    }
}

impl Clipboard for SystemClipboard {
    fn read(&mut self) -> Option<String> {
        // SAFETY: the memory is read while it is locked, and only within its size.
        self.while_open(|| unsafe {
            let memory = GetClipboardData(CF_UNICODETEXT);
            let start = Some(GlobalLock(memory).cast::<u16>()).filter(|start| !start.is_null())?;
            let units = std::slice::from_raw_parts(start, GlobalSize(memory) / 2);
            let text = String::from_utf16_lossy(units.split(|unit| *unit == 0).next().unwrap_or_default());
            GlobalUnlock(memory);
            Some(text.replace("\r\n", "\n"))
        })
    }

    fn write(&mut self, text: &str) {
        let units: Vec<u16> = text.replace("\r\n", "\n").replace('\n', "\r\n").encode_utf16().chain([0]).collect();
        // SAFETY: the memory is written while it is locked, and is as large as the text. Windows takes it over.
        self.while_open(|| unsafe {
            let memory = GlobalAlloc(GMEM_MOVEABLE, units.len() * 2);
            let start = Some(GlobalLock(memory).cast::<u16>()).filter(|start| !start.is_null())?;
            start.copy_from_nonoverlapping(units.as_ptr(), units.len());
            GlobalUnlock(memory);
            if EmptyClipboard() == 0 || SetClipboardData(CF_UNICODETEXT, memory).is_null() {
                GlobalFree(memory);
            }
            Some(())
        });
    }
}
