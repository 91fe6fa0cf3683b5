//! Costs in records.

use serde_json::{Value, json};

/// The fields that hold a cost in units.
const COSTS: [&str; 7] = ["distance", "remaining", "cost", "lower_bound", "diameter", "g", "bound"];

/// Turns the costs in a result from units into plain numbers. See [`Solver::unit`](crate::Solver::unit).
pub fn in_costs(name: &str, value: &mut Value, unit: u32) {
    match value {
        // These go by whole costs already.
        _ if unit == 1 || name == "by_distance" => {}
        Value::Object(fields) => fields.iter_mut().for_each(|(name, value)| in_costs(name, value, unit)),
        Value::Array(items) => items.iter_mut().for_each(|item| in_costs("", item, unit)),
        Value::Number(number) if COSTS.contains(&name) => match number.as_u64() {
            Some(units) if units.is_multiple_of(unit.into()) => *value = json!(units / u64::from(unit)),
            Some(units) => *value = json!(units as f64 / f64::from(unit)),
            None => {}
        },
        _ => {}
    }
}
