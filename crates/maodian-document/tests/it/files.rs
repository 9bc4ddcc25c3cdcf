use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use maodian_document::{Error, Notice, Vocabulary, Workspace};

const MAIN: &str = "main.xml";

fn project(name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("document").join(name);
    _ = fs::remove_dir_all(&root);
    fs::create_dir_all(&root).unwrap();
    fs::write(root.join(MAIN), bytes).unwrap();
    root
}

fn workspace(root: &Path) -> Workspace {
    let mut workspace = Workspace::new(root, Some(root.join(".recovery")), Vocabulary::default());
    workspace.recover();
    workspace.open(MAIN).unwrap();
    workspace
}

fn mark(workspace: &mut Workspace, value: &str) {
    let document = workspace.open(MAIN).unwrap();
    document.set(document.root().unwrap().id(), "n", value).unwrap();
}

fn on_disk(root: &Path) -> String {
    fs::read_to_string(root.join(MAIN)).unwrap()
}

#[test]
fn open_then_save_changes_no_bytes() {
    let root = project("untouched", "\u{feff}<Layout  n = '1'/>\r\n");
    let mut files = workspace(&root);
    assert_eq!(files.save(MAIN), Ok(false));
    mark(&mut files, "2");
    assert_eq!(files.save(MAIN), Ok(true));
    assert_eq!(on_disk(&root), "\u{feff}<Layout  n = '2'/>\r\n");
    assert_eq!((files.save(MAIN), files.take_notices()), (Ok(false), vec![]));
}

#[test]
fn another_encoding_becomes_utf8_on_the_first_real_save() {
    let utf16 = "\u{feff}<Layout t='背包'/>".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let gbk = b"<?xml version='1.0' encoding='GBK'?><Layout t='\xb1\xb3\xb0\xfc'/>".to_vec();
    for (name, bytes, head) in [("UTF-16", utf16, "\u{feff}"), ("GBK", gbk, "<?xml version='1.0' encoding='UTF-8'?>")] {
        let root = project(name, &bytes);
        let mut files = workspace(&root);
        mark(&mut files, "1");
        files.undo(MAIN).unwrap();
        assert_eq!((files.save(MAIN), fs::read(root.join(MAIN)).unwrap()), (Ok(false), bytes));
        files.redo(MAIN).unwrap();
        files.save(MAIN).unwrap();
        assert_eq!(on_disk(&root), format!("{head}<Layout t='背包' n='1'/>"));
        assert_eq!(files.take_notices(), [Notice::Converted(MAIN.into(), name.into())]);
    }
}

#[test]
fn bytes_that_do_not_decode_open_read_only() {
    let mut files = workspace(&project("undecodable", b"<Layout t='\xb1\xb3'/>"));
    let document = files.open(MAIN).unwrap();
    assert!(document.faults().to_string().contains("not valid UTF-8"));
    assert_eq!(document.set_text(""), Err(Error::ReadOnly));
    assert!(files.open("../outside.xml").is_err());
}

#[test]
fn outside_changes_reload_and_overwrite_neither_side() {
    let root = project("outside", "<Layout n='1'/>");
    let mut files = workspace(&root);
    fs::write(root.join(MAIN), "<Layout n='2'/>").unwrap();
    files.poll();
    assert_eq!(files.take_notices(), [Notice::Reloaded(MAIN.into())]);
    assert!(!files.is_unsaved(MAIN));

    mark(&mut files, "mine");
    fs::write(root.join(MAIN), "<Layout n='theirs'/>").unwrap();
    assert_eq!(files.save(MAIN), Err(Error::Conflict(MAIN.into())));
    assert_eq!(files.save(MAIN), Err(Error::Conflict(MAIN.into())));
    assert_eq!(files.take_notices(), [Notice::Conflict(MAIN.into())]);
    files.take_theirs(MAIN);
    assert_eq!(files.get(MAIN).unwrap().text(), on_disk(&root));
    files.undo(MAIN).unwrap();
    fs::write(root.join(MAIN), "<Layout n='again'/>").unwrap();
    files.poll();
    files.keep_mine(MAIN);
    assert_eq!((files.save(MAIN), on_disk(&root).as_str()), (Ok(true), "<Layout n='mine'/>"));

    fs::remove_file(root.join(MAIN)).unwrap();
    assert_eq!((files.save(MAIN), on_disk(&root).as_str()), (Ok(true), "<Layout n='mine'/>"));
}

