//! Checking a mission that is being made, and showing as much of it as can be shown.

use tidewell_content::{
    BodyDef, BodyKind, Catalog, Mission, MissionDef, Mistake, PathStep, Review, StableId,
    sentence_case,
};

use super::{BODIES, GOALS, MissionTree, SCENES, Site, ValuePath};

/// Leaving one thing out of a preview can show up the mistakes of those that circle it, so it takes up
/// to this many rounds.
const MOST_ROUNDS: usize = 6;

/// Something that the author should know of.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The value that it is about, as the checker gives that.
    pub path: ValuePath,
    pub text: String,
    /// Whether the mission can be played all the same.
    pub is_warning: bool,
}

impl Finding {
    fn of(mistake: &Mistake, is_warning: bool) -> Self {
        // The names that are known are for someone who types a file. Here a list offers them.
        let (cause, known) = mistake.cause.split_once(" (known: ").unwrap_or((&mistake.cause, ""));
        let cause = cause.replace('`', "");
        let advice = if known.is_empty() {
            ""
        } else {
            ". Undo its removal, choose another, or remove this"
        };
        let text = match mistake.path[..] {
            [PathStep::Field(GOALS), PathStep::Item(index), ..] => {
                format!("Goal {}: {cause}{advice}", index + 1)
            }
            [PathStep::Field(SCENES), PathStep::Item(index), ..] => {
                format!("Scene {}: {cause}{advice}", index + 1)
            }
            _ => sentence_case(&cause),
        };
        Self { path: mistake.path[..].into(), text, is_warning }
    }
}

/// What [`inspect`] has found.
pub struct Inspection {
    pub mistakes: Vec<Finding>,
    /// The mission without whatever cannot be drawn, unless that is too much of it.
    pub preview: Option<Mission>,
}

/// Finds a mission's mistakes, and builds its preview.
pub fn inspect(mission: &MissionDef, catalog: &Catalog) -> Inspection {
    let mut review = mission.review(catalog);
    let mistakes = review.mistakes.iter().map(|it| Finding::of(it, false)).collect();
    let mut pruned = mission.clone();
    for _ in 0..MOST_ROUNDS {
        let Some(smaller) = without_what_spoils(&pruned, &review) else { break };
        review = smaller.review(catalog);
        pruned = smaller;
    }
    Inspection { mistakes, preview: review.preview }
}

/// The mission without the items that spoil its preview, if there are any.
fn without_what_spoils(mission: &MissionDef, review: &Review) -> Option<MissionDef> {
    let spoiled = |mistake: &Mistake| {
        let path = ValuePath::from(&mistake.path[..]);
        // A body that vanished whenever a number was half typed would take its sea and its moons too.
        let item = Site::item_holding(&path).filter(|item| item.field_name() != BODIES);
        item.or((path.field_name() == "floor").then_some(path)).filter(|_| mistake.spoils_preview())
    };
    let mut doomed: Vec<_> = review.mistakes.iter().filter_map(spoiled).collect();
    if doomed.is_empty() {
        return None;
    }
    let mut tree = MissionTree::from(mission);
    // Later members of a list go first, so that the paths of the earlier ones still hold.
    doomed.sort_by_key(|path| std::cmp::Reverse(path.index()));
    for (count, path) in doomed.iter().enumerate() {
        if !doomed[..count].contains(path) {
            tree.remove(path);
        }
    }
    tree.to_mission()
}

/// Finds what is allowed but surely unwanted. That takes several frames in a large sea.
pub fn find_warnings(mission: &MissionDef, catalog: &Catalog) -> Vec<Finding> {
    let checked = mission.compile(catalog).ok();
    let of_check = checked.map_or(Vec::new(), |it| it.find_warnings(&mission.bodies, catalog));
    let mut warnings: Vec<_> = of_check.iter().map(|it| Finding::of(it, true)).collect();
    let mut warn =
        |path, text: &str| warnings.push(Finding { path, text: text.to_owned(), is_warning: true });
    if mission.goals.is_empty() {
        warn(
            ValuePath::of(GOALS),
            "It has no goal yet, so it cannot be won. Click a pod or a machine and choose Add goal, or add one in Story",
        );
    }
    for (index, body) in mission.bodies.iter().enumerate() {
        let circles = |inner: &BodyDef, outer: &BodyDef| {
            let is_round_it =
                inner.orbit.as_ref().is_some_and(|it| StableId::new(&it.around.name) == outer.id());
            is_round_it && [inner, outer].iter().all(|it| it.kind == BodyKind::Planet)
        };
        let has_moon =
            mission.bodies.iter().any(|other| circles(other, body) || circles(body, other));
        // A moonlet that is towed, or a scene, can move a sea too.
        let is_moved_otherwise =
            !mission.strays.is_empty() || mission.scenes.iter().any(|it| it.tide.is_some());
        if body.sea.as_ref().is_some_and(|sea| sea.tide > 0.0)
            && !has_moon
            && !is_moved_otherwise
            && mission.fleet.is_empty()
        {
            warn(
                ValuePath::of(BODIES).item(index),
                "This sea's tide needs a moon to raise it. Add one in Space",
            );
        }
    }
    warnings
}
