//! Tells whether a process is on its way out, of which glibc keeps no public sign.

use std::fs::File;

use super::images::{Images, read};
use super::thread::Call;
use crate::Process;

/// How far below `exit` a destructor is looked for.
const DEPTH: u64 = 256 << 10;

impl Process {
    /// Whether one of its threads is inside `exit`, which never returns, and so leaves no stale return
    /// address. Only the main thread's stack can be found while it runs. False if nothing can be read.
    pub fn is_exiting(self) -> bool {
        let look = || {
            let (mappings, memory) =
                (self.mappings().ok()?, File::open(self.folder().ok()?.join("mem")).ok()?);
            let exit = Images::read(&memory, &mappings).function("exit")?;
            let stack = |thread| match Call::of(self, thread).ok()? {
                Some(Call { stack, .. }) => {
                    let mapping = mappings.iter().find(|it| it.addresses.contains(&stack))?;
                    Some(stack & !7..mapping.addresses.end.min(stack + DEPTH))
                }
                None if thread == self.pid() => {
                    Some(mappings.iter().find(|it| it.name == "[stack]")?.addresses.clone())
                }
                None => None,
            };
            let mut words = self
                .threads()
                .ok()?
                .filter_map(stack)
                .filter_map(|it| read::<u64>(&memory, it.start, (it.end - it.start) / 8))
                .flatten();
            // By distance, so that this very stack never holds such an address.
            Some(words.any(|word| (1..=exit.size).contains(&word.wrapping_sub(exit.start))))
        };
        look().unwrap_or(false)
    }
}
