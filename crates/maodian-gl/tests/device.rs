//! Tests on a real driver. `.ci/backends` repeats them with Mesa held to OpenGL ES 2.0.

#![allow(unsafe_code, reason = "every OpenGL call is unsafe")]

use std::ffi::{CStr, c_char, c_void};

use maodian_conformance::{Offscreen, material_frame, run_full_tier, run_full_tier_on_srgb_target, sample_frame};
use maodian_draw::{Draw, Frame, Quad, SCENE, Shading, TextureRef};
use maodian_gl::GlRenderer;
use maodian_gl::glow::{self, HasContext};
use maodian_gl::headless::{self, Headless, Profile};

const PROFILES: [Profile; 3] = [Profile::Es, Profile::Core, Profile::Compatibility];

#[test]
#[ignore = "needs EGL"]
fn every_profile_conforms() {
    for profile in PROFILES {
        let mut backend = Headless::new(profile).unwrap();
        println!("{profile:?}: {:?}", backend.renderer().gl().version());
        run_full_tier(&mut backend).assert_passed();
    }
}

#[test]
#[ignore = "needs EGL with OpenGL ES 3"]
fn srgb_targets_conform() {
    for profile in PROFILES {
        run_full_tier_on_srgb_target(&mut Headless::new(profile).unwrap().with_srgb_target()).assert_passed();
    }
}

/// Leaves the context as a game in mid-frame might, and returns the parameters that it changed.
unsafe fn disturb(gl: &glow::Context) -> Result<Vec<u32>, String> {
    let mut changed = vec![glow::CULL_FACE, glow::DEPTH_TEST, glow::STENCIL_TEST, glow::DITHER];
    // SAFETY: the context is current.
    unsafe {
        changed.iter().for_each(|switch| gl.enable(*switch));
        if gl.version().major >= 3 {
            gl.bind_vertex_array(Some(gl.create_vertex_array()?));
            gl.bind_sampler(0, Some(gl.create_sampler()?));
            gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, Some(gl.create_buffer()?));
            gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, 7);
            gl.enable(glow::RASTERIZER_DISCARD);
            changed.extend([glow::VERTEX_ARRAY_BINDING, glow::PIXEL_UNPACK_BUFFER_BINDING]);
            changed.extend([glow::UNPACK_ROW_LENGTH, glow::RASTERIZER_DISCARD, glow::SAMPLER_BINDING]);
        }
        if !gl.version().is_embedded {
            gl.polygon_mode(glow::FRONT_AND_BACK, glow::LINE);
            changed.push(glow::POLYGON_MODE);
        }
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer()?));
        gl.vertex_attrib_pointer_f32(1, 3, glow::SHORT, true, 12, 4);
        gl.enable_vertex_attrib_array(1);
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer()?));
        gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(gl.create_buffer()?));
        gl.active_texture(glow::TEXTURE3);
        gl.cull_face(glow::FRONT_AND_BACK);
        gl.blend_equation(glow::FUNC_REVERSE_SUBTRACT);
        gl.blend_func_separate(glow::ZERO, glow::DST_COLOR, glow::SRC_ALPHA, glow::ONE);
        gl.color_mask(false, true, false, false);
        gl.viewport(5, 6, 7, 8);
        gl.scissor(1, 2, 3, 4);
        gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
    }
    changed.extend([glow::ARRAY_BUFFER_BINDING, glow::ELEMENT_ARRAY_BUFFER_BINDING, glow::TEXTURE_BINDING_2D]);
    changed.extend([glow::BLEND, glow::BLEND_EQUATION_RGB, glow::BLEND_DST_RGB, glow::BLEND_SRC_ALPHA]);
    changed.extend([glow::COLOR_WRITEMASK, glow::VIEWPORT, glow::SCISSOR_BOX, glow::SCISSOR_TEST]);
    changed.extend([glow::UNPACK_ALIGNMENT, glow::CURRENT_PROGRAM, glow::ACTIVE_TEXTURE]);
    Ok(changed)
}

