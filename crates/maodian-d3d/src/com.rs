use std::ffi::c_void;

use windows::Win32::Foundation::{E_OUTOFMEMORY, E_POINTER, RECT};
use windows::core::{IUnknown, Interface, Result};

use crate::Error;

/// Takes a reference of our own to `pointer`, which is null or a live COM object, checking that it is a `T`.
pub(crate) unsafe fn add_reference<T: Interface>(pointer: *mut c_void) -> Result<T> {
    // SAFETY: the caller vouches for the pointer.
    unsafe { IUnknown::from_raw_borrowed(&pointer) }.ok_or(E_POINTER)?.cast()
}

/// Calls a function that returns its object through an argument.
pub(crate) fn create_object<T>(make: impl FnOnce(&mut Option<T>) -> Result<()>) -> Result<T> {
    let mut object = None;
    make(&mut object)?;
    Ok(object.ok_or(E_POINTER)?)
}

pub(crate) fn failed_to(action: &str) -> impl Fn(windows::core::Error) -> Error {
    move |cause| Error::new(action, cause)
}

pub(crate) fn rect([x, y, width, height]: [u32; 4]) -> RECT {
    RECT { left: x as i32, top: y as i32, right: (x + width) as i32, bottom: (y + height) as i32 }
}

/// The size of `count` values, as Direct3D takes it.
pub(crate) fn byte_count<T>(count: usize) -> Result<u32> {
    let bytes = count.checked_mul(size_of::<T>()).and_then(|bytes| bytes.try_into().ok());
    Ok(bytes.ok_or(E_OUTOFMEMORY)?)
}

/// Copies a picture out of mapped memory, which has a row at each multiple of `pitch`.
#[cfg(feature = "headless")]
pub(crate) unsafe fn read_rows(size: [u32; 2], first: *const c_void, pitch: usize) -> maodian_soft::Canvas {
    // SAFETY: the caller vouches for the rows.
    let row = |y| unsafe { std::slice::from_raw_parts(first.cast::<u8>().add(y * pitch), size[0] as usize * 4) };
    maodian_soft::Canvas::from_rows(size, (0..size[1] as usize).map(row))
}
