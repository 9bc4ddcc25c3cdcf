//! 500 overlapping name plates, which all move while 50 of their bars change.

use maodian_core::{Result, Ui, Vec2, WidgetId};
use maodian_widgets::image::FILL;
use maodian_widgets::label::TEXT;

use crate::stage::{Case, Stage, triangle};

pub(crate) const PLATES: usize = 500;

const PLATE: &str = r#"<Image src="sheet.xml#plate" pos="0 0" size="100 30" font-size="14">
  <Image src="sheet.xml#bar" pos="2 20" size="96 8"/><Label size="100 20" text-align="center"/>
</Image>"#;

pub(crate) fn position(plate: usize, frame: usize) -> Vec2 {
    Vec2::new(
        (plate * 131 % 1600 + triangle(frame + plate)) as f32,
        (plate * 71 % 840 + triangle(frame + plate * 3)) as f32,
    )
}

pub(crate) fn health(plate: usize, frame: usize) -> f32 {
    (10 + (plate * 7 + frame * 13) % 90) as f32 / 100.0
}

/// Opens the plates in `ui`, with `more` after them, and gives each one's handle and its bar's.
fn open(stage: &Stage, ui: &mut Ui, more: &str) -> Result<(Vec<WidgetId>, Vec<WidgetId>)> {
    let world = ui.open_text(
        "main.xml",
        &format!(r#"<Layout><Panel id="world" layer="world">{}</Panel>{more}</Layout>"#, PLATE.repeat(PLATES)),
    )?;
    let plates: Vec<WidgetId> = ui.children(world).collect();
    let labels: Vec<WidgetId> = plates.iter().filter_map(|plate| ui.children(*plate).last()).collect();
    labels.into_iter().zip(stage.texts.lines("names")?).try_for_each(|(label, name)| ui.set(label, TEXT, name))?;
    let bars = plates.iter().filter_map(|plate| ui.children(*plate).next()).collect();
    Ok((plates, bars))
}

pub(super) fn plates(stage: &Stage) -> Result<Case> {
    let mut ui = stage.ui()?;
    let (plates, bars) = open(stage, &mut ui, "")?;
    Case::new(ui, move |ui, frame| {
        ui.place_many(plates.iter().enumerate().map(|(index, plate)| (*plate, position(index, frame))));
        (0..50)
            .map(|nth| (frame * 50 + nth) % PLATES)
            .try_for_each(|index| ui.set(bars[index], FILL, health(index, frame)))
    })
}

pub(super) fn plates_from_lua(stage: &Stage) -> Result<Case> {
    let mut ui = stage.ui()?;
    maodian_lua::install(&mut ui);
    open(stage, &mut ui, concat!("<Script><![CDATA[", include_str!("plates.lua"), "]]></Script>"))?;
    Case::new(ui, |ui, frame| {
        ui.post("frame", frame);
        Ok(())
    })
}
