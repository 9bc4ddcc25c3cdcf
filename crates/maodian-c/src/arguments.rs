//! Reads what C passes, and writes what it asks for.

use std::ffi::{CStr, c_char};

use crate::status::{Attempt, Fault};

pub(crate) unsafe fn text<'a>(text: *const c_char) -> Attempt<&'a str> {
    optional_text(text)?.ok_or_else(|| Fault::argument("a string is null"))
}

pub(crate) unsafe fn optional_text<'a>(text: *const c_char) -> Attempt<Option<&'a str>> {
    (!text.is_null()).then(|| utf8(CStr::from_ptr(text).to_bytes())).transpose()
}

pub(crate) fn utf8(bytes: &[u8]) -> Attempt<&str> {
    str::from_utf8(bytes)
        .map_err(|error| Fault::argument(format!("a string is not UTF-8 at byte {}", error.valid_up_to())))
}

pub(crate) unsafe fn slice<'a, T>(start: *const T, count: usize) -> Attempt<&'a [T]> {
    if count == 0 {
        Ok(&[])
    } else if start.is_null() || count > isize::MAX as usize / size_of::<T>() {
        Err(Fault::argument(format!("an array of {count} items is null or too long")))
    } else {
        Ok(std::slice::from_raw_parts(start, count))
    }
}

pub(crate) unsafe fn read<T: Copy>(from: *const T) -> Attempt<T> {
    from.as_ref().copied().ok_or_else(|| Fault::argument("a structure is null"))
}

/// A structure's size says which version the game was compiled with. So far each has one version; a later one adds
/// fields past the end of the last, and must go on accepting the shorter sizes.
pub(crate) fn known_size<T>(size: usize) -> Attempt {
    if size == size_of::<T>() {
        return Ok(());
    }
    Err(Fault::argument(format!("this library's structure has {} bytes, not {size}", size_of::<T>())))
}

/// Writes what a call is for.
pub(crate) unsafe fn give<T>(out: *mut T, value: T) -> Attempt {
    require(out)?;
    offer(out, value)
}

/// Writes what the caller may not want.
pub(crate) unsafe fn offer<T>(out: *mut T, value: T) -> Attempt {
    if !out.is_null() {
        out.write(value);
    }
    Ok(())
}

/// For a call to fail before it makes or takes something that would be lost.
pub(crate) fn require<T>(out: *mut T) -> Attempt {
    if out.is_null() { Err(Fault::argument("the place for the result is null")) } else { Ok(()) }
}

/// The item that one of the header's constants stands for.
pub(crate) fn choose<T: Copy>(choices: &[T], number: u32, what: &str) -> Attempt<T> {
    choices.get(number as usize).copied().ok_or_else(|| Fault::argument(format!("{number} is not {what}")))
}
