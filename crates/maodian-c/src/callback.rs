//! The game's callbacks, as the core's functions and handlers.

use std::ffi::{c_char, c_void};
use std::rc::{Rc, Weak};

use maodian::{Error, Event, Function, Pointer, Ui};

use crate::session::Session;
use crate::status::{ApiError, ApiResult, take_last_error};
use crate::value::Arena;
use crate::*;

/// Frees a callback's `user`. It may be null. Otherwise it is called exactly once, even if the call that took it
/// fails, and must not use the UI.
pub type MaodianRelease = Option<unsafe extern "C" fn(user: *mut c_void)>;

/// A function of the game's. The arguments last until it returns. To answer, it calls `maodian_return`; a negative
/// status is an error for its caller.
pub type MaodianCallback = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        ui: MaodianUi,
        arguments: *const MaodianValue,
        count: usize,
    ) -> MaodianStatus,
>;

/// Answers an event. `MAODIAN_YES` keeps it from bubbling further; a negative status is logged.
pub type MaodianHandler =
    Option<unsafe extern "C" fn(user: *mut c_void, ui: MaodianUi, event: *const MaodianEvent) -> MaodianStatus>;

/// Gets one warning, error or printed line. It must not use the UI.
pub type MaodianLog = Option<unsafe extern "C" fn(user: *mut c_void, level: u32, text: *const c_char)>;

/// A script's `print`.
pub const MAODIAN_LOG_PRINT: u32 = 0;
/// A fault that was worked around, such as a missing image.
pub const MAODIAN_LOG_WARNING: u32 = 1;
/// An error that no call could return, such as a handler's.
pub const MAODIAN_LOG_ERROR: u32 = 2;

/// Something that happened to a widget. It lasts until the handler returns.
#[repr(C)]
pub struct MaodianEvent {
    /// Such as `click`.
    pub name: *const c_char,
    /// The widget that it happened to.
    pub target: MaodianWidget,
    /// The widget that has the handler.
    pub current: MaodianWidget,
    /// `MAODIAN_MOUSE`, or a finger's number.
    pub pointer: i64,
    /// One of `MAODIAN_BUTTON_*`.
    pub button: u32,
    /// Flags of `MAODIAN_MODIFIER_*`.
    pub modifiers: u32,
    /// The pointer's x on the screen, in logical units.
    pub x: f32,
    /// The pointer's y on the screen, in logical units.
    pub y: f32,
    /// A map of this kind of event's own fields, such as `link`.
    pub fields: MaodianValue,
}

pub(crate) struct User {
    pub data: *mut c_void,
    release: MaodianRelease,
}

impl Drop for User {
    fn drop(&mut self) {
        if let Some(release) = self.release {
            // SAFETY: the crate's contract.
            unsafe { release(self.data) };
        }
    }
}

/// A function of the game's with its `user` pointer. Create it before anything can fail, so that `user` is always
/// released.
pub(crate) struct Callback<F> {
    pub call: F,
    pub user: User,
}

impl<F> Callback<F> {
    pub(crate) unsafe fn new(call: F, data: *mut c_void, release: MaodianRelease) -> Self {
        Self { call, user: User { data, release } }
    }
}

impl<F> Callback<Option<F>> {
    pub(crate) fn parts(self) -> ApiResult<(F, User)> {
        Ok((self.call.ok_or_else(|| ApiError::argument("a callback is null"))?, self.user))
    }
}

impl Callback<MaodianCallback> {
    pub(crate) fn into_function(self, session: &Rc<Session>) -> ApiResult<Function> {
        let (call, user) = self.parts()?;
        let session = Rc::downgrade(session);
        Ok(Function::new(move |ui, arguments| {
            let user = &user;
            let mut answer = None;
            call_game(&session, ui, |session, arena, ui| {
                let arguments: Vec<_> = arguments.iter().map(|value| arena.value(session, value)).collect();
                let outer = session.answer.replace(Some(maodian::Value::Nil));
                // SAFETY: the crate's contract.
                let status = session
                    .lend(ui, || unsafe { call(user.data, session.handle, arguments.as_ptr(), arguments.len()) });
                answer = session.answer.replace(outer);
                status
            })?;
            Ok(answer.unwrap_or_default())
        }))
    }
}

impl Callback<MaodianHandler> {
    pub(crate) fn into_handler(
        self,
        session: &Rc<Session>,
    ) -> ApiResult<impl Fn(&mut Ui, &mut Event) -> maodian::Result + use<>> {
        let (call, user) = self.parts()?;
        let session = Rc::downgrade(session);
        Ok(move |ui: &mut Ui, event: &mut Event| {
            let user = &user;
            let status = call_game(&session, ui, |session, arena, ui| {
                let shown = MaodianEvent {
                    name: arena.text(&event.name),
                    target: event.target.to_bits(),
                    current: event.current.to_bits(),
                    pointer: if let Pointer::Finger(finger) = event.pointer { finger as i64 } else { MAODIAN_MOUSE },
                    button: event.button as u32,
                    modifiers: event.modifiers.bits().into(),
                    x: event.position.x,
                    y: event.position.y,
                    fields: arena.map(session, event.fields()),
                };
                let outer = session.answer.take();
                // SAFETY: the crate's contract.
                let status = session.lend(ui, || unsafe { call(user.data, session.handle, &shown) });
                session.answer.replace(outer);
                status
            })?;
            if status == MAODIAN_YES {
                event.stop();
            }
            Ok(())
        })
    }
}

/// Calls one of the game's callbacks. A negative status becomes an error, with the message of its last failed call.
pub(crate) fn call_game(
    session: &Weak<Session>,
    ui: &mut Ui,
    call: impl FnOnce(&Session, &mut Arena, &mut Ui) -> MaodianStatus,
) -> maodian::Result<MaodianStatus> {
    let session = session.upgrade().ok_or_else(|| Error::new("the UI is being destroyed"))?;
    let mut arena = Arena::default();
    take_last_error();
    let status = call(&session, &mut arena, ui);
    arena.free(&session);
    callback_result(status)
}

/// A callback's status, or for a negative one the error that it stands for.
pub(crate) fn callback_result(status: MaodianStatus) -> maodian::Result<MaodianStatus> {
    if status >= 0 {
        return Ok(status);
    }
    let reason = take_last_error();
    let reason = reason.strip_prefix("error: ").unwrap_or(&reason).trim_end();
    Err(Error::new(if reason.is_empty() { format!("the game's callback failed with {status}") } else { reason.into() }))
}
