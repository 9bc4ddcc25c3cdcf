use maodian_draw::quad_indices;
use windows::Win32::Graphics::Direct3D::Fxc::D3DCompile;
use windows::Win32::Graphics::Direct3D::{D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST, ID3DBlob};
use windows::Win32::Graphics::Direct3D11::*;
use windows::Win32::Graphics::Dxgi::Common::*;
use windows::core::{Error, PCSTR, Result, s};

use super::resources::Resources;
use super::state::{Shader, State};
use crate::com::create_object;

/// The objects that every draw shares.
pub(super) struct Pipeline {
    layout: ID3D11InputLayout,
    indices: ID3D11Buffer,
    vertex_shader: ID3D11VertexShader,
    encoded_output: ID3D11PixelShader,
    linear_output: ID3D11PixelShader,
    sampler: ID3D11SamplerState,
    rasterizer: ID3D11RasterizerState,
    blend: ID3D11BlendState,
    depth: ID3D11DepthStencilState,
}

impl Pipeline {
    pub(super) fn new(resources: &Resources) -> Result<Self> {
        let device = &resources.device;
        let vertex_code = compile(s!("place"), s!("vs_4_0"))?;
        let rasterizer = D3D11_RASTERIZER_DESC {
            FillMode: D3D11_FILL_SOLID,
            CullMode: D3D11_CULL_NONE,
            DepthClipEnable: true.into(),
            ScissorEnable: true.into(),
            ..Default::default()
        };
        let depth = D3D11_DEPTH_STENCIL_DESC { DepthFunc: D3D11_COMPARISON_ALWAYS, ..Default::default() };
        // SAFETY: every description outlives its call.
        unsafe {
            let pixel_shader = |entry| {
                let code = compile(entry, s!("ps_4_0"))?;
                create_object(|out| device.CreatePixelShader(&code, None, Some(out)))
            };
            Ok(Self {
                layout: create_object(|out| device.CreateInputLayout(&input_elements(), &vertex_code, Some(out)))?,
                indices: resources.fill_buffer(None, &quad_indices(), D3D11_BIND_INDEX_BUFFER)?.object,
                vertex_shader: create_object(|out| device.CreateVertexShader(&vertex_code, None, Some(out)))?,
                encoded_output: pixel_shader(s!("encoded_output"))?,
                linear_output: pixel_shader(s!("linear_output"))?,
                sampler: create_object(|out| device.CreateSamplerState(&bilinear(), Some(out)))?,
                rasterizer: create_object(|out| device.CreateRasterizerState(&rasterizer, Some(out)))?,
                blend: create_object(|out| device.CreateBlendState(&premultiplied(), Some(out)))?,
                depth: create_object(|out| device.CreateDepthStencilState(&depth, Some(out)))?,
            })
        }
    }

    /// The state for drawing to a target of `size`.
    pub(super) fn state(&self, size: [u32; 2], linear: bool) -> State {
        let [width, height] = size.map(|side| side as f32);
        let mut state = State {
            layout: Some(self.layout.clone()),
            topology: D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST,
            indices: (Some(self.indices.clone()), DXGI_FORMAT_R16_UINT, 0),
            vertex_shader: Shader::plain(&self.vertex_shader),
            pixel_shader: Shader::plain(if linear { &self.linear_output } else { &self.encoded_output }),
            sampler: [Some(self.sampler.clone())],
            rasterizer: Some(self.rasterizer.clone()),
            viewport_count: 1,
            blend: (Some(self.blend.clone()), [0.0; 4], u32::MAX),
            depth: (Some(self.depth.clone()), 0),
            ..State::default()
        };
        state.viewports[0] = D3D11_VIEWPORT { Width: width, Height: height, MaxDepth: 1.0, ..Default::default() };
        state
    }
}

fn compile(entry: PCSTR, profile: PCSTR) -> Result<Vec<u8>> {
    let source = include_str!("shader.hlsl");
    let mut log = None;
    // SAFETY: the source's length is its own, and a blob holds as many bytes as it says.
    unsafe {
        let bytes =
            |blob: ID3DBlob| std::slice::from_raw_parts(blob.GetBufferPointer().cast(), blob.GetBufferSize()).to_vec();
        let text = source.as_ptr().cast();
        let length = source.len();
        create_object(|out| {
            D3DCompile(text, length, s!("shader.hlsl"), None, None, entry, profile, 0, 0, out, Some(&mut log))
        })
        .map(bytes)
        .map_err(|error| Error::new(error.code(), String::from_utf8_lossy(&log.map(bytes).unwrap_or_default())))
    }
}

fn input_elements() -> [D3D11_INPUT_ELEMENT_DESC; 6] {
    [
        (s!("POSITION"), 0, DXGI_FORMAT_R32G32_FLOAT, 0),
        (s!("TEXCOORD"), 0, DXGI_FORMAT_R32G32_FLOAT, 0),
        (s!("COLOR"), 0, DXGI_FORMAT_R8G8B8A8_UNORM, 0),
        (s!("TEXCOORD"), 1, DXGI_FORMAT_R32G32B32_FLOAT, 1),
        (s!("TEXCOORD"), 2, DXGI_FORMAT_R32G32B32_FLOAT, 1),
        (s!("COLOR"), 1, DXGI_FORMAT_R32G32B32A32_FLOAT, 1),
    ]
    .map(|(name, index, format, slot)| D3D11_INPUT_ELEMENT_DESC {
        SemanticName: name,
        SemanticIndex: index,
        Format: format,
        InputSlot: slot,
        AlignedByteOffset: D3D11_APPEND_ALIGNED_ELEMENT,
        InputSlotClass: if slot == 0 { D3D11_INPUT_PER_VERTEX_DATA } else { D3D11_INPUT_PER_INSTANCE_DATA },
        InstanceDataStepRate: slot,
    })
}

fn bilinear() -> D3D11_SAMPLER_DESC {
    D3D11_SAMPLER_DESC {
        Filter: D3D11_FILTER_MIN_MAG_LINEAR_MIP_POINT,
        AddressU: D3D11_TEXTURE_ADDRESS_CLAMP,
        AddressV: D3D11_TEXTURE_ADDRESS_CLAMP,
        AddressW: D3D11_TEXTURE_ADDRESS_CLAMP,
        ComparisonFunc: D3D11_COMPARISON_NEVER,
        MaxLOD: D3D11_FLOAT32_MAX,
        ..Default::default()
    }
}

fn premultiplied() -> D3D11_BLEND_DESC {
    let target = D3D11_RENDER_TARGET_BLEND_DESC {
        BlendEnable: true.into(),
        SrcBlend: D3D11_BLEND_ONE,
        DestBlend: D3D11_BLEND_INV_SRC_ALPHA,
        BlendOp: D3D11_BLEND_OP_ADD,
        SrcBlendAlpha: D3D11_BLEND_ONE,
        DestBlendAlpha: D3D11_BLEND_INV_SRC_ALPHA,
        BlendOpAlpha: D3D11_BLEND_OP_ADD,
        RenderTargetWriteMask: D3D11_COLOR_WRITE_ENABLE_ALL.0 as u8,
    };
    D3D11_BLEND_DESC { RenderTarget: [target; 8], ..Default::default() }
}
