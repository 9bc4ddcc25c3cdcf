//! What every function returns, and the guard that keeps panics inside.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use maodian::draw::DeviceError;
use maodian::files::FileError;
use maodian::{Error, ErrorKind};

/// `MAODIAN_OK`, `MAODIAN_YES`, or a negative error, which `maodian_last_error` explains.
pub type MaodianStatus = i32;

/// Success. From a question it means no, and from an input call it means that the game may use the input.
pub const MAODIAN_OK: MaodianStatus = 0;
/// Success. From a question it means yes, and from an input call it means that the UI consumed the input.
pub const MAODIAN_YES: MaodianStatus = 1;
/// Only a `MaodianReader` returns it: the file is on its way, and is to be asked for again in later updates.
pub const MAODIAN_LATER: MaodianStatus = 2;
/// A null pointer, text that is not UTF-8, or a number that is not one of the constants.
pub const MAODIAN_ERROR_ARGUMENT: MaodianStatus = -1;
/// The handle is 0, what it named is gone, or it belongs to another UI or thread.
pub const MAODIAN_ERROR_HANDLE: MaodianStatus = -2;
/// There is no such id, type, property, method, event or function, or the library was built without a feature.
pub const MAODIAN_ERROR_UNKNOWN: MaodianStatus = -3;
/// A value doesn't fit.
pub const MAODIAN_ERROR_VALUE: MaodianStatus = -4;
/// A limit was reached.
pub const MAODIAN_ERROR_LIMIT: MaodianStatus = -5;
/// A file is missing or faulty.
pub const MAODIAN_ERROR_FILE: MaodianStatus = -6;
/// The graphics device refused.
pub const MAODIAN_ERROR_DEVICE: MaodianStatus = -7;
/// The call is not allowed from inside this callback.
pub const MAODIAN_ERROR_BUSY: MaodianStatus = -8;
/// A bug in Maodian. The UI can only be destroyed now.
pub const MAODIAN_ERROR_PANIC: MaodianStatus = -9;
/// Anything else, such as a script's error.
pub const MAODIAN_ERROR_OTHER: MaodianStatus = -10;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

pub(crate) struct ApiError {
    pub status: MaodianStatus,
    pub text: String,
}

pub(crate) type ApiResult<T = ()> = Result<T, ApiError>;

impl ApiError {
    pub(crate) fn new(status: MaodianStatus, text: impl Into<String>) -> Self {
        Self { status, text: text.into() }
    }

    pub(crate) fn argument(text: impl Into<String>) -> Self {
        Self::new(MAODIAN_ERROR_ARGUMENT, text)
    }

    pub(crate) fn handle(what: &str) -> Self {
        Self::new(MAODIAN_ERROR_HANDLE, format!("the {what} is gone, or the handle is not one of this thread's"))
    }
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Removed => MAODIAN_ERROR_HANDLE,
            ErrorKind::Unknown => MAODIAN_ERROR_UNKNOWN,
            ErrorKind::Value => MAODIAN_ERROR_VALUE,
            ErrorKind::Limit => MAODIAN_ERROR_LIMIT,
            ErrorKind::File => MAODIAN_ERROR_FILE,
            _ => MAODIAN_ERROR_OTHER,
        };
        Self::new(status, error.to_string())
    }
}

impl From<FileError> for ApiError {
    fn from(error: FileError) -> Self {
        Error::of(ErrorKind::File, error.to_string(), error.help()).into()
    }
}

impl From<DeviceError> for ApiError {
    fn from(error: DeviceError) -> Self {
        Self::new(MAODIAN_ERROR_DEVICE, error.to_string())
    }
}

/// The result of a successful call, which becomes its status.
pub(crate) trait IntoStatus {
    fn status(self) -> MaodianStatus;
}

impl IntoStatus for () {
    fn status(self) -> MaodianStatus {
        MAODIAN_OK
    }
}

impl IntoStatus for bool {
    fn status(self) -> MaodianStatus {
        self.into()
    }
}

pub(crate) fn catch<T>(act: impl FnOnce() -> ApiResult<T>) -> ApiResult<T> {
    catch_unwind(AssertUnwindSafe(act)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
        Err(ApiError::new(MAODIAN_ERROR_PANIC, format!("a bug in Maodian: {}", text.unwrap_or("it panicked"))))
    })
}

pub(crate) fn guard<A: IntoStatus>(act: impl FnOnce() -> ApiResult<A>) -> MaodianStatus {
    match catch(act) {
        Ok(answer) => answer.status(),
        Err(fault) => {
            let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&fault.text)));
            fault.status
        }
    }
}

pub(crate) fn take_last_error() -> String {
    LAST_ERROR.try_with(RefCell::take).unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// What went wrong in this thread's latest failed call, with file and line where it has them. Never null. It is valid
/// until the next call into Maodian.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// For a callback to fail with a reason: `return maodian_fail("not enough gold");`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_fail(reason: *const c_char) -> MaodianStatus {
    guard(|| Err::<(), _>(ApiError::new(MAODIAN_ERROR_OTHER, crate::arguments::text(reason)?)))
}

/// The library's version, such as `0.1.0`.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
