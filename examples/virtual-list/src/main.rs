//! A list of 100,000 items that builds only the rows in view: `cargo run -p example-virtual-list`

mod list;

use maodian::winit::Options;
use maodian::{Result, Ui, Value};

const PLAYERS: i64 = 100_000;

fn player(rank: i64) -> Value {
    Value::map([("name", Value::from(format!("Player {rank}"))), ("score", Value::from(2 * PLAYERS - rank))])
}

fn open() -> Result<Ui> {
    let mut ui = maodian::new_ui();
    ui.register(list::widget_type())?;
    ui.set_data("players", Value::list((1..=PLAYERS).map(player)))?;
    maodian::open_in(&mut ui, concat!(env!("CARGO_MANIFEST_DIR"), "/ui"))?;
    Ok(ui)
}

fn main() -> Result {
    maodian::winit::run(&Options::new("A virtual list"), &mut open()?)
}

#[cfg(test)]
mod tests;
