//! With the feature `libtorch`, passes its linker argument on, as `DEP_MINDTRACK_LINK_ARG`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if let Ok(argument) = std::env::var("DEP_MINDTRACK_ATTENTION_LINK_ARG") {
        println!("cargo::rustc-link-arg={argument}");
        println!("cargo::metadata=link_arg={argument}");
    }
}
