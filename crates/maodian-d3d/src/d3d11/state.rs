//! The context's state that drawing changes, as a value: the game's is read, ours is applied, and the game's is
//! applied again.

use windows::Win32::Foundation::RECT;
use windows::Win32::Graphics::Direct3D::D3D_PRIMITIVE_TOPOLOGY;
use windows::Win32::Graphics::Direct3D11::*;
use windows::Win32::Graphics::Dxgi::Common::DXGI_FORMAT;

const MAX_VIEWPORTS: usize = D3D11_VIEWPORT_AND_SCISSORRECT_OBJECT_COUNT_PER_PIPELINE as usize;
const MAX_CLASS_INSTANCES: usize = D3D11_SHADER_MAX_INTERFACES as usize;

#[derive(Default)]
pub(super) struct State {
    pub layout: Option<ID3D11InputLayout>,
    pub topology: D3D_PRIMITIVE_TOPOLOGY,
    /// The buffer, its format and its offset.
    pub indices: (Option<ID3D11Buffer>, DXGI_FORMAT, u32),
    /// The buffers, their strides and their offsets.
    pub vertices: ([Option<ID3D11Buffer>; 2], [u32; 2], [u32; 2]),
    pub vertex_shader: Shader<ID3D11VertexShader>,
    pub hull_shader: Shader<ID3D11HullShader>,
    pub domain_shader: Shader<ID3D11DomainShader>,
    pub geometry_shader: Shader<ID3D11GeometryShader>,
    pub pixel_shader: Shader<ID3D11PixelShader>,
    pub texture: [Option<ID3D11ShaderResourceView>; 1],
    pub sampler: [Option<ID3D11SamplerState>; 1],
    pub rasterizer: Option<ID3D11RasterizerState>,
    pub viewports: [D3D11_VIEWPORT; MAX_VIEWPORTS],
    pub viewport_count: u32,
    pub scissors: [RECT; MAX_VIEWPORTS],
    pub scissor_count: u32,
    /// The state, its factor and its sample mask.
    pub blend: (Option<ID3D11BlendState>, [f32; 4], u32),
    /// The state and its stencil reference.
    pub depth: (Option<ID3D11DepthStencilState>, u32),
}

pub(super) struct Shader<T> {
    object: Option<T>,
    classes: Vec<Option<ID3D11ClassInstance>>,
}

impl<T> Default for Shader<T> {
    fn default() -> Self {
        Self { object: None, classes: Vec::new() }
    }
}

impl<T: Clone> Shader<T> {
    pub(super) fn plain(object: &T) -> Self {
        Self { object: Some(object.clone()), classes: Vec::new() }
    }

    fn classes(&self) -> Option<&[Option<ID3D11ClassInstance>]> {
        (!self.classes.is_empty()).then_some(&self.classes)
    }

    /// `get` is one of the context's `…GetShader` methods.
    fn current(context: &ID3D11DeviceContext, get: GetShader<T>) -> Self {
        let mut object = None;
        let mut classes = [const { None }; MAX_CLASS_INSTANCES];
        let mut count = MAX_CLASS_INSTANCES as u32;
        // SAFETY: `count` is the room in `classes`.
        unsafe { get(context, &mut object, Some(classes.as_mut_ptr()), Some(&mut count)) };
        Self { object, classes: classes.into_iter().take(count as usize).collect() }
    }
}

type GetShader<T> =
    unsafe fn(&ID3D11DeviceContext, *mut Option<T>, Option<*mut Option<ID3D11ClassInstance>>, Option<*mut u32>);

impl State {
    pub(super) fn current(context: &ID3D11DeviceContext) -> Self {
        // SAFETY: every pointer is to a field of `state`, and each count is at most the length of its array.
        unsafe {
            let mut state = Self {
                layout: context.IAGetInputLayout().ok(),
                topology: context.IAGetPrimitiveTopology(),
                vertex_shader: Shader::current(context, ID3D11DeviceContext::VSGetShader),
                hull_shader: Shader::current(context, ID3D11DeviceContext::HSGetShader),
                domain_shader: Shader::current(context, ID3D11DeviceContext::DSGetShader),
                geometry_shader: Shader::current(context, ID3D11DeviceContext::GSGetShader),
                pixel_shader: Shader::current(context, ID3D11DeviceContext::PSGetShader),
                rasterizer: context.RSGetState().ok(),
                ..Self::default()
            };
            let Self { indices, vertices: (buffers, strides, offsets), blend, depth, .. } = &mut state;
            context.IAGetIndexBuffer(Some(&mut indices.0), Some(&mut indices.1), Some(&mut indices.2));
            context.IAGetVertexBuffers(
                0,
                2,
                Some(buffers.as_mut_ptr()),
                Some(strides.as_mut_ptr()),
                Some(offsets.as_mut_ptr()),
            );
            context.OMGetBlendState(Some(&mut blend.0), Some(&mut blend.1), Some(&mut blend.2));
            context.OMGetDepthStencilState(Some(&mut depth.0), Some(&mut depth.1));
            context.PSGetShaderResources(0, Some(&mut state.texture));
            context.PSGetSamplers(0, Some(&mut state.sampler));
            context.RSGetViewports(&mut state.viewport_count, None);
            context.RSGetViewports(&mut state.viewport_count, Some(state.viewports.as_mut_ptr()));
            context.RSGetScissorRects(&mut state.scissor_count, None);
            context.RSGetScissorRects(&mut state.scissor_count, Some(state.scissors.as_mut_ptr()));
            state
        }
    }

    pub(super) fn apply(&self, context: &ID3D11DeviceContext) {
        let Self { indices, vertices: (buffers, strides, offsets), blend, depth, .. } = self;
        // SAFETY: the three arrays have two entries each.
        unsafe {
            context.IASetInputLayout(self.layout.as_ref());
            context.IASetPrimitiveTopology(self.topology);
            context.IASetIndexBuffer(indices.0.as_ref(), indices.1, indices.2);
            context.IASetVertexBuffers(0, 2, Some(buffers.as_ptr()), Some(strides.as_ptr()), Some(offsets.as_ptr()));
            context.VSSetShader(self.vertex_shader.object.as_ref(), self.vertex_shader.classes());
            context.HSSetShader(self.hull_shader.object.as_ref(), self.hull_shader.classes());
            context.DSSetShader(self.domain_shader.object.as_ref(), self.domain_shader.classes());
            context.GSSetShader(self.geometry_shader.object.as_ref(), self.geometry_shader.classes());
            context.PSSetShader(self.pixel_shader.object.as_ref(), self.pixel_shader.classes());
            context.PSSetShaderResources(0, Some(&self.texture));
            context.PSSetSamplers(0, Some(&self.sampler));
            context.RSSetState(self.rasterizer.as_ref());
            context.RSSetViewports(self.viewports.get(..self.viewport_count as usize));
            context.RSSetScissorRects(self.scissors.get(..self.scissor_count as usize));
            context.OMSetBlendState(blend.0.as_ref(), Some(&blend.1), blend.2);
            context.OMSetDepthStencilState(depth.0.as_ref(), depth.1);
        }
    }
}
