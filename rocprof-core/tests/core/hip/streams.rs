//! Stream ids, and the events of streams.
#![allow(deprecated, reason = "the released names must keep working")]

use std::collections::HashSet;

use rocprof_core::{Domain, Domains, Phase, Record, StreamRecord};
use rocprof_testkit::on_gpu;

use super::{hip, load_hip, try_hip};
use crate::support::{Log, builder, logging};

const LEGACY: u64 = 1;
const PER_THREAD: u64 = 2;

fn create() -> u64 {
    let mut stream = 0u64;
    hip!(hipStreamCreate(&raw mut stream));
    stream
}

#[test]
fn a_streams_events_surround_the_calls_that_use_it() {
    on_gpu(|| {
        load_hip();
        let log = Log::new();
        let seen = log.clone();
        let context = builder().callback(move |event| {
            let stream = match event.record() {
                Some(Record::Stream(stream)) => Some((stream.id(), stream.handle())),
                _ => None,
            };
            seen.add([(event.operation().name(), event.phase(), stream)]);
        });
        let context = context
            .trace(Domains::HIP_STREAM)
            .trace_only(Domain::HipRuntime, ["hipStreamSynchronize"])
            .build()
            .unwrap();
        let _running = context.start().unwrap();

        let stream = create();
        hip!(hipStreamSynchronize(stream));
        hip!(hipStreamDestroy(stream));
        assert_ne!(try_hip!(hipStreamCreate(0)), 0);
        assert_ne!(try_hip!(hipStreamDestroy(0)), 0);

        let stream = Some((1, stream));
        let expected = [
            ("HIP_STREAM_CREATE", Phase::Instant, stream),
            ("HIP_STREAM_SET", Phase::Enter, stream),
            ("hipStreamSynchronize", Phase::Enter, None),
            ("hipStreamSynchronize", Phase::Exit, None),
            ("HIP_STREAM_SET", Phase::Exit, stream),
            ("HIP_STREAM_DESTROY", Phase::Instant, stream),
        ];
        assert_eq!(log.take(), expected);
    });
}

#[test]
fn a_reused_address_is_a_new_stream() {
    on_gpu(|| {
        load_hip();
        let (builder, log) = logging(|record| match record {
            Record::Stream(stream) => Some(*stream),
            _ => None,
        });
        let context = builder.trace(Domains::HIP_STREAM).build().unwrap();
        let running = context.start().unwrap();
        let (mut addresses, mut count) = (HashSet::new(), 0);
        while addresses.len() == count {
            let stream = create();
            hip!(hipStreamSynchronize(stream));
            hip!(hipStreamDestroy(stream));
            addresses.insert(stream);
            count += 1;
        }
        running.stop().unwrap();

        let events: Vec<_> =
            log.take().iter().map(|event| (event.operation(), event.id())).collect();
        let life = |id| [(StreamRecord::CREATE, id), (StreamRecord::DESTROY, id)];
        assert_eq!(events, (1..=count as u64).flat_map(life).collect::<Vec<_>>());
    });
}

#[test]
fn the_default_stream_is_zero_and_each_threads_own_has_its_id() {
    on_gpu(|| {
        load_hip();
        let log = Log::new();
        let seen = log.clone();
        let context = builder().callback(move |event| {
            if let (Phase::Enter, Some(Record::Stream(stream))) = (event.phase(), event.record()) {
                seen.add([stream.id()]);
            }
        });
        let context = context.trace(Domains::HIP_STREAM).build().unwrap();
        let made_while_stopped = create();
        let _running = context.start().unwrap();

        let use_each = || {
            for stream in [0, LEGACY, PER_THREAD, made_while_stopped] {
                hip!(hipStreamSynchronize(stream));
            }
            hip!(hipStreamSynchronize_spt(0));
            hip!(hipStreamSynchronize_spt(made_while_stopped));
        };
        use_each();
        assert_eq!(log.take(), [0, 0, 2, 1, 2, 1]);
        std::thread::scope(|scope| scope.spawn(use_each).join().unwrap());
        assert_eq!(log.take(), [0, 0, 3, 1, 3, 1]);
    });
}
