//! The files through which the driver describes the machine.
#![allow(unsafe_code)]

mod card;
mod tree;

use std::io;
use std::path::PathBuf;

use rocprof_sim_model::Gpu;

use self::tree::Tree;

/// The number of the first GPU's render node.
pub(crate) const FIRST_RENDER_MINOR: usize = 128;

const FIRST_GPU_ID: u32 = 41_001;

/// The driver's id for the GPU at a position.
pub(crate) fn gpu_id(gpu: usize) -> u32 {
    FIRST_GPU_ID + gpu as u32
}

/// The position of the GPU with that id, if there are enough GPUs.
pub(crate) fn position(gpu_id: u32) -> usize {
    gpu_id.wrapping_sub(FIRST_GPU_ID) as usize
}

pub(crate) fn product_name(gpu: Gpu) -> String {
    format!("Virtual GPU ({gpu})")
}

fn bus(gpu: usize) -> u64 {
    0x11 + gpu as u64
}

fn unique_id(gpu: usize) -> u64 {
    0x5150_0000_0000_0001 + gpu as u64
}

/// Writes the driver's part of `/sys` and `/dev` for these GPUs, and returns the folder that holds it.
pub(crate) fn write(
    gpus: &[Gpu],
    firmware: Option<u32>,
    automatic_power: bool,
) -> io::Result<PathBuf> {
    let mut tree = Tree::default();
    tree.file("dev/kfd".into(), "");
    tree.file("module/initstate".into(), "live");
    tree.folder("kfd/proc".into());
    tree.file("kfd/topology/generation_id".into(), 1);
    tree.properties(
        "kfd/topology/system_properties".into(),
        &[("platform_oem", 0), ("platform_id", 0), ("platform_rev", 0)],
    );
    tree.cpu(gpus.len() as u64);
    for (index, &gpu) in gpus.iter().enumerate() {
        let firmware = firmware.unwrap_or(gpu.chip().firmware);
        tree.gpu(index, gpu, firmware, gpus.len() as u64);
        tree.card(index, gpu, firmware, automatic_power);
    }
    tree.write()
}

impl Tree {
    fn properties(&mut self, path: String, values: &[(&str, u64)]) {
        let lines: Vec<_> = values.iter().map(|(name, value)| format!("{name} {value}")).collect();
        self.file(path, lines.join("\n"));
    }

    fn part(&mut self, node: u64, part: &str, values: &[(&str, u64)]) {
        self.properties(format!("kfd/topology/nodes/{node}/{part}properties"), values);
    }

    /// Writes a node; the driver lists the properties that do not apply to it too, as zero.
    fn node(&mut self, node: u64, id: u32, name: &str, values: &[(&str, u64)]) {
        const ALWAYS: &str = "cpu_cores_count simd_count mem_banks_count caches_count io_links_count p2p_links_count \
            cpu_core_id_base simd_id_base max_waves_per_simd lds_size_in_kb gds_size_in_kb num_gws wave_front_size \
            array_count simd_arrays_per_engine cu_per_simd_array simd_per_cu max_slots_scratch_cu gfx_target_version \
            vendor_id device_id location_id domain drm_render_minor hive_id num_sdma_engines num_sdma_xgmi_engines \
            num_sdma_queues_per_engine num_cp_queues";
        let absent = ALWAYS.split(' ').filter(|name| values.iter().all(|(given, _)| given != name));
        let all: Vec<_> = values.iter().copied().chain(absent.map(|name| (name, 0))).collect();
        self.file(format!("kfd/topology/nodes/{node}/gpu_id"), id);
        self.file(format!("kfd/topology/nodes/{node}/name"), name);
        self.part(node, "", &all);
        for kind in ["caches", "p2p_links"] {
            self.folder(format!("kfd/topology/nodes/{node}/{kind}"));
        }
    }

    fn bank(&mut self, node: u64, heap_type: u64, bytes: u64) {
        let values = [
            ("heap_type", heap_type),
            ("size_in_bytes", bytes),
            ("flags", 0),
            ("width", 256),
            ("mem_clk_max", 1300),
        ];
        self.part(node, "mem_banks/0/", &values);
    }

