//! Any node properties and visibility variables give agents whose figures can be asked for. The
//! input is two nodes and two variables, with `|` between.
#![no_main]

use std::fs;

use rocprof_core::Topology;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let root = tempfile::tempdir().unwrap();
    let mut parts = bytes.split(|&byte| byte == b'|');
    for (node, properties) in ["nodes/0", "nodes/1"].into_iter().zip(&mut parts) {
        fs::create_dir_all(root.path().join(node)).unwrap();
        fs::write(root.path().join(node).join("properties"), properties).unwrap();
    }
    let [hsa, hip] = [(); 2].map(|()| parts.next().map(String::from_utf8_lossy));
    let topology = Topology::read(root.path()).restricted_by(|name| {
        if name.starts_with("ROCR") { &hsa } else { &hip }.as_deref().map(str::to_owned)
    });
    assert!(topology.agents().len() + topology.unreadable_nodes().len() <= 2);
    for agent in topology.agents() {
        std::hint::black_box((
            agent.product_name(),
            agent.family_id(),
            agent.cu_count(),
            agent.shader_engines(),
            agent.cus_per_engine(),
            agent.xcc_count(),
            agent.max_waves_per_cu(),
        ));
    }
});
