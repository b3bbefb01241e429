//! Graphs and events.

use rocprof_core::{Domains, GraphOperation, HipEventOperation, Record};
use rocprof_testkit::{on_gpu, programs};

use super::{load, load_hip, program, run_main};
use crate::support::{dispatch, during, tracing_dispatches};

#[test]
fn a_graphs_kernels_name_their_nodes_and_share_their_launchs_id() {
    let streams = program(programs::path("hip_streams.hip"));
    on_gpu(|| {
        load_hip();
        let pick = |record: Record<'_>| match record {
            Record::Graph(it) => Some((Some(*it), None)),
            _ => Some((None, dispatch(record))),
        };
        let domains = Domains::HIP_GRAPH | Domains::DISPATCH | Domains::HIP_RUNTIME;
        let all = during(domains, pick, || run_main(load(streams)));
        let graphs = Vec::from_iter(all.iter().filter_map(|it| it.0));

        use GraphOperation::{Create, Destroy, Launch};
        let seen = Vec::from_iter(graphs.iter().map(|it| (it.action(), it.id(), it.kernels())));
        assert_eq!(seen, [(Create, 1, 0), (Launch, 1, 3), (Launch, 1, 3), (Destroy, 1, 0)]);
        let mut kernels = Vec::from_iter(all.iter().filter_map(|it| it.1));
        kernels.sort_by_key(|kernel| kernel.info().dispatch_id());
        let nodes = Vec::from_iter(kernels.iter().map(|kernel| kernel.graph_node()));
        assert_eq!(nodes[..5], [None; 5]);
        assert_eq!(nodes[5..], [0, 1, 2, 0, 1, 2].map(|node| Some((1, node))));
        for (launch, kernels) in graphs[1..3].iter().zip(kernels[5..].chunks(3)) {
            assert_eq!(launch.agent_id(), Some(kernels[0].info().agent_id()));
            assert!(
                kernels
                    .iter()
                    .all(|it| it.correlation().internal() == launch.correlation().internal())
            );
        }
    });
}

#[test]
fn events_are_passed_before_and_after_the_kernels_between_them() {
    let streams = program(programs::path("hip_streams.hip"));
    on_gpu(|| {
        load_hip();
        let (context, kernels) = tracing_dispatches();
        let event =
            |record: Record<'_>| if let Record::HipEvent(it) = record { Some(*it) } else { None };
        let mut events = during(Domains::HIP_EVENT, event, || run_main(load(streams)));
        context.flush().unwrap();

        use HipEventOperation::{Record as Passed, Wait};
        events.sort_by_key(|event| event.correlation().internal());
        let [start, stop, wait] = events[..] else { panic!("{events:?}") };
        assert_eq!([start, stop, wait].map(|it| it.action()), [Passed, Passed, Wait]);
        assert!(start.handle() != stop.handle() && stop.handle() == wait.handle());
        assert_eq!([start, stop, wait].map(|it| it.stream_id()), [1, 1, 2]);
        for kernel in kernels.take().iter().filter(|it| it.kernel().name().contains("vector_add")) {
            assert!(start.start() <= kernel.end(), "{start:?} {kernel:?}");
            assert!(stop.agent_id().is_none() || kernel.end() <= stop.end(), "{stop:?} {kernel:?}");
        }
    });
}
