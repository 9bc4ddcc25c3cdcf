//! Connects a UI to the system's screen readers.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::task::Waker;

use accesskit_winit::Adapter;
use maodian_accesskit::Description;
use maodian_accesskit::accesskit::{ActionHandler, ActionRequest, ActivationHandler, DeactivationHandler, TreeUpdate};
use maodian_core::Ui;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

/// A window's link to screen readers. While none listens, it costs nothing.
pub struct Accessibility {
    adapter: Adapter,
    requests: Receiver<Request>,
    /// winit can't read a title back on X11.
    title: String,
    /// The accessibility tree's state, while a screen reader is listening.
    description: Option<Description>,
}

enum Request {
    Start,
    Act(ActionRequest),
    Stop,
}

/// Receives the screen reader's requests on any thread, and passes them to the window's loop.
#[derive(Clone)]
struct RequestForwarder(Sender<Request>, Waker);

impl RequestForwarder {
    fn pass_on(&self, request: Request) {
        if self.0.send(request).is_ok() {
            self.1.wake_by_ref();
        }
    }
}

impl ActivationHandler for RequestForwarder {
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        self.pass_on(Request::Start);
        None
    }
}

impl ActionHandler for RequestForwarder {
    fn do_action(&mut self, request: ActionRequest) {
        self.pass_on(Request::Act(request));
    }
}

impl DeactivationHandler for RequestForwarder {
    fn deactivate_accessibility(&mut self) {
        self.pass_on(Request::Stop);
    }
}

impl Accessibility {
    /// `waker` must make the loop call [`sync`](Self::sync).
    ///
    /// # Panics
    /// If the window is visible already. Create it hidden, and show it after this.
    pub fn new(event_loop: &ActiveEventLoop, window: &Window, title: &str, waker: Waker) -> Self {
        let (sender, requests) = channel();
        let forwarder = RequestForwarder(sender, waker);
        let adapter =
            Adapter::with_direct_handlers(event_loop, window, forwarder.clone(), forwarder.clone(), forwarder);
        Self { adapter, requests, title: title.into(), description: None }
    }

    /// Call it with each of the window's events.
    pub fn event(&mut self, window: &Window, event: &WindowEvent) {
        self.adapter.process_event(window, event);
    }

    /// Carries out the screen reader's requests, and tells it what changed. Call it after each update.
    pub fn sync(&mut self, ui: &mut Ui) {
        for request in self.requests.try_iter() {
            match request {
                Request::Start => self.description = Some(Description::new(&self.title)),
                Request::Act(request) => {
                    maodian_accesskit::act(ui, &request);
                }
                Request::Stop => self.description = None,
            }
        }
        if let Some(description) = &mut self.description {
            self.adapter.update_if_active(|| description.update(ui));
        }
    }
}
