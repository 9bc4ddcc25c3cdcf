use maodian_draw::Vertex;
use wgpu::TextureFormat;

/// The bytes of a draw's clip rows and tint, which the shader reads as the attributes of its one instance.
pub(crate) const INSTANCE_BYTES: u64 = 40;

/// Describes the render pass that the UI is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The format of its one colour attachment.
    pub format: TextureFormat,
    /// The format of its depth attachment, which is neither tested nor written.
    pub depth_format: Option<TextureFormat>,
    /// Its samples per pixel.
    pub samples: u32,
    /// Whether the attachment holds linear light.
    pub linear: bool,
}

impl Target {
    /// A pass with no depth or multisampling. sRGB and floating-point formats are taken to hold linear light.
    pub fn new(format: TextureFormat) -> Self {
        let float = [TextureFormat::Rgba16Float, TextureFormat::Rgba32Float, TextureFormat::Rg11b10Ufloat];
        let linear = format != format.remove_srgb_suffix() || float.contains(&format);
        Self { format, depth_format: None, samples: 1, linear }
    }
}

pub(crate) fn create(device: &wgpu::Device, target: Target) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("shader.wgsl"));
    let vertices = wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
    };
    let instances = wgpu::VertexBufferLayout {
        array_stride: INSTANCE_BYTES,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![3 => Float32x3, 4 => Float32x3, 5 => Float32x4],
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("maodian"),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("place"),
            compilation_options: Default::default(),
            #[cfg(feature = "wgpu-29")]
            buffers: &[vertices, instances],
            #[cfg(not(feature = "wgpu-29"))]
            buffers: &[Some(vertices), Some(instances)],
        },
        primitive: Default::default(),
        depth_stencil: target.depth_format.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(false),
            depth_compare: Some(wgpu::CompareFunction::Always),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(if target.linear { "linear_output" } else { "encoded_output" }),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                format: target.format,
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        multiview_mask: None,
        cache: None,
    })
}
