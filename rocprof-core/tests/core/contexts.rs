//! Many contexts, their conflicts, and switching them from anywhere.

use std::sync::mpsc;
use std::time::Duration;

use rocprof_core::internal::service::{Claim, Configure, Needs, Service};
use rocprof_core::{Buffer, Domain, Domains, Error, Phase, roctx, set_warning_hook};
use rocprof_testkit::hsa::Hsa;
use rocprof_testkit::{Process, on_gpu};

use crate::support::{Log, builder, logging};

const CLOCK: [&str; 1] = ["hsa_system_get_info"];

#[test]
fn a_hundred_contexts_each_get_what_happens_while_they_are_active() {
    on_gpu(|| {
        let make = |_| {
            let (builder, log) = logging(|_| Some(()));
            (builder.trace_only(Domain::HsaCore, CLOCK).build().unwrap(), log)
        };
        let contexts: Vec<_> = (0..100).map(make).collect();
        let hsa = Hsa::init();
        for (context, _) in &contexts {
            context.handle().start().unwrap();
            hsa.timestamp();
        }
        for (index, (context, log)) in contexts.iter().enumerate() {
            context.stop().unwrap();
            assert_eq!(log.take().len(), 100 - index);
        }
    });
}

#[test]
fn whoever_saw_a_call_enter_sees_it_exit() {
    on_gpu(|| {
        let log = Log::new();
        let sink = log.clone();
        let second = builder().callback(move |event| sink.add([("second", event.phase())]));
        let second = second.trace_only(Domain::HsaCore, CLOCK).build().unwrap().keep();
        let sink = log.clone();
        let first = builder().callback(move |event| {
            sink.add([("first", event.phase())]);
            event.context().stop().unwrap();
            second.start().unwrap();
        });
        let first = first.trace_only(Domain::HsaCore, CLOCK).build().unwrap().keep();
        let hsa = Hsa::init();
        first.start().unwrap();
        hsa.timestamp();
        hsa.timestamp();
        let expected = [
            ("first", Phase::Enter),
            ("first", Phase::Exit),
            ("second", Phase::Enter),
            ("second", Phase::Exit),
        ];
        assert_eq!(log.take(), expected);
    });
}

struct Claiming(&'static str, Log<&'static str>);

impl Service for Claiming {
    fn needs(&self) -> Needs {
        Needs { name: self.0, claims: vec![Claim::new(Claim::COUNTERS, None)], ..Needs::default() }
    }

    fn start(&'static self) -> rocprof_core::Result<()> {
        self.1.add([self.0]);
        Ok(())
    }
}

#[test]
fn a_conflict_names_both_sides_and_ends_with_the_first() {
    Process::plain().run(|| {
        let started = Log::new();
        let add = |name| {
            let service = Claiming(name, started.clone());
            move |spec: &mut rocprof_core::internal::service::ContextSpec| spec.add_service(service)
        };
        let counting = builder().name("mine").configure(add("counting")).build().unwrap();
        let sampling = builder().name("theirs").configure(add("sampling")).build().unwrap();
        let running = counting.start().unwrap();
        let message = sampling.start().unwrap_err().to_string();
        assert!(
            message.starts_with("sampling in theirs conflicts with counting in mine"),
            "{message}"
        );
        assert!(!sampling.is_active());
        running.stop().unwrap();
        drop(sampling.start().unwrap());
        assert_eq!(started.take(), ["counting", "sampling"]);

        let both = builder().configure(add("counting")).configure(add("sampling")).build();
        assert!(matches!(both, Err(Error::Conflict { .. })));
    });
}

#[test]
fn a_guard_that_owns_its_context_gives_it_back() {
    on_gpu(|| {
        let (builder, log) = logging(|_| Some(()));
        let mut context = builder.trace_only(Domain::HsaCore, CLOCK).build().unwrap();
        let hsa = Hsa::init();
        for _ in 0..2 {
            let running = context.into_running().unwrap();
            hsa.timestamp();
            context = running.stop().unwrap();
            hsa.timestamp();
            assert_eq!(log.take().len(), 1);
        }
    });
}

#[test]
fn a_dynamic_builder_is_checked_when_it_is_built() {
    Process::plain().run(|| {
        let build = |domains: &[Domains]| {
            let dynamic = builder().callback(|_| {}).dynamic();
            domains.iter().fold(dynamic, |builder, domains| builder.trace(*domains)).build()
        };
        assert!(build(&[Domains::HIP, Domains::MARKER]).is_ok());
        assert!(build(&[]).unwrap_err().to_string().contains("nothing to collect"));
    });
}

#[test]
fn the_main_threads_external_id_can_be_refused() {
    Process::plain().run(|| {
        for (inherits, expected) in [(true, [7, 8]), (false, [0, 8])] {
            let (builder, log) =
                logging(|record| Some(record.activity()?.correlation().external()));
            let context =
                builder.inherit_external_id(inherits).trace(Domains::MARKER).build().unwrap();
            context.push_external_id_for(std::process::id().into(), 7);
            let (running, handle) = (context.start().unwrap(), context.handle());
            let worker = std::thread::spawn(move || {
                roctx::mark("with none of its own");
                handle.push_external_id(8);
                roctx::mark("with its own");
            });
            worker.join().unwrap();
            running.stop().unwrap();
            assert_eq!(log.take(), expected);
        }
    });
}

#[test]
fn a_timer_delivers_without_a_flush_also_after_a_restart() {
    Process::plain().run(|| {
        let (sender, receiver) = mpsc::channel();
        let buffer = Buffer::lossless(1 << 20).deliver_every(Duration::from_millis(2));
        let context = builder().buffer(buffer, move |records| sender.send(records.len()).unwrap());
        let context = context.trace(Domains::MARKER).build().unwrap();
        for _ in 0..3 {
            let _running = context.start().unwrap();
            for _ in 0..3 {
                roctx::mark("alone in the buffer");
                assert_eq!(receiver.recv(), Ok(1));
            }
        }
    });
}

#[test]
fn warnings_go_to_the_hook_and_not_to_standard_error() {
    let finished = Process::plain().output(|| {
        let log = Log::new();
        let sink = log.clone();
        assert!(set_warning_hook(move |warning| sink.add([warning.to_owned()])));
        assert!(!set_warning_hook(|_| {}));
        let context = builder().callback(|_| panic!("on purpose")).trace(Domains::MARKER);
        let _running = context.build().unwrap().into_running().unwrap();
        roctx::mark("once");
        assert!(matches!(&log.take()[..], [warning] if warning.contains("callback panicked")));
    });
    finished.inspect(|finished| {
        assert!(finished.status.success(), "{}", finished.stderr);
        assert!(!finished.stderr.contains("rocprof-rs:"), "{}", finished.stderr);
    });
}
