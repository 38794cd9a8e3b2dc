//! Tests on the game's own pixels, which need to know where things are in the picture.

mod glow;
mod pair;
mod pointer;
mod scenery;
mod ship;
mod touch;
mod workshop;

use bevy::prelude::*;
use tidewell_content::{AssetFiles, MissionSource};
use tidewell_game::flow::Launch;
use tidewell_game::headless::SteppedGame;
use tidewell_sim::{Controller, PrimaryShip};
use tidewell_view::{CameraView, IsDrawing};

use super::{FastForward, make_ready, open, photograph, settle};

/// An outline needs the pixels of a real screen. The rest do not.
const FULL: UVec2 = UVec2::new(1280, 720);
const SMALL: UVec2 = UVec2::new(640, 360);

struct Shoot {
    game: SteppedGame,
    target: Handle<Image>,
    size: UVec2,
}

impl Shoot {
    fn of(size: UVec2, source: MissionSource, controller: Controller) -> Self {
        let launch = Launch::new(AssetFiles::BuiltIn, source, controller, 0).unwrap();
        let mut game = open(launch, &AssetFiles::BuiltIn, 30).unwrap();
        let target = make_ready(&mut game, size).unwrap();
        Self { game, target, size }
    }

    /// Begins in the middle of a sea that has these `fields`.
    fn in_sea(size: UVec2, fields: &str) -> Self {
        let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
        let mission = format!(
            r#"(start: Sea(planet: "P", at: (0, -400)), bodies: [(name: "P", mass: 2e4, radius: 100,
                atmosphere: 20, sea: ({fields}))])"#
        );
        std::fs::write(&file, mission).unwrap();
        Self::of(size, MissionSource::File(file.path().into()), Controller::Human)
    }

    fn move_ship(&mut self, to: Vec2) {
        let world = self.game.app.world_mut();
        let mut ships = world.query_filtered::<&mut Transform, With<PrimaryShip>>();
        ships.single_mut(world).unwrap().translation = to.extend(0.0);
        self.game.run_for(0.07);
    }

    fn photograph(&mut self) -> Greys {
        let picture = photograph(&mut self.game, &self.target).unwrap();
        let grey = |index| {
            picture.get_color_at(index % self.size.x, index / self.size.x).unwrap().luminance()
        };
        Greys((0..self.size.element_product()).map(grey).collect())
    }

    /// The pixels whose places in the world `wanted` accepts.
    fn pixels(&self, wanted: impl Fn(Vec2) -> bool) -> Vec<usize> {
        let view = self.game.app.world().resource::<CameraView>();
        let place = |index: u32| {
            let share = (UVec2::new(index % self.size.x, index / self.size.x).as_vec2() + 0.5)
                / self.size.as_vec2();
            view.centre + (share - 0.5) * view.size() * Vec2::new(1.0, -1.0)
        };
        (0..self.size.element_product())
            .filter(|it| wanted(place(*it)))
            .map(|it| it as usize)
            .collect()
    }
}

/// The linear luminance of each pixel.
struct Greys(Vec<f32>);

impl Greys {
    /// The luminance that `share` of these pixels are darker than.
    fn quantile(&self, pixels: &[usize], share: f32) -> f32 {
        let mut greys: Vec<_> = pixels.iter().map(|it| self.0[*it]).collect();
        greys.sort_by(f32::total_cmp);
        greys[(greys.len() as f32 * share) as usize]
    }

    /// How different each pixel looks from the same one of `other`, from 0 to 1.
    fn changes(&self, other: &Self) -> impl Iterator<Item = f32> {
        self.0.iter().zip(&other.0).map(|(a, b)| (a.sqrt() - b.sqrt()).abs())
    }

    fn changed_pixels(&self, other: &Self) -> usize {
        self.changes(other).filter(|change| *change > 0.02).count()
    }
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn a_late_picture_is_not_black_on_a_machine_that_loads_the_art_at_once() {
    let launch = Launch::new(AssetFiles::BuiltIn, "first-splash".into(), Controller::Human, 0);
    let mut game = open(launch.unwrap(), &AssetFiles::BuiltIn, 30).unwrap();
    game.app.insert_resource(IsDrawing(false));
    settle(&mut game).unwrap();
    let target = make_ready(&mut game, SMALL).unwrap();
    for (enabled, seconds) in [(true, 2.0), (false, 0.2)] {
        game.app.world_mut().resource_mut::<FastForward>().enabled = enabled;
        game.run_for(seconds);
    }
    let Greys(greys) = Shoot { game, target, size: SMALL }.photograph();
    let lit = greys.iter().filter(|grey| **grey > 0.05).count();
    assert!(lit > greys.len() / 100, "{lit}");
}
