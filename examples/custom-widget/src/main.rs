//! A widget type of the game's own, used from XML and Lua: `cargo run -p example-custom-widget`

mod pips;

use maodian::winit::Options;
use maodian::{Result, Ui};

fn open() -> Result<Ui> {
    let mut ui = maodian::new_ui();
    ui.register(pips::widget_type())?;
    maodian::open_in(&mut ui, concat!(env!("CARGO_MANIFEST_DIR"), "/ui"))?;
    Ok(ui)
}

fn main() -> Result {
    maodian::winit::run(&Options::new("A widget of your own"), &mut open()?)
}

#[cfg(test)]
mod tests;
