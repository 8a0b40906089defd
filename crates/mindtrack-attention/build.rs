//! Works out the one linker argument that a binary on libtorch needs, and passes it on to dependents.
//!
//! Without an rpath the binary does not start, and with `--as-needed` the linker drops
//! `libtorch`, and so CUDA, silently. Cargo keeps link arguments from dependent crates, so they
//! read this one from `DEP_MINDTRACK_ATTENTION_LINK_ARG`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_apple = std::env::var("CARGO_CFG_TARGET_VENDOR").is_ok_and(|vendor| vendor == "apple");
    let argument = match std::env::var("DEP_TCH_LIBTORCH_LIB") {
        Ok(folder) if is_apple => format!("-Wl,-rpath,{folder}"),
        Ok(folder) => {
            format!("-Wl,-rpath,{folder},--push-state,--no-as-needed,-ltorch,--pop-state")
        }
        // The default back end needs none.
        Err(_) => return,
    };
    println!("cargo::rustc-link-arg={argument}");
    println!("cargo::metadata=link_arg={argument}");
}
