//! Records that describe things. They may come before or after the events that name them.

use crate::events::ApiDomain;
use crate::wire::{enums, structs};

structs! {
    /// The recorded process: the first record of every recording.
    pub struct Process {
        /// Its process id.
        pub pid: u32,
        /// Its parent's process id.
        pub parent_pid: u32,
        /// Its rank in a parallel job.
        pub rank: Option<u32>,
        /// The program and its arguments.
        pub command: Vec<String>,
        /// The machine that it ran on.
        pub host: Host,
        /// When recording began.
        pub started: Clocks,
    }

    /// A machine, as `uname` describes it.
    pub struct Host {
        /// The host name.
        pub name: String,
        /// The kernel's random id for this boot. Processes that share it share a clock.
        pub boot_id: String,
        /// The operating system.
        pub system: String,
        /// The kernel's release.
        pub release: String,
        /// The kernel's build.
        pub version: String,
        /// The processor architecture.
        pub hardware: String,
        /// The NIS domain.
        pub domain: String,
    }

    /// One instant on three clocks, in nanoseconds.
    #[derive(Copy)]
    pub struct Clocks {
        /// `CLOCK_BOOTTIME`, the clock of every time in a recording.
        pub boottime: u64,
        /// `CLOCK_MONOTONIC`, which stands still while the machine is suspended.
        pub monotonic: u64,
        /// `CLOCK_REALTIME`, which relates one host to another.
        pub realtime: u64,
    }

    /// A CPU or GPU.
    pub struct Agent {
        /// What other records call it. Never 0, which stands for no agent.
        pub id: u64,
        /// Whether it is a GPU.
        pub is_gpu: bool,
        /// Its node in the driver's topology.
        pub node: u32,
        /// Its position among the usable nodes.
        pub logical_node: u32,
        /// Its position among the usable nodes of its kind.
        pub type_index: u32,
        /// The architecture, such as `gfx942`, or a CPU's model.
        pub name: String,
        /// The vendor.
        pub vendor: String,
        /// The marketing name.
        pub product: String,
        /// The driver's name for the chip.
        pub model: String,
        /// Its unique id.
        pub uuid: [u8; 16],
        /// Whether the visibility variables let HSA use it.
        pub visible_to_hsa: bool,
        /// Whether the visibility variables let HIP use it.
        pub visible_to_hip: bool,
        /// Its numbers, named as the fields of `rocprofiler_agent_v0_t` are, such as `cu_count`.
        /// The parts of a triple end in `_x`, `_y` and `_z`.
        pub properties: Vec<Property>,
        /// Its memory.
        pub memory_banks: Vec<MemoryBank>,
        /// Its caches.
        pub caches: Vec<Cache>,
        /// Its links to other nodes.
        pub links: Vec<Link>,
    }

    /// A named number of an agent.
    pub struct Property {
        /// The name.
        pub name: String,
        /// The number.
        pub value: u64,
    }

    /// A bank of an agent's memory.
    pub struct MemoryBank {
        /// The driver's heap type.
        pub heap_type: u32,
        /// The driver's flags.
        pub flags: u32,
        /// The bus width in bits.
        pub width: u32,
        /// The highest clock in MHz.
        pub max_clock: u32,
        /// The size.
        pub bytes: u64,
    }

    /// One of an agent's caches.
    pub struct Cache {
        /// The first processor that uses it.
        pub processor_id_low: u64,
        /// The size in KiB.
        pub size: u64,
        /// The level, from 1.
        pub level: u32,
        /// Bytes in a line.
        pub line_size: u32,
        /// Lines for each tag.
        pub lines_per_tag: u32,
        /// The associativity.
        pub association: u32,
        /// The latency in nanoseconds.
        pub latency: u32,
        /// The driver's type flags.
        pub flags: u32,
    }

    /// A link from one node to another.
    pub struct Link {
        /// The driver's link type.
        pub kind: u32,
        /// The bus's major and minor version.
        pub version: [u32; 2],
        /// The node at this end.
        pub from: u32,
        /// The node at the other end.
        pub to: u32,
        /// The relative distance.
        pub weight: u32,
        /// The least and greatest latency in nanoseconds.
        pub latency: [u32; 2],
        /// The least and greatest bandwidth in MB/s.
        pub bandwidth: [u32; 2],
        /// The transfer size that reaches the greatest bandwidth.
        pub recommended_transfer_size: u32,
        /// The driver's flags.
        pub flags: u32,
    }

    /// A loaded code object.
    pub struct CodeObject {
        /// What other records call it.
        pub id: u64,
        /// The agent that it was loaded on.
        pub agent: u64,
        /// Where it came from: a `file://` or `memory://` URI.
        pub uri: String,
        /// The lowest address that it occupies.
        pub load_base: u64,
        /// The bytes that it occupies.
        pub load_size: u64,
        /// Its run-time addresses less its ELF addresses.
        pub load_delta: i64,
        /// The host address that it was loaded from; 0 if from a file.
        pub memory_base: u64,
        /// The size of its image at `memory_base`.
        pub memory_size: u64,
    }

    /// The next piece of a code object's ELF image. See [`Writer::push_code`](crate::Writer::push_code).
    pub struct CodeBytes<'a> {
        /// The code object.
        pub code_object: u64,
        /// The piece.
        pub bytes: &'a [u8],
    }

    /// A kernel in a code object.
    pub struct Kernel {
        /// What other records call it.
        pub id: u64,
        /// The code object that holds it.
        pub code_object: u64,
        /// Its mangled symbol, with or without `.kd`.
        pub name: String,
        /// The address of its descriptor.
        pub object: u64,
        /// From the descriptor to the first instruction.
        pub entry_offset: i64,
        /// Bytes of arguments.
        pub kernarg_size: u32,
        /// The alignment of the arguments.
        pub kernarg_alignment: u32,
        /// Static LDS bytes for each workgroup.
        pub lds_size: u32,
        /// Static scratch bytes for each work-item.
        pub scratch_size: u32,
        /// Scalar registers.
        pub sgprs: u32,
        /// Vector registers.
        pub vgprs: u32,
        /// Accumulation registers.
        pub accum_vgprs: u32,
    }

    /// The name of an API function.
    pub struct Operation {
        /// Its API.
        pub domain: ApiDomain,
        /// Its number within the API.
        pub id: u16,
        /// Its name.
        pub name: String,
    }

    /// A name that the program gave to something. The last one stands.
    pub struct Label {
        /// The kind of thing named.
        pub target: LabelTarget,
        /// Its id.
        pub id: u64,
        /// The name.
        pub name: String,
    }

    /// A hardware counter or derived metric on one agent.
    pub struct Counter {
        /// What values from this agent call it.
        pub id: u64,
        /// The agent.
        pub agent: u64,
        /// The name that the user asked for.
        pub name: String,
        /// What it counts.
        pub description: String,
        /// Its hardware block; empty for a derived metric.
        pub block: String,
        /// Its formula; empty for a hardware counter.
        pub expression: String,
        /// Whether it is a property of the agent, not a measurement.
        pub is_constant: bool,
        /// The axes of its instances, outermost first.
        pub dimensions: Vec<Dimension>,
    }

    /// An axis of a counter's instances.
    pub struct Dimension {
        /// The C ABI's number for it.
        pub id: u32,
        /// Its name, such as `DIMENSION_XCC`.
        pub name: String,
        /// Its extent.
        pub size: u32,
    }

    /// Thread-trace bytes that were saved in a file of their own.
    pub struct ThreadTrace {
        /// The traced agent.
        pub agent: u64,
        /// The traced dispatch; 0 for a trace of the whole device.
        pub dispatch: u64,
        /// The shader engine.
        pub shader_engine: u32,
        /// The file: absolute, or relative to the recording's folder.
        pub path: String,
    }

    /// A code object's image that was saved in a file of its own, beside the thread traces.
    pub struct CodeFile {
        /// The code object.
        pub code_object: u64,
        /// The file: absolute, or relative to the recording's folder.
        pub path: String,
    }

    /// A host thread's stack. Each is recorded once.
    pub struct Stack {
        /// What other records call it.
        pub id: u64,
        /// Innermost first: the native ones, and then Python's.
        pub frames: Vec<StackFrame>,
    }

    /// A call in progress.
    pub struct StackFrame {
        /// The program or library, or Python's source file.
        pub file: String,
        /// Python's function; empty for native code.
        pub function: String,
        /// The ELF address of the call, or Python's line.
        pub position: u64,
    }

    /// Something that could not be recorded. Losses of the same thing add up.
    pub struct Loss {
        /// What was lost, in the plural, such as `PC samples`.
        pub what: String,
        /// How many.
        pub count: u64,
        /// The cause and the remedy.
        pub why: String,
    }

    /// Something that the user should read in the summary, such as why a service did not start.
    pub struct Notice {
        /// A whole sentence.
        pub message: String,
    }

    /// Only the newest events are kept. Of several, the one that has left out the most applies.
    pub struct Retention {
        /// The most bytes of events, or 0 for any number.
        pub bytes: u64,
        /// The longest time before the newest event, in nanoseconds, or 0 for any.
        pub duration: u64,
        /// How many events are left out.
        pub forgotten: u64,
        /// They are those that had ended by this time.
        pub until: u64,
        /// While the process runs: the position of the oldest events that it keeps.
        pub position: u64,
    }

    /// The job of which the process is a rank.
    pub struct World {
        /// How many ranks the job launcher has started.
        pub size: u32,
    }

    /// The process ended in good order, or its recording did. A recording without it was cut short.
    pub struct End {
        /// When.
        pub time: u64,
    }

    /// The process ended without its exit handlers. All that it had written was still in memory, and is here.
    pub struct Recovered {
        /// What ended it, such as `_exit`.
        pub cause: String,
    }

    /// A call, range, kernel or copy that had begun, and was not seen to end before its process did.
    pub struct Unfinished {
        /// Its `rocprofiler_buffer_tracing_kind_t`.
        pub kind: u16,
        /// Its operation, numbered as in the C ABI.
        pub operation: u16,
        /// The thread that began it.
        pub thread: u32,
        /// Its correlation id.
        pub correlation: u64,
        /// When it began, or was launched.
        pub start: u64,
        /// A kernel's id, or a copy's bytes.
        pub subject: u64,
        /// The first bytes of a range's message.
        pub text: String,
    }
}

enums! {
    /// What a [`Label`] names.
    pub enum LabelTarget {
        /// A thread, by its system id.
        #[default]
        Thread = 1,
        /// A HIP stream.
        Stream = 2,
    }
}

impl Agent {
    /// The property of this name, if it was recorded.
    pub fn property(&self, name: &str) -> Option<u64> {
        self.properties.iter().find(|property| property.name == name).map(|found| found.value)
    }
}
