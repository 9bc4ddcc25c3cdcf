use std::collections::HashMap;

use maodian_draw::{BlendFactor, BlendMode, Draw, Shading, quad_indices};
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
    /// By the macro that chooses the shading, and whether they write linear light. Each is made when it is first needed.
    pixel_shaders: HashMap<(&'static str, bool), ID3D11PixelShader>,
    materials: HashMap<String, ID3D11PixelShader>,
    blends: HashMap<BlendMode, ID3D11BlendState>,
    sampler: ID3D11SamplerState,
    rasterizer: ID3D11RasterizerState,
    depth: ID3D11DepthStencilState,
}

impl Pipeline {
    pub(super) fn new(resources: &Resources) -> Result<Self> {
        let device = &resources.device;
        let vertex_code = compile(&source(&[], ""), s!("place_vertex"), s!("vs_4_0"))?;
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
            Ok(Self {
                layout: create_object(|out| device.CreateInputLayout(&input_elements(), &vertex_code, Some(out)))?,
                indices: resources.fill_buffer(None, &quad_indices(), D3D11_BIND_INDEX_BUFFER)?.object,
                vertex_shader: create_object(|out| device.CreateVertexShader(&vertex_code, None, Some(out)))?,
                pixel_shaders: HashMap::new(),
                materials: HashMap::new(),
                blends: HashMap::new(),
                sampler: create_object(|out| device.CreateSamplerState(&bilinear(), Some(out)))?,
                rasterizer: create_object(|out| device.CreateRasterizerState(&rasterizer, Some(out)))?,
                depth: create_object(|out| device.CreateDepthStencilState(&depth, Some(out)))?,
            })
        }
    }

    pub(super) fn set_material(&mut self, device: &ID3D11Device, name: &str, body: &str) -> Result<()> {
        self.materials.insert(name.to_owned(), pixel_shader(device, &source(&["MATERIAL"], body))?);
        Ok(())
    }

    /// The pixel shader and the blend state of a draw.
    pub(super) fn choose(
        &mut self,
        device: &ID3D11Device,
        draw: &Draw,
        is_linear: bool,
    ) -> Result<(ID3D11PixelShader, ID3D11BlendState)> {
        let blend = cached(&mut self.blends, draw.blend, || {
            // SAFETY: the description outlives the call.
            create_object(|out| unsafe { device.CreateBlendState(&blending(draw.blend), Some(out)) })
        })?;
        let shading = match &draw.shading {
            Shading::Material(used) if let Some(shader) = self.materials.get(&used.name) => {
                return Ok((shader.clone(), blend));
            }
            Shading::Colors(_) => "COLORS",
            Shading::Blur { .. } => "BLUR",
            Shading::Scene { .. } => "SCENE",
            Shading::Decode => "DECODED",
            Shading::Convert(..) => "CONVERT",
            _ => "PLAIN",
        };
        let is_linear = is_linear && draw.shading != Shading::Decode;
        let output = if is_linear { "LINEAR_OUTPUT" } else { "ENCODED_OUTPUT" };
        let compile = || pixel_shader(device, &source(&[shading, output], ""));
        Ok((cached(&mut self.pixel_shaders, (shading, is_linear), compile)?, blend))
    }

    /// The state for drawing to a target of `size`, but for what each draw chooses.
    pub(super) fn state(&self, size: [u32; 2]) -> State {
        let [width, height] = size.map(|side| side as f32);
        let mut state = State {
            layout: Some(self.layout.clone()),
            topology: D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST,
            indices: (Some(self.indices.clone()), DXGI_FORMAT_R16_UINT, 0),
            vertex_shader: Shader::plain(&self.vertex_shader),
            sampler: [Some(self.sampler.clone())],
            rasterizer: Some(self.rasterizer.clone()),
            viewport_count: 1,
            blend: (None, [0.0; 4], u32::MAX),
            depth: (Some(self.depth.clone()), 0),
            ..State::default()
        };
        state.viewports[0] = D3D11_VIEWPORT { Width: width, Height: height, MaxDepth: 1.0, ..Default::default() };
        state
    }
}

