//! `maodian render`

use std::path::PathBuf;

use maodian::draw::DeviceError;
use maodian::soft::{Canvas, Offscreen, SoftRenderer};
use maodian::{Error, Frame, Result, did_you_mean};

use crate::output::Inputs;
use crate::report::Report;
use crate::scene::Scene;

type Backend = fn(&Frame) -> Result<Canvas, DeviceError>;

const NAMES: [&str; 5] = ["soft", "gl", "wgpu", "d3d11", "d3d9"];

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    scene: Scene,
    /// The picture to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// What draws it: soft, gl, wgpu, d3d11 or d3d9
    #[arg(long, default_value = "soft", value_parser = parse_backend)]
    backend: Backend,
}

pub(crate) fn run(arguments: &Arguments, report: &mut Report) -> Result {
    let scene = &arguments.scene;
    let mut project = maodian::find_project(&scene.path)?;
    let inputs = Inputs::new(Some(project.clone()), scene.fonts.iter().chain(&scene.play));
    project.vfs = inputs.watch(project.vfs);
    let (ui, _) = scene.snapshot(&project, report)?;
    let canvas = (arguments.backend)(ui.frame()).map_err(|error| {
        Error::of(maodian::ErrorKind::Other, error.to_string(), Some("`--backend soft` needs no driver".into()))
    })?;
    inputs.save_picture(&canvas, &arguments.output)
}

fn parse_backend(name: &str) -> Result<Backend, String> {
    Ok(match name {
        "soft" => |frame| SoftRenderer::new().capture(frame),
        #[cfg(feature = "gl")]
        "gl" => maodian_gl::headless::render,
        #[cfg(feature = "wgpu")]
        "wgpu" => maodian_wgpu::headless::render,
        #[cfg(windows)]
        "d3d11" => maodian_d3d::d3d11::headless::render,
        #[cfg(windows)]
        "d3d9" => maodian_d3d::d3d9::headless::render,
        #[cfg(not(windows))]
        "d3d11" | "d3d9" => return Err("Direct3D is only in the Windows build".into()),
        _ if NAMES.contains(&name) => return Err(format!("this program was built without its `{name}` feature")),
        _ => return Err(did_you_mean(name, NAMES).unwrap_or_else(|| format!("choose from {}", NAMES.join(", ")))),
    })
}
