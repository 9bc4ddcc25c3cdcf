//! Runs each case in turn with the peers', each in a fresh process, and prints the best of several rounds.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use maodian_core::{Error, Result};

use crate::texts::Texts;

const CASES: [&str; 9] = ["idle", "hover", "text10", "move", "resize", "load", "plates", "chat", "list"];
const ROUNDS: usize = 5;

/// `folder` holds the programs `mygui`, `imgui` and `egui`. With no case named, it runs all.
pub(crate) fn run(folder: &Path, named: &[String]) -> Result {
    let failed = |error: std::io::Error| Error::new(format!("{}: {error}", folder.display()));
    for (kind, lines) in texts()? {
        std::fs::write(folder.join(kind).with_extension("txt"), lines.join("\n")).map_err(failed)?;
    }
    let programs =
        [std::env::current_exe().map_err(failed)?, folder.join("mygui"), folder.join("imgui"), folder.join("egui")];
    println!("| Case | Maodian | MyGUI | Dear ImGui | egui | Against the fastest |\n|---|---|---|---|---|---|");
    for case in CASES.into_iter().filter(|case| named.is_empty() || named.iter().any(|name| name == case)) {
        // The immediate-mode toolkits have no layouts to load.
        let mut best = vec![(f64::MAX, 0.0); if case == "load" { 2 } else { 4 }];
        for _ in 0..ROUNDS {
            for (program, best) in programs.iter().zip(&mut best) {
                let (micros, draws) = measure(program, case, folder)?;
                *best = (micros.min(best.0), draws);
            }
        }
        let cell = |at: usize| best.get(at).map_or("".into(), |(micros, draws)| format!("{micros:.1} ({draws})"));
        let fastest = best[1..].iter().map(|(micros, _)| *micros).fold(f64::MAX, f64::min);
        println!("| `{case}` | {} | {:.1}× |", [0, 1, 2, 3].map(cell).join(" | "), fastest / best[0].0);
    }
    Ok(())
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

/// The mean time of a frame, and its draws.
fn measure(program: &Path, case: &str, texts: &Path) -> Result<(f64, f64)> {
    let failed = |why: &str| Error::new(format!("{} {case} failed: {why}", program.display()));
    let output = Command::new(program)
        .arg(case)
        .env("BENCH_DATA", texts)
        .output()
        .map_err(|error| failed(&error.to_string()))?;
    let printed = String::from_utf8_lossy(&output.stdout);
    let field = |name| printed.split_whitespace().find_map(|word| word.strip_prefix(name)?.parse::<f64>().ok());
    field("mean=").or(field("us=")).zip(field("draws=")).ok_or_else(|| failed(&String::from_utf8_lossy(&output.stderr)))
}
