//! Function calls, and the ids that tie work to them.

use std::collections::{HashMap, HashSet};
use std::ffi::CString;

use rocprof_core::{Domain, Domains, Error, Filter, Phase, Record, Value, thread_id, timestamp};
use rocprof_testkit::hsa::{Hsa, Packet};
use rocprof_testkit::{Process, hsa_fn, on_gpu};

use crate::support::{Log, builder, logging};

fn call(record: Record<'_>) -> Option<(&'static str, rocprof_core::CorrelationId)> {
    if let Record::Call(call) = record {
        Some((call.operation().name(), call.correlation()))
    } else {
        None
    }
}

#[test]
fn operations_have_amds_names_and_numbers() {
    let path = rocprof_testkit::workspace_root().join("abi/sdk-names.tsv");
    let mut expected = HashMap::<u32, Vec<String>>::new();
    for line in std::fs::read_to_string(path).unwrap().lines() {
        if let ["callback", kind, _, _, name] = line.split('\t').collect::<Vec<_>>()[..] {
            expected
                .entry(kind.parse().unwrap())
                .or_default()
                .extend((!name.is_empty()).then(|| name.to_owned()));
        }
    }
    let without_callbacks_in_c =
        Domains::RETIREMENT | Domains::COLLECTIVE | Domains::HIP_EVENT | Domains::KFD;
    for domain in (Domains::all() - without_callbacks_in_c).domains() {
        let expected = &expected[&(domain as u32)];
        let mut names: Vec<_> = domain.operations().map(|operation| operation.name()).collect();
        if domain == Domain::HipRuntime {
            // The reference ends with HIP 6.4.
            names.truncate(expected.len());
        }
        assert_eq!(&names, expected);
    }
}

#[test]
fn a_callback_sees_arguments_and_result() {
    on_gpu(|| {
        let log = Log::new();
        let sink = log.clone();
        let context = builder().callback(move |event| {
            let call = event.call().unwrap();
            let arguments: Vec<_> =
                call.arguments().map(|argument| format!("{argument:?}")).collect();
            sink.add([(
                event.phase(),
                arguments[1..].join(" "),
                call.result().to_string(),
                event.user_data().replace(7),
            )]);
        });
        let context =
            context.trace_only(Domain::HsaCore, ["hsa_signal_cas_relaxed"]).build().unwrap();
        let signal = Hsa::init().signal(-5);
        let running = context.start().unwrap();
        let exchange = hsa_fn!(CoreApiTable.hsa_signal_cas_relaxed_fn);
        // SAFETY: the signal is alive.
        assert_eq!(unsafe { exchange(signal.raw(), -5, 9) }, -5);
        assert_eq!(signal.load(), 9);
        running.stop().unwrap();
        let seen = |phase, result: &str, user_data| {
            (phase, "expected=-5 value=9".to_owned(), result.to_owned(), user_data)
        };
        assert_eq!(log.take(), [seen(Phase::Enter, "0", 0), seen(Phase::Exit, "-5", 7)]);
    });
}

#[test]
fn a_record_keeps_a_string_that_the_program_has_overwritten() {
    on_gpu(|| {
        let (builder, log) = logging(|record| {
            let Record::Call(record) = record else { return None };
            let call = record.call().unwrap();
            assert!(matches!(call.result(), Value::Signed(status) if status != 0));
            Some((
                call.text().unwrap().to_owned(),
                record.thread_id(),
                record.start()..record.end(),
            ))
        });
        let context = builder
            .with_arguments()
            .trace_only(Domain::HsaCore, ["hsa_isa_from_name"])
            .build()
            .unwrap();
        let (_hsa, running) = (Hsa::init(), context.start().unwrap());
        let mut name = b"no \xff such\0".to_vec();
        let before = timestamp();
        // SAFETY: the name is terminated, and the output is a local.
        unsafe {
            hsa_fn!(CoreApiTable.hsa_isa_from_name_fn)(
                name.as_ptr().cast(),
                &mut Default::default(),
            )
        };
        let after = timestamp();
        name.fill(b'x');
        running.stop().unwrap();
        let [(text, thread, times)] = &log.take()[..] else { panic!("one record was expected") };
        assert_eq!((text, *thread), (&CString::new(*b"no \xff such").unwrap(), thread_id()));
        assert!(before <= times.start && times.start <= times.end && times.end <= after);
    });
}

#[test]
fn each_table_is_traced_but_for_filtered_operations() {
    on_gpu(|| {
        let (builder, log) = logging(|record| {
            if let Record::Call(call) = record { Some(call.operation().domain()) } else { None }
        });
        let quiet = Filter::operation(|operation| operation.name() != "hsa_system_get_info");
        let context = builder.trace(Domains::HSA).filter(quiet).build().unwrap();
        let hsa = Hsa::init();
        let (gpu, running) = (hsa.gpu().raw(), context.start().unwrap());
        hsa.timestamp();
        // SAFETY: these calls check their handles and outputs, and fail.
        unsafe {
            hsa_fn!(CoreApiTable.hsa_queue_inactivate_fn)(std::ptr::null_mut());
            hsa_fn!(AmdExtTable.hsa_amd_coherency_get_type_fn)(gpu, std::ptr::null_mut());
            hsa_fn!(ImageExtTable.hsa_ext_sampler_create_fn)(
                gpu,
                std::ptr::null(),
                std::ptr::null_mut(),
            );
        }
        running.stop().unwrap();
        assert_eq!(log.take(), [Domain::HsaCore, Domain::HsaAmd, Domain::HsaImage]);
    });
}

