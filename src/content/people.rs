//! The people in a mission's pods.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::check::Checker;
use super::mission_def::check_text;
use super::named::{Named, same_name};

/// The most people that one mission can name.
const MOST_PEOPLE: usize = 500;

/// Someone who can be rescued, and what they have to say about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Person {
    /// The name of the pod that they are in, in a sea or in space.
    #[schemars(with = "Named<usize>")]
    pub pod: String,
    /// Their own name.
    pub name: String,
    /// What they say once they are safe.
    pub line: String,
}

impl Person {
    /// Whether they are in the pod of this name.
    pub fn is_in(&self, pod: &str) -> bool {
        same_name(&self.pod, pod)
    }
}

/// Reports each person who is in none of these `pods`, or whose words are too long.
pub(super) fn check(people: &[Person], pods: &[&str], checker: &mut Checker) {
    if checker.limit("people", "number of people", people.len(), 0..=MOST_PEOPLE) {
        checker.each("people", people, |checker, person| {
            checker.find_in_file(
                "pod",
                &mut Named::new(&person.pod),
                "pod",
                pods.iter().enumerate(),
            );
            check_text("name", &person.name, checker);
            check_text("line", &person.line, checker);
        });
    }
}
