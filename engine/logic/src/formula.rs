//! The language of the Formula node. Each operator and function is a math node, so both compile alike.

use crate::nodes::{COMPARISONS, MathFn, math_function};
use pinwheel_model::{Code, Error, Result};

const MAX_NESTING: usize = 100;
const MAX_NAMES: usize = 64;

/// In postfix order.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Term<'a> {
    Number(f64),
    Name(&'a str),
    Apply(MathFn, usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token<'a> {
    Number(&'a str),
    Word(&'a str),
    Sign(char),
    /// One of [`COMPARING`], or and, or, not.
    Test(&'a str),
}

/// In the order of [`COMPARISONS`].
const COMPARING: [&str; 6] = ["<", "<=", "==", "!=", ">=", ">"];
const LOGIC: [&str; 3] = ["and", "or", "not"];

fn tokens(mut rest: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.trim_start().chars().next() {
        rest = rest.trim_start();
        let run_of = |start: usize, belongs: fn(char) -> bool| {
            rest[start..].find(|c| !belongs(c)).map_or(rest.len(), |end| start + end)
        };
        let (token, end) = match first {
            '0'..='9' | '.' => {
                let mut end = run_of(0, |c| c.is_ascii_digit() || c == '.');
                if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] =
                    rest.as_bytes()[end..]
                {
                    end = run_of(end + 2, |c| c.is_ascii_digit());
                }
                (Token::Number(&rest[..end]), end)
            }
            _ if first.is_alphabetic() || first == '_' => {
                let end = run_of(0, |c| c.is_alphanumeric() || c == '_');
                let word = &rest[..end];
                (if LOGIC.contains(&word) { Token::Test(word) } else { Token::Word(word) }, end)
            }
            '<' | '>' | '=' | '!' if rest[1..].starts_with('=') => (Token::Test(&rest[..2]), 2),
            '<' | '>' => (Token::Test(&rest[..1]), 1),
            '≤' => (Token::Test("<="), first.len_utf8()),
            '≥' => (Token::Test(">="), first.len_utf8()),
            '≠' => (Token::Test("!="), first.len_utf8()),
            '×' | '·' => (Token::Sign('*'), first.len_utf8()),
            '÷' => (Token::Sign('/'), first.len_utf8()),
            '−' | '–' => (Token::Sign('-'), first.len_utf8()),
            _ => (Token::Sign(first), first.len_utf8()),
        };
        tokens.push(token);
        rest = &rest[end..];
    }
    tokens
}

/// Each once, in order. A formula that is half typed still has its names, so its wires stay.
pub(crate) fn names(formula: &str) -> Vec<&str> {
    let (tokens, mut names) = (tokens(formula), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        let is_called = tokens.get(index + 1) == Some(&Token::Sign('('));
        match token {
            Token::Word(name) if !is_called && *name != "pi" && !names.contains(name) && names.len() < MAX_NAMES => {
                names.push(*name)
            }
            _ => {}
        }
    }
    names
}

/// Whether a name always stands by itself beside and, or or not, or as the condition of an if.
pub(crate) fn is_condition(formula: &str, name: &str) -> bool {
    let padding = [Token::Sign('('); 2];
    let tokens = [&padding, &tokens(formula)[..], &[Token::Sign(')')]].concat();
    let is_logic = |token: &Token| matches!(token, Token::Test(word) if LOGIC.contains(word));
    let is_border = |token: &Token| is_logic(token) || matches!(token, Token::Sign('(' | ',' | ')'));
    tokens.windows(4).filter(|window| window[2] == Token::Word(name)).all(|window| match window {
        [Token::Word(function), Token::Sign('('), _, Token::Sign(',')] => function.eq_ignore_ascii_case("if"),
        [_, before, _, after] => is_border(before) && is_border(after) && (is_logic(before) || is_logic(after)),
        _ => false,
    })
}

/// Whether it gives true or false. Within brackets, a test counts as the number 1 or 0.
pub(crate) fn is_test(formula: &str) -> bool {
    let mut depth = 0;
    tokens(formula).into_iter().any(|token| {
        depth += i32::from(token == Token::Sign('(')) - i32::from(token == Token::Sign(')'));
        depth == 0 && matches!(token, Token::Test(_))
    })
}

pub(crate) fn parse(formula: &str) -> Result<Vec<Term<'_>>> {
    let mut parser =
        Parser { tokens: tokens(formula).into_iter().peekable(), names: names(formula), terms: Vec::new() };
    parser.expression(0, 0)?;
    parser.tokens.next().map_or(Ok(parser.terms), |token| Err(unexpected(Some(token), "an operator")))
}

struct Parser<'a> {
    tokens: std::iter::Peekable<std::vec::IntoIter<Token<'a>>>,
    names: Vec<&'a str>,
    terms: Vec<Term<'a>>,
}

/// The function for an operator, and how tightly it binds to its left and to its right.
fn operator<'a>(token: &Token<'a>) -> Option<(&'a str, u8, u8)> {
    Some(match *token {
        Token::Test("or") => ("or", 1, 2),
        Token::Test("and") => ("and", 3, 4),
        Token::Test(sign) if COMPARING.contains(&sign) => (sign, NOT, NOT + 1),
        Token::Sign('+') => ("add", 7, 8),
        Token::Sign('-') => ("subtract", 7, 8),
        Token::Sign('*') => ("multiply", 9, 10),
        Token::Sign('/') => ("divide", 9, 10),
        Token::Sign('%') => ("modulo", 9, 10),
        Token::Sign('^') => ("pow", NEGATION + 1, NEGATION),
        _ => return None,
    })
}

