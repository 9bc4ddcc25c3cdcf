//! Random input, resizes, reloads and script edits cause no panic, and memory stays flat.
//!
//! `MAODIAN_SEED` gives another run, and `MAODIAN_EVENTS` a longer one:
//! `MAODIAN_EVENTS=1000000 cargo test --release -p maodian-cli --test it monkey:: -- --nocapture`

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use maodian::Ui;
use maodian_editor::{Command, Editor, Options};
use maodian_testing::Monkey;

use crate::sandbox::Sandbox;

struct Counting;

thread_local!(static HELD: Cell<isize> = const { Cell::new(0) });

#[allow(unsafe_code)]
// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size().cast_signed());
        // SAFETY: the caller's promises are the ones that this needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size().cast_signed());
        // SAFETY: `alloc` got the pointer from the same allocator.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// What a script might do to any widget, `w`.
const EDITS: [&str; 10] = [
    "w:remove()",
    "w.visible = false",
    "w.enabled = false",
    "w.size = {0, 0}",
    "w.scale = 0",
    "w.rotate = 30; w.clip = true",
    "w.text = string.rep('很长', 50)",
    "w:add(ui.create('Edit', {text = 'new'}))",
    "w.parent.parent:add(w)",
    "w:on('click', function() w.parent:remove() end); w:focus()",
];

fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |number| number.parse().unwrap())
}

fn event_count() -> usize {
    setting("MAODIAN_EVENTS", 2000)
}

/// Runs `event` in ten rounds. The last five may not hold much more than the most that the first five did.
fn run(mut event: impl FnMut(&mut Monkey)) {
    let mut monkey = Monkey::new(setting("MAODIAN_SEED", 1) as u64);
    let events = event_count();
    let peaks = [(); 10].map(|()| {
        let held = (0..events / 10).map(|_| {
            event(&mut monkey);
            HELD.get() >> 20
        });
        held.max().unwrap()
    });
    println!("MiB held at most, in each tenth of {events} events: {peaks:?}");
    let (early, late) = (peaks[..5].iter().max().unwrap(), peaks[5..].iter().min().unwrap());
    assert!(*late <= early + early / 4 + 8, "{peaks:?}");
}

fn showcase() -> Ui {
    let mut ui = maodian::new_ui();
    ui.set_system_fonts(false);
    ui.add_font(maodian_text::test_font()).unwrap();
    maodian::lua::set_print(&mut ui, |_| {});
    // A long run has all of the auction house's 50,000 listings.
    let listings = event_count().min(50_000);
    ui.set_data("listing_count", listings).unwrap();
    maodian::open_in(&mut ui, concat!(env!("CARGO_MANIFEST_DIR"), "/showcase")).unwrap();
    fetch_listings(&mut ui, listings);
    ui
}

/// The listings come when the auction house is first opened. If the monkey did that late, they would look like a leak.
fn fetch_listings(ui: &mut Ui, count: usize) {
    ui.post("enter", ());
    ui.update(0.0);
    ui.set_data("open.auction", true).unwrap();
    let has_all = (0..count).any(|_| {
        ui.update(1.0 / 60.0);
        !ui.data(&format!("listings[{count}].id")).is_nil()
    });
    assert!(has_all, "the listings didn't come");
    ui.post("leave", ());
}

fn finish_frame(ui: &mut Ui, monkey: &mut Monkey) -> maodian::Diagnostics {
    ui.update(monkey.seconds());
    ui.take_messages();
    ui.take_sounds();
    ui.take_diagnostics()
}

#[test]
fn no_input_makes_the_showcase_fail() {
    let mut ui = showcase();
    run(|monkey| {
        monkey.act(&mut ui);
        let faults = finish_frame(&mut ui, monkey);
        assert!(!faults.has_errors(), "{faults}");
    });
}

#[test]
fn the_showcase_survives_script_edits_and_reloads() {
    let mut ui = showcase();
    run(|monkey| {
        match monkey.below(400) {
            0 => _ = ui.reload(),
            1 => _ = ui.post("enter", ()),
            2..10 => {
                let victim = monkey.widget(&ui);
                ui.register_function("victim", move |_, _| Ok(victim.into()));
                _ = maodian::lua::eval(
                    &mut ui,
                    &format!("local w = host.victim() {}", EDITS[monkey.below(EDITS.len())]),
                );
            }
            _ => monkey.act(&mut ui),
        }
        finish_frame(&mut ui, monkey);
    });
}

/// An editor that can't reach outside the sandbox, or start a program.
fn fenced_editor(sandbox: &Sandbox) -> Editor {
    let mut options = Options::default();
    options.fonts = vec![maodian_text::test_font()];
    options.state_folder = Some(sandbox.path("state"));
    let mut editor = Editor::new(options).unwrap();
    editor.settings.set("code-editor", format!("\"{}\"", sandbox.path("missing").display()));
    let outward = ["new-project", "open-project", "import", "publish", "choose-code-editor", "quit"];
    assert!(outward.iter().all(|name| editor.command_names().contains(name)));
    editor.add_commands("", outward.map(|name| Command::new(name, |_| Ok(())))).unwrap();
    editor.ui.resize(1440, 900);
    editor
}

#[test]
fn the_editor_survives_any_input_and_edits_from_outside() {
    let sandbox = Sandbox::new();
    sandbox.run("new game").passed();
    let paths = maodian::find_project(sandbox.path("game")).unwrap().vfs.walk().unwrap();
    let files: Vec<_> = paths.iter().map(|path| format!("game/{path}")).map(|it| (sandbox.read(&it), it)).collect();
    let mut editor = fenced_editor(&sandbox);
    let (commands, mut steps) = (editor.command_names(), 0);
    run(|monkey| {
        // A new project now and then, or the documents and their history would rightly grow without end.
        if steps % 5000 == 0 {
            std::fs::remove_dir_all(sandbox.path("game")).unwrap();
            files.iter().for_each(|(bytes, path)| _ = sandbox.file(path, bytes));
        }
        if steps % 5000 == 0 || editor.tab.path().is_empty() && monkey.below(20) == 0 {
            editor.open(&sandbox.path("game")).unwrap();
        }
        steps += 1;
        let (bytes, path) = &files[monkey.below(files.len())];
        match monkey.below(400) {
            0 => _ = sandbox.file(path, &bytes[..monkey.below(bytes.len())]),
            1..5 => _ = sandbox.file(path, bytes),
            5..25 => _ = editor.run(commands[monkey.below(commands.len())]),
            _ => monkey.act(&mut editor.ui),
        }
        editor.update(monkey.seconds());
        editor.ui.take_diagnostics();
    });
}
