//! The activity's loop.

#![allow(unsafe_code, reason = "JNI and OpenGL calls are unsafe")]

mod input;
mod surface;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use android_activity::input::InputEvent;
use android_activity::{AndroidApp, InsetType, MainEvent, PollEvent};
use jni::objects::{JObject, JString};
use jni::refs::Global;
use jni::{JavaVM, jni_sig, jni_str};
use maodian_core::{Error, Result, Sides, Ui};
use maodian_gl::GlRenderer;

use self::surface::Surface;
use crate::{Display, Phone};

/// A program in an activity. Only [`ui`](Self::ui) is required, and a [`Ui`] alone is an app.
#[allow(unused_variables)]
pub trait App {
    /// The UI that fills the window and gets its input.
    fn ui(&mut self) -> &mut Ui;

    /// Lets `seconds` pass, which leave out any time in the background. It must update the UI.
    fn update(&mut self, seconds: f64) {
        let ui = self.ui();
        ui.update(seconds);
        for fault in ui.take_diagnostics().iter() {
            eprintln!("{fault}");
        }
    }

    /// There is a new OpenGL context: at first, and after each return from the background.
    fn context_created(&mut self, renderer: &mut GlRenderer) {}

    /// Draws the game into the cleared window, under the UI.
    fn draw(&mut self, renderer: &mut GlRenderer) {}

    /// How many seconds it may wait for the next update: `Some(0.0)` to draw every frame, `None` for ever.
    fn sleep_time(&mut self) -> Option<f64> {
        Ui::sleep_time(self.ui())
    }

    /// Input that the UI did not consume.
    fn input(&mut self, event: &InputEvent) {}

    /// The back button, if the UI did not consume it. Returns whether to end the activity.
    fn back(&mut self) -> bool {
        true
    }
}

impl App for Ui {
    fn ui(&mut self) -> &mut Ui {
        self
    }
}

/// The installed APK, for `maodian::open` to take the project from its `assets/`.
pub fn apk_path(activity: &AndroidApp) -> Result<PathBuf> {
    // SAFETY: the machine is the activity's own.
    let machine = unsafe { JavaVM::from_raw(activity.vm_as_ptr().cast()) };
    let path = machine.attach_current_thread(|java| -> jni::errors::Result<String> {
        let raw = activity.activity_as_ptr().cast();
        // SAFETY: it is a global reference, which lasts as long as `activity`.
        let object = unsafe { java.as_cast_raw::<Global<JObject>>(&raw) }?;
        let path =
            java.call_method(&*object, jni_str!("getPackageCodePath"), jni_sig!("()Ljava/lang/String;"), &[])?.l()?;
        Ok(java.cast_local::<JString>(path)?.to_string())
    });
    path.map(PathBuf::from).map_err(|error| Error::new(format!("can't find the APK: {error}")))
}

/// Shows `app` until the activity ends. Call it from `android_main`.
pub fn run(activity: &AndroidApp, app: &mut dyn App) -> Result {
    let mut phone = Phone::default();
    let mut surface = None::<Surface>;
    let mut is_resumed = false;
    let mut is_ending = false;
    let mut updated = Instant::now();
    while !is_ending {
        // The app may have replaced its UI.
        app.ui().set_default_loading(maodian_jobs::thread_pool);
        let is_shown = is_resumed && activity.native_window().is_some();
        let sleep = app.sleep_time().filter(|_| is_shown).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        activity.poll_events(sleep, |event| match event {
            // The surface must be gone by the time that this returns.
            PollEvent::Main(MainEvent::TerminateWindow { .. }) => surface = None,
            PollEvent::Main(MainEvent::Resume { .. }) => is_resumed = true,
            PollEvent::Main(MainEvent::Pause) => {
                is_resumed = false;
                phone.suspend(app.ui());
            }
            PollEvent::Main(MainEvent::LostFocus) => app.ui().window_blurred(),
            PollEvent::Main(MainEvent::LowMemory) => app.ui().low_memory(),
            PollEvent::Main(MainEvent::Destroy) => is_ending = true,
            _ => {}
        });
        let before = std::mem::replace(&mut updated, Instant::now());
        let Some(window) = activity.native_window().filter(|_| is_resumed && !is_ending) else { continue };

        phone.fit(app.ui(), display(activity, [window.width(), window.height()]));
        // The clock catches up first, or a press would seem to have lasted the whole sleep.
        app.update(if is_shown { (updated - before).as_secs_f64() } else { 0.0 });
        match input::read(activity, &mut phone, app) {
            input::Outcome::Nothing => {}
            input::Outcome::Changed => app.update(0.0),
            input::Outcome::End => is_ending = true,
        }
        if let Some(order) = phone.keyboard_order(app.ui()) {
            input::tell_keyboard(activity, order);
        }

        // A lost context fails to show its frame. The frame holds the whole picture, so a new one needs nothing else.
        for attempt in 0..2 {
            let current = match &mut surface {
                Some(current) => current,
                None => {
                    let opened =
                        Surface::open(window.clone()).map_err(|error| Error::new(format!("no OpenGL ES: {error}")))?;
                    let current = surface.insert(opened);
                    app.context_created(&mut current.renderer);
                    current
                }
            };
            match current.show(app) {
                Ok(()) => break,
                Err(error) if attempt > 0 => return Err(Error::new(format!("can't show the frame: {error}"))),
                Err(_) => surface = None,
            }
        }
    }
    Ok(())
}

fn display(activity: &AndroidApp, size: [i32; 2]) -> Display {
    let insets = |kind| {
        let sides = activity.window_insets(kind).unwrap_or_default();
        Sides::new(sides.left as f32, sides.top as f32, sides.right as f32, sides.bottom as f32)
    };
    Display {
        size: size.map(|side| side.max(0).cast_unsigned()),
        dpi: activity.config().density(),
        bars: insets(InsetType::SystemBars),
        cutout: insets(InsetType::DisplayCutout),
        keyboard: insets(InsetType::Ime).bottom,
    }
}
