//! Putting two careers together: those of two copies of the game that share a folder, and one that
//! is imported. Neither loses a win, a record or a run that is under way.

use tidewell_content::Catalog;

use super::{Career, Resume};
use crate::storage::save_file::Merge;

impl Merge for Career {
    fn take_changes(&mut self, now: &Self, before: &Self) {
        self.keep_better_records(now);
        if now.difficulty != before.difficulty {
            self.difficulty.clone_from(&now.difficulty);
        }
        // Both copies may have spent the same salvage, so their upgrades do not add up.
        if now.upgrades != before.upgrades {
            self.upgrades.clone_from(&now.upgrades);
        }
        if now.stored_upgrades != before.stored_upgrades {
            self.stored_upgrades.clone_from(&now.stored_upgrades);
        }
        self.take_mission_changes(now, before);
        self.take_expedition_changes(now, before);
    }
}

impl Career {
    /// These only ever get better, so the best of both is right.
    fn keep_better_records(&mut self, other: &Self) {
        self.found_upgrades.extend(other.found_upgrades.iter().cloned());
        self.pairs.extend(other.pairs.iter().cloned());
        self.voyages.keep_better(&other.voyages);
        for (class, score) in &other.expedition_bests {
            self.add_expedition_score(class.clone(), *score);
        }
        for (id, record) in &other.missions {
            self.missions.entry(id.clone()).or_default().keep_better(record);
        }
    }

    fn take_mission_changes(&mut self, now: &Self, before: &Self) {
        let is_new = |resume: &Resume| {
            resume.is_under_way() && before.resume.as_ref().is_none_or(|it| !it.is_at(resume))
        };
        let anothers = self.resume.clone().filter(is_new);
        // Another copy's checkpoint gives way only to one that was reached since.
        let has_reached = now.resume.as_ref().is_some_and(is_new);
        let has_won_it = now.resume.is_none()
            && (self.resume.as_ref().zip(before.resume.as_ref()))
                .is_some_and(|(stored, own)| stored.mission == own.mission);
        if now.resume != before.resume && (anothers.is_none() || has_reached || has_won_it) {
            self.resume.clone_from(&now.resume);
        }
        let added = changes(
            &mut self.missions_set_aside,
            &now.missions_set_aside,
            &before.missions_set_aside,
        );
        for resume in added.into_iter().chain(anothers.filter(|_| has_reached)) {
            self.set_aside_mission(resume);
        }
    }

    fn take_expedition_changes(&mut self, now: &Self, before: &Self) {
        let mut anothers = None;
        if now.expedition != before.expedition {
            let stored = std::mem::replace(&mut self.expedition, now.expedition.clone());
            anothers = stored.filter(|run| Some(run) != before.expedition.as_ref());
        }
        let added = changes(
            &mut self.expeditions_set_aside,
            &now.expeditions_set_aside,
            &before.expeditions_set_aside,
        );
        for run in added.into_iter().chain(anothers) {
            self.set_aside_expedition(run);
        }
    }

    /// Takes in a career from another machine, and gives what the player should be told of that.
    ///
    /// Its mission in hand becomes this one's. Of two Expeditions, the one that has got farther is
    /// in hand. Whatever makes way is set aside.
    pub(in crate::storage) fn import(&mut self, theirs: Self, catalog: &Catalog) -> Vec<String> {
        self.keep_better_records(&theirs);
        let mut remarks = self.fit_imported_upgrades(&theirs, catalog);
        self.stored_upgrades.extend(theirs.stored_upgrades.iter().cloned());
        self.difficulty = theirs.difficulty.or(self.difficulty.take());

        if let Some(imported) = theirs.resume
            && let Some(own) = self.resume.replace(imported)
            && self.set_aside_mission(own.clone())
        {
            remarks.push(format!(
                "Your checkpoint in {} is set aside. Choose that mission to go on from it.",
                own.mission
            ));
        }
        for resume in theirs.missions_set_aside {
            self.set_aside_mission(resume);
        }

        let mut runs: Vec<_> =
            theirs.expedition.into_iter().chain(self.expedition.take()).collect();
        runs.sort_by_key(|run| run.distance());
        self.expedition = runs.pop();
        for run in runs.into_iter().chain(theirs.expeditions_set_aside) {
            let described = run.describe();
            if self.set_aside_expedition(run) {
                remarks.push(format!("{described} is set aside, on the Expedition's page."));
            }
        }
        remarks
    }

    fn fit_imported_upgrades(&mut self, theirs: &Self, catalog: &Catalog) -> Vec<String> {
        let mut remarks = Vec::new();
        for id in &theirs.upgrades {
            let upgrade = catalog.upgrades.iter().find(|upgrade| upgrade.id() == *id);
            match upgrade
                .filter(|it| !self.upgrades.contains(id) && it.cost > self.salvage(catalog))
            {
                Some(upgrade) => {
                    remarks
                        .push(format!("There is too little salvage to fit {} too.", upgrade.name));
                }
                None => _ = self.upgrades.insert(id.clone()),
            }
        }
        remarks
    }
}

/// Takes out of `stored` what this copy has removed, and gives what this copy has added.
fn changes<T: Clone + PartialEq>(stored: &mut Vec<T>, now: &[T], before: &[T]) -> Vec<T> {
    stored.retain(|it| now.contains(it) || !before.contains(it));
    now.iter().filter(|it| !before.contains(it)).cloned().collect()
}
