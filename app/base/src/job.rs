//! Work on other threads.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

/// Work that is wanted until this is dropped.
#[derive(Debug, Default)]
#[must_use = "dropping a job cancels it"]
pub struct Job(Token);

/// What the work sees of its job. A result that carries it can be told from a late one.
#[derive(Clone, Debug, Default)]
pub struct Token(Arc<AtomicBool>);

impl Token {
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

impl Job {
    pub fn spawn(work: impl FnOnce(Token) + Send + 'static) -> Job {
        let job = Job::default();
        let token = job.0.clone();
        thread::spawn(move || work(token));
        job
    }

    pub fn cancel(&self) {
        self.0.0.store(true, Relaxed);
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// A thread that panicked while it held the lock does not stop the others.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

type Work<State> = Box<dyn FnOnce(&mut State) + Send>;

/// Does work in order, on one thread that owns `State`. Dropping it waits for the last.
pub struct Queue<State> {
    works: Option<Sender<Work<State>>>,
    thread: Option<JoinHandle<()>>,
}

impl<State: Send + 'static> Queue<State> {
    pub fn new(mut state: State) -> Queue<State> {
        let (works, waiting) = mpsc::channel::<Work<State>>();
        let thread = thread::spawn(move || waiting.into_iter().for_each(|work| work(&mut state)));
        Queue { works: Some(works), thread: Some(thread) }
    }

    /// Adds work that cannot be cancelled.
    pub fn push(&self, work: impl FnOnce(&mut State) + Send + 'static) {
        self.works.as_ref().map(|works| works.send(Box::new(work)));
    }

    /// Adds work that is skipped if it is cancelled before its turn.
    pub fn job(&self, work: impl FnOnce(&mut State, Token) + Send + 'static) -> Job {
        let job = Job::default();
        let token = job.0.clone();
        self.push(move |state| {
            if !token.is_cancelled() {
                work(state, token);
            }
        });
        job
    }
}

impl<State> Drop for Queue<State> {
    fn drop(&mut self) {
        self.works = None;
        self.thread.take().map(JoinHandle::join);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropping_a_job_ends_its_work() {
        let (ended, end) = mpsc::channel();
        drop(Job::spawn(move |token| {
            while !token.is_cancelled() {
                thread::yield_now();
            }
            ended.send(()).unwrap();
        }));
        assert_eq!(end.recv(), Ok(()));
    }

    #[test]
    fn a_queue_keeps_its_order_skips_what_was_cancelled_and_finishes_the_rest() {
        let ((log, logged), (release, gate)) = (mpsc::channel(), mpsc::channel::<()>());
        let queue = Queue::new(log);
        queue.push(move |_| gate.recv().unwrap_or_default());
        let _kept = queue.job(|log, _| log.send(1).unwrap());
        drop(queue.job(|log, _| log.send(2).unwrap()));
        queue.push(|log| log.send(3).unwrap());
        drop((release, queue));
        assert_eq!(logged.try_iter().collect::<Vec<_>>(), [1, 3]);
    }
}
