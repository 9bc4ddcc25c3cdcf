//! Reads what C passes, and writes what it asks for.

use std::ffi::{CStr, c_char};

use crate::status::{ApiError, ApiResult};

pub(crate) unsafe fn text<'a>(text: *const c_char) -> ApiResult<&'a str> {
    optional_text(text)?.ok_or_else(|| ApiError::argument("a string is null"))
}

pub(crate) unsafe fn optional_text<'a>(text: *const c_char) -> ApiResult<Option<&'a str>> {
    (!text.is_null()).then(|| utf8(CStr::from_ptr(text).to_bytes())).transpose()
}

pub(crate) fn utf8(bytes: &[u8]) -> ApiResult<&str> {
    str::from_utf8(bytes)
        .map_err(|error| ApiError::argument(format!("a string is not UTF-8 at byte {}", error.valid_up_to())))
}

pub(crate) unsafe fn slice<'a, T>(start: *const T, count: usize) -> ApiResult<&'a [T]> {
    if count == 0 {
        Ok(&[])
    } else if start.is_null() || count > isize::MAX as usize / size_of::<T>() {
        Err(ApiError::argument(format!("an array of {count} items is null or too long")))
    } else {
        Ok(std::slice::from_raw_parts(start, count))
    }
}

pub(crate) unsafe fn read<T: Copy>(from: *const T) -> ApiResult<T> {
    from.as_ref().copied().ok_or_else(|| ApiError::argument("a structure is null"))
}

/// A structure's size says which version the game was compiled with. A later version adds fields past the end of the
/// last, and its function goes on accepting the shorter sizes.
pub(crate) fn known_size<T>(size: usize) -> ApiResult {
    if size == size_of::<T>() {
        return Ok(());
    }
    Err(ApiError::argument(format!("this library's structure has {} bytes, not {size}", size_of::<T>())))
}

/// Writes a call's result through `out`. Fails if `out` is null.
pub(crate) unsafe fn write_result<T>(out: *mut T, value: T) -> ApiResult {
    require(out)?;
    write_optional(out, value)
}

/// Writes a point or a size. Fails if either place is null.
pub(crate) unsafe fn write_pair<T>(first: *mut T, second: *mut T, [x, y]: [T; 2]) -> ApiResult {
    write_result(first, x)?;
    write_result(second, y)
}

/// Writes a result that the caller may not want through `out`, unless that is null.
pub(crate) unsafe fn write_optional<T>(out: *mut T, value: T) -> ApiResult {
    if !out.is_null() {
        out.write(value);
    }
    Ok(())
}

/// Fails if `out` is null. Call it before creating or taking something that would be lost if it couldn't be returned.
pub(crate) fn require<T>(out: *mut T) -> ApiResult {
    if out.is_null() { Err(ApiError::argument("the place for the result is null")) } else { Ok(()) }
}

/// The item that one of the header's constants stands for.
pub(crate) fn choose<T: Copy>(choices: &[T], number: u32, what: &str) -> ApiResult<T> {
    choices.get(number as usize).copied().ok_or_else(|| ApiError::argument(format!("{number} is not {what}")))
}