const NOT: u8 = 5;
const NEGATION: u8 = 11;

/// Any number but 0 counts as true.
fn function(name: &str) -> Option<(MathFn, usize)> {
    Some(match name {
        "and" => (|a, b, _| f64::from(a != 0.0 && b != 0.0), 2),
        "or" => (|a, b, _| f64::from(a != 0.0 || b != 0.0), 2),
        "not" => (|a, _, _| f64::from(a == 0.0), 1),
        "if" => (|condition, then, otherwise| if condition != 0.0 { then } else { otherwise }, 3),
        _ => match COMPARING.iter().position(|sign| *sign == name) {
            Some(test) => (COMPARISONS[test], 2),
            None => math_function(name)?,
        },
    })
}

impl Parser<'_> {
    fn expression(&mut self, tightness: u8, nesting: usize) -> Result<()> {
        if nesting > MAX_NESTING {
            return Err(invalid(format!("The formula nests more than {MAX_NESTING} deep.")));
        }
        self.operand(nesting + 1)?;
        let mut has_compared = false;
        while let Some((node, _, right)) =
            self.tokens.peek().and_then(operator).filter(|(_, left, _)| *left >= tightness)
        {
            if COMPARING.contains(&node) && std::mem::replace(&mut has_compared, true) {
                return Err(invalid("Comparisons do not chain. Write a < b and b < c.".into()));
            }
            self.tokens.next();
            self.expression(right, nesting + 1)?;
            self.apply(node, 2)?;
        }
        Ok(())
    }

    fn operand(&mut self, nesting: usize) -> Result<()> {
        match self.tokens.next() {
            Some(Token::Number(digits)) => {
                let number = digits.parse().ok().filter(|number: &f64| number.is_finite());
                self.terms.push(Term::Number(number.ok_or_else(|| invalid(format!("{digits} is not a number.")))?));
            }
            Some(Token::Word(function)) if self.takes('(') => {
                let mut count = 0;
                while count == 0 || self.takes(',') {
                    self.expression(0, nesting)?;
                    count += 1;
                }
                self.close()?;
                self.apply(&function.to_lowercase(), count)?;
            }
            Some(Token::Word("pi")) => self.terms.push(Term::Number(std::f64::consts::PI)),
            Some(Token::Word(name)) if self.names.contains(&name) => self.terms.push(Term::Name(name)),
            Some(Token::Word(_)) => return Err(invalid(format!("A formula has at most {MAX_NAMES} names."))),
            Some(Token::Sign('(')) => self.expression(0, nesting).and_then(|()| self.close())?,
            Some(Token::Test("not")) => self.expression(NOT, nesting).and_then(|()| self.apply("not", 1))?,
            Some(Token::Sign('+')) => self.expression(NEGATION, nesting)?,
            Some(Token::Sign('-')) => {
                self.terms.push(Term::Number(0.0));
                self.expression(NEGATION, nesting)?;
                self.apply("subtract", 2)?;
            }
            other => return Err(unexpected(other, "a number or a name")),
        }
        Ok(())
    }

    fn takes(&mut self, sign: char) -> bool {
        self.tokens.next_if_eq(&Token::Sign(sign)).is_some()
    }

    fn close(&mut self) -> Result<()> {
        if self.takes(')') { Ok(()) } else { Err(unexpected(self.tokens.next(), "a closing bracket")) }
    }

    fn apply(&mut self, node: &str, count: usize) -> Result<()> {
        let (run, wanted) = function(node).ok_or_else(|| invalid(format!("There is no function {node}.")))?;
        if count != wanted {
            return Err(invalid(format!("{node} takes {wanted} and was given {count}.")));
        }
        self.terms.push(Term::Apply(run, count));
        Ok(())
    }
}

