//! Copies of a frame, for a render thread.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use maodian::Frame;

use super::{HostDrawer, Renderer};
use crate::arguments::{require, write_result};
use crate::registry::new_handle;
use crate::session::enter_outermost;
use crate::status::{ApiError, ApiResult, guard};
use crate::*;

/// A copy of a UI's frame, which any thread may use. Calls on the same one wait for each other.
pub type MaodianSnapshot = u64;

static SNAPSHOTS: Mutex<BTreeMap<MaodianSnapshot, Arc<Mutex<Frame>>>> = Mutex::new(BTreeMap::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn find(snapshot: MaodianSnapshot) -> ApiResult<Arc<Mutex<Frame>>> {
    lock(&SNAPSHOTS).get(&snapshot).cloned().ok_or_else(|| ApiError::handle("snapshot"))
}

/// Makes an empty snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_create_snapshot(snapshot: *mut MaodianSnapshot) -> MaodianStatus {
    guard(|| {
        require(snapshot)?;
        let handle = new_handle();
        lock(&SNAPSHOTS).insert(handle, Arc::default());
        write_result(snapshot, handle)
    })
}

/// Frees a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_destroy_snapshot(snapshot: MaodianSnapshot) -> MaodianStatus {
    guard(|| lock(&SNAPSHOTS).remove(&snapshot).map(drop).ok_or_else(|| ApiError::handle("snapshot")))
}

/// Makes a snapshot equal to the UI's latest frame, copying only what changed since it last was. Not from a callback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_take_snapshot(ui: MaodianUi, snapshot: MaodianSnapshot) -> MaodianStatus {
    enter_outermost(ui, |ui, _| Ok(lock(&*find(snapshot)?).catch_up(ui.frame())))
}

/// As `maodian_render`, on the renderer's thread. A custom back end must not use the snapshot meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_render_snapshot(
    snapshot: MaodianSnapshot,
    renderer: MaodianRenderer,
) -> MaodianStatus {
    maodian_render_snapshot_with(snapshot, renderer, None, std::ptr::null_mut())
}

/// As `maodian_render_with`, on the renderer's thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_render_snapshot_with(
    snapshot: MaodianSnapshot,
    renderer: MaodianRenderer,
    draw: MaodianHostDrawer,
    user: *mut c_void,
) -> MaodianStatus {
    let host = HostDrawer { call: draw, user };
    guard(|| Renderer::with(renderer, |renderer| renderer.render(&lock(&*find(snapshot)?), host)))
}
