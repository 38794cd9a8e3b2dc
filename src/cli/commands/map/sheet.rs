//! One page of a map: shapes in a mission's units over a grid, drawn as SVG and saved as PNG.

use std::path::Path;

use bevy::color::{Alpha, Srgba};
use bevy::math::{Rect, Vec2, ops};
use resvg::{tiny_skia, usvg};

use crate::cli::Failure;

/// The most room that the drawing takes, in pixels.
const LARGEST_SIZE: Vec2 = Vec2::new(2240.0, 1300.0);
/// The width of the border round the drawing, in pixels.
const BORDER: f32 = 80.0;
/// Grid lines are at least this many pixels apart.
const LEAST_GRID_SPACING: f32 = 80.0;
/// The font size of labels, in pixels.
const FONT_SIZE: f32 = 15.0;
/// The width of every letter of a label, as a share of the font size.
const LETTER_WIDTH: f32 = 0.6;
/// A label is cut off after this many characters.
const LONGEST_LABEL: usize = 48;
const PAPER: Srgba = Srgba::rgb(0.03, 0.06, 0.12);
/// The colour of the grid, the heading and neutral marks.
pub const INK: Srgba = Srgba::rgb(0.86, 0.91, 0.95);

/// One map that is being drawn. Its methods take places in the mission's units, with y up.
pub struct Sheet {
    title: String,
    /// The part of the world that is shown, in the mission's units.
    area: Rect,
    /// Pixels for each unit.
    scale: f32,
    /// The SVG elements that have been drawn so far.
    shapes: String,
    /// The labels, which are placed only when the sheet is saved.
    labels: Vec<Label>,
}

/// Text that names something on the map.
struct Label {
    /// The middle of what it names, in pixels.
    at: Vec2,
    /// How far from there the text stands, in pixels.
    gap: f32,
    colour: Srgba,
    words: String,
}

impl Sheet {
    /// Makes an empty sheet that shows `area` as large as fits.
    pub fn new(title: String, area: Rect) -> Self {
        let scale = (LARGEST_SIZE / area.size()).min_element();
        Self { title, area, scale, shapes: String::new(), labels: Vec::new() }
    }

    fn pixel(&self, at: Vec2) -> Vec2 {
        Vec2::new(at.x - self.area.min.x, self.area.max.y - at.y) * self.scale + BORDER
    }

    fn points(&self, corners: impl IntoIterator<Item = Vec2>) -> String {
        let point = |at| self.pixel(at).to_array().map(|it| format!("{it:.1}")).join(",");
        corners.into_iter().map(point).collect::<Vec<_>>().join(" ")
    }

