//! A fitting's card: what it does, what it costs, and what it would do with the school in hand.

use crate::flow::{Card, Fact, Tone};
use bevy::prelude::*;
use tidewell_content::{
    Catalog, Change, Condition, Fitting, Price, Reaction, SpeciesId, Stat, TraitId, Trigger, icon,
};
use tidewell_sim::ocean::Escort;
use tidewell_sim::{Modifiers, RunStats};

/// The card of `fitting` for anyone.
pub(super) fn plain_card(fitting: &Fitting, catalog: &Catalog) -> Card {
    let needs = fitting.with.as_ref().map(|it| {
        Fact::new(&catalog[it.id].icon, Tone::Plain, format!("Needs {}", catalog[it.id].name))
    });
    Card {
        facts: needs.into_iter().chain(fitting.price.map(price_fact)).collect(),
        ..bare_card(fitting)
    }
}

fn bare_card(fitting: &Fitting) -> Card {
    Card {
        picture: Some(fitting.icon()),
        eyebrow: <&str>::from(fitting.rarity).to_owned(),
        title: fitting.name.clone(),
        text: format!("{}.", fitting.text),
        rarity: Some(fitting.rarity),
        ..default()
    }
}

fn price_fact(price: Price) -> Fact {
    let icon = match price {
        Price::Hull(_) => icon!("hull"),
        Price::Fish(_) => icon!("fish"),
        Price::Seconds(_) => icon!("fleet"),
    };
    Fact::new(icon, Tone::Bad, price.to_string())
}

/// A player who is being offered fittings.
pub(super) struct Chooser<'a> {
    pub catalog: &'a Catalog,
    pub modifiers: &'a Modifiers,
    pub escort: &'a Escort,
    pub stats: &'a RunStats,
}

