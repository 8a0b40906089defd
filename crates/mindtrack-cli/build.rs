//! Lets binaries find libtorch, in a build that has it.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if let Ok(argument) = std::env::var("DEP_MINDTRACK_LINK_ARG") {
        println!("cargo::rustc-link-arg={argument}");
    }
}
