//! Shows the project in the APK's `assets/`. docs/platforms.md has the steps to build the APK.

#![cfg(target_os = "android")]

use maodian_android::android_activity::AndroidApp;

fn show(activity: &AndroidApp) -> maodian::Result {
    let mut ui = maodian::new_ui();
    if let Some(folder) = activity.internal_data_path() {
        maodian::keep_store(&mut ui, folder.join("store.json"))?;
    }
    maodian::open_in(&mut ui, maodian_android::apk_path(activity)?)?;
    maodian_android::run(activity, &mut ui)
}

#[allow(unsafe_code, reason = "the activity finds it by name")]
#[unsafe(no_mangle)]
fn android_main(activity: AndroidApp) {
    if let Err(error) = show(&activity) {
        // Standard error goes to logcat.
        eprintln!("{error}");
    }
}
