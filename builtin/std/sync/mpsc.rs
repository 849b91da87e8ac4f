//! Channels from many threads to one.

use super::{Arc, Condvar, Mutex, MutexGuard};
use crate::collections::VecDeque;
use crate::fmt;
use crate::time::Duration;

struct State<T> {
    queue: VecDeque<T>,
    senders: usize,
    has_receiver: bool,
    received: usize,
}

struct Channel<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
    /// How many messages may wait in the queue once their senders have returned.
    bound: usize,
}

impl<T> Channel<T> {
    fn lock(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap()
    }
}

pub struct Sender<T>(Arc<Channel<T>>);
pub struct Receiver<T>(Arc<Channel<T>>);
pub type SyncSender<T> = Sender<T>;

pub fn channel<T>() -> (Sender<T>, Receiver<T>) {
    sync_channel(usize::MAX)
}

pub fn sync_channel<T>(bound: usize) -> (SyncSender<T>, Receiver<T>) {
    let state = State { queue: VecDeque::new(), senders: 1, has_receiver: true, received: 0 };
    let channel = Arc::new(Channel { state: Mutex::new(state), changed: Condvar::new(), bound });
    (Sender(Arc::clone(&channel)), Receiver(channel))
}

impl<T> Sender<T> {
    pub fn send(&self, message: T) -> Result<(), SendError<T>> {
        let mut state = self.0.lock();
        if !state.has_receiver {
            return Err(SendError(message));
        }
        state.queue.push_back(message);
        self.0.changed.notify_all();
        let goal = (state.received + state.queue.len()).saturating_sub(self.0.bound);
        let mut state = self.0.changed.wait_while(state, |state| state.has_receiver && state.received < goal).unwrap();
        if state.received >= goal {
            return Ok(());
        }
        let position = goal + self.0.bound - 1 - state.received;
        // Other senders that take their messages back move this one forward.
        Err(SendError(state.queue.remove(position).or_else(|| state.queue.pop_back()).unwrap()))
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Sender<T> {
        self.0.lock().senders += 1;
        Sender(Arc::clone(&self.0))
    }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        self.0.lock().senders -= 1;
        self.0.changed.notify_all();
    }
}

impl<T> Receiver<T> {
    pub fn recv(&self) -> Result<T, RecvError> {
        self.recv_timeout(Duration::MAX).map_err(|_| RecvError)
    }

    pub fn try_recv(&self) -> Result<T, TryRecvError> {
        self.take(&mut self.0.lock()).map_err(|error| {
            if error == RecvTimeoutError::Timeout { TryRecvError::Empty } else { TryRecvError::Disconnected }
        })
    }

    pub fn recv_timeout(&self, limit: Duration) -> Result<T, RecvTimeoutError> {
        let waited = self
            .0
            .changed
            .wait_timeout_while(self.0.lock(), limit, |state| state.queue.is_empty() && state.senders != 0);
        self.take(&mut waited.unwrap().0)
    }

    fn take(&self, state: &mut State<T>) -> Result<T, RecvTimeoutError> {
        let Some(message) = state.queue.pop_front() else {
            return Err(if state.senders == 0 { RecvTimeoutError::Disconnected } else { RecvTimeoutError::Timeout });
        };
        state.received += 1;
        self.0.changed.notify_all();
        Ok(message)
    }

    pub fn iter(&self) -> IntoIter<&Receiver<T>> {
        IntoIter(self)
    }
    pub fn try_iter(&self) -> impl Iterator<Item = T> {
        crate::iter::from_fn(move || self.try_recv().ok())
    }
}

impl<T> Drop for Receiver<T> {
    fn drop(&mut self) {
        self.0.lock().has_receiver = false;
        self.0.changed.notify_all();
    }
}

/// `R` is a receiver, or a reference to one.
pub struct IntoIter<R>(R);

impl<T> Iterator for IntoIter<Receiver<T>> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        self.0.recv().ok()
    }
}

impl<T> Iterator for IntoIter<&Receiver<T>> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        self.0.recv().ok()
    }
}

iterate_with!([T] Receiver<T> => IntoIter<Receiver<T>>, T, |receiver| IntoIter(receiver));
iterate_with!(['a, T] &'a Receiver<T> => IntoIter<&'a Receiver<T>>, T, |receiver| IntoIter(receiver));

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SendError<T>(pub T);

impl<T> fmt::Debug for SendError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SendError { .. }")
    }
}

impl<T> fmt::Display for SendError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("sending on a closed channel")
    }
}

impl<T> crate::error::Error for SendError<T> {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecvError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TryRecvError {
    Empty,
    Disconnected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecvTimeoutError {
    Timeout,
    Disconnected,
}

error_message!(RecvError, |_| "receiving on a closed channel");
error_message!(TryRecvError, |error| match error {
    TryRecvError::Empty => "receiving on an empty channel",
    TryRecvError::Disconnected => "receiving on a closed channel",
});
error_message!(RecvTimeoutError, |error| match error {
    RecvTimeoutError::Timeout => "timed out waiting on channel",
    RecvTimeoutError::Disconnected => "channel is empty and sending half is closed",
});
