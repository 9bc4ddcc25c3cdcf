//! 40 unit frames that are bound to data, in which every unit's health and mana change in each frame.

use maodian_core::{DataPath, Result, Step, Value};

use crate::fixture::{Case, Fixture};

pub(crate) const UNITS: usize = 40;
pub(crate) const MOST_HEALTH: usize = 99_000;

const LAYOUT: &str = r#"<Layout>
  <Repeat items="{raid}" pos="16 16" layout="grid" columns="5" gap="4" font-size="14">
    <Image src="sheet.xml#nine" slice="6" size="112 60">
      <Image src="sheet.xml#bar" pos="2 2" size="108 40" fill="{item.hp / item.max}"/>
      <Image src="sheet.xml#bar" pos="2 46" size="108 8" fill="{item.mp / 100}"/>
      <Label pos="6 2" text="{item.name}"/>
      <Label pos="6 22" text="{item.hp}/{item.max}"/>
    </Image>
  </Repeat>
</Layout>"#;

pub(crate) fn health(unit: usize, frame: usize) -> usize {
    1000 + (unit * 7919 + frame * 613) % 98_000
}

pub(crate) fn mana(unit: usize, frame: usize) -> usize {
    (unit * 7 + frame * 3) % 100
}

/// The raid as of the frame `first`.
pub(crate) fn raid_from(fixture: &Fixture, first: usize) -> Result<Case> {
    let mut ui = fixture.ui()?;
    let unit = |(index, name): (usize, String)| {
        let numbers = [("hp", health(index, first)), ("mp", mana(index, first)), ("max", MOST_HEALTH)];
        Value::map(
            numbers.map(|(field, number)| (field, Value::from(number))).into_iter().chain([("name", name.into())]),
        )
    };
    let raid = DataPath::default().child(Step::Key("raid".into()));
    ui.set_data(&raid, Value::list(fixture.texts.lines("names")?.into_iter().take(UNITS).enumerate().map(unit)))?;
    ui.open_text("main.xml", LAYOUT)?;
    let paths_of = |index| ["hp", "mp"].map(|field| raid.child(Step::Index(index)).child(Step::Key(field.into())));
    let paths: Vec<[DataPath; 2]> = (0..UNITS).map(paths_of).collect();
    Case::new(ui, move |ui, frame| {
        for (index, [hp, mp]) in paths.iter().enumerate() {
            ui.set_data(hp, health(index, frame))?;
            ui.set_data(mp, mana(index, frame))?;
        }
        Ok(())
    })
}

pub(super) fn raid(fixture: &Fixture) -> Result<Case> {
    raid_from(fixture, 0)
}
