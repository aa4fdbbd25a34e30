//! The core's nouns as they appear in JSON.

use std::array::from_fn;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use vorchess_core::{HouseRule, HouseRuleError, HouseRules, Player, Points, Reason, Role};
use vorchess_core::{Ruleset, Square, Variant};

/// Declares a wrapper that is written as a string. `$all` lists the strings, if they are few.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident($inner:ty), $all:expr, $write:expr, $read:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub $inner);

        impl From<$inner> for $name {
            fn from(inner: $inner) -> $name {
                $name(inner)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad($write(self.0))
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str($write(self.0))
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<$name, D::Error> {
                let text = String::deserialize(deserializer)?;
                $read(&text).map($name).ok_or_else(|| unknown(&text, &$name::choices()))
            }
        }

        impl $name {
            fn choices() -> Vec<String> {
                let all: &[$inner] = &$all[..];
                all.iter().map(|&inner| $name(inner).to_string()).collect()
            }
        }

        #[cfg(feature = "openapi")]
        impl utoipa::PartialSchema for $name {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                utoipa::openapi::ObjectBuilder::new()
                    .schema_type(utoipa::openapi::Type::String)
                    .enum_values(Some($name::choices()).filter(|all| !all.is_empty()))
                    .into()
            }
        }

        #[cfg(feature = "openapi")]
        impl utoipa::ToSchema for $name {}

        #[cfg(feature = "typescript")]
        impl ts_rs::TS for $name {
            type WithoutGenerics = $name;
            type OptionInnerType = $name;
            const IS_ENUM: bool = true;

            fn name(_: &ts_rs::Config) -> String {
                stringify!($name).to_owned()
            }

            fn inline(_: &ts_rs::Config) -> String {
                let all: Vec<_> = $name::choices().iter().map(|id| format!("{id:?}")).collect();
                if all.is_empty() { "string".to_owned() } else { all.join(" | ") }
            }

            fn decl(config: &ts_rs::Config) -> String {
                format!("type {} = {};", Self::name(config), Self::inline(config))
            }

            fn output_path() -> Option<std::path::PathBuf> {
                Some(concat!(stringify!($name), ".ts").into())
            }
        }
    };
}

fn unknown<E: de::Error>(text: &str, choices: &[String]) -> E {
    let text: String = text.chars().take(40).collect();
    match choices {
        [] => E::custom(format_args!("{text:?} is not a space, such as e2 or @")),
        _ => E::custom(format_args!("{text:?} is not one of {}", choices.join(", "))),
    }
}

/// A view names a thousand spaces, so they are not formatted one by one.
fn space_name(square: Square) -> &'static str {
    static NAMES: LazyLock<[[String; 8]; 24]> = LazyLock::new(|| {
        let name = |file, rank| Square::new(file as u8, rank as u8).map(|it| it.to_string());
        from_fn(|file| from_fn(|rank| name(file, rank).unwrap_or_default()))
    });
    square.coords().map_or("@", |(file, rank)| &NAMES[usize::from(file)][usize::from(rank)])
}

id! {
    /// A [`Player`]: `"white"`, `"black"` or `"red"`.
    Color(Player), Player::ALL, Player::id, Player::from_id
}

id! {
    /// A [`Square`]: `"e2"`, or `"@"` for the Vortex.
    Space(Square), [], space_name, |text| Square::from_str(text).ok()
}

id! {
    /// A [`Role`], such as `"knight"`.
    RoleId(Role), Role::ALL, Role::name, |text| Role::ALL.into_iter().find(|r| r.name() == text)
}

id! {
    /// A [`Variant`], such as `"vortex-free"`.
    VariantId(Variant), Variant::ALL, Variant::id, |text| Variant::from_str(text).ok()
}

id! {
    /// A [`HouseRule`], such as `"free-castle"`.
    HouseRuleId(HouseRule), HouseRule::ALL, HouseRule::id, |text| HouseRule::from_str(text).ok()
}

id! {
    /// A [`Reason`], such as `"fifty-moves"`.
    ReasonId(Reason), Reason::ALL, Reason::id, Reason::from_id
}

impl Ord for Color {
    fn cmp(&self, other: &Color) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

impl PartialOrd for Color {
    fn partial_cmp(&self, other: &Color) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// [`Points`] as a number: `2`, `0.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(value_type = f64))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "number"))]
pub struct Score(pub Points);

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.halves() {
            halves if halves % 2 == 0 => serializer.serialize_u32(halves / 2),
            _ => serializer.serialize_f64(self.0.as_f64()),
        }
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Score, D::Error> {
        Ok(Score(Points::from_halves((f64::deserialize(deserializer)? * 2.0) as u32)))
    }
}

/// The house rules as a view lists them.
pub fn house_ids(house_rules: HouseRules) -> Vec<HouseRuleId> {
    house_rules.iter().map(HouseRuleId).collect()
}

/// The house rules of a list.
pub fn house_rules(house: &[HouseRuleId]) -> HouseRules {
    house.iter().map(|id| id.0).collect()
}

/// The rules that a request asks for; `vorchess` if it names no variant.
pub fn ruleset(
    variant: Option<VariantId>,
    house: &[HouseRuleId],
) -> Result<Ruleset, HouseRuleError> {
    Ruleset::new(variant.map(|id| id.0).unwrap_or_default(), house_rules(house))
}

/// The players as a view lists them.
pub fn colors(players: &[Player]) -> Vec<Color> {
    players.iter().copied().map(Color).collect()
}

pub(crate) fn spaces(squares: Vec<Square>) -> Vec<Space> {
    squares.into_iter().map(Space).collect()
}
