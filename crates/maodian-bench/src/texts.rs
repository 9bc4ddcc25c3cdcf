//! The strings that the cases show.

use std::path::PathBuf;

use maodian_core::{Error, Result};

const WORDS: &str =
    "LFG raid tank healer dps gold sword epic boss wipe loot quest guild portal buff 1200 lvl60 WTS WTB thanks";

/// Read from the folder in `BENCH_DATA`, so that other toolkits can show the same, or else made up from a seed.
#[derive(Default)]
pub(crate) struct Texts(Option<PathBuf>);

impl Texts {
    pub(crate) fn from_environment() -> Self {
        Self(std::env::var_os("BENCH_DATA").map(PathBuf::from))
    }

    /// The lines of `names`, `items` or `chat`.
    pub(crate) fn lines(&self, kind: &str) -> Result<Vec<String>> {
        let Some(folder) = &self.0 else { return Ok(generated(kind)) };
        let path = folder.join(kind).with_extension("txt");
        let text =
            std::fs::read_to_string(&path).map_err(|error| Error::new(format!("{}: {error}", path.display())))?;
        Ok(text.lines().map(String::from).collect())
    }
}

fn generated(kind: &str) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut line = || match kind {
        "names" => hanzi(&mut random, 3..=5),
        "items" => hanzi(&mut random, 4..=8),
        _ => message(&mut random),
    };
    (0..if kind == "items" { 100_000 } else { 8000 }).map(|_| line()).collect()
}

/// Random hanzi, drawn from a set of 500.
fn hanzi(random: &mut fastrand::Rng, length: std::ops::RangeInclusive<usize>) -> String {
    (0..random.usize(length)).filter_map(|_| char::from_u32(0x4e00 + random.u32(..500) * 7)).collect()
}

fn message(random: &mut fastrand::Rng) -> String {
    let mut text = format!("[{}] {}:", hanzi(random, 2..=2), hanzi(random, 3..=4));
    let words = WORDS.split(' ').collect::<Vec<_>>();
    for _ in 0..random.usize(2..=7) {
        text += &format!(" {} {}", hanzi(random, 4..=12), words[random.usize(..words.len())]);
    }
    text
}
