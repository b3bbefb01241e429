//! Buffers on their own, with records that say who wrote them and in which order.

use std::sync::{Arc, Mutex, mpsc};

use proptest::prelude::*;

use super::{Buffer, BufferHandle, CallbackThread};
use crate::record::{RecordType, Records, headers, record_as};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Numbered {
    writer: usize,
    number: usize,
}

// SAFETY: nothing else has this category.
unsafe impl RecordType for Numbered {
    const CATEGORY: u32 = 99;
    const KIND: u32 = 1;
}

fn numbered(records: Records<'_>) -> Vec<Numbered> {
    headers(records).iter().map(|raw| *record_as(raw).unwrap()).collect()
}

proptest! {
    #![proptest_config(rocprof_testkit::seeded!(48))]

    #[test]
    fn every_group_arrives_whole_and_in_order_or_is_counted(
        lossless in any::<bool>(),
        bytes in 1usize..20_000,
        watermark in 0usize..25_000,
        writers in prop::collection::vec(prop::collection::vec(1usize..60, 0..80), 1..4),
    ) {
        let batches = Arc::new(Mutex::new(Vec::new()));
        let sink = batches.clone();
        let config = if lossless { Buffer::lossless(bytes) } else { Buffer::discarding(bytes) };
        let buffer = BufferHandle::new(config.watermark(watermark), move |records| sink.lock().unwrap().push(numbered(records))).unwrap();
        std::thread::scope(|scope| {
            for (writer, groups) in writers.iter().enumerate() {
                scope.spawn(move || {
                    for (number, length) in groups.iter().enumerate() {
                        let record = Numbered { writer, number };
                        buffer.write_group(record, &vec![record; length - 1]);
                    }
                });
            }
        });
        buffer.close();

        let (mut next, mut delivered) = (vec![0; writers.len()], 0);
        for group in batches.lock().unwrap().iter().flat_map(|batch| batch.chunk_by(PartialEq::eq)) {
            let Numbered { writer, number } = group[0];
            prop_assert!(number >= std::mem::replace(&mut next[writer], number + 1));
            prop_assert_eq!(group.len(), writers[writer][number]);
            delivered += group.len();
        }
        prop_assert_eq!(delivered + buffer.dropped() as usize, writers.iter().flatten().sum::<usize>());
        prop_assert!(!lossless || buffer.dropped() == 0);
    }
}

#[test]
fn the_watermark_delivers_without_a_flush() {
    // An entry is the record and one word.
    for (watermark, records) in [(0, 1), (24 * 10, 10), (24 * 1000, 1000)] {
        let (sender, deliveries) = mpsc::channel();
        let buffer =
            BufferHandle::new(Buffer::lossless(1 << 16).watermark(watermark), move |records| {
                sender.send(records.len()).unwrap()
            })
            .unwrap();
        for _ in 0..3 {
            (0..records).for_each(|number| buffer.write(Numbered { writer: 0, number }));
            assert_eq!(deliveries.recv().unwrap(), records);
        }
    }
}

#[test]
fn a_blocked_callback_holds_up_neither_its_writers_nor_another_thread() {
    let (release, blocked) = mpsc::channel::<()>();
    let apart = Buffer::lossless(1 << 16).watermark(0).on_thread(CallbackThread::new());
    let slow = BufferHandle::new(apart, move |_| _ = blocked.recv()).unwrap();
    let (sender, deliveries) = mpsc::channel();
    let quick =
        BufferHandle::new(Buffer::lossless(64), move |records| sender.send(records.len()).unwrap())
            .unwrap();
    (0..1000).for_each(|number| slow.write(Numbered { writer: 0, number }));
    quick.write(Numbered { writer: 0, number: 0 });
    quick.flush().unwrap();
    assert_eq!(deliveries.try_recv(), Ok(1));
    drop(release);
}

#[test]
fn a_closed_buffer_counts_what_it_is_still_given() {
    let buffer = BufferHandle::new(Buffer::lossless(4096), |_| {}).unwrap();
    buffer.write(Numbered { writer: 0, number: 0 });
    buffer.close();
    (0..1000).for_each(|number| buffer.write(Numbered { writer: 0, number }));
    assert!(matches!(buffer.flush(), Err(crate::Error::BufferClosed)));
    buffer.drain().unwrap();
    assert_eq!(buffer.dropped(), 1000);
}
