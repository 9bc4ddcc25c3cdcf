//! Floating damage numbers: a script creates four in each frame, and each rises and fades for a second.

use maodian_core::Result;

use crate::fixture::{Case, Fixture};

pub(super) fn damage(fixture: &Fixture) -> Result<Case> {
    let mut ui = fixture.ui()?;
    maodian_lua::install(&mut ui);
    ui.open_text("main.xml", include_str!("damage.xml"))?;
    Case::new(ui, |ui, frame| {
        ui.post("frame", frame);
        Ok(())
    })
}
