//! Times the editor's frames while a widget is dragged and nudged among many: 3,000, or each number that is given.

use std::time::Instant;

use maodian::{Key, MouseButton, Pointer, Vec2};
use maodian_editor::{Editor, Options};

const FRAMES: u16 = 600;
const NUDGES: usize = 40;

type Result = std::result::Result<(), Box<dyn std::error::Error>>;

fn main() -> Result {
    let mut counts = std::env::args().skip(1).map(|count| count.parse()).collect::<std::result::Result<Vec<_>, _>>()?;
    counts.extend(counts.is_empty().then_some(3000));
    counts.into_iter().try_for_each(measure)
}

fn percentile(times: &mut [f64], percent: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() * percent / 100]
}

fn measure(widgets: usize) -> Result {
    let button = |index| {
        format!(
            "  <Button pos=\"{} {}\" size=\"18 12\" padding=\"0\" font-size=\"9\" text=\"{}\"/>\n",
            index % 60 * 21,
            index / 60 * 14,
            index % 100
        )
    };
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("main.xml");
    std::fs::write(&file, format!("<Layout>\n{}</Layout>\n", (0..widgets).map(button).collect::<String>()))?;
    let state = tempfile::tempdir()?;
    let mut options = Options::default();
    options.state_folder = Some(state.path().to_owned());
    let mut editor = Editor::new(options)?;
    editor.ui.resize(1440, 900);
    editor.open(&file)?;
    editor.update(0.0);

    let timed = |editor: &mut Editor| {
        let start = Instant::now();
        editor.update(1.0 / 60.0);
        start.elapsed().as_secs_f64() * 1000.0
    };
    let start = editor.canvas_to_chrome(Vec2::new(639.0, 20.0));
    editor.ui.pointer_move(Pointer::Mouse, start);
    editor.ui.pointer_down(Pointer::Mouse, start, MouseButton::Primary);
    let at = |frame: u16| {
        start + Vec2::new((f32::from(frame) / 40.0).sin() * 300.0, (f32::from(frame) / 25.0).cos() * 150.0)
    };
    let frame = |frame| {
        editor.ui.pointer_move(Pointer::Mouse, at(frame));
        timed(&mut editor)
    };
    let mut times: Vec<_> = (0..FRAMES).map(frame).collect();
    let first = times.remove(0);
    editor.ui.pointer_up(Pointer::Mouse, at(FRAMES), MouseButton::Primary);
    let last = timed(&mut editor);
    if editor.document().steps() != 1 {
        return Err("the drag moved nothing".into());
    }
    let nudge = |_| {
        editor.ui.key_down(Key::Right);
        editor.ui.key_up(Key::Right);
        timed(&mut editor)
    };
    let mut nudges: Vec<_> = (0..NUDGES).map(nudge).collect();
    if editor.document().steps() < 2 {
        return Err("the arrow key moved nothing".into());
    }
    let [median, slow] = [50, 99].map(|percent| percentile(&mut times, percent));
    println!(
        "{widgets} widgets: a frame of the drag {median:.2} ms (99th percentile {slow:.2}), its start {first:.1} ms, its end {last:.1} ms"
    );
    let [median, slow] = [50, 90].map(|percent| percentile(&mut nudges, percent));
    println!("{widgets} widgets: an arrow key {median:.2} ms (90th percentile {slow:.2})");
    Ok(())
}
