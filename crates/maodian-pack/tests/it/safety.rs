use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use maodian::files::{Entry, File, FileError, Folder, Mount, Vfs};

use crate::Project;

#[test]
fn leaving_out_a_needed_file_keeps_the_old_pack() {
    for (excluded, widgets) in [
        ("art", r#"<Image src="art/a.png"/>"#),
        ("*@2x.png", r#"<Image src="b.png"/>"#),
        ("bag.xml", r#"<Import src="bag.xml"/>"#),
        ("bag.xml", r#"<Button on-click="ui.open('bag.xml')"/>"#),
        ("*.bak", r#"<Image src=".hidden/c.png"/>"#),
    ] {
        let project = Project::new(&format!("[pack]\nexclude = '{excluded}'"), widgets);
        project.files("art/a.png b@2x.png .hidden/c.png").file("bag.xml", "<Layout/>").file("../ui.pack", "old");
        let refusal = project.pack_to("../ui.pack").expect_err(widgets).to_string();
        assert!(refusal.contains("in the pack,") && refusal.contains("main.xml:2:"), "{refusal}");
        assert_eq!(fs::read(project.path("../ui.pack")).unwrap(), b"old");
        assert_eq!(fs::read_dir(project.path("..")).unwrap().count(), 2);
    }
}

#[test]
fn faults_in_what_stays_out_do_not_count_and_the_projects_warnings_stay_warnings() {
    let project = Project::new("[pack]\nexclude = 'drafts'", r#"<Image src="gone.png"/>"#);
    let (report, _) = project.file("drafts/a.xml", "<Layout><Buton/></Layout>").file("tests/a.lua", "if").pack();
    assert_eq!(report.warnings.len(), 1, "{}", report.warnings);
}

#[test]
fn a_layout_in_another_encoding_stops_the_pack_and_other_unreadable_files_stay_out() {
    let project = Project::new("", "");
    project.file("data.xml", b"<a>\xb1\xb3</a>").file("Keys.plist", b"bplist00\xd1\xff");
    assert_eq!(project.packed(), "");
    project.file("bag.xml", b"<Layout><Label text='\xb1\xb3'/></Layout>");
    assert!(project.pack_to("../ui.pack").unwrap_err().to_string().contains("bag.xml:1:"));
}

#[test]
fn a_file_that_changes_while_it_is_packed_is_found_in_the_pack() {
    let project = Project::new("", "");
    project.file("z.xml", "<Layout/>").file("../ui.pack", "old");
    let spoil = |_: maodian_pack::PackProgress| _ = project.file("z.xml", "<Layout><Buton/></Layout>");
    let source = maodian::find_project(project.path("")).unwrap();
    let out = project.path("../ui.pack");
    let refusal = maodian_pack::pack(&source, &out, &Default::default(), &maodian::new_ui, spoil).unwrap_err();
    assert!(refusal.to_string().contains("the pack that was written has faults"), "{refusal}");
    assert_eq!(fs::read(out).unwrap(), b"old");
}

#[test]
fn only_an_earlier_pack_is_replaced() {
    let project = Project::new("[pack]\ninclude = '**'", "");
    project.files("art/a.png hero.psd .env");
    let mut outputs = vec!["main.xml", "MAIN.xml", "Art/a.png", "art/../hero.psd", "../ui/.env", "maodian.toml"];
    #[cfg(unix)]
    for (target, link, output) in [("ui/main.xml", "../link", "../link"), ("ui", "../door", "../door/main.xml")] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
        outputs.push(output);
    }
    for output in outputs {
        assert!(project.pack_to(output).unwrap_err().to_string().contains("the project's file"), "{output}");
    }
    let files = [(); 2].map(|()| project.pack_to("game.bin").unwrap().files);
    assert_eq!(files, [4, 4]);

    let pack = maodian::find_project(project.path("game.bin")).unwrap();
    let refusal =
        maodian_pack::pack(&pack, &project.path("art/../game.bin"), &Default::default(), &maodian::new_ui, |_| ());
    assert!(refusal.unwrap_err().to_string().contains("the project that is being packed"));
}

struct Counting(Folder, Arc<AtomicUsize>);

impl Mount for Counting {
    fn read(&self, path: &str, limit: u64) -> Result<File, FileError> {
        self.1.fetch_add(1, Ordering::Relaxed);
        self.0.read(path, limit)
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        self.0.list(folder).inspect(|entries| _ = self.1.fetch_add(entries.len(), Ordering::Relaxed))
    }
}

#[test]
fn the_work_on_files_grows_as_the_project_does() {
    let work = [5, 25].map(|screens| {
        let project = Project::new("[pack]\ntrim = true", "");
        let work = Arc::new(AtomicUsize::new(0));
        for screen in 0..screens {
            project.files(&format!("{screen}.png"));
            project.file(&format!("{screen}.xml"), format!(r#"<Layout><Image src="{screen}.png"/></Layout>"#));
        }
        let source = Vfs::from(Counting(Folder::new(project.path("")), work.clone())).into();
        maodian_pack::pack(&source, &project.path("../a.pack"), &Default::default(), &maodian::new_ui, |_| ()).unwrap();
        work.load(Ordering::Relaxed)
    });
    assert!(work[1] <= work[0] * 5, "{work:?}");
}
