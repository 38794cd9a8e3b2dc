//! What a sea hides, and the three things that reach it.

use tidewell_sim::{Modifiers, PlayerAccess, Progress};

use super::{Tank, shoal};

fn is_found(tank: &Tank) -> bool {
    !tank.world().resource::<Progress>().secrets.is_empty()
}

#[test]
fn a_secret_opens_only_to_its_own_trait_and_lets_its_shoal_out() {
    for (species, opens) in [("tang", true), ("icefish", false)] {
        let schools = shoal(species, 150, [-330, -700]) + &shoal("sparkfish", 200, [1200, -700]);
        let secret =
            r#"(name: "Locker", at: (1200, -700), lock: Trait("blades"), shoal: "sparkfish")"#;
        let mut tank = Tank::new(&format!("schools: [{schools}], secret: {secret}"));
        tank.gather_all(150);
        tank.swim_to([1100.0, -700.0]);
        tank.run_for(0.5);
        tank.ping();
        assert_eq!((is_found(&tank), tank.heads("sparkfish") > 100), (opens, opens), "{species}");
        assert_eq!(tank.fish_accounted_for(), (350, 350));
    }
}

#[test]
fn a_slam_uncovers_a_secret_whose_upgrade_works_at_once() {
    let mut tank = Tank::new(
        r#"secret: (name: "Locker", at: (0, -300), lock: Shockwave, upgrade: "wide wake")"#,
    );
    tank.swim_to([0.0, -300.0]);
    assert!(!is_found(&tank));
    tank.slam(0.2);
    tank.swim_to([0.0, -300.0]);
    assert!(is_found(&tank));
    assert_eq!(tank.world().primary::<Modifiers>().escort.room, 1900.0);
    assert_eq!(tank.points(), 1000);
}

#[test]
fn a_low_tide_uncovers_a_secret() {
    for (tide, opens) in [(300, true), (0, false)] {
        let secret = r#"(name: "Locker", at: (0, -200), lock: Tide)"#;
        let mut tank = Tank::new(&format!("tide: {tide}, secret: {secret}"));
        tank.run_for(1.0);
        tank.swim_to([0.0, -335.0]);
        assert_eq!(is_found(&tank), opens, "{tide}");
    }
}
