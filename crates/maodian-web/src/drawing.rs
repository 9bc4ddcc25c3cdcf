//! The WebGL context, and the game's textures in it.

use std::rc::Rc;

use maodian::gl::{GlRenderer, glow};
use maodian::{HostTexture, Sides, Value};
use wasm_bindgen::prelude::*;
use web_sys::{WebGl2RenderingContext, WebGlRenderingContext};

use crate::page::PageTextures;
use crate::value::from_js;
use crate::{WebUi, thrown};

/// Reads the fields of a `HostTexture` in `page/textures.js`.
fn host_texture(number: u32, description: &JsValue) -> Result<HostTexture, JsError> {
    let description = from_js(description).map_err(thrown)?;
    let number_of = |value: &Value| value.as_number().unwrap_or_default() as f32;
    let four = |name| description.field(name).items().as_array::<4>().map(|items| items.each_ref().map(number_of));
    let size = ["width", "height"].map(|name| number_of(description.field(name)) as u32);
    let mut texture = HostTexture::new(number.into(), size);
    texture.region = four("region").map(|region| region.map(|texels| texels as u32));
    texture.slice = four("slice").map(|[left, top, right, bottom]| Sides::new(left, top, right, bottom));
    texture.density = description.field("density").as_number().map_or(1.0, |density| density as f32);
    texture.is_straight = description.field("straight").is_truthy();
    texture.is_linear = description.field("linear").is_truthy();
    Ok(texture)
}

#[wasm_bindgen]
impl WebUi {
    /// Starts to draw with a WebGL context, which must not be lost: at first, and after a lost one is restored.
    pub fn set_context(&mut self, context: JsValue) -> Result<(), JsError> {
        let context = match context.dyn_into::<WebGl2RenderingContext>() {
            Ok(context) => glow::Context::from_webgl2_context(context),
            Err(other) => {
                let context = other.dyn_into::<WebGlRenderingContext>();
                glow::Context::from_webgl1_context(context.map_err(|_| JsError::new("this is not a WebGL context"))?)
            }
        };
        // SAFETY: WebGL checks every call.
        self.renderer = Some(unsafe { GlRenderer::new(Rc::new(context)) }?);
        Ok(())
    }

    /// Frees all that was made in the context.
    pub fn leave_context(&mut self) {
        if let Some(renderer) = self.renderer.take() {
            // SAFETY: WebGL checks every call.
            unsafe { renderer.destroy() };
        }
    }

    /// Lets a `backdrop` see what the canvas holds, until the context is set again.
    pub fn copy_scene(&mut self) {
        if let Some(renderer) = &mut self.renderer {
            renderer.set_copies_scene(true);
        }
    }

    /// Gives `material="host:NAME"` its shader, until the context is set again.
    pub fn set_material(&mut self, name: &str, body: &str) -> Result<(), JsError> {
        // SAFETY: WebGL checks every call.
        Ok(self.renderer.as_mut().map_or(Ok(()), |renderer| unsafe { renderer.set_material(name, body) })?)
    }

    /// Draws over what the canvas holds.
    pub fn draw(&mut self) -> Result<(), JsError> {
        // SAFETY: WebGL checks every call.
        Ok(self.renderer.as_mut().map_or(Ok(()), |renderer| unsafe { renderer.render(self.ui.frame()) })?)
    }

    /// Says which `WebGLTexture` a number stands for, or with `null` that none does, until the context is set again.
    pub fn bind_texture(&mut self, number: u32, texture: JsValue, is_flipped: bool) {
        let Some(renderer) = &mut self.renderer else { return };
        if let Some(former) = renderer.remove_host_texture(number.into()) {
            renderer.gl().unregister_external_texture(former);
        }
        if let Ok(texture) = texture.dyn_into() {
            // SAFETY: the renderer never deletes a host texture.
            let key = unsafe { renderer.gl().register_external_texture(texture) };
            if is_flipped {
                renderer.set_flipped_host_texture(number.into(), key);
            } else {
                renderer.set_host_texture(number.into(), key);
            }
        }
    }

    /// Names a texture, for layouts to show as `host:NAME`.
    pub fn set_texture(&mut self, name: &str, number: u32, description: &JsValue) -> Result<(), JsError> {
        self.ui.set_host_image(name, host_texture(number, description)?);
        Ok(())
    }

    /// Has the textures that are not named requested through `take_texture_news`.
    pub fn request_textures(&mut self) {
        self.ui.set_texture_provider(PageTextures(self.page.clone()));
    }

    /// Takes the names of textures, each with whether it was requested rather than released.
    #[wasm_bindgen(unchecked_return_type = "[string, boolean][]")]
    pub fn take_texture_news(&mut self) -> JsValue {
        let pair = |(name, is_request): (String, bool)| Value::list::<Value>([name.into(), is_request.into()]);
        self.page.to_js(&Value::list(self.page.texture_news.take().into_iter().map(pair)))
    }

    /// Says that a requested texture can't be had.
    pub fn refuse_texture(&mut self, name: &str) {
        self.ui.provide_texture(name, None);
    }
}
