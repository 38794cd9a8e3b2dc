//! The pages round a voyage.

mod catalogue;
mod front;
mod last;
mod log;
mod seed;

pub(super) use self::catalogue::catalogue_page;
pub(super) use self::front::{VoyageChoice, front_page};
pub(super) use self::last::{build_card, last_page, restart_button};
pub(super) use self::log::log_page;
pub(super) use self::seed::{plugin, seed_page};
