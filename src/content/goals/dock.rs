//! `Dock` needs a carrier.

use super::{Dock, GoalContext, GoalDef, Site};
use crate::content::BodyKind;
use crate::content::check::Checker;

impl GoalDef for Dock {
    fn site(&self) -> Site {
        Site::Space
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        let carrier = context.system.bodies.iter().any(|body| body.kind == BodyKind::Carrier);
        checker.require(carrier, "`Dock` needs a body of kind `Carrier`");
    }
}