impl Chooser<'_> {
    /// The card of `fitting` for this player.
    pub fn card(&self, fitting: &Fitting) -> Card {
        let of_changes = fitting.changes.iter().filter_map(|change| self.about_change(change));
        let of_reaction = fitting.reactions.first().and_then(|it| self.about_reaction(it));
        let about: Vec<_> = fitting
            .with
            .as_ref()
            .map(|it| self.about_trait(it.id))
            .into_iter()
            .chain(of_changes)
            .chain(of_reaction)
            .take(2)
            .collect();
        let in_any_case = about
            .is_empty()
            .then(|| Fact::new(icon!("fish"), Tone::Plain, "It works with any school"));
        Card {
            facts: about
                .into_iter()
                .chain(in_any_case)
                .chain(fitting.price.map(price_fact))
                .collect(),
            ..bare_card(fitting)
        }
    }

    fn about_trait(&self, id: TraitId) -> Fact {
        let (catalog, needed) = (self.catalog, &self.catalog[id]);
        let givers = (0..catalog.species.len())
            .map(SpeciesId)
            .filter(|it| catalog.trait_of(*it) == Some(id));
        let heads: u32 = givers.clone().map(|it| self.escort.heads(it)).sum();
        let fish = givers.map(|it| catalog[it].name.as_str()).next().unwrap_or("fish");
        let (tone, text) = match self.modifiers.strength(id) {
            0.0 => (
                Tone::Bad,
                format!(
                    "Idle until {} wakes: you have {heads} {fish} of {}",
                    needed.name, self.modifiers.escort.traits.wakes_at
                ),
            ),
            1.0.. => (Tone::Good, format!("Your {} is strong, so it works in full", needed.name)),
            strength => (
                Tone::Good,
                format!("Your {} is awake, so it works at {:.0}%", needed.name, strength * 100.0),
            ),
        };
        Fact::new(&needed.icon, tone, text)
    }

    fn about_change(&self, change: &Change) -> Option<Fact> {
        let (own, prized) = (self.modifiers, self.escort.prized_heads(self.catalog) as f32);
        let room = self.escort.room() as f32;
        let (what, now) = match change.stat() {
            Stat::Room => ("Room in your school", own.escort.room),
            Stat::TraitHeads => ("Fish to make a trait strong", own.escort.traits.strong_at as f32),
            Stat::SurgeSpent => ("Fish that your surge spends", room * own.escort.surge.spent),
            Stat::SpentOnBrace => {
                ("Fish that a brace costs you", room * own.escort.surge.spent_on_brace)
            }
            Stat::BlowCost => (
                "Fish that a hard blow costs you",
                own.escort.shield.cost(0.2, own.tuning.ship.frailty) as f32,
            ),
            Stat::SchoolMass => ("Mass that your school adds", room * own.voyage.school_mass),
            Stat::DiveSeconds => ("Seconds that a dive costs", own.voyage.dive_seconds),
            Stat::BreachSpeed => ("Speed from a breach", own.voyage.breach_speed),
            Stat::Breeding => {
                let text = format!(
                    "Your {prized} prized fish would be {:.0} at the next world",
                    prized * change.applied_to(1.0)
                );
                return Some(Fact::new(icon!("fish"), Tone::Plain, text));
            }
            Stat::FlybyDelay | Stat::FlybyFuel | Stat::FlybyCharge => {
                return Some(Fact::new(
                    icon!("points"),
                    Tone::Plain,
                    "A flyby is a close, fast pass of any body, once each",
                ));
            }
            Stat::SanctuaryPrice => ("The first price, in fish", own.voyage.sanctuary_price as f32),
            _ => return None,
        };
        Some(Fact::new(
            icon!("fish"),
            Tone::Plain,
            format!("{what}: {now:.0}, then {:.0}", change.applied_to(now)),
        ))
    }

    fn about_reaction(&self, reaction: &Reaction) -> Option<Fact> {
        let (room, stats, shield) = (self.escort.room(), self.stats, &self.modifiers.escort.shield);
        let verdict = |holds: bool, text| {
            Some(Fact::new(icon!("fish"), if holds { Tone::Good } else { Tone::Bad }, text))
        };
        let so_far = |what: &str, count: u32| {
            Some(Fact::new(icon!("log"), Tone::Plain, format!("{what}. You have made {count}")))
        };
        let big = Condition::BIG_SCHOOL;
        match (reaction.only, reaction.when) {
            (Some(Condition::BigSchool), _) => {
                verdict(room >= big, format!("It needs a school of {big}, and yours is {room}"))
            }
            (Some(Condition::SmallSchool), _) => {
                verdict(room < big, format!("It needs a school under {big}, and yours is {room}"))
            }
            (Some(Condition::Traits(least)), _) => {
                let awake = self.modifiers.single_traits(self.catalog);
                verdict(awake >= least, format!("Traits awake now: {awake} of {least}"))
            }
            (Some(Condition::Shallow | Condition::Deep), _) => Some(Fact::new(
                icon!("tide"),
                Tone::Plain,
                format!("The shallows end at a depth of {:.0} m", Condition::SHALLOWS / 10.0),
            )),
            (_, Trigger::ShieldHit) => {
                let blows = self.escort.count()
                    / shield.cost(0.1, self.modifiers.tuning.ship.frailty).max(1);
                verdict(
                    self.escort.count() >= shield.least,
                    format!("Your school shields you from about {blows} shots"),
                )
            }
            (_, Trigger::Counter) => {
                so_far("A counter is a surge let go as a machine attacks", stats.counters)
            }
            (_, Trigger::Slam) => so_far("A slam is a boost down out of a leap", stats.slams),
            (_, Trigger::Leap | Trigger::Splash) => {
                Some(Fact::new(icon!("tide"), Tone::Plain, "A leap is any jump out of the water"))
            }
            (_, Trigger::SurgeBraced) => Some(Fact::new(
                icon!("log"),
                Tone::Plain,
                "A large machine braces when it sees a surge coming",
            )),
            (_, Trigger::Ping | Trigger::Gathered) => {
                so_far("A ping is a tap of the sonar", stats.pings)
            }
            (Some(Condition::Winding | Condition::Surging), _)
            | (_, Trigger::SurgeLeaves | Trigger::SurgeHits) => {
                so_far("A surge throws your school: hold the sonar, and let go", stats.surges)
            }
            _ => None,
        }
    }
}
