//! A temporary folder to run the program in.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use maodian::soft::Canvas;
use serde_json::Value as Json;
use tempfile::TempDir;

pub(crate) struct Sandbox(TempDir);

/// What one run of the program left.
#[derive(Debug)]
pub(crate) struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With a project in `ui`, whose entry holds `widgets`.
    pub(crate) fn with_project(widgets: &str) -> Self {
        let sandbox = Self::new();
        sandbox.file("ui/maodian.toml", "format = 1\n").file("ui/main.xml", format!("<Layout>\n{widgets}\n</Layout>"));
        sandbox
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub(crate) fn file(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
        self
    }

    pub(crate) fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.path(path)).unwrap()
    }

    /// Runs the program, with no display, on arguments that are separated by spaces.
    pub(crate) fn run(&self, arguments: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_maodian"));
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        let output = command.args(arguments.split_whitespace()).current_dir(self.0.path()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    pub(crate) fn inspect(&self, arguments: &str) -> Json {
        serde_json::from_str(&self.run(&format!("inspect {arguments}")).passed().out).unwrap()
    }

    pub(crate) fn render(&self, arguments: &str) -> Canvas {
        self.run(&format!("render {arguments} -o out.png")).passed();
        let image = maodian_sprites::decode_image(&self.read("out.png"), "out.png", &Default::default()).unwrap();
        Canvas { width: image.width, height: image.height, pixels: image.pixels.to_vec() }
    }
}

impl Run {
    #[track_caller]
    pub(crate) fn passed(self) -> Self {
        assert_eq!(self.status, 0, "{}{}", self.out, self.err);
        self
    }

    /// Asserts the exit status, and that standard error holds each of `parts`.
    #[track_caller]
    pub(crate) fn failed(self, status: i32, parts: &[&str]) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        for part in parts {
            assert!(self.err.replace('\\', "/").contains(part), "no `{part}` in:\n{}", self.err);
        }
        self
    }
}
