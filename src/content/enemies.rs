//! Kinds of enemy, each a body and a list of behaviours. Lengths are in sea units, times in seconds, and
//! hull and damage in whole hulls of the player's ship.

use bevy::math::Vec2;
use serde::{Deserialize, Deserializer};

use super::named::Named;
use super::{AssetName, Behaviour, BehaviourKind, EnemyKindId};

/// An entry of `enemies.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyKind {
    /// What missions and the code call it.
    pub name: String,
    /// What the HUD calls it. If the file leaves it out, it is the name in words.
    #[serde(default)]
    pub title: String,
    /// An SVG under `assets/art`.
    pub art: AssetName,
    /// How wide the picture is drawn.
    pub width: f32,
    #[serde(default)]
    pub stance: Stance,
    #[serde(default)]
    pub limbs: Vec<Limb>,
    pub radius: f32,
    pub hull: f32,
    /// The chance that its wreck leaves a pickup.
    #[serde(default)]
    pub loot: f32,
    pub boss: Option<Boss>,
    /// What its wreck becomes.
    pub next: Option<Named<EnemyKindId>>,
    #[serde(default, deserialize_with = "in_tick_order")]
    pub behaviours: Vec<Behaviour>,
}

/// Sorts the behaviours as they are read, so that the order of a file's list changes nothing.
fn in_tick_order<'de, D: Deserializer<'de>>(file: D) -> Result<Vec<Behaviour>, D::Error> {
    let mut behaviours = Vec::<Behaviour>::deserialize(file)?;
    behaviours.sort_by_key(|behaviour| BehaviourKind::from(behaviour) as usize);
    Ok(behaviours)
}

impl EnemyKind {
    pub fn has(&self, kind: BehaviourKind) -> bool {
        self.behaviours.iter().any(|behaviour| kind == behaviour.into())
    }

    /// It rides the waves, and is no boss.
    pub fn is_boat(&self) -> bool {
        self.boss.is_none()
            && self
                .behaviours
                .iter()
                .any(|it| matches!(it, Behaviour::Hovers(hover) if hover.height == 0.0))
    }

    pub fn flies(&self) -> bool {
        self.has(BehaviourKind::Flies)
    }

    /// Every picture that it is drawn with.
    pub fn art_names(&self) -> impl Iterator<Item = AssetName> {
        let open = self.has(BehaviourKind::Plated).then(|| self.open_art());
        self.limbs.iter().map(|limb| limb.art.clone()).chain([self.art.clone()]).chain(open)
    }

    /// Its picture with its plates open.
    pub fn open_art(&self) -> AssetName {
        AssetName::derived(format!("{}-open", self.art))
    }

    /// The kinds that it lays, tows or turns into.
    pub fn offspring(&self) -> Vec<EnemyKindId> {
        self.clone().offspring_mut().map(|it| it.id).collect()
    }

    /// The kinds that it puts into the water.
    pub(super) fn offspring_mut(&mut self) -> impl Iterator<Item = &mut Named<EnemyKindId>> {
        self.behaviours.iter_mut().filter_map(Behaviour::offspring_mut).chain(&mut self.next)
    }
}

/// What the HUD says of one phase of a boss.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boss {
    pub title: String,
    pub phase: u32,
    pub of: u32,
}

/// How its picture turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Stance {
    /// To wherever it faces or aims.
    #[default]
    Free,
    /// Only to left or right, with a little pitch.
    Level,
    Fixed,
}

/// A moving part of its picture. Lengths are in widths of the whole.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limb {
    pub art: AssetName,
    pub size: Vec2,
    #[serde(default)]
    pub at: Vec2,
    pub moves: Movement,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Movement {
    Spin,
    /// With the gun.
    Aim,
    /// A propeller seen from the side.
    Screw,
    Wag,
    /// A rotor seen from the side.
    Rotor,
}
