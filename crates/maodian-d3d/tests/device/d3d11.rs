use std::ptr::null_mut;

use maodian_conformance::{material_frame, run_full_tier, run_full_tier_on_srgb_target, sample_frame};
use maodian_d3d::D3d11Renderer;
use maodian_d3d::d3d11::headless::{self, Headless};
use windows::Win32::Foundation::RECT;
use windows::Win32::Graphics::Direct3D::D3D_PRIMITIVE_TOPOLOGY_LINESTRIP;
use windows::Win32::Graphics::Direct3D11::*;
use windows::Win32::Graphics::Dxgi::Common::DXGI_FORMAT_R32_UINT;
use windows::core::{Interface, Result};

#[test]
#[ignore = "needs Direct3D 11"]
fn it_conforms() {
    run_full_tier(&mut Headless::new().unwrap()).assert_passed();
    let (frame, expected) = sample_frame();
    assert_eq!(headless::render(&frame).unwrap(), expected);
}

#[test]
#[ignore = "needs Direct3D 11"]
fn an_srgb_target_conforms() {
    run_full_tier_on_srgb_target(&mut Headless::with_srgb_target().unwrap()).assert_passed();
}

/// Leaves the context as a game in mid-frame might.
fn disturb(device: &ID3D11Device) -> Result<()> {
    let wireframe =
        D3D11_RASTERIZER_DESC { FillMode: D3D11_FILL_WIREFRAME, CullMode: D3D11_CULL_FRONT, ..Default::default() };
    let bind = (D3D11_BIND_VERTEX_BUFFER.0 | D3D11_BIND_INDEX_BUFFER.0) as u32;
    let (mut rasterizer, mut buffer) = (None, None);
    // SAFETY: the arguments outlive their calls.
    unsafe {
        let context = device.GetImmediateContext()?;
        device.CreateRasterizerState(&wireframe, Some(&mut rasterizer))?;
        device.CreateBuffer(
            &D3D11_BUFFER_DESC { ByteWidth: 64, BindFlags: bind, ..Default::default() },
            None,
            Some(&mut buffer),
        )?;
        context.RSSetState(rasterizer.as_ref());
        context.RSSetViewports(Some(
            &[D3D11_VIEWPORT { TopLeftX: 5.0, Width: 6.0, Height: 7.0, ..Default::default() }; 2],
        ));
        context.RSSetScissorRects(Some(&[RECT { left: 1, top: 2, right: 3, bottom: 4 }; 3]));
        context.IASetPrimitiveTopology(D3D_PRIMITIVE_TOPOLOGY_LINESTRIP);
        context.IASetIndexBuffer(buffer.as_ref(), DXGI_FORMAT_R32_UINT, 8);
        context.IASetVertexBuffers(1, 1, Some(&buffer), Some(&12), Some(&4));
        context.OMSetBlendState(None, Some(&[0.5; 4]), 0);
        context.OMSetDepthStencilState(None, 9);
    }
    Ok(())
}

fn snapshot(context: &ID3D11DeviceContext) -> String {
    let (mut viewports, mut scissors) = ((4, [D3D11_VIEWPORT::default(); 4]), (4, [RECT::default(); 4]));
    let (mut indices, mut vertices) = ((None, Default::default(), 0), (None, 0, 0));
    let (mut blend, mut depth, mut bound) = ((None, [0.0; 4], 0), (None, 0), (None, None, [None], [None]));
    // SAFETY: each count is the room in its array.
    unsafe {
        context.RSGetViewports(&mut viewports.0, Some(viewports.1.as_mut_ptr()));
        context.RSGetScissorRects(&mut scissors.0, Some(scissors.1.as_mut_ptr()));
        context.IAGetIndexBuffer(Some(&mut indices.0), Some(&mut indices.1), Some(&mut indices.2));
        context.IAGetVertexBuffers(1, 1, Some(&mut vertices.0), Some(&mut vertices.1), Some(&mut vertices.2));
        context.OMGetBlendState(Some(&mut blend.0), Some(&mut blend.1), Some(&mut blend.2));
        context.OMGetDepthStencilState(Some(&mut depth.0), Some(&mut depth.1));
        context.VSGetShader(&mut bound.0, None, None);
        context.PSGetShader(&mut bound.1, None, None);
        context.PSGetShaderResources(0, Some(&mut bound.2));
        context.PSGetSamplers(0, Some(&mut bound.3));
        let rest = (context.RSGetState().ok(), context.IAGetInputLayout().ok(), context.IAGetPrimitiveTopology());
        format!("{:?}", (viewports, scissors, indices, vertices, blend, depth, bound, rest))
    }
}

#[test]
#[ignore = "needs Direct3D 11"]
fn the_games_state_neither_matters_nor_changes() {
    let ((frame, expected), mut backend) = (sample_frame(), Headless::new().unwrap());
    // SAFETY: the pointer is a live device.
    let device = unsafe { ID3D11Device::from_raw_borrowed(&backend.device()).cloned() }.unwrap();
    // SAFETY: the call has no arguments.
    let context = unsafe { device.GetImmediateContext() }.unwrap();
    disturb(&device).unwrap();
    let before = snapshot(&context);
    assert_eq!(backend.capture_with(frame.size(), |renderer| renderer.render(&frame)).unwrap(), expected);
    assert_eq!(snapshot(&context), before);
}

#[test]
#[ignore = "needs Direct3D 11"]
fn wrong_pointers_and_a_missing_target_are_errors() {
    let backend = Headless::new().unwrap();
    // SAFETY: each pointer is null or a live COM object.
    unsafe {
        assert!(D3d11Renderer::new(null_mut()).err().unwrap().to_string().contains("ID3D11Device"));
        let mut renderer = D3d11Renderer::new(backend.device()).unwrap();
        assert!(renderer.set_host_texture(0, backend.device()).unwrap_err().to_string().contains("ResourceView"));
        assert!(renderer.render(&sample_frame().0).unwrap_err().to_string().contains("no render target"));
    }
}

#[test]
#[ignore = "needs Direct3D 11"]
fn a_material_shades_and_the_game_draws() {
    let (frame, expected) = material_frame();
    let mut places = Vec::new();
    let found = Headless::new().unwrap().capture_with([2, 2], |renderer| {
        renderer.set_material("swap", "float4 texel = picture(place); return float4(texel.b, values.x, texel.ra);")?;
        renderer.render_with(&frame, |place, _| places.push(place.id.clone()))
    });
    assert_eq!((found, places), (Ok(expected), vec!["model".to_owned()]));
}
