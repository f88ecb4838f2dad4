//! The threads that walk parts, and send their grids down the [pipeline](crate::runtime::pipeline) in *chunks*.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::parts::Parts;
use crate::chain::Block;
use crate::model::Grid;
use crate::query::walk::{Stretch, Walk};
use crate::runtime::permits::{self, Permit};
use crate::runtime::pipeline::{JobResults, Jobs, Lead, Received, Results, Stopped, pipeline};
use crate::runtime::{Budget, Instant, Step};

/// The cells of the grids in a chunk.
const CHUNK_CELLS: usize = 1 << 17;

/// The chunks of a part that may wait. A part should have far fewer, or its thread would wait too.
const MAX_CHUNKS: usize = 16;
const PART_CHUNKS: usize = MAX_CHUNKS / 2;

const PARTS_A_THREAD: usize = 4;

/// How long a part should take: long enough to hide the cutting, and short enough to share well.
const PART_TIME: Duration = Duration::from_millis(2);

/// The longest that a grid waits for its chunk to fill, and that the caller waits between looks at
/// its budget. That wait costs it so many steps.
const PATIENCE: Duration = Duration::from_millis(5);
const STEPS_A_WAIT: u64 = 1024;

type Chunk = Vec<Grid>;

pub(super) struct Workers {
    /// Dropped before the threads are joined, which frees those that wait to send.
    chunks: Results<Chunk>,
    used_chunks: Sender<Chunk>,
    _threads: Threads,
}

struct Threads {
    handles: Vec<JoinHandle<()>>,
    stop: Arc<AtomicBool>,
}

struct Worker {
    parts: Arc<Jobs<Parts, Chunk>>,
    /// Fresh pages would cost more than the grids on them.
    used_chunks: Receiver<Chunk>,
    stop: Arc<AtomicBool>,
    _permit: Permit,
}

impl Workers {
    /// `None` unless two threads or more are free. The caller's is among them, since it mostly waits.
    pub fn start(walk: &Walk, stretch: Stretch) -> Option<Self> {
        let permits = permits::for_producers(walk.options.thread_count());
        if permits.len() < 2 {
            return None;
        }
        let lead = Lead { jobs: PARTS_A_THREAD * permits.len(), results_of_a_job: MAX_CHUNKS };
        let (parts, chunks) = pipeline(Parts::new(walk, stretch)?, lead);
        let parts = Arc::new(parts);
        let (used_chunks, used) = unbounded();
        let stop = Arc::default();
        let spawn = |permit| {
            let worker = Worker {
                parts: Arc::clone(&parts),
                used_chunks: used.clone(),
                stop: Arc::clone(&stop),
                _permit: permit,
            };
            thread::Builder::new().spawn(move || _ = worker.work()).ok()
        };
        let handles = permits.into_iter().map_while(spawn).collect();
        Some(Self { chunks, used_chunks, _threads: Threads { handles, stop } })
    }

    /// Fills an empty block. `None` if a thread has failed, which leaves the block as it was.
    pub fn receive(&mut self, block: &mut Block, budget: &mut Budget) -> Option<Step<()>> {
        let mut cost = 1;
        while budget.spend(cost) {
            match self.chunks.receive(Some(PATIENCE)) {
                Received::Result(chunk) => {
                    _ = self.used_chunks.send(block.replace(chunk));
                    return Some(Step::Found(()));
                }
                Received::NotYet => cost = STEPS_A_WAIT,
                Received::Finished => return Some(Step::Finished),
                Received::Broken => return None,
            }
        }
        Some(Step::NotYet)
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        // What made a thread panic has met the caller's own chain since, or was never asked for.
        self.handles.drain(..).for_each(|thread| _ = thread.join());
    }
}

impl Worker {
    fn work(&self) -> Result<(), Stopped> {
        let mut was_small = true;
        loop {
            let mut budget = Budget::new().cancel_on(Arc::clone(&self.stop));
            let claim = self.parts.claim(|parts| parts.next(was_small, &mut budget))?;
            let Some((walk, chunks)) = claim else { return self.parts.finish() };
            let start = Instant::now();
            let sent = self.walk(walk, &chunks)?;
            chunks.finish()?;
            was_small = sent < PART_CHUNKS && start.elapsed() < PART_TIME;
        }
    }

    /// Gives the number of chunks.
    fn walk(&self, mut walk: Walk, chunks: &JobResults<Chunk>) -> Result<usize, Stopped> {
        let length = CHUNK_CELLS / walk.problem.shape().area();
        let mut sent = 0;
        let mut is_finished = false;
        while !is_finished {
            let mut chunk = self.used_chunks.try_recv().unwrap_or_default();
            let mut budget = Budget::new().time(PATIENCE).cancel_on(Arc::clone(&self.stop));
            let mut filled = 0;
            while filled < length {
                let step = walk.refill(&mut budget).map_err(|_| Stopped)?;
                if step != Step::Found(()) {
                    is_finished = step == Step::Finished;
                    break;
                }
                walk.top_up(&mut budget);
                filled = write_over(&mut chunk, filled, walk.block.take(usize::MAX));
            }
            chunk.truncate(filled);
            if self.stop.load(Ordering::Relaxed) {
                return Err(Stopped);
            }
            if !chunk.is_empty() {
                chunks.send(chunk)?;
                sent += 1;
            }
        }
        Ok(sent)
    }
}

/// Puts grids in a chunk from `start` on, and gives their end. A large grid takes over the memory of the
/// one that it replaces: threads that free what others have allocated wait for each other.
fn write_over(chunk: &mut Chunk, start: usize, grids: &[Grid]) -> usize {
    let (within, beyond) = grids.split_at(grids.len().min(chunk.len() - start));
    chunk[start..][..within.len()].clone_from_slice(within);
    chunk.extend_from_slice(beyond);
    start + grids.len()
}
