//! A GPU as the graphics driver shows it, which is where AMD's management libraries look.

use rocprof_sim_model::Gpu;

use super::{FIRST_RENDER_MINOR, Tree, bus, product_name, unique_id};

impl Tree {
    pub(super) fn card(&mut self, index: usize, gpu: Gpu, firmware: u32, automatic_power: bool) {
        let chip = gpu.chip();
        let address = format!("0000:{:02x}:00.0", bus(index));
        let device = format!("devices/{address}");
        let render_node = format!("renderD{}", FIRST_RENDER_MINOR + index);
        self.file(format!("dev/dri/{render_node}"), "");
        for node in [format!("card{index}"), render_node] {
            self.symlink(format!("{device}/drm/{node}/device"), &device);
            self.symlink(format!("drm/{node}"), &format!("{device}/drm/{node}"));
        }

        let memory = (u64::from(chip.memory_gib) << 30).to_string();
        let power_level = if automatic_power { "auto" } else { "profile_standard" };
        for (name, content) in [
            ("vendor", "0x1002"),
            ("device", &format!("{:#06x}", chip.device_id)),
            ("subsystem_vendor", "0x1002"),
            ("subsystem_device", &format!("{:#06x}", chip.device_id)),
            ("revision", "0x00"),
            ("numa_node", "0"),
            ("product_name", &product_name(gpu)),
            ("unique_id", &format!("{:016x}", unique_id(index))),
            ("power_dpm_force_performance_level", power_level),
            ("mem_info_vram_total", &memory),
            ("mem_info_vis_vram_total", &memory),
            ("fw_version/mec_fw_version", &format!("{firmware:#010x}")),
            ("fw_version/sdma_fw_version", &format!("{:#010x}", chip.sdma_firmware)),
            (&format!("hwmon/hwmon{index}/name"), "amdgpu"),
        ] {
            self.file(format!("{device}/{name}"), content);
        }
    }
}
