//! Work on other threads.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

/// Work that is wanted until this is dropped.
#[derive(Debug, Default)]
#[must_use = "dropping a job cancels it"]
pub struct Job(Token);

/// Tells work whether its job has been cancelled.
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

/// A result on its way from a job to the job's owner.
#[derive(Debug)]
pub struct Delivery<T> {
    token: Token,
    result: T,
}

impl<T> Delivery<T> {
    /// The result, unless its job has been cancelled since.
    pub fn into_current(self) -> Option<T> {
        if self.token.is_cancelled() { None } else { Some(self.result) }
    }
}

/// Starts jobs, and sends all their results to one place.
pub struct Background<T>(Arc<dyn Fn(Delivery<T>) + Send + Sync>);

impl<T> Clone for Background<T> {
    fn clone(&self) -> Background<T> {
        Background(self.0.clone())
    }
}

impl<T: 'static> Background<T> {
    /// `deliver` is called on the threads of the jobs.
    pub fn new(deliver: impl Fn(Delivery<T>) + Send + Sync + 'static) -> Background<T> {
        Background(Arc::new(deliver))
    }

    /// Starts work that may deliver many results, through its second argument.
    pub fn spawn(&self, work: impl FnOnce(&Token, &(dyn Fn(T) + Sync)) + Send + 'static) -> Job {
        let background = self.clone();
        Job::spawn(move |token| work(&token, &|result| background.deliver(token.clone(), result)))
    }

    /// Like [`Background::spawn`], for work whose results still count after it is cancelled.
    pub fn spawn_to_the_end(
        &self,
        work: impl FnOnce(&Token, &(dyn Fn(T) + Sync)) + Send + 'static,
    ) -> Job {
        let background = self.clone();
        Job::spawn(move |token| work(&token, &|result| background.send(result)))
    }

    /// Starts work that has one result, and cannot be cancelled.
    pub fn run(&self, work: impl FnOnce() -> T + Send + 'static) {
        let background = self.clone();
        thread::spawn(move || background.send(work()));
    }

    /// A background for a part of the owner, whose results arrive here wrapped by `wrap`.
    pub fn map<U: 'static>(&self, wrap: fn(U) -> T) -> Background<U> {
        let outer = self.clone();
        Background::new(move |Delivery { token, result }| outer.deliver(token, wrap(result)))
    }

    /// Delivers a result that cannot be cancelled.
    pub fn send(&self, result: T) {
        self.deliver(Token::default(), result);
    }

    /// Delivers a result of work on a [`Queue`].
    pub fn deliver(&self, token: Token, result: T) {
        (self.0)(Delivery { token, result });
    }
}

/// Locks a mutex even if a thread panicked while it held it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

type Work<State> = Box<dyn FnOnce(&mut State) + Send>;

/// Does work in order, on one thread that owns `State`. Dropping it waits for all the work.
pub struct Queue<State> {
    running: Option<(Sender<Work<State>>, JoinHandle<()>)>,
}

impl<State: Send + 'static> Queue<State> {
    pub fn new(mut state: State) -> Queue<State> {
        let (sender, waiting) = mpsc::channel::<Work<State>>();
        let thread = thread::spawn(move || {
            for work in waiting {
                work(&mut state);
            }
        });
        Queue { running: Some((sender, thread)) }
    }

    /// Adds work that cannot be cancelled.
    pub fn push(&self, work: impl FnOnce(&mut State) + Send + 'static) {
        if let Some((sender, _)) = &self.running {
            let _ = sender.send(Box::new(work));
        }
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
        if let Some((sender, thread)) = self.running.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropping_a_job_ends_its_work_and_voids_its_results() {
        let (sender, deliveries) = mpsc::channel();
        let background = Background::new(move |delivery| sender.send(delivery).unwrap());
        let job = background.spawn(|token, deliver| {
            deliver("early");
            while !token.is_cancelled() {
                thread::yield_now();
            }
            deliver("late");
        });
        assert_eq!(deliveries.recv().unwrap().into_current(), Some("early"));
        drop(job);
        assert_eq!(deliveries.recv().unwrap().into_current(), None);
    }

    #[test]
    fn a_queue_keeps_its_order_skips_what_was_cancelled_and_finishes_the_rest() {
        let (log, logged) = mpsc::channel();
        let (release, gate) = mpsc::channel::<()>();
        let queue = Queue::new(log);
        queue.push(move |_| gate.recv().unwrap_or_default());
        let _kept = queue.job(|log, _| log.send(1).unwrap());
        drop(queue.job(|log, _| log.send(2).unwrap()));
        queue.push(|log| log.send(3).unwrap());
        drop((release, queue));
        assert_eq!(logged.try_iter().collect::<Vec<_>>(), [1, 3]);
    }
}
