use super::resources::clip;
use super::{Project, has};

#[test]
fn faults_are_reported_with_their_places_and_stop_nothing() {
    let project = Project::of(
        r#"<displayList>
<image id="a" src="gone" size="5,5"/>
<component id="b" src="Main"/>
<loader3D id="c" url="ui://Kit/hero"><relation target="nobody" sidePair="left-left"/></loader3D>
<text id="d" faceDilate="1"><gearText controller="none"/></text>
<component id="e" src="Broken"/><image id="f" src="escape"/>
</displayList><transition name="t"><item type="XY" target="z" value="1,1"/></transition>"#,
    )
    .resource("component", "Broken.xml", "", "<component>")
    .resource("movieclip", "short.jta", "", &clip()[..40])
    .resource("font", "body.ttf", "", "version https://git-lfs")
    .resource("image", "text.png", "", "no picture");
    let project =
        Project { resources: project.resources + r#"<image id="escape" name="x.png" path="/../../../"/>"#, ..project };
    has(
        &project.notes(),
        &[
            "assets/Kit/Main.xml:2:2: the picture `ui://kit00000gone` is missing",
            "Main.xml:3:2: the component `Main` would contain itself",
            "Main.xml:4:2: a `loader3D` has no counterpart",
            "a relation to `nobody`",
            "Main.xml:5:2: `faceDilate=\"1\"`",
            "a `gearText` whose controller is missing",
            "for `z`",
            "the component `Broken`",
            "the movieclip `short`",
            "the font `body`",
            "the image `text`",
            "the image `x`",
        ],
    );
    assert_eq!(project.show().rect("m/a"), [0.0, 0.0, 5.0, 5.0]);
}

#[test]
fn components_that_multiply_or_nest_without_end_are_cut_off() {
    let holding = |project: Project, (level, copies): (usize, usize)| {
        let instance = format!(r#"<component src="C{}"/>"#, level + 1);
        project.component(
            &format!("C{level}"),
            r#"size="9,9""#,
            &format!("<displayList>{}</displayList>", instance.repeat(copies)),
        )
    };
    has(&(0..12).map(|level| (level, 10)).fold(Project::default(), holding).notes(), &["limit of 200000 objects"]);
    has(
        &(0..300).map(|level| (level, 1)).fold(Project::default(), holding).notes(),
        &["limit of 40 nested components"],
    );
}

#[test]
fn no_name_of_the_source_hides_one_of_ours() {
    let controllers =
        ["size", "min-size", "end", "2nd", "", "size"].map(|name| format!(r#"<controller name="{name}" pages="0,"/>"#));
    let project = ["Button", "When", "1 (old)"]
        .iter()
        .fold(Project::of(&controllers.concat()), |project, name| project.component(name, "", ""));
    let index = project.import().text(".maodian/import.json").unwrap().to_owned();
    has(&index, &["KitButton", "KitWhen", "Kit1__old_"]);
    let test = project.show();
    let parameters = test.ui.parameter_names(test.find("m"));
    assert_eq!(parameters, ["size_state", "min_size_state", "end_state", "_2nd", "_state", "size_state_2"]);
}

/// Components that use most of the format, and refer to each other as `A`, `B` and so on.
const SAMPLES: &str = include_str!("samples.txt");

/// Gives a few attributes the value of another, or an odd one.
fn shuffled(xml: &str, random: &mut fastrand::Rng) -> String {
    const ODD: [&str; 10] = ["", "-", "0", "-1", "1e30", "-5,-5", "true", "{x}", "@a'\\", "0,0,0,0"];
    let all: Vec<_> = SAMPLES.split('"').collect();
    let mut pieces: Vec<_> = xml.split('"').collect();
    for _ in 0..1 + pieces.len() / 24 {
        let at = random.usize(..pieces.len() / 2) * 2 + 1;
        let name = pieces[at - 1].rsplit(' ').next().unwrap();
        let alike: Vec<_> = all.chunks_exact(2).filter(|pair| pair[0].ends_with(name)).map(|pair| pair[1]).collect();
        pieces[at] = if random.bool() { random.choice(ODD) } else { random.choice(alike) }.unwrap();
    }
    pieces.join("\"")
}

#[test]
fn whatever_the_source_says_the_result_has_no_errors() {
    let rounds = std::env::var("MAODIAN_ROUNDS").map_or(10, |rounds| rounds.parse().unwrap());
    let mut failures = String::new();
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut project = Project::default()
            .image("pic", r#"scale="9grid" scale9grid="1,1,2,2""#, [4, 4], [255; 4])
            .resource("movieclip", "fx.jta", "", clip())
            .resource("sound", "tick.wav", "", "RIFF");
        let mut probe = String::new();
        for (name, xml) in ('A'..).zip(SAMPLES.split("\n\n")) {
            let xml = if seed == 0 { xml.into() } else { shuffled(xml, &mut random) };
            project = project.resource("component", &format!("{name}.xml"), "", xml);
            probe += &format!(r#"<Import src="Kit/{name}.xml"/><{name}/>"#);
        }
        let (first, second) = (project.import(), project.import());
        assert!(first.paths().all(|path| first.bytes(path) == second.bytes(path)), "seed {seed}");
        let mut test = project.load();
        test.allow_diagnostics();
        let mut faults = test.ui.check_project();
        test.file("probe.xml", format!("<Layout>{probe}</Layout>"));
        let opened = test.ui.open("probe.xml");
        test.ui.report_failure(opened);
        test.wait(0.1);
        faults.extend(test.diagnostics());
        if let Some(fault) = faults.iter().find(|fault| fault.is_error()) {
            failures += &format!("seed {seed}: {fault}\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}
