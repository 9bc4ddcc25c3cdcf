//! From a window's events to a UI's input calls.

use maodian_core::{Ime, MouseButton, Pointer, Ui, Vec2, Wheel};
use winit::dpi::PhysicalPosition;
use winit::event::{self, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::window::Window;

use crate::keyboard::{self, Keyboard};
use crate::output::Output;

/// Connects one window to one [`Ui`], in the game's own loop.
///
/// ```no_run
/// # use maodian_winit::{Bridge, winit};
/// # fn game(ui: &mut maodian_core::Ui, window: &winit::window::Window, event: &winit::event::WindowEvent) {
/// let mut bridge = Bridge::new();
/// bridge.attach(ui, window);
///
/// // For each event:
/// if !bridge.event(ui, event) { /* It is the game's. */ }
///
/// // For each frame:
/// ui.update(1.0 / 60.0);
/// bridge.sync(ui, window);
/// # }
/// ```
#[derive(Default)]
pub struct Bridge {
    mouse: Vec2,
    keyboard: Keyboard,
    output: Output,
    fixed_scale: Option<f32>,
    #[cfg(target_os = "linux")]
    restarter: crate::x11_preedit::Restarter,
}

impl Bridge {
    /// A bridge that follows the window's scale.
    pub fn new() -> Self {
        Self::default()
    }

    /// A bridge that gives the UI this device scale, whatever the window's is.
    pub fn with_scale(scale: f32) -> Self {
        Self { fixed_scale: Some(scale), ..Self::default() }
    }

    /// Gives the UI the window's size and scale and, with the `clipboard` feature, the system's clipboard. Unless the
    /// game has [chosen](Ui::set_loading), it also has art loaded on threads. Call it again when the UI or the window is
    /// replaced.
    pub fn attach(&mut self, ui: &mut Ui, window: &Window) {
        #[cfg(target_os = "macos")]
        crate::macos::commit_unmarked_text();
        #[cfg(target_os = "linux")]
        crate::x11_preedit::watch(window);
        ui.set_default_loading(maodian_jobs::thread_pool);
        let size = window.inner_size();
        ui.resize(size.width, size.height);
        ui.set_device_scale(self.fixed_scale.unwrap_or(window.scale_factor() as f32));
        #[cfg(feature = "clipboard")]
        if let Some(clipboard) = crate::SystemClipboard::new() {
            ui.set_clipboard(clipboard);
        }
    }

    /// Gives the UI an event. Returns whether it consumed it, in which case the game should ignore it.
    pub fn event(&mut self, ui: &mut Ui, event: &WindowEvent) -> bool {
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = point(*position);
                return ui.pointer_move(Pointer::Mouse, self.mouse);
            }
            WindowEvent::MouseInput { state, button, .. } => return self.button(ui, *button, state.is_pressed()),
            WindowEvent::MouseWheel { delta, .. } => return ui.wheel(wheel(*delta)),
            WindowEvent::PinchGesture { delta, .. } => return ui.pinch(1.0 + *delta as f32),
            WindowEvent::Touch(touch) => return finger(ui, touch),
            WindowEvent::KeyboardInput { event, .. } if !event.state.is_pressed() => {
                return self.keyboard.release(ui, event.physical_key);
            }
            // A synthetic press is of a key that was already down when the window got the focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                return self.keyboard.press(ui, event.physical_key, &keyboard::meaning(event), event.text.as_deref());
            }
            WindowEvent::Ime(ime) => return self.ime(ui, ime),
            WindowEvent::ModifiersChanged(held) => ui.set_modifiers(keyboard::modifiers(held.state())),
            WindowEvent::CursorLeft { .. } => ui.pointer_leave(),
            WindowEvent::Focused(false) => {
                self.keyboard = Keyboard::default();
                ui.window_blurred();
            }
            // A minimised window has no size, and its layout should stay as it was.
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => ui.resize(size.width, size.height),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                ui.set_device_scale(self.fixed_scale.unwrap_or(*scale_factor as f32));
            }
            _ => {}
        }
        false
    }

    /// Gives the window the mouse pointer's shape and the input method's state. Call it after each update.
    pub fn sync(&mut self, ui: &Ui, window: &Window) {
        self.output.sync(ui, window);
    }

    fn button(&self, ui: &mut Ui, button: event::MouseButton, is_down: bool) -> bool {
        let button = match button {
            event::MouseButton::Left => MouseButton::Primary,
            event::MouseButton::Right => MouseButton::Secondary,
            event::MouseButton::Middle => MouseButton::Middle,
            event::MouseButton::Back => MouseButton::Back,
            event::MouseButton::Forward => MouseButton::Forward,
            event::MouseButton::Other(_) => return false,
        };
        if is_down {
            ui.pointer_down(Pointer::Mouse, self.mouse, button)
        } else {
            ui.pointer_up(Pointer::Mouse, self.mouse, button)
        }
    }

    fn ime(&mut self, ui: &mut Ui, ime: &event::Ime) -> bool {
        #[cfg(target_os = "linux")]
        if !self.restarter.follow(ime) {
            return true;
        }
        let ime = match ime {
            event::Ime::Enabled => return false,
            event::Ime::Disabled => Ime::Finish,
            event::Ime::Preedit(text, caret) => Ime::Preedit(text.clone(), caret.map(|(start, end)| start..end)),
            event::Ime::Commit(text) => Ime::Commit(text.clone()),
        };
        self.output.is_composing = matches!(&ime, Ime::Preedit(text, _) if !text.is_empty());
        ui.ime(ime)
    }
}

