//! `Explore`: a voyage's goal in space. It is never done, since the flagship ends the mission.
use super::GoalRules;
use tidewell_content::goals::Explore;

impl GoalRules for Explore {}
