//! A game with a Maodian UI: `cargo run -p example-embedding`

use maodian::winit::{App, Host, Options};
use maodian::{Result, Ui};

struct Game {
    ui: Ui,
    health: i64,
}

impl Game {
    fn new() -> Result<Self> {
        Ok(Self { ui: maodian::open(concat!(env!("CARGO_MANIFEST_DIR"), "/ui"))?, health: 40 })
    }

    fn step(&mut self, seconds: f64) -> Result {
        for message in self.ui.take_messages() {
            if message.name == "drink" {
                self.health = (self.health + message.value.as_int().unwrap_or(0)).min(100);
            }
        }
        self.ui.set_data("player.health", self.health)?;
        self.ui.update(seconds);
        self.ui.take_diagnostics().iter().for_each(|fault| eprintln!("{fault}"));
        Ok(())
    }
}

impl App for Game {
    fn ui(&mut self) -> &mut Ui {
        &mut self.ui
    }

    fn update(&mut self, _: &mut Host, seconds: f64) {
        let outcome = self.step(seconds);
        self.ui.report_failure(outcome);
    }
}

fn main() -> Result {
    maodian::winit::run(&Options::new("Embedding"), &mut Game::new()?)
}

#[cfg(test)]
mod tests;
