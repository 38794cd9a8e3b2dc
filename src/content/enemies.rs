//! Kinds of enemy, each a body and a list of behaviours. Lengths are in sea units, times in
//! seconds, and hull and damage in whole hulls of the player's ship.

use bevy::math::Vec2;
use serde::{Deserialize, Deserializer};

use super::named::Named;
use super::{AssetName, Behaviour, BehaviourKind, EnemyKindId, TraitId};

/// A kind of enemy, or one phase of a boss: an entry of `enemies.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyKind {
    /// What missions and the code call it.
    pub name: String,
    /// What the HUD calls it. If the file leaves it out, it is the name in words.
    #[serde(default)]
    pub title: String,
    /// A line that tells an author in the workshop what it does.
    #[serde(default)]
    pub text: String,
    /// Its picture: an SVG under `assets/art`.
    pub art: AssetName,
    /// How wide the picture is drawn, in sea units, or in space units if it flies.
    pub width: f32,
    /// How its picture turns as it moves.
    #[serde(default)]
    pub stance: PictureTurning,
    /// The moving parts of its picture.
    #[serde(default)]
    pub limbs: Vec<Limb>,
    /// The radius of its body, in sea units, or in space units if it flies.
    pub radius: f32,
    /// How much harm it can take, in whole hulls of the player's ship.
    pub hull: f32,
    /// The chance, from 0 to 1, that its wreck leaves a pickup.
    #[serde(default)]
    pub loot: f32,
    /// Whether it braces against a surge that it sees coming, and so can also be countered.
    #[serde(default)]
    pub braces: bool,
    /// The traits that work twice as well on it. A surge with one awake does it double harm too.
    #[serde(default)]
    pub weak_to: Vec<Named<TraitId>>,
    /// The traits that do nothing to it. A surge that strikes it loses many of their fish.
    #[serde(default)]
    pub punishes: Vec<Named<TraitId>>,
    /// What the HUD shows for it, if it is a phase of a boss.
    pub boss: Option<Boss>,
    /// The kind that it turns into when it is wrecked, such as a boss's next phase.
    pub next: Option<Named<EnemyKindId>>,
    /// What it can do, in the order that the behaviours run in a tick.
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
    /// Whether it has a behaviour of this kind.
    pub fn has(&self, kind: BehaviourKind) -> bool {
        self.behaviours.iter().any(|behaviour| kind == behaviour.into())
    }

    /// Whether it rides the waves and is not a boss.
    pub fn is_boat(&self) -> bool {
        self.boss.is_none()
            && self
                .behaviours
                .iter()
                .any(|it| matches!(it, Behaviour::Hovers(hover) if hover.height == 0.0))
    }

    /// Whether it lives in space instead of a sea.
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
    /// The boss's name on the HUD.
    pub title: String,
    /// Which phase this is, counted from 1.
    pub phase: u32,
    /// How many phases the boss has.
    pub of: u32,
}

/// How an enemy's picture turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum PictureTurning {
    /// It turns to wherever it faces or aims.
    #[default]
    Free,
    /// It faces only left or right, with a little pitch.
    Level,
    /// It never turns.
    Fixed,
}

/// A moving part of an enemy's picture.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limb {
    /// The part's picture: an SVG under `assets/art`.
    pub art: AssetName,
    /// Its width and height, as shares of the enemy's width.
    pub size: Vec2,
    /// Its offset from the enemy's centre, as shares of the enemy's width.
    #[serde(default)]
    pub at: Vec2,
    /// How it is animated.
    pub moves: Movement,
}

/// How a part of an enemy's picture is animated.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub enum Movement {
    /// It spins in the plane of the picture.
    Spin,
    /// It points where the gun aims.
    Aim,
    /// It turns like a propeller seen from the side.
    Screw,
    /// It swings to and fro like a tail.
    Wag,
    /// It turns like a helicopter's rotor seen from the side.
    Rotor,
}