    /// Draws a filled polygon.
    pub fn fill(&mut self, corners: impl IntoIterator<Item = Vec2>, colour: Srgba) {
        self.shapes +=
            &format!(r#"<polygon points="{}" fill="{}"/>"#, self.points(corners), colour.to_hex());
    }

    /// Draws a filled rectangle.
    pub fn band(&mut self, area: Rect, colour: Srgba) {
        self.fill(
            [area.min, area.min.with_x(area.max.x), area.max, area.max.with_x(area.min.x)],
            colour,
        );
    }

    /// Draws a line through `corners`. `width` is in the mission's units, but the line is never
    /// thinner than a pixel and a half.
    pub fn line(&mut self, corners: impl IntoIterator<Item = Vec2>, width: f32, colour: Srgba) {
        let (points, width) = (self.points(corners), (width * self.scale).max(1.5));
        self.shapes += &format!(
            r#"<polyline points="{points}" fill="none" stroke="{}" stroke-width="{width}"/>"#,
            colour.to_hex()
        );
    }

    /// An ellipse that is outlined, and filled with `opacity`. It is never too small to see.
    pub fn oval(&mut self, at: Vec2, radii: Vec2, colour: Srgba, opacity: f32) {
        let (Vec2 { x, y }, Vec2 { x: rx, y: ry }) =
            (self.pixel(at), (radii * self.scale).max(Vec2::splat(4.0)));
        let (fill, stroke) = (colour.with_alpha(opacity).to_hex(), colour.to_hex());
        self.shapes += &format!(
            r#"<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}" fill="{fill}" stroke="{stroke}"/>"#
        );
    }

    /// A labelled disc.
    pub fn mark(&mut self, at: Vec2, radius: f32, colour: Srgba, label: &str) {
        self.oval(at, Vec2::splat(radius), colour, 0.75);
        self.label(at, radius, colour, label);
    }

    /// Adds a label beside something of this radius. Earlier labels get the better places.
    pub fn label(&mut self, at: Vec2, radius: f32, colour: Srgba, text: &str) {
        if self.area.contains(at) && !text.is_empty() {
            let text = text.chars().take(LONGEST_LABEL).collect();
            self.labels.push(Label {
                at: self.pixel(at),
                gap: (radius * self.scale).clamp(4.0, 120.0) + 5.0,
                colour,
                words: text,
            });
        }
    }

    fn grid(&self) -> String {
        let power = ops::powf(10.0, ops::log10(LEAST_GRID_SPACING / self.scale).floor());
        let step = [1.0, 2.0, 5.0]
            .map(|it| it * power)
            .into_iter()
            .find(|it| it * self.scale >= LEAST_GRID_SPACING);
        let step = step.unwrap_or(power * 10.0);
        let marks = |from: f32, to: f32| {
            ((from / step).ceil() as i32..=(to / step).floor() as i32)
                .map(move |it| it as f32 * step)
        };
        let Rect { min, max } = self.area;
        let rule = |ends, value: f32, nudge: Vec2, anchor| {
            let ([from, _], opacity): ([Vec2; 2], _) =
                (ends, if value == 0.0 { 0.4 } else { 0.13 });
            let line = format!(
                r#"<polyline points="{}" stroke="{}"/>"#,
                self.points(ends),
                INK.with_alpha(opacity).to_hex()
            );
            line + &text(
                self.pixel(from) + nudge,
                FONT_SIZE,
                INK.with_alpha(0.75),
                anchor,
                &value.to_string(),
            )
        };
        let upright = marks(min.x, max.x)
            .map(|x| rule([min.with_x(x), max.with_x(x)], x, Vec2::Y * 24.0, "middle"));
        let level = marks(min.y, max.y)
            .map(|y| rule([min.with_y(y), max.with_y(y)], y, Vec2::new(-8.0, 5.0), "end"));
        upright.chain(level).collect()
    }

    /// Puts each label in the nearest place where it covers no other, with a line back to what it
    /// names, and returns them as SVG.
    fn place_labels(&self, page: Rect) -> String {
        let around = |Label { at, gap, .. }: &Label| {
            Rect::from_center_size(*at, Vec2::splat(gap.min(12.0) * 1.4))
        };
        let mut taken: Vec<Rect> = self.labels.iter().map(around).collect();
        let place = |Label { at, gap, colour, words }: &Label| {
            let size = Vec2::new(words.chars().count() as f32 * LETTER_WIDTH, 1.2) * FONT_SIZE;
            let ways = [
                Vec2::X,
                Vec2::NEG_X,
                Vec2::NEG_Y,
                Vec2::Y,
                Vec2::ONE,
                Vec2::ONE.perp(),
                -Vec2::ONE,
                -Vec2::ONE.perp(),
            ];
            let spot = |ring: u8, way: Vec2| {
                Rect::from_center_size(
                    *at + way * (size / 2.0 + gap + f32::from(ring) * size.y),
                    size,
                )
            };
            let is_free = |it: &Rect| {
                page.union(*it) == page && taken.iter().all(|other| other.intersect(*it).is_empty())
            };
            let free = (0..8).flat_map(|ring| ways.map(|way| spot(ring, way))).find(is_free);
            let chosen = free.unwrap_or(spot(0, Vec2::X));
            taken.push(chosen);
            let end = at.clamp(chosen.min, chosen.max);
            format!(
                r#"<path d="M{} {}L{} {}" stroke="{}"/>"#,
                at.x,
                at.y,
                end.x,
                end.y,
                colour.with_alpha(0.6).to_hex()
            ) + &text(
                chosen.center() + Vec2::Y * FONT_SIZE * 0.35,
                FONT_SIZE,
                *colour,
                "middle",
                words,
            )
        };
        self.labels.iter().map(place).collect()
    }

    /// Renders the sheet and writes it as a PNG file.
    pub fn save(&self, path: &Path) -> Result<(), Failure> {
        let inner = self.area.size() * self.scale;
        let size = (inner + BORDER * 2.0).max(Vec2::X * 1400.0).ceil();
        let heading: String = self.title.chars().take(92).collect();
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}"><rect width="100%" height="100%" fill="{}"/>
            <clipPath id="area"><rect x="{BORDER}" y="{BORDER}" width="{}" height="{}"/></clipPath>
            <g clip-path="url(#area)">{}</g>{}{}{}</svg>"#,
            size.x,
            size.y,
            PAPER.to_hex(),
            inner.x,
            inner.y,
            self.shapes,
            self.grid(),
            self.place_labels(Rect::from_corners(Vec2::splat(BORDER), size - Vec2::Y * BORDER)),
            text(Vec2::new(BORDER, 50.0), 23.0, INK, "start", &heading),
        );
        let fonts = usvg::Resolvers { font: &OneFont, ..Default::default() };
        let tree = usvg::Tree::from_str(&svg, &Default::default(), &fonts)?;
        let mut pixels =
            tiny_skia::Pixmap::new(size.x as u32, size.y as u32).ok_or("the map has no size")?;
        resvg::render(&tree, Default::default(), &mut pixels.as_mut());
        Ok(pixels.save_png(path)?)
    }
}

/// Makes an SVG text element. Every character is written as its number, so that no name from a
/// mission is read as markup.
fn text(at: Vec2, size: f32, colour: Srgba, anchor: &str, words: &str) -> String {
    let legible =
        words.chars().filter(|it| !it.is_control() && !matches!(it, '\u{fffe}' | '\u{ffff}'));
    let words: String = legible.map(|letter| format!("&#{};", u32::from(letter))).collect();
    format!(
        r#"<text x="{}" y="{}" font-size="{size}" text-anchor="{anchor}" fill="{}" stroke="{}" stroke-width="4" stroke-linejoin="round" paint-order="stroke">{words}</text>"#,
        at.x,
        at.y,
        colour.to_hex(),
        PAPER.to_hex(),
    )
}

/// A font resolver that gives the same built-in monospaced font for all text.
struct OneFont;

impl usvg::FontResolver for OneFont {
    fn select_font(&self, _: &usvg::Font) -> Option<usvg::FontKey> {
        Some(usvg::FontKey(0))
    }

    fn select_fallback(
        &self,
        _: char,
        _: &usvg::Font,
        _: &[usvg::FontKey],
    ) -> Option<usvg::FontKey> {
        None
    }

    fn load(&self, _: usvg::FontKey) -> Option<usvg::FontData> {
        Some(usvg::FontData::new(damascene_fonts_jetbrains_mono::JETBRAINS_MONO_VARIABLE, 0))
    }
}
