//! C tools, attached through `librocprofiler-sdk-rocattach`.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use rocprof_testkit::{Build, Process, Running, built_library, c_libraries, workspace_root};

use super::job::{Busy, has_ptrace, prepared, sdk};
use crate::session::{BINARY, Session, program, program_source};

const DONE: &str = "ROCATTACH_STATUS_SUCCESS";
const LIBRARY: &str = "librocprofiler-sdk-rocattach.so.1";

fn build(name: &str, library: &Path) -> Build {
    Build::c(program_source(name))
        .arg("-I")
        .arg(workspace_root().join("rocprof-capi/include"))
        .link(library)
}

fn attacher() -> PathBuf {
    build("attacher.c", &c_libraries().join(LIBRARY)).compile()
}

#[test]
fn a_c_tool_is_called_in_amds_order_and_sees_each_window() {
    let tool = build("attachable.c", &sdk()).shared().compile();
    let client = |setting| {
        Running::start(
            Command::new(attacher())
                .env("ROCPROF_ATTACH_TOOL_LIBRARY", &tool)
                .env("ROCPROF_TEST_SETTING", setting),
        )
    };
    for process in [prepared()].into_iter().chain(has_ptrace().then(Process::any_gpu)) {
        let steps = "reduce=1 wait reduce=2 wait reduce=4 wait reduce=8 wait".split(' ');
        let mut job = Running::start(process.command(program("scripted.hip")).unwrap().args(steps));
        let [attach, detach] = ["attach", "detach"].map(|verb| format!("{verb} {}", job.pid()));
        let (mut first, mut second) = (client("first"), client("second"));
        assert_eq!(job.line(), "waiting");

        assert_eq!(first.ask(&attach), DONE);
        assert_eq!(
            [(); 4].map(|()| job.line()),
            ["configure", "configure_attach", "initialize", "attach first, 1 context"]
        );
        assert_eq!(second.ask(&attach), "ROCATTACH_STATUS_ERROR");
        job.ask("");
        assert_eq!([first.ask(&detach), job.line()], [DONE, "detach after 2 kernels"]);
        assert_eq!(first.ask(&detach), "ROCATTACH_STATUS_ERROR_INVALID_ARGUMENT");
        job.ask("");

        assert_eq!([second.ask(&attach), job.line()], [DONE, "attach second, 1 context"]);
        job.ask("");
        drop(second);
        assert_eq!(job.line(), "detach after 8 kernels");
        let finished = job.finish().success();
        assert_eq!((&*finished.stdout, &*finished.stderr), ("ok\nfinalize\n", ""));
        assert_eq!(first.ask(&attach), "ROCATTACH_STATUS_ERROR_PTRACE_PROCESS_NOT_FOUND");
    }
}

#[test]
fn with_no_tool_named_rocprof_rs_records() {
    let (session, mut busy) = (Session::new(), Busy::start(&prepared()));
    for (folder, name, file) in
        [("lib", LIBRARY, built_library("rocprof_rocattach")), ("bin", "rocprof-rs", BINARY.into())]
    {
        std::fs::create_dir(session.path(folder)).unwrap();
        symlink(file, session.path(folder).join(name)).unwrap();
    }
    let mut command = Command::new(attacher());
    command.current_dir(session.path("")).env("LD_PRELOAD", session.path("lib").join(LIBRARY));
    let settings = [("KERNEL_TRACE", "1"), ("OUTPUT_FORMAT", "csv"), ("OUTPUT_FILE_NAME", "out")];
    let mut client = Running::start(
        command.envs(settings.map(|(name, value)| (format!("ROCPROF_{name}"), value))),
    );
    assert_eq!(client.ask(&format!("attach {}", busy.pid())), DONE);
    let launches = busy.work();
    assert_eq!(client.ask("detach 0"), DONE);
    session.assert_has(&launches);
    busy.finish();
}
