use crate::sandbox::Sandbox;

#[test]
fn wrong_usage_is_status_2() {
    let sandbox = Sandbox::with_project("");
    for (arguments, part) in [
        ("rendre ui", "render"),
        ("render ui", "--output"),
        ("render ui -o a.png --backend sotf", "did you mean `soft`?"),
        ("inspect", "<PATH>"),
        ("inspect ui --size 1280", "1280x720"),
        ("inspect ui --size 0x720", "1280x720"),
        ("inspect ui --size 99999x1", "16384"),
        ("inspect ui --scale 0", "1.25"),
        ("inspect ui --scale NaN", "1.25"),
    ] {
        assert_eq!(sandbox.run(arguments).failed(2, &[part]).out, "");
    }
}

#[test]
fn a_bad_file_is_status_1_and_named() {
    let sandbox = Sandbox::with_project("");
    sandbox.file("notes.txt", "hello").file("cut.zip", b"PK\x03\x04\x14\0").file("empty/readme.md", "");
    for (arguments, part) in [
        ("check absent", "absent"),
        ("inspect notes.txt", "notes.txt"),
        ("render cut.zip -o a.png", "cut.zip"),
        ("inspect empty", "main.xml"),
        ("check empty", "main.xml"),
        ("inspect ui --play absent.lua", "absent.lua"),
        ("inspect ui --font absent.ttf", "absent.ttf"),
        ("inspect ui --font notes.txt", "notes.txt"),
        ("render ui -o absent/a.png", "absent/a.png"),
    ] {
        sandbox.run(arguments).failed(1, &[part]);
    }
    assert!(!sandbox.path("a.png").exists());
}

#[test]
#[cfg(all(feature = "window", target_os = "linux"))]
fn without_a_display_run_points_to_render() {
    let sandbox = Sandbox::with_project("");
    sandbox.run("run ui").failed(1, &["no display", "maodian render ui -o"]);
    sandbox.run("").failed(1, &["no display", "maodian render"]);
}
