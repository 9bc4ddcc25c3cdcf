use maodian_draw::Draw;
use windows::Win32::Graphics::Direct3D9::*;
use windows::core::Result;
use windows_numerics::Matrix4x4;

use super::resources::FVF;

/// A macro in the headers, so the bindings lack it.
const D3DTS_WORLD: D3DTRANSFORMSTATETYPE = D3DTRANSFORMSTATETYPE(256);

const SWITCHED_ON: [D3DRENDERSTATETYPE; 3] = [D3DRS_ALPHABLENDENABLE, D3DRS_SCISSORTESTENABLE, D3DRS_CLIPPING];

const SWITCHED_OFF: [D3DRENDERSTATETYPE; 16] = [
    D3DRS_ZENABLE,
    D3DRS_ZWRITEENABLE,
    D3DRS_STENCILENABLE,
    D3DRS_ALPHATESTENABLE,
    D3DRS_SEPARATEALPHABLENDENABLE,
    D3DRS_DITHERENABLE,
    D3DRS_LIGHTING,
    D3DRS_SPECULARENABLE,
    D3DRS_FOGENABLE,
    D3DRS_CLIPPLANEENABLE,
    D3DRS_VERTEXBLEND,
    D3DRS_INDEXEDVERTEXBLENDENABLE,
    D3DRS_WRAP0,
    D3DRS_DEPTHBIAS,
    D3DRS_MULTISAMPLEANTIALIAS,
    // Colours are sRGB already, so they go to any target as they are.
    D3DRS_SRGBWRITEENABLE,
];

const RENDER_STATES: [(D3DRENDERSTATETYPE, u32); 8] = [
    (D3DRS_FILLMODE, D3DFILL_SOLID.0 as u32),
    (D3DRS_SHADEMODE, D3DSHADE_GOURAUD.0 as u32),
    (D3DRS_CULLMODE, D3DCULL_NONE.0 as u32),
    (D3DRS_BLENDOP, D3DBLENDOP_ADD.0 as u32),
    (D3DRS_SRCBLEND, D3DBLEND_ONE.0 as u32),
    (D3DRS_DESTBLEND, D3DBLEND_INVSRCALPHA.0 as u32),
    (D3DRS_COLORWRITEENABLE, 0b1111),
    (D3DRS_MULTISAMPLEMASK, u32::MAX),
];

const SAMPLER_STATES: [(D3DSAMPLERSTATETYPE, u32); 7] = [
    (D3DSAMP_MINFILTER, D3DTEXF_LINEAR.0 as u32),
    (D3DSAMP_MAGFILTER, D3DTEXF_LINEAR.0 as u32),
    (D3DSAMP_MIPFILTER, D3DTEXF_NONE.0 as u32),
    (D3DSAMP_MAXMIPLEVEL, 0),
    (D3DSAMP_ADDRESSU, D3DTADDRESS_CLAMP.0 as u32),
    (D3DSAMP_ADDRESSV, D3DTADDRESS_CLAMP.0 as u32),
    (D3DSAMP_SRGBTEXTURE, 0),
];

/// What each texture stage multiplies: the texel by the vertex colour, and that by the tint.
const STAGES: [[u32; 2]; 2] = [[D3DTA_TEXTURE, D3DTA_DIFFUSE], [D3DTA_CURRENT, D3DTA_TFACTOR]];

/// The game's state, to restore after drawing. It is captured anew for each frame, because it holds references to the
/// game's resources, which would make a device reset fail.
pub(super) struct Saved {
    block: IDirect3DStateBlock9,
    /// A state block should include the transforms, but on some devices doesn't. `None` on a pure device, which can't
    /// report them.
    transforms: [Option<(D3DTRANSFORMSTATETYPE, Matrix4x4)>; 3],
}

