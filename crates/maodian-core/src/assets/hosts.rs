//! The game's own textures, which layouts show as `host:NAME`: asking for them, and giving them back.

use maodian_draw::{Conversion, TextureRef};
use maodian_markup::Diagnostic;
use maodian_value::{Sides, Vec2, WidgetId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::images::Origin;
use super::{AssetCache, AssetsCtx, Entry, Image, Sampling, Tag};

/// A requested texture is released when two sweeps in a row find it unused. They are this many seconds apart.
const SWEEP_INTERVAL: f64 = 1.0;
/// Marks the `entry` of a quad's tag as the number of an image of the game's.
const HOST_ENTRY: u32 = 1 << 31;

/// One of the game's textures, or a region of one, as an image.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HostTexture {
    /// What the back end knows the texture by.
    pub number: u64,
    /// The whole texture's width and height in texels.
    pub size: [u32; 2],
    /// The image's left, top, width and height in texels, if the texture is an atlas.
    pub region: Option<[u32; 4]>,
    /// The borders that don't stretch, in texels.
    pub slice: Option<Sides>,
    /// Texels to a logical unit: 2 for art that is made for a dense screen.
    pub density: f32,
    /// Its colours are not premultiplied by its alpha. Only the full tier heeds this.
    pub is_straight: bool,
    /// Sampling it gives linear light, as a view that decodes sRGB does. Only the full tier heeds this.
    pub is_linear: bool,
}

impl HostTexture {
    /// All of a texture that holds premultiplied sRGB values.
    pub fn new(number: u64, size: [u32; 2]) -> Self {
        Self { number, size, region: None, slice: None, density: 1.0, is_straight: false, is_linear: false }
    }

    fn whole_size(&self) -> [u32; 2] {
        self.size.map(|side| side.max(1))
    }

    fn area(&self) -> [u32; 4] {
        let [width, height] = self.whole_size();
        self.region.unwrap_or([0, 0, width, height])
    }

    fn fault(&self) -> Option<String> {
        let [x, y, width, height] = self.area();
        let [across, down] = self.whole_size();
        if !(1..=across.saturating_sub(x)).contains(&width) || !(1..=down.saturating_sub(y)).contains(&height) {
            Some(format!(
                "its region of {width}×{height} at {x}, {y} is empty or not inside its {across}×{down} texels"
            ))
        } else if !(self.density.is_normal() && self.density > 0.0) {
            Some(format!("its density of {} is not a positive number", self.density))
        } else if self.slice.is_some_and(|slice| slice.to_array().iter().any(|side| !side.is_finite() || *side < 0.0)) {
            Some("its slices are negative or not numbers".to_owned())
        } else {
            None
        }
    }
}

/// What a [`TextureProvider`] says to a request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextureAnswer {
    /// It can be drawn now.
    Ready(HostTexture),
    /// It is on its way, and the game will call [`Ui::provide_texture`](crate::Ui::provide_texture). Until then nothing
    /// is drawn in its place.
    Pending,
    /// There is no such texture. The UI warns, and draws a placeholder.
    Missing,
}

/// Gives the UI the game's textures as widgets come to need them. A name is what follows `host:`.
pub trait TextureProvider {
    /// A widget needs a texture. The same name is not asked for again before it is released.
    fn request(&mut self, name: &str) -> TextureAnswer;

    /// The game may free a texture, or stop loading it. This comes once for each request that was not answered with
    /// [`Missing`](TextureAnswer::Missing): a second or two after it was last drawn, or when the UI is dropped.
    fn release(&mut self, name: &str);
}

#[derive(Default)]
struct HostImage {
    /// `None` while it is pending, and once it is released.
    texture: Option<HostTexture>,
    /// The name that the provider was asked for, until that is released.
    request: Option<Box<str>>,
    /// The last sweep found it unused, and no widget has asked for it since.
    is_idle: bool,
    /// The widgets that were measured or painted with it, by their place in the arena so that dead ones don't pile up.
    users: FxHashMap<u32, WidgetId>,
}

