//! The UIs, and the components that ask for one.

use std::sync::Arc;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy::tasks::AsyncComputeTaskPool;
use bevy::window::RequestRedraw;
use maodian::{Frame, Ui};

use crate::Layout;
use crate::asset::Files;
use crate::images::{ImageNumbers, Requests};
use crate::plates::Plates;

/// Shows a layout over what this camera draws in the primary window.
#[derive(Component)]
#[require(Picture)]
pub struct Screen {
    layout: Handle<Layout>,
}

impl Screen {
    /// The UI is as large as the camera's target.
    pub fn new(layout: Handle<Layout>) -> Self {
        Self { layout }
    }
}

/// Draws a layout into an image, and takes the pointer on a rectangle in the world.
///
/// The rectangle is centred on the entity and faces its +Z, as a `Rectangle` mesh does. The pointer's ray comes from
/// the camera that has a [`Screen`], or else from any, and nothing in the world blocks it.
#[derive(Component)]
#[require(Picture, Transform)]
pub struct Surface {
    layout: Handle<Layout>,
    image: Handle<Image>,
    pub(crate) pixels: UVec2,
    pub(crate) size: Vec2,
    /// Pixels to a logical unit.
    pub scale: f32,
}

impl Surface {
    /// `size` is the rectangle's, in the entity's units, and `pixels` the image's.
    pub fn new(layout: Handle<Layout>, size: Vec2, pixels: UVec2, images: &mut Assets<Image>) -> Self {
        let pixels = pixels.max(UVec2::ONE);
        let image = images.add(Image::new_target_texture(pixels.x, pixels.y, TextureFormat::Rgba8UnormSrgb, None));
        Self { layout, image, pixels, size, scale: 1.0 }
    }

    /// The picture, for a material with `AlphaMode::Premultiplied`.
    pub fn image(&self) -> Handle<Image> {
        self.image.clone()
    }
}

/// A copy of a UI's frame, which can cross to the render world.
#[derive(Component, Default)]
pub(crate) struct Picture {
    pub frame: Frame,
    pub images: ImageNumbers,
}

pub(crate) type Preparation = Arc<dyn Fn(&mut Ui) + Send + Sync>;

/// The [`Ui`] of each entity that has a [`Screen`] or a [`Surface`]. Take it as `NonSendMut<Uis>`.
pub struct Uis {
    preparations: Vec<Preparation>,
    pub(crate) all: EntityHashMap<Hosted>,
    /// The UI that was last pressed.
    pub(crate) pressed: Option<Entity>,
}

pub(crate) struct Hosted {
    pub ui: Ui,
    layout: AssetId<Layout>,
    pub is_open: bool,
    /// The files that it was last loaded from, unless they have changed since.
    files: Option<AssetId<Files>>,
    /// Whether it was made in this frame, and so has none of the mirrored resources.
    pub is_new: bool,
    pub plates: Plates,
    pub requests: Requests,
}

impl Uis {
    pub(crate) fn new(preparations: Vec<Preparation>) -> Self {
        Self { preparations, all: default(), pressed: None }
    }

    /// An entity's UI. It is empty until its layout has loaded.
    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut Ui> {
        self.all.get_mut(&entity).map(|hosted| &mut hosted.ui)
    }

    /// The surface that was last pressed if it is being typed into, and otherwise `screen`.
    pub(crate) fn with_keys(&mut self, screen: Option<Entity>) -> Option<&mut Ui> {
        let typing = self.pressed.filter(|pressed| self.all.get(pressed).is_some_and(|hosted| hosted.ui.holds_keys()));
        self.get_mut(typing.or(screen)?)
    }
}

pub(crate) fn create_and_remove(mut uis: NonSendMut<Uis>, wanted: Query<(Entity, AnyOf<(&Screen, &Surface)>)>) {
    let layout_of = |(screen, surface): (Option<&Screen>, Option<&Surface>)| {
        screen.map(|screen| screen.layout.id()).or(surface.map(|surface| surface.layout.id()))
    };
    uis.all.retain(|entity, hosted| wanted.get(*entity).is_ok_and(|(_, host)| layout_of(host) == Some(hosted.layout)));
    let Uis { preparations, all, .. } = &mut *uis;
    for (entity, layout) in wanted.iter().filter_map(|(entity, host)| Some((entity, layout_of(host)?))) {
        all.entry(entity).or_insert_with(|| {
            let mut ui = maodian::new_ui();
            maodian::lua::set_print(&mut ui, |line| info!("{line}"));
            crate::output::connect_clipboard(&mut ui);
            ui.set_loading(maodian::Loading::jobs(|job| {
                AsyncComputeTaskPool::get().spawn(async move { job.run() }).detach();
            }));
            let requests = Requests::of(&mut ui);
            preparations.iter().for_each(|prepare| prepare(&mut ui));
            Hosted { ui, layout, is_open: false, files: None, is_new: true, plates: default(), requests }
        });
    }
}

pub(crate) fn fit(
    mut uis: NonSendMut<Uis>,
    screens: Query<(Entity, &Camera), With<Screen>>,
    surfaces: Query<(Entity, &Surface)>,
) {
    let screens = screens
        .iter()
        .filter_map(|(entity, camera)| Some((entity, camera.physical_target_size()?, camera.target_scaling_factor()?)));
    for (entity, size, scale) in
        screens.chain(surfaces.iter().map(|(entity, surface)| (entity, surface.pixels, surface.scale)))
    {
        if let Some(ui) = uis.get_mut(entity).filter(|_| size.min_element() > 0) {
            ui.resize(size.x, size.y);
            ui.set_device_scale(scale);
        }
    }
}

/// Opens the layouts that have loaded, and reloads those that have changed.
pub(crate) fn open(
    mut uis: NonSendMut<Uis>,
    layouts: Res<Assets<Layout>>,
    projects: Res<Assets<Files>>,
    mut changes: MessageReader<AssetEvent<Files>>,
) {
    for change in changes.read() {
        uis.all.values_mut().for_each(|hosted| _ = hosted.files.take_if(|files| change.is_modified(*files)));
    }
    for hosted in uis.all.values_mut() {
        let Some(layout) = layouts.get(hosted.layout) else { continue };
        let id = layout.files.id();
        let Some(Files(files)) = projects.get(id).filter(|_| hosted.files != Some(id)) else { continue };
        let outcome = if hosted.is_open {
            *hosted.ui.files_mut() = files.clone();
            hosted.ui.reload()
        } else {
            hosted.ui.open_project(files.clone(), layout.path.as_deref()).map(drop)
        };
        hosted.is_open |= hosted.ui.report_failure(outcome).is_some();
        hosted.files = Some(id);
    }
}

pub(crate) fn update(
    mut uis: NonSendMut<Uis>,
    time: Res<Time<Real>>,
    mut pictures: Query<&mut Picture>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    for (entity, hosted) in &mut uis.all {
        hosted.is_new = false;
        let frame = hosted.ui.update(time.delta_secs_f64());
        if let Ok(mut picture) = pictures.get_mut(*entity) {
            picture.frame.catch_up(frame);
        }
        for fault in hosted.ui.take_diagnostics().iter() {
            if fault.is_error() { error!("{fault}") } else { warn!("{fault}") }
        }
        // An app that only updates on input must go on while the UI moves or has timers.
        if hosted.ui.sleep_time().is_some() {
            redraws.write(RequestRedraw);
        }
    }
}
