//! Archives that other programs wrote.

use std::path::Path;
use std::process::Command;

use maodian_vfs::Project;

use crate::{folder, text};

fn run(folder: &Path, command: &str) {
    let mut words = command.split(' ');
    let program = words.next().expect("a program");
    let output = Command::new(program).args(words).current_dir(folder).output().expect(program);
    assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
}

#[test]
#[ignore = "needs Debian's aapt, zipalign, apksigner and android-framework-res"]
fn a_signed_apk_opens_at_its_assets() {
    let layout = "<Layout/>".repeat(100);
    let root = folder(&[
        ("AndroidManifest.xml", r#"<manifest package="org.example.game"/>"#),
        ("assets/maodian.toml", ""),
        ("assets/ui/main.xml", &layout),
        ("assets/art/a.png", "stored"),
    ]);
    for command in [
        "aapt package -M AndroidManifest.xml -A assets -I /usr/share/android-framework-res/framework-res.apk -F raw.apk",
        "zipalign -p 4 raw.apk game.apk",
        "keytool -genkeypair -keystore test.p12 -storepass throwaway -keyalg RSA -keysize 2048 -dname CN=test",
        "apksigner sign --ks test.p12 --ks-pass pass:throwaway --min-sdk-version 21 game.apk",
    ] {
        run(root.path(), command);
    }
    let vfs = Project::open(&root.path().join("game.apk")).unwrap().vfs;
    assert_eq!(vfs.walk().unwrap(), ["art/a.png", "maodian.toml", "ui/main.xml"]);
    assert_eq!([text(&vfs, "ui/main.xml"), text(&vfs, "art/a.png")], [layout, "stored".into()]);
}

#[test]
#[ignore = "needs Debian's zip"]
fn info_zips_archives_open_or_say_what_is_unsupported() {
    let layout = "<Layout/>".repeat(100);
    let root = folder(&[("game/maodian.toml", ""), ("game/界面/main.xml", &layout)]);
    let read = |name: &str, options: &str| {
        run(root.path(), &format!("zip {options} {name} game"));
        Project::open(&root.path().join(name)).unwrap().vfs.read("界面/main.xml")
    };
    assert_eq!(&*read("plain.zip", "-r").unwrap().bytes, layout.as_bytes());
    assert_eq!(&*read("zip64.zip", "-r -fz").unwrap().bytes, layout.as_bytes());
    assert!(read("locked.zip", "-r -P throwaway").unwrap_err().to_string().contains("password"));
    assert!(read("bzip2.zip", "-r -Z bzip2").unwrap_err().help().unwrap().contains("Deflate"));
}
