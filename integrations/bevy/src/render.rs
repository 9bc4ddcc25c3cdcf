//! Draws UIs in Bevy's render graph.

use std::collections::HashMap;

use bevy::core_pipeline::schedule::{Core2d, Core2dSystems, Core3d, Core3dSystems, camera_driver};
use bevy::core_pipeline::upscaling::upscaling;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::renderer::{RenderContext, RenderGraph, RenderGraphSystems, RenderQueue, ViewQuery};
use bevy::render::sync_world::{MainEntity, MainEntityHashMap};
use bevy::render::texture::GpuImage;
use bevy::render::view::ViewTarget;
use bevy::render::{Extract, ExtractSchedule, RenderApp};
use maodian::Frame;
use maodian_bevy_wgpu::{Target, WgpuRenderer, wgpu};

use crate::Surface;
use crate::uis::Picture;

/// The game's shaders for `material="host:NAME"`, by name. Each is the body of a WGSL function, as the manual describes.
#[derive(Resource, Clone, Debug, Default)]
pub struct Materials(pub std::collections::BTreeMap<String, String>);

#[derive(Resource, Default)]
struct Drawings(MainEntityHashMap<Drawing>);

/// What the render world keeps of one UI.
#[derive(Default)]
struct Drawing {
    frame: Frame,
    /// The surface's image, or `None` for a UI over a camera.
    image: Option<AssetId<Image>>,
    materials: Materials,
    /// The images that the frame samples, with their numbers, and the numbers that the renderer has been given.
    sampled: HashMap<AssetId<Image>, u64>,
    given: Vec<u64>,
    renderer: Option<(wgpu::TextureFormat, WgpuRenderer)>,
}

pub(crate) fn add(app: &mut App) {
    app.init_resource::<Materials>();
    let Some(render) = app.get_sub_app_mut(RenderApp) else { return };
    render
        .init_resource::<Drawings>()
        .add_systems(bevy::render::RenderStartup, |mut drawings: ResMut<Drawings>| drawings.0.clear())
        .add_systems(ExtractSchedule, extract)
        .add_systems(RenderGraph, draw_surfaces.in_set(RenderGraphSystems::Render).before(camera_driver))
        .add_systems(Core2d, draw_screen.after(Core2dSystems::PostProcess).before(upscaling))
        .add_systems(Core3d, draw_screen.after(Core3dSystems::PostProcess).before(upscaling));
}

fn extract(
    mut drawings: ResMut<Drawings>,
    pictures: Extract<Query<(Entity, &Picture, Option<&Surface>, Has<crate::Screen>)>>,
    materials: Extract<Res<Materials>>,
) {
    drawings.0.retain(|entity, _| {
        pictures.get(entity.id()).is_ok_and(|(_, _, surface, is_screen)| is_screen || surface.is_some())
    });
    for (entity, picture, surface, _) in
        pictures.iter().filter(|(_, _, surface, is_screen)| *is_screen || surface.is_some())
    {
        let drawing = drawings.0.entry(entity.into()).or_default();
        drawing.frame.catch_up(&picture.frame);
        drawing.sampled.clone_from(&picture.images.by_image);
        drawing.image = surface.map(|surface| surface.image().id());
        if drawing.materials.0 != materials.0 {
            drawing.materials.0.clone_from(&materials.0);
            drawing.renderer = None;
        }
    }
}

fn draw_surfaces(
    mut drawings: ResMut<Drawings>,
    images: Res<RenderAssets<GpuImage>>,
    queue: Res<RenderQueue>,
    mut context: RenderContext,
) {
    for drawing in drawings.0.values_mut() {
        let Some(image) = drawing.image.and_then(|image| images.get(image)) else { continue };
        let view = &*image.texture_view;
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT), store: wgpu::StoreOp::Store };
        let color_attachments =
            &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
        context.command_encoder().begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..default() });
        drawing.draw(view, image.texture_descriptor.format, &images, &queue, &mut context);
    }
}

fn draw_screen(
    view: ViewQuery<(&ViewTarget, &MainEntity)>,
    mut drawings: ResMut<Drawings>,
    images: Res<RenderAssets<GpuImage>>,
    queue: Res<RenderQueue>,
    mut context: RenderContext,
) {
    let (view, camera) = view.into_inner();
    if let Some(drawing) = drawings.0.get_mut(camera).filter(|drawing| drawing.image.is_none()) {
        drawing.draw(view.main_texture_view(), view.main_texture_format(), &images, &queue, &mut context);
    }
}

impl Drawing {
    fn draw(
        &mut self,
        view: &wgpu::TextureView,
        format: wgpu::TextureFormat,
        images: &RenderAssets<GpuImage>,
        queue: &wgpu::Queue,
        context: &mut RenderContext,
    ) {
        // For a frame after the window is resized, the UI still has the old size.
        let [width, height] = self.frame.size();
        if !(1..=view.texture().width()).contains(&width) || !(1..=view.texture().height()).contains(&height) {
            return;
        }
        self.renderer.take_if(|(made_for, _)| *made_for != format);
        let (_, renderer) = self.renderer.get_or_insert_with(|| {
            let mut renderer = WgpuRenderer::new(context.render_device().wgpu_device(), queue, Target::new(format));
            for (name, body) in &self.materials.0 {
                renderer.set_material(name, body);
            }
            (format, renderer)
        });
        let mut gone = std::mem::take(&mut self.given);
        // A surface can't sample the image that it is drawn into.
        for (id, number) in self.sampled.iter().filter(|(id, _)| Some(**id) != self.image) {
            if let Some(image) = images.get(*id) {
                renderer.set_host_texture(*number, &image.texture_view);
                self.given.push(*number);
            }
        }
        self.given.sort_unstable();
        gone.retain(|number| self.given.binary_search(number).is_err());
        for number in gone {
            renderer.remove_host_texture(number);
        }
        renderer.set_copies_scene(self.image.is_none());
        if let Err(error) = renderer.render(&self.frame, context.command_encoder(), view) {
            error!("{error}");
        }
    }
}
