//! The flags that bound a command's work.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use loyd::Budget;

use crate::progress::Reporter;
use crate::{interrupt, memory};

const MAX_THREADS: usize = 1024;

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,

    /// Stop after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,

    /// Stop before using more than this, such as 512M or 4G [default: half of what is available]
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes)]
    memory_limit: Option<usize>,
}

impl LimitArgs {
    /// The budget for one piece of work that begins now, with progress and Ctrl-C.
    pub fn budget(&self) -> Budget {
        self.budget_among(1)
    }

    /// The budget for each of `sharers` pieces of work that run at once and share the default memory.
    pub fn budget_among(&self, sharers: usize) -> Budget {
        let wanted = self.memory_limit.unwrap_or_else(|| memory::available() / 2 / sharers);
        let limit = wanted.min(memory::address_space().max_memory_limit / sharers);
        memory::release_freed_blocks(limit.saturating_mul(sharers));
        let budget = Budget::new()
            .with_clock()
            .with_threads(self.threads())
            .with_memory_limit(limit)
            .with_cancel(interrupt::cancel())
            .with_observer(Arc::new(Reporter::new()));
        match self.time_limit {
            Some(limit) => budget.with_time_limit(limit),
            None => budget,
        }
    }

    pub fn threads(&self) -> usize {
        let wanted = self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        wanted.min(memory::address_space().max_threads)
    }
}

fn parse_threads(text: &str) -> Result<usize, String> {
    let threads = text.parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads));
    threads.ok_or_else(|| format!("give a whole number from 1 to {MAX_THREADS}"))
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("give a number of seconds above 0, such as 10 or 0.5")
}

fn parse_bytes(text: &str) -> Result<usize, &'static str> {
    let complaint = "give a size of at least 1M, such as 512M or 4G";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit.to_ascii_uppercase().trim_end_matches('B').trim_end_matches('I') {
        "" => 0,
        "K" => 10,
        "M" => 20,
        "G" => 30,
        "T" => 40,
        _ => return Err(complaint),
    };
    let bytes = (number.trim().parse::<f64>().map_err(|_| complaint)? * (1u64 << shift) as f64) as usize;
    if bytes >= 1 << 20 { Ok(bytes) } else { Err(complaint) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_binary_units() {
        assert_eq!(["512M", "0.5gb", "512MiB", "536870912"].map(parse_bytes), [Ok(512 << 20); 4]);
        assert!(["512", "-1G", "lots", "", "4X"].iter().all(|text| parse_bytes(text).is_err()));
    }

    #[test]
    fn times_are_positive_and_finite() {
        assert_eq!(parse_seconds("0.5"), Ok(Duration::from_millis(500)));
        assert!(["0", "-1", "inf", "nan", "1e99", "soon"].iter().all(|text| parse_seconds(text).is_err()));
    }
}
