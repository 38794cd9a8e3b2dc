//! The labels that help to build a school: on the shoal that a ping would take, on the machine that a
//! ball is aimed at, and on a secret.

use std::collections::BTreeSet;

use bevy::prelude::*;
use tidewell_content::{Catalog, EnemyKind, Named, SecretLock, SpeciesId, TraitId, sentence_case};
use tidewell_game::flow::Hints;
use tidewell_sim::combat::{Enemy, Guard, Tactics};
use tidewell_sim::ocean::{COUNTER_LEVERAGE, Dive, Escort, SecretCache, Stance};
use tidewell_sim::{Modifiers, SceneCameraHold, Session};
use tidewell_view::{
    AMBER, EMBER, IVORY, Interpolation, MINT, SHOAL_MARK_RADIUS, ShoalMark, icon, in_sea,
};

use super::marks::{GatherMarks, Mark, Marks};
use super::theme::Theme;

/// A secret's cover is named within this many sea units of a ship.
const COVER_LABEL_REACH: f32 = 480.0;
/// An escort's light shows a secret from this many times as far as it lights the water.
const REVEALING_SCALE: f32 = 2.5;

pub(super) fn plugin(app: &mut App) {
    let is_in_control = |hold: Res<SceneCameraHold>| hold.focus().is_none();
    let systems = (mark_shoals, mark_targets, mark_secret).chain();
    app.add_systems(Update, systems.in_set(GatherMarks).run_if(in_sea.and_then(is_in_control)));
}

/// The name of a species' trait, or else its own.
pub(super) fn trait_name(species: SpeciesId, catalog: &Catalog) -> String {
    let gift = catalog.trait_of(species).map(|id| catalog[id].name.clone());
    gift.unwrap_or_else(|| sentence_case(&catalog[species].name))
}

fn mark_shoals(
    (session, hints, theme): (Res<Session>, Res<Hints>, Res<Theme>),
    players: Query<(&ShoalMark, &Escort, &Modifiers)>,
    machines: Query<&Enemy>,
    mut marks: ResMut<Marks>,
) {
    let catalog = &*session.catalog;
    for (mark, escort, modifiers) in &players {
        let Some(shoal) = mark.0 else { continue };
        let (mut label, mut colour) = (sentence_case(&catalog[shoal.species].name), IVORY);
        if let Some(id) = catalog.trait_of(shoal.species) {
            let gift = &catalog[id];
            colour = gift.colour.into();
            label += &format!(" · {}", gift.name);
            // With large text, the whole line would not fit between the panels.
            if modifiers.strength(id) == 0.0 && !theme.is_cramped() {
                label += &format!(": {}", gift.text.to_lowercase());
            }
        }
        if let Some(leaving) = shoal.replaces {
            label += &format!(" (replaces {})", trait_name(leaving, catalog));
        } else if escort.free_room(&modifiers.escort) < 1.0 {
            label += " (no room)";
        }
        let below = shoal.centre - Vec2::Y * SHOAL_MARK_RADIUS;
        marks.push(Mark::new(below, None, 0.0, colour).labelled(label));

        let Some(own) = catalog.trait_of(shoal.species) else { continue };
        // What a boss is weak to is for the player to find, by trying.
        let kinds = machines.iter().map(|enemy| &catalog[enemy.kind]);
        let kinds = kinds.filter(|kind| kind.boss.is_none() || hints.are_given());
        let mut compare = |colour, words, list: fn(&EnemyKind) -> &[Named<TraitId>]| {
            let listing = kinds.clone().filter(|kind| list(kind).iter().any(|it| it.id == own));
            let names: BTreeSet<_> = listing.map(|kind| kind.title.as_str()).collect();
            if !names.is_empty() {
                let label = format!("{words}: {}", Vec::from_iter(names).join(", "));
                marks.push(Mark::new(below, None, 0.0, colour).labelled(label));
            }
        };
        compare(MINT, "Good against", |kind| &kind.weak_to);
        compare(EMBER, "Resisted by", |kind| &kind.punishes);
    }
}

fn mark_targets(
    (session, hints): (Res<Session>, Res<Hints>),
    players: Query<(&Escort, &Modifiers)>,
    machines: Query<(&Enemy, &Tactics, Has<Guard>, &Transform)>,
    mut marks: ResMut<Marks>,
) {
    let catalog = &*session.catalog;
    for (escort, modifiers) in &players {
        let Stance::Winding(windup) = escort.stance else { continue };
        let Some((enemy, tactics, has_guard, transform)) =
            windup.target.and_then(|it| machines.get(it).ok())
        else {
            continue;
        };
        let kind = &catalog[enemy.kind];
        let below = transform.translation.xy() - Vec2::Y * (kind.radius * 1.3 + 60.0);
        let mut say =
            |colour, label: String| marks.push(Mark::new(below, None, 0.0, colour).labelled(label));
        let leverage = if has_guard { COUNTER_LEVERAGE } else { 1 };
        let needed = tactics.fish_to_open(kind, catalog).map(|needed| needed / leverage);
        if let Some(needed) = needed.filter(|needed| escort.room() < *needed) {
            say(EMBER, format!("{} of {needed} fish", escort.room()));
        }
        let is_awake = |id: &TraitId| modifiers.strength(*id) > 0.0;
        // What a boss is weak to is for the player to find, by trying.
        let is_told = |id: &TraitId| kind.boss.is_none() || hints.are_given() || is_awake(id);
        let names = |ids: Vec<TraitId>| {
            let names: Vec<_> = ids.into_iter().map(|id| catalog[id].name.as_str()).collect();
            (!names.is_empty()).then(|| names.join(", "))
        };
        if let Some(names) = names(kind.weak_to.iter().map(|it| it.id).filter(is_told).collect()) {
            say(MINT, format!("Weak to {names}"));
        }
        if let Some(names) = names(kind.punishes.iter().map(|it| it.id).filter(is_awake).collect())
        {
            say(EMBER, format!("Resists {names}"));
        }
    }
}

fn mark_secret(
    (session, dive, interpolation): (Res<Session>, Res<Dive>, Res<Interpolation>),
    cache: Single<&SecretCache>,
    players: Query<&Modifiers>,
    mut marks: ResMut<Marks>,
) {
    let Some(secret) = dive.sea().secret.as_ref().filter(|_| !cache.is_open) else { return };
    let (distance, above) = (interpolation.ship_distance(secret.at), secret.at + Vec2::Y * 130.0);
    if distance < COVER_LABEL_REACH && !cache.is_uncovered {
        let cover = match &secret.lock {
            SecretLock::Trait(key) => {
                session.catalog[key.id].opens.as_ref().map_or("", |it| &it.text)
            }
            SecretLock::Shockwave => "Under cracked stone",
            SecretLock::Tide => "Held shut by its float",
        };
        marks.push(Mark::new(above, icon!("lock"), 18.0, AMBER).labelled(cover));
    } else if players.iter().any(|it| distance < it.escort.light * REVEALING_SCALE) {
        marks.push(Mark::new(above, icon!("secret"), 22.0, AMBER).always_shown());
    }
}
