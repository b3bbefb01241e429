//! What is kept of things that come and go, to the byte.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::Arc;
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;

use rocprof_core::{Buffer, Domains, Filter, Profiler};
use rocprof_testkit::hsa::Hsa;
use rocprof_testkit::{Process, on_gpu, programs};

use crate::support::builder;

struct Counting;

static LIVE_BYTES: AtomicIsize = AtomicIsize::new(0);
static ALLOCATED_BYTES: AtomicIsize = AtomicIsize::new(0);
static ALLOCATIONS: AtomicIsize = AtomicIsize::new(0);

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        ALLOCATED_BYTES.fetch_add(layout.size() as isize, Relaxed);
        LIVE_BYTES.fetch_add(layout.size() as isize, Relaxed);
        // SAFETY: the call is forwarded.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        LIVE_BYTES.fetch_sub(layout.size() as isize, Relaxed);
        // SAFETY: the call is forwarded.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The bytes that Rust code keeps for each round, after a few that do not count.
fn kept_by_each(rounds: isize, mut round: impl FnMut()) -> isize {
    (0..5).for_each(|_| round());
    let before = LIVE_BYTES.load(Relaxed);
    (0..rounds).for_each(|_| round());
    (LIVE_BYTES.load(Relaxed) - before) / rounds
}

#[test]
fn a_stopped_context_allocates_nothing() {
    on_gpu(|| {
        let builder = builder().buffer(Buffer::lossless(1 << 16), |_| {}).callback(|_| {});
        let context = builder.trace(Domains::all()).build().unwrap();
        let hsa = Hsa::init();
        let (code, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
        let (host, device) = (hsa.cpu().allocate(4096), hsa.gpu().allocate(4096));
        let packet = code.kernel("empty").packet();
        let work = |rounds| {
            let before = ALLOCATIONS.load(Relaxed);
            for _ in 0..rounds {
                hsa.timestamp();
                queue.submit(&[packet; 4]);
                queue.run(packet);
                device.copy_from(&host);
            }
            ALLOCATIONS.load(Relaxed) - before
        };
        // The first round looks up the runtime's functions.
        work(1);
        let before_any_start = work(100);
        let running = context.start().unwrap();
        let while_active = work(100);
        running.stop().unwrap();
        assert!(while_active > 0);
        // A thread of ours may still be going to rest.
        assert_eq!((before_any_start, (0..3).map(|_| work(100)).min()), (0, Some(0)));
    });
}

#[test]
fn loading_the_same_code_again_keeps_nothing() {
    on_gpu(|| {
        let builder = builder().buffer(Buffer::lossless(4096), |_| {});
        let context = builder.trace(Domains::CODE_OBJECT | Domains::DISPATCH).build().unwrap();
        let (gpu, _running) = (Hsa::init().gpu(), context.start().unwrap());
        let (queue, path) = (gpu.queue(64), programs::kernels(&gpu.name()));
        let kept = kept_by_each(400, || {
            queue.run(gpu.load_file(&path).kernel("gemm").packet());
            context.flush().unwrap();
        });
        // The buffer may take a few more chunks; the name of one kernel would be more than this.
        assert!(kept < 8, "{kept} bytes");
    });
}

#[test]
fn a_context_for_each_session_keeps_only_its_shell() {
    on_gpu(|| {
        let (profiler, hsa) = (Profiler::attach().unwrap(), Hsa::init());
        let (code, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
        let kept = kept_by_each(200, || {
            let session = Arc::new(vec![0u8; 1 << 16]);
            let [a, b, c, d, e] = [(); 5].map(|()| session.clone());
            let context = profiler
                .context()
                .buffer(Buffer::lossless(1 << 16), move |_| assert!(!a.is_empty()))
                .callback(move |_| assert!(!b.is_empty()))
                .filter(Filter::kernel_name(move |_| !c.is_empty()))
                .filter(Filter::operation(move |_| !d.is_empty()))
                .external_ids(Domains::DISPATCH, move |_| Some(e.len() as u64))
                .trace(Domains::HSA_CORE | Domains::HIP_RUNTIME)
                .trace(Domains::DISPATCH | Domains::CODE_OBJECT)
                .build()
                .unwrap();
            let running = context.start().unwrap();
            queue.run(code.kernel("gemm").packet());
            running.stop().unwrap();
            drop(context);
            assert_eq!(Arc::strong_count(&session), 1);
        });
        assert!(kept < 1536, "{kept} bytes");
    });
}

#[test]
fn a_builder_that_is_given_up_drops_its_callbacks() {
    Process::plain().run(|| {
        let state = Arc::new(());
        let (a, b) = (state.clone(), state.clone());
        let buffered = builder().buffer(Buffer::lossless(4096), move |_| _ = a.clone());
        drop(buffered.callback(move |_| _ = b.clone()));
        assert_eq!(Arc::strong_count(&state), 1);
    });
}

#[test]
fn each_life_of_the_runtime_keeps_little() {
    on_gpu(|| {
        let _context = builder().callback(|_| {}).trace(Domains::DISPATCH).build().unwrap();
        let kept = kept_by_each(10, || drop(Hsa::init()));
        assert!(kept < 1024, "{kept} bytes");
    });
}

#[test]
fn a_thread_that_calls_in_its_last_round_of_destructors_keeps_nothing() {
    static KEY: std::sync::OnceLock<libc::pthread_key_t> = std::sync::OnceLock::new();
    extern "C" fn mark_and_come_again(value: *mut libc::c_void) {
        rocprof_core::roctx::mark("late");
        // SAFETY: the key exists, and its value is never read.
        unsafe { libc::pthread_setspecific(*KEY.get().unwrap(), value) };
    }
    Process::plain().run(|| {
        let builder = builder().buffer(Buffer::lossless(1 << 16), |_| {});
        let context = builder.trace(Domains::MARKER_RANGE).build().unwrap();
        let (_running, mut key) = (context.start().unwrap(), 0);
        rocprof_core::roctx::mark("first");
        // SAFETY: the key is written to a local.
        unsafe { libc::pthread_key_create(&mut key, Some(mark_and_come_again)) };
        KEY.set(key).unwrap();
        let kept = kept_by_each(2000, || {
            std::thread::spawn(|| mark_and_come_again(std::ptr::dangling_mut())).join().unwrap();
            context.flush().unwrap();
        });
        // A few dozen wait to be found. One thread's state would be many times this.
        assert!(kept < 200, "{kept} bytes");
    });
}

#[test]
fn loading_code_allocates_no_more_when_much_is_loaded() {
    on_gpu(|| {
        let context = builder().callback(|_| {}).trace(Domains::DISPATCH).build().unwrap();
        let (gpu, _running) = (Hsa::init().gpu(), context.start().unwrap());
        let (queue, path, mut loaded) = (gpu.queue(64), programs::kernels(&gpu.name()), Vec::new());
        let [early, _, _, late] = [(); 4].map(|()| {
            let before = ALLOCATED_BYTES.load(Relaxed);
            (0..100).for_each(|_| {
                queue.run(loaded.push_mut(gpu.load_file(&path)).kernel("gemm").packet())
            });
            ALLOCATED_BYTES.load(Relaxed) - before
        });
        assert!(late < 2 * early, "{early} bytes, and later {late}");
    });
}