#[test]
fn unsaved_work_comes_back_after_a_crash() {
    let root = project("crash", "<Layout/>");
    let mut files = workspace(&root);
    mark(&mut files, "1");
    files.open_or_create("new/bag.xml", "<Layout/>").unwrap();
    files.protect().unwrap();
    drop(files);

    let mut files = workspace(&root);
    assert_eq!(files.take_notices(), [MAIN, "new/bag.xml"].map(|path| Notice::Recovered(path.into())));
    assert_eq!((files.get(MAIN).unwrap().text(), on_disk(&root).as_str()), ("<Layout n=\"1\"/>", "<Layout/>"));
    assert_eq!(files.save("new/bag.xml"), Ok(true));

    drop(files);
    fs::write(root.join(MAIN), "<Layout changed='since'/>").unwrap();
    let mut files = workspace(&root);
    assert_eq!(files.save(MAIN), Err(Error::Conflict(MAIN.into())));
    files.close(MAIN);
    drop(files);
    assert_eq!(workspace(&root).take_notices(), []);
}

#[test]
fn a_second_editor_neither_takes_nor_deletes_the_first_ones_work() {
    let root = project("second", "<Layout/>");
    let mut first = workspace(&root);
    mark(&mut first, "first");
    first.protect().unwrap();

    let mut second = workspace(&root);
    assert_eq!((second.take_notices(), second.get(MAIN).unwrap().text()), (vec![], "<Layout/>"));
    mark(&mut second, "dropped");
    second.protect().unwrap();
    second.close(MAIN);
    drop((first, second));
    assert_eq!(workspace(&root).get(MAIN).unwrap().text(), "<Layout n=\"first\"/>");
}

#[test]
fn the_work_of_two_crashed_editors_all_comes_back() {
    let root = project("both", "<Layout/>");
    let [mut first, mut second] = [workspace(&root), workspace(&root)];
    mark(&mut first, "first");
    mark(&mut second, "second");
    second.open_or_create("bag.xml", "<Layout/>").unwrap();
    first.protect().unwrap();
    second.protect().unwrap();
    drop((first, second));

    let mut files = workspace(&root);
    assert_eq!(files.take_notices(), ["bag.xml", MAIN].map(|path| Notice::Recovered(path.into())));
    assert_eq!((files.save(MAIN), on_disk(&root).as_str()), (Ok(true), "<Layout n=\"first\"/>"));
    drop(files);
    // The other version of that file waited for the next start, where it is a conflict.
    let mut files = workspace(&root);
    assert_eq!(files.get(MAIN).unwrap().text(), "<Layout n=\"second\"/>");
    assert_eq!(files.save(MAIN), Err(Error::Conflict(MAIN.into())));
}

#[test]
fn a_gesture_over_two_files_is_undone_in_both() {
    let mut files = workspace(&project("linked", "<Layout/>"));
    files.begin("extract");
    mark(&mut files, "@hello");
    files.open_or_create("en.ftl", "").unwrap().set_text("hello = Hello\n").unwrap();
    files.end(true);
    assert_eq!(files.undo(MAIN), Ok(true));
    assert!(files.documents().all(|document| !document.is_modified()));
    assert_eq!(files.redo("en.ftl"), Ok(true));
    assert!(files.documents().all(|document| document.is_modified()));

    // Later work in one of them keeps the gesture in both.
    files.open("en.ftl").unwrap().set_text("hello = Hi\n").unwrap();
    assert_eq!(files.undo(MAIN), Err(Error::LaterWork("en.ftl".into())));
    assert!(files.get(MAIN).unwrap().is_modified() && files.get("en.ftl").unwrap().text() == "hello = Hi\n");
}

