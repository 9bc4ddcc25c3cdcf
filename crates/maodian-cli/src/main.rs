//! The `maodian` command. Each subcommand is a module of `commands`, with its `Arguments` and its `run`.

mod commands;
mod json;
mod output;
mod report;
mod scene;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::{check, edit, import, inspect, new, pack, rename, render, test, translations, uses};
use crate::report::Report;

/// Maodian (锚点), a game UI toolkit.
#[derive(Parser)]
#[command(name = "maodian", version, arg_required_else_help = !cfg!(feature = "window"))]
#[command(after_help = "With no command, it opens the showcase.")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Start a project
    New(new::Arguments),
    /// Make a project from a FairyGUI project or a Photoshop file
    Import(import::Arguments),
    /// Show a project in a window, and reload it on save; F12 opens the inspector
    #[cfg(feature = "window")]
    Run(commands::run::Arguments),
    /// Report every fault, without running any script
    Check(check::Arguments),
    /// Draw one frame into a PNG file, with no display
    Render(render::Arguments),
    /// Print the widget tree as JSON
    Inspect(inspect::Arguments),
    /// Run the project's tests/*.lua as play scripts
    Test(test::Arguments),
    /// Check a project and write it as one file, for shipping
    Pack(pack::Arguments),
    /// Rename or move something, with all its uses
    Rename(rename::Arguments),
    /// Print where something is used
    Uses(uses::Arguments),
    /// Export the messages for translators as XLSX, CSV or PO, or import their work
    #[command(subcommand)]
    Translations(translations::Arguments),
    /// Open the visual editor
    Edit(edit::Arguments),
    /// Serve a text editor as a language server, on standard input and output
    Lsp(commands::lsp::Arguments),
    /// Serve a text editor as a Lua debugger, on standard input and output
    Dap,
}

fn main() -> ExitCode {
    let mut report = Report::default();
    let result = match Arguments::parse().command {
        #[cfg(feature = "window")]
        None => commands::run::showcase(&mut report),
        #[cfg(not(feature = "window"))]
        None => Ok(()),
        #[cfg(feature = "window")]
        Some(Command::Run(arguments)) => commands::run::run(&arguments, &mut report),
        Some(Command::New(arguments)) => new::run(&arguments),
        Some(Command::Import(arguments)) => import::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments, &mut report),
        Some(Command::Render(arguments)) => render::run(&arguments, &mut report),
        Some(Command::Inspect(arguments)) => inspect::run(&arguments, &mut report),
        Some(Command::Test(arguments)) => test::run(&arguments, &mut report),
        Some(Command::Edit(arguments)) => edit::run(&arguments, &mut report),
        Some(Command::Pack(arguments)) => pack::run(&arguments, &mut report),
        Some(Command::Rename(arguments)) => rename::run(&arguments, &mut report),
        Some(Command::Uses(arguments)) => uses::run(&arguments),
        Some(Command::Translations(arguments)) => translations::run(&arguments, &mut report),
        Some(Command::Lsp(arguments)) => commands::lsp::run(&arguments),
        Some(Command::Dap) => commands::dap::run(),
    };
    report.failure(result);
    ExitCode::from(u8::from(report.errors > 0))
}
