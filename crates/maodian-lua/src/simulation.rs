//! What play scripts change so that every run is the same: the calendar's clock, and random numbers.

use maodian_core::{Error, Result, Ui};
use mlua::{Function, Table};

use crate::call::{Call, ReplyResult, reply};
use crate::host::LuaHost;
use crate::vm::Vm;

/// Noon on 1 January 2024, UTC.
const START: i64 = 1_704_110_400;

/// Seeds `math.random`, and makes `os.time` and `os.date` follow the UI's own clock, in UTC, from noon on 1 January
/// 2024. [`play`](crate::play) does this while its script runs; call it before opening layouts for their scripts too.
pub fn simulate(ui: &mut Ui) -> Result {
    let host = LuaHost::of(ui);
    host.settings.simulated_start.set(Some(START as f64 - ui.time()));
    host.vm()?.seed_if_simulated().map_err(|error| Error::new(format!("can't seed `math.random`: {error}")))
}

impl Vm {
    pub(crate) fn seed_if_simulated(&self) -> mlua::Result<()> {
        if self.settings.simulated_start.get().is_none() {
            return Ok(());
        }
        self.lua.globals().get::<Table>("math")?.get::<Function>("randomseed")?.call(0)
    }
}

/// Replies with the simulated seconds since 1970, or with nothing while the real clock counts.
pub(crate) fn time(call: &mut Call) -> ReplyResult {
    // The margin is for sixty frames that add up to slightly less than a second.
    reply(call.vm.settings.simulated_start.get().map(|start| (start + call.ui.time() + 1e-4).floor() as i64))
}

/// `play.set_time`
pub(crate) fn set_time(call: &mut Call) -> ReplyResult {
    let start = call.integer(1)? as f64 - call.ui.time();
    reply(call.vm.settings.simulated_start.set(Some(start)))
}
