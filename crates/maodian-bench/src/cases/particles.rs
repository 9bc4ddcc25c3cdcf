//! An emitter with 5,000 live particles, which fall, slow down, spin, and change their size and colour.

use maodian_core::Result;

use crate::fixture::{Case, Fixture};

fn emitter(fixture: &Fixture, blend: &str) -> Result<Case> {
    let (ui, _) = fixture.open(&format!(
        r#"<Layout><Particles id="sparks" side="center" size="800 400" src="sheet.xml#icon0" rate="2510" life="1.5s 2.5s"
             prewarm="3s" speed="50 200" gravity="0 90" drag="0.5" spin="-180 180" particle-size="8 16"
             size-curve="0.5 1 0.2" color-curve="white gold transparent" blend="{blend}"/></Layout>"#
    ))?;
    Case::new(ui, |_, _| Ok(()))
}

pub(super) fn particles(fixture: &Fixture) -> Result<Case> {
    emitter(fixture, "normal")
}

pub(super) fn additive_particles(fixture: &Fixture) -> Result<Case> {
    emitter(fixture, "add")
}
