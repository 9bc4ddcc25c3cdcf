#[path = "../../../maodian-import/tests/it/photoshop/writer.rs"]
#[allow(dead_code, reason = "the importer's own tests use the rest")]
mod writer;

use writer::{Layer, RGB, Setting, descriptor, group, rgb, solid, text};

use crate::sandbox::Sandbox;

const RED: &[u8] = &[220, 40, 40, 255];
const BLUE: &[u8] = &[40, 90, 220, 255];

/// A Photoshop file of 2×2 grey pixels, with no layers.
fn photoshop_file(grey: u8) -> Vec<u8> {
    [&b"8BPS\0\x01\0\0\0\0\0\0\0\x01\0\0\0\x02\0\0\0\x02\0\x08\0\x01"[..], &[0; 14], &[grey; 4]].concat()
}

#[test]
fn an_import_is_a_project_and_can_be_updated() {
    let sandbox = Sandbox::new();
    for grey in [50, 200] {
        sandbox.file("界面.psd", photoshop_file(grey));
        assert!(sandbox.run("import 界面.psd -o ui").passed().out.contains("0 dropped and 0 approximated"));
        assert!(sandbox.run("check ui").passed().out.contains("no faults"));
        assert_eq!(
            sandbox.render("ui --size 3x1").pixels,
            [[grey, grey, grey, 255], [grey, grey, grey, 255], [0; 4]].concat()
        );
    }
}

#[test]
fn a_refused_import_says_why_and_writes_nothing() {
    let sandbox = Sandbox::with_project("");
    sandbox.file("a.psd", photoshop_file(0)).file("b.psd", "text");
    sandbox.run("import a.psd -o ui").failed(1, &["main.xml", "--overwrite"]);
    sandbox.run("import b.psd -o new").failed(1, &["b.psd", "not a Photoshop file"]);
    sandbox.run("import absent.psd -o new").failed(1, &["can't read `absent.psd`"]);
    sandbox.run("import ui -o new").failed(1, &["not a FairyGUI project"]);
    assert!(!sandbox.path("new").exists() && !sandbox.path("ui/art").exists());
    sandbox.run("import a.psd -o ui --overwrite").passed();
}

/// Imports a document into `folder`, and checks the project.
fn import(sandbox: &Sandbox, folder: &str, layers: Vec<Layer>) {
    sandbox.file("a.psd", RGB.layered(layers)).run(&format!("import a.psd -o {folder}")).passed();
    let check = sandbox.run(&format!("check {folder}")).passed();
    assert!(check.out.contains("no faults"), "{}", check.err);
}

#[test]
fn widgets_draw_what_the_importer_flattens() {
    let pair = |left: i32, top: i32| {
        vec![
            solid("a", [left, top, left + 20, top + 20], RED),
            solid("b", [left + 9, top + 9, left + 30, top + 30], BLUE),
        ]
    };
    let blended = |left, top, key| {
        let [lower, upper] = pair(left, top).try_into().ok().unwrap();
        vec![lower, upper.blended(key)]
    };
    let layers = || {
        vec![
            solid("paper", [0, 0, 120, 100], &[200, 190, 150, 255]),
            Layer { opacity: 128, ..group("faded", pair(2, 2)) },
            group("masked", pair(41, 2)).masked([45, 5, 65, 25], 200),
            group("dark", pair(80, 2)).blended(b"mul "),
            group("alone", blended(2, 40, b"mul ")).blended(b"norm"),
            group("open", blended(41, 40, b"scrn")),
            group("lit", blended(80, 40, b"lddg")).blended(b"norm"),
            group("over the edge", blended(2, 85, b"mul ")),
            solid("window", [50, 80, 70, 95], RED),
            solid("view @image", [60, 70, 90, 90], BLUE).clipped(),
        ]
    };
    let sandbox = Sandbox::new();
    import(&sandbox, "widgets", layers());
    import(&sandbox, "flat", vec![group("all @image", layers()).blended(b"norm")]);
    let [widgets, flat] = ["widgets", "flat"].map(|folder| sandbox.render(&format!("{folder} --size 120x120")).pixels);
    let worst = widgets.iter().zip(&flat).map(|(a, b)| a.abs_diff(*b)).enumerate().max_by_key(|(_, gap)| *gap).unwrap();
    assert!(worst.1 <= 2, "{} at {} {}", worst.1, worst.0 / 4 % 120, worst.0 / 480);
}

#[test]
fn buttons_components_and_styled_text_work() {
    let effect = |more: Vec<(&'static str, Setting)>| {
        let common = [("enab", Setting::Flag(true)), ("Clr ", rgb([0; 3])), ("blur", Setting::Number(4.0))];
        Setting::Record(common.into_iter().chain(more).collect())
    };
    let styled = |layer: Layer| {
        let stop = |place, color| Setting::Record(vec![("Lctn", Setting::Number(place)), ("Clr ", rgb(color))]);
        let stops = Setting::List(vec![stop(0.0, [255, 128, 0]), stop(4096.0, [255; 3])]);
        let gradient = effect(vec![("Grad", Setting::Record(vec![("Clrs", stops)]))]);
        let shadow = effect(vec![("Dstn", Setting::Number(3.0))]);
        let effects = vec![("DrSh", shadow), ("OrGl", effect(vec![])), ("FrFX", effect(vec![])), ("GrFl", gradient)];
        layer.block(b"lfx2", [vec![0; 4], descriptor(effects)].concat())
    };
    let button = |name, top: i32, caption, face| {
        let edges = [10, top, 70, top + 20];
        let caption = text("caption", [40.0, f64::from(top) + 15.0], "/Justification 2", &[(caption, "/FontSize 12")]);
        group(name, vec![solid("normal", edges, face), solid("hover", edges, &[0, 255, 0, 255]).hidden(), caption])
    };
    let sandbox = Sandbox::new();
    let layers = vec![
        button("Button @button @component", 4, "007", RED),
        button("Button @button @component copy", 30, "@{No}", BLUE),
        styled(solid("gem", [90, 10, 110, 30], RED)),
        styled(text("title", [4.0, 80.0], "", &[("Title", "/FontSize 20 /Font 1")])),
        styled(text("rich", [4.0, 110.0], "", &[("a [b] ", "/FontSize 20"), ("c", "/FontSize 9 /Strikethrough true")])),
    ];
    import(&sandbox, "ui", layers);
    let script = "assert(ui.find('Button/caption').text == '007' and ui.find('Button_copy/caption').text == '@{No}')
        assert(ui.find('rich').text == 'a [b] c', ui.find('rich').text)
        local clicks = 0
        ui.find('Button'):on('click', function() clicks = clicks + 1 end)
        play.click(40, 14) play.wait(1)
        assert(clicks == 1)";
    let picture = sandbox.file("play.lua", script).render("ui --size 120x120 --play play.lua");
    let pixel = |x: usize, y: usize| &picture.pixels[(y * 120 + x) * 4..][..4];
    assert_eq!([pixel(12, 6), pixel(12, 32)], [&[0, 255, 0, 255], BLUE]);
}
