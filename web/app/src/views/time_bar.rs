//! The strip along the foot of the stage that goes back and forth through a run.

use super::prelude::*;
use pinwheel_editor::run::{TimeBar, TimeCommand};
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

pub fn time_bar(ui: Ui) -> View {
    when(ui.select_live(|editor| editor.time_bar().is_some()), move || {
        let bar = ui.select_live(|editor| editor.time_bar().unwrap_or_default());
        let command = |picture, label, command| live_command_button(ui, picture, label, Command::Time(command));
        let looping = command(icons::LuRepeat, "Loop", TimeCommand::ToggleLoop)
            .attr("aria-pressed", part(bar, |bar| bar.loop_start.is_some().to_string()));
        let length = button()
            .class("quiet")
            .attr("aria-label", "Loop length")
            .attr("title", "How much of the run Loop replays")
            .on(on::click, move |event: MouseEvent| ui.update(|editor| editor.open_loop_menu(dom::below(&event))))
            .children((ui.select(|editor| format!("{} s", editor.loop_seconds)), icon(icons::LuChevronDown)));
        let clock = span().class("clock").attr("title", part(bar, |bar| format!("Tick {}", bar.tick))).children((
            text("now", part(bar, |bar| bar.now.clone())),
            text("muted", part(bar, |bar| format!(" / {}", bar.length))),
        ));
        let save = button()
            .class("quiet")
            .attr("title", "Download the run up to here as a scenario for pinwheel test")
            .on(on::click, move |_| ui.run(Command::Time(TimeCommand::SaveAsTest)))
            .children((icon(icons::LuFlaskConical), "Save as test"));
        let steps = (
            command(icons::LuStepBack, "One tick back", TimeCommand::Back),
            command(icons::LuStepForward, "One tick forward", TimeCommand::Forward),
        );
        let all = (steps, slider(ui, bar), clock, looping, length, save);
        div().class("time-bar").attr("role", "group").attr("aria-label", "Time bar").children(all).into()
    })
}

fn slider(ui: Ui, bar: ReadSignal<TimeBar>) -> View {
    // In one effect, as the browser fits the value to whatever the maximum is at that moment.
    let follow = move || {
        let (tick, last_tick) = bar.with(|bar| (bar.tick, bar.last_tick));
        if let Some(slider) = dom::find(".time-bar input").and_then(|it| it.dyn_into::<HtmlInputElement>().ok()) {
            slider.set_max(&last_tick.to_string());
            slider.set_value(&tick.to_string());
        }
    };
    create_effect(follow);
    on_mount(follow);
    let shares = part(bar, |bar| {
        format!("--from:{:.3};--to:{:.3}", bar.loop_start.unwrap_or(0.0), bar.tick as f64 / bar.last_tick.max(1) as f64)
    });
    let scrub = move |event: web_sys::Event| {
        let tick = dom::this::<HtmlInputElement>(&event).value_as_number() as u64;
        ui.update(|editor| editor.scrub_to(tick));
    };
    tags::input()
        .attr("type", "range")
        .attr("aria-label", "Time")
        .attr("aria-valuetext", part(bar, |bar| format!("{}, tick {}", bar.now, bar.tick)))
        .attr("style", shares)
        .on(on::input, scrub)
        // The keys are the game's again.
        .on(on::pointerup, |_| dom::find(".stage").iter().for_each(dom::focus))
        .into()
}
