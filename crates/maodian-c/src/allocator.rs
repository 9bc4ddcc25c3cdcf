//! Sends all of the library's allocations to the game's allocator. Lua's come here too, through mlua.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::sync::OnceLock;

use crate::arguments::{known_size, read};
use crate::status::{ApiError, guard};
use crate::*;

/// The game's memory. Its functions are called from any thread that uses Maodian or runs its jobs, until the process
/// ends, and must not call Maodian. `size` is never 0, and `alignment` is a power of two, which may be above `malloc`'s.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MaodianAllocator {
    /// Is passed to the functions.
    pub user: *mut c_void,
    /// Returns a block. If it returns null, the process is aborted.
    pub allocate: Option<unsafe extern "C" fn(user: *mut c_void, size: usize, alignment: usize) -> *mut c_void>,
    /// Frees a block, which has this size and alignment.
    pub deallocate: Option<unsafe extern "C" fn(user: *mut c_void, block: *mut c_void, size: usize, alignment: usize)>,
    /// Resizes a block as `realloc` does, keeping its alignment. If this is null, the other two are used.
    pub reallocate: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            block: *mut c_void,
            size: usize,
            new_size: usize,
            alignment: usize,
        ) -> *mut c_void,
    >,
}

/// A [`MaodianAllocator`] that has the two functions that it must.
struct GameAllocator {
    user: *mut c_void,
    allocate: unsafe extern "C" fn(*mut c_void, usize, usize) -> *mut c_void,
    deallocate: unsafe extern "C" fn(*mut c_void, *mut c_void, usize, usize),
    reallocate: Option<unsafe extern "C" fn(*mut c_void, *mut c_void, usize, usize, usize) -> *mut c_void>,
}

// SAFETY: the game promises that its functions can be called with `user` from any thread.
unsafe impl Send for GameAllocator {}
// SAFETY: as above.
unsafe impl Sync for GameAllocator {}

/// The first allocation settles this as `None` unless the game came first, so a block is always freed by its allocator.
static CHOSEN: OnceLock<Option<GameAllocator>> = OnceLock::new();

#[inline]
fn chosen() -> Option<&'static GameAllocator> {
    CHOSEN.get_or_init(|| None).as_ref()
}

struct ChosenAllocator;

#[global_allocator]
static ALLOCATOR: ChosenAllocator = ChosenAllocator;

// SAFETY: every call goes to the same one of two allocators, and `MaodianAllocator` asks the game for what this trait
// does.
unsafe impl GlobalAlloc for ChosenAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match chosen() {
            Some(game) => (game.allocate)(game.user, layout.size(), layout.align()).cast(),
            None => System.alloc(layout),
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match chosen() {
            Some(game) => (game.deallocate)(game.user, block.cast(), layout.size(), layout.align()),
            None => System.dealloc(block, layout),
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if chosen().is_none() {
            return System.alloc_zeroed(layout);
        }
        let block = self.alloc(layout);
        if !block.is_null() {
            block.write_bytes(0, layout.size());
        }
        block
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        let Some(game) = chosen() else { return System.realloc(block, layout, new_size) };
        if let Some(reallocate) = game.reallocate {
            return reallocate(game.user, block.cast(), layout.size(), new_size, layout.align()).cast();
        }
        let moved = self.alloc(Layout::from_size_align_unchecked(new_size, layout.align()));
        if !moved.is_null() {
            moved.copy_from_nonoverlapping(block, layout.size().min(new_size));
            self.dealloc(block, layout);
        }
        moved
    }
}

/// Has all memory, Lua's too, come from the game. It is for the whole process, and has to be the first call into
/// Maodian. `size` is `sizeof *allocator`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_allocator(allocator: *const MaodianAllocator, size: usize) -> MaodianStatus {
    guard(|| {
        known_size::<MaodianAllocator>(size)?;
        let MaodianAllocator { user, allocate: Some(allocate), deallocate: Some(deallocate), reallocate } =
            read(allocator)?
        else {
            return Err(ApiError::argument("an allocator needs `allocate` and `deallocate`"));
        };
        CHOSEN.set(Some(GameAllocator { user, allocate, deallocate, reallocate })).map_err(|_| {
            ApiError::new(MAODIAN_ERROR_OTHER, "`maodian_set_allocator` has to be the first call into Maodian")
        })
    })
}
