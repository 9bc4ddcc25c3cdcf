//! Joins the halves of characters that come as two `WM_CHAR` messages.

use windows_sys::Win32::Globalization::*;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::GetKeyboardLayout;

#[derive(Default)]
pub(crate) struct Characters {
    pub code_page: Option<u32>,
    /// A high surrogate or a lead byte.
    pub first_half: Option<u16>,
}

/// Each method returns no text until a character is whole. A half that stays alone is dropped.
impl Characters {
    pub(crate) fn push_utf16(&mut self, unit: u16) -> String {
        let first = self.first_half.take();
        if (0xd800..0xdc00).contains(&unit) {
            self.first_half = Some(unit);
        }
        char::decode_utf16(first.into_iter().chain([unit])).flatten().collect()
    }

    pub(crate) fn push_ansi(&mut self, unit: u16) -> String {
        let code_page = self.code_page.unwrap_or_else(keyboard_code_page);
        let [high, low] = unit.to_be_bytes();
        // Some input methods send both bytes at once.
        if let Some(lead) = Some(high).filter(|high| *high != 0).or(self.first_half.take().map(|lead| lead as u8)) {
            return decode(code_page, &[lead, low]);
        }
        // SAFETY: it takes no pointer.
        if unsafe { IsDBCSLeadByteEx(code_page, low) } != 0 {
            self.first_half = Some(unit);
            return String::new();
        }
        decode(code_page, &[low])
    }
}

fn decode(code_page: u32, bytes: &[u8]) -> String {
    let mut wide = [0; 2];
    // SAFETY: both lengths are those of their buffers.
    let length = unsafe {
        MultiByteToWideChar(code_page, MB_ERR_INVALID_CHARS, bytes.as_ptr(), bytes.len() as i32, wide.as_mut_ptr(), 2)
    };
    String::from_utf16_lossy(&wide[..length as usize])
}

fn keyboard_code_page() -> u32 {
    let mut code_page = CP_ACP;
    // SAFETY: with `LOCALE_RETURN_NUMBER` it writes one `u32`, which is two wide characters.
    unsafe {
        let language = GetKeyboardLayout(0) as usize as u16;
        let wanted = LOCALE_IDEFAULTANSICODEPAGE | LOCALE_RETURN_NUMBER;
        GetLocaleInfoW(language.into(), wanted, (&raw mut code_page).cast(), 2);
    }
    code_page
}
