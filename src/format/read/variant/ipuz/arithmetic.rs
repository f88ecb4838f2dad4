//! The rule of a cage, from its `value` and its `operator`.

use itertools::Itertools;
use serde_json::Value;

use super::groups::Group;
use super::kinds::Kinds;
use crate::format::read::variant::sketch::Sketch;
use crate::format::read::variant::values::{is_unset, number, unexpected};
use crate::model::RuleKind::*;

/// The most digits that are listed on the way to the table of one product.
const MAX_LISTED: usize = 1 << 20;

pub(super) fn add_cage(cage: &Group, kinds: &Kinds, sketch: &mut Sketch) -> Result<(), String> {
    if !kinds.is_killer && !kinds.is_calcudoku {
        return Err(
            "the kind must be killersudoku or calcudoku, to say if digits may repeat".into()
        );
    }
    let cells = &cage.cells;
    if let Some(cell) = cells.iter().duplicates().next() {
        return Err(format!("it names {cell} twice"));
    }
    let value = &cage.members["value"];
    if kinds.is_killer && is_unset(value) {
        return sketch.add(Cage(0), cells);
    }
    let value: u32 =
        number(value).ok_or_else(|| unexpected(value, "a whole number as its value"))?;
    let operator = match &cage.members["operator"] {
        _ if cells.len() == 1 => Some("+"),
        Value::Null if kinds.is_killer => Some("+"),
        operator => operator.as_str(),
    };
    let kind = match (operator, cells.len()) {
        (Some("+"), _) if kinds.is_killer => return sketch.add(Cage(value), cells),
        (Some("+"), _) => Sum(value.try_into().unwrap_or(i32::MAX)),
        (Some("*"), count) => Table(factors(value, count, sketch.side())?),
        (Some("-"), 2) => Difference(value),
        (Some("/"), 2) => Ratio(value),
        _ => {
            let expected = "an operator of + or *, or of - or / for two cells";
            return Err(unexpected(&cage.members["operator"], expected));
        }
    };
    if kinds.is_killer {
        sketch.add(Distinct, cells)?;
    }
    sketch.add(kind, cells)
}

/// All rows of `count` digits with this product, end to end.
fn factors(product: u32, count: usize, side: usize) -> Result<Vec<u8>, String> {
    let side = side as u32;
    // Without this, a large prime factor would be found out only at the end of every row.
    if !is_product_of_digits(product, side) {
        return Ok(Vec::new());
    }
    let mut listed = 0;
    let mut partials = vec![Partial { digits: Vec::new(), rest: product }];
    for cells_left in (0..count as u32).rev() {
        let reach = side.saturating_pow(cells_left);
        let mut longer = Vec::new();
        for Partial { digits, rest } in partials {
            let fits =
                |&digit: &u32| rest.is_multiple_of(digit) && (1..=reach).contains(&(rest / digit));
            for digit in (1..=side).filter(fits) {
                let digits = [&digits[..], &[digit as u8]].concat();
                listed += digits.len();
                longer.push(Partial { digits, rest: rest / digit });
            }
            if listed > MAX_LISTED {
                return Err(format!("{count} cells have too many ways to make {product}"));
            }
        }
        partials = longer;
    }
    Ok(partials.into_iter().flat_map(|partial| partial.digits).collect())
}

fn is_product_of_digits(mut number: u32, side: u32) -> bool {
    while let Some(digit) = (2..=side.min(number)).find(|&digit| number.is_multiple_of(digit)) {
        number /= digit;
    }
    number == 1
}

/// The first digits of a row, and the product that is left for the others.
struct Partial {
    digits: Vec<u8>,
    rest: u32,
}
