//! The loop: when to update, draw and sleep.

use std::time::{Duration, Instant};

use maodian_core::Result;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Window, WindowId};

use super::surface::Surface;
use super::{App, Host, Options, Waker, failure};
use crate::Bridge;

/// How far the UI's clock may lag when it is given input.
const MAX_LAG: Duration = Duration::from_millis(40);

pub(super) struct Runner<'a> {
    options: &'a Options,
    app: &'a mut dyn App,
    waker: Waker,
    host: Option<Host>,
    updated: Instant,
    drawn: Instant,
    /// The least time between frames, for drivers that don't wait for the display.
    period: Duration,
    needs_frame: bool,
    is_hidden: bool,
    #[cfg(feature = "gamepad")]
    gamepads: Option<crate::Gamepads>,
    #[cfg(feature = "accessibility")]
    accessibility: Option<crate::Accessibility>,
    pub outcome: Result,
}

impl<'a> Runner<'a> {
    pub(super) fn new(options: &'a Options, app: &'a mut dyn App, waker: Waker) -> Self {
        Self {
            options,
            app,
            waker,
            host: None,
            updated: Instant::now(),
            drawn: Instant::now(),
            period: Duration::ZERO,
            needs_frame: true,
            is_hidden: false,
            #[cfg(feature = "gamepad")]
            gamepads: crate::Gamepads::new(),
            #[cfg(feature = "accessibility")]
            accessibility: None,
            outcome: Ok(()),
        }
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result {
        let size = self
            .options
            .size
            .map_or(Size::from(LogicalSize::new(1280, 720)), |size| PhysicalSize::<u32>::from(size).into());
        let attributes = Window::default_attributes().with_title(&self.options.title).with_inner_size(size);
        // AccessKit has to be there before the window is shown.
        let attributes = attributes.with_visible(!cfg!(feature = "accessibility"));
        let surface =
            Surface::open(event_loop, attributes).map_err(|error| failure("can't open a window with OpenGL", error))?;
        #[cfg(feature = "accessibility")]
        {
            let waker = std::sync::Arc::new(self.waker.clone()).into();
            self.accessibility =
                Some(crate::Accessibility::new(event_loop, &surface.window, &self.options.title, waker));
            surface.window.set_visible(true);
        }
        self.period = frame_period(&surface.window);
        let bridge = self.options.scale.map_or_else(Bridge::new, Bridge::with_scale);
        let host = self.host.insert(Host { surface, bridge, waker: self.waker.clone(), is_exiting: false });
        host.attach(self.app.ui());
        self.app.started(host);
        self.updated = Instant::now();
        Ok(())
    }

    fn update(&mut self) {
        let Some(host) = &mut self.host else { return };
        let before = std::mem::replace(&mut self.updated, Instant::now());
        self.app.update(host, (self.updated - before).as_secs_f64());
        #[cfg(feature = "gamepad")]
        if let Some(gamepads) = &mut self.gamepads {
            gamepads.poll(self.app.ui());
        }
        #[cfg(feature = "accessibility")]
        if let Some(accessibility) = &mut self.accessibility {
            accessibility.sync(self.app.ui());
        }
        host.bridge.sync(self.app.ui(), &host.surface.window);
    }

    fn redraw(&mut self) -> Result {
        self.needs_frame = false;
        self.drawn = Instant::now();
        self.update();
        let Some(host) = self.host.as_mut().filter(|_| !self.is_hidden) else { return Ok(()) };
        host.surface.clear(self.options.background);
        let drawn = self.app.draw(host);
        self.app.ui().report_failure(drawn);
        host.surface.present().map_err(|error| failure("can't show the frame", error))
    }

    fn input(&mut self, event: &WindowEvent) {
        // Update the clock first. Otherwise a press after a sleep would seem to have lasted for all of the sleep.
        if self.updated.elapsed() > MAX_LAG {
            self.update();
        }
        let Some(host) = &mut self.host else { return };
        self.needs_frame = true;
        match event {
            WindowEvent::CloseRequested => host.is_exiting |= self.app.close_requested(host),
            WindowEvent::Destroyed => host.exit(),
            WindowEvent::DroppedFile(path) => self.app.file_dropped(host, path),
            WindowEvent::Occluded(is_hidden) => self.is_hidden = *is_hidden,
            WindowEvent::Resized(size) => {
                self.is_hidden = size.width == 0 || size.height == 0;
                host.surface.fit_window();
            }
            WindowEvent::Focused(true) => self.period = frame_period(host.window()),
            _ => {}
        }
        self.app.before_event(host, event);
        if !host.bridge.event(self.app.ui(), event) {
            self.app.event(host, event);
        }
    }

    /// When the next frame is due, if ever.
    fn next_frame(&mut self) -> Option<Instant> {
        let sleep = self.app.sleep_time().into_iter().chain(self.needs_frame.then_some(0.0));
        #[cfg(feature = "gamepad")]
        let sleep = sleep.chain(self.gamepads.as_ref().map(crate::Gamepads::sleep_time));
        let sleep = Duration::try_from_secs_f64(sleep.reduce(f64::min)?.max(0.0)).ok()?;
        Some(self.updated.checked_add(sleep)?.max(self.drawn + self.period))
    }

    fn end_on_failure(&mut self, event_loop: &ActiveEventLoop, result: Result) {
        if result.is_err() {
            self.outcome = result;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Runner<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.host.is_none() {
            let opened = self.open(event_loop);
            self.end_on_failure(event_loop, opened);
        }
    }

    fn memory_warning(&mut self, _: &ActiveEventLoop) {
        self.app.ui().low_memory();
        self.needs_frame = true;
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.needs_frame = true;
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if self.host.as_ref().is_none_or(|host| host.is_exiting) {
            return;
        }
        #[cfg(feature = "accessibility")]
        if let Some((accessibility, host)) = self.accessibility.as_mut().zip(self.host.as_ref()) {
            accessibility.event(host.window(), &event);
        }
        if event == WindowEvent::RedrawRequested {
            let drawn = self.redraw();
            self.end_on_failure(event_loop, drawn);
        } else {
            self.input(&event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let mut due = self.next_frame();
        if self.is_hidden && due.is_some_and(|due| due <= Instant::now()) {
            // Some systems send a hidden window no redraws, but its timers must go on.
            let updated = self.redraw();
            self.end_on_failure(event_loop, updated);
            due = self.next_frame();
        }
        let Some(host) = &self.host else { return };
        if host.is_exiting {
            return event_loop.exit();
        }
        if !self.is_hidden && due.take_if(|due| *due <= Instant::now()).is_some() {
            host.window().request_redraw();
        }
        event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The context must go while the display is still open.
        self.host = None;
    }
}

/// The least time between frames. It is a little less than the display's period, so that waiting never misses a
/// refresh.
fn frame_period(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(800) / millihertz.filter(|rate| *rate >= 20_000).unwrap_or(60_000)
}
