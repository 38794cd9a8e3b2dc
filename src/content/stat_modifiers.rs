//! Upgrades and difficulties. Both are lists of changes to the game's numbers.

use serde::Deserialize;

use super::Catalog;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatModifiers {
    pub name: String,
    pub text: String,
    /// In salvage.
    #[serde(default)]
    pub cost: u32,
    pub changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Change {
    Times(Stat, f32),
    Plus(Stat, f32),
}

/// A number in the data files. A weapon is given by its place in `weapons.ron`, from 0.
#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Stat {
    Frailty,
    Mending,
    TankSeconds,
    BoostSpeed,
    Ramming,
    PodDrag,
    CallReach,
    CallSeconds,
    SonarStun,
    Pellets(usize),
    Spread(usize),
    Damage(usize),
    Reload(usize),
    BlastRadius(usize),
    EnemyHull,
    EnemyWarning,
    EnemyReload,
}

impl Catalog {
    pub fn modified<'a>(&self, modifiers: impl IntoIterator<Item = &'a StatModifiers>) -> Self {
        let mut catalog = self.clone();
        for change in modifiers.into_iter().flat_map(|modifier| &modifier.changes) {
            match *change {
                Change::Times(stat, factor) => catalog.change(stat, |it| *it *= factor),
                Change::Plus(stat, more) => catalog.change(stat, |it| *it += more),
            }
        }
        catalog
    }

    fn change(&mut self, stat: Stat, mut change: impl FnMut(&mut f32)) {
        let Self { tuning, weapons, enemies, .. } = self;
        let enemies = enemies.iter_mut();
        match stat {
            Stat::Frailty => change(&mut tuning.ship.frailty),
            Stat::Mending => change(&mut tuning.cover.mending),
            Stat::TankSeconds => change(&mut tuning.flight.tank_seconds),
            Stat::BoostSpeed => change(&mut tuning.swim.boost_speed),
            Stat::Ramming => change(&mut tuning.swim.ramming),
            Stat::PodDrag => change(&mut tuning.tow.pod_drag),
            Stat::CallReach => change(&mut tuning.sonar.call_reach),
            Stat::CallSeconds => change(&mut tuning.sonar.call_seconds),
            Stat::SonarStun => change(&mut tuning.sonar.stun),
            Stat::Pellets(weapon) => weapons.get_mut(weapon).into_iter().for_each(|it| {
                let mut pellets = it.volley.pellets as f32;
                change(&mut pellets);
                it.volley.pellets = pellets as u32;
            }),
            Stat::Spread(it) => {
                weapons.get_mut(it).into_iter().for_each(|it| change(&mut it.volley.spread))
            }
            Stat::Damage(it) => {
                weapons.get_mut(it).into_iter().for_each(|it| change(&mut it.volley.damage))
            }
            Stat::Reload(it) => {
                weapons.get_mut(it).into_iter().for_each(|it| change(&mut it.reload))
            }
            Stat::BlastRadius(weapon) => {
                let blast = weapons.get_mut(weapon).and_then(|it| it.volley.blast.as_mut());
                blast.into_iter().for_each(|blast| change(&mut blast.radius));
            }
            Stat::EnemyHull => enemies.for_each(|it| change(&mut it.hull)),
            Stat::EnemyWarning => enemies.for_each(|it| {
                it.gun.iter_mut().for_each(|gun| change(&mut gun.warning));
                it.dash.iter_mut().for_each(|dash| change(&mut dash.warning));
            }),
            Stat::EnemyReload => enemies.for_each(|it| {
                it.gun.iter_mut().for_each(|gun| change(&mut gun.reload));
                it.dash.iter_mut().for_each(|dash| change(&mut dash.rest));
            }),
        }
    }
}
