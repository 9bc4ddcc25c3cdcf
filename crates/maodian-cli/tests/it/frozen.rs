//! Files in each released format keep their meaning.

use crate::sandbox::Sandbox;

#[test]
fn a_version_1_project_and_its_pack_open_whole() {
    let sandbox = Sandbox::new();
    let files = maodian::find_project(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/v1/project")).unwrap().vfs;
    for path in files.walk().unwrap() {
        sandbox.file(&format!("project/{path}"), &*files.read(&path).unwrap().bytes);
    }
    sandbox.file("project.pack", include_bytes!("../frozen/v1/project.pack"));
    for path in ["project", "project.pack"] {
        assert_eq!(sandbox.run(&format!("check {path}")).passed().err, "");
        assert!(sandbox.run(&format!("test {path}")).passed().out.contains("1 passed"));
        let picture = sandbox.render(path);
        assert_eq!([picture.pixel(600, 120), picture.pixel(1157, 700)], [[255, 0, 0, 255], [255, 165, 0, 255]]);
    }
}
