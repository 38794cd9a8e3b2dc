//! What differs from one mode to another. It is set once, as the mode's mission is loaded.

/// The rules that a mode plays its mission by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModeRules {
    /// Whether anything can take hull from a ship.
    pub harms_ships: bool,
    /// Whether points are earned and shown.
    pub keeps_score: bool,
    /// Whether a ship can climb to orbit. If not, it has no use for fuel or a map.
    pub can_leave_sea: bool,
    /// Whether the sea is there to be looked at. Its water is then clear at any depth, and the
    /// prompts give a tour of the controls in place of advice.
    pub is_for_sightseeing: bool,
    /// Whether the camera stays under water, with the pilot swimming slowly among the fish.
    pub stays_submerged: bool,
    /// Whether daylight reaches the floor of even the darkest ocean.
    pub is_floodlit: bool,
}

impl ModeRules {
    /// The rules of the campaign, the Expedition and a player's own missions.
    pub const MISSION: Self = Self {
        harms_ships: true,
        keeps_score: true,
        can_leave_sea: true,
        is_for_sightseeing: false,
        stays_submerged: false,
        is_floodlit: false,
    };

    /// The rules of the Aquarium and the opening, where nothing is at stake.
    pub const SIGHTSEEING: Self = Self {
        harms_ships: false,
        keeps_score: false,
        can_leave_sea: false,
        is_for_sightseeing: true,
        stays_submerged: false,
        is_floodlit: false,
    };

    /// The rules of the workshop's preview.
    pub const PREVIEW: Self = Self { is_floodlit: true, ..Self::SIGHTSEEING };

    /// The rules of the carrier's tank, which is seen through its glass.
    pub const TANK: Self = Self { stays_submerged: true, ..Self::SIGHTSEEING };
}
