//! The cases in egui, with meshes built by hand and the log culled by hand. The numbers are those of `scene.h`.

use std::collections::VecDeque;

use cpu_time::ThreadTime;
use egui::{
    Align2, Color32, Context, Event, FontData, FontDefinitions, FontFamily, FontId, Image, Mesh, Pos2, RawInput, Rect,
    ScrollArea, Sense, TextureId, Ui, UiBuilder, Vec2, pos2, vec2,
};

const FONT_FILE: &str = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";
const FONT: FontId = FontId::proportional(14.0);
const SCREEN: Vec2 = vec2(1920.0, 1080.0);
const SHEET: TextureId = TextureId::User(1);
const WHITE: Color32 = Color32::WHITE;

fn lines(kind: &str) -> Vec<String> {
    let folder = std::env::var("BENCH_DATA").expect("BENCH_DATA is set");
    let text = std::fs::read_to_string(format!("{folder}/{kind}.txt")).expect("the texts were written");
    text.lines().map(String::from).collect()
}

fn triangle(frame: usize) -> f32 {
    (200 - (frame % 400).abs_diff(200)) as f32
}

/// `frame` returns its draws.
fn measure(mut frame: impl FnMut(usize) -> usize) {
    (1..=60).for_each(|number| _ = frame(number));
    let (mut total, mut timed, mut draws) = (0.0, 0, 0);
    while timed < 1000 && (timed < 30 || total < 2.0) {
        let start = ThreadTime::now();
        draws = frame(61 + timed);
        (total, timed) = (total + start.elapsed().as_secs_f64(), timed + 1);
    }
    println!("mean={:.2} draws={draws}", total * 1e6 / timed as f64);
}

fn input(frame: usize, size: Vec2) -> RawInput {
    let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size));
    RawInput { screen_rect, time: Some(frame as f64 / 60.0), max_texture_side: Some(4096), ..RawInput::default() }
}

fn run_frame(context: &Context, input: RawInput, area: Rect, mut contents: impl FnMut(&mut Ui)) -> usize {
    let mut output = context.run_ui(input, |ui| {
        let mut ui = ui.new_child(UiBuilder::new().max_rect(area));
        ui.spacing_mut().item_spacing.y = 0.0;
        contents(&mut ui);
    });
    output.textures_delta.clear();
    context.tessellate(std::mem::take(&mut output.shapes), 1.0).len()
}

fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::from_min_size(pos2(x, y), vec2(width, height))
}

fn icon_uv(index: usize) -> Rect {
    rect((index % 8) as f32 / 8.0, (2 + index % 32 / 8) as f32 / 8.0, 0.125, 0.125)
}

fn mesh(quads: usize) -> Mesh {
    let mut mesh = Mesh::with_texture(SHEET);
    mesh.reserve_vertices(quads * 4);
    mesh.reserve_triangles(quads * 2);
    mesh
}

fn nine_slice(mesh: &mut Mesh, Rect { min, max }: Rect, color: Color32) {
    let [xs, ys] = [0, 1].map(|axis| [min[axis], min[axis] + 6.0, max[axis] - 6.0, max[axis]]);
    let uv = [0.0, 6.0, 34.0, 40.0].map(|texel| texel / 256.0);
    for (x, y) in (0..9).map(|at| (at % 3, at / 3)) {
        let cell = |xs: [f32; 4], ys: [f32; 4]| Rect { min: pos2(xs[x], ys[y]), max: pos2(xs[x + 1], ys[y + 1]) };
        mesh.add_rect_with_uv(cell(xs, ys), cell(uv, uv), color);
    }
}

fn draw_bag(ui: &mut Ui, window: Rect, counts: &[String]) {
    let cell = window.size() / vec2(40.0, 25.0);
    let slot = |at: usize| Rect::from_min_size(window.min + vec2((at % 40) as f32, (at / 40) as f32) * cell, cell);
    let mut images = mesh(10_009);
    nine_slice(&mut images, window, WHITE);
    for at in 0..counts.len() {
        let is_hovered = ui.interact(slot(at), ui.scope_id().with(at), Sense::click()).hovered();
        nine_slice(&mut images, slot(at), if is_hovered { Color32::YELLOW } else { WHITE });
        images.add_rect_with_uv(
            Rect::from_min_size(slot(at).min + vec2(4.0, 4.0), Vec2::splat(32.0)),
            icon_uv(at),
            WHITE,
        );
    }
    ui.painter().add(images);
    for (at, count) in counts.iter().enumerate() {
        ui.painter().text(slot(at).max - vec2(3.0, 2.0), Align2::RIGHT_BOTTOM, count, FONT, WHITE);
    }
}

