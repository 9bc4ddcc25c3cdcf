//! The suite must accept a right back end and refuse wrong ones.

use maodian_conformance::{
    Canvas, Mismatch, Offscreen, Tolerance, compare, compare_frame, material_frame, run, run_full_tier,
    run_on_srgb_target,
};
use maodian_draw::cpu::CpuDevice;
use maodian_draw::{DeviceError, Draw, Frame, TextureRef, Tracker};
use maodian_soft::SoftRenderer;

/// The software renderer, misreading each draw.
struct Faulty(SoftRenderer, fn(&mut Draw));

impl Offscreen for Faulty {
    fn capture(&mut self, frame: &Frame) -> Result<Canvas, DeviceError> {
        let mut copy = Frame::new();
        copy.catch_up(frame);
        copy.draws_mut().iter_mut().for_each(self.1);
        self.0.capture(&copy)
    }

    fn upload_host_texture(&mut self, id: u64, image: &Canvas) -> Result<(), DeviceError> {
        self.0.upload_host_texture(id, image)
    }

    fn lose_device(&mut self) -> Result<(), DeviceError> {
        self.0.lose_device()
    }
}

#[test]
fn the_software_renderer_keeps_up_with_every_change() {
    let report = run_full_tier(&mut SoftRenderer::new());
    report.assert_passed();
    assert_eq!(report.pictures, 100);
}

/// A back end that knows only textured quads and a scissor.
#[derive(Default)]
struct Baseline(Tracker, CpuDevice);

impl Offscreen for Baseline {
    fn capture(&mut self, frame: &Frame) -> Result<Canvas, DeviceError> {
        let Self(tracker, device) = self;
        tracker.sync(frame, |change| device.apply(change));
        let mut canvas = Canvas::new(frame.size()[0], frame.size()[1]);
        for given in frame.valid_draws() {
            let mut draw = Draw::new(given.buffer, given.quads, given.texture, given.scissor);
            draw.transform = given.transform;
            draw.tint = given.tint;
            device.draw(&mut canvas, &draw, frame.quads(&draw));
        }
        Ok(canvas)
    }

    fn upload_host_texture(&mut self, id: u64, image: &Canvas) -> Result<(), DeviceError> {
        self.1.set_host_texture(id, Some(image.clone()));
        Ok(())
    }

    fn lose_device(&mut self) -> Result<(), DeviceError> {
        *self = Self::default();
        Ok(())
    }
}

#[test]
fn a_baseline_back_end_gets_effects_baked_but_is_not_of_the_full_tier() {
    let report = run_full_tier(&mut Baseline::default());
    let mut failed: Vec<_> = report.failures.iter().map(|failure| failure.scene).collect();
    failed.sort_unstable();
    failed.dedup();
    assert_eq!(failed, ["converted textures", "effects on the screen", "the game's pixels"], "{report}");
}

#[test]
fn the_software_renderer_has_materials_and_lets_the_game_draw() {
    let (frame, expected) = material_frame();
    let mut renderer = SoftRenderer::new();
    assert_ne!(renderer.render(&frame), expected);
    renderer.set_material("swap", |input| {
        let [red, _, blue, alpha] = input.picture(input.place);
        [blue, input.values[0], red, alpha]
    });
    let mut canvas = Canvas::new(2, 2);
    let mut places = Vec::new();
    renderer.render_with(&frame, &mut canvas, |place, _, _| places.push(place.id.clone()));
    assert_eq!((canvas, places), (expected, vec!["model".to_owned()]));
}

#[test]
fn typical_faults_fail_the_scene_that_is_about_them() {
    let fails = |scene: &str, fault: fn(&mut Draw)| {
        let report = run(&mut Faulty(SoftRenderer::new(), fault));
        assert!(report.failures.iter().any(|failure| failure.scene == scene), "{scene}: {report}");
    };
    fails("unscaled art", |draw| draw.transform[4] += 1.0 / 64.0);
    fails("fill rules", |draw| draw.transform[5] += 1.0 / 256.0);
    fails("transforms", |draw| draw.transform.swap(1, 2));
    fails("transforms", |draw| draw.tint.swap(0, 2));
    fails("scissors", |draw| draw.scissor[2] += 1);
    fails("split draws", |draw| draw.quads.end = draw.quads.end.min(1 << 14));
    fails("host textures", |draw| {
        if let TextureRef::Host(id) = &mut draw.texture {
            *id &= u64::from(u32::MAX);
        }
    });
}

#[test]
fn a_target_that_blends_encoded_values_is_no_srgb_target() {
    let report = run_on_srgb_target(&mut SoftRenderer::new());
    assert_eq!(report.failures.iter().map(|failure| failure.scene).collect::<Vec<_>>(), ["linear blending"; 2]);
}

#[test]
fn close_allows_three_levels_everywhere_and_anything_on_one_pixel_in_2000() {
    let with =
        |level, outliers| Canvas::from_fn(2000, 2, |x, y| [0, 0, 0, if y == 1 && x < outliers { 9 } else { level }]);
    assert!(compare(with(0, 0), with(3, 2), Tolerance::Close).is_ok());
    assert!(compare(with(0, 0), with(4, 0), Tolerance::Close).is_err());
    assert!(compare(with(0, 0), with(0, 3), Tolerance::Close).is_err());
    let message = compare(with(0, 0), with(0, 1), Tolerance::Exact).unwrap_err().to_string();
    assert_eq!(message, "1 pixels differ; the worst, at 0, 1, is [0, 0, 0, 9] and not [0, 0, 0, 0]");
    assert!(matches!(compare(with(0, 0), Canvas::new(2, 2000), Tolerance::Close), Err(Mismatch::Size { .. })));
}

#[test]
fn a_device_error_is_a_mismatch() {
    let mut frame = Frame::new();
    frame.set_size([u32::MAX, 1]);
    assert!(matches!(compare_frame(&mut SoftRenderer::new(), &frame, Tolerance::Close), Err(Mismatch::Device(_))));
}
