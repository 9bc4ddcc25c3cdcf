//! Random edits give the rectangles, pixels and hits of a fresh build of the same state.

mod edits;
mod trial;

use self::edits::{Edit, Editor};
use self::trial::Trial;

fn replay(edits: &[Edit]) -> Result<bool, String> {
    let mut trial = Trial::new();
    edits.iter().for_each(|edit| trial.apply(edit));
    trial.compare()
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

/// `MAODIAN_SEEDS=100..500` tries other seeds.
#[test]
fn random_edits_match_a_fresh_build() {
    let seeds = std::env::var("MAODIAN_SEEDS").unwrap_or("0..16".into());
    let (first, end) =
        seeds.split_once("..").map(|(first, end)| (first.parse().unwrap(), end.parse().unwrap())).unwrap();
    let (mut compared, mut failures) = (0, Vec::new());
    for seed in first..end {
        let mut editor = Editor::new(seed);
        for _ in 0..40 {
            editor.edit_for_a_frame();
            let Ok(was_compared) = editor.trial.compare() else {
                failures.push(format!("seed {seed}: {}", shrink(editor.history)));
                break;
            };
            compared += u64::from(was_compared);
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(compared > (end - first) * 20, "only {compared} states had no cycle");
}
