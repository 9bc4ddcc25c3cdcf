use maodian_pack::Reason;

use crate::Project;

#[test]
fn only_what_a_ui_loads_goes_in_and_the_rest_is_listed() {
    let project = Project::new("", r#"<Script>local name = "secrets.env"</Script>"#);
    project.files("art/a.png lib/util.lua tests/a.lua tests/snapshots/a.png .env .git/config secrets.env hero.psd");
    project.files("main.xml.bak notes.txt").file("languages/en.ftl", "a = A").file("bag.xml", "<Layout/>");
    project.file("service-account.json", r#"{"key": "secret"}"#).file("pom.xml", "<project/>");
    project.file("art/s.atlas", "a.png\nicon\nbounds:0,0,1,1").pack_to("old.pack").unwrap();
    assert_eq!(project.packed(), "art/a.png art/s.atlas bag.xml languages/en.ftl lib/util.lua");

    let left_out = project.pack().0.left_out;
    let paths =
        |reason| left_out.iter().filter(|it| it.reason == reason).map(|it| &*it.path).collect::<Vec<_>>().join(" ");
    assert_eq!(paths(Reason::Hidden), ".env .git/");
    assert_eq!(paths(Reason::Test), "tests/a.lua tests/snapshots/a.png");
    assert_eq!(paths(Reason::Pack), "old.pack");
    assert_eq!(paths(Reason::UnknownKind), "hero.psd main.xml.bak notes.txt pom.xml secrets.env service-account.json");
}

#[test]
fn a_file_that_a_layout_loads_goes_in_whatever_its_name() {
    let widgets = r#"<Image src="logo.dat"/><Script src="tests/shared.lua"/><Image src="icons/{kind}"/>"#;
    let project = Project::new("", widgets);
    project.file("logo.dat", maodian_sprites::encode_png(1, 1, &[255; 4]));
    project.files("tests/shared.lua tests/a.lua icons/a.png icons/a.psd");
    assert_eq!(project.packed(), "icons/a.png logo.dat tests/shared.lua");
}

#[test]
fn patterns_match_files_and_folders_as_people_write_them() {
    let all = "data/a.csv data/deep/b.csv data/.key .config/c.ini art/a.png art/raw/b.png tests/a.lua";
    for (settings, expected) in [
        ("include = 'data'", "art/a.png art/raw/b.png data/a.csv data/deep/b.csv"),
        ("include = ['DATA/*.csv']\nexclude = 'art/'", "data/a.csv"),
        ("include = ['*.csv']\nexclude = ['./art/**', 'deep']", "data/a.csv"),
        ("include = ['.config', 'data/.key']\nexclude = ['*.png']", ".config/c.ini data/.key"),
        ("include = ['tests/**']\nexclude = ['art\\raw']", "art/a.png tests/a.lua"),
        ("include = ['**']\nexclude = ['/art', '*.toml']", "data/a.csv data/deep/b.csv tests/a.lua"),
    ] {
        assert_eq!(Project::new(&format!("[pack]\n{settings}"), "").files(all).packed(), expected, "{settings}");
    }
}

#[test]
fn a_pattern_that_can_match_nothing_is_reported() {
    let (report, _) = Project::new("[pack]\ninclude = 'dta'\nexclude = ['secrte', '*.bak']", "").pack();
    let warnings: Vec<_> = report.warnings.iter().map(|warning| warning.message()).collect();
    assert_eq!(warnings, ["`dta` matches no file", "`secrte` matches no file"]);
    for pattern in ["../a", "C:/a", "!a", "*.{psd,bak}", "a**"] {
        let refusal = Project::new(&format!("[pack]\nexclude = '{pattern}'"), "").pack_to("../a.pack").unwrap_err();
        assert!(refusal.to_string().contains("not a usable pattern"), "{refusal}");
    }
}

#[test]
fn an_included_file_keeps_its_bytes() {
    let project = Project::new("[pack]\ninclude = 'cursor.png'\ntrim = true", "");
    let (_, pack) = project.files("cursor.png").pack();
    assert_eq!(*pack.read("cursor.png").unwrap().bytes, *std::fs::read(project.path("cursor.png")).unwrap());
}

#[test]
fn trimming_keeps_all_art_that_may_be_used() {
    let widgets = r#"<Image src="a.png"/><Image src="icons/{kind}.png"/><Image src="s.atlas#b"/>
<Clip src="fx/hit_1.png" frames="2"/><RichText markup="@tip"/><Script>ui.data.icon = "by-script.png"</Script>"#;
    let project = Project::new("[pack]\ntrim = true", widgets);
    let used = "a.png a@2x.png by-script.png coin.png fx/hit_1.png fx/hit_2.png icons/x.png languages/de/a.png s.png";
    project.files(used).files("unused.png old.png").file("languages/de.ftl", "tip = [img=coin.png]");
    project.file("s.atlas", "s.png\nb\nbounds:0,0,1,1").file("old.atlas", "old.png\nb\nbounds:0,0,1,1");
    let (report, pack) = project.pack();
    assert!(used.split(' ').all(|path| pack.exists(path)), "{:?}", report.left_out);
    let left_out: Vec<_> = report.left_out.iter().map(|it| (it.path.as_str(), it.reason)).collect();
    assert_eq!(left_out, ["old.atlas", "old.png", "unused.png"].map(|path| (path, Reason::Unused)));
}

#[test]
fn a_pack_packs_again_to_the_same_bytes() {
    let project = Project::new("[pack]\ninclude = '*.csv'", r#"<Image src="a.png"/>"#);
    project.files("a.png a.csv").pack();
    let [first, second] = ["../ui.pack", "../again.pack"].map(|path| project.path(path));
    let source = maodian::find_project(&first).unwrap();
    let report = maodian_pack::pack(&source, &second, &Default::default(), &maodian::new_ui, |_| ()).unwrap();
    assert!(report.warnings.is_empty(), "{}", report.warnings);
    assert_eq!(std::fs::read(first).unwrap(), std::fs::read(second).unwrap());
}
