//! Names the shared library for Apple's loader.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // By default the name is the path that it was built at, where a game would then look for it on players' machines.
    if std::env::var("CARGO_CFG_TARGET_VENDOR").is_ok_and(|vendor| vendor == "apple") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libmaodian_c.dylib");
    }
}
