//! What runtimes and system tools ask of the driver before they use a GPU.

use std::fs::{self, File};
use std::os::fd::AsRawFd;

use rocprof_sim::{Gpu, Machine};
use rocprof_testkit::on_virtual_gpu;

#[test]
fn tiling_is_described_within_the_room_given() {
    #[repr(C)]
    struct Request {
        tables: [*mut u32; 2],
        lengths: [u32; 2],
        gpu_id: u32,
        address_config: u32,
        banks_and_ranks: [u32; 2],
    }
    on_virtual_gpu(Machine::new().gpu(Gpu::Gfx1100), || {
        let device = File::open("/dev/kfd").unwrap();
        let gpu_id = fs::read_to_string("/sys/class/kfd/kfd/topology/nodes/1/gpu_id").unwrap();
        let mut tables = [[u32::MAX; 40]; 2];
        let mut request = Request {
            tables: tables.each_mut().map(|table| table.as_mut_ptr()),
            lengths: [40, 4],
            gpu_id: gpu_id.trim().parse().unwrap(),
            address_config: 0,
            banks_and_ranks: [0; 2],
        };
        // SAFETY: the request has the size that its number states, and its tables are alive.
        let ask = |request: &mut Request| unsafe {
            libc::ioctl(device.as_raw_fd(), 0xC028_4B12, std::ptr::from_mut(request))
        };
        assert_eq!(ask(&mut request), 0);
        let written = tables.map(|table| table.iter().filter(|&&word| word != u32::MAX).count());
        assert_eq!((request.lengths, written), ([32, 4], [32, 4]));
        assert_ne!(request.address_config, 0);
        request.gpu_id += 1;
        assert_eq!(ask(&mut request), -1);
    });
}
