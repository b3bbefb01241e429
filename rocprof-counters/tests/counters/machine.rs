//! What aqlprofile says of a GPU, and machines on which counting is impaired.

use rocprof_core::Profiler;
use rocprof_counters::{
    Catalogue, Count, CounterSet, Definition, Error, Gpu, Problem, Sample, diagnose,
};
use rocprof_testkit::hsa::Hsa;
use rocprof_testkit::sim::{self, Device, Fault, Gpu::*};
use rocprof_testkit::{Process, on_virtual_gpu};

use crate::builtin;
use crate::device::run_thrice;
use crate::rig::{Log, counting, gpus, machine, set, total};

const BLOCKS: &str = "CPC CPF GDS GRBM GRBM_SE SPI SQ SQ_CS SX TA TCA TCC TCP TD MCVML2 ATC ATCL2 GCEA RPB GL1A GL1C \
    GL2A GL2C GCR GUS CPG RLC CHA CHC GC_UTCL1 GC_UTCL2 GC_VML2 GC_VML2_SPM GCEA_SE GRBMH SQG NO_SUCH_BLOCK";

#[test]
fn the_library_and_our_table_agree_for_five_architectures_in_one_process() {
    on_virtual_gpu(machine(sim::Gpu::ALL), || {
        assert_eq!(gpus().len(), 5);
        for agent in gpus() {
            // The stand-in reads as many channels as aqlprofile 1.0.0, and a real gfx1201 counts in 32.
            match (agent.name(), &diagnose(agent)[..]) {
                ("gfx1201", [Problem::MissingChannels { read: 16, .. }]) => {}
                (name, problems) => {
                    assert!(name != "gfx1201" && problems.is_empty(), "{problems:?}")
                }
            }
            let (asked, tabled) =
                (Gpu::of(agent), Gpu::new(agent.name(), |name| agent.properties().get(name)));
            for block in BLOCKS.split_whitespace() {
                assert_eq!(asked.block(block).ok(), tabled.block(block).ok(), "{block} of {agent}");
            }
        }
    });
}

#[test]
fn a_ninth_event_is_refused_when_the_set_is_made_and_eight_run() {
    on_virtual_gpu(machine(&[Gfx1201]), || {
        let agent = gpus()[0];
        let counters = Catalogue::builtin().counters(&Gpu::of(agent));
        let events = counters.iter().filter(
            |it| matches!(it.definition(), Definition::Event { block, .. } if block == "SQ"),
        );
        let others = events.map(|it| it.name()).filter(|name| name.starts_with("SQ_INST")).take(8);
        let nine: Vec<_> = ["SQ_WAVES"].into_iter().chain(others).collect();
        assert!(matches!(
            CounterSet::new(agent, &counters, &nine),
            Err(Error::ExceedsBlock { needed: 9, .. })
        ));
        assert!(matches!(
            CounterSet::new(agent, &builtin("gfx942"), ["SQ_WAVES"]),
            Err(Error::WrongGpu { .. })
        ));

        let (context, log) = counting(&nine[..8]);
        let _running = context.start().unwrap();
        run_thrice(&Hsa::init().gpu(), 9);
        assert_eq!(log.take_exact(), 3);
    });
}

#[test]
fn zeros_at_the_automatic_power_level_are_unavailable_and_the_remedy_is_given() {
    let finished = Process::virtual_gpu(
        machine(&[Gfx1100, Gfx942]).fault(Fault::AutomaticPowerLevel),
    )
    .output(|| {
        assert!(matches!(diagnose(gpus()[0])[..], [Problem::PowerLevel { .. }]));
        assert!(diagnose(gpus()[1]).is_empty());
        let (profiler, log) = (Profiler::attach().unwrap(), Log::default());
        let [_, counters] = [(); 2].map(|()| set(0, &["SQ_INSTS_VALU", "L2CacheHit", "CU_NUM"]));
        let context =
            profiler.context().count_dispatches_with(&counters, log.writer()).build().unwrap();
        let _running = context.start().unwrap();
        run_thrice(&Hsa::init().gpu(), 9);
        let (_, values) = &log.take()[0];
        assert_eq!(
            ["SQ_INSTS_VALU", "L2CacheHit", "CU_NUM"].map(|name| total(values, name)),
            [None, None, Some(96.0)]
        );
    });
    let Some(finished) = finished else { return };
    let stderr = finished.success().stderr;
    assert_eq!(
        stderr.matches("echo profile_standard > /sys/class/drm/renderD").count(),
        1,
        "{stderr}"
    );
}

#[test]
fn firmware_that_counting_can_crash_is_named_before_anything_is_counted() {
    for (gpu, version, warnings) in [(Gfx942, 185, 1), (Gfx942, 186, 0), (Gfx90a, 92, 0)] {
        let finished = Process::virtual_gpu(machine(&[gpu]).fault(Fault::Firmware(version)))
            .output(|| {
                assert_eq!(diagnose(gpus()[0]).len(), warnings);
                drop([(); 2].map(|()| set(0, &["SQ_WAVES"])));
            });
        let Some(finished) = finished else { continue };
        assert_eq!(finished.success().stderr.matches("can reset the GPU").count(), warnings);
    }
}