    fn link(&mut self, folder: &str, index: u64, from: u64, to: u64, weight: u64) {
        const PCIE: u64 = 2;
        let values = [
            ("type", PCIE),
            ("version_major", 0),
            ("version_minor", 0),
            ("node_from", from),
            ("node_to", to),
            ("weight", weight),
            ("min_latency", 0),
            ("max_latency", 0),
            ("min_bandwidth", 312),
            ("max_bandwidth", 64000),
            ("recommended_transfer_size", 0),
            ("flags", 1),
        ];
        self.part(from, &format!("{folder}/{index}/"), &values);
    }

    fn cpu(&mut self, gpus: u64) {
        // SAFETY: `sysconf` has no preconditions.
        let system = |name| unsafe { libc::sysconf(name) } as u64;
        let values = [
            ("cpu_cores_count", system(libc::_SC_NPROCESSORS_ONLN)),
            ("mem_banks_count", 1),
            ("io_links_count", gpus),
            ("max_engine_clk_ccompute", 2400),
        ];
        self.node(0, 0, "", &values);
        self.bank(0, 0, system(libc::_SC_PHYS_PAGES) * system(libc::_SC_PAGESIZE));
        for gpu in 0..gpus {
            self.link("io_links", gpu, 0, gpu + 1, 20);
        }
    }

    fn gpu(&mut self, index: usize, gpu: Gpu, firmware: u32, gpus: u64) {
        // Without shared virtual memory, all that a GPU may touch is known to the driver.
        const SHARED_VIRTUAL_MEMORY: u32 = 1 << 27;
        let (chip, node) = (gpu.chip(), index as u64 + 1);
        let values = [
            ("simd_count", (chip.cus * chip.simds_per_cu).into()),
            ("mem_banks_count", 1),
            ("caches_count", 2),
            ("io_links_count", 1),
            ("p2p_links_count", gpus - 1),
            ("simd_id_base", 0x8000_0000 + node * 0x1000),
            ("max_waves_per_simd", chip.waves_per_simd.into()),
            ("lds_size_in_kb", chip.lds_kib.into()),
            ("num_gws", 64),
            ("wave_front_size", chip.wave_size.into()),
            ("array_count", chip.arrays().into()),
            ("simd_arrays_per_engine", chip.arrays_per_engine.into()),
            ("cu_per_simd_array", chip.cus_per_array.into()),
            ("simd_per_cu", chip.simds_per_cu.into()),
            ("max_slots_scratch_cu", 32),
            ("gfx_target_version", chip.target_version.into()),
            ("vendor_id", 0x1002),
            ("device_id", chip.device_id.into()),
            ("location_id", bus(index) << 8),
            ("drm_render_minor", (FIRST_RENDER_MINOR + index) as u64),
            ("num_sdma_engines", 2),
            ("num_sdma_queues_per_engine", 8),
            ("num_cp_queues", 24),
            ("max_engine_clk_fcompute", chip.clock_mhz.into()),
            ("local_mem_size", 0),
            ("fw_version", firmware.into()),
            ("capability", (chip.capabilities[0] & !SHARED_VIRTUAL_MEMORY).into()),
            ("capability2", chip.capabilities[1].into()),
            ("debug_prop", chip.capabilities[2].into()),
            ("sdma_fw_version", chip.sdma_firmware.into()),
            ("unique_id", unique_id(index)),
            ("num_xcc", chip.xccs.into()),
            ("max_engine_clk_ccompute", 2400),
        ];
        self.node(node, gpu_id(index), gpu.name(), &values);
        // Visible to the host: the runtime's loader and its PC sampling both touch device memory.
        self.bank(node, 1, u64::from(chip.memory_gib) << 30);
        for (level, kib) in [(1, 32), (2, 4096)] {
            const GPU_DATA: u64 = 0b1001;
            let values = [
                ("processor_id_low", 0x8000_0000 + node * 0x1000),
                ("level", level),
                ("size", kib),
                ("cache_line_size", 128),
                ("cache_lines_per_tag", 0),
                ("association", 0),
                ("latency", 0),
                ("type", GPU_DATA),
            ];
            self.part(node, &format!("caches/{}/", level - 1), &values);
        }
        self.link("io_links", 0, node, 0, 20);
        for (link, peer) in (1..=gpus).filter(|&peer| peer != node).enumerate() {
            self.link("p2p_links", link as u64, node, peer, 40);
        }
    }
}
