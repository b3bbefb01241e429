//! Ways in which the device can be told to misbehave.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::syntax::{self, ParseError, named};

named! {
    /// A driver call that can be made to fail.
    Call, "a call that can fail" {
        /// Allocating or pinning memory.
        AllocateMemory = "allocate-memory",
        /// Mapping memory to a GPU.
        MapMemory = "map-memory",
        /// Creating a compute or copy queue.
        CreateQueue = "create-queue",
        /// Creating the event behind a signal.
        CreateEvent = "create-event",
        /// Creating a PC sampling session.
        CreateSampling = "create-sampling",
        /// Starting a PC sampling session.
        StartSampling = "start-sampling",
    }
}

/// Something that goes wrong on real machines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// `delay-completions=TIME`: a kernel's signal changes this long after its end timestamp.
    DelayCompletions(Duration),
    /// `delay-interrupts=TIME`: sleeping waiters wake this long after a signal has changed.
    DelayInterrupts(Duration),
    /// `reorder=SEED`: packets without the barrier bit overlap, and kernels last up to 200 µs longer.
    Reorder(u64),
    /// `fail=CALL@N`: the call succeeds so many more times, then always fails for lack of memory.
    Fail(Call, u32),
    /// `event-limit=N`: no more than so many signal events exist at once. Otherwise the limit is 4095.
    EventLimit(u32),
    /// `unreadable-gpu=INDEX`: that GPU's node is refused, as in a container that was not given it.
    UnreadableGpu(usize),
    /// `no-driver`: `/dev/kfd` and the topology do not exist.
    NoDriver,
    /// `old-driver`: the driver is version 1.14, with no PC sampling and no device lock.
    OldDriver,
    /// `new-driver`: the driver is that of Linux 7.2. Its device lock has another number and layout, and
    /// it has no PC sampling.
    NewDriver,
    /// `shared-lock`: all GPUs share one device lock, as the partitions of a chip do.
    SharedLock,
    /// `old-aqlprofile`: the stand-in numbers samples as before ROCm 7. It cannot be injected later.
    OldAqlprofile,
    /// `no-aqlprofile`: the stand-in for aqlprofile is not offered. It cannot be injected later.
    NoAqlprofile,
    /// `no-render-access`: no render node can be opened.
    NoRenderAccess,
    /// `no-device-access`: `/dev/kfd` cannot be opened, as for a user outside the `render` group.
    NoDeviceAccess,
    /// `no-profiling-permission`: the device lock is refused, as without `CAP_PERFMON`.
    NoProfilingPermission,
    /// `profiler-busy`: another process holds the device lock and PC sampling.
    ProfilerBusy,
    /// `automatic-power-level`: the power level is `auto`, at which RDNA counters read zero.
    AutomaticPowerLevel,
    /// `early-packets`: a compute queue takes valid packets without waiting for their doorbell.
    EarlyPackets,
    /// `late-read-index`: a compute queue's read index moves in steps, and after completion signals.
    LateReadIndex,
    /// `latched-profiling`: a queue's profiling bit is read at its first dispatch, and when it is mapped anew.
    LatchedProfiling,
    /// `new-amd-driver`: the device lock has its number in Linux and its layout in AMD's own driver.
    NewAmdDriver,
    /// `firmware=N`: the version of every GPU's command processor. It cannot be injected later.
    Firmware(u32),
    /// `sampled-elsewhere=MICROSECONDS`: another process samples every GPU by host trap, at this interval.
    SampledElsewhere(u64),
    /// `peak-limiter`: the Peak Tops Limiter is on, and counters read zero until it is turned off.
    PeakLimiter,
    /// `silent-engines`: gfx11's thread trace writes nothing, and leaves its write pointer at zero. It
    /// cannot be injected later.
    SilentEngines,
}

const FLAGS: [(&str, Fault); 17] = [
    ("no-driver", Fault::NoDriver),
    ("old-driver", Fault::OldDriver),
    ("new-driver", Fault::NewDriver),
    ("shared-lock", Fault::SharedLock),
    ("old-aqlprofile", Fault::OldAqlprofile),
    ("no-aqlprofile", Fault::NoAqlprofile),
    ("no-render-access", Fault::NoRenderAccess),
    ("no-device-access", Fault::NoDeviceAccess),
    ("no-profiling-permission", Fault::NoProfilingPermission),
    ("profiler-busy", Fault::ProfilerBusy),
    ("automatic-power-level", Fault::AutomaticPowerLevel),
    ("early-packets", Fault::EarlyPackets),
    ("late-read-index", Fault::LateReadIndex),
    ("latched-profiling", Fault::LatchedProfiling),
    ("new-amd-driver", Fault::NewAmdDriver),
    ("peak-limiter", Fault::PeakLimiter),
    ("silent-engines", Fault::SilentEngines),
];

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DelayCompletions(delay) => write!(f, "delay-completions={}ns", delay.as_nanos()),
            Self::DelayInterrupts(delay) => write!(f, "delay-interrupts={}ns", delay.as_nanos()),
            Self::Reorder(seed) => write!(f, "reorder={seed}"),
            Self::Fail(call, after) => write!(f, "fail={call}@{after}"),
            Self::EventLimit(limit) => write!(f, "event-limit={limit}"),
            Self::UnreadableGpu(index) => write!(f, "unreadable-gpu={index}"),
            Self::Firmware(version) => write!(f, "firmware={version}"),
            Self::SampledElsewhere(interval) => write!(f, "sampled-elsewhere={interval}"),
            _ => FLAGS
                .iter()
                .filter(|(_, flag)| flag == self)
                .try_for_each(|(name, _)| f.write_str(name)),
        }
    }
}

impl FromStr for Fault {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (key, value) = syntax::key_and_value(text);
        Ok(match key.as_str() {
            "delay-completions" => Self::DelayCompletions(syntax::duration(value)?),
            "delay-interrupts" => Self::DelayInterrupts(syntax::duration(value)?),
            "reorder" => Self::Reorder(syntax::number(value)?),
            "fail" => {
                let (call, after) = value.split_once('@').unwrap_or((value, "0"));
                Self::Fail(call.parse()?, syntax::number(after)?)
            }
            "event-limit" => Self::EventLimit(syntax::number(value)?),
            "unreadable-gpu" => Self::UnreadableGpu(syntax::number(value)?),
            "firmware" => Self::Firmware(syntax::number(value)?),
            "sampled-elsewhere" => Self::SampledElsewhere(syntax::number(value)?),
            _ => match FLAGS.iter().find(|(name, _)| *name == key && value.is_empty()) {
                Some((_, flag)) => *flag,
                None => {
                    let flags = FLAGS.map(|(name, _)| name).join(", ");
                    let expected = format!(
                        "a known fault (delay-completions=TIME, delay-interrupts=TIME, reorder=SEED, \
                         fail=CALL@N, event-limit=N, unreadable-gpu=INDEX, firmware=N, \
                         sampled-elsewhere=MICROSECONDS, {flags})"
                    );
                    return Err(ParseError::new(text, expected));
                }
            },
        })
    }
}
