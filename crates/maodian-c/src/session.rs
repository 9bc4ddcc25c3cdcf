//! The state behind a `MaodianUi` handle, and how calls and nested calls from callbacks get access to it.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, VecDeque};
use std::ptr::NonNull;
use std::rc::Rc;

use maodian::{Function, Message, ObserverId, PadAction, Sound, Ui, Value, WidgetId};

use crate::callback::{Callback, MaodianLog};
use crate::reader::GameReader;
use crate::registry::{Registry, new_handle};
use crate::sharing::Sharing;
use crate::status::{ApiError, ApiResult, IntoStatus, c_string, catch, guard};
use crate::unchanged::Comparer;
use crate::value::Arena;
use crate::*;

/// A UI. It can only be used on the thread that made it.
pub type MaodianUi = u64;

thread_local! {
    static SESSIONS: Registry<Session> = const { Registry::new("UI") };
}

pub(crate) struct Session {
    pub handle: MaodianUi,
    /// Borrowed by the outermost call.
    ui: RefCell<Ui>,
    /// The UI as the core gave it to the callback that is running, for the calls that C makes from there.
    lent: Cell<Option<NonNull<Ui>>>,
    has_panicked: Cell<bool>,
    /// What calls have returned since the last update.
    pub results: RefCell<Arena>,
    pub functions: RefCell<HashMap<MaodianFunction, Function>>,
    pub comparer: RefCell<Comparer>,
    /// What the function that is running will return.
    pub answer: RefCell<Option<Value>>,
    pub messages: RefCell<VecDeque<Message>>,
    pub observers: RefCell<HashMap<MaodianObserver, ObserverId>>,
    pub pad_actions: RefCell<VecDeque<PadAction>>,
    pub readers: RefCell<Vec<GameReader>>,
    pub sharing: RefCell<Sharing>,
    pub sounds: RefCell<VecDeque<Sound>>,
    pub log: RefCell<Option<Rc<Callback<MaodianLog>>>>,
    #[cfg(windows)]
    pub win32: RefCell<Option<maodian::win32::Bridge>>,
}

pub(crate) fn create() -> MaodianUi {
    let session = Rc::new(Session {
        handle: new_handle(),
        ui: maodian::new_ui().into(),
        lent: Cell::new(None),
        has_panicked: Cell::new(false),
        results: RefCell::default(),
        functions: RefCell::default(),
        comparer: RefCell::default(),
        answer: RefCell::default(),
        messages: RefCell::default(),
        observers: RefCell::default(),
        pad_actions: RefCell::default(),
        readers: RefCell::default(),
        sharing: RefCell::default(),
        sounds: RefCell::default(),
        log: RefCell::default(),
        #[cfg(windows)]
        win32: RefCell::default(),
    });
    let handle = session.handle;
    #[cfg(feature = "lua")]
    {
        let weak = Rc::downgrade(&session);
        maodian::lua::set_print(&mut session.ui.borrow_mut(), move |line| {
            if let Some(session) = weak.upgrade() {
                session.log(MAODIAN_LOG_PRINT, line);
            }
        });
    }
    SESSIONS.with(|sessions| sessions.insert(handle, session));
    handle
}

pub(crate) fn destroy(handle: MaodianUi) -> ApiResult {
    let session = find(handle)?;
    if session.is_entered() {
        return Err(busy());
    }
    SESSIONS.with(|sessions| sessions.remove(handle));
    Ok(())
}

pub(crate) fn find(handle: MaodianUi) -> ApiResult<Rc<Session>> {
    SESSIONS.with(|sessions| sessions.get(handle))
}

pub(crate) fn busy() -> ApiError {
    ApiError::new(MAODIAN_ERROR_BUSY, "this can't be called from inside this callback")
}

/// Runs the body of a C function.
pub(crate) fn enter<A: IntoStatus>(
    ui: MaodianUi,
    act: impl FnOnce(&mut Ui, &Rc<Session>) -> ApiResult<A>,
) -> MaodianStatus {
    guard(|| find(ui)?.run(act))
}

/// As [`enter`], for a function that no callback may call.
pub(crate) fn enter_outermost<A: IntoStatus>(
    ui: MaodianUi,
    act: impl FnOnce(&mut Ui, &Rc<Session>) -> ApiResult<A>,
) -> MaodianStatus {
    guard(|| {
        let session = find(ui)?;
        if session.lent.get().is_some() { Err(busy()) } else { session.run(act) }
    })
}

/// As [`enter`], with a widget that is alive.
pub(crate) fn enter_widget<A: IntoStatus>(
    ui: MaodianUi,
    widget: MaodianWidget,
    act: impl FnOnce(&mut Ui, WidgetId, &Rc<Session>) -> ApiResult<A>,
) -> MaodianStatus {
    enter(ui, |ui, session| act(ui, live_widget(ui, widget)?, session))
}

pub(crate) fn live_widget(ui: &Ui, widget: MaodianWidget) -> ApiResult<WidgetId> {
    let widget = WidgetId::from_bits(widget);
    let widget = widget.ok_or_else(|| ApiError::new(MAODIAN_ERROR_HANDLE, "the handle is not a widget's"))?;
    ui.check_alive(widget)?;
    Ok(widget)
}

impl Session {
    pub(crate) fn run<T>(self: &Rc<Self>, act: impl FnOnce(&mut Ui, &Rc<Self>) -> ApiResult<T>) -> ApiResult<T> {
        if self.has_panicked.get() {
            return Err(ApiError::new(MAODIAN_ERROR_PANIC, "after a bug in Maodian, this UI can only be destroyed"));
        }
        let lent = self.lent.take();
        let result = catch(|| match lent {
            // SAFETY: the callback that lent it is waiting further up this thread's stack, and nobody else can take
            // it until it is put back.
            Some(mut ui) => act(unsafe { ui.as_mut() }, self),
            None => {
                let mut ui = self.ui.try_borrow_mut().map_err(|_| busy())?;
                let result = act(&mut ui, self);
                for fault in ui.take_diagnostics().iter() {
                    self.log(
                        if fault.is_error() { MAODIAN_LOG_ERROR } else { MAODIAN_LOG_WARNING },
                        &fault.to_string(),
                    );
                }
                result
            }
        });
        self.lent.set(lent);
        if result.as_ref().is_err_and(|fault| fault.status == MAODIAN_ERROR_PANIC) {
            self.has_panicked.set(true);
        }
        result
    }

    /// Whether a call into it is under way.
    pub(crate) fn is_entered(&self) -> bool {
        self.ui.try_borrow_mut().is_err()
    }

    /// Lets C use the UI during `call`, which must not unwind.
    pub(crate) fn lend<T>(&self, ui: &mut Ui, call: impl FnOnce() -> T) -> T {
        let before = self.lent.replace(Some(ui.into()));
        let result = call();
        self.lent.set(before);
        result
    }

    /// Frees what calls have returned.
    pub(crate) fn free_results(&self) {
        self.results.take().free(self);
    }

    fn log(&self, level: u32, text: &str) {
        let log = self.log.borrow().clone();
        match log.as_deref() {
            // SAFETY: the crate's contract.
            Some(Callback { call: Some(call), user }) => unsafe { call(user.data, level, c_string(text).as_ptr()) },
            _ => {
                let _ = std::io::Write::write_all(&mut std::io::stderr(), format!("{text}\n").as_bytes());
            }
        }
    }
}
