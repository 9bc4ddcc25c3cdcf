//! A table of 50,000 bound rows, which is sorted or filtered anew in each frame, or has one row edited.

use maodian_core::{Result, Ui, Value, WidgetId};

use crate::fixture::{Case, Fixture};

pub(crate) const ROWS: usize = 50_000;

const LAYOUT: &str = r#"<Layout>
  <Table size="600 800" font-size="14" row-height="32" items="{wares}" key="id" select="single" selected="25000">
    <Column title="Name" field="name"/>
    <Column title="Level" field="level" width="80"/>
    <Column title="Price" field="price" width="120"/>
  </Table>
</Layout>"#;

/// Scatters numbers over `0..end`, the same way in every run.
fn scattered(number: usize, end: u64) -> usize {
    ((number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_right(32) % end) as usize
}

/// Names share long beginnings, as a game's do, which is the hard case for sorting.
fn ware(id: usize) -> Value {
    const KINDS: [&str; 4] =
        ["Sword of the Northern Wind", "Sword of the Southern Sea", "寒霜千年玄铁剑", "寒霜千年护心镜"];
    Value::map([
        ("id", Value::from(id)),
        ("name", format!("{} {}", KINDS[scattered(id, 4)], scattered(id, 99_991)).into()),
        ("level", (scattered(id, 60) + 1).into()),
        ("price", scattered(id, 1_000_003).into()),
    ])
}

fn table(fixture: &Fixture, sort_by: &str) -> Result<(Ui, WidgetId)> {
    let (mut ui, table) = fixture.open(LAYOUT)?;
    ui.set_data("wares", Value::list((1..=ROWS).map(ware)))?;
    ui.set(table, "sort-by", sort_by)?;
    Ok((ui, table))
}

fn reversing(fixture: &Fixture, sort_by: &str) -> Result<Case> {
    let (ui, table) = table(fixture, sort_by)?;
    Case::new(ui, move |ui, frame| ui.set(table, "descending", frame % 2 == 1))
}

pub(super) fn sort_by_number(fixture: &Fixture) -> Result<Case> {
    reversing(fixture, "price")
}

pub(super) fn sort_by_text(fixture: &Fixture) -> Result<Case> {
    reversing(fixture, "name")
}

pub(super) fn filter(fixture: &Fixture) -> Result<Case> {
    let (mut ui, table) = table(fixture, "price")?;
    ui.bind(table, "where", "item.level > least")?;
    Case::new(ui, |ui, frame| ui.set_data("least", frame % 50))
}

/// One price changes, one row is added and one is removed.
pub(super) fn edit_rows(fixture: &Fixture) -> Result<Case> {
    let (mut ui, table) = table(fixture, "price")?;
    ui.bind(table, "where", "item.level > 10")?;
    Case::new(ui, |ui, frame| {
        let index = scattered(frame, ROWS as u64);
        ui.set_data(&format!("wares[{}].price", index + 1), scattered(frame, 999_983))?;
        ui.insert_data("wares", ROWS, ware(ROWS + frame))?;
        ui.remove_data("wares", index / 2).map(drop)
    })
}