fn cached<K: Eq + std::hash::Hash, T: Clone>(
    made: &mut HashMap<K, T>,
    key: K,
    make: impl FnOnce() -> Result<T>,
) -> Result<T> {
    if let Some(object) = made.get(&key) {
        return Ok(object.clone());
    }
    let object = make()?;
    made.insert(key, object.clone());
    Ok(object)
}

fn source(macros: &[&str], material: &str) -> String {
    let mut source: String = macros.iter().flat_map(|name| ["#define ", name, "\n"]).collect();
    source.push_str(&include_str!("shader.hlsl").replace("MATERIAL_BODY", material));
    source
}

fn pixel_shader(device: &ID3D11Device, source: &str) -> Result<ID3D11PixelShader> {
    let code = compile(source, s!("shade"), s!("ps_4_0"))?;
    // SAFETY: the code outlives the call.
    create_object(|out| unsafe { device.CreatePixelShader(&code, None, Some(out)) })
}

fn compile(source: &str, entry: PCSTR, profile: PCSTR) -> Result<Vec<u8>> {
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

fn input_elements() -> [D3D11_INPUT_ELEMENT_DESC; 10] {
    [
        (s!("POSITION"), 0, DXGI_FORMAT_R32G32_FLOAT, 0),
        (s!("TEXCOORD"), 0, DXGI_FORMAT_R32G32_FLOAT, 0),
        (s!("COLOR"), 0, DXGI_FORMAT_R8G8B8A8_UNORM, 0),
        (s!("TEXCOORD"), 1, DXGI_FORMAT_R32G32B32_FLOAT, 1),
        (s!("TEXCOORD"), 2, DXGI_FORMAT_R32G32B32_FLOAT, 1),
        (s!("COLOR"), 1, DXGI_FORMAT_R32G32B32A32_FLOAT, 1),
        (s!("TEXCOORD"), 3, DXGI_FORMAT_R32G32B32A32_FLOAT, 1),
        (s!("TEXCOORD"), 4, DXGI_FORMAT_R32G32B32A32_FLOAT, 1),
        (s!("TEXCOORD"), 5, DXGI_FORMAT_R32G32B32A32_FLOAT, 1),
        (s!("TEXCOORD"), 6, DXGI_FORMAT_R32G32B32A32_FLOAT, 1),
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

fn blending(mode: BlendMode) -> D3D11_BLEND_DESC {
    let [source, target, source_alpha, target_alpha] = mode.factors().map(|factor| match factor {
        BlendFactor::Zero => D3D11_BLEND_ZERO,
        BlendFactor::One => D3D11_BLEND_ONE,
        BlendFactor::OneMinusSourceColor => D3D11_BLEND_INV_SRC_COLOR,
        BlendFactor::OneMinusSourceAlpha => D3D11_BLEND_INV_SRC_ALPHA,
        BlendFactor::TargetColor => D3D11_BLEND_DEST_COLOR,
        BlendFactor::TargetAlpha => D3D11_BLEND_DEST_ALPHA,
        BlendFactor::OneMinusTargetAlpha => D3D11_BLEND_INV_DEST_ALPHA,
    });
    let target = D3D11_RENDER_TARGET_BLEND_DESC {
        BlendEnable: true.into(),
        SrcBlend: source,
        DestBlend: target,
        BlendOp: D3D11_BLEND_OP_ADD,
        SrcBlendAlpha: source_alpha,
        DestBlendAlpha: target_alpha,
        BlendOpAlpha: D3D11_BLEND_OP_ADD,
        RenderTargetWriteMask: D3D11_COLOR_WRITE_ENABLE_ALL.0 as u8,
    };
    D3D11_BLEND_DESC { RenderTarget: [target; 8], ..Default::default() }
}