#[test]
fn the_peak_limiter_is_off_until_the_last_counted_kernel_has_ended() {
    for driver in [None, Some(Fault::NewDriver)] {
        let limited = driver
            .into_iter()
            .fold(machine(&[Gfx942]).fault(Fault::PeakLimiter), sim::Machine::fault);
        on_virtual_gpu(limited, || {
            let ((context, log), device) = (counting(&["SQ_WAVES"]), Device::current().unwrap());
            let (running, hsa) = (context.start().unwrap(), Hsa::init());
            run_thrice(&hsa.gpu(), 9);
            let (kernels, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
            let hold = device.hold("gemm");
            queue.submit(&[crate::rig::waves(&kernels.kernel("gemm"), 5)]);
            device.wait_until_started("gemm", 1);
            running.stop().unwrap();
            drop(hold);
            queue.finish();
            context.flush().unwrap();
            assert_eq!(log.take_exact(), 4);
        });
    }
}

#[test]
fn without_the_device_lock_this_process_is_still_counted_and_the_remedy_is_given() {
    for (fault, idle, remedy) in [
        (Fault::NoProfilingPermission, None, "CAP_PERFMON"),
        (Fault::ProfilerBusy, None, "another profiler"),
        (Fault::OldDriver, Some(0.0), "install the amdgpu driver"),
    ] {
        let finished = Process::virtual_gpu(machine(&[Gfx942]).fault(fault)).output(|| {
            assert!(diagnose(gpus()[0])[0].to_string().contains(remedy));
            let context = Profiler::attach()
                .unwrap()
                .context()
                .count_device(&set(0, &["SQ_WAVES"]))
                .build()
                .unwrap();
            let hsa = Hsa::init();
            for _ in 0..2 {
                let _running = context.start().unwrap();
                assert_eq!(total(&context.sample_counters(0).unwrap(), "SQ_WAVES"), idle);
                run_thrice(&hsa.gpu(), 5);
                assert_eq!(total(&context.sample_counters(0).unwrap(), "SQ_WAVES"), Some(15.0));
            }
        });
        let Some(finished) = finished else { continue };
        assert_eq!(finished.success().stderr.matches(remedy).count(), 1);
    }
}

#[test]
fn without_aqlprofile_counters_are_listed_and_a_set_is_refused_with_the_remedy() {
    on_virtual_gpu(machine(&[Gfx942]).fault(Fault::NoAqlprofile), || {
        if aqlprofile_sys::Library::get().is_ok() {
            return rocprof_testkit::skip("this machine has AMD's aqlprofile");
        }
        let counters = Catalogue::builtin().counters(&Gpu::of(gpus()[0]));
        assert_eq!(counters.shape("SQ_WAVES").unwrap().count(), 32);
        let error = CounterSet::new(gpus()[0], &counters, ["SQ_WAVES"]).unwrap_err();
        assert!(error.to_string().contains("install ROCm's hsa-amd-aqlprofile"), "{error}");
        assert!(matches!(diagnose(gpus()[0])[..], [Problem::Unsupported(Error::NoLibrary(_))]));
    });
}

#[test]
fn a_kernel_still_runs_when_there_is_no_memory_for_its_packets() {
    let finished = Process::virtual_gpu(machine(&[Gfx942])).output(|| {
        let ((context, log), device) = (counting(&["SQ_WAVES"]), Device::current().unwrap());
        let (running, hsa) = (context.start().unwrap(), Hsa::init());
        let (kernels, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
        let (done, kernel) = (hsa.signal(1), kernels.kernel("empty"));
        device.inject(Fault::Fail(sim::Call::AllocateMemory, 0));
        queue.submit(&[crate::rig::waves(&kernel, 3).signal(&done)]);
        done.wait();
        device.clear_faults();
        queue.run(crate::rig::waves(&kernel, 4));
        running.stop().unwrap();
        let totals: Vec<_> =
            log.take().iter().map(|(_, values)| total(values, "SQ_WAVES")).collect();
        assert_eq!(totals, [None, Some(4.0)]);
    });
    let Some(finished) = finished else { return };
    assert!(finished.success().stderr.contains("are unavailable: hsa_amd_"));
}

#[test]
fn amds_file_is_found_through_the_environment() {
    let folder = rocprof_testkit::target_dir().join("tmp/counter-definitions");
    let installed = folder.join("share/rocprofiler-sdk");
    let names = || {
        let catalogue = Catalogue::from_environment()?;
        let counters = catalogue.counters(&Gpu::typical("gfx942")?);
        Ok::<_, Error>(["SQ_WAVES", "MINE"].map(|name| counters.get(name).is_some()))
    };
    std::fs::create_dir_all(&installed).unwrap();
    std::fs::write(
        installed.join("counter_defs.yaml"),
        "MINE: {architectures: {gfx942: {expression: '1'}}}",
    )
    .unwrap();
    Process::plain().env("ROCM_PATH", &folder).run(|| assert_eq!(names().unwrap(), [true; 2]));
    Process::plain()
        .env("ROCPROFILER_METRICS_PATH", &installed)
        .run(|| assert_eq!(names().unwrap(), [true; 2]));
    Process::plain()
        .env("ROCM_PATH", &installed)
        .run(|| assert_eq!(names().unwrap(), [true, false]));
    Process::plain().env("ROCPROFILER_METRICS_PATH", &folder).run(|| {
        assert!(names().unwrap_err().to_string().contains("counter-definitions/counter_defs.yaml"));
    });
}
