//! loom models of the buffer: its own chunk, store and round logic, on loom's atomics and locks.

use std::sync::Arc;

use loom::cell::UnsafeCell;
use loom::sync::{Condvar, Mutex, atomic};
use loom::thread;

#[allow(dead_code)]
#[path = "../../src/engine/buffer/chunk.rs"]
mod chunk;
#[allow(dead_code)]
#[path = "../../src/engine/buffer/rounds.rs"]
mod rounds;
#[allow(dead_code)]
#[path = "../../src/engine/buffer/store.rs"]
mod store;

use chunk::Chunk;
use rounds::Rounds;
use store::{Order, Store};

const CHUNK_WORDS: usize = 2;

#[derive(Default)]
struct Buffer {
    state: Mutex<(Store, Rounds)>,
    changed: Condvar,
    /// loom cannot see a chunk's words, so each record also writes a cell that it can.
    payloads: [UnsafeCell<bool>; 3],
    delivered: Mutex<Vec<u32>>,
}

// SAFETY: that is what the models check.
unsafe impl Sync for Buffer {}

impl Buffer {
    fn open(&self, order: Order) -> Arc<Chunk> {
        self.state.lock().unwrap().0.open(CHUNK_WORDS, order)
    }

    fn write(&self, chunk: &Chunk, position: usize, kind: u32) {
        // SAFETY: the position is in the chunk, and loom checks the cell.
        unsafe {
            self.payloads[kind as usize].with_mut(|payload| *payload = true);
            chunk::begin_entry(chunk.start().add(position), 0, kind, 0);
        }
        chunk.publish(position + 1);
    }

    fn deliver(&self) {
        let (mut extents, mut records) = (Vec::new(), Vec::new());
        let mut state = self.state.lock().unwrap();
        let round = state.1.begin();
        state.0.snapshot(&mut extents);
        drop(state);
        // SAFETY: there is one reader, and loom checks the cells.
        unsafe {
            extents.iter().for_each(|(chunk, end)| chunk.take(*end, &mut records));
            assert!(
                records
                    .iter()
                    .all(|record| self.payloads[record.0 as usize].with(|payload| *payload))
            );
        }
        self.delivered.lock().unwrap().extend(records.iter().map(|record| record.0));
        let mut state = self.state.lock().unwrap();
        state.0.reclaim(CHUNK_WORDS, 1);
        state.1.finish(round);
        self.changed.notify_all();
    }
}

fn spawn(buffer: &Arc<Buffer>, work: impl FnOnce(&Buffer) + 'static) -> thread::JoinHandle<()> {
    let buffer = buffer.clone();
    thread::spawn(move || work(&buffer))
}

#[test]
fn the_ring_gives_each_record_once_and_in_order_while_chunks_are_reused() {
    loom::model(|| {
        let buffer = Arc::new(Buffer::default());
        let writer = spawn(&buffer, |buffer| {
            let first = buffer.open(Order::Any);
            buffer.write(&first, 0, 0);
            buffer.write(&first, 1, 1);
            buffer.state.lock().unwrap().0.seal(&first);
            buffer.write(&buffer.open(Order::Any), 0, 2);
        });
        buffer.deliver();
        writer.join().unwrap();
        buffer.deliver();
        assert_eq!(*buffer.delivered.lock().unwrap(), [0, 1, 2]);
        assert_eq!(buffer.state.lock().unwrap().0.sealed_words(), 0);
    });
}

#[test]
fn a_flush_waits_for_a_delivery_that_saw_its_record() {
    loom::model(|| {
        let buffer = Arc::new(Buffer::default());
        let (sender, asked) = loom::sync::mpsc::channel();
        let chunk = buffer.open(Order::Any);
        // A watermark has asked for a delivery, which may begin at any moment.
        assert!(buffer.state.lock().unwrap().1.ask());
        sender.send(true).unwrap();
        let reader = spawn(&buffer, move |buffer| {
            while asked.recv().unwrap() {
                buffer.deliver();
            }
        });
        buffer.write(&chunk, 0, 0);
        let mut state = buffer.state.lock().unwrap();
        let wanted = state.1.next();
        if state.1.ask() {
            sender.send(true).unwrap();
        }
        while !state.1.has_finished(wanted) {
            state = buffer.changed.wait(state).unwrap();
        }
        drop(state);
        assert_eq!(*buffer.delivered.lock().unwrap(), [0]);
        sender.send(false).unwrap();
        reader.join().unwrap();
    });
}

#[test]
fn a_retirement_follows_the_records_of_both_threads_that_held_its_id() {
    const RETIREMENT: u32 = 2;
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(3);
    model.check(|| {
        let buffer = Arc::new(Buffer::default());
        let references = Arc::new(atomic::AtomicUsize::new(2));
        let last = buffer.open(Order::Last);
        let holders = [0, 1].map(|kind| {
            let (chunk, last, references) =
                (buffer.open(Order::Any), last.clone(), references.clone());
            spawn(&buffer, move |buffer| {
                buffer.write(&chunk, 0, kind);
                if references.fetch_sub(1, atomic::Ordering::AcqRel) == 1 {
                    buffer.write(&last, 0, RETIREMENT);
                }
            })
        });
        buffer.deliver();
        holders.into_iter().for_each(|holder| holder.join().unwrap());
        buffer.deliver();
        assert!(matches!(
            buffer.delivered.lock().unwrap()[..],
            [0, 1, RETIREMENT] | [1, 0, RETIREMENT]
        ));
    });
}
