//! The first release's manual. The check copies this file beside it, and writes its Rust blocks to `PAGE-NUMBER.rs`.

#[path = "crates/maodian-tools/examples/manual/blocks.rs"]
mod blocks;

#[test]
fn every_layout_loads() {
    // An example may name files and messages that it doesn't show, and the test has no Chinese font.
    let excuses = ["there is no file", "there is no message", "no font has"];
    let blocks = blocks::all().unwrap();
    assert_eq!(blocks.len(), 46);
    let mut report = String::new();
    for block in blocks {
        let mut ui = maodian::new_ui();
        ui.set_system_fonts(false);
        let mut faults = ui.check_text("main.xml", &block.xml);
        if faults.is_empty() && block.picture.is_some() {
            ui.open_text("main.xml", &block.xml).unwrap();
            assert!(ui.update(0.0).valid_draws().next().is_some(), "{} draws nothing", block.xml);
            faults = ui.take_diagnostics();
        }
        for fault in faults.iter().filter(|fault| !excuses.iter().any(|words| fault.message().contains(words))) {
            report += &format!("in the block at {}:{}\n{fault}\n", block.page.display(), block.line);
        }
    }
    assert!(report.is_empty(), "{report}");
}

/// Each function gives a fragment the names that its page leaves to the reader.
mod fragments {
    use std::ffi::{CStr, c_void};

    use maodian::draw::{BufferId, Change, Quad, TextureId, TextureRef, Tracker};
    use maodian::gl::GlRenderer;
    use maodian::soft::{Canvas, SoftRenderer};
    use maodian::winit::Bridge;
    use maodian::winit::winit::{event::WindowEvent, window::Window};
    use maodian::{Frame, Ui};
    use maodian_wgpu::{Target, WgpuRenderer, wgpu};

    type Result = std::result::Result<(), Box<dyn std::error::Error>>;

    trait Game {
        fn input(&mut self, event: WindowEvent);
    }

    trait Device {
        fn create_texture(&mut self, id: TextureId, size: [u32; 2]);
        fn write_texture(&mut self, id: TextureId, origin: [u32; 2], size: [u32; 2], pixels: &[u8]);
        fn destroy_texture(&mut self, id: TextureId);
        fn create_or_replace_buffer(&mut self, id: BufferId, bytes: &[u8]);
        fn write_buffer(&mut self, id: BufferId, offset: u32, bytes: &[u8]);
        fn destroy_buffer(&mut self, id: BufferId);
        fn texture(&self, texture: TextureRef) -> Option<u32>;
        fn bind(&mut self, texture: u32, buffer: BufferId);
        fn set_scissor(&mut self, scissor: [u32; 4]);
        fn set_constants(&mut self, rows: [[f32; 3]; 2], tint: [f32; 4]);
        fn draw_indexed(&mut self, count: usize, base_vertex: u32);
    }

    fn own_loop(
        (mut ui, mut bridge, mut renderer): (Ui, Bridge, GlRenderer),
        (window, event, seconds): (Window, WindowEvent, f64),
        game: &mut dyn Game,
    ) -> Result {
        include!("embedding-2.rs");
        Ok(())
    }

    fn software(frame: &Frame, mut scene: Canvas) {
        include!("backends-1.rs");
    }

    fn opengl(frame: &Frame, get_proc_address: fn(&CStr) -> *const c_void) -> Result {
        include!("backends-2.rs");
        Ok(())
    }

    fn with_wgpu(
        frame: &Frame,
        (device, queue, format): (wgpu::Device, wgpu::Queue, wgpu::TextureFormat),
        (mut encoder, view, mut pass): (wgpu::CommandEncoder, wgpu::TextureView, wgpu::RenderPass),
    ) -> Result {
        include!("backends-3.rs");
        Ok(())
    }

    fn own_back_end(frame: &Frame, mut tracker: Tracker, device: &mut dyn Device, mut backend: SoftRenderer) {
        include!("backends-5.rs");
        include!("backends-6.rs");
        include!("backends-7.rs");
    }

    fn mounts() -> Result {
        mod game_pak {
            pub fn read(path: &str) -> std::io::Result<Vec<u8>> {
                std::fs::read(path)
            }
        }
        include!("files-1.rs");
        Ok(())
    }

    fn debugger() -> Result {
        include!("tools-1.rs");
        Ok(())
    }

    async fn with_macroquad(draw_the_game: fn()) -> Result {
        use macroquad::prelude::{MouseButton, next_frame};
        include!("platforms-1.rs")
    }
}
