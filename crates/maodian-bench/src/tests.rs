//! Each case draws what it should, and a steady frame allocates nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use maodian_soft::{Canvas, SoftRenderer};

use crate::cases::{self, bag, chat, plates, raid, table};
use crate::fixture::{BAR_COLOR, Case, FRAME_COLOR, Fixture, PLATE_COLOR, icon_color};

struct Counting;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

#[allow(unsafe_code)]
// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the ones that this needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `alloc` got the pointer from the same allocator.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn fixture() -> Fixture {
    Fixture { font: maodian_text::test_font(), texts: Default::default(), growth: 1 }
}

/// The case after `frames` frames.
fn played(name: &str, frames: usize) -> Case {
    let fixture = fixture();
    let (_, build) = cases::ALL.iter().find(|(known, _)| *known == name).unwrap();
    let mut case = build(&fixture).unwrap();
    for frame in 1..=frames {
        case.frame(frame).unwrap();
    }
    let faults = case.ui.take_diagnostics();
    assert!(faults.is_empty(), "{faults}");
    case
}

fn picture(case: &Case) -> Canvas {
    SoftRenderer::new().render(case.ui.frame())
}

/// How many pixels of a rectangle are as light as text is.
fn ink(canvas: &Canvas, [x, y, width, height]: [u32; 4]) -> usize {
    let pixels = (y..y + height).flat_map(|y| (x..x + width).map(move |x| canvas.pixel(x, y)));
    pixels.filter(|pixel| pixel[..3].iter().all(|channel| *channel > 210)).count()
}

fn assert_slot(canvas: &Canvas, slot: usize, [x, y]: [u32; 2], size: [u32; 2]) {
    assert_eq!(canvas.pixel(x, y), FRAME_COLOR, "slot {slot}");
    assert_eq!(canvas.pixel(x + size[0] - 1, y + size[1] - 1), FRAME_COLOR, "slot {slot}");
    assert_eq!(canvas.pixel(x + 5, y + 5), icon_color(slot), "slot {slot}");
    assert!(ink(canvas, [x + size[0] - 30, y + size[1] - 20, 28, 18]) > 0, "slot {slot}");
}

#[test]
fn the_idle_bag_is_one_draw_and_no_work() {
    let case = played("idle", 2);
    let stats = case.ui.stats();
    let canvas = picture(&case);
    assert_eq!(
        (stats.widgets, stats.draw_calls, stats.laid_out, stats.painted, stats.uploaded_bytes),
        (3001, 1, 0, 0, 0)
    );
    for slot in 0..1000 {
        assert_slot(&canvas, slot, [slot % 40, slot / 40].map(|at| 20 + at as u32 * 40), [40; 2]);
    }
}

#[test]
fn hovering_tints_one_slot_and_paints_two() {
    let case = played("hover", 3);
    let canvas = picture(&case);
    let corner = |frame| [bag::hovered_slot(frame) % 40, bag::hovered_slot(frame) / 40].map(|at| 20 + at as u32 * 40);
    assert_eq!(canvas.pixel(corner(3)[0], corner(3)[1]), [150, 110, 32, 255]);
    assert_eq!(canvas.pixel(corner(2)[0], corner(2)[1]), FRAME_COLOR);
    assert_eq!((case.ui.stats().painted, case.ui.stats().laid_out), (2, 0));
}

#[test]
fn ten_counts_change_directly_and_through_data() {
    let before = picture(&played("text10", 0));
    let direct = played("text10", 1);
    let bound = played("text10-data", 1);
    let after = picture(&direct);
    let differs = |slot: &usize| {
        let (x, y) = (20 + *slot as u32 % 40 * 40, 20 + *slot as u32 / 40 * 40);
        (0..1600).any(|at| before.pixel(x + at % 40, y + at / 40) != after.pixel(x + at % 40, y + at / 40))
    };
    let mut expected: Vec<usize> = bag::changed_slots(1).collect();
    expected.sort_unstable();
    assert_eq!((0..1000).filter(differs).collect::<Vec<_>>(), expected);
    assert!(after.pixels == picture(&bound).pixels);
    assert_eq!([&direct, &bound].map(|case| case.ui.stats().painted), [10; 2]);
}

