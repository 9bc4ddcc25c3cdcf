//! `maodian dap`

use std::sync::Arc;
use std::task::Wake;
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use maodian::{Result, Ui};
use maodian_tools::Launch;

use crate::json;
use crate::scene::read_script;

pub(crate) fn run() -> Result {
    maodian_tools::serve_debugger(std::io::stdin(), std::io::stdout(), debug)
}

/// Takes the game's place, and forwards the UI's diagnostics and messages to the debugger's client.
struct Debuggee<'a> {
    ui: Ui,
    launch: &'a Launch,
    has_failed: bool,
}

fn debug(launch: &mut Launch) -> Result<bool> {
    let project = maodian::find_project(&launch.program)?;
    let in_project = |play| Some(project.folder.as_ref()?.join(play)).filter(|path| path.is_file());
    let script =
        launch.play.as_ref().map(|play| read_script(&in_project(play).unwrap_or_else(|| play.clone()))).transpose()?;
    let mut ui = maodian::new_ui();
    launch.debug(&mut ui);
    let mut debuggee = Debuggee { ui, launch, has_failed: false };
    let opened = debuggee.ui.open_project(project.vfs, project.layout.as_deref());
    debuggee.forward_output();
    opened?;
    debuggee.ui.update(0.0);
    if let Some(script) = &script {
        let played = maodian::lua::play(&mut debuggee.ui, script);
        debuggee.ui.report_failure(played);
    }
    debuggee.forward_output();
    match (launch.headless, script) {
        _ if launch.is_over() => {}
        (false, _) => debuggee.show()?,
        (true, None) => debuggee.run_until_idle(),
        (true, Some(_)) => {}
    }
    Ok(!debuggee.has_failed)
}

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

impl Debuggee<'_> {
    fn forward_output(&mut self) {
        let faults = self.ui.take_diagnostics();
        self.has_failed |= faults.has_errors();
        self.launch.report(&faults);
        for message in self.ui.take_messages() {
            self.launch.print(&format!("send {} {}", message.name, json::value(&message.value)));
        }
    }

    /// Runs without a window until no timer or animation is left.
    fn run_until_idle(&mut self) {
        const FRAME: f64 = 1.0 / 60.0;
        self.ui.set_waker(Arc::new(Unpark(thread::current())).into());
        let mut seconds = 0.0;
        loop {
            self.ui.update(seconds);
            self.forward_output();
            let Some(sleep) = self.ui.sleep_time().filter(|_| !self.launch.is_over()) else { return };
            let start = Instant::now();
            thread::park_timeout(Duration::try_from_secs_f64(sleep.max(FRAME)).unwrap_or(Duration::MAX));
            seconds = start.elapsed().as_secs_f64();
        }
    }

    #[cfg(feature = "window")]
    fn show(&mut self) -> Result {
        maodian::hot_reload(&mut self.ui)?;
        maodian::add_inspector(&mut self.ui);
        maodian::winit::run(&maodian::winit::Options::new(format!("{} - Maodian", self.launch.program.display())), self)
    }

    #[cfg(not(feature = "window"))]
    fn show(&mut self) -> Result {
        Err(maodian::Error::new("this build opens no window; launch with `headless`"))
    }
}

#[cfg(feature = "window")]
impl maodian::winit::App for Debuggee<'_> {
    fn ui(&mut self) -> &mut Ui {
        &mut self.ui
    }

    fn update(&mut self, host: &mut maodian::winit::Host, seconds: f64) {
        self.ui.update(seconds);
        self.forward_output();
        if self.launch.is_over() {
            host.exit();
        }
    }
}
