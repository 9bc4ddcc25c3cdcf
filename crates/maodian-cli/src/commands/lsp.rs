//! `maodian lsp`

use maodian::Result;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Changes nothing; some clients pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

pub(crate) fn run(_: &Arguments) -> Result {
    maodian_tools::serve_language(&maodian::new_ui, std::io::stdin(), std::io::stdout())
}