unsafe fn snapshot(gl: &glow::Context, parameters: &[u32]) -> Vec<(u32, [f32; 4])> {
    let mut values = Vec::new();
    // SAFETY: the context is current, and no parameter has more than four values.
    unsafe {
        let active = gl.get_parameter_i32(glow::ACTIVE_TEXTURE) as u32;
        for unit in [glow::TEXTURE0, active] {
            gl.active_texture(unit);
            for &parameter in parameters {
                gl.get_parameter_f32_slice(parameter, &mut values.push_mut((parameter, [0.0; 4])).1);
            }
        }
        for location in 0..3 {
            for name in [
                glow::VERTEX_ATTRIB_ARRAY_ENABLED,
                glow::VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
                glow::VERTEX_ATTRIB_ARRAY_STRIDE,
            ] {
                gl.get_vertex_attrib_parameter_f32_slice(location, name, &mut values.push_mut((name, [0.0; 4])).1);
            }
        }
    }
    values
}

/// Draws with a disturbed context, which must come out as it went in.
fn assert_state_is_kept(profile: Profile, replacement: impl FnOnce() -> Option<GlRenderer>) {
    let (frame, expected) = sample_frame();
    // SAFETY: the context is current during the call.
    let draw = |renderer: &mut GlRenderer| unsafe {
        if let Some(replacement) = replacement() {
            *renderer = replacement;
        }
        let gl = renderer.gl().clone();
        let parameters = disturb(&gl).expect("the objects are made");
        let before = snapshot(&gl, &parameters);
        renderer.render(&frame)?;
        assert_eq!(snapshot(&gl, &parameters), before, "{profile:?}");
        Ok(())
    };
    assert_eq!(Headless::new(profile).and_then(|mut backend| backend.capture_with([2, 2], draw)), Ok(expected));
}

#[test]
#[ignore = "needs EGL"]
fn the_games_state_neither_matters_nor_changes() {
    PROFILES.into_iter().for_each(|profile| assert_state_is_kept(profile, || None));
}

/// Mesa can't switch vertex array objects off, so the context is made to report an old version with no extensions.
#[test]
#[ignore = "needs EGL"]
fn the_oldest_contexts_draw_without_vertex_array_objects() {
    extern "system" fn get_string<const ES: bool>(name: u32) -> *const c_char {
        let version = if ES { c"OpenGL ES 2.0" } else { c"2.1" };
        if name == glow::VERSION { version.as_ptr() } else { c"".as_ptr() }
    }
    // SAFETY: the system's EGL library has the standard's functions.
    let egl = unsafe { khronos_egl::DynamicInstance::<khronos_egl::EGL1_5>::load_required() }.unwrap();
    let old = [(Profile::Es, get_string::<true> as *const c_void), (Profile::Compatibility, get_string::<false> as _)];
    for (profile, get_string) in old {
        let loader = |name: &CStr| match name.to_str().unwrap() {
            "glGetString" => get_string,
            name if name.contains("VertexArray") => std::ptr::null(),
            name => egl.get_proc_address(name).map_or(std::ptr::null(), |function| function as _),
        };
        // SAFETY: the context is current during the call, and the loader finds its functions.
        assert_state_is_kept(profile, || Some(unsafe { GlRenderer::from_loader(loader) }.unwrap()));
    }
}

#[test]
#[ignore = "needs EGL"]
fn destroying_a_renderer_frees_its_objects() {
    let draw = |outer: &mut GlRenderer| {
        let gl = outer.gl();
        // SAFETY: the context is current during the call.
        unsafe {
            let live = || {
                let names = (1..50).filter_map(std::num::NonZero::new);
                let is_live = |name| gl.is_texture(glow::NativeTexture(name)) || gl.is_buffer(glow::NativeBuffer(name));
                names.filter(|name| is_live(*name)).count()
            };
            let (before, mut renderer) = (live(), GlRenderer::new(gl.clone())?);
            renderer.render(&sample_frame().0)?;
            assert!(live() > before);
            renderer.destroy();
            assert_eq!(live(), before);
        }
        Ok(())
    };
    Headless::new(Profile::Es).unwrap().capture_with([2, 2], draw).unwrap();
}

