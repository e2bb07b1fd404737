//! Runs one program at a time, each run in a job object of its own.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter};
use std::path::Path;
use std::process::{Child, Command};
use std::thread;
use std::time::{Duration, Instant};

use twotone_text::{Error, Result, message};

use super::ending::{cannot_start, ending_of};
use super::monitor::Monitor;
use super::scratch::Scratch;
use super::streams::{Streams, as_on_a_judge, read_errors};
use super::sys::{self, Job};
use crate::link::Link;
use crate::meter::{Meter, Partner, Sample};
use crate::{Ending, Interrupt, Invocation, Limits, Request, Run};

/// The longest that an interrupt goes unnoticed.
const TICK: Duration = Duration::from_millis(10);

/// How long to wait for killed processes to go.
const TIME_TO_DIE: Duration = Duration::from_secs(2);

/// How much more than its limit a process may commit. Only what it touches counts against the
/// limit, but one that commits without end would starve the whole machine.
const SPARE_COMMIT_MB: u64 = 4096;

pub(crate) struct Worker {
    // Before the folder that holds their files.
    streams: Streams,
    scratch: Scratch,
    /// Standard input and output, for one side of a conversation.
    pipes: Option<(PipeReader, PipeWriter)>,
    partner: Option<Partner>,
    interrupt: Interrupt,
    reusable: bool,
}

impl Worker {
    pub(crate) fn start(
        invocation: &Invocation,
        _: &Request<'_>,
        link: Option<&Link>,
        interrupt: &Interrupt,
    ) -> Result<Self> {
        let scratch = Scratch::new(interrupt)?;
        let pipes =
            |link: &Link| io::Result::Ok((link.input.try_clone()?, link.output.try_clone()?));
        Ok(Self {
            streams: Streams::new(scratch.root(), invocation.output_cap)?,
            scratch,
            pipes: link.map(pipes).transpose()?,
            partner: link.map(Partner::of),
            interrupt: interrupt.clone(),
            reusable: true,
        })
    }

    pub(crate) fn serves(&self, _: &Request<'_>) -> bool {
        true
    }

    pub(crate) fn is_reusable(&self) -> bool {
        self.reusable
    }

    pub(crate) fn run(&mut self, invocation: &Invocation, request: &Request<'_>) -> Result<Run> {
        let (input, arguments) = self.scratch.prepare(request, &invocation.files)?;
        let mut command = self.command(invocation, &arguments, input)?;
        let (errors, errors_writer) = io::pipe()?;
        command.stderr(errors_writer);
        let limits =
            Limits { time: request.time.unwrap_or(invocation.limits.time), ..invocation.limits };
        let (outcome, stderr) = thread::scope(|scope| {
            let reader = scope.spawn(|| read_errors(&errors, invocation.stderr_bytes));
            (self.execute(command, limits), reader.join().expect("reading does not panic"))
        });
        let (ending, meter) = outcome?;

        let logs = self.scratch.logs(request, invocation.stderr_bytes);
        let written = self.scratch.named_output(invocation);
        let stdout = written.map_or_else(|| self.streams.read_output(), Ok)?;
        let overflowed =
            self.streams.output_overflows()? || stdout.len() as u64 > invocation.output_cap.0;
        self.reusable = self.scratch.reset().is_ok();
        Ok(Run {
            ending: if overflowed { Ending::OutputLimit } else { ending },
            stdout: as_on_a_judge(&stdout),
            stderr: as_on_a_judge(&[stderr, logs].concat()),
            cpu: meter.cpu,
            peak_memory_kb: meter.peak_memory_kb,
        })
    }

    fn command(
        &self,
        invocation: &Invocation,
        arguments: &[OsString],
        input: &[u8],
    ) -> Result<Command> {
        let (program, own_arguments) = (invocation.command.split_first())
            .ok_or_else(|| Error::new(message!("empty command", "명령이 비어 있습니다")))?;
        let work = self.scratch.work();
        let mut command = Command::new(program);
        command
            .args(own_arguments)
            .args(arguments)
            .current_dir(invocation.folder.as_deref().unwrap_or(work))
            .envs(["TMP", "TEMP", "TMPDIR"].map(|name| (name, work)))
            // The nearest thing to a UTF-8 locale.
            .env("PYTHONUTF8", "1");
        for (name, value) in &invocation.environment {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        self.streams.attach(&mut command, input)?;
        if let Some((input, output)) = &self.pipes {
            command.stdin(input.try_clone()?).stdout(output.try_clone()?);
        }
        Ok(command)
    }

    /// When this returns, every process of the run has been ended, and `command` has been dropped.
    /// So nothing holds standard error open.
    fn execute(&mut self, mut command: Command, limits: Limits) -> Result<(Ending, Meter)> {
        if self.interrupt.is_raised() {
            return Ok((Ending::Interrupted, Meter::new(limits)));
        }
        let program = Path::new(command.get_program()).to_owned();
        let failed = |cause| cannot_start(&program, &cause);
        let job = Job::new(limits.memory_mb.saturating_add(SPARE_COMMIT_MB)).map_err(failed)?;
        let mut child = job.spawn(&mut command).map_err(failed)?;

        let (mut monitor, mut meter) = (Monitor::new(&job, &child), Meter::new(limits));
        meter.partner = self.partner.take();
        let stopped = self.wait(&child, &mut monitor, &mut meter)?;
        let Sample { cpu, resident_kb, .. } = monitor.sample();
        meter.record(cpu, resident_kb);
        end_all(&job);
        let ending = match stopped.or(meter.broken_limit()) {
            Some(ending) => ending,
            None => ending_of(child.wait()?.code().unwrap_or(1), &program)?,
        };
        Ok((ending, meter))
    }

    /// Waits for the program to end, or returns the reason to wait no longer.
    fn wait(
        &self,
        child: &Child,
        monitor: &mut Monitor<'_>,
        meter: &mut Meter,
    ) -> io::Result<Option<Ending>> {
        loop {
            let has_ended = sys::wait(child, TICK)?;
            // Ctrl-Break reaches the program too, and its death by that is no crash.
            if self.interrupt.is_raised() || (!has_ended && meter.partner_has_failed()) {
                return Ok(Some(Ending::Interrupted));
            }
            if has_ended {
                return Ok(None);
            }
            if meter.sample(|| monitor.sample()) {
                let overflow = self.streams.output_overflows()?.then_some(Ending::OutputLimit);
                if let Some(ending) = overflow.or(meter.broken_limit()) {
                    return Ok(Some(ending));
                }
            }
        }
    }
}

/// A killed process holds its files until it is gone, so this waits for that.
fn end_all(job: &Job) {
    job.kill();
    let began = Instant::now();
    while !job.process_ids().is_empty() && began.elapsed() < TIME_TO_DIE {
        thread::sleep(Duration::from_millis(1));
    }
}
