//! What statistics and files are divided by. rocprofv3 calls these domains.

use std::sync::LazyLock;

use rocprof_schema::Domain;
use rocprof_schema::kind::Kind;

/// A family of functions, a kind of event, counters or a kind of sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Category(usize);

/// The names and titles of those that summaries show first. Every other kind follows by itself.
const LEADING: [(&str, &str); 10] = [
    ("KERNEL_DISPATCH", "Kernels"),
    ("MEMORY_COPY", "Copies"),
    ("HIP_API", "HIP calls"),
    ("HSA_API", "HSA calls"),
    ("MARKER_API", "Markers"),
    ("MEMORY_ALLOCATION", "Allocations"),
    ("SCRATCH_MEMORY", "Scratch memory"),
    ("COUNTER_COLLECTION", "Counters"),
    ("PC_SAMPLING_HOST_TRAP", "Samples"),
    ("PC_SAMPLING_STOCHASTIC", "Samples"),
];

struct Categories {
    /// The name and the title of each.
    names: Vec<(&'static str, String)>,
    lower_case: Vec<String>,
    by_kind: Vec<Category>,
    kind_names: Vec<&'static str>,
}

static ALL: LazyLock<Categories> = LazyLock::new(|| {
    let mut names = Vec::from(LEADING.map(|(name, title)| (name, title.to_owned())));
    let (mut by_kind, mut kind_names) = (Vec::new(), Vec::new());
    for kind in Kind::recorded() {
        let own = kind.name.to_str().unwrap_or_default();
        let api = Domain::of(kind).and_then(|domain| domain.kind().api());
        let (name, title) =
            api.map_or((own, title_of(own)), |api| (api.name, format!("{} calls", api.title)));
        let position = names.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
            names.push((name, title));
            names.len() - 1
        });
        by_kind.resize(kind.buffer.unwrap_or(0) as usize, Category::KERNELS);
        by_kind.push(Category(position));
        kind_names.resize(by_kind.len() - 1, "");
        kind_names.push(own);
    }
    let lower_case = names.iter().map(|(name, _)| name.to_lowercase()).collect();
    Categories { names, lower_case, by_kind, kind_names }
});

/// That of a kind of record, without its being checked as text each time.
pub(crate) fn name_of_kind(kind: &Kind) -> &'static str {
    ALL.kind_names[kind.buffer.unwrap_or(0) as usize]
}

fn title_of(kind: &str) -> String {
    let title = match kind {
        "COLLECTIVE" => "Collectives",
        "HIP_GRAPH" => "Graph launches",
        "HIP_EVENT" => "HIP events",
        "KFD_PAGE_MIGRATE" => "Page migrations",
        "KFD_PAGE_FAULT" => "Page faults",
        "KFD_QUEUE" => "Evictions of queues",
        "KFD_EVENT_UNMAP_FROM_GPU" => "Unmappings",
        "KFD_EVENT_DROPPED_EVENTS" => "Losses in the driver",
        "KFD_DEVICE" => "Events of GPUs",
        other => other,
    };
    title.into()
}

impl Category {
    pub(crate) const KERNELS: Self = Self(0);
    pub(crate) const COPIES: Self = Self(1);
    pub(crate) const MARKERS: Self = Self(4);
    pub(crate) const COUNTERS: Self = Self(7);
    pub(crate) const HOST_TRAP: Self = Self(8);
    pub(crate) const STOCHASTIC: Self = Self(9);

    pub(crate) fn index(self) -> usize {
        self.0
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..ALL.names.len()).map(Self)
    }

    #[inline]
    pub(crate) fn of(kind: &Kind) -> Self {
        ALL.by_kind[kind.buffer.unwrap_or(0) as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        ALL.names[self.0].0
    }

    pub(crate) fn lower_case(self) -> &'static str {
        &ALL.lower_case[self.0]
    }

    pub(crate) fn title(self) -> &'static str {
        &ALL.names[self.0].1
    }

    /// What its files' names begin with.
    pub(crate) fn stem(self) -> &'static str {
        if self == Self::KERNELS { "kernel" } else { self.lower_case() }
    }

    /// Whether rocprofv3 lists it even when it is empty.
    pub(crate) fn is_always_listed(self) -> bool {
        self <= Self::STOCHASTIC || self.name().ends_with("_API")
    }
}