#[derive(Default)]
pub(crate) struct Hosts {
    provider: Option<Box<dyn TextureProvider>>,
    images: FxHashMap<Image, HostImage>,
    /// The widgets whose image has changed, which are to be measured and painted again.
    pub outdated: Vec<WidgetId>,
    /// How many requests are not released yet.
    requests: usize,
    /// The UI's time at the last sweep, and the painted frame, unless that sweep left something to release.
    last_sweep: (f64, Option<u32>),
}

impl Hosts {
    /// The widgets that wait for a pending texture.
    pub(crate) fn waiters(&self) -> impl Iterator<Item = &WidgetId> {
        let pending = self.images.values().filter(|host| host.request.is_some() && host.texture.is_none());
        pending.flat_map(|host| host.users.values())
    }

    fn release(&mut self, image: Image) {
        let Some(host) = self.images.get_mut(&image) else { return };
        if let Some((name, provider)) = host.request.take().zip(self.provider.as_mut()) {
            host.texture = None;
            self.requests -= 1;
            provider.release(&name);
        }
    }

    fn release_all(&mut self) {
        for image in self.images.keys().copied().collect::<Vec<_>>() {
            self.release(image);
        }
    }
}

impl Drop for Hosts {
    fn drop(&mut self) {
        self.release_all();
    }
}

impl AssetCache {
    /// The UI's time at which to [sweep](Self::sweep_hosts), if that may release anything.
    #[inline]
    pub(crate) fn next_host_sweep(&self) -> Option<f64> {
        let (time, painted) = self.hosts.last_sweep;
        (self.hosts.requests > 0 && painted != Some(self.atlas.now)).then_some(time + SWEEP_INTERVAL)
    }

    /// Releases the requested textures that no mesh has, and the pending ones that no shown widget waits for.
    pub(crate) fn sweep_hosts(&mut self, time: f64, is_shown: impl Fn(WidgetId) -> Option<bool>) {
        let entries = self.atlas.uses.iter().flatten().map(|tag| tag.entry);
        let drawn: FxHashSet<u32> = entries.filter(|entry| entry & HOST_ENTRY != 0).collect();
        let mut unused = Vec::new();
        let mut has_idle = false;
        for (image, host) in self.hosts.images.iter_mut().filter(|(_, host)| host.request.is_some()) {
            host.users.retain(|_, user| is_shown(*user).is_some());
            let is_awaited = host.texture.is_none() && host.users.values().any(|user| is_shown(*user) == Some(true));
            let is_idle = !is_awaited && !drawn.contains(&(HOST_ENTRY | image.0));
            if std::mem::replace(&mut host.is_idle, is_idle) && is_idle {
                unused.push(*image);
            } else {
                has_idle |= is_idle;
            }
        }
        for image in unused {
            self.hosts.release(image);
        }
        self.hosts.last_sweep = (time, (!has_idle).then_some(self.atlas.now));
    }
}

