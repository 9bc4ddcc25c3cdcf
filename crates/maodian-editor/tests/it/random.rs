//! Editing at random, and in a large layout.

use crate::{Desk, play, read_script};

#[test]
fn random_gestures_leave_a_valid_file_and_undo_to_the_same_bytes() {
    let seeds = std::env::var("MAODIAN_SEEDS").ok().and_then(|count| count.parse().ok()).unwrap_or(2);
    for seed in 1..=seeds {
        play(Desk::new(&[]).open(), "random", &format!("math.randomseed({seed}) {}", read_script("random")));
    }
}

#[test]
fn random_use_of_the_controls_for_looks_is_never_refused() {
    let seeds = std::env::var("MAODIAN_SEEDS").ok().and_then(|count| count.parse().ok()).unwrap_or(1);
    for seed in 1..=seeds {
        play(
            Desk::new(&[]).open(),
            "random_looks",
            &format!("math.randomseed({seed}) {}", read_script("random_looks")),
        );
    }
}

#[test]
fn a_drag_among_3000_widgets_lays_out_and_paints_only_what_it_moves() {
    let button = |index: usize| {
        format!("<Button id=\"b{index}\" pos=\"{} {}\" size=\"18 12\"/>\n", index % 60 * 21, index / 60 * 14)
    };
    let xml = format!("<Layout>\n{}</Layout>", (0..3000).map(button).collect::<String>());
    let desk = Desk::new(&[("main.xml", xml.as_bytes())]);
    let script = "play.key('ctrl+1') local x, y = editor.at('b1530') play.down(x, y) play.move(x + 20, y) play.move(x + 40, y + 20)";
    let mut editor = play(desk.open(), "large", script);
    let revision = editor.document().revision();
    let at = editor.ui.pointer_position();
    editor.ui.pointer_move(maodian::Pointer::Mouse, [at.x + 30.0, at.y + 30.0]);
    editor.update(1.0 / 60.0);
    let canvas = editor.stage.view.ui.stats();
    let chrome = editor.ui.stats();
    assert_eq!(editor.document().revision(), revision);
    assert!(
        (1..=2).contains(&canvas.laid_out) && canvas.painted <= 1 && chrome.laid_out < 40 && chrome.painted < 20,
        "{canvas:?} {chrome:?}"
    );
}
