//! Opens the showcase: `cargo run --release`
//!
//! The `maodian` program opens it too, but takes much longer to build, since it also holds the editor and the tools.

use std::process::ExitCode;

use maodian::winit::{App, Host, Options};
use maodian::{Result, Ui};

const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/maodian-cli/showcase");

struct Showcase(Ui);

impl App for Showcase {
    fn ui(&mut self) -> &mut Ui {
        &mut self.0
    }

    fn update(&mut self, _: &mut Host, seconds: f64) {
        self.0.update(seconds);
        self.0.take_diagnostics().iter().for_each(|fault| eprintln!("{fault}"));
        for message in self.0.take_messages() {
            println!("send {} {}", message.name, message.value);
        }
    }
}

fn show() -> Result {
    let mut ui = maodian::new_ui();
    // The player's settings are kept beside the program.
    if let Ok(program) = std::env::current_exe() {
        maodian::keep_store(&mut ui, program.with_extension("json"))?;
    }
    maodian::open_in(&mut ui, PROJECT)?;
    maodian::winit::run(&Options::new("Maodian"), &mut Showcase(ui))
}

fn main() -> ExitCode {
    if std::env::args_os().len() > 1 {
        eprintln!("This only opens the showcase. For a command, use `cargo run --release -p maodian-cli -- COMMAND`.");
        return ExitCode::FAILURE;
    }
    match show() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
