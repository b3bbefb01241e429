//! Serves a process's kernel times and its GPUs' counters as OpenMetrics, for Prometheus to scrape.
//!
//! Build it with `cargo build --release -p gpu-exporter`, and load it at any time:
//!
//! ```python
//! import ctypes
//! port = ctypes.CDLL("target/release/libgpu_exporter.so").gpu_exporter_start(b"127.0.0.1:9400")
//! ```

use std::ffi::{CStr, c_char, c_int};
use std::sync::atomic::AtomicU64;

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};
use rocprof_core::symbols::demangle;
use rocprof_core::{Agent, AgentKind, Buffer, Domains, Profiler, Record, RunningContext};
use rocprof_counters::{Catalogue, Count, CounterSet, Gpu, Sample};
use tiny_http::{Header, Response, Server};

const COUNTERS: [&str; 3] = ["GRBM_COUNT", "GRBM_GUI_ACTIVE", "SQ_WAVES"];
const CONTENT_TYPE: &str =
    "Content-Type: application/openmetrics-text; version=1.0.0; charset=utf-8";

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
type Labels = [(&'static str, String); 2];
type Events = Family<Labels, Counter<f64, AtomicU64>>;

struct Exporter {
    registry: Registry,
    kernels: RunningContext,
    dropped: Counter,
    devices: Vec<(&'static Agent, RunningContext)>,
    events: Events,
}

/// Listens at `address`, such as `127.0.0.1:9400`. Returns the port, or -1 after printing why not.
///
/// # Safety
/// `address` must be a C string.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gpu_exporter_start(address: *const c_char) -> c_int {
    // SAFETY: the caller vouches for it.
    let address = unsafe { CStr::from_ptr(address) }.to_string_lossy();
    serve(&address).inspect_err(|error| eprintln!("gpu-exporter: {error}")).map_or(-1, c_int::from)
}

fn serve(address: &str) -> Result<u16> {
    let (server, exporter) = (Server::http(address)?, Exporter::new()?);
    let port = server.server_addr().to_ip().map_or(0, |address| address.port());
    let header: Header = CONTENT_TYPE.parse().map_err(|()| "the header is malformed")?;
    std::thread::Builder::new().name("gpu-exporter".into()).spawn(move || {
        for request in server.incoming_requests() {
            let _ = request.respond(match exporter.scrape() {
                Ok(text) => Response::from_string(text).with_header(header.clone()),
                Err(error) => Response::from_string(error.to_string()).with_status_code(500),
            });
        }
    })?;
    Ok(port)
}

fn labels(gpu: &Agent, key: &'static str, value: &str) -> Labels {
    [("gpu", gpu.index().to_string()), (key, value.into())]
}

fn count(profiler: &Profiler, gpu: &'static Agent) -> Result<RunningContext> {
    let counters = Catalogue::from_environment()?.counters(&Gpu::of(gpu));
    let set = CounterSet::new(gpu, &counters, COUNTERS)?;
    Ok(profiler.context().count_device(&set).build()?.into_running()?)
}

impl Exporter {
    fn new() -> Result<Self> {
        let profiler = Profiler::attach()?;
        let (mut registry, events, dropped) =
            (Registry::with_prefix("gpu"), Events::default(), Counter::default());
        // From a microsecond to four seconds.
        let times = Family::<Labels, _>::new_with_constructor(|| {
            Histogram::new(exponential_buckets(1e-6, 4.0, 12))
        });
        registry.register_with_unit(
            "kernel_duration",
            "How long kernels ran",
            Unit::Seconds,
            times.clone(),
        );
        registry.register("kernels_dropped", "Kernels that the histograms lack", dropped.clone());
        registry.register("events", "Hardware counters", events.clone());

        // A discarding buffer never makes the program wait.
        let kernels = profiler.context().buffer(Buffer::discarding(8 << 20), move |records| {
            for record in records {
                if let Record::Dispatch(dispatch) = record {
                    let name = demangle(dispatch.kernel().name());
                    times
                        .get_or_create(&labels(dispatch.agent(), "kernel", &name))
                        .observe(dispatch.duration().as_secs_f64());
                }
            }
        });
        let kernels = kernels.trace(Domains::DISPATCH).build()?.into_running()?;

        // Kernels are served even where counters cannot be had, as in another profiler's process.
        let mut devices = Vec::new();
        for gpu in profiler
            .agents()
            .iter()
            .filter(|it| it.kind() == AgentKind::Gpu && it.hsa_index().is_some())
        {
            match count(&profiler, gpu) {
                Ok(context) => devices.push((gpu, context)),
                Err(error) => eprintln!("gpu-exporter: no counters of {gpu}: {error}"),
            }
        }
        Ok(Self { registry, kernels, dropped, devices, events })
    }

    fn scrape(&self) -> Result<String> {
        let kernels = self.kernels.handle();
        kernels.flush()?;
        self.dropped.inc_by(kernels.dropped() - self.dropped.get());
        for (gpu, context) in &self.devices {
            let values = match context.handle().sample_changes(0) {
                // The program has yet to use a GPU.
                Err(rocprof_counters::Error::NoRuntime) => continue,
                sample => sample?.values,
            };
            for value in values {
                let total =
                    self.events.get_or_create(&labels(gpu, "counter", value.counter().name()));
                total.inc_by(value.value().unwrap_or(0.0));
            }
        }
        let mut text = String::new();
        encode(&mut text, &self.registry)?;
        Ok(text)
    }
}
