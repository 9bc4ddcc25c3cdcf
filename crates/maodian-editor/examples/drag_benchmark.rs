//! Times the editor's frames while a widget is dragged among 3,000.

use std::time::Instant;

use maodian::{MouseButton, Pointer, Vec2};
use maodian_editor::{Editor, Options};

const WIDGETS: usize = 3000;
const FRAMES: u16 = 600;

fn main() -> Result<(), Box<dyn std::error::Error>> {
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
    std::fs::write(&file, format!("<Layout>\n{}</Layout>\n", (0..WIDGETS).map(button).collect::<String>()))?;
    let mut editor = Editor::new(Options::default())?;
    editor.ui.resize(1440, 900);
    editor.open(&file)?;
    editor.update(0.0);

    let timed = |editor: &mut Editor| {
        let start = Instant::now();
        editor.update(1.0 / 60.0);
        start.elapsed().as_secs_f64() * 1000.0
    };
    let start = editor.canvas_to_chrome(Vec2::new(639.0, 356.0));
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
    times.sort_by(f64::total_cmp);
    let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!(
        "{WIDGETS} widgets: a frame of the drag {median:.2} ms (99th percentile {slow:.2}), its start {first:.1} ms, its end {last:.1} ms"
    );
    Ok(())
}
