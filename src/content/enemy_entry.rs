//! An entry of `enemies.ron`. Older files give each behaviour a field of its own, and still load.

use serde::Deserialize;

use super::*;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "EnemyKind")]
pub struct EnemyEntry {
    name: String,
    title: Option<String>,
    art: AssetName,
    width: f32,
    #[serde(default)]
    stance: Stance,
    #[serde(default)]
    limbs: Vec<Limb>,
    radius: f32,
    hull: f32,
    #[serde(default)]
    loot: f32,
    boss: Option<Boss>,
    next: Option<Named<EnemyKindId>>,
    #[serde(default)]
    behaviours: Vec<Behaviour>,

    // The older form. A new behaviour gets no field here.
    #[serde(default)]
    flies: bool,
    #[serde(default)]
    plated: bool,
    gun: Option<GunSpec>,
    ram: Option<RamSpec>,
    intake: Option<IntakeSpec>,
    shield: Option<ShieldSpec>,
    swims: Option<SwimSpec>,
    dash: Option<DashSpec>,
    mine: Option<MineSpec>,
    lays: Option<LayingSpec>,
    tows: Option<TrawlSpec>,
    snare: Option<f32>,
    flees: Option<f32>,
}

impl From<EnemyEntry> for EnemyKind {
    fn from(entry: EnemyEntry) -> Self {
        let EnemyEntry {
            name,
            title,
            art,
            width,
            stance,
            limbs,
            radius,
            hull,
            loot,
            boss,
            next,
            mut behaviours,
            ..
        } = entry;
        // In the older form, those of the other view were ignored.
        let own_view = match entry.flies {
            true => vec![Some(Behaviour::Flies), entry.ram.map(Behaviour::Ram)],
            false => vec![
                entry.swims.map(Behaviour::Swims),
                entry.dash.map(Behaviour::Dash),
                entry.tows.map(Behaviour::Tows),
                entry.snare.map(Behaviour::Snare),
                entry.lays.map(Behaviour::Lays),
                entry.mine.map(Behaviour::Mine),
                entry.flees.map(Behaviour::Flees),
                entry.intake.map(Behaviour::Intake),
            ],
        };
        let either_view = [
            entry.plated.then_some(Behaviour::Plated),
            entry.shield.map(Behaviour::Shield),
            entry.gun.map(Behaviour::Gun),
        ];
        behaviours.extend(own_view.into_iter().chain(either_view).flatten());
        // So that the order of a file's list changes nothing.
        behaviours.sort_by_key(|behaviour| BehaviourKind::from(behaviour) as usize);
        let title = title.unwrap_or_else(|| worded(&name));
        Self { name, title, art, width, stance, limbs, radius, hull, loot, boss, next, behaviours }
    }
}
