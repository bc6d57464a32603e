use pinwheel::StaticFile;

/// Included here rather than in the library, so that a new front end recompiles as little as possible.
static FRONT_END: &[StaticFile] = include!(concat!(env!("OUT_DIR"), "/front_end.rs"));

fn main() -> std::process::ExitCode {
    pinwheel::main(FRONT_END)
}
