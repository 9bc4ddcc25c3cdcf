//! A skeleton runtime that draws in a `Canvas`: `cargo run -p example-skeleton`

mod koi;
mod runtime;

use maodian::widgets::canvas::{self, Figure};
use maodian::{Error, MeshVertex, Result, TriangleMesh, Ui, WidgetId};

use self::runtime::{Pose, Skeleton, Slot};

const LAYOUT: &str = r##"<Layout version="1">
  <Panel side="center" size="520 300" radius="24" clip="true" background="radial-gradient(#12424e, #081a26)">
    <Particles size="100% 100%" rate="12" prewarm="3s" life="3s" angle="90" spread="10" color-curve="#fff0 #fff6 #fff0"/>
    <Canvas id="koi" pos="90 150" size="0 0"/>
    <Slider id="pace" side="bottom" pos="0 -12" width="200" min="0" max="300" value="70" alt="Pace"/>
  </Panel>
</Layout>"##;

/// All that joins the runtime to the UI: one slot's triangles as a figure.
fn figure_of(slot: &Slot, pose: &Pose) -> Figure {
    let vertices = slot.vertices.iter().map(|vertex| MeshVertex::new(pose.place(vertex), vertex.uv));
    let mut mesh = TriangleMesh::new(vertices.collect(), slot.triangles.clone());
    mesh.is_additive = slot.is_additive;
    Figure::Mesh(mesh, Some(slot.image.into()))
}

struct Pond {
    ui: Ui,
    canvas: WidgetId,
    pace: WidgetId,
    skeleton: Skeleton,
    progress: f64,
}

impl Pond {
    fn new() -> Result<Self> {
        let mut ui = maodian::new_ui();
        ui.files_mut().mount(koi::art());
        ui.open_text("main.xml", LAYOUT)?;
        let find = |id| ui.find(id).ok_or_else(|| Error::new(format!("the layout has no `{id}`")));
        Ok(Self { canvas: find("koi")?, pace: find("pace")?, ui, skeleton: koi::skeleton(), progress: 0.0 })
    }

    fn step(&mut self, seconds: f64) -> Result {
        let percent = self.ui.value(self.pace, "value")?.as_number().unwrap_or_default();
        self.progress = (self.progress + seconds * percent / 100.0).fract();
        let pose = self.skeleton.pose(self.progress as f32);
        canvas::clear(&mut self.ui, self.canvas)?;
        canvas::draw(&mut self.ui, self.canvas, self.skeleton.slots.iter().map(|slot| figure_of(slot, &pose)))?;
        self.ui.update(seconds);
        Ok(())
    }
}

impl maodian::winit::App for Pond {
    fn ui(&mut self) -> &mut Ui {
        &mut self.ui
    }

    fn update(&mut self, _: &mut maodian::winit::Host, seconds: f64) {
        if let Err(error) = self.step(seconds) {
            eprintln!("{error}");
        }
    }
}

fn main() -> Result {
    maodian::winit::run(&maodian::winit::Options::new("Skeleton"), &mut Pond::new()?)
}

#[cfg(test)]
mod tests {
    use maodian::soft::SoftRenderer;

    use super::Pond;

    /// The mean row of the koi's light pixels in a column of the screen.
    fn row_of_koi(pond: &Pond, x: u32) -> f32 {
        let picture = SoftRenderer::new().render(pond.ui.frame());
        let rows: Vec<u32> = (230..470).filter(|y| picture.pixel(x, *y)[0] > 180).collect();
        rows.iter().sum::<u32>() as f32 / rows.len() as f32
    }

    #[test]
    fn the_tail_swings_further_than_the_head_in_one_draw() -> maodian::Result {
        let mut pond = Pond::new()?;
        let mut swings = [0.0_f32; 2];
        for _ in 0..4 {
            pond.step(0.35)?;
            for (swing, x) in swings.iter_mut().zip([490, 750]) {
                *swing = swing.max((row_of_koi(&pond, x) - 360.0).abs());
            }
        }
        assert!(swings[0] < 5.0 && swings[1] > 15.0, "{swings:?}");
        assert_eq!(pond.ui.stats().draw_calls, 1);
        assert!(pond.ui.take_diagnostics().is_empty());
        Ok(())
    }
}
