//! Draws UIs in Bevy's render graph.
//!
//! Bevy blends in linear light, and a UI is designed for blending of sRGB values. So each UI is drawn into a layer of
//! its own, and only when it has changed; the layer is then drawn over the camera's picture or into a surface's image.

use bevy::core_pipeline::schedule::{Core2d, Core2dSystems, Core3d, Core3dSystems, camera_driver};
use bevy::core_pipeline::upscaling::upscaling;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderGraph, RenderGraphSystems, RenderQueue, ViewQuery};
use bevy::render::sync_world::{MainEntity, MainEntityHashMap};
use bevy::render::texture::GpuImage;
use bevy::render::view::ViewTarget;
use bevy::render::{Extract, ExtractSchedule, RenderApp};
use maodian::Frame;
use maodian::draw::{Draw, Quad, TextureRef};
use maodian_bevy_wgpu::{Target, WgpuRenderer, wgpu};

use crate::Surface;
use crate::uis::Picture;

const LAYER_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[derive(Resource, Default)]
struct Layers(MainEntityHashMap<Layer>);

struct Layer {
    frame: Frame,
    is_stale: bool,
    image: Option<AssetId<Image>>,
    renderer: WgpuRenderer,
    /// The layer, and a frame that is one quad of it.
    drawn: Option<(wgpu::TextureView, Frame)>,
    copier: Option<(wgpu::TextureFormat, WgpuRenderer)>,
}

pub(crate) fn add(app: &mut App) {
    let Some(render) = app.get_sub_app_mut(RenderApp) else { return };
    render
        .init_resource::<Layers>()
        .add_systems(bevy::render::RenderStartup, |mut layers: ResMut<Layers>| layers.0.clear())
        .add_systems(ExtractSchedule, extract)
        .add_systems(RenderGraph, draw_layers.in_set(RenderGraphSystems::Render).before(camera_driver))
        .add_systems(Core2d, draw_screen.after(Core2dSystems::PostProcess).before(upscaling))
        .add_systems(Core3d, draw_screen.after(Core3dSystems::PostProcess).before(upscaling));
}

fn extract(
    mut layers: ResMut<Layers>,
    pictures: Extract<Query<(Entity, &Picture, Option<&Surface>, Has<crate::Screen>)>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    layers.0.retain(|entity, _| {
        pictures.get(entity.id()).is_ok_and(|(_, _, surface, is_screen)| is_screen || surface.is_some())
    });
    for (entity, Picture(frame), surface, _) in
        pictures.iter().filter(|(_, _, surface, is_screen)| *is_screen || surface.is_some())
    {
        let layer = layers.0.entry(entity.into()).or_insert_with(|| {
            let renderer = WgpuRenderer::new(device.wgpu_device(), &queue, Target::new(LAYER_FORMAT));
            Layer { frame: Frame::new(), is_stale: true, image: None, renderer, drawn: None, copier: None }
        });
        layer.is_stale |=
            frame.uploaded_bytes() > 0 || frame.draws() != layer.frame.draws() || frame.size() != layer.frame.size();
        layer.frame.catch_up(frame);
        layer.image = surface.map(|surface| surface.image().id());
    }
}

fn draw_layers(
    mut layers: ResMut<Layers>,
    images: Res<RenderAssets<GpuImage>>,
    queue: Res<RenderQueue>,
    mut context: RenderContext,
) {
    for layer in layers.0.values_mut().filter(|layer| !layer.frame.size().contains(&0)) {
        let device = context.render_device().wgpu_device().clone();
        if std::mem::take(&mut layer.is_stale) {
            layer.redraw(&device, context.command_encoder());
        }
        if let Some(image) = layer.image.and_then(|image| images.get(image)) {
            let target = (&*image.texture_view, image.texture_descriptor.format);
            layer.copy(&device, &queue, context.command_encoder(), target, CLEAR);
        }
    }
}

fn draw_screen(
    view: ViewQuery<(&ViewTarget, &MainEntity)>,
    mut layers: ResMut<Layers>,
    queue: Res<RenderQueue>,
    mut context: RenderContext,
) {
    let (view, camera) = view.into_inner();
    let texture = view.main_texture();
    // For a frame after the window is resized, the UI still has the old size.
    let fits =
        |layer: &&mut Layer| layer.frame.size()[0] <= texture.width() && layer.frame.size()[1] <= texture.height();
    if let Some(layer) = layers.0.get_mut(camera).filter(|layer| layer.image.is_none()).filter(fits) {
        let device = context.render_device().wgpu_device().clone();
        layer.copy(
            &device,
            &queue,
            context.command_encoder(),
            (view.main_texture_view(), view.main_texture_format()),
            wgpu::LoadOp::Load,
        );
    }
}

const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);

impl Layer {
    fn redraw(&mut self, device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder) {
        let size = self.frame.size();
        self.drawn.take_if(|(_, quad)| quad.size() != size);
        let (view, _) = self.drawn.get_or_insert_with(|| (create_layer(device, size), one_quad(size)));
        pass(&mut self.renderer, &self.frame, encoder, view, CLEAR);
    }

    fn copy(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        (target, format): (&wgpu::TextureView, wgpu::TextureFormat),
        load: wgpu::LoadOp<wgpu::Color>,
    ) {
        let Some((view, quad)) = &self.drawn else { return };
        self.copier.take_if(|(before, _)| *before != format);
        let (_, copier) =
            self.copier.get_or_insert_with(|| (format, WgpuRenderer::new(device, queue, Target::new(format))));
        copier.set_host_texture(0, view);
        pass(copier, quad, encoder, target, load);
    }
}

fn pass(
    renderer: &mut WgpuRenderer,
    frame: &Frame,
    encoder: &mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) {
    if let Err(error) = renderer.prepare(frame) {
        error!("{error}");
    }
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let color_attachments =
        &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
    renderer.draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("maodian"),
        color_attachments,
        ..default()
    }));
}

fn create_layer(device: &wgpu::Device, [width, height]: [u32; 2]) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some("maodian"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: LAYER_FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    device.create_texture(&descriptor).create_view(&default())
}

fn one_quad([width, height]: [u32; 2]) -> Frame {
    let mut frame = Frame::new();
    frame.set_size([width, height]);
    let buffer = frame.add_buffer();
    frame.swap_quads(
        buffer,
        &mut vec![Quad::rect([0.0, 0.0, width as f32, height as f32], [0.0, 0.0, 1.0, 1.0], [255; 4])],
    );
    frame.draws_mut().push(Draw::new(buffer, 0..1, TextureRef::Host(0), [0, 0, width, height]));
    frame.publish();
    frame
}
