use std::collections::HashMap;

use maodian_draw::{BlendFactor, BlendMode, Material, Shading, Vertex};
use wgpu::TextureFormat;

/// The bytes of a draw's clip rows, tint and parameters, which the shader reads as the attributes of its one instance.
pub(crate) const INSTANCE_BYTES: u64 = 104;

/// The format of the textures that effects are drawn into.
pub(crate) const TARGET_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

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

/// What tells one pipeline from another.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    /// The shader's function that gives a pixel.
    function: &'static str,
    material: Option<String>,
    blend: BlendMode,
    is_screen: bool,
}

/// The render pipelines, each made when a draw first needs it.
pub(crate) struct Pipelines {
    device: wgpu::Device,
    screen: Target,
    layout: wgpu::PipelineLayout,
    made: HashMap<Key, wgpu::RenderPipeline>,
    /// The body of each material's function.
    materials: HashMap<String, String>,
}

pub(crate) fn texture_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let entry =
        |binding, ty| wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::FRAGMENT, ty, count: None };
    let texture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let entries = &[entry(0, texture), entry(1, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering))];
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("maodian"), entries })
}

impl Pipelines {
    pub(crate) fn new(device: &wgpu::Device, screen: Target, textures: &wgpu::BindGroupLayout) -> Self {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("maodian"),
            bind_group_layouts: &[Some(textures)],
            ..Default::default()
        });
        let mut pipelines =
            Self { device: device.clone(), screen, layout, made: HashMap::new(), materials: HashMap::new() };
        pipelines.get(&Shading::Plain, BlendMode::Over, true);
        pipelines
    }

    pub(crate) fn screen(&self) -> Target {
        self.screen
    }

    pub(crate) fn set_material(&mut self, name: &str, body: &str) {
        self.made.retain(|key, _| key.material.as_deref() != Some(name));
        self.materials.insert(name.to_owned(), body.to_owned());
        self.get(&Shading::Material(Material::new(name).into()), BlendMode::Over, false);
    }

    pub(crate) fn get(&mut self, shading: &Shading, blend: BlendMode, is_screen: bool) -> wgpu::RenderPipeline {
        let (function, material) = match shading {
            Shading::Colors(_) => ("shade_colors", None),
            Shading::Blur { .. } => ("shade_blur", None),
            Shading::Scene { .. } => ("shade_scene", None),
            Shading::Convert(..) => ("shade_convert", None),
            Shading::Decode => ("shade_decode", None),
            Shading::Material(used) if self.materials.contains_key(&used.name) => {
                ("shade_material", Some(used.name.clone()))
            }
            _ => ("shade_plain", None),
        };
        let key = Key { function, material, blend, is_screen };
        if let Some(pipeline) = self.made.get(&key) {
            return pipeline.clone();
        }
        let pipeline = self.create(&key);
        self.made.insert(key, pipeline.clone());
        pipeline
    }

    fn create(&self, key: &Key) -> wgpu::RenderPipeline {
        let target = if key.is_screen { self.screen } else { Target::new(TARGET_FORMAT) };
        let is_linear = target.linear && key.function != "shade_decode";
        let body = key.material.as_ref().and_then(|name| self.materials.get(name));
        let source = include_str!("shader.wgsl")
            .replace("SHADE", key.function)
            .replace("MATERIAL_BODY", body.map_or("return picture(place);", String::as_str));
        let module = &self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("maodian"),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        };
        let instances = wgpu::VertexBufferLayout {
            array_stride: INSTANCE_BYTES,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![3 => Float32x3, 4 => Float32x3, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Float32x4],
        };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("maodian"),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("place_vertex"),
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
                entry_point: Some(if is_linear { "linear_output" } else { "encoded_output" }),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format: target.format,
                    blend: Some(blend_state(key.blend)),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn blend_state(mode: BlendMode) -> wgpu::BlendState {
    let [source, target, source_alpha, target_alpha] = mode.factors().map(|factor| match factor {
        BlendFactor::Zero => wgpu::BlendFactor::Zero,
        BlendFactor::One => wgpu::BlendFactor::One,
        BlendFactor::OneMinusSourceColor => wgpu::BlendFactor::OneMinusSrc,
        BlendFactor::OneMinusSourceAlpha => wgpu::BlendFactor::OneMinusSrcAlpha,
        BlendFactor::TargetColor => wgpu::BlendFactor::Dst,
        BlendFactor::TargetAlpha => wgpu::BlendFactor::DstAlpha,
        BlendFactor::OneMinusTargetAlpha => wgpu::BlendFactor::OneMinusDstAlpha,
    });
    let sum =
        |src_factor, dst_factor| wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    wgpu::BlendState { color: sum(source, target), alpha: sum(source_alpha, target_alpha) }
}
