//! What the author is looking at and has chosen. None of it is saved or undone.

use bevy::prelude::*;

use super::{Document, EditingSystems};
use crate::model::{Site, ValuePath};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ViewState>().init_resource::<Selection>().add_systems(
        RunFixedMainLoop,
        forget_what_is_gone
            .run_if(resource_exists_and_changed::<Document>)
            .in_set(EditingSystems::Preview)
            .before(super::preview::PreviewSystems),
    );
}

/// The map and the panels that are showing.
#[derive(Resource, Clone, Default, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource, opaque))]
pub struct ViewState {
    pub site: Site,
    /// The sea that was shown last, which its tab goes back to.
    pub last_sea: Option<Site>,
    /// Whether the goals and the scenes are listed in place of the tools.
    pub shows_story: bool,
    pub popup: Option<Popup>,
}

/// The three views of a mission.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Sea,
    Space,
    Story,
}

/// Something that takes the inspector's place until it is answered or closed.
#[derive(Clone, Debug, PartialEq)]
pub enum Popup {
    /// The names or the variants that the value at this path could be.
    Choices(ValuePath),
    /// The things that could be added to the list at this path.
    Samples(ValuePath),
    Findings,
    Share,
    Shortcuts,
}

impl ViewState {
    pub fn tab(&self) -> Tab {
        match self.site {
            _ if self.shows_story => Tab::Story,
            Site::Sea(_) => Tab::Sea,
            Site::Space => Tab::Space,
        }
    }

    pub fn show_site(&mut self, site: Site) {
        self.site = site;
        self.last_sea = Some(site).filter(|it| *it != Site::Space).or(self.last_sea);
    }
}

/// The values that are selected. The inspector shows the last.
#[derive(Resource, Clone, Default, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Selection(pub Vec<ValuePath>);

impl Selection {
    pub fn of(path: impl IntoIterator<Item = ValuePath>) -> Self {
        Self(path.into_iter().collect())
    }

    /// The items on a map that are selected, or that hold what is.
    pub fn items(&self) -> impl Iterator<Item = ValuePath> {
        self.iter().filter_map(Site::item_holding)
    }
}

/// An undo may take away what is selected, or the sea that is showing.
fn forget_what_is_gone(
    document: Res<Document>,
    mut selection: ResMut<Selection>,
    mut view: ResMut<ViewState>,
) {
    let tree = document.tree();
    let remaining = selection.iter().filter(|path| tree.has(path)).cloned();
    let remaining = Selection::of(remaining);
    selection.set_if_neq(remaining);

    let mut valid = view.clone();
    valid.last_sea = valid.last_sea.filter(|&sea| tree.has(&sea.path()));
    if !tree.has(&valid.site.path()) {
        valid.site = Site::Space;
    }
    valid.popup.take_if(|popup| match popup {
        Popup::Choices(path) | Popup::Samples(path) => !tree.has(path),
        Popup::Findings | Popup::Share | Popup::Shortcuts => false,
    });
    view.set_if_neq(valid);
}