impl AssetsCtx<'_> {
    /// Releases all that the former provider gave. Every widget has to be painted again.
    pub(crate) fn set_texture_provider(&mut self, provider: Box<dyn TextureProvider>) {
        self.cache.hosts.release_all();
        self.cache.hosts.provider = Some(provider);
        for data in self.cache.images.all.iter_mut() {
            if data.is_placeholder() && data.path.starts_with("host:") {
                data.origin = Origin::Unread;
            }
        }
    }

    pub(crate) fn host_image(&mut self, name: &str) -> Image {
        self.cache.images.named(&format!("host:{name}"))
    }

    pub(crate) fn is_requested(&self, image: Image) -> bool {
        self.cache.hosts.images.get(&image).is_some_and(|host| host.request.is_some())
    }

    /// Asks the provider for the image `host:NAME`. Returns whether there is one and it has the texture.
    pub(super) fn request_host(&mut self, image: Image, name: &str) -> bool {
        let hosts = &mut self.cache.hosts;
        let texture = match hosts.provider.as_mut().map(|provider| provider.request(name)) {
            None | Some(TextureAnswer::Missing) => return false,
            Some(TextureAnswer::Pending) => None,
            Some(TextureAnswer::Ready(texture)) => Some(texture),
        };
        hosts.images.entry(image).or_default().request = Some(name.into());
        hosts.requests += 1;
        let data = &mut self.cache.images.all[image.0 as usize];
        // After a release it keeps its size, so that nothing moves while it is pending again.
        if std::mem::replace(&mut data.origin, Origin::Host) != Origin::Host {
            data.size = Vec2::ZERO;
        }
        if let Some(texture) = texture {
            self.set_host_image(image, texture);
        }
        true
    }

    /// Shows the placeholder for an image of the game's, with a warning.
    pub(crate) fn fail_host_image(&mut self, image: Image, fault: Option<String>) {
        self.cache.hosts.release(image);
        if let Some(host) = self.cache.hosts.images.get_mut(&image) {
            host.texture = None;
            self.cache.hosts.outdated.extend(host.users.values());
        }
        let name = self.cache.images[image].path.trim_start_matches("host:");
        let warning = match fault {
            Some(fault) => format!("the game's texture `{name}` can't be shown: {fault}"),
            None => format!("the game has given no texture `{name}`"),
        };
        self.take_sprite(image, Err(Diagnostic::warning(warning)), None);
    }

    pub(crate) fn set_host_image(&mut self, image: Image, texture: HostTexture) {
        if let Some(fault) = texture.fault() {
            return self.fail_host_image(image, Some(fault));
        }
        let [_, _, width, height] = texture.area();
        let data = &mut self.cache.images.all[image.0 as usize];
        data.origin = Origin::Host;
        data.density = texture.density;
        data.size = Vec2::new(width as f32, height as f32) / texture.density;
        data.slice = texture.slice.map(|slice| slice.map(|texels| texels / texture.density));
        let host = self.cache.hosts.images.entry(image).or_default();
        host.is_idle = false;
        if host.texture.replace(texture) != Some(texture) {
            self.cache.hosts.outdated.extend(host.users.drain().map(|(_, user)| user));
        }
    }

    /// Notes that a widget depends on an image of the game's, and asks for that again if it was released. Returns
    /// whether there is anything to draw.
    #[inline(never)]
    pub(crate) fn use_host_image(&mut self, image: Image, place: u32, user: WidgetId) -> bool {
        let is_released = |host: &HostImage| host.texture.is_none() && host.request.is_none();
        if self.cache.hosts.images.get(&image).is_none_or(is_released) {
            let path = self.cache.images[image].path.clone();
            if !self.request_host(image, path.trim_start_matches("host:")) {
                self.fail_host_image(image, None);
            }
        }
        let host = self.cache.hosts.images.entry(image).or_default();
        host.is_idle = false;
        host.users.insert(place, user);
        host.texture.is_some() || self.cache.images[image].is_placeholder()
    }

    pub(super) fn host_entry(&mut self, image: Image, is_grey: bool) -> Entry {
        let Some(texture) = self.cache.hosts.images.get(&image).and_then(|host| host.texture) else {
            return Entry::EMPTY;
        };
        let HostTexture { number, is_straight, is_linear, .. } = texture;
        let size = texture.whole_size();
        let conversion = (is_straight || is_linear).then_some(Conversion { size, is_straight, is_linear });
        let key = self.cache.atlas.host_key(Sampling { texture: TextureRef::Host(number), is_grey, conversion });
        let [x, y, width, height] = texture.area().map(|texels| texels as f32);
        let [across, down] = size.map(|texels| texels as f32);
        Entry {
            uv: [x / across, y / down, (x + width) / across, (y + height) / down],
            size: Vec2::new(width, height),
            tag: Tag { entry: HOST_ENTRY | image.0, texture: key },
            ..Entry::EMPTY
        }
    }
}
