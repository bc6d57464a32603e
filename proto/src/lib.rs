//! The `pinwheel.v1` messages, and with the `grpc` feature its clients and servers.

#![allow(clippy::large_enum_variant, reason = "nearly every reply is a frame, so boxing it would save nothing")]

include!(concat!(env!("OUT_DIR"), "/pinwheel.v1.rs"));

/// What server reflection serves.
pub const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));