fn bag(context: &Context, name: &str) {
    let mut counts: Vec<usize> = (0..1000).map(|slot| slot * 41 % 999 + 1).collect();
    let mut texts: Vec<String> = counts.iter().map(usize::to_string).collect();
    measure(|frame| {
        let (mut raw, mut window) = (input(frame, SCREEN), rect(20.0, 20.0, 1600.0, 1000.0));
        match name {
            "hover" => {
                let slot = frame * 37 % 1000;
                raw.events.push(Event::PointerMoved([slot % 40, slot / 40].map(|at| (40 + at * 40) as f32).into()));
            }
            "text10" => (0..10).map(|nth| (frame * 10 + nth) * 97 % 1000).for_each(|slot| {
                counts[slot] = counts[slot] % 999 + 1;
                texts[slot] = counts[slot].to_string();
            }),
            "move" => window = window.translate(vec2(triangle(frame), 0.0)),
            "resize" => {
                window = Rect::from_min_size(Pos2::ZERO, SCREEN - Vec2::splat(triangle(frame)));
                raw.screen_rect = Some(window);
            }
            _ => {}
        }
        run_frame(context, raw, window, |ui| draw_bag(ui, window, &texts))
    });
}

fn plates(context: &Context) {
    let (names, mut bars) = (lines("names"), [1.0; 500]);
    measure(|frame| {
        for plate in (0..50).map(|nth| (frame * 50 + nth) % 500) {
            bars[plate] = (10 + (plate * 7 + frame * 13) % 90) as f32 / 100.0;
        }
        run_frame(context, input(frame, SCREEN), Rect::from_min_size(Pos2::ZERO, SCREEN), |ui| {
            for (plate, bar) in bars.iter().enumerate() {
                let x = (plate * 131 % 1600) as f32 + triangle(frame + plate);
                let y = (plate * 71 % 840) as f32 + triangle(frame + plate * 3);
                let mut images = mesh(2);
                images.add_rect_with_uv(rect(x, y, 100.0, 30.0), icon_uv(0), WHITE);
                images.add_rect_with_uv(rect(x + 2.0, y + 20.0, 96.0 * bar, 8.0), icon_uv(1), WHITE);
                ui.painter().add(images);
                ui.painter().text(pos2(x + 50.0, y), Align2::CENTER_TOP, &names[plate], FONT, WHITE);
            }
        })
    });
}

fn chat(context: &Context) {
    let (texts, colors) = (lines("chat"), [WHITE, Color32::GOLD, Color32::GREEN, Color32::LIGHT_BLUE]);
    let message = |number: usize| (texts[number % texts.len()].clone(), colors[number % 4], None::<f32>);
    let mut log: VecDeque<_> = (0..1000).map(message).collect();
    measure(|frame| {
        log.pop_front();
        log.push_back(message(999 + frame));
        run_frame(context, input(frame, SCREEN), rect(0.0, 0.0, 600.0, 400.0), |ui| {
            ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show_viewport(ui, |ui, view| {
                let (width, corner, mut y) = (ui.available_width(), ui.max_rect().min, 0.0);
                for (text, color, height) in &mut log {
                    let galley = || ui.painter().layout(text.clone(), FONT, *color, width);
                    let height = *height.get_or_insert_with(|| galley().size().y);
                    if y + height > view.min.y && y < view.max.y {
                        ui.painter().galley(corner + vec2(0.0, y), galley(), *color);
                    }
                    y += height;
                }
                ui.set_height(y);
            });
        })
    });
}

fn list(context: &Context) {
    let items = lines("items");
    measure(|frame| {
        run_frame(context, input(frame, SCREEN), rect(0.0, 0.0, 600.0, 800.0), |ui| {
            let area = ScrollArea::vertical().auto_shrink(false).vertical_scroll_offset(frame as f32 * 7.0);
            area.show_rows(ui, 32.0, items.len(), |ui, rows| {
                for row in rows {
                    ui.horizontal(|ui| {
                        ui.add(Image::new((SHEET, Vec2::splat(32.0))).uv(icon_uv(row)));
                        ui.label(&items[row]);
                        ui.label(row.to_string());
                    });
                }
            });
        })
    });
}

fn main() {
    let (context, mut fonts) = (Context::default(), FontDefinitions::empty());
    let font = FontData::from_owned(std::fs::read(FONT_FILE).expect("the font is installed"));
    fonts.font_data.insert("font".into(), font.into());
    fonts.families =
        [FontFamily::Proportional, FontFamily::Monospace].map(|family| (family, vec!["font".into()])).into();
    context.set_fonts(fonts);
    context.all_styles_mut(|style| (style.override_font_id, style.interaction.selectable_labels) = (Some(FONT), false));
    match std::env::args().nth(1).expect("a case is named").as_str() {
        "plates" => plates(&context),
        "chat" => chat(&context),
        "list" => list(&context),
        name => bag(&context, name),
    }
}
