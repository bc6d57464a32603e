use super::prelude::*;
use super::projects::{attempt_once, brand, problem_line};
use crate::io::login;

/// Covers the page for as long as the studio wants its token.
pub fn login() -> View {
    when(login::is_asking(), || {
        borrow_focus(".login input");
        let (token, is_busy, problem) = (create_signal(String::new()), create_signal(false), create_signal(None));
        let field = input()
            .attr("type", "password")
            .attr("aria-label", "Token")
            .attr("autocomplete", "current-password")
            .bind(sycamore::web::bind::value, token);
        let form = tags::form().class("inline").children((field, button().class("primary").children("Enter"))).on(
            on::submit,
            move |event: web_sys::SubmitEvent| {
                event.prevent_default();
                attempt_once(is_busy, problem, login::submit(token.get_clone()));
            },
        );
        let words = p().class("muted").children("Ask whoever runs it. This browser will remember it.");
        let card = section().class("card").children((
            h2().children("This studio needs its token"),
            words,
            form,
            problem_line(*problem),
        ));
        let page = div().class("opening").children((brand(), card));
        div()
            .class("login")
            .attr("role", "dialog")
            .attr("aria-modal", "true")
            .attr("aria-label", "Token")
            .children(page)
            .into()
    })
}
