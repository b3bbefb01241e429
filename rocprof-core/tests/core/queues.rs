//! The ways in which a program comes by a queue, with those of newer runtimes laid over the real one.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Mutex;
use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicU32, AtomicUsize};
use std::time::Duration;

use hsa_sys::*;
use rocprof_core::{AgentKind, Domains, Record};
use rocprof_testkit::hsa::{Hsa, Packet, check};
use rocprof_testkit::layer::{layered, real};
use rocprof_testkit::sim::{Kernel, Machine};
use rocprof_testkit::{Process, hsa_fn, on_gpu};

use crate::support::{Route, dispatch, logging, names, tracing_dispatches};

const ANY: u32 = u32::MAX;

/// Runs one packet on a queue that nobody else is using.
fn run(hsa: &Hsa, queue: *mut hsa_queue_t, packet: Packet) {
    let done = hsa.signal(1);
    let Packet([header, body @ ..]) = packet.signal(&done);
    // SAFETY: the queue is alive and empty, so the slot is ours.
    unsafe {
        let index = hsa_fn!(CoreApiTable.hsa_queue_add_write_index_relaxed_fn)(queue, 1);
        let position = (index % u64::from((*queue).size)) as usize;
        let slot = (*queue).base_address.cast::<u32>().add(16 * position);
        slot.add(1).cast::<[u32; 15]>().write(body);
        AtomicU32::from_ptr(slot).store(header, Release);
        hsa_fn!(CoreApiTable.hsa_signal_store_screlease_fn)((*queue).doorbell_signal, index as i64);
    }
    done.wait();
}

fn destroy(queue: *mut hsa_queue_t) {
    // SAFETY: each test destroys each of its queues once.
    check(unsafe { hsa_fn!(CoreApiTable.hsa_queue_destroy_fn)(queue) });
}

#[test]
fn the_cooperative_queue_is_shared_and_outlives_each_of_its_users() {
    on_gpu(|| {
        let (context, log) = tracing_dispatches();
        for _life in 0..2 {
            let hsa = Hsa::init();
            let code = hsa.gpu().load_kernels();
            let borrow = || {
                let (create, mut queue) = (hsa_fn!(CoreApiTable.hsa_queue_create_fn), null_mut());
                let (gpu, kind) = (hsa.gpu().raw(), HSA_QUEUE_TYPE_COOPERATIVE.0);
                // SAFETY: the agent is alive, and the output is a local.
                check(unsafe { create(gpu, 64, kind, None, null_mut(), ANY, ANY, &mut queue) });
                queue
            };
            let (first, second) = (borrow(), borrow());
            assert_eq!(first, second);
            run(&hsa, first, code.kernel("empty").packet());
            destroy(first);
            run(&hsa, second, code.kernel("gemm").packet());
            destroy(second);
            let third = borrow();
            run(&hsa, third, code.kernel("reduce").packet());
            destroy(third);
            context.flush().unwrap();
            assert_eq!(names(&log.take()), ["empty", "gemm", "reduce"]);
        }
    });
}

static ROOT: AtomicPtr<HsaApiTable> = AtomicPtr::new(null_mut());

fn root() -> &'static HsaApiTable {
    // SAFETY: a layer has stored the runtime's root table.
    unsafe { &*ROOT.load(Relaxed) }
}

#[test]
fn a_queue_that_another_tool_intercepts_is_traced_too() {
    static PASSED: AtomicUsize = AtomicUsize::new(0);
    unsafe extern "C-unwind" fn pass(
        packets: *const c_void,
        count: u64,
        _: u64,
        _: *mut c_void,
        write: hsa_amd_queue_intercept_packet_writer,
    ) {
        PASSED.fetch_add(count as usize, Relaxed);
        // SAFETY: the packets go on as they came.
        unsafe { write.unwrap()(packets, count) };
    }
    layered(
        Process::any_gpu(),
        |root| ROOT.store(root, Relaxed),
        || {
            let ((context, log), hsa, mut queue) = (tracing_dispatches(), Hsa::init(), null_mut());
            // SAFETY: the table is the runtime's, the agent is alive and the output is a local.
            unsafe {
                let (amd, gpu) = (*root().amd_ext_, hsa.gpu().raw());
                let create = amd.hsa_amd_queue_intercept_create_fn.unwrap();
                check(create(gpu, 64, 0, None, null_mut(), ANY, ANY, &mut queue));
                check(amd.hsa_amd_queue_intercept_register_fn.unwrap()(
                    queue,
                    Some(pass),
                    null_mut(),
                ));
            }
            run(&hsa, queue, hsa.gpu().load_kernels().kernel("gemm").packet());
            destroy(queue);
            context.stop().unwrap();
            assert_eq!((names(&log.take()), PASSED.load(Relaxed)), (vec!["gemm"], 1));
        },
    );
}

