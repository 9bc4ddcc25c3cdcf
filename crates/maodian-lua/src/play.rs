//! Runs play scripts.

use std::cell::RefCell;
use std::rc::Rc;

use maodian_core::{Error, Player, Result, Ui};
use maodian_markup::Source;
use mlua::MultiValue;

use crate::call::Call;
use crate::chunk::whole;
use crate::failure::CallResult;
use crate::host::LuaHost;
use crate::lent::LentCallback;

/// The state of the play script that is running.
pub(crate) struct Session {
    player: RefCell<Player>,
    /// Why the host wants the script to end.
    host_error: Rc<RefCell<Option<Error>>>,
}

pub(crate) type SnapshotFn = dyn Fn(&mut Ui, &str) -> Result;

/// Says what `play.snapshot(name)` does. `check` gets a UI whose frame is up to date, and its error fails the script.
pub fn set_snapshots(ui: &mut Ui, check: impl Fn(&mut Ui, &str) -> Result + 'static) {
    LuaHost::of(ui).settings.snapshots.replace(Some(Rc::new(check)));
}

/// Runs a play script, which drives the UI as a player would, on a [simulated](crate::simulate) clock.
///
/// The error is the script's own. Those of handlers don't end it, and stay in [`Ui::take_diagnostics`].
pub fn play(ui: &mut Ui, script: &Rc<Source>) -> Result {
    play_with(ui, script, |_| Ok(()))
}

/// As [`play`], calling `each_frame` after every frame, to draw it. Its error ends the script.
pub fn play_with(ui: &mut Ui, script: &Rc<Source>, mut each_frame: impl FnMut(&mut Ui) -> Result) -> Result {
    let vm = LuaHost::of(ui).vm()?;
    let context = vm.outside_context(ui).map_err(|fault| vm.explain(fault))?;
    let was_simulated = vm.settings.simulated_start.get().is_some();
    if !was_simulated {
        crate::simulate(ui)?;
    }
    let callback = Rc::new(LentCallback::<Ui, Result>::new());
    let host_error = Rc::new(RefCell::new(None));
    let mut player = Player::new();
    player.on_frame({
        let callback = callback.clone();
        let host_error = host_error.clone();
        move |ui| {
            if host_error.borrow().is_none() {
                host_error.replace(callback.call(ui).and_then(Result::err));
            }
        }
    });

    let outer = vm.session.replace(Some(Rc::new(Session { player: player.into(), host_error: host_error.clone() })));
    let result = callback.lend(&mut each_frame, || {
        vm.enter_as(ui, context.clone(), false, |ui| {
            let globals = vm.prelude().play_globals.call(vm.globals(&context)?)?;
            let function = vm.compile("", script.text(), &whole(script), globals)?;
            vm.call(ui, &function, MultiValue::new()).map(drop)
        })
    });
    vm.session.replace(outer);
    if !was_simulated {
        vm.settings.simulated_start.set(None);
    }
    host_error.take().map_or(result, Err)
}

impl Call<'_> {
    /// Runs `act` with the play script's [`Player`].
    pub(crate) fn play<R>(&mut self, act: impl FnOnce(&mut Player, &mut Ui) -> R) -> CallResult<R> {
        let session = self.vm.session.borrow().clone().ok_or_else(|| Error::new("the play script has ended"))?;
        let player = session.player.try_borrow_mut().ok().filter(|_| !self.vm.budget.is_timed());
        let mut player = player.ok_or_else(|| Error::new("`play` can't be used from a handler, timer or listener"))?;
        let result = act(&mut player, self.ui);
        if let Some(error) = session.host_error.borrow().clone() {
            self.vm.budget.spend();
            return Err(error.into());
        }
        Ok(result)
    }
}