#[test]
fn undoing_a_gesture_removes_the_file_that_it_made() {
    const NEW: &str = "parts/slot.xml";
    let root = project("created", "<Layout/>");
    let mut files = workspace(&root);
    for keep in [false, true] {
        files.begin("make");
        mark(&mut files, "1");
        files.create(NEW, "<Layout/>").unwrap();
        files.end(keep);
        assert_eq!(files.get(NEW).is_some(), keep);
    }
    assert_eq!(files.created_with(MAIN), [NEW]);
    assert_eq!((files.undo(MAIN), files.get(NEW).is_some()), (Ok(true), false));
    assert_eq!((files.redo(MAIN), files.save(MAIN), files.save(NEW)), (Ok(true), Ok(true), Ok(true)));

    assert_eq!(files.undo(MAIN), Ok(true));
    assert_eq!((root.join("parts").exists(), on_disk(&root).as_str()), (false, "<Layout/>"));
    assert_eq!((files.redo(MAIN), files.save(NEW)), (Ok(true), Ok(true)));
    fs::write(root.join(NEW), "<Layout later='work'/>").unwrap();
    assert_eq!(files.undo(MAIN), Err(Error::LaterWork(NEW.into())));
    assert!(root.join(NEW).exists());
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let root = project("link", "<Layout/>");
    fs::rename(root.join(MAIN), root.join("real.xml")).unwrap();
    fs::set_permissions(root.join("real.xml"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.xml", root.join(MAIN)).unwrap();
    let mut files = workspace(&root);
    mark(&mut files, "1");
    files.save(MAIN).unwrap();
    assert!(root.join(MAIN).is_symlink() && on_disk(&root).contains("n="));
    assert_eq!(fs::metadata(root.join(MAIN)).unwrap().permissions().mode() & 0o777, 0o640);
}

/// The test starts itself again as the editor that is killed.
#[test]
fn killing_the_editor_mid_save_loses_nothing() {
    const VICTIM: &str = "MAODIAN_SAVE_FOR_EVER";
    let file = |number: u32| format!("{number}\n{}", "a line of a large file\n".repeat(20_000));
    let number_of = |text: &str| text.lines().next().unwrap().parse::<u32>().unwrap();
    if let Some(root) = env::var_os(VICTIM) {
        let mut files = workspace(Path::new(&root));
        loop {
            let document = files.open("big.txt").unwrap();
            let number = number_of(document.text());
            document.replace(0..number.to_string().len(), &(number + 1).to_string()).unwrap();
            files.protect().unwrap();
            println!("edited {}", number + 1);
            files.save("big.txt").unwrap();
        }
    }
    let root = project("killed", "<Layout/>");
    fs::write(root.join("big.txt"), file(0)).unwrap();
    for round in 0..12 {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--nocapture", "killing_the_editor_mid_save"]).env(VICTIM, &root).stdout(Stdio::piped());
        let mut victim = command.spawn().unwrap();
        let mut lines = BufReader::new(victim.stdout.take().unwrap()).lines().map_while(Result::ok);
        let edited: u32 = lines.find_map(|line| line.split_once("edited ")?.1.parse().ok()).unwrap();
        std::thread::sleep(std::time::Duration::from_micros(round * round * 60));
        victim.kill().unwrap();
        victim.wait().unwrap();

        let saved = fs::read_to_string(root.join("big.txt")).unwrap();
        assert!(saved == file(number_of(&saved)), "the file is torn");
        let mut files = workspace(&root);
        let text = files.open("big.txt").unwrap().text();
        assert!(number_of(text) >= edited && text == file(number_of(text)), "an edit was lost");
    }
}
