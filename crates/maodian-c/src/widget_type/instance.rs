//! One widget of a type that C implements.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::rc::{Rc, Weak};

use maodian::{Error, Input, Painter, PropertyKey, Result, Ui, Value, Vec2, View, Widget, WidgetId};

use super::input::show_input;
use super::view::{FARTHEST, Target, lend};
use crate::arguments::write_result;
use crate::callback::{User, call_game, callback_result};
use crate::session::{Session, enter_widget};
use crate::status::{ApiError, take_last_error};
use crate::value::Arena;
use crate::*;

/// What all widgets of one type share.
pub(super) struct GameType {
    /// Its strings and arrays are the game's, and may be gone.
    pub callbacks: MaodianWidgetType,
    pub user: User,
    pub session: Weak<Session>,
}

pub(super) struct GameWidget {
    ty: Rc<GameType>,
    /// The widget's handle and the game's pointer, once `create` has succeeded.
    created: Option<(MaodianWidget, *mut c_void)>,
}

impl GameWidget {
    pub(super) fn new(ty: Rc<GameType>) -> Self {
        Self { ty, created: None }
    }

    /// Runs a callback that may use the UI. Gives its status, and what it passed to `maodian_return` if `can_answer`.
    fn run(
        &self,
        ui: &mut Ui,
        can_answer: bool,
        call: impl FnOnce(&Session, &mut Arena) -> MaodianStatus,
    ) -> Result<(MaodianStatus, Value)> {
        let mut answer = None;
        let status = call_game(&self.ty.session, ui, |session, arena, ui| {
            let outer = session.answer.replace(can_answer.then_some(Value::Nil));
            let status = session.lend(ui, || call(session, arena));
            answer = session.answer.replace(outer);
            status
        })?;
        Ok((status, answer.unwrap_or_default()))
    }

    /// As [`run`](Self::run), with the instance, the UI and the widget that most callbacks start with. An error is
    /// reported. Returns whether the callback answered yes.
    fn tell(
        &self,
        ui: &mut Ui,
        me: WidgetId,
        call: impl FnOnce(*mut c_void, MaodianUi, MaodianWidget, &mut Arena) -> MaodianStatus,
    ) -> bool {
        let Some((widget, instance)) = self.created else { return false };
        let result = self.run(ui, false, |session, arena| call(instance, session.handle, widget, arena));
        let result = result.map_err(|error| match ui.place_of(me) {
            Some(place) => error.at(place),
            None => error,
        });
        ui.report_failure(result).is_some_and(|(status, _)| status == MAODIAN_YES)
    }

    /// Runs a callback that has only a view. An error is reported. Returns whether the callback answered yes.
    fn show(&self, mut target: Target, call: impl FnOnce(*mut c_void, *const MaodianView) -> MaodianStatus) -> bool {
        let (Some((widget, instance)), Some(session)) = (self.created, self.ty.session.upgrade()) else { return false };
        take_last_error();
        match callback_result(lend(&session, widget, &mut target, |view| call(instance, view))) {
            Ok(status) => status == MAODIAN_YES,
            Err(error) => {
                target.view().report(error);
                false
            }
        }
    }
}

