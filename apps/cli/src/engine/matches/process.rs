//! Another program, spoken to line by line. Nothing that it does can block the caller.

use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::engine::lines::lines;

pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
}

/// Why no line came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Silence {
    Late,
    Gone,
}

impl Process {
    pub(super) fn start(program: &str, args: &[String]) -> io::Result<Process> {
        let mut command = Command::new(program);
        let mut child = command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");

        let (input, to_write) = mpsc::channel::<String>();
        thread::spawn(move || {
            to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
        });

        let (deliver, output) = mpsc::sync_channel(64);
        thread::spawn(|| {
            lines(BufReader::new(stdout)).flatten().try_for_each(move |line| deliver.send(line))
        });
        Ok(Process { child, input, output })
    }

    /// If the program has gone, the next [`Process::receive`] says so.
    pub(super) fn send(&self, line: &str) {
        let _ = self.input.send(format!("{line}\n"));
    }

    pub(super) fn receive(&self, deadline: Instant) -> Result<String, Silence> {
        // Checked first, or a program that never stops talking would never be late.
        let wait = deadline.checked_duration_since(Instant::now()).ok_or(Silence::Late)?;
        self.output.recv_timeout(wait).map_err(|error| match error {
            RecvTimeoutError::Timeout => Silence::Late,
            RecvTimeoutError::Disconnected => Silence::Gone,
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        let deadline = Instant::now() + Duration::from_millis(300);
        while self.receive(deadline).is_ok() {}
        // Both fail only if the program has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
