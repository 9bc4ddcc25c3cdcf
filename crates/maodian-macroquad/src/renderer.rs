//! Draws frames through macroquad's own batcher.

use std::collections::HashMap;

use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation, window};
use macroquad::prelude::*;
use maodian_core::{Error, Frame};
use maodian_draw::{Change, FlatList, TextureId, TextureRef, Tracker};

/// Well within the 5,000 indices that the batcher takes at once.
const QUADS_IN_A_BATCH: usize = 400;

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform mat4 Projection;
varying highp vec2 uv;
varying lowp vec4 color;
void main() {
    gl_Position = Projection * vec4(position, 1.0);
    uv = texcoord;
    color = color0 / 255.0;
}";

const FRAGMENT: &str = "#version 100
uniform sampler2D Texture;
varying highp vec2 uv;
varying lowp vec4 color;
void main() {
    gl_FragColor = color * texture2D(Texture, uv);
}";

pub(crate) struct Renderer {
    material: Material,
    tracker: Tracker,
    textures: HashMap<TextureId, Texture2D>,
    /// A host texture's number is its place here.
    host_textures: Vec<(String, Texture2D)>,
    list: FlatList,
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
}

impl Renderer {
    pub(crate) fn new() -> maodian_core::Result<Self> {
        let blend =
            BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
        let pipeline_params = PipelineParams { color_blend: Some(blend), ..Default::default() };
        let shader = ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT };
        let material = load_material(shader, MaterialParams { pipeline_params, ..Default::default() });
        Ok(Self {
            material: material.map_err(|error| Error::new(format!("can't compile the UI's shader: {error}")))?,
            tracker: Tracker::new(),
            textures: HashMap::new(),
            host_textures: Vec::new(),
            list: FlatList::default(),
            vertices: Vec::new(),
            indices: maodian_draw::quad_indices(),
        })
    }

    pub(crate) fn set_host_texture(&mut self, name: &str, texture: Texture2D) -> u64 {
        let number = self.host_textures.iter().position(|(other, _)| other == name).unwrap_or(self.host_textures.len());
        match self.host_textures.get_mut(number) {
            Some((_, old)) => *old = texture,
            None => self.host_textures.push((name.into(), texture)),
        }
        number as u64
    }

    pub(crate) fn draw(&mut self, frame: &Frame) {
        self.upload(frame);
        self.list.fill(frame);
        push_camera_state();
        set_default_camera();
        gl_use_material(&self.material);
        #[allow(unsafe_code, reason = "macroquad offers scissors in no other way")]
        // SAFETY: nothing else of macroquad's is called while it is held.
        let batcher = unsafe { get_internal_gl() }.quad_gl;
        let scale = window::dpi_scale();
        batcher.draw_mode(DrawMode::Triangles);
        for draw in self.list.draws() {
            let texture = match draw.texture {
                TextureRef::Own(id) => self.textures.get(&id),
                TextureRef::Host(number) => self.host_textures.get(number as usize).map(|(_, texture)| texture),
            };
            let Some(texture) = texture else { continue };
            batcher.texture(Some(texture));
            batcher.scissor(Some(draw.scissor.map(|number| number as i32).into()));
            for quads in self.list.quads()[draw.quads.start as usize..draw.quads.end as usize].chunks(QUADS_IN_A_BATCH)
            {
                self.vertices.clear();
                self.vertices.extend(quads.iter().flat_map(|quad| quad.0).map(|vertex| Vertex {
                    position: (Vec2::from(vertex.position) / scale).extend(0.0),
                    uv: vertex.uv.into(),
                    color: vertex.color,
                    normal: Vec4::ZERO,
                }));
                batcher.geometry(&self.vertices, &self.indices[..quads.len() * 6]);
            }
        }
        batcher.scissor(None);
        batcher.texture(None);
        gl_use_default_material();
        pop_camera_state();
    }

    fn upload(&mut self, frame: &Frame) {
        self.tracker.sync(frame, |change| match change {
            Change::CreateTexture { id, size: [width, height] } => {
                let blank = vec![0; width as usize * height as usize * 4];
                self.textures.insert(id, Texture2D::from_rgba8(width as u16, height as u16, &blank));
            }
            Change::WriteTexture { id, origin: [x, y], size: [width, height], pixels } => {
                let image = Image { bytes: pixels.to_vec(), width: width as u16, height: height as u16 };
                if let Some(texture) = self.textures.get(&id) {
                    texture.update_part(&image, x as i32, y as i32, width as i32, height as i32);
                }
            }
            Change::DestroyTexture(id) => {
                self.textures.remove(&id);
            }
            _ => {}
        });
    }
}
