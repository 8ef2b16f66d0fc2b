//! Every value of a set of rules, with how it is known.

use std::fmt;

/// How a value is known.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Origin {
    /// It was read at this address.
    Sourced(String),
    /// It was chosen because it reproduces these figures, which are then no evidence for it.
    Fitted(String),
    /// It is a guess, for this reason.
    Assumed(String),
    /// The user's file gave it.
    User,
}

impl Origin {
    /// `sourced`, `fitted`, `assumed` or `user`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Sourced(_) => "sourced",
            Self::Fitted(_) => "fitted",
            Self::Assumed(_) => "assumed",
            Self::User => "user",
        }
    }

    /// The address, the figures or the reason.
    pub fn detail(&self) -> Option<&str> {
        match self {
            Self::Sourced(detail) | Self::Fitted(detail) | Self::Assumed(detail) => Some(detail),
            Self::User => None,
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind())?;
        self.detail().map_or(Ok(()), |detail| write!(f, ": {detail}"))
    }
}

/// One value of a set of rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub(super) key: String,
    pub(super) value: String,
    pub(super) origin: Origin,
    /// The key under `[provenance]` that gave the origin.
    pub(super) part: String,
}

impl Entry {
    /// The dotted key.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The value, as TOML.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// How it is known.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }
}

/// Every value of a set of rules, with how it is known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    pub(super) name: Option<String>,
    pub(super) preset: Option<&'static str>,
    pub(super) entries: Vec<Entry>,
}

impl Sheet {
    /// What to call these rules: the file's `name`, or else the preset's.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("your rules")
    }

    /// The preset that these rules are, or extend.
    pub fn preset(&self) -> Option<&'static str> {
        self.preset
    }

    /// Every value, in the order of the file.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// A line that names the fitted and assumed values and says how to replace them, if any is.
    pub fn caveat(&self) -> Option<String> {
        self.caveat_where(|_| true)
    }

    /// The [`caveat`](Self::caveat) for a result that rests only on what is under these keys.
    pub fn caveat_for(&self, keys: &[impl AsRef<str>]) -> Option<String> {
        self.caveat_where(|entry| keys.iter().any(|key| is_under(&entry.key, key.as_ref())))
    }

    fn caveat_where(&self, used: impl Fn(&Entry) -> bool) -> Option<String> {
        let list = |kind: &str| {
            let mut parts = Vec::new();
            for entry in self.entries.iter().filter(|e| e.origin.kind() == kind && used(e)) {
                if !parts.contains(&entry.part.as_str()) {
                    parts.push(entry.part.as_str());
                }
            }
            (!parts.is_empty()).then(|| format!("{kind} rules ({})", parts.join(", ")))
        };
        let lists: Vec<String> = ["fitted", "assumed"].into_iter().filter_map(list).collect();
        let file = match self.preset {
            Some(preset) => format!("a rules file that extends {preset}"),
            None => "the rules file".to_owned(),
        };
        (!lists.is_empty()).then(|| {
            format!("This rests on {}. Give the real values in {file}.", lists.join(" and "))
        })
    }
}

/// Whether the dotted `key` is `parent`, or lies in it.
pub(super) fn is_under(key: &str, parent: &str) -> bool {
    key.strip_prefix(parent).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
