//! What each of HIP's functions and each kernel is for, told by its name.

/// The part that a call plays in a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It launches a kernel or a fill.
    Launch,
    /// It launches a graph.
    Graph,
    /// It starts a copy.
    Copy,
    /// It copies, and waits for that.
    BlockingCopy,
    /// It waits for the GPU.
    Wait,
    /// It takes memory.
    Allocate,
    /// It gives memory back.
    Free,
    /// It takes memory from a pool, or gives that back, in a stream's order.
    Pool,
    /// It loads code, or makes a stream or a graph.
    SetUp,
    /// It only asks something, so its result is an answer and no failure.
    Query,
    /// Any other of HIP's.
    Other,
    /// It is not HIP's.
    Foreign,
}

impl Role {
    /// PyTorch may give CUDA's names.
    pub fn of(function: &str) -> Self {
        let Some(name) = function.strip_prefix("hip").or(function.strip_prefix("cuda")) else {
            return Self::Foreign;
        };
        let (name, has) = (name.trim_end_matches("_spt"), |part| name.contains(part));
        let starts = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
        let is_allocation = starts(&["Malloc", "ExtMalloc", "HostMalloc", "HostAlloc", "MemAlloc"]);
        match name {
            "GraphLaunch" => Self::Graph,
            _ if starts(&["GraphInstantiate", "ModuleLoad", "Init", "LibraryLoad"])
                || has("StreamCreate") =>
            {
                Self::SetUp
            }
            _ if starts(&["Graph", "DrvGraph"]) => Self::Other,
            _ if has("Launch") || starts(&["Memset"]) => Self::Launch,
            _ if has("Memcpy") && (has("Async") || has("DtoD") || has("Peer")) => Self::Copy,
            _ if has("Memcpy") => Self::BlockingCopy,
            _ if has("Synchronize") => Self::Wait,
            _ if (is_allocation || starts(&["Free"])) && has("Async") => Self::Pool,
            _ if is_allocation => Self::Allocate,
            _ if starts(&["Free", "HostFree"]) => Self::Free,
            _ if has("Query")
                || has("Error")
                || has("Name")
                || starts(&["Pointer", "DrvPointer"]) =>
            {
                Self::Query
            }
            "ModuleGetFunction" | "GetProcAddress" | "GetStreamDeviceId" | "CreateChannelDesc" => {
                Self::Query
            }
            _ => Self::Other,
        }
    }

    /// The error with which a call of this function failed, given what it returned.
    pub fn failure(function: &str, result: u64) -> Option<u32> {
        const PEER_ACCESS_ALREADY_ENABLED: u32 = 704;
        let can_fail = || !matches!(Self::of(function), Self::Query | Self::Foreign);
        Some(result as u32)
            .filter(|status| ![0, PEER_ACCESS_ALREADY_ENABLED].contains(status) && can_fail())
    }
}

/// What a kernel's time counts as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KernelRole {
    /// The program's own work.
    Compute,
    /// RCCL's.
    Communication,
    /// HIP makes some copies with kernels of its own.
    Copy,
}

impl KernelRole {
    /// The name may be mangled.
    pub fn of(kernel: &str) -> Self {
        let lower = kernel.to_ascii_lowercase();
        match () {
            () if ["nccl", "rccl", "msccl"].iter().any(|it| lower.contains(it)) => {
                Self::Communication
            }
            () if kernel.starts_with("__amd_rocclr_copy") => Self::Copy,
            () => Self::Compute,
        }
    }

    /// In lower case.
    pub fn name(self) -> &'static str {
        ["compute", "communication", "copy"][self as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Domain;
    use crate::function::Class;

    #[test]
    fn only_functions_that_return_a_status_can_fail() {
        for operation in Domain::HipRuntime.operations() {
            let returns_status = operation.function().is_some_and(|it| it.result == Class::I32);
            assert!(
                returns_status || Role::failure(operation.name(), 1).is_none(),
                "{operation:?}"
            );
        }
        let roles = [
            "hipMemcpyWithStream",
            "hipMemcpy2DAsync_spt",
            "hipFreeAsync",
            "hipGraphAddMemcpyNode",
            "hipStreamQuery",
        ];
        assert_eq!(
            roles.map(Role::of),
            [Role::BlockingCopy, Role::Copy, Role::Pool, Role::Other, Role::Query]
        );
    }
}
