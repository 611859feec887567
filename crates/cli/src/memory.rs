//! How much memory this process can have.

use std::sync::LazyLock;

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The address space that a thread's stack takes, with its guard page and signal stack.
const STACK_BYTES: usize = (2 << 20) + (64 << 10);

/// What the system, or this process's control group, has free.
pub fn available() -> usize {
    const WHEN_UNKNOWN: usize = 4 << 30;
    let Ok(mut system) = System::new() else { return WHEN_UNKNOWN };
    system.refresh_memory();
    let available = Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(WHEN_UNKNOWN as u64);
    // The group's `free_memory` would count its page cache as taken.
    let group = this_process(&mut system, ProcessRefreshKind::nothing()).and_then(Process::cgroup_limits);
    let in_group = group.map_or(u64::MAX, |group| group.total_memory.saturating_sub(group.rss));
    usize::try_from(available.min(in_group)).unwrap_or(usize::MAX)
}

fn this_process(system: &mut System, details: ProcessRefreshKind) -> Option<&Process> {
    let pid = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, details.without_tasks());
    system.process(pid)
}

/// What fits under `ulimit -v` and `ulimit -d`. Past them an allocation fails, and that aborts the process.
#[derive(Clone, Copy)]
pub struct AddressSpace {
    pub max_threads: usize,
    pub max_memory_limit: usize,
}

/// Call this before any thread is started.
pub fn address_space() -> AddressSpace {
    static MEASURED: LazyLock<AddressSpace> = LazyLock::new(|| {
        let Some(cap) = address_space_cap() else {
            return AddressSpace { max_threads: usize::MAX, max_memory_limit: usize::MAX };
        };
        use_one_arena();
        let mapped = System::new().ok().and_then(|mut system| {
            this_process(&mut system, ProcessRefreshKind::nothing().with_memory()).map(Process::virtual_memory)
        });
        let room = usize::try_from(cap.saturating_sub(mapped.unwrap_or(0))).unwrap_or(usize::MAX);
        // A memory limit counts the bytes in use. Vectors and hash tables reserve up to twice that, to grow into.
        AddressSpace { max_threads: (room / 8 / STACK_BYTES).max(1), max_memory_limit: room / 3 }
    });
    *MEASURED
}

#[cfg(unix)]
fn address_space_cap() -> Option<u64> {
    let limits = [rlimit::Resource::AS, rlimit::Resource::DATA].into_iter();
    limits.filter_map(|resource| resource.get_soft().ok()).min().filter(|&cap| cap != rlimit::INFINITY)
}

#[cfg(not(unix))]
fn address_space_cap() -> Option<u64> {
    None
}

/// glibc gives each thread a malloc arena of its own, and reserves 64 MiB of address space for it.
fn use_one_arena() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` takes two integers, and this option only bounds the arenas that are made later.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// glibc keeps freed blocks of up to 32 MiB in each arena, where they would count against a small `limit`.
#[cfg_attr(not(all(target_os = "linux", target_env = "gnu")), expect(unused_variables))]
pub fn release_freed_blocks(limit: usize) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Ok(threshold @ ..0x200_0000) = libc::c_int::try_from((limit / 64).max(128 << 10)) {
        // SAFETY: `mallopt` takes two integers, and these options only choose where later blocks come from.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, threshold);
            libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * threshold);
        }
    }
}
