//! Schools have depth, set pieces are there to see, and a change of view has no seam.

use std::ops::Range;

use bevy::prelude::*;
use tidewell_content::{AssetFiles, Catalog, MissionSource};
use tidewell_effects::Shoal;
use tidewell_game::headless::SteppedGame;
use tidewell_sim::{Controller, Place, Progress};
use tidewell_view::{Art, DrawSystems, SimulatedFish};

use super::{SMALL, Shoot};

/// The fish that are drawn, from the back of the school to the front.
#[derive(Resource)]
struct Shown(Range<usize>);

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn near_fish_are_larger_and_plainer_than_far_ones() {
    let mut shoot = Shoot::in_sea(
        SMALL,
        r#"ocean: "reef", width: 3000, depth: 1200,
            schools: [(species: "mackerel", count: 600, home: (0, -620), range: (200, 60))]"#,
    );
    let hide = |shown: Res<Shown>, mut shoal: Single<&mut Shoal, With<SimulatedFish>>| {
        let others =
            shoal.bodies.iter_mut().enumerate().filter(|(index, _)| !shown.0.contains(index));
        others.for_each(|(_, body)| body.length = 0.0);
    };
    shoot
        .game
        .app
        .insert_resource(Shown(0..0))
        .add_systems(Update, hide.in_set(DrawSystems::Finish));
    shoot.game.run_for(3.0);
    let [none, far, near] = [0..0, 60..160, 500..600].map(|range| {
        shoot.game.app.insert_resource(Shown(range));
        shoot.photograph()
    });
    let [(far_area, far_contrast), (near_area, near_contrast)] = [far, near].map(|picture| {
        let area = picture.changed_pixels(&none) as f32;
        (area, picture.changes(&none).sum::<f32>() / area)
    });
    assert!(far_area > 300.0 && near_area > far_area * 2.0, "{far_area} {near_area}");
    assert!(near_contrast > far_contrast * 1.5, "{far_contrast} {near_contrast}");
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn every_set_piece_draws() {
    let landmarks = Catalog::load(&AssetFiles::BuiltIn).unwrap().landmarks;
    let site = |index: usize| Vec2::new(index as f32 * 1100.0 - 9000.0, -760.0);
    let plans = landmarks.iter().enumerate();
    let plans: String = plans
        .map(|(index, it)| format!("(kind: {:?}, at: ({}, -760)),", it.name, site(index).x))
        .collect();
    let mut shoot = Shoot::in_sea(
        SMALL,
        &format!(r#"ocean: "reef", width: 20000, depth: 1000, landmarks: [{plans}]"#),
    );
    for (index, landmark) in landmarks.iter().enumerate() {
        shoot.move_ship(site(index));
        let with = shoot.photograph();
        let world = shoot.game.app.world_mut();
        let art = world.resource::<Art>().get(&landmark.art);
        let mut sprites = world.query::<(&Sprite, &mut Visibility)>();
        *sprites.iter_mut(world).find(|(it, _)| it.image == art).unwrap().1 = Visibility::Hidden;
        let area = with.changed_pixels(&shoot.photograph());
        assert!(area > 6000, "{}: {area}", landmark.name);
    }
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn the_sanctuary_flowers_as_fish_are_brought_to_it() {
    let mut shoot = Shoot::in_sea(
        SMALL,
        r#"ocean: "abyss", width: 3000, depth: 1400, sanctuary: (at: (420, -400), radius: 150),
            schools: [(species: "sardine", count: 900, home: (0, -400), range: (150, 60))]"#,
    );
    shoot.game.run_for(1.0);
    let bare = shoot.photograph();
    let reef = Vec2::new(420.0, -400.0);
    let rim = |shoot: &Shoot| shoot.pixels(|at| (215.0..260.0).contains(&at.distance(reef)));
    let before = bare.quantile(&rim(&shoot), 0.7);
    shoot.game.feed("1.5 key E down\n1.6 key E up\n4.5 key E down\n4.6 key E up\n7.5 key E down\n7.6 key E up").unwrap();
    shoot.game.run_for(9.0);
    shoot.move_ship(reef);
    shoot.game.run_for(7.0);
    let sheltered = shoot.game.app.world().resource::<Progress>().fish_saved();
    let after = shoot.photograph().quantile(&rim(&shoot), 0.7);
    assert!(sheltered > 500 && after > before * 2.0, "{sheltered} fish: {before} then {after}");
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn a_plunge_and_a_breach_have_no_cut() {
    let mut scout = SteppedGame::new(["first-splash", "--pilot", "--fps", "30"]).unwrap();
    let mut shoot = Shoot::of(SMALL, MissionSource::from("first-splash"), Controller::Pilot);
    let (mut played, mut frames) = (0, 0);
    for _ in ["plunge", "breach"] {
        let place = |game: &SteppedGame| *game.app.world().resource::<Place>();
        let before = place(&scout);
        while place(&scout) == before {
            scout.run_for(1.0 / 30.0);
            frames += 1;
            assert!(frames < 30 * 200);
        }
        (played..frames - 2).for_each(|_| shoot.game.run_for(1.0 / 30.0));
        played = frames;
        let [last, first] = [(); 2].map(|()| {
            shoot.game.run_for(1.0 / 30.0);
            (place(&shoot.game), shoot.photograph())
        });
        assert!(last.0 == before && first.0 != before);
        let change = last.1.changes(&first.1).sum::<f32>() / SMALL.element_product() as f32;
        println!("from {before:?}: {change}");
        assert!(change < 0.04, "from {before:?}: {change}");
    }
}
