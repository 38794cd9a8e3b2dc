//! What else an author expects to change when they change one value.

use bevy::math::Vec2;
use serde_json::Value;
use tidewell_content::{Catalog, StableId};

use super::{MissionTree, START, Site, ValuePath};

/// Replaces the value at `path`. Goals follow a thing that is renamed, and all that is in a sea follows
/// its size.
pub fn set(tree: &mut MissionTree, path: &ValuePath, value: &Value, catalog: &Catalog) {
    let (before, site) = (tree.clone(), Site::of(path));
    tree.set(path, value);
    let growth = value.as_f64().zip(before.get(path).as_f64()).map(|(new, old)| (new / old) as f32);
    let growth = growth.filter(|it| it.is_normal() && *it > 0.0 && path.parent() == site.path());
    match (path.field_name(), growth) {
        ("name" | "id", _) => {
            let [old, new] =
                [&before, &*tree].map(|it| it.body_reference(&path.parent()).to_owned());
            follow_rename(tree, &old, &new, catalog);
        }
        ("width", Some(growth)) => stretch_sea(tree, site, Vec2::new(growth, 1.0)),
        ("depth", Some(growth)) => stretch_sea(tree, site, Vec2::new(1.0, growth)),
        _ => {}
    }
}

fn follow_rename(tree: &mut MissionTree, old: &str, new: &str, catalog: &Catalog) {
    let [old_id, new_id] = [old, new].map(StableId::new);
    let mut references = tree.references(&ValuePath::default());
    references.retain(|it| StableId::new(tree.text(it)) == old_id && !old.is_empty());
    for reference in references {
        // The same word may also name something else, such as a kind of enemy.
        let choices: Vec<_> =
            tree.choices(&reference, catalog).iter().map(|it| StableId::new(it)).collect();
        if choices.contains(&new_id) && !choices.contains(&old_id) {
            tree.set(&reference, new);
        }
    }
}

fn stretch_sea(tree: &mut MissionTree, site: Site, by: Vec2) {
    let sea = site.path();
    // Islands grow no taller. Rounding toward the middle keeps a corner at the edge inside the sea.
    let stretch = |point: Vec2| {
        (point * by).trunc().with_y(if point.y > 0.0 { point.y } else { (point.y * by.y).trunc() })
    };
    tree.move_points(&sea, stretch);
    if tree.start_site() == site {
        tree.move_points(&ValuePath::of(START), stretch);
    }
    for x in [sea.field("entry"), sea.field("landing").item(0), sea.field("landing").item(1)] {
        tree.set(&x, tree.read(&x).map(|old: f32| (old * by.x).trunc()));
    }
}