#[test]
#[ignore = "needs EGL"]
fn a_texture_over_the_limit_is_one_error_and_the_rest_is_drawn() {
    let (mut frame, expected) = sample_frame();
    frame.add_texture([1 << 20, 1]);
    frame.publish();
    assert!(headless::render(&frame).unwrap_err().to_string().contains("1048576 × 1 texture"));
    let mut backend = Headless::new(Profile::Es).unwrap();
    assert!(backend.capture(&frame).is_err());
    assert_eq!(backend.capture(&frame).unwrap(), expected);
}

#[test]
fn a_loader_without_opengl_or_without_a_context_is_an_error() {
    extern "system" fn no_string(_: u32) -> *const u8 {
        std::ptr::null()
    }
    for (function, cause) in [(std::ptr::null(), "no glGetString"), (no_string as *const _, "no context is current")] {
        // SAFETY: loading stops at `glGetString`.
        let error = unsafe { GlRenderer::from_loader(|_| function) }.err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
#[ignore = "needs EGL"]
fn a_material_shades_and_the_game_draws_with_its_own_state() {
    let (frame, expected) = material_frame();
    for profile in PROFILES {
        let mut calls = 0;
        // SAFETY: the context is current during the call.
        let found = Headless::new(profile).unwrap().capture_with([2, 2], |renderer| unsafe {
            assert!(renderer.set_material("swap", "return nonsense;").unwrap_err().to_string().contains("nonsense"));
            renderer.set_material("swap", "vec4 texel = picture(place); return vec4(texel.b, values.x, texel.ra);")?;
            let gl = renderer.gl().clone();
            let mut parameters = disturb(&gl).expect("the objects are made");
            gl.clear_color(0.5, 0.5, 0.0, 1.0);
            parameters.extend([glow::FRAMEBUFFER_BINDING, glow::COLOR_CLEAR_VALUE]);
            let before = snapshot(&gl, &parameters);
            renderer.render_with(&frame, |place, _| {
                assert_eq!((place.id.as_str(), &snapshot(&gl, &parameters)), ("model", &before));
                calls += 1;
            })?;
            assert_eq!(snapshot(&gl, &parameters), before, "{profile:?}");
            Ok(())
        });
        assert_eq!((found, calls), (Ok(expected.clone()), 1));
    }
}

#[test]
#[ignore = "needs EGL"]
fn the_copied_scene_is_the_right_way_up() {
    let (game, picture) = sample_frame();
    let mut frame = Frame::new();
    frame.set_size([2, 2]);
    let unit = frame.add_buffer();
    frame.swap_quads(unit, &mut vec![Quad::UNIT]);
    let target = frame.add_target([2, 2]);
    let mut scene = Draw::covering(unit, TextureRef::Host(SCENE), [2, 2]);
    scene.shading = Shading::Scene { is_linear: false, is_opaque: true };
    frame.add_pass(target, &[scene]);
    frame.draws_mut().push(Draw::covering(unit, TextureRef::Own(target), [2, 2]));
    frame.publish();
    let expected: Vec<u8> = picture.pixels.chunks(4).flat_map(|pixel| [pixel[0], pixel[1], pixel[2], 255]).collect();
    for profile in PROFILES {
        // SAFETY: the context is current during the call.
        let found = Headless::new(profile).unwrap().capture_with([2, 2], |renderer| unsafe {
            renderer.set_copies_scene(true);
            renderer.render(&game)?;
            renderer.render(&frame)
        });
        assert_eq!(found.unwrap().pixels, expected, "{profile:?}");
    }
}
