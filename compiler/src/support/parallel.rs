//! Spreads independent work over threads.

use std::sync::Mutex;
use std::thread;

/// Deep enough for recursion over input that is nested to the stated limits. Untouched pages cost nothing.
const STACK_BYTES: usize = 64 << 20;
/// With fewer items for each thread, starting it costs more than it saves.
const ITEMS_PER_THREAD: usize = 8;

/// Maps `items` on up to `jobs` threads. Work starts in order, and the results are in order.
pub fn map_in_parallel<T: Send, R: Send>(jobs: usize, items: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let count = items.len();
    let queue = Mutex::new(items.into_iter().enumerate());
    let drain = || {
        let mut done = Vec::new();
        loop {
            let Some((index, item)) = queue.lock().unwrap().next() else { return done };
            done.push((index, work(item)));
        }
    };
    let mut done = thread::scope(|scope| {
        // A thread that cannot start only leaves more for the others.
        let helpers: Vec<_> = (1..jobs.min(count / ITEMS_PER_THREAD))
            .filter_map(|_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, drain).ok())
            .collect();
        let mut done = drain();
        for helper in helpers {
            done.extend(helper.join().expect("a panic ends the process"));
        }
        done
    });
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// Runs `work` on a thread with a deep stack, while this one runs `meanwhile`. If none can start, it runs here after.
pub fn on_another_thread<R: Send>(mut work: impl FnMut() -> R + Send, meanwhile: impl FnOnce()) -> R {
    let result = thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &mut work);
        meanwhile();
        worker.ok().map(|worker| worker.join().expect("a panic ends the process"))
    });
    result.unwrap_or_else(work)
}
