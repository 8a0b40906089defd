//! Lets the binary find libtorch.

fn main() {
    println!("cargo::rustc-link-arg={}", std::env::var("DEP_MINDTRACK_LINK_ARG").unwrap());
}
