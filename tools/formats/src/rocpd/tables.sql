-- The tables of rocpd, schema version 3.0.4. _UUID and GUID are replaced by the database's own id.

CREATE TABLE rocpd_metadata_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    tag TEXT NOT NULL,
    value TEXT NOT NULL
);

CREATE TABLE rocpd_string_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    string TEXT NOT NULL,
    UNIQUE (string, guid)
);

CREATE TABLE rocpd_info_node_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    hash BIGINT NOT NULL,
    machine_id TEXT NOT NULL,
    system_name TEXT,
    hostname TEXT,
    "release" TEXT,
    version TEXT,
    hardware_name TEXT,
    domain_name TEXT
);

CREATE TABLE rocpd_info_process_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    nid INTEGER NOT NULL REFERENCES rocpd_info_node_UUID (id),
    ppid INTEGER,
    pid INTEGER NOT NULL,
    init BIGINT,
    fini BIGINT,
    start BIGINT,
    "end" BIGINT,
    command TEXT,
    environment JSONB NOT NULL DEFAULT '{}',
    extdata JSONB NOT NULL DEFAULT '{}'
);

CREATE TABLE rocpd_info_thread_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    nid INTEGER NOT NULL REFERENCES rocpd_info_node_UUID (id),
    ppid INTEGER,
    pid INTEGER NOT NULL REFERENCES rocpd_info_process_UUID (id),
    tid INTEGER NOT NULL,
    name TEXT,
    start BIGINT,
    "end" BIGINT,
    extdata JSONB NOT NULL DEFAULT '{}'
);

CREATE TABLE rocpd_info_agent_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    nid INTEGER NOT NULL REFERENCES rocpd_info_node_UUID (id),
    pid INTEGER NOT NULL REFERENCES rocpd_info_process_UUID (id),
    type TEXT,
    absolute_index INTEGER,
    logical_index INTEGER,
    type_index INTEGER,
    uuid INTEGER,
    name TEXT,
    model_name TEXT,
    vendor_name TEXT,
    product_name TEXT,
    user_name TEXT,
    extdata JSONB NOT NULL DEFAULT '{}'
);

CREATE TABLE rocpd_info_queue_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    nid INTEGER NOT NULL REFERENCES rocpd_info_node_UUID (id),
    pid INTEGER NOT NULL REFERENCES rocpd_info_process_UUID (id),
    name TEXT,
    extdata JSONB NOT NULL DEFAULT '{}'
);

CREATE TABLE rocpd_info_stream_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    nid INTEGER NOT NULL REFERENCES rocpd_info_node_UUID (id),
    pid INTEGER NOT NULL REFERENCES rocpd_info_process_UUID (id),
    name TEXT,
    extdata JSONB NOT NULL DEFAULT '{}'
);

CREATE TABLE rocpd_info_pmc_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    nid INTEGER NOT NULL REFERENCES rocpd_info_node_UUID (id),
    pid INTEGER NOT NULL REFERENCES rocpd_info_process_UUID (id),
    agent_id INTEGER REFERENCES rocpd_info_agent_UUID (id),
    target_arch TEXT,
    event_code INT,
    instance_id INTEGER,
    name TEXT NOT NULL,
    symbol TEXT NOT NULL,
    description TEXT,
    long_description TEXT,
    component TEXT,
    units TEXT,
    value_type TEXT,
    block TEXT,
    expression TEXT,
    is_constant INTEGER,
    is_derived INTEGER,
    spm_support INTEGER,
    extdata JSONB NOT NULL DEFAULT '{}'
);

CREATE TABLE rocpd_info_code_object_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    nid INTEGER NOT NULL REFERENCES rocpd_info_node_UUID (id),
    pid INTEGER NOT NULL REFERENCES rocpd_info_process_UUID (id),
    agent_id INTEGER REFERENCES rocpd_info_agent_UUID (id),
    uri TEXT,
    load_base BIGINT,
    load_size BIGINT,
    load_delta BIGINT,
    storage_type TEXT,
    extdata JSONB NOT NULL DEFAULT '{}'
);

CREATE TABLE rocpd_info_kernel_symbol_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    nid INTEGER NOT NULL REFERENCES rocpd_info_node_UUID (id),
    pid INTEGER NOT NULL REFERENCES rocpd_info_process_UUID (id),
    code_object_id INTEGER NOT NULL REFERENCES rocpd_info_code_object_UUID (id),
    kernel_name TEXT,
    display_name TEXT,
    kernel_object INTEGER,
    kernarg_segment_size INTEGER,
    kernarg_segment_alignment INTEGER,
    group_segment_size INTEGER,
    private_segment_size INTEGER,
    sgpr_count INTEGER,
    arch_vgpr_count INTEGER,
    accum_vgpr_count INTEGER,
    extdata JSONB NOT NULL DEFAULT '{}'
);