/// AMD's library for attaching does this, through the function that it found before we came.
#[test]
fn an_intercept_queue_from_an_earlier_tool_loses_no_kernel_that_waits_in_it() {
    let intercept_all = |root: &mut HsaApiTable| {
        // SAFETY: the root leads to the runtime's tables, and both functions take the same arguments.
        unsafe {
            (*root.core_).hsa_queue_create_fn = (*root.amd_ext_).hsa_amd_queue_intercept_create_fn
        };
    };
    let slow = Machine::new().kernel("gemm", Kernel::new().duration(Duration::from_millis(20)));
    layered(Route::InPlace.on(slow), intercept_all, || {
        let ((context, log), hsa) = (tracing_dispatches(), Hsa::init());
        let (code, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
        (0..10).for_each(|_| queue.dispatch(&code.kernel("gemm")));
        queue.finish();
        context.flush().unwrap();
        assert_eq!((log.take().len(), context.dropped()), (10, 0));
    });
}

/// As HIP does under `DEBUG_CLR_DIRECT_DOORBELL`, it rings the hardware's doorbell if it is told where that is.
#[test]
fn a_program_that_would_ring_the_doorbell_itself_is_traced_and_does_not_hang() {
    for route in [Route::InPlace, Route::Proxy] {
        let finished =
            route.on(Machine::new()).env("DEBUG_CLR_DIRECT_DOORBELL", "1").output(|| {
                let ((context, log), hsa) = (tracing_dispatches(), Hsa::init());
                let (code, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
                let (get_info, mut address) =
                    (hsa_fn!(AmdExtTable.hsa_amd_queue_get_info_fn), 0u64);
                // SAFETY: the queue is alive, and the attribute has that type.
                let status = unsafe {
                    get_info(queue.raw(), HSA_AMD_QUEUE_INFO_DOORBELL_ID, (&raw mut address).cast())
                };
                assert_eq!((status, address), (HSA_STATUS_ERROR_INVALID_ARGUMENT, 0));
                queue.run(code.kernel("gemm").packet());
                context.stop().unwrap();
                assert_eq!(names(&log.take()), ["gemm"]);
            });
        let Some(finished) = finished else { continue };
        assert!(finished.success().stderr.contains("DEBUG_CLR_DIRECT_DOORBELL is ignored"));
    }
}

/// `hsa_amd_queue_create_desc_t` as words: version and engine; bytes and priority; two for the
/// callback; the queue; the CU mask; type and scratch; the mask's bits.
type Description = [u64; 12];
const QUEUE: usize = 4;
const COPY_ENGINE: u64 = 1 << 32;
/// Positions in words, in the extension table of interface 1.26.
const ACQUIRE_COUNTED: usize = 78;
const COPY_BATCH: usize = 80;
const CREATE_QUEUES: usize = 88;

/// Each setting that a queue was given after it was made.
static SETTINGS: Mutex<Vec<(usize, u32)>> = Mutex::new(Vec::new());

fn plain_queue(agent: hsa_agent_t, size: u32, queue: *mut *mut hsa_queue_t) -> hsa_status_t {
    // SAFETY: the callers pass on their own arguments.
    unsafe { real!(core.hsa_queue_create_fn)(agent, size, 0, None, null_mut(), ANY, ANY, queue) }
}

fn lengthen_the_extension(root: &mut HsaApiTable) {
    unsafe extern "C" fn create(agent: hsa_agent_t, all: *mut Description, count: u32) -> u32 {
        // SAFETY: the test passes that many.
        let all = unsafe { std::slice::from_raw_parts_mut(all, count as usize) };
        let mut each = all.iter_mut().map(|description| {
            plain_queue(agent, description[1] as u32 / 64, (&raw mut description[QUEUE]).cast()).0
        });
        each.find(|status| *status != 0).unwrap_or(0)
    }
    extern "C" fn acquire(
        agent: hsa_agent_t,
        _: u32,
        _: u32,
        _: usize,
        _: usize,
        _: u64,
        queue: *mut *mut hsa_queue_t,
    ) -> hsa_status_t {
        plain_queue(agent, 64, queue)
    }
    extern "C" fn copy_nothing() -> hsa_status_t {
        HSA_STATUS_SUCCESS
    }
    unsafe extern "C-unwind" fn set_priority(
        queue: *mut hsa_queue_t,
        priority: hsa_amd_queue_priority_t,
    ) -> hsa_status_t {
        SETTINGS.lock().unwrap().push((queue as usize, priority.0));
        // SAFETY: the call is forwarded.
        unsafe { real!(amd.hsa_amd_queue_set_priority_fn)(queue, priority) }
    }
    unsafe extern "C-unwind" fn set_mask(
        queue: *const hsa_queue_t,
        bits: u32,
        mask: *const u32,
    ) -> hsa_status_t {
        // SAFETY: the call is forwarded, and the mask has a word.
        unsafe {
            SETTINGS.lock().unwrap().push((queue as usize, *mask));
            real!(amd.hsa_amd_queue_cu_set_mask_fn)(queue, bits, mask)
        }
    }
    let words = Vec::leak(vec![0usize; CREATE_QUEUES + 1]);
    let mut table = AmdExtTable {
        hsa_amd_queue_set_priority_fn: Some(set_priority),
        hsa_amd_queue_cu_set_mask_fn: Some(set_mask),
        ..rocprof_testkit::layer::tables().1
    };
    table.version.minor_id = size_of_val(words) as u32;
    words[ACQUIRE_COUNTED] = acquire as *const () as usize;
    words[COPY_BATCH] = copy_nothing as *const () as usize;
    words[CREATE_QUEUES] = create as *const () as usize;
    root.amd_ext_ = words.as_mut_ptr().cast();
    // SAFETY: the words have room for it.
    unsafe { root.amd_ext_.write(table) };
    ROOT.store(root, Relaxed);
}

/// Calls a function of the lengthened table, as its export would.
fn call_newer(position: usize, [a, b, c, d, e, f, g]: [usize; 7]) -> hsa_status_t {
    type Function = extern "C" fn(usize, usize, usize, usize, usize, usize, usize) -> hsa_status_t;
    // SAFETY: the tests pass what each function expects; it ignores what comes after.
    unsafe { root().amd_ext_.cast::<Function>().add(position).read()(a, b, c, d, e, f, g) }
}

#[test]
fn queues_made_from_descriptions_are_traced_and_keep_their_settings() {
    for route in [Route::InPlace, Route::Proxy] {
        trace_queues_made_from_descriptions(route);
    }
}

fn trace_queues_made_from_descriptions(route: Route) {
    layered(route.on(Machine::new()), lengthen_the_extension, || {
        let ((context, log), hsa) = (tracing_dispatches(), Hsa::init());
        let (code, mask) = (hsa.gpu().load_kernels(), 0xff00u32);
        let describe = |engine: u64, packets: u64, priority: hsa_amd_queue_priority_t| {
            let mut words: Description = [0; 12];
            (words[0], words[1]) = (1 | engine, (packets * 64) | u64::from(priority.0) << 32);
            (words[QUEUE], words[6]) = (0xbad, u64::from(ANY) << 32);
            words
        };
        let mut all = [
            describe(0, 128, HSA_AMD_QUEUE_PRIORITY_NORMAL),
            describe(0, 64, HSA_AMD_QUEUE_PRIORITY_HIGH),
            describe(COPY_ENGINE, 64, HSA_AMD_QUEUE_PRIORITY_NORMAL),
            // The call fails here, and does not come to the last.
            describe(0, 65, HSA_AMD_QUEUE_PRIORITY_NORMAL),
            describe(0, 64, HSA_AMD_QUEUE_PRIORITY_NORMAL),
        ];
        (all[1][5], all[1][7]) = (&raw const mask as u64, 32);
        let (gpu, list) = (hsa.gpu().raw().handle as usize, all.as_mut_ptr() as usize);
        let status = call_newer(CREATE_QUEUES, [gpu, list, all.len(), 0, 0, 0, 0]);
        let queues = all.map(|description| description[QUEUE] as *mut hsa_queue_t);
        assert_eq!(
            (status, &queues[3..]),
            (HSA_STATUS_ERROR_INVALID_ARGUMENT, &[null_mut(); 2][..])
        );
        // SAFETY: the queue is alive.
        assert_eq!(unsafe { (*queues[0]).size }, 128);
        let urgent = queues[1] as usize;
        let of_a_proxy = [(urgent, HSA_AMD_QUEUE_PRIORITY_HIGH.0), (urgent, mask)];
        let expected = if route == Route::Proxy { &of_a_proxy[..] } else { &[] };
        assert_eq!(*SETTINGS.lock().unwrap(), expected);
        for (queue, name) in queues.into_iter().zip(["empty", "gemm", "reduce"]) {
            run(&hsa, queue, code.kernel(name).packet());
            destroy(queue);
        }
        context.stop().unwrap();
        assert_eq!(names(&log.take()), ["empty", "gemm"]);
    });
}

#[test]
fn a_counted_queue_is_adopted_and_batches_of_copies_are_reported_as_gaps() {
    let finished = layered(Process::virtual_gpu(Machine::new()), lengthen_the_extension, || {
        let (builder, log) = logging(dispatch);
        let context = builder.trace(Domains::DISPATCH | Domains::MEMORY_COPY).build().unwrap();
        let (_running, hsa, mut queue) = (context.start().unwrap(), Hsa::init(), null_mut());
        let gpu = hsa.gpu().raw().handle as usize;
        check(call_newer(ACQUIRE_COUNTED, [gpu, 0, 1, 0, 0, 0, &raw mut queue as usize]));
        run(&hsa, queue, hsa.gpu().load_kernels().kernel("gemm").packet());
        destroy(queue);
        context.flush().unwrap();
        assert_eq!(names(&log.take()), ["gemm"]);
        // One copy, and a list of five.
        let mut operations = [[0u64; 16]; 2];
        (operations[0][0], operations[1][0]) = (1, 1 | 5 << 32);
        check(call_newer(COPY_BATCH, [operations.as_ptr() as usize, 2, 0, 0, 0, 0, 0]));
        assert_eq!(context.dropped(), 6);
    });
    let Some(finished) = finished else { return };
    assert!(finished.stderr.contains("copies made in batches"), "{finished}");
}

/// ROCr 7 reports this from the destructor of the inner queue, when the outer has been freed.
#[test]
fn scratch_that_goes_with_its_queue_is_reported_without_touching_the_queue() {
    unsafe extern "C-unwind" fn destroy_and_report(queue: *mut hsa_queue_t) -> hsa_status_t {
        // SAFETY: the call is forwarded, and the handlers are given their own events.
        unsafe {
            let (status, tools) = (real!(core.hsa_queue_destroy_fn)(queue), *root().tools_);
            for (kind, handler) in [
                (
                    HSA_AMD_TOOL_EVENT_SCRATCH_FREE_START,
                    tools.hsa_amd_tool_scratch_event_free_start_fn,
                ),
                (HSA_AMD_TOOL_EVENT_SCRATCH_FREE_END, tools.hsa_amd_tool_scratch_event_free_end_fn),
            ] {
                let flags = HSA_AMD_EVENT_SCRATCH_ALLOC_FLAG_NONE;
                let event = hsa_amd_event_scratch_free_start_t { kind, queue, flags };
                handler.unwrap()(hsa_amd_tool_event_t { scratch_free_start: &event });
            }
            status
        }
    }
    let change = |root: &mut HsaApiTable| {
        // SAFETY: the root leads to the runtime's tables.
        unsafe { (*root.core_).hsa_queue_destroy_fn = Some(destroy_and_report) };
        ROOT.store(root, Relaxed);
    };
    layered(Process::virtual_gpu(Machine::new()), change, || {
        let (builder, log) = logging(|record| {
            let Record::Scratch(scratch) = record else { return None };
            Some((scratch.agent_id().agent().map(|agent| agent.kind()), scratch.queue_id()))
        });
        let context = builder.trace(Domains::SCRATCH).build().unwrap();
        let (running, hsa) = (context.start().unwrap(), Hsa::init());
        let queue = hsa.gpu().queue(64);
        // SAFETY: the queue is alive.
        let id = unsafe { (*queue.raw()).id };
        drop(queue);
        running.stop().unwrap();
        assert_eq!(log.take(), [(Some(AgentKind::Gpu), id)]);
    });
}
