//! One picture holds both ships.

use bevy::prelude::*;
use tidewell_view::{CameraView, Interpolation};

use super::{SMALL, Shoot};

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn both_are_in_it_at_every_moment_however_fast_they_part() {
    let mut shoot = Shoot::in_sea(SMALL, r#"ocean: "reef", width: 7000, depth: 2400"#);
    let knock = "0 pad2 connect\n0.1 pad2 button LeftTrigger 1\n0.1 pad2 button RightTrigger 1";
    shoot.game.feed(knock).unwrap();
    shoot.game.run_for(1.3);
    shoot.photograph();
    let parting =
        "0 key D down\n0 key C down\n0 pad2 button LeftTrigger2 1\n0 pad2 axis LeftStickX -1";
    shoot.game.feed(&format!("{parting}\n2 pad2 axis LeftStickY -0.7")).unwrap();
    let ships =
        |shoot: &Shoot| Vec::from_iter(shoot.game.app.world().resource::<Interpolation>().ships());
    for _ in 0..70 {
        shoot.game.run_for(0.1);
        let view = shoot.game.app.world().resource::<CameraView>();
        for offset in ships(&shoot).into_iter().map(|it| (it - view.centre) / view.size()) {
            assert!(offset.abs().max_element() < 0.49, "{offset}");
        }
    }
    let picture = shoot.photograph();
    let [first, second] = ships(&shoot)[..] else { panic!("there are not two") };
    assert!(first.distance(second) > 5000.0, "{first} {second}");
    for ship in [first, second] {
        let near = |reach: f32| shoot.pixels(|it| it.distance(ship) < reach);
        let (hull, around) =
            (picture.quantile(&near(70.0), 0.9), picture.quantile(&near(300.0), 0.5));
        assert!(hull + 0.05 > (around + 0.05) * 3.0, "{hull} on {around} at {ship}");
    }
}