impl Saved {
    pub(super) fn capture(device: &IDirect3DDevice9) -> Result<Self> {
        // SAFETY: the calls write only to a local.
        unsafe {
            let block = device.CreateStateBlock(D3DSBT_ALL)?;
            // A new block should hold the state already, but with some drivers its textures are wrong.
            block.Capture()?;
            let transforms = [D3DTS_WORLD, D3DTS_VIEW, D3DTS_PROJECTION].map(|kind| {
                let mut matrix = Matrix4x4::default();
                device.GetTransform(kind, &mut matrix).ok().map(|()| (kind, matrix))
            });
            Ok(Self { block, transforms })
        }
    }

    pub(super) fn restore(self, device: &IDirect3DDevice9) -> Result<()> {
        // SAFETY: the arguments outlive their calls.
        unsafe {
            self.block.Apply()?;
            self.transforms.iter().flatten().try_for_each(|(kind, matrix)| device.SetTransform(*kind, matrix))
        }
    }
}

/// Sets the state that every draw to a target of `size` shares.
pub(super) fn apply(
    device: &IDirect3DDevice9,
    [width, height]: [u32; 2],
    indices: &IDirect3DIndexBuffer9,
) -> Result<()> {
    let identity = Matrix4x4 { M11: 1.0, M22: 1.0, M33: 1.0, M44: 1.0, ..Default::default() };
    let switches = SWITCHED_ON.map(|state| (state, 1)).into_iter().chain(SWITCHED_OFF.map(|state| (state, 0)));
    // SAFETY: the arguments outlive their calls.
    unsafe {
        device.SetViewport(&D3DVIEWPORT9 { Width: width, Height: height, MaxZ: 1.0, ..Default::default() })?;
        device.SetTransform(D3DTS_WORLD, &identity)?;
        device.SetTransform(D3DTS_VIEW, &identity)?;
        device.SetVertexShader(None)?;
        device.SetPixelShader(None)?;
        device.SetFVF(FVF)?;
        device.SetStreamSourceFreq(0, 1)?;
        device.SetIndices(indices)?;
        for (state, value) in switches.chain(RENDER_STATES) {
            device.SetRenderState(state, value)?;
        }
        for (state, value) in SAMPLER_STATES {
            device.SetSamplerState(0, state, value)?;
        }
        for (stage, [first, second]) in (0..).zip(STAGES) {
            for (state, value) in [
                (D3DTSS_COLOROP, D3DTOP_MODULATE.0 as u32),
                (D3DTSS_COLORARG1, first),
                (D3DTSS_COLORARG2, second),
                (D3DTSS_ALPHAOP, D3DTOP_MODULATE.0 as u32),
                (D3DTSS_ALPHAARG1, first),
                (D3DTSS_ALPHAARG2, second),
                (D3DTSS_RESULTARG, D3DTA_CURRENT),
                (D3DTSS_TEXCOORDINDEX, 0),
                (D3DTSS_TEXTURETRANSFORMFLAGS, D3DTTFF_DISABLE.0 as u32),
            ] {
                device.SetTextureStageState(stage, state, value)?;
            }
        }
        device.SetTextureStageState(2, D3DTSS_COLOROP, D3DTOP_DISABLE.0 as u32)?;
        device.SetTextureStageState(2, D3DTSS_ALPHAOP, D3DTOP_DISABLE.0 as u32)
    }
}

/// Direct3D 9 has pixel centres at whole numbers, so everything moves up and left by half a pixel.
pub(super) fn projection(draw: &Draw, size: [u32; 2]) -> Matrix4x4 {
    let mut shifted = draw.clone();
    for offset in shifted.transform[4..].iter_mut() {
        *offset -= 0.5;
    }
    let [x, y] = shifted.clip_rows(size);
    Matrix4x4 {
        M11: x[0],
        M21: x[1],
        M41: x[2],
        M12: y[0],
        M22: y[1],
        M42: y[2],
        M33: 1.0,
        M43: 0.5,
        M44: 1.0,
        ..Default::default()
    }
}
