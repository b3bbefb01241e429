//! Collecting thread traces through the C interface.

use crate::support::{scenario, scenarios};

scenarios!("thread_trace":
    dispatches => "102 on 1: 1\n102 on 3: 1\nstopped\n104 on 1: 1\n104 on 3: 1\n",
    device => "7 on 1: 3\n7 on 3: 3\nstopped\n7 on 1: 2\n7 on 3: 2\n",
    with_flags => "7 on 1: 3\n7 on 3: 3\n",
    with_struct => "7 on 1: 3\n7 on 3: 3\n",
);

#[test]
fn a_refused_parameter_has_a_status_and_names_its_rule() {
    let Some(finished) = scenario("thread_trace", "parameters") else { return };
    assert_eq!(finished.stdout, "102 on 0: 1 with counters\n");
    for rule in
        ["target CU must be", "SQ block, and GRBM_COUNT is not", "SQ block, and FETCH_SIZE is not"]
    {
        assert!(finished.stderr.contains(rule), "{finished}");
    }
}
