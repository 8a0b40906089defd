//! The command as its users call it, with the real models.

mod batch;
mod files;
mod live;
mod results;

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

const TEXT: &str = "Alice is eating a burger. The burger comes with a salad.";

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    #[track_caller]
    fn succeeded(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    fn failed(self, status: i32, message: &str) {
        assert_eq!((self.status, self.stdout.as_str()), (status, ""), "{}", self.stderr);
        assert!(self.stderr.contains(message), "{}", self.stderr);
    }

    fn lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// `call` is split at its spaces. No library path is set, as a user has none.
fn command(folder: &Path, call: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mindtrack"));
    command.args(call.split(' ')).current_dir(folder);
    for name in
        ["LD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH", "COLUMNS", "CLICOLOR_FORCE", "NO_COLOR"]
    {
        command.env_remove(name);
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(mut child: Child, input: impl AsRef<[u8]>) -> Run {
    let (stdin, input) = (child.stdin.take(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // A call that fails early does not read its input.
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

fn run_in(folder: &Path, call: &str, input: impl AsRef<[u8]>) -> Run {
    finish(command(folder, call).spawn().unwrap(), input)
}

fn run(call: &str, input: impl AsRef<[u8]>) -> Run {
    run_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures"), call, input)
}

fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

fn labels(map: &Value) -> Vec<&str> {
    map["nodes"]
        .as_array()
        .unwrap()
        .iter()
        .skip(1)
        .map(|node| node["label"].as_str().unwrap())
        .collect()
}
