//! Totals need memory in proportion to the code, not to the trace.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::collections::BTreeMap;

use rocprof_att::{Architecture, Class, Instruction, Pc, Totals};

use crate::streams::{ARCHITECTURES, Step, Stream};

thread_local! {
    /// The bytes that this thread holds, and the most that it has held.
    static HELD: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

fn count(change: isize) {
    let (now, most) = HELD.get();
    HELD.set((now + change, most.max(now + change)));
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the contract is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the contract is the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn more_and_longer_waves_take_no_more_memory() {
    let classes = [Class::VectorAlu, Class::Branch, Class::End];
    let instructions = classes.map(|class| Instruction::new(4, class, Some(0)));
    let code: BTreeMap<_, _> =
        [0, 4, 8].map(|at| Pc::new(1, at)).into_iter().zip(instructions).collect();
    for architecture in ARCHITECTURES {
        let peak = |waves: usize, rounds: usize| {
            let mut stream = Stream::new(architecture);
            stream.load(1, 0x1000, true);
            for _ in 0..waves {
                stream.start(0, 0x1000).run(0, &[Step::Valu, Step::Taken].repeat(rounds - 1));
                stream.run(0, &[Step::Valu, Step::NotTaken]).end(0);
            }
            let bytes = stream.bytes();
            HELD.set((0, 0));
            let totals = Totals::of(&bytes, &code).unwrap();
            assert_eq!(totals.instructions()[&Pc::new(1, 0)].hits, (waves * rounds) as u64);
            HELD.get().1
        };
        assert_eq!(peak(2, 100), peak(20, 1000), "{architecture}");
    }
}

#[test]
fn tokens_that_never_come_are_not_awaited_for_ever() {
    const SAVE_CONTEXT: u64 = 6 << 13;
    const RETURN: u64 = 7;
    let patterns: [fn(&mut Stream) -> &mut Stream; 4] = [
        |stream| stream.issue(0, 2),
        |stream| stream.run(0, &[Step::Jump]),
        |stream| stream.switch(0).report(0, RETURN),
        |stream| stream.token(SAVE_CONTEXT, 16).report(0, RETURN),
    ];
    for pattern in patterns {
        let peak = |times| {
            let mut stream = Stream::new(Architecture::Gfx9);
            (0..times).fold(stream.start(0, 0x1000), |stream, _| pattern(stream));
            let bytes = stream.bytes();
            HELD.set((0, 0));
            Totals::of(&bytes, &BTreeMap::new()).unwrap();
            HELD.get().1
        };
        assert_eq!(peak(500), peak(5000));
    }
}
