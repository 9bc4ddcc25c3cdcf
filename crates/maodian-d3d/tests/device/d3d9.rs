use std::ptr::null_mut;

use maodian_conformance::{Offscreen, run, sample_frame};
use maodian_d3d::D3d9Renderer;
use maodian_d3d::d3d9::headless::{self, Headless};
use windows::Win32::Foundation::RECT;
use windows::Win32::Graphics::Direct3D9::*;
use windows::core::{Interface, Result};
use windows_numerics::Matrix4x4;

const D3DTS_WORLD: D3DTRANSFORMSTATETYPE = D3DTRANSFORMSTATETYPE(256);

const RENDER_STATES: [(D3DRENDERSTATETYPE, u32); 8] = [
    (D3DRS_FILLMODE, D3DFILL_WIREFRAME.0 as u32),
    (D3DRS_CULLMODE, D3DCULL_CW.0 as u32),
    (D3DRS_BLENDOP, D3DBLENDOP_REVSUBTRACT.0 as u32),
    (D3DRS_ALPHATESTENABLE, 1),
    (D3DRS_ALPHAFUNC, D3DCMP_NEVER.0 as u32),
    (D3DRS_COLORWRITEENABLE, 2),
    (D3DRS_SRGBWRITEENABLE, 1),
    (D3DRS_TEXTUREFACTOR, 7),
];

#[test]
#[ignore = "needs Direct3D 9"]
fn it_conforms_across_a_reset() {
    run(&mut Headless::new().unwrap()).assert_passed();
    let (frame, expected) = sample_frame();
    assert_eq!(headless::render(&frame).unwrap(), expected);
}

#[test]
#[ignore = "needs Direct3D 9Ex"]
fn an_extended_device_conforms() {
    run(&mut Headless::extended().unwrap()).assert_passed();
}

/// Leaves the device as a game in mid-frame might.
fn disturb(device: &IDirect3DDevice9) -> Result<()> {
    // SAFETY: the arguments outlive their calls.
    unsafe {
        RENDER_STATES.into_iter().try_for_each(|(state, value)| device.SetRenderState(state, value))?;
        device.SetSamplerState(0, D3DSAMP_SRGBTEXTURE, 1)?;
        device.SetTextureStageState(1, D3DTSS_COLOROP, D3DTOP_ADD.0 as u32)?;
        device.SetTransform(D3DTS_VIEW, &Matrix4x4::translation(5.0, 6.0, 7.0))?;
        device.SetTransform(D3DTS_WORLD, &Matrix4x4::translation(1.0, 2.0, 3.0))?;
        device.SetViewport(&D3DVIEWPORT9 { X: 1, Width: 1, Height: 1, ..Default::default() })?;
        device.SetScissorRect(&RECT { left: 0, top: 1, right: 1, bottom: 2 })?;
        device.SetFVF(D3DFVF_XYZRHW)
    }
}

fn snapshot(device: &IDirect3DDevice9) -> Result<String> {
    let (mut numbers, mut matrices) = ([0; 3 + RENDER_STATES.len()], [Matrix4x4::default(); 3]);
    let (mut viewport, mut scissor) = Default::default();
    // SAFETY: the calls write to locals.
    unsafe {
        device.GetSamplerState(0, D3DSAMP_SRGBTEXTURE, &mut numbers[0])?;
        device.GetTextureStageState(1, D3DTSS_COLOROP, &mut numbers[1])?;
        device.GetFVF(&mut numbers[2])?;
        for (number, (state, _)) in numbers[3..].iter_mut().zip(RENDER_STATES) {
            device.GetRenderState(state, number)?;
        }
        device.GetTransform(D3DTS_VIEW, &mut matrices[0])?;
        device.GetTransform(D3DTS_PROJECTION, &mut matrices[1])?;
        device.GetTransform(D3DTS_WORLD, &mut matrices[2])?;
        device.GetViewport(&mut viewport)?;
        device.GetScissorRect(&mut scissor)?;
        Ok(format!("{:?}", (numbers, matrices, viewport, scissor, device.GetTexture(0).ok(), device.GetIndices().ok())))
    }
}

#[test]
#[ignore = "needs Direct3D 9"]
fn the_games_state_neither_matters_nor_changes() {
    let ((frame, expected), mut backend) = (sample_frame(), Headless::new().unwrap());
    // SAFETY: the pointer is a live device.
    let device = unsafe { IDirect3DDevice9::from_raw_borrowed(&backend.device()).cloned() }.unwrap();
    let found = backend.capture_with(frame.size(), |renderer| {
        let before = disturb(&device).and_then(|()| snapshot(&device)).unwrap();
        renderer.render(&frame).inspect(|()| assert_eq!(snapshot(&device).unwrap(), before))
    });
    assert_eq!(found.unwrap(), expected);
}

#[test]
#[ignore = "needs Direct3D 9"]
fn a_host_texture_in_the_default_pool_does_not_block_a_reset() {
    let (mut backend, mut texture) = (Headless::new().unwrap(), None);
    // SAFETY: the pointers are a live device and its texture.
    unsafe {
        let device = IDirect3DDevice9::from_raw_borrowed(&backend.device()).unwrap().clone();
        device.CreateTexture(4, 4, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT, &mut texture, null_mut()).unwrap();
        backend.capture_with([1, 1], |renderer| renderer.set_host_texture(0, texture.unwrap().as_raw())).unwrap();
    }
    assert_eq!(backend.lose_device(), Ok(()));
}

#[test]
fn a_null_device_is_an_error() {
    // SAFETY: null is allowed.
    assert!(unsafe { D3d9Renderer::new(null_mut()) }.err().unwrap().to_string().contains("IDirect3DDevice9"));
}
