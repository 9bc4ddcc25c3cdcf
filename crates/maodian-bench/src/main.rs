//! `maodian-bench CASE [GROWTH]` times one of the frame cases in `docs/performance.md`.

mod cases;
mod compare;
mod effects;
mod fixture;
mod project;
mod stall;
#[cfg(test)]
mod tests;
mod texts;
mod timing;

use std::process::ExitCode;

use maodian_core::{Error, Result};

use self::fixture::Fixture;
use self::texts::Texts;

const FONT: &str = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let time = |name: &str, growth| run(name, growth).map(|line| println!("maodian {name} {line}"));
    let result = match &arguments[..] {
        [command, peers, cases @ ..] if command == "compare" => compare::run(peers.as_ref(), cases),
        [command, project, script] if command == "project" => project::run(project.as_ref(), script),
        [command, showcase, mode] if command == "stall" => stall::run(showcase.as_ref(), mode),
        [name] => time(name, 1),
        [name, growth] if let Ok(growth) = growth.parse() => time(name, growth),
        _ => {
            let names: Vec<&str> = cases::ALL.iter().map(|(name, _)| *name).collect();
            eprintln!(
                "usage: maodian-bench CASE [GROWTH] | project PATH LUA | stall SHOWCASE MODE | compare PEERS [CASE...]\ncases: effects, load, spike, spike-preloaded, {}",
                names.join(", ")
            );
            return ExitCode::from(2);
        }
    };
    result.inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(name: &str, growth: usize) -> Result<String> {
    let path = std::env::var("BENCH_FONT").unwrap_or_else(|_| FONT.into());
    let font = std::fs::read(&path).map_err(|error| Error::new(format!("can't read the font {path}: {error}")))?;
    let fixture = Fixture { font: font.into(), texts: Texts::from_environment(), growth };
    match name {
        "effects" => return effects::run(&fixture),
        "load" => return timing::load(&fixture),
        "spike" | "spike-preloaded" => return timing::spike(&fixture, name != "spike"),
        _ => {}
    }
    let (_, build) = cases::ALL
        .iter()
        .find(|(known, _)| *known == name)
        .ok_or_else(|| Error::new(format!("there is no case `{name}`")))?;
    timing::frames(&mut build(&fixture)?)
}
