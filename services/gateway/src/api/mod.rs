//! The routes below `/api`, one module a resource.

pub mod archives;
pub mod bin;
pub mod examples;
pub mod files;
pub mod guests;
pub mod links;
pub mod projects;
pub mod revisions;
pub mod scripts;
pub mod shaders;
