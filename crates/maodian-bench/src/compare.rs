//! Runs each case in turn with the peers', each in a fresh process, and prints the medians of several rounds.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use maodian_core::{Error, Result};

use crate::texts::Texts;

const PEERS: [&str; 3] = ["mygui", "imgui", "egui"];

/// Each case, with the peers that run it and their name for it. The immediate-mode toolkits have no layouts to load,
/// and where everything changes, Dear ImGui is by far the fastest.
const CASES: [(&str, &[&str], &str); 12] = [
    ("idle", &PEERS, "idle"),
    ("hover", &PEERS, "hover"),
    ("text10", &PEERS, "text10"),
    ("move", &PEERS, "move"),
    ("resize", &PEERS, "resize"),
    ("load", &["mygui"], "load"),
    ("plates", &PEERS, "plates"),
    ("plates-lua", &["imgui"], "plates"),
    ("chat", &PEERS, "chat"),
    ("list", &PEERS, "list"),
    ("raid", &["imgui"], "raid"),
    ("damage", &["imgui"], "damage"),
];
const ROUNDS: usize = 7;

/// One process's result.
#[derive(Clone, Copy)]
struct Sample {
    /// The mean time of a frame.
    micros: f64,
    draws: f64,
}

/// The median of some figures, and their range.
struct Spread {
    least: f64,
    median: f64,
    most: f64,
}

impl Spread {
    fn of(mut figures: [f64; ROUNDS]) -> Self {
        figures.sort_by(f64::total_cmp);
        Self { least: figures[0], median: figures[ROUNDS / 2], most: figures[ROUNDS - 1] }
    }
}

/// `folder` holds the programs `mygui`, `imgui` and `egui`. With no case named, it runs all.
pub(crate) fn run(folder: &Path, named: &[String]) -> Result {
    if let Some(unknown) = named.iter().find(|name| CASES.iter().all(|(case, ..)| case != name)) {
        let known = CASES.map(|(case, ..)| case).join(", ");
        return Err(Error::new(format!("`{unknown}` is not one of the compared cases: {known}")));
    }
    let failed = |error: std::io::Error| Error::new(format!("{}: {error}", folder.display()));
    for (kind, lines) in texts()? {
        std::fs::write(folder.join(kind).with_extension("txt"), lines.join("\n")).map_err(failed)?;
    }
    let maodian = std::env::current_exe().map_err(failed)?;
    println!(
        "| Case | Maodian | MyGUI | Dear ImGui | egui | Against the fastest | Range |\n|---|---|---|---|---|---|---|"
    );
    for (case, peers, peers_case) in CASES {
        if !named.is_empty() && !named.iter().any(|name| name == case) {
            continue;
        }
        let mut ours = [Sample { micros: 0.0, draws: 0.0 }; ROUNDS];
        let mut theirs = vec![ours; peers.len()];
        for round in 0..ROUNDS {
            ours[round] = measure(&maodian, case, folder)?;
            for (peer, samples) in peers.iter().zip(&mut theirs) {
                samples[round] = measure(&folder.join(peer), peers_case, folder)?;
            }
        }
        // The machine's speed drifts, so each ratio is between processes that ran one after the other.
        let fastest = |round: usize| theirs.iter().map(|samples| samples[round].micros).fold(f64::MAX, f64::min);
        let Spread { least, median, most } =
            Spread::of(std::array::from_fn(|round| fastest(round) / ours[round].micros));
        let cell_of =
            |peer| peers.iter().position(|known| *known == peer).map_or_else(String::new, |at| cell(&theirs[at]));
        let cells = PEERS.map(cell_of).join(" | ");
        println!("| `{case}` | {} | {cells} | {median:.2}× | {least:.2}–{most:.2} |", cell(&ours));
    }
    Ok(())
}

fn cell(samples: &[Sample; ROUNDS]) -> String {
    format!("{:.1} ({})", Spread::of(samples.map(|sample| sample.micros)).median, samples[0].draws)
}

/// The lines of each text file that the peers read. The `codes` file lists the characters for MyGUI's font.
fn texts() -> Result<Vec<(&'static str, Vec<String>)>> {
    let generated = |kind| Ok((kind, Texts::default().lines(kind)?));
    let mut all = ["names", "items", "chat"].into_iter().map(generated).collect::<Result<Vec<_>>>()?;
    let used: BTreeSet<char> = all.iter().flat_map(|(_, lines)| lines).flat_map(|line| line.chars()).collect();
    all.push((
        "codes",
        used.into_iter().filter(|each| !each.is_ascii()).map(|each| u32::from(each).to_string()).collect(),
    ));
    Ok(all)
}

fn measure(program: &Path, case: &str, texts: &Path) -> Result<Sample> {
    let failed = |why: &str| Error::new(format!("{} {case} failed: {why}", program.display()));
    let output = Command::new(program)
        .arg(case)
        .env("BENCH_DATA", texts)
        .output()
        .map_err(|error| failed(&error.to_string()))?;
    let printed = String::from_utf8_lossy(&output.stdout);
    let field = |name| printed.split_whitespace().find_map(|word| word.strip_prefix(name)?.parse::<f64>().ok());
    let fields = field("mean=").or(field("us=")).zip(field("draws="));
    let (micros, draws) = fields.ok_or_else(|| failed(&String::from_utf8_lossy(&output.stderr)))?;
    Ok(Sample { micros, draws })
}
