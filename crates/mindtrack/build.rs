//! Passes libtorch's linker argument on to dependents, as `DEP_MINDTRACK_LINK_ARG`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Without libtorch there is nothing to pass, and a harmless argument keeps dependents' one-line
    // build scripts working.
    let argument =
        std::env::var("DEP_MINDTRACK_ATTENTION_LINK_ARG").unwrap_or_else(|_| "-L.".into());
    println!("cargo::rustc-link-arg={argument}");
    println!("cargo::metadata=link_arg={argument}");
}