CREATE TABLE rocpd_track_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    nid INTEGER NOT NULL REFERENCES rocpd_info_node_UUID (id),
    pid INTEGER REFERENCES rocpd_info_process_UUID (id),
    tid INTEGER REFERENCES rocpd_info_thread_UUID (id),
    name_id INTEGER REFERENCES rocpd_string_UUID (id),
    extdata JSONB NOT NULL DEFAULT '{}'
);

CREATE TABLE rocpd_event_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    category_id INTEGER REFERENCES rocpd_string_UUID (id),
    stack_id INTEGER,
    parent_stack_id INTEGER,
    correlation_id INTEGER,
    call_stack JSONB NOT NULL DEFAULT '{}',
    line_info JSONB NOT NULL DEFAULT '{}',
    extdata JSONB NOT NULL DEFAULT '{}'
);

CREATE TABLE rocpd_arg_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    event_id INTEGER NOT NULL REFERENCES rocpd_event_UUID (id),
    position INTEGER NOT NULL,
    type TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT,
    extdata JSONB NOT NULL DEFAULT '{}'
);

CREATE TABLE rocpd_pmc_event_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    event_id INTEGER REFERENCES rocpd_event_UUID (id),
    sample_id INTEGER REFERENCES rocpd_sample_UUID (id),
    pmc_id INTEGER NOT NULL REFERENCES rocpd_info_pmc_UUID (id),
    value REAL,
    xcc INTEGER,
    shader_engine INTEGER,
    instance INTEGER,
    extdata JSONB DEFAULT '{}'
);

CREATE TABLE rocpd_region_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    nid INTEGER NOT NULL REFERENCES rocpd_info_node_UUID (id),
    pid INTEGER NOT NULL REFERENCES rocpd_info_process_UUID (id),
    tid INTEGER NOT NULL REFERENCES rocpd_info_thread_UUID (id),
    start BIGINT NOT NULL,
    "end" BIGINT NOT NULL,
    name_id INTEGER NOT NULL REFERENCES rocpd_string_UUID (id),
    event_id INTEGER REFERENCES rocpd_event_UUID (id),
    extdata JSONB NOT NULL DEFAULT '{}'
);

CREATE TABLE rocpd_sample_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    track_id INTEGER NOT NULL REFERENCES rocpd_track_UUID (id),
    timestamp BIGINT NOT NULL,
    event_id INTEGER REFERENCES rocpd_event_UUID (id),
    extdata JSONB NOT NULL DEFAULT '{}'
);

CREATE TABLE rocpd_kernel_dispatch_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    nid INTEGER NOT NULL REFERENCES rocpd_info_node_UUID (id),
    pid INTEGER NOT NULL REFERENCES rocpd_info_process_UUID (id),
    tid INTEGER REFERENCES rocpd_info_thread_UUID (id),
    agent_id INTEGER NOT NULL REFERENCES rocpd_info_agent_UUID (id),
    kernel_id INTEGER NOT NULL REFERENCES rocpd_info_kernel_symbol_UUID (id),
    dispatch_id INTEGER NOT NULL,
    queue_id INTEGER NOT NULL REFERENCES rocpd_info_queue_UUID (id),
    stream_id INTEGER NOT NULL REFERENCES rocpd_info_stream_UUID (id),
    start BIGINT NOT NULL,
    "end" BIGINT NOT NULL,
    private_segment_size INTEGER,
    group_segment_size INTEGER,
    workgroup_size_x INTEGER NOT NULL,
    workgroup_size_y INTEGER NOT NULL,
    workgroup_size_z INTEGER NOT NULL,
    grid_size_x INTEGER NOT NULL,
    grid_size_y INTEGER NOT NULL,
    grid_size_z INTEGER NOT NULL,
    graph_exec_id INTEGER NOT NULL DEFAULT 0,
    graph_node_id INTEGER NOT NULL DEFAULT 0,
    region_name_id INTEGER REFERENCES rocpd_string_UUID (id),
    event_id INTEGER REFERENCES rocpd_event_UUID (id),
    extdata JSONB NOT NULL DEFAULT '{}'
);

