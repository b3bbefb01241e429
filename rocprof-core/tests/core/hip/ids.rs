//! Each context sees correlation ids as if it were alone.

use std::collections::HashSet;

use rocprof_core::{ContextHandle, Domain, Domains, Record, roctx};
use rocprof_testkit::{on_gpu, programs};

use super::{load, load_hip, program, run_main};
use crate::support::{Log, logging};

#[derive(Clone, Copy, Debug)]
enum Seen {
    Call { domain: Domain, id: u64, ancestor: u64 },
    Work { id: u64, is_kernel: bool },
    Retired(u64),
}

fn watching(domains: Domains) -> (ContextHandle, Log<Seen>) {
    let (builder, log) = logging(|record| match record {
        Record::Call(call) => {
            let (domain, ids) = (call.operation().domain(), call.correlation());
            Some(Seen::Call { domain, id: ids.internal(), ancestor: ids.ancestor() })
        }
        Record::Dispatch(kernel) => {
            Some(Seen::Work { id: kernel.correlation().internal(), is_kernel: true })
        }
        Record::MemoryCopy(copy) => {
            Some(Seen::Work { id: copy.correlation().internal(), is_kernel: false })
        }
        Record::Retirement(retired) => Some(Seen::Retired(retired.id())),
        _ => None,
    });
    let domains = domains | Domains::DISPATCH | Domains::MEMORY_COPY | Domains::RETIREMENT;
    let context = builder.trace(domains).build().unwrap().keep();
    context.start().unwrap();
    (context, log)
}

#[test]
fn work_joins_a_call_that_its_own_context_traces() {
    let program = program(programs::path("demo.hip"));
    on_gpu(|| {
        load_hip();
        // What each traces, and in which of its domains it finds the starter of all work.
        let cases = [
            (Domains::HIP, Domains::HIP),
            (Domains::HSA, Domains::HSA),
            (Domains::HIP | Domains::HSA, Domains::HIP),
            (Domains::MARKER_RANGE, Domains::MARKER_RANGE),
            (Domains::MARKER_RANGE | Domains::HSA, Domains::HSA),
            (Domains::empty(), Domains::empty()),
        ];
        let contexts = cases.map(|(traced, _)| watching(traced));
        let everything = roctx::range("everything");
        run_main(load(&program));
        drop(everything);

        for ((context, log), (traced, starters)) in contexts.into_iter().zip(cases) {
            context.stop().unwrap();
            let (mut calls, mut ancestors, mut work, mut retired) =
                (Vec::new(), HashSet::from([0]), Vec::new(), Vec::new());
            for seen in log.take() {
                match seen {
                    Seen::Call { domain, id, ancestor } => {
                        calls.push((id, domain));
                        ancestors.insert(ancestor);
                    }
                    Seen::Work { id, is_kernel } => work.push((id, is_kernel)),
                    Seen::Retired(id) => retired.push(id),
                }
            }
            assert!([true, false].iter().all(|kind| work.iter().any(|(_, is)| is == kind)));
            let ids_of = |domains: Domains| -> HashSet<_> {
                let wanted = calls.iter().filter(|(_, domain)| domains.contains((*domain).into()));
                wanted.map(|(id, _)| *id).collect()
            };
            let work_ids: HashSet<_> = work.iter().map(|(id, _)| *id).collect();
            if starters.is_empty() {
                assert_eq!(work_ids.len(), work.len(), "work outside any call has ids of its own");
            } else {
                assert!(work_ids.is_subset(&ids_of(starters)), "{traced:?}");
            }
            ancestors.remove(&0);
            assert!(ancestors.is_subset(&ids_of(traced)), "{traced:?}");
            let known = &ids_of(traced) | &work_ids;
            assert_eq!(retired.iter().collect::<HashSet<_>>().len(), retired.len());
            assert!(retired.iter().all(|id| known.contains(id)), "{traced:?}");
            assert!(work_ids.iter().all(|id| retired.contains(id)), "{traced:?}");
        }
    });
}
