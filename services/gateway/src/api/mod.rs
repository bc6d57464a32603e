//! The routes below `/api`, one module a resource.

pub mod archives;
pub mod examples;
pub mod files;
pub mod projects;
pub mod scripts;
pub mod shaders;
