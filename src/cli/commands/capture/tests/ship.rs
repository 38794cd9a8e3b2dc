//! The ship is always plain to see.

use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;
use tidewell_content::{AssetFiles, Catalog};
use tidewell_view::{CameraView, Interpolation};

use super::{FULL, SMALL, Shoot};

/// The ratio that the web's guidelines ask of graphics.
const LEAST_CONTRAST: f32 = 3.0;

fn ship(shoot: &Shoot) -> Vec2 {
    shoot.game.app.world().resource::<Interpolation>().ship.position
}

/// Between what is round the ship and its hull or its outline, whichever stands out more.
fn contrast(shoot: &mut Shoot) -> f32 {
    let (picture, at) = (shoot.photograph(), ship(shoot));
    let hull = shoot.pixels(|place| (place - at).abs().cmplt(Vec2::new(50.0, 20.0)).all());
    let around =
        picture.quantile(&shoot.pixels(|place| (58.0..85.0).contains(&place.distance(at))), 0.5);
    let (lightest, darkest) = (picture.quantile(&hull, 0.85), picture.quantile(&hull, 0.08));
    ((lightest + 0.05) / (around + 0.05)).max((around + 0.05) / (darkest + 0.05))
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn it_contrasts_with_the_band_at_any_height_in_every_ocean() {
    let mut least = f32::MAX;
    for ocean in Catalog::load(&AssetFiles::BuiltIn).unwrap().oceans {
        let mut shoot =
            Shoot::in_sea(FULL, &format!("ocean: {:?}, width: 4000, depth: 1200", ocean.name));
        for height in [-240.0, -120.0, -60.0, -25.0, 0.0] {
            shoot.move_ship(Vec2::Y * height);
            let contrast = contrast(&mut shoot);
            println!("{} at {height}: {contrast:.1}", ocean.name);
            least = least.min(contrast);
        }
    }
    assert!(least >= LEAST_CONTRAST, "{least}");
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn no_panel_covers_it_in_the_corners_of_the_sea() {
    let mut shoot = Shoot::in_sea(SMALL, r#"ocean: "reef", width: 2400, depth: 900"#);
    shoot.photograph();
    let mut has_moved = false;
    for corner in
        [Vec2::new(-1050.0, -850.0), Vec2::new(1120.0, -860.0), Vec2::new(-1150.0, -780.0)]
    {
        shoot.move_ship(corner);
        shoot.game.run_for(1.0);
        let contrast = contrast(&mut shoot);
        let at = ship(&shoot);
        let world = shoot.game.app.world_mut();
        let offset = world.resource::<CameraView>().in_picture(at) * Vec2::new(1.0, -1.0);
        let hull = Rect::from_center_size(
            SMALL.as_vec2() / 2.0 + offset * SMALL.y as f32,
            Vec2::splat(40.0),
        );
        let mut nodes =
            world.query::<(&ComputedNode, &UiGlobalTransform, &UiTransform, &BackgroundColor)>();

        for (node, place, shift, _) in
            nodes.iter(world).filter(|(.., colour)| colour.0.alpha() > 0.5)
        {
            let panel = Rect::from_center_size(place.translation, node.size);
            assert!(panel.intersect(hull).is_empty(), "at {corner}, {panel:?} covers {hull:?}");
            has_moved |= matches!(shift.translation.y, Val::Px(down) if down > 20.0);
        }
        assert!(contrast >= LEAST_CONTRAST, "at {corner}: {contrast}");
    }
    assert!(has_moved, "the ship never reached a panel");
}
