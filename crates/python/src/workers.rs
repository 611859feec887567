//! Threads that run jobs in the order of their starting, and the tables that all jobs share.

use std::process;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{Builder, JoinHandle};

use loyd::{Error, ErrorCode, Tables};
use pyo3::prelude::*;

use crate::error::Failure;
use crate::job::{Job, lock};

type Task = Box<dyn Send + FnOnce()>;
/// The queue, and the threads that take from it.
type Running = (Sender<Task>, Vec<JoinHandle<()>>);

#[pyclass(frozen, module = "loyd._native")]
pub struct Workers {
    running: Mutex<Option<Running>>,
    process: u32,
}

#[pymethods]
impl Workers {
    #[new]
    fn new(count: usize) -> Result<Self, Failure> {
        let (sender, tasks) = channel::<Task>();
        let tasks = Arc::new(Mutex::new(tasks));
        let mut threads = Vec::new();
        for _ in 0..count {
            let tasks = Arc::clone(&tasks);
            let work = move || std::iter::from_fn(|| lock(&tasks).recv().ok()).for_each(|task| task());
            match Builder::new().name("loyd".into()).spawn(work) {
                Ok(thread) => threads.push(thread),
                // If the system refuses a thread, the others do its share.
                Err(_) if !threads.is_empty() => break,
                Err(why) => return Err(Error::new(ErrorCode::Io, format!("cannot start a thread: {why}")).into()),
            }
        }
        Ok(Self { running: Mutex::new(Some((sender, threads))), process: process::id() })
    }

    /// Queues `job`, after which `puzzles_ahead` more are expected.
    fn start(&self, py: Python<'_>, job: &Job, puzzles_ahead: usize) -> Result<(), Failure> {
        self.check_process()?;
        let task = job.take(shared_tables(py), puzzles_ahead);
        let queued =
            lock(&self.running).as_ref().zip(task).and_then(|((queue, _), task)| queue.send(Box::new(task)).ok());
        Ok(queued
            .ok_or_else(|| Error::new(ErrorCode::Internal, "the job was started twice, or its workers have left"))?)
    }

    /// Fails in the child of a fork, which has none of the threads.
    fn check_process(&self) -> Result<(), Failure> {
        if self.process == process::id() {
            return Ok(());
        }
        Err(Error::new(ErrorCode::Unsupported, "work that began before a fork cannot go on in the child").into())
    }

    /// Waits for the threads to end. They must be idle.
    fn join(&self) {
        if self.check_process().is_err() {
            return self.close();
        }
        let threads = lock(&self.running).take().map(|(_, threads)| threads);
        threads.into_iter().flatten().for_each(|thread| drop(thread.join()));
    }

    /// Lets each thread end when no job is left, and does not wait for that.
    fn close(&self) {
        let running = lock(&self.running).take();
        // In the child of a fork, the handles name threads that do not exist.
        if self.process != process::id() {
            std::mem::forget(running);
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.close();
    }
}

/// The tables of this process for the present cache folder. The GIL keeps a fork from finding the lock held.
fn shared_tables(_: Python<'_>) -> Tables {
    static SHARED: Mutex<Option<(u32, Tables)>> = Mutex::new(None);
    let (mut shared, wanted) = (lock(&SHARED), loyd_cli::tables());
    // A parent's tables may be locked by a thread that the child does not have.
    std::mem::forget(shared.take_if(|(owner, _)| *owner != process::id()));
    shared.take_if(|(_, tables)| tables.folder() != wanted.folder());
    shared.get_or_insert((process::id(), wanted)).1.clone()
}
