//! The editor in Chromium, driven by real pointer and key input and checked by its pixels.

mod assets;
mod containers;
mod controls;
mod driver;
mod ears;
mod files;
mod find;
mod first_game;
mod games;
mod graphics;
mod graphs;
mod home;
mod inspector;
mod live;
mod physics;
mod play;
mod player;
mod saving;
mod scene;
mod shaders;
mod sound;
mod state_machines;
mod studio;
mod text;
mod tutorial;
mod variables;
