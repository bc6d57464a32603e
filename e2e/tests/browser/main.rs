//! The editor in Chromium, driven by real pointer and key input and checked by its pixels.

mod animations;
mod assets;
mod containers;
mod controls;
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
mod rules;
mod saving;
mod scene;
mod scripts;
mod shaders;
mod sharing;
mod sound;
mod state_machines;
mod studio;
mod text;
mod time;
mod tutorial;
mod variables;

use pinwheel_e2e::driver;
