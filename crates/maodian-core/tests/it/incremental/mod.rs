//! Random edits give the rectangles, pixels and hits of a fresh build of the same state.

mod cases;
mod edits;
mod fresh;
mod reach;
mod record;
mod trial;

use std::ops::Range;

use self::edits::Editor;
use self::fresh::Fresh;
use self::reach::Reach;
use self::record::Edit;
use self::trial::Trial;

const FRAMES: usize = 40;

fn replay(edits: &[Edit]) -> Result<(), String> {
    let mut trial = Trial::new();
    for edit in edits.iter().chain([&Edit::Frame]) {
        trial.apply(edit);
    }
    let mut fresh = Fresh::of(&mut trial);
    if fresh.depends_on_history(&mut trial) { Ok(()) } else { fresh.compare(&mut trial) }
}

/// Leaves out every edit that the failure doesn't need.
fn shrink(mut edits: Vec<Edit>) -> String {
    for length in [32, 8, 2, 1, 1] {
        for start in (0..edits.len()).step_by(length).rev() {
            let fewer = [&edits[..start], &edits[edits.len().min(start + length)..]].concat();
            if replay(&fewer).is_err() {
                edits = fewer;
            }
        }
    }
    format!("{:?} after {edits:?}", replay(&edits))
}

/// `MAODIAN_SEEDS=500` tries more.
fn seeds(usual: u64) -> Range<u64> {
    0..std::env::var("MAODIAN_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

/// Compares each frame with a fresh build. Returns what the compared states reached, and how many they were.
fn compare_frames(seeds: Range<u64>, frames: usize, edit_for_a_frame: impl Fn(&mut Editor)) -> (Reach, usize) {
    let (mut reach, mut compared, mut failures) = (Reach::default(), 0, Vec::new());
    for seed in seeds.clone() {
        let mut editor = Editor::new(seed);
        for _ in 0..frames {
            edit_for_a_frame(&mut editor);
            let mut fresh = Fresh::of(&mut editor.trial);
            if fresh.depends_on_history(&mut editor.trial) {
                continue;
            }
            if let Err(difference) = fresh.compare(&mut editor.trial) {
                failures.push(format!("seed {seed}: {difference}\n  {}", shrink(editor.history)));
                break;
            }
            reach.count(&mut editor.trial, &fresh);
            compared += 1;
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(compared > seeds.count() * frames / 2, "only {compared} states could be compared");
    (reach, compared)
}

#[test]
fn random_moves_and_fades_match_a_fresh_build() {
    // A fresh build takes most of the time, and a wrong quad stays wrong, so only some frames are compared.
    compare_frames(seeds(4), 4, |editor| {
        for _ in 0..4 {
            editor.animate_for_a_frame();
        }
    });
}

#[test]
fn random_edits_match_a_fresh_build() {
    let (reach, compared) = compare_frames(seeds(16), FRAMES, Editor::edit_for_a_frame);
    assert_eq!(reach.rarer_than(compared / 20), [""; 0], "of {compared} states: {reach:#?}");
}
