//! What statistics and files are divided by. rocprofv3 calls these domains.

use std::sync::LazyLock;

use rocprof_schema::Domain;
use rocprof_schema::kind::Kind;
use rocprof_schema::kinds::BUFFER;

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
}

static ALL: LazyLock<Categories> = LazyLock::new(|| {
    let mut names = Vec::from(LEADING.map(|(name, title)| (name, title.to_owned())));
    let by_kind = Vec::from_iter(BUFFER.iter().map(|kind| {
        let own = kind.name.to_str().unwrap_or_default();
        let api = Domain::of(kind).and_then(|domain| domain.kind().api());
        let (name, title) =
            api.map_or((own, own.into()), |api| (api.name, format!("{} calls", api.title)));
        Category(names.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
            names.push((name, title));
            names.len() - 1
        }))
    }));
    let lower_case = names.iter().map(|(name, _)| name.to_lowercase()).collect();
    Categories { names, lower_case, by_kind }
});

impl Category {
    pub(crate) const KERNELS: Self = Self(0);
    pub(crate) const COPIES: Self = Self(1);
    pub(crate) const MARKERS: Self = Self(4);
    pub(crate) const COUNTERS: Self = Self(7);
    pub(crate) const HOST_TRAP: Self = Self(8);
    pub(crate) const STOCHASTIC: Self = Self(9);

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..ALL.names.len()).map(Self)
    }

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
