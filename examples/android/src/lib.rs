//! Shows the project in the APK's `assets/`. docs/platforms.md has the steps to build the APK.

#![cfg(target_os = "android")]

use maodian_android::android_activity::AndroidApp;

#[allow(unsafe_code, reason = "the activity finds it by name")]
#[unsafe(no_mangle)]
fn android_main(activity: AndroidApp) {
    let ui = maodian_android::apk_path(&activity).and_then(maodian::open);
    if let Err(error) = ui.and_then(|mut ui| maodian_android::run(&activity, &mut ui)) {
        // Standard error goes to logcat.
        eprintln!("{error}");
    }
}