#[test]
fn an_unknown_operation_is_refused_by_name() {
    Process::plain().run(|| {
        let built = builder().callback(|_| {}).trace_only(Domain::HsaCore, ["hsa_nothing"]).build();
        assert!(matches!(built, Err(Error::UnknownOperation { operation, .. }) if operation == "hsa_nothing"));
    });
}

#[test]
fn ids_are_unique_and_a_nested_call_names_its_ancestor() {
    on_gpu(|| {
        let (builder, log) = logging(call);
        let context = builder
            .trace_only(Domain::HsaCore, ["hsa_iterate_agents", "hsa_agent_get_info"])
            .build()
            .unwrap();
        let (hsa, running) = (Hsa::init(), context.start().unwrap());
        unsafe extern "C-unwind" fn visit(
            agent: hsa_sys::hsa_agent_t,
            _: *mut std::ffi::c_void,
        ) -> hsa_sys::hsa_status_t {
            // SAFETY: the attribute is a 32-bit number.
            unsafe {
                hsa_fn!(CoreApiTable.hsa_agent_get_info_fn)(
                    agent,
                    hsa_sys::HSA_AGENT_INFO_NODE,
                    [0u32].as_mut_ptr().cast(),
                )
            }
        }
        // SAFETY: the callback takes no data.
        let iterate = || unsafe {
            hsa_fn!(CoreApiTable.hsa_iterate_agents_fn)(Some(visit), std::ptr::null_mut())
        };
        std::thread::scope(|scope| {
            (0..4).for_each(|_| _ = scope.spawn(|| (0..500).for_each(|_| _ = iterate())))
        });
        running.stop().unwrap();

        let calls = log.take();
        let by_id: HashMap<_, _> =
            calls.iter().map(|(name, ids)| (ids.internal(), *name)).collect();
        assert_eq!((by_id.len(), calls.len()), (calls.len(), 2000 * (1 + hsa.agents().len())));
        for (name, ids) in &calls {
            assert_eq!(
                by_id.get(&ids.ancestor()),
                (*name == "hsa_agent_get_info").then_some(&"hsa_iterate_agents")
            );
        }
    });
}

#[test]
fn external_ids_come_from_the_request_the_stack_or_nowhere() {
    on_gpu(|| {
        let (builder, log) = logging(|record| match record {
            Record::Call(call) => Some(call.correlation().external()),
            Record::Dispatch(dispatch) => Some(dispatch.correlation().external()),
            _ => None,
        });
        let builder = builder.external_ids(Domains::DISPATCH, |request| {
            (request.thread_id() == thread_id()).then_some(99)
        });
        let context = builder
            .trace_only(Domain::HsaCore, ["hsa_system_get_info"])
            .trace(Domains::DISPATCH)
            .build()
            .unwrap();
        let hsa = Hsa::init();
        let (code, queue, running) =
            (hsa.gpu().load_kernels(), hsa.gpu().queue(64), context.start().unwrap());
        let (this_thread, main_thread) = (thread_id(), std::process::id().into());
        hsa.timestamp();
        context.push_external_id_for(main_thread, 1);
        hsa.timestamp();
        context.push_external_id(2);
        std::thread::scope(|scope| {
            _ = scope.spawn(|| context.push_external_id_for(this_thread, 3))
        });
        hsa.timestamp();
        assert_eq!(context.pop_external_id(), Some(3));
        hsa.timestamp();
        context.flush().unwrap();
        queue.run(code.kernel("empty").packet());
        running.stop().unwrap();
        assert_eq!(log.take(), [0, 1, 3, 2, 99]);
    });
}

#[test]
fn an_id_retires_once_and_after_its_last_record() {
    on_gpu(|| {
        let (builder, log) = logging(|record| match record {
            Record::Call(call) => Some(("call", call.correlation().internal())),
            Record::Dispatch(dispatch) => Some(("kernel", dispatch.correlation().internal())),
            Record::MemoryCopy(copy) => Some(("copy", copy.correlation().internal())),
            Record::Retirement(retired) => Some(("retired", retired.id())),
            _ => None,
        });
        let context = builder
            .trace(Domains::HSA | Domains::DISPATCH | Domains::MEMORY_COPY | Domains::RETIREMENT)
            .build()
            .unwrap();
        let hsa = Hsa::init();
        let (code, queue, gate) = (hsa.gpu().load_kernels(), hsa.gpu().queue(256), hsa.signal(1));
        let (host, device) = (hsa.cpu().allocate(64), hsa.gpu().allocate(64));
        let running = context.start().unwrap();
        queue.submit(&[
            Packet::barrier(&[&gate]),
            code.kernel("gemm").packet(),
            code.kernel("gemm").packet(),
        ]);
        context.flush().unwrap();
        gate.store(0);
        (0..2000).for_each(|_| queue.dispatch(&code.kernel("empty")));
        device.copy_from(&host);
        queue.finish();
        running.stop().unwrap();

        let (mut open, mut retired, mut work) = (HashSet::new(), HashSet::new(), Vec::new());
        let records = log.take();
        for (what, id) in &records {
            assert!(!retired.contains(id), "{what} {id} after its retirement");
            match *what {
                "retired" => assert!(retired.insert(id) && open.remove(id)),
                "call" => _ = open.insert(id),
                _ => work.push((open.insert(id), id).1),
            }
        }
        assert_eq!((open.len(), work.len()), (0, 2003));
        let calls: HashSet<_> =
            records.iter().filter(|(what, _)| *what == "call").map(|(_, id)| id).collect();
        assert!(work.iter().all(|id| calls.contains(id)));
    });
}