fn point(position: PhysicalPosition<f64>) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32)
}

/// winit reports the direction that the content moves in, which is opposite to the scroll direction.
fn wheel(delta: MouseScrollDelta) -> Wheel {
    match delta {
        MouseScrollDelta::LineDelta(x, y) => Wheel::Notches(Vec2::new(-x, -y)),
        MouseScrollDelta::PixelDelta(distance) => Wheel::Pixels(point(distance) * -1.0),
    }
}

fn finger(ui: &mut Ui, touch: &Touch) -> bool {
    let finger = Pointer::Finger(touch.id);
    let at = point(touch.location);
    match touch.phase {
        TouchPhase::Started => ui.pointer_down(finger, at, MouseButton::Primary),
        TouchPhase::Moved => ui.pointer_move(finger, at),
        TouchPhase::Ended => ui.pointer_up(finger, at, MouseButton::Primary),
        TouchPhase::Cancelled => {
            ui.pointer_cancel(finger);
            false
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::rc::Rc;

    use maodian_core::{Input, Widget, WidgetId, WidgetType};
    use winit::event::{DeviceId, ElementState};

    use super::*;

    type Log = Rc<RefCell<Vec<Input>>>;

    struct Probe(Log);

    impl Widget for Probe {
        fn input(&mut self, _: &mut Ui, _: WidgetId, input: &Input) -> bool {
            self.0.borrow_mut().push(input.clone());
            true
        }
    }

    /// A probe over the top left 200×200 device pixels, at scale 2.
    fn probed() -> (Ui, Bridge, Log) {
        let (mut ui, log) = (Ui::new(), Log::default());
        let shared = log.clone();
        ui.register(WidgetType::new("Probe", "", move || Probe(shared.clone()))).unwrap();
        ui.set_device_scale(2.0);
        let probe = ui.open_text("a.xml", r#"<Layout><Probe size="100 100" focusable="true"/></Layout>"#).unwrap();
        ui.focus(probe);
        log.take();
        (ui, Bridge::new(), log)
    }

    #[test]
    fn the_mouse_is_consumed_only_over_the_ui() {
        let (mut ui, mut bridge, log) = probed();
        let device_id = DeviceId::dummy();
        let button = |state| WindowEvent::MouseInput { device_id, state, button: event::MouseButton::Right };
        for (x, is_over) in [(300.0, false), (150.0, true)] {
            let moved = WindowEvent::CursorMoved { device_id, position: PhysicalPosition::new(x, 50.0) };
            for event in [moved, button(ElementState::Pressed), button(ElementState::Released)] {
                assert_eq!(bridge.event(&mut ui, &event), is_over, "{event:?}");
            }
        }
        let delta = MouseScrollDelta::LineDelta(0.0, -1.0);
        assert!(bridge.event(&mut ui, &WindowEvent::MouseWheel { device_id, delta, phase: TouchPhase::Moved }));
        let [Input::Move(_), Input::Down(down), Input::Up(_), Input::Wheel(wheel, _)] = &log.take()[..] else {
            panic!()
        };
        assert_eq!((down.position, down.button), (Vec2::new(75.0, 25.0), MouseButton::Secondary));
        assert_eq!(*wheel, Wheel::Notches(Vec2::new(0.0, 1.0)));
    }

    #[test]
    fn each_finger_has_its_own_press() {
        let (mut ui, mut bridge, log) = probed();
        for (id, phase) in [(7, TouchPhase::Started), (8, TouchPhase::Started), (7, TouchPhase::Cancelled)] {
            let touch = Touch { device_id: DeviceId::dummy(), phase, location: (20.0, 20.0).into(), force: None, id };
            bridge.event(&mut ui, &WindowEvent::Touch(touch));
        }
        let [Input::Down(first), Input::Down(second), Input::Cancel(cancelled)] = &log.take()[..] else { panic!() };
        assert_eq!([first.pointer, second.pointer, *cancelled], [7, 8, 7].map(Pointer::Finger));
    }

    #[test]
    fn the_input_method_reaches_the_focus() {
        let (mut ui, mut bridge, log) = probed();
        bridge.event(&mut ui, &WindowEvent::Ime(event::Ime::Preedit("ni".into(), Some((2, 2)))));
        bridge.event(&mut ui, &WindowEvent::Ime(event::Ime::Commit("你".into())));
        let [Input::Ime(preedit), Input::Ime(commit)] = &log.take()[..] else { panic!() };
        assert_eq!([preedit, commit], [&Ime::Preedit("ni".into(), Some(2..2)), &Ime::Commit("你".into())]);
    }

    #[test]
    fn minimising_keeps_the_layout() {
        let (mut ui, mut bridge, _) = probed();
        bridge.event(&mut ui, &WindowEvent::Resized((800, 600).into()));
        bridge.event(&mut ui, &WindowEvent::Resized((0, 0).into()));
        assert_eq!(ui.window_size(), [800, 600]);
    }
}