#[test]
fn moving_the_window_paints_and_uploads_nothing() {
    let case = played("move", 7);
    assert_slot(&picture(&case), 41, [67, 60], [40; 2]);
    assert_eq!((case.ui.stats().laid_out, case.ui.stats().painted, case.ui.stats().uploaded_bytes), (1, 0, 0));
}

#[test]
fn resizing_keeps_the_slots_edge_to_edge() {
    let canvas = picture(&played("resize", 13));
    let edge = |at: usize, count: f32, whole: f32| (at as f32 * whole / count).round() as u32;
    for slot in (0..1000).step_by(7) {
        let [left, right] = [slot % 40, slot % 40 + 1].map(|at| edge(at, 40.0, 1907.0));
        let [top, bottom] = [slot / 40, slot / 40 + 1].map(|at| edge(at, 25.0, 1067.0));
        assert_slot(&canvas, slot, [left, top], [right - left, bottom - top]);
    }
}

#[test]
fn the_last_plate_is_on_top_with_its_bar_and_name() {
    let case = played("plates", 9);
    let last = plates::PLATES - 1;
    let canvas = picture(&case);
    let [x, y] = <[f32; 2]>::from(plates::position(last, 9)).map(|at| at as u32);
    let end = x + 2 + (96.0 * plates::health(last, 9)).round() as u32;
    assert_eq!([canvas.pixel(end - 1, y + 24), canvas.pixel(end, y + 24)], [BAR_COLOR, PLATE_COLOR]);
    assert!(ink(&canvas, [x, y, 100, 20]) > 20);
    assert_eq!((case.ui.stats().draw_calls, case.ui.stats().painted), (1, 50));
}

#[test]
fn lua_moves_the_plates_as_rust_does() {
    assert!(picture(&played("plates-lua", 9)).pixels == picture(&played("plates", 9)).pixels);
}

#[test]
fn damage_numbers_rise_fade_and_go_and_only_new_ones_are_painted() {
    let mut case = played("damage", 90);
    let stats = case.ui.stats();
    assert_eq!((stats.widgets, stats.draw_calls, stats.painted), (1 + 240, 1, 4));
    let world = case.ui.find("world").unwrap();
    let half_way = case.ui.children(world).nth(116).unwrap();
    // It is the first hit of frame 60.
    let [x, y] = [240 * 131 % 1800, 100 + 240 * 71 % 900 - 35];
    assert_eq!(case.ui.value(half_way, "text").unwrap().to_string(), (100 + 240 * 7919 % 99900).to_string());
    let canvas = picture(&case);
    let alphas = (y..y + 18).flat_map(|y| (x..x + 30).map(move |x| (x, y))).map(|(x, y)| canvas.pixel(x, y)[3]);
    assert!(matches!(alphas.max(), Some(110..=128)));
}

#[test]
fn the_chat_shows_its_newest_line_at_the_bottom_and_shapes_only_that() {
    let mut case = played("chat", 41);
    let shaped = |case: &mut Case| case.ui.view(case.ui.root()).unwrap().text_system().stats().shaped;
    let before = shaped(&mut case);
    case.frame(42).unwrap();
    let stats = case.ui.stats();
    let canvas = picture(&case);
    assert_eq!((shaped(&mut case) - before, stats.draw_calls), (1, 2));
    assert!(stats.painted <= 4 && stats.laid_out <= 4, "{stats:?}");

    let text = case.ui.value(case.ui.find("log").unwrap(), "text").unwrap().to_string();
    let messages = crate::texts::Texts::default().lines("chat").unwrap();
    assert!(text.lines().eq(&messages[42..42 + chat::LINES]));
    let has = |y: u32, color: [u8; 4]| (0..588).any(|x| (y..y + 16).any(|y| canvas.pixel(x, y) == color));
    assert!(has(384, [255, 192, 64, 255]) && !has(384, [255; 4]) && !has(400, [255, 192, 64, 255]));
    assert!(ink(&canvas, [0, 0, 588, 400]) > 1000);
}

