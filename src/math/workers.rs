//! Threads for the flocking kernel. Jobs never share what they write, so the number of threads
//! changes no result.

use std::num::NonZero;

use bevy::tasks::{TaskPool, TaskPoolBuilder, available_parallelism};

/// The most threads that are used by default. More would only wait for memory.
const MAX_THREADS: usize = 16;

/// The threads that share out jobs. The calling thread works too, so one thread needs no pool.
pub struct Workers(Option<TaskPool>);

impl Workers {
    /// No pool: every job runs on the calling thread.
    pub const ALONE: Self = Self(None);

    /// Uses one thread for each core, unless `threads` says how many.
    pub fn new(threads: Option<NonZero<u8>>) -> Self {
        let threads = threads.map_or(available_parallelism().min(MAX_THREADS), |n| n.get().into());
        let pool = || TaskPoolBuilder::new().num_threads(threads - 1).thread_name("fish".into());
        Self((threads > 1).then(|| pool().build()))
    }

    /// The workers to use inside one job, whose size is `part` of the `whole`. Unless that is over
    /// half a thread's share, the other jobs keep the threads busy already, so it runs alone.
    pub fn within(&self, part: u32, whole: u32) -> &Self {
        let threads = self.0.as_ref().map_or(1, |pool| pool.thread_num() as u32 + 1);
        if part > whole / threads / 2 { self } else { &Self::ALONE }
    }

    /// Calls `work` on every job, in parallel if there is a pool, and returns when all are done.
    pub fn each<Job: Send>(&self, jobs: impl Iterator<Item = Job>, work: impl Fn(Job) + Sync) {
        let Some(pool) = &self.0 else { return jobs.for_each(work) };
        let work = &work;
        pool.scope(|scope| jobs.for_each(|job| scope.spawn(async move { work(job) })));
    }
}
