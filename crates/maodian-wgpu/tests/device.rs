//! Tests on a real device.

use maodian_conformance::{Offscreen, material_frame, run_full_tier, run_full_tier_on_srgb_target, sample_frame};
use maodian_wgpu::headless::{self, Headless};
use maodian_wgpu::wgpu::{self, TextureFormat};
use maodian_wgpu::{Target, WgpuRenderer};

#[test]
#[ignore = "needs a GPU driver"]
fn it_conforms() {
    run_full_tier(&mut Headless::new().unwrap()).assert_passed();
}

#[test]
#[ignore = "needs a GPU driver"]
fn an_srgb_target_conforms() {
    run_full_tier_on_srgb_target(&mut Headless::with_srgb_target().unwrap()).assert_passed();
}

#[test]
#[ignore = "needs a GPU driver"]
fn it_draws_in_the_games_multisampled_pass_with_depth() {
    let (frame, expected) = sample_frame();
    let mut backend = Headless::new().unwrap();
    let (device, queue) = backend.device();
    let mut target = Target::new(TextureFormat::Rgba8Unorm);
    (target.samples, target.depth_format) = (4, Some(TextureFormat::Depth24Plus));
    let mut renderer = WgpuRenderer::new(&device, &queue, target);

    let found = backend.capture_with(frame.size(), |_, encoder, view| {
        let [color, depth] = [target.format, TextureFormat::Depth24Plus].map(|format| {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: view.texture().size(),
                mip_level_count: 1,
                sample_count: 4,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
                texture_binding_view_dimension: None,
            };
            device.create_texture(&descriptor).create_view(&Default::default())
        });
        let color = wgpu::RenderPassColorAttachment {
            view: &color,
            depth_slice: None,
            resolve_target: Some(view),
            ops: Default::default(),
        };
        let depth = wgpu::RenderPassDepthStencilAttachment {
            view: &depth,
            depth_ops: Some(Default::default()),
            stencil_ops: None,
        };
        renderer.prepare(&frame)?;
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(depth),
            ..Default::default()
        });
        pass.set_viewport(1.0, 1.0, 1.0, 1.0, 0.0, 1.0);
        renderer.draw(&mut pass);
        Ok(())
    });
    assert_eq!(found.unwrap().pixels, expected.pixels);
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_destroyed_device_is_an_error() {
    let (frame, expected) = sample_frame();
    assert_eq!(headless::render(&frame).unwrap(), expected);
    let mut backend = Headless::new().unwrap();
    backend.device().0.destroy();
    assert!(backend.capture(&frame).is_err());
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_material_shades_and_the_game_draws_in_the_same_pass() {
    let (frame, expected) = material_frame();
    let mut places = Vec::new();
    let found = Headless::new().unwrap().capture_with([2, 2], |renderer, encoder, view| {
        renderer.set_material("swap", "let texel = picture(place); return vec4f(texel.b, values.x, texel.ra);");
        renderer.prepare(&frame)?;
        let color =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() };
        let descriptor = wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() };
        renderer.draw_with(&mut encoder.begin_render_pass(&descriptor), |place, _, pass| {
            pass.set_viewport(1.0, 1.0, 1.0, 1.0, 0.0, 1.0);
            places.push(place.id.clone());
        });
        Ok(())
    });
    assert_eq!((found, places), (Ok(expected), vec!["model".to_owned()]));
}

#[test]
#[ignore = "needs a GPU driver"]
fn on_an_srgb_target_translucent_colours_meet_the_games_as_designed() {
    let (frame, _) = sample_frame();
    let mut expected = maodian_conformance::Canvas::from_fn(2, 2, |_, _| [137, 137, 137, 255]);
    maodian_soft::SoftRenderer::new().render_over(&frame, &mut expected);
    let found = Headless::with_srgb_target().unwrap().capture_with([2, 2], |renderer, encoder, view| {
        // A quarter of the light is 137 in sRGB.
        let load = wgpu::LoadOp::Clear(wgpu::Color { r: 0.25, g: 0.25, b: 0.25, a: 1.0 });
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let color = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        encoder
            .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() });
        renderer.render(&frame, encoder, view)
    });
    maodian_conformance::compare(expected, found.unwrap(), maodian_conformance::Tolerance::Close).unwrap();
}
