//! Dealing names and parts, so that a voyage meets none twice until it has met them all.

use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use std::collections::VecDeque;

/// The items of a list, in an order that the voyage's seed decides.
pub(super) struct Deck<'a, T>(VecDeque<&'a T>);

impl<'a, T> Deck<'a, T> {
    /// Shuffles `items`. `rng` must be the same for every system of a voyage. Each system then
    /// begins a third of the way on from the one before.
    pub fn new(items: &'a [T], system: u32, rng: &mut Pcg32) -> Self {
        let mut order: Vec<_> = items.iter().collect();
        order.shuffle(rng);
        let skipped = (system as usize - 1) * items.len().div_ceil(3);
        order.rotate_left(skipped.checked_rem(items.len()).unwrap_or(0));
        Self(order.into())
    }

    /// The next item, which then goes to the bottom. `None` if the list is empty.
    pub fn deal(&mut self) -> Option<&'a T> {
        self.deal_where(|_| true)
    }

    /// The next item that `fits`, which then goes to the bottom.
    pub fn deal_where(&mut self, fits: impl Fn(&T) -> bool) -> Option<&'a T> {
        let item = self.0.remove(self.0.iter().position(|item| fits(item))?)?;
        self.0.push_back(item);
        Some(item)
    }
}
