//! Sharing memory between UIs, giving it back, and seeing where it goes.

use crate::arguments::write_result;
use crate::session::enter;
use crate::*;

/// Keeps one copy of each font file, image and glyph between `ui`, `from` and all that share with `from`. Call it before
/// `ui` loads anything. Either may be destroyed first. Both must belong to this thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_share_resources(ui: MaodianUi, from: MaodianUi) -> MaodianStatus {
    let mut resources = None;
    let status = enter(from, |from, session| Ok(resources = Some(session.sharing.borrow_mut().offer(from))));
    match resources {
        Some(resources) => enter(ui, |ui, session| Ok(session.sharing.borrow_mut().join(ui, resources))),
        None => status,
    }
}

/// Answers the system's warning that memory is low: all that is not on the screen is freed, and the next update shrinks
/// the atlas. Scripts get the message `ui:low-memory` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_low_memory(ui: MaodianUi) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.low_memory()))
}

/// Gives a list of maps, the largest first, each with the `kind` and `name` of an asset, its `bytes` in main memory and
/// its `device_bytes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_memory_report(ui: MaodianUi, report: *mut MaodianValue) -> MaodianStatus {
    enter(ui, |ui, session| write_result(report, session.export(&ui.memory_report().into())))
}