CREATE TABLE rocpd_memory_copy_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    nid INTEGER NOT NULL REFERENCES rocpd_info_node_UUID (id),
    pid INTEGER NOT NULL REFERENCES rocpd_info_process_UUID (id),
    tid INTEGER REFERENCES rocpd_info_thread_UUID (id),
    start BIGINT NOT NULL,
    "end" BIGINT NOT NULL,
    name_id INTEGER NOT NULL REFERENCES rocpd_string_UUID (id),
    dst_agent_id INTEGER REFERENCES rocpd_info_agent_UUID (id),
    dst_address INTEGER,
    src_agent_id INTEGER REFERENCES rocpd_info_agent_UUID (id),
    src_address INTEGER,
    size INTEGER NOT NULL,
    queue_id INTEGER REFERENCES rocpd_info_queue_UUID (id),
    stream_id INTEGER REFERENCES rocpd_info_stream_UUID (id),
    graph_exec_id INTEGER NOT NULL DEFAULT 0,
    graph_node_id INTEGER NOT NULL DEFAULT 0,
    region_name_id INTEGER REFERENCES rocpd_string_UUID (id),
    event_id INTEGER REFERENCES rocpd_event_UUID (id),
    extdata JSONB NOT NULL DEFAULT '{}'
);

CREATE TABLE rocpd_memory_allocate_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    nid INTEGER NOT NULL REFERENCES rocpd_info_node_UUID (id),
    pid INTEGER NOT NULL REFERENCES rocpd_info_process_UUID (id),
    tid INTEGER REFERENCES rocpd_info_thread_UUID (id),
    agent_id INTEGER REFERENCES rocpd_info_agent_UUID (id),
    type TEXT,
    level TEXT,
    start BIGINT NOT NULL,
    "end" BIGINT NOT NULL,
    address INTEGER,
    size INTEGER NOT NULL,
    queue_id INTEGER REFERENCES rocpd_info_queue_UUID (id),
    stream_id INTEGER REFERENCES rocpd_info_stream_UUID (id),
    event_id INTEGER REFERENCES rocpd_event_UUID (id),
    extdata JSONB NOT NULL DEFAULT '{}'
);

CREATE TABLE rocpd_hip_event_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    nid INTEGER NOT NULL REFERENCES rocpd_info_node_UUID (id),
    pid INTEGER NOT NULL REFERENCES rocpd_info_process_UUID (id),
    tid INTEGER REFERENCES rocpd_info_thread_UUID (id),
    start BIGINT NOT NULL,
    "end" BIGINT NOT NULL,
    name_id INTEGER NOT NULL REFERENCES rocpd_string_UUID (id),
    agent_id INTEGER REFERENCES rocpd_info_agent_UUID (id),
    queue_id INTEGER REFERENCES rocpd_info_queue_UUID (id),
    stream_id INTEGER REFERENCES rocpd_info_stream_UUID (id),
    hip_event_handle BIGINT NOT NULL,
    source_queue_id INTEGER,
    event_id INTEGER REFERENCES rocpd_event_UUID (id),
    extdata JSONB NOT NULL DEFAULT '{}'
);

CREATE TABLE rocpd_graph_launch_UUID (
    id INTEGER PRIMARY KEY NOT NULL,
    guid TEXT NOT NULL DEFAULT 'GUID',
    nid INTEGER NOT NULL REFERENCES rocpd_info_node_UUID (id),
    pid INTEGER NOT NULL REFERENCES rocpd_info_process_UUID (id),
    tid INTEGER REFERENCES rocpd_info_thread_UUID (id),
    agent_id INTEGER REFERENCES rocpd_info_agent_UUID (id),
    queue_id INTEGER REFERENCES rocpd_info_queue_UUID (id),
    start BIGINT NOT NULL,
    "end" BIGINT NOT NULL,
    graph_exec_id INTEGER NOT NULL,
    kernel_dispatch_count INTEGER NOT NULL DEFAULT 0,
    event_id INTEGER REFERENCES rocpd_event_UUID (id),
    extdata JSONB NOT NULL DEFAULT '{}'
);

-- rocpd has no place for PC samples; these two tables are ours.

CREATE TABLE rocprof_rs_pc_site (
    id INTEGER PRIMARY KEY NOT NULL,
    pid INTEGER NOT NULL REFERENCES rocpd_info_process_UUID (id),
    code_object_id INTEGER,
    code_object_offset INTEGER,
    function TEXT NOT NULL,
    source_line TEXT NOT NULL,
    instruction TEXT NOT NULL
);

CREATE TABLE rocprof_rs_pc_sample (
    id INTEGER PRIMARY KEY NOT NULL,
    site_id INTEGER NOT NULL REFERENCES rocprof_rs_pc_site (id),
    timestamp BIGINT NOT NULL,
    dispatch_id INTEGER NOT NULL,
    correlation_id INTEGER NOT NULL,
    exec_mask INTEGER NOT NULL,
    wave_issued INTEGER,
    instruction_type_id INTEGER REFERENCES rocpd_string_UUID (id),
    stall_reason_id INTEGER REFERENCES rocpd_string_UUID (id),
    wave_count INTEGER
);