impl Widget for GameWidget {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let user = self.ty.user.data;
        let widget = me.to_bits();
        let mut instance = user;
        if let Some(create) = self.ty.callbacks.create {
            // SAFETY: the crate's contract.
            self.run(ui, false, |session, _| unsafe { create(user, session.handle, widget, &mut instance) })?;
        }
        self.created = Some((widget, instance));
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        let Some(changed) = self.ty.callbacks.changed else { return };
        let info = ui.widget_type_of(me).and_then(|ty| ty.own_properties().iter().find(|info| info.key == property));
        let Some(name) = info.map(|info| info.name.clone()) else { return };
        // SAFETY: the crate's contract.
        self.tell(ui, me, |instance, ui, widget, arena| unsafe { changed(instance, ui, widget, arena.text(&name)) });
    }

    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {
        if let Some(laid_out) = self.ty.callbacks.laid_out {
            // SAFETY: the crate's contract.
            self.tell(ui, me, |instance, ui, widget, _| unsafe { laid_out(instance, ui, widget) });
        }
    }

    fn measure(&mut self, view: &mut View, width: Option<f32>) -> Vec2 {
        let Some(measure) = self.ty.callbacks.measure else { return Vec2::ZERO };
        let mut size = [0.0_f32; 2];
        let width = width.unwrap_or(-1.0);
        // SAFETY: the crate's contract.
        self.show(Target::View(view), |instance, view| unsafe { measure(instance, view, width, size.as_mut_ptr()) });
        if size.iter().all(|side| side.abs() <= FARTHEST) {
            return size.into();
        }
        view.report(Error::new(format!("`measure` gave {size:?}, which is no size within the limit of {FARTHEST}")));
        Vec2::ZERO
    }

    fn paint(&mut self, painter: &mut Painter) {
        if let Some(paint) = self.ty.callbacks.paint {
            // SAFETY: the crate's contract.
            self.show(Target::Painter(painter), |instance, view| unsafe { paint(instance, view) });
        }
    }

    fn covers(&mut self, view: &mut View, point: Vec2) -> Option<bool> {
        let covers = self.ty.callbacks.covers?;
        // SAFETY: the crate's contract.
        Some(self.show(Target::View(view), |instance, view| unsafe { covers(instance, view, point.x, point.y) }))
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let (Some(take), Some((mut shown, text))) = (self.ty.callbacks.input, show_input(ui, input)) else {
            return false;
        };
        self.tell(ui, me, |instance, ui, widget, arena| {
            shown.text = arena.text(&text);
            // SAFETY: the crate's contract.
            unsafe { take(instance, ui, widget, &shown) }
        })
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        let seconds = ui.time_step();
        if let Some(tick) = self.ty.callbacks.tick {
            // SAFETY: the crate's contract.
            self.tell(ui, me, |instance, ui, widget, _| unsafe { tick(instance, ui, widget, seconds) });
        }
    }

    fn call(&mut self, ui: &mut Ui, _: WidgetId, method: &str, arguments: &[Value]) -> Result<Value> {
        let (Some(call), Some((widget, instance))) = (self.ty.callbacks.call, self.created) else {
            return Err(Error::new(format!("the type declares `{method}`, but has no `call` to run it")));
        };
        let (_, answer) = self.run(ui, true, |session, arena| {
            let values: Vec<_> = arguments.iter().map(|value| arena.value(session, value)).collect();
            // SAFETY: the crate's contract.
            unsafe { call(instance, session.handle, widget, arena.text(method), values.as_ptr(), values.len()) }
        })?;
        Ok(answer)
    }
}

impl Drop for GameWidget {
    fn drop(&mut self) {
        if let (Some(destroy), Some((_, instance))) = (self.ty.callbacks.destroy, self.created) {
            // SAFETY: the crate's contract.
            unsafe { destroy(self.ty.user.data, instance) };
        }
    }
}

/// The pointer that `create` gave a widget. It fails for a widget of any other type than the one named, and inside the
/// widget's own callbacks, which are given the pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_instance(
    ui: MaodianUi,
    widget: MaodianWidget,
    type_name: *const std::ffi::c_char,
    instance: *mut *mut c_void,
) -> MaodianStatus {
    enter_widget(ui, widget, |ui, widget, _| {
        let wanted = crate::arguments::text(type_name)?;
        if ui.type_name(widget) != Some(wanted) {
            return Err(ApiError::new(MAODIAN_ERROR_VALUE, format!("the widget is not a `{wanted}`")));
        }
        let found = ui.with(widget, |own: &mut GameWidget, _| own.created.map_or(null_mut(), |(_, instance)| instance));
        let missing =
            || ApiError::new(MAODIAN_ERROR_BUSY, "the widget is running, or its type was not registered from C");
        write_result(instance, found.ok_or_else(missing)?)
    })
}
