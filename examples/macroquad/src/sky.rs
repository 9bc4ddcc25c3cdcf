//! The game: lanterns rise, and the player catches them before they leave.

use macroquad::prelude::*;
use macroquad::rand::gen_range;

const RADIUS: f32 = 26.0;
pub(crate) const LIVES: i64 = 5;

pub(crate) struct Sky {
    /// As fractions of the window.
    lanterns: Vec<Vec2>,
    until_next: f32,
    pub score: i64,
    pub lives: i64,
}

fn on_screen(lantern: Vec2) -> Vec2 {
    vec2(lantern.x * screen_width() + (lantern.y * 9.0).sin() * 14.0, lantern.y * screen_height())
}

impl Sky {
    pub(crate) fn new() -> Self {
        Self {
            lanterns: vec![vec2(0.2, 0.7), vec2(0.5, 0.85), vec2(0.8, 0.95)],
            until_next: 0.5,
            score: 0,
            lives: LIVES,
        }
    }

    pub(crate) fn step(&mut self, seconds: f32) {
        let pace = 1.0 + self.score as f32 / 30.0;
        self.until_next -= seconds * pace;
        if self.until_next < 0.0 {
            self.until_next = gen_range(0.8, 1.6);
            self.lanterns.push(vec2(gen_range(0.1, 0.9), 1.06));
        }
        self.lanterns.iter_mut().for_each(|lantern| lantern.y -= 0.1 * seconds * pace);
        let lost = self.lanterns.extract_if(.., |lantern| lantern.y < -0.06).count();
        self.lives = (self.lives - lost as i64).max(0);
    }

    pub(crate) fn catch(&mut self, at: Vec2) {
        self.score +=
            self.lanterns.extract_if(.., |lantern| on_screen(*lantern).distance(at) < RADIUS * 1.3).count() as i64;
    }

    pub(crate) fn draw(&self, has_stars: bool) {
        clear_background(Color::from_hex(0x14_1a38));
        for star in (0..90).filter(|_| has_stars).map(|star| star as f32) {
            let at = vec2((star * 0.754_877).fract() * screen_width(), (star * 0.569_84).fract() * screen_height());
            draw_circle(at.x, at.y, 1.0 + star % 3.0 * 0.4, Color::new(0.8, 0.85, 1.0, 0.6));
        }
        for at in self.lanterns.iter().copied().map(on_screen) {
            for reach in [1.3, 1.6, 1.9] {
                draw_poly(at.x, at.y, 40, RADIUS * reach, 0.0, Color::new(1.0, 0.6, 0.2, 0.07));
            }
            draw_rectangle(at.x - 9.0, at.y - RADIUS - 3.0, 18.0, RADIUS * 2.0 + 6.0, GOLD);
            draw_poly(at.x, at.y, 40, RADIUS, 0.0, Color::from_hex(0xe8_4a33));
            draw_ellipse(at.x, at.y, RADIUS * 0.5, RADIUS * 0.92, 0.0, Color::from_hex(0xff_8a48));
        }
    }
}
