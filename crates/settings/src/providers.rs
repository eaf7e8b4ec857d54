//! The services that Claude Code can talk to, and the variables that choose one.

use holdpoint_protocol::settings::Provider;

use super::env::Env;

pub(super) const ANTHROPIC_URL: &str = "https://api.anthropic.com";

pub(super) struct Platform {
    pub provider: Provider,
    pub switch: Option<&'static str>,
    pub url_variable: &'static str,
    pub default_url: fn(&Env) -> String,
    /// Other hosts of a cloud, such as an API Gateway, are its customers' own.
    pub owns: fn(&str) -> bool,
}

const ANTHROPIC: Platform = Platform {
    provider: Provider::Anthropic,
    switch: None,
    url_variable: "ANTHROPIC_BASE_URL",
    default_url: |_| ANTHROPIC_URL.to_owned(),
    owns: |host| host == "api.anthropic.com",
};

const BEDROCK: Platform = Platform {
    provider: Provider::Bedrock,
    switch: Some("CLAUDE_CODE_USE_BEDROCK"),
    url_variable: "ANTHROPIC_BEDROCK_BASE_URL",
    default_url: |env| format!("https://bedrock-runtime.{}.amazonaws.com", aws_region(env)),
    owns: |host| {
        host.ends_with(".amazonaws.com") && host.split('.').any(|part| part.starts_with("bedrock-runtime"))
    },
};

const FOUNDRY: Platform = Platform {
    provider: Provider::Foundry,
    switch: Some("CLAUDE_CODE_USE_FOUNDRY"),
    url_variable: "ANTHROPIC_FOUNDRY_BASE_URL",
    default_url: |env| {
        let resource = env.filled("ANTHROPIC_FOUNDRY_RESOURCE").unwrap_or("resource");
        format!("https://{resource}.services.ai.azure.com")
    },
    owns: |host| host.ends_with(".services.ai.azure.com"),
};

const ON_AWS: Platform = Platform {
    provider: Provider::Anthropic,
    switch: Some("CLAUDE_CODE_USE_ANTHROPIC_AWS"),
    url_variable: "ANTHROPIC_AWS_BASE_URL",
    default_url: |env| format!("https://aws-external-anthropic.{}.api.aws", aws_region(env)),
    owns: |host| host.starts_with("aws-external-anthropic.") && host.ends_with(".api.aws"),
};

const ON_GOOGLE_CLOUD: Platform = Platform {
    provider: Provider::Anthropic,
    switch: Some("CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD"),
    url_variable: "ANTHROPIC_GOOGLE_CLOUD_BASE_URL",
    default_url: |_| "https://claude.googleapis.com".to_owned(),
    owns: |host| host == "claude.googleapis.com",
};

const MANTLE: Platform = Platform {
    provider: Provider::Bedrock,
    switch: Some("CLAUDE_CODE_USE_MANTLE"),
    url_variable: "ANTHROPIC_BEDROCK_MANTLE_BASE_URL",
    default_url: |env| format!("https://bedrock-mantle.{}.api.aws/anthropic", aws_region(env)),
    owns: |host| host.starts_with("bedrock-mantle.") && host.ends_with(".api.aws"),
};

const VERTEX: Platform = Platform {
    provider: Provider::Vertex,
    switch: Some("CLAUDE_CODE_USE_VERTEX"),
    url_variable: "ANTHROPIC_VERTEX_BASE_URL",
    default_url: |env| match env.filled("CLOUD_ML_REGION").unwrap_or("us-east5") {
        "global" => "https://aiplatform.googleapis.com".to_owned(),
        region => format!("https://{region}-aiplatform.googleapis.com"),
    },
    owns: |host| host.ends_with(".googleapis.com") && host.contains("aiplatform."),
};

/// These are the platforms that have a switch, in the order in which Claude Code looks at them.
pub(super) const PLATFORMS: [&Platform; 6] =
    [&BEDROCK, &FOUNDRY, &ON_AWS, &ON_GOOGLE_CLOUD, &MANTLE, &VERTEX];

impl Platform {
    pub fn of(env: &Env) -> &'static Self {
        let is_chosen = |platform: &&Self| platform.switch.is_some_and(|switch| env.is_on(switch));
        PLATFORMS.into_iter().find(is_chosen).unwrap_or(&ANTHROPIC)
    }
}

impl Platform {
    pub fn of_provider(provider: Provider) -> &'static Self {
        match provider {
            Provider::Anthropic => &ANTHROPIC,
            Provider::Bedrock => &BEDROCK,
            Provider::Vertex => &VERTEX,
            Provider::Foundry => &FOUNDRY,
        }
    }
}

fn aws_region(env: &Env) -> &str {
    env.filled("AWS_REGION").unwrap_or("us-east-1")
}
