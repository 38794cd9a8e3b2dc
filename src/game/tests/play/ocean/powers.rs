//! What each ocean gives its escort.

use tidewell_sim::ocean::{Dive, Hazard};

use super::*;

/// After one surge at a harvester, with a bastion out of its line: the harvester's hull at once and
/// later, the seconds that it lay open, and the bastion's hull.
fn aftermath(ocean: &str) -> (f32, f32, f32, f32) {
    let mut tank = Tank::escorted(ocean, 300, "");
    tank.meet("harvester", [780.0, -700.0]);
    tank.meet("bastion", [900.0, -1050.0]);
    tank.surge();
    let at_once = tank.one("harvester").hull;
    let open =
        (0..200).take_while(|_| !tank.within(0.05, |tank| tank.one("harvester").awake)).count();
    (at_once, tank.one("harvester").hull, open as f32 / 20.0, tank.one("bastion").hull)
}

#[test]
fn kelp_cuts_ice_freezes_vents_burn_and_a_storm_arcs() {
    let [reef, kelp, ice, vents, storm] = ["reef", "kelp", "ice", "vents", "storm"].map(aftermath);
    assert!(reef.0 < 1.0 && reef.1 == reef.0 && reef.3 == 1.0, "{reef:?}");
    assert!(1.0 - kelp.0 > (1.0 - reef.0) * 3.0, "{kelp:?}");
    assert!(ice.2 > reef.2 * 1.6, "{ice:?}");
    assert!(vents.1 < vents.0 - 0.1, "{vents:?}");
    assert!(storm.3 < 1.0, "{storm:?}");
}

#[test]
fn kelp_fish_cut_tangles_and_vent_fish_thaw_icicles() {
    for (ocean, hazard, left) in [
        ("kelp", "tangle", 0),
        ("vents", "icicle", 0),
        ("reef", "tangle", 1),
        ("kelp", "urchin", 1),
    ] {
        let mut tank = Tank::escorted(
            ocean,
            300,
            &format!(r#"hazards: [(kind: "{hazard}", at: (500, -700))]"#),
        );
        tank.surge();
        let hazards = tank.world().try_query::<&Hazard>().unwrap().iter(tank.world()).count();
        assert_eq!(hazards, left, "{ocean} {hazard}");
    }
}

#[test]
fn in_the_abyss_the_escort_is_a_light_that_grows_and_goes_with_a_surge() {
    let light = |tank: &Tank| {
        tank.world().primary::<Escort>().light(tank.world().resource::<Dive>().escort().power)
    };
    assert_eq!(light(&Tank::escorted("reef", 300, "")), None);
    let [small, mut large] = [300, 1200].map(|fish| Tank::escorted("abyss", fish, ""));
    assert!(light(&large).unwrap().1 > light(&small).unwrap().1 * 1.5);
    large.surge();
    assert!(light(&large).unwrap().0.x > 450.0);
}
