//! The studio's token, which every process both demands and presents.

use http::HeaderValue;
use pinwheel_model::{Code, Error, Result};
use std::net::IpAddr;
use std::sync::{Arc, LazyLock};
use subtle::ConstantTimeEq;

#[derive(Clone)]
pub struct Token(Arc<str>);

/// From `PINWHEEL_TOKEN`. There is no flag for it, since every user of a machine can read a command line.
pub fn token() -> Option<&'static Token> {
    static TOKEN: LazyLock<Option<Token>> =
        LazyLock::new(|| Token::new(&std::env::var_os("PINWHEEL_TOKEN")?.to_string_lossy()));
    TOKEN.as_ref()
}

/// Takes as long whichever bytes differ.
pub fn is_same_secret(a: &str, b: &str) -> bool {
    a.as_bytes().ct_eq(b.as_bytes()).into()
}

pub fn token_required() -> Error {
    Error::new(Code::TokenRequired, "This studio needs its token.")
        .hint("Send the header `Authorization: Bearer TOKEN`, or set PINWHEEL_TOKEN for a command.")
}

impl Token {
    pub fn new(text: &str) -> Option<Self> {
        Some(text.trim()).filter(|text| !text.is_empty()).map(|text| Self(text.into()))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// Takes the value of an `Authorization` header.
    pub fn admits(&self, authorization: &str) -> bool {
        let (scheme, given) = authorization.split_once(' ').unwrap_or_default();
        scheme.eq_ignore_ascii_case("bearer") && is_same_secret(given.trim(), &self.0)
    }

    pub fn header(&self) -> Option<HeaderValue> {
        let mut value = HeaderValue::from_str(&format!("Bearer {}", self.0)).ok()?;
        value.set_sensitive(true);
        Some(value)
    }
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Exposure {
    /// Listen beyond loopback although PINWHEEL_TOKEN is not set. Whoever reaches a port can then change every project
    #[arg(long, global = true, env = "PINWHEEL_ALLOW_NO_TOKEN", value_parser = clap::builder::FalseyValueParser::new())]
    pub allow_no_token: bool,
}

impl Exposure {
    pub fn check(self, address: IpAddr, token: Option<&Token>) -> Result<()> {
        match token {
            Some(token) if !token.0.bytes().all(|byte| (b' '..=b'~').contains(&byte)) => {
                let error =
                    Error::new(Code::ParamsInvalid, "PINWHEEL_TOKEN has characters that a header cannot carry.");
                Err(error.hint("Use ASCII letters, digits and punctuation."))
            }
            None if !address.is_loopback() && !self.allow_no_token => {
                let message = format!("Anyone who reaches {address} could change every project, as there is no token.");
                Err(Error::new(Code::TokenRequired, message).hint("Set PINWHEEL_TOKEN, or pass --allow-no-token."))
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_whole_token_as_a_bearer_is_admitted() {
        let token = Token::new(" open sesame\n").unwrap();
        assert!(["Bearer open sesame", "bearer  open sesame"].iter().all(|header| token.admits(header)));
        for header in
            ["", "Bearer", "Bearer ", "Bearer open", "Bearer open sesame2", "Basic open sesame", "open sesame"]
        {
            assert!(!token.admits(header), "{header}");
        }
        assert!(Token::new(" ").is_none());
    }

    #[test]
    fn listening_beyond_loopback_takes_a_token_or_the_flag() {
        let refusal = |address: &str, token, allow_no_token| {
            let outcome = Exposure { allow_no_token }.check(address.parse().unwrap(), Token::new(token).as_ref());
            outcome.err().map(|error| error.code)
        };
        assert_eq!([refusal("127.0.0.1", "", false), refusal("::1", "", false)], [None; 2]);
        assert_eq!([refusal("0.0.0.0", "", false), refusal("::", "", false)], [Some(Code::TokenRequired); 2]);
        assert_eq!([refusal("0.0.0.0", "secret", false), refusal("0.0.0.0", "", true)], [None; 2]);
        assert_eq!(refusal("127.0.0.1", "geheim\u{e4}", false), Some(Code::ParamsInvalid));
    }
}
