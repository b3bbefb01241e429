//! Many contexts, their conflicts, and switching them from anywhere.

use rocprof_core::internal::service::{Claim, Configure, Service};
use rocprof_core::{Domain, Error, Phase};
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
    fn name(&self) -> &'static str {
        self.0
    }

    fn claims(&self) -> Vec<Claim> {
        vec![Claim::new(Claim::COUNTERS, None)]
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
            move |spec: &mut rocprof_core::internal::service::ContextSpec| {
                spec.add_service(service).map(drop)
            }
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