#[test]
fn the_list_shows_the_rows_at_its_offset_and_paints_only_those_that_come() {
    let mut case = played("list", 100);
    let canvas = picture(&case);
    for row in 22..46 {
        let y = row * 32 - 700;
        assert_eq!(canvas.pixel(16, y + 16), icon_color(row as usize), "row {row}");
        assert!([36, 300].into_iter().all(|x| ink(&canvas, [x, y, 260, 32]) > 0), "row {row}");
    }
    assert_eq!(canvas.pixel(16, 800), [0; 4]);
    // 32 frames bring 7 rows.
    let mut work = Vec::new();
    for frame in 101..133 {
        case.frame(frame).unwrap();
        work.push(case.ui.stats());
    }
    assert!(work.iter().all(|stats| stats.draw_calls <= 2 && stats.widgets <= 1 + 27 * 4), "{work:?}");
    let painted: Vec<usize> = work.iter().map(|stats| stats.painted).filter(|count| *count > 0).collect();
    assert_eq!(painted, [3; 7]);
    assert_eq!(work.iter().filter(|stats| (stats.laid_out, stats.uploaded_bytes) == (1, 0)).count(), 25);
}

#[test]
fn the_raid_follows_its_data_as_a_fresh_one_would_show_it() {
    let mut case = played("raid", 40);
    let shaped_in_full =
        |case: &mut Case| case.ui.view(case.ui.root()).unwrap().text_system().stats().fully_shaped_runs;
    let before = shaped_in_full(&mut case);
    case.frame(41).unwrap();
    assert_eq!((shaped_in_full(&mut case) - before, case.ui.stats().draw_calls), (0, 1));
    let canvas = picture(&case);
    assert!(canvas.pixels == picture(&raid::raid_from(&fixture(), 41).unwrap()).pixels);
    for unit in 0..raid::UNITS {
        let [x, y] = [16 + unit % 5 * 116, 16 + unit / 5 * 64].map(|at| at as u32);
        let filled = |y: u32| (x..x + 112).filter(|x| canvas.pixel(*x, y) == BAR_COLOR).count() as f32;
        let health = raid::health(unit, 41) as f32 / raid::MOST_HEALTH as f32;
        assert!((filled(y + 2) - 108.0 * health).abs() <= 0.51, "unit {unit}");
        assert!((filled(y + 50) - 1.08 * raid::mana(unit, 41) as f32).abs() <= 0.51, "unit {unit}");
        assert!([4, 24].into_iter().all(|top| ink(&canvas, [x + 6, y + top, 100, 16]) > 10), "unit {unit}");
    }
}

#[test]
fn the_table_is_sorted_whole_only_when_its_order_changes() {
    let work = |name| Some(played(name, 1).ui.stats()).map(|stats| (stats.items_sorted, stats.items_filtered)).unwrap();
    assert_eq!([work("sort-text"), work("edit-sorted")], [(table::ROWS, 0), (2, 2)]);
}

#[test]
fn five_thousand_particles_are_one_draw() {
    let mut case = played("particles", 5);
    let alive = case.ui.value(case.ui.find("sparks").unwrap(), "count").unwrap().as_int().unwrap();
    assert!((4950..5100).contains(&alive), "{alive}");
    assert_eq!((case.ui.stats().draw_calls, case.ui.stats().painted), (1, 1));
    assert!(picture(&case).pixels.chunks(4).filter(|pixel| pixel[3] > 0).count() > 50_000);
}

#[test]
fn steady_frames_allocate_nothing() {
    for (name, warm_up) in [("idle", 2), ("hover", 8), ("move", 8), ("resize", 30), ("plates", 30), ("particles", 30)] {
        let mut case = played(name, warm_up);
        let before = ALLOCATIONS.get();
        for frame in 1..=10 {
            case.frame(warm_up + frame).unwrap();
        }
        assert_eq!(ALLOCATIONS.get() - before, 0, "{name}");
    }
}

#[test]
fn changing_numbers_and_bars_allocates_nothing() {
    // Within these frames each count has changed once, and each bar has been empty.
    for name in ["text10", "text10-data", "raid"] {
        let mut case = played(name, 110);
        let before = ALLOCATIONS.get();
        for frame in 111..130 {
            case.frame(frame).unwrap();
        }
        assert_eq!(ALLOCATIONS.get() - before, 0, "{name}");
    }
}
