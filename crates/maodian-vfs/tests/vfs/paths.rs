use maodian_vfs::resolve;

#[test]
fn paths_resolve_from_their_file_or_the_root() {
    for (from, written, expected) in [
        ("ui/bag.xml", "a.png", "ui/a.png"),
        ("ui/bag.xml", "/a.png", "a.png"),
        ("ui/bag.xml", r"\art\a.png", "art/a.png"),
        ("ui/bag/bag.xml", r" ..\.\图 标//a.png ", "ui/图 标/a.png"),
        ("", "art/a.png", "art/a.png"),
        ("ui/bag.xml", r"..\sheet.xml#a/../b\c#d", r"sheet.xml#a/../b\c#d"),
        ("ui/bag.xml", r"C#\..\#1.png", "ui/#1.png"),
        ("ui/bag.xml", "host:../map", "host:../map"),
    ] {
        assert_eq!(resolve(from, written).as_deref(), Ok(expected));
    }
}

#[test]
fn nothing_resolves_outside_the_root() {
    for (written, reason) in [
        ("../../a.png", "outside"),
        ("/../a.png", "outside"),
        (r"a\..\..\..\ui\a.png", "outside"),
        (r"C:\art\a.png", "one computer"),
        (r"\\server\a.png", "one computer"),
        ("https://example.com/a.png", "URL"),
        ("art\nb.png", "control character"),
        (" ", "empty"),
        ("..", "names no file"),
        ("host:", "names no file"),
    ] {
        let message = resolve("ui/bag.xml", written).unwrap_err().to_string();
        assert!(message.contains(reason), "{written}: {message}");
    }
}
