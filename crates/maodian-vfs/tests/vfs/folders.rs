use std::fs;

use maodian_vfs::{Folder, Project, Vfs};

use crate::{folder, text, zip};

#[test]
fn a_lone_layouts_root_is_the_nearest_project_else_its_own_folder() {
    let root = folder(&[("game/maodian.toml", ""), ("game/ui/bag.xml", "bag"), ("loose/A.LUA", "a")]);
    let project = Project::open(&root.path().join("game/ui/../ui/bag.xml")).unwrap();
    assert_eq!(project.layout.as_deref(), Some("ui/bag.xml"));
    assert_eq!(fs::read_to_string(project.vfs.display_path("UI/bag.xml")).unwrap(), "bag");

    let loose = Project::open(&root.path().join("loose/A.LUA")).unwrap();
    assert_eq!((loose.layout.as_deref(), loose.folder), (Some("A.LUA"), Some(root.path().join("loose"))));
}

#[test]
fn a_project_opens_from_its_folder_its_settings_or_an_archive() {
    let files = [("game/maodian.toml", ""), ("game/main.xml", "main")];
    let root = folder(&files);
    fs::write(root.path().join("game.dat"), zip(&files)).unwrap();
    for path in ["game", "game/maodian.toml", "game.dat"] {
        let project = Project::open(&root.path().join(path)).unwrap();
        assert_eq!((text(&project.vfs, "main.xml").as_str(), project.layout), ("main", None));
    }
}

#[test]
fn what_is_no_project_gets_a_clear_error() {
    let root = folder(&[("main.xml", ""), ("notes.txt", "some notes")]);
    let error = |name| Project::open(&root.path().join(name)).unwrap_err();
    assert!(error("mian.xml").help().unwrap().ends_with("main.xml`?"));
    assert!(error("notes.txt").to_string().ends_with("is not a zip, an APK or a pack"));
}

#[test]
fn changes_on_disk_are_seen_at_once() {
    let root = folder(&[]);
    let vfs = Vfs::from(Folder::new(root.path()));
    assert!(!vfs.exists("a.xml"));
    fs::write(root.path().join("A.xml"), "new").unwrap();
    assert_eq!(text(&vfs, "a.xml"), "new");
}

#[test]
#[cfg(unix)]
fn a_remembered_listing_is_dropped_when_the_folder_changes() {
    let root = folder(&[]);
    fs::File::open(root.path()).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let vfs = Vfs::from(Folder::new(root.path()));
    assert!(!vfs.exists("a.xml"));
    fs::write(root.path().join("A.xml"), "").unwrap();
    assert!(vfs.exists("a.xml"));
}

#[test]
fn a_path_cannot_leave_the_folder() {
    let root = folder(&[("outside.txt", "outside"), ("game/main.xml", "")]);
    let vfs = Vfs::from(Folder::new(root.path().join("game")));
    assert!(vfs.read(r"..\outside.txt").unwrap_err().to_string().contains("outside the project"));
    assert!(vfs.read(&root.path().join("outside.txt").to_string_lossy()).is_err());
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_link_leads_outside_only_if_the_host_allows_it() {
        let root = folder(&[("art/a.png", "art"), ("game/main.xml", "main")]);
        let game = root.path().join("game");
        symlink("../art", game.join("art")).unwrap();
        symlink("main.xml", game.join("alias.xml")).unwrap();

        let vfs = Vfs::from(Folder::new(&game));
        assert!(vfs.read("art/a.png").unwrap_err().to_string().contains("link that leads outside"));
        assert!(vfs.list("art").is_empty());
        assert_eq!(text(&vfs, "alias.xml"), "main");
        assert_eq!(text(&Folder::new(&game).following_links_outside().into(), "art/a.png"), "art");
    }

    #[test]
    fn a_loop_of_links_ends_a_walk_with_an_error() {
        let root = folder(&[]);
        symlink(".", root.path().join("a")).unwrap();
        symlink(".", root.path().join("b")).unwrap();
        assert!(Vfs::from(Folder::new(root.path())).walk().unwrap_err().to_string().contains("folders deep"));
    }
}

#[test]
fn the_revision_follows_only_what_was_asked_for() {
    let root = folder(&[("Main.xml", "a"), ("unused.xml", "a"), ("languages/en.ftl", "")]);
    let vfs = Vfs::from(Folder::new(root.path()));
    assert_eq!(
        (text(&vfs, "main.xml").as_str(), vfs.exists("later.png"), vfs.list("languages").len()),
        ("a", false, 1)
    );
    let changes = |path: &str| {
        let before = vfs.revision();
        fs::write(root.path().join(path), "longer").unwrap();
        vfs.revision() != before
    };
    assert_eq!(["Main.xml", "later.png", "languages/de.ftl"].map(changes), [true; 3]);
    assert_eq!(["unused.xml", "game.log", "languages/.en.ftl.swp", "languages/en.ftl~"].map(changes), [false; 4]);
}
