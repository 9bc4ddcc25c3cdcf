//! Bevy's images as `host:` textures.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use bevy::asset::AssetPath;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use maodian::{HostTexture, Sides, TextureAnswer, TextureProvider, Ui};
use maodian_bevy_wgpu::{Target, wgpu};

use crate::Uis;
use crate::uis::Picture;

/// Names for `host:NAME`. Any other name is loaded by the asset server, as in `host:icons/sword.png`.
#[derive(Resource, Clone, Debug, Default)]
pub struct HostImages(pub BTreeMap<String, HostImage>);

/// An image, or a region of one, for a layout to show.
#[derive(Clone, Debug, Default)]
pub struct HostImage {
    /// The image.
    pub image: Handle<Image>,
    /// The part to show, such as a rectangle of a `TextureAtlasLayout`.
    pub region: Option<URect>,
    /// The borders that don't stretch, in texels.
    pub slice: Option<Sides>,
    /// Its colours are multiplied by its alpha, which those of Bevy's image files are not.
    pub is_premultiplied: bool,
}

impl From<Handle<Image>> for HostImage {
    fn from(image: Handle<Image>) -> Self {
        Self { image, ..default() }
    }
}

/// The numbers that one UI's draws know images by.
#[derive(Clone, Default)]
pub(crate) struct ImageNumbers {
    pub by_image: HashMap<AssetId<Image>, u64>,
    last: u64,
}

#[derive(Default)]
struct Request {
    /// It keeps the image loaded.
    source: Option<HostImage>,
    given: Option<HostTexture>,
}

/// The names that one UI has asked for and not released.
#[derive(Clone, Default)]
pub(crate) struct Requests(Rc<RefCell<HashMap<String, Request>>>);

impl Requests {
    pub(crate) fn of(ui: &mut Ui) -> Self {
        let requests = Self::default();
        ui.set_texture_provider(requests.clone());
        requests
    }

    fn is_waiting(&self) -> bool {
        self.0.borrow().values().any(|request| request.given.is_none())
    }
}

impl TextureProvider for Requests {
    fn request(&mut self, name: &str) -> TextureAnswer {
        self.0.borrow_mut().insert(name.to_owned(), Request::default());
        TextureAnswer::Pending
    }

    fn release(&mut self, name: &str) {
        self.0.borrow_mut().remove(name);
    }
}

/// `None` for an image that the UI's shaders can't sample.
fn describe(source: &HostImage, image: &Image, numbers: &mut ImageNumbers) -> Option<HostTexture> {
    let descriptor = &image.texture_descriptor;
    let is_flat = descriptor.dimension == wgpu::TextureDimension::D2
        && descriptor.size.depth_or_array_layers == 1
        && descriptor.sample_count == 1;
    let is_filterable =
        descriptor.format.sample_type(None, None) == Some(wgpu::TextureSampleType::Float { filterable: true });
    if !is_flat || !is_filterable {
        return None;
    }
    let number = *numbers.by_image.entry(source.image.id()).or_insert_with(|| {
        numbers.last += 1;
        numbers.last
    });
    let view_format = image.texture_view_descriptor.as_ref().and_then(|view| view.format);
    let mut texture = HostTexture::new(number, image.size().into());
    texture.region = source.region.map(|region| {
        let size = region.max.saturating_sub(region.min);
        [region.min.x, region.min.y, size.x, size.y]
    });
    texture.slice = source.slice;
    texture.is_straight = !source.is_premultiplied;
    texture.is_linear = Target::new(view_format.unwrap_or(descriptor.format)).linear;
    Some(texture)
}

/// Gives each UI the images that have loaded or changed.
pub(crate) fn provide(
    mut uis: NonSendMut<Uis>,
    mut pictures: Query<&mut Picture>,
    named: Res<HostImages>,
    images: Option<Res<Assets<Image>>>,
    server: Res<AssetServer>,
) {
    let Some(images) = images else { return };
    for (entity, hosted) in &mut uis.all {
        let Ok(mut picture) = pictures.get_mut(*entity) else { continue };
        let mut before = ImageNumbers { by_image: std::mem::take(&mut picture.images.by_image), ..picture.images };
        let mut answers = Vec::new();
        for (name, request) in hosted.requests.0.borrow_mut().iter_mut() {
            let load = || Some(server.load::<Image>(AssetPath::try_parse(name).ok()?.into_owned()).into());
            request.source = named.0.get(name).cloned().or(request.source.take()).or_else(load);
            let Some(source) = request.source.as_ref().filter(|source| !server.load_state(&source.image).is_failed())
            else {
                answers.push((name.clone(), None));
                continue;
            };
            let Some(image) = images.get(&source.image) else { continue };
            let texture = describe(source, image, &mut before);
            picture.images.by_image.extend(texture.map(|texture| (source.image.id(), texture.number)));
            if texture.is_none() || texture != request.given {
                request.given = texture;
                answers.push((name.clone(), texture));
            }
        }
        picture.images.last = before.last;
        // A failure releases its name, so the requests must not be borrowed by now.
        for (name, texture) in answers {
            hosted.ui.provide_texture(&name, texture);
        }
    }
}

/// An app that only updates on input must go on while images load.
pub(crate) fn stay_awake(uis: NonSend<Uis>, mut redraws: MessageWriter<RequestRedraw>) {
    if uis.all.values().any(|hosted| hosted.requests.is_waiting()) {
        redraws.write(RequestRedraw);
    }
}
