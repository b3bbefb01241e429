//! Markers of which another library tells us, passed on to our own functions.

use std::collections::HashMap;
use std::sync::Mutex;

use rocprof_os::fork::PerProcess;
use rocprof_os::lock;

use super::table::{Table, Text};
use crate::engine::fault::guard;
use crate::engine::thread;

const MARK: u32 = 0;
const PUSH: u32 = 1;
const POP: u32 = 2;
pub(in crate::sources) const START: u32 = 3;
const STOP: u32 = 4;

/// Our id of each open range, by the library's.
static RANGES: PerProcess<Mutex<HashMap<u64, u64>>> = PerProcess::new();

/// # Safety
/// If the operation has a message, `message` must be null or a string.
pub(in crate::sources) unsafe fn pass_on(functions: &Table, operation: u32, message: u64, id: u64) {
    let thread = thread::current();
    // SAFETY: by the contract.
    unsafe {
        match operation {
            MARK => (functions.mark)(message as Text),
            PUSH => _ = (functions.push)(message as Text),
            POP => _ = (functions.pop)(),
            START => {
                let ours = (functions.start)(message as Text);
                guard(thread, || lock(RANGES.get()).insert(id, ours));
            }
            STOP => {
                let ours = guard(thread, || lock(RANGES.get()).remove(&id));
                ours.flatten().inspect(|ours| (functions.stop)(*ours));
            }
            _ => {}
        }
    }
}
