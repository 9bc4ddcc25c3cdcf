//! The game's textures, given as widgets come to need them.

use std::ffi::{c_char, c_void};

use maodian::{HostTexture, Sides, TextureAnswer, TextureProvider};

use crate::arguments::{known_size, read, text};
use crate::callback::{Callback, User};
use crate::session::enter;
use crate::status::c_string;
use crate::*;

/// One of the game's textures, or a region of one, as an image. Zero is the default of every field after `height`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct MaodianTexture {
    /// What the renderer knows the texture by.
    pub number: u64,
    /// The whole texture's width in texels.
    pub width: u32,
    /// Its height.
    pub height: u32,
    /// The image's x, y, width and height in texels, if the texture is an atlas.
    pub region: [u32; 4],
    /// The left, top, right and bottom borders that don't stretch, in texels.
    pub slice: [f32; 4],
    /// Texels to a logical unit; 0 counts as 1.
    pub density: f32,
    /// Its colours are not premultiplied by its alpha. Its draws have `MAODIAN_SHADING_CONVERT`.
    pub is_straight: bool,
    /// Sampling it gives linear light, as a view that decodes sRGB does. Its draws have `MAODIAN_SHADING_CONVERT`.
    pub is_linear: bool,
}

impl From<MaodianTexture> for HostTexture {
    fn from(given: MaodianTexture) -> Self {
        let [left, top, right, bottom] = given.slice;
        let mut texture = Self::new(given.number, [given.width, given.height]);
        texture.region = (given.region != [0; 4]).then_some(given.region);
        texture.slice = (given.slice != [0.0; 4]).then(|| Sides::new(left, top, right, bottom));
        texture.density = if given.density == 0.0 { 1.0 } else { given.density };
        texture.is_straight = given.is_straight;
        texture.is_linear = given.is_linear;
        texture
    }
}

/// A widget needs `host:NAME`. It fills in `texture`, which is zeroed, and returns `MAODIAN_YES`; or returns `MAODIAN_OK`
/// and calls `maodian_provide_texture` later; or returns a negative status if there is none. It must not use the UI.
pub type MaodianTextureRequest =
    Option<unsafe extern "C" fn(user: *mut c_void, name: *const c_char, texture: *mut MaodianTexture) -> MaodianStatus>;

/// The game may free a texture, or stop loading it. This comes once for each request that got no negative status: a
/// second or two after the texture was last drawn, or when the UI is destroyed. It must not use the UI.
pub type MaodianTextureRelease = Option<unsafe extern "C" fn(user: *mut c_void, name: *const c_char)>;

struct Provider {
    request: unsafe extern "C" fn(*mut c_void, *const c_char, *mut MaodianTexture) -> MaodianStatus,
    release: MaodianTextureRelease,
    user: User,
}

impl TextureProvider for Provider {
    fn request(&mut self, name: &str) -> TextureAnswer {
        let mut texture = MaodianTexture::default();
        // SAFETY: the crate's contract.
        match unsafe { (self.request)(self.user.data, c_string(name).as_ptr(), &mut texture) } {
            MAODIAN_OK => TextureAnswer::Pending,
            ..0 => TextureAnswer::Missing,
            _ => TextureAnswer::Ready(texture.into()),
        }
    }

    fn release(&mut self, name: &str) {
        if let Some(release) = self.release {
            // SAFETY: the crate's contract.
            unsafe { release(self.user.data, c_string(name).as_ptr()) };
        }
    }
}

/// Has `request` asked for each `host:` image that the game has not named. `release_texture` may be null. The former
/// provider's textures are released.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_texture_provider(
    ui: MaodianUi,
    request: MaodianTextureRequest,
    release_texture: MaodianTextureRelease,
    user: *mut c_void,
    release: MaodianRelease,
) -> MaodianStatus {
    let request = Callback::new(request, user, release);
    enter(ui, |ui, _| {
        let (request, user) = request.parts()?;
        Ok(ui.set_texture_provider(Provider { request, release: release_texture, user }))
    })
}

/// Answers a request that was pending, or with null says that loading failed. `size` is `sizeof(MaodianTexture)`.
/// Answers whether the name is still wanted; if not, it has been released, and nothing is done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_provide_texture(
    ui: MaodianUi,
    name: *const c_char,
    texture: *const MaodianTexture,
    size: usize,
) -> MaodianStatus {
    enter(ui, |ui, _| {
        if !texture.is_null() {
            known_size::<MaodianTexture>(size)?;
        }
        Ok(ui.provide_texture(text(name)?, texture.as_ref().copied().map(HostTexture::from)))
    })
}

/// As `maodian_set_host_texture`, with a region, slices or straight alpha. `size` is `sizeof(MaodianTexture)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_host_image(
    ui: MaodianUi,
    name: *const c_char,
    texture: *const MaodianTexture,
    size: usize,
) -> MaodianStatus {
    enter(ui, |ui, _| {
        known_size::<MaodianTexture>(size)?;
        Ok(ui.set_host_image(text(name)?, read(texture)?.into()))
    })
}