fn invalid(message: String) -> Error {
    Error::new(Code::GraphInvalid, message)
}

fn unexpected(token: Option<Token>, wanted: &str) -> Error {
    invalid(match token {
        None => format!("The formula ends where it needs {wanted}."),
        Some(Token::Number(found) | Token::Word(found) | Token::Test(found)) => {
            format!("The formula has {found} where it needs {wanted}.")
        }
        Some(Token::Sign(found)) => format!("The formula has {found} where it needs {wanted}."),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn evaluate(formula: &str) -> std::result::Result<f64, String> {
        let mut stack = Vec::new();
        for term in parse(formula).map_err(|error| error.message)? {
            let value = match term {
                Term::Number(number) => number,
                Term::Name(name) => name.chars().count() as f64,
                Term::Apply(run, count) => {
                    let given = stack.split_off(stack.len() - count);
                    run(given[0], given[1.min(count - 1)], given[count - 1])
                }
            };
            stack.push(value);
        }
        Ok(stack[0])
    }

    #[test]
    fn formulas_read_as_in_school() {
        let cases = [
            ("1 + 2 * 3", 7.0),
            ("(1+2)*3", 9.0),
            ("8 - 3 - 2", 3.0),
            ("2^3^2", 512.0),
            ("-2^2", -4.0),
            ("2^-1", 0.5),
            ("-1 % 3", 2.0),
            ("1.5e2 / .5", 300.0),
            ("speed * COS(180) + 2", -3.0),
            ("clamp(höhe, 0, 3) × 2 − 1", 5.0),
            ("lerp(10, 20, 0.25)", 12.5),
            ("floor(pi)", 3.0),
            ("1 / 0", 0.0),
            ("1 + 1 == 2 and 3 ≥ 4 or not 2 < 1", 1.0),
            ("1 or 1 and 0", 1.0),
            ("not (2 != 2) and 0.1 + 0.2 <= 0.3", 1.0),
            ("if(2 > 3, 10, 20) + 5 * (1 < 2)", 25.0),
        ];
        cases.into_iter().for_each(|(formula, value)| assert_eq!(evaluate(formula), Ok(value), "{formula}"));
        assert_eq!(names("b * cos(a) + b * pi +"), ["b", "a"]);
    }

    #[test]
    fn a_name_that_is_tested_by_itself_is_a_boolean_and_so_is_a_test_outside_brackets() {
        let formula = "if(held, min(a, b), c) > 0 and not (hurt or d < 1) and e + 1 and f and f > 2";
        let conditions: Vec<_> = names(formula).into_iter().filter(|name| is_condition(formula, name)).collect();
        assert_eq!(conditions, ["held", "hurt"]);
        assert_eq!([formula, "a <", "(a < b) * 2", "if(a < b, 1, 2)"].map(is_test), [true, true, false, false]);
    }

    #[test]
    fn a_bad_formula_says_what_it_needs() {
        let deep = "(".repeat(5000);
        let cases = [
            ("", "ends where it needs a number"),
            ("2 x", "has x where it needs an operator"),
            ("(1", "closing bracket"),
            ("1.2.3", "not a number"),
            ("cosh(1)", "no function cosh"),
            ("min(1)", "takes 2"),
            ("1 = 2", "has ="),
            ("0 < x < 5", "do not chain"),
            (&deep, "nests"),
        ];
        cases
            .into_iter()
            .for_each(|(formula, words)| assert!(evaluate(formula).unwrap_err().contains(words), "{formula}"));
    }
}
