#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use maodian_data::{Interpolation, Step};
use maodian_value::Value;

use crate::{World, path};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static LIVE_BYTES: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        LIVE_BYTES.set(LIVE_BYTES.get() + layout.size() as isize);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.set(LIVE_BYTES.get() - layout.size() as isize);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn one_change_among_many_readers_allocates_nothing_and_readers_are_freed() {
    let mut world = World::default();
    let slots = path("slots");
    world.store.set(&slots, Value::list((0..100_000).map(|_| Value::map([("count", -1)])))).unwrap();
    let unwatched = LIVE_BYTES.get();
    for reader in 1..=100_000 {
        world.reads.clear();
        world.reads.value(&slots.child(Step::Index(reader as usize - 1)).child(Step::Key("count".into())));
        world.store.watch(reader, &world.reads);
    }
    let binding = Interpolation::parse("×{slots[17].count / 4}").unwrap();
    let (place, mut woken, mut warm) = (path("slots[17].count"), Vec::new(), 0);
    for count in 0..100 {
        world.store.set(&place, count.into()).unwrap();
        woken.clear();
        world.store.take_changed(&mut woken);
        assert_eq!(woken, [17]);
        binding.evaluate(&mut world.evaluation()).unwrap();
        world.store.watch(17, &world.reads);
        warm = if count == 0 { ALLOCATIONS.get() } else { warm };
    }
    assert_eq!(ALLOCATIONS.get(), warm);

    (18..=100_000).chain(1..17).for_each(|reader| world.store.unwatch(reader));
    assert!(LIVE_BYTES.get() - unwatched < 200_000);
    world.set("slots", "{}");
    assert_eq!(world.woken(), [17]);
}
