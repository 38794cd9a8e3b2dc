//! Copying, pasting and deleting what is selected. What is copied lasts from one mission to the next.

use bevy::prelude::*;
use serde_json::Value;
use tidewell_sim::Clock;

use super::{
    Document, EditingSystems, MapCamera, MapPointer, Selection, ShownMission, ViewState,
    WorkshopCommand,
};
use crate::model::{MissionTree, OrbitEditor, Site, ValuePath};

/// A duplicate is put this many pixels to the right of its original, in a picture that is 720 high.
const DUPLICATE_SHIFT_PIXELS: f32 = 36.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        RunFixedMainLoop,
        copy_and_paste.in_set(EditingSystems::Commands).after(super::commands::CommandSystems),
    );
}

/// One thing that has been copied.
struct CopiedValue {
    /// The list or the optional field that it was in.
    list: ValuePath,
    value: Value,
    /// Its place on its map, if it is an item.
    place: Option<Vec2>,
}

fn copy(tree: &MissionTree, selection: &Selection, orbits: &OrbitEditor) -> Vec<CopiedValue> {
    let copied = |path: &ValuePath| CopiedValue {
        list: if path.index().is_some() { path.parent() } else { path.clone() },
        value: tree.get(path).clone(),
        place: Site::item_holding(path).filter(|item| item == path).and_then(
            |item| match Site::of(&item) {
                Site::Space => orbits.place(tree, &item),
                Site::Sea(_) => tree.anchor(&item),
            },
        ),
    };
    selection.iter().filter(|it| tree.is_removable(it)).map(copied).collect()
}

/// Adds copies to the map of `site`, each moved by `shift`. Items of the other sort of map are left out.
fn paste(
    tree: &mut MissionTree,
    copies: &[CopiedValue],
    site: Site,
    shift: Vec2,
    orbits: &OrbitEditor,
) -> Selection {
    let pasted = copies.iter().filter_map(|CopiedValue { list, value, place }| {
        let Some(place) = place else { return tree.add(list, value.clone()) };
        let list = site.item_lists().find(|it| it.field_name() == list.field_name())?;
        let item = tree.add(&list, value.clone())?;
        match site {
            Site::Space => orbits.put_in_orbit(tree, &item, place + shift),
            Site::Sea(_) => tree.move_to(&item, place + shift),
        }
        Some(item)
    });
    Selection::of(pasted)
}

fn delete(tree: &mut MissionTree, selection: &Selection) {
    let mut doomed = selection.to_vec();
    // Later members of a list go first, so that the paths of the earlier ones still hold.
    doomed.sort_by_key(|path| std::cmp::Reverse((path.len(), path.index())));
    doomed.iter().for_each(|path| tree.remove(path));
}

fn copy_and_paste(
    (shown, view, clock): (Res<ShownMission>, Res<ViewState>, Res<Clock>),
    (camera, pointer): (Res<MapCamera>, Res<MapPointer>),
    mut commands: MessageReader<WorkshopCommand>,
    (mut document, mut selection): (ResMut<Document>, ResMut<Selection>),
    mut clipboard: Local<Vec<CopiedValue>>,
) {
    use WorkshopCommand::{Copy, Cut, DeleteSelection, Duplicate, Paste};
    for command in commands.read() {
        let orbits = OrbitEditor::new(&shown.mission.system, clock.now.seconds());
        if matches!(command, Copy | Cut) && !selection.is_empty() {
            *clipboard = copy(document.tree(), &selection, &orbits);
        }
        match command {
            Cut | DeleteSelection => {
                document.edit(|tree| delete(tree, &selection));
                selection.clear();
            }
            Paste => {
                let target = match pointer.is_over_panel {
                    true => camera.free_area().center(),
                    false => camera.to_map(pointer.pixel),
                };
                let shift = target - clipboard.iter().find_map(|it| it.place).unwrap_or(target);
                *selection =
                    document.edit(|tree| paste(tree, &clipboard, view.site, shift, &orbits));
            }
            Duplicate => {
                let copies = copy(document.tree(), &selection, &orbits);
                let shift = Vec2::X * DUPLICATE_SHIFT_PIXELS * camera.unit();
                *selection = document.edit(|tree| paste(tree, &copies, view.site, shift, &orbits));
            }
            _ => {}
        }
    }
}
